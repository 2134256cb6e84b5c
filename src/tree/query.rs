//! The questions that collision and AI code ask, answered on nodes' hit areas in the world.

use super::find::Members;
use super::index::{Probe, Purpose};
use super::layer::Plane;
use super::walk::{Inherited, Scope, Sight};
use super::{Id, Mask, Slot, Tree};
use crate::geometry::{Bounds, Rect, Shape, WorldPoint};
use glam::{DAffine2, Vec2};

/// Going through this many known members beats asking the index.
const FEW: usize = 8;

/// Which nodes a query may find. Screen layers and detached nodes are never found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QueryFilter {
    tag: Option<i32>,
    mask: Option<Mask>,
    except: Option<Id>,
    sees_hidden: bool,
}

impl QueryFilter {
    /// Every node that is shown.
    pub const ANY: Self = Self { tag: None, mask: None, except: None, sees_hidden: false };

    /// Nodes with this [tag](Tree::set_tag).
    pub const fn tag(tag: i32) -> Self {
        Self { tag: Some(tag), ..Self::ANY }
    }

    /// Nodes whose [mask](Tree::set_mask) shares a group with this one.
    pub const fn mask(mask: Mask) -> Self {
        Self { mask: Some(mask), ..Self::ANY }
    }

    /// Leaves out one node, usually the one that is asking.
    pub fn except<T>(self, id: Id<T>) -> Self {
        Self { except: Some(id.untyped()), ..self }
    }

    /// Finds hidden nodes too.
    pub const fn including_hidden(self) -> Self {
        Self { sees_hidden: true, ..self }
    }

    #[inline(always)]
    pub(super) fn admits(&self, tree: &Tree, slot: Slot) -> bool {
        self.tag.is_none_or(|tag| tree.links[slot].tag == Some(tag))
            && self.mask.is_none_or(|mask| tree.links[slot].mask.intersects(mask))
            && self.except.is_none_or(|id| id.slot != slot || !tree.is_readable(id))
    }

    /// The rosters that hold every node admitted, unless that could be any node.
    fn rosters<'a>(
        &self,
        tree: &'a Tree,
    ) -> Option<impl Iterator<Item = &'a Members> + Clone + use<'a>> {
        let tagged = self.tag.and_then(|tag| tree.rosters.tags.get(&tag));
        let masked = self
            .mask
            .map(|mask| tree.rosters.masks.iter().filter(move |entry| entry.0.intersects(mask)));
        let all = tagged.into_iter().chain(masked.into_iter().flatten().map(|entry| entry.1));
        (self.tag.is_some() || self.mask.is_some()).then_some(all)
    }

    /// No more nodes than this are admitted.
    fn most(&self, tree: &Tree) -> usize {
        self.rosters(tree).map_or(tree.node_count(), |rosters| rosters.map(Members::len).sum())
    }
}

/// Where a ray first meets a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The node.
    pub node: Id,
    /// Where the ray meets it; the ray's start, if that is inside.
    pub point: WorldPoint,
    /// How far that is from the ray's start.
    pub distance: f32,
    /// The unit normal of the edge there, facing the ray.
    pub normal: Vec2,
}

impl Tree {
    /// The nodes that overlap or touch a rectangle of the world, topmost first.
    pub fn nodes_in_rect(&self, rect: Rect, filter: QueryFilter) -> Vec<Id> {
        self.overlapping_shape(&Shape::Quad(rect.corners()), &filter)
    }

    /// The nodes that overlap or touch a circle in the world, topmost first.
    pub fn nodes_in_circle(
        &self,
        center: impl Into<WorldPoint>,
        radius: f32,
        filter: QueryFilter,
    ) -> Vec<Id> {
        self.overlapping_shape(&Shape::Circle { center: center.into().to_vec2(), radius }, &filter)
    }

    /// The other nodes that overlap or touch this one, topmost first. None for a removed node.
    pub fn nodes_overlapping<T>(&self, id: Id<T>, filter: QueryFilter) -> Vec<Id> {
        let mut found = self
            .world_shape(id.untyped())
            .map_or(Vec::new(), |shape| self.overlapping_shape(&shape, &filter));
        found.retain(|&other| other != id);
        found
    }

    /// Whether two nodes' hit areas overlap or touch, as rotated shapes and whether or not they
    /// are shown. A removed node overlaps nothing.
    pub fn overlaps<A, B>(&self, a: Id<A>, b: Id<B>) -> bool {
        self.world_shape(a.untyped())
            .zip(self.world_shape(b.untyped()))
            .is_some_and(|(a, b)| a.overlaps(&b))
    }

    /// Each pair of a node from `first` and another from `second` that overlap or touch. Two nodes
    /// that both pass both filters are paired once. The same scene gives the same order.
    pub fn overlapping_pairs(&self, first: QueryFilter, second: QueryFilter) -> Vec<(Id, Id)> {
        let swapped = second.most(self) < first.most(self);
        let (few, many) = if swapped { (second, first) } else { (first, second) };
        let mut askers = Vec::new();
        self.each_admitted(&few, |slot, to_world| {
            askers.extend(self.hit_shape(slot, to_world).map(|shape| (slot, shape)))
        });
        let passes = |filter: &QueryFilter, slot| {
            filter.admits(self, slot) && (filter.sees_hidden || self.is_shown(self.id_of(slot)))
        };
        let mut pairs = Vec::new();
        for (asker, shape) in askers {
            self.each_overlapping(&shape, &many, |other| {
                let comes_up_again = other < asker && passes(&few, other) && passes(&many, asker);
                if other != asker && !comes_up_again {
                    let (asker, other) = (self.id_of(asker), self.id_of(other));
                    pairs.push(if swapped { (other, asker) } else { (asker, other) });
                }
            });
        }
        pairs
    }

    /// The node whose hit area is closest to `point`, and its distance, which is zero from inside.
    /// `max_distance` may be infinite. Of nodes equally near, it is the last in the tree's order.
    pub fn nearest(
        &self,
        point: impl Into<WorldPoint>,
        max_distance: f32,
        filter: QueryFilter,
    ) -> Option<(Id, f32)> {
        let point = point.into().to_vec2();
        let mut best: Option<(Id, f32)> = None;
        let mut consider = |slot, to_world: &DAffine2| {
            let distance = self.hit_shape(slot, to_world).map(|shape| shape.distance_to(point));
            if let Some(distance) =
                distance.filter(|&distance| distance <= best.map_or(max_distance, |best| best.1))
            {
                best = Some((self.id_of(slot), distance));
            }
            best
        };
        let (mut found, mut reach) = (None, self.typical_spacing());
        // Each round looks at 9 times the area of the last. The rare that are not found in a few
        // rounds are sooner found by going through them all.
        let rounds = filter.most(self).div_ceil(FEW).max(1).ilog2().min(8);
        for _ in 0..rounds {
            let around = Probe::around(Bounds::around(point, reach.min(max_distance)));
            self.search_world(around, &filter, |slot, to_world| found = consider(slot, to_world));
            if reach >= max_distance || found.is_some_and(|found| found.1 <= reach) {
                return found;
            }
            reach = found.map_or(reach * 3.0, |found| found.1);
        }
        self.each_admitted(&filter, |slot, to_world| found = consider(slot, to_world));
        found
    }

    /// The first node met on the way from `from` to `to`. Of nodes met at once, it is the last in
    /// the tree's order.
    pub fn raycast(
        &self,
        from: impl Into<WorldPoint>,
        to: impl Into<WorldPoint>,
        filter: QueryFilter,
    ) -> Option<RayHit> {
        let (from, to) = (from.into(), to.into());
        let (direction, length) = ((to - from).normalize_or(Vec2::X), from.distance(to));
        let mut best: Option<RayHit> = None;
        // Looking at ever longer stretches finds a near hit without going along the whole ray.
        let (mut start, mut stretch) = (0.0, self.typical_spacing() * 4.0);
        while length.is_finite() {
            let end = length.min(start + stretch);
            let probe = Probe::along(
                (from + direction * start).to_vec2(),
                (from + direction * end).to_vec2(),
            );
            self.search_world(probe, &filter, |slot, to_world| {
                let hit = self
                    .hit_shape(slot, to_world)
                    .and_then(|shape| shape.cast(from.to_vec2(), direction));
                if let Some((distance, normal)) =
                    hit.filter(|hit| hit.0 <= best.map_or(length, |best| best.distance))
                {
                    best = Some(RayHit {
                        node: self.id_of(slot),
                        point: from + direction * distance,
                        distance,
                        normal,
                    });
                }
            });
            if end >= length || best.is_some_and(|best| best.distance <= end) {
                break;
            }
            (start, stretch) = (end, stretch * 4.0);
        }
        best
    }

    fn world_shape(&self, id: Id) -> Option<Shape> {
        self.live_slot(id).and_then(|slot| self.hit_shape(slot, &self.to_world(slot)))
    }

    fn overlapping_shape(&self, shape: &Shape, filter: &QueryFilter) -> Vec<Id> {
        let mut found = Vec::new();
        self.each_overlapping(shape, filter, |slot| found.push(self.id_of(slot)));
        self.topmost_first(&mut found, |&id| id);
        found
    }

    fn each_overlapping(&self, shape: &Shape, filter: &QueryFilter, mut found: impl FnMut(Slot)) {
        self.search_world(Probe::around(shape.bounding_box().into()), filter, |slot, to_world| {
            if self.hit_shape(slot, to_world).is_some_and(|other| other.overlaps(shape)) {
                found(slot);
            }
        });
    }

    /// Gives `found` each node that may touch the probe, back to front, with its transform.
    #[inline]
    pub(super) fn search_world(
        &self,
        probe: Probe,
        filter: &QueryFilter,
        found: impl FnMut(Slot, &DAffine2),
    ) {
        let (scratch, lens) = (&mut *self.scratch.borrow_mut(), &self.world_lens());
        let scope = if filter.most(self) <= FEW {
            self.gather_members(filter, &mut scratch.candidates)
        } else {
            let scope = self.narrow_down(probe, lens, Purpose::Query, &mut scratch.candidates);
            scratch.candidates.retain(|&slot| filter.admits(self, slot));
            scope
        };
        let sight = Sight { lens, plane: Some(Plane::World), sees_hidden: filter.sees_hidden };
        self.each_near(scratch, scope, sight, probe.bounds(), filter, found);
    }

    fn each_admitted(&self, filter: &QueryFilter, mut found: impl FnMut(Slot, &DAffine2)) {
        let (scratch, lens) = (&mut *self.scratch.borrow_mut(), &self.world_lens());
        let is_rare = filter.most(self) < self.node_count() / 8;
        let scope = if is_rare {
            self.gather_members(filter, &mut scratch.candidates)
        } else {
            Scope::Everything
        };
        let sight = Sight { lens, plane: Some(Plane::World), sees_hidden: filter.sees_hidden };
        self.walk(scratch, scope, sight, &mut |slot, from: &Inherited| {
            if filter.admits(self, slot) {
                found(slot, &from.basis.then(self.node(slot)).to_target);
            }
        });
    }

    fn gather_members(&self, filter: &QueryFilter, candidates: &mut Vec<Slot>) -> Scope {
        candidates.clear();
        let Some(rosters) = filter.rosters(self) else { return Scope::Everything };
        candidates.extend(rosters.flatten().map(|member| member.1));
        Scope::Candidates
    }
}
