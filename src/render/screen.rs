//! Drawing to a window, through everything that can happen to its surface and device.

use super::gpu::{Gpu, graphics_error, no_adapter};
use super::{DrawCall, FrameStats, Renderer, Shot, Target, passes};
use crate::Result;
use crate::assets::Texture;
use glam::UVec2;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// A device that is lost within this many frames has not worked.
const BRIEF_LIFE: u32 = 4;
/// After this many such devices in a row, another is not worth opening.
const MOST_BRIEF_LIVES: u32 = 8;

/// Something that a desktop gives at once, and a browser a few frames later.
type Coming<T> = Pin<Box<dyn Future<Output = T>>>;

fn arrived<T>(coming: &mut Option<Coming<T>>) -> Option<T> {
    let poll = coming.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    let Poll::Ready(value) = poll else { return None };
    *coming = None;
    Some(value)
}

pub(crate) struct Screen<W> {
    /// Dropped on suspension, and made again for the next frame.
    surface: Option<Surface>,
    /// Likewise, when its device is lost.
    device: Option<(wgpu::Adapter, Renderer)>,
    coming_device: Option<Coming<Result<(wgpu::Adapter, Gpu)>>>,
    instance: Option<wgpu::Instance>,
    coming_instance: Option<Coming<wgpu::Instance>>,
    window: Arc<W>,
    vsync: bool,
    /// Whether the last frame was presented.
    is_showing: bool,
    /// How many frames this device has presented.
    age: u32,
    brief_lives: u32,
}

struct Surface {
    handle: Rc<wgpu::Surface<'static>>,
    /// `None` when it needs configuring.
    size: Option<UVec2>,
}

impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync + 'static> Screen<W> {
    /// Without the `display`, GL finds no adapter that can draw to a window.
    pub fn new(
        display: impl HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
        window: Arc<W>,
        vsync: bool,
    ) -> Self {
        // A plain instance does not fall back from WebGPU to WebGL2.
        let instance = wgpu::util::new_instance_with_webgpu_detection(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        Self {
            surface: None,
            device: None,
            coming_device: None,
            instance: None,
            coming_instance: Some(Box::pin(instance)),
            window,
            vsync,
            is_showing: false,
            age: 0,
            brief_lives: 0,
        }
    }

    /// Lets go of a device that has been lost. The next frame opens another.
    pub fn drop_device(&mut self) -> Result<()> {
        log::warn!("the graphics device was lost; opening another");
        (self.surface, self.device, self.coming_device) = (None, None, None);
        let was_brief = std::mem::take(&mut self.age) < BRIEF_LIFE;
        self.brief_lives = if was_brief { self.brief_lives + 1 } else { 0 };
        if self.brief_lives >= MOST_BRIEF_LIVES {
            return Err(graphics_error("the graphics device is lost as soon as it is opened"));
        }
        Ok(())
    }

    pub fn drop_surface(&mut self) {
        self.surface = None;
    }

    pub fn draw_calls(&self) -> &[DrawCall] {
        self.device.as_ref().map_or(&[], |(_, renderer)| renderer.draw_calls())
    }

    /// As [`Renderer::upload_ahead`]. While nothing is being shown, there is nothing to wait for.
    pub fn upload_ahead(&mut self, texture: &Texture) -> bool {
        let renderer = self.device.as_mut().filter(|_| self.is_showing);
        // A texture that the adapter cannot hold is an error only if it is drawn.
        renderer.is_none_or(|(_, renderer)| renderer.upload_ahead(texture).unwrap_or(true))
    }

    /// Draws and presents a frame in a window of `size`. `None` if it had to be skipped.
    pub fn present(&mut self, size: UVec2, shot: Shot) -> Result<Option<FrameStats>> {
        self.is_showing = false;
        if size.min_element() == 0 {
            return Ok(None);
        }
        let result = self.try_present(size, shot);
        if self.device.as_ref().is_some_and(|(_, renderer)| renderer.is_lost()) {
            return self.drop_device().map(|()| None);
        }
        result
    }

    fn try_present(&mut self, size: UVec2, shot: Shot) -> Result<Option<FrameStats>> {
        self.instance = self.instance.take().or_else(|| arrived(&mut self.coming_instance));
        let Some(instance) = &self.instance else { return Ok(None) };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => {
                let handle = instance.create_surface(self.window.clone()).map_err(no_adapter)?;
                none.insert(Surface { handle: Rc::new(handle), size: None })
            }
        };
        let (adapter, renderer) = match &mut self.device {
            Some(device) => device,
            none => {
                self.coming_device.get_or_insert_with(|| {
                    let (instance, surface) = (instance.clone(), surface.handle.clone());
                    Box::pin(async move { Gpu::open(&instance, Some(&surface)).await })
                });
                let Some(opened) = arrived(&mut self.coming_device) else { return Ok(None) };
                let (adapter, gpu) = opened?;
                none.insert((adapter, Renderer::on(gpu)))
            }
        };
        if surface.size.replace(size) != Some(size) {
            configure(&surface.handle, adapter, renderer.gpu(), size, self.vsync)?;
        }
        let frame = match surface.handle.get_current_texture() {
            Acquired::Success(frame) => Some(frame),
            Acquired::Suboptimal(frame) => {
                surface.size = None;
                Some(frame)
            }
            Acquired::Timeout | Acquired::Occluded => None,
            Acquired::Outdated => {
                surface.size = None;
                None
            }
            Acquired::Lost => {
                self.surface = None;
                None
            }
            Acquired::Validation => {
                return renderer
                    .gpu()
                    .check()
                    .and(Err(graphics_error("the window gave no frame to draw on")));
            }
        };
        let Some(frame) = frame else { return Ok(None) };
        let view = frame.texture.create_view(&Default::default());
        let stats = renderer.draw_shot(shot, &view)?;
        if cfg!(target_family = "wasm") {
            open_scissor(renderer.gpu(), &view);
        }
        renderer.gpu().queue.present(frame);
        (self.is_showing, self.age) = (true, self.age.saturating_add(1));
        Ok(Some(stats))
    }
}

/// On WebGL, wgpu presents only what is inside the last scissor rectangle. A new pass resets that.
fn open_scissor(gpu: &Gpu, view: &wgpu::TextureView) {
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    passes::begin(&mut encoder, Target::new(view), None);
    gpu.queue.submit([encoder.finish()]);
}

fn configure(
    surface: &wgpu::Surface,
    adapter: &wgpu::Adapter,
    gpu: &Gpu,
    size: UVec2,
    vsync: bool,
) -> Result<()> {
    let size = size.min(UVec2::splat(gpu.max_side()));
    let mut config = surface
        .get_default_config(adapter, size.x, size.y)
        .ok_or_else(|| graphics_error("the adapter cannot draw to this window"))?;
    let is_plain = |format: &_| {
        matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
    };
    config.format = surface
        .get_capabilities(adapter)
        .formats
        .into_iter()
        .find(is_plain)
        .unwrap_or(config.format);
    config.present_mode =
        if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
    surface.configure(&gpu.device, &config);
    gpu.check()
}
