//! A tile map, as its editor would show it.

use nucifera::map::{LayerContent, MapLayer, ObjectShape};
use nucifera::prelude::*;

const OUTLINE: Color = Color::rgba(255, 255, 255, 200);

/// Adds the map with no parallax, so that it can be seen whole, and returns the area that it covers.
pub fn add(tree: &mut Tree, parent: Id, map: &TileMap) -> Rect {
    fn flatten(layer: &mut MapLayer) {
        layer.parallax = Vec2::ONE;
        if let LayerContent::Group(layers) = &mut layer.content {
            layers.iter_mut().for_each(flatten);
        }
    }
    let mut flat = map.clone();
    flat.layers.iter_mut().for_each(flatten);
    tree.add(parent, flat);
    let Rect { min, max } = map.bounds_with_offsets();
    Rect { min, max: min + (max - min).ceil().max(Vec2::ONE) }
}

/// Marks the objects that draw nothing of their own.
pub fn outline_objects(tree: &mut Tree, parent: Id, map: &TileMap) {
    let width = map.grid.cell_size.min_element() / 16.0;
    for object in map.objects().filter(|object| object.visible) {
        let shape = match object.shape {
            ObjectShape::Tile(_) | ObjectShape::Text(_) => continue,
            ObjectShape::Polyline(_) => Shape::polyline(object.outline()),
            _ if object.bounding_box().size() == Vec2::ZERO => {
                tree.add(
                    parent,
                    Shape::circle(3.0 * width).fill(OUTLINE).position(object.position),
                );
                continue;
            }
            _ => Shape::polygon(object.outline()),
        };
        tree.add(parent, shape.stroke(width, OUTLINE));
    }
}

pub fn summary(map: &TileMap) -> String {
    let (cells, layers) = (map.grid.cells, map.all_layers().count());
    let size =
        if map.is_infinite { "infinite".into() } else { format!("{}×{}", cells.x, cells.y) };
    format!("{size}, layers: {layers}, objects: {}", map.objects().count())
}
