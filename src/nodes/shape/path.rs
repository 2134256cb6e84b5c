//! Outlines made of lines and curves.

use super::contours::{from_lyon, to_lyon};
use crate::geometry::{Rect, heading};
use glam::{Affine2, Vec2};
use lyon_tessellation::geom::{CubicBezierSegment, QuadraticBezierSegment};
use lyon_tessellation::path::PathEvent;
use smallvec::SmallVec;

/// A cubic curve keeps within five millionths of the radius of an arc this long.
const DEGREES_PER_CURVE: f32 = 45.0;

/// Lines and curves for [`Shape::path`](super::Shape::path), in one or more separate parts.
/// A part that lies inside another is a hole in it.
///
/// ```
/// # use nucifera::prelude::*;
/// let drop = ShapePath::new()
///     .move_to((0.0, 60.0))
///     .quadratic_to((30.0, 20.0), (30.0, 0.0))
///     .arc((0.0, 0.0), 30.0, 0.0, 180.0)
///     .quadratic_to((-30.0, 20.0), (0.0, 60.0))
///     .close()
///     .circle((0.0, 0.0), 12.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapePath {
    /// Every part begins with a move. A line fits with no allocation.
    steps: SmallVec<[Step; 2]>,
    /// Where the last part began.
    start: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Step {
    Move(Vec2),
    Line(Vec2),
    Curve([Vec2; 3]),
    Close,
}

impl ShapePath {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a new part.
    pub fn move_to(mut self, point: impl Into<Vec2>) -> Self {
        let point = *self.start.insert(point.into());
        self.steps.push(Step::Move(point));
        self
    }

    /// Adds a straight line. On an empty path it begins there.
    pub fn line_to(self, point: impl Into<Vec2>) -> Self {
        let point = point.into();
        if self.start.is_none() { self.move_to(point) } else { self.then(point, Step::Line(point)) }
    }

    /// Adds a quadratic Bézier curve.
    #[doc(alias = "drawQuadBezier")]
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let control = control.into();
        let [from, ctrl, to] = [self.pen().unwrap_or(control), control, to.into()].map(to_lyon);
        let cubic = QuadraticBezierSegment { from, ctrl, to }.to_cubic();
        self.then(control, Step::Curve([cubic.ctrl1, cubic.ctrl2, to].map(from_lyon)))
    }

    /// Adds a cubic Bézier curve.
    #[doc(alias = "drawCubicBezier")]
    pub fn cubic_to(
        self,
        first_control: impl Into<Vec2>,
        second_control: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        let points = [first_control.into(), second_control.into(), to.into()];
        self.then(points[0], Step::Curve(points))
    }

    /// Adds an arc of a circle, and a line to its start if a part is under way. `start` is in
    /// clockwise degrees from +x; `sweep` is clockwise too, and at most a full turn either way.
    pub fn arc(self, center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        let (center, sweep) = (center.into(), sweep.clamp(-360.0, 360.0));
        let curves = (sweep.abs() / DEGREES_PER_CURVE).ceil();
        let step = sweep / curves;
        let quarter = heading(step / 4.0);
        let handle = 4.0 / 3.0 * quarter.y / quarter.x;
        let first = center + radius * heading(start);
        let is_under_way = self.steps.last().is_some_and(|&step| step != Step::Close);
        let begun = if is_under_way { self.line_to(first) } else { self.move_to(first) };
        (0..curves as u8).map(f32::from).fold(begun, |path, index| {
            let [from, to] = [index, index + 1.0].map(|n| radius * heading(start + n * step));
            let controls = [from + from.perp() * handle, to - to.perp() * handle];
            path.cubic_to(center + controls[0], center + controls[1], center + to)
        })
    }

    /// Joins the part's end to its start.
    pub fn close(mut self) -> Self {
        if self.steps.last().is_some_and(|&step| step != Step::Close) {
            self.steps.push(Step::Close);
        }
        self
    }

    /// Adds a whole circle as a part of its own.
    pub fn circle(self, center: impl Into<Vec2>, radius: f32) -> Self {
        let center = center.into();
        self.move_to(center + Vec2::X * radius).arc(center, radius, 0.0, 360.0).close()
    }

    /// Adds an open part of straight lines through the points.
    pub fn polyline(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points = points.into_iter();
        let Some(first) = points.next() else { return self };
        let mut path = self.move_to(first);
        path.steps.extend(points.map(|point| Step::Line(point.into())));
        path
    }

    /// Adds a closed part with these corners.
    pub fn polygon(self, corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let before = self.steps.len();
        let path = self.polyline(corners);
        if path.steps.len() > before { path.close() } else { path }
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn with_step(self, step: Step) -> Self {
        match step {
            Step::Move(point) => self.move_to(point),
            Step::Line(point) => self.line_to(point),
            Step::Curve([first, second, to]) => self.cubic_to(first, second, to),
            Step::Close => self.close(),
        }
    }

    fn pen(&self) -> Option<Vec2> {
        match *self.steps.last()? {
            Step::Move(point) | Step::Line(point) | Step::Curve([.., point]) => Some(point),
            Step::Close => self.start,
        }
    }

    fn then(mut self, start_if_empty: Vec2, step: Step) -> Self {
        if self.steps.last().is_none_or(|&last| last == Step::Close) {
            let start = self.start.unwrap_or(start_if_empty);
            self = self.move_to(start);
        }
        self.steps.push(step);
        self
    }

    /// Whether every part is.
    pub(super) fn is_closed(&self) -> bool {
        let count = |is_it: fn(&Step) -> bool| self.steps.iter().filter(|step| is_it(step)).count();
        count(|step| matches!(step, Step::Move(_))) == count(|&step| step == Step::Close)
    }

    /// `None` if it is empty, or a point is not finite.
    pub(super) fn bounds(&self) -> Option<Rect> {
        let is_finite = |step: &Step| match step {
            Step::Move(point) | Step::Line(point) => point.is_finite(),
            Step::Curve(points) => points.iter().all(|point| point.is_finite()),
            Step::Close => true,
        };
        let corners = |event| match event {
            PathEvent::Cubic { from, ctrl1, ctrl2, to } => {
                let around = CubicBezierSegment { from, ctrl1, ctrl2, to }.bounding_box();
                [around.min, around.max]
            }
            other => [other.to(); 2],
        };
        (!self.steps.is_empty() && self.steps.iter().all(is_finite))
            .then(|| Rect::around(self.events(Affine2::IDENTITY).flat_map(corners).map(from_lyon)))
    }

    pub(super) fn events(&self, transform: Affine2) -> impl Iterator<Item = PathEvent> {
        let place = move |point| to_lyon(transform.transform_point2(point));
        let [mut first, mut pen] = [to_lyon(Vec2::ZERO); 2];
        self.steps.iter().enumerate().flat_map(move |(index, &step)| {
            let from = pen;
            let event = match step {
                Step::Move(at) => {
                    first = place(at);
                    PathEvent::Begin { at: first }
                }
                Step::Line(to) => PathEvent::Line { from, to: place(to) },
                Step::Curve(points) => {
                    let [ctrl1, ctrl2, to] = points.map(place);
                    PathEvent::Cubic { from, ctrl1, ctrl2, to }
                }
                Step::Close => PathEvent::End { last: from, first, close: true },
            };
            pen = event.to();
            let is_left_open = step != Step::Close
                && matches!(self.steps.get(index + 1), None | Some(Step::Move(_)));
            let end = is_left_open.then_some(PathEvent::End { last: pen, first, close: false });
            [event].into_iter().chain(end)
        })
    }
}
