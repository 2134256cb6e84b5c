//! Sprite sheets and frame animations: one file per format, read into one model.

mod frame;

pub(crate) use frame::Cut;
pub use frame::SpriteFrame;
