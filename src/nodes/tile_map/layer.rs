//! A tile layer as a node.

use super::Playing;
use super::paint::{covers, paint_layer};
use crate::Error;
use crate::Result;
use crate::assets::map::{Orientation, TileLayer};
use crate::assets::nearest_names;
use crate::geometry::Rect;
use crate::tree::{Blueprint, Brush, Build, Content, HitArea, Id, Node, Tree};
use glam::Vec2;

impl Content for Playing<TileLayer> {
    fn extent(&self, _: Vec2) -> Rect {
        self.tiles.extent()
    }

    fn paint(&self, _: Vec2, brush: &mut Brush) {
        paint_layer(&self.tiles, self.seconds.get(), brush);
    }

    fn covers(&self, _: Vec2, point: Vec2) -> bool {
        let (lattice, point) = (self.tiles.grid().lattice(), point.as_dvec2());
        let (first, last) = self.tiles.spots_reaching(point, point);
        self.tiles.cells().between(first, last).any(|(spot, tile)| {
            let within = (point - lattice.corner(spot)).as_vec2();
            self.tiles.placement(tile).is_some_and(|(_, placement)| {
                covers(self.tiles.tilesets(), tile, self.seconds.get(), placement, within)
            })
        })
    }

    /// A tile stands on the bottom of a rectangle, and on the middle of a diamond or a hexagon.
    fn row_in_front_of(&self, y: f32) -> Option<i32> {
        let grid = self.tiles.grid();
        let rise =
            if grid.orientation == Orientation::Orthogonal { 0.0 } else { grid.cell_size.y / 2.0 };
        let line = grid.lattice().line_at(f64::from(y) - f64::from(rise)).floor() + 1.0;
        Some((line as i32).clamp(i32::MIN + 1, i32::MAX - 1))
    }
}

/// It is anchored at its bottom-left corner and is not hit, so that what lies behind it can be.
/// Make it [y-sorted](Build::y_sorted) and its children stand among its rows.
impl Build for TileLayer {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node { content_size: self.grid().size(), ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| self.show_on(tree, id))
    }
}

impl TileLayer {
    pub(super) fn show_on(self, tree: &mut Tree, id: Id) {
        tree.set_hit_area(id, HitArea::None);
        // Even with no animations, since the game may put a layer that has some in its place.
        Playing::show(tree, id, self, true);
    }
}

impl Tree {
    /// The oldest tile layer with this name anywhere under a map's node.
    ///
    /// # Errors
    /// If there is none.
    #[doc(alias = "getLayer")]
    #[track_caller]
    pub fn find_tile_layer<T>(&self, map: Id<T>, name: &str) -> Result<Id<TileLayer>> {
        let mut layers = self.descendants(map);
        layers.retain(|&id| self.content::<Playing<TileLayer>>(id).is_some());
        let found = layers.iter().find(|&&id| self.name(id) == Some(name));
        found.map(|id| id.cast()).ok_or_else(|| {
            let others = nearest_names(name, layers.iter().filter_map(|&id| self.name(id)));
            Error::other(format!("the map has no tile layer \"{name}\"{others}"))
        })
    }

    /// A layer's tiles as they are now, to read or to move boxes against.
    ///
    /// # Panics
    /// If the node is not a tile layer.
    #[track_caller]
    pub fn tiles<T>(&self, layer: Id<T>) -> &TileLayer {
        match self.content::<Playing<TileLayer>>(layer.untyped()) {
            Some(playing) => &playing.tiles,
            None => panic!("node {layer:?} is not a tile layer"),
        }
    }

    /// A layer's tiles, to change.
    ///
    /// # Panics
    /// If the node is not a tile layer.
    #[track_caller]
    pub fn tiles_mut<T>(&mut self, layer: Id<T>) -> &mut TileLayer {
        self.tiles(layer);
        &mut self.content_mut::<Playing<TileLayer>>(layer.untyped()).tiles
    }
}
