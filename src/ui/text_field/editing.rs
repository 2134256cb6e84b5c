//! Edits to a line of text and its selection, by grapheme clusters and words.

use super::{Selection, TextField};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// How far one key moves the caret.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stride {
    Letter,
    Word,
    Line,
}

impl Selection {
    /// A caret at this byte, with nothing selected.
    pub fn at(byte: usize) -> Self {
        Self { anchor: byte, caret: byte }
    }

    /// The bytes that are selected.
    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }
}

impl TextField {
    /// The selected text.
    pub fn selected_text(&self) -> &str {
        &self.text[self.sound_selection().range()]
    }

    fn boundaries(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.text.grapheme_indices(true).map(|(at, _)| at).chain([self.text.len()])
    }

    /// The selection, with each end moved on to a place between two grapheme clusters.
    pub(super) fn sound_selection(&self) -> Selection {
        let snap = |byte| self.boundaries().find(|&at| at >= byte).unwrap_or(self.text.len());
        Selection { anchor: snap(self.selection.anchor), caret: snap(self.selection.caret) }
    }

    pub(super) fn select_all(&mut self) {
        self.selection = Selection { anchor: 0, caret: self.text.len() };
    }

    /// Selects the word, or the gap, that has this byte.
    pub(super) fn select_word(&mut self, byte: usize) {
        match self.text.split_word_bound_indices().rfind(|&(start, _)| start <= byte) {
            Some((start, word)) if !self.secret => {
                self.selection = Selection { anchor: start, caret: start + word.len() }
            }
            _ => self.select_all(),
        }
    }

    fn step(&self, stride: Stride, forwards: bool) -> usize {
        let (caret, mut words) = (self.selection.caret, self.text.unicode_word_indices());
        let found = match (stride, forwards) {
            (Stride::Letter, true) => self.boundaries().find(|&at| at > caret),
            (Stride::Letter, false) => self.boundaries().rfind(|&at| at < caret),
            // A secret does not show where its words are.
            (Stride::Line, _) => None,
            (Stride::Word, _) if self.secret => None,
            (Stride::Word, true) => {
                words.map(|(at, word)| at + word.len()).find(|&end| end > caret)
            }
            (Stride::Word, false) => words.rfind(|&(at, _)| at < caret).map(|(at, _)| at),
        };
        found.unwrap_or(if forwards { self.text.len() } else { 0 })
    }

    pub(super) fn move_caret(&mut self, stride: Stride, forwards: bool, extends: bool) {
        let range = self.selection.range();
        let leaves_selection = !extends && stride == Stride::Letter && !range.is_empty();
        let edge = if forwards { range.end } else { range.start };
        self.put_caret(if leaves_selection { edge } else { self.step(stride, forwards) }, extends);
    }

    pub(super) fn put_caret(&mut self, caret: usize, extends: bool) {
        self.selection =
            Selection { anchor: if extends { self.selection.anchor } else { caret }, caret };
    }

    pub(super) fn erase(&mut self, stride: Stride, forwards: bool) {
        if self.selection.range().is_empty() {
            self.move_caret(stride, forwards, true);
        }
        self.insert("");
    }

    /// Replaces the selection with as much of `text` as there is room for, made into one line.
    pub(super) fn insert(&mut self, text: &str) {
        let range = self.selection.range();
        self.text.replace_range(range.clone(), "");
        let (before, after) = self.text.split_at(range.start);
        // Marks that combine with the letter before them take no room.
        let mut joined = before.to_owned() + &one_line(text);
        let room = self.max_length.saturating_sub(after.graphemes(true).count());
        let cut = joined.grapheme_indices(true).nth(room).map_or(joined.len(), |(at, _)| at);
        joined.truncate(cut.max(range.start));
        self.selection = Selection::at(joined.len());
        self.text = joined + after;
        self.selection = self.sound_selection();
    }
}

fn one_line(text: &str) -> String {
    let is_gap = |it: char| matches!(it, '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let text = text.trim_end_matches(['\r', '\n']).replace("\r\n", " ").replace(is_gap, " ");
    text.replace(|it: char| it.is_control() || it == '\u{feff}', "")
}
