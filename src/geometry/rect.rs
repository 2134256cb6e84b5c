use glam::{Affine2, DVec2, Vec2};

/// An axis-aligned rectangle, in whichever space the function that gives or takes it names.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    /// The corner with the smallest coordinates: the bottom-left where y is up.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with a corner at (`x`, `y`) and this size.
    #[inline]
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_corners(Vec2::new(x, y), Vec2::new(x + width, y + height))
    }

    /// The rectangle between two opposite corners, in either order.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The rectangle of this size around `center`.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::from_corners(center - size / 2.0, center + size / 2.0)
    }

    /// The smallest rectangle that holds all the points; a zero one if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().map(|min| Self { min, max: min }).reduce(Self::union).unwrap_or_default()
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The point at a fraction of the size: (0, 0) is `min` and (1, 1) is `max`.
    #[inline]
    pub fn point_at(self, fraction: impl Into<Vec2>) -> Vec2 {
        self.min + self.size() * fraction.into()
    }

    /// The four corners, from `min`, anticlockwise where y is up.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether `point` is inside. The `min` edges count and the `max` edges do not, so
    /// rectangles laid side by side never share a point.
    #[doc(alias = "containsPoint")]
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    /// Whether the two overlap or touch.
    #[doc(alias = "intersectsRect")]
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The nearest middle for a box of `size` that keeps it inside, or centres it if it is too big.
    pub(crate) fn confine(self, middle: DVec2, size: DVec2) -> DVec2 {
        let center = self.center().as_dvec2();
        let (low, high) = (self.min.as_dvec2() + size / 2.0, self.max.as_dvec2() - size / 2.0);
        middle.max(low.min(center)).min(high.max(center))
    }

    /// The box around this rectangle after `transform`.
    pub fn transformed(self, transform: Affine2) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point2(corner)))
    }
}
