//! The pages of render textures.

use super::gpu::Gpu;
use super::offscreen;
use super::pages::{PageId, Pages};
use crate::Result;
use crate::assets::{Texture, TextureFilter, WeakTexture};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

struct Picture {
    view: wgpu::TextureView,
    /// A page has one filter.
    pages: SmallVec<[(TextureFilter, PageId); 1]>,
}

struct Entry {
    current: Picture,
    /// For showing the texture while it is being drawn.
    previous: Option<Picture>,
}

#[derive(Default)]
pub(super) struct DrawnTextures {
    entries: FxHashMap<WeakTexture, Entry>,
    /// The one being drawn, and whether it is shown within itself.
    open: Option<(WeakTexture, bool)>,
}

fn key_of(texture: &Texture) -> WeakTexture {
    texture.clone().with_filter(TextureFilter::Linear).downgrade()
}

impl Picture {
    fn new(gpu: &Gpu, texture: &Texture) -> Result<Self> {
        let view = offscreen::target(gpu, None, texture.dimensions())?;
        Ok(Self { view, pages: SmallVec::new() })
    }

    fn page(&mut self, pages: &mut Pages, filter: TextureFilter) -> PageId {
        let known = self.pages.iter().find(|known| known.0 == filter).map(|known| known.1);
        known.unwrap_or_else(|| {
            let page = pages.adopt(self.view.clone());
            pages.pages[page].filter = filter;
            self.pages.push((filter, page));
            page
        })
    }
}

impl DrawnTextures {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn view(&self, texture: &Texture) -> Option<&wgpu::TextureView> {
        Some(&self.entries.get(&key_of(texture))?.current.view)
    }

    /// Returns what to draw on.
    pub fn open(&mut self, gpu: &Gpu, texture: &Texture) -> Result<wgpu::TextureView> {
        let key = key_of(texture);
        if !self.entries.contains_key(&key) {
            let entry = Entry { current: Picture::new(gpu, texture)?, previous: None };
            self.entries.insert(key.clone(), entry);
        }
        Ok(self.entries[&self.open.insert((key, false)).0].current.view.clone())
    }

    /// Keeps the open texture's picture from before `encoder`'s passes, if they show it.
    pub fn close(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some((key, true)) = self.open.take()
            && let Some(Entry { current, previous: Some(previous) }) = self.entries.get(&key)
        {
            let (from, to) = (current.view.texture(), previous.view.texture());
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
    }

    /// `None` for a texture that this renderer has not drawn.
    pub fn page(
        &mut self,
        gpu: &Gpu,
        pages: &mut Pages,
        texture: &Texture,
    ) -> Result<Option<PageId>> {
        let key = (!self.entries.is_empty()).then(|| key_of(texture));
        let Some(entry) = key.as_ref().and_then(|key| self.entries.get_mut(key)) else {
            return Ok(None);
        };
        let picture = match &mut self.open {
            Some((open, is_shown)) if Some(&*open) == key.as_ref() => {
                *is_shown = true;
                match &mut entry.previous {
                    Some(previous) => previous,
                    none => none.insert(Picture::new(gpu, texture)?),
                }
            }
            _ => &mut entry.current,
        };
        Ok(Some(picture.page(pages, texture.filter())))
    }

    pub fn sweep(&mut self, pages: &mut Pages) {
        for (_, entry) in self.entries.extract_if(|texture, _| texture.upgrade().is_none()) {
            let pictures = entry.previous.into_iter().chain([entry.current]);
            for (_, page) in pictures.flat_map(|picture| picture.pages) {
                pages.pages.remove(page);
            }
        }
    }
}
