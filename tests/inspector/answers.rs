use crate::add_square;
use nucifera::prelude::*;
use nucifera::{Backend, BatchBreak, Miss};

const MIDDLE: (f32, f32) = (200.0, 300.0);

/// A button in a group, changed by `edit`, which says what a tap on its middle should be told.
#[track_caller]
fn assert_miss(edit: impl FnOnce(&mut Ctx<()>, Id, Id) -> Option<Miss>) {
    let mut game = Harness::new(|_| Ok(())).unwrap();
    let (button, expected) = game.with(|_: &mut (), cx| {
        let group = cx.tree.add(cx.tree.root(), Group).untyped();
        let button = add_square(cx, group, "button", MIDDLE.0);
        cx.on_tap(button, |_, cx, _| _ = cx.shared.insert(true));
        cx.shared.insert(false);
        (button, edit(cx, group, button))
    });
    game.tap(MIDDLE);
    let cx = game.cx::<()>();
    assert_eq!(cx.explain_miss(button, cx.view.convert_to_ui(MIDDLE)), expected);
    assert_eq!(cx.shared.get::<bool>(), Some(&expected.is_none()));
}

#[test]
fn a_tap_that_arrives_is_no_miss() {
    assert_miss(|_, _, _| None);
    assert_miss(|cx, _, _| {
        let scenery = add_square(cx, cx.tree.root(), "scenery", MIDDLE.0);
        cx.on_touch(scenery, |_, _, _| Claim::Share);
        None
    });
}

#[test]
fn a_miss_names_what_is_wrong_with_the_node() {
    assert_miss(|cx, group, _| {
        cx.tree[group].visible = false;
        Some(Miss::Hidden(group))
    });
    assert_miss(|cx, _, button| {
        cx.tree[button].position.x += 51.0;
        Some(Miss::Outside)
    });
    assert_miss(|cx, group, _| {
        cx.tree[group].content_size = vec2(180.0, 600.0);
        cx.tree.set_clip(group, Clip::Content);
        Some(Miss::Clipped(group))
    });
    assert_miss(|cx, _, button| {
        cx.tree.set_paused(button, true);
        Some(Miss::Paused)
    });
    assert_miss(|cx, group, _| {
        cx.tree.remove(group);
        Some(Miss::NotInScene)
    });
}

#[test]
fn a_miss_names_the_node_that_took_the_tap() {
    assert_miss(|cx, _, _| {
        let cover = add_square(cx, cx.tree.root(), "cover", MIDDLE.0);
        cx.on_press(cover, |_, _, _| {});
        Some(Miss::Covered(cover))
    });
    assert_miss(|cx, _, _| {
        let far_away = add_square(cx, cx.tree.root(), "dialog", 700.0);
        cx.on_touch(far_away, |_, _, _| Claim::Swallow);
        Some(Miss::Swallowed(far_away))
    });
    assert_miss(|cx, _, button| {
        let badge = cx.tree.add(button, ColorRect::new(20.0, 20.0, Color::BLUE).at(50.0, 50.0));
        cx.on_tap(badge, |_, cx, _| cx.stop_propagation());
        Some(Miss::Swallowed(badge.untyped()))
    });
}

#[test]
fn a_node_that_nothing_listens_to_is_told_so() {
    let mut game = Harness::new(|_| Ok(())).unwrap();
    game.with(|_: &mut (), cx| {
        let square = add_square(cx, cx.tree.root(), "square", MIDDLE.0);
        let miss = cx.explain_miss(square, cx.view.convert_to_ui(MIDDLE)).unwrap();
        assert_eq!(miss.explain(&cx.tree, square), "it has no handler");
    });
}

#[test]
fn each_draw_call_gives_its_cause_and_in_a_traced_tree_its_node() {
    let mut game = Harness::new(|_| Ok(())).unwrap();
    game.set_backend(Backend::Null);
    let nodes = game.with(|_: &mut (), cx| {
        let root = cx.tree.root();
        let [first, _, dark, clipper] = [(); 4].map(|()| add_square(cx, root, "same place", 200.0));
        cx.tree.set_blend_mode(dark, BlendMode::Multiply);
        cx.tree[clipper].opacity = 0.0;
        cx.tree[clipper].cascade_opacity = false;
        cx.tree.set_clip(clipper, Clip::Content);
        let label = cx.tree.add(clipper, Label::new("in").at(50.0, 50.0)).untyped();
        let lifted = add_square(cx, root, "lifted", 500.0);
        cx.tree.set_global_z(lifted, 1.0);
        [first, dark, label, lifted]
    });
    for is_traced in [false, true] {
        game.with(|_: &mut (), cx| cx.tree.set_traced(is_traced));
        game.draw().unwrap();
        let calls = game.cx::<()>().debug.draw_calls();
        let calls = Vec::from_iter(calls.iter().map(|call| (call.cause, call.quads, call.node)));
        let [first, dark, label, lifted] = nodes.map(|node| is_traced.then_some(node));
        use BatchBreak::{Blend, Clip, First};
        assert_eq!(
            calls,
            [(First, 2, first), (Blend, 1, dark), (Clip, 2, label), (Clip, 1, lifted)]
        );
    }
}
