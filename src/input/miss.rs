//! Why a press does not reach a node.

use super::target::{Target, handles};
use super::{Gesture, OneByOne, Touches};
use crate::callback::{Callbacks, Topic};
use crate::geometry::ScreenPoint;
use crate::tree::{Id, Tree};

/// Why a press does not reach a node, as [`Ctx::explain_miss`](crate::Ctx::explain_miss) finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Miss {
    /// The node is removed or detached.
    NotInScene,
    /// This node, which is itself or an ancestor, is not visible.
    Hidden(Id),
    /// The point is in the bars around the design area, or outside the window.
    OutOfView,
    /// No camera shows a hit area of the node, or of a descendant, at the point.
    Outside,
    /// It lies there, but this node clips it away.
    Clipped(Id),
    /// The node is paused.
    Paused,
    /// This node is over it and has a handler, or passes the press to an ancestor with one.
    Covered(Id),
    /// This node's listener or handler took the press first, and stopped it.
    Swallowed(Id),
    /// The press gets there, but neither the node nor an ancestor has a handler or a listener.
    NoHandler,
}

impl Miss {
    /// The reason in words, with other nodes' names.
    pub fn explain(self, tree: &Tree, node: Id<impl Sized>) -> String {
        let named = |id: Id| match tree.contains(id).then(|| tree.name(id)).flatten() {
            Some(name) => format!("\"{name}\""),
            None => format!("node {id:?}"),
        };
        match self {
            Self::NotInScene => "it is not in the scene".into(),
            Self::Hidden(by) if by == node.untyped() => "it is hidden".into(),
            Self::Hidden(by) => format!("its ancestor {} is hidden", named(by)),
            Self::OutOfView => "it is out of view".into(),
            Self::Outside => "the point is outside its hit area".into(),
            Self::Clipped(by) => format!("it is clipped away by {}", named(by)),
            Self::Paused => "it is paused".into(),
            Self::Covered(by) => format!("it is covered by {}", named(by)),
            Self::Swallowed(by) => format!("the press was swallowed by {}", named(by)),
            Self::NoHandler => "it has no handler".into(),
        }
    }

    pub(crate) fn find(
        tree: &Tree,
        callbacks: &Callbacks,
        node: Id,
        point: ScreenPoint,
    ) -> Option<Self> {
        if !(tree.contains(node) && tree.is_in_scene(node)) {
            return Some(Self::NotInScene);
        }
        let lineage = || std::iter::successors(Some(node), |&below| tree.parent(below));
        if let Some(hidden) = lineage().find(|&id| !tree[id].visible) {
            return Some(Self::Hidden(hidden));
        }
        let view = tree.view();
        if !view.pixels_of(view.visible_rect()).contains(point.to_vec2()) {
            return Some(Self::OutOfView);
        }
        let is_part = |other: Id| other == node || tree.is_ancestor_of(node, other);
        let hits = tree.hits_on_screen(point);
        // The root has no size, but is under every point.
        let beneath_all = (node == tree.root()).then_some(hits.len());
        let Some(depth) = hits.iter().position(|hit| is_part(hit.node)).or(beneath_all) else {
            return Some(tree.clipper_on_screen(node, point).map_or(Self::Outside, Self::Clipped));
        };
        if tree.is_paused(node) {
            return Some(Self::Paused);
        }
        let taken = Target::find(tree, callbacks, point).map(|target| target.hit);
        let is_over = |&other: &Id| hits[..depth].iter().any(|hit| hit.node == other);
        if let Some(cover) = taken.filter(is_over) {
            return Some(Self::Covered(cover));
        }
        let press = callbacks.last_press.as_ref();
        let missed = press.filter(|press| press.at == point && !press.reached.contains(&node));
        if let Some(swallower) = missed.and_then(|press| press.swallower) {
            return Some(Self::Swallowed(swallower));
        }
        let hears = |id: Id| {
            let mut listeners = [Topic::of::<OneByOne>(), Topic::of::<Touches>()]
                .into_iter()
                .flat_map(|topic| callbacks.of(id, topic));
            handles(tree, callbacks, id, &Gesture::ALL)
                || listeners.any(|listener| callbacks.is_listening(listener, tree))
        };
        (!lineage().any(hears)).then_some(Self::NoHandler)
    }
}
