//! Spaces, rectangles, shapes, colour and the resolution policies.

mod angle;
mod blend;
mod bounds;
mod color;
mod color_text;
mod matrix;
mod point;
mod rect;
mod shape;
mod view;

pub(crate) use angle::{angle_of, heading, rotation_matrix, wrap_degrees};
pub use blend::{BlendFactor, BlendMode};
pub(crate) use bounds::Bounds;
pub use color::Color;
pub use matrix::AffineExt;
pub(crate) use matrix::{invert, narrow, widen};
pub use point::{ScreenPoint, WorldPoint};
pub use rect::Rect;
pub(crate) use shape::{Shape, polygon_contains};
pub(crate) use view::Design;
pub use view::{ResolutionPolicy, View};
