use super::Rect;
use glam::{Affine2, DAffine2, Vec2, Vec4, Vec4Swizzles};

/// A box packed as `[min.x, min.y, -max.x, -max.y]`, so that a union is one vector `min` and an
/// overlap test one comparison. A box with a NaN in it overlaps nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds(Vec4);

const SIGNS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);

impl Bounds {
    pub const EMPTY: Self = Self(Vec4::INFINITY);

    /// The box around a parallelogram. `origin` holds its corner twice.
    #[inline(always)]
    pub fn of_parallelogram(origin: Vec4, axes: Vec4) -> Self {
        let reach = |axis: Vec4| (axis * SIGNS).min(Vec4::ZERO);
        Self(origin * SIGNS + reach(axes.xyxy()) + reach(axes.zwzw()))
    }

    #[inline]
    pub fn of_rect_after(rect: Rect, transform: &Affine2) -> Self {
        let (corner, size) = (transform.transform_point2(rect.min), rect.size());
        let axes = Vec4::from(transform.matrix2.to_cols_array()) * Vec4::from((size, size)).xxyy();
        Self::of_parallelogram((corner, corner).into(), axes)
    }

    #[inline(always)]
    pub fn around(center: Vec2, reach: f32) -> Self {
        Self(Vec4::from((center, center)) * SIGNS - reach)
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0.cmple(-other.0.zwxy()).all()
    }

    #[inline(always)]
    pub fn contains(self, other: Self) -> bool {
        self.0.cmple(other.0).all()
    }

    /// Whether it holds the point `[x, y, x, y]`.
    #[inline(always)]
    pub fn holds_twice(self, point: Vec4) -> bool {
        self.contains(Self(point * SIGNS))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        Self(self.0 - margin)
    }

    /// Grown by more than rounding can have moved it, given that numbers as large as `magnitude`
    /// went into it.
    #[inline(always)]
    pub fn padded(self, magnitude: f32) -> Self {
        let size = self.0.abs();
        Self(self.0 - (size + size.zwxy() + magnitude) * 2e-6)
    }

    /// Cut down to what lies within `limit` of the origin.
    #[inline(always)]
    pub fn limited(self, limit: f32) -> Self {
        Self(self.0.clamp(Vec4::splat(-limit), Vec4::splat(limit)))
    }

    #[inline(always)]
    pub fn center(self) -> Vec2 {
        ((self.0 - self.0.zwxy()) * 0.5).xy()
    }

    #[inline(always)]
    pub fn half_size(self) -> Vec2 {
        ((self.0 + self.0.zwxy()) * -0.5).xy()
    }

    #[inline(always)]
    pub fn is_nan(self) -> bool {
        self.0.is_nan()
    }

    /// A box that holds all of this one after `transform`.
    pub fn transformed(self, transform: &DAffine2) -> Self {
        let (min, max) = (self.0.xy().as_dvec2(), -self.0.zw().as_dvec2());
        let center = transform.transform_point2((min + max) * 0.5);
        let half = transform.matrix2.abs() * ((max - min) * 0.5);
        Self(Vec4::from(((center - half).as_vec2(), -(center + half).as_vec2()))).padded(0.0)
    }
}

impl From<Rect> for Bounds {
    #[inline(always)]
    fn from(rect: Rect) -> Self {
        Self(Vec4::from((rect.min, -rect.max)))
    }
}
