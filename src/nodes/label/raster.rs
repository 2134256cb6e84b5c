//! Draws one glyph of a TrueType or OpenType face.

use super::flow::BOLD_GROWTH;
use super::shaper::FaceId;
use crate::assets::OutlineFace;
use glam::Vec2;
use image::{RgbaImage, imageops};
use lyon_tessellation::geom::{CubicBezierSegment, QuadraticBezierSegment, point};
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Bounds, Command, Join, Mask, PathData, Stroke, Transform, Vector};

/// Sizes and positions are counted in these parts of a texel.
pub(super) const PARTS: f32 = 4.0;
/// How far italic letters lean, for each unit of height.
pub(super) const SLANT: f32 = 0.21;
/// Clear texels around a glyph, so that its edges are smooth when it is turned.
const BORDER: u32 = 1;
/// How far, in texels, a line may stray from the curve that it stands for.
const TOLERANCE: f32 = 0.03;

/// Everything that decides what a glyph looks like.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Recipe {
    pub face: FaceId,
    pub id: u16,
    /// In parts of a texel: an em, the outline, and how far right of a whole texel it stands.
    pub size: u16,
    pub outline: u16,
    pub phase: u8,
    pub bold: bool,
    pub italic: bool,
    pub finish: Finish,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Hinted,
    Smooth,
    Field,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ink {
    /// White, with alpha.
    Mask,
    /// Opaque, with blurred coverage as grey. That is a distance field three texels deep, whose edge stays
    /// sharp however far it is enlarged.
    Field,
    Color,
}

pub(super) struct Raster {
    pub image: RgbaImage,
    pub ink: Ink,
    /// From the glyph's origin to the image's bottom-left corner, y up.
    pub corner: Vec2,
    /// More than 1 if the glyph had to be drawn smaller than was asked.
    pub texel_size: f32,
}

struct TooLarge;

/// `None` if it has no ink. Neither side of the image is longer than `limit`.
pub(super) fn rasterize(
    context: &mut ScaleContext,
    face: &OutlineFace,
    recipe: Recipe,
    limit: u32,
) -> Option<Raster> {
    let attempt = |texel_size: f32| {
        let [size, outline] =
            [recipe.size, recipe.outline].map(|it| f32::from(it) / PARTS / texel_size);
        let coordinates = face.shaper().coords().iter().map(|axis| axis.to_bits());
        let builder = context.builder(face.as_swash()).normalized_coords(coordinates);
        let mut scaler = builder.size(size).hint(recipe.finish == Finish::Hinted).build();
        let raster = match in_color(&mut scaler, recipe.id, limit) {
            Ok(None) => in_white(&mut scaler, recipe, size, outline, limit),
            colored => colored,
        };
        Some(raster.ok()?.map(|raster| Raster {
            corner: raster.corner * texel_size,
            texel_size,
            ..raster
        }))
    };
    [1.0, 1.5, 2.0, 4.0, 8.0, 16.0].into_iter().find_map(attempt)?
}

/// The bottom-left corner and the size of the texels that hold `bounds`.
fn frame(bounds: Bounds, margin: f32, limit: u32) -> Result<(Vec2, [u32; 2]), TooLarge> {
    let min = (Vec2::new(bounds.min.x, bounds.min.y) - margin).floor();
    let size = (Vec2::new(bounds.max.x, bounds.max.y) + margin).ceil() - min;
    if size.max_element() <= limit as f32 {
        Ok((min, size.as_uvec2().into()))
    } else {
        Err(TooLarge)
    }
}

fn in_color(scaler: &mut Scaler, id: u16, limit: u32) -> Result<Option<Raster>, TooLarge> {
    let layers = scaler.scale_color_outline(id);
    if let Some(layers) = &layers {
        frame(layers.bounds(), BORDER as f32, limit)?;
    }
    let sources = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
    let Some(drawn) = Render::new(&sources).render(scaler, id) else { return Ok(None) };
    let place = drawn.placement;
    if place.width.max(place.height) > limit - 2 * BORDER {
        return Err(TooLarge);
    }
    Ok(RgbaImage::from_raw(place.width, place.height, drawn.data).map(|mut picture| {
        // Layers come with premultiplied alpha.
        for texel in picture.pixels_mut().filter(|texel| layers.is_some() && texel[3] > 0) {
            let alpha = u16::from(texel[3]);
            texel.0[..3]
                .iter_mut()
                .for_each(|it| *it = (u16::from(*it) * 255 / alpha).min(255) as u8);
        }
        let mut image = RgbaImage::new(place.width + 2 * BORDER, place.height + 2 * BORDER);
        imageops::replace(&mut image, &picture, BORDER.into(), BORDER.into());
        let corner = Vec2::new(place.left as f32, place.top as f32 - place.height as f32);
        Raster { image, ink: Ink::Color, corner: corner - BORDER as f32, texel_size: 1.0 }
    }))
}

fn in_white(
    scaler: &mut Scaler,
    recipe: Recipe,
    size: f32,
    outline: f32,
    limit: u32,
) -> Result<Option<Raster>, TooLarge> {
    let Some(mut shape) = scaler.scale_outline(recipe.id).filter(|it| !it.points().is_empty())
    else {
        return Ok(None);
    };
    if recipe.bold {
        shape.embolden(BOLD_GROWTH * size / 2.0, BOLD_GROWTH * size / 6.0);
    }
    let slant = if recipe.italic { SLANT } else { 0.0 };
    shape.transform(&Transform::new(1.0, 0.0, slant, 1.0, f32::from(recipe.phase) / PARTS, 0.0));
    let ink = if recipe.finish == Finish::Field { Ink::Field } else { Ink::Mask };
    let border = if ink == Ink::Field { BORDER + 1 } else { BORDER };
    let (corner, [width, height]) = frame(shape.bounds(), outline + border as f32, limit)?;
    shape.transform(&Transform::new(1.0, 0.0, 0.0, -1.0, -corner.x, corner.y + height as f32));
    let lines = flattened(shape.path());
    let (mut coverage, _) = Mask::new(&lines).size(width, height).render();
    if outline > 0.0 {
        let stroke = *Stroke::new(2.0 * outline).join(Join::Round);
        let (edge, _) = Mask::new(&lines).style(stroke).size(width, height).render();
        for (inside, edge) in coverage.iter_mut().zip(edge) {
            *inside += (u16::from(255 - *inside) * u16::from(edge) / 255) as u8;
        }
    }
    if ink == Ink::Field {
        coverage = blurred(&blurred(&coverage, 1), width as usize);
    }
    let texel = |it| if ink == Ink::Field { [it, it, it, 255] } else { [255, 255, 255, it] };
    let image = RgbaImage::from_raw(width, height, coverage.into_iter().flat_map(texel).collect());
    Ok(image.map(|image| Raster { image, ink, corner, texel_size: 1.0 }))
}

/// Mixes each texel with the two that are `stride` away. Without it, an enlarged edge ripples.
fn blurred(coverage: &[u8], stride: usize) -> Vec<u8> {
    let at = |index: usize| coverage.get(index).copied().map_or(0, u16::from);
    let mix = |index: usize| at(index.wrapping_sub(stride)) + 2 * at(index) + at(index + stride);
    (0..coverage.len()).map(|index| ((mix(index) + 2) / 4) as u8).collect()
}

/// The stroker throws the sides of a curve with a cusp far away, and overflows. Lines are safe.
fn flattened(path: impl PathData) -> Vec<Command> {
    let (mut lines, mut from) = (Vec::new(), point(0.0, 0.0));
    let at = |it: Vector| point(it.x, it.y);
    for command in path.commands() {
        let curve = match command {
            Command::CurveTo(a, b, to) => {
                CubicBezierSegment { from, ctrl1: at(a), ctrl2: at(b), to: at(to) }
            }
            Command::QuadTo(a, to) => {
                QuadraticBezierSegment { from, ctrl: at(a), to: at(to) }.to_cubic()
            }
            Command::MoveTo(to) | Command::LineTo(to) => {
                from = at(to);
                lines.push(command);
                continue;
            }
            Command::Close => {
                lines.push(command);
                continue;
            }
        };
        curve.for_each_flattened(TOLERANCE, &mut |line| {
            lines.push(Command::LineTo(line.to.to_array().into()))
        });
        from = curve.to;
    }
    lines
}
