//! The built-in actions.

use super::Action;
use super::effect::{Drift, Effect, Goal, Instant, Property, Slide};
use super::op::Kind;
use super::path::Path;
use crate::geometry::{Color, Rect};
use crate::tree::Id;
use glam::{Vec2, Vec3, Vec4};

fn slide(seconds: f32, property: Property, goal: Goal<Vec2>) -> Action {
    Action::leaf(seconds, Effect::Slide { goal, slide: Slide::of(property) })
}

fn travel(seconds: f32, path: Path, is_relative: bool) -> Action {
    Action::leaf(
        seconds,
        Effect::Travel { path, is_relative, start: Vec2::ZERO, drift: Drift::default() },
    )
}

fn instant(instant: Instant) -> Action {
    Action::leaf(0.0, Effect::Instant(instant))
}

/// Moves in a straight line by an offset.
pub fn move_by(seconds: f32, offset: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Position, Goal::By(offset.into()))
}

/// Moves in a straight line to a position.
pub fn move_to(seconds: f32, position: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Position, Goal::To(position.into()))
}

/// Moves by an offset in `jumps` arcs, each `height` high.
pub fn jump_by(seconds: f32, offset: impl Into<Vec2>, height: f32, jumps: u32) -> Action {
    travel(seconds, Path::Jump { end: offset.into(), height, jumps }, true)
}

/// Moves to a position in `jumps` arcs, each `height` high.
pub fn jump_to(seconds: f32, position: impl Into<Vec2>, height: f32, jumps: u32) -> Action {
    travel(seconds, Path::Jump { end: position.into(), height, jumps }, false)
}

/// Moves along a cubic Bézier: two control points and the end, as offsets from the start.
pub fn bezier_by(seconds: f32, points: [impl Into<Vec2>; 3]) -> Action {
    travel(seconds, Path::Bezier(points.map(Into::into)), true)
}

/// Moves along a cubic Bézier: two control points and the end, as positions.
pub fn bezier_to(seconds: f32, points: [impl Into<Vec2>; 3]) -> Action {
    travel(seconds, Path::Bezier(points.map(Into::into)), false)
}

fn spline(seconds: f32, points: Vec<Vec2>, tension: f32, is_relative: bool) -> Action {
    if points.is_empty() {
        delay(seconds)
    } else {
        travel(seconds, Path::Spline { points: points.into(), tension }, is_relative)
    }
}

/// Moves smoothly through offsets from the start, the first of which is usually (0, 0), taking the
/// same time between each two. A `tension` of 0.5 is cocos2d's Catmull-Rom, and 1 has corners.
#[doc(alias = "CardinalSplineBy", alias = "CatmullRomBy")]
pub fn spline_by(
    seconds: f32,
    points: impl IntoIterator<Item = impl Into<Vec2>>,
    tension: f32,
) -> Action {
    spline(seconds, points.into_iter().map(Into::into).collect(), tension, true)
}

/// As [`spline_by`], through positions. The node jumps to the first.
#[doc(alias = "CardinalSplineTo", alias = "CatmullRomTo")]
pub fn spline_to(
    seconds: f32,
    points: impl IntoIterator<Item = impl Into<Vec2>>,
    tension: f32,
) -> Action {
    spline(seconds, points.into_iter().map(Into::into).collect(), tension, false)
}

/// Turns clockwise by `degrees`.
pub fn rotate_by(seconds: f32, degrees: f32) -> Action {
    rotate_xy_by(seconds, Vec2::splat(degrees))
}

/// Turns to an angle the short way. `rotation` may end a whole number of turns from `degrees`.
pub fn rotate_to(seconds: f32, degrees: f32) -> Action {
    rotate_xy_to(seconds, Vec2::splat(degrees))
}

/// As [`rotate_by`], with [separate x and y rotations](crate::Node::set_rotation_xy).
pub fn rotate_xy_by(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Rotation, Goal::By(degrees.into()))
}

/// As [`rotate_to`], with [separate x and y rotations](crate::Node::set_rotation_xy).
pub fn rotate_xy_to(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Rotation, Goal::To(degrees.into()))
}

/// Multiplies the scale by `factor`.
pub fn scale_by(seconds: f32, factor: f32) -> Action {
    scale_xy_by(seconds, Vec2::splat(factor))
}

/// Changes the scale to `scale` on both axes.
pub fn scale_to(seconds: f32, scale: f32) -> Action {
    scale_xy_to(seconds, Vec2::splat(scale))
}

/// Multiplies each axis of the scale by its own factor.
pub fn scale_xy_by(seconds: f32, factors: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Scale, Goal::By(factors.into()))
}

/// Changes each axis of the scale to its own value.
pub fn scale_xy_to(seconds: f32, scale: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Scale, Goal::To(scale.into()))
}

/// Adds to the skew, in degrees.
pub fn skew_by(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Skew, Goal::By(degrees.into()))
}

/// Changes the skew, in degrees.
pub fn skew_to(seconds: f32, degrees: impl Into<Vec2>) -> Action {
    slide(seconds, Property::Skew, Goal::To(degrees.into()))
}

/// Adds to red, green and blue, which stop at 0 and 255.
pub fn tint_by(seconds: f32, red: i16, green: i16, blue: i16) -> Action {
    Action::leaf(
        seconds,
        Effect::Tint {
            goal: Goal::By(Vec3::from([red, green, blue].map(f32::from))),
            from: Vec4::ZERO,
        },
    )
}

/// Changes red, green and blue to those of `color`. Alpha is left alone.
pub fn tint_to(seconds: f32, color: Color) -> Action {
    Action::leaf(
        seconds,
        Effect::Tint { goal: Goal::To(color.to_vec4().truncate()), from: Vec4::ZERO },
    )
}

/// Adds to the opacity, which stops at 0 and 1.
pub fn fade_by(seconds: f32, change: f32) -> Action {
    slide(seconds, Property::Opacity, Goal::By(Vec2::splat(change)))
}

/// Changes the opacity, from 0 to 1.
pub fn fade_to(seconds: f32, opacity: f32) -> Action {
    slide(seconds, Property::Opacity, Goal::To(Vec2::splat(opacity)))
}

/// Changes the opacity to 1. Its opposite is [`fade_out`].
pub fn fade_in(seconds: f32) -> Action {
    Action::leaf(seconds, Effect::Fade { to_opaque: true, slide: Slide::of(Property::Opacity) })
}

/// Changes the opacity to 0. Its opposite is [`fade_in`].
pub fn fade_out(seconds: f32) -> Action {
    Action::leaf(seconds, Effect::Fade { to_opaque: false, slide: Slide::of(Property::Opacity) })
}

/// Hides and shows the node `times` times. When it ends or is stopped, the node is as it was.
pub fn blink(seconds: f32, times: u32) -> Action {
    Action::leaf(seconds, Effect::Blink { times, was_visible: None })
}

/// Does nothing for a while.
#[doc(alias = "DelayTime")]
pub fn delay(seconds: f32) -> Action {
    Action::leaf(seconds, Effect::Wait)
}

/// Makes the node visible.
pub fn show() -> Action {
    instant(Instant::SetVisible(true))
}

/// Hides the node.
pub fn hide() -> Action {
    instant(Instant::SetVisible(false))
}

/// Hides a visible node, or shows a hidden one.
pub fn toggle_visibility() -> Action {
    instant(Instant::ToggleVisible)
}

/// Puts the node at a position at once.
pub fn place(position: impl Into<Vec2>) -> Action {
    instant(Instant::Place(position.into()))
}

/// Mirrors a sprite left to right, or stops doing so.
pub fn flip_x(flipped: bool) -> Action {
    instant(Instant::FlipX(flipped))
}

/// Mirrors a sprite top to bottom, or stops doing so.
pub fn flip_y(flipped: bool) -> Action {
    instant(Instant::FlipY(flipped))
}

/// Removes the node, which ends its actions.
pub fn remove_self() -> Action {
    instant(Instant::Remove)
}

/// Tells the [`on_cue`](crate::Running::on_cue) closure that this point has been reached. It is
/// how a callback is put inside a repeat or a spawn.
#[doc(alias = "CallFunc")]
pub fn cue(name: impl AsRef<str>) -> Action {
    Action::single(0.0, Kind::Cue(name.as_ref().into()))
}

/// Keeps moving the node so that `target`, one of its descendants, stays in the middle of the view.
/// The view does not leave `bounds`, which are in the node's own space. It never ends.
///
/// This is how cocos2d scrolls. A camera that [follows](crate::Follow) does more.
pub fn follow<T>(target: Id<T>, bounds: Option<Rect>) -> Action {
    Action::leaf(f32::INFINITY, Effect::Follow { target: target.untyped(), bounds })
}
