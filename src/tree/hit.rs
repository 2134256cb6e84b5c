//! What is under a point.

use super::cameras::Pass;
use super::index::{Probe, Purpose};
use super::layer::{Lens, Plane};
use super::walk::{Inherited, Scope, Scratch, Sight};
use super::{CameraId, Flags, Id, Mask, QueryFilter, Slot, Tree};
use crate::geometry::{Bounds, Rect, ScreenPoint, Shape, WorldPoint, invert, polygon_contains};
use glam::{DAffine2, DVec2, Vec2};

/// The part of a node that pointers and queries find, in the node's own space. It may reach
/// outside the content rectangle.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub enum HitArea {
    /// From (0, 0) to the content size.
    #[default]
    Content,
    /// Another rectangle, such as a larger one for a small button.
    Rect(Rect),
    /// A circle.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// A polygon, convex or not.
    Polygon(Vec<Vec2>),
    /// Where the sprite's picture is at least half opaque, or a shape or mesh lies. Queries about
    /// anything but a point use a shape's outer edge, and otherwise the box around what is shown.
    OpaquePixels,
    /// Nowhere: the node is only for show.
    #[serde(rename = "Nowhere")]
    None,
}

/// A node under a point of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The node.
    pub node: Id,
    /// The point, in the node's space.
    pub local: Vec2,
    /// The camera that shows it there; the main one for a screen layer.
    pub camera: CameraId,
}

/// A camera that a touch stays with, even when it strays out of the viewport.
#[derive(Clone, Copy)]
pub(crate) struct Eye<'a> {
    tree: &'a Tree,
    camera: CameraId,
}

/// Where a pointer is in the space that a node is placed in.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    node: Id,
    parent: Id,
    at: DVec2,
}

impl Eye<'_> {
    /// `None` for a node that is gone, has no parent or is in a flattened space.
    pub fn grip(self, node: Id, point: ScreenPoint) -> Option<Grip> {
        let to_screen = self.tree.basis_around(self.tree.live_slot(node)?, &self.lens()).to_target;
        Some(Grip {
            node,
            parent: self.tree.parent(node)?,
            at: invert(&to_screen)?.transform_point2(point.precise()),
        })
    }

    /// How far the node must go in the world to be held at `point` as it was, whatever has moved
    /// since: the pointer, the camera or the node's ancestors.
    pub fn slip(self, grip: Grip, point: ScreenPoint) -> Option<Vec2> {
        let now = self.grip(grip.node, point).filter(|now| now.parent == grip.parent)?;
        Some(
            self.tree.parent_to_world(grip.node.slot).transform_vector2(now.at - grip.at).as_vec2(),
        )
    }

    pub fn world(self, point: ScreenPoint) -> WorldPoint {
        self.tree.screen_to_world_through(self.camera, point)
    }

    /// The world distance between two points, unspoilt by how far out they are.
    pub fn world_offset(self, from: ScreenPoint, to: ScreenPoint) -> Vec2 {
        let to_world = invert(&self.lens().from_world);
        to_world.map_or(Vec2::ZERO, |inverse| {
            inverse.transform_vector2(to.precise() - from.precise()).as_vec2()
        })
    }

    #[track_caller]
    pub fn local(self, id: Id, point: ScreenPoint) -> Option<Vec2> {
        Some(invert(&self.node_to_screen(id))?.transform_point2(point.precise()).as_vec2())
    }

    #[track_caller]
    pub fn screen(self, id: Id, local: Vec2) -> ScreenPoint {
        ScreenPoint::rounded(self.node_to_screen(id).transform_point2(local.as_dvec2()))
    }

    #[track_caller]
    fn node_to_screen(self, id: Id) -> DAffine2 {
        self.tree.basis_around(self.tree.slot(id), &self.lens()).then(&self.tree[id]).to_target
    }

    fn lens(self) -> Lens {
        self.tree[self.camera].lens(&self.tree.view)
    }
}

impl Tree {
    /// The part of the node that can be hit.
    #[track_caller]
    pub fn hit_area<T>(&self, id: Id<T>) -> &HitArea {
        self.hit_area_of(self.slot(id))
    }

    /// Changes the part of the node that can be hit. Its children keep their own.
    #[track_caller]
    pub fn set_hit_area<T>(&mut self, id: Id<T>, area: HitArea) {
        let slot = self.slot(id);
        self.flags[slot].set(Flags::HIT_AREA, area != HitArea::Content);
        self.extras_mut(slot).hit_area = area;
        self.mark(slot);
    }

    /// Whether the node is [shown](Self::is_shown) and its hit area holds `point`, whatever may
    /// lie over it. A removed node is not hit, nor is what is [clipped](Self::set_clip) away.
    pub fn hits<T>(&self, id: Id<T>, point: impl Into<WorldPoint>) -> bool {
        let point = point.into().to_vec2();
        self.is_shown(id)
            && self.local_hit(id.slot, &self.to_world(id.slot), point).is_some()
            && self.clipper_at(id.slot, point, &self.world_lens()).is_none()
    }

    /// The topmost node at a point of the world. Screen layers are not part of the world.
    pub fn pick(&self, point: impl Into<WorldPoint>) -> Option<Id> {
        self.topmost_at(point, QueryFilter::ANY)
    }

    /// The topmost node at a point of the world that passes `filter`.
    pub fn topmost_at(&self, point: impl Into<WorldPoint>, filter: QueryFilter) -> Option<Id> {
        let mut topmost: Option<(f32, Slot)> = None;
        self.each_at(point.into().to_vec2(), &filter, |slot| {
            let z = self.global_z_of(slot);
            if topmost.is_none_or(|top| z >= top.0) {
                topmost = Some((z, slot));
            }
        });
        topmost.map(|(_, slot)| self.id_of(slot))
    }

    /// The nodes at a point of the world, topmost first.
    pub fn nodes_at(&self, point: impl Into<WorldPoint>, filter: QueryFilter) -> Vec<Id> {
        let mut found = Vec::new();
        self.each_at(point.into().to_vec2(), &filter, |slot| found.push(self.id_of(slot)));
        self.topmost_first(&mut found, |&id| id);
        found
    }

    /// The topmost node drawn at a point of the screen, through every camera and screen layer.
    pub fn pick_on_screen(&self, point: ScreenPoint) -> Option<Hit> {
        self.with_hits_on_screen(point, |hits| hits.first().copied())
    }

    /// Every node drawn at a point of the screen, topmost first. Nothing is hit on the bars
    /// around the design area, or behind a camera's opaque background.
    pub fn hits_on_screen(&self, point: ScreenPoint) -> Vec<Hit> {
        self.with_hits_on_screen(point, <[Hit]>::to_vec)
    }

    /// As [`hits_on_screen`](Self::hits_on_screen), with no allocation.
    pub(crate) fn with_hits_on_screen<R>(
        &self,
        point: ScreenPoint,
        read: impl FnOnce(&[Hit]) -> R,
    ) -> R {
        let mut hits = std::mem::take(&mut self.scratch.borrow_mut().hits);
        hits.clear();
        self.collect_hits(point, &mut hits);
        let result = read(&hits);
        self.scratch.borrow_mut().hits = hits;
        result
    }

    fn collect_hits(&self, point: ScreenPoint, hits: &mut Vec<Hit>) {
        let (scratch, at) = (&mut *self.scratch.borrow_mut(), point.to_vec2());
        for pass in self.passes().rev().filter(|pass| pass.pixels.contains(at)) {
            let (start, spot) = (hits.len(), Bounds::around(at, 0.0));
            let scope = self.scope_of_pass(&pass, Probe::around(spot), Purpose::Query, scratch);
            let sight = Sight { lens: &pass.lens, plane: Some(pass.plane), sees_hidden: false };
            self.each_near(scratch, scope, sight, spot, &QueryFilter::ANY, |slot, to_screen| {
                let local = self
                    .local_hit(slot, to_screen, at)
                    .filter(|_| self.clipper_at(slot, at, &pass.lens).is_none());
                hits.extend(local.map(|local| Hit {
                    node: self.id_of(slot),
                    local,
                    camera: pass.camera,
                }));
            });
            self.topmost_first(&mut hits[start..], |hit| hit.node);
            if pass.background.is_some_and(|color| color.a == u8::MAX) {
                break;
            }
        }
    }

    /// Converts a point of the screen to a node's space, through the frontmost camera there that
    /// sees the node, or else the main one. `None` if the node or an ancestor is scaled to zero.
    #[track_caller]
    pub fn convert_touch_to_node_space<T>(
        &self,
        id: Id<T>,
        touch: impl Into<ScreenPoint>,
    ) -> Option<Vec2> {
        let point = touch.into();
        let own_mask = self.lineage(self.slot(id)).find_map(|slot| self.own_camera_mask(slot));
        let sees = |pass: &Pass| {
            pass.pixels.contains(point.to_vec2())
                && pass
                    .lens
                    .mask
                    .is_some_and(|mask| mask.intersects(own_mask.unwrap_or(Mask::DEFAULT)))
        };
        let camera = self.passes().rev().find(sees).map_or(CameraId::MAIN, |pass| pass.camera);
        self.eye(camera).local(id.untyped(), point)
    }

    /// As [`convert_touch_to_node_space`](Self::convert_touch_to_node_space), from the anchor.
    #[track_caller]
    pub fn convert_touch_to_node_space_ar<T>(
        &self,
        id: Id<T>,
        touch: impl Into<ScreenPoint>,
    ) -> Option<Vec2> {
        Some(self.convert_touch_to_node_space(id, touch)? - self[id].anchor_in_points())
    }

    /// The innermost node whose clip hides `id` at `point`, through the camera there.
    #[track_caller]
    pub(crate) fn clipper_on_screen(&self, id: Id, point: ScreenPoint) -> Option<Id> {
        let lens = self.eye(self.camera_at(point).unwrap_or(CameraId::MAIN)).lens();
        self.clipper_at(self.slot(id), point.to_vec2(), &lens).map(|slot| self.id_of(slot))
    }

    /// The main camera stands in for one that has been removed.
    pub(crate) fn eye(&self, camera: CameraId) -> Eye<'_> {
        Eye { tree: self, camera: if self.has_camera(camera) { camera } else { CameraId::MAIN } }
    }

    /// A point that is likely to hit the node, in its own space.
    #[track_caller]
    pub(crate) fn hit_center(&self, id: Id) -> Option<Vec2> {
        self.hit_rect(self.slot(id)).map(Rect::center)
    }

    pub(super) fn topmost_first<T>(&self, found: &mut [T], node: impl Fn(&T) -> Id) {
        self.sort_by_global_z(found, node);
        found.reverse();
    }

    pub(super) fn scope_of_pass(
        &self,
        pass: &Pass,
        probe: Probe,
        purpose: Purpose,
        scratch: &mut Scratch,
    ) -> Scope {
        if pass.plane == Plane::World {
            return self.narrow_down(probe, &pass.lens, purpose, &mut scratch.candidates);
        }
        let is_on_plane = |&slot: &Slot| {
            self.flags[slot].contains(Flags::IN_SCENE)
                && self.world_basis_around(slot).plane == pass.plane
        };
        scratch.candidates.clear();
        scratch.candidates.extend(self.layers.iter().copied().filter(is_on_plane));
        Scope::Subtrees
    }

    fn each_at(&self, point: Vec2, filter: &QueryFilter, mut found: impl FnMut(Slot)) {
        self.search_world(Probe::around(Bounds::around(point, 0.0)), filter, |slot, to_world| {
            if self.local_hit(slot, to_world, point).is_some()
                && self.clipper_at(slot, point, &self.world_lens()).is_none()
            {
                found(slot);
            }
        });
    }

    /// Gives `found` each node that may touch `region`, back to front, with its transform.
    #[inline]
    pub(super) fn each_near(
        &self,
        scratch: &mut Scratch,
        scope: Scope,
        sight: Sight,
        region: Bounds,
        filter: &QueryFilter,
        mut found: impl FnMut(Slot, &DAffine2),
    ) {
        self.walk(scratch, scope, sight, &mut |slot, from: &Inherited| {
            let node = self.node(slot);
            let is_near = self.flags[slot].contains(Flags::HIT_AREA)
                || from.frame.place(node).bounds().padded(from.frame.magnitude).overlaps(region);
            if is_near && filter.admits(self, slot) {
                found(slot, &from.basis.then(node).to_target);
            }
        });
    }

    #[inline]
    fn hit_area_of(&self, slot: Slot) -> &HitArea {
        let extras =
            self.flags[slot].contains(Flags::HIT_AREA).then(|| self.extras(slot)).flatten();
        extras.map_or(const { &HitArea::Content }, |extras| &extras.hit_area)
    }

    /// `point` in the node's space, if its hit area holds it.
    fn local_hit(&self, slot: Slot, to_target: &DAffine2, point: Vec2) -> Option<Vec2> {
        let local = invert(to_target)?.transform_point2(point.as_dvec2()).as_vec2();
        let is_inside = match self.hit_area_of(slot) {
            HitArea::Content => self.node(slot).content_rect().contains(local),
            HitArea::Rect(rect) => rect.contains(local),
            HitArea::Circle { center, radius } => center.distance(local) < *radius,
            HitArea::Polygon(corners) => polygon_contains(corners, local),
            HitArea::OpaquePixels => self.alpha_at(slot, local) > 0.5,
            HitArea::None => false,
        };
        is_inside.then_some(local)
    }

    pub(super) fn shown_rect(&self, slot: Slot) -> Rect {
        let node = self.node(slot);
        self.content_of(slot)
            .map_or_else(|| node.content_rect(), |content| content.extent(node.content_size))
    }

    /// From 0 to 1, before the node's colour and opacity. Content is either there or not.
    pub(super) fn alpha_at(&self, slot: Slot, local: Vec2) -> f32 {
        let size = self.node(slot).content_size;
        match self.content_of(slot) {
            _ if !self.shown_rect(slot).contains(local) => 0.0,
            Some(content) => content.covers(size, local).into(),
            None => f32::from(self.picture_alpha_at(slot, local / size)) / 255.0,
        }
    }

    /// The box around the hit area in the node's space, if it has any area.
    pub(super) fn hit_rect(&self, slot: Slot) -> Option<Rect> {
        let rect = match self.hit_area_of(slot) {
            HitArea::Content => self.node(slot).content_rect(),
            HitArea::OpaquePixels => self.shown_rect(slot),
            HitArea::Rect(rect) => *rect,
            HitArea::Circle { center, radius } => {
                Rect::from_center(*center, Vec2::splat(2.0 * radius.max(0.0)))
            }
            HitArea::Polygon(corners) => Rect::around(corners.iter().copied()),
            HitArea::None => return None,
        };
        rect.size().cmpgt(Vec2::ZERO).all().then_some(rect)
    }

    /// The hit area after a transform, if it has any area.
    pub(super) fn hit_shape(&self, slot: Slot, to_target: &DAffine2) -> Option<Shape> {
        let has_area =
            to_target.matrix2.determinant().is_normal() && to_target.translation.is_finite();
        let rect = self.hit_rect(slot).filter(|_| has_area)?;
        let area = self.hit_area_of(slot);
        let content = self.content_of(slot).filter(|_| *area == HitArea::OpaquePixels);
        let silhouette =
            content.and_then(|content| content.silhouette(self.node(slot).content_size));
        Some(match silhouette.as_ref().unwrap_or(area) {
            HitArea::Circle { center, radius } => Shape::circle(*center, *radius, to_target),
            HitArea::Polygon(corners) => Shape::polygon(corners.iter().copied(), to_target),
            _ => Shape::rect(rect, to_target),
        })
    }
}
