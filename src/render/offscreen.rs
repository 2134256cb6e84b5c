//! Pictures drawn with no window, and reading them back.

use super::gpu::{Gpu, graphics_error};
use crate::Result;
use crate::assets::{Texture, unpremultiply};
use glam::UVec2;
use image::RgbaImage;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

/// A view of `size` that can be drawn to, sampled and read: `old`, if that fits.
pub(super) fn target(
    gpu: &Gpu,
    old: Option<wgpu::TextureView>,
    size: UVec2,
) -> Result<wgpu::TextureView> {
    use wgpu::TextureUsages as Usage;
    match old.filter(|old| size_of_view(old) == size) {
        Some(old) => Ok(old),
        None => Ok(gpu
            .texture(
                size,
                1,
                Usage::RENDER_ATTACHMENT
                    | Usage::TEXTURE_BINDING
                    | Usage::COPY_SRC
                    | Usage::COPY_DST,
            )?
            .create_view(&Default::default())),
    }
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// With straight alpha.
pub(super) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbaImage> {
    let reading = Reading::start(gpu, texture);
    gpu.wait()?;
    reading.finish()
}

/// Render textures on their way back from a browser's GPU, which cannot be waited for.
#[derive(Default)]
pub(super) struct Readings {
    under_way: Vec<(Texture, Reading)>,
    /// Those of the last frame that this one has yet to ask about.
    earlier: Vec<(Texture, Reading)>,
}

impl Readings {
    pub fn begin_frame(&mut self) {
        self.earlier = std::mem::take(&mut self.under_way);
    }

    /// Anywhere but in a browser, it is ready at once.
    pub fn poll(
        &mut self,
        gpu: &Gpu,
        key: &Texture,
        of: &wgpu::Texture,
    ) -> Poll<Result<RgbaImage>> {
        if !cfg!(target_family = "wasm") {
            return Poll::Ready(read(gpu, of));
        }
        let earlier = self.earlier.extract_if(.., |(other, _)| other == key).next();
        let reading = earlier.map_or_else(|| Reading::start(gpu, of), |(_, reading)| reading);
        if reading.has_arrived.load(Ordering::Relaxed) {
            return Poll::Ready(reading.finish());
        }
        self.under_way.push((key.clone(), reading));
        Poll::Pending
    }
}

struct Reading {
    buffer: wgpu::Buffer,
    size: UVec2,
    stride: u32,
    has_arrived: Arc<AtomicBool>,
}

impl Reading {
    fn start(gpu: &Gpu, texture: &wgpu::Texture) -> Self {
        let size = UVec2::new(texture.width(), texture.height());
        let stride = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(size.y);
        let buffer = gpu.buffer("readback", bytes, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        let has_arrived = Arc::<AtomicBool>::default();
        let signal = has_arrived.clone();
        // A failure shows when the range is asked for.
        let on_arrival = move |_| signal.store(true, Ordering::Relaxed);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., on_arrival);
        gpu.queue.submit([encoder.finish()]);
        Self { buffer, size, stride, has_arrived }
    }

    fn finish(self) -> Result<RgbaImage> {
        let padded = self.buffer.get_mapped_range(..).map_err(graphics_error)?;
        let mut image = RgbaImage::new(self.size.x, self.size.y);
        let rows = image.chunks_exact_mut(4 * self.size.x as usize);
        for (row, padded) in rows.zip(padded.chunks(self.stride as usize)) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        unpremultiply(&mut image);
        Ok(image)
    }
}
