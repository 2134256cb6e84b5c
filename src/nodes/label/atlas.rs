//! The glyph cache: a bounded number of pages, which are only added to and are dropped whole.

use super::raster::{Ink, Raster, Recipe, rasterize};
use crate::assets::{OutlineFace, Texture};
use crate::geometry::Rect;
use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use swash::scale::ScaleContext;

/// Small enough to share the renderer's pages with sprites, and to be quick to upload.
const PAGE_SIDE: u32 = 512;
/// 32 MiB.
const MOST_PAGES: usize = 32;

pub(super) struct Page {
    pub texture: Texture,
    /// Whether it has been drawn since it was last passed over for eviction.
    pub is_in_use: Cell<bool>,
}

/// A glyph on a page.
pub(super) struct Cut {
    pub page: Rc<Page>,
    pub texels: [u16; 4],
    /// Around the glyph's origin, y up, in texels of the size that was asked for.
    pub rect: Rect,
    pub ink: Ink,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: VecDeque<(Rc<Page>, BucketedAtlasAllocator)>,
    cuts: FxHashMap<Recipe, Option<Cut>>,
    context: ScaleContext,
}

impl Atlas {
    /// `None` if the glyph has no ink.
    #[inline]
    pub fn cut(&mut self, face: &OutlineFace, recipe: Recipe) -> Option<&Cut> {
        if !self.cuts.contains_key(&recipe) {
            let raster = rasterize(&mut self.context, face, recipe, PAGE_SIDE);
            let cut = raster.and_then(|raster| self.add(raster));
            self.cuts.insert(recipe, cut);
        }
        self.cuts[&recipe].as_ref()
    }

    fn add(&mut self, Raster { image, ink, corner, texel_size }: Raster) -> Option<Cut> {
        let size = UVec2::from(image.dimensions());
        let (page, min) = self.find_room(size).or_else(|| {
            self.open_page()?;
            self.find_room(size)
        })?;
        let max = min + size;
        page.texture.store().edit(min.y..max.y, |page| {
            imageops::replace(page, &image, min.x.into(), min.y.into());
        });
        page.is_in_use.set(true);
        let extent: Vec2 = size.as_vec2() * texel_size;
        let texels = [min.x, max.y, max.x, min.y].map(|texel| texel as u16);
        Some(Cut { page, texels, rect: Rect::from_corners(corner, corner + extent), ink })
    }

    fn find_room(&mut self, size: UVec2) -> Option<(Rc<Page>, UVec2)> {
        self.pages.iter_mut().rev().find_map(|(page, room)| {
            let corner = room.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min;
            Some((page.clone(), UVec2::new(corner.x as u32, corner.y as u32)))
        })
    }

    fn open_page(&mut self) -> Option<()> {
        while self.pages.len() >= MOST_PAGES {
            let (page, room) = self.pages.pop_front()?;
            if page.is_in_use.take() {
                self.pages.push_back((page, room));
            } else {
                self.cuts
                    .retain(|_, cut| cut.as_ref().is_some_and(|cut| !Rc::ptr_eq(&cut.page, &page)));
            }
        }
        let texture = Texture::from_image(RgbaImage::new(PAGE_SIDE, PAGE_SIDE)).ok()?;
        let room = BucketedAtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        self.pages.push_back((Rc::new(Page { texture, is_in_use: Cell::new(true) }), room));
        Some(())
    }
}
