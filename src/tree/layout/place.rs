use crate::geometry::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Room left at each side of a rectangle. One number, or a horizontal and a vertical one, converts
/// into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Margins {
    /// At the left.
    pub left: f32,
    /// At the bottom.
    pub bottom: f32,
    /// At the right.
    pub right: f32,
    /// At the top.
    pub top: f32,
}

impl From<f32> for Margins {
    fn from(all: f32) -> Self {
        (all, all).into()
    }
}

impl From<(f32, f32)> for Margins {
    fn from((x, y): (f32, f32)) -> Self {
        Self { left: x, bottom: y, right: x, top: y }
    }
}

impl Margins {
    /// The width and the height that they take together.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.left + self.right, self.bottom + self.top)
    }

    /// What they leave of `area`. Its size is never negative.
    pub fn inside(self, area: Rect) -> Rect {
        let min = area.min + Vec2::new(self.left, self.bottom);
        Rect { min, max: min + (area.size() - self.size()).max(Vec2::ZERO) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Spot {
    At(Vec2),
    Align(Vec2),
}

/// A node's position and size as fractions of an area, less margins.
///
/// The area is the parent's content rectangle. Under a parent with no size, such as the root or a
/// plain group, it is the [visible rectangle](crate::View::visible_rect).
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let bar = ColorRect::new(0.0, 40.0, Color::RED).place(Place::align(0.5, 1.0).width(1.0).margin(10.0));
/// let bar = tree.add(tree.root(), bar);
/// tree.lay_out();
/// assert_eq!(tree.bounding_box(bar), Rect::new(10.0, 550.0, 780.0, 40.0));
/// ```
///
/// In a [`Stack`](super::Stack), a node whose place says where it goes is left out of the
/// arrangement. One made from [`Place::new`] is arranged, with the size and margins that it gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "LayoutParameter")]
pub struct Place {
    pub(super) spot: Option<Spot>,
    pub(super) offset: Vec2,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) max_width: Option<f32>,
    pub(super) max_height: Option<f32>,
    pub(super) margin: Margins,
    pub(super) grow: f32,
    pub(super) max_scale: Option<f32>,
    pub(super) expands: bool,
    pub(super) in_view: bool,
}

impl Place {
    /// Leaves the position to a [`Stack`](super::Stack) or to the game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts the node's anchor at this fraction of the area.
    pub fn at(x: f32, y: f32) -> Self {
        Self { spot: Some(Spot::At(Vec2::new(x, y))), ..Self::new() }
    }

    /// Keeps the whole node in the area, whatever its anchor: (0, 0) is in the bottom-left corner
    /// and (1, 1) in the top-right.
    pub fn align(x: f32, y: f32) -> Self {
        Self { spot: Some(Spot::Align(Vec2::new(x, y))), ..Self::new() }
    }

    /// In the middle of the area.
    pub fn center() -> Self {
        Self::align(0.5, 0.5)
    }

    /// All of the area.
    pub fn fill() -> Self {
        Self::center().width(1.0).height(1.0)
    }

    /// Makes the content width this fraction of the area's. A label wraps to it.
    pub fn width(self, fraction: f32) -> Self {
        Self { width: Some(fraction), ..self }
    }

    /// Makes the content height this fraction of the area's.
    pub fn height(self, fraction: f32) -> Self {
        Self { height: Some(fraction), ..self }
    }

    /// Limits the content width, in units.
    pub fn max_width(self, width: f32) -> Self {
        Self { max_width: Some(width), ..self }
    }

    /// Limits the content height, in units.
    pub fn max_height(self, height: f32) -> Self {
        Self { max_height: Some(height), ..self }
    }

    /// Takes these off the area's sides, before any fraction of it is taken.
    pub fn margin(self, margin: impl Into<Margins>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// Then moves the node by this many units.
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    /// In a row or column, gives the node a share of the length that the others leave, in
    /// proportion to `weight`.
    pub fn grow(self, weight: f32) -> Self {
        Self { grow: weight, ..self }
    }

    /// Sets the node's scale to the greatest at which it fits in the area, undistorted. This fits
    /// a board that is laid out at one size to any screen.
    pub fn scale_to_fit(self) -> Self {
        Self { max_scale: Some(f32::MAX), expands: false, ..self }
    }

    /// As [`scale_to_fit`](Self::scale_to_fit), but never above a scale of 1.
    pub fn shrink_to_fit(self) -> Self {
        Self { max_scale: Some(1.0), expands: false, ..self }
    }

    /// As [`scale_to_fit`](Self::scale_to_fit), and then lengthens the content size on one axis to
    /// cover the area. The size that the node was given is thus the least that it has, which gives
    /// a HUD units of its own whatever the design size.
    pub fn expand_to_fit(self) -> Self {
        Self { expands: true, ..self.scale_to_fit() }
    }

    /// Makes the area the visible rectangle, even under a parent with a size. Its GL coordinates
    /// are used as they are, so that parent should lie at the origin.
    pub fn in_view(self) -> Self {
        Self { in_view: true, ..self }
    }

    pub(super) fn fractions(&self) -> [Option<f32>; 2] {
        [self.width, self.height]
    }

    pub(super) fn limit(&self, size: Vec2) -> Vec2 {
        size.min([self.max_width, self.max_height].map(|most| most.unwrap_or(f32::MAX)).into())
    }
}
