//! How finely to draw a label's glyphs, given how it lies on the screen.

use glam::{Affine2, Mat2, Vec2Swizzles, Vec4, Vec4Swizzles};

/// Scales that differ by less than this fraction are the same.
const TOLERANCE: f32 = 1e-4;
/// A scale within this ratio of two recent ones is taken to be part of a zoom.
const GLIDE: f32 = 1.3;
const STEPS_PER_DOUBLING: f32 = 2.0;
/// As many cameras as this can show a label, each at its own scale, with nothing made twice.
pub(super) const VIEWS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Resolution {
    /// Texels to one of the node's units.
    pub scale: f32,
    /// Whether texels fall exactly on pixels.
    pub is_exact: bool,
}

/// The scales at which a label was last drawn, newest first.
#[derive(Default)]
pub(super) struct Sightings([Option<f32>; VIEWS]);

fn is_same(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE * a
}

impl Sightings {
    /// A label that is turned, stretched or in the middle of a zoom uses the next of a few fixed
    /// scales, so that each frame does not need new glyphs. `None` if it cannot be seen.
    pub fn resolution_for(&mut self, to_screen: Mat2) -> Option<Resolution> {
        let (x, y) = (to_screen.x_axis.abs(), to_screen.y_axis.abs());
        let scale = super::positive(x.length_squared().max(y.length_squared()).sqrt())?;
        let is_square = is_same(scale, x.x.min(y.y)) && is_same(scale, x.x + x.y)
            || is_same(scale, x.y.min(y.x)) && is_same(scale, x.x + x.y);
        let is_exact = is_square && !self.is_gliding(scale);
        let [a, b, c, _] = self.0;
        self.0 = [Some(scale), a, b, c];
        Some(if is_exact { Resolution { scale, is_exact } } else { Resolution::stepped(scale) })
    }

    /// Whether another sighting like the last would change nothing.
    pub fn are_alike(&self) -> bool {
        self.0.iter().all(|&seen| seen == self.0[0])
    }

    fn is_gliding(&self, scale: f32) -> bool {
        let seen = || self.0.into_iter().flatten();
        if seen().any(|seen| is_same(scale, seen)) {
            return false;
        }
        let mut near = seen().filter(|seen| (1.0 / GLIDE..GLIDE).contains(&(seen / scale)));
        near.next().is_some_and(|first| near.any(|other| !is_same(first, other)))
    }
}

impl Resolution {
    /// Always a little finer than `scale`, which makes up for the blur of filtering.
    pub fn stepped(scale: f32) -> Self {
        let step = (scale.log2() * STEPS_PER_DOUBLING + 0.01).floor() + 1.0;
        Self { scale: (step / STEPS_PER_DOUBLING).exp2(), is_exact: false }
    }

    pub fn matches(self, other: Self) -> bool {
        self.is_exact == other.is_exact && is_same(self.scale, other.scale)
    }

    /// From texels to the screen, given the transform from the node's space.
    #[inline]
    pub fn texels_to_screen(self, Affine2 { matrix2, translation }: Affine2) -> Affine2 {
        let mut axes = Vec4::from(matrix2.to_cols_array()) / self.scale;
        let mut origin = translation.xyxy();
        if self.is_exact {
            // Four at a time is the one form of `floor` that is not a call on plain x86-64.
            (axes, origin) = ((axes + 0.5).floor(), (origin + 0.5).floor());
        }
        Affine2 { matrix2: Mat2::from_cols_array(&axes.into()), translation: origin.xy() }
    }
}
