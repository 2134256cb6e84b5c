//! TexturePacker's JSON, which Aseprite and other packers write too: hash, array and multi-pack.

use super::aseprite::{self, Layer, SliceJson, Tag};
use super::contents::{Clip, SheetBuilder};
use super::load::image_of;
use super::named::natural_order;
use super::packed::{Packed, Polygon};
use super::{SpriteSheet, within};
use crate::assets::file::AssetFile;
use crate::error::Cause;
use crate::geometry::Rect;
use glam::{Vec2, vec2};
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::collections::{BTreeMap, HashSet};
use std::fmt;

type Animations = BTreeMap<String, Vec<String>>;

#[derive(Deserialize)]
#[serde(expecting = "a sheet with \"frames\"")]
struct Document {
    frames: Option<Frames>,
    /// Phaser's multi-pack has all its pages in one file.
    textures: Option<Vec<Page>>,
    animations: Option<Animations>,
    meta: Option<Meta>,
}

#[derive(Deserialize)]
#[serde(expecting = "an image with its frames")]
struct Page {
    image: Option<String>,
    scale: Option<Numeral>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "an object")]
struct Meta {
    image: Option<String>,
    scale: Option<Numeral>,
    #[serde(alias = "relatedMultiPacks")]
    related_multi_packs: Option<Vec<String>>,
    #[serde(rename = "frameTags")]
    tags: Option<Vec<Tag>>,
    layers: Option<Vec<Layer>>,
    slices: Option<Vec<SliceJson>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Frame {
    filename: Option<String>,
    frame: Area,
    rotated: Option<bool>,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    borders: Option<Borders>,
    scale9_borders: Option<Area>,
    /// Milliseconds.
    duration: Option<f32>,
    vertices: Option<Vec<Vec2>>,
    #[serde(rename = "verticesUV")]
    vertices_uv: Option<Vec<Vec2>>,
    triangles: Option<Vec<[usize; 3]>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with x and y")]
pub(super) struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with w and h")]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with x, y, w and h")]
pub(super) struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with left, top, right and bottom")]
struct Borders {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.x, point.y)
    }
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::new(area.x, area.y, area.w, area.h)
    }
}

/// A number, which some tools put in quotes.
#[derive(Clone, Copy)]
pub(super) struct Numeral(pub f32);

impl<'de> Deserialize<'de> for Numeral {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(source)?;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        number
            .map(|number| Self(number as f32))
            .ok_or_else(|| D::Error::custom("expected a number"))
    }
}

/// In the order of the file, whether it has them in an object or an array.
struct Frames(Vec<(String, Frame)>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array of frames")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(named) = frames.next_entry()? {
            self.0.push(named);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(mut frame) = frames.next_element::<Frame>()? {
            self.0.push((frame.filename.take().unwrap_or_else(|| self.0.len().to_string()), frame));
        }
        Ok(self)
    }
}

impl Frame {
    fn packed(self) -> Packed {
        let size = vec2(self.frame.w, self.frame.h);
        let untrimmed = self.source_size.map_or(size, |source| vec2(source.w, source.h));
        let inside_borders = self.borders.map(|Borders { left, top, right, bottom }| {
            Rect::from_corners(vec2(left, top), untrimmed - vec2(right, bottom))
        });
        Packed {
            position: vec2(self.frame.x, self.frame.y),
            size,
            is_rotated: self.rotated.unwrap_or(false),
            untrimmed,
            offset: self.sprite_source_size.map_or(Vec2::ZERO, Vec2::from),
            pivot: self.pivot.or(self.anchor).map(|pivot| vec2(pivot.x, 1.0 - pivot.y)),
            center_slice: inside_borders.or(self.scale9_borders.map(Rect::from)),
            polygon: self.triangles.map(|triangles| Polygon {
                corners: self.vertices.unwrap_or_default(),
                texels: self.vertices_uv.unwrap_or_default(),
                indices: triangles.into_flattened(),
            }),
        }
    }
}

pub(super) fn read(file: &AssetFile) -> Result<SpriteSheet, Cause> {
    let (mut sheet, mut animations) = (SheetBuilder::default(), Animations::new());
    let meta = add_file(file, &mut sheet, &mut animations)?;
    // Every part lists all the others, so only the first one's list is followed.
    let own_name = file.path().file_name().map(|name| name.to_string_lossy().to_lowercase());
    let mut seen: HashSet<_> = own_name.into_iter().collect();
    for name in meta.related_multi_packs.iter().flatten() {
        if seen.insert(name.to_lowercase()) {
            file.part(name, |part| add_file(part, &mut sheet, &mut animations))?;
        }
    }
    for (name, frames) in animations {
        let step = |frame: &String| {
            sheet.contents.frames.find("frame", frame).map(|index| sheet.contents.step(index))
        };
        let steps: Result<_, _> = frames.iter().map(step).collect();
        let steps = steps.map_err(|cause| within("animation", &name, cause))?;
        sheet.add_animation(name, Clip { steps, ..Clip::default() })?;
    }
    aseprite::add_tags(&mut sheet, meta.tags.unwrap_or_default(), meta.layers.unwrap_or_default())?;
    aseprite::add_slices(&mut sheet, meta.slices.unwrap_or_default())?;
    Ok(sheet.finish(Some(file.path())))
}

fn add_file(
    file: &AssetFile,
    sheet: &mut SheetBuilder,
    animations: &mut Animations,
) -> Result<Meta, Cause> {
    let document: Document = serde_json::from_str(&file.text()?)?;
    let mut meta = document.meta.unwrap_or_default();
    let own_page =
        document.frames.map(|frames| Page { image: meta.image.take(), scale: meta.scale, frames });
    let pages = own_page.map(|page| vec![page]).or(document.textures);
    for page in pages.ok_or("it has no \"frames\"")? {
        let texture = image_of(file, page.image.as_deref())?;
        // A scale below 1 marks the 1x variant of art that was drawn larger, and changes nothing.
        let texture = match page.scale {
            Some(Numeral(scale @ 1.0..=16.0)) if texture.density() == 1.0 => {
                texture.with_density(scale)
            }
            _ => texture,
        };
        let frames = page.frames.0.into_iter().map(|(name, frame)| {
            let seconds = frame.duration.map(|milliseconds| milliseconds / 1000.0);
            (name, frame.packed(), seconds)
        });
        sheet.add_page(texture, frames)?;
    }
    for (name, frames) in document.animations.unwrap_or_default() {
        let known = animations.entry(name).or_default();
        if known.is_empty() {
            *known = frames;
        } else if *known != frames {
            // Each part has listed only the frames that it holds.
            known.extend(frames);
            known.sort_by(|a, b| natural_order(a, b));
            known.dedup();
        }
    }
    Ok(meta)
}
