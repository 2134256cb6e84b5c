//! Working off the backlog: which quadtree each node belongs in, and with what box.

use super::SpatialIndex;
use crate::geometry::Bounds;
use crate::tree::marks::Changes;
use crate::tree::placement::Frame;
use crate::tree::{FamilyId, Flags, Layer, Slot, Tree};
use glam::DAffine2;

/// A parent that moves gets a quadtree of its own rather than refile more nodes than this.
const MOST_TO_CARRY: usize = 64;
/// One whose children are this many, and this share of the scene, gets one before it moves.
const CROWD: (usize, usize) = (1024, 16);
/// How many nodes are taken from the backlog at once.
const BATCH: usize = 512;

/// How a family's children are filed.
#[derive(Clone, Copy)]
pub(super) struct Filing {
    /// Whose quadtree they go in; `None` while they are out of the scene or not known yet.
    space: Option<FamilyId>,
    /// From their parent's space to that one.
    frame: Frame,
    pub owns_space: bool,
    /// From their parent's space to the one that the parent itself is filed in.
    pub to_outer: DAffine2,
    /// The parent's own transform and family when it was last filed, to tell its own moves from
    /// those that it was carried along by.
    last_seen: Option<(DAffine2, Option<FamilyId>)>,
}

impl Default for Filing {
    fn default() -> Self {
        let frame = Frame::new(&DAffine2::IDENTITY);
        Self {
            space: None,
            frame,
            owns_space: false,
            to_outer: DAffine2::IDENTITY,
            last_seen: None,
        }
    }
}

impl Filing {
    fn children_to_space(&self) -> DAffine2 {
        if self.owns_space { DAffine2::IDENTITY } else { self.to_outer }
    }
}

/// Unlike `==`, it takes a NaN to be itself, or a spoilt parent would never settle.
fn is_same(a: &DAffine2, b: &DAffine2) -> bool {
    a.to_cols_array().map(f64::to_bits) == b.to_cols_array().map(f64::to_bits)
}

impl SpatialIndex {
    /// Refiles about `budget` nodes of the backlog.
    ///
    /// The order does not matter. A node is filed by what is recorded for its parent, and a parent
    /// whose record changes puts its children back in the backlog.
    pub(super) fn catch_up(&mut self, tree: &Tree, changes: &mut Changes, mut budget: usize) {
        self.filings.grow_to(tree.families.span());
        self.quadtrees.make_room(tree.records.len(), tree.families.span());
        let mut batch = std::mem::take(&mut self.batch);
        while budget > 0 && changes.backlog_len() > 0 {
            changes.take_backlog(BATCH.min(budget), &mut batch);
            budget = budget.saturating_sub(batch.len());
            for (at, &slot) in batch.iter().enumerate() {
                // Where a node is filed must have arrived before that place can be asked for.
                if let Some(&ahead) = batch.get(at + 16) {
                    tree.records.prefetch(ahead);
                    tree.flags.prefetch(ahead);
                    tree.parents.prefetch(ahead);
                    self.quadtrees.prefetch(ahead, batch[at + 8]);
                }
                let entry = self.entry_for(tree, changes, slot);
                if let Some(outgrown) = self.quadtrees.file(slot, entry)
                    && outgrown != FamilyId::FIRST
                {
                    changes.add_to_backlog(tree.families[outgrown].parent);
                }
            }
        }
        self.batch = batch;
    }

    #[inline(always)]
    fn entry_for(
        &mut self,
        tree: &Tree,
        changes: &mut Changes,
        slot: Slot,
    ) -> Option<(FamilyId, Bounds)> {
        let flags = tree.flags[slot];
        if flags & (Flags::HAS_FAMILY | Flags::HIT_AREA | Flags::CONTENT | Flags::IN_SCENE)
            != Flags::IN_SCENE
        {
            return self.unusual_entry(tree, changes, slot);
        }
        let around = &self.filings[tree.parents[slot]?];
        Some((around.space?, content_bounds(tree, slot, &around.frame)?))
    }

    #[inline(never)]
    fn unusual_entry(
        &mut self,
        tree: &Tree,
        changes: &mut Changes,
        slot: Slot,
    ) -> Option<(FamilyId, Bounds)> {
        let family = tree.own_families[slot];
        if !tree.flags[slot].contains(Flags::IN_SCENE) {
            self.filings[family?].space = None;
            return None;
        }
        let is_top = slot == Slot::FIRST
            || tree.family(slot).is_some_and(|family| family.layer != Layer::World);
        let around = tree.parents[slot]
            .filter(|_| !is_top)
            .map_or_else(Filing::default, |parent| self.filings[parent]);
        let to_parent = tree.node(slot).precise_to_parent();
        let to_outer = around.children_to_space() * to_parent;
        let hit_rect = tree.hit_rect(slot).filter(|_| tree.flags[slot].contains(Flags::HIT_AREA));
        let painted =
            tree.content_of(slot).map(|content| content.extent(tree.node(slot).content_size));
        let mut inside =
            hit_rect.into_iter().chain(painted).map(Bounds::from).reduce(Bounds::union);
        if let Some(family) = family {
            let old = self.filings[family];
            let seen = (to_parent, tree.parents[slot]);
            let has_moved =
                old.last_seen.is_some_and(|last| !is_same(&last.0, &seen.0) || last.1 != seen.1);
            let is_crowd =
                tree.families[family].len as usize >= CROWD.0.max(tree.node_count() / CROWD.1);
            let owns_space =
                old.owns_space || is_top || is_crowd || has_moved && self.carries_many(tree, slot);
            let space = if owns_space { Some(family) } else { around.space };
            let mut new = Filing { space, owns_space, to_outer, last_seen: Some(seen), ..old };
            if new.space != old.space
                || !is_same(&new.children_to_space(), &old.children_to_space())
            {
                new.frame = Frame::new(&new.children_to_space());
                tree.siblings_from(tree.families[family].first.get())
                    .for_each(|child| changes.add_to_backlog(child));
            }
            self.filings[family] = new;
            let extent = Some(self.quadtrees.extent(family))
                .filter(|&extent| owns_space && extent != Bounds::EMPTY);
            inside = inside.into_iter().chain(extent).reduce(Bounds::union);
        }
        let inside =
            inside.map(|inside| inside.transformed(&to_outer)).filter(|inside| !inside.is_nan());
        Some((
            around.space?,
            content_bounds(tree, slot, &around.frame)
                .into_iter()
                .chain(inside)
                .reduce(Bounds::union)?,
        ))
    }

    fn carries_many(&self, tree: &Tree, top: Slot) -> bool {
        let owns_space = |slot: Slot| {
            tree.own_families[slot].is_some_and(|family| self.filings[family].owns_space)
        };
        let next = |&slot: &Slot| {
            if owns_space(slot) {
                tree.next_past(slot, top)
            } else {
                tree.next_in_subtree(slot, top)
            }
        };
        std::iter::successors(Some(top), next).nth(MOST_TO_CARRY).is_some()
    }
}

/// `None` for content with no area or no place.
#[inline(always)]
fn content_bounds(tree: &Tree, slot: Slot, frame: &Frame) -> Option<Bounds> {
    let node = tree.node(slot);
    let bounds = frame.place(node).bounds().padded(frame.magnitude);
    (node.content_size.x != 0.0 && node.content_size.y != 0.0 && !bounds.is_nan()).then_some(bounds)
}
