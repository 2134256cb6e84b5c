//! The kinds of node.

mod color_rect;
mod cutout;
mod group;
mod kind;
mod label;
mod mesh;
mod nine_slice;
mod particles;
mod progress;
mod repeating;
mod shape;
mod sprite;
mod tile_map;

pub use color_rect::ColorRect;
pub(crate) use color_rect::Solid;
pub use group::Group;
pub(crate) use kind::Kind;
pub use label::{Align, Label, LetterBox, Span, VerticalAlign};
pub use mesh::{Mesh, MeshVertex};
pub use nine_slice::NineSlice;
pub use particles::{Emitter, MotionStreak, Particle};
pub(crate) use particles::{EmitterSettings, StreakSettings};
pub use progress::{BarDirection, ProgressKind, ProgressSprite};
pub use repeating::RepeatingSprite;
pub use shape::{FillRule, Gradient, Ink, LineCap, LineJoin, Shape, ShapePath};
pub use sprite::Sprite;
pub(crate) use tile_map::MapNode;
pub use tile_map::TileSprite;
