//! Tiled's JSON, put in the shape of its XML as it is read.

use super::element::{Element, gid};
use crate::assets::limits::{check_map_elements, check_nesting};
use crate::error::Cause;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::fmt;

/// `kind` is what the file is taken for if it does not say.
pub(super) fn parse(source: &str, kind: &str) -> Result<Element, Cause> {
    let (mut reader, mut holder) = (serde_json::Deserializer::from_str(source), Element::default());
    let entry =
        Entry { parent: &mut holder, key: kind, is_item: false, depth: 0, elements: &mut 0 };
    let read = entry.deserialize(&mut reader).and_then(|()| reader.end());
    read.map_err(|cause| format!("its JSON cannot be read: {cause}"))?;
    let mut root = holder.children.pop().unwrap_or_default();
    root.tag = take_type(&mut root).unwrap_or(root.tag);
    Ok(root)
}

/// For a file or a layer, `type` tells which kind it is, and is not its class.
fn take_type(element: &mut Element) -> Option<String> {
    let kind = element.string("type")?.to_ascii_lowercase();
    element.attributes.retain(|(key, _)| key != "type");
    Some(kind)
}

/// The value of a key, or an item of that value, on its way into the object that has the key.
struct Entry<'a> {
    parent: &'a mut Element,
    key: &'a str,
    is_item: bool,
    depth: usize,
    elements: &'a mut usize,
}

impl Entry<'_> {
    fn count<E: Error>(&mut self) -> Result<(), E> {
        *self.elements += 1;
        check_nesting(self.depth)
            .and_then(|()| check_map_elements(*self.elements))
            .map_err(E::custom)
    }

    fn is_tile(&self) -> bool {
        self.is_item && self.key == "data"
    }

    fn scalar<E: Error>(self, value: Value) -> Result<(), E> {
        if self.is_tile() {
            return Err(E::custom("a layer's data holds something that is not a tile's gid"));
        }
        match value {
            _ if self.is_item => {}
            Value::String(text) if self.key == "data" => self.parent.text = text,
            value => self.parent.attributes.push((self.key.into(), value)),
        }
        Ok(())
    }

    fn whole<E: Error>(self, number: i64) -> Result<(), E> {
        match gid(number).filter(|_| self.is_tile()) {
            Some(gid) => self.parent.numbers.push(gid),
            None => self.scalar(number.into())?,
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        match self.key {
            // A property's value is anything at all, and the case of its keys matters.
            "value" | "propertytypes" | "tileproperties" | "tilepropertytypes" => {
                self.scalar(serde::Deserialize::deserialize(source)?)
            }
            "wangsets" | "terrains" | "editorsettings" => {
                source.deserialize_any(IgnoredAny).map(drop)
            }
            _ => source.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Entry<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.scalar(Value::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<(), E> {
        self.scalar(flag.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.whole(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.whole(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        let is_whole = self.is_tile() && number.fract() == 0.0;
        if is_whole { self.whole(number as i64) } else { self.scalar(number.into()) }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.scalar(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { parent, key, depth, elements, .. } = self;
        while items
            .next_element_seed(Entry { parent, key, is_item: true, depth, elements })?
            .is_some()
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.count()?;
        let mut element = Element::default();
        // Before Tiled 1.2, properties were an object with their names for keys.
        let is_verbatim = self.key == "properties" && !self.is_item;
        while let Some(mut key) = entries.next_key::<String>()? {
            if is_verbatim {
                element.attributes.push((key, entries.next_value()?));
                continue;
            }
            key.make_ascii_lowercase();
            let (parent, depth) = (&mut element, self.depth + 1);
            entries.next_value_seed(Entry {
                parent,
                key: &key,
                is_item: false,
                depth,
                elements: self.elements,
            })?;
        }
        element.tag = match self.key {
            key if !self.is_item => key.into(),
            "layers" => match take_type(&mut element) {
                Some(kind) if kind != "tilelayer" => kind,
                _ => "layer".into(),
            },
            "properties" => "property".into(),
            "animation" => "frame".into(),
            "polygon" | "polyline" => format!("{} corner", self.key),
            key => key.strip_suffix('s').unwrap_or(key).into(),
        };
        self.parent.children.push(element);
        Ok(())
    }
}
