//! Drawing to a window, through everything that can happen to its surface and device.

use super::gpu::{Gpu, find_adapter, graphics_error};
use super::{FrameStats, Renderer, Shot};
use crate::assets::Texture;
use crate::{Error, Result};
use glam::UVec2;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

pub(crate) struct Screen<W> {
    /// Dropped on suspension, and made again for the next frame.
    surface: Option<Surface>,
    /// Likewise, when its device is lost.
    device: Option<(wgpu::Adapter, Renderer)>,
    instance: wgpu::Instance,
    window: Arc<W>,
    vsync: bool,
    /// Whether the last frame was presented.
    is_showing: bool,
}

struct Surface {
    handle: wgpu::Surface<'static>,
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
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        Self { surface: None, device: None, instance, window, vsync, is_showing: false }
    }

    pub fn drop_surface(&mut self) {
        self.surface = None;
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
            log::warn!("the graphics device was lost; opening another");
            (self.surface, self.device) = (None, None);
            return Ok(None);
        }
        result
    }

    fn try_present(&mut self, size: UVec2, shot: Shot) -> Result<Option<FrameStats>> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => {
                let handle = self
                    .instance
                    .create_surface(self.window.clone())
                    .map_err(|cause| Error::NoAdapter(cause.to_string()))?;
                none.insert(Surface { handle, size: None })
            }
        };
        let (adapter, renderer) = match &mut self.device {
            Some(device) => device,
            none => {
                let adapter = find_adapter(&self.instance, Some(&surface.handle))?;
                let renderer = Renderer::on(Gpu::on(&adapter)?);
                none.insert((adapter, renderer))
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
        let stats = renderer.draw_shot(shot, &frame.texture.create_view(&Default::default()))?;
        renderer.gpu().queue.present(frame);
        self.is_showing = true;
        Ok(Some(stats))
    }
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
