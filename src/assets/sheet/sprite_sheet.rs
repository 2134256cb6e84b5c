//! A sheet as games see it.

use super::contents::{Clip, Contents};
use super::named::natural_order;
use super::{Animation, AnimationFrame, Slice, SpriteFrame};
use crate::assets::Texture;
use crate::{Error, Result};
use smallvec::SmallVec;
use std::fmt;
use std::sync::Arc;

/// Named frames in one or more textures, with the animations and slices that their file defines.
///
/// [`Assets::sheet`](crate::Assets::sheet) loads one and [`grid`](Self::grid) cuts one from a
/// texture. Clones share everything. In names, letter case and the kind of slash make no
/// difference, and the error for a missing name suggests the nearest ones.
#[derive(Clone)]
#[doc(alias = "SpriteFrameCache", alias = "AnimationCache", alias = "TextureAtlas")]
pub struct SpriteSheet {
    pub(super) pages: SmallVec<[Texture; 1]>,
    pub(super) contents: Arc<Contents>,
}

impl SpriteSheet {
    /// The frame with this name or alias; failing that, the picture in the slice of this name.
    ///
    /// # Errors
    /// If there is none.
    #[doc(alias = "getSpriteFrameByName")]
    pub fn frame(&self, name: &str) -> Result<SpriteFrame> {
        let Contents { frames, slices, .. } = &*self.contents;
        if frames.index_of(name).is_none() && slices.index_of(name).is_some() {
            return Ok(self.slice(name)?.frame());
        }
        Ok(frames.get("frame", name).map_err(|cause| self.error(cause))?.frame(&self.pages))
    }

    /// The frame at this place among [`frames`](Self::frames).
    pub fn frame_at(&self, index: usize) -> Option<SpriteFrame> {
        Some(self.contents.frames.items().get(index)?.1.frame(&self.pages))
    }

    /// Every frame with its name, in the order of the file. A plist has no order of its own, so
    /// its frames go by name, `walk2` before `walk10`.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (&str, SpriteFrame)> {
        let frames = self.contents.frames.items().iter();
        frames.map(|(name, entry)| (name.as_str(), entry.frame(&self.pages)))
    }

    /// How many frames there are, aliases aside.
    pub fn len(&self) -> usize {
        self.contents.frames.items().len()
    }

    /// Whether it has no frames.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The images that the frames lie in.
    pub fn textures(&self) -> &[Texture] {
        &self.pages
    }

    /// An animation that the file defines: an Aseprite tag, or an entry under `animations`.
    ///
    /// # Errors
    /// If there is none.
    #[doc(alias = "getAnimation")]
    pub fn animation(&self, name: &str) -> Result<Animation> {
        let clip = self.contents.animations.get("animation", name);
        Ok(self.play(clip.map_err(|cause| self.error(cause))?))
    }

    /// The names of its animations.
    pub fn animation_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.animations.items().iter().map(|(name, _)| name.as_str())
    }

    /// The frames whose names start with exactly `prefix`, `walk2` before `walk10`, each for a
    /// tenth of a second. Aseprite's frames keep their own order and times.
    ///
    /// # Errors
    /// If no name starts so.
    pub fn animation_by_prefix(&self, prefix: &str) -> Result<Animation> {
        let frames = self.contents.frames.items();
        let mut chosen: Vec<_> =
            (0..frames.len()).filter(|&at| frames[at].0.starts_with(prefix)).collect();
        if chosen.is_empty() {
            let hint = self.contents.frames.suggestions(prefix);
            return Err(self.error(format!("no frame's name starts with \"{prefix}\"{hint}")));
        }
        if chosen.iter().all(|&at| frames[at].1.seconds.is_none()) {
            chosen.sort_by(|&a, &b| natural_order(&frames[a].0, &frames[b].0));
        }
        let steps = chosen.into_iter().map(|at| self.contents.step(at)).collect();
        Ok(self.play(&Clip { steps, ..Clip::default() }))
    }

    /// An Aseprite slice.
    ///
    /// # Errors
    /// If there is none.
    pub fn slice(&self, name: &str) -> Result<Slice> {
        let keys = self.contents.slices.get("slice", name).map_err(|cause| self.error(cause))?;
        Ok(Slice { sheet: self.clone(), keys: keys.clone() })
    }

    /// The names of its slices.
    pub fn slice_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.slices.items().iter().map(|(name, _)| name.as_str())
    }

    fn play(&self, clip: &Clip) -> Animation {
        let frames = clip.steps.iter().map(|step| AnimationFrame {
            frame: self.contents.frames.items()[step.frame].1.frame(&self.pages),
            seconds: step.seconds,
            cues: step.cues.clone(),
        });
        Animation::from_iter(frames)
            .with_loops(clip.loops)
            .ping_pong(clip.is_ping_pong)
            .restoring(clip.restores)
    }

    fn error(&self, cause: String) -> Error {
        match &self.contents.path {
            Some(path) => Error::load(path, cause),
            None => Error::other(cause),
        }
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SpriteSheet({} frames in {:?})", self.len(), self.pages)
    }
}
