use super::cells::{CHUNK_CELLS, Cells};
use super::{Spot, Tile, TileGrid, TileInfo, Tilesets};
use crate::assets::limits::MapBudget;
use crate::geometry::Rect;
use glam::{Affine2, DVec2, IVec2, Mat2, Vec2, ivec2};
use std::fmt;
use std::sync::Arc;

/// A grid of tiles, which is both plain data and a kind of node.
///
/// Any cell can be set, inside the grid's [`cells`](TileGrid::cells) or not. It takes four bytes a
/// cell, in blocks of 256 that exist only where there are tiles, and clones share the blocks that
/// neither has changed. Points are in the layer's own space.
#[derive(Clone)]
#[doc(alias = "TMXLayer")]
pub struct TileLayer {
    grid: TileGrid,
    tilesets: Tilesets,
    cells: Arc<Cells>,
    /// The least and greatest of the cells that have ever held a tile.
    used: Option<(IVec2, IVec2)>,
    /// Holds whatever any tile puts in a cell, from its bottom-left corner.
    reach: Rect,
    /// Which layer it started as, of the map that its tilesets came from.
    pub(super) name_in_file: Option<Arc<str>>,
}

impl TileLayer {
    /// An empty layer.
    pub fn new(grid: TileGrid, tilesets: impl Into<Tilesets>) -> Self {
        let tilesets = tilesets.into();
        let reach = tilesets.reach(grid.cell_size, grid.is_hexagonal());
        Self { grid, tilesets, cells: Arc::default(), used: None, reach, name_in_file: None }
    }

    /// Converts between its cells and points.
    pub fn grid(&self) -> &TileGrid {
        &self.grid
    }

    /// What its tiles stand for.
    pub fn tilesets(&self) -> &Tilesets {
        &self.tilesets
    }

    /// The tile in a cell.
    #[doc(alias = "getTileGIDAt")]
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<Tile> {
        self.cells.get(self.grid.spot_of(cell.into()))
    }

    /// The tile in the cell that holds a point.
    pub fn tile_at(&self, point: impl Into<Vec2>) -> Option<Tile> {
        Some(point.into())
            .filter(|point| point.is_finite())
            .and_then(|at| self.get(self.grid.cell_at(at)))
    }

    /// The class, properties and collision of the tile in a cell.
    pub fn info(&self, cell: impl Into<IVec2>) -> Option<&TileInfo> {
        self.get(cell).map(|tile| self.tilesets.info(tile))
    }

    /// Puts a [`Tile`] in a cell, or `None`, and returns what was there.
    ///
    /// # Panics
    /// If no tileset has the tile, or the cell is past [`TileGrid::MAX_CELL`].
    #[doc(alias = "setTileGID", alias = "removeTileAt")]
    #[track_caller]
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) -> Option<Tile> {
        let (cell, tile) = (cell.into(), tile.into());
        if let Some(Err(cause)) = tile.map(|tile| self.admit(cell, tile)) {
            panic!("{cause}");
        }
        Arc::make_mut(&mut self.cells).set(self.grid.spot_of(cell), tile)
    }

    /// Puts a tile in each of the grid's [`cells`](TileGrid::cells) for which `tile` gives one.
    ///
    /// # Panics
    /// If no tileset has such a tile.
    #[track_caller]
    pub fn fill(&mut self, mut tile: impl FnMut(IVec2) -> Option<Tile>) {
        let size = self.grid.cells.as_ivec2();
        for y in 0..size.y {
            let row = (0..size.x).map(|x| ivec2(x, y));
            if let Err(cause) = self.extend(row.filter_map(|cell| Some((cell, tile(cell)?)))) {
                panic!("{cause}");
            }
        }
    }

    /// Every cell that holds a tile, from the top of the picture down.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let corner = |at| Spot { place: at, line: at };
        let tiles = self.cells.between(corner(i32::MIN), corner(i32::MAX));
        tiles.map(|(spot, tile)| (self.grid.cell_of(spot), tile))
    }

    /// The cells that hold a tile and whose boxes overlap `area`, by more than touching it.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (IVec2, Tile)> {
        let (min, max) =
            (area.min.as_dvec2() - self.grid.cell_size.as_dvec2(), area.max.as_dvec2());
        let lattice = self.grid.lattice();
        let (first, last) = lattice.spots_between(min, max);
        let overlaps = move |corner: DVec2| (min.cmplt(corner) & corner.cmplt(max)).all();
        let tiles = self.cells.between(first, last);
        let tiles = tiles.filter(move |(spot, _)| overlaps(lattice.corner(*spot)));
        tiles.map(|(spot, tile)| (self.grid.cell_of(spot), tile))
    }

    /// The cells in which it differs from `original`, with what they hold now: all that a saved
    /// game needs. The two must have the same orientation.
    pub fn changes_from(&self, original: &Self) -> Vec<(IVec2, Option<Tile>)> {
        let differences = self.cells.differences(&original.cells);
        differences.map(|(spot, tile)| (self.grid.cell_of(spot), tile)).collect()
    }

    /// `tilesets` are those that it has, which now know their map.
    pub(super) fn came_from(&mut self, name: &str, tilesets: Tilesets) {
        (self.name_in_file, self.tilesets) = (Some(name.into()), tilesets);
    }

    pub(super) fn take_tilesets_of(&mut self, other: &Self) {
        (self.tilesets, self.reach) = (other.tilesets.clone(), other.reach);
    }

    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(super) fn used(&self) -> Option<(IVec2, IVec2)> {
        self.used
    }

    /// Holds every picture.
    pub(crate) fn extent(&self) -> Rect {
        let Some((first, last)) = self.used else { return Rect::default() };
        let (cells, spare) = (self.grid.rect_around(first, last), self.grid.cell_size);
        Rect { min: cells.min + self.reach.min - spare, max: cells.max + self.reach.max + spare }
    }

    /// The first and last of the spots whose pictures or shapes may reach between two points.
    pub(crate) fn spots_reaching(&self, min: DVec2, max: DVec2) -> (Spot, Spot) {
        let (near, far) = (self.reach.min.as_dvec2(), self.reach.max.as_dvec2());
        self.grid.lattice().spots_between(min - far, max - near)
    }

    /// The size of a tile's picture, and the transform from fractions of it to points from its
    /// cell's bottom-left corner.
    pub(crate) fn placement(&self, tile: Tile) -> Option<(Vec2, Affine2)> {
        let (tileset, id) = self.tilesets.locate(tile)?;
        let natural = tileset.face(id)?.size;
        let room = if tileset.fits_cells { self.grid.cell_size } else { natural };
        Some((
            natural,
            posed(tile, tileset.placed_in(natural, room), room, self.grid.is_hexagonal()),
        ))
    }

    /// For tiles from a file, whose memory is counted.
    pub(super) fn extend_within(
        &mut self,
        budget: &mut MapBudget,
        tiles: impl Iterator<Item = (IVec2, Tile)>,
    ) -> Result<(), String> {
        let before = self.cells.chunk_count();
        self.extend(tiles)?;
        budget.spend((self.cells.chunk_count() - before) * CHUNK_CELLS * size_of::<Tile>())
    }

    /// As setting each, but quicker, and with errors in place of panics.
    fn extend(&mut self, tiles: impl Iterator<Item = (IVec2, Tile)>) -> Result<(), String> {
        let (mut cells, mut outcome) = (std::mem::take(Arc::make_mut(&mut self.cells)), Ok(()));
        cells.extend(
            tiles
                .map_while(|(cell, tile)| {
                    outcome = self.admit(cell, tile);
                    outcome.is_ok().then(|| (self.grid.spot_of(cell), tile))
                })
                .fuse(),
        );
        *Arc::make_mut(&mut self.cells) = cells;
        outcome
    }

    #[inline]
    fn admit(&mut self, cell: IVec2, tile: Tile) -> Result<(), String> {
        const LIMIT: i32 = TileGrid::MAX_CELL;
        if cell.min_element() < -LIMIT || cell.max_element() > LIMIT {
            return Err(format!("cell ({}, {}) is more than {LIMIT} from (0, 0)", cell.x, cell.y));
        }
        if self.tilesets.locate(tile).is_none() {
            let number = tile.number();
            return Err(format!("cell ({}, {}): no tileset has tile {number}", cell.x, cell.y));
        }
        let (first, last) = self.used.unwrap_or((cell, cell));
        self.used = Some((first.min(cell), last.max(cell)));
        Ok(())
    }
}

/// From fractions of a picture, which unflipped would be `placed` in `room`, to points.
pub(crate) fn posed(tile: Tile, placed: Rect, room: Vec2, is_hexagonal: bool) -> Affine2 {
    let (turn, middle) = tile.pose(room, is_hexagonal);
    let axes = turn * Mat2::from_diagonal(placed.size());
    let middle = middle + placed.center() - room / 2.0;
    Affine2::from_mat2_translation(axes, middle - axes * Vec2::splat(0.5))
}

/// Layers are equal if their grids, tilesets and tiles are.
impl PartialEq for TileLayer {
    fn eq(&self, other: &Self) -> bool {
        let has_same_tiles = Arc::ptr_eq(&self.cells, &other.cells) || self.cells == other.cells;
        self.grid == other.grid && self.tilesets == other.tilesets && has_same_tiles
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer").field("grid", &self.grid).finish_non_exhaustive()
    }
}
