//! Bind groups: a frame's uniforms, and each set of pages that a batch uses.

use super::SLOTS;
use super::batcher::PageSet;
use super::gpu::Gpu;
use super::pages::{Page, Pages};
use super::passes::Stage;
use crate::assets::{MAX_UNIFORM_BYTES, TextureFilter};
use rustc_hash::FxHashMap;

/// A set of pages that has not been drawn with for this many frames is forgotten.
const PATIENCE: u32 = 60;

/// The blocks that batches read at offsets of their own.
#[derive(Default, PartialEq)]
pub(super) struct Uniforms(Vec<u8>);

impl Uniforms {
    /// Returns a zeroed block and its offset.
    pub fn add(&mut self, gpu: &Gpu, len: usize) -> (u32, &mut [u8]) {
        let start = self.0.len();
        let grain = gpu.device.limits().min_uniform_buffer_offset_alignment as usize;
        self.0.resize(start + len.next_multiple_of(grain), 0);
        (start as u32, &mut self.0[start..start + len])
    }
}

pub(super) struct Bindings {
    pub layouts: [wgpu::BindGroupLayout; 2],
    uniforms: (wgpu::Buffer, wgpu::BindGroup),
    /// What that buffer holds.
    sent: Uniforms,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    mipmapped: wgpu::Sampler,
    /// With how many frames each has been idle.
    page_sets: FxHashMap<PageSet, (wgpu::BindGroup, u32)>,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = |has_dynamic_offset| wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let slot = [texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]
            .map(|ty| (ty, wgpu::ShaderStages::FRAGMENT));
        let layouts = [(2, 0), (1, SLOTS)].map(|(blocks, slots)| {
            let block = (uniform(slots == 0), wgpu::ShaderStages::VERTEX_FRAGMENT);
            let kinds = std::iter::repeat_n(block, blocks).chain(slot.repeat(slots));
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
        Self {
            uniforms: uniform_buffer(gpu, &layouts[0], 0),
            sent: Uniforms::default(),
            layouts,
            nearest: sampler(wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Nearest),
            mipmapped: sampler(wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
            page_sets: FxHashMap::default(),
        }
    }

    /// Sends the blocks if they differ from the last, and leaves `blocks` empty.
    pub fn set_uniforms(&mut self, gpu: &Gpu, blocks: &mut Uniforms) {
        if *blocks != self.sent {
            if self.uniforms.0.size() < blocks.0.len() as u64 + u64::from(MAX_UNIFORM_BYTES) {
                self.uniforms = uniform_buffer(gpu, &self.layouts[0], blocks.0.len());
            }
            gpu.queue.write_buffer(&self.uniforms.0, 0, &blocks.0);
            std::mem::swap(blocks, &mut self.sent);
        }
        blocks.0.clear();
    }

    pub fn uniforms(&self) -> &wgpu::BindGroup {
        &self.uniforms.1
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

/// A material's binding is as long as any could need, so the last one needs that much room.
fn uniform_buffer(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    len: usize,
) -> (wgpu::Buffer, wgpu::BindGroup) {
    let size = len.next_power_of_two().max(1024) as u64 + u64::from(MAX_UNIFORM_BYTES);
    let buffer = gpu.buffer("uniforms", size, wgpu::BufferUsages::UNIFORM);
    let bindings = [size_of::<Stage>() as u64, MAX_UNIFORM_BYTES.into()].map(|size| {
        let size = wgpu::BufferSize::new(size);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: 0, size })
    });
    let group = bind_group(gpu, layout, bindings);
    (buffer, group)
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
