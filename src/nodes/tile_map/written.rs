//! A map's nodes as prefabs hold them.

use super::{Playing, TileSprite};
use crate::assets::map::{LayerContent, MapLayer, MapObject, ObjectLayer, Properties};
use crate::assets::map::{Tile, TileGrid, TileLayer, TileMap, Tilesets};
use crate::assets::{Loader, Namer, Storable, is_default};
use crate::error::Cause;
use crate::nodes::Kind;
use crate::tree::{BlendMode, HitArea, Id, Tree};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A map's own node.
#[derive(Clone, PartialEq)]
pub(crate) struct MapNode {
    map: TileMap,
    /// Whether its layers' nodes are not to be made, since they are saved as its children.
    is_bare: bool,
}

/// A Tiled file, or what a map that was built in code has apart from its layers' nodes.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "TileMap", deny_unknown_fields)]
pub(crate) struct WrittenMap {
    #[serde(skip_serializing_if = "is_default")]
    file: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    bare: bool,
    #[serde(skip_serializing_if = "is_default")]
    grid: Option<TileGrid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilesets: Option<<Tilesets as Storable>::Written>,
    #[serde(skip_serializing_if = "is_default")]
    class: String,
    #[serde(skip_serializing_if = "is_default")]
    properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    objects: Vec<MapObject>,
}

impl Storable for MapNode {
    type Written = WrittenMap;

    fn write(&self, namer: &Namer) -> Result<WrittenMap, Cause> {
        let Self { ref map, is_bare: bare } = *self;
        Ok(match map.path() {
            Some(path) => {
                WrittenMap { file: Some(namer.name(path)), bare, ..WrittenMap::default() }
            }
            None => WrittenMap {
                file: None,
                bare,
                grid: Some(map.grid),
                tilesets: Some(map.tilesets.write(namer)?),
                class: map.class.clone(),
                properties: map.properties.clone(),
                objects: map.objects().collect(),
            },
        })
    }

    fn read(written: WrittenMap, loader: &Loader) -> Result<Self, Cause> {
        let WrittenMap { file, bare, grid, tilesets, class, properties, objects } = written;
        let map = match (file, grid.zip(tilesets)) {
            (Some(file), None) => TileMap::named_in(loader, &file)?,
            (None, Some((grid, tilesets))) => {
                let mut map = TileMap::new(grid, Tilesets::read(tilesets, loader)?);
                (map.class, map.properties) = (class, properties);
                if !objects.is_empty() {
                    let objects = ObjectLayer { objects, is_y_sorted: true };
                    map.layers.push(MapLayer::new("", LayerContent::Objects(objects)));
                }
                map
            }
            _ => return Err("expected `file`, or else `grid` and `tilesets`".into()),
        };
        Ok(Self { map, is_bare: bare })
    }
}

impl Kind for MapNode {
    const NAME: &'static str = "TileMap";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        Some(Self { map: tree.map_as_added(id)?.clone(), is_bare: true })
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        if !self.is_bare {
            self.map.add_layers_to(tree, id);
        }
        tree.set_content(id, self.map.clone(), BlendMode::Normal);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.map.grid.size())
    }

    fn natural_anchor(&self) -> Vec2 {
        Vec2::ZERO
    }
}

impl Kind for TileLayer {
    const NAME: &'static str = "TileLayer";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.content::<Playing<Self>>(id).map(|playing| playing.tiles.clone())
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        self.clone().show_on(tree, id);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.grid().size())
    }

    fn natural_anchor(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn natural_hit_area(&self) -> HitArea {
        HitArea::None
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileSprite", deny_unknown_fields)]
pub(crate) struct WrittenSprite {
    tilesets: <Tilesets as Storable>::Written,
    tile: Tile,
    #[serde(default, skip_serializing_if = "is_default")]
    hexagonal: bool,
}

impl Storable for TileSprite {
    type Written = WrittenSprite;

    fn write(&self, namer: &Namer) -> Result<WrittenSprite, Cause> {
        let Self { ref tilesets, tile, is_hexagonal } = *self;
        Ok(WrittenSprite { tilesets: tilesets.write(namer)?, tile, hexagonal: is_hexagonal })
    }

    fn read(written: WrittenSprite, loader: &Loader) -> Result<Self, Cause> {
        let WrittenSprite { tilesets, tile, hexagonal } = written;
        let tilesets = Tilesets::read(tilesets, loader)?;
        tilesets.locate(tile).ok_or_else(|| format!("no tileset has tile {}", tile.number()))?;
        Ok(Self { tilesets, tile, is_hexagonal: hexagonal })
    }
}

impl Kind for TileSprite {
    const NAME: &'static str = "TileSprite";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.tile_sprite(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        self.clone().show_on(tree, id);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.picture_size())
    }
}
