//! The exact tests behind the spatial queries. Shapes that only touch count as overlapping.

use super::{Rect, heading};
use glam::{DAffine2, Vec2};

/// A circle that was stretched or skewed becomes a polygon that is at most 0.12% too small.
const ELLIPSE_SIDES: u16 = 64;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Circle {
        center: Vec2,
        radius: f32,
    },
    /// Apart from `Polygon`, so that the usual case needs no allocation.
    Quad([Vec2; 4]),
    /// Convex or not.
    Polygon(Vec<Vec2>),
}

fn mover(transform: &DAffine2) -> impl Fn(Vec2) -> Vec2 {
    |point| transform.transform_point2(point.as_dvec2()).as_vec2()
}

impl Shape {
    pub fn rect(rect: Rect, transform: &DAffine2) -> Self {
        Self::Quad(rect.corners().map(mover(transform)))
    }

    pub fn polygon(points: impl IntoIterator<Item = Vec2>, transform: &DAffine2) -> Self {
        Self::Polygon(points.into_iter().map(mover(transform)).collect())
    }

    pub fn circle(center: Vec2, radius: f32, transform: &DAffine2) -> Self {
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let distortion = (x.length_squared() - y.length_squared()).abs() + x.dot(y).abs();
        if distortion <= 1e-5 * x.length_squared() {
            return Self::Circle {
                center: mover(transform)(center),
                radius: radius * x.length() as f32,
            };
        }
        let step = 360.0 / f32::from(ELLIPSE_SIDES);
        let rim = (0..ELLIPSE_SIDES).map(|i| center + radius * heading(f32::from(i) * step));
        Self::polygon(rim, transform)
    }

    /// A circle has none.
    fn corners(&self) -> &[Vec2] {
        match self {
            Self::Circle { .. } => &[],
            Self::Quad(corners) => corners,
            Self::Polygon(corners) => corners,
        }
    }

    pub fn bounding_box(&self) -> Rect {
        match *self {
            Self::Circle { center, radius } => Rect::from_center(center, Vec2::splat(2.0 * radius)),
            _ => Rect::around(self.corners().iter().copied()),
        }
    }

    /// Zero for a point inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        match *self {
            Self::Circle { center, radius } => (center.distance(point) - radius).max(0.0),
            _ if polygon_contains(self.corners(), point) => 0.0,
            _ => edges(self.corners())
                .map(|edge| squared_distance_to_edge(edge, point))
                .fold(f32::INFINITY, f32::min)
                .sqrt(),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (&Self::Circle { center, radius }, shape)
            | (shape, &Self::Circle { center, radius }) => shape.distance_to(center) <= radius,
            _ => {
                let (a, b) = (self.corners(), other.corners());
                let inside = |inner: &[Vec2], outer| {
                    inner.first().is_some_and(|&p| polygon_contains(outer, p))
                };
                inside(a, b) || inside(b, a) || edges(a).any(|e| edges(b).any(|f| edges_meet(e, f)))
            }
        }
    }

    /// How far a ray goes along the unit vector `direction` before it meets the shape, and the
    /// normal there. A ray that starts inside meets it at once, head on.
    pub fn cast(&self, from: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        if self.distance_to(from) == 0.0 {
            return Some((0.0, -direction));
        }
        if let Self::Circle { center, radius } = *self {
            let (along, beside) = (direction.dot(center - from), direction.perp_dot(center - from));
            let distance = along - (radius * radius - beside * beside).sqrt();
            let normal = (from - center + direction * distance).normalize_or(-direction);
            return (distance >= 0.0).then_some((distance, normal));
        }
        let crossing = |[a, b]: [Vec2; 2]| {
            let slant = direction.perp_dot(b - a);
            let (distance, along_edge) =
                ((a - from).perp_dot(b - a) / slant, (a - from).perp_dot(direction) / slant);
            let meets = distance >= 0.0 && (0.0..=1.0).contains(&along_edge);
            meets.then(|| (distance, (b - a).perp().normalize() * slant.signum()))
        };
        edges(self.corners()).filter_map(crossing).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    let previous = corners.last().into_iter().chain(corners);
    previous.zip(corners).map(|(&a, &b)| [a, b])
}

/// By the even-odd rule.
pub(crate) fn polygon_contains(corners: &[Vec2], point: Vec2) -> bool {
    let is_to_the_right = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    edges(corners).filter(is_to_the_right).count() % 2 == 1
}

fn squared_distance_to_edge([a, b]: [Vec2; 2], point: Vec2) -> f32 {
    let (edge, offset) = (b - a, point - a);
    let along = offset.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
    (offset - edge * along.clamp(0.0, 1.0)).length_squared()
}

fn edges_meet(e: [Vec2; 2], f: [Vec2; 2]) -> bool {
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) <= 0.0
    };
    // The boxes tell apart edges that lie on one line, which straddle each other trivially.
    Rect::from_corners(e[0], e[1]).overlaps(Rect::from_corners(f[0], f[1]))
        && straddles(e, f)
        && straddles(f, e)
}
