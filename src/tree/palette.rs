//! What each quad's paint stands for while a frame is drawn.

use super::content::Shading;
use super::{BlendMode, Paint, Tree};
use crate::assets::Texture;
use rustc_hash::FxHashMap;

/// All that the batcher must know to place a quad in a draw call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    pub texture: Texture,
    pub blend: BlendMode,
    pub shading: Shading,
}

/// The paints that content asks for as it is drawn. They are numbered on from the tree's own.
#[derive(Default)]
pub(crate) struct Palette {
    first: u32,
    materials: Vec<Material>,
    paints: FxHashMap<Material, Paint>,
    /// Neighbours in the drawing order tend to be alike.
    recent: [Option<Paint>; 2],
}

impl Palette {
    pub(super) fn reset(&mut self, tree: &Tree) {
        self.materials.clear();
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
            let known = &self.materials[(paint.0 - self.first) as usize];
            known.texture == *texture && known.blend == blend && known.shading == shading
        };
        self.recent
            .into_iter()
            .flatten()
            .find(is_it)
            .unwrap_or_else(|| self.look_up(Material { texture: texture.clone(), blend, shading }))
    }

    fn look_up(&mut self, material: Material) -> Paint {
        let paint = *self.paints.entry(material).or_insert_with_key(|material| {
            self.materials.push(material.clone());
            Paint(self.first + self.materials.len() as u32 - 1)
        });
        self.recent = [Some(paint), self.recent[0]];
        paint
    }

    pub fn material(&self, tree: &Tree, paint: Paint) -> Material {
        match paint.0.checked_sub(self.first) {
            Some(index) => self.materials[index as usize].clone(),
            None => Material {
                texture: tree.texture_of(paint).clone(),
                blend: paint.blend(),
                shading: Shading::Plain,
            },
        }
    }
}
