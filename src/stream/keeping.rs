//! Giving a cell another source than its stream's.

use super::cells::Streamer;
use super::residents::Resident;
use super::{Source, Stream};
use crate::tree::{Id, Tree};
use glam::IVec2;
use rustc_hash::FxHashSet;

impl Tree {
    #[track_caller]
    pub(crate) fn set_cell_source(&mut self, id: Id<Stream>, key: IVec2, source: Option<Source>) {
        let streamer = self.streamer_mut(id);
        let memory = streamer.memories.entry(key.into()).or_default();
        memory.source = source;
        memory.departed.clear();
        if let Some(cell) = streamer.cells.get_mut(&key.to_array()) {
            (cell.is_stale, streamer.is_plan_stale) = (true, true);
        }
    }

    /// All that stands in a loaded cell, in order, wherever it has come from.
    #[track_caller]
    pub(crate) fn gather_cell(&mut self, id: Id<Stream>, key: IVec2) -> Option<Vec<Id>> {
        if !self.is_cell_loaded(id, key) {
            return None;
        }
        let nodes: FxHashSet<_> = self.with_streamer(id, |streamer, tree| {
            for other in streamer.cells.keys().copied().collect::<Vec<_>>() {
                streamer.send_off_wanderers(other.into(), tree);
            }
            streamer.cell(key).residents.iter().map(|resident| resident.node).collect()
        });
        Some(self.children(id).into_iter().filter(|child| nodes.contains(child)).collect())
    }

    /// `source` makes what was [gathered](Self::gather_cell), in that order.
    pub(crate) fn remake_cell_from(
        &mut self,
        id: Id<Stream>,
        key: IVec2,
        source: Source,
        nodes: &[Id],
    ) {
        self.with_streamer(id, |streamer, tree| {
            // The source that the game has set since the cell loaded is the one that it wants.
            if streamer.cell(key).is_stale {
                return;
            }
            let native = |(index, &node)| Resident::native(node, index, &streamer.stream, tree);
            streamer.cell(key).residents = nodes.iter().enumerate().map(native).collect();
            let memory = streamer.memories.entry(key.into()).or_default();
            memory.source = Some(source);
            memory.departed.clear();
        });
    }

    /// Those of a node's children that belong to cells, if it is a stream.
    pub(crate) fn streamed_children(&self, id: Id) -> FxHashSet<Id> {
        let cells = self.as_stream(id).into_iter().flat_map(|id| self.streamer(id).cells.values());
        cells.flat_map(|cell| &cell.residents).map(|resident| resident.node).collect()
    }
}

impl Streamer {
    /// Starts afresh if the stream has been given another cell size, seed or source.
    pub fn follow_recipe(&mut self) {
        let (Stream { cell_size, seed, source, .. }, old) = (&self.stream, &self.recipe);
        if (*cell_size, *seed, source) == (old.0, old.1, &old.2) {
            return;
        }
        (self.recipe, self.is_plan_stale) = ((*cell_size, *seed, source.clone()), true);
        self.cells.values_mut().for_each(|cell| cell.is_stale = true);
        for memory in self.memories.values_mut() {
            memory.source = None;
            memory.departed.clear();
        }
    }
}
