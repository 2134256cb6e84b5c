//! Colour, opacity and visibility as they come down the tree.

use super::{Id, Node, Tree};
use crate::geometry::Color;

/// What a node's ancestors multiply its colour and opacity by.
#[derive(Clone, Copy)]
pub(super) struct Tint {
    color: Color,
    opacity: f32,
}

impl Tint {
    pub const NEUTRAL: Self = Self { color: Color::WHITE, opacity: 1.0 };

    #[inline(always)]
    pub fn is_neutral(self) -> bool {
        self.color == Color::WHITE && self.opacity == 1.0
    }

    #[inline(always)]
    fn of(self, node: &Node) -> Self {
        let color = if self.color == Color::WHITE { node.color } else { self.color * node.color };
        let opacity = if node.opacity > 0.0 { node.opacity.min(1.0) } else { 0.0 };
        Self { color, opacity: self.opacity * opacity }
    }

    /// The tint that `node` hands to its children.
    #[inline]
    pub fn below(self, node: &Node) -> Self {
        let shown = self.of(node);
        Self {
            color: if node.cascade_color { shown.color } else { Color::WHITE },
            opacity: if node.cascade_opacity { shown.opacity } else { 1.0 },
        }
    }

    /// Leaves `node` opaque, and returns the opacity that it would have had, unless that is zero.
    pub fn withhold_opacity(&mut self, node: &Node) -> Option<f32> {
        let shown = Some(self.of(node).opacity).filter(|opacity| opacity.is_normal())?;
        self.opacity /= shown;
        Some(shown)
    }

    /// The colour that `node` is drawn with.
    #[inline(always)]
    pub fn color_of(self, node: &Node) -> Color {
        let Self { color, opacity } = self.of(node);
        color.with_alpha((f32::from(color.a) * opacity + 0.5) as u8)
    }
}

impl Tree {
    /// The node's colour, tinted by those ancestors that cascade theirs.
    #[track_caller]
    pub fn displayed_color<T>(&self, id: Id<T>) -> Color {
        self.displayed(id.untyped()).color
    }

    /// The node's opacity, multiplied by that of the ancestors that cascade theirs.
    #[track_caller]
    pub fn displayed_opacity<T>(&self, id: Id<T>) -> f32 {
        self.displayed(id.untyped()).opacity
    }

    /// Whether the node is in the scene, and it and all its ancestors are visible.
    pub fn is_shown<T>(&self, id: Id<T>) -> bool {
        self.is_in_scene(id) && self.lineage(id.slot).all(|slot| self.node(slot).visible)
    }

    #[track_caller]
    fn displayed(&self, id: Id) -> Tint {
        let from_root = self.ancestors(id).into_iter().rev();
        from_root.fold(Tint::NEUTRAL, |tint, above| tint.below(&self[above])).of(&self[id])
    }
}
