//! What fills and strokes are coloured with.

use super::ramps::{RAMP_WIDTH, Ramps};
use crate::assets::Texture;
use crate::geometry::Color;
use glam::{Affine2, Vec2, vec2};
use smallvec::SmallVec;

/// What a [`Shape`](super::Shape) is filled or stroked with. Both kinds convert into it.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// One colour.
    Solid(Color),
    /// Colours that run into one another.
    Gradient(Gradient),
}

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Ink {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl Ink {
    pub(super) fn ramp(&self, ramps: &mut Ramps) -> Option<Texture> {
        match self {
            Self::Solid(_) => None,
            Self::Gradient(gradient) => ramps.texture_for(&gradient.stops),
        }
    }

    pub(super) fn least_alpha(&self) -> u8 {
        match self {
            Self::Solid(color) => color.a,
            Self::Gradient(gradient) => {
                gradient.stops.iter().map(|stop| stop.1.a).min().unwrap_or(0)
            }
        }
    }
}

/// Colours that run into one another across a shape.
///
/// Points are fractions of the shape's box, from (0, 0) at its bottom-left to (1, 1), so a gradient
/// stretches with its shape. A stop is a place from 0 to 1 and the colour there; past the first and
/// last stops, their colours go on.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "LayerGradient", alias = "LayerRadialGradient")]
pub struct Gradient {
    pub(super) course: Course,
    /// In order.
    pub(super) stops: SmallVec<[(f32, Color); 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    Linear { from: Vec2, to: Vec2 },
    Radial { center: Vec2, radius: f32 },
}

impl Course {
    /// Takes a point of the box to one whose x, or whose length if radial, is its place on the ramp.
    fn to_ramp(self) -> Affine2 {
        let to_ramp = match self {
            Self::Linear { from, to } => {
                let rate = (to - from) / (to - from).length_squared();
                Affine2::from_cols_array(&[rate.x, 0.0, rate.y, 0.0, -rate.dot(from), 0.0])
            }
            Self::Radial { center, radius } => {
                Affine2::from_scale(Vec2::splat(radius.recip()))
                    * Affine2::from_translation(-center)
            }
        };
        // With no length to run over, it is all at its end, as in SVG.
        if to_ramp.is_finite() {
            to_ramp
        } else {
            Affine2 { translation: Vec2::X, ..Affine2::ZERO }
        }
    }
}

impl Gradient {
    /// Runs along the line from `from`, at 0, to `to`, at 1.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self::new(Course::Linear { from: from.into(), to: to.into() }, stops)
    }

    /// Runs outwards from `center`, at 0, to `radius`, at 1. A radius of 0.5 reaches from the
    /// middle of the box to its sides.
    pub fn radial(
        center: impl Into<Vec2>,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self::new(Course::Radial { center: center.into(), radius }, stops)
    }

    /// Runs from the bottom of the box to its top.
    pub fn vertical(bottom: Color, top: Color) -> Self {
        Self::linear(Vec2::ZERO, Vec2::Y, [(0.0, bottom), (1.0, top)])
    }

    /// Runs from the left of the box to its right.
    pub fn horizontal(left: Color, right: Color) -> Self {
        Self::linear(Vec2::ZERO, Vec2::X, [(0.0, left), (1.0, right)])
    }

    fn new(course: Course, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops = SmallVec::<[(f32, Color); 4]>::from_iter(
            stops.into_iter().filter(|stop| stop.0.is_finite()),
        );
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { course, stops }
    }

    pub(super) fn is_radial(&self) -> bool {
        matches!(self.course, Course::Radial { .. })
    }

    /// From fractions of the shape's box to texels of the ramp.
    pub(super) fn to_texels(&self) -> Affine2 {
        let span = Vec2::splat(f32::from(RAMP_WIDTH - 1));
        Affine2::from_scale_angle_translation(span, 0.0, vec2(0.5, 0.5)) * self.course.to_ramp()
    }
}
