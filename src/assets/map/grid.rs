//! Where cells lie, in each orientation.

use super::Spot;
use crate::geometry::Rect;
use glam::{DVec2, IVec2, UVec2, Vec2, dvec2, ivec2, vec2};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// The shape of a grid's cells, and how they are laid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Cell (0, 0) is at the top; x runs down to the right and y down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted so that the map is a rectangle.
    Staggered(Stagger),
    /// Hexagons: pointy if rows are shifted, and flat-topped if columns are.
    Hexagonal {
        /// Which are shifted.
        stagger: Stagger,
        /// The length of the two sides that are upright or level.
        side: f32,
    },
}

/// Which rows are shifted right, or which columns down, by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

/// The order in which an orthogonal layer's tiles are drawn, which shows where they overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RenderOrder {
    /// Each row rightwards, from the top row down.
    #[default]
    RightDown,
    /// Each row rightwards, from the bottom row up.
    RightUp,
    /// Each row leftwards, from the top row down.
    LeftDown,
    /// Each row leftwards, from the bottom row up.
    LeftUp,
}

/// Converts between cells and points.
///
/// Cells are numbered as in Tiled and cocos2d: (0, 0) is at the top-left and y runs down. Points
/// have y up, from the bottom-left corner of the box around the grid's [`cells`](Self::cells).
/// The grid goes on beyond those in every direction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileGrid {
    /// How many columns and rows there are.
    #[doc(alias = "getMapSize")]
    pub cells: UVec2,
    /// The width and height of the box around one cell.
    #[doc(alias = "getTileSize")]
    pub cell_size: Vec2,
    /// The shape of the cells.
    #[serde(default)]
    pub orientation: Orientation,
    /// It matters only to an orthogonal grid.
    #[serde(default)]
    pub render_order: RenderOrder,
}

/// Where the boxes around the cells of each line lie.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    /// The bottom-left corner of the first spot, were its line not shifted.
    origin: DVec2,
    /// From one place to the next, and from one line to the next, which is downwards.
    pub pitch: DVec2,
    /// How far the even lines, and the odd ones, are shifted to the right.
    shifts: [f64; 2],
}

impl Lattice {
    /// The bottom-left corner of a spot's box.
    #[inline]
    pub fn corner(&self, spot: Spot) -> DVec2 {
        let shift = dvec2(self.shifts[spot.line as usize % 2], 0.0);
        self.origin + dvec2(spot.place.into(), spot.line.into()) * self.pitch + shift
    }

    /// The fractional line whose corners are at this height.
    pub fn line_at(&self, y: f64) -> f64 {
        (y - self.origin.y) / self.pitch.y
    }

    /// The first and last of the spots whose corners may lie between two points.
    pub fn spots_between(&self, min: DVec2, max: DVec2) -> (Spot, Spot) {
        let place = |x: f64| (x - self.origin.x) / self.pitch.x;
        let left = place(min.x - self.shifts[0].max(self.shifts[1])).ceil();
        (
            Spot { place: left as i32, line: self.line_at(max.y).ceil() as i32 },
            Spot { place: place(max.x).floor() as i32, line: self.line_at(min.y).floor() as i32 },
        )
    }
}

impl Stagger {
    fn is_by_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// 1 for a row or column that is shifted, and 0 for one that is not.
    fn shift_of(self, index: i32) -> i32 {
        index & 1 ^ i32::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }
}

impl TileGrid {
    /// How far from (0, 0) a cell that holds a tile may be, on either axis.
    pub const MAX_CELL: i32 = 1 << 28;

    /// An orthogonal grid.
    pub fn new(cells: impl Into<UVec2>, cell_size: impl Into<Vec2>) -> Self {
        let (orientation, render_order) = Default::default();
        Self { cells: cells.into(), cell_size: cell_size.into(), orientation, render_order }
    }

    /// Sets [`orientation`](Self::orientation).
    pub fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// The size of the box around all the [`cells`](Self::cells).
    pub fn size(&self) -> Vec2 {
        self.size_of(self.cells.as_dvec2()).as_vec2()
    }

    /// Whether a cell is among the [`cells`](Self::cells).
    pub fn contains(&self, cell: impl Into<IVec2>) -> bool {
        UVec2::try_from(cell.into()).is_ok_and(|cell| cell.cmplt(self.cells).all())
    }

    /// The middle of a cell.
    pub fn center_of(&self, cell: impl Into<IVec2>) -> Vec2 {
        (self.corner_of(cell.into()) + self.cell_size.as_dvec2() / 2.0).as_vec2()
    }

    /// The box around a cell. A tile's picture stands on its bottom-left corner.
    #[doc(alias = "getPositionAt")]
    pub fn rect_of(&self, cell: impl Into<IVec2>) -> Rect {
        let corner = self.corner_of(cell.into());
        Rect { min: corner.as_vec2(), max: (corner + self.cell_size.as_dvec2()).as_vec2() }
    }

    /// A cell's corners, anticlockwise.
    pub fn outline_of(&self, cell: impl Into<IVec2>) -> Vec<Vec2> {
        let corner = self.rect_of(cell).min;
        self.outline().into_iter().map(|point| corner + point).collect()
    }

    /// The cell that holds a point, which may be outside the [`cells`](Self::cells). A rectangle
    /// holds its left and bottom edges.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let (point, lattice) = (point.into().as_dvec2(), self.lattice());
        let (size, flat) = (self.cell_size.as_dvec2(), self.flat_sides());
        let limit = f64::from(Self::MAX_CELL) * 2.0;
        let spot_on = |line: i32| {
            let gap = (lattice.pitch.x - size.x) / 2.0;
            let left = lattice.corner(Spot { place: 0, line }).x - gap;
            let place = ((point.x - left) / lattice.pitch.x).floor().clamp(-limit, limit);
            Spot { place: place as i32, line }
        };
        let line = lattice.line_at(point.y).ceil().clamp(-limit, limit) as i32;
        let (upper, lower) = (spot_on(line), spot_on(line + 1));
        // Lines overlap by their slanted sides, and one of the two holds the point.
        let away = (point - lattice.corner(upper) - size / 2.0).abs() * 2.0;
        let is_upper = self.orientation == Orientation::Orthogonal
            || ((away - flat) / (size - flat).max(DVec2::splat(1e-9))).element_sum() <= 1.0;
        self.cell_of(if is_upper { upper } else { lower })
    }

    /// The four or six cells that share a side with this one, inside the grid or not.
    pub fn neighbours(&self, cell: impl Into<IVec2>) -> impl Iterator<Item = IVec2> {
        let (spot, grid) = (self.spot_of(cell.into()), *self);
        let shifts = self.lattice().shifts;
        let is_shifted = shifts[spot.line as usize % 2] > 0.0;
        let (left, flat) = (i32::from(is_shifted) - 1, self.flat_sides());
        let mut steps = SmallVec::<[_; 6]>::new();
        if self.orientation == Orientation::Orthogonal {
            steps.extend([(0, -1), (0, 1)]);
        } else {
            steps.extend([(left, -1), (left + 1, -1), (left, 1), (left + 1, 1)]);
            steps.extend([(0, -2), (0, 2)].into_iter().filter(|_| flat.x > 0.0));
        }
        steps.extend([(-1, 0), (1, 0)].into_iter().filter(|_| flat.y > 0.0));
        steps.into_iter().map(move |(across, down)| {
            grid.cell_of(Spot { place: spot.place + across, line: spot.line + down })
        })
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal { .. })
    }

    /// The corners of a cell whose box starts at the origin, anticlockwise.
    pub(crate) fn outline(&self) -> SmallVec<[Vec2; 8]> {
        let (size, flat) = (self.cell_size, self.flat_sides().as_vec2());
        let (low, high) = ((size - flat) / 2.0, (size + flat) / 2.0);
        let mut corners = SmallVec::from([
            vec2(low.x, 0.0),
            vec2(high.x, 0.0),
            vec2(size.x, low.y),
            vec2(size.x, high.y),
            vec2(high.x, size.y),
            vec2(low.x, size.y),
            vec2(0.0, high.y),
            vec2(0.0, low.y),
        ]);
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        corners
    }

    /// The box that Tiled draws around the cells from `first` to `last`.
    pub(super) fn rect_around(&self, first: IVec2, last: IVec2) -> Rect {
        let size = self.size_of((last - first + 1).as_dvec2());
        let (left, top) = match self.orientation {
            Orientation::Isometric => {
                (self.corner_of(ivec2(first.x, last.y)).x, self.corner_of(first).y)
            }
            _ => {
                let step = self.size_of(DVec2::splat(3.0)) - self.size_of(DVec2::splat(2.0));
                let origin = self.lattice().origin;
                (f64::from(first.x) * step.x, origin.y - f64::from(first.y) * step.y)
            }
        };
        let min = dvec2(left, top + f64::from(self.cell_size.y) - size.y);
        Rect { min: min.as_vec2(), max: (min + size).as_vec2() }
    }

    pub(crate) fn lattice(&self) -> Lattice {
        let (size, step) = (self.cell_size.as_dvec2(), self.step());
        let mut origin = dvec2(0.0, self.size_of(self.cells.as_dvec2()).y - size.y);
        let (across, shifted) = match self.stagger() {
            Some(stagger) => {
                let across = if stagger.is_by_columns() { 2.0 * step.x } else { size.x };
                (across, [0, 1].map(|line| stagger.shift_of(line)))
            }
            None if self.orientation == Orientation::Isometric => {
                origin.x = (f64::from(self.cells.y) - 1.0) * step.x;
                (size.x, [0, 1])
            }
            None => (size.x, [0, 0]),
        };
        let shifts = shifted.map(|shifted| f64::from(shifted) * step.x);
        Lattice { origin, pitch: dvec2(across, -step.y), shifts }
    }

    #[inline]
    pub(crate) fn spot_of(&self, cell: IVec2) -> Spot {
        let limit = IVec2::splat(2 * Self::MAX_CELL);
        let IVec2 { x, y } = cell.clamp(-limit, limit);
        match self.stagger() {
            Some(stagger) if stagger.is_by_columns() => {
                Spot { place: x >> 1, line: 2 * y + stagger.shift_of(x) }
            }
            None if self.orientation == Orientation::Isometric => {
                Spot { place: (x - y) >> 1, line: x + y }
            }
            _ => Spot { place: x, line: y },
        }
    }

    pub(crate) fn cell_of(&self, Spot { place, line }: Spot) -> IVec2 {
        match self.stagger() {
            Some(stagger) if stagger.is_by_columns() => {
                ivec2(2 * place + stagger.shift_of(line), line >> 1)
            }
            None if self.orientation == Orientation::Isometric => {
                ivec2(((line + 1) >> 1) + place, (line >> 1) - place)
            }
            _ => ivec2(place, line),
        }
    }

    fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.lattice().corner(self.spot_of(cell))
    }

    #[inline]
    fn stagger(&self) -> Option<Stagger> {
        match self.orientation {
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                Some(stagger)
            }
            Orientation::Orthogonal | Orientation::Isometric => None,
        }
    }

    /// The lengths of a cell's level sides, and of its upright ones.
    fn flat_sides(&self) -> DVec2 {
        match self.orientation {
            Orientation::Orthogonal => self.cell_size.as_dvec2(),
            Orientation::Hexagonal { stagger, side } => {
                f64::from(side) * if stagger.is_by_columns() { DVec2::X } else { DVec2::Y }
            }
            Orientation::Isometric | Orientation::Staggered(_) => DVec2::ZERO,
        }
    }

    /// How far a cell is from its neighbour on the next line, or from its diagonal one.
    fn step(&self) -> DVec2 {
        (self.cell_size.as_dvec2() + self.flat_sides()) / 2.0
    }

    fn size_of(&self, cells: DVec2) -> DVec2 {
        let (size, step) = (self.cell_size.as_dvec2(), self.step());
        let overhang = |count: f64, step: f64| if count > 1.0 { step } else { 0.0 };
        let packed = (cells - 1.0) * step + size;
        match self.stagger() {
            Some(stagger) if stagger.is_by_columns() => {
                dvec2(packed.x, cells.y * size.y + overhang(cells.x, step.y))
            }
            Some(_) => dvec2(cells.x * size.x + overhang(cells.y, step.x), packed.y),
            None if self.orientation == Orientation::Isometric => cells.element_sum() * step,
            None => cells * size,
        }
    }
}
