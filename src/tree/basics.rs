//! A node as a whole, for prefabs to copy.

use super::effects::Effects;
use super::{Blueprint, Extras, Family, Flags, Id, Links, Mask, Node, Picture, Tree};
use std::any::Any;

/// What every node has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Basics {
    pub node: Node,
    pub z: i32,
    pub tag: Option<i32>,
    pub mask: Mask,
}

/// What a node has that no setting's getter tells of.
pub(crate) struct Inventory<'a> {
    pub basics: Basics,
    pub shows_something: bool,
    pub data: &'a [Datum],
}

/// One of the game's values on a node.
pub(crate) struct Datum {
    pub value: Box<dyn Any>,
    pub type_name: &'static str,
}

impl<T> Blueprint<T> {
    #[inline]
    pub(crate) fn of_basics(basics: &Basics, picture: Option<&Picture>) -> Self {
        let mut blueprint = Self::new(basics.node, picture.cloned());
        blueprint.set_links(basics.z, basics.tag, basics.mask);
        blueprint
    }
}

impl Tree {
    /// Nothing is left to `..` here, so that whoever gives nodes a new field must come by. If a game
    /// can set it, add it to `SETTINGS` in `prefab/settings.rs`, and then name it below.
    #[track_caller]
    pub(crate) fn inventory(&self, id: Id) -> Inventory<'_> {
        let slot = self.slot(id);
        let Links { z, mask, tag, extras, previous_sibling: _, arrival: _, grave: _ } =
            &self.links[slot];
        let data = extras.as_deref().map_or(&[][..], |extras| {
            let Extras {
                data,
                // One of `KINDS`.
                content: _,
                advance: _,
                // Settings.
                name: _,
                global_z: _,
                camera_mask: _,
                hit_area: _,
                time_scale: _,
                map_object: _,
                pauses_subtree: _,
                tracked: _,
                effects,
            } = extras;
            // Settings.
            if let Some(Effects { clip: _, filters: _, material: _ }) = effects.as_deref() {}
            data
        });
        if let Some(family) = self.family(slot) {
            let Family {
                // Settings.
                y_sorted: _,
                layer: _,
                // Derived from the children and their order.
                parent: _,
                first: _,
                last: _,
                len: _,
                in_order: _,
                is_shuffled: _,
                lineup: _,
                world: _,
                chosen: _,
            } = family;
        }
        Inventory {
            basics: Basics { node: *self.node(slot), z: *z, tag: *tag, mask: *mask },
            shows_something: self.flags[slot].intersects(Flags::DRAWS | Flags::CONTENT),
            data,
        }
    }

    /// Makes a detached node.
    #[inline]
    pub(crate) fn create_plain(&mut self, basics: &Basics, picture: Option<&Picture>) -> Id {
        let slot = self.realize_plain(basics, picture);
        self.id_of(slot)
    }

    /// As [`create_plain`](Self::create_plain), but quicker if `twin` shows the same texture.
    #[inline]
    pub(crate) fn create_beside(&mut self, basics: &Basics, picture: &Picture, twin: Id) -> Id {
        let slot = self.realize_blank(basics);
        if !(self.is_readable(twin) && self.borrow_look(slot, picture, twin.slot)) {
            self.set_look(slot, Some(picture));
        }
        self.id_of(slot)
    }

    /// How many nodes were made after `first`, up to and including `id`.
    #[inline]
    pub(crate) fn births_between(first: Id, id: Id) -> usize {
        id.stamp.get().wrapping_sub(first.stamp.get()) as usize
    }

    /// Gives a parent to a node that has never had one.
    #[inline]
    #[track_caller]
    pub(crate) fn attach_new(&mut self, parent: Id, id: Id) {
        let parent = self.slot(parent);
        if self.flags[id.slot].intersects(Flags::HAS_FAMILY | Flags::WATCHED)
            || self.flags[parent].contains(Flags::REMOVED)
        {
            return self.adopt(parent, id.slot);
        }
        let family = self.family_for(parent);
        self.link_last(family, id.slot);
        self.mark(id.slot);
        self.inherit_one(id.slot);
    }

    /// Every node that is readable, attached or not.
    #[cfg(feature = "reload")]
    pub(crate) fn all_nodes(&self) -> Vec<Id> {
        let slots = (0..self.records.len()).map(super::Slot::at);
        slots.filter(|&slot| self.records[slot].stamp.is_some()).map(|it| self.id_of(it)).collect()
    }

    #[cfg(feature = "reload")]
    #[track_caller]
    pub(crate) fn remove_data(&mut self, id: Id, of_type: std::any::TypeId) {
        self.extras_mut(self.slot(id)).data.retain(|datum| (*datum.value).type_id() != of_type);
    }

    /// Makes a node show `picture`, or nothing.
    #[cfg(feature = "reload")]
    #[track_caller]
    pub(crate) fn replace_look(&mut self, id: Id, picture: Option<&Picture>) {
        let slot = self.slot(id);
        self.set_look(slot, picture);
        self.mark(slot);
    }

    /// Whether the node itself is paused, and whether it pauses its subtree.
    #[track_caller]
    pub(crate) fn own_pauses(&self, id: Id) -> (bool, bool) {
        let slot = self.slot(id);
        let pauses_subtree = self.extras(slot).is_some_and(|extras| extras.pauses_subtree);
        (self.flags[slot].contains(Flags::PAUSED), pauses_subtree)
    }
}
