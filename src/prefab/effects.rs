//! Filters as files write them.

use crate::assets::{Loader, Material, Namer, Storable};
use crate::error::Cause;
use crate::geometry::Color;
use crate::tree::Filter;
use glam::{Mat4, Vec2, Vec4};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum WrittenFilter {
    Blur(f32),
    Glow {
        color: Color,
        radius: f32,
        strength: f32,
        #[serde(default)]
        offset: Vec2,
    },
    Outline {
        color: Color,
        width: f32,
    },
    ColorMatrix {
        matrix: Mat4,
        #[serde(default)]
        offset: Vec4,
    },
    Opacity(f32),
    Custom {
        material: <Material as Storable>::Written,
        #[serde(default)]
        reach: f32,
    },
}

/// Between [`Filter`] and its written form, which differ only in how they hold a material.
macro_rules! converted {
    ($value:expr, $from:ident => $to:ident, $material:expr) => {
        Ok(match $value {
            $from::Blur(radius) => $to::Blur(radius),
            $from::Glow { color, radius, strength, offset } => {
                $to::Glow { color, radius, strength, offset }
            }
            $from::Outline { color, width } => $to::Outline { color, width },
            $from::ColorMatrix { matrix, offset } => $to::ColorMatrix { matrix, offset },
            $from::Opacity(opacity) => $to::Opacity(opacity),
            $from::Custom { material, reach } => {
                $to::Custom { material: $material(material)?, reach }
            }
        })
    };
}

impl Storable for Filter {
    type Written = WrittenFilter;

    fn write(&self, namer: &Namer) -> Result<WrittenFilter, Cause> {
        converted!(self.clone(), Self => WrittenFilter, |it: Material| it.write(namer))
    }

    fn read(written: WrittenFilter, loader: &Loader) -> Result<Self, Cause> {
        converted!(written, WrittenFilter => Self, |it| Material::read(it, loader))
    }
}
