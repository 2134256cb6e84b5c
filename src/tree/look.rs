//! What a node shows: a rectangle of a texture, and how it blends.

use super::{BlendMode, Flags, Id, Key, Pool, Slot, Tree};
use crate::assets::{Cut, Texture};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A look as the kinds of node describe it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    /// `None` is solid white.
    pub texture: Option<Texture>,
    /// The texel coordinates, y down, of the quad's bottom-left and top-right corners.
    pub texels: [u16; 4],
    pub blend: BlendMode,
    /// How a packed frame sits in the content rectangle, which other pictures fill.
    pub cut: Option<Arc<Cut>>,
}

impl Picture {
    pub const SOLID: Self =
        Self { texture: None, texels: [0, 1, 1, 0], blend: BlendMode::Normal, cut: None };
}

/// A place in the tree's texture table and a blend mode, in one word.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Paint(pub u32);

impl Paint {
    pub fn new(texture: usize, blend: BlendMode) -> Self {
        Self(texture as u32 * BlendMode::COUNT + blend.index())
    }

    #[inline(always)]
    pub fn texture(self) -> usize {
        (self.0 / BlendMode::COUNT) as usize
    }

    pub fn blend(self) -> BlendMode {
        BlendMode::at_index(self.0 % BlendMode::COUNT)
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Look {
    pub texels: [u16; 4],
    pub paint: Paint,
}

struct Entry {
    texture: Option<Texture>,
    users: u32,
}

/// The textures that nodes show, held until the last such node is freed.
pub(super) struct TextureTable {
    entries: Pool<Entry>,
    keys: FxHashMap<Texture, Key<Entry>>,
    white: Texture,
}

impl Default for TextureTable {
    fn default() -> Self {
        Self { entries: Pool::default(), keys: FxHashMap::default(), white: Texture::white() }
    }
}

impl TextureTable {
    pub fn white(&self) -> &Texture {
        &self.white
    }

    pub fn first_unused_paint(&self) -> Paint {
        Paint::new(self.entries.span(), BlendMode::Normal)
    }

    fn hold(&mut self, texture: Option<&Texture>) -> usize {
        let texture = texture.unwrap_or(&self.white);
        let key = self.keys.get(texture).copied().unwrap_or_else(|| {
            let key = self.entries.insert(Entry { texture: Some(texture.clone()), users: 0 });
            self.keys.insert(texture.clone(), key);
            key
        });
        self.entries[key].users += 1;
        key.index()
    }

    fn let_go(&mut self, paint: Paint) {
        let key = Key::at(paint.texture());
        let entry = &mut self.entries[key];
        entry.users -= 1;
        if let Some(texture) = entry.texture.take_if(|_| entry.users == 0) {
            self.keys.remove(&texture);
            self.entries.release(key);
        }
    }
}

impl Tree {
    pub(super) fn set_look(&mut self, slot: Slot, picture: Option<&Picture>) {
        let mut old = self.flags[slot].contains(Flags::DRAWS).then(|| self.looks[slot].paint);
        if self.flags[slot].contains(Flags::CONTENT) {
            self.flags[slot].remove(Flags::CONTENT);
            self.extras_mut(slot).content = None;
        }
        self.flags[slot].set(Flags::DRAWS, picture.is_some());
        self.set_trim(slot, picture);
        if let Some(picture) = picture {
            // The next frame of an animation is nearly always in the same texture.
            let same = old.take_if(|old| picture.texture.as_ref() == Some(self.texture_of(*old)));
            let texture =
                same.map_or_else(|| self.textures.hold(picture.texture.as_ref()), Paint::texture);
            self.looks[slot] =
                Look { texels: picture.texels, paint: Paint::new(texture, picture.blend) };
        }
        if let Some(old) = old {
            self.textures.let_go(old);
        }
    }

    /// Gives a node that shows nothing this picture with no search, if `twin` has its texture.
    #[inline]
    pub(super) fn borrow_look(&mut self, slot: Slot, picture: &Picture, twin: Slot) -> bool {
        let paint = self.looks[twin].paint;
        let is_alike = self.flags[twin].contains(Flags::DRAWS)
            && picture.texture.as_ref() == Some(self.texture_of(paint));
        if is_alike {
            self.textures.entries[Key::at(paint.texture())].users += 1;
            self.flags[slot].insert(Flags::DRAWS);
            if picture.cut.is_some() {
                self.set_trim(slot, Some(picture));
            }
            let paint = Paint::new(paint.texture(), picture.blend);
            self.looks[slot] = Look { texels: picture.texels, paint };
        }
        is_alike
    }

    /// How what the node shows combines with what is behind it.
    #[track_caller]
    pub fn blend_mode<T>(&self, id: Id<T>) -> BlendMode {
        self.looks[self.slot(id)].paint.blend()
    }

    /// Sets how what the node shows combines with what is behind it.
    #[doc(alias = "setBlendFunc")]
    #[track_caller]
    pub fn set_blend_mode<T>(&mut self, id: Id<T>, blend: BlendMode) {
        let slot = self.slot(id);
        self.looks[slot].paint = Paint::new(self.looks[slot].paint.texture(), blend);
    }

    #[track_caller]
    pub(crate) fn set_picture(&mut self, id: Id, picture: &Picture) {
        self.set_look(self.slot(id), Some(picture));
    }

    #[track_caller]
    pub(crate) fn picture(&self, id: Id) -> Option<Picture> {
        self.picture_of(self.slot(id))
    }

    pub(super) fn picture_of(&self, slot: Slot) -> Option<Picture> {
        let Look { texels, paint } = self.looks[slot];
        self.flags[slot].contains(Flags::DRAWS).then(|| {
            let texture =
                Some(self.texture_of(paint)).filter(|&texture| *texture != self.textures.white);
            let cut = self.trims.get(slot).and_then(|trim| trim.cut.clone());
            Picture { texture: texture.cloned(), texels, blend: paint.blend(), cut }
        })
    }

    pub(crate) fn texture_of(&self, paint: Paint) -> &Texture {
        self.textures.entries[Key::at(paint.texture())]
            .texture
            .as_ref()
            .unwrap_or(&self.textures.white)
    }
}
