//! Streams whose cells are prefabs, and streams in scene files.

use super::{Prefab, capture};
use crate::assets::{Assets, Loader, Namer, Storable, is_default};
use crate::error::Cause;
use crate::geometry::Rect;
use crate::stream::{CellFiles, CellPlan, Source, Stream};
use crate::tree::{Id, Tree};
use crate::{Error, Result};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Each wanted cell is measured against each of them.
const MOST_PINNED: usize = 256;

impl CellPlan<'_> {
    /// Adds the children of a prefab's root, measured from the cell's bottom-left corner. A root
    /// that shows something, carries data, or has a z or a transform is added itself instead.
    pub fn add_contents(&mut self, prefab: &Prefab) {
        let corner = self.rect.min;
        for part in prefab.parts() {
            self.build(move |tree| {
                let node = part.create(tree);
                tree[node].position += corner;
                node
            });
        }
    }
}

impl Stream {
    /// Each cell is the [contents](CellPlan::add_contents) of a scene file, named by a pattern such
    /// as `"cells/{x}_{y}.ron"`. A cell with no file fails.
    ///
    /// # Panics
    /// If `cell_size` is not positive, or the pattern has neither `{x}` nor `{y}`.
    #[track_caller]
    pub fn from_files(cell_size: impl Into<Vec2>, pattern: &str) -> Self {
        let files = CellFiles { pattern: pattern.into(), is_sparse: false };
        Self::expect_valid(Self::of_files(cell_size.into(), files))
    }

    /// As [`from_files`](Self::from_files), but a cell with no file is empty.
    #[track_caller]
    pub fn from_sparse_files(cell_size: impl Into<Vec2>, pattern: &str) -> Self {
        let files = CellFiles { pattern: pattern.into(), is_sparse: true };
        Self::expect_valid(Self::of_files(cell_size.into(), files))
    }

    fn of_files(cell_size: Vec2, files: CellFiles) -> Result<Self, String> {
        let CellFiles { pattern, is_sparse } = files.clone();
        if !pattern.contains("{x}") && !pattern.contains("{y}") {
            return Err(format!("the cells' files, \"{pattern}\", have no {{x}} or {{y}}"));
        }
        let source = Source::new(move |cell| {
            let [x, y] = cell.cell.to_array().map(|along| along.to_string());
            let name = pattern.replace("{x}", &x).replace("{y}", &y);
            if !is_sparse || cell.assets.exists(&name) {
                let prefab = cell.assets.prefab(name)?;
                cell.add_contents(&prefab);
            }
            Ok(())
        });
        Self::new(cell_size, Source { files: Some(files), ..source })
    }
}

fn source_of(prefab: &Prefab) -> Source {
    let prefab = prefab.clone();
    Source::new(move |cell| {
        cell.add_contents(&prefab);
        Ok(())
    })
}

impl Tree {
    /// Makes a cell load from the [contents](CellPlan::add_contents) of a prefab, such as one that
    /// was [kept](crate::Ctx::keep_cell) in an earlier run, or with `None`, from the stream's own
    /// files or generator again. A cell that is loaded or has failed loads anew.
    ///
    /// It forgets which nodes have wandered out of the cell.
    #[track_caller]
    pub fn set_cell(&mut self, id: Id<Stream>, cell: impl Into<IVec2>, prefab: Option<&Prefab>) {
        self.set_cell_source(id, cell.into(), prefab.map(source_of));
    }

    #[track_caller]
    pub(crate) fn keep_cell(
        &mut self,
        id: Id<Stream>,
        cell: IVec2,
        assets: &Assets,
    ) -> Result<Prefab> {
        let failure = |cause: Cause| {
            Error::Prefab(format!("cell ({}, {}) cannot be kept: {cause}", cell.x, cell.y).into())
        };
        let nodes = self.gather_cell(id, cell).ok_or_else(|| failure("it is not loaded".into()))?;
        let corner = self.stream(id).cell_rect(cell).min;
        let plan = capture::capture_siblings(self, &nodes, corner, &assets.registry());
        let prefab = Prefab::of_plan(plan.map_err(failure)?, assets);
        // Each must come back by itself, since any of them may wander off.
        if prefab.parts().len() != nodes.len() {
            let cause = "one of its nodes has its stencil in another; give the two one parent";
            return Err(failure(cause.into()));
        }
        self.remake_cell_from(id, cell, source_of(&prefab), &nodes);
        Ok(prefab)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stream", deny_unknown_fields)]
pub(crate) struct Written {
    cell_size: Vec2,
    files: String,
    #[serde(default, skip_serializing_if = "is_default")]
    sparse: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    bounds: Option<Rect>,
    #[serde(default, skip_serializing_if = "is_default")]
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    margin: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    slack: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    budget: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    max_cells: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pinned: Vec<Rect>,
}

fn check_pinned(pinned: &[Rect]) -> Result<(), String> {
    let too_many = || format!("a stream in a file may pin at most {MOST_PINNED} rectangles");
    (pinned.len() <= MOST_PINNED).then_some(()).ok_or_else(too_many)
}

impl Storable for Stream {
    type Written = Written;

    fn write(&self, _: &Namer) -> Result<Written, Cause> {
        fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
            (value != usual).then_some(value)
        }
        let Self { margin, slack, budget, max_cells, pinned, cell_size, bounds, seed, source } =
            self.clone();
        let files =
            source.files.clone().ok_or("its cells come from a closure, and not from files")?;
        check_pinned(&pinned)?;
        let usual = Self::new(cell_size, source)?;
        Ok(Written {
            cell_size,
            files: files.pattern,
            sparse: files.is_sparse,
            bounds,
            seed,
            margin: unless(usual.margin, margin),
            slack: unless(usual.slack, slack),
            budget: unless(usual.budget, budget),
            max_cells: unless(usual.max_cells, max_cells),
            pinned,
        })
    }

    fn read(written: Written, _: &Loader) -> Result<Self, Cause> {
        check_pinned(&written.pinned)?;
        let files = CellFiles { pattern: written.files, is_sparse: written.sparse };
        let usual = Self::of_files(written.cell_size, files)?;
        Ok(Self {
            bounds: written.bounds,
            seed: written.seed,
            margin: written.margin.unwrap_or(usual.margin),
            slack: written.slack.unwrap_or(usual.slack),
            budget: written.budget.unwrap_or(usual.budget),
            max_cells: written.max_cells.unwrap_or(usual.max_cells),
            pinned: written.pinned,
            ..usual
        })
    }
}
