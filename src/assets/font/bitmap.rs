//! A BMFont, ready to draw. Its measures are in ems, y up.

use super::Metrics;
use super::channels::{drawable, own_channel};
use super::description::{Common, Description, Glyph};
use crate::assets::Texture;
use crate::assets::file::AssetFile;
use crate::error::Cause;
use crate::geometry::Rect;
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

/// Some tools let a glyph's padding hang over the edge of its page, by up to this many texels.
const OVERHANG: f32 = 2.0;
/// In ems, for a font that has no space.
const SPACE: f32 = 0.25;

pub(crate) struct BitmapFace {
    pub(super) density: f32,
    pub(super) metrics: Metrics,
    pub(super) source: super::FaceSource,
    pub field: Option<DistanceField>,
    glyphs: Vec<BitmapGlyph>,
    indices: FxHashMap<char, u32>,
    /// The glyph for what the font lacks.
    substitute: Option<u32>,
    space: u32,
    kernings: FxHashMap<[u32; 2], f32>,
}

pub(crate) struct BitmapGlyph {
    pub advance: f32,
    pub cutout: Option<Cutout>,
}

pub(crate) struct Cutout {
    pub texture: Texture,
    pub texels: [u16; 4],
    /// Around the glyph's origin on the baseline.
    pub rect: Rect,
}

#[derive(Clone, Copy)]
pub(crate) struct DistanceField {
    /// The texels over which it goes from outside to inside.
    pub range: u8,
    pub range_in_ems: f32,
}

/// Cuts glyphs out of a font's pages.
struct Cutter<'a> {
    font: &'a Description,
    common: Common,
    em: f32,
    pages: BTreeMap<u32, Texture>,
    drawable: FxHashMap<(Texture, Option<usize>), Texture>,
}

impl BitmapFace {
    pub(super) fn new(font: Description, file: &AssetFile) -> Result<Self, Cause> {
        let common = font.common.ok_or(if font.glyphs.is_empty() && font.pages.is_empty() {
            "it is not a TrueType, OpenType or BMFont file"
        } else {
            "it has no \"common\" entry"
        })?;
        if common.line_height < 1.0 {
            return Err(
                format!("lineHeight is {}, but must be at least 1", common.line_height).into()
            );
        }
        if font.glyphs.is_empty() {
            return Err("it lists no characters".into());
        }
        let em = Some(font.size.abs()).filter(|&size| size >= 1.0).unwrap_or(common.line_height);
        let load = |(&id, name): (&u32, &String)| match file.texture(name) {
            Ok(page) => Ok((id, page)),
            Err(error) => Err(format!("page {id}: {error}")),
        };
        let pages = font.pages.iter().map(load).collect::<Result<_, _>>()?;
        let mut cutter = Cutter { font: &font, common, em, pages, drawable: FxHashMap::default() };
        let (mut glyphs, mut indices, mut substitute) = (Vec::new(), FxHashMap::default(), None);
        for (index, glyph) in (0..).zip(&font.glyphs) {
            let name = || glyph.code.map_or(-1, i64::from);
            let cutout =
                cutter.cut(glyph).map_err(|cause| format!("character {}: {cause}", name()))?;
            glyphs.push(BitmapGlyph { advance: glyph.advance / em, cutout });
            match glyph.code {
                Some(code) => {
                    indices.extend(char::from_u32(code).map(|character| (character, index)))
                }
                None => substitute = Some(index),
            }
        }
        let space = indices.get(&' ').copied().unwrap_or_else(|| {
            glyphs.push(BitmapGlyph { advance: SPACE, cutout: None });
            glyphs.len() as u32 - 1
        });
        let corners =
            glyphs.iter().flat_map(|glyph| &glyph.cutout).flat_map(|it| [it.rect.min, it.rect.max]);
        let metrics = Metrics {
            natural_size: em / file.density(),
            ascent: common.base / em,
            descent: (common.line_height - common.base) / em,
            // The sum allows for a slant.
            reach: corners.map(|corner| corner.abs().element_sum()).fold(1.0, f32::max),
        };
        let field = font.field.map(|field| DistanceField {
            range: field.range.round().max(1.0) as u8,
            range_in_ems: field.range.max(1.0) / em,
        });
        let kernings = font.kernings.iter().map(|&(pair, amount)| (pair, amount / em)).collect();
        Ok(Self {
            density: file.density(),
            source: super::FaceSource::File(file.asked_name().into()),
            metrics,
            field,
            glyphs,
            indices,
            substitute,
            space,
            kernings,
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.indices.contains_key(&character)
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = char> {
        self.indices.keys().copied()
    }

    pub fn index_or_substitute(&self, character: char) -> Option<u32> {
        let own = self.indices.get(&character).copied();
        own.or(if character.is_whitespace() { Some(self.space) } else { self.substitute })
    }

    pub fn glyph(&self, index: u32) -> &BitmapGlyph {
        &self.glyphs[index as usize]
    }

    pub fn kerning(&self, left: char, right: char) -> f32 {
        self.kernings.get(&[left.into(), right.into()]).copied().unwrap_or_default()
    }
}

impl Cutter<'_> {
    fn cut(&mut self, glyph: &Glyph) -> Result<Option<Cutout>, Cause> {
        let &Glyph { corner, size, offset, page: id, .. } = glyph;
        if size.min_element() < 0.0 {
            return Err(format!("its size is {}x{}", size.x, size.y).into());
        }
        if size.min_element() == 0.0 {
            return Ok(None);
        }
        let page = self
            .pages
            .get(&id)
            .ok_or_else(|| format!("it is on page {id}, which is not listed"))?;
        let room = page.dimensions().as_vec2();
        if (-corner).max(corner + size - room).max_element() > OVERHANG {
            let (name, [x, y], [width, height]) =
                (&self.font.pages[&id], corner.into(), size.into());
            let place = format!("{width}x{height} at ({x}, {y})");
            return Err(
                format!("{place} lies outside \"{name}\", which is {}x{}", room.x, room.y).into()
            );
        }
        let [min, max] = [corner, corner + size].map(|it| it.round().clamp(Vec2::ZERO, room));
        let channel = own_channel(&self.common, glyph.channels);
        let texture = match self.drawable.entry((page.clone(), channel)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(drawable(page, channel, self.font, &self.common)?),
        };
        let [from, to] = [min, max].map(|texel| {
            let from_top = offset + texel - corner;
            Vec2::new(from_top.x, self.common.base - from_top.y) / self.em
        });
        let texels = [min.x, max.y, max.x, min.y].map(|texel| texel as u16);
        Ok(Some(Cutout { texture: texture.clone(), texels, rect: Rect::from_corners(from, to) }))
    }
}
