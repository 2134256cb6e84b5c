//! Where textures live on the GPU. Small ones share pages, by filter; a large one is a page.

use super::gpu::Gpu;
use super::mipmaps::{halved, premultiplied};
use crate::Result;
use crate::assets::{Texture, TextureFilter, WeakTexture};
use etagere::{AllocId, AllocatorOptions, AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

const SHARED_SIDE: u32 = 1024;
/// A texture with a longer side has a page to itself.
const SMALL_SIDE: u32 = 512;
/// Down to 1/32. Textures lie on multiples of 32 texels, so no level mixes two of them.
const SHARED_LEVELS: u32 = 6;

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
}

#[derive(Default)]
pub(super) struct Pages {
    pub pages: SlotMap<PageId, Page>,
    spots: FxHashMap<WeakTexture, Spot>,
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

    /// Uploads the texture if it is new.
    pub fn spot(&mut self, gpu: &Gpu, texture: &Texture) -> Result<Spot> {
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
        let spot = if is_small {
            self.share(gpu, padded, filter, levels)?
        } else {
            Spot {
                page: self.add(gpu, padded, filter, levels, None)?,
                corner: UVec2::ZERO,
                share: None,
            }
        };
        self.upload(gpu, spot, premultiplied(texture.image(), padded));
        self.spots.insert(key, spot);
        Ok(spot)
    }

    /// Makes a page of something that has been drawn.
    pub fn adopt(&mut self, view: wgpu::TextureView) -> PageId {
        self.pages.insert(Page { view, filter: TextureFilter::Linear, room: None })
    }

    /// Frees the textures that nothing holds any more.
    pub fn sweep(&mut self) {
        self.spots.retain(|texture, spot| {
            let is_alive = texture.is_alive();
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
    ) -> Result<Spot> {
        loop {
            for (id, page) in self.pages.iter_mut().filter(|(_, page)| page.filter == filter) {
                if let Some(found) = page
                    .room
                    .as_mut()
                    .and_then(|room| room.allocate(size2(size.x as i32, size.y as i32)))
                {
                    let corner =
                        UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
                    return Ok(Spot { page: id, corner, share: Some(found.id) });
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

    fn upload(&self, gpu: &Gpu, spot: Spot, mut image: image::RgbaImage) {
        let texture = self.pages[spot.page].view.texture();
        for mip_level in 0..texture.mip_level_count() {
            if mip_level > 0 {
                image = halved(&image);
            }
            let origin = wgpu::Origin3d {
                x: spot.corner.x >> mip_level,
                y: spot.corner.y >> mip_level,
                z: 0,
            };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                &image,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * image.width()),
                    ..Default::default()
                },
                wgpu::Extent3d {
                    width: image.width(),
                    height: image.height(),
                    depth_or_array_layers: 1,
                },
            );
        }
    }
}
