//! Worlds of which only the part near the cameras is alive.

mod access;
mod cells;
mod keeping;
mod plan;
mod reach;
mod residents;

pub use cells::CellEvent;
pub(crate) use cells::CellNews;
pub use plan::CellPlan;
pub(crate) use plan::{CellFiles, Source};

use crate::Result;
use crate::geometry::Rect;
use crate::tree::{Blueprint, Build, Node};
use glam::{IVec2, Vec2};
use reach::Block;

/// A node that divides its space into cells, and keeps only those near the cameras alive.
///
/// Cell (0, 0) has its bottom-left corner at the node's origin. A cell's nodes are prepared in the
/// background and become this node's own children, so z and [y-sorting](Build::y_sorted) work
/// across cells. Children that the game adds itself are left alone.
///
/// ```
/// # use nucifera::prelude::*;
/// fn meadow(cx: &mut Ctx<()>) -> Result<()> {
///     let meadow = Stream::generated((500.0, 500.0), |cell| {
///         for _ in 0..100 {
///             let at = cell.rng.point_in(cell.rect);
///             cell.add(move || ColorRect::new(4.0, 4.0, Color::YELLOW).position(at));
///         }
///         Ok(())
///     });
///     cx.tree.add(cx.tree.root(), meadow);
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    /// Cells this near to a camera's view are loaded, in the node's own units. By default it is a
    /// cell's longer side. It must cover the camera's travel while a cell loads, and whatever
    /// reaches out of its cell.
    pub margin: f32,
    /// A cell stays until it is this much further away than that, so that going back and forth
    /// loads nothing again. By default it is half of a cell's longer side.
    pub slack: f32,
    /// How many nodes a frame may attach, and how many it may free; by default, 1,000. A child
    /// comes and goes with all its descendants, so the last one may overstep this.
    pub budget: usize,
    /// When the cameras would load more cells than this, as when zoomed far out, those nearest the
    /// middle of each view are chosen. By default it is 1,024, and more than 65,536 counts as that.
    pub max_cells: usize,
    /// Parts of the node's space that are treated as if a camera showed them.
    pub pinned: Vec<Rect>,
    pub(crate) cell_size: Vec2,
    pub(crate) bounds: Option<Rect>,
    pub(crate) seed: u64,
    pub(crate) source: Source,
}

impl Stream {
    /// Cells come from `generate`, which runs on other threads, and again each time that a cell
    /// loads. It must then add the same nodes in the same order.
    ///
    /// # Panics
    /// If `cell_size` is not positive.
    #[track_caller]
    pub fn generated(
        cell_size: impl Into<Vec2>,
        generate: impl Fn(&mut CellPlan) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::expect_valid(Self::new(cell_size.into(), Source::new(generate)))
    }

    #[track_caller]
    pub(crate) fn expect_valid(stream: Result<Self, String>) -> Self {
        match stream {
            Ok(stream) => stream,
            Err(misuse) => panic!("{misuse}"),
        }
    }

    pub(crate) fn new(cell_size: Vec2, source: Source) -> Result<Self, String> {
        if !(cell_size.is_finite() && cell_size.min_element() > 0.0) {
            return Err(format!("a cell's size must be positive, but is {cell_size}"));
        }
        let side = cell_size.max_element();
        Ok(Self {
            margin: side,
            slack: side / 2.0,
            budget: 1000,
            max_cells: 1024,
            pinned: Vec::new(),
            cell_size,
            bounds: None,
            seed: 0,
            source,
        })
    }

    /// Has only the cells that overlap this part of the node's space. Without it there is no end.
    pub fn bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Chooses which world [`CellPlan::rng`] makes; by default, 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`margin`](Self#structfield.margin).
    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// Sets [`slack`](Self#structfield.slack).
    pub fn slack(self, slack: f32) -> Self {
        Self { slack, ..self }
    }

    /// Sets [`budget`](Self#structfield.budget).
    pub fn budget(self, nodes: usize) -> Self {
        Self { budget: nodes, ..self }
    }

    /// Sets [`max_cells`](Self#structfield.max_cells).
    pub fn max_cells(self, max_cells: usize) -> Self {
        Self { max_cells, ..self }
    }

    /// The size of a cell, in the node's own units.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// The cell that holds a point of the node's space, or the nearest one within the bounds.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.all_cells().nearest_to(reach::cell_at(point.into(), self.cell_size))
    }

    /// The part of the node's space that a cell covers.
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> Rect {
        let (cell, size) = (cell.into().as_dvec2(), self.cell_size.as_dvec2());
        Rect::from_corners((cell * size).as_vec2(), ((cell + 1.0) * size).as_vec2())
    }

    fn all_cells(&self) -> Block {
        self.bounds.map_or(Block::ALL, |bounds| Block::covering(bounds, 0.0, self.cell_size))
    }
}

impl Build for Stream {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::new(Node::GROUP, None).finished_by(|tree, id| tree.set_stream(id, Some(self)))
    }
}
