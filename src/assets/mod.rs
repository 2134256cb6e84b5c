//! Files to plain data.

mod background;
mod cache;
mod chore;
mod file;
mod font;
mod library;
mod limits;
pub(crate) mod map;
mod material;
mod name;
mod particles;
mod picture;
mod preload;
mod property_list;
mod raw;
#[cfg(feature = "reload")]
mod reload;
mod search;
mod shader;
mod sheet;
mod sound;
mod source;
mod store;
mod task;
mod texture;
#[cfg(feature = "reload")]
mod watch;
mod written;

pub use cache::Assets;
pub(crate) use chore::Chore;
pub(crate) use file::{Asset, AssetFile};
pub use font::Font;
pub(crate) use font::{BitmapFace, Face, OutlineFace};
pub(crate) use library::WeakCache;
pub use limits::MAX_PARTICLES;
pub use limits::MAX_TEXTURE_SIDE;
pub(crate) use limits::check_file_size;
pub(crate) use limits::check_image_size;
pub use material::{Material, Uniform};
pub use particles::EffectFile;
pub(crate) use particles::WrittenEffect;
pub use particles::{Burst, Orbit, ParticleEffect, ParticlePicture, Placement, Varied, vary};
pub(crate) use picture::{load_image, save_png, unpremultiply};
pub use preload::{Manifest, Preload};
#[cfg(any(target_family = "wasm", target_os = "android"))]
pub(crate) use search::SHIPPED;
pub use shader::Shader;
pub(crate) use shader::{MAX_UNIFORM_BYTES, Program};
pub use sheet::{Animation, AnimationFrame, Grid, Loops, Slice, SpriteFrame, SpriteSheet};
pub(crate) use sheet::{Cut, Vertex, nearest_names};
pub use sound::Sound;
pub use source::AssetSource;
#[cfg(target_family = "wasm")]
pub(crate) use source::Embedded;
pub(crate) use source::read_file;
pub(crate) use task::{Task, catch_panic};
pub(crate) use texture::WeakTexture;
pub use texture::{Texture, TextureFilter};
pub(crate) use written::{Loader, Namer, Sparse, Storable, TextOr, is_default, written_as_it_is};
pub(crate) use written::{WrittenFont, WrittenFrame, WrittenTexture};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread leaves nothing half changed here, so its poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
