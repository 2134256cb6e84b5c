//! Tile maps as plain data, and Tiled's files.

mod cells;
mod collision;
mod grid;
mod layer;
mod object;
mod property;
mod tile;
mod tile_layer;
mod tile_map;
mod tiled;
mod tileset;
mod tilesets;
mod written;

pub(crate) use cells::{Spot, coarse, tiles_of};
pub use collision::{Contact, MoveRules, Moved};
pub use grid::{Orientation, RenderOrder, Stagger, TileGrid};
pub use layer::{ImageLayer, LayerContent, MapLayer, ObjectLayer};
pub use object::{MapObject, MapText, ObjectShape};
pub use property::{Properties, Property};
pub use tile::Tile;
pub use tile_layer::TileLayer;
pub(crate) use tile_layer::posed;
pub use tile_map::TileMap;
pub(crate) use tileset::Face as TileFace;
pub use tileset::{Collision, Outline, TileFrame, TileInfo, Tileset};
pub use tilesets::Tilesets;
