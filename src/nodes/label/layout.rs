//! Breaks a flow of glyphs into lines, and places them in the node's space.

use super::flow::{Flow, Glyph, Paragraph, Pen};
use super::shaper::FaceId;
use super::{Align, Label, VerticalAlign};
use crate::geometry::Rect;
use glam::Vec2;
use std::ops::Range;
use unicode_bidi::{BidiInfo, Level};

/// Sizes are rounded to this, and text may overflow by as much, so that rounding never wraps it.
const GRAIN: f32 = 1.0 / 256.0;
const SHRINK_STEPS: usize = 12;
/// In ems, from the baseline to the bottom of each rule.
const UNDERLINE: f32 = -0.16;
const STRIKETHROUGH: f32 = 0.24;
const RULE_THICKNESS: f32 = 0.06;

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub face: FaceId,
    pub id: u32,
    /// On the baseline.
    pub origin: Vec2,
    pub pen: usize,
}

/// The room that a layout takes.
#[derive(Default)]
pub(super) struct Frame {
    pub size: Vec2,
    /// Holds all the ink, with its outline and shadow.
    pub extent: Rect,
}

#[derive(Default)]
pub(super) struct Layout {
    /// How far a glyph's ink, outline and shadow may lie from its origin.
    pub glyph_reach: f32,
    pub pens: Vec<Pen>,
    pub glyphs: Vec<Placed>,
    /// Underlines and strikethroughs, with their pens.
    pub rules: Vec<(Rect, usize)>,
}

pub(super) struct Line {
    pub glyphs: Range<usize>,
    is_rtl: bool,
    pub width: f32,
    /// From its top to its baseline.
    ascent: f32,
    height: f32,
}

#[derive(Default)]
pub(super) struct Lines {
    lines: Vec<Line>,
    size: Vec2,
    has_broken_word: bool,
}

impl Label {
    /// The point that the text keeps to, as a fraction of the content size.
    pub(super) fn gravity(&self) -> Vec2 {
        Vec2::new(self.align.fraction(false), self.vertical_align.fraction())
    }
}

impl Align {
    fn fraction(self, is_rtl: bool) -> f32 {
        match self {
            Self::Start if is_rtl => 1.0,
            Self::Start | Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl VerticalAlign {
    fn fraction(self) -> f32 {
        match self {
            Self::Bottom => 0.0,
            Self::Center => 0.5,
            Self::Top => 1.0,
        }
    }
}

impl Lines {
    /// That of the text, and that of the label.
    fn sizes(&self, label: &Label, scale: f32) -> (Vec2, Vec2) {
        let block = (self.size * scale / GRAIN).round() * GRAIN;
        (block, Vec2::new(label.width.unwrap_or(block.x), label.height.unwrap_or(block.y)))
    }

    /// Each line, and where it lies.
    pub fn areas(&self, label: &Label, scale: f32) -> impl Iterator<Item = (&Line, Rect)> {
        let (block, size) = self.sizes(label, scale);
        let mut top = block.y + (size.y - block.y) * label.vertical_align.fraction();
        self.lines.iter().map(move |line| {
            let width = line.width * scale;
            let left = (size.x - width) * label.align.fraction(line.is_rtl);
            let max = Vec2::new(left + width, top);
            top -= line.height * scale;
            (line, Rect { min: Vec2::new(left, top), max })
        })
    }

    /// Returns the scale at which they fit.
    pub fn fit(&mut self, flow: &Flow, label: &Label) -> f32 {
        if !label.shrinks {
            self.break_at(label.width, flow, label);
            return 1.0;
        }
        let room =
            Vec2::from([label.width, label.height].map(|side| side.unwrap_or(f32::INFINITY)));
        self.break_at(None, flow, label);
        let unwrapped = (room / self.size).min_element().min(1.0);
        if unwrapped == 1.0 || !room.is_finite() {
            return unwrapped;
        }
        let mut fits = |scale: f32| {
            self.break_at(Some(room.x / scale), flow, label);
            !self.has_broken_word && (self.size * scale).cmple(room + GRAIN).all()
        };
        if fits(1.0) {
            return 1.0;
        }
        let (mut small, mut large) = (unwrapped, 1.0_f32);
        for _ in 0..SHRINK_STEPS {
            let middle = (small * large).sqrt();
            *(if fits(middle) { &mut small } else { &mut large }) = middle;
        }
        fits(small);
        small
    }

    fn break_at(&mut self, width: Option<f32>, flow: &Flow, label: &Label) {
        self.lines.clear();
        (self.size, self.has_broken_word) = (Vec2::ZERO, false);
        for paragraph in &flow.paragraphs {
            let Range { mut start, end } = paragraph.glyphs;
            loop {
                let rest = &flow.glyphs[start..end];
                let count =
                    width.and_then(|width| self.first_break(rest, width)).unwrap_or(rest.len());
                self.add(start..start + count, paragraph, flow, label);
                start += count;
                if start == end {
                    break;
                }
            }
        }
    }

    fn first_break(&mut self, glyphs: &[Glyph], width: f32) -> Option<usize> {
        let (mut right, mut word, mut letter) = (0.0, None, None);
        for (at, glyph) in glyphs.iter().enumerate() {
            if at > 0 && glyph.shaped.cluster != glyphs[at - 1].shaped.cluster {
                letter = Some(at);
                word = if glyph.starts_word { letter } else { word };
            }
            right += glyph.advance;
            if right > width + GRAIN && !glyph.is_blank && letter.is_some() {
                self.has_broken_word |= word.is_none();
                return word.or(letter);
            }
        }
        None
    }

    fn add(&mut self, mut glyphs: Range<usize>, paragraph: &Paragraph, flow: &Flow, label: &Label) {
        let pens = flow.glyphs[glyphs.clone()].iter().map(|glyph| glyph.pen);
        let measures = |pen: usize| Vec2::new(flow.pens[pen].ascent, flow.pens[pen].descent);
        let tallest = pens.map(measures).reduce(Vec2::max).unwrap_or(measures(paragraph.pen));
        while label.width.is_some() && !glyphs.is_empty() && flow.glyphs[glyphs.end - 1].is_blank {
            glyphs.end -= 1;
        }
        let width = flow.glyphs[glyphs.clone()].iter().map(|glyph| glyph.advance).sum();
        let height = tallest.element_sum() * label.line_height;
        let ascent = tallest.x + (height - tallest.element_sum()) / 2.0;
        self.size = Vec2::new(self.size.x.max(width), self.size.y + height);
        self.lines.push(Line { glyphs, is_rtl: paragraph.is_rtl, width, ascent, height });
    }
}

impl Layout {
    pub fn arrange(&mut self, flow: &Flow, label: &Label, lines: &mut Lines) -> Frame {
        let scale = lines.fit(flow, label);
        let (_, size) = lines.sizes(label, scale);
        self.glyphs.clear();
        self.rules.clear();
        self.pens.clear();
        self.pens.extend(flow.pens.iter().map(|&pen| Pen { size: pen.size * scale, ..pen }));
        let mut ink = Rect::from_corners(Vec2::ZERO, size);
        for (line, area) in lines.areas(label, scale) {
            let start = Vec2::new(area.min.x, area.max.y - line.ascent * scale);
            ink = ink.union(Rect { min: start, max: start.with_x(area.max.x) });
            self.place_line(&flow.glyphs[line.glyphs.clone()], start, scale);
        }
        let reach = flow.pens.iter().map(|pen| pen.reach).fold(0.0, f32::max) * scale;
        let effects = label.outline.map_or(0.0, |(width, _)| width)
            + label.shadow.map_or(0.0, |(offset, _)| offset.abs().max_element());
        let widest = flow.glyphs.iter().map(|glyph| glyph.advance).fold(0.0, f32::max) * scale;
        let extent = Rect::from_center(ink.center(), ink.size() + 2.0 * (reach + effects));
        self.glyph_reach = widest + reach + effects;
        Frame { size, extent }
    }

    fn place_line(&mut self, glyphs: &[Glyph], mut at: Vec2, scale: f32) {
        let place = |index: usize| {
            let glyph = &glyphs[index];
            let Pen { size, underline, strikethrough, .. } = self.pens[glyph.pen];
            if !glyph.is_blank && size > 0.0 {
                let origin = at + glyph.shaped.offset * size;
                let (face, id) = (glyph.shaped.face, glyph.shaped.id);
                self.glyphs.push(Placed { face, id, origin, pen: glyph.pen });
            }
            let advance = glyph.advance * scale;
            for (is_drawn, height) in [(underline, UNDERLINE), (strikethrough, STRIKETHROUGH)] {
                if is_drawn {
                    let rule =
                        Rect::new(at.x, at.y + height * size, advance, RULE_THICKNESS * size);
                    self.rules.push((rule, glyph.pen));
                }
            }
            at.x += advance;
        };
        in_visual_order(glyphs, place);
    }
}

/// Gives the index of each of a line's glyphs, from left to right.
pub(super) fn in_visual_order(glyphs: &[Glyph], visit: impl FnMut(usize)) {
    if glyphs.iter().all(|glyph| glyph.level == Level::ltr()) {
        (0..glyphs.len()).for_each(visit);
    } else {
        let levels: Vec<_> = glyphs.iter().map(|glyph| glyph.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().for_each(visit);
    }
}
