//! What one frame of a game shows.

use crate::geometry::Color;
use crate::tree::Tree;
use glam::Affine2;

/// Trees drawn one over another on a background.
#[derive(Clone, Copy)]
pub(crate) struct Scenery<'a> {
    pub background: Color,
    /// Back to front, under `top`.
    pub below: &'a [&'a Tree],
    pub top: &'a Tree,
}

/// Scenery drawn as one flat picture, which a transition moves and fades.
#[derive(Clone, Copy)]
pub(crate) struct Plate<'a> {
    pub scenery: Scenery<'a>,
    /// In a space where the visible rectangle runs from -0.5 to 0.5, y up.
    pub transform: Affine2,
    pub opacity: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Shot<'a> {
    Plain(Scenery<'a>),
    /// Back to front, over a colour.
    Plates(Color, [Plate<'a>; 2]),
    /// With a tool's tree over it, whose draw calls are not counted.
    Overlaid(&'a Self, &'a Tree),
    /// After the textures that these trees wait for, in turn, whether or not it shows them.
    Preceded(&'a Self, &'a [&'a Tree]),
}

impl Shot<'_> {
    pub fn window_size(&self) -> glam::UVec2 {
        match self {
            Self::Plain(scenery) | Self::Plates(_, [Plate { scenery, .. }, _]) => {
                scenery.top.view().window_size()
            }
            Self::Overlaid(under, _) | Self::Preceded(under, _) => under.window_size(),
        }
    }
}
