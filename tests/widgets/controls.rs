use crate::support::{Log, drain, logged, pixel, texture};
use crate::{button, centered};
use nucifera::prelude::*;
use nucifera::ui::Skin;
use nucifera::{Cursor, GamepadButton};

fn lone_button() -> (Harness, Id<Button>) {
    logged(|cx| {
        let holder = centered(cx, Group);
        button(cx, holder, "Play")
    })
}

#[test]
fn an_interrupted_press_is_cancelled_once_and_the_next_tap_clicks_once() {
    let (mut game, play) = lone_button();
    game.with(|_: &mut Log, cx| {
        cx.on_release(play, |log, _, e| log.note(if e.cancelled { "cancel" } else { "release" }))
    });
    let at_rest = game.screenshot().unwrap();
    game.touch(0, Phase::Began, play);
    assert!(game.screenshot().unwrap() != at_rest);
    game.set_focus(false);
    game.set_focus(true);
    assert_eq!(drain(&mut game), ["cancel"]);
    assert!(game.screenshot().unwrap() == at_rest);
    game.touch(0, Phase::Began, play);
    game.touch(0, Phase::Ended, play);
    assert_eq!(drain(&mut game), ["release", "Play"]);
}

#[test]
fn a_press_that_ends_elsewhere_does_not_click_and_one_that_comes_back_does() {
    let (mut game, play) = lone_button();
    game.drag(play, (10.0, 10.0));
    assert_eq!(drain(&mut game), [""; 0]);
    game.press(play);
    game.move_mouse((10.0, 10.0));
    game.move_mouse(play);
    game.release();
    assert_eq!(drain(&mut game), ["Play"]);
}

#[test]
fn a_button_keeps_the_pointer_from_the_game_even_while_disabled() {
    let (mut game, play) = lone_button();
    game.with(|_: &mut Log, cx| {
        cx.on_press(cx.tree.root(), |log, _, _| log.note("fire"));
        cx.tree.data_mut(play).enabled = false;
    });
    game.tap(play);
    game.tap((10.0, 10.0));
    assert_eq!(drain(&mut game), ["fire"]);
}

#[test]
fn a_clicked_hud_button_leaves_the_keys_to_the_game() {
    let (mut game, play) = lone_button();
    game.tap(play);
    for key in [Key::Space, Key::Enter, Key::Up] {
        game.hold_key(key);
        assert!(game.cx::<Log>().input.just_pressed(key));
    }
    game.press_button(GamepadButton::South);
    assert_eq!(drain(&mut game), ["Play"]);
}

#[test]
fn a_button_fits_its_text_unless_it_is_given_a_size() {
    let (mut game, [free, fixed]) = logged(|cx| {
        [centered(cx, Button::new("Play")), centered(cx, Button::new("Play").size(150.0, 0.0))]
    });
    let before = game.tree()[free].content_size;
    game.with(|_: &mut Log, cx| {
        [free, fixed].map(|it| cx.tree.data_mut(it).text = "Play the whole thing again".into())
    });
    assert!(game.tree()[free].content_size.x > 2.0 * before.x);
    assert_eq!(game.tree()[fixed].content_size, vec2(150.0, before.y));
}

#[test]
fn a_skin_shows_a_picture_for_each_state() {
    let (mut game, play) = logged(|cx| {
        let picture = |color| NineSlice::new(texture(6, 6, |_, _| color));
        let mut theme = Theme::dark();
        theme.button = Skin {
            normal: picture(Color::RED).into(),
            hovered: Some(picture(Color::GREEN).into()),
            pressed: Some(Sprite::new(texture(2, 2, |_, _| Color::BLUE)).into()),
            disabled: Some(Shape::rect(1.0, 1.0).fill(Color::YELLOW).into()),
        };
        let play = centered(cx, Button::new("").size(100.0, 40.0));
        cx.set_theme_of(play, theme);
        play
    });
    let corner = |game: &mut Harness| pixel(&game.screenshot().unwrap(), 352, 282);
    assert_eq!(corner(&mut game), Color::RED);
    game.move_mouse(play);
    assert_eq!((corner(&mut game), game.window().cursor), (Color::GREEN, Cursor::Hand));
    game.press(play);
    assert_eq!(corner(&mut game), Color::BLUE);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(play).enabled = false);
    assert_eq!((corner(&mut game), game.window().cursor), (Color::YELLOW, Cursor::Arrow));
}

#[test]
fn a_toggle_reports_the_players_changes_alone_and_slides_while_time_is_paused() {
    let (mut game, sound) = logged(|cx| {
        cx.time.paused = true;
        let sound = centered(cx, Toggle::new("Sound", false));
        cx.on_toggle(sound, |log, _, is_on| log.note(is_on));
        sound
    });
    let (off, callbacks) = (game.screenshot().unwrap(), game.cx::<Log>().callback_count());
    game.tap(sound);
    game.move_mouse((0.0, 0.0));
    game.advance(0.5);
    assert!(game.tree().data(sound).is_on && game.screenshot().unwrap() != off);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(sound).is_on = false);
    game.advance(0.5);
    assert!(game.screenshot().unwrap() == off);
    assert_eq!(drain(&mut game), ["true"]);
    assert_eq!(game.cx::<Log>().callback_count(), callbacks);
}

#[test]
fn a_slider_follows_drags_and_keys_in_steps_and_stops_at_its_ends() {
    let (mut game, slider) = logged(|cx| {
        let slider = centered(cx, Slider::new(10.0..=20.0, 10.0).step(2.5).rotation(90.0));
        cx.on_slide(slider, |log, _, value| log.note(value));
        slider
    });
    game.press((400.0, 305.0));
    game.move_mouse((0.0, 0.0));
    game.release();
    game.press_key(Key::Tab);
    for key in [Key::Right, Key::Left, Key::Home, Key::Left] {
        game.press_key(key);
    }
    assert_eq!(drain(&mut game), ["15", "20", "17.5", "10"]);
    assert_eq!(game.tree().data(slider).value, 10.0);
}

#[test]
fn widgets_with_senseless_numbers_spoil_nothing() {
    let (mut game, play) = lone_button();
    let nodes = game.with(|_: &mut Log, cx| {
        let column = cx.tree.add(cx.tree.root(), Stack::column().at(150.0, 300.0));
        [
            cx.tree.add(column, Slider::new(1.0..=1.0, f32::NAN).step(0.0)).untyped(),
            cx.tree.add(column, List::new(usize::MAX).row_height(f32::NAN)).untyped(),
            cx.tree.add(column, List::new(0).row_height(-1.0).size(50.0, f32::NAN)).untyped(),
            cx.tree.add(column, ScrollView::vertical().size(1.0, 1.0)).untyped(),
            cx.tree.add(column, TextField::new("a\nb").max_length(0).size(1.0, 1.0)).untyped(),
        ]
    });
    for node in nodes {
        game.drag(node, (0.0, 0.0));
        game.with(|_: &mut Log, cx| cx.focus(node));
        [Key::End, Key::Down, Key::Backspace].into_iter().for_each(|key| game.press_key(key));
        game.advance(0.1);
    }
    game.tap(play);
    assert_eq!(drain(&mut game), ["Play"]);
}
