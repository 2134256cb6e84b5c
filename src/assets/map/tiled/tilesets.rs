//! Tilesets, in a map or in files of their own, and the images that maps name.

use super::element::Element;
use super::objects::Space;
use super::{Reader, properties};
use crate::assets::Texture;
use crate::assets::file::AssetFile;

use crate::assets::map::{
    Collision, MapObject, ObjectShape, Outline, Properties, TileFace, TileFrame, TileInfo, Tileset,
    Tilesets,
};
use crate::error::Cause;

use glam::{UVec2, Vec2, vec2};

use std::path::PathBuf;
use std::sync::Arc;

const ANCHORS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 1.0))),
    ("top", Some(vec2(0.5, 1.0))),
    ("topright", Some(vec2(1.0, 1.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 0.0))),
    ("bottom", Some(vec2(0.5, 0.0))),
    ("bottomright", Some(vec2(1.0, 0.0))),
];

/// A tileset, and the file of its own that it came from, if any.
type Found = (Arc<Tileset>, Option<PathBuf>);

impl Reader {
    pub(super) fn add_tileset(
        &mut self,
        file: &AssetFile,
        element: &Element,
    ) -> Result<(), String> {
        let added = self.tileset(file, element).and_then(|found| {
            let first = element.count("firstgid")?.unwrap_or(self.tilesets.next_number());
            self.take_in(first, found)
        });
        added.map_err(|cause| element.blame(cause))
    }

    /// The number of the first tile of a tileset that a template names, which the map may not have.
    pub(super) fn borrow_tileset(
        &mut self,
        file: &AssetFile,
        element: &Element,
    ) -> Result<u32, String> {
        let found = self.tileset(file, element)?;
        if let Some(&first) = found.1.as_ref().and_then(|path| self.first_numbers.get(path)) {
            return Ok(first);
        }
        let first = self.tilesets.next_number();
        self.take_in(first, found).map(|()| first)
    }

    fn take_in(&mut self, first: u32, (tileset, path): Found) -> Result<(), String> {
        self.first_numbers.extend(path.map(|path| (path, first)));
        self.tilesets.insert_within(&mut self.budget, first, tileset)
    }

    fn tileset(&mut self, file: &AssetFile, element: &Element) -> Result<Found, String> {
        let Some(name) = element.string("source") else {
            return Ok((Tilesets::sealed(self.read_tileset(file, element)?), None));
        };
        let read = |file: &AssetFile| -> Result<Found, Cause> {
            let path = file.path().to_owned();
            self.budget.spend(file.bytes().len())?;
            if !self.tileset_files.contains_key(&path) {
                let (tileset, _) = self.tileset(file, &Element::parse(file, "tileset")?)?;
                self.tileset_files.insert(path.clone(), tileset);
            }
            Ok((self.tileset_files[&path].clone(), Some(path)))
        };
        file.part(&*name, read).map_err(|error| error.to_string())
    }

    fn read_tileset(&mut self, file: &AssetFile, element: &Element) -> Result<Tileset, String> {
        let mut tileset = Tileset::empty();
        (tileset.name, tileset.class) =
            (element.name(), element.string("class").unwrap_or_default().into());
        tileset.properties = properties::read(file, element)?;
        if let Some(offset) = element.child("tileoffset") {
            tileset.offset = self.offset(offset.pair("x", "y", 0.0)?);
        }
        tileset.object_anchor = element.choice("objectalignment", &ANCHORS)?.flatten();
        tileset.fits_cells =
            element.choice("tilerendersize", &[("tile", false), ("grid", true)])? == Some(true);
        let fill_modes = [("stretch", false), ("preserve-aspect-fit", true)];
        tileset.keeps_aspect = element.choice("fillmode", &fill_modes)? == Some(true);
        if let Some(texture) = self.image(file, element)? {
            let size = UVec2::new(
                element.required_count("tilewidth")?,
                element.required_count("tileheight")?,
            );
            let (margin, spacing) =
                (element.count("margin")?.unwrap_or(0), element.count("spacing")?.unwrap_or(0));
            tileset.cut_within(&mut self.budget, &texture, size, margin, spacing)?;
        }
        // Before Tiled 1.2, JSON had the tiles in an object, with their ids for keys.
        let keyed = element.children("tiles").flat_map(|tiles| &tiles.children);
        let mut tiles = Vec::new();
        for tile in element.children("tile").chain(keyed) {
            let id = tile.tag.parse().or_else(|_| tile.required_count("id"));
            let placed =
                id.and_then(|id| self.add_picture(file, tile, id, &mut tileset).map(|()| id));
            tiles.push((placed.map_err(|cause| tile.blame(cause))?, tile));
        }
        // Tiled keeps what was said of tiles that a smaller image no longer has.
        for (id, tile) in tiles {
            if let Some(&face) = tileset.face(id) {
                let info = self
                    .tile_info(file, tile, face, &tileset)
                    .map_err(|cause| tile.blame(cause))?;
                *tileset.info_mut(id) = info;
            }
        }
        let old_properties = element.value("tileproperties").and_then(|all| all.as_object());
        for (id, entries) in old_properties.into_iter().flatten() {
            if let Some(id) = id.parse().ok().filter(|&id| tileset.face(id).is_some()) {
                properties::add_untyped(
                    &mut tileset.info_mut(id).properties,
                    entries.as_object().into_iter().flatten(),
                );
            }
        }
        Ok(tileset)
    }

    /// For a tile of a collection, which has an image, or part of one, to itself.
    fn add_picture(
        &mut self,
        file: &AssetFile,
        tile: &Element,
        id: u32,
        tileset: &mut Tileset,
    ) -> Result<(), String> {
        let Some(texture) = self.image(file, tile)? else { return Ok(()) };
        let whole = texture.dimensions();
        let min = UVec2::new(tile.count("x")?.unwrap_or(0), tile.count("y")?.unwrap_or(0));
        let size = UVec2::new(
            tile.count("width")?.unwrap_or(whole.x),
            tile.count("height")?.unwrap_or(whole.y),
        );
        let max = min.saturating_add(size);
        if size.min_element() == 0 || max.cmpgt(whole).any() {
            return Err(format!(
                "it is empty or lies outside its image of {}x{}",
                whole.x, whole.y
            ));
        }
        tileset.make_room(&mut self.budget, id)?;
        tileset.put(id, &texture, [min.x, min.y, max.x, max.y].map(|texel| texel as u16));
        Ok(())
    }

    fn tile_info(
        &mut self,
        file: &AssetFile,
        tile: &Element,
        face: TileFace,
        tileset: &Tileset,
    ) -> Result<TileInfo, String> {
        let frames = tile.child("animation").unwrap_or(tile).children("frame").map(|frame| {
            let id = frame.required_count("tileid")?;
            tileset
                .face(id)
                .ok_or_else(|| format!("its animation shows tile {id}, which does not exist"))?;
            Ok(TileFrame { id, seconds: frame.required_count("duration")? as f32 / 1000.0 })
        });
        let animation = frames.collect::<Result<_, String>>()?;
        let space = Space::Picture { height: face.size.y };
        let objects = tile.child("objectgroup").map(|group| self.objects(file, group, space));
        let (objects, properties) =
            (objects.transpose()?.unwrap_or_default(), properties::read(file, tile)?);
        let collision = collision(&properties, &objects);
        Ok(TileInfo { class: tile.class(), properties, collision, animation, objects })
    }

    /// The image of a tileset, a tile or a layer, with its colour key made clear.
    pub(super) fn image(
        &mut self,
        file: &AssetFile,
        owner: &Element,
    ) -> Result<Option<Texture>, String> {
        let (name, key) = match owner.child("image") {
            Some(image) if image.child("data").is_some() => {
                return Err(
                    "its image is embedded, which Tiled does not save; keep it in a file".into()
                );
            }
            Some(image) => (image.string("source"), image.color("trans")?),
            None => (owner.string("image"), owner.color("transparentcolor")?),
        };
        let Some(name) = name else { return Ok(None) };
        let texture =
            file.texture(&*name).map_err(|error| error.to_string())?.with_density(self.density);
        let Some(key) = key else { return Ok(Some(texture)) };
        let entry = (texture, key);
        if !self.keyed_textures.contains_key(&entry) {
            self.budget.spend(entry.0.image().len())?;
            let keyed = entry.0.without_color(key);
            self.keyed_textures.insert(entry.clone(), keyed);
        }
        Ok(self.keyed_textures.get(&entry).cloned())
    }
}

/// A tile is its shapes, or else its whole cell, unless the properties `solid` and `one_way` of the
/// tile or of a shape say otherwise.
fn collision(properties: &Properties, objects: &[MapObject]) -> Collision {
    let is_solid = |properties: &Properties| properties.bool("solid") != Some(false);
    let is_one_way = properties.bool("one_way") == Some(true);
    let outline = |object: &MapObject| Outline {
        points: object.outline(),
        is_open: matches!(object.shape, ObjectShape::Polyline(_)),
        is_one_way: object.properties.bool("one_way").unwrap_or(is_one_way),
    };
    let shapes = || objects.iter().filter(|object| object.bounding_box().size() != Vec2::ZERO);
    if !is_solid(properties) {
        Collision::None
    } else if shapes().next().is_some() {
        Collision::Outlines(
            shapes().filter(|object| is_solid(&object.properties)).map(outline).collect(),
        )
    } else if is_one_way {
        Collision::OneWay
    } else {
        Collision::Solid
    }
}
