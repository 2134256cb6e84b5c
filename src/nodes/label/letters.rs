//! Where a label's letters are, for carets and selections.

use super::Label;
use super::flow::{Flow, Glyph};
use super::layout::{Line, in_visual_order};
use crate::geometry::Rect;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The room that one grapheme cluster of a [`Label`] takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LetterBox {
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// As wide as its advance and as high as its line, in the node's space. The letters of a
    /// ligature share its width equally.
    pub rect: Rect,
    /// Whether it is read from right to left.
    pub is_rtl: bool,
}

/// Adds the letters of a line that lies in `area`.
pub(super) fn add_letters(
    label: &Label,
    flow: &Flow,
    line: &Line,
    area: Rect,
    letters: &mut Vec<LetterBox>,
) {
    let glyphs = &flow.glyphs[line.glyphs.clone()];
    let scale = if line.width > 0.0 { area.size().x / line.width } else { 0.0 };
    let (mut spans, mut x) = (vec![(0.0, 0.0); glyphs.len()], area.min.x);
    in_visual_order(glyphs, |at| {
        spans[at] = (x, x + glyphs[at].advance * scale);
        x = spans[at].1;
    });
    let owner = flow.paragraphs.partition_point(|it| it.glyphs.end <= line.glyphs.start);
    let Some(paragraph) = flow.paragraphs.get(owner) else { return };
    let text = &label.text[paragraph.bytes.clone()];
    let cluster = |glyph: &Glyph| glyph.shaped.cluster;
    let next_line = flow.glyphs[..paragraph.glyphs.end].get(line.glyphs.end);
    let end = next_line.map_or(text.len(), cluster);
    let start = glyphs.first().map_or(end, cluster).min(end);
    let mut graphemes = text[start..end]
        .grapheme_indices(true)
        .map(|(at, it)| start + at..start + at + it.len())
        .peekable();
    let mut first = 0;
    while let (Some(bytes), Some(glyph)) = (graphemes.next(), glyphs.get(first)) {
        // The fewest letters and glyphs that stand for each other.
        let (mut group, mut last) = (vec![bytes], first + 1);
        loop {
            let reach = group[group.len() - 1].end;
            last += glyphs[last..].iter().take_while(|glyph| cluster(glyph) < reach).count();
            let next_glyph = glyphs.get(last).map_or(end, cluster);
            let Some(more) = graphemes.next_if(|next| next.start < next_glyph) else { break };
            group.push(more);
        }
        let (left, right) = spans[first..last]
            .iter()
            .fold((f32::MAX, f32::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        let (count, is_rtl) = (group.len(), glyph.level.is_rtl());
        let width = (right - left) / count as f32;
        letters.extend(group.into_iter().enumerate().map(|(index, bytes)| {
            let place = if is_rtl { count - 1 - index } else { index };
            let rect = Rect::new(left + width * place as f32, area.min.y, width, area.size().y);
            let base = paragraph.bytes.start;
            LetterBox { bytes: base + bytes.start..base + bytes.end, rect, is_rtl }
        }));
        first = last;
    }
}
