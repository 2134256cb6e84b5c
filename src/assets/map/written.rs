//! Maps in scene files: the name of a Tiled file and what has changed, or else everything.

use super::tile_map::Loaded;
use super::{Properties, Tile, TileGrid, TileInfo, TileLayer, TileMap, Tileset, Tilesets};
use crate::assets::limits::MapBudget;
use crate::assets::sheet::shortened;
use crate::assets::{Loader, Namer, SpriteFrame, Storable, TextOr, Texture};
use crate::assets::{WrittenFrame, WrittenTexture, is_default};
use crate::error::Cause;
use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

impl TileMap {
    pub(crate) fn named_in(loader: &Loader, name: &str) -> Result<Self, Cause> {
        Ok(Loaded(loader.load::<Arc<Self>>(name)?).copy())
    }
}

/// Lengths in the image are points.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename = "Tileset", deny_unknown_fields)]
pub(crate) struct WrittenTileset {
    #[serde(skip_serializing_if = "is_default")]
    first: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    name: String,
    #[serde(skip_serializing_if = "is_default")]
    class: String,
    #[serde(skip_serializing_if = "is_default")]
    image: Option<WrittenTexture>,
    #[serde(skip_serializing_if = "is_default")]
    tile_size: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    margin: f32,
    #[serde(skip_serializing_if = "is_default")]
    spacing: f32,
    #[serde(skip_serializing_if = "is_default")]
    pictures: BTreeMap<u32, WrittenFrame>,
    #[serde(skip_serializing_if = "is_default")]
    offset: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    fits_cells: bool,
    #[serde(skip_serializing_if = "is_default")]
    keeps_aspect: bool,
    #[serde(skip_serializing_if = "is_default")]
    object_anchor: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    tiles: BTreeMap<u32, TileInfo>,
}

impl WrittenTileset {
    fn of(first: u32, tileset: &Tileset, namer: &Namer) -> Result<Self, Cause> {
        let Tileset {
            name,
            class,
            properties,
            offset,
            fits_cells,
            keeps_aspect,
            object_anchor,
            textures,
            faces: _,
            infos,
            cutting,
            largest: _,
        } = tileset;
        let mut written = Self {
            first: Some(first).filter(|&first| first != 1),
            name: name.clone(),
            class: class.clone(),
            offset: *offset,
            fits_cells: *fits_cells,
            keeps_aspect: *keeps_aspect,
            object_anchor: *object_anchor,
            properties: properties.clone(),
            tiles: infos.clone(),
            ..Self::default()
        };
        if let (Some((size, margin, spacing)), [texture]) = (*cutting, &textures[..]) {
            let points = |texels: UVec2| texels.as_vec2() / texture.density();
            (written.image, written.tile_size) = (Some(texture.write(namer)?), points(size));
            (written.margin, written.spacing) = points(UVec2::new(margin, spacing)).into();
        } else {
            for (id, frame) in tileset.ids().filter_map(|id| Some((id, tileset.frame(id)?))) {
                written.pictures.insert(id, frame.write(namer)?);
            }
        }
        Ok(written)
    }

    fn read(self, loader: &Loader, budget: &mut MapBudget) -> Result<Tileset, Cause> {
        let mut tileset = Tileset::empty();
        if let Some(image) = self.image {
            let texture = Texture::read(image, loader)?;
            let texels = |points: Vec2| (points * texture.density()).round().as_uvec2();
            let gaps = texels(Vec2::new(self.margin, self.spacing));
            tileset.cut_within(budget, &texture, texels(self.tile_size), gaps.x, gaps.y)?;
        }
        for (id, picture) in self.pictures {
            let frame = SpriteFrame::read(picture, loader)?;
            tileset.make_room(budget, id)?;
            tileset.put_frame(id, &frame)?;
        }
        let shown = self.tiles.values().flat_map(|info| &info.animation).map(|frame| &frame.id);
        if let Some(id) = self.tiles.keys().chain(shown).find(|&&id| tileset.face(id).is_none()) {
            return Err(format!("the tileset has no tile with the id {id}").into());
        }
        let Self {
            name, class, properties, offset, fits_cells, keeps_aspect, object_anchor, ..
        } = self;
        Ok(Tileset {
            name,
            class,
            properties,
            offset,
            fits_cells,
            keeps_aspect,
            object_anchor,
            infos: self.tiles,
            ..tileset
        })
    }
}

impl Storable for Tilesets {
    /// The name of the map that has them, or each of them.
    type Written = TextOr<Vec<WrittenTileset>>;

    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause> {
        if let Some(path) = self.loaded.as_ref().and_then(|map| map.0.path()) {
            return Ok(TextOr::Text(namer.name(path)));
        }
        let each = self.iter().map(|(first, tileset)| WrittenTileset::of(first, tileset, namer));
        each.collect::<Result<_, _>>().map(TextOr::Full)
    }

    fn read(written: Self::Written, loader: &Loader) -> Result<Self, Cause> {
        let each = match written {
            TextOr::Text(name) => return Ok(Loaded(loader.load::<Arc<TileMap>>(&name)?).tilesets()),
            TextOr::Full(each) => each,
        };
        let (mut tilesets, budget) = (Self::default(), &mut MapBudget::default());
        for written in each {
            let first = written.first.unwrap_or(tilesets.next_number());
            let tileset = Self::sealed(written.read(loader, budget)?);
            tilesets.insert_within(budget, first, tileset)?;
        }
        Ok(tilesets)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileLayer", deny_unknown_fields)]
pub(crate) struct WrittenLayer {
    tilesets: <Tilesets as Storable>::Written,
    /// The layer, of the map that has the tilesets, whose tiles it starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    layer: Option<String>,
    /// That map's, if there is none.
    #[serde(default, skip_serializing_if = "is_default")]
    grid: Option<TileGrid>,
    /// A cell, and the gids of it and of the cells to its right.
    #[serde(default, skip_serializing_if = "is_default")]
    tiles: Vec<(IVec2, String)>,
}

impl Storable for TileLayer {
    type Written = WrittenLayer;

    fn write(&self, namer: &Namer) -> Result<WrittenLayer, Cause> {
        let map = self.tilesets().loaded.as_ref().map(|map| &map.0);
        let layer = self.name_in_file.as_deref();
        let original = layer.and_then(|name| map?.tile_layer_named(name));
        let mut changes = match original {
            Some(original) => self.changes_from(original),
            None => self.tiles().map(|(cell, tile)| (cell, Some(tile))).collect(),
        };
        changes.sort_by_key(|(cell, _)| (cell.y, cell.x));
        let runs = changes.chunk_by(|a, b| b.0 == a.0 + IVec2::X).map(|run| {
            let gids: Vec<_> =
                run.iter().map(|(_, tile)| tile.map_or(0, Tile::gid).to_string()).collect();
            (run[0].0, gids.join(" "))
        });
        Ok(WrittenLayer {
            tilesets: self.tilesets().write(namer)?,
            layer: original.and(layer).map(Into::into),
            grid: Some(*self.grid()).filter(|grid| map.is_none_or(|map| map.grid != *grid)),
            tiles: runs.collect(),
        })
    }

    fn read(written: WrittenLayer, loader: &Loader) -> Result<Self, Cause> {
        let tilesets = Tilesets::read(written.tilesets, loader)?;
        let mut layer = match (written.layer, written.grid, tilesets.loaded.clone()) {
            (Some(name), None, Some(map)) => {
                let missing = || format!("the map has no tile layer \"{}\"", shortened(&name));
                let mut layer = map.0.tile_layer_named(&name).ok_or_else(missing)?.clone();
                layer.came_from(&name, tilesets);
                layer
            }
            (None, Some(grid), _) => Self::new(grid, tilesets),
            (None, None, Some(map)) => Self::new(map.0.grid, tilesets),
            _ => {
                return Err(
                    "expected `grid`, or a map's name for `tilesets` and perhaps `layer`".into()
                );
            }
        };
        let (budget, mut gids) = (&mut MapBudget::default(), Vec::new());
        for (first, run) in written.tiles {
            gids.clear();
            for word in run.split_whitespace() {
                gids.push(
                    word.parse()
                        .map_err(|_| format!("\"{}\" is not a tile's gid", shortened(word)))?,
                );
            }
            let cells = (0..)
                .map(|x| first.saturating_add(IVec2::X * x))
                .zip(gids.iter().copied().map(Tile::from_gid));
            cells
                .clone()
                .filter(|(_, tile)| tile.is_none())
                .for_each(|(cell, _)| _ = layer.set(cell, None));
            layer.extend_within(budget, cells.filter_map(|(cell, tile)| Some((cell, tile?))))?;
        }
        Ok(layer)
    }
}
