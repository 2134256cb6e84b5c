//! Opening a device, and hearing when it fails.

use crate::{Error, Result};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// Which graphics driver to draw with when there is no window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The best one there is, or the one that `WGPU_BACKEND` names.
    #[default]
    Auto,
    /// Vulkan.
    Vulkan,
    /// OpenGL.
    Gl,
    /// No driver. Everything is uploaded, checked and counted, but pictures come back empty.
    Null,
}

pub(super) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    health: Arc<Health>,
}

#[derive(Default)]
struct Health {
    is_lost: AtomicBool,
    first_error: OnceLock<String>,
}

impl Gpu {
    /// Someone else's device, whose errors are theirs to handle.
    pub fn borrowed(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), health: Arc::default() }
    }

    pub fn headless(backend: Backend) -> Result<Self> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends = match backend {
            Backend::Auto => descriptor.backends,
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Gl => wgpu::Backends::GL,
            Backend::Null => return Ok(Self::owned(wgpu::Device::noop(&Default::default()))),
        };
        if cfg!(target_family = "wasm") {
            return Err(graphics_error("a browser draws only to a canvas"));
        }
        Ok(pollster::block_on(Self::open(&wgpu::Instance::new(descriptor), None))?.1)
    }

    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<(wgpu::Adapter, Self)> {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface,
            power_preference,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(no_adapter)?;
        log::info!("drawing with {} on {}", adapter.get_info().name, adapter.get_info().backend);
        let required_limits =
            wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let gpu = Self::owned(request.await.map_err(no_adapter)?);
        Ok((adapter, gpu))
    }

    fn owned((device, queue): (wgpu::Device, wgpu::Queue)) -> Self {
        let health = Arc::new(Health::default());
        let (on_loss, on_error) = (health.clone(), health.clone());
        device.set_device_lost_callback(move |_, _| on_loss.is_lost.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |error| {
            _ = on_error.first_error.set(error.to_string())
        }));
        Self { device, queue, health }
    }

    pub fn is_lost(&self) -> bool {
        // A loss is only reported from inside a poll, whose own result says nothing more.
        _ = self.device.poll(wgpu::PollType::Poll);
        self.health.is_lost.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        self.health.first_error.get().map_or(Ok(()), |error| Err(Error::Graphics(error.clone())))
    }

    pub fn wait(&self) -> Result<()> {
        loop {
            match self.device.poll(wgpu::PollType::wait_indefinitely()) {
                // On GL, "indefinitely" is about two seconds.
                Err(wgpu::PollError::Timeout) => {}
                outcome => return outcome.map_err(graphics_error).and_then(|_| self.check()),
            }
        }
    }

    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// An `Rgba8Unorm` texture.
    pub fn texture(
        &self,
        size: glam::UVec2,
        levels: u32,
        usage: wgpu::TextureUsages,
    ) -> Result<wgpu::Texture> {
        if size.max_element() > self.max_side() {
            let (width, height, limit) = (size.x, size.y, self.max_side());
            return Err(Error::Graphics(format!(
                "a picture is {width}x{height}, but this adapter allows {limit} pixels a side"
            )));
        }
        Ok(self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("nucifera"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }))
    }
}

pub(super) fn no_adapter(cause: impl std::fmt::Display) -> Error {
    Error::NoAdapter(cause.to_string())
}

pub(super) fn graphics_error(cause: impl std::fmt::Display) -> Error {
    Error::Graphics(cause.to_string())
}
