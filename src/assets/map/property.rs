//! The custom properties that Tiled lets anything carry.

use crate::geometry::Color;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The value of a custom property. An enum of Tiled's is a string or an integer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text.
    String(String),
    /// A colour.
    Color(Color),
    /// A file, by a name that [`Assets`](crate::Assets) will find.
    File(PathBuf),
    /// The [id](super::MapObject::id) of an object of the map.
    Object(u32),
    /// Those members of a class that differ from its defaults, which Tiled keeps elsewhere.
    Class(Properties),
    /// Values in order.
    List(Vec<Property>),
}

/// Custom properties by name. Each getter gives `None` if there is no such property of that type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Properties(BTreeMap<String, Property>);

impl Properties {
    /// None at all.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// A property of any type.
    #[doc(alias = "getProperty")]
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Adds or replaces a property.
    pub fn insert(&mut self, name: impl Into<String>, value: Property) {
        self.0.insert(name.into(), value);
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// A flag. Old files have only strings, so `"true"` and `"false"` count.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Property::Bool(flag) => Some(*flag),
            _ => self.parsed(name),
        }
    }

    /// A whole number, or a string that holds one.
    pub fn int(&self, name: &str) -> Option<i64> {
        match self.get(name)? {
            Property::Int(number) => Some(*number),
            _ => self.parsed(name),
        }
    }

    /// Any number, or a string that holds one.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Int(number) => Some(*number as f32),
            Property::Float(number) => Some(*number as f32),
            _ => self.parsed(name),
        }
    }

    /// Text.
    pub fn string(&self, name: &str) -> Option<&str> {
        if let Property::String(text) = self.get(name)? { Some(text) } else { None }
    }

    /// A colour, or a string like `#rrggbb` or `#aarrggbb`, as a class has in a JSON map.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Property::Color(color) => Some(*color),
            _ => color_of(self.string(name)?.trim().strip_prefix('#')?),
        }
    }

    /// A file's name. A JSON map does not say which members of a class are files, so those are
    /// only [strings](Self::string), relative to the file that they are written in.
    pub fn file(&self, name: &str) -> Option<&Path> {
        if let Property::File(path) = self.get(name)? { Some(path) } else { None }
    }

    /// An object's id, for [`TileMap::object_by_id`](super::TileMap::object_by_id). A whole
    /// number above 0 counts, as a class has in a JSON map.
    pub fn object(&self, name: &str) -> Option<u32> {
        match self.get(name)? {
            Property::Object(id) => Some(*id),
            _ => u32::try_from(self.int(name)?).ok().filter(|&id| id > 0),
        }
    }

    /// The members of a class.
    pub fn class(&self, name: &str) -> Option<&Self> {
        if let Property::Class(members) = self.get(name)? { Some(members) } else { None }
    }

    /// Adds those of `defaults` that it lacks, member by member within a class.
    pub(super) fn inherit(&mut self, defaults: &Self) {
        for (name, default) in &defaults.0 {
            match (self.0.get_mut(name), default) {
                (Some(Property::Class(own)), Property::Class(members)) => own.inherit(members),
                (Some(_), _) => {}
                (None, _) => self.insert(name, default.clone()),
            }
        }
    }

    /// About how many bytes a copy takes.
    pub(super) fn weight(&self) -> usize {
        self.0.iter().map(|(name, value)| name.len() + value.weight()).sum()
    }

    fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.string(name)?.trim().to_ascii_lowercase().parse().ok()
    }
}

impl Property {
    fn weight(&self) -> usize {
        size_of::<(String, Self)>()
            + match self {
                Self::String(text) => text.len(),
                Self::File(path) => path.as_os_str().len(),
                Self::Class(members) => members.weight(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                _ => 0,
            }
    }
}

/// From Tiled's `rrggbb` or `aarrggbb`.
pub(super) fn color_of(digits: &str) -> Option<Color> {
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    matches!(digits.len(), 6 | 8)
        .then(|| Color::rgba(r, g, b, if digits.len() == 8 { a } else { 255 }))
}
