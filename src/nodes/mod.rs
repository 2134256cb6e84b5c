//! The kinds of node.

mod color_rect;
mod group;
mod sprite;

pub use color_rect::ColorRect;
pub use group::Group;
pub use sprite::Sprite;
