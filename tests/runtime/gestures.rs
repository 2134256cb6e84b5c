use crate::support::*;
use nucifera::prelude::*;

fn pad() -> (Harness, Id<ColorRect>) {
    logged(|cx| {
        let pad = cx.tree.add(cx.tree.root(), square(600.0).at(400.0, 300.0));
        cx.on_tap(pad, |log, _, _| log.note("tap"));
        cx.on_double_tap(pad, |log, _, _| log.note("double"));
        cx.on_long_press(pad, |log, _, _| log.note("long"));
        cx.on_swipe(pad, |log, _, e| {
            log.note(format!("{:?} {}", e.direction, e.velocity.normalize()))
        });
        pad
    })
}

#[test]
fn a_double_tap_is_two_taps_close_in_time_and_place() {
    let (mut game, pad) = pad();
    (0..3).for_each(|_| game.tap(pad));
    assert_eq!(drain(&mut game), ["tap", "tap", "double", "tap"]);
    game.advance(0.5);
    game.tap(pad);
    game.tap((500.0, 300.0));
    assert_eq!(drain(&mut game), ["tap", "tap"]);
}

#[test]
fn a_long_press_takes_the_place_of_a_tap_even_in_a_paused_game() {
    let (mut game, pad) = pad();
    game.with(|_: &mut Log, cx| cx.time.paused = true);
    game.press(pad);
    game.advance(0.4);
    assert!(drain(&mut game).is_empty());
    game.advance(1.0);
    game.release();
    assert_eq!(drain(&mut game), ["long"]);
}

#[test]
fn a_swipe_is_a_quick_stroke() {
    let (mut game, pad) = pad();
    game.drag(pad, (400.0, 500.0));
    game.drag(pad, (200.0, 300.0));
    assert_eq!(drain(&mut game), ["Up [0, 1]", "Left [-1, 0]"]);
    game.press(pad);
    game.move_mouse((600.0, 300.0));
    game.advance(1.0);
    game.release();
    assert_eq!(drain(&mut game), ["tap"]);
}

#[test]
fn two_fingers_pinch_turn_and_pan_and_then_one_drags_on() {
    let (mut game, pad) = pad();
    game.with(|_: &mut Log, cx| {
        cx.on_drag(pad, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
        cx.on_pinch(pad, |_, cx, e| {
            let node = &mut cx.tree[e.pointer.node];
            (node.scale, node.rotation, node.position) =
                (node.scale * e.scale, node.rotation + e.rotation, node.position + e.pointer.delta);
        });
    });
    game.touch(7, Phase::Began, (350.0, 300.0));
    game.touch(9, Phase::Began, (450.0, 300.0));
    game.touch(7, Phase::Moved, (410.0, 400.0));
    game.touch(9, Phase::Moved, (410.0, 200.0));
    let node = game.tree()[pad];
    assert_near(vec2(node.scale.x, node.rotation), (2.0, 90.0), 0.001);
    assert_near(node.position, (410.0, 300.0), 0.001);
    game.touch(7, Phase::Ended, (410.0, 400.0));
    game.touch(9, Phase::Moved, (410.0, 205.0));
    game.touch(9, Phase::Ended, (410.0, 205.0));
    assert_near(game.tree()[pad].position, (410.0, 305.0), 0.001);
    assert!(drain(&mut game).is_empty(), "a pinch is no tap and no swipe");
}
