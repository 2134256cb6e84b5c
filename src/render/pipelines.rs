//! The sprite shader's variants, each compiled when first needed.

use super::gpu::Gpu;
use crate::geometry::BlendFactor;
use crate::tree::{BlendMode, Quad};
use rustc_hash::FxHashMap;
use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub blend: BlendMode,
    pub slots: usize,
    pub is_plain: bool,
}

pub(super) struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    compiled: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &[wgpu::BindGroupLayout; 2]) -> Self {
        let bind_group_layouts = &layouts.each_ref().map(Some);
        Self {
            shader: gpu
                .device
                .create_shader_module(wgpu::include_wgsl!("../../shaders/sprite.wgsl")),
            layout: gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            }),
            compiled: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, variant: Variant) -> &wgpu::RenderPipeline {
        self.compiled.entry(variant).or_insert_with(|| {
            let constants = &[("SLOTS", variant.slots as f64), ("SRGB_TARGET", variant.format.has_srgb_suffix().into())];
            let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            let quads = wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint16x4, 3 => Uint32, 4 => Unorm8x4],
            };
            let next_quads = wgpu::VertexBufferLayout { attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x2, 7 => Uint32x2, 8 => Uint32, 9 => Unorm8x4], ..quads };
            let (place, shade) = if variant.is_plain { ("place_plain", "shade_plain") } else { ("place_any", "shade_any") };
            let target = wgpu::ColorTargetState { blend: blend_state(variant.blend), ..variant.format.into() };
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("sprites"),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.shader,
                    entry_point: Some(place),
                    compilation_options: compilation_options.clone(),
                    buffers: &[Some(quads), Some(next_quads)][..if variant.is_plain { 1 } else { 2 }],
                },
                primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
                depth_stencil: None,
                multisample: wgpu::MultisampleState { count: variant.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState { module: &self.shader, entry_point: Some(shade), compilation_options, targets: &[Some(target)] }),
                multiview_mask: None,
                cache: None,
            })
        })
    }
}

fn blend_state(blend: BlendMode) -> Option<wgpu::BlendState> {
    let (src_factor, dst_factor) = match blend {
        BlendMode::Normal | BlendMode::Additive => (One, OneMinusSrcAlpha),
        BlendMode::Multiply => (Dst, OneMinusSrcAlpha),
        BlendMode::Screen => (One, OneMinusSrc),
        BlendMode::Factors(source, destination) => (factor(source), factor(destination)),
        BlendMode::Replace => return None,
    };
    let color =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER })
}

fn factor(factor: BlendFactor) -> wgpu::BlendFactor {
    match factor {
        BlendFactor::Zero => wgpu::BlendFactor::Zero,
        BlendFactor::One => One,
        BlendFactor::SourceColor => wgpu::BlendFactor::Src,
        BlendFactor::OneMinusSourceColor => OneMinusSrc,
        BlendFactor::SourceAlpha => wgpu::BlendFactor::SrcAlpha,
        BlendFactor::OneMinusSourceAlpha => OneMinusSrcAlpha,
        BlendFactor::DestinationColor => Dst,
        BlendFactor::OneMinusDestinationColor => wgpu::BlendFactor::OneMinusDst,
        BlendFactor::DestinationAlpha => wgpu::BlendFactor::DstAlpha,
        BlendFactor::OneMinusDestinationAlpha => wgpu::BlendFactor::OneMinusDstAlpha,
    }
}
