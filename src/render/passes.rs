//! Turns a frame's batches into render passes, one for each stretch that shares a target.

use super::batcher::{Batch, Batcher};
use super::bindings::Bindings;
use super::offscreen::size_of_view;
use super::pipelines::{Pipelines, Variant};
use super::{SLOTS, Target};
use crate::geometry::Rect;
use crate::tree::Quad;
use glam::Vec2;

/// The shader's `Stage`.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Stage {
    origin: Vec2,
    extent: Vec2,
    pixel_size: Vec2,
    mask_origin: Vec2,
    time: f32,
    padding: [f32; 3],
}

/// Where the batches that have no surface of their own go.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub target: Target<'a>,
    /// The pixels that are stretched over it.
    pub size: Vec2,
    pub clear: Option<wgpu::Color>,
}

impl Batcher {
    fn stage_of(&self, batch: &Batch, destination: Destination) -> Stage {
        let (origin, pixel_size, extent) = match batch.setting.target {
            Some(surface) => {
                let pixel_size = surface.pixels.size() / surface.texels.as_vec2();
                let page = size_of_view(&self.pages.pages[surface.page].view).as_vec2();
                (surface.pixels.min, pixel_size, page * pixel_size)
            }
            None => {
                let texels = size_of_view(destination.target.view).as_vec2();
                (Vec2::ZERO, destination.size / texels, destination.size)
            }
        };
        Stage {
            origin,
            extent,
            pixel_size,
            mask_origin: batch.setting.mask.map_or(Vec2::ZERO, |mask| mask.pixels.min),
            time: batch.setting.material.as_ref().map_or(0.0, |(_, mapping)| mapping.time),
            padding: [0.0; 3],
        }
    }

    /// Gives each batch the place of its `Stage` among the uniforms.
    fn add_stages(&mut self, destination: Destination) {
        let mut last: Option<(Stage, u32)> = None;
        for at in 0..self.batches.len() {
            let stage = self.stage_of(&self.batches[at], destination);
            let known = last.filter(|last| last.0 == stage).unwrap_or_else(|| {
                let (offset, bytes) = self.uniforms.add(&self.gpu, size_of::<Stage>());
                bytes.copy_from_slice(bytemuck::bytes_of(&stage));
                (stage, offset)
            });
            self.batches[at].uniforms[0] = last.insert(known).1;
        }
    }

    pub fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (bindings, pipelines): (&mut Bindings, &mut Pipelines),
        mut destination: Destination,
    ) {
        self.add_stages(destination);
        bindings.set_uniforms(&self.gpu, &mut self.uniforms);
        let (gpu, instances) = (&self.gpu, self.instances.buffer());
        for stretch in self.batches.chunk_by(|a, b| a.setting.target == b.setting.target) {
            let (target, clear) = match stretch[0].setting.target {
                Some(surface) => (
                    Target::new(&self.pages.pages[surface.page].view),
                    stretch[0].clears.then_some(wgpu::Color::TRANSPARENT),
                ),
                None => (destination.target, destination.clear.take()),
            };
            let mut pass = begin(encoder, target, clear);
            // A shader may read the next two quads as well as its own.
            let any_material = stretch.iter().any(|batch| batch.setting.material.is_some());
            for ahead in 0..2 + u32::from(any_material) {
                let start = u64::from(ahead) * size_of::<Quad>() as u64;
                pass.set_vertex_buffer(ahead, instances.slice(start..));
            }
            for batch in stretch {
                let variant = Variant {
                    format: target.format,
                    samples: target.view.texture().sample_count(),
                    blend: batch.blend,
                    is_plain: batch.is_plain,
                    is_masked: batch.setting.mask.is_some(),
                    slots: batch.pages.iter().flatten().count().next_power_of_two().min(SLOTS),
                };
                let Stage { origin, pixel_size, .. } = self.stage_of(batch, destination);
                let surfaces = batch.setting.mask.into_iter().chain(batch.setting.target);
                let Rect { min, max } =
                    surfaces.map(|it| it.pixels).fold(batch.setting.area.pixels, Rect::within);
                let [min, max] =
                    [min, max].map(|at| ((at - origin) / pixel_size).round().as_uvec2());
                let shader = batch.setting.material.as_ref().map(|(material, _)| material.shader());
                pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
                pass.set_pipeline(pipelines.get(gpu, shader, variant));
                pass.set_bind_group(0, bindings.uniforms(), &batch.uniforms);
                pass.set_bind_group(1, bindings.for_pages(gpu, &self.pages, &batch.pages), &[]);
                pass.draw(0..4, batch.quads.clone());
            }
        }
        if destination.clear.is_some() {
            begin(encoder, destination.target, destination.clear);
        }
    }
}

pub(super) fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    target: Target,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    let attachment = wgpu::RenderPassColorAttachment {
        view: target.view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
