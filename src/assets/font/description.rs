//! What a BMFont file says, whatever its form. Measures are in texels, y down.

use glam::Vec2;
use std::collections::BTreeMap;

/// The most that a measure may be, either way.
const LARGEST_MEASURE: f32 = 65_536.0;
/// As many as the binary form can number.
const MOST_PAGES: u32 = 256;

#[derive(Default)]
pub(super) struct Description {
    /// Negative if it is that of the characters and not of their cell.
    pub size: f32,
    pub has_outline: bool,
    pub common: Option<Common>,
    pub pages: BTreeMap<u32, String>,
    pub glyphs: Vec<Glyph>,
    pub kernings: Vec<([u32; 2], f32)>,
    pub field: Option<Field>,
}

#[derive(Clone, Copy)]
pub(super) struct Common {
    pub line_height: f32,
    pub base: f32,
    /// Whether each channel holds other glyphs.
    pub is_packed: bool,
    /// Red, green, blue and alpha.
    pub channels: Option<[Holds; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Glyph,
    Outline,
    GlyphAndOutline,
    Zero,
    One,
}

pub(super) struct Glyph {
    /// `None` stands in for whatever the font lacks.
    pub code: Option<u32>,
    pub corner: Vec2,
    pub size: Vec2,
    pub offset: Vec2,
    pub advance: f32,
    pub page: u32,
    /// Blue is 1, green 2, red 4 and alpha 8.
    pub channels: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub is_multichannel: bool,
    pub range: f32,
}

impl Holds {
    pub fn all(codes: [u32; 4]) -> Option<[Self; 4]> {
        let kinds = [Self::Glyph, Self::Outline, Self::GlyphAndOutline, Self::Zero, Self::One];
        let [red, green, blue, alpha] = codes.map(|code| kinds.get(code as usize).copied());
        Some([red?, green?, blue?, alpha?])
    }
}

/// A line of the text form, or an element of the XML form.
pub(super) struct Record<'a> {
    pub tag: &'a str,
    pub attributes: &'a [(&'a str, &'a str)],
}

impl Record<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    fn optional<T>(&self, key: &str, read: Reader<T>) -> Result<Option<T>, String> {
        let complain = |value, expected| format!("{key} is {value:.40?}, but must be {expected}");
        self.get(key)
            .map(|value| read(value).map_err(|expected| complain(value, expected)))
            .transpose()
    }

    fn required<T>(&self, key: &str, read: Reader<T>) -> Result<T, String> {
        self.optional(key, read)?.ok_or_else(|| format!("\"{}\" has no {key}", self.tag))
    }

    fn pair(&self, x: &str, y: &str) -> Result<Vec2, String> {
        Ok(Vec2::new(self.required(x, measure)?, self.required(y, measure)?))
    }
}

/// Its error says what was expected.
type Reader<T> = fn(&str) -> Result<T, &'static str>;

fn measure(value: &str) -> Result<f32, &'static str> {
    let number = value.parse::<f32>().ok().filter(|number| number.abs() <= LARGEST_MEASURE);
    number.ok_or("a number from -65536 to 65536")
}

fn count(value: &str) -> Result<u32, &'static str> {
    value.parse().or(Err("a whole number that is not negative"))
}

fn code(value: &str) -> Result<Option<u32>, &'static str> {
    let number = value.parse::<i64>().or(Err("a character's number"))?;
    Ok(u32::try_from(number).ok().filter(|&code| code != u32::MAX))
}

impl Description {
    pub fn add(&mut self, record: &Record) -> Result<(), String> {
        let is = |tag: &str| record.tag.eq_ignore_ascii_case(tag);
        if is("char") {
            self.glyphs.push(Glyph {
                code: record.required("id", code)?,
                corner: record.pair("x", "y")?,
                size: record.pair("width", "height")?,
                offset: record.pair("xoffset", "yoffset")?,
                advance: record.required("xadvance", measure)?,
                page: record.optional("page", count)?.unwrap_or_default(),
                channels: record.optional("chnl", count)?.unwrap_or_default(),
            });
        } else if is("kerning") {
            let pair = record.required("first", code)?.zip(record.required("second", code)?);
            let amount = record.required("amount", measure)?;
            self.kernings.extend(pair.map(|pair| (pair.into(), amount)));
        } else if is("info") {
            self.size = record.optional("size", measure)?.unwrap_or_default();
            self.has_outline =
                record.optional("outline", measure)?.is_some_and(|width| width > 0.0);
        } else if is("common") {
            self.common = Some(Common::read(record)?);
        } else if is("page") {
            let id = record.optional("id", count)?.unwrap_or(self.pages.len() as u32);
            self.add_page(id, record.required("file", |name| Ok(name.to_owned()))?)?;
        } else if is("distanceField") {
            let kind = record.get("fieldType").unwrap_or("msdf").to_ascii_lowercase();
            let is_multichannel = match &*kind {
                "msdf" | "mtsdf" => true,
                "sdf" | "psdf" => false,
                "none" | "hardmask" | "softmask" => return Ok(()),
                _ => {
                    return Err(format!(
                        "fieldType is {kind:.40?}, but must be sdf, psdf, msdf or mtsdf"
                    ));
                }
            };
            self.field =
                Some(Field { is_multichannel, range: record.required("distanceRange", measure)? });
        }
        Ok(())
    }

    pub fn add_page(&mut self, id: u32, file: String) -> Result<(), String> {
        if id >= MOST_PAGES {
            return Err(format!("there is a page {id}, but a font may have at most {MOST_PAGES}"));
        }
        self.pages.insert(id, file);
        Ok(())
    }
}

impl Common {
    fn read(record: &Record) -> Result<Self, String> {
        let line_height = record.required("lineHeight", measure)?;
        let [red, green, blue, alpha] = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"]
            .map(|key| record.optional(key, count));
        let codes = red?.zip(green?).zip(blue?.zip(alpha?));
        Ok(Self {
            line_height,
            base: record.optional("base", measure)?.unwrap_or(line_height),
            is_packed: record.optional("packed", count)?.is_some_and(|packed| packed != 0),
            channels: codes
                .and_then(|((red, green), (blue, alpha))| Holds::all([red, green, blue, alpha])),
        })
    }
}
