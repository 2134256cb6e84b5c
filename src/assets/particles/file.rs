use super::{ParticleEffect, ParticlePicture};
use crate::assets::{Texture, WeakTexture};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file that a [`ParticleEffect`] came from, and what it held.
#[derive(Clone, PartialEq)]
pub struct EffectFile(Arc<Contents>);

#[derive(PartialEq)]
struct Contents {
    name: PathBuf,
    /// With neither its picture nor its file.
    effect: ParticleEffect,
    texture: Option<WeakTexture>,
}

impl EffectFile {
    pub(super) fn new(name: &Path, effect: ParticleEffect, texture: Option<&Texture>) -> Self {
        let texture = texture.map(Texture::downgrade);
        Self(Arc::new(Contents { name: name.into(), effect, texture }))
    }

    /// The name that it was asked for by.
    pub fn path(&self) -> &Path {
        &self.0.name
    }

    /// The effect as it was loaded, but for its picture.
    pub(super) fn settings(&self) -> &ParticleEffect {
        &self.0.effect
    }

    /// `None` once nothing uses its texture.
    pub(super) fn picture(&self) -> Option<ParticlePicture> {
        match &self.0.texture {
            Some(texture) => texture.upgrade().map(Into::into),
            None => Some(ParticlePicture::default()),
        }
    }

    pub(super) fn effect(&self, picture: ParticlePicture) -> ParticleEffect {
        ParticleEffect { picture, file: Some(self.clone()), ..self.settings().clone() }
    }

    pub(super) fn downgrade(&self) -> Option<Self> {
        // With no texture to run out, the cache would keep it for ever.
        self.0.texture.as_ref().map(|_| self.clone())
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EffectFile({:?})", self.path())
    }
}
