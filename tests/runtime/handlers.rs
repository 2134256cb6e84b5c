//! Hit-tested handlers.

use crate::support::*;
use nucifera::prelude::*;

/// A square that logs everything but drags and hovering, under its name.
fn button(cx: &mut Ctx<Log>, parent: Id, name: &'static str, side: f32, at: (f32, f32)) -> Id {
    let node = cx.tree.add(parent, square(side).at(at.0, at.1)).untyped();
    cx.on_press(node, move |log, _, _| log.note(format!("press {name}")));
    cx.on_release(node, move |log, _, e| {
        log.note(format!("{} {name}", if e.cancelled { "cancel" } else { "release" }))
    });
    cx.on_tap(node, move |log, _, _| log.note(format!("tap {name}")));
    node
}

fn one_button() -> (Harness, Id) {
    logged(|cx| button(cx, cx.tree.root(), "a", 100.0, (100.0, 100.0)))
}

#[test]
fn the_mouse_and_a_finger_tap_alike() {
    let (mut game, node) = one_button();
    game.tap(node);
    assert_eq!(drain(&mut game), ["press a", "release a", "tap a"]);
    [Phase::Began, Phase::Ended].into_iter().for_each(|phase| game.touch(u64::MAX, phase, node));
    assert_eq!(drain(&mut game), ["press a", "release a", "tap a"]);
    [InputEvent::MousePressed(MouseButton::Right), InputEvent::MouseReleased(MouseButton::Right)]
        .into_iter()
        .for_each(|event| game.send(event));
    game.step();
    assert_eq!(drain(&mut game), ["press a", "release a"]);
}

#[test]
fn a_press_is_captured_and_taps_only_if_it_lifts_on_the_node() {
    let (mut game, node) = one_button();
    game.drag(node, (-50.0, 900.0));
    assert_eq!(drain(&mut game), ["press a", "release a"]);
    game.drag((60.0, 60.0), (140.0, 140.0));
    assert_eq!(drain(&mut game), ["press a", "release a", "tap a"]);
    game.drag((400.0, 400.0), node);
    assert!(drain(&mut game).is_empty());
}

#[test]
fn events_bubble_until_stopped() {
    let (mut game, inner) = logged(|cx| {
        let outer = button(cx, cx.tree.root(), "outer", 200.0, (100.0, 100.0));
        let inner = button(cx, outer, "inner", 20.0, (500.0, 100.0));
        cx.tree.add(inner, square(10.0).at(10.0, 10.0));
        cx.on_wheel(outer, |log, _, e| log.note(format!("wheel {}", e.lines)));
        inner
    });
    game.tap(inner);
    game.scroll(inner, 2.0);
    assert_eq!(
        drain(&mut game),
        [
            "press inner",
            "press outer",
            "release inner",
            "release outer",
            "tap inner",
            "tap outer",
            "wheel [0, 2]"
        ]
    );
    game.with(|_: &mut Log, cx| cx.on_press(inner, |_, cx, _| cx.stop_propagation()));
    game.tap(inner);
    assert_eq!(drain(&mut game), ["press inner", "release inner", "tap inner"]);
}

#[test]
fn only_shown_nodes_with_handlers_take_a_touch() {
    let (mut game, top) = logged(|cx| {
        let root = cx.tree.root();
        cx.on_tap(root, |log, cx, e| {
            log.note(if e.target == cx.tree.root() { "nowhere" } else { "root" })
        });
        button(cx, root, "under", 100.0, (100.0, 100.0));
        let top = button(cx, root, "top", 100.0, (100.0, 100.0));
        cx.tree.add(root, square(300.0).at(100.0, 100.0));
        top
    });
    let mut taps = |at: (f32, f32), edit: fn(&mut Tree, Id)| {
        game.with(|_: &mut Log, cx| edit(&mut cx.tree, top));
        game.tap(at);
        drain(&mut game)
            .into_iter()
            .filter(|entry| !entry.contains("re") || entry == "nowhere")
            .collect::<Vec<_>>()
    };
    assert_eq!(taps((100.0, 100.0), |_, _| {}), ["tap top", "root"]);
    assert_eq!(taps((100.0, 100.0), |tree, top| tree.set_paused(top, true)), ["tap under", "root"]);
    assert_eq!(taps((100.0, 100.0), |tree, top| tree.set_paused(top, false)), ["tap top", "root"]);
    assert_eq!(taps((100.0, 100.0), |tree, top| tree[top].visible = false), ["tap under", "root"]);
    assert_eq!(taps((700.0, 500.0), |_, _| {}), ["nowhere"]);
}

#[test]
fn two_fingers_drag_nested_turned_sprites_each_by_its_own_motion() {
    let (mut game, [parent, child, other]) = logged(|cx| {
        let parent = cx
            .tree
            .add(cx.tree.root(), square(200.0).at(300.0, 300.0).rotation(30.0).scale_xy(1.5, 0.7));
        let child = cx.tree.add(parent, square(50.0).at(180.0, 100.0).rotation(45.0));
        let other = cx.tree.add(cx.tree.root(), square(50.0).at(700.0, 100.0));
        [parent, child, other].map(|node| {
            cx.on_drag(node, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
            cx.on_drop(node, |log, _, e| log.note(format!("drop {}", e.gl.round())));
            node
        })
    });
    game.touch(1, Phase::Began, child);
    game.touch(2, Phase::Began, other);
    game.touch(1, Phase::Moved, (50.0, 50.0));
    game.touch(2, Phase::Moved, (600.0, 500.0));
    game.touch(1, Phase::Ended, (60.0, 70.0));
    game.touch(2, Phase::Ended, (600.0, 500.0));
    assert_eq!(drain(&mut game), ["drop [60, 70]", "drop [600, 500]"]);
    for (node, expected) in
        [(parent, (300.0, 300.0)), (child, (60.0, 70.0)), (other, (600.0, 500.0))]
    {
        assert_near(game.tree().world_position(node).to_vec2(), expected, 0.01);
    }
}

#[test]
fn a_wobble_is_still_a_tap_and_a_drag_is_not() {
    let (mut game, node) = one_button();
    game.with(|_: &mut Log, cx| cx.on_drag(node, |log, _, e| log.note(e.delta)));
    game.drag((100.0, 100.0), (102.0, 100.0));
    assert_eq!(drain(&mut game), ["press a", "release a", "tap a"]);
    game.press((100.0, 100.0));
    [103.0, 106.0, 107.0].into_iter().for_each(|x| game.move_mouse((x, 100.0)));
    game.release();
    assert_eq!(drain(&mut game), ["press a", "[6, 0]", "[1, 0]", "release a"]);
}

#[test]
fn an_interrupted_touch_is_cancelled_once_and_never_taps() {
    let (mut game, node) = one_button();
    game.touch(0, Phase::Began, node);
    game.send(InputEvent::Focus(false));
    game.send(InputEvent::Focus(true));
    game.step();
    assert_eq!(drain(&mut game), ["press a", "cancel a"]);
    [Phase::Began, Phase::Began, Phase::Cancelled, Phase::Ended]
        .into_iter()
        .for_each(|phase| game.touch(0, phase, node));
    assert_eq!(drain(&mut game), ["press a", "cancel a", "press a", "cancel a"]);
    game.press(node);
    game.with(|_: &mut Log, cx| cx.tree.set_paused(node, true));
    game.release();
    assert_eq!(drain(&mut game), ["press a", "cancel a"]);
    game.with(|_: &mut Log, cx| cx.tree.set_paused(node, false));
    game.tap(node);
    assert_eq!(drain(&mut game), ["press a", "release a", "tap a"]);
}

#[test]
fn hovering_follows_the_mouse_and_the_nodes() {
    let (mut game, [parent, child]) = logged(|cx| {
        let parent = cx.tree.add(cx.tree.root(), square(200.0).at(100.0, 100.0));
        let child = cx.tree.add(parent, square(20.0).at(50.0, 50.0));
        [(parent, "parent"), (child, "child")].map(|(node, name)| {
            cx.on_hover_in(node, move |log, _, _| log.note(format!("in {name}")));
            cx.on_hover_out(node, move |log, _, _| log.note(format!("out {name}")));
            node
        })
    });
    game.move_mouse(parent);
    game.move_mouse(child);
    game.with(|_: &mut Log, cx| cx.tree[child].position.x += 100.0);
    game.step();
    game.send(InputEvent::MouseLeft);
    game.step();
    assert_eq!(drain(&mut game), ["in parent", "in child", "out child", "out parent"]);
}

#[test]
fn a_resize_counts_for_the_very_next_event_and_bars_hit_nothing() {
    let new = |cx: &mut Ctx<Log>| {
        let everywhere = cx.tree.add(cx.tree.root(), square(9999.0));
        cx.on_press(everywhere, |log, _, e| log.note(e.gl));
        Ok(Log::default())
    };
    let mut game = App::new("").design_size(800.0, 600.0).harness(new).unwrap();
    game.send(InputEvent::Resized { size: (1600, 900).into(), scale_factor: 1.0 });
    game.tap(ScreenPoint::new(1100.0, 225.0));
    game.tap(ScreenPoint::new(100.0, 450.0));
    game.set_scale_factor(2.0);
    game.tap(ScreenPoint::new(2200.0, 450.0));
    assert_eq!(drain(&mut game), ["[600, 450]"; 2]);
}

#[test]
fn a_dragged_node_stays_under_the_pointer_while_the_camera_moves() {
    for layer in [Layer::World, Layer::Parallax(vec2(0.5, 0.5)), Layer::Screen] {
        let (mut game, card) = logged(|cx| {
            let card = cx.tree.add(cx.tree.root(), square(50.0).at(100.0, 100.0).layer(layer));
            cx.on_drag(card, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
            card
        });
        game.press(card);
        for x in [110.0, 120.0, 120.0] {
            game.with(|_: &mut Log, cx| cx.tree.camera_mut().position.x += 30.0);
            game.move_mouse((x, 100.0));
            let seen = game.tree().world_to_screen(game.tree().world_position(card));
            assert_near(seen.to_vec2(), (x, 500.0), 0.001);
        }
    }
}

#[test]
fn dragging_the_ground_can_pan_the_camera() {
    let (mut game, _) = logged(|cx| {
        let ground = cx.tree.add(cx.tree.root(), square(9999.0));
        cx.on_drag(ground, |_, cx, e| cx.tree.camera_mut().position -= e.delta)
    });
    game.drag((100.0, 100.0), (160.0, 100.0));
    assert_near(game.tree().camera().position.to_vec2(), (340.0, 300.0), 0.001);
}

#[test]
fn a_press_on_a_deep_pile_of_nested_nodes_reaches_the_root() {
    let (mut game, _) = logged(|cx| {
        (0..50_000).fold(cx.tree.root(), |parent, _| {
            cx.tree.add(parent, square(9.0).anchor(0.0, 0.0)).untyped()
        });
        cx.on_press(cx.tree.root(), |log, cx, e| log.note(cx.tree.ancestors(e.target).len()))
    });
    game.press((5.0, 5.0));
    assert_eq!(drain(&mut game), ["50000"]);
}
