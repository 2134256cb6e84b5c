//! Layers of every kind.

use super::element::Element;
use super::objects::Space;
use super::{Reader, properties};
use crate::assets::file::AssetFile;
use crate::assets::map::{ImageLayer, LayerContent, MapLayer, ObjectLayer};
use crate::geometry::Color;
use glam::BVec2;

impl Reader {
    /// Those of a map or a group.
    pub(super) fn layers(
        &mut self,
        file: &AssetFile,
        parent: &Element,
    ) -> Result<Vec<MapLayer>, String> {
        let read =
            |element: &Element| self.layer(file, element).map_err(|cause| element.blame(cause));
        parent.children.iter().map(read).filter_map(Result::transpose).collect()
    }

    /// `None` for an element that is not a layer.
    fn layer(&mut self, file: &AssetFile, element: &Element) -> Result<Option<MapLayer>, String> {
        let mut offset = element.pair("offsetx", "offsety", 0.0)?;
        let content = match &*element.tag {
            "layer" => LayerContent::Tiles(self.tile_layer(element)?),
            "group" => LayerContent::Group(self.layers(file, element)?),
            "objectgroup" => {
                let order = element.choice("draworder", &[("topdown", true), ("index", false)])?;
                let objects = self.objects(file, element, Space::Map)?;
                LayerContent::Objects(ObjectLayer { objects, is_y_sorted: order.unwrap_or(true) })
            }
            "imagelayer" => {
                // Before there were offsets, an image layer had a position.
                if element.value("offsetx").is_none() && element.value("offsety").is_none() {
                    offset = element.pair("x", "y", 0.0)?;
                }
                let [x, y] = ["repeatx", "repeaty"].map(|key| element.flag(key));
                let repeats = BVec2::new(x?.unwrap_or(false), y?.unwrap_or(false));
                LayerContent::Image(
                    self.image(file, element)?.map(|texture| ImageLayer { texture, repeats }),
                )
            }
            _ => return Ok(None),
        };
        Ok(Some(MapLayer {
            class: element.class(),
            visible: element.flag("visible")?.unwrap_or(true),
            opacity: element.number("opacity")?.unwrap_or(1.0),
            tint: element.color("tintcolor")?.unwrap_or(Color::WHITE),
            offset: self.offset(offset),
            parallax: element.pair("parallaxx", "parallaxy", 1.0)?,
            properties: properties::read(file, element)?,
            ..MapLayer::new(element.name(), content)
        }))
    }
}
