//! The pictures that tiles stand for, and what else is known about each.

use super::{MapObject, Properties};
use crate::assets::limits::{MapBudget, check_tile_count};
use crate::assets::{Cut, SpriteFrame, Texture};
use crate::geometry::Rect;
use glam::{UVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// What a tile is to a [moving box](super::TileLayer::move_box).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Collision {
    /// It fills its cell.
    #[default]
    Solid,
    /// Nothing: boxes pass through.
    None,
    /// The top of its cell stops only what comes down on it.
    OneWay,
    /// It fills its cell's box up to a line between these two fractions of the height.
    Slope {
        /// At the left edge.
        left: f32,
        /// At the right edge.
        right: f32,
    },
    /// Any shapes, as Tiled's collision editor draws them.
    Outlines(Vec<Outline>),
}

/// A solid shape of a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outline {
    /// From the bottom-left corner of the tile's picture, y up, either way round.
    pub points: Vec<Vec2>,
    /// Whether it is only a line, whose last point is not joined to its first.
    pub is_open: bool,
    /// Whether it stops only what comes down on it.
    pub is_one_way: bool,
}

/// A step of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileFrame {
    /// The id, in the same tileset, of the tile whose picture is shown.
    pub id: u32,
    /// For how long.
    pub seconds: f32,
}

/// What a tileset says about one tile, apart from its picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileInfo {
    /// What older versions of Tiled call its type.
    pub class: String,
    /// Its custom properties.
    #[doc(alias = "getPropertiesForGID")]
    pub properties: Properties,
    /// What it is to a moving box.
    pub collision: Collision,
    /// The pictures that it goes through for ever, if any.
    pub animation: Vec<TileFrame>,
    /// What was drawn on it in Tiled's collision editor, from its picture's bottom-left corner.
    pub objects: Vec<MapObject>,
}

pub(super) static NO_INFO: TileInfo = TileInfo {
    class: String::new(),
    properties: Properties::new(),
    collision: Collision::Solid,
    animation: Vec::new(),
    objects: Vec::new(),
};

/// All that drawing needs of a tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Face {
    /// In points.
    pub size: Vec2,
    /// Left, top, right and bottom.
    pub region: [u16; 4],
    /// Among the tileset's.
    pub texture: u32,
    pub is_animated: bool,
}

/// Tiles cut from one image or gathered from many. Within it, their ids start from 0.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name in Tiled.
    pub name: String,
    /// Its class in Tiled.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// How far each picture is drawn to the right of, and above, its cell's bottom-left corner.
    pub offset: Vec2,
    /// Whether each picture is stretched to its cell, where it would otherwise stick out.
    pub fits_cells: bool,
    /// Whether a picture that is stretched keeps its proportions, centred.
    pub keeps_aspect: bool,
    /// The anchor of the objects that show its tiles, if not the one that the orientation implies.
    pub object_anchor: Option<Vec2>,
    pub(crate) textures: Vec<Texture>,
    /// By id. A collection has gaps where tiles were deleted.
    pub(crate) faces: Vec<Option<Face>>,
    pub(super) infos: BTreeMap<u32, TileInfo>,
    /// The size, margin and spacing, in texels, by which its first texture was cut.
    pub(super) cutting: Option<(UVec2, u32, u32)>,
    pub(super) largest: Vec2,
}

impl Tileset {
    /// Cuts a texture into tiles of this many points, row by row from its top-left corner. They
    /// need no padding.
    ///
    /// # Panics
    /// If not one tile fits.
    #[track_caller]
    pub fn new(texture: Texture, tile_size: impl Into<Vec2>) -> Self {
        Self::spaced(texture, tile_size, 0.0, 0.0)
    }

    /// As [`new`](Self::new), with a `margin` before the first tiles and `spacing` between them.
    #[track_caller]
    pub fn spaced(texture: Texture, tile_size: impl Into<Vec2>, margin: f32, spacing: f32) -> Self {
        let texels = |points: Vec2| (points * texture.density()).round().as_uvec2();
        let (size, gaps) = (texels(tile_size.into()), texels(vec2(margin, spacing)));
        let mut tileset = Self::empty();
        tileset.cut(&texture, size, gaps.x, gaps.y);
        assert!(!tileset.faces.is_empty(), "no {}x{} tile fits in {texture:?}", size.x, size.y);
        tileset
    }

    /// Tiles of any sizes, with ids in this order.
    ///
    /// # Panics
    /// If a frame was trimmed or turned when it was packed.
    #[track_caller]
    pub fn collection(pictures: impl IntoIterator<Item = impl Into<SpriteFrame>>) -> Self {
        let mut tileset = Self::empty();
        for (id, frame) in (0..).zip(pictures.into_iter().map(Into::<SpriteFrame>::into)) {
            if let Err(cause) = tileset.put_frame(id, &frame) {
                panic!("{cause}");
            }
        }
        tileset
    }

    /// Sets what the tile with this id is to a moving box.
    #[track_caller]
    pub fn with_collision(mut self, id: u32, collision: Collision) -> Self {
        self.info_mut(id).collision = collision;
        self
    }

    /// Makes the tile with this id show each of `frames` in turn, for `seconds` each.
    #[track_caller]
    pub fn with_animation(
        mut self,
        id: u32,
        frames: impl IntoIterator<Item = u32>,
        seconds: f32,
    ) -> Self {
        self.info_mut(id).animation =
            frames.into_iter().map(|id| TileFrame { id, seconds }).collect();
        self
    }

    /// The ids that have pictures, in order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.faces).filter_map(|(id, face)| face.map(|_| id))
    }

    /// A tile's picture, for a sprite.
    pub fn frame(&self, id: u32) -> Option<SpriteFrame> {
        let Face { region, texture, .. } = *self.face(id)?;
        Some(SpriteFrame { texture: self.textures[texture as usize].clone(), region, cut: None })
    }

    /// What is known about a tile.
    pub fn info(&self, id: u32) -> &TileInfo {
        self.infos.get(&id).unwrap_or(&NO_INFO)
    }

    /// What is known about a tile, to be changed.
    ///
    /// # Panics
    /// If no tile has this id.
    #[track_caller]
    pub fn info_mut(&mut self, id: u32) -> &mut TileInfo {
        assert!(self.face(id).is_some(), "the tileset has no tile with the id {id}");
        self.infos.entry(id).or_default()
    }

    pub(super) fn empty() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            properties: Properties::new(),
            offset: Vec2::ZERO,
            fits_cells: false,
            keeps_aspect: false,
            object_anchor: None,
            textures: Vec::new(),
            faces: Vec::new(),
            infos: BTreeMap::new(),
            cutting: None,
            largest: Vec2::ZERO,
        }
    }

    /// How many columns and rows of tiles fit in a texture. Lengths are texels.
    fn count_in(texture: &Texture, size: UVec2, margin: u32, spacing: u32) -> UVec2 {
        let room = texture.dimensions().saturating_sub(size.saturating_add(UVec2::splat(margin)));
        let fits = size.min_element() > 0
            && size.saturating_add(UVec2::splat(margin)).cmple(texture.dimensions()).all();
        if fits { room / size.saturating_add(UVec2::splat(spacing)) + 1 } else { UVec2::ZERO }
    }

    /// For a tileset from a file, which may be wrong or too large.
    pub(super) fn cut_within(
        &mut self,
        budget: &mut MapBudget,
        texture: &Texture,
        size: UVec2,
        margin: u32,
        spacing: u32,
    ) -> Result<(), String> {
        let Some(last) =
            Self::count_in(texture, size, margin, spacing).element_product().checked_sub(1)
        else {
            let whole = texture.dimensions();
            return Err(format!(
                "no {}x{} tile fits in its image of {}x{}",
                size.x, size.y, whole.x, whole.y
            ));
        };
        self.make_room(budget, last).map(|()| self.cut(texture, size, margin, spacing))
    }

    pub(super) fn make_room(&self, budget: &mut MapBudget, id: u32) -> Result<(), String> {
        check_tile_count(u64::from(id) + 1)?;
        budget.spend((id as usize + 1).saturating_sub(self.faces.len()) * size_of::<Option<Face>>())
    }

    fn cut(&mut self, texture: &Texture, size: UVec2, margin: u32, spacing: u32) {
        self.cutting = Some((size, margin, spacing));
        let count = Self::count_in(texture, size, margin, spacing);
        let pitch = size.saturating_add(UVec2::splat(spacing));
        for id in 0..count.element_product() {
            let min = UVec2::new(id % count.x, id / count.x) * pitch + margin;
            let region = [min.x, min.y, min.x + size.x, min.y + size.y];
            self.put(id, texture, region.map(|texel| texel as u16));
        }
    }

    pub(super) fn put_frame(&mut self, id: u32, frame: &SpriteFrame) -> Result<(), String> {
        let is_packed = |cut: &Arc<Cut>| {
            cut.is_rotated || cut.polygon.is_some() || cut.kept.size() != cut.untrimmed
        };
        if frame.cut.as_ref().is_some_and(is_packed) {
            return Err(format!("picture {id} of a tileset is trimmed or rotated; pack it whole"));
        }
        self.put(id, frame.texture(), frame.region);
        Ok(())
    }

    pub(super) fn put(&mut self, id: u32, texture: &Texture, region: [u16; 4]) {
        if self.textures.last() != Some(texture) {
            self.textures.push(texture.clone());
        }
        let [left, top, right, bottom] = region.map(f32::from);
        let size = vec2(right - left, bottom - top) / texture.density();
        let texture = self.textures.len() as u32 - 1;
        self.faces.resize(self.faces.len().max(id as usize + 1), None);
        self.faces[id as usize] = Some(Face { size, region, texture, is_animated: false });
        self.largest = self.largest.max(size);
    }

    #[inline]
    pub(crate) fn face(&self, id: u32) -> Option<&Face> {
        self.faces.get(id as usize)?.as_ref()
    }

    /// What a tile shows after this long.
    pub(crate) fn face_at(&self, id: u32, seconds: f64) -> Option<&Face> {
        let own = self.face(id)?;
        if !own.is_animated {
            return Some(own);
        }
        let frames = &self.info(id).animation;
        let length = |frame: &TileFrame| f64::from(frame.seconds.max(0.0));
        // Sums of frame times fall a hair short of the moments that they stand for.
        let mut left = (seconds + 1e-5) % frames.iter().map(length).sum::<f64>();
        let due = frames.iter().find(|frame| {
            left -= length(frame);
            left < 0.0
        });
        self.face(due.or(frames.first())?.id)
    }

    /// Where a picture of `natural` size lies when it is stretched to `room`, before any flip.
    pub(crate) fn placed_in(&self, natural: Vec2, room: Vec2) -> Rect {
        let stretch = room / natural;
        let scale = if self.keeps_aspect { Vec2::splat(stretch.min_element()) } else { stretch };
        Rect::from_center(room / 2.0 + self.offset * scale, natural * scale)
    }

    /// Holds every picture and shape however it is flipped, from a cell's bottom-left corner.
    pub(super) fn reach(&self, is_hexagonal: bool) -> Rect {
        let outlines = self.infos.iter().flat_map(|(&id, info)| {
            let Collision::Outlines(outlines) = &info.collision else { return None };
            let middle = self.face(id)?.size / 2.0;
            let points = outlines.iter().flat_map(|outline| &outline.points);
            Some(points.fold(middle, |far, &point| far.max((point - middle).abs())) - middle)
        });
        let overhang = outlines.fold(Vec2::ZERO, Vec2::max).max_element();
        let side = self.largest.max_element();
        let margin = overhang + if is_hexagonal { (side + overhang) / 2.0 } else { 0.0 };
        Rect { min: self.offset - margin, max: self.offset + side + margin }
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset({:?}, {} tiles)", self.name, self.ids().count())
    }
}
