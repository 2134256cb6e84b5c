use crate::support::{Log, drain, logged};
use crate::{centered, chord};
use Key::{Backspace, ControlLeft as Control, Delete, End, Home, Left, Right, ShiftLeft as Shift};
use nucifera::prelude::*;

/// It covers x from 250 to 550, and has the focus with its caret at the end.
fn field(settings: TextField) -> (Harness, Id<TextField>) {
    let (mut game, field) = logged(|cx| {
        let field = centered(cx, settings.size(300.0, 0.0));
        cx.on_submit(field, |log, _, text| log.note(text));
        field
    });
    game.tap((540.0, 300.0));
    (game, field)
}

fn text(game: &Harness, field: Id<TextField>) -> &str {
    &game.tree().data(field).text
}

fn selected(game: &Harness, field: Id<TextField>) -> &str {
    game.tree().data(field).selected_text()
}

fn label(game: &Harness, field: Id<TextField>) -> Id {
    game.tree().descendants(field).into_iter().find(|&it| game.tree().label(it).is_some()).unwrap()
}

fn left_of(game: &Harness, field: Id<TextField>, letter: usize) -> WorldPoint {
    let label = label(game, field);
    let rect = game.tree().letter_boxes(label)[letter].rect;
    game.tree().convert_to_world_space(label, rect.point_at((0.1, 0.5)))
}

#[test]
fn typing_does_not_drive_the_game_until_the_field_is_left() {
    let (mut game, name) = field(TextField::new(""));
    game.with(|_: &mut Log, cx| {
        cx.focus(name);
        cx.on_key(cx.tree.root(), |log, _, e| log.note(format!("{:?} {:?}", e.key, e.state)));
        cx.on_text(cx.tree.root(), |log, _, _| log.note("text"));
    });
    game.hold_key(Key::W);
    game.type_text("w");
    assert_eq!(game.cx::<Log>().input.direction(), Vec2::ZERO);
    game.release_key(Key::W);
    [Key::Space, Key::Enter, Key::Escape].into_iter().for_each(|key| game.press_key(key));
    assert_eq!(game.window().text_input, None);
    game.hold_key(Key::Up);
    assert_eq!(drain(&mut game), ["w", "Up Pressed"]);
    assert_eq!(text(&game, name), "w");
}

#[test]
fn the_caret_and_backspace_take_whole_grapheme_clusters() {
    let (mut game, name) = field(TextField::new("ae\u{301}👨‍👩‍👧🇫🇷"));
    game.press_key(Backspace);
    chord(&mut game, &[Shift], Left);
    assert_eq!(selected(&game, name), "👨‍👩‍👧");
    [Left, Left, Delete].into_iter().for_each(|key| game.press_key(key));
    assert_eq!(text(&game, name), "a👨‍👩‍👧");
}

#[test]
fn keys_move_select_and_erase_by_words() {
    let (mut game, name) = field(TextField::new("one, two's three"));
    chord(&mut game, &[Control], Backspace);
    chord(&mut game, &[Control, Shift], Left);
    assert_eq!(selected(&game, name), "two's ");
    game.press_key(Home);
    chord(&mut game, &[Control], Right);
    chord(&mut game, &[Shift], End);
    game.type_text("!");
    assert_eq!(text(&game, name), "one!");
}

#[test]
fn the_mouse_places_the_caret_and_selects_by_drag_shift_and_double_click() {
    let (mut game, name) = field(TextField::new("office hours now"));
    game.drag(left_of(&game, name, 2), left_of(&game, name, 9));
    assert_eq!(selected(&game, name), "fice ho");
    game.hold_key(Shift);
    game.tap(left_of(&game, name, 0));
    game.release_key(Shift);
    assert_eq!(selected(&game, name), "of");
    (0..2).for_each(|_| game.tap(left_of(&game, name, 9)));
    assert_eq!(selected(&game, name), "hours");
    game.tap((10.0, 10.0));
    assert_eq!((game.cx::<Log>().focused(), game.window().text_input), (None, None));
}

#[test]
fn the_clipboard_cuts_and_pastes_one_line_up_to_the_limit() {
    let (mut game, name) = field(TextField::new("ab").max_length(5));
    chord(&mut game, &[Control], Key::A);
    chord(&mut game, &[Control], Key::X);
    assert_eq!((text(&game, name), game.clipboard()), ("", "ab"));
    game.set_clipboard("x\r\ny\0e\u{301}zzz");
    chord(&mut game, &[Control], Key::V);
    assert_eq!(text(&game, name), "x ye\u{301}z");
}

#[test]
fn undo_takes_back_a_word_at_a_time() {
    let (mut game, name) = field(TextField::new(""));
    "to be".chars().for_each(|letter| game.type_text(&letter.to_string()));
    chord(&mut game, &[Control], Key::Z);
    assert_eq!(text(&game, name), "to");
    chord(&mut game, &[Control, Shift], Key::Z);
    assert_eq!(text(&game, name), "to be");
}

#[test]
fn a_composition_shows_at_the_caret_and_counts_only_once_committed() {
    let (mut game, name) = field(TextField::new("ab"));
    game.with(|_: &mut Log, cx| cx.on_text_change(name, |log, _, text| log.note(text)));
    game.press_key(Left);
    let before = game.window().text_input.unwrap();
    game.compose("ni");
    [Backspace, Key::Enter].into_iter().for_each(|key| game.press_key(key));
    assert_eq!((text(&game, name), game.tree().text(label(&game, name))), ("ab", "anib"));
    assert!(game.window().text_input.unwrap().min.x > before.min.x + 10.0);
    game.commit("你");
    assert_eq!(drain(&mut game), ["a你b"]);
    assert_eq!(game.tree().text(label(&game, name)), "a你b");
}

#[test]
fn a_long_text_scrolls_to_keep_the_caret_in_sight() {
    let (mut game, _) = field(TextField::new(""));
    game.type_text(&"long ".repeat(40));
    assert!((520.0..550.0).contains(&game.window().text_input.unwrap().min.x));
    game.press_key(Home);
    assert!((250.0..280.0).contains(&game.window().text_input.unwrap().min.x));
}

#[test]
fn a_secret_is_neither_shown_nor_copied() {
    let (mut game, word) = field(TextField::new("é1").secret());
    chord(&mut game, &[Control], Key::A);
    chord(&mut game, &[Control], Key::C);
    assert_eq!((game.tree().text(label(&game, word)), game.clipboard()), ("••", ""));
    game.tap(left_of(&game, word, 1));
    game.type_text("x");
    assert_eq!(text(&game, word), "éx1");
}

#[test]
fn the_game_may_replace_the_text_and_a_field_that_goes_gives_the_keys_back() {
    let (mut game, name) = field(TextField::new("long text"));
    game.with(|_: &mut Log, cx| cx.tree.data_mut(name).text = "é".into());
    game.type_text("!");
    assert_eq!(text(&game, name), "é!");
    game.with(|_: &mut Log, cx| cx.tree.remove(name));
    game.hold_key(Key::D);
    assert_eq!((game.cx::<Log>().input.direction(), game.window().text_input), (Vec2::X, None));
}

#[test]
fn letter_boxes_run_the_way_that_each_script_is_read_and_follow_lines() {
    let mut tree = Tree::new();
    let label = tree.add(tree.root(), Label::new("a אב\nc"));
    let letters = tree.letter_boxes(label);
    let bytes: Vec<_> = letters.iter().map(|letter| letter.bytes.clone()).collect();
    assert_eq!(bytes, [0..1, 1..2, 2..4, 4..6, 7..8]);
    assert!(letters[2].is_rtl && letters[2].rect.min.x > letters[3].rect.min.x);
    assert!((letters[4].rect.max.y - letters[0].rect.min.y).abs() < 1e-3);
}

/// A key's text comes right after it, in the same frame.
fn strike(game: &mut Harness, key: Key, state: KeyState, text: &str) {
    game.send(InputEvent::Key(KeyEvent { key, state }));
    game.type_text(text);
}

#[test]
fn the_key_that_focuses_a_field_does_not_type_in_it_however_long_it_is_held() {
    for (key, letter) in [(Key::Space, " "), (Key::T, "t")] {
        let (mut game, ()) = logged(|cx| {
            let open = |cx: &mut Ctx<Log>| {
                let field = centered(cx, TextField::new("Ann"));
                cx.focus(field);
            };
            if key == Key::Space {
                let rename = cx.add_button(cx.tree.root(), "Rename", move |_, cx| open(cx));
                cx.focus(rename);
            } else {
                cx.on_key(cx.tree.root(), move |_, cx, e| {
                    if e.state == KeyState::Pressed {
                        open(cx);
                    }
                });
            }
        });
        strike(&mut game, key, KeyState::Pressed, letter);
        strike(&mut game, key, KeyState::Repeated, letter);
        let name = game.tree().with_data(game.cx::<Log>().focused().unwrap()).unwrap();
        assert_eq!(selected(&game, name), "Ann");
        game.release_key(key);
        strike(&mut game, key, KeyState::Pressed, letter);
        strike(&mut game, key, KeyState::Repeated, letter);
        assert_eq!(text(&game, name), letter.repeat(2));
    }
}

#[test]
fn a_listener_may_shorten_the_text_before_the_field_hears_the_same_event() {
    let (mut game, name) = logged(|cx| {
        let name = centered(cx, TextField::new("a long name"));
        cx.on(name, move |_, cx, _: &TextEvent| cx.tree.data_mut(name).text = "é".into());
        cx.focus(name);
        name
    });
    game.type_text("x");
    assert_eq!(text(&game, name), "éx");
}
