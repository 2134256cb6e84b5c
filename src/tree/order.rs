//! The order of siblings: a linked list by z and then arrival, sorted when next read.

use super::{Family, FamilyId, Flags, Id, Layer, Slot, Tree};

impl Family {
    fn forget_lineup(&self) {
        let mut lineup = self.lineup.take();
        lineup.clear();
        self.lineup.set(lineup);
        self.is_shuffled.set(true);
    }
}

impl Tree {
    /// The node's order among its siblings. Below zero, it is also drawn behind its parent.
    #[doc(alias = "getLocalZOrder")]
    #[track_caller]
    pub fn z<T>(&self, id: Id<T>) -> i32 {
        self.links[self.slot(id)].z
    }

    /// Changes a node's z and puts it in front of the siblings that have that z. Nothing happens
    /// if it has that z already.
    #[doc(alias = "setLocalZOrder")]
    #[track_caller]
    pub fn set_z<T>(&mut self, id: Id<T>, z: i32) {
        if self.z(id) != z {
            self.reorder(id, z);
        }
    }

    /// As [`set_z`](Self::set_z), even if the node has that z already.
    #[doc(alias = "reorderChild")]
    #[track_caller]
    pub fn reorder<T>(&mut self, id: Id<T>, z: i32) {
        let slot = self.slot(id);
        self.store_z(slot, z);
        if let Some(family) = self.listed_family(slot) {
            self.unlink(slot);
            self.link_last(family, slot);
        }
    }

    /// Puts a node in front of all its siblings, raising its z as far as that takes.
    #[track_caller]
    pub fn move_to_front<T>(&mut self, id: Id<T>) {
        let family = self.listed_family(self.slot(id)).map(|family| &self.families[family]);
        if let Some(front) =
            family.and_then(|family| self.first_in_order(family).and(family.last.get()))
        {
            self.reorder(id, self.links[front].z);
        }
    }

    /// Puts a node behind all its siblings, lowering its z as far as that takes.
    #[track_caller]
    pub fn move_to_back<T>(&mut self, id: Id<T>) {
        self.set_sibling_index(id, 0);
    }

    /// A node's place among [its parent's children](Self::children), counted from the back.
    /// It takes time in proportion to the answer.
    #[track_caller]
    pub fn sibling_index<T>(&self, id: Id<T>) -> Option<usize> {
        let slot = self.slot(id);
        self.child_slots(self.parent_slot(slot)?).position(|sibling| sibling == slot)
    }

    /// Moves a node to a place among its siblings, or to the front if `index` is past the end.
    /// Its z changes as little as its new neighbours allow.
    #[track_caller]
    pub fn set_sibling_index<T>(&mut self, id: Id<T>, index: usize) {
        let slot = self.slot(id);
        let Some(family) = self.listed_family(slot) else { return };
        self.unlink(slot);
        let first = self.first_in_order(&self.families[family]);
        let after = self.siblings_from(first).nth(index);
        let before = match after {
            Some(after) => self.links[after].previous_sibling.get(),
            None => self.families[family].last.get(),
        };
        let z_of = |neighbour: Option<Slot>| neighbour.map(|neighbour| self.links[neighbour].z);
        let (low, high) = (z_of(before).unwrap_or(i32::MIN), z_of(after).unwrap_or(i32::MAX));
        self.store_z(slot, self.links[slot].z.clamp(low, high));
        self.join(&self.families[family], before, Some(slot));
        self.join(&self.families[family], Some(slot), after);
        self.families[family].len += 1;
        self.families[family].forget_lineup();
        // Arrivals count down from zero for these, so they come before any that counted up.
        let mut earlier = Some(slot);
        while let Some(sibling) = earlier {
            self.arrivals += 1;
            self.links[sibling].arrival = -self.arrivals;
            earlier = self.links[sibling].previous_sibling.get();
        }
    }

    /// Those of these nodes that are shown, from back to front.
    pub fn in_draw_order(&self, nodes: impl IntoIterator<Item = Id>) -> Vec<Id> {
        self.draw_order_of(nodes.into_iter())
    }

    /// The node's order in the whole scene, which outranks its place in the tree.
    #[doc(alias = "getGlobalZOrder")]
    #[track_caller]
    pub fn global_z<T>(&self, id: Id<T>) -> f32 {
        self.global_z_of(self.slot(id))
    }

    /// Draws and hits this node, but not its children, in front of every node with a lower global
    /// z. All start at zero, and NaN counts as zero. Screen layers stay in front or behind.
    #[doc(alias = "setGlobalZOrder")]
    #[track_caller]
    pub fn set_global_z<T>(&mut self, id: Id<T>, z: f32) {
        let (slot, used) = (self.slot(id), z.abs() > 0.0);
        self.global_z_users += usize::from(used);
        self.global_z_users -= usize::from(self.flags[slot].contains(Flags::GLOBAL_Z));
        self.flags[slot].set(Flags::GLOBAL_Z, used);
        self.extras_mut(slot).global_z = if used { z } else { 0.0 };
    }

    /// Whether a node's children are [sorted by y](Self::set_y_sorted).
    #[track_caller]
    pub fn is_y_sorted<T>(&self, id: Id<T>) -> bool {
        self.family(self.slot(id)).is_some_and(|family| family.y_sorted)
    }

    /// Among this node's children of equal z, draws and hits those with a lower `position.y` in
    /// front, as a top-down game needs. Anchor them at their feet.
    #[track_caller]
    pub fn set_y_sorted<T>(&mut self, id: Id<T>, y_sorted: bool) {
        let family = self.family_for(self.slot(id));
        self.families[family].y_sorted = y_sorted;
    }

    #[inline]
    pub(super) fn global_z_of(&self, slot: Slot) -> f32 {
        let extras =
            self.flags[slot].contains(Flags::GLOBAL_Z).then(|| self.extras(slot)).flatten();
        extras.map_or(0.0, |extras| extras.global_z)
    }

    fn store_z(&mut self, slot: Slot, z: i32) {
        self.links[slot].z = z;
        self.flags[slot].set(Flags::BEHIND_PARENT, z < 0);
        if self.family(slot).is_some_and(|family| family.layer == Layer::Screen) {
            self.mark(slot);
        }
    }

    /// A removed node remembers its parent, but is no longer on its list.
    fn listed_family(&self, slot: Slot) -> Option<FamilyId> {
        self.parents[slot].filter(|_| !self.flags[slot].contains(Flags::REMOVED))
    }

    /// Makes two siblings neighbours. `None` stands for an end of the list.
    #[inline]
    fn join(&self, family: &Family, before: Option<Slot>, after: Option<Slot>) {
        before.map_or(&family.first, |slot| &self.next_siblings[slot]).set(after);
        after.map_or(&family.last, |slot| &self.links[slot].previous_sibling).set(before);
    }

    pub(super) fn link_last(&mut self, id: FamilyId, slot: Slot) {
        self.arrivals += 1;
        self.links[slot].arrival = self.arrivals;
        self.parents[slot] = Some(id);
        self.families[id].len += 1;
        self.note_children_changed(id);
        let family = &self.families[id];
        let last = family.last.get();
        if last.is_some_and(|last| self.links[last].z > self.links[slot].z) {
            family.in_order.set(false);
        }
        family.is_shuffled.set(family.is_shuffled.get() || last > Some(slot));
        self.join(family, last, Some(slot));
        self.join(family, Some(slot), None);
    }

    pub(super) fn unlink(&mut self, slot: Slot) {
        if let Some(family) = self.parents[slot] {
            self.families[family].len -= 1;
            self.note_children_changed(family);
            self.scratch.get_mut().lined_up.reset(slot);
            let before = self.links[slot].previous_sibling.take();
            self.join(&self.families[family], before, self.next_siblings[slot].take());
        }
    }

    #[inline]
    pub(super) fn first_in_order(&self, family: &Family) -> Option<Slot> {
        if !family.in_order.get() {
            self.sort_list(family);
        }
        family.first.get()
    }

    #[inline(never)]
    fn sort_list(&self, family: &Family) {
        let mut keyed = self.sibling_keys.take();
        keyed.clear();
        let key = |slot| (self.links[slot].z, self.links[slot].arrival, slot);
        keyed.extend(self.siblings_from(family.first.get()).map(key));
        keyed.sort_unstable();
        let mut before = None;
        for &(.., slot) in &keyed {
            self.join(family, before.replace(slot), Some(slot));
        }
        self.join(family, before, None);
        family.in_order.set(true);
        family.forget_lineup();
        self.sibling_keys.set(keyed);
    }
}
