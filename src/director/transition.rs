use crate::action::Easing;
use crate::geometry::Color;
use crate::input::Direction;
use crate::render::{Plate, Scenery, Shot};
use glam::{Affine2, Vec2};

/// How one scene gives way to the next. Meanwhile the old one stands still, the new one runs, and
/// neither gets input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Transition {
    /// The old scene fades to a colour, and the new one from it.
    Fade(Color),
    /// The new scene fades in over the old.
    CrossFade,
    /// Both travel in this direction, the new one pushing the old one out.
    Slide(Direction),
    /// The new scene travels in this direction, over the old.
    MoveIn(Direction),
    /// The old scene shrinks to nothing, and the new one grows from it.
    Zoom,
    /// The two are the faces of a card that turns over in this direction.
    Flip(Direction),
}

impl Transition {
    pub(super) fn shot<'a>(self, old: Scenery<'a>, new: Scenery<'a>, progress: f32) -> Shot<'a> {
        let plate = |scenery, transform, opacity| Plate { scenery, transform, opacity };
        let (still, eased) = (Affine2::IDENTITY, Easing::CUBIC_IN_OUT.at(progress));
        let moved = |direction: Direction, distance: f32| {
            Affine2::from_translation(direction.to_vec2() * distance)
        };
        // For those that show one scene and then the other: 1 at either end, 0 in the middle.
        let presence = (2.0 * progress - 1.0).abs();
        let in_turn = |transform, opacity| {
            let is_first_half = f32::from(progress < 0.5);
            [
                plate(old, transform, opacity * is_first_half),
                plate(new, transform, opacity * (1.0 - is_first_half)),
            ]
        };
        let plates = match self {
            Self::Fade(color) => {
                return Shot::Plates(color.with_alpha(u8::MAX), in_turn(still, presence));
            }
            Self::CrossFade => [plate(old, still, 1.0), plate(new, still, progress)],
            Self::Slide(direction) => [
                plate(old, moved(direction, eased), 1.0),
                plate(new, moved(direction, eased - 1.0), 1.0),
            ],
            Self::MoveIn(direction) => {
                [plate(old, still, 1.0), plate(new, moved(direction, eased - 1.0), 1.0)]
            }
            Self::Zoom => {
                in_turn(Affine2::from_scale(Vec2::splat(Easing::SINE_OUT.at(presence))), 1.0)
            }
            Self::Flip(direction) => {
                let (along, width) = (direction.to_vec2(), Easing::SINE_OUT.at(presence));
                // A slant that changes sign half way stands in for perspective.
                let slant = 0.25 * width * (1.0 - width) * if progress < 0.5 { 1.0 } else { -1.0 };
                let (turning, hinge) = (
                    along.abs() * width + along.perp() * slant,
                    along.perp().abs() * (0.8 + 0.2 * width),
                );
                let (x, y) = if along.y == 0.0 { (turning, hinge) } else { (hinge, turning) };
                // Over black, less opacity reads as the card turning from the light.
                in_turn(Affine2::from_cols(x, y, Vec2::ZERO), 0.4 + 0.6 * width)
            }
        };
        Shot::Plates(Color::BLACK, plates)
    }
}
