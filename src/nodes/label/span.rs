use crate::assets::Font;
use crate::geometry::Color;
use std::fmt::Display;

/// A stretch of a [`Label`](super::Label) in a style of its own.
///
/// ```
/// use nucifera::prelude::*;
///
/// let news = Label::new("You found ")
///     .span(Span::new("12 gold").color(Color::YELLOW).bold())
///     .span(Span::new(" in the chest."));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub(super) text: String,
    pub(super) style: Style,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub font: Option<Font>,
    pub size: Option<f32>,
    pub color: Option<Color>,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
}

impl Span {
    /// Text in the style of the label that it is added to.
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), style: Style::default() }
    }

    fn styled(mut self, edit: impl FnOnce(&mut Style)) -> Self {
        edit(&mut self.style);
        self
    }

    /// Sets the font.
    pub fn font(self, font: Font) -> Self {
        self.styled(|style| style.font = Some(font))
    }

    /// As [`Label::font_size`](super::Label::font_size).
    pub fn font_size(self, size: f32) -> Self {
        self.styled(|style| style.size = Some(size))
    }

    /// Sets a colour to use in place of the node's.
    pub fn color(self, color: Color) -> Self {
        self.styled(|style| style.color = Some(color))
    }

    /// As [`Label::bold`](super::Label::bold).
    pub fn bold(self) -> Self {
        self.styled(|style| style.bold = true)
    }

    /// Slants the letters.
    pub fn italic(self) -> Self {
        self.styled(|style| style.italic = true)
    }

    /// Draws a line under the text.
    pub fn underline(self) -> Self {
        self.styled(|style| style.underline = true)
    }

    /// Draws a line through the text.
    pub fn strikethrough(self) -> Self {
        self.styled(|style| style.strikethrough = true)
    }
}
