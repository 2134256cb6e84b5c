//! A stick that appears wherever a finger or the mouse goes down.

use nucifera::prelude::*;

/// The named input that steers the ship.
pub const MOVE: &str = "move";
const THROW: f32 = 42.0;

pub fn add<S: Scene>(cx: &mut Ctx<S>, screen: Id) {
    let ways = [Binding::WASD, Binding::ARROWS, Binding::DPAD, Binding::Stick(Side::Left)];
    cx.input.bindings.set(MOVE, ways);
    let white = |alpha| Color::WHITE.with_alpha(alpha);
    let base = cx.tree.add(screen, Group.hidden());
    cx.tree.add(base, Shape::circle(THROW).fill(white(18)).stroke(1.5, white(90)));
    let knob = cx.tree.add(base, Shape::circle(18.0).fill(white(110)));

    let mut holder = None;
    cx.on_touch(screen, move |_, cx, touch| {
        let point = cx.tree.convert_touch_to_node_space(screen, touch).unwrap_or_default();
        if touch.phase == Phase::Began {
            (holder, cx.tree[base].position) = (Some(touch.id), point);
        }
        if holder == Some(touch.id) {
            let is_held = matches!(touch.phase, Phase::Began | Phase::Moved);
            let tilt = (point - cx.tree[base].position).clamp_length_max(THROW);
            // The base trails the finger, so that turning back takes effect at once.
            (cx.tree[base].position, cx.tree[base].visible) = (point - tilt, is_held);
            cx.tree[knob].position = tilt;
            cx.input.drive(MOVE, if is_held { tilt / THROW } else { Vec2::ZERO });
        }
        Claim::Swallow
    });
}
