use crate::support::*;
use nucifera::prelude::*;

fn key(key: Key, state: KeyState) -> InputEvent {
    InputEvent::Key(KeyEvent { key, state })
}

fn space(game: &Harness) -> [bool; 3] {
    let input = &game.cx::<Log>().input;
    [input.just_pressed(Key::Space), input.is_held(Key::Space), input.just_released(Key::Space)]
}

#[test]
fn polling_sees_each_edge_once_even_within_one_frame() {
    let (mut game, ()) = logged(|_| {});
    game.hold_key(Key::Space);
    assert_eq!(space(&game), [true, true, false]);
    game.send(key(Key::Space, KeyState::Repeated));
    game.step();
    assert_eq!(space(&game), [false, true, false]);
    game.release_key(Key::Space);
    assert_eq!(space(&game), [false, false, true]);
    [KeyState::Pressed, KeyState::Released]
        .into_iter()
        .for_each(|state| game.send(key(Key::Space, state)));
    [InputEvent::MousePressed(MouseButton::Left), InputEvent::MouseReleased(MouseButton::Left)]
        .into_iter()
        .for_each(|event| game.send(event));
    game.step();
    assert_eq!(space(&game), [true, false, true]);
    let input = &game.cx::<Log>().input;
    assert!(
        input.just_pressed(MouseButton::Left)
            && input.just_released(MouseButton::Left)
            && input.mouse().is_none()
    );
}

#[test]
fn focus_changes_fire_no_press_and_leave_nothing_held() {
    let (mut game, _) = logged(|cx| {
        cx.on_key(cx.tree.root(), |log, _, e| log.note(format!("{:?} {:?}", e.key, e.state)))
    });
    game.send(InputEvent::KeyFoundHeld(Key::Space));
    game.send(key(Key::Space, KeyState::Pressed));
    game.hold_key(Key::Right);
    assert_eq!((space(&game), game.cx::<Log>().input.direction()), ([false, true, false], Vec2::X));
    game.send(InputEvent::Focus(false));
    game.release_key(Key::Right);
    assert_eq!((space(&game), game.cx::<Log>().input.direction()), ([false; 3], Vec2::ZERO));
    assert_eq!(drain(&mut game), ["Right Pressed", "Right Cancelled"]);
}

#[test]
fn the_mouse_is_known_outside_the_window_only_while_it_is_held() {
    let (mut game, ()) = logged(|_| {});
    game.press((10.0, 10.0));
    game.send(InputEvent::MouseLeft);
    game.move_mouse((-20.0, 10.0));
    assert_eq!(game.cx::<Log>().input.mouse(), Some(ScreenPoint::new(-20.0, 590.0)));
    game.release();
    assert_eq!(game.cx::<Log>().input.mouse(), None);
    game.scroll((5.0, 5.0), -1.0);
    assert_eq!(
        (game.cx::<Log>().input.pointer(), game.cx::<Log>().input.wheel()),
        (Some(ScreenPoint::new(5.0, 595.0)), Vec2::NEG_Y)
    );
}
