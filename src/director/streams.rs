//! Running a scene's streams, and telling the game of their cells.

use super::ctx::Parts;
use super::host::AnyScene;
use super::{Ctx, Scene};
use crate::callback::{CallbackId, Topic, call};
use crate::prefab::Prefab;
use crate::stream::{CellEvent, CellNews, Stream};
use crate::tree::Id;
use crate::{Error, Result};
use glam::IVec2;

/// # Streams
///
/// These are heard even while the stream or the game is paused, since a camera may still move.
impl<S: Scene> Ctx<S> {
    /// Hears of each cell once all its nodes are attached. It is the place to give them callbacks
    /// and actions.
    pub fn on_cell_loaded(
        &mut self,
        stream: Id<Stream>,
        mut handler: impl FnMut(&mut S, &mut Self, &CellEvent) + 'static,
    ) -> CallbackId {
        self.on_cell_news(stream, move |scene, cx, news| {
            if let CellNews::Loaded(event) = news {
                handler(scene, cx, event);
            }
        })
    }

    /// Hears of each loaded cell just before its nodes go, which is the time to
    /// [keep its changes](Self::keep_cell). It is not called when the stream itself is
    /// removed or its scene ends.
    pub fn on_cell_unloading(
        &mut self,
        stream: Id<Stream>,
        mut handler: impl FnMut(&mut S, &mut Self, &CellEvent) + 'static,
    ) -> CallbackId {
        self.on_cell_news(stream, move |scene, cx, news| {
            if let CellNews::Unloading(event) = news {
                handler(scene, cx, event);
            }
        })
    }

    /// Hears of each cell whose file or generator gave an error or panicked. The cell stays empty
    /// until the cameras have left and come back. The error is also logged, or with no logger,
    /// printed.
    pub fn on_cell_failed(
        &mut self,
        stream: Id<Stream>,
        mut handler: impl FnMut(&mut S, &mut Self, IVec2, &Error) + 'static,
    ) -> CallbackId {
        self.on_cell_news(stream, move |scene, cx, news| {
            if let CellNews::Failed(cell, error) = news {
                handler(scene, cx, *cell, error);
            }
        })
    }

    /// Makes a loaded cell come back as it is now, with what has been changed, removed or has
    /// wandered in. It is [captured](Prefab::capture), so callbacks and actions are not kept. Save
    /// the prefab and [set](crate::Tree::set_cell) it to have the cell in a later run.
    ///
    /// # Errors
    /// If the cell is not loaded, or a node carries data that is not registered.
    #[track_caller]
    pub fn keep_cell(&mut self, stream: Id<Stream>, cell: impl Into<IVec2>) -> Result<Prefab> {
        self.tree.keep_cell(stream, cell.into(), &self.assets)
    }

    fn on_cell_news(
        &mut self,
        stream: Id<Stream>,
        handler: impl FnMut(&mut S, &mut Self, &CellNews) + 'static,
    ) -> CallbackId {
        self.register(stream.untyped(), Topic::of::<CellNews>(), 0, handler)
    }
}

pub(super) fn run_streams(host: &mut dyn AnyScene) {
    host.parts().tree.forget_removed_streams();
    for place in 0..host.parts().tree.streams.len() {
        let Some(stream) = host.parts().tree.begin_streaming(place) else { continue };
        loop {
            let Parts { tree, assets, .. } = host.parts();
            let news = tree.go_on_streaming(stream, assets);
            host.settle();
            let Some(news) = news else { break };
            let handlers = host.registry().1.of(stream.untyped(), Topic::of::<CellNews>());
            for handler in handlers.collect::<Vec<_>>() {
                if host.registry().1.is_enabled(handler) {
                    call(host, handler, &news);
                }
            }
        }
    }
}
