//! Clips and filters as files write them.

use crate::assets::{Loader, Material, Namer, Storable};
use crate::error::Cause;
use crate::geometry::{Color, Rect};
use crate::tree::{Clip, Filter, Id, Tree};
use glam::{Mat4, Vec2, Vec4};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum WrittenClip {
    Content,
    Rect(Rect),
    Child {
        name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        threshold: Option<f32>,
    },
    Inverted(Box<WrittenClip>),
}

/// A file has no handles, so a stencil that is a named child is given by that name.
pub(super) fn by_name(tree: &Tree, id: Id, clip: &Clip) -> Clip {
    match *clip {
        Clip::Stencil { node, threshold } if tree.contains(node) => tree
            .name(node)
            .filter(|name| tree.stencil_named(id, name) == Some(node))
            .map_or_else(|| clip.clone(), |name| Clip::Child { name: name.into(), threshold }),
        Clip::Inverted(ref inner) => Clip::Inverted(Box::new(by_name(tree, id, inner))),
        _ => clip.clone(),
    }
}

impl WrittenClip {
    fn of(clip: Clip) -> Option<Self> {
        Some(match clip {
            Clip::Content => Self::Content,
            Clip::Rect(rect) => Self::Rect(rect),
            Clip::Child { name, threshold } => Self::Child { name, threshold },
            Clip::Inverted(inner) => Self::Inverted(Self::of(*inner)?.into()),
            Clip::Stencil { .. } => return None,
        })
    }

    fn into_clip(self) -> Clip {
        match self {
            Self::Content => Clip::Content,
            Self::Rect(rect) => Clip::Rect(rect),
            Self::Child { name, threshold } => Clip::Child { name, threshold },
            Self::Inverted(inner) => Clip::Inverted(inner.into_clip().into()),
        }
    }
}

impl Storable for Clip {
    type Written = WrittenClip;

    fn write(&self, _: &Namer) -> Result<WrittenClip, Cause> {
        let problem = "a stencil must be a child of the node that it clips, with a name of its own";
        Ok(WrittenClip::of(self.clone()).ok_or(problem)?)
    }

    fn read(written: WrittenClip, _: &Loader) -> Result<Self, Cause> {
        Ok(written.into_clip())
    }
}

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
