//! Which cells the cameras need.

use super::Stream;
use crate::geometry::Rect;
use crate::tree::{Id, Tree};
use glam::{DVec2, IVec2, Vec2};
use smallvec::SmallVec;

/// No cell lies further out, which keeps sums of coordinates in range.
const FURTHEST: i32 = 1 << 28;
const MOST_CELLS: usize = 1 << 16;
/// Under the limit on cells, both the middle and the radius may move by one with the smallest step.
const SLACK_CELLS: i32 = 2;

/// A rectangle of cells, with both corners included. It is empty if they are the wrong way round.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    min: IVec2,
    max: IVec2,
}

fn whole(cells: DVec2) -> IVec2 {
    Block::ALL.nearest_to(cells.as_ivec2())
}

pub(super) fn cell_at(point: Vec2, cell_size: Vec2) -> IVec2 {
    whole((point.as_dvec2() / cell_size.as_dvec2()).floor())
}

impl Block {
    pub const ALL: Self = Self { min: IVec2::splat(-FURTHEST), max: IVec2::splat(FURTHEST) };

    /// The cells that overlap a rectangle which has been grown by `margin`.
    pub fn covering(rect: Rect, margin: f32, cell_size: Vec2) -> Self {
        let (margin, size) = (f64::from(margin), cell_size.as_dvec2());
        let min = whole(((rect.min.as_dvec2() - margin) / size).floor());
        let max = whole(((rect.max.as_dvec2() + margin) / size).ceil() - 1.0);
        Self { min, max: max.max(min) }
    }

    fn around(middle: IVec2, radius: i32) -> Self {
        Self { min: middle - radius, max: middle + radius }
    }

    fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn nearest_to(self, cell: IVec2) -> IVec2 {
        cell.min(self.max).max(self.min)
    }

    fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    fn count(self) -> u64 {
        (self.max - self.min + 1).max(IVec2::ZERO).as_u64vec2().element_product()
    }

    fn cells(self) -> impl Iterator<Item = IVec2> {
        let rows = (self.count() > 0).then_some(self.min.y..=self.max.y).into_iter().flatten();
        rows.flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

/// The cells of one camera or pinned rectangle. Each block lies within the next.
#[derive(Clone, Copy, PartialEq)]
struct Focus {
    middle: IVec2,
    seen: Block,
    wanted: Block,
    kept: Block,
}

#[derive(Default, PartialEq)]
pub(super) struct Reach(SmallVec<[Focus; 8]>);

impl Reach {
    /// `None` if nothing looks at the stream, which is no reason to empty it.
    pub fn of(stream: &Stream, tree: &Tree, id: Id) -> Option<Self> {
        let (margin, slack, all) =
            (stream.margin.max(0.0), stream.slack.max(0.0), stream.all_cells());
        let pinned = stream.pinned.iter().filter(|rect| !rect.min.is_nan() && !rect.max.is_nan());
        let focus = |view: Rect| {
            let grown = |margin| Block::covering(view, margin, stream.cell_size).within(all);
            let middle = stream.cell_at(view.center());
            Focus { middle, seen: grown(0.0), wanted: grown(margin), kept: grown(margin + slack) }
        };
        let mut reach = Self(tree.views_in(id).chain(pinned.copied()).map(focus).collect());
        reach.limit_to(stream.max_cells.min(MOST_CELLS) as u64);
        (!reach.0.is_empty()).then_some(reach)
    }

    fn limit_to(&mut self, most: u64) {
        let fits = |radius| {
            let near = |focus: &Focus| focus.wanted.within(Block::around(focus.middle, radius));
            self.0.iter().map(|focus| near(focus).count()).fold(0, u64::saturating_add) <= most
        };
        if fits(2 * FURTHEST) {
            return;
        }
        let bits = (0..=FURTHEST.ilog2()).rev().map(|place| 1 << place);
        let radius =
            bits.fold(0, |radius, bit| if fits(radius | bit) { radius | bit } else { radius });
        for Focus { middle, seen, wanted, kept } in &mut self.0 {
            let near = Block::around(*middle, radius);
            (*seen, *wanted) = (seen.within(near), wanted.within(near));
            *kept = kept.within(Block::around(*middle, radius + SLACK_CELLS));
        }
    }

    /// A cell comes once for each camera that sees it.
    pub fn seen(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().flat_map(|focus| focus.seen.cells())
    }

    /// A cell comes once for each camera that wants it.
    pub fn wanted(&self) -> impl Iterator<Item = IVec2> {
        self.0.iter().flat_map(|focus| focus.wanted.cells())
    }

    pub fn sees(&self, cell: IVec2) -> bool {
        self.0.iter().any(|focus| focus.seen.contains(cell))
    }

    pub fn wants(&self, cell: IVec2) -> bool {
        self.0.iter().any(|focus| focus.wanted.contains(cell))
    }

    pub fn keeps(&self, cell: IVec2) -> bool {
        self.0.iter().any(|focus| focus.kept.contains(cell))
    }

    /// Lowest for the cell that is needed soonest, and different for each cell.
    pub fn rank(&self, cell: IVec2) -> impl Ord + use<> {
        let from = |other: IVec2| cell.as_i64vec2().distance_squared(other.as_i64vec2());
        let distances = |focus: &Focus| (from(focus.seen.nearest_to(cell)), from(focus.middle));
        (!self.sees(cell), self.0.iter().map(distances).min(), cell.to_array())
    }
}
