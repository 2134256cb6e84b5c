//! Clips, which are the one setting that can name another node.
//!
//! A spec gives the path from the clipped node to its stencil, which holds wherever the two are
//! nested. A node is first made as its own stencil, and given the real one once all are made.

use super::plan::Plan;
use super::settings::CLIP;
use super::spec::Spec;
use crate::assets::{is_default, written_as_it_is};
use crate::geometry::Rect;
use crate::tree::{Clip, Id, Tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Clip", deny_unknown_fields)]
pub(super) enum ClipSetting {
    Content,
    Rect(Rect),
    Stencil {
        node: String,
        #[serde(default, skip_serializing_if = "is_default")]
        threshold: Option<f32>,
    },
    Child {
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        threshold: Option<f32>,
    },
    Inverted(Box<Self>),
}

written_as_it_is!(ClipSetting);

const ITSELF: &str = ".";

impl ClipSetting {
    /// The path of a stencil is left to [`Spec::set_stencil_path`].
    pub fn of(clip: &Clip, tree: &Tree) -> Self {
        match *clip {
            Clip::Content => Self::Content,
            Clip::Rect(rect) => Self::Rect(rect),
            Clip::Stencil { node, .. } if !tree.contains(node) => Self::Rect(Rect::default()),
            Clip::Stencil { threshold, .. } => Self::Stencil { node: ITSELF.into(), threshold },
            Clip::Child { ref name, threshold } => Self::Child { name: name.clone(), threshold },
            Clip::Inverted(ref inner) => Self::Inverted(Self::of(inner, tree).into()),
        }
    }

    pub fn with_stencil(&self, node: Id) -> Clip {
        match *self {
            Self::Content => Clip::Content,
            Self::Rect(rect) => Clip::Rect(rect),
            Self::Stencil { threshold, .. } => Clip::Stencil { node, threshold },
            Self::Child { ref name, threshold } => Clip::Child { name: name.clone(), threshold },
            Self::Inverted(ref inner) => Clip::Inverted(inner.with_stencil(node).into()),
        }
    }

    fn path_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Content | Self::Rect(_) | Self::Child { .. } => None,
            Self::Stencil { node, .. } => Some(node),
            Self::Inverted(inner) => inner.path_mut(),
        }
    }
}

/// The node's stencil, which may have been removed.
pub(super) fn stencil_of(tree: &Tree, id: Id) -> Option<Id> {
    let mut clip = tree.clip(id)?;
    loop {
        match clip {
            Clip::Content | Clip::Rect(_) | Clip::Child { .. } => return None,
            Clip::Stencil { node, .. } => return Some(*node),
            Clip::Inverted(inner) => clip = inner,
        }
    }
}

impl Spec {
    fn clip(&self) -> Option<ClipSetting> {
        self.setting::<Option<ClipSetting>>(CLIP)?.clone()
    }

    pub fn stencil_path(&self) -> Option<String> {
        self.clip()?.path_mut().map(std::mem::take)
    }

    pub fn set_stencil_path(&mut self, path: String) {
        if let Some(mut clip) = self.clip()
            && let Some(old) = clip.path_mut()
        {
            *old = path;
            self.set_setting(CLIP, Some(clip));
        }
    }
}

impl Plan {
    /// Fills in [`stencils`](Self::stencils) from the specs' paths. The error comes with its node.
    pub fn find_stencils(&mut self) -> Result<(), (u32, String)> {
        for node in 0..self.nodes.len() as u32 {
            if let Some(path) = self.spec(node).stencil_path() {
                let stencil = self.follow(node, &path).map_err(|cause| (node, cause))?;
                self.stencils.push([node, stencil]);
            }
        }
        Ok(())
    }

    /// Gives their stencils to those nodes that have none yet.
    pub fn set_stencils(
        &self,
        pairs: &[[u32; 2]],
        tree: &mut Tree,
        id_of: impl Fn(u32) -> Option<Id>,
    ) {
        for &[node, stencil] in pairs {
            let Some(id) = id_of(node).filter(|&id| tree.contains(id)) else { continue };
            if stencil_of(tree, id).is_some_and(|old| old == id || !tree.contains(old)) {
                let clip = id_of(stencil).zip(self.spec(node).clip());
                let nothing = Clip::Rect(Rect::default());
                tree.set_clip(
                    id,
                    clip.map_or(nothing, |(stencil, clip)| clip.with_stencil(stencil)),
                );
            }
        }
    }
}
