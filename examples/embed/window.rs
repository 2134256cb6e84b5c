//! Opens a window and draws to its surface.

use crate::{Outcome, Program, SIZE};
use nucifera::{ScreenPoint, wgpu, winit};
use std::sync::Arc;
use std::time::Instant;
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

pub fn run() -> Outcome {
    let mut handler = Handler(Ok(None));
    EventLoop::new()?.run_app(&mut handler)?;
    handler.0.map(drop)
}

struct Handler(Outcome<Option<Open>>);

struct Open {
    program: Program,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
    mouse: Option<ScreenPoint>,
    last_frame: Instant,
}

impl Open {
    fn new(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let size = LogicalSize::new(SIZE.0, SIZE.1);
        let attributes = Window::default_attributes().with_title("embed").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;

        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("unusable surface")?;
        // Colours blend as encoded values, so the format should not be sRGB.
        config.format = config.format.remove_srgb_suffix();
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let program = Program::new(&adapter, config.format)?;
        let mut open =
            Self { program, surface, config, window, mouse: None, last_frame: Instant::now() };
        open.fit();
        Ok(open)
    }

    fn fit(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.program.device, &self.config);
        self.program.resize(size.into(), self.window.scale_factor() as f32);
    }

    fn redraw(&mut self) -> Outcome {
        let dt = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.program.update(dt.as_secs_f32(), self.mouse);
        match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => {
                self.program.draw(&frame.texture)?;
                self.program.queue.present(frame);
            }
            _ => self.fit(),
        }
        self.window.request_redraw();
        Ok(())
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = Open::new(event_loop).map(Some);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Ok(Some(open)) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => self.0 = Ok(None),
            WindowEvent::Resized(_) => open.fit(),
            WindowEvent::CursorMoved { position, .. } => {
                open.mouse = Some(ScreenPoint::new(position.x as f32, position.y as f32));
            }
            WindowEvent::RedrawRequested => {
                open.redraw().unwrap_or_else(|error| self.0 = Err(error))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !matches!(self.0, Ok(Some(_))) {
            event_loop.exit();
        }
    }
}
