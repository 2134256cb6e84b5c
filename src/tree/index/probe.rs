use crate::geometry::{Bounds, Rect};
use glam::{DAffine2, Vec2};

/// A region to search: a box, or a segment and the box around it.
#[derive(Clone, Copy)]
pub(in crate::tree) struct Probe {
    bounds: Bounds,
    segment: Option<[Vec2; 2]>,
}

impl Probe {
    #[inline]
    pub fn around(bounds: Bounds) -> Self {
        Self { bounds, segment: None }
    }

    pub fn along(from: Vec2, to: Vec2) -> Self {
        Self {
            bounds: Bounds::from(Rect::from_corners(from, to)).padded(0.0),
            segment: Some([from, to]),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        self.bounds.half_size().is_finite()
    }

    #[inline]
    pub fn transformed(&self, transform: &DAffine2) -> Self {
        let moved = |point: Vec2| transform.transform_point2(point.as_dvec2()).as_vec2();
        Self {
            bounds: self.bounds.transformed(transform),
            segment: self.segment.map(|ends| ends.map(moved)),
        }
    }

    /// It may say yes to a near miss, but never no to a touch.
    #[inline(always)]
    pub fn may_touch(&self, other: Bounds) -> bool {
        self.bounds.overlaps(other)
            && self.segment.is_none_or(|[from, to]| {
                let other = other.padded(8.0 * from.abs().max(to.abs()).max_element());
                let across = (to - from).perp();
                let is_clear =
                    across.dot(other.center() - from).abs() > across.abs().dot(other.half_size());
                !is_clear
            })
    }
}
