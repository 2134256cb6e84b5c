use super::Kind;
use super::cutout::paint_part;
use crate::assets::{Loader, Namer, SpriteFrame, Storable, WrittenFrame, is_default};
use crate::error::Cause;
use crate::geometry::Rect;
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Id, Tree, mirrored};
use glam::{Affine2, DAffine2, DVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// A frame packed as a polygon is painted tile by tile, up to this many in view. Past that each
/// is a few pixels, and its whole rectangle is repeated.
const MOST_POLYGON_TILES: f32 = 16_384.0;

/// In pixels. A pixel whose middle is on the node's edge must not round into the next tile. This is
/// more than a rasteriser moves an edge, and too little to see.
const EDGE_INSET: f32 = 1.0 / 400.0;

/// A picture repeated over its node's content size, from the bottom-left corner: for floors, walls
/// and scrolling backgrounds. It costs two triangles, however large it is.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "TilingSprite", alias = "GL_REPEAT")]
#[non_exhaustive]
pub struct RepeatingSprite {
    /// The picture, which may be a frame of a sheet and of any size.
    pub frame: SpriteFrame,
    /// How far the pattern is moved to the right and up, in the node's space.
    pub offset: Vec2,
    /// Stretches each tile, and not the node. A negative value mirrors.
    pub tile_scale: Vec2,
}

impl RepeatingSprite {
    /// Anchored at its middle, and one tile large until it is given a [size](Build::size).
    pub fn new(frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), offset: Vec2::ZERO, tile_scale: Vec2::ONE }
    }

    /// Sets [`offset`](field@Self::offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), ..self }
    }

    /// Sets [`tile_scale`](field@Self::tile_scale) on both axes.
    pub fn tile_scale(self, scale: f32) -> Self {
        Self { tile_scale: Vec2::splat(scale), ..self }
    }

    fn tile_size(&self) -> Vec2 {
        self.frame.size() * self.tile_scale.abs()
    }

    /// How far across its tile a point is, from 0 to 1.
    fn phase_at(&self, point: Vec2) -> Vec2 {
        ((point.as_dvec2() - self.offset.as_dvec2()) / self.tile_size().as_dvec2())
            .rem_euclid(DVec2::ONE)
            .as_vec2()
    }

    /// From a fraction of a tile to one of the picture, and back.
    fn in_picture(&self, phase: Vec2) -> Vec2 {
        mirrored(phase, self.tile_scale.cmplt(Vec2::ZERO))
    }

    /// `tiles` is what fills a rectangle at the origin, counted in tiles.
    fn paint_each(&self, tiles: Rect, brush: &mut Brush) {
        let count = tiles.max.ceil().as_uvec2();
        for cell in (0..count.y).flat_map(|y| (0..count.x).map(move |x| vec2(x as f32, y as f32))) {
            let corners = [tiles.min.max(cell), tiles.max.min(cell + 1.0)];
            let [from, to] = corners.map(|at| self.in_picture(at - cell));
            let part = Rect::from_corners(from, to);
            let [min, max] = [part.min, part.max]
                .map(|at| (cell + self.in_picture(at) - tiles.min) * self.tile_size());
            paint_part(&self.frame, part, Rect { min, max }, brush);
        }
    }
}

/// How far within a node of this size its pattern is read from, in the node's units. Edges that lie
/// between pixels need no room, and so stay exact.
fn edge_inset(size: Vec2, to_screen: DAffine2) -> Vec2 {
    let (across, up) = (to_screen.matrix2.x_axis, to_screen.matrix2.y_axis);
    let corners = [to_screen.translation, to_screen.transform_point2(size.as_dvec2())];
    let is_whole = |at: &DVec2| at.abs_diff_eq(at.round(), 0.01);
    if across.y == 0.0 && up.x == 0.0 && corners.iter().all(is_whole) {
        return Vec2::ZERO;
    }
    EDGE_INSET / DVec2::new(across.length(), up.length()).as_vec2()
}

impl Content for RepeatingSprite {
    fn extent(&self, size: Vec2) -> Rect {
        Rect::from_corners(Vec2::ZERO, size)
    }

    /// Only what is in view is painted, measured from its own corner, to keep the numbers small.
    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let (clip, to_screen) = (brush.clip(), brush.precise_to_screen());
        let to_node = to_screen.inverse();
        let in_view = Rect::around(
            clip.corners().map(|at| to_node.transform_point2(at.as_dvec2()).as_vec2()),
        );
        let margin = in_view.size() / 64.0;
        let (min, max) = ((in_view.min - margin).max(Vec2::ZERO), (in_view.max + margin).min(size));
        let (span, first) = (max - min, self.phase_at(min));
        let tiles = Rect { min: first, max: first + span / self.tile_size() };
        if !(to_node.is_finite() && tiles.max.is_finite() && min.cmplt(max).all()) {
            return;
        }
        let translation = to_screen.transform_point2(min.as_dvec2()).as_vec2();
        brush.to_screen = Affine2 { translation, ..brush.to_screen };
        let frame = &self.frame;
        if frame.is_polygon() && tiles.max.ceil().element_product() <= MOST_POLYGON_TILES {
            return self.paint_each(tiles, brush);
        }
        let inset = (edge_inset(size, to_screen) / self.tile_size()).min(tiles.size() / 2.0);
        let tiles = Rect { min: tiles.min + inset, max: tiles.max - inset };
        let corners = Rect::new(0.0, 0.0, 1.0, 1.0)
            .corners()
            .map(|corner| (corner * span, frame.texel_at(self.in_picture(tiles.point_at(corner)))));
        let period = (frame.texel_at(Vec2::ONE) - frame.texel_at(Vec2::ZERO)).abs().round();
        brush.repeating(frame.texture(), frame.region, period, corners);
    }

    fn covers(&self, _: Vec2, point: Vec2) -> bool {
        self.frame.is_opaque_at(self.in_picture(self.phase_at(point)))
    }
}

impl Build for RepeatingSprite {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::showing(self.tile_size(), self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "RepeatingSprite", deny_unknown_fields)]
pub(crate) struct Written {
    frame: WrittenFrame,
    #[serde(default, skip_serializing_if = "is_default")]
    offset: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    tile_scale: Option<Vec2>,
}

impl Storable for RepeatingSprite {
    type Written = Written;

    fn write(&self, namer: &Namer) -> Result<Written, Cause> {
        let Self { ref frame, offset, tile_scale } = *self;
        let tile_scale = Some(tile_scale).filter(|&scale| scale != Vec2::ONE);
        Ok(Written { frame: frame.write(namer)?, offset, tile_scale })
    }

    fn read(written: Written, loader: &Loader) -> Result<Self, Cause> {
        let Written { frame, offset, tile_scale } = written;
        let tile_scale = tile_scale.unwrap_or(Vec2::ONE);
        Ok(Self { frame: Storable::read(frame, loader)?, offset, tile_scale })
    }
}

impl Kind for RepeatingSprite {
    const NAME: &'static str = "RepeatingSprite";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.content(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.set_content(id, self.clone(), BlendMode::Normal);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.tile_size())
    }
}

impl Tree {
    /// What the node shows, if it is a repeating sprite.
    #[track_caller]
    pub fn repeating_sprite<T>(&self, id: Id<T>) -> Option<&RepeatingSprite> {
        self.content(id.untyped())
    }

    /// A repeating sprite to scroll or change. The node keeps its size.
    ///
    /// # Panics
    /// If the node is not a repeating sprite.
    #[track_caller]
    pub fn repeating_sprite_mut<T>(&mut self, id: Id<T>) -> &mut RepeatingSprite {
        self.content_mut(id.untyped())
    }
}
