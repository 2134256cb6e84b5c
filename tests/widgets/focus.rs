use crate::support::{Log, drain, logged};
use crate::{button, centered, chord, focused_name};
use nucifera::prelude::*;
use nucifera::{GamepadButton, Side};

fn menu() -> (Harness, [Id<Button>; 4]) {
    logged(|cx| {
        cx.time.paused = true;
        let menu = centered(cx, Menu::new());
        ["a", "b", "c", "d"].map(|text| button(cx, menu, text))
    })
}

#[track_caller]
fn walk(game: &mut Harness, steps: &[(Key, &str)]) {
    for &(key, name) in steps {
        game.press_key(key);
        assert_eq!(focused_name(game), Some(name), "after {key:?}");
    }
}

#[test]
fn arrows_wrap_around_a_menu_and_skip_what_is_hidden_or_disabled() {
    let (mut game, [_, b, c, _]) = menu();
    game.with(|_: &mut Log, cx| {
        cx.tree[b].visible = false;
        cx.tree.data_mut(c).enabled = false;
    });
    walk(&mut game, &[(Key::Down, "a"), (Key::Down, "d"), (Key::Down, "a"), (Key::Up, "d")]);
    walk(&mut game, &[(Key::Left, "d"), (Key::Enter, "d"), (Key::Tab, "a"), (Key::Space, "a")]);
    chord(&mut game, &[Key::ShiftLeft], Key::Tab);
    assert_eq!(focused_name(&game), Some("d"));
    assert_eq!(drain(&mut game), ["d", "a"]);
}

#[test]
fn a_menu_takes_its_keys_only_while_it_is_shown() {
    let (mut game, [a, ..]) = menu();
    game.with(|_: &mut Log, cx| {
        cx.on_key(cx.tree.root(), |log, _, e| log.note(format!("{:?}", e.key)))
    });
    game.press_key(Key::Enter);
    game.hold_key(Key::Escape);
    game.with(|_: &mut Log, cx| {
        let menu = cx.tree.parent(a).unwrap();
        cx.tree[menu].visible = false;
    });
    game.hold_key(Key::Enter);
    assert_eq!(drain(&mut game), ["a", "Escape", "Enter"]);
}

#[test]
fn a_gamepad_moves_repeats_and_clicks() {
    let (mut game, _) = menu();
    game.press_button(GamepadButton::Down);
    game.tilt_stick(Side::Left, (0.1, -0.7));
    game.tilt_stick(Side::Left, (0.1, -0.9));
    game.tilt_stick(Side::Left, (0.0, 0.0));
    game.advance(1.0);
    game.press_button(GamepadButton::South);
    game.hold_button(GamepadButton::Down);
    game.advance(0.45);
    game.release_button(GamepadButton::Down);
    game.advance(1.0);
    game.press_button(GamepadButton::South);
    assert_eq!(drain(&mut game), ["b", "d"]);
}

#[test]
fn the_keys_go_on_from_where_the_mouse_was_and_from_beside_what_was_disabled() {
    let (mut game, [a, _, c, d]) = menu();
    game.tap(c);
    assert_eq!(focused_name(&game), None);
    walk(&mut game, &[(Key::Down, "c"), (Key::Down, "d")]);
    game.with(|_: &mut Log, cx| cx.tree.data_mut(d).enabled = false);
    game.step();
    assert_eq!(focused_name(&game), None);
    walk(&mut game, &[(Key::Up, "c")]);
    game.tap(a);
    walk(&mut game, &[(Key::Tab, "b")]);
}

#[test]
fn arrows_follow_the_rows_and_columns_of_a_grid() {
    let (mut game, _) = logged(|cx| {
        let grid = centered(cx, Stack::grid(3).gap(4.0));
        let [first, ..] = ["1", "2", "3", "4", "5"].map(|text| button(cx, grid, text));
        cx.focus(first);
    });
    use Key::*;
    walk(
        &mut game,
        &[(Down, "4"), (Right, "5"), (Up, "2"), (Right, "3"), (Right, "3"), (Down, "5")],
    );
}

#[test]
fn a_modal_menu_keeps_the_focus_until_it_closes() {
    let (mut game, _) = menu();
    walk(&mut game, &[(Key::Down, "a"), (Key::Down, "b")]);
    let dialog = game.with(|_: &mut Log, cx| {
        let dialog =
            cx.tree.add(cx.tree.root(), Menu::new().modal().stack(Stack::row()).at(400.0, 50.0));
        _ = ["yes", "no"].map(|text| button(cx, dialog, text));
        dialog
    });
    walk(&mut game, &[(Key::Up, "yes"), (Key::Up, "yes"), (Key::Tab, "no"), (Key::Tab, "yes")]);
    game.with(|_: &mut Log, cx| cx.tree.remove(dialog));
    walk(&mut game, &[(Key::Down, "a")]);
}

#[test]
fn the_key_that_opens_a_menu_does_not_click_in_it_as_it_repeats() {
    let (mut game, [a, ..]) = menu();
    game.with(|_: &mut Log, cx| {
        cx.on_click(a, |_, cx| {
            cx.push(|cx| {
                let menu = centered(cx, Menu::new());
                button(cx, menu, "quit");
                Ok(Log::default())
            });
        })
    });
    game.hold_key(Key::Enter);
    game.send(InputEvent::Key(KeyEvent { key: Key::Enter, state: KeyState::Repeated }));
    game.release_key(Key::Enter);
    assert_eq!((game.scene_count(), drain(&mut game).len()), (2, 0));
    game.press_key(Key::Enter);
    assert_eq!(drain(&mut game), ["quit"]);
}
