//! A streamed world for tests, whose cells are 1,000 wide and whose view is 800x600.

use crate::support::*;
use nucifera::prelude::*;

pub const CELL: Vec2 = Vec2::splat(1000.0);

/// Each cell has this many nodes along its diagonal, named `X,Y/N`. It has no margin.
pub fn dots(count: usize) -> Stream {
    Stream::generated(CELL, move |cell| {
        add_dots(cell, count);
        Ok(())
    })
    .margin(0.0)
}

pub fn add_dots(cell: &mut CellPlan, count: usize) {
    for index in 0..count {
        let name = format!("{},{}/{index}", cell.cell.x, cell.cell.y);
        let at = cell.rect.point_at(Vec2::splat((index + 1) as f32 / (count + 1) as f32));
        cell.add(move || square(10.0).position(at).named(name));
    }
}

/// Adds a stream whose news goes to the log, as `+X,Y`, `-X,Y` and the text of errors.
pub fn add_logged(cx: &mut Ctx<Log>, stream: Stream) -> Id<Stream> {
    let id = cx.tree.add(cx.tree.root(), stream);
    cx.on_cell_loaded(id, |log, _, e| log.note(format!("+{},{}", e.cell.x, e.cell.y)));
    cx.on_cell_unloading(id, |log, _, e| log.note(format!("-{},{}", e.cell.x, e.cell.y)));
    cx.on_cell_failed(id, |log, _, _, error| log.note(error));
    id
}

pub struct World {
    pub game: Harness,
    pub id: Id<Stream>,
}

impl World {
    /// No frame has been played, and the camera shows part of cell (0, 0).
    pub fn new(stream: Stream) -> Self {
        let (game, id) = logged(|cx| add_logged(cx, stream));
        Self { game, id }
    }

    pub fn settled(stream: Stream) -> Self {
        let mut world = Self::new(stream);
        world.settle();
        world
    }

    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Tree, Id<Stream>) -> R) -> R {
        self.game.with(|_: &mut Log, cx| edit(&mut cx.tree, self.id))
    }

    pub fn look_at(&mut self, x: f32, y: f32) {
        self.edit(|tree, _| tree.camera_mut().position = WorldPoint::new(x, y));
    }

    /// Plays long enough for any test's cells to come and go, and returns the news.
    pub fn settle(&mut self) -> Vec<String> {
        self.game.advance(0.5);
        drain(&mut self.game)
    }

    /// Looks at the middle of a cell, and settles.
    pub fn visit(&mut self, x: i32, y: i32) -> Vec<String> {
        let middle = self.game.tree().stream(self.id).cell_rect((x, y)).center();
        self.look_at(middle.x, middle.y);
        self.settle()
    }

    pub fn cells(&self) -> Vec<[i32; 2]> {
        self.game.tree().loaded_cells(self.id).into_iter().map(Into::into).collect()
    }

    /// The names of the stream's children, sorted.
    pub fn names(&self) -> Vec<&str> {
        let tree = self.game.tree();
        let mut names: Vec<_> =
            tree.children(self.id).into_iter().filter_map(|id| tree.name(id)).collect();
        names.sort_unstable();
        names
    }

    #[track_caller]
    pub fn find(&self, name: &str) -> Id {
        self.game.tree().find(name).expect("the node should be in the scene")
    }

    #[track_caller]
    pub fn carry(&mut self, name: &str, x: f32, y: f32) -> Id {
        let node = self.find(name);
        self.edit(|tree, _| tree[node].position = vec2(x, y));
        node
    }
}
