//! The life of a stream's cells: prepared, attached, loaded and freed.

use super::Stream;
use super::plan::{Item, Source};
use super::reach::Reach;
use super::residents::{Memory, Resident};
use crate::assets::{Assets, Task, catch_panic};
use crate::tree::{Id, Tree};
use crate::{Error, Result};
use glam::{IVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// How many cells may be prepared or half attached at once.
const MOST_ARRIVING: usize = 32;

/// A cell of a [`Stream`] that has loaded or is about to unload.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CellEvent {
    /// The stream's node.
    pub stream: Id<Stream>,
    /// Which cell it is.
    pub cell: IVec2,
    /// On loading, the stream's children that have just been made, in the order of the cell's
    /// source. On unloading, all that are about to go, with those that have wandered in.
    pub nodes: Vec<Id>,
}

pub(crate) enum CellNews {
    Loaded(CellEvent),
    Unloading(CellEvent),
    Failed(IVec2, Error),
}

/// In order, so that everything happens in the same order on every machine.
pub(super) type ByCell<T> = BTreeMap<[i32; 2], T>;

pub(super) struct Cell {
    pub phase: Phase,
    pub residents: Vec<Resident>,
    /// It is to load again from another source.
    pub is_stale: bool,
}

pub(super) enum Phase {
    Preparing(Task<Vec<Item>>),
    Attaching(std::iter::Enumerate<std::vec::IntoIter<Item>>),
    Loaded,
    /// It holds only what wanders in, until it leaves.
    Failed,
    /// The game is hearing that it will unload.
    Warned,
    Freeing,
}

pub(super) struct Streamer {
    pub id: Id,
    pub stream: Stream,
    pub cells: ByCell<Cell>,
    pub memories: ByCell<Memory>,
    /// The cells in view are to be loaded in this frame, whatever that takes.
    pub is_hurried: bool,
    pub is_plan_stale: bool,
    /// What the cells and the memories of them were made by.
    pub recipe: (Vec2, u64, Source),
    reach: Reach,
    /// Wanted and not begun; the most urgent is last.
    missing: Vec<IVec2>,
    /// Being prepared or attached; the most urgent is first.
    arriving: Vec<IVec2>,
    /// The next to go is last.
    leaving: Vec<IVec2>,
    may_attach: usize,
    may_free: usize,
}

impl Streamer {
    pub fn new(id: Id, stream: Stream) -> Self {
        Self {
            id,
            recipe: (stream.cell_size, stream.seed, stream.source.clone()),
            stream,
            cells: ByCell::new(),
            memories: ByCell::new(),
            is_hurried: false,
            is_plan_stale: false,
            reach: Reach::default(),
            missing: Vec::new(),
            arriving: Vec::new(),
            leaving: Vec::new(),
            may_attach: 0,
            may_free: 0,
        }
    }

    pub fn begin_frame(&mut self, tree: &Tree) {
        self.follow_recipe();
        self.may_attach = self.stream.budget.max(1);
        self.may_free = if self.is_hurried { usize::MAX } else { self.may_attach };
        let new = Reach::of(&self.stream, tree, self.id).filter(|reach| *reach != self.reach);
        if let Some(reach) = new {
            (self.reach, self.is_plan_stale) = (reach, true);
        }
        if std::mem::take(&mut self.is_plan_stale) {
            self.plan();
        }
    }

    /// Works until there is something to tell the game, or the frame's budget is spent.
    pub fn work(&mut self, tree: &mut Tree, assets: &mut Assets) -> Option<CellNews> {
        let news = self.free(tree).or_else(|| {
            self.request(assets);
            self.attach(tree)
        });
        self.is_hurried &= news.is_some();
        news
    }

    fn plan(&mut self) {
        let Self { cells, reach, missing, arriving, leaving, .. } = self;
        [&mut *missing, arriving, leaving].into_iter().for_each(Vec::clear);
        let mut freeing = None;
        cells.retain(|&key, cell| {
            let (key, goes) = (key.into(), cell.is_stale || !reach.keeps(key.into()));
            match cell.phase {
                Phase::Preparing(_) if goes => return false,
                Phase::Warned | Phase::Freeing => freeing = Some(key),
                _ if goes => leaving.push(key),
                Phase::Preparing(_) | Phase::Attaching(_) => arriving.push(key),
                Phase::Loaded | Phase::Failed => {}
            }
            true
        });
        // One that is to load again cannot wait behind those that are only far away.
        leaving.sort_unstable_by_key(|&key| (reach.wants(key), reach.rank(key)));
        leaving.extend(freeing);
        arriving.sort_unstable_by_key(|&key| reach.rank(key));
        missing.extend(reach.wanted().filter(|key| !cells.contains_key(&key.to_array())));
        missing.sort_by_cached_key(|&key| Reverse(reach.rank(key)));
        missing.dedup();
    }

    fn is_urgent(&self, key: IVec2) -> bool {
        self.is_hurried && self.reach.sees(key)
    }

    fn request(&mut self, assets: &mut Assets) {
        while let Some(&key) = self.missing.last()
            && (self.arriving.len() < MOST_ARRIVING || self.is_urgent(key))
        {
            let kept = self.memories.get(&key.to_array()).and_then(|memory| memory.source.as_ref());
            let phase = Phase::Preparing(self.stream.prepare(key, kept, assets));
            self.cells.insert(key.into(), Cell { phase, residents: Vec::new(), is_stale: false });
            self.missing.pop();
            let rank = self.reach.rank(key);
            let place = self.arriving.partition_point(|&other| self.reach.rank(other) < rank);
            self.arriving.insert(place, key);
        }
    }

    fn attach(&mut self, tree: &mut Tree) -> Option<CellNews> {
        let mut place = 0;
        while let Some(&key) = self.arriving.get(place)
            && (self.may_attach > 0 || self.is_urgent(key))
        {
            let Some(outcome) = self.attach_some_of(key, tree) else {
                place += 1;
                continue;
            };
            self.arriving.remove(place);
            self.may_attach = self.may_attach.saturating_sub(1);
            return Some(match outcome {
                Ok(()) => {
                    self.cell(key).phase = Phase::Loaded;
                    CellNews::Loaded(self.event(key, Resident::is_native))
                }
                Err(cause) => self.fail(key, cause, tree),
            });
        }
        None
    }

    /// `None` if the cell is not ready or the budget has run out.
    fn attach_some_of(&mut self, key: IVec2, tree: &mut Tree) -> Option<Result<()>> {
        let is_urgent = self.is_urgent(key);
        let (cell, memory) =
            (self.cells.get_mut(&key.to_array())?, self.memories.get(&key.to_array()));
        if let Phase::Preparing(task) = &cell.phase {
            if is_urgent {
                task.hurry();
            }
            let items = match task.take()? {
                Ok(items) => items,
                Err(cause) => return Some(Err(cause)),
            };
            cell.residents.reserve_exact(items.len());
            cell.phase = Phase::Attaching(items.into_iter().enumerate());
        }
        let Phase::Attaching(items) = &mut cell.phase else { return None };
        while self.may_attach > 0 || is_urgent {
            let is_home = |(index, _): &(usize, _)| {
                memory.is_none_or(|memory| !memory.departed.contains(index))
            };
            let Some((index, item)) = items.find(is_home) else { break };
            let node = match catch_panic(|| item(tree, self.id)) {
                Ok(node) => node,
                Err(cause) => return Some(Err(cause)),
            };
            cell.residents.push(Resident::native(node, index, &self.stream, tree));
            self.may_attach = self.may_attach.saturating_sub(tree.subtree_len(node));
        }
        let is_whole = items.len() == 0;
        while is_whole && (self.may_attach > 0 || is_urgent) {
            let Some(nodes) = self.wake_a_guest(key, tree) else { return Some(Ok(())) };
            self.may_attach = self.may_attach.saturating_sub(nodes);
        }
        None
    }

    fn fail(&mut self, key: IVec2, cause: Error, tree: &mut Tree) -> CellNews {
        self.send_off_wanderers(key, tree);
        let cell = self.cell(key);
        cell.phase = Phase::Failed;
        let made = cell.residents.extract_if(.., |resident| resident.is_native());
        made.for_each(|resident| tree.remove(resident.node));
        while self.wake_a_guest(key, tree).is_some() {}
        let error = Error::Cell { cell: key, cause: cause.into() };
        error.announce();
        CellNews::Failed(key, error)
    }

    fn free(&mut self, tree: &mut Tree) -> Option<CellNews> {
        while let Some(&key) = self.leaving.last()
            && self.may_free > 0
        {
            if matches!(self.cell(key).phase, Phase::Loaded) {
                self.cell(key).phase = Phase::Warned;
                self.send_off_wanderers(key, tree);
                return Some(CellNews::Unloading(self.event(key, |_| true)));
            }
            self.cell(key).phase = Phase::Freeing;
            while self.may_free > 0
                && let Some(resident) = self.cell(key).residents.pop()
            {
                self.may_free = self.may_free.saturating_sub(self.evict(key, resident, tree));
            }
            if self.cell(key).residents.is_empty() {
                self.cells.remove(&key.to_array());
                self.leaving.pop();
                self.may_free = self.may_free.saturating_sub(1);
                if self.reach.wants(key) {
                    let rank = self.reach.rank(key);
                    let place =
                        self.missing.partition_point(|&other| self.reach.rank(other) > rank);
                    self.missing.insert(place, key);
                }
            }
        }
        None
    }

    pub fn cell(&mut self, key: IVec2) -> &mut Cell {
        self.cells.get_mut(&key.to_array()).expect("a cell stays until its turn to leave is over")
    }

    fn event(&mut self, key: IVec2, counts: impl Fn(&Resident) -> bool) -> CellEvent {
        let residents = self.cell(key).residents.iter().filter(|resident| counts(resident));
        let nodes = residents.map(|resident| resident.node).collect();
        CellEvent { stream: self.id.cast(), cell: key, nodes }
    }
}
