use crate::geometry::{Color, Rect, angle_of, rotation_matrix, widen, wrap_degrees};
use glam::{Affine2, DAffine2, DMat2, DVec2, Vec2, Vec4, Vec4Swizzles};

/// A node's plain properties, reached as `tree[id]`.
///
/// The transform to the parent's space moves the anchor to the origin, skews, scales, rotates and
/// then moves to `position`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Node {
    /// Where the anchor sits, in the parent's space.
    pub position: Vec2,
    /// The point that the node is placed by and turns about, as a fraction of `content_size`.
    #[doc(alias = "anchorPoint")]
    pub anchor: Vec2,
    /// Stretches the node and its children about the anchor. A negative value mirrors.
    pub scale: Vec2,
    /// The size before any transform. A sprite's picture is stretched to fill it.
    pub content_size: Vec2,
    /// Clockwise degrees.
    pub rotation: f32,
    /// cocos2d's y rotation less its x rotation: zero for a rigid turn. See
    /// [`set_rotation_xy`](Self::set_rotation_xy).
    pub rotation_split: f32,
    /// Degrees by which x leans with y, and y with x.
    pub skew: Vec2,
    /// From 0 to 1. A transparent node is still hit; a hidden one is not.
    pub opacity: f32,
    /// Multiplies the picture, alpha included.
    pub color: Color,
    /// A hidden node, and everything under it, is neither drawn nor hit.
    pub visible: bool,
    /// Makes `position` place the bottom-left corner. The node still turns about its anchor.
    #[doc(alias = "ignoreAnchorPointForPosition")]
    pub ignore_anchor: bool,
    /// Whether children's opacity is multiplied by this node's. On by default.
    pub cascade_opacity: bool,
    /// Whether children's colour is multiplied by this node's. Off by default.
    pub cascade_color: bool,
}

pub(super) const IDENTITY: Vec4 = Vec4::new(1.0, 0.0, 0.0, 1.0);

impl Node {
    pub(crate) const GROUP: Self = Self {
        position: Vec2::ZERO,
        anchor: Vec2::ZERO,
        scale: Vec2::ONE,
        content_size: Vec2::ZERO,
        rotation: 0.0,
        rotation_split: 0.0,
        skew: Vec2::ZERO,
        opacity: 1.0,
        color: Color::WHITE,
        visible: true,
        ignore_anchor: false,
        cascade_opacity: true,
        cascade_color: false,
    };

    /// cocos2d's separate x and y rotations, in clockwise degrees.
    #[inline]
    pub fn rotation_xy(&self) -> Vec2 {
        Vec2::new(self.rotation, self.rotation + self.rotation_split)
    }

    /// Turns the node's y axis by `x` degrees and its x axis by `y`, as cocos2d does.
    #[doc(alias = "setRotationSkewX", alias = "setRotationSkewY")]
    #[inline]
    pub fn set_rotation_xy(&mut self, x: f32, y: f32) {
        (self.rotation, self.rotation_split) = (x, y - x);
    }

    /// Sets `rotation` so that an unskewed, unmirrored node's +x axis points along `direction`, in
    /// the parent's space. A direction that is zero or not finite changes nothing. To face a point
    /// of the world under any ancestors, use [`Tree::look_at`](super::Tree::look_at).
    #[inline]
    pub fn face(&mut self, direction: Vec2) {
        if direction != Vec2::ZERO && direction.is_finite() {
            self.rotation = -direction.to_angle().to_degrees();
        }
    }

    /// The anchor, in the node's own space.
    #[doc(alias = "getAnchorPointInPoints")]
    #[inline]
    pub fn anchor_in_points(&self) -> Vec2 {
        self.anchor * self.content_size
    }

    /// The rectangle from (0, 0) to `content_size`, in the node's own space.
    #[inline]
    pub fn content_rect(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.content_size)
    }

    /// The transform from the node's space to its parent's.
    #[doc(alias = "getNodeToParentTransform")]
    pub fn node_to_parent(&self) -> Affine2 {
        self.precise_to_parent().as_affine2()
    }

    /// The inverse of [`node_to_parent`](Self::node_to_parent); `None` if scaled to zero.
    #[doc(alias = "getParentToNodeTransform")]
    pub fn parent_to_node(&self) -> Option<Affine2> {
        crate::geometry::invert(&self.precise_to_parent()).map(|inverse| inverse.as_affine2())
    }

    /// The box around the transformed content, in the parent's space.
    pub fn bounding_box(&self) -> Rect {
        self.content_rect().transformed(self.node_to_parent())
    }

    /// Where the anchor is in the parent's space, whether or not `position` ignores it.
    #[inline(always)]
    pub(super) fn pivot(&self) -> Vec2 {
        if self.ignore_anchor { self.pivot_from_corner() } else { self.position }
    }

    /// Apart, or the compiler works it out for every node and then chooses.
    #[cold]
    #[inline(never)]
    fn pivot_from_corner(&self) -> Vec2 {
        self.position + self.anchor_in_points()
    }

    pub(super) fn set_pivot(&mut self, pivot: Vec2) {
        self.position = if self.ignore_anchor { pivot - self.anchor_in_points() } else { pivot };
    }

    /// Whether the node's axes lie along its parent's, which spares most of the arithmetic.
    #[inline(always)]
    pub(super) fn is_upright(&self) -> bool {
        self.rotation.to_bits() == 0 && self.is_rigid()
    }

    #[inline(always)]
    fn is_rigid(&self) -> bool {
        self.rotation_split.to_bits() | self.skew.x.to_bits() | self.skew.y.to_bits() == 0
    }

    /// The matrix `[a, b, c, d]` of the transform to the parent's space.
    #[inline(always)]
    pub(super) fn linear(&self) -> Vec4 {
        let (turn, scale) = self.turn_and_scale();
        turn * scale
    }

    /// Two factors whose product, lane by lane, is [`linear`](Self::linear).
    #[inline(always)]
    pub(super) fn turn_and_scale(&self) -> (Vec4, Vec4) {
        let scale = Vec4::from((self.scale, self.scale)).xxyy();
        if self.is_upright() {
            (IDENTITY, scale)
        } else if self.is_rigid() {
            (rotation_matrix(self.rotation, self.rotation), scale)
        } else {
            (self.sheared(scale), Vec4::ONE)
        }
    }

    #[inline(never)]
    fn sheared(&self, scale: Vec4) -> Vec4 {
        let angles = self.rotation_xy();
        let unskewed = rotation_matrix(angles.x, angles.y) * scale;
        unskewed + unskewed.zwxy() * self.skew_tangents()
    }

    /// `[tan y, tan y, tan x, tan x]`.
    fn skew_tangents(&self) -> Vec4 {
        let turn = rotation_matrix(self.skew.x, -self.skew.y);
        turn.yyzz() / turn.xxww()
    }

    #[inline]
    pub(super) fn precise_to_parent(&self) -> DAffine2 {
        let mut transform = widen(self.linear(), DVec2::ZERO);
        transform.translation =
            self.pivot().as_dvec2() - transform.matrix2 * self.anchor_in_points().as_dvec2();
        transform
    }

    /// Sets position, rotation and scale so that the node has this transform. The two rotations
    /// can express any shear, so the skew is left as it is.
    pub(super) fn adopt_transform(&mut self, to_parent: &DAffine2) {
        let tangents = self.skew_tangents().as_dvec4();
        let skew = DMat2::from_cols_array(&[1.0, tangents.x, tangents.z, 1.0]);
        let unskewed = if skew.determinant().abs() > 1e-3 && skew.is_finite() {
            to_parent.matrix2 * skew.inverse()
        } else {
            self.skew = Vec2::ZERO;
            to_parent.matrix2
        };
        let (x_axis, y_axis) = (unskewed.x_axis.as_vec2(), unskewed.y_axis.as_vec2());
        // A mirror image goes to the x axis unless the node was already mirrored in y.
        let y_sign = self.scale.y.signum();
        let x_sign = if unskewed.determinant() < 0.0 { -y_sign } else { y_sign };
        self.scale = Vec2::new(x_sign * x_axis.length(), y_sign * y_axis.length());
        let x_angle = (self.scale.x != 0.0).then(|| angle_of(x_axis * x_sign));
        let y_angle = (self.scale.y != 0.0).then(|| angle_of(-y_axis.perp() * y_sign));
        self.rotation = y_angle.or(x_angle).unwrap_or(self.rotation);
        let split = wrap_degrees(x_angle.unwrap_or(self.rotation) - self.rotation);
        self.rotation_split = if split.abs() < 1e-4 { 0.0 } else { split };
        self.set_pivot(to_parent.transform_point2(self.anchor_in_points().as_dvec2()).as_vec2());
    }
}
