//! Cuts the stream of quads into draw calls, never changing their order.

use super::bindings::Uniforms;
use super::drawn::DrawnTextures;
use super::filters::Steps;
use super::gpu::Gpu;
use super::instances::Instances;
use super::pages::{PageId, Pages};
use super::surfaces::{Surface, Surfaces};
use super::{BatchBreak, SLOTS};
use crate::assets::{Material, Texture};
use crate::geometry::{Color, Rect};
use crate::tree::{BlendMode, Canvas, Filter, Filtering, Mapping, Paint, Palette, PassArea};
use crate::tree::{Id, Picture, Pigment, Quad, Shading, Tree};
use crate::{Error, Result};
use glam::UVec2;

/// These bits, and a slot below them, are what the shader reads as a quad's paint.
const ADDITIVE: u32 = 16;
const PIXEL_SNAP: u32 = 32;
const TRIANGLE: u32 = 64;
const TRIANGLE_REST: u32 = 128;
const RADIAL: u32 = 1 << 24;
const REPEATING: u32 = 1 << 25;
const DISTANCE_RANGE_SHIFT: u32 = 8;
const DISTANCE_THRESHOLD_SHIFT: u32 = 16;

pub(super) type PageSet = [Option<PageId>; SLOTS];

/// How the quads that follow are drawn, whatever their paints.
#[derive(Clone)]
pub(super) struct Setting {
    pub area: PassArea,
    /// `None` is the frame's own.
    pub target: Option<Surface>,
    pub mask: Option<Surface>,
    pub material: Option<(Material, Mapping)>,
    /// Only alpha matters there, so every blend mode is normal.
    pub is_stencil: bool,
}

impl Setting {
    pub fn within(pixels: Rect) -> Self {
        let area = PassArea { pixels, pixel_snap: false };
        Self { area, target: None, mask: None, material: None, is_stencil: false }
    }

    fn break_from(&self, last: &Self) -> Option<BatchBreak> {
        let has_same_material = match (&self.material, &last.material) {
            (Some(own), Some(last)) => own.0.is_clone_of(&last.0) && own.1.time == last.1.time,
            (own, last) => own.is_none() && last.is_none(),
        };
        if self.target != last.target {
            Some(BatchBreak::Offscreen)
        } else if self.area.pixels != last.area.pixels || self.mask != last.mask {
            Some(BatchBreak::Clip)
        } else {
            (!has_same_material).then_some(BatchBreak::Material)
        }
    }
}

/// One draw call.
pub(super) struct Batch {
    pub cause: BatchBreak,
    pub node: Option<Id>,
    pub quads: std::ops::Range<u32>,
    pub pages: PageSet,
    pub blend: BlendMode,
    pub setting: Setting,
    /// Whether it is the first on a surface.
    pub clears: bool,
    /// The offsets of its stage's and its material's.
    pub uniforms: [u32; 2],
    /// Whether all its quads have plain shading, which a simpler shader can draw.
    pub is_plain: bool,
}

/// The slot that `page` has or now takes, if there is room.
fn slot_for(pages: &mut PageSet, page: PageId) -> Option<u32> {
    let slot = pages.iter().position(|slot| slot.is_none_or(|bound| bound == page))?;
    pages[slot] = Some(page);
    Some(slot as u32)
}

/// What a paint has come to in one batch.
#[derive(Clone, Copy, Default)]
struct Resolved {
    /// Adds the texture's corner to all four texel coordinates at once.
    shift: u64,
    paint: u32,
    /// It holds while this is the batcher's.
    epoch: u32,
}

pub(super) struct Batcher {
    pub gpu: Gpu,
    pub pages: Pages,
    pub instances: Instances,
    pub batches: Vec<Batch>,
    pub drawn: DrawnTextures,
    pub surfaces: Surfaces,
    pub steps: Steps,
    pub uniforms: Uniforms,
    pub setting: Setting,
    /// What to go back to after each open layer and mask.
    pub outer_settings: Vec<Setting>,
    /// By a tree's `Paint`.
    resolved: Vec<Resolved>,
    epoch: u32,
    white: Texture,
    /// The first thing that went wrong in this frame.
    pub failure: Option<Error>,
}

impl Resolved {
    #[inline(always)]
    fn apply(self, quad: &mut Quad) {
        quad.texels = bytemuck::cast(bytemuck::cast::<_, u64>(quad.texels) + self.shift);
        quad.paint = Paint(self.paint);
    }
}

impl Batcher {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            instances: Instances::new(&gpu),
            gpu,
            pages: Pages::default(),
            batches: Vec::new(),
            drawn: DrawnTextures::default(),
            surfaces: Surfaces::default(),
            steps: Steps::default(),
            uniforms: Uniforms::default(),
            setting: Setting::within(Rect::default()),
            outer_settings: Vec::new(),
            resolved: Vec::new(),
            epoch: 0,
            white: Texture::white(),
            failure: None,
        }
    }

    /// Draws a quad whose texels are those of a whole page.
    pub fn draw_page(&mut self, page: PageId, mut quad: Quad) {
        self.bind(page, UVec2::ZERO, BlendMode::Normal).apply(&mut quad);
        self.push(&[quad]);
    }

    fn forget_paints(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.resolved.clear();
            1
        });
    }

    pub fn change(&mut self, setting: Setting) {
        self.setting = setting;
        self.forget_paints();
    }

    /// Does nothing once the frame has failed.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        if self.failure.is_none()
            && let Err(error) = work(self)
        {
            self.failure = Some(error);
        }
    }

    /// A texture's page, and its corner there.
    fn locate(&mut self, texture: &Texture) -> Result<(PageId, UVec2)> {
        match self.drawn.page(&self.gpu, &mut self.pages, texture)? {
            Some(page) => Ok((page, UVec2::ZERO)),
            None => self.pages.spot(&self.gpu, texture).map(|spot| (spot.page, spot.corner)),
        }
    }

    /// The slot that `page` takes in the last batch, or why there must be a new one.
    fn join(&mut self, page: PageId, blend: BlendMode) -> Result<u32, BatchBreak> {
        let last = self.batches.last_mut().ok_or(BatchBreak::First)?;
        match self.setting.break_from(&last.setting) {
            Some(cause) => Err(cause),
            None if last.blend != blend => Err(BatchBreak::Blend),
            None => slot_for(&mut last.pages, page).ok_or(BatchBreak::Pages),
        }
    }

    /// Returns the slot of `page`, which comes after the mask's and those of the material.
    fn open_batch(&mut self, cause: BatchBreak, page: PageId, blend: BlendMode) -> u32 {
        let (setting, start, mut pages) =
            (self.setting.clone(), self.instances.len(), PageSet::default());
        pages[0] = setting.mask.map(|mask| mask.page);
        let material =
            setting.material.as_ref().map_or(0, |it| self.add_uniforms(&it.0, &mut pages));
        let slot = slot_for(&mut pages, page).unwrap_or_default();
        self.batches.push(Batch {
            cause,
            node: None,
            quads: start..start,
            pages,
            blend,
            clears: setting.target.is_some_and(|target| self.surfaces.take_staleness(target)),
            uniforms: [0, material],
            is_plain: setting.material.is_none(),
            setting,
        });
        self.forget_paints();
        slot
    }

    /// Returns their offset.
    fn add_uniforms(&mut self, material: &Material, pages: &mut PageSet) -> u32 {
        let (mut uniforms, white) = (std::mem::take(&mut self.uniforms), self.white.clone());
        let (offset, bytes) = uniforms.add(&self.gpu, material.shader().program().uniform_bytes);
        material.write_uniforms(bytes, |texture| {
            let texture = texture.unwrap_or(&white);
            let located = self.locate(texture).map_err(|error| self.fail(error));
            located.map_or([0.0; 8], |(page, min)| {
                let (max, slot) =
                    (min + texture.dimensions(), slot_for(pages, page).unwrap_or_default());
                [min.x, min.y, max.x, max.y, slot, 0, 0, 0].map(|number| number as f32)
            })
        });
        self.uniforms = uniforms;
        offset
    }

    /// Finds `page` a slot in the last batch, or in a new one.
    fn bind(&mut self, page: PageId, corner: UVec2, blend: BlendMode) -> Resolved {
        let (blend, additive) = match blend {
            _ if self.setting.is_stencil => (BlendMode::Normal, 0),
            BlendMode::Additive => (BlendMode::Normal, ADDITIVE),
            other => (other, 0),
        };
        let slot =
            self.join(page, blend).unwrap_or_else(|cause| self.open_batch(cause, page, blend));
        let shift =
            bytemuck::cast([corner.x, corner.y, corner.x, corner.y].map(|texels| texels as u16));
        Resolved {
            shift,
            paint: slot | additive | if self.setting.area.pixel_snap { PIXEL_SNAP } else { 0 },
            epoch: self.epoch,
        }
    }

    fn bind_pigment(&mut self, pigment: &Pigment) -> Result<Resolved> {
        let (page, corner) = self.locate(&pigment.texture)?;
        // The rest of a triangle has colours where a quad has texels.
        let corner = if pigment.shading == Shading::TriangleRest { UVec2::ZERO } else { corner };
        let mut resolved = self.bind(page, corner, pigment.blend);
        resolved.paint |= match pigment.shading {
            Shading::Plain => return Ok(resolved),
            Shading::Triangle => TRIANGLE,
            Shading::RadialTriangle => TRIANGLE | RADIAL,
            Shading::RepeatingTriangle => TRIANGLE | REPEATING,
            Shading::TriangleRest => TRIANGLE_REST,
            Shading::Distance { range, threshold } => {
                u32::from(range.max(1)) << DISTANCE_RANGE_SHIFT
                    | u32::from(threshold) << DISTANCE_THRESHOLD_SHIFT
            }
        };
        self.batches.last_mut().into_iter().for_each(|batch| batch.is_plain = false);
        Ok(resolved)
    }

    fn push(&mut self, quads: &[Quad]) {
        let pushed = match self.setting.material {
            None => self.instances.push(&self.gpu, quads),
            Some((_, mapping)) => self.push_mapped(quads, mapping),
        };
        self.attempt(|_| pushed);
        if let Some(batch) = self.batches.last_mut() {
            batch.quads.end = self.instances.len();
        }
    }

    /// Follows each quad, or each triangle's two, with the shader's `Mapping`.
    fn push_mapped(&mut self, quads: &[Quad], mapping: Mapping) -> Result<()> {
        let mapping = Quad {
            axes: mapping.to_uv.matrix2.to_cols_array(),
            origin: mapping.to_uv.translation.into(),
            texels: bytemuck::cast(mapping.size),
            paint: Paint(TRIANGLE_REST),
            color: Color::WHITE,
        };
        quads.iter().try_for_each(|&quad| {
            let is_whole = quad.paint.0 & TRIANGLE == 0;
            self.instances.push(&self.gpu, &[quad, mapping][..1 + usize::from(is_whole)])
        })
    }

    /// Resolves the leading quads whose paints the open batch knows, and returns how many.
    #[inline]
    fn resolve_known(&self, quads: &mut [Quad]) -> usize {
        let known = |quad: &mut Quad| {
            let resolved = self
                .resolved
                .get(quad.paint.0 as usize)
                .filter(|resolved| resolved.epoch == self.epoch);
            resolved.map(|resolved| resolved.apply(quad)).is_some()
        };
        quads.iter_mut().position(|quad| !known(quad)).unwrap_or(quads.len())
    }
}

impl Canvas for Batcher {
    fn begin_pass(&mut self, area: PassArea) {
        self.setting.area = area;
        self.forget_paints();
    }

    fn set_material(&mut self, material: Option<(&Material, Mapping)>) {
        self.setting.material = material.map(|(material, mapping)| (material.clone(), mapping));
        self.forget_paints();
    }

    fn begin_stencil(&mut self, pixels: Rect) {
        self.attempt(|batcher| batcher.open_surface(pixels, true));
    }

    fn begin_mask(&mut self, threshold: Option<f32>, is_inverted: bool) {
        self.attempt(|batcher| batcher.mask_with_surface(threshold, is_inverted));
    }

    fn end_mask(&mut self) {
        self.unmask();
    }

    fn begin_layer(&mut self, pixels: Rect) {
        self.attempt(|batcher| batcher.open_surface(pixels, false));
    }

    fn end_layer(&mut self, filters: &[Filter], filtering: Filtering) {
        self.attempt(|batcher| batcher.filter_surface(filters, filtering));
    }

    fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    fn fill(&mut self, color: Color) {
        let mut quad =
            Quad::filling(self.setting.area.pixels, Picture::SOLID.texels, Paint::default(), color);
        let pigment = Pigment {
            texture: self.white.clone(),
            blend: BlendMode::Normal,
            shading: Shading::Plain,
        };
        match self.bind_pigment(&pigment) {
            Ok(resolved) => {
                resolved.apply(&mut quad);
                self.push(&[quad]);
            }
            Err(error) => self.failure = Some(error),
        }
    }

    fn draw(&mut self, tree: &Tree, palette: &Palette, mut quads: &mut [Quad]) {
        let authors = tree.take_authors(quads);
        while self.failure.is_none() {
            let known = self.resolve_known(quads);
            let (ready, rest) = quads.split_at_mut(known);
            self.push(ready);
            let Some(paint) = rest.first().map(|quad| quad.paint) else { return };
            let before = self.batches.len();
            match self.bind_pigment(&palette.pigment(tree, paint)) {
                Ok(resolved) => {
                    let at = paint.0 as usize;
                    self.resolved.resize(self.resolved.len().max(at + 1), Resolved::default());
                    self.resolved[at] = resolved;
                    if let Some(opened) = self.batches.get_mut(before) {
                        opened.node = authors.iter().nth_back(rest.len() - 1).copied().flatten();
                    }
                }
                Err(error) => self.failure = Some(error),
            }
            quads = rest;
        }
    }
}
