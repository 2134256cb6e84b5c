//! Quads to pixels: texture pages, batches and passes, on any `wgpu::TextureView`.

mod batcher;
mod bindings;
mod draw_call;
mod drawn;
mod filters;
mod gpu;
mod instances;
mod mipmaps;
mod offscreen;
mod pages;
mod passes;
mod pipelines;
mod renderer;
mod screen;
mod shot;
mod surfaces;

pub use draw_call::{BatchBreak, DrawCall};
pub use gpu::Backend;
pub use renderer::{FrameStats, Renderer, Target};
pub(crate) use screen::Screen;
pub(crate) use shot::{Plate, Scenery, Shot};

/// How many pages one draw call can use. A mask and a material's textures are among them.
const SLOTS: usize = 12;
