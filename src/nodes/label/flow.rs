//! A label's glyphs in reading order, and where its lines may break.

use super::shaper::{Shaped, Shaper};
use super::span::Style;
use super::{Label, positive};
use crate::assets::Font;
use crate::geometry::Color;
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};

const LARGEST_SIZE: f32 = 1e6;
const SPACES_PER_TAB: f32 = 4.0;
/// How much wider bold makes a glyph, in ems.
pub(super) const BOLD_GROWTH: f32 = 0.044;

/// A style with nothing left to inherit. Its measures are in the node's units.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: f32,
    pub ascent: f32,
    pub descent: f32,
    /// How far ink may lie outside a line's box.
    pub reach: f32,
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// Its cluster counts from the start of the paragraph.
    pub shaped: Shaped,
    pub advance: f32,
    pub pen: usize,
    pub level: Level,
    pub is_blank: bool,
    /// Whether a line may break before it. It is known only for a label that wraps.
    pub starts_word: bool,
}

#[derive(Clone)]
pub(super) struct Paragraph {
    pub bytes: Range<usize>,
    pub glyphs: Range<usize>,
    pub is_rtl: bool,
    /// What gives it a height if it is empty.
    pub pen: usize,
}

#[derive(Default)]
pub(super) struct Flow {
    /// The label's own, and then one for each span.
    pub pens: Vec<Pen>,
    pub glyphs: Vec<Glyph>,
    pub paragraphs: Vec<Paragraph>,
    word: Vec<Shaped>,
    /// The width of the last paragraph so far.
    width: f32,
}

/// A stretch of a paragraph in one style and direction.
struct Stretch<'a> {
    font: &'a Font,
    pen: usize,
    level: Level,
    letter_spacing: f32,
}

impl Label {
    fn style_of(&self, pen: usize) -> &Style {
        pen.checked_sub(1).map_or(&self.style, |span| &self.spans[span].1)
    }

    fn font_of<'a>(&'a self, pen: usize, default: &'a Font) -> &'a Font {
        self.style_of(pen).font.as_ref().or(self.style.font.as_ref()).unwrap_or(default)
    }

    fn pen_at(&self, byte: usize) -> usize {
        self.spans.partition_point(|&(start, _)| start <= byte)
    }

    fn pen(&self, pen: usize, default: &Font) -> Pen {
        let (style, font) = (self.style_of(pen), self.font_of(pen, default));
        let metrics = font.primary().metrics();
        let size = style.size.or(self.style.size).unwrap_or(metrics.natural_size);
        let size = positive(size).map_or(0.0, |size| size.min(LARGEST_SIZE));
        Pen {
            size,
            ascent: metrics.ascent * size,
            descent: metrics.descent * size,
            reach: metrics.reach * size,
            color: style.color,
            bold: (style.bold || self.style.bold) && !font.is_bitmap(),
            italic: style.italic || self.style.italic,
            underline: style.underline,
            strikethrough: style.strikethrough,
        }
    }
}

impl Flow {
    pub fn fill(&mut self, label: &Label, default: &Font, shaper: &mut Shaper) {
        self.glyphs.clear();
        self.paragraphs.clear();
        self.pens.clear();
        self.pens.extend((0..=label.spans.len()).map(|pen| label.pen(pen, default)));
        let (text, mut start) = (&label.text, 0);
        for (end, ending) in text.match_indices(ends_paragraph).chain([(text.len(), "")]) {
            if !(ending == "\n" && text[..end].ends_with('\r')) {
                self.add_paragraph(label, start..end, default, shaper);
            }
            start = end + ending.len();
        }
    }

    fn add_paragraph(
        &mut self,
        label: &Label,
        bytes: Range<usize>,
        default: &Font,
        shaper: &mut Shaper,
    ) {
        let (text, first) = (&label.text[bytes.clone()], self.glyphs.len());
        // No character before Hebrew runs from right to left.
        let may_be_rtl = text.chars().any(|character| character >= '\u{590}');
        let bidi = may_be_rtl.then(|| ParagraphBidiInfo::new(text, None));
        let levels = bidi.as_ref().map_or(&[][..], |bidi| &bidi.levels);
        let mut start = 0;
        self.width = 0.0;
        while start < text.len() {
            let pen = label.pen_at(bytes.start + start);
            let level = levels.get(start).copied().unwrap_or(Level::ltr());
            let end =
                label.spans.get(pen).map_or(bytes.end, |next| next.0.min(bytes.end)) - bytes.start;
            let end = (start..end.min(levels.len())).find(|&at| levels[at] != level).unwrap_or(end);
            let (font, letter_spacing) = (label.font_of(pen, default), label.letter_spacing);
            self.add_stretch(
                text,
                start..end,
                &Stretch { font, pen, level, letter_spacing },
                shaper,
            );
            start = end;
        }
        if label.width.is_some() {
            mark_words(text, &mut self.glyphs[first..]);
        }
        self.paragraphs.push(Paragraph {
            glyphs: first..self.glyphs.len(),
            is_rtl: bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl()),
            pen: label.pen_at(bytes.start),
            bytes,
        });
    }

    fn add_stretch(
        &mut self,
        text: &str,
        bytes: Range<usize>,
        stretch: &Stretch,
        shaper: &mut Shaper,
    ) {
        // A bitmap font has no words to remember, and may kern its spaces.
        let splits_at_spaces = !stretch.font.is_bitmap();
        let is_gap = |it: char| it.is_control() || (it == ' ' && splits_at_spaces);
        let gaps = text[bytes.clone()].match_indices(is_gap).chain([(bytes.len(), "")]);
        let mut start = bytes.start;
        for (end, gap) in gaps.map(|(at, gap)| (bytes.start + at, gap)) {
            if start < end {
                self.add_word(text, start, &text[start..end], stretch, shaper);
            }
            if gap == " " || gap == "\t" {
                let (before, count) = (self.width, self.glyphs.len());
                self.add_word(text, end, " ", stretch, shaper);
                if let Some(tab) =
                    self.glyphs.get_mut(count).filter(|it| gap == "\t" && it.advance > 0.0)
                {
                    let stop = tab.advance * SPACES_PER_TAB;
                    self.width = ((before / stop + 1e-3).floor() + 1.0) * stop;
                    tab.advance = self.width - before;
                }
            }
            start = end + gap.len();
        }
    }

    fn add_word(
        &mut self,
        text: &str,
        start: usize,
        word: &str,
        stretch: &Stretch,
        shaper: &mut Shaper,
    ) {
        let &Stretch { font, pen, level, letter_spacing } = stretch;
        let Pen { size, bold, .. } = self.pens[pen];
        let extra = letter_spacing + if bold { BOLD_GROWTH * size } else { 0.0 };
        shaper.shape(font, word, level.is_rtl(), &mut self.word);
        self.glyphs.extend(self.word.iter().map(|&shaped| {
            let shaped = Shaped { cluster: start + shaped.cluster, ..shaped };
            let advance = shaped.advance * size + if shaped.advance > 0.0 { extra } else { 0.0 };
            let is_blank = text[shaped.cluster..].starts_with(char::is_whitespace);
            self.width += advance;
            Glyph { shaped, advance, pen, level, is_blank, starts_word: false }
        }));
    }
}

fn ends_paragraph(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn mark_words(text: &str, glyphs: &mut [Glyph]) {
    let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
    for glyph in glyphs {
        while breaks.next_if(|&at| at <= glyph.shaped.cluster).is_some() {
            glyph.starts_word = true;
        }
    }
}
