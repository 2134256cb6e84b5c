//! A label in a scene file.

use super::{Align, Label, Span, Style, VerticalAlign, positive};
use crate::assets::{Loader, Namer, Storable, WrittenFont, is_default};
use crate::error::Cause;
use crate::geometry::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Label", default, deny_unknown_fields)]
pub(crate) struct WrittenLabel {
    /// What comes before the first span.
    #[serde(skip_serializing_if = "is_default")]
    text: String,
    #[serde(skip_serializing_if = "is_default")]
    font: Option<WrittenFont>,
    #[serde(skip_serializing_if = "is_default")]
    font_size: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    bold: bool,
    #[serde(skip_serializing_if = "is_default")]
    italic: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    spans: Vec<WrittenSpan>,
    #[serde(skip_serializing_if = "is_default")]
    align: Align,
    #[serde(skip_serializing_if = "is_default")]
    vertical_align: VerticalAlign,
    #[serde(skip_serializing_if = "is_default")]
    width: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    height: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    shrink_to_fit: bool,
    #[serde(skip_serializing_if = "is_default")]
    line_height: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    letter_spacing: f32,
    #[serde(skip_serializing_if = "is_default")]
    outline: Option<Outline>,
    #[serde(skip_serializing_if = "is_default")]
    shadow: Option<Shadow>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outline {
    width: f32,
    color: Color,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shadow {
    offset: Vec2,
    color: Color,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Span", default, deny_unknown_fields)]
struct WrittenSpan {
    text: String,
    #[serde(skip_serializing_if = "is_default")]
    font: Option<WrittenFont>,
    #[serde(skip_serializing_if = "is_default")]
    font_size: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    color: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    bold: bool,
    #[serde(skip_serializing_if = "is_default")]
    italic: bool,
    #[serde(skip_serializing_if = "is_default")]
    underline: bool,
    #[serde(skip_serializing_if = "is_default")]
    strikethrough: bool,
}

impl WrittenSpan {
    fn new(text: &str, style: &Style, namer: &Namer) -> Result<Self, Cause> {
        let Style { ref font, size, color, bold, italic, underline, strikethrough } = *style;
        let (text, font) = (text.to_owned(), font.write(namer)?);
        Ok(Self { text, font, font_size: size, color, bold, italic, underline, strikethrough })
    }

    fn read(self, loader: &Loader) -> Result<Span, Cause> {
        let Self { text, font, font_size: size, color, bold, italic, underline, strikethrough } =
            self;
        let font = Storable::read(font, loader)?;
        Ok(Span {
            text,
            style: Style { font, size, color, bold, italic, underline, strikethrough },
        })
    }
}

impl Storable for Label {
    type Written = WrittenLabel;

    fn write(&self, namer: &Namer) -> Result<WrittenLabel, Cause> {
        let Self {
            ref text,
            ref style,
            ref spans,
            align,
            vertical_align,
            width,
            height,
            shrinks,
            line_height,
            letter_spacing,
            outline,
            shadow,
        } = *self;
        let start_of = |index: usize| spans.get(index).map_or(text.len(), |span| span.0);
        let spans = spans.iter().enumerate().map(|(index, (start, style))| {
            WrittenSpan::new(&text[*start..start_of(index + 1)], style, namer)
        });
        let spans = spans.collect::<Result<_, _>>()?;
        let WrittenSpan {
            text,
            font,
            font_size,
            bold,
            italic,
            color: None,
            underline: false,
            strikethrough: false,
        } = WrittenSpan::new(&text[..start_of(0)], style, namer)?
        else {
            return Err("its label has a style that only a span can be saved with".into());
        };
        Ok(WrittenLabel {
            text,
            font,
            font_size,
            bold,
            italic,
            spans,
            align,
            vertical_align,
            width,
            height,
            shrink_to_fit: shrinks,
            line_height: Some(line_height).filter(|&multiple| multiple != 1.0),
            letter_spacing,
            outline: outline.map(|(width, color)| Outline { width, color }),
            shadow: shadow.map(|(offset, color)| Shadow { offset, color }),
        })
    }

    fn read(written: WrittenLabel, loader: &Loader) -> Result<Self, Cause> {
        let WrittenLabel { text, font, font_size, bold, italic, .. } = written;
        let own = WrittenSpan { text, font, font_size, bold, italic, ..WrittenSpan::default() };
        let Span { text, style } = own.read(loader)?;
        let mut label = Self {
            style,
            align: written.align,
            vertical_align: written.vertical_align,
            width: written.width.and_then(positive),
            height: written.height.and_then(positive),
            shrinks: written.shrink_to_fit,
            ..Self::new(text)
        }
        .line_height(written.line_height.unwrap_or(1.0))
        .letter_spacing(written.letter_spacing);
        if let Some(Outline { width, color }) = written.outline {
            label = label.outline(width, color);
        }
        if let Some(Shadow { offset, color }) = written.shadow {
            label = label.shadow(offset, color);
        }
        written.spans.into_iter().try_fold(label, |label, span| Ok(label.span(span.read(loader)?)))
    }
}
