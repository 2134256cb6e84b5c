//! Where textures live on the GPU. Small ones share pages, by filter; a large one is a page.

use super::gpu::Gpu;
use super::mipmaps::Block;
use crate::Result;
use crate::assets::{Texture, TextureFilter, WeakTexture};
use etagere::{AllocId, Allocation, AllocatorOptions, AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

const SHARED_SIDE: u32 = 1024;
/// A texture with a longer side has a page to itself.
const SMALL_SIDE: u32 = 512;
/// Down to 1/32. Textures lie on multiples of 32 texels, so no level mixes two of them.
const SHARED_LEVELS: u32 = 6;
/// Texels that may be sent ahead of their first use in one frame.
const AHEAD_BUDGET: u32 = 1 << 19;
/// Texels that are premultiplied at a time, so that they are still in the cache when they are sent.
const STRIP: u32 = 1 << 16;

slotmap::new_key_type! { pub(super) struct PageId; }

pub(super) struct Page {
    pub view: wgpu::TextureView,
    pub filter: TextureFilter,
    room: Option<AtlasAllocator>,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub page: PageId,
    pub corner: UVec2,
    share: Option<AllocId>,
    size: UVec2,
    /// Of the pixels that the GPU has, outside the missing rows.
    version: u32,
    /// The first row that the GPU lacks, and the one after the last.
    missing: (u32, u32),
    /// How far the first missing rows have got. Deep mipmaps need too many rows to send them whole.
    columns_sent: u32,
}

#[derive(Default)]
pub(super) struct Pages {
    pub pages: SlotMap<PageId, Page>,
    spots: FxHashMap<WeakTexture, Spot>,
    /// Drawn with since the last upload. Their pixels may still change until then.
    in_use: Vec<Texture>,
    /// Texels sent ahead of their first use since the last frame.
    sent_ahead: u32,
}

impl Pages {
    pub fn texture_count(&self) -> usize {
        self.spots.len()
    }

    pub fn bytes(&self) -> u64 {
        let bytes = |texture: &wgpu::Texture| {
            let base = 4 * u64::from(texture.width()) * u64::from(texture.height());
            (0..texture.mip_level_count()).map(|level| base >> (2 * level)).sum::<u64>()
        };
        self.pages.values().map(|page| bytes(page.view.texture())).sum()
    }

    /// Makes room for the texture if it is new. Its pixels follow in [`upload`](Self::upload).
    pub fn spot(&mut self, gpu: &Gpu, texture: &Texture) -> Result<Spot> {
        self.in_use.push(texture.clone());
        self.place(gpu, texture)
    }

    /// Sends as much of the texture as this frame's budget allows. True once none is missing.
    pub fn upload_ahead(&mut self, gpu: &Gpu, texture: &Texture) -> Result<bool> {
        let budget = AHEAD_BUDGET.saturating_sub(self.sent_ahead);
        if budget > 0 {
            self.place(gpu, texture)?;
        }
        let Some(spot) = self.spots.get_mut(&texture.downgrade()) else { return Ok(false) };
        self.sent_ahead += spot.send(gpu, &self.pages[spot.page], texture, budget);
        Ok(spot.missing.0 >= spot.missing.1)
    }

    fn place(&mut self, gpu: &Gpu, texture: &Texture) -> Result<Spot> {
        let key = texture.downgrade();
        if let Some(&spot) = self.spots.get(&key) {
            return Ok(spot);
        }
        let (size, filter) = (texture.dimensions(), texture.filter());
        let is_small = size.max_element() <= SMALL_SIDE;
        let levels = match filter {
            TextureFilter::Mipmapped if is_small => SHARED_LEVELS,
            // As many as keep the padding under an eighth.
            TextureFilter::Mipmapped => {
                SHARED_LEVELS.max(size.min_element().ilog2().saturating_sub(2))
            }
            _ => 1,
        };
        let grain = 1 << (levels - 1);
        let padded = size.map(|side| side.next_multiple_of(grain));
        let (page, share) = if is_small {
            self.share(gpu, padded, filter, levels).map(|(page, share)| (page, Some(share)))?
        } else {
            let page = self.add(gpu, padded, filter, levels, None)?;
            skip_clearing(self.pages[page].view.texture());
            (page, None)
        };
        let corner = share.map_or(UVec2::ZERO, |share| {
            UVec2::new(share.rectangle.min.x as u32, share.rectangle.min.y as u32)
        });
        let (share, version) = (share.map(|share| share.id), texture.store().version());
        let spot =
            Spot { page, corner, share, size, version, missing: (0, size.y), columns_sent: 0 };
        self.spots.insert(key, spot);
        Ok(spot)
    }

    /// Makes a page of something that has been drawn.
    pub fn adopt(&mut self, view: wgpu::TextureView) -> PageId {
        self.pages.insert(Page { view, filter: TextureFilter::Linear, room: None })
    }

    /// Frees the textures that nothing holds any more, and the room of those that have changed size.
    pub fn sweep(&mut self) {
        self.spots.retain(|texture, spot| {
            let is_alive =
                texture.upgrade().is_some_and(|texture| texture.dimensions() == spot.size);
            if !is_alive {
                let room = self.pages[spot.page].room.as_mut().zip(spot.share);
                let is_empty = room.is_none_or(|(room, share)| {
                    room.deallocate(share);
                    room.is_empty()
                });
                if is_empty {
                    self.pages.remove(spot.page);
                }
            }
            is_alive
        });
    }

    fn share(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        filter: TextureFilter,
        levels: u32,
    ) -> Result<(PageId, Allocation)> {
        loop {
            for (id, page) in self.pages.iter_mut().filter(|(_, page)| page.filter == filter) {
                if let Some(found) = page
                    .room
                    .as_mut()
                    .and_then(|room| room.allocate(size2(size.x as i32, size.y as i32)))
                {
                    return Ok((id, found));
                }
            }
            let (side, grain) = (SHARED_SIDE as i32, 1 << (levels - 1));
            let options = AllocatorOptions { alignment: size2(grain, grain), ..Default::default() };
            let room = AtlasAllocator::with_options(size2(side, side), &options);
            self.add(gpu, UVec2::splat(SHARED_SIDE), filter, levels, Some(room))?;
        }
    }

    fn add(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        filter: TextureFilter,
        levels: u32,
        room: Option<AtlasAllocator>,
    ) -> Result<PageId> {
        let texture = gpu.texture(
            size,
            levels,
            wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        )?;
        Ok(self.pages.insert(Page { view: texture.create_view(&Default::default()), filter, room }))
    }

    /// Sends the GPU whatever it lacks of the textures that have been drawn with.
    pub fn upload(&mut self, gpu: &Gpu) {
        self.sent_ahead = 0;
        for texture in self.in_use.drain(..) {
            if let Some(spot) = self.spots.get_mut(&texture.downgrade()) {
                spot.send(gpu, &self.pages[spot.page], &texture, u32::MAX);
            }
        }
    }
}

impl Spot {
    /// Sends missing rows until `budget` texels have gone, and returns how many have.
    fn send(&mut self, gpu: &Gpu, page: &Page, texture: &Texture, budget: u32) -> u32 {
        let (store, (mut start, mut end)) = (texture.store(), self.missing);
        let old = std::mem::replace(&mut self.version, store.version());
        if old != self.version {
            let changed = store.rows_changed_since(old).unwrap_or(0..self.size.y);
            start = if start < end { start.min(changed.start) } else { changed.start };
            end = end.max(changed.end).min(self.size.y);
            self.columns_sent = 0;
        }
        let mut sent = 0;
        while start < end && sent < budget {
            let page = page.view.texture();
            let grain = 1 << (page.mip_level_count() - 1);
            let (width, top) = (self.size.x.next_multiple_of(grain), start / grain * grain);
            let bottom = end.min(start + STRIP.div_ceil(width)).next_multiple_of(grain);
            let left = self.columns_sent;
            let right =
                width.min(left + (2 * STRIP / (bottom - top)).max(1).next_multiple_of(grain));
            let block = Block::premultiplied(&store.image(), left..right, top..bottom);
            write_levels(gpu, page, self.corner + UVec2::new(left, top), block);
            sent += (right - left) * (bottom - top);
            (start, self.columns_sent) = if right < width { (start, right) } else { (bottom, 0) };
        }
        self.missing = if start < end { (start, end) } else { (0, 0) };
        sent
    }
}

/// wgpu would clear the whole page along with its first strip. On a software driver that holds up a
/// frame for over 100 ms at 4096x4096, however thinly the strips are spread.
#[allow(unsafe_code)]
fn skip_clearing(page: &wgpu::Texture) {
    // SAFETY: wgpu asks this so that nothing reads memory that was never written. The page holds one
    // texture, and `Pages::upload` writes all its texels, at every level, before it is drawn with.
    unsafe { page.mark_externally_initialized() }
}

fn write_levels(gpu: &Gpu, page: &wgpu::Texture, corner: UVec2, mut block: Block) {
    for mip_level in 0..page.mip_level_count() {
        if mip_level > 0 {
            block = block.halved();
        }
        let origin = wgpu::Origin3d { x: corner.x >> mip_level, y: corner.y >> mip_level, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..page.as_image_copy() },
            bytemuck::cast_slice(&block.texels),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * block.width),
                ..Default::default()
            },
            wgpu::Extent3d { width: block.width, height: block.height, depth_or_array_layers: 1 },
        );
    }
}
