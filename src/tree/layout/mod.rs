//! Sizes and positions that follow from a node's parent, siblings and children.
//!
//! The nodes that take part are tracked: a change to one is noticed where all changes are gathered,
//! and compared with what it was when last laid out. Nothing else is looked at.

mod arrange;
mod place;
mod stack;

pub use place::{Margins, Place};
pub use stack::{Justify, Stack};

use super::{FamilyId, Id, Node, Notice, Slot, Tree};
use glam::Vec2;
use std::any::TypeId;

/// What is kept for a tracked node.
pub(super) struct Tracked {
    place: Option<Place>,
    stack: Option<Stack>,
    /// The content size that the game gave it. Zero on an axis leaves that to `natural`.
    given: Vec2,
    /// The size that what it holds asks for.
    natural: Vec2,
    seen: Seen,
    /// The content size that its children were last placed in, and its listeners told of.
    settled_size: Option<Vec2>,
    /// Where its own [`Place`] last put it. While that holds, an action may move it.
    placed_at: Option<Vec2>,
    position: Option<Overwritten>,
    scale: Option<Overwritten>,
    is_internal: bool,
    /// If edits to its data are listened for, the types whose listeners have yet to finish.
    edits: Option<Vec<TypeId>>,
}

/// A property that layout has set.
#[derive(Clone, Copy)]
struct Overwritten {
    given: Vec2,
    computed: Vec2,
}

impl Overwritten {
    /// What the game last gave a property that is now `value`.
    fn given(known: Option<Self>, value: Vec2) -> Vec2 {
        known.filter(|known| known.computed == value).map_or(value, |known| known.given)
    }

    fn note(known: &mut Option<Self>, old: Vec2, computed: Vec2) {
        if computed != old {
            *known = Some(Self { given: Self::given(*known, old), computed });
        }
    }
}

/// A change to a node's children is reported as an edit to data of this type.
pub(crate) struct Children;

/// What layout depends on, as it last was.
#[derive(Clone, Copy)]
struct Seen {
    size: Vec2,
    scale: Vec2,
    anchor: Vec2,
    visible: bool,
    parent: Option<Slot>,
}

#[derive(Default)]
pub(super) struct Layouts {
    /// Tracked nodes whose settings or children have changed.
    stale: Vec<Id>,
    scratch: arrange::Scratch,
}

fn finite_or_zero(size: Vec2) -> Vec2 {
    Vec2::select(size.is_finite_mask(), size, Vec2::ZERO)
}

impl Seen {
    fn of(node: &Node, parent: Option<Slot>) -> Self {
        let [size, scale, anchor] =
            [node.content_size, node.scale, node.anchor].map(finite_or_zero);
        Self { size, scale, anchor, visible: node.visible, parent }
    }
}

impl Tracked {
    fn wanted_size(&self) -> Vec2 {
        Vec2::select(self.given.cmpeq(Vec2::ZERO), self.natural, self.given)
    }
}

/// # Layout
impl Tree {
    /// How the node is placed and sized in its parent, if that is not by its own properties.
    #[track_caller]
    pub fn place<T>(&self, id: Id<T>) -> Option<Place> {
        self.tracked(self.slot(id))?.place
    }

    /// Keeps a node placed and sized in its parent, or with `None` stops doing so.
    #[doc(alias = "setPositionNormalized", alias = "setSizePercent")]
    #[track_caller]
    pub fn set_place<T>(&mut self, id: Id<T>, place: impl Into<Option<Place>>) {
        let tracked = self.unsettle(self.slot(id));
        (tracked.place, tracked.placed_at) = (place.into(), None);
    }

    /// How the node arranges its children, if it does.
    #[track_caller]
    pub fn stack<T>(&self, id: Id<T>) -> Option<Stack> {
        self.tracked(self.slot(id))?.stack
    }

    /// Makes a node keep its children in a row, column or grid, or with `None` stop doing so.
    #[doc(alias = "setLayoutType")]
    #[track_caller]
    pub fn set_stack<T>(&mut self, id: Id<T>, stack: impl Into<Option<Stack>>) {
        self.unsettle(self.slot(id)).stack = stack.into();
    }

    /// Says what size the node's contents ask for. It has that size on each axis where neither
    /// the game nor a [`Place`] gives it another. This is how a button fits its text.
    #[track_caller]
    pub fn set_natural_size<T>(&mut self, id: Id<T>, size: impl Into<Vec2>) {
        let (slot, size) = (self.slot(id), finite_or_zero(size.into()));
        if self.tracked(slot).is_none_or(|tracked| tracked.natural != size) {
            self.unsettle(slot).natural = size;
        }
    }

    /// The content size that the game last gave the node, whatever layout has made of it since.
    #[track_caller]
    pub fn given_size<T>(&self, id: Id<T>) -> Vec2 {
        let size = self[id].content_size;
        self.tracked(id.slot).map_or(size, |tracked| {
            Vec2::select(size.cmpeq(tracked.seen.size), tracked.given, size)
        })
    }

    /// The position and the scale that the game last gave the node, where layout decides them.
    pub(crate) fn given_position_and_scale(&self, id: Id) -> (Vec2, Vec2) {
        let (slot, Node { position, scale, .. }) = (id.slot, self[id]);
        let Some(tracked) = self.tracked(slot) else { return (position, scale) };
        let place = tracked.place.unwrap_or_default();
        let is_placed = place.spot.is_some() || self.is_arranged(slot);
        (
            Overwritten::given(tracked.position.filter(|_| is_placed), position),
            Overwritten::given(tracked.scale.filter(|_| place.max_scale.is_some()), scale),
        )
    }

    /// Whether what the node shows has been made to flow to a [`Place`]'s width.
    pub(crate) fn is_wrapped(&self, id: Id) -> bool {
        let content = self.extras(id.slot).and_then(|extras| extras.content.as_ref());
        content.is_some_and(|content| content.is_wrapped())
            && self.place(id).is_some_and(|place| place.width.is_some())
    }

    /// For a node whose properties have been put back to what was given.
    #[cfg(feature = "reload")]
    pub(crate) fn lay_out_again(&mut self, id: Id) {
        if self.tracked(id.slot).is_some() {
            self.unsettle(id.slot).placed_at = None;
        }
    }

    /// Whether the node is an [internal](Self::set_internal) part of its parent.
    #[track_caller]
    pub fn is_internal<T>(&self, id: Id<T>) -> bool {
        self.tracked(self.slot(id)).is_some_and(|tracked| tracked.is_internal)
    }

    /// Marks a node as a part that a behaviour makes for itself, such as a button's background.
    /// It is left out of scene files and out of its parent's [`Stack`], and
    /// [`remove_children`](Self::remove_children) spares it.
    #[track_caller]
    pub fn set_internal<T>(&mut self, id: Id<T>, internal: bool) {
        let slot = self.slot(id);
        self.unsettle(slot).is_internal = internal;
    }

    /// Asks for a notice whenever the node's content size changes.
    pub(crate) fn watch_size(&mut self, id: Id) {
        if let Some(slot) = self.live_slot(id) {
            self.unsettle(slot).settled_size = None;
        }
    }

    /// Asks for a notice whenever any of the node's data is borrowed mutably or replaced.
    pub(crate) fn watch_edits(&mut self, id: Id) {
        if let Some(slot) = self.live_slot(id) {
            self.track(slot).edits.get_or_insert_default();
        }
    }

    #[inline]
    pub(super) fn note_edit(&mut self, slot: Slot, kind: TypeId) {
        if let Some(edits) = self.tracked_mut(slot).and_then(|tracked| tracked.edits.as_mut())
            && !edits.contains(&kind)
        {
            edits.push(kind);
            self.notify(slot, Notice::Edited(kind));
        }
    }

    /// Until now further edits have gone unreported, so that a listener may make its own.
    pub(crate) fn finish_edit(&mut self, id: Id, kind: TypeId) {
        let tracked = self.live_slot(id).and_then(|slot| self.tracked_mut(slot));
        if let Some(edits) = tracked.and_then(|tracked| tracked.edits.as_mut()) {
            edits.retain(|&other| other != kind);
        }
    }

    /// Called when a child joins, leaves or changes its place in the order.
    #[inline]
    pub(super) fn note_children_changed(&mut self, family: FamilyId) {
        let parent = self.families[family].parent;
        if self.changes.get_mut().is_tracked(parent) {
            self.note_edit(parent, TypeId::of::<Children>());
            let id = self.id_of(parent);
            if self.stack_of(parent).is_some() && self.layouts.stale.last() != Some(&id) {
                self.layouts.stale.push(id);
            }
        }
    }

    pub(super) fn note_view_changed(&mut self) {
        for slot in self.changes.get_mut().tracked_slots() {
            if self.tracked(slot).is_some_and(|tracked| tracked.place.is_some()) {
                self.layouts.stale.push(self.id_of(slot));
            }
        }
        self.lay_out();
    }

    fn stack_of(&self, slot: Slot) -> Option<Stack> {
        self.tracked(slot)?.stack
    }

    #[inline]
    fn tracked(&self, slot: Slot) -> Option<&Tracked> {
        self.extras(slot)?.tracked.as_deref()
    }

    #[inline]
    fn tracked_mut(&mut self, slot: Slot) -> Option<&mut Tracked> {
        self.links[slot].extras.as_deref_mut()?.tracked.as_deref_mut()
    }

    fn track(&mut self, slot: Slot) -> &mut Tracked {
        let seen = Seen::of(self.node(slot), self.parent_slot(slot));
        self.changes.get_mut().set_tracked(slot, true);
        self.extras_mut(slot).tracked.get_or_insert_with(|| {
            Box::new(Tracked {
                place: None,
                stack: None,
                given: seen.size,
                natural: Vec2::ZERO,
                seen,
                settled_size: None,
                placed_at: None,
                position: None,
                scale: None,
                is_internal: false,
                edits: None,
            })
        })
    }

    fn unsettle(&mut self, slot: Slot) -> &mut Tracked {
        self.layouts.stale.push(self.id_of(slot));
        self.track(slot)
    }
}
