//! Areas as the closed loops around them.

use crate::geometry::polygon_contains;
use glam::Vec2;
use lyon_tessellation::math::Point;
use std::ops::Range;

/// In pixels. Points that are nearer give an edge no reliable direction.
const SAME_POINT: f32 = 1.0 / 1024.0;

pub(super) fn to_lyon(point: Vec2) -> Point {
    Point::new(point.x, point.y)
}

pub(super) fn from_lyon(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

/// Closed loops of points. Once untangled, none cross, and the area lies to the left of each.
#[derive(Default)]
pub(super) struct Contours {
    pub points: Vec<Vec2>,
    pub loops: Vec<Range<usize>>,
}

impl Contours {
    pub fn clear(&mut self) {
        self.points.clear();
        self.loops.clear();
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vec2]> {
        self.loops.iter().map(|range| &self.points[range.clone()])
    }

    pub fn add(&mut self, points: impl IntoIterator<Item = Vec2>) {
        points.into_iter().for_each(|point| self.push(point));
        self.close();
    }

    pub fn push(&mut self, point: Vec2) {
        if !self.open().last().is_some_and(|last| last.abs_diff_eq(point, SAME_POINT)) {
            self.points.push(point);
        }
    }

    /// Makes a loop of the points pushed since the last one, if there are enough.
    pub fn close(&mut self) {
        let start = self.points.len() - self.open().len();
        if matches!(self.open(), [first, .., last] if first.abs_diff_eq(*last, SAME_POINT)) {
            self.points.pop();
        }
        if self.open().len() < 3 {
            self.points.truncate(start);
        } else {
            self.loops.push(start..self.points.len());
        }
    }

    fn open(&self) -> &[Vec2] {
        &self.points[self.loops.last().map_or(0, |last| last.end)..]
    }

    /// Of untangled loops.
    pub fn contains(&self, point: Vec2) -> bool {
        self.iter().filter(|corners| polygon_contains(corners, point)).count() % 2 == 1
    }

    /// Whether it is one loop that goes once round, always turning the same way.
    pub fn is_convex(&self) -> bool {
        if self.loops.len() != 1 {
            return false;
        }
        let (mut left, mut right, mut reversals) = (false, false, 0);
        for [before, at, after] in corners(&self.points) {
            let (arriving, leaving) = (at - before, after - at);
            let turn = arriving.perp_dot(leaving);
            let doubles_back = turn == 0.0 && arriving.dot(leaving) < 0.0;
            (left, right) =
                (left || turn > 0.0 || doubles_back, right || turn < 0.0 || doubles_back);
            reversals += usize::from((arriving.y > 0.0) != (leaving.y > 0.0));
        }
        left != right && reversals == 2
    }
}

/// Each point of a loop, between its neighbours.
pub(super) fn corners(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let before = points.last().into_iter().chain(points);
    let after = points.iter().skip(1).chain(points.first());
    before.zip(points).zip(after).map(|((&before, &at), &after)| [before, at, after])
}

/// Positive for a loop that runs anticlockwise.
pub(super) fn area(points: &[Vec2]) -> f32 {
    let from_first = |point: Vec2| (point - points[0]).as_dvec2();
    let twice: f64 =
        points.windows(2).map(|ab| from_first(ab[0]).perp_dot(from_first(ab[1]))).sum();
    twice as f32 / 2.0
}

pub(super) fn perimeter(points: &[Vec2]) -> f32 {
    corners(points).map(|[_, at, after]| at.distance(after)).sum()
}
