//! Who is whose child.

use super::{Build, Family, FamilyId, Flags, Id, Layer, Lifecycle, Slot, Tree};
use crate::geometry::invert;
use std::cell::Cell;
use std::iter::successors;

/// What [`Tree::reparent`] leaves as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The node's own properties, so it moves to wherever they put it under the new parent.
    Local,
    /// Its place and shape in the world. Under a parent scaled to zero that cannot be done, and
    /// its properties are kept.
    World,
}

impl Tree {
    /// Adds a new node in front of those of `parent`'s children that have the same z.
    ///
    /// If `parent` was removed earlier in this frame, the new node is removed with it.
    #[doc(alias = "addChild")]
    #[inline]
    #[track_caller]
    pub fn add<P, B: Build>(&mut self, parent: Id<P>, node: B) -> Id<B::Kind> {
        self.realize(node.into_blueprint().into_plan(), Some(self.slot(parent))).cast()
    }

    /// Makes a detached node, to be put in the scene later by [`reparent`](Self::reparent).
    pub fn create<B: Build>(&mut self, node: B) -> Id<B::Kind> {
        self.realize(node.into_blueprint().into_plan(), None).cast()
    }

    /// Moves a node, attached or detached, under `parent` as its latest arrival. It keeps its
    /// children, callbacks and actions. Nothing happens to a node that has been removed.
    ///
    /// # Panics
    /// If `parent` is the node or one of its descendants, or the node is the root. The tree is
    /// left as it was.
    #[track_caller]
    pub fn reparent<T, P>(&mut self, id: Id<T>, parent: Id<P>, keep: Keep) {
        let (parent_slot, Some(slot)) = (self.slot(parent), self.live_slot(id)) else { return };
        assert!(slot != Slot::FIRST, "the root cannot be given a parent");
        assert!(
            !self.is_within(parent_slot, slot),
            "node {id:?} cannot be put under {parent:?}, which is itself or its descendant"
        );
        let to_world = (keep == Keep::World).then(|| self.to_world(slot));
        if !self.flags[parent_slot].contains(Flags::IN_SCENE) {
            self.announce_exit(slot);
        }
        self.unlink(slot);
        self.adopt(parent_slot, slot);
        if let Some(to_world) = to_world
            && let Some(to_parent_space) = invert(&self.parent_to_world(slot))
        {
            self.node_mut(slot).adopt_transform(&(to_parent_space * to_world));
        }
    }

    /// Takes a node and its subtree out of the scene and keeps them, paused, for later use.
    /// Nothing happens to a node that has been removed.
    #[doc(alias = "removeFromParentAndCleanup")]
    #[track_caller]
    pub fn detach<T>(&mut self, id: Id<T>) {
        let Some(slot) = self.live_slot(id) else { return };
        assert!(slot != Slot::FIRST, "the root cannot be detached");
        self.announce_exit(slot);
        self.unlink(slot);
        self.parents[slot] = None;
        self.mark(slot);
        self.inherit(slot);
    }

    /// Takes a node and its subtree out of play at once, with their callbacks and actions. They
    /// can still be read until the frame ends. Removing a node again does nothing.
    #[doc(alias = "removeFromParent", alias = "removeChild")]
    #[track_caller]
    pub fn remove<T>(&mut self, id: Id<T>) {
        self.prefetch(id.slot);
        if let Some(slot) = self.live_slot(id) {
            self.remove_slot(slot);
        }
    }

    /// [Removes](Self::remove) each of a node's children but its [internal](Self::set_internal)
    /// parts.
    #[doc(alias = "removeAllChildren")]
    #[track_caller]
    pub fn remove_children<T>(&mut self, id: Id<T>) {
        for child in self.children_but_parts(id) {
            self.remove(child);
        }
    }

    /// [Detaches](Self::detach) each of a node's children but its
    /// [internal](Self::set_internal) parts, and returns them.
    #[track_caller]
    pub fn detach_children<T>(&mut self, id: Id<T>) -> Vec<Id> {
        let children = self.children_but_parts(id);
        for &child in &children {
            self.detach(child);
        }
        children
    }

    #[track_caller]
    fn children_but_parts<T>(&self, id: Id<T>) -> Vec<Id> {
        let mut children = self.children(id);
        children.retain(|&child| !self.is_internal(child));
        children
    }

    /// `None` for the root and for a detached node.
    #[track_caller]
    pub fn parent<T>(&self, id: Id<T>) -> Option<Id> {
        self.parent_slot(self.slot(id)).map(|parent| self.id_of(parent))
    }

    /// A node's children by z and then arrival. It is a copy, so a loop over it may edit the tree.
    #[track_caller]
    pub fn children<T>(&self, id: Id<T>) -> Vec<Id> {
        self.child_slots(self.slot(id)).map(|child| self.id_of(child)).collect()
    }

    /// How many children a node has.
    #[track_caller]
    pub fn child_count<T>(&self, id: Id<T>) -> usize {
        self.family(self.slot(id)).map_or(0, |family| family.len as usize)
    }

    /// A node's parent, its parent's parent and so on.
    #[track_caller]
    pub fn ancestors<T>(&self, id: Id<T>) -> Vec<Id> {
        self.lineage(self.slot(id)).skip(1).map(|above| self.id_of(above)).collect()
    }

    /// Everything under a node, each parent before its children.
    #[track_caller]
    pub fn descendants<T>(&self, id: Id<T>) -> Vec<Id> {
        self.subtree(self.slot(id)).skip(1).map(|below| self.id_of(below)).collect()
    }

    /// Counts a node and its descendants.
    pub(crate) fn subtree_len(&self, id: Id) -> usize {
        self.subtree(self.slot(id)).count()
    }

    /// Whether `ancestor` is somewhere above `id`.
    #[track_caller]
    pub fn is_ancestor_of<A, T>(&self, ancestor: Id<A>, id: Id<T>) -> bool {
        ancestor != id && self.is_within(self.slot(id), self.slot(ancestor))
    }

    /// Whether the node hangs from the root: neither detached nor removed.
    #[doc(alias = "isRunning")]
    pub fn is_in_scene<T>(&self, id: Id<T>) -> bool {
        self.is_readable(id) && self.flags[id.slot].contains(Flags::IN_SCENE)
    }

    #[track_caller]
    pub(super) fn adopt(&mut self, parent: Slot, slot: Slot) {
        let was_in_scene = self.flags[slot].contains(Flags::IN_SCENE);
        let family = self.family_for(parent);
        self.link_last(family, slot);
        self.mark(slot);
        self.inherit(slot);
        if self.flags[parent].contains(Flags::REMOVED) {
            self.remove_slot(slot);
        } else if !was_in_scene && self.flags[slot].contains(Flags::IN_SCENE) {
            self.announce_below(slot, Lifecycle::Enter);
            self.announce_below(slot, Lifecycle::EnterFinished);
        }
    }

    /// The node still knows its parent afterwards, so that its last place in the world can be read.
    #[track_caller]
    fn remove_slot(&mut self, top: Slot) {
        assert!(
            top != Slot::FIRST,
            "the root cannot be removed; use `remove_children` to empty it"
        );
        self.announce_exit(top);
        self.announce_below(top, Lifecycle::Cleanup);
        self.unlink(top);
        let mut next = Some(top);
        while let Some(slot) = next {
            self.flags[slot].insert(Flags::REMOVED);
            let id = self.id_of(slot);
            self.links[slot].grave = self.graveyard.dig(id);
            self.removed.push(slot);
            next = self.next_in_subtree(slot, top);
        }
        self.inherit(top);
    }

    pub(super) fn family_for(&mut self, parent: Slot) -> FamilyId {
        self.own_families[parent].unwrap_or_else(|| {
            let family = self.families.insert(Family {
                parent,
                first: Cell::new(None),
                last: Cell::new(None),
                len: 0,
                in_order: Cell::new(true),
                is_shuffled: Cell::new(false),
                lineup: Cell::default(),
                y_sorted: false,
                layer: Layer::World,
                world: Cell::new(None),
                chosen: Cell::default(),
            });
            self.own_families[parent] = Some(family);
            self.flags[parent].insert(Flags::HAS_FAMILY);
            self.changes.get_mut().set_is_parent(parent);
            self.mark(parent);
            family
        })
    }

    #[inline]
    pub(super) fn parent_slot(&self, slot: Slot) -> Option<Slot> {
        self.parents[slot].map(|family| self.families[family].parent)
    }

    /// The node, then its ancestors.
    pub(super) fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        successors(Some(slot), |&below| self.parent_slot(below))
    }

    /// Whether `slot` is `top` or lies under it. Going down at the pace of going up stops the
    /// search early under a small subtree, so building a long chain from either end stays linear.
    pub(super) fn is_within(&self, slot: Slot, top: Slot) -> bool {
        let mut below = self.subtree(top);
        let could_be_deeper =
            |_: &Slot| below.next().is_some() || self.flags[slot].contains(Flags::REMOVED);
        self.lineage(slot).take_while(could_be_deeper).any(|above| above == top)
    }

    #[inline]
    fn first_child(&self, slot: Slot) -> Option<Slot> {
        let family = self.flags[slot].contains(Flags::HAS_FAMILY).then(|| self.family(slot))??;
        self.first_in_order(family)
    }

    pub(super) fn child_slots(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.siblings_from(self.first_child(slot))
    }

    #[inline]
    pub(super) fn siblings_from(&self, first: Option<Slot>) -> impl Iterator<Item = Slot> {
        successors(first, |&slot| self.next_siblings[slot].get())
    }

    /// `top`, then everything under it, parents first. It needs no stack, however deep.
    pub(super) fn subtree(&self, top: Slot) -> impl Iterator<Item = Slot> {
        successors(Some(top), move |&slot| self.next_in_subtree(slot, top))
    }

    #[inline]
    pub(super) fn next_in_subtree(&self, slot: Slot, top: Slot) -> Option<Slot> {
        self.first_child(slot).or_else(|| self.next_past(slot, top))
    }

    /// What follows `slot` and all its descendants in the subtree of `top`.
    #[inline]
    pub(super) fn next_past(&self, mut slot: Slot, top: Slot) -> Option<Slot> {
        while slot != top {
            if let Some(sibling) = self.next_siblings[slot].get() {
                return Some(sibling);
            }
            slot = self.parent_slot(slot)?;
        }
        None
    }
}
