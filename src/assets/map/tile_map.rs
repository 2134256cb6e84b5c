use super::{LayerContent, MapLayer, MapObject, Properties, TileGrid, TileLayer, Tilesets};
use crate::assets::sheet::nearest_names;
use crate::geometry::{Color, Rect};
use crate::{Error, Result};
use glam::{IVec2, Vec2};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Tiled measures an infinite map in blocks of this many cells each way.
const BLOCK: i32 = 16;

/// A map from Tiled or built in code: plain data, which [`Tree::add`](crate::Tree::add) makes into
/// a node with a child for each layer. Clones share the tiles until they are changed.
///
/// Its points have y up, from the bottom-left corner of its [`grid`](Self::grid).
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "TMXTiledMap")]
pub struct TileMap {
    /// Converts between cells and points.
    pub grid: TileGrid,
    /// What the tiles of its objects and of [new layers](Self::add_tile_layer) stand for.
    pub tilesets: Tilesets,
    /// Back to front.
    pub layers: Vec<MapLayer>,
    /// Whether its tiles, and not its grid, decide its [bounds](Self::bounds).
    pub is_infinite: bool,
    /// It is not drawn; give it to [`Ctx::background`](crate::Ctx::background) if you want it.
    pub background: Option<Color>,
    /// Where a camera must look for layers with parallax to lie as they would without.
    pub parallax_origin: Vec2,
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    pub(super) path: Option<PathBuf>,
    /// The map as its file has it, which stays in the cache for as long as this does.
    pub(super) loaded: Option<Loaded>,
}

/// A map in the cache. It is equal only to itself.
#[derive(Clone)]
pub(super) struct Loaded(pub Arc<TileMap>);

impl Loaded {
    /// A copy whose parts know where they came from, so that scene files can name them.
    pub fn copy(&self) -> TileMap {
        let mut map = TileMap {
            tilesets: self.tilesets(),
            loaded: Some(self.clone()),
            ..TileMap::clone(&self.0)
        };
        each_tile_layer(&mut map.layers, &mut |name, layer| layer.came_from(name, self.tilesets()));
        map
    }

    pub fn tilesets(&self) -> Tilesets {
        let mut tilesets = self.0.tilesets.clone();
        tilesets.loaded = Some(self.clone());
        tilesets
    }
}

pub(super) fn each_tile_layer(
    layers: &mut [MapLayer],
    visit: &mut impl FnMut(&str, &mut TileLayer),
) {
    for MapLayer { name, content, .. } in layers {
        match content {
            LayerContent::Tiles(layer) => visit(name, layer),
            LayerContent::Group(inner) => each_tile_layer(inner, visit),
            LayerContent::Objects(_) | LayerContent::Image(_) => {}
        }
    }
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.path.fmt(f)
    }
}

impl TileMap {
    /// A map with no layers.
    pub fn new(grid: TileGrid, tilesets: impl Into<Tilesets>) -> Self {
        Self {
            path: None,
            loaded: None,
            grid,
            tilesets: tilesets.into(),
            layers: Vec::new(),
            is_infinite: false,
            background: None,
            parallax_origin: Vec2::Y * grid.size(),
            class: String::new(),
            properties: Properties::new(),
        }
    }

    /// The file that it was loaded from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Adds an empty tile layer in front of the others.
    pub fn add_tile_layer(&mut self, name: impl Into<String>) -> &mut TileLayer {
        let tiles = TileLayer::new(self.grid, self.tilesets.clone());
        self.layers.push(MapLayer::new(name, LayerContent::Tiles(tiles)));
        match self.layers.last_mut().map(|layer| &mut layer.content) {
            Some(LayerContent::Tiles(tiles)) => tiles,
            _ => unreachable!("a tile layer has just been added"),
        }
    }

    /// Every layer, back to front, with each group before the layers in it.
    pub fn all_layers(&self) -> impl Iterator<Item = &MapLayer> {
        self.placed_layers().map(|(layer, _)| layer)
    }

    /// The first layer with this name, in any group.
    ///
    /// # Errors
    /// If there is none.
    #[doc(alias = "getObjectGroup")]
    pub fn find_layer(&self, name: &str) -> Result<&MapLayer> {
        let names = self.all_layers().map(|layer| &*layer.name);
        self.all_layers()
            .find(|layer| layer.name == name)
            .ok_or_else(|| self.lacks("layer", name, names))
    }

    /// The tiles of the first tile layer with this name, in any group, for rules that work on the
    /// map with no tree. A node's tiles are [its own copy](crate::Tree::tiles).
    ///
    /// # Errors
    /// If there is none.
    pub fn find_tile_layer(&self, name: &str) -> Result<&TileLayer> {
        let layers = self.all_layers().filter(|layer| layer.tiles().is_some());
        let names = layers.map(|layer| &*layer.name);
        self.tile_layer_named(name).ok_or_else(|| self.lacks("tile layer", name, names))
    }

    /// Every object, moved from its layer's space to the map's.
    pub fn objects(&self) -> impl Iterator<Item = MapObject> {
        self.objects_where(|_| true)
    }

    /// The objects of one class, in the map's space.
    pub fn objects_of_class(&self, class: &str) -> impl Iterator<Item = MapObject> {
        self.objects_where(move |object| object.class == class)
    }

    /// The first object with this name, in the map's space.
    ///
    /// # Errors
    /// If there is none.
    #[doc(alias = "getObject")]
    pub fn object(&self, name: &str) -> Result<MapObject> {
        let names = self.all_layers().flat_map(MapLayer::objects).map(|object| &*object.name);
        let found = self.objects_where(|object| object.name == name).next();
        found.ok_or_else(|| self.lacks("object", name, names))
    }

    /// The object with this id, in the map's space.
    pub fn object_by_id(&self, id: u32) -> Option<MapObject> {
        self.objects_where(|object| object.id == id).next()
    }

    /// The area that Tiled shows as the map, which suits a camera's
    /// [`limits`](crate::Camera::limits): its grid or, if it is infinite, the blocks of 16 by 16
    /// cells that have held tiles. Offsets and oversized tiles may reach outside it.
    pub fn bounds(&self) -> Rect {
        let used = self.all_layers().filter_map(|layer| layer.tiles()?.used());
        match used.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).filter(|_| self.is_infinite) {
            Some((first, last)) => {
                let within = IVec2::splat(BLOCK - 1);
                self.grid.rect_around(first & !within, last | within)
            }
            None => Rect::from_corners(Vec2::ZERO, self.grid.size()),
        }
    }

    /// Its [bounds](Self::bounds) and wherever the offsets of its layers move them: what Tiled
    /// exports as an image.
    pub fn bounds_with_offsets(&self) -> Rect {
        let Rect { min, max } = self.bounds();
        let is_leaf = |layer: &MapLayer| !matches!(layer.content, LayerContent::Group(_));
        let offsets =
            self.placed_layers().filter(|placed| is_leaf(placed.0)).map(|placed| placed.1);
        let moved = Rect::around(offsets.chain([Vec2::ZERO]));
        Rect { min: min + moved.min.floor(), max: max + moved.max.ceil() }
    }

    pub(super) fn tile_layer_named(&self, name: &str) -> Option<&TileLayer> {
        self.all_layers().filter(|layer| layer.name == name).find_map(MapLayer::tiles)
    }

    fn objects_where(
        &self,
        is_wanted: impl Fn(&MapObject) -> bool,
    ) -> impl Iterator<Item = MapObject> {
        let all = self
            .placed_layers()
            .flat_map(|(layer, offset)| layer.objects().iter().map(move |object| (object, offset)));
        all.filter(move |(object, _)| is_wanted(object)).map(|(object, offset)| MapObject {
            position: object.position + offset,
            ..object.clone()
        })
    }

    /// With the sum of each layer's offset and its groups'.
    fn placed_layers(&self) -> impl Iterator<Item = (&MapLayer, Vec2)> {
        let mut stack: Vec<_> =
            self.layers.iter().rev().map(|layer| (layer, layer.offset)).collect();
        std::iter::from_fn(move || {
            let (layer, offset) = stack.pop()?;
            stack.extend(layer.layers().iter().rev().map(|inner| (inner, offset + inner.offset)));
            Some((layer, offset))
        })
    }

    fn lacks<'a>(&self, kind: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
        let map =
            self.path.as_ref().map_or("the map".into(), |path| format!("\"{}\"", path.display()));
        Error::other(format!("{map} has no {kind} \"{name}\"{}", nearest_names(name, names)))
    }
}
