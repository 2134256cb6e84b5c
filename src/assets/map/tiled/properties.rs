//! Custom properties, in each of the ways that Tiled has written them.

use super::element::{Element, whole};
use crate::assets::file::AssetFile;
use crate::assets::map::{Properties, Property};
use crate::assets::name::normalised;
use crate::assets::sheet::shortened;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// Those of a map, a layer, a tile or anything else.
pub(super) fn read(file: &AssetFile, owner: &Element) -> Result<Properties, String> {
    let mut properties = Properties::new();
    for list in owner.children("properties") {
        add_untyped(&mut properties, list.attributes.iter().map(|(name, value)| (name, value)));
    }
    let listed = owner.children("properties").flat_map(|list| list.children("property"));
    for property in listed.chain(owner.children("property")) {
        if let Some(value) = value_of(file, property).map_err(|cause| property.blame(cause))? {
            properties.insert(property.name(), value);
        }
    }
    Ok(properties)
}

/// JSON gives no types for the members of a class, nor did its oldest form for anything.
pub(super) fn add_untyped<'a>(
    properties: &mut Properties,
    entries: impl IntoIterator<Item = (&'a String, &'a Value)>,
) {
    for (name, value) in entries {
        untyped(value).into_iter().for_each(|value| properties.insert(name, value));
    }
}

fn untyped(value: &Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) => {
            number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?
        }
        Value::String(text) => Property::String(text.clone()),
        Value::Array(items) => Property::List(
            items.iter().filter_map(|item| untyped(item.get("value").unwrap_or(item))).collect(),
        ),
        Value::Object(entries) => {
            let mut members = Properties::new();
            add_untyped(&mut members, entries);
            Property::Class(members)
        }
    })
}

/// `None` for a colour, a file or an object that has not been chosen.
fn value_of(file: &AssetFile, property: &Element) -> Result<Option<Property>, String> {
    let nested = property.value("value").filter(|value| value.is_object() || value.is_array());
    let text = || property.string("value").map_or_else(|| property.text.clone(), Into::into);
    Ok(match &*property.string("type").unwrap_or_default().to_ascii_lowercase() {
        _ if nested.is_some() => nested.and_then(untyped),
        "bool" => Some(Property::Bool(property.flag("value")?.unwrap_or(false))),
        "int" => Some(Property::Int(property.read("value", "a whole number", whole)?.unwrap_or(0))),
        "float" => {
            let number = property.read("value", "a number", |text| text.parse().ok())?;
            Some(Property::Float(number.unwrap_or(0.0)))
        }
        "color" => property.color("value")?.map(Property::Color),
        "file" => property.string("value").map(|name| Property::File(beside(file, &name))),
        "object" => property.count("value")?.filter(|&id| id > 0).map(Property::Object),
        "class" => Some(Property::Class(read(file, property)?)),
        "list" => {
            let items = property.children("item").map(|item| value_of(file, item));
            Some(Property::List(items.filter_map(Result::transpose).collect::<Result<_, _>>()?))
        }
        "" | "string" => Some(Property::String(text())),
        other => {
            log::debug!("a property of the unknown type \"{}\" is kept as text", shortened(other));
            Some(Property::String(text()))
        }
    })
}

fn beside(file: &AssetFile, name: &str) -> PathBuf {
    normalised(&file.path().parent().unwrap_or(Path::new("")).join(normalised(name.as_ref())))
}
