//! What a frame's draw calls were, and why there was more than one.

use crate::tree::Id;
use std::fmt;

/// One batch, as the GPU was given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawCall {
    /// Why it could not be part of the one before.
    pub cause: BatchBreak,
    /// How many quads it draws. A triangle takes the room of two.
    pub quads: u32,
    /// The node that it begins with, if its tree is [traced](crate::Tree::set_traced). A
    /// background, or a step of a filter, has none.
    pub node: Option<Id>,
}

/// Why a draw call could not be part of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BatchBreak {
    /// It is the first for the window or for a render texture.
    First,
    /// It draws into another picture, for a filter or a stencil, or comes back from one.
    Offscreen,
    /// It has another clip or viewport.
    Clip,
    /// It has another material.
    Material,
    /// It has another blend mode.
    Blend,
    /// The last one had no room for its texture's page.
    Pages,
}

impl fmt::Display for BatchBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "the first",
            Self::Offscreen => "a filter or stencil",
            Self::Clip => "another clip or viewport",
            Self::Material => "another material",
            Self::Blend => "another blend mode",
            Self::Pages => "too many textures",
        })
    }
}
