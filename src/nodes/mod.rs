//! The kinds of node.

mod color_rect;
mod group;
mod label;
mod sprite;

pub use color_rect::ColorRect;
pub use group::Group;
pub use label::{Align, Label, Span, VerticalAlign};
pub use sprite::Sprite;
