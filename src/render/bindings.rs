//! Bind groups: the window's size, and each set of pages that a batch uses.

use super::SLOTS;
use super::batcher::PageSet;
use super::gpu::Gpu;
use super::pages::{Page, Pages};
use crate::assets::TextureFilter;
use glam::UVec2;
use rustc_hash::FxHashMap;

/// A set of pages that has not been drawn with for this many frames is forgotten.
const PATIENCE: u32 = 60;

pub(super) struct Bindings {
    pub layouts: [wgpu::BindGroupLayout; 2],
    pub window: wgpu::BindGroup,
    window_buffer: wgpu::Buffer,
    window_size: UVec2,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    mipmapped: wgpu::Sampler,
    /// With how many frames each has been idle.
    page_sets: FxHashMap<PageSet, (wgpu::BindGroup, u32)>,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let slot = [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]
            .map(|ty| (ty, wgpu::ShaderStages::FRAGMENT));
        let layouts = [0, SLOTS].map(|slots| {
            let kinds =
                [(uniform, wgpu::ShaderStages::VERTEX)].into_iter().chain(slot.repeat(slots));
            let entry = |(binding, (ty, visibility))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        });
        let sampler = |filter, mipmap_filter| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter,
                ..Default::default()
            })
        };
        let window_buffer = gpu.buffer("window size", 16, wgpu::BufferUsages::UNIFORM);
        Self {
            window: bind_group(gpu, &layouts[0], [window_buffer.as_entire_binding()]),
            layouts,
            window_buffer,
            window_size: UVec2::ZERO,
            nearest: sampler(wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Nearest),
            mipmapped: sampler(wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
            page_sets: FxHashMap::default(),
        }
    }

    pub fn set_window_size(&mut self, gpu: &Gpu, size: UVec2) {
        if std::mem::replace(&mut self.window_size, size) != size {
            gpu.queue.write_buffer(&self.window_buffer, 0, bytemuck::bytes_of(&size.as_vec2()));
        }
    }

    /// Lets go of idle sets, and of those that would keep a freed page alive.
    pub fn sweep(&mut self, pages: &Pages) {
        self.page_sets.retain(|set, (_, idle)| {
            *idle += 1;
            *idle < PATIENCE && set.iter().flatten().all(|&page| pages.pages.contains_key(page))
        });
    }

    pub fn for_pages(&mut self, gpu: &Gpu, pages: &Pages, set: &PageSet) -> &wgpu::BindGroup {
        let (group, idle) = self.page_sets.entry(*set).or_insert_with(|| {
            // Every slot must be bound to something, so the pages repeat.
            let slots: Vec<&Page> =
                set.iter().flatten().cycle().take(SLOTS).map(|&page| &pages.pages[page]).collect();
            let facts: Vec<_> = slots.iter().copied().map(page_facts).collect();
            let buffer =
                gpu.buffer("pages", size_of_val(&*facts) as u64, wgpu::BufferUsages::UNIFORM);
            gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&facts));
            let resources = slots.iter().flat_map(|page| {
                let sampler = match page.filter {
                    TextureFilter::Nearest => &self.nearest,
                    TextureFilter::Linear => &self.linear,
                    TextureFilter::Mipmapped => &self.mipmapped,
                };
                [
                    wgpu::BindingResource::TextureView(&page.view),
                    wgpu::BindingResource::Sampler(sampler),
                ]
            });
            (
                bind_group(
                    gpu,
                    &self.layouts[1],
                    [buffer.as_entire_binding()].into_iter().chain(resources),
                ),
                0,
            )
        });
        *idle = 0;
        group
    }
}

/// The shader's `Page`.
fn page_facts(page: &Page) -> [f32; 4] {
    let texture = page.view.texture();
    let nudge = if page.filter == TextureFilter::Nearest { 1.0 / 256.0 } else { 0.0 };
    [
        1.0 / texture.width() as f32,
        1.0 / texture.height() as f32,
        (texture.mip_level_count() - 1) as f32,
        nudge,
    ]
}

fn bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}
