//! A plain wgpu and winit program, with no `App`, that draws its own shader and then a `Tree` over
//! it. Point at a star to light it. With `NUCIFERA_SCREENSHOT=out.png` it saves one frame instead.
//!
//! All that concerns nucifera is in this file; the other two are the usual plumbing.

mod offscreen;
mod window;

use nucifera::prelude::*;
use nucifera::{Renderer, Target, View, wgpu};

type Outcome<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: (u32, u32) = (800, 600);

fn main() -> Outcome {
    match std::env::var_os("NUCIFERA_SCREENSHOT") {
        Some(path) => offscreen::save(path.as_ref()),
        None => window::run(),
    }
}

struct Program {
    device: wgpu::Device,
    queue: wgpu::Queue,
    sunburst: wgpu::RenderPipeline,
    renderer: Renderer,
    tree: Tree,
    wheel: Id<Sprite>,
}

impl Program {
    fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Outcome<Self> {
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let view = View::new(SIZE, 1.0).with_design((800.0, 600.0), ResolutionPolicy::ShowAll);
        let mut tree = Tree::with_view(view);
        let wheel = Sprite::new(Texture::from_bytes(include_bytes!("../../assets/wheel.png"))?);
        let wheel = tree.add(tree.root(), wheel.at(400.0, 300.0).scale(0.75));
        let star = Sprite::new(Texture::from_bytes(include_bytes!("../../assets/star.png"))?);
        for spoke in 0..8 {
            let outward = Vec2::from_angle(spoke as f32 * std::f32::consts::FRAC_PI_4);
            tree.add(wheel, star.clone().position(320.0 + 300.0 * outward).scale(1.3));
        }
        let (sunburst, renderer) = (sunburst(&device, format), Renderer::new(&device, &queue));
        Ok(Self { device, queue, sunburst, renderer, tree, wheel })
    }

    fn resize(&mut self, size: (u32, u32), scale_factor: f32) {
        self.tree.set_view(self.tree.view().resized(size, scale_factor));
    }

    fn update(&mut self, dt: f32, mouse: Option<ScreenPoint>) {
        self.tree[self.wheel].rotation += 15.0 * dt;
        let pointed = mouse.and_then(|at| self.tree.pick_on_screen(at)).map(|hit| hit.node);
        for star in self.tree.children(self.wheel) {
            let is_lit = pointed == Some(star);
            self.tree[star].color = if is_lit { Color::WHITE } else { Color::hex(0xffd05e) };
        }
        self.tree.end_frame(dt);
    }

    fn draw(&mut self, texture: &wgpu::Texture) -> Outcome {
        let view = texture.create_view(&Default::default());
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.sunburst);
        pass.draw(0..3, 0..1);
        drop(pass);
        // Submitted first, since `Renderer::draw` submits its own work at once.
        self.queue.submit([encoder.finish()]);

        self.renderer.draw(&self.tree, Target::new(&view))?;
        Ok(())
    }
}

fn sunburst(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("sunburst.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("sunburst"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
