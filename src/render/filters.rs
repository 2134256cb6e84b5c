//! Masks and filters, as steps that each draw one offscreen picture on another.

use super::batcher::{Batcher, Setting};
use super::surfaces::Surface;
use crate::Result;
use crate::assets::{Material, Shader};
use crate::geometry::{Color, Rect};
use crate::tree::{Filter, Filtering, Mapping, Paint, PassArea, Quad};
use glam::{Affine2, UVec2, Vec2};

/// A wider blur or outline is done on a smaller copy, so its cost stays flat. In texels.
const WIDEST_SIGMA: f32 = 4.0;
const WIDEST_OUTLINE: f32 = 16.0;
/// A narrower blur changes no texel.
const NARROWEST_SIGMA: f32 = 0.25;

#[derive(Clone, Copy)]
enum Step {
    Blur,
    Gaps,
    Spread,
    Halo,
    ColorMatrix,
    Mask,
}

/// The material of each [`Step`], once it has been needed.
#[derive(Default)]
pub(super) struct Steps([Option<Material>; Step::Mask as usize + 1]);

impl Steps {
    fn get(&mut self, step: Step) -> Result<Material> {
        let source = match step {
            Step::Blur => include_str!("../../shaders/filters/blur.wgsl"),
            Step::Gaps => include_str!("../../shaders/filters/gaps.wgsl"),
            Step::Spread => include_str!("../../shaders/filters/spread.wgsl"),
            Step::Halo => include_str!("../../shaders/filters/halo.wgsl"),
            Step::ColorMatrix => include_str!("../../shaders/filters/color_matrix.wgsl"),
            Step::Mask => include_str!("../../shaders/filters/mask.wgsl"),
        };
        Ok(match &mut self.0[step as usize] {
            Some(material) => material.clone(),
            none => none.insert(Material::new(&Shader::new(source)?)).clone(),
        })
    }
}

impl Surface {
    /// Pixels to the texel.
    fn coarseness(self) -> f32 {
        self.pixels.size().x / self.texels.x as f32
    }

    /// Gives a built-in shader its `uv` in texels.
    fn shaded_by(self, material: Material) -> Option<(Material, Mapping)> {
        let to_uv = Affine2::from_scale(Vec2::splat(self.coarseness().recip()))
            * Affine2::from_translation(-self.pixels.min);
        Some((material, Mapping { to_uv, size: self.texels.as_vec2(), time: 0.0 }))
    }
}

fn faded(opacity: f32) -> Color {
    Color::WHITE.with_alpha((opacity * 255.0 + 0.5) as u8)
}

impl Batcher {
    fn borrow(&mut self, pixels: Rect, texels: UVec2) -> Result<Surface> {
        self.surfaces.borrow(&self.gpu, &mut self.pages, pixels, texels)
    }

    /// Sends what follows to a new, clear surface.
    pub fn open_surface(&mut self, pixels: Rect, is_stencil: bool) -> Result<()> {
        self.outer_settings.push(Setting { material: None, ..self.setting });
        let target = Some(self.borrow(pixels, pixels.size().as_uvec2())?);
        self.change(Setting { target, is_stencil, ..Setting::within(pixels) });
        Ok(())
    }

    /// Turns the open surface into the mask of what follows, within the mask around it.
    pub fn mask_with_surface(&mut self, threshold: Option<f32>, is_inverted: bool) -> Result<()> {
        let (Some(stencil), Some(outer)) =
            (self.setting.target, self.outer_settings.last().cloned())
        else {
            return Ok(());
        };
        let mask = self.borrow(stencil.pixels, stencil.texels)?;
        let material = (self.steps.get(Step::Mask)?)
            .with("threshold", threshold.unwrap_or(0.0))?
            .with("hardness", f32::from(threshold.is_some()))?
            .with("inversion", f32::from(is_inverted))?;
        self.draw_on(mask, stencil.shaded_by(material));
        self.change(Setting { mask: outer.mask, ..self.setting.clone() });
        self.pour(stencil, Vec2::ZERO, Color::WHITE);
        self.change(Setting { mask: Some(mask), ..outer });
        Ok(())
    }

    pub fn unmask(&mut self) {
        self.setting.mask.into_iter().for_each(|mask| self.surfaces.give_back(mask));
        if let Some(outer) = self.outer_settings.pop() {
            self.change(outer);
        }
    }

    /// Draws the open surface, filtered, on what was being drawn before it.
    pub fn filter_surface(&mut self, mut filters: &[Filter], filtering: Filtering) -> Result<()> {
        let (Some(mut picture), Some(outer)) = (self.setting.target, self.outer_settings.pop())
        else {
            return Ok(());
        };
        let (area, mut opacity) = (self.setting.area, filtering.opacity);
        while let [others @ .., Filter::Opacity(last)] = filters {
            (filters, opacity) = (others, opacity * last.clamp(0.0, 1.0));
        }
        for filter in filters {
            picture = self.apply(filter, picture, filtering)?;
        }
        self.change(Setting { area: PassArea { pixel_snap: false, ..area }, ..outer });
        self.pour(picture, Vec2::ZERO, faded(opacity));
        Ok(())
    }

    /// It gives back `source`, as do the other steps unless they are told to keep it.
    fn apply(&mut self, filter: &Filter, source: Surface, filtering: Filtering) -> Result<Surface> {
        let pixels = |length| Filter::pixels(length, filtering.scale);
        match *filter {
            Filter::Blur(radius) => {
                let blurred = self.blurred(source, pixels(radius))?;
                self.step(blurred, source, None)
            }
            Filter::Glow { color, radius, strength, offset } => {
                let copy = self.copied(source)?;
                let halo = self.blurred(copy, pixels(radius))?;
                self.haloed(source, halo, color, strength, Filter::shift(offset, filtering.scale))
            }
            Filter::Outline { width, .. } if pixels(width) == 0.0 => Ok(source),
            Filter::Outline { color, width } => {
                let copy = self.copied(source)?;
                let (mut halo, width) = self.shrunk(copy, pixels(width), WIDEST_OUTLINE)?;
                for step in [Step::Gaps, Step::Spread] {
                    let material = self.steps.get(step)?.with("width", width)?;
                    halo = self.step(halo, halo, halo.shaded_by(material))?;
                }
                self.haloed(source, halo, color, 1.0, Vec2::ZERO)
            }
            Filter::ColorMatrix { matrix, offset } => {
                let material = self.steps.get(Step::ColorMatrix)?;
                let material = material.with("matrix", matrix)?.with("offset", offset)?;
                self.step(source, source, source.shaded_by(material))
            }
            Filter::Opacity(opacity) => {
                let result = self.borrow(source.pixels, source.texels)?;
                self.draw_on(result, None);
                self.pour(source, Vec2::ZERO, faded(opacity));
                Ok(result)
            }
            Filter::Custom { ref material, .. } => {
                self.step(source, source, Some((material.clone(), filtering.mapping)))
            }
        }
    }

    fn blurred(&mut self, source: Surface, radius: f32) -> Result<Surface> {
        let (mut picture, sigma) = self.shrunk(source, radius / 2.0, WIDEST_SIGMA)?;
        for along in [Vec2::X, Vec2::Y].into_iter().filter(|_| sigma >= NARROWEST_SIGMA) {
            let material =
                self.steps.get(Step::Blur)?.with("along", along)?.with("sigma", sigma)?;
            picture = self.step(picture, picture, picture.shaded_by(material))?;
        }
        Ok(picture)
    }

    /// Halves a picture until a `length` in it is short enough, and returns both.
    fn shrunk(
        &mut self,
        mut picture: Surface,
        mut length: f32,
        most: f32,
    ) -> Result<(Surface, f32)> {
        while length > most {
            let (min, texels) = (picture.pixels.min, picture.texels.map(|side| side.div_ceil(2)));
            let pixels = Rect { min, max: min + texels.as_vec2() * 2.0 * picture.coarseness() };
            picture = self.step(picture, Surface { pixels, texels, ..picture }, None)?;
            length /= 2.0;
        }
        Ok((picture, length))
    }

    fn haloed(
        &mut self,
        source: Surface,
        halo: Surface,
        color: Color,
        strength: f32,
        shift: Vec2,
    ) -> Result<Surface> {
        let result = self.borrow(source.pixels, source.texels)?;
        let material =
            self.steps.get(Step::Halo)?.with("color", color)?.with("strength", strength)?;
        self.draw_on(result, halo.shaded_by(material));
        self.pour(halo, shift, Color::WHITE);
        self.draw_on(result, None);
        self.pour(source, Vec2::ZERO, Color::WHITE);
        Ok(result)
    }

    /// Keeps `source`.
    fn copied(&mut self, source: Surface) -> Result<Surface> {
        let copy = self.borrow(source.pixels, source.texels)?;
        self.draw_on(copy, None);
        self.draw_surface(source, Vec2::ZERO, Color::WHITE);
        Ok(copy)
    }

    /// Draws `source` on a new surface with the measurements of `like`.
    fn step(
        &mut self,
        source: Surface,
        like: Surface,
        material: Option<(Material, Mapping)>,
    ) -> Result<Surface> {
        let result = self.borrow(like.pixels, like.texels)?;
        self.draw_on(result, material);
        self.pour(source, Vec2::ZERO, Color::WHITE);
        Ok(result)
    }

    fn draw_on(&mut self, target: Surface, material: Option<(Material, Mapping)>) {
        self.change(Setting { target: Some(target), material, ..Setting::within(target.pixels) });
    }

    /// Draws a surface for the last time.
    fn pour(&mut self, source: Surface, shift: Vec2, color: Color) {
        self.draw_surface(source, shift, color);
        self.surfaces.give_back(source);
    }

    fn draw_surface(&mut self, source: Surface, shift: Vec2, color: Color) {
        let pixels = Rect { min: source.pixels.min + shift, max: source.pixels.max + shift };
        let texels = [0, source.texels.y as u16, source.texels.x as u16, 0];
        self.draw_page(source.page, Quad::filling(pixels, texels, Paint::default(), color));
    }
}
