//! Pictures drawn with no window, and reading them back.

use super::gpu::{Gpu, graphics_error};
use crate::Result;
use crate::assets::unpremultiply;
use glam::UVec2;
use image::RgbaImage;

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
    let stride = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.buffer(
        "readback",
        u64::from(stride) * u64::from(texture.height()),
        wgpu::BufferUsages::MAP_READ,
    );
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    // A failure shows when the range is asked for.
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
    gpu.queue.submit([encoder.finish()]);
    gpu.wait()?;
    let padded = buffer.get_mapped_range(..).map_err(graphics_error)?;
    let mut image = RgbaImage::new(texture.width(), texture.height());
    for (row, padded) in
        image.chunks_exact_mut(4 * texture.width() as usize).zip(padded.chunks(stride as usize))
    {
        row.copy_from_slice(&padded[..row.len()]);
    }
    unpremultiply(&mut image);
    Ok(image)
}
