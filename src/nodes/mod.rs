//! The kinds of node.

mod color_rect;
mod group;
mod label;
mod mesh;
mod shape;
mod sprite;

pub use color_rect::ColorRect;
pub use group::Group;
pub use label::{Align, Label, Span, VerticalAlign};
pub use mesh::{Mesh, MeshVertex};
pub use shape::{FillRule, Gradient, Ink, LineCap, LineJoin, Shape, ShapePath};
pub use sprite::Sprite;
