//! Tiles to quads. Only those in view are looked at, so there is nothing to keep up to date.

use crate::assets::Texture;
use crate::assets::map::{
    Orientation, RenderOrder, Spot, Tile, TileFace, TileLayer, Tileset, Tilesets, coarse, tiles_of,
};
use crate::geometry::{Color, invert};
use crate::tree::{Brush, Piece, Shading, Stamp, StampStyle};
use glam::{Affine2, DAffine2, DVec2, IVec2, UVec2, Vec2, Vec4, vec2};

const PLAIN: StampStyle = StampStyle { shading: Shading::Plain, color: None, slant: 0.0 };
const BATCH: usize = 128;
/// Cells of fewer pixels are thinned out. It is under 1 so that rounding does not decide.
const SMALLEST_CELL: f64 = 0.99;
const LONGEST_STRIDE: u32 = 1 << 24;

/// How many cells across and down one tile must stand for, to be a pixel or more. As powers of
/// two, they seldom change during a zoom.
fn stride_of(layer: &TileLayer, to_screen: &DAffine2) -> IVec2 {
    let scale = DVec2::new(to_screen.x_axis.length(), to_screen.y_axis.length());
    let cells = (SMALLEST_CELL / (scale * layer.grid().cell_size.as_dvec2())).ceil().as_uvec2();
    cells.map(|cells| cells.min(LONGEST_STRIDE).next_power_of_two()).as_ivec2()
}

/// Magnifies the lattice about the top of its first spot, so that each spot covers `stride`.
fn coarsening(layer: &TileLayer, stride: IVec2) -> DAffine2 {
    let grid = layer.grid();
    let pivot =
        grid.lattice().corner(Spot { place: 0, line: 0 }) + DVec2::Y * f64::from(grid.cell_size.y);
    let scale = stride.as_dvec2();
    DAffine2::from_translation(pivot - pivot * scale) * DAffine2::from_scale(scale)
}

pub(super) fn paint_layer(layer: &TileLayer, seconds: f64, brush: &mut Brush) {
    let mut to_screen = brush.precise_to_screen();
    let stride = stride_of(layer, &to_screen);
    if stride != IVec2::ONE {
        to_screen *= coarsening(layer, stride);
        brush.to_screen.matrix2 = to_screen.matrix2.as_mat2();
    }
    let Some(to_layer) = invert(&to_screen) else { return };
    let corners = brush.clip().corners().map(|at| to_layer.transform_point2(at.as_dvec2()));
    let [min, max] =
        [DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
    let (grid, (mut first, mut last)) = (layer.grid(), layer.spots_reaching(min, max));
    // Measured from a spot in the middle of the view, numbers stay small and neighbours meet. Its
    // line is even, as lines are shifted by whether they are.
    let origin =
        Spot { place: first.place.midpoint(last.place), line: first.line.midpoint(last.line) & !1 };
    let lattice = grid.lattice();
    let corner = lattice.corner(origin);
    brush.to_screen.translation = to_screen.transform_point2(corner).as_vec2();
    let rows = coarse(brush.rows.start..=brush.rows.end - 1, stride.y);
    (first.line, last.line) = (first.line.max(*rows.start()), last.line.min(*rows.end()));
    let mut press = Press::new(layer, seconds, brush);
    if stride != IVec2::ONE {
        let tiles = layer.cells().sampled(first, last, stride);
        tiles.for_each(|(spot, tile)| press.put(tile, (lattice.corner(spot) - corner).as_vec2()));
        return press.flush();
    }
    let order = if grid.orientation == Orientation::Orthogonal {
        grid.render_order
    } else {
        RenderOrder::RightDown
    };
    let is_leftwards = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
    let is_upwards = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
    let mut lines = layer.cells().lines(first, last);
    while let Some(mut line) = if is_upwards { lines.next_back() } else { lines.next() } {
        while let Some((start, cells)) = if is_leftwards { line.next_back() } else { line.next() } {
            let (left, pitch) =
                ((lattice.corner(start) - corner).as_vec2(), lattice.pitch.x as f32);
            let put = |(spot, tile): (Spot, Tile)| {
                press.put(tile, vec2(left.x + (spot.place - start.place) as f32 * pitch, left.y));
            };
            let tiles = tiles_of(start, cells);
            if is_leftwards { tiles.rev().for_each(put) } else { tiles.for_each(put) }
        }
    }
    press.flush();
}

/// Gathers the tiles that come in a row from one texture, and are at most mirrored.
struct Press<'a, 'b, 'p> {
    layer: &'a TileLayer,
    seconds: f64,
    brush: &'a mut Brush<'b, 'p>,
    /// The tileset of the last tile, if its pictures are drawn at their own size.
    faces: &'a [Option<TileFace>],
    first_number: u32,
    offset: Vec2,
    /// The last texture, and its place among that tileset's.
    texture: Option<(&'a Texture, u32)>,
    stamps: [Stamp; BATCH],
    len: usize,
}

impl<'a, 'b, 'p> Press<'a, 'b, 'p> {
    fn new(layer: &'a TileLayer, seconds: f64, brush: &'a mut Brush<'b, 'p>) -> Self {
        let stamps = [Stamp { origin: Vec2::ZERO, size: Vec2::ZERO, texels: [0; 4] }; BATCH];
        let (faces, first_number, offset, texture) = Default::default();
        Self { layer, seconds, brush, faces, first_number, offset, texture, stamps, len: 0 }
    }

    /// `corner` is that of the tile's cell.
    #[inline(always)]
    fn put(&mut self, tile: Tile, corner: Vec2) {
        match self.faces.get(tile.number().wrapping_sub(self.first_number) as usize) {
            Some(Some(face))
                if self.texture.is_some_and(|(_, index)| index == face.texture)
                    && tile.is_upright()
                    && !face.is_animated =>
            {
                self.stamp(tile, corner, face.size, face.region);
            }
            _ => self.put_unusual(tile, corner),
        }
    }

    #[inline(always)]
    fn stamp(
        &mut self,
        tile: Tile,
        corner: Vec2,
        size: Vec2,
        [left, top, right, bottom]: [u16; 4],
    ) {
        if self.len >= BATCH {
            self.flush();
        }
        let (left, right) = if tile.is_flipped_x() { (right, left) } else { (left, right) };
        let (top, bottom) = if tile.is_flipped_y() { (bottom, top) } else { (top, bottom) };
        let texels = [left, bottom, right, top];
        self.stamps[self.len % BATCH] = Stamp { origin: corner + self.offset, size, texels };
        self.len += 1;
    }

    #[inline(never)]
    fn put_unusual(&mut self, tile: Tile, corner: Vec2) {
        let layer = self.layer;
        let Some((tileset, id)) = layer.tilesets().locate(tile) else { return };
        let (Some(own), Some(shown)) = (tileset.face(id), tileset.face_at(id, self.seconds)) else {
            return;
        };
        let texture = &tileset.textures[shown.texture as usize];
        if tile.is_upright() && !tileset.fits_cells {
            if self.texture.is_none_or(|(last, _)| last != texture) {
                self.flush();
            }
            self.take_up(tileset, layer.tilesets().numbers_of(tile, id));
            self.texture = Some((texture, shown.texture));
            self.stamp(tile, corner, own.size, shown.region);
        } else if let Some((_, placement)) = layer.placement(tile) {
            self.flush();
            paint_face(tileset, shown, Affine2::from_translation(corner) * placement, self.brush);
        }
    }

    fn take_up(&mut self, tileset: &'a Tileset, numbers: std::ops::Range<u32>) {
        self.faces = &tileset.faces[..numbers.len().min(tileset.faces.len())];
        (self.first_number, self.offset) = (numbers.start, tileset.offset);
    }

    #[inline(never)]
    fn flush(&mut self) {
        if let Some((texture, _)) = self.texture.filter(|_| self.len > 0) {
            self.brush.stamps(Some(texture), PLAIN, &self.stamps[..std::mem::take(&mut self.len)]);
        }
    }
}

/// `placement` is from fractions of the picture to the node's space.
pub(super) fn paint_face(
    tileset: &Tileset,
    face: &TileFace,
    placement: Affine2,
    brush: &mut Brush,
) {
    let [left, top, right, bottom] = face.region;
    let piece = Piece {
        axes: Vec4::from(placement.matrix2.to_cols_array()),
        origin: placement.translation,
        texels: [left, bottom, right, top],
        color: Color::WHITE,
    };
    brush.pieces(Some(&tileset.textures[face.texture as usize]), Shading::Plain, [piece]);
}

/// Whether a tile that is so placed is at least half opaque at `point`.
pub(super) fn covers(
    tilesets: &Tilesets,
    tile: Tile,
    seconds: f64,
    placement: Affine2,
    point: Vec2,
) -> bool {
    let at = placement.inverse().transform_point2(point);
    let shown = tilesets
        .locate(tile)
        .and_then(|(tileset, id)| Some((tileset, tileset.face_at(id, seconds)?)));
    shown.filter(|_| at.cmpge(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all()).is_some_and(
        |(tileset, face)| {
            let [left, top, right, bottom] = face.region.map(u32::from);
            let within = (at * UVec2::new(right - left, bottom - top).as_vec2()).as_uvec2();
            let texel = UVec2::new(left + within.x, (bottom - 1).saturating_sub(within.y));
            tileset.textures[face.texture as usize].is_opaque_at(texel)
        },
    )
}
