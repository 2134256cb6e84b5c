//! Draws one frame to a texture and saves it.

use crate::{Outcome, Program, SIZE};
use nucifera::{image, wgpu};
use std::path::Path;

pub fn save(path: &Path) -> Outcome {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let mut program = Program::new(&adapter, format)?;

    let (width, height) = SIZE;
    let texture = program.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    program.update(1.0, None);
    program.draw(&texture)?;

    let row = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = program.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(row * height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    let mut encoder = program.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
    program.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    program.device.poll(wgpu::PollType::wait_indefinitely())?;

    let padded = buffer.get_mapped_range(..)?;
    let rows = padded.chunks(row as usize).flat_map(|row| &row[..4 * width as usize]);
    let pixels: Vec<u8> = rows.copied().collect();
    Ok(image::save_buffer(path, &pixels, width, height, image::ColorType::Rgba8)?)
}
