//! The variants of the sprite shader and of materials' shaders, each compiled when first needed.

use super::gpu::Gpu;
use crate::assets::{Program, Shader};
use crate::geometry::BlendFactor;
use crate::tree::{BlendMode, Quad};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};
use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub blend: BlendMode,
    pub slots: usize,
    pub is_plain: bool,
    pub is_masked: bool,
}

struct Compiled {
    module: wgpu::ShaderModule,
    variants: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl Compiled {
    fn new(gpu: &Gpu, wgsl: &str) -> Self {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module =
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { module, variants: FxHashMap::default() }
    }
}

pub(super) struct Pipelines {
    layout: wgpu::PipelineLayout,
    sprites: Compiled,
    /// By the program's address, which the weak reference keeps from being used again.
    materials: FxHashMap<usize, (Weak<Program>, Compiled)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &[wgpu::BindGroupLayout; 2]) -> Self {
        let bind_group_layouts = &layouts.each_ref().map(Some);
        Self {
            layout: gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            }),
            sprites: Compiled::new(gpu, include_str!("../../shaders/sprite.wgsl")),
            materials: FxHashMap::default(),
        }
    }

    pub fn sweep(&mut self) {
        self.materials.retain(|_, (program, _)| program.strong_count() > 0);
    }

    pub fn get(
        &mut self,
        gpu: &Gpu,
        shader: Option<&Shader>,
        variant: Variant,
    ) -> &wgpu::RenderPipeline {
        let Compiled { module, variants } = match shader.map(Shader::program) {
            Some(program) => {
                let compile = || (Arc::downgrade(program), Compiled::new(gpu, &program.wgsl));
                &mut self.materials.entry(Arc::as_ptr(program).addr()).or_insert_with(compile).1
            }
            None => &mut self.sprites,
        };
        let (place, shade, buffers) = match (shader, variant.is_plain) {
            (Some(_), _) => ("nucifera_place_material", "nucifera_shade_material", 3),
            (None, true) => ("place_plain", "shade_plain", 1),
            (None, false) => ("place_any", "shade_any", 2),
        };
        variants.entry(variant).or_insert_with(|| {
            let constants = &[("0", variant.slots as f64), ("1", variant.format.has_srgb_suffix().into()), ("2", variant.is_masked.into())];
            let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            let quads = wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint16x4, 3 => Uint32, 4 => Unorm8x4],
            };
            let next_quads = wgpu::VertexBufferLayout { attributes: &wgpu::vertex_attr_array![5 => Float32x4, 6 => Float32x2, 7 => Uint32x2, 8 => Uint32, 9 => Unorm8x4], ..quads };
            let mappings = wgpu::VertexBufferLayout { attributes: &wgpu::vertex_attr_array![10 => Float32x4, 11 => Float32x2, 12 => Uint32x2], ..quads };
            let target = wgpu::ColorTargetState { blend: blend_state(variant.blend), ..variant.format.into() };
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("sprites"),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(place),
                    compilation_options: compilation_options.clone(),
                    buffers: &[Some(quads), Some(next_quads), Some(mappings)][..buffers],
                },
                primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
                depth_stencil: None,
                multisample: wgpu::MultisampleState { count: variant.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState { module, entry_point: Some(shade), compilation_options, targets: &[Some(target)] }),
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
