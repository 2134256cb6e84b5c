//! Makes a proof of a layout, with its shadow and outline.

use super::Label;
use super::atlas::{Atlas, Page};
use super::flow::Pen;
use super::layout::{Layout, Placed};
use super::proof::{Proof, Source};
use super::raster::{Finish, Ink, PARTS, Recipe, SLANT};
use super::resolution::Resolution;
use super::shaper::Faces;
use crate::assets::{BitmapFace, Face, OutlineFace};
use crate::geometry::{Color, Rect};
use crate::tree::{Picture, Shading, StampStyle};
use glam::Vec2;
use smallvec::SmallVec;
use std::f32::consts::TAU;
use std::rc::Rc;

/// Up to this many pixels to the em, glyphs are hinted and placed between pixels.
const SMALL: f32 = 36.0;
/// Past this many, every size is drawn from one field.
const LARGE: f32 = 256.0;
const FIELD_SIZE: f32 = 384.0;
const FIELD_SHADING: Shading = Shading::Distance { range: 3, threshold: 128 };
/// A plain bitmap glyph is outlined by this many copies around it.
const OUTLINE_COPIES: u8 = 8;

/// The pages that a new proof uses, which making it may already have evicted.
pub(super) type Pins = SmallVec<[Rc<Page>; 4]>;

/// One pass over the glyphs: the shadow, the outline or the letters.
#[derive(Clone, Copy)]
struct Coat {
    offset: Vec2,
    outline: f32,
    /// `None` is the colour of the text.
    color: Option<Color>,
}

pub(super) struct Press<'a> {
    pub proof: &'a mut Proof,
    pub atlas: &'a mut Atlas,
    pub resolution: Resolution,
    pub pins: Pins,
}

impl Press<'_> {
    /// Leaves out the glyphs that cannot reach `region`.
    pub fn print(&mut self, label: &Label, layout: &Layout, faces: &Faces, region: Option<Rect>) {
        self.proof.clear(if region.is_none() { layout.glyphs.len() } else { 0 });
        let outline = label.outline.map_or(0.0, |(width, _)| width);
        let coats = [
            label.shadow.map(|(offset, color)| Coat { offset, outline, color: Some(color) }),
            label.outline.map(|(_, color)| Coat {
                offset: Vec2::ZERO,
                outline,
                color: Some(color),
            }),
            Some(Coat { offset: Vec2::ZERO, outline: 0.0, color: None }),
        ];
        let region =
            region.map(|it| Rect::from_center(it.center(), it.size() + 2.0 * layout.glyph_reach));
        let is_wanted = |point| region.is_none_or(|region| region.contains(point));
        for coat in coats.into_iter().flatten() {
            let coat = Coat { offset: self.snapped(coat.offset * self.resolution.scale), ..coat };
            for alike in layout.glyphs.chunk_by(|a, b| a.face == b.face) {
                let Some(face) = faces.get(alike[0].face) else { continue };
                for glyph in alike.iter().filter(|glyph| is_wanted(glyph.origin)) {
                    match &*face {
                        Face::Outline(face) => {
                            self.outline_glyph(face, glyph, &layout.pens[glyph.pen], coat)
                        }
                        Face::Bitmap(face) => {
                            self.bitmap_glyph(face, glyph, &layout.pens[glyph.pen], coat)
                        }
                    }
                }
            }
            for &(rule, pen) in layout.rules.iter().filter(|(rule, _)| is_wanted(rule.min)) {
                self.rule(rule, &layout.pens[pen], coat);
            }
        }
    }

    #[inline]
    fn snapped(&self, texels: Vec2) -> Vec2 {
        // Off the half, where rounding errors would part the glyphs of a centred line.
        if self.resolution.is_exact { (texels + 0.49).floor() } else { texels }
    }

    #[inline]
    fn outline_glyph(&mut self, face: &OutlineFace, glyph: &Placed, pen: &Pen, coat: Coat) {
        let Resolution { scale, is_exact } = self.resolution;
        let (wanted, origin) = (pen.size * scale, glyph.origin * scale);
        let (finish, size) = match wanted {
            ..=SMALL if is_exact => (Finish::Hinted, wanted),
            ..=LARGE => (Finish::Smooth, wanted),
            _ => (Finish::Field, FIELD_SIZE),
        };
        let parts = |texels: f32| (texels * PARTS + 0.5) as u16;
        let (origin, phase) = if finish == Finish::Hinted {
            let left = (origin.x + 0.5 / PARTS).floor();
            (Vec2::new(left, self.snapped(origin).y), parts(origin.x - left) as u8)
        } else {
            (self.snapped(origin), 0)
        };
        let recipe = Recipe {
            face: glyph.face,
            id: glyph.id as u16,
            size: parts(size).max(1),
            outline: parts((coat.outline / pen.size).min(1.0) * size),
            phase,
            bold: pen.bold,
            italic: pen.italic,
            finish,
        };
        let Some(cut) = self.atlas.cut(face, recipe) else { return };
        let is_stretched = !is_exact || finish == Finish::Field;
        let stretch = if is_stretched { wanted * PARTS / f32::from(recipe.size) } else { 1.0 };
        let [min, max] = [cut.rect.min, cut.rect.max].map(|it| it * stretch + origin + coat.offset);
        let (shading, color) = match cut.ink {
            Ink::Mask => (Shading::Plain, pen.color),
            Ink::Field => (FIELD_SHADING, pen.color),
            Ink::Color => (Shading::Plain, Some(Color::WHITE)),
        };
        if !self.pins.iter().rev().any(|page| Rc::ptr_eq(page, &cut.page)) {
            self.pins.push(cut.page.clone());
        }
        let source = Source::Page(Rc::downgrade(&cut.page));
        let style = StampStyle { shading, color: coat.color.or(color), slant: 0.0 };
        self.proof.add(Rect { min, max }, cut.texels, source, style);
    }

    fn bitmap_glyph(&mut self, face: &BitmapFace, glyph: &Placed, pen: &Pen, coat: Coat) {
        let Some(cutout) = &face.glyph(glyph.id).cutout else { return };
        let scale = self.resolution.scale;
        let em = pen.size * scale;
        let slant = if pen.italic { SLANT } else { 0.0 };
        let corner = cutout.rect.min + Vec2::X * slant * cutout.rect.min.y;
        let origin = self.snapped(glyph.origin * scale + corner * em) + coat.offset;
        let (copies, shading) = match face.field {
            Some(field) => {
                // Some of the range is kept, since the field's far end is flat.
                let spread = (coat.outline / pen.size / field.range_in_ems).min(0.4);
                let threshold = (128.0 - 255.0 * spread) as u8;
                (0, Shading::Distance { range: field.range, threshold })
            }
            None => (if coat.outline > 0.0 { OUTLINE_COPIES } else { 0 }, Shading::Plain),
        };
        let style = StampStyle { shading, color: coat.color.or(pen.color), slant };
        for copy in 0..=copies {
            let reach = if copy == 0 { 0.0 } else { coat.outline.min(pen.size) * scale };
            let way = Vec2::from_angle(TAU * f32::from(copy) / f32::from(OUTLINE_COPIES));
            let min = origin + self.snapped(way * reach);
            let rect = Rect { min, max: min + cutout.rect.size() * em };
            self.proof.add(rect, cutout.texels, Source::Bitmap(cutout.texture.clone()), style);
        }
    }

    fn rule(&mut self, rule: Rect, pen: &Pen, coat: Coat) {
        let scale = self.resolution.scale;
        let [min, right] = [rule.min, rule.max].map(|it| self.snapped(it * scale) + coat.offset);
        let thickness = self.snapped(rule.size() * scale).y.max(1.0);
        let margin = self.snapped(Vec2::splat(coat.outline.min(pen.size) * scale));
        let rect = Rect::from_corners(min - margin, Vec2::new(right.x, min.y + thickness) + margin);
        let style =
            StampStyle { shading: Shading::Plain, color: coat.color.or(pen.color), slant: 0.0 };
        self.proof.add(rect, Picture::SOLID.texels, Source::Solid, style);
    }
}
