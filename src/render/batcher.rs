//! Cuts the stream of quads into draw calls, never changing their order.

use super::SLOTS;
use super::gpu::Gpu;
use super::instances::Instances;
use super::pages::{PageId, Pages};
use crate::assets::Texture;
use crate::geometry::{Color, Rect};
use crate::tree::{
    BlendMode, Canvas, Paint, Palette, PassArea, Picture, Pigment, Quad, Shading, Tree,
};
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

/// One draw call.
pub(super) struct Batch {
    pub quads: std::ops::Range<u32>,
    pub pages: PageSet,
    pub blend: BlendMode,
    pub pixels: Rect,
    /// Whether all its quads have plain shading, which a simpler shader can draw.
    pub is_plain: bool,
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
    area: PassArea,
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
            area: PassArea { pixels: Rect::default(), pixel_snap: false },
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

    /// Finds `page` a slot in the last batch, or in a new one.
    fn bind(&mut self, page: PageId, corner: UVec2, blend: BlendMode) -> Resolved {
        let additive = if blend == BlendMode::Additive { ADDITIVE } else { 0 };
        let blend = if blend == BlendMode::Additive { BlendMode::Normal } else { blend };
        let open = self
            .batches
            .last_mut()
            .filter(|batch| batch.blend == blend && batch.pixels == self.area.pixels);
        let slot = open.and_then(|batch| {
            let slot =
                batch.pages.iter().position(|slot| slot.is_none_or(|bound| bound == page))?;
            batch.pages[slot] = Some(page);
            Some(slot as u32)
        });
        let slot = slot.unwrap_or_else(|| {
            let (start, mut pages) = (self.instances.len(), PageSet::default());
            pages[0] = Some(page);
            self.batches.push(Batch {
                quads: start..start,
                pages,
                blend,
                pixels: self.area.pixels,
                is_plain: true,
            });
            self.forget_paints();
            0
        });
        let shift =
            bytemuck::cast([corner.x, corner.y, corner.x, corner.y].map(|texels| texels as u16));
        Resolved {
            shift,
            paint: slot | additive | if self.area.pixel_snap { PIXEL_SNAP } else { 0 },
            epoch: self.epoch,
        }
    }

    fn bind_pigment(&mut self, pigment: &Pigment) -> Result<Resolved> {
        let spot = self.pages.spot(&self.gpu, &pigment.texture)?;
        // The rest of a triangle has colours where a quad has texels.
        let corner =
            if pigment.shading == Shading::TriangleRest { UVec2::ZERO } else { spot.corner };
        let mut resolved = self.bind(spot.page, corner, pigment.blend);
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
        if let Err(error) = self.instances.push(&self.gpu, quads) {
            self.failure.get_or_insert(error);
        }
        if let Some(batch) = self.batches.last_mut() {
            batch.quads.end = self.instances.len();
        }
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
        self.area = area;
        self.forget_paints();
    }

    fn fill(&mut self, color: Color) {
        let mut quad =
            Quad::filling(self.area.pixels, Picture::SOLID.texels, Paint::default(), color);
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
        while self.failure.is_none() {
            let known = self.resolve_known(quads);
            let (ready, rest) = quads.split_at_mut(known);
            self.push(ready);
            let Some(paint) = rest.first().map(|quad| quad.paint) else { return };
            match self.bind_pigment(&palette.pigment(tree, paint)) {
                Ok(resolved) => {
                    let at = paint.0 as usize;
                    self.resolved.resize(self.resolved.len().max(at + 1), Resolved::default());
                    self.resolved[at] = resolved;
                }
                Err(error) => self.failure = Some(error),
            }
            quads = rest;
        }
    }
}
