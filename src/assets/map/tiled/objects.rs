//! Objects, and the templates that they are made from.

use super::element::{Element, gid, number, whole};
use super::{Reader, properties};
use crate::assets::file::AssetFile;
use crate::assets::map::{MapObject, MapText, ObjectShape, Orientation, Properties, Tile};
use crate::assets::sheet::shortened;
use crate::error::Cause;
use crate::geometry::Color;
use glam::{Mat2, Vec2, vec2};
use std::sync::Arc;

/// What an object's coordinates are measured in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Map,
    /// A tile's picture, which is this many points high.
    Picture {
        height: f32,
    },
}

/// What a file says of an object, in its own pixels, y down. A template fills in the rest.
#[derive(Clone, Default)]
pub(super) struct Template {
    name: Option<String>,
    class: Option<String>,
    width: Option<f32>,
    height: Option<f32>,
    rotation: Option<f32>,
    opacity: Option<f32>,
    visible: Option<bool>,
    shape: Option<ObjectShape>,
    properties: Properties,
}

impl Template {
    fn read(file: &AssetFile, object: &Element) -> Result<Self, String> {
        Ok(Self {
            name: object.string("name").map(Into::into),
            class: Some(object.class()).filter(|class| !class.is_empty()),
            width: object.number("width")?,
            height: object.number("height")?,
            rotation: object.number("rotation")?,
            opacity: object.number("opacity")?,
            visible: object.flag("visible")?,
            shape: shape(object)?,
            properties: properties::read(file, object)?,
        })
    }

    fn over(mut self, base: &Self) -> Self {
        self.properties.inherit(&base.properties);
        Self {
            name: self.name.or_else(|| base.name.clone()),
            class: self.class.or_else(|| base.class.clone()),
            width: self.width.or(base.width),
            height: self.height.or(base.height),
            rotation: self.rotation.or(base.rotation),
            opacity: self.opacity.or(base.opacity),
            visible: self.visible.or(base.visible),
            shape: self.shape.or_else(|| base.shape.clone()),
            properties: self.properties,
        }
    }

    /// About how many bytes a copy takes.
    fn weight(&self) -> usize {
        let names = [&self.name, &self.class].into_iter().flatten().map(String::len).sum::<usize>();
        let shape = match &self.shape {
            Some(ObjectShape::Polygon(points) | ObjectShape::Polyline(points)) => {
                size_of_val(&points[..])
            }
            Some(ObjectShape::Text(text)) => text.text.len() + text.font_family.len(),
            _ => 0,
        };
        names + shape + self.properties.weight()
    }
}

impl Reader {
    pub(super) fn objects(
        &mut self,
        file: &AssetFile,
        group: &Element,
        space: Space,
    ) -> Result<Vec<MapObject>, String> {
        let read = |object: &Element| {
            self.object(file, object, space).map_err(|cause| object.blame(cause))
        };
        group.children("object").map(read).collect()
    }

    fn object(
        &mut self,
        file: &AssetFile,
        element: &Element,
        space: Space,
    ) -> Result<MapObject, String> {
        let own = Template::read(file, element)?;
        let whole = self.completed(file, element, own)?;
        let mut object = MapObject {
            id: element.count("id")?.unwrap_or(0),
            name: whole.name.unwrap_or_default(),
            class: whole.class.unwrap_or_default(),
            size: vec2(whole.width.unwrap_or(0.0), whole.height.unwrap_or(0.0)) / self.density,
            rotation: whole.rotation.unwrap_or(0.0),
            opacity: whole.opacity.unwrap_or(1.0),
            visible: whole.visible.unwrap_or(true),
            shape: whole.shape.unwrap_or_default(),
            properties: whole.properties,
            ..MapObject::default()
        };
        let is_slanted = space == Space::Map && self.grid.orientation == Orientation::Isometric;
        match &mut object.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                points.iter_mut().for_each(|point| *point = self.offset(*point));
                object.size = Vec2::ZERO;
            }
            ObjectShape::Text(text) => text.font_size /= self.density,
            &mut ObjectShape::Tile(tile) => self.take_from_tile(&mut object, tile, is_slanted)?,
            ObjectShape::Rectangle | ObjectShape::Ellipse
                if is_slanted && object.size != Vec2::ZERO =>
            {
                (object.shape, object.size) =
                    (ObjectShape::Polygon(object.unplaced_outline()), Vec2::ZERO);
            }
            _ => {}
        }
        let (position, top) = (self.offset(element.pair("x", "y", 0.0)?), self.grid.size().y);
        object.position = match space {
            Space::Picture { height } => position + Vec2::Y * height,
            Space::Map if is_slanted => {
                // Along both of the ground's axes, a cell is as long as its picture is high.
                let across = self.grid.cell_size.x / self.grid.cell_size.y / 2.0;
                let slant = Mat2::from_cols(vec2(across, -0.5), vec2(across, 0.5));
                if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) =
                    &mut object.shape
                {
                    points.iter_mut().for_each(|point| *point = slant * *point);
                }
                slant * position + vec2(self.grid.center_of((0, 0)).x, top)
            }
            Space::Map => position + Vec2::Y * top,
        };
        Ok(object)
    }

    fn take_from_tile(
        &mut self,
        object: &mut MapObject,
        tile: Tile,
        is_slanted: bool,
    ) -> Result<(), String> {
        let (tileset, id) = self
            .tilesets
            .locate(tile)
            .ok_or_else(|| format!("no tileset has tile {}", tile.number()))?;
        let (info, natural) =
            (tileset.info(id), tileset.face(id).map_or(Vec2::ZERO, |face| face.size));
        self.budget.spend(info.class.len() + info.properties.weight())?;
        object.anchor =
            tileset.object_anchor.unwrap_or(vec2(if is_slanted { 0.5 } else { 0.0 }, 0.0));
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), natural, object.size);
        object.properties.inherit(&info.properties);
        if object.class.is_empty() {
            object.class.clone_from(&info.class);
        }
        Ok(())
    }

    /// What an object says, over what any template that it names does.
    fn completed(
        &mut self,
        file: &AssetFile,
        object: &Element,
        own: Template,
    ) -> Result<Template, String> {
        let Some(name) = object.string("template") else { return Ok(own) };
        let key = (file.path().to_owned(), name.to_string());
        let template = match self.templates.get(&key) {
            Some(template) => template.clone(),
            None => {
                let read = file.part(&*name, |file| self.template(file));
                let template = Arc::new(read.map_err(|error| error.to_string())?);
                self.templates.entry(key).or_insert(template).clone()
            }
        };
        self.budget.spend(template.weight())?;
        Ok(own.over(&template))
    }

    fn template(&mut self, file: &AssetFile) -> Result<Template, Cause> {
        self.budget.spend(file.bytes().len())?;
        let root = Element::parse(file, "template")?;
        let object = root.child("object").ok_or("it has no object")?;
        let mut own = Template::read(file, object).map_err(|cause| object.blame(cause))?;
        // It numbers its tile by a tileset of its own.
        if let Some(ObjectShape::Tile(tile)) = &mut own.shape {
            let tileset =
                root.child("tileset").ok_or("its object is a tile, but it has no tileset")?;
            let (own_first, first) =
                (tileset.count("firstgid")?.unwrap_or(1), self.borrow_tileset(file, tileset)?);
            let renumbered =
                tile.number().checked_sub(own_first).and_then(|id| tile.renumbered(first + id));
            *tile =
                renumbered.ok_or_else(|| format!("its tileset has no tile {}", tile.number()))?;
        }
        Ok(self.completed(file, object, own)?)
    }
}

fn shape(object: &Element) -> Result<Option<ObjectShape>, String> {
    let is =
        |kind| Ok::<_, String>(object.child(kind).is_some() || object.flag(kind)? == Some(true));
    let tile =
        object.read("gid", "a tile's gid", |text| gid(whole(text)?))?.and_then(Tile::from_gid);
    Ok(if let Some(tile) = tile {
        Some(ObjectShape::Tile(tile))
    } else if let Some(points) = corners(object, "polygon")? {
        Some(ObjectShape::Polygon(points))
    } else if let Some(points) = corners(object, "polyline")? {
        Some(ObjectShape::Polyline(points))
    } else if let Some(element) = object.child("text") {
        Some(ObjectShape::Text(text(element)?))
    } else if is("ellipse")? {
        Some(ObjectShape::Ellipse)
    } else {
        is("point")?.then_some(ObjectShape::Point)
    })
}

fn corners(object: &Element, kind: &str) -> Result<Option<Vec<Vec2>>, String> {
    let Some(list) = object.child(kind) else {
        let tag = format!("{kind} corner");
        let points: Result<Vec<_>, _> =
            object.children(&tag).map(|corner| corner.pair("x", "y", 0.0)).collect();
        return Ok(Some(points?).filter(|points| !points.is_empty()));
    };
    let point = |pair: &str| {
        let read = pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
        read.ok_or_else(|| {
            format!("a corner of its {kind} is \"{}\", not like 1,2", shortened(pair))
        })
    };
    list.string("points")
        .unwrap_or_default()
        .split_whitespace()
        .map(point)
        .collect::<Result<_, _>>()
        .map(Some)
}

fn text(element: &Element) -> Result<MapText, String> {
    let across = [("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)];
    let up = [("top", 1.0), ("center", 0.5), ("bottom", 0.0)];
    Ok(MapText {
        text: element.string("text").map_or_else(|| element.text.clone(), Into::into),
        font_family: element.string("fontfamily").unwrap_or_default().into(),
        font_size: element.number("pixelsize")?.unwrap_or(MapText::default().font_size),
        color: element.color("color")?.unwrap_or(Color::BLACK),
        bold: element.flag("bold")?.unwrap_or(false),
        italic: element.flag("italic")?.unwrap_or(false),
        wraps: element.flag("wrap")?.unwrap_or(false),
        alignment: vec2(
            element.choice("halign", &across)?.unwrap_or(0.0),
            element.choice("valign", &up)?.unwrap_or(1.0),
        ),
    })
}
