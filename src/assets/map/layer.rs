//! A map's layers, of every kind.

use super::{MapObject, Properties, TileLayer};
use crate::assets::Texture;
use crate::geometry::Color;
use glam::{BVec2, Vec2};

/// A layer of a map: the settings that every kind has, and its content. A group's opacity, tint,
/// offset and parallax add to those of the layers in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its node has this name too.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its pictures.
    pub tint: Color,
    /// Where its own space starts in its group's or the map's, y up.
    pub offset: Vec2,
    /// The fraction of a camera's travel that it follows.
    pub parallax: Vec2,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: LayerContent,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerContent {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// Objects.
    Objects(ObjectLayer),
    /// One picture, or none if the map names none.
    Image(Option<ImageLayer>),
    /// More layers, back to front.
    Group(Vec<MapLayer>),
}

/// The objects of a layer.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias = "TMXObjectGroup")]
pub struct ObjectLayer {
    /// In the order of the file.
    pub objects: Vec<MapObject>,
    /// Whether lower objects are drawn in front, which Tiled calls top-down.
    pub is_y_sorted: bool,
}

/// A picture whose top-left corner is at the top-left of the map, but for the layer's offset.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageLayer {
    /// The picture.
    pub texture: Texture,
    /// Whether it repeats for ever along each axis.
    pub repeats: BVec2,
}

impl MapLayer {
    /// A layer that is shown as it is.
    pub fn new(name: impl Into<String>, content: LayerContent) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            properties: Properties::new(),
            content,
        }
    }

    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let LayerContent::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    /// Its objects, which only an object layer has.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerContent::Objects(layer) = &self.content { &layer.objects } else { &[] }
    }

    /// The layers in it, which only a group has.
    pub fn layers(&self) -> &[Self] {
        if let LayerContent::Group(layers) = &self.content { layers } else { &[] }
    }
}
