use crate::assets::Placement;
use crate::geometry::Rect;
use crate::tree::{Id, Tree};
use glam::{Affine2, Mat2, Vec2};

/// Where a node is in the space that what it leaves behind stays in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Whereabouts {
    pub placement: Placement,
    from_node: Affine2,
    /// Zero for a node that is scaled to zero.
    pub to_node: Mat2,
}

impl Whereabouts {
    pub const GROUPED: Self = Self {
        placement: Placement::Grouped,
        from_node: Affine2::IDENTITY,
        to_node: Mat2::IDENTITY,
    };

    /// `None` for a node that is out of the scene, or has a NaN in its transform.
    pub fn of(tree: &Tree, id: Id, placement: Placement) -> Option<Self> {
        let from_node = tree.is_in_scene(id).then(|| match placement {
            Placement::Free => tree.node_to_layer(id),
            Placement::Relative => tree[id].node_to_parent(),
            Placement::Grouped => Affine2::IDENTITY,
        });
        let from_node = from_node.filter(Affine2::is_finite)?;
        Some(Self { placement, from_node, to_node: from_node.matrix2.inverse_or_zero() })
    }

    /// Where the node's origin is.
    pub fn here(&self) -> Vec2 {
        self.from_node.translation
    }

    pub fn outside(&self, point: Vec2) -> Vec2 {
        self.from_node.transform_point2(point)
    }

    /// Subtracts first, to stay exact far from the world's origin.
    #[inline(always)]
    pub fn inside(&self, point: Vec2) -> Vec2 {
        self.to_node * (point - self.from_node.translation)
    }

    pub fn rect_inside(&self, rect: Rect) -> Rect {
        Rect::from_center(self.inside(rect.center()), self.to_node.abs() * rect.size())
    }
}
