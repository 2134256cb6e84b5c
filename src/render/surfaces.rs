//! The offscreen pictures that masks and filters borrow for part of a frame.

use super::gpu::Gpu;
use super::offscreen;
use super::pages::{PageId, Pages};
use crate::Result;
use crate::geometry::Rect;
use glam::UVec2;

/// Sides are multiples of this, so that a picture which changes size a little keeps its page.
const GRAIN: u32 = 64;
/// A page is not lent for a picture that needs less than this share of it.
const LEAST_SHARE: u32 = 3;
/// A page that has not been lent for this many frames is freed.
const PATIENCE: u32 = 60;
/// So are those that sat out the last frame, beyond this many texels.
const MOST_IDLE_TEXELS: u64 = 8 << 20;

/// A part of the screen, drawn in the top-left of a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub page: PageId,
    pub pixels: Rect,
    pub texels: UVec2,
}

struct Entry {
    page: PageId,
    size: UVec2,
    is_lent: bool,
    is_stale: bool,
    idle: u32,
}

#[derive(Default)]
pub(super) struct Surfaces(Vec<Entry>);

impl Surfaces {
    pub fn borrow(
        &mut self,
        gpu: &Gpu,
        pages: &mut Pages,
        pixels: Rect,
        texels: UVec2,
    ) -> Result<Surface> {
        let size = texels.map(|side| side.next_multiple_of(GRAIN).min(gpu.max_side()).max(side));
        let fits = |entry: &&mut Entry| {
            !entry.is_lent
                && entry.size.cmpge(size).all()
                && entry.size.element_product() / LEAST_SHARE <= size.element_product()
        };
        let best = self.0.iter_mut().filter(fits).min_by_key(|entry| entry.size.element_product());
        if let Some(entry) = best {
            (entry.is_lent, entry.is_stale, entry.idle) = (true, true, 0);
            return Ok(Surface { page: entry.page, pixels, texels });
        }
        let page = pages.adopt(offscreen::target(gpu, None, size)?);
        self.0.push(Entry { page, size, is_lent: true, is_stale: true, idle: 0 });
        Ok(Surface { page, pixels, texels })
    }

    pub fn give_back(&mut self, surface: Surface) {
        self.entry(surface).into_iter().for_each(|entry| entry.is_lent = false);
    }

    /// Whether it must be cleared, which is so only the first time that a borrower asks.
    pub fn take_staleness(&mut self, surface: Surface) -> bool {
        self.entry(surface).is_some_and(|entry| std::mem::take(&mut entry.is_stale))
    }

    fn entry(&mut self, surface: Surface) -> Option<&mut Entry> {
        self.0.iter_mut().find(|entry| entry.page == surface.page)
    }

    pub fn sweep(&mut self, pages: &mut Pages) {
        let mut idle_texels = 0;
        self.0.sort_unstable_by_key(|entry| entry.idle);
        self.0.retain_mut(|entry| {
            idle_texels += u64::from(entry.size.element_product() * entry.idle.min(1));
            (entry.idle, entry.is_lent) = (entry.idle + 1, false);
            let stays = entry.idle < PATIENCE && idle_texels <= MOST_IDLE_TEXELS;
            if !stays {
                pages.pages.remove(entry.page);
            }
            stays
        });
    }
}
