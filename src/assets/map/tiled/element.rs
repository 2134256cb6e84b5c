//! What both of Tiled's forms come to, and the loosely typed values in it.

use super::{json, xml};
use crate::assets::file::AssetFile;
use crate::assets::map::property::color_of;
use crate::assets::sheet::shortened;
use crate::error::Cause;
use crate::geometry::Color;
use glam::{Vec2, vec2};
use serde_json::Value;
use std::borrow::Cow;
use std::fmt::Display;

/// An XML element, or a JSON object. Names are those of TMX, in lower case.
#[derive(Clone, Default)]
pub(super) struct Element {
    pub tag: String,
    /// Only XML has it.
    pub line: Option<usize>,
    pub attributes: Vec<(String, Value)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The global ids of tiles, where they are listed one by one.
    pub numbers: Vec<u32>,
}

/// A missing attribute gives `None`, and a wrong one an error.
pub(super) type Field<T> = Result<Option<T>, String>;

impl Element {
    /// The root of a file that should hold a `kind`: a map, a tileset or a template.
    pub fn parse(file: &AssetFile, kind: &str) -> Result<Self, Cause> {
        let text = file.text()?;
        let root = match text.trim_start().chars().next() {
            Some('<') => xml::parse(&text)?,
            Some('{') => json::parse(&text, kind)?,
            Some(_) => return Err("it is neither XML nor a JSON object".into()),
            None => return Err("it is empty".into()),
        };
        if root.tag != kind {
            return Err(
                format!("it holds a \"{}\", not a Tiled {kind}", shortened(&root.tag)).into()
            );
        }
        Ok(root)
    }

    pub fn children<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// Adds to a cause the element that it is about, such as `layer "Ground" at line 7`.
    pub fn blame(&self, cause: impl Display) -> String {
        let name = self.string("name").map(|name| format!(" \"{}\"", shortened(&name)));
        let id = self.string("id").map(|id| format!(" {}", shortened(&id)));
        let line = self.line.map(|line| format!(" at line {line}"));
        format!(
            "{}{}{}: {cause}",
            self.tag,
            name.or(id).unwrap_or_default(),
            line.unwrap_or_default()
        )
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// `None` if it is empty too.
    pub fn string(&self, key: &str) -> Option<Cow<'_, str>> {
        match self.value(key)? {
            Value::Null => None,
            Value::String(text) => (!text.is_empty()).then_some(text.into()),
            other => Some(other.to_string().into()),
        }
    }

    pub fn name(&self) -> String {
        self.string("name").unwrap_or_default().into()
    }

    /// Tiled has called it now a class and now a type.
    pub fn class(&self) -> String {
        self.string("class").or_else(|| self.string("type")).unwrap_or_default().into()
    }

    pub fn read<T>(&self, key: &str, wanted: &str, read: impl Fn(&str) -> Option<T>) -> Field<T> {
        let complain =
            |text: &str| format!("\"{key}\" is \"{}\", but must be {wanted}", shortened(text));
        self.string(key).map(|text| read(text.trim()).ok_or_else(|| complain(&text))).transpose()
    }

    pub fn number(&self, key: &str) -> Field<f32> {
        self.read(key, "a number", number)
    }

    pub fn pair(&self, x: &str, y: &str, default: f32) -> Result<Vec2, String> {
        Ok(vec2(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub fn integer(&self, key: &str) -> Field<i32> {
        self.read(key, "a whole number", |text| whole(text)?.try_into().ok())
    }

    pub fn count(&self, key: &str) -> Field<u32> {
        self.read(key, "a whole number from 0 to 4294967295", |text| whole(text)?.try_into().ok())
    }

    pub fn required_count(&self, key: &str) -> Result<u32, String> {
        self.count(key)?.ok_or_else(|| format!("\"{key}\" is missing"))
    }

    pub fn flag(&self, key: &str) -> Field<bool> {
        self.read(key, "true or false", |text| match &*text.to_ascii_lowercase() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        })
    }

    pub fn color(&self, key: &str) -> Field<Color> {
        self.read(key, "like #rrggbb or #aarrggbb", |text| {
            color_of(text.strip_prefix('#').unwrap_or(text))
        })
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Field<T> {
        if self.value(key).is_none() {
            return Ok(None);
        }
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        self.read(key, &format!("one of {}", names.join(", ")), |text| {
            choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text)).map(|choice| choice.1)
        })
    }
}

pub(super) fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Some tools write whole numbers with a point.
pub(super) fn whole(text: &str) -> Option<i64> {
    let real = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    text.parse().ok().or_else(|| real().map(|number| number as i64))
}

/// Some tools write a flipped tile's global id as the negative number with the same bits.
pub(super) fn gid(number: i64) -> Option<u32> {
    u32::try_from(number).ok().or_else(|| i32::try_from(number).ok().map(i32::cast_unsigned))
}
