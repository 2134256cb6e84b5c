use super::Playing;
use super::paint::{covers, paint_face};
use crate::assets::map::{Tile, Tilesets, posed};
use crate::geometry::Rect;
use crate::tree::{Blueprint, Brush, Build, Content, Id, Node, Tree};
use glam::{Affine2, Vec2};

/// One tile as a node, with its flips, its tileset's offset and its animation. A map's tile objects
/// are these. It is anchored at its middle, and its picture is stretched to its content size.
#[derive(Clone, Debug, PartialEq)]
pub struct TileSprite {
    pub(super) tilesets: Tilesets,
    pub(super) tile: Tile,
    /// Whether the tile's diagonal flip stands for a turn of 60 degrees.
    pub(super) is_hexagonal: bool,
}

impl TileSprite {
    /// Shows a tile of these tilesets.
    ///
    /// # Panics
    /// If none of them has it.
    #[track_caller]
    pub fn new(tilesets: &Tilesets, tile: Tile) -> Self {
        assert!(tilesets.locate(tile).is_some(), "no tileset has tile {}", tile.number());
        Self { tilesets: tilesets.clone(), tile, is_hexagonal: false }
    }

    /// The tile that is shown.
    pub fn tile(&self) -> Tile {
        self.tile
    }

    pub(super) fn picture_size(&self) -> Vec2 {
        let face = self.tilesets.locate(self.tile).and_then(|(tileset, id)| tileset.face(id));
        face.map_or(Vec2::ZERO, |face| face.size)
    }

    fn placement(&self, size: Vec2) -> Affine2 {
        self.tilesets.locate(self.tile).map_or(Affine2::ZERO, |(tileset, _)| {
            posed(self.tile, tileset.placed_in(self.picture_size(), size), size, self.is_hexagonal)
        })
    }

    pub(super) fn show_on(self, tree: &mut Tree, id: Id) {
        let is_animated = !self.tilesets.info(self.tile).animation.is_empty();
        Playing::show(tree, id, self, is_animated);
    }
}

impl Content for Playing<TileSprite> {
    fn extent(&self, size: Vec2) -> Rect {
        Rect::new(0.0, 0.0, 1.0, 1.0).transformed(self.tiles.placement(size))
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        if let Some((tileset, id)) = self.tiles.tilesets.locate(self.tiles.tile)
            && let Some(face) = tileset.face_at(id, self.seconds.get())
        {
            paint_face(tileset, face, self.tiles.placement(size), brush);
        }
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        let TileSprite { tilesets, tile, .. } = &self.tiles;
        covers(tilesets, *tile, self.seconds.get(), self.tiles.placement(size), point)
    }
}

impl Build for TileSprite {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node =
            Node { anchor: Vec2::splat(0.5), content_size: self.picture_size(), ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| self.show_on(tree, id))
    }
}

impl Tree {
    /// What the node shows, if it is one tile.
    #[track_caller]
    pub fn tile_sprite<T>(&self, id: Id<T>) -> Option<&TileSprite> {
        self.content::<Playing<TileSprite>>(id.untyped()).map(|playing| &playing.tiles)
    }
}
