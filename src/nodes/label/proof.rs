//! A label's quads at one resolution, ready to be drawn frame after frame.

use super::Label;
use super::atlas::{Atlas, Page};
use super::flow::Pen;
use super::layout::{Layout, Placed};
use super::raster::{Finish, Ink, PARTS, Recipe, SLANT};
use super::resolution::Resolution;
use super::shaper::Faces;
use crate::assets::{BitmapFace, Face, OutlineFace, Texture};
use crate::geometry::{Color, Rect};
use crate::tree::{Brush, Picture, Piece, Shading};
use glam::{Mat2, Vec2};
use smallvec::SmallVec;
use std::f32::consts::TAU;
use std::rc::{Rc, Weak};

/// Up to this many pixels to the em, glyphs are hinted and placed between pixels.
const SMALL: f32 = 36.0;
/// Past this many, every size is drawn from one field.
const LARGE: f32 = 256.0;
const FIELD_SIZE: f32 = 384.0;
const FIELD_SHADING: Shading = Shading::Distance { range: 2, threshold: 128 };
/// A plain bitmap glyph is outlined by this many copies around it.
const OUTLINE_COPIES: u8 = 8;

enum Source {
    Solid,
    Bitmap(Texture),
    /// A label that is out of sight must not keep an evicted page alive.
    Page(Weak<Page>),
}

/// Pieces that are drawn alike.
struct Run {
    source: Source,
    shading: Shading,
    takes_node_color: bool,
    len: usize,
}

/// The pages that a new proof uses, which making it may already have evicted.
pub(super) type Pins = SmallVec<[Rc<Page>; 4]>;

#[derive(Default)]
pub(super) struct Proof {
    /// In texels of its resolution, from the node's origin.
    pieces: Vec<Piece>,
    runs: SmallVec<[Run; 1]>,
}

/// One pass over the glyphs: the shadow, the outline or the letters.
#[derive(Clone, Copy)]
struct Coat {
    offset: Vec2,
    outline: f32,
    /// `None` is the colour of the text.
    color: Option<Color>,
}

/// Makes a proof.
pub(super) struct Press<'a> {
    pub proof: &'a mut Proof,
    pub atlas: &'a mut Atlas,
    pub resolution: Resolution,
    pub pins: &'a mut Pins,
}

impl Proof {
    pub fn has_its_pages(&self) -> bool {
        self.runs
            .iter()
            .all(|run| !matches!(&run.source, Source::Page(page) if page.strong_count() == 0))
    }

    #[inline]
    fn for_each_run(&self, mut visit: impl FnMut(&Run, Option<&Texture>, &[Piece])) {
        let mut rest = &self.pieces[..];
        for run in &self.runs {
            let pieces;
            (pieces, rest) = rest.split_at(run.len);
            let page;
            let texture = match &run.source {
                Source::Solid => None,
                Source::Bitmap(texture) => Some(texture),
                Source::Page(weak) => {
                    let Some(alive) = weak.upgrade() else { continue };
                    page = alive;
                    page.is_in_use.set(true);
                    Some(&page.texture)
                }
            };
            visit(run, texture, pieces);
        }
    }

    pub fn paint(&self, brush: &mut Brush) {
        let tint = brush.tint;
        self.for_each_run(|run, texture, pieces| {
            brush.tint = if run.takes_node_color { tint } else { Color::WHITE.with_alpha(tint.a) };
            brush.pieces(texture, run.shading, pieces.iter().copied());
        });
    }

    pub fn covers(&self, point: Vec2) -> bool {
        let mut is_covered = false;
        self.for_each_run(|run, texture, pieces| {
            is_covered |= pieces.iter().any(|piece| covers(piece, texture, run.shading, point));
        });
        is_covered
    }

    /// Starts a run unless the last will do.
    #[inline]
    fn add(&mut self, piece: Piece, run: Run) {
        self.pieces.push(piece);
        let is_alike = |last: &&mut Run| {
            let has_same_source = match (&last.source, &run.source) {
                (Source::Page(old), Source::Page(new)) => old.ptr_eq(new),
                (Source::Bitmap(old), Source::Bitmap(new)) => old == new,
                (old, new) => matches!((old, new), (Source::Solid, Source::Solid)),
            };
            has_same_source
                && last.shading == run.shading
                && last.takes_node_color == run.takes_node_color
        };
        match self.runs.last_mut().filter(is_alike) {
            Some(last) => last.len += 1,
            None => self.runs.push(run),
        }
    }
}

fn covers(piece: &Piece, texture: Option<&Texture>, shading: Shading, point: Vec2) -> bool {
    let axes = Mat2::from_cols_array(&piece.axes.into());
    let unit = axes.inverse_or_zero() * (point - piece.origin);
    let [left, bottom, right, top] = piece.texels.map(f32::from);
    let at = (Vec2::new(left, bottom) + unit * Vec2::new(right - left, top - bottom)).as_uvec2();
    let is_inside = unit.min_element() > 0.0 && unit.max_element() < 1.0;
    is_inside
        && texture.is_none_or(|texture| match shading {
            Shading::Distance { threshold, .. } => {
                texture.image().get_pixel_checked(at.x, at.y).is_some_and(|texel| {
                    texel.0[..3].iter().filter(|&&distance| distance >= threshold).count() >= 2
                })
            }
            _ => texture.is_opaque_at(at),
        })
}

impl Press<'_> {
    /// Leaves out the glyphs that cannot reach `region`.
    pub fn print(&mut self, label: &Label, layout: &Layout, faces: &Faces, region: Option<Rect>) {
        self.proof.pieces.clear();
        self.proof.runs.clear();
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
    fn add(&mut self, piece: Piece, source: Source, shading: Shading, color: Option<Color>) {
        let piece = Piece { color: color.unwrap_or(Color::WHITE), ..piece };
        self.proof.add(piece, Run { source, shading, takes_node_color: color.is_none(), len: 1 });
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
        let piece = Piece::upright(Rect { min, max }, cut.texels, Color::WHITE);
        let (shading, color) = match cut.ink {
            Ink::Mask => (Shading::Plain, pen.color),
            Ink::Field => (FIELD_SHADING, pen.color),
            Ink::Color => (Shading::Plain, Some(Color::WHITE)),
        };
        if !self.pins.iter().rev().any(|page| Rc::ptr_eq(page, &cut.page)) {
            self.pins.push(cut.page.clone());
        }
        let source = Source::Page(Rc::downgrade(&cut.page));
        self.add(piece, source, shading, coat.color.or(color));
    }

    fn bitmap_glyph(&mut self, face: &BitmapFace, glyph: &Placed, pen: &Pen, coat: Coat) {
        let Some(cutout) = &face.glyph(glyph.id).cutout else { return };
        let scale = self.resolution.scale;
        let em = pen.size * scale;
        let slant = if pen.italic { SLANT } else { 0.0 };
        let corner = cutout.rect.min + Vec2::X * slant * cutout.rect.min.y;
        let origin = self.snapped(glyph.origin * scale + corner * em) + coat.offset;
        let mut piece = Piece::upright(cutout.rect, cutout.texels, Color::WHITE);
        piece.axes.z = slant * piece.axes.w;
        piece.axes *= em;
        let (copies, shading) = match face.field {
            Some(field) => {
                // Some of the range is kept, since the field's far end is flat.
                let spread = (coat.outline / pen.size / field.range_in_ems).min(0.4);
                let threshold = (128.0 - 255.0 * spread) as u8;
                (0, Shading::Distance { range: field.range, threshold })
            }
            None => (if coat.outline > 0.0 { OUTLINE_COPIES } else { 0 }, Shading::Plain),
        };
        for copy in 0..=copies {
            let reach = if copy == 0 { 0.0 } else { coat.outline.min(pen.size) * scale };
            let way = Vec2::from_angle(TAU * f32::from(copy) / f32::from(OUTLINE_COPIES));
            let piece = Piece { origin: origin + self.snapped(way * reach), ..piece };
            self.add(
                piece,
                Source::Bitmap(cutout.texture.clone()),
                shading,
                coat.color.or(pen.color),
            );
        }
    }

    fn rule(&mut self, rule: Rect, pen: &Pen, coat: Coat) {
        let scale = self.resolution.scale;
        let [min, right] = [rule.min, rule.max].map(|it| self.snapped(it * scale) + coat.offset);
        let thickness = self.snapped(rule.size() * scale).y.max(1.0);
        let margin = self.snapped(Vec2::splat(coat.outline.min(pen.size) * scale));
        let rect = Rect::from_corners(min - margin, Vec2::new(right.x, min.y + thickness) + margin);
        let piece = Piece::upright(rect, Picture::SOLID.texels, Color::WHITE);
        self.add(piece, Source::Solid, Shading::Plain, coat.color.or(pen.color));
    }
}
