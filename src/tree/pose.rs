//! Placing, turning and sizing a node in the world's terms.
//!
//! Under a parent that is scaled to zero nothing can be placed, and the setters do nothing.

use super::{Id, Tree};
use crate::geometry::{
    WorldPoint, angle_of, heading, invert, rotation_matrix, widen, wrap_degrees,
};
use glam::{DAffine2, DVec2, Vec2};

impl Tree {
    /// Where the node's anchor is in the world.
    #[track_caller]
    pub fn world_position<T>(&self, id: Id<T>) -> WorldPoint {
        let to_world = self.parent_to_world(self.slot(id));
        WorldPoint::rounded(to_world.transform_point2(self[id].pivot().as_dvec2()))
    }

    /// Moves the node so that its anchor is at `point`.
    #[track_caller]
    pub fn set_world_position<T>(&mut self, id: Id<T>, point: impl Into<WorldPoint>) {
        if let Some(to_parent) = self.world_to_parent(id) {
            self[id].set_pivot(to_parent.transform_point2(point.into().precise()).as_vec2());
        }
    }

    /// Moves the node by an offset in its own space, so along its own axes and at its own scale.
    #[track_caller]
    pub fn translate<T>(&mut self, id: Id<T>, offset: impl Into<Vec2>) {
        let node = &mut self[id];
        node.position += node.node_to_parent().transform_vector2(offset.into());
    }

    /// Moves the node by an offset in the world.
    #[track_caller]
    pub fn translate_in_world<T>(&mut self, id: Id<T>, offset: impl Into<Vec2>) {
        if let Some(offset) = self.direction_in_parent(id, offset.into()) {
            self[id].position += offset;
        }
    }

    /// The angle at which the node's `rotation` appears in the world, from -180 to 180.
    #[track_caller]
    pub fn world_rotation<T>(&self, id: Id<T>) -> f32 {
        let to_world = self.parent_to_world(self.slot(id));
        angle_of(to_world.transform_vector2(heading(self[id].rotation).as_dvec2()).as_vec2())
    }

    /// Turns the node, the short way, to this [`world_rotation`](Self::world_rotation).
    #[track_caller]
    pub fn set_world_rotation<T>(&mut self, id: Id<T>, degrees: f32) {
        self.turn_towards(id, heading(self[id].rotation), heading(degrees));
    }

    /// Turns the node clockwise about its anchor, as its parent sees it.
    #[track_caller]
    pub fn rotate<T>(&mut self, id: Id<T>, degrees: f32) {
        self[id].rotation += degrees;
    }

    /// Turns the node clockwise about its anchor as the world sees it, even under a parent that
    /// is mirrored or unevenly scaled.
    #[track_caller]
    pub fn rotate_in_world<T>(&mut self, id: Id<T>, degrees: f32) {
        self.set_world_rotation(id, self.world_rotation(id) + degrees);
    }

    /// Turns the node so that its [`right`](Self::right) vector points at `target`.
    #[track_caller]
    pub fn look_at<T>(&mut self, id: Id<T>, target: impl Into<WorldPoint>) {
        let right = self[id].linear().truncate().truncate();
        self.turn_towards(id, right, target.into() - self.world_position(id));
    }

    /// The node's +x axis in the world, as a unit vector, or zero if it is scaled to nothing.
    #[track_caller]
    pub fn right<T>(&self, id: Id<T>) -> Vec2 {
        self.convert_direction_to_world_space(id, Vec2::X).normalize_or_zero()
    }

    /// The node's +y axis in the world, as a unit vector, or zero if it is scaled to nothing.
    #[track_caller]
    pub fn up<T>(&self, id: Id<T>) -> Vec2 {
        self.convert_direction_to_world_space(id, Vec2::Y).normalize_or_zero()
    }

    /// The node's `scale` times what its ancestors stretch each of its axes by. If they mirror
    /// it, y changes sign.
    #[track_caller]
    pub fn world_scale<T>(&self, id: Id<T>) -> Vec2 {
        self[id].scale * self.inherited_stretch(id.untyped())
    }

    /// Scales the node so that it has this [`world_scale`](Self::world_scale).
    #[track_caller]
    pub fn set_world_scale<T>(&mut self, id: Id<T>, scale: impl Into<Vec2>) {
        let scale = scale.into() / self.inherited_stretch(id.untyped());
        if scale.is_finite() {
            self[id].scale = scale;
        }
    }

    #[track_caller]
    fn inherited_stretch(&self, id: Id) -> Vec2 {
        let (parent, angles) =
            (self.parent_to_world(self.slot(id)).matrix2, self[id].rotation_xy());
        let axes = parent * widen(rotation_matrix(angles.x, angles.y), DVec2::ZERO).matrix2;
        DVec2::new(axes.x_axis.length(), axes.y_axis.length().copysign(parent.determinant()))
            .as_vec2()
    }

    /// Turns the node so that `pointer`, in its parent's space, comes to lie along a world direction.
    #[track_caller]
    fn turn_towards<T>(&mut self, id: Id<T>, pointer: Vec2, direction: Vec2) {
        if let Some(wanted) = self.direction_in_parent(id, direction).and_then(Vec2::try_normalize)
        {
            self[id].rotation += wrap_degrees(angle_of(wanted) - angle_of(pointer));
        }
    }

    #[track_caller]
    fn direction_in_parent<T>(&self, id: Id<T>, direction: Vec2) -> Option<Vec2> {
        Some(self.world_to_parent(id)?.transform_vector2(direction.as_dvec2()).as_vec2())
    }

    #[track_caller]
    fn world_to_parent<T>(&self, id: Id<T>) -> Option<DAffine2> {
        invert(&self.parent_to_world(self.slot(id)))
    }
}
