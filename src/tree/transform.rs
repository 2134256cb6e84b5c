//! Between a node's space and the world.

use super::layer::{Basis, Lens};
use super::{FamilyId, Flags, Id, Layer, Slot, Tree};
use crate::geometry::{Rect, WorldPoint, invert};
use glam::{Affine2, DAffine2, Vec2};

impl Tree {
    /// The transform from a node's space to the world's. For a detached subtree, the world is the
    /// space that its top node is placed in.
    #[doc(alias = "getNodeToWorldTransform")]
    #[track_caller]
    pub fn node_to_world<T>(&self, id: Id<T>) -> Affine2 {
        self.to_world(self.slot(id)).as_affine2()
    }

    /// The inverse of [`node_to_world`](Self::node_to_world); `None` if the node or an ancestor
    /// is scaled to zero.
    #[doc(alias = "getWorldToNodeTransform")]
    #[track_caller]
    pub fn world_to_node<T>(&self, id: Id<T>) -> Option<Affine2> {
        invert(&self.to_world(self.slot(id))).map(|inverse| inverse.as_affine2())
    }

    /// Converts a point measured from the node's bottom-left corner to the world.
    #[track_caller]
    pub fn convert_to_world_space<T>(&self, id: Id<T>, point: impl Into<Vec2>) -> WorldPoint {
        WorldPoint::rounded(self.to_world(self.slot(id)).transform_point2(point.into().as_dvec2()))
    }

    /// Converts a point measured from the node's anchor to the world.
    #[track_caller]
    pub fn convert_to_world_space_ar<T>(&self, id: Id<T>, point: impl Into<Vec2>) -> WorldPoint {
        self.convert_to_world_space(id, point.into() + self[id].anchor_in_points())
    }

    /// Converts a world point to one measured from the node's bottom-left corner. `None` if the
    /// node or an ancestor is scaled to zero.
    #[track_caller]
    pub fn convert_to_node_space<T>(
        &self,
        id: Id<T>,
        point: impl Into<WorldPoint>,
    ) -> Option<Vec2> {
        let inverse = invert(&self.to_world(self.slot(id)))?;
        Some(inverse.transform_point2(point.into().precise()).as_vec2())
    }

    /// As [`convert_to_node_space`](Self::convert_to_node_space), measured from the anchor.
    #[track_caller]
    pub fn convert_to_node_space_ar<T>(
        &self,
        id: Id<T>,
        point: impl Into<WorldPoint>,
    ) -> Option<Vec2> {
        Some(self.convert_to_node_space(id, point)? - self[id].anchor_in_points())
    }

    /// Converts a direction or a distance, which is turned and scaled but not moved, to the world.
    #[track_caller]
    pub fn convert_direction_to_world_space<T>(
        &self,
        id: Id<T>,
        direction: impl Into<Vec2>,
    ) -> Vec2 {
        self.to_world(self.slot(id)).transform_vector2(direction.into().as_dvec2()).as_vec2()
    }

    /// Converts a direction or a distance to the node's space. `None` if the node or an ancestor
    /// is scaled to zero.
    #[track_caller]
    pub fn convert_direction_to_node_space<T>(
        &self,
        id: Id<T>,
        direction: impl Into<Vec2>,
    ) -> Option<Vec2> {
        let inverse = invert(&self.to_world(self.slot(id)))?;
        Some(inverse.transform_vector2(direction.into().as_dvec2()).as_vec2())
    }

    /// The box around the node's transformed content, in its parent's space.
    #[track_caller]
    pub fn bounding_box<T>(&self, id: Id<T>) -> Rect {
        self[id].bounding_box()
    }

    /// The box around the node's transformed content, in the world.
    #[track_caller]
    pub fn world_bounding_box<T>(&self, id: Id<T>) -> Rect {
        self[id].content_rect().transformed(self.node_to_world(id))
    }

    /// The box, in the world, around all that the node and its visible descendants draw, clipping
    /// aside. `None` if they draw nothing. It visits each of them.
    #[doc(alias = "getCascadeBoundingBox")]
    #[track_caller]
    pub fn drawn_bounding_box<T>(&self, id: Id<T>) -> Option<Rect> {
        let top = self.slot(id);
        let onward = |&slot: &Slot| match self.node(slot).visible {
            true => self.next_in_subtree(slot, top),
            false => self.next_past(slot, top),
        };
        let draws = |&slot: &Slot| {
            self.node(slot).visible && self.flags[slot].intersects(Flags::DRAWS | Flags::CONTENT)
        };
        let boxes = std::iter::successors(Some(top), onward).filter(draws).filter_map(|slot| {
            let extent = Some(self.shown_rect(slot)).filter(|it| it.size() != Vec2::ZERO)?;
            Some(extent.transformed(self.to_world(slot).as_affine2()))
        });
        boxes.filter(|it| it.min.is_finite() && it.max.is_finite()).reduce(Rect::union)
    }

    pub(super) fn to_world(&self, slot: Slot) -> DAffine2 {
        self.world_basis_around(slot).then(self.node(slot)).to_target
    }

    /// From the space that the node is placed in. For a layer that is not quite its parent's.
    pub(super) fn parent_to_world(&self, slot: Slot) -> DAffine2 {
        self.world_basis_around(slot).to_target
    }

    /// The space that a node is placed in, as the main camera relates it to the world.
    ///
    /// Parents remember their transforms until any parent changes, so this costs O(1) while only
    /// leaves move, and O(depth) at worst.
    pub(super) fn world_basis_around(&self, slot: Slot) -> Basis {
        let epoch = self.changes().epoch;
        let remembered =
            |family: FamilyId| self.families[family].world.get().filter(|world| world.0 == epoch);
        if (self.layers.is_empty()
            || self.family(slot).is_none_or(|family| family.layer == Layer::World))
            && let Some((_, basis)) = self.parents[slot].and_then(remembered)
        {
            return basis;
        }
        let remember =
            |family: FamilyId, basis| self.families[family].world.set(Some((epoch, basis)));
        self.descend_to(slot, &self.world_lens(), |family| Some(remembered(family)?.1), remember)
    }

    /// The space that a node is placed in, through any lens.
    pub(super) fn basis_around(&self, slot: Slot, lens: &Lens) -> Basis {
        self.descend_to(slot, lens, |_| None, |_, _| {})
    }

    /// Composes from the top down, as drawing does, so that both round alike.
    fn descend_to(
        &self,
        slot: Slot,
        lens: &Lens,
        known: impl Fn(FamilyId) -> Option<Basis>,
        learn: impl Fn(FamilyId, Basis),
    ) -> Basis {
        let mut path = self.path.take();
        let (mut basis, mut above) = (lens.origin(), self.parents[slot]);
        while let Some(family) = above {
            if let Some(known) = known(family) {
                basis = known;
                break;
            }
            path.push(family);
            above = self.parents[self.families[family].parent];
        }
        while let Some(id) = path.pop() {
            let family = &self.families[id];
            basis = self
                .placing_basis(family.parent, family.layer, &basis, lens)
                .then(self.node(family.parent));
            learn(id, basis);
        }
        self.path.set(path);
        self.family(slot)
            .map_or(basis, |family| self.placing_basis(slot, family.layer, &basis, lens))
    }
}
