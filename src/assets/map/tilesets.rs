use super::tile_map::Loaded;
use super::tileset::NO_INFO;
use super::{Tile, TileInfo, Tileset};
use crate::assets::SpriteFrame;
use crate::assets::limits::MapBudget;
use crate::geometry::Rect;
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// A map's tilesets, whose tiles are [numbered](Tile::number) in one run from 1. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Tilesets {
    /// In the order of their first numbers.
    all: Arc<Vec<(u32, Arc<Tileset>)>>,
    /// The map that has just these.
    pub(super) loaded: Option<Loaded>,
}

impl Tilesets {
    /// Adds a tileset, and returns the number of its tile with the id 0.
    pub fn push(&mut self, tileset: Tileset) -> u32 {
        let first = self.next_number();
        self.insert(first, Self::sealed(tileset));
        first
    }

    /// Each tileset, with the number of its tile with the id 0.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Tileset)> {
        self.all.iter().map(|(first, tileset)| (*first, &**tileset))
    }

    /// The tile with this id in the first tileset with this name.
    pub fn tile(&self, tileset: &str, id: u32) -> Option<Tile> {
        let (first, tileset) = self.iter().find(|(_, other)| other.name == tileset)?;
        tileset.face(id).and_then(|_| Tile::from_gid(first + id))
    }

    /// The first tile of this class.
    pub fn tile_of_class(&self, class: &str) -> Option<Tile> {
        self.iter().find_map(|(first, tileset)| {
            let (id, _) = tileset.infos.iter().find(|(_, info)| info.class == class)?;
            Tile::from_gid(first + id)
        })
    }

    /// The tileset that has a tile, and the tile's id there.
    #[inline]
    pub fn locate(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        let after = self.all.partition_point(|(first, _)| *first <= tile.number());
        let (first, tileset) = &self.all[after.checked_sub(1)?];
        let id = tile.number() - first;
        tileset.face(id).map(|_| (&**tileset, id))
    }

    /// What is known about a tile.
    pub fn info(&self, tile: Tile) -> &TileInfo {
        self.locate(tile).map_or(&NO_INFO, |(tileset, id)| tileset.info(id))
    }

    /// A tile's picture, unflipped, for a sprite.
    pub fn frame(&self, tile: Tile) -> Option<SpriteFrame> {
        self.locate(tile).and_then(|(tileset, id)| tileset.frame(id))
    }

    /// The numbers that may be those of the tileset where `tile` has this id.
    pub(crate) fn numbers_of(&self, tile: Tile, id: u32) -> Range<u32> {
        let after = self.all.partition_point(|(first, _)| *first <= tile.number());
        tile.number() - id..self.all.get(after).map_or(u32::MAX, |next| next.0)
    }

    pub(super) fn next_number(&self) -> u32 {
        self.all.last().map_or(1, |(first, tileset)| first + tileset.faces.len().max(1) as u32)
    }

    /// A tileset that is ready to be drawn from, and changes no more.
    pub(super) fn sealed(mut tileset: Tileset) -> Arc<Tileset> {
        for (&id, info) in &tileset.infos {
            if let Some(face) = &mut tileset.faces[id as usize] {
                face.is_animated = !info.animation.is_empty();
            }
        }
        Arc::new(tileset)
    }

    /// For a tileset from a file, which may be wrong or one too many.
    pub(super) fn insert_within(
        &mut self,
        budget: &mut MapBudget,
        first: u32,
        tileset: Arc<Tileset>,
    ) -> Result<(), String> {
        if first == 0 || u64::from(first) + tileset.faces.len() as u64 > Tile::MAX_NUMBER.into() {
            return Err(format!(
                "it starts at {first}, but tiles are numbered from 1 to {}",
                Tile::MAX_NUMBER
            ));
        }
        budget.count_tileset().map(|()| self.insert(first, tileset))
    }

    fn insert(&mut self, first: u32, tileset: Arc<Tileset>) {
        self.loaded = None;
        let at = self.all.partition_point(|(other, _)| *other <= first);
        Arc::make_mut(&mut self.all).insert(at, (first, tileset));
    }

    /// Holds a cell and whatever any tile puts in it, from its bottom-left corner.
    pub(super) fn reach(&self, cell_size: Vec2, is_hexagonal: bool) -> Rect {
        let reaches = self.iter().map(|(_, tileset)| {
            let natural = tileset.reach(is_hexagonal);
            let sizes = tileset.faces.iter().flatten().filter(|_| tileset.fits_cells);
            let stretch = sizes.map(|face| cell_size.max_element() / face.size.min_element());
            let stretch = stretch.fold(1.0, f32::max);
            natural.union(Rect { min: natural.min * stretch, max: natural.max * stretch })
        });
        reaches.fold(Rect::from_corners(Vec2::ZERO, cell_size), Rect::union)
    }
}

impl From<Tileset> for Tilesets {
    fn from(tileset: Tileset) -> Self {
        Self::from_iter([tileset])
    }
}

impl FromIterator<Tileset> for Tilesets {
    fn from_iter<I: IntoIterator<Item = Tileset>>(tilesets: I) -> Self {
        let mut all = Self::default();
        tilesets.into_iter().for_each(|tileset| _ = all.push(tileset));
        all
    }
}

impl PartialEq for Tilesets {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.all, &other.all) || self.all == other.all
    }
}
