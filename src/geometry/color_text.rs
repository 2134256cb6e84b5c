//! Colours as files write them.

use super::Color;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// `#rrggbb`, or `#rrggbbaa` if it is not opaque. Text formats serialize it so.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { r, g, b, a } = *self;
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if a == 255 { Ok(()) } else { write!(f, "{a:02x}") }
    }
}

impl Color {
    pub(crate) fn from_hex_text(text: &str) -> Result<Self, String> {
        let digits =
            text.strip_prefix('#').filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(rgba.to_be_bytes().into()),
            _ => Err(format!("\"{text:.40}\" is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"")),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.to_array().serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(TextOrChannels)
        } else {
            <[u8; 4]>::deserialize(deserializer).map(Self::from)
        }
    }
}

struct TextOrChannels;

impl<'de> Visitor<'de> for TextOrChannels {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a colour such as \"#ff8000\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        Color::from_hex_text(text).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, channels: A) -> Result<Color, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Channels {
            r: u8,
            g: u8,
            b: u8,
            a: u8,
        }
        let Channels { r, g, b, a } = Channels::deserialize(MapAccessDeserializer::new(channels))?;
        Ok(Color { r, g, b, a })
    }
}
