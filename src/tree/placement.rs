//! The innermost loop of drawing and indexing: where one node's content lands.

use super::Node;
use crate::geometry::{Bounds, invert, narrow};
use glam::{Affine2, DAffine2, Vec2, Vec4, Vec4Swizzles};

/// Past this, rounding a translation to `f32` would start to show between neighbouring tiles.
const FAR: f64 = 2048.0;

/// A parent's transform in `f32`, as `linear * (point - reference) + translation`.
///
/// Far from the origin, `reference` is a point near what the camera sees. Subtracting it first
/// is exact, where multiplying first would round two large numbers and then cancel them.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    linear: Vec4,
    /// `[x, x, y, y]`.
    reference: Vec4,
    /// `[x, y, x, y]`.
    translation: Vec4,
    /// How large the numbers behind `translation` were.
    pub magnitude: f32,
}

/// A node's content rectangle after its transform.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The bottom edge and the left edge.
    pub axes: Vec4,
    /// The corner where they meet, as `[x, y, x, y]`.
    pub origin: Vec4,
}

#[inline(always)]
fn twice(pair: Vec2) -> Vec4 {
    Vec4::from((pair, pair))
}

impl Frame {
    #[inline]
    pub fn new(transform: &DAffine2) -> Self {
        let magnitude = transform.translation.abs().max_element();
        let reference = if magnitude > FAR { Self::reference(transform, magnitude) } else { None };
        let translation =
            reference.map_or(transform.translation, |at| transform.transform_point2(at.as_dvec2()));
        Self {
            linear: narrow(transform),
            reference: twice(reference.unwrap_or_default()).xxyy(),
            translation: twice(translation.as_vec2()),
            magnitude: magnitude as f32,
        }
    }

    #[inline(never)]
    fn reference(transform: &DAffine2, magnitude: f64) -> Option<Vec2> {
        let point = invert(transform)?.translation;
        // A nearly flat transform puts the point so far out that it would lose more than it saves.
        ((transform.matrix2.abs() * point.abs()).max_element() < 4.0 * magnitude)
            .then(|| point.as_vec2())
    }

    #[inline(always)]
    pub fn place(&self, node: &Node) -> Placement {
        let size = twice(node.content_size).xxyy();
        let axes = if node.is_upright() {
            self.linear * (twice(node.scale).xxyy() * size)
        } else {
            // The rotation is the last thing to be ready, so it is the last thing multiplied in.
            let (turn, scale) = node.turn_and_scale();
            let stretch = scale * size;
            (self.linear.xyxy() * stretch) * turn.xxzz()
                + (self.linear.zwzw() * stretch) * turn.yyww()
        };
        let halves = self.linear * (twice(node.pivot()).xxyy() - self.reference)
            - axes * twice(node.anchor).xxyy();
        Placement { axes, origin: halves + halves.zwxy() + self.translation }
    }

    /// From the node's own space.
    #[inline]
    pub fn transform_of(&self, node: &Node) -> Affine2 {
        let unit = Node {
            content_size: Vec2::ONE,
            anchor: node.anchor_in_points(),
            position: node.pivot(),
            ignore_anchor: false,
            ..*node
        };
        let Placement { axes, origin } = self.place(&unit);
        Affine2::from_cols(axes.xy(), axes.zw(), origin.xy())
    }
}

impl Placement {
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        Bounds::of_parallelogram(self.origin, self.axes)
    }
}
