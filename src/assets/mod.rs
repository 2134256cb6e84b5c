//! Files to plain data.

mod cache;
mod picture;
mod store;
mod texture;

pub use cache::Assets;
pub use picture::MAX_TEXTURE_SIDE;
pub(crate) use picture::{load_image, save_png};
pub(crate) use texture::WeakTexture;
pub use texture::{Texture, TextureFilter};
