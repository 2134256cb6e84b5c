//! Showing only part of a subtree, and keeping pointers from the rest.

use super::appearance::Tint;
use super::layer::{Basis, Lens};
use super::walk::Inherited;
use super::{Flags, Id, Layer, Slot, Tree};
use crate::geometry::{Rect, invert};
use glam::{DAffine2, Vec2};
use smallvec::SmallVec;

/// The part of a node and its descendants that is drawn and hit. See [`Tree::set_clip`].
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "ClippingNode", alias = "ClippingRectangleNode", alias = "scissor")]
pub enum Clip {
    /// The node's content rectangle, whatever its size becomes.
    Content,
    /// A rectangle in the node's space.
    Rect(Rect),
    /// Where another node and its shown descendants are opaque.
    Stencil {
        /// It counts where it stands, even while hidden; hide it if it is only to clip. A detached
        /// one is placed in the clipped node's space. If it is the clipped node or an ancestor,
        /// only its own picture counts. A removed one covers nothing.
        node: Id,
        /// Keeps all where the stencil's alpha is above this, and nothing elsewhere. `None` fades
        /// with the alpha, which keeps edges smooth, and is hit from half up.
        threshold: Option<f32>,
    },
    /// A [`Stencil`](Self::Stencil) that is whichever child has a name.
    Child {
        /// The child's [name](Tree::set_name).
        name: String,
        /// As a stencil's.
        threshold: Option<f32>,
    },
    /// All but this.
    Inverted(Box<Clip>),
}

impl Clip {
    /// A [`Stencil`](Self::Stencil) with no threshold.
    #[doc(alias = "setStencil")]
    pub fn stencil<T>(node: Id<T>) -> Self {
        Self::Stencil { node: node.untyped(), threshold: None }
    }

    /// Gives a stencil a hard edge at this alpha, from 0 to 1. A rectangle has one already.
    #[doc(alias = "setAlphaThreshold")]
    pub fn threshold(self, alpha: f32) -> Self {
        match self {
            Self::Stencil { node, .. } => Self::Stencil { node, threshold: Some(alpha) },
            Self::Child { name, .. } => Self::Child { name, threshold: Some(alpha) },
            Self::Inverted(inner) => inner.threshold(alpha).inverted(),
            rectangle => rectangle,
        }
    }

    /// Keeps what this one takes away.
    #[doc(alias = "setInverted")]
    pub fn inverted(self) -> Self {
        match self {
            Self::Inverted(inner) => *inner,
            plain => Self::Inverted(Box::new(plain)),
        }
    }

    /// Its area on a node, and whether the outside is what is kept.
    pub(super) fn resolve(&self, tree: &Tree, slot: Slot) -> (ClipArea, bool) {
        match *self {
            Self::Content => (ClipArea::Rect(tree.node(slot).content_rect()), false),
            Self::Rect(rect) => (ClipArea::Rect(rect), false),
            Self::Stencil { node, threshold } => (ClipArea::Stencil(node, threshold), false),
            Self::Child { ref name, threshold } => {
                let area = tree
                    .stencil_named(tree.id_of(slot), name)
                    .map(|node| ClipArea::Stencil(node, threshold));
                (area.unwrap_or(ClipArea::Rect(Rect::default())), false)
            }
            Self::Inverted(ref inner) => {
                let (area, is_inverted) = inner.resolve(tree, slot);
                (area, !is_inverted)
            }
        }
    }
}

pub(super) enum ClipArea {
    Rect(Rect),
    Stencil(Id, Option<f32>),
}

impl Tree {
    /// The node's own clip.
    #[track_caller]
    pub fn clip<T>(&self, id: Id<T>) -> Option<&Clip> {
        self.effects(self.slot(id))?.clip.as_ref()
    }

    /// Shows the node and its descendants only within `clip`, and within its ancestors' clips.
    /// What is clipped away is not hit, though queries about areas and rays still find it.
    ///
    /// A descendant with a global z is clipped too. A [screen layer](Layer::Screen) is not.
    #[track_caller]
    pub fn set_clip<T>(&mut self, id: Id<T>, clip: impl Into<Option<Clip>>) {
        self.edit_effects(self.slot(id), |effects| effects.clip = clip.into());
    }

    fn stencil_named(&self, id: Id, name: &str) -> Option<Id> {
        let mut children = self.child_slots(id.slot).map(|child| self.id_of(child));
        children.find(|&child| self.name(child) == Some(name))
    }

    /// The innermost node whose clip hides `slot` at a point of the lens's target space.
    #[inline]
    pub(super) fn clipper_at(&self, slot: Slot, point: Vec2, lens: &Lens) -> Option<Slot> {
        if self.effect_users.clips == 0 {
            return None;
        }
        self.enclosing(slot).find(|&above| !self.clip_keeps(above, point, lens))
    }

    /// The node, and the ancestors whose clips and filters reach it.
    pub(super) fn enclosing(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&below| {
            self.parent_slot(below).filter(|_| !self.is_screen_layer(below))
        })
    }

    pub(super) fn is_screen_layer(&self, slot: Slot) -> bool {
        self.family(slot).is_some_and(|family| family.layer == Layer::Screen)
    }

    fn clip_keeps(&self, slot: Slot, point: Vec2, lens: &Lens) -> bool {
        let Some(clip) = self.effects(slot).and_then(|effects| effects.clip.as_ref()) else {
            return true;
        };
        let local = |to_target: &DAffine2| {
            Some(invert(to_target)?.transform_point2(point.as_dvec2()).as_vec2())
        };
        let space = self.basis_around(slot, lens).then(self.node(slot));
        let (area, is_inverted) = clip.resolve(self, slot);
        let is_inside = match area {
            ClipArea::Rect(rect) => local(&space.to_target).is_some_and(|at| rect.contains(at)),
            ClipArea::Stencil(stencil, threshold) => {
                let mut clear = 1.0;
                self.each_stencil_part(stencil, slot, &space, lens, |part, from| {
                    let node = self.node(part);
                    let at = local(&from.basis.then(node).to_target);
                    let alpha = at.map_or(0.0, |at| self.alpha_at(part, at));
                    clear *= 1.0 - alpha * f32::from(from.tint.color_of(node).a) / 255.0;
                });
                1.0 - clear > threshold.unwrap_or(0.5)
            }
        };
        is_inside != is_inverted
    }

    /// Visits the nodes that make up the stencil of `clipped`, whose own space is `space`. Their
    /// order makes no difference to the alpha that they add up to, so this needs no walk, and can
    /// be done in the middle of one.
    pub(super) fn each_stencil_part(
        &self,
        stencil: Id,
        clipped: Slot,
        space: &Basis,
        lens: &Lens,
        mut visit: impl FnMut(Slot, &Inherited),
    ) {
        let Some(top) = self.live_slot(stencil) else { return };
        let is_apart = !self.flags[top].contains(Flags::IN_SCENE)
            && self.lineage(top).last() != self.lineage(clipped).last();
        let lens = &if is_apart { Lens { from_world: space.to_target, ..*lens } } else { *lens };
        let start = Inherited::new(self.basis_around(top, lens), Tint::NEUTRAL);
        let is_alone = self.is_within(clipped, top);
        visit(top, &start);
        let mut parents = SmallVec::<[_; 4]>::from_iter((!is_alone).then_some((top, start)));
        while let Some((parent, from)) = parents.pop() {
            let (node, Some(family)) = (self.node(parent), self.family(parent)) else { continue };
            let inner = Inherited::new(from.basis.then(node), from.tint.below(node));
            for child in self.siblings_from(family.first.get()) {
                if self.node(child).visible {
                    visit(child, &inner);
                    parents.extend(self.family(child).map(|_| (child, inner)));
                }
            }
        }
    }
}
