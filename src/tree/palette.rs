//! What each quad's paint stands for while a frame is drawn.

use super::content::Shading;
use super::{BlendMode, Paint, Tree};
use crate::assets::Texture;
use rustc_hash::FxHashMap;

/// All that the batcher must know to place a quad in a draw call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pigment {
    pub texture: Texture,
    pub blend: BlendMode,
    pub shading: Shading,
}

/// The paints that content asks for as it is drawn. They are numbered on from the tree's own.
#[derive(Default)]
pub(crate) struct Palette {
    first: u32,
    pigments: Vec<Pigment>,
    paints: FxHashMap<Pigment, Paint>,
    /// Neighbours in the drawing order tend to be alike.
    recent: [Option<Paint>; 2],
}

impl Palette {
    pub(super) fn reset(&mut self, tree: &Tree) {
        self.pigments.clear();
        self.paints.clear();
        (self.first, self.recent) = (tree.textures.first_unused_paint().0, [None; 2]);
    }

    #[inline]
    pub(super) fn paint_for(
        &mut self,
        texture: &Texture,
        blend: BlendMode,
        shading: Shading,
    ) -> Paint {
        let is_it = |paint: &Paint| {
            let known = &self.pigments[(paint.0 - self.first) as usize];
            known.texture == *texture && known.blend == blend && known.shading == shading
        };
        self.recent
            .into_iter()
            .flatten()
            .find(is_it)
            .unwrap_or_else(|| self.look_up(Pigment { texture: texture.clone(), blend, shading }))
    }

    fn look_up(&mut self, pigment: Pigment) -> Paint {
        let paint = *self.paints.entry(pigment).or_insert_with_key(|pigment| {
            self.pigments.push(pigment.clone());
            Paint(self.first + self.pigments.len() as u32 - 1)
        });
        self.recent = [Some(paint), self.recent[0]];
        paint
    }

    pub(super) fn shading(&self, paint: Paint) -> Shading {
        let index = paint.0.checked_sub(self.first);
        index.map_or(Shading::Plain, |index| self.pigments[index as usize].shading)
    }

    pub fn pigment(&self, tree: &Tree, paint: Paint) -> Pigment {
        match paint.0.checked_sub(self.first) {
            Some(index) => self.pigments[index as usize].clone(),
            None => Pigment {
                texture: tree.texture_of(paint).clone(),
                blend: paint.blend(),
                shading: Shading::Plain,
            },
        }
    }
}
