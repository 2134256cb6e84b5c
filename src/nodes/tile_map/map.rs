//! A map as a node, with a child for each of its layers.

use super::TileSprite;
use crate::assets::map::{
    ImageLayer, LayerContent, MapLayer, MapObject, MapText, ObjectShape, TileMap,
};
use crate::geometry::Rect;
use crate::nodes::{Align, Group, Label, RepeatingSprite, Sprite};
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, HitArea, Id, Layer, Node, Tree};
use glam::Vec2;

/// How far an image layer that repeats reaches each way. Up to here, `f32` holds half points.
const ENDLESS: f32 = (1 << 21) as f32;

/// The map's own node draws nothing.
impl Content for TileMap {
    fn extent(&self, _: Vec2) -> Rect {
        Rect::default()
    }

    fn paint(&self, _: Vec2, _: &mut Brush) {}

    fn covers(&self, _: Vec2, _: Vec2) -> bool {
        false
    }
}

/// It is anchored at its bottom-left corner. Each layer's node has the layer's name. Objects that
/// are tiles or text become nodes too, with the object's name; see [`Tree::find_map_object`].
impl Build for TileMap {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node { content_size: self.grid.size(), cascade_color: true, ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| {
            if self.is_infinite {
                tree.set_hit_area(id, HitArea::Rect(self.bounds()));
            }
            self.add_layers_to(tree, id);
            tree.set_content(id, self, BlendMode::Normal);
        })
    }
}

impl Build for &TileMap {
    type Kind = TileMap;

    fn into_blueprint(self) -> Blueprint<TileMap> {
        self.clone().into_blueprint()
    }
}

impl TileMap {
    pub(super) fn add_layers_to(&self, tree: &mut Tree, id: Id) {
        self.add_layers(tree, id, &self.layers, self.parallax_origin);
    }

    /// `origin` is the parallax origin, in `parent`'s space.
    fn add_layers(&self, tree: &mut Tree, parent: Id, layers: &[MapLayer], origin: Vec2) {
        for layer in layers {
            let id = match &layer.content {
                LayerContent::Tiles(tiles) => tree.add(parent, tiles.clone()).untyped(),
                _ => tree.add(parent, Group.with(|node| node.cascade_color = true)),
            };
            let node = &mut tree[id];
            (node.position, node.visible) = (layer.offset, layer.visible);
            (node.color, node.opacity) = (layer.tint, layer.opacity);
            tree.set_name(id, named(&layer.name));
            if layer.parallax != Vec2::ONE {
                tree.set_layer(id, Layer::ParallaxAbout { fraction: layer.parallax, origin });
            }
            match &layer.content {
                LayerContent::Tiles(_) | LayerContent::Image(None) => {}
                LayerContent::Image(Some(image)) => self.add_image(tree, id, image),
                LayerContent::Group(inner) => {
                    self.add_layers(tree, id, inner, origin - layer.offset)
                }
                LayerContent::Objects(layer) => {
                    tree.set_y_sorted(id, layer.is_y_sorted);
                    layer.objects.iter().for_each(|object| self.add_object(tree, id, object));
                }
            }
        }
    }

    fn add_image(&self, tree: &mut Tree, layer: Id, ImageLayer { texture, repeats }: &ImageLayer) {
        let (size, corner) = (texture.size(), Vec2::Y * (self.grid.size() - texture.size()));
        let reach = Vec2::select(*repeats, (ENDLESS / size).floor() * size, Vec2::ZERO);
        let id = match repeats.any() {
            true => tree.add(layer, RepeatingSprite::new(texture)).untyped(),
            false => tree.add(layer, Sprite::new(texture)).untyped(),
        };
        tree.set_hit_area(id, HitArea::None);
        let node = &mut tree[id];
        (node.anchor, node.position, node.content_size) =
            (Vec2::ZERO, corner - reach, size + 2.0 * reach);
    }

    fn add_object(&self, tree: &mut Tree, layer: Id, object: &MapObject) {
        let id = match &object.shape {
            &ObjectShape::Tile(tile) if self.tilesets.locate(tile).is_some() => {
                let mut sprite = TileSprite::new(&self.tilesets, tile);
                sprite.is_hexagonal = self.grid.is_hexagonal();
                tree.add(layer, sprite.size(object.size.x, object.size.y)).untyped()
            }
            ObjectShape::Text(text) => {
                // A label that does not wrap is as large as its text, so a node stands for its box.
                let frame =
                    Group.size(object.size.x, object.size.y).with(|node| node.cascade_color = true);
                let frame = tree.add(layer, frame);
                tree.add(frame, label(text, object.size));
                frame
            }
            _ => return,
        };
        let node = &mut tree[id];
        (node.position, node.anchor, node.rotation) =
            (object.position, object.anchor, object.rotation);
        (node.visible, node.opacity) = (object.visible, object.opacity);
        tree.set_name(id, named(&object.name));
        tree.set_map_object_id(id, Some(object.id));
    }
}

fn named(name: &str) -> Option<&str> {
    Some(name).filter(|name| !name.is_empty())
}

fn label(text: &MapText, size: Vec2) -> Blueprint<Label> {
    let align =
        [Align::Left, Align::Center, Align::Right][((text.alignment.x * 2.0) as usize).min(2)];
    let mut label = Label::new(&text.text).font_size(text.font_size).align(align);
    label = if text.bold { label.bold() } else { label };
    label = if text.italic { label.italic() } else { label };
    label = if text.wraps { label.wrap(size.x) } else { label };
    label
        .anchor(text.alignment.x, text.alignment.y)
        .position(text.alignment * size)
        .color(text.color)
}

impl Tree {
    /// The node that shows the object with this [id](MapObject::id). Only tiles and text have one.
    #[track_caller]
    pub fn find_map_object<T>(&self, map: Id<T>, object_id: u32) -> Option<Id> {
        // Another map within this one numbers its objects afresh.
        let is_own = |node: Id| {
            let above = std::iter::successors(self.parent(node), |&id| self.parent(id));
            above.take_while(|&id| id != map.untyped()).all(|id| self.map_as_added(id).is_none())
        };
        let mut nodes = self.descendants(map).into_iter();
        nodes.find(|&node| self.map_object_id(node) == Some(object_id) && is_own(node))
    }

    /// The map that a node was made from, for its objects and properties. Tiles that have been set
    /// since are in the [layers' own nodes](Self::tiles).
    #[track_caller]
    pub fn map_as_added<T>(&self, id: Id<T>) -> Option<&TileMap> {
        self.content(id.untyped())
    }
}
