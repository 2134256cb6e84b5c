//! Tiled's files. Its XML and its JSON become the same [`Element`]s, which are then read once.

mod data;
mod element;
mod json;
mod layers;
mod objects;
mod properties;
mod tilesets;
mod xml;

use super::tile_map::{Loaded, each_tile_layer};
use super::{Orientation, RenderOrder, Stagger, TileGrid, TileLayer, TileMap, Tileset, Tilesets};
use crate::Result;
use crate::assets::file::AssetFile;
use crate::assets::limits::MapBudget;
use crate::assets::raw::Raw;
use crate::assets::{Assets, Texture};
use crate::error::Cause;
use crate::geometry::Color;
use element::Element;
use glam::{UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Assets {
    /// The map in a Tiled file, TMX or JSON, told apart by content. Changing it changes no other.
    ///
    /// # Errors
    /// If the file, or one that it names, is not found, is malformed or is past a limit.
    #[doc(alias = "createWithXML")]
    pub fn tile_map(&mut self, path: impl AsRef<Path>) -> Result<TileMap> {
        Ok(Loaded(self.load(path.as_ref())?).copy())
    }
}

impl Raw for TileMap {
    fn read(file: &AssetFile) -> Result<Arc<Self>, Cause> {
        let root = Element::parse(file, "map")?;
        let mut reader = Reader::new(file, &root)?;
        for tileset in root.children("tileset") {
            reader.add_tileset(file, tileset)?;
        }
        let mut layers = reader.layers(file, &root)?;
        // Templates may have brought tilesets in since the first layer was made.
        let model = TileLayer::new(reader.grid, reader.tilesets.clone());
        each_tile_layer(&mut layers, &mut |_, layer| layer.take_tilesets_of(&model));
        let origin = root.pair("parallaxoriginx", "parallaxoriginy", 0.0)?;
        Ok(Arc::new(Self {
            layers,
            path: Some(file.asked_name().to_owned()),
            is_infinite: root.flag("infinite")?.unwrap_or(false),
            background: root.color("backgroundcolor")?,
            parallax_origin: reader.offset(origin) + Vec2::Y * reader.grid.size(),
            class: root.class(),
            properties: properties::read(file, &root)?,
            ..Self::new(reader.grid, reader.tilesets)
        }))
    }
}

/// What is known of a map while it is read.
struct Reader {
    grid: TileGrid,
    /// The file's pixels to a point.
    density: f32,
    tilesets: Tilesets,
    /// Measuring the tilesets takes a while, so it is done for one layer and copied.
    empty_layer: Option<TileLayer>,
    budget: MapBudget,
    /// The tileset files that have been read.
    tileset_files: FxHashMap<PathBuf, Arc<Tileset>>,
    /// The number of the first tile of each of those that the map has taken in.
    first_numbers: FxHashMap<PathBuf, u32>,
    /// By the name of the file that names one, and that name.
    templates: FxHashMap<(PathBuf, String), Arc<objects::Template>>,
    keyed_textures: FxHashMap<(Texture, Color), Texture>,
}

impl Reader {
    fn new(file: &AssetFile, map: &Element) -> Result<Self, String> {
        Ok(Self {
            grid: grid(map, file.density())?,
            density: file.density(),
            tilesets: Tilesets::default(),
            empty_layer: None,
            budget: MapBudget::default(),
            tileset_files: FxHashMap::default(),
            first_numbers: FxHashMap::default(),
            templates: FxHashMap::default(),
            keyed_textures: FxHashMap::default(),
        })
    }

    /// From the file's pixels, y down.
    fn offset(&self, pixels: Vec2) -> Vec2 {
        // Subtracting keeps zero positive.
        vec2(pixels.x, 0.0 - pixels.y) / self.density
    }
}

fn grid(map: &Element, density: f32) -> Result<TileGrid, String> {
    let cells = UVec2::new(map.required_count("width")?, map.required_count("height")?);
    let mut pixels =
        UVec2::new(map.required_count("tilewidth")?, map.required_count("tileheight")?);
    if cells.max_element() > TileGrid::MAX_CELL as u32 {
        return Err(format!("a side of the map may be at most {} cells", TileGrid::MAX_CELL));
    }
    let is_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?.unwrap_or(false);
    let by_columns = map.choice("staggeraxis", &[("y", false), ("x", true)])?.unwrap_or(false);
    let stagger = match (by_columns, is_even) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    // Tiled keeps staggered cells on whole pixels, by rounding their sizes and slants down.
    let even = pixels & !1;
    let length = if by_columns { even.x } else { even.y };
    let side = map.count("hexsidelength")?.unwrap_or(0).min(length);
    let side = (side & !1) as f32 / density;
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal { stagger, side }),
    ];
    let orientation = map.choice("orientation", &orientations)?.unwrap_or_default();
    if matches!(orientation, Orientation::Staggered(_) | Orientation::Hexagonal { .. }) {
        pixels = even;
    }
    if pixels.min_element() == 0 {
        return Err("\"tilewidth\" or \"tileheight\" leaves the cells with no size".into());
    }
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
    ];
    let render_order = map.choice("renderorder", &orders)?.unwrap_or_default();
    Ok(TileGrid { cells, cell_size: pixels.as_vec2() / density, orientation, render_order })
}
