//! How a game, and the frame, reach a tree's streams.

use super::cells::{Phase, Streamer};
use super::reach::Reach;
use super::{CellNews, Stream};
use crate::assets::Assets;
use crate::tree::{Id, Keep, Tree};
use glam::IVec2;

/// # Streams
///
/// A [`Stream`] does its work at the end of each frame, once the cameras have moved.
impl Tree {
    /// The node as a stream, if it is one, as when it comes from a scene file.
    pub fn as_stream<T>(&self, id: Id<T>) -> Option<Id<Stream>> {
        self.streams.iter().any(|(other, _)| *other == id.untyped()).then(|| id.cast())
    }

    /// A stream's settings.
    #[track_caller]
    pub fn stream(&self, id: Id<Stream>) -> &Stream {
        &self.streamer(id).stream
    }

    /// Changes how far a stream reaches and how fast it works. With another cell size, seed or
    /// source, its cells load anew, and those that were kept are forgotten.
    #[track_caller]
    pub fn stream_mut(&mut self, id: Id<Stream>) -> &mut Stream {
        &mut self.streamer_mut(id).stream
    }

    /// The cells whose loading the game has heard of and that have not unloaded, sorted.
    #[track_caller]
    pub fn loaded_cells(&self, id: Id<Stream>) -> Vec<IVec2> {
        let cells = self.streamer(id).cells.keys().map(|&key| IVec2::from(key));
        cells.filter(|&cell| self.is_cell_loaded(id, cell)).collect()
    }

    /// Whether a cell is one of the [`loaded_cells`](Self::loaded_cells).
    #[track_caller]
    pub fn is_cell_loaded(&self, id: Id<Stream>, cell: impl Into<IVec2>) -> bool {
        let cell = self.streamer(id).cells.get(&cell.into().to_array());
        cell.is_some_and(|cell| matches!(cell.phase, Phase::Loaded | Phase::Warned))
    }

    /// Whether every cell that is pinned or in a camera's view has loaded or failed, short of any
    /// beyond [`max_cells`](Stream#structfield.max_cells). A loading screen can wait for this.
    #[track_caller]
    pub fn is_view_loaded(&self, id: Id<Stream>) -> bool {
        let Streamer { stream, cells, .. } = self.streamer(id);
        let is_done = |key: IVec2| {
            let cell = cells.get(&key.to_array()).filter(|cell| !cell.is_stale);
            cell.is_some_and(|cell| matches!(cell.phase, Phase::Loaded | Phase::Failed))
        };
        Reach::of(stream, self, id.untyped()).is_none_or(|reach| reach.seen().all(is_done))
    }

    /// Makes this frame wait at its end for every cell that is then in view, whatever the budget.
    /// Call it as a scene starts and after a teleport, where a pause is better than a gap.
    #[track_caller]
    pub fn fill_view(&mut self, id: Id<Stream>) {
        self.streamer_mut(id).is_hurried = true;
    }

    /// Makes a node, such as a dropped sword, part of the cell that it stands in. It becomes the
    /// stream's child at the same place in the world, or if it was detached, at its `position`.
    ///
    /// While that cell is not loaded, the node is [detached](Self::detach).
    #[track_caller]
    pub fn give_to_stream<T>(&mut self, id: Id<Stream>, node: Id<T>) {
        self.streamer(id);
        if !self.contains(node) {
            return;
        }
        match self.parent(node) {
            Some(parent) if parent == id.untyped() => {}
            Some(_) => self.reparent(node, id, Keep::World),
            None => self.reparent(node, id, Keep::Local),
        }
        self.with_streamer(id, |streamer, tree| {
            streamer.lodge(streamer.stream.cell_at(tree[node].position), node.untyped(), tree);
        });
    }

    /// A node that is a stream already goes on with the new settings. One that stops being a
    /// stream loses its cells.
    pub(crate) fn set_stream(&mut self, id: Id, stream: Option<Stream>) {
        match (self.as_stream(id), stream) {
            (Some(id), Some(stream)) => *self.stream_mut(id) = stream,
            (None, Some(stream)) => {
                self.streams.push((id, Some(Box::new(Streamer::new(id, stream)))));
            }
            (Some(stream), None) => {
                let (streamed, children) = (self.streamed_children(id), self.children(id));
                children
                    .into_iter()
                    .filter(|it| streamed.contains(it))
                    .for_each(|it| self.remove(it));
                self.forget_stream(self.place_of_stream(stream));
            }
            (None, None) => {}
        }
    }

    /// Begins the frame of the stream at this place in the list, and returns it if it is to work.
    pub(crate) fn begin_streaming(&mut self, place: usize) -> Option<Id<Stream>> {
        let id = Some(self.streams[place].0.cast()).filter(|&id| self.is_in_scene(id))?;
        self.with_streamer(id, |streamer, tree| streamer.begin_frame(tree));
        Some(id)
    }

    /// Goes on with a stream's frame, as far as the next thing that the game must hear.
    pub(crate) fn go_on_streaming(
        &mut self,
        id: Id<Stream>,
        assets: &mut Assets,
    ) -> Option<CellNews> {
        self.is_in_scene(id)
            .then(|| self.with_streamer(id, |streamer, tree| streamer.work(tree, assets)))?
    }

    pub(crate) fn forget_removed_streams(&mut self) {
        while let Some(place) = self.streams.iter().position(|&(id, _)| !self.contains(id)) {
            self.forget_stream(place);
        }
    }

    fn forget_stream(&mut self, place: usize) {
        let streamer = self.streams.remove(place).1.and_then(|any| any.downcast::<Streamer>().ok());
        streamer.into_iter().for_each(|streamer| streamer.remove_guests(self));
    }

    #[track_caller]
    fn place_of_stream(&self, id: Id<Stream>) -> usize {
        // Indexing says where a node that is gone was removed.
        _ = &self[id];
        match self
            .streams
            .iter()
            .position(|(other, state)| *other == id.untyped() && state.is_some())
        {
            Some(place) => place,
            None => panic!("node {id:?} is not a stream, or is in the middle of attaching a cell"),
        }
    }

    #[track_caller]
    pub(super) fn streamer(&self, id: Id<Stream>) -> &Streamer {
        let state = self.streams[self.place_of_stream(id)].1.as_ref();
        state.and_then(|any| any.downcast_ref()).expect(ONLY_STREAMERS)
    }

    #[track_caller]
    pub(super) fn streamer_mut(&mut self, id: Id<Stream>) -> &mut Streamer {
        let place = self.place_of_stream(id);
        self.streams[place].1.as_mut().and_then(|any| any.downcast_mut()).expect(ONLY_STREAMERS)
    }

    /// The state leaves its place so that it can be lent the tree that owns the place.
    #[track_caller]
    pub(super) fn with_streamer<R>(
        &mut self,
        id: Id<Stream>,
        work: impl FnOnce(&mut Streamer, &mut Self) -> R,
    ) -> R {
        let place = self.place_of_stream(id);
        let mut state = self.streams[place].1.take();
        let result =
            work(state.as_mut().and_then(|any| any.downcast_mut()).expect(ONLY_STREAMERS), self);
        self.streams[place].1 = state;
        result
    }
}

const ONLY_STREAMERS: &str = "the list of streams holds nothing else";
