//! Clockwise degrees.

use glam::{Vec2, Vec4};

/// The matrix `[cos y, -sin y, sin x, cos x]` of cocos2d's two rotations, each lane one cosine.
///
/// It is several times faster than `f32::sin_cos`, exact at multiples of 90 degrees, within 1e-6
/// over a turn, and the same on every platform, which replays rely on.
#[inline(always)]
pub(crate) fn rotation_matrix(x: f32, y: f32) -> Vec4 {
    // Adding 1.5 * 2^23 pushes the fraction out of an f32; SSE2 has no rounding instruction.
    const ROUND: f32 = 12_582_912.0;
    let angle = Vec4::new(y, y, x, x) + Vec4::new(0.0, 90.0, -90.0, 0.0);
    let turns = (angle * (1.0 / 360.0) + ROUND) - ROUND;
    let t = 1.0 - (angle - turns * 360.0).abs() * (1.0 / 90.0);
    // A least-squares fit of sin(t * 90 degrees), in a form that is exact at -1, 0 and 1.
    let t2 = t * t;
    let fit =
        (0.570_796_3 - 0.075_167_02 * t2) + (0.004_521_233 - 0.000_150_646_93 * t2) * (t2 * t2);
    t + (t - t * t2) * fit
}

/// The unit vector that +x becomes when turned by `degrees`.
#[inline]
pub(crate) fn heading(degrees: f32) -> Vec2 {
    rotation_matrix(degrees, degrees).truncate().truncate()
}

/// The inverse of [`heading`], from -180 to 180.
pub(crate) fn angle_of(direction: Vec2) -> f32 {
    0.0 - f64::from(direction.y).atan2(direction.x.into()).to_degrees() as f32
}

/// The same angle, from -180 to 180.
pub(crate) fn wrap_degrees(degrees: f32) -> f32 {
    let within_a_turn = degrees % 360.0;
    if within_a_turn.abs() > 180.0 {
        within_a_turn - 360.0_f32.copysign(degrees)
    } else {
        within_a_turn
    }
}
