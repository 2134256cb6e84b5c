use super::batcher::{Batcher, Setting};
use super::bindings::Bindings;
use super::gpu::{Backend, Gpu};
use super::offscreen::{self, size_of_view};
use super::pages::PageId;
use super::passes::Destination;
use super::pipelines::Pipelines;
use super::{DrawCall, Plate, Scenery, Shot};
use crate::assets::Texture;
use crate::geometry::{Color, Rect, View};
use crate::tree::{Canvas, Capture, Paint, PassArea, Quad, Tree};
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::sync::Arc;

/// What drawing one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Nodes that were in view and drawn, once for each camera.
    pub drawn: usize,
    /// Draw calls.
    pub batches: usize,
    /// Textures on the GPU.
    pub textures: usize,
    /// The memory that their pages take there.
    pub texture_bytes: u64,
}

/// Where [`Renderer::draw`] draws. The tree's [`View`] is stretched over all of it.
///
/// Colours blend as encoded values, so choose a format that is not sRGB. In one that is, opaque
/// colours come out the same, and translucent ones lighter.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub(super) view: &'a wgpu::TextureView,
    pub(super) format: wgpu::TextureFormat,
    background: Option<Color>,
}

impl<'a> Target<'a> {
    /// Draws over what is there. The view must be of its texture's first mip level.
    pub fn new(view: &'a wgpu::TextureView) -> Self {
        Self { view, format: view.texture().format(), background: None }
    }

    /// First clears the design area to `color`, and any bars around it to black.
    pub fn cleared(self, color: Color) -> Self {
        Self { background: Some(color), ..self }
    }

    /// Gives the view's format, where that is not its texture's.
    pub fn with_format(self, format: wgpu::TextureFormat) -> Self {
        Self { format, ..self }
    }
}

/// Draws trees with wgpu, batching as it goes.
///
/// [`App`](crate::App) and [`Harness`](crate::Harness) have their own. Make one to draw a tree
/// inside another wgpu program, or to a picture.
pub struct Renderer {
    batcher: Batcher,
    bindings: Bindings,
    pipelines: Pipelines,
    picture: Option<wgpu::TextureView>,
    /// What the scenes of a transition are drawn to.
    plates: [Option<PageId>; 2],
    stats: FrameStats,
    calls: Vec<DrawCall>,
    /// Tells trees, by ending, that what was drawn into their textures is gone.
    life: Arc<()>,
    readings: offscreen::Readings,
}

impl Renderer {
    /// A renderer on a device of yours, which needs no more than WebGL2's limits.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::on(Gpu::borrowed(device, queue))
    }

    /// A renderer with a device of its own and no window.
    ///
    /// # Errors
    /// If there is no such driver.
    pub fn headless(backend: Backend) -> Result<Self> {
        Gpu::headless(backend).map(Self::on)
    }

    pub(super) fn on(gpu: Gpu) -> Self {
        let bindings = Bindings::new(&gpu);
        let pipelines = Pipelines::new(&gpu, &bindings.layouts);
        Self {
            batcher: Batcher::new(gpu),
            bindings,
            pipelines,
            picture: None,
            plates: [None; 2],
            stats: FrameStats::default(),
            calls: Vec::new(),
            life: Arc::default(),
            readings: Default::default(),
        }
    }

    /// The device that it draws with.
    pub fn device(&self) -> &wgpu::Device {
        &self.gpu().device
    }

    /// Draws a tree and submits the work to the queue.
    ///
    /// # Errors
    /// If a texture, or the number of sprites in view, is past the adapter's limit.
    pub fn draw(&mut self, tree: &Tree, target: Target) -> Result<FrameStats> {
        self.begin_frame(false);
        self.draw_trees(&[], tree, target, &[])?;
        Ok(self.end_frame())
    }

    /// Draws a tree at the size of its view's window and reads it back, with straight alpha.
    ///
    /// # Errors
    /// As [`draw`](Self::draw), or if the window is larger than the adapter can draw.
    pub fn draw_to_image(&mut self, tree: &Tree, background: Color) -> Result<RgbaImage> {
        self.draw_offscreen(Shot::Plain(Scenery { background, below: &[], top: tree }))?;
        self.read_offscreen()
    }

    /// Sends the GPU the next slice of a texture, so that the frame which first draws it need not
    /// send it all, and returns whether it is all there. Between two frames, these calls share 2 MiB.
    ///
    /// # Errors
    /// If the texture is past the adapter's limit.
    pub fn upload_ahead(&mut self, texture: &Texture) -> Result<bool> {
        self.batcher.pages.upload_ahead(&self.batcher.gpu, texture)
    }

    /// What the last frame took.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The last frame's draw calls, each with why it could not join the one before.
    pub fn draw_calls(&self) -> &[DrawCall] {
        &self.calls
    }

    pub(super) fn gpu(&self) -> &Gpu {
        &self.batcher.gpu
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.gpu().is_lost()
    }

    /// Draws a frame and waits for it.
    pub(crate) fn draw_offscreen(&mut self, shot: Shot) -> Result<FrameStats> {
        let view = offscreen::target(&self.batcher.gpu, self.picture.take(), shot.window_size())?;
        let stats = self.draw_shot(shot, &view)?;
        self.picture = Some(view);
        self.gpu().wait().map(|()| stats)
    }

    pub(crate) fn read_offscreen(&self) -> Result<RgbaImage> {
        let view = self
            .picture
            .as_ref()
            .ok_or_else(|| Error::Graphics("nothing has been drawn".into()))?;
        offscreen::read(self.gpu(), view.texture())
    }

    pub(super) fn draw_shot(&mut self, shot: Shot, view: &wgpu::TextureView) -> Result<FrameStats> {
        self.draw_shot_after(&[], shot, view)
    }

    fn draw_shot_after(
        &mut self,
        waiting: &[&Tree],
        shot: Shot,
        view: &wgpu::TextureView,
    ) -> Result<FrameStats> {
        match shot {
            Shot::Plain(Scenery { background, below, top }) => {
                self.begin_frame(false);
                waiting.iter().try_for_each(|tree| self.draw_textures(tree))?;
                self.draw_trees(below, top, Target::new(view).cleared(background), waiting)?;
            }
            Shot::Plates(color, plates) => {
                self.begin_frame(true);
                waiting.iter().try_for_each(|tree| self.draw_textures(tree))?;
                self.draw_plates(&plates, Target::new(view).cleared(color), waiting)?;
            }
            Shot::Overlaid(&under, overlay) => {
                let stats = self.draw_shot_after(waiting, under, view)?;
                self.draw_trees(&[], overlay, Target::new(view), &[])?;
                self.calls.truncate(stats.batches);
                self.stats = stats;
            }
            Shot::Preceded(&shot, waiting) => return self.draw_shot_after(waiting, shot, view),
        }
        Ok(self.end_frame())
    }

    fn begin_frame(&mut self, keeps_plates: bool) {
        for page in self.plates.iter_mut().filter_map(|plate| plate.take_if(|_| !keeps_plates)) {
            self.batcher.pages.pages.remove(page);
        }
        self.batcher.surfaces.sweep(&mut self.batcher.pages);
        self.batcher.drawn.sweep(&mut self.batcher.pages);
        self.batcher.pages.sweep();
        self.pipelines.sweep();
        self.calls.clear();
        self.readings.begin_frame();
        self.bindings.sweep(&self.batcher.pages);
        self.stats = FrameStats::default();
    }

    fn end_frame(&mut self) -> FrameStats {
        let pages = &self.batcher.pages;
        self.stats = FrameStats {
            textures: pages.texture_count() + self.batcher.drawn.len(),
            texture_bytes: pages.bytes(),
            ..self.stats
        };
        self.stats
    }

    fn draw_textures(&mut self, tree: &Tree) -> Result<()> {
        tree.each_capture(&self.life.clone(), |capture| self.draw_capture(tree, capture))?;
        let Batcher { gpu, drawn, .. } = &self.batcher;
        tree.each_read(|key| Some(self.readings.poll(gpu, key, drawn.view(key)?.texture())));
        Ok(())
    }

    /// The textures of the trees that are `served` have been drawn in this frame already.
    fn draw_trees(
        &mut self,
        below: &[&Tree],
        top: &Tree,
        target: Target,
        served: &[&Tree],
    ) -> Result<()> {
        for &tree in below.iter().chain([&top]) {
            if !served.iter().any(|&other| std::ptr::eq(other, tree)) {
                self.draw_textures(tree)?;
            }
        }
        let (clear, mut bare) = (self.begin_target(top.view(), target), target.background);
        for tree in below.iter().chain([&top]) {
            self.stats.drawn += tree.draw(&mut self.batcher, bare.take());
        }
        self.submit(top.view().window_size(), target, clear)
    }

    fn draw_capture(&mut self, tree: &Tree, capture: &Capture) -> Result<()> {
        let view = self.batcher.drawn.open(&self.batcher.gpu, &capture.target.texture())?;
        self.stats.drawn += tree.draw_capture(capture, &mut self.batcher);
        self.submit(size_of_view(&view), Target::new(&view), capture.target.background)
    }

    fn draw_plates(&mut self, plates: &[Plate; 2], target: Target, served: &[&Tree]) -> Result<()> {
        let view = plates[0].scenery.top.view();
        let pixels = view.pixels_of(view.visible_rect());
        let mut quads = [None; 2];
        for (index, plate) in plates.iter().enumerate().filter(|(_, plate)| plate.opacity > 0.0) {
            let page = self.plate_page(index, view)?;
            let surface = self.batcher.pages.pages[page].view.clone();
            self.draw_trees(
                plate.scenery.below,
                plate.scenery.top,
                Target::new(&surface).cleared(plate.scenery.background),
                served,
            )?;
            quads[index] = Some((page, plate_quad(plate, pixels)));
        }
        let clear = self.begin_target(view, target);
        for (page, quad) in quads.into_iter().flatten() {
            self.batcher.draw_page(page, quad);
        }
        self.submit(view.window_size(), target, clear)
    }

    fn plate_page(&mut self, index: usize, view: &View) -> Result<PageId> {
        let Batcher { gpu, pages, .. } = &mut self.batcher;
        if let Some(stale) = self.plates[index]
            .take_if(|page| size_of_view(&pages.pages[*page].view) != view.window_size())
        {
            pages.pages.remove(stale);
        }
        let page = match self.plates[index] {
            Some(page) => page,
            None => pages.adopt(offscreen::target(gpu, None, view.window_size())?),
        };
        Ok(*self.plates[index].insert(page))
    }

    /// Returns the colour that the whole target is to be cleared to.
    fn begin_target(&mut self, view: &View, target: Target) -> Option<Color> {
        let pixels = view.pixels_of(view.visible_rect());
        self.batcher.begin_pass(PassArea { pixels, pixel_snap: false });
        let background = target.background?;
        if pixels.size() == view.window_size().as_vec2() {
            return Some(background);
        }
        let bars = if background.a == u8::MAX { Color::BLACK } else { Color::TRANSPARENT };
        if background != bars {
            self.batcher.fill(background);
        }
        Some(bars)
    }

    /// `size` is that of the pixels that are stretched over the target.
    fn submit(&mut self, size: UVec2, target: Target, clear: Option<Color>) -> Result<()> {
        let batcher = &mut self.batcher;
        let mut encoder = batcher.gpu.device.create_command_encoder(&Default::default());
        batcher.pages.upload(&batcher.gpu);
        batcher.instances.finish(&batcher.gpu, &mut encoder);
        batcher.drawn.close(&mut encoder);
        // A frame that failed half way may have batches that lie outside their targets.
        batcher.batches.retain(|_| batcher.failure.is_none());
        let clear = clear.map(|color| clear_value(color, target.format));
        let destination = Destination { target, size: size.as_vec2(), clear };
        batcher.encode(&mut encoder, (&mut self.bindings, &mut self.pipelines), destination);
        batcher.gpu.queue.submit([encoder.finish()]);
        self.calls.extend(batcher.batches.drain(..).map(|batch| DrawCall {
            cause: batch.cause,
            quads: batch.quads.len() as u32,
            node: batch.node,
        }));
        self.stats.batches = self.calls.len();
        batcher.outer_settings.clear();
        batcher.change(Setting::within(Rect::default()));
        batcher.failure.take().map_or_else(|| batcher.gpu.check(), Err)
    }
}

fn plate_quad(plate: &Plate, pixels: Rect) -> Quad {
    let texels = [pixels.min.x, pixels.max.y, pixels.max.x, pixels.min.y].map(|texel| texel as u16);
    let to_pixels = pixels.size() * Vec2::new(1.0, -1.0);
    let (x, y) = (plate.transform.x_axis * to_pixels, plate.transform.y_axis * to_pixels);
    // Whole pixels keep a sliding scene sharp, and two of them joined.
    let origin =
        (pixels.center() + plate.transform.transform_point2(Vec2::splat(-0.5)) * to_pixels + 0.01)
            .round();
    let color = Color::WHITE.with_alpha((plate.opacity * 255.0).round() as u8);
    Quad {
        axes: [x.x, x.y, y.x, y.y],
        origin: origin.into(),
        texels,
        paint: Paint::default(),
        color,
    }
}

fn clear_value(color: Color, format: wgpu::TextureFormat) -> wgpu::Color {
    let [r, g, b, a] = color.to_array().map(|channel| f64::from(channel) / 255.0);
    let [r, g, b] = [r, g, b].map(|encoded| match encoded {
        _ if !format.has_srgb_suffix() => encoded * a,
        ..=0.04045 => encoded / 12.92 * a,
        _ => ((encoded + 0.055) / 1.055).powf(2.4) * a,
    });
    wgpu::Color { r, g, b, a }
}
