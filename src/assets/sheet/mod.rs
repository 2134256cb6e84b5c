//! Sprite sheets and frame animations: one file per format, read into one model.

mod animation;
mod animation_plist;
mod aseprite;
mod contents;
mod frame;
mod grid;
mod load;
mod named;
mod packed;
mod page;
#[cfg(feature = "reload")]
mod refresh;
mod sheet_plist;
mod slice;
mod sprite_sheet;
mod texture_packer;

pub use animation::{Animation, AnimationFrame, Loops};
pub use frame::SpriteFrame;
pub(crate) use frame::{Cut, Vertex};
pub use grid::Grid;
pub(crate) use named::nearest_names;
pub(super) use named::shortened;
pub(super) use page::SheetPage;
pub use slice::Slice;
pub use sprite_sheet::SpriteSheet;

/// Adds to a cause the thing in the file that it is about, such as `frame "ace"`.
fn within(kind: &str, name: &str, cause: impl std::fmt::Display) -> String {
    format!("{kind} \"{}\": {cause}", named::shortened(name))
}
