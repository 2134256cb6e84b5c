//! What a field shows: its text, caret and selection, scrolled to keep the caret in sight.

use super::TextField;
use crate::ui::Theme;
use crate::ui::control::relabel;
use crate::ui::skin::{State, add_part};
use crate::{
    Build, Clip, Color, ColorRect, Group, Id, Label, LetterBox, Rect, Shape, ShapePath, Tree,
};
use glam::{Vec2, vec2};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

const CARET_WIDTH: f32 = 2.0;
const BULLET: &str = "\u{2022}";

/// An input method's unfinished text, which is shown at the caret.
pub(super) struct Draft {
    pub text: String,
    pub caret: Option<usize>,
}

pub(super) struct Line {
    /// Clips the rest.
    window: Id,
    /// Holds the rest, in the label's coordinates.
    pub sheet: Id,
    pub caret: Id,
    highlight: Id,
    underline: Id,
    label: Id,
    /// In the order of the text, whose bytes count the draft's too.
    letters: Vec<LetterBox>,
    scroll: f32,
}

impl Line {
    pub fn new(tree: &mut Tree, field: Id) -> Self {
        let window = add_part(tree, field, Group);
        tree.set_clip(window, Some(Clip::Content));
        let sheet = add_part(tree, window, Group);
        let [highlight, underline] = [(); 2].map(|()| add_part(tree, sheet, Group));
        let label = add_part(tree, sheet, Label::new("").anchor(0.0, 0.0));
        let caret = add_part(tree, sheet, ColorRect::new(CARET_WIDTH, 0.0, Color::WHITE));
        Self { window, sheet, caret, highlight, underline, label, letters: Vec::new(), scroll: 0.0 }
    }

    pub fn set_text(
        &mut self,
        tree: &mut Tree,
        theme: &Theme,
        field: &TextField,
        draft: Option<&Draft>,
    ) {
        let mut text = field.text.clone();
        text.insert_str(field.selection.caret, draft.map_or("", |draft| &draft.text));
        let shown = match (text.is_empty(), field.secret) {
            (true, _) => field.placeholder.clone(),
            (false, true) => BULLET.repeat(text.graphemes(true).count()),
            (false, false) => text.replace(['\n', '\r'], " "),
        };
        relabel(tree, self.label, theme.label(shown));
        self.letters = if text.is_empty() { Vec::new() } else { tree.letter_boxes(self.label) };
        if field.secret {
            for (letter, (at, hidden)) in self.letters.iter_mut().zip(text.grapheme_indices(true)) {
                letter.bytes = at..at + hidden.len();
            }
        }
    }

    pub fn is_rtl(&self) -> bool {
        self.letters.first().is_some_and(|letter| letter.is_rtl)
    }

    /// After the letter before this byte, or else before the first.
    fn x_of(&self, byte: usize) -> f32 {
        let before = self.letters.partition_point(|letter| letter.bytes.start < byte);
        self.letters.get(before.saturating_sub(1)).map_or(0.0, |letter| {
            if letter.is_rtl == (before > 0) { letter.rect.min.x } else { letter.rect.max.x }
        })
    }

    /// The place for a caret that is nearest to `x` on the sheet.
    pub fn byte_at(&self, x: f32) -> usize {
        let distance = |byte: &usize| (self.x_of(*byte) - x).abs();
        let places = [0].into_iter().chain(self.letters.iter().map(|letter| letter.bytes.end));
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// The first byte of the letter under `x`.
    pub fn letter_at(&self, x: f32) -> usize {
        let letter = self.letters.iter().find(|it| (it.rect.min.x..it.rect.max.x).contains(&x));
        letter.map_or_else(|| self.byte_at(x), |letter| letter.bytes.start)
    }

    /// A bar of this height under each run of these bytes, which mixed directions may part.
    fn bars(&self, bytes: Range<usize>, height: f32, color: Color) -> Shape {
        let chosen = self.letters.iter().filter(|letter| bytes.contains(&letter.bytes.start));
        let mut spans: Vec<_> =
            chosen.map(|letter| (letter.rect.min.x, letter.rect.max.x)).collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let runs = spans.chunk_by(|a, b| b.0 - a.1 < 0.5);
        let bar = |run: &[(f32, f32)]| {
            Rect::from_corners(vec2(run[0].0, 0.0), vec2(run[run.len() - 1].1, height))
        };
        Shape::path(runs.fold(ShapePath::new(), |path, run| path.polygon(bar(run).corners())))
            .fill(color)
    }

    /// `focus` is the draft, if any, of a field that has the focus.
    pub fn draw(
        &mut self,
        tree: &mut Tree,
        theme: &Theme,
        node: Id<TextField>,
        state: State,
        focus: Option<Option<&Draft>>,
    ) {
        let (size, text) = (tree[node].content_size, tree[self.label].content_size);
        let (selection, draft) = (tree.data(node).selection, focus.flatten());
        let (inset, at) = (theme.padding() - CARET_WIDTH, selection.caret);
        let room = (size.x - 2.0 * theme.padding()).max(0.0);
        let caret =
            self.x_of(at + draft.map_or(0, |draft| draft.caret.unwrap_or(draft.text.len())));
        let wanted = if focus.is_some() { self.scroll.max(caret - room).min(caret) } else { 0.0 };
        self.scroll = wanted.min(text.x - room).max(0.0);
        let lead = if self.is_rtl() { (room - text.x).max(0.0) } else { 0.0 };

        let window = &mut tree[self.window];
        (window.position, window.content_size) =
            (Vec2::X * inset, size.with_x(room + 2.0 * CARET_WIDTH));
        tree[self.sheet].position = vec2(CARET_WIDTH + lead - self.scroll, (size.y - text.y) / 2.0);
        let ink = if self.letters.is_empty() { theme.dim_text } else { theme.text };
        tree[self.label].color = ink * state.fade();
        let selected = if focus.is_some() { selection.range() } else { 0..0 };
        let drafted = at..at + draft.map_or(0, |draft| draft.text.len());
        let bar = &mut tree[self.caret];
        (bar.position, bar.content_size.y) = (vec2(caret, text.y / 2.0), 0.9 * text.y);
        bar.color = theme.accent.lerp(theme.text, 0.4);
        bar.visible =
            focus.is_some() && selected.is_empty() && draft.is_none_or(|it| it.caret.is_some());
        tree.set_shape(self.highlight, self.bars(selected, text.y, theme.accent.with_alpha(130)));
        tree.set_shape(self.underline, self.bars(drafted, 1.5, theme.text));
    }
}
