//! Quads to pixels: texture pages, batches and passes, on any `wgpu::TextureView`.

mod batcher;
mod bindings;
mod gpu;
mod instances;
mod mipmaps;
mod offscreen;
mod pages;
mod pipelines;
mod renderer;
mod screen;
mod shot;

pub use gpu::Backend;
pub use renderer::{FrameStats, Renderer, Target};
pub(crate) use screen::Screen;
pub(crate) use shot::{Plate, Scenery, Shot};

/// How many pages one draw call can use. WebGL2 allows 16 textures; the rest are for materials.
const SLOTS: usize = 12;
