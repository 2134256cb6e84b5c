//! What a cell holds, as it is worked out in the background.

use super::Stream;
use crate::Result;
use crate::assets::{Assets, Task};
use crate::geometry::Rect;
use crate::rng::Rng;
use crate::tree::{Build, Id, Keep, Tree};
use glam::IVec2;
use std::fmt;
use std::sync::Arc;

/// Adds one child to the stream, on the game's thread.
pub(super) type Item = Box<dyn FnOnce(&mut Tree, Id) -> Result<Id> + Send>;

type Generate = dyn Fn(&mut CellPlan) -> Result<()> + Send + Sync;

/// Where cells come from.
#[derive(Clone)]
pub(crate) struct Source {
    pub generate: Arc<Generate>,
    /// What `generate` loads, if that is all it does.
    pub files: Option<CellFiles>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CellFiles {
    pub pattern: String,
    pub is_sparse: bool,
}

impl Source {
    pub fn new(generate: impl Fn(&mut CellPlan) -> Result<()> + Send + Sync + 'static) -> Self {
        Self { generate: Arc::new(generate), files: None }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.generate, &other.generate)
            || self.files.is_some() && self.files == other.files
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("files", &self.files).finish_non_exhaustive()
    }
}

/// A cell that a [`Stream`]'s generator is filling. Positions are in the stream's space.
///
/// A tree stays on the game's thread, so each node is given as a closure that is called there when
/// the budget allows. Do slow work before it, and not in it.
pub struct CellPlan<'a> {
    /// Which cell it is.
    pub cell: IVec2,
    /// The part of the stream's space that it covers.
    pub rect: Rect,
    /// Gives the same numbers each time that this cell loads.
    pub rng: Rng,
    /// Loads files on this thread, through the game's cache.
    pub assets: &'a mut Assets,
    items: Vec<Item>,
}

impl CellPlan<'_> {
    /// Adds the node that `node` returns.
    pub fn add<B: Build>(&mut self, node: impl FnOnce() -> B + Send + 'static) {
        self.try_add(|| Ok(node()));
    }

    /// As [`add`](Self::add), for a node that may fail, such as a prefab with overrides. The cell
    /// then fails.
    pub fn try_add<B: Build>(&mut self, node: impl FnOnce() -> Result<B> + Send + 'static) {
        self.items.push(Box::new(|tree, stream| Ok(tree.add(stream, node()?).untyped())));
    }

    /// Adds a node with descendants, which `build` makes with [`Tree::create`] and returns.
    pub fn build<T>(&mut self, build: impl FnOnce(&mut Tree) -> Id<T> + Send + 'static) {
        self.items.push(Box::new(|tree, stream| {
            let node = build(tree);
            tree.reparent(node, stream, Keep::Local);
            Ok(node.untyped())
        }));
    }
}

impl Stream {
    /// Starts preparing a cell.
    pub(super) fn prepare(
        &self,
        cell: IVec2,
        source: Option<&Source>,
        assets: &mut Assets,
    ) -> Task<Vec<Item>> {
        let generate = source.unwrap_or(&self.source).generate.clone();
        let (rect, rng) = (self.cell_rect(cell), Rng::new(seed_of(cell, self.seed)));
        assets.task(move |assets| {
            let mut plan = CellPlan { cell, rect, rng, assets, items: Vec::new() };
            generate(&mut plan)?;
            Ok(plan.items)
        })
    }
}

/// Generators with neighbouring seeds start alike, so the bits are mixed as in SplitMix64.
fn seed_of(cell: IVec2, seed: u64) -> u64 {
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    mix(mix(seed) ^ (u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)))
}
