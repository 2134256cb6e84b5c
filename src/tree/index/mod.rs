//! The spatial index: which nodes may touch a region, without looking at the rest.
//!
//! Nodes are filed by their boxes in a loose quadtree. The root and each layer own one, in their
//! own space. So does any parent of many nodes that moves or holds much of the scene: it is then a
//! single entry in the quadtree around it, and moving it costs what moving a camera costs.
//!
//! Changes only pile up in a backlog. This file decides when working that off pays, and when
//! walking the whole tree is cheaper.

mod filing;
mod probe;
mod quadtree;

pub(super) use probe::Probe;

use super::layer::{Lens, Plane};
use super::pool::Column;
use super::walk::Scope;
use super::{Family, FamilyId, Flags, Slot, Tree};
use crate::geometry::invert;
use filing::Filing;
use glam::DAffine2;
use quadtree::Quadtrees;

/// A tree with fewer nodes is always walked.
const SMALL: usize = 48;
/// Refiling a node costs about as much as walking past this many.
const REFILE_COST: usize = 4;
/// The same, for sorting a node that the index has found into drawing order.
const CANDIDATE_COST: usize = 8;
/// A frame works off this share of the tree beyond its own changes, so catching up has no hitch.
const CATCH_UP_SHARE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Drawing,
    Query,
}

#[derive(Default)]
pub(super) struct SpatialIndex {
    quadtrees: Quadtrees,
    filings: Column<Filing, Family>,
    /// How many nodes this frame's queries have walked past for want of a fresh index.
    walked: usize,
    /// How many searches queries have made in this frame, and made in the last.
    searches: usize,
    recent_searches: usize,
    drawn: usize,
    batch: Vec<Slot>,
    open_spaces: Vec<(FamilyId, DAffine2)>,
}

impl SpatialIndex {
    pub fn note_drawn(&mut self, count: usize) {
        self.drawn = count;
    }

    pub fn forget_family(&mut self, family: FamilyId) {
        if self.filings.get(family).is_some() {
            self.filings[family] = Filing::default();
        }
    }

    fn helps_drawing(&self, changes: usize, tree: &Tree) -> bool {
        changes * REFILE_COST + self.drawn * CANDIDATE_COST < tree.node_count()
    }
}

impl Tree {
    /// While most of the scene rests out of view, keeps the index fresh or brings it closer.
    pub(super) fn tend_index(&self) {
        let (index, changes) = (&mut *self.index.borrow_mut(), &mut *self.changes());
        let recent = std::mem::take(&mut changes.recent);
        index.walked = 0;
        index.recent_searches = std::mem::take(&mut index.searches);
        if self.node_count() >= SMALL && index.helps_drawing(recent, self) {
            index.catch_up(self, changes, 2 * recent + self.node_count() / CATCH_UP_SHARE);
        }
    }

    /// Puts the world's nodes that may touch `probe`, which is in the lens's target space, in
    /// `candidates`; or says that walking everything is cheaper.
    pub(super) fn narrow_down(
        &self,
        probe: Probe,
        lens: &Lens,
        purpose: Purpose,
        candidates: &mut Vec<Slot>,
    ) -> Scope {
        candidates.clear();
        let (index, nodes) = (&mut *self.index.borrow_mut(), self.node_count());
        if nodes < SMALL || !probe.is_finite() {
            return Scope::Everything;
        }
        let mut changes = self.changes();
        let backlog = changes.backlog_len();
        let pays = match purpose {
            Purpose::Drawing => index.helps_drawing(backlog * 2, self),
            // Expect as many searches as the last frame made. Beyond those, walk until that has
            // cost what refiling would.
            Purpose::Query => {
                let expected = index.recent_searches.saturating_sub(index.searches).max(1);
                index.searches = index.searches.saturating_add(1);
                backlog * REFILE_COST <= nodes.saturating_mul(expected).saturating_add(index.walked)
            }
        };
        if !pays {
            index.walked += if purpose == Purpose::Query { nodes } else { 0 };
            return Scope::Everything;
        }
        if backlog > 0 {
            index.catch_up(self, &mut changes, usize::MAX);
        }
        drop(changes);
        if index.search(self, probe, lens, candidates) {
            Scope::Candidates
        } else {
            Scope::Everything
        }
    }

    /// A rough distance between neighbouring nodes, to start a widening search from.
    pub(super) fn typical_spacing(&self) -> f32 {
        let half_size = self.index.borrow().quadtrees.extent(FamilyId::FIRST).half_size();
        let spacing = 2.0 * (half_size.element_product() / self.node_count() as f32).sqrt();
        if spacing.is_normal() { spacing } else { 64.0 }
    }
}

impl SpatialIndex {
    /// Returns false, early, if so much is found that walking everything is cheaper.
    fn search(
        &mut self,
        tree: &Tree,
        probe: Probe,
        lens: &Lens,
        candidates: &mut Vec<Slot>,
    ) -> bool {
        let limit = (tree.node_count() / CANDIDATE_COST).max(SMALL / 2);
        let Self { quadtrees, filings, open_spaces, .. } = self;
        open_spaces.clear();
        let others = tree.layers.iter().copied().filter(|&layer| layer != Slot::FIRST);
        for top in
            others.chain([Slot::FIRST]).filter(|&top| tree.flags[top].contains(Flags::IN_SCENE))
        {
            let around = tree.basis_around(top, lens);
            if let Some(space) = tree.own_families[top].filter(|_| around.plane == Plane::World) {
                candidates.extend(Some(top).filter(|&top| top != Slot::FIRST));
                open_spaces.push((space, around.then(tree.node(top)).to_target));
            }
        }
        while let Some((space, to_target)) = open_spaces.pop() {
            let Some(to_space) = invert(&to_target) else { continue };
            let is_complete = quadtrees.search(space, probe.transformed(&to_space), |slot| {
                candidates.push(slot);
                if tree.flags[slot].contains(Flags::HAS_FAMILY)
                    && let Some(inner) =
                        tree.own_families[slot].filter(|&family| filings[family].owns_space)
                {
                    open_spaces.push((inner, to_target * filings[inner].to_outer));
                }
                candidates.len() <= limit
            });
            if !is_complete {
                return false;
            }
        }
        true
    }
}
