//! Fonts: TrueType and OpenType, and BMFont in its three forms.

mod binary;
mod bitmap;
mod channels;
mod description;
mod outline;
mod text;
mod xml;

pub(crate) use bitmap::BitmapFace;
pub(crate) use outline::OutlineFace;

use super::Assets;
use super::file::{Asset, AssetFile};
use crate::error::Cause;
use crate::{Error, Result};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

/// A typeface for [labels](crate::Label), at any size. Clones share it, and its cached glyphs.
///
/// The default is Noto Sans, which covers Latin, Greek and Cyrillic. Labels with no font share
/// one; each call of `default` makes another.
#[derive(Clone)]
#[doc(alias = "TTFConfig", alias = "BMFont", alias = "FontAtlas")]
pub struct Font {
    /// In order of preference, and never empty.
    faces: Arc<[Arc<Face>]>,
}

pub(crate) enum Face {
    Outline(OutlineFace),
    Bitmap(BitmapFace),
}

/// Where a face came from, for a scene file to name.
pub(super) enum FaceSource {
    File(PathBuf),
    BuiltIn,
    Memory,
}

/// In ems, but for the size.
#[derive(Clone, Copy)]
pub(crate) struct Metrics {
    /// The size of a label that does not give one.
    pub natural_size: f32,
    /// From the top of a line to its baseline, and from there to its bottom.
    pub ascent: f32,
    pub descent: f32,
    /// How far ink may lie from the stretch of baseline that its glyph takes.
    pub reach: f32,
}

impl Assets {
    /// The font in a TrueType or OpenType file, or in a BMFont file (text, XML or binary) and the
    /// images that it names. Of a collection, it is the first font.
    ///
    /// # Errors
    /// If a file is not found or is malformed.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        self.load(path.as_ref())
    }

    /// `font` with each of its faces as that face's file now has it.
    #[cfg(feature = "reload")]
    pub(crate) fn newest_font(&mut self, font: &Font) -> Font {
        let newest = font.faces.iter().map(|face| match face.source() {
            FaceSource::File(path) => {
                self.font(path).map_or(face.clone(), |it| it.primary().clone())
            }
            FaceSource::BuiltIn | FaceSource::Memory => face.clone(),
        });
        let faces: Arc<[_]> = newest.collect();
        let is_same = faces.iter().zip(&*font.faces).all(|(new, old)| Arc::ptr_eq(new, old));
        if is_same { font.clone() } else { Font { faces } }
    }
}

impl Font {
    /// Reads a TrueType or OpenType file held in memory, as `include_bytes!` gives it. For a
    /// BMFont, which is several files, use [`Assets::embed`].
    ///
    /// # Errors
    /// If the bytes are not such a font.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let face = OutlineFace::parse(bytes.into()).map_err(Error::Font)?;
        Ok(Self::of(Face::Outline(face)))
    }

    /// This font, with the characters that it lacks taken from `fallback` before any installed
    /// font is tried. Make it once and clone it, since each has its own cache of words.
    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self { faces: self.faces.iter().chain(&*fallback.faces).cloned().collect() }
    }

    /// Whether it has a glyph for `character`, installed fonts aside.
    pub fn has(&self, character: char) -> bool {
        self.faces.iter().any(|face| face.has(character))
    }

    /// The characters that it has glyphs for, in order.
    pub fn characters(&self) -> Vec<char> {
        let mut characters = Vec::new();
        for face in &*self.faces {
            match &**face {
                Face::Outline(face) => characters.extend(face.characters()),
                Face::Bitmap(face) => characters.extend(face.characters()),
            }
        }
        characters.sort_unstable();
        characters.dedup();
        characters
    }

    /// Texels per point of a BMFont at its own size: 2 for an `@2x` or `-hd` file. Otherwise 1.
    pub fn density(&self) -> f32 {
        match &**self.primary() {
            Face::Bitmap(face) => face.density,
            Face::Outline(_) => 1.0,
        }
    }

    fn of(face: Face) -> Self {
        Self { faces: [Arc::new(face)].into() }
    }

    pub(crate) fn faces(&self) -> &Arc<[Arc<Face>]> {
        &self.faces
    }

    pub(crate) fn primary(&self) -> &Arc<Face> {
        &self.faces[0]
    }

    pub(crate) fn is_bitmap(&self) -> bool {
        matches!(**self.primary(), Face::Bitmap(_))
    }
}

impl Face {
    pub(super) fn source(&self) -> &FaceSource {
        match self {
            Self::Outline(face) => &face.source,
            Self::Bitmap(face) => &face.source,
        }
    }

    pub fn has(&self, character: char) -> bool {
        match self {
            Self::Outline(face) => face.has(character),
            Self::Bitmap(face) => face.has(character),
        }
    }

    pub fn has_color(&self) -> bool {
        matches!(self, Self::Outline(face) if face.has_color())
    }

    pub fn metrics(&self) -> Metrics {
        match self {
            Self::Outline(face) => face.metrics,
            Self::Bitmap(face) => face.metrics,
        }
    }
}

impl Asset for Font {
    /// The face outlasts the font where it has gone into another, with a fallback.
    type Weak = (Weak<[Arc<Face>]>, Weak<Face>);

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let bytes = file.bytes();
        if outline::is_outline_font(bytes) {
            let mut face = OutlineFace::parse(bytes.to_vec())?;
            face.source = FaceSource::File(file.asked_name().into());
            return Ok(Self::of(Face::Outline(face)));
        }
        let description = if bytes.starts_with(binary::MAGIC) {
            binary::parse(bytes)?
        } else {
            let source = file.text()?;
            if source.trim_start().starts_with('<') {
                xml::parse(&source)?
            } else {
                text::parse(&source)?
            }
        };
        Ok(Self::of(Face::Bitmap(BitmapFace::new(description, file)?)))
    }

    fn downgrade(&self) -> Self::Weak {
        (Arc::downgrade(&self.faces), Arc::downgrade(self.primary()))
    }

    fn upgrade((faces, face): &Self::Weak) -> Option<Self> {
        Some(Self { faces: faces.upgrade().or_else(|| Some([face.upgrade()?].into()))? })
    }
}

impl Default for Font {
    fn default() -> Self {
        let mut face =
            OutlineFace::parse(notosans::REGULAR_TTF).expect("the default font is sound");
        face.source = FaceSource::BuiltIn;
        Self::of(Face::Outline(face))
    }
}

/// Two fonts are equal if one is a clone of the other.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faces, &other.faces)
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({})", if self.is_bitmap() { "bitmap" } else { "outline" })
    }
}
