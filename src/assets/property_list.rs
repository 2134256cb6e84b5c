//! Property lists, XML or binary, and the loosely typed values that cocos2d keeps in them.

use super::sheet::shortened;
use crate::assets::file::AssetFile;
use crate::assets::limits::{check_nesting, check_text_size};
use crate::error::Cause;
use glam::Vec2;
use plist::stream::{BinaryReader, Event, OwnedEvent, XmlReader};
use plist::{Dictionary, Value};
use std::io::Cursor;

pub(super) fn is_binary(file: &AssetFile) -> bool {
    file.bytes().starts_with(b"bplist")
}

pub(super) fn read(file: &AssetFile) -> Result<Dictionary, Cause> {
    let root = if is_binary(file) {
        let events = || BinaryReader::new(Cursor::new(file.bytes()));
        check_extent(events())?;
        Value::from_events(events()).map_err(|error| {
            format!("it is not a well-formed binary plist: {}", in_words(&error))
        })?
    } else {
        let text = file.text()?;
        let mut rest = text.as_bytes();
        check_extent(XmlReader::new(rest))?;
        Value::from_events(XmlReader::new(&mut rest)).map_err(|error| {
            let read = &text.as_bytes()[..text.len() - rest.len()];
            let line = 1 + read.trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count();
            format!("it is not a well-formed plist at line {line}: {}", in_words(&error))
        })?
    };
    Ok(root.into_dictionary().ok_or("the plist does not hold a dictionary")?)
}

/// The parser gives only the name of its error, such as `InvalidRealString`.
fn in_words(error: &plist::Error) -> String {
    let mut words = String::new();
    for letter in error.to_string().chars() {
        if letter.is_uppercase() && words.ends_with(char::is_alphanumeric) {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// A binary plist can name one value many times over, so a small file may stand for a huge tree.
fn check_extent(
    events: impl Iterator<Item = Result<OwnedEvent, plist::Error>>,
) -> Result<(), String> {
    // About what the shortest value takes as indented XML.
    const BYTES_PER_VALUE: usize = 16;
    let (mut depth, mut bytes) = (0, 0);
    for event in events.map_while(Result::ok) {
        bytes += BYTES_PER_VALUE;
        match event {
            Event::StartArray(_) | Event::StartDictionary(_) => depth += 1,
            Event::EndCollection => depth = usize::saturating_sub(depth, 1),
            Event::String(text) => bytes += text.len(),
            Event::Data(data) => bytes += data.len(),
            _ => {}
        }
        check_nesting(depth)?;
        check_text_size(bytes).map_err(|cause| format!("once unpacked, {cause}"))?;
    }
    Ok(())
}

/// Reads a dictionary's values by key. A missing key gives `None`, and a wrong value an error.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a Dictionary);

type Field<T> = Result<Option<T>, String>;

/// For a field that cannot be done without.
pub(super) fn required<'k, T>(
    key: &'k str,
    read: impl FnOnce(&'k str) -> Field<T>,
) -> Result<T, String> {
    read(key)?.ok_or_else(|| format!("\"{key}\" is missing"))
}

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value) -> Result<Self, String> {
        value.as_dictionary().map(Self).ok_or_else(|| "it is not a dictionary".into())
    }

    pub fn has(self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    fn read<T>(self, key: &str, wanted: &str, read: impl Fn(&'a Value) -> Option<T>) -> Field<T> {
        let complain = |value: &Value| match as_text(value) {
            Some(text) => format!("\"{key}\" is \"{}\", but must be {wanted}", shortened(&text)),
            None => format!("\"{key}\" must be {wanted}"),
        };
        self.0.get(key).map(|value| read(value).ok_or_else(|| complain(value))).transpose()
    }

    pub fn dictionary(self, key: &str) -> Field<Self> {
        self.read(key, "a dictionary", |value| value.as_dictionary().map(Self))
    }

    pub fn array(self, key: &str) -> Field<&'a [Value]> {
        self.read(key, "an array", |value| value.as_array().map(Vec::as_slice))
    }

    pub fn string(self, key: &str) -> Field<&'a str> {
        self.read(key, "a string", Value::as_string)
    }

    pub fn strings(self, key: &str) -> Field<Vec<&'a str>> {
        self.read(key, "an array of strings", |value| {
            value.as_array()?.iter().map(Value::as_string).collect()
        })
    }

    pub fn number(self, key: &str) -> Field<f32> {
        self.read(key, "a number", |value| as_text(value)?.trim().parse().ok())
    }

    pub fn flag(self, key: &str) -> Field<bool> {
        self.read(key, "true or false", |value| match as_text(value)?.to_lowercase().trim() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }

    pub fn pair(self, key: &str) -> Field<Vec2> {
        self.read(key, "like {1,2}", |value| Some(Vec2::from_array(exactly(value)?)))
    }

    /// The corner and the size.
    pub fn rect(self, key: &str) -> Field<(Vec2, Vec2)> {
        self.read(key, "like {{1,2},{3,4}}", |value| {
            let [x, y, width, height] = exactly(value)?;
            Some((Vec2::new(x, y), Vec2::new(width, height)))
        })
    }

    pub fn points(self, key: &str) -> Field<Vec<Vec2>> {
        self.read(key, "pairs of numbers", |value| {
            let numbers = numbers_in(value)?;
            let (pairs, []) = numbers.as_chunks() else { return None };
            Some(pairs.iter().copied().map(Vec2::from_array).collect())
        })
    }

    pub fn indices(self, key: &str) -> Field<Vec<usize>> {
        self.read(key, "whole numbers", numbers_in)
    }
}

/// Tools and hands disagree on whether a number or a flag is written as one, or as a string.
pub(super) fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Real(number) => Some(number.to_string()),
        Value::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

fn numbers_in<T: std::str::FromStr>(value: &Value) -> Option<Vec<T>> {
    let words = value.as_string()?.split(|c: char| c.is_whitespace() || "{},".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

fn exactly<const N: usize>(value: &Value) -> Option<[f32; N]> {
    numbers_in(value)?.try_into().ok()
}
