//! What the cameras show of a node's space.

use super::{Id, Mask, Tree};
use crate::geometry::{Rect, invert};

impl Tree {
    /// For each camera that can see a node, the box around its view in that node's space. It
    /// leaves out a view that is not finite, as when the node is scaled to zero.
    pub(crate) fn views_in(&self, id: Id) -> impl Iterator<Item = Rect> {
        let slot = self.slot(id);
        let mask = self.lineage(slot).find_map(|above| self.own_camera_mask(above));
        let mask = mask.unwrap_or(Mask::DEFAULT);
        self.passes().filter_map(move |pass| {
            let basis = self.basis_around(slot, &pass.lens).then(self.node(slot));
            let is_seen = basis.plane == pass.plane
                && pass.lens.mask.is_none_or(|seen| seen.intersects(mask));
            let to_node = invert(&basis.to_target).filter(|_| is_seen)?;
            let in_node = |corner: glam::Vec2| to_node.transform_point2(corner.into()).as_vec2();
            let corners = pass.pixels.corners().map(in_node);
            corners.iter().all(|corner| corner.is_finite()).then(|| Rect::around(corners))
        })
    }
}
