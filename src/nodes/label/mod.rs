//! Text. A [`Label`] is shaped into glyphs and laid out when it changes, and its glyphs are turned
//! into quads, a proof, for each scale at which it is seen.

mod atlas;
mod content;
mod fallback;
mod flow;
mod layout;
mod letters;
mod pairs;
mod press;
mod proof;
mod raster;
#[cfg(feature = "reload")]
mod refresh;
mod resolution;
mod shaper;
mod span;
mod views;
mod written;

pub use letters::LetterBox;
pub use span::Span;

use crate::assets::Font;
use crate::geometry::Color;
use glam::Vec2;
use span::Style;
use std::fmt::Display;

/// Text, anchored at its middle, in its node's [`color`](crate::Node::color).
///
/// The string is shown as it is: nothing in it is markup. The node's content size is that of the
/// text, from the moment it is added or changed. Outlines, shadows, emoji and spans with a colour
/// of their own take only the node's opacity.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let score = Label::new(0).font_size(32.0).outline(2.0, Color::BLACK).at(400.0, 560.0);
/// let score = tree.add(tree.root(), score);
/// tree.set_text(score, format_args!("Score: {}", 120));
/// assert_eq!(tree.text(score), "Score: 120");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "LabelTTF", alias = "LabelBMFont", alias = "RichText")]
pub struct Label {
    text: String,
    style: Style,
    /// Where in `text` each starts. It lasts until the next.
    spans: Vec<(usize, Style)>,
    align: Align,
    vertical_align: VerticalAlign,
    width: Option<f32>,
    height: Option<f32>,
    shrinks: bool,
    line_height: f32,
    letter_spacing: f32,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
}

/// Where a label's lines lie across its width.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[doc(alias = "TextHAlignment")]
pub enum Align {
    /// At the left, or at the right for a paragraph in a right-to-left script.
    #[default]
    Start,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
}

/// Where a label's lines lie in its [`dimensions`](Label::dimensions).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[doc(alias = "TextVAlignment")]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}

impl Label {
    /// Shows `text` in the default font, Noto Sans, at size 24.
    pub fn new(text: impl Display) -> Self {
        Self {
            text: text.to_string(),
            style: Style::default(),
            spans: Vec::new(),
            align: Align::default(),
            vertical_align: VerticalAlign::default(),
            width: None,
            height: None,
            shrinks: false,
            line_height: 1.0,
            letter_spacing: 0.0,
            outline: None,
            shadow: None,
        }
    }

    /// Adds text in a style of its own. What the span does not set, it takes from the label.
    pub fn span(mut self, span: Span) -> Self {
        self.spans.push((self.text.len(), span.style));
        self.text += &span.text;
        self
    }

    /// Sets the font.
    pub fn font(mut self, font: Font) -> Self {
        self.style.font = Some(font);
        self
    }

    /// Sets the size of an em, in the node's units. Without it a TrueType font has size 24, and a
    /// bitmap font the size that it was made at.
    pub fn font_size(mut self, size: f32) -> Self {
        self.style.size = Some(size);
        self
    }

    /// Thickens the letters of a TrueType font. A font that was drawn bold looks better.
    pub fn bold(mut self) -> Self {
        self.style.bold = true;
        self
    }

    /// Slants the letters.
    pub fn italic(mut self) -> Self {
        self.style.italic = true;
        self
    }

    /// Sets where lines lie across the label. To keep one edge still as the text changes, set the
    /// node's anchor.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets where lines lie in the label's [`dimensions`](Self::dimensions).
    pub fn vertical_align(self, vertical_align: VerticalAlign) -> Self {
        Self { vertical_align, ..self }
    }

    /// Fixes the content width, and breaks lines to fit it: between words, or inside one that is
    /// too long. A width that is not positive undoes this.
    #[doc(alias = "setMaxLineWidth")]
    pub fn wrap(self, width: f32) -> Self {
        Self { width: positive(width), ..self }
    }

    /// [Wraps](Self::wrap) at `width` and fixes the content height, if it is positive. Lines that
    /// do not fit reach outside. [`Build::size`](crate::Build::size) does the same.
    #[doc(alias = "setDimensions")]
    pub fn dimensions(self, width: f32, height: f32) -> Self {
        Self { height: positive(height), ..self.wrap(width) }
    }

    /// Makes the text as much smaller as it must be to fit its [`dimensions`](Self::dimensions)
    /// with no word broken. With only a [width](Self::wrap), it shrinks instead of wrapping.
    #[doc(alias = "setOverflow")]
    pub fn shrink_to_fit(self) -> Self {
        Self { shrinks: true, ..self }
    }

    /// Sets the height of a line, as a multiple of what the font asks for.
    #[doc(alias = "setLineSpacing")]
    pub fn line_height(self, multiple: f32) -> Self {
        Self { line_height: positive(multiple).unwrap_or(1.0), ..self }
    }

    /// Adds room after each letter, in the node's units.
    #[doc(alias = "setAdditionalKerning")]
    pub fn letter_spacing(self, spacing: f32) -> Self {
        Self { letter_spacing: if spacing.is_finite() { spacing } else { 0.0 }, ..self }
    }

    /// Surrounds the letters with a line `width` units thick, and at most an em. It does not add
    /// to the content size.
    #[doc(alias = "enableOutline")]
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: positive(width).map(|width| (width, color)), ..self }
    }

    /// Draws the letters, with their outline, once more behind them. `offset` has y up.
    #[doc(alias = "enableShadow")]
    pub fn shadow(self, offset: impl Into<Vec2>, color: Color) -> Self {
        let offset = offset.into();
        Self { shadow: offset.is_finite().then_some((offset, color)), ..self }
    }
}

fn positive(value: f32) -> Option<f32> {
    (value > 0.0 && value.is_finite()).then_some(value)
}
