//! Handles, and the slots that they stand for.

use super::{Flags, Key, Links, Node, Record, Tree};
use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::{NonZeroU16, NonZeroU32};
use std::panic::Location;
use std::sync::atomic::{AtomicU32, Ordering};

pub(super) type Slot = Key<Node>;

/// Names a node that is, or carries, a `T`. Plain `Id` names any node.
///
/// It is eight bytes and `Copy`. Once its node is freed it names nothing, even if the storage is
/// used again, and it means nothing in another tree.
pub struct Id<T = ()> {
    pub(super) slot: Slot,
    pub(super) stamp: NonZeroU32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    /// The same node, with its type forgotten.
    #[inline(always)]
    pub fn untyped(self) -> Id {
        self.cast()
    }

    #[inline(always)]
    pub(crate) fn cast<U>(self) -> Id<U> {
        Id { slot: self.slot, stamp: self.stamp, kind: PhantomData }
    }

    /// A small number that no other node of the tree has at the same time.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.slot.index()
    }
}

impl<T> Copy for Id<T> {}

impl<T> Clone for Id<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, U> PartialEq<Id<U>> for Id<T> {
    #[inline(always)]
    fn eq(&self, other: &Id<U>) -> bool {
        self.slot == other.slot && self.stamp == other.stamp
    }
}

impl<T> Eq for Id<T> {}

/// Stamps differ from run to run, so they stay out of anything that could steer a game.
impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.index() as u32);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// Numbers a tree's nodes in order of birth.
pub(super) struct Stamps {
    first: u32,
    next: u32,
}

impl Stamps {
    /// Each tree starts far from the others, so that their handles do not pass for its own.
    pub fn new() -> Self {
        static STARTS: AtomicU32 = AtomicU32::new(0);
        let first = STARTS.fetch_add(0x9e37_79b9, Ordering::Relaxed);
        Self { first, next: first }
    }

    fn take(&mut self) -> NonZeroU32 {
        let stamp = NonZeroU32::new(self.next).unwrap_or(NonZeroU32::MIN);
        self.next = stamp.get().wrapping_add(1);
        stamp
    }

    pub fn birth_order(&self, id: Id) -> u32 {
        id.stamp.get().wrapping_sub(self.first)
    }
}

/// Where a node was removed, in four bytes. Half a stamp is enough to choose an error message by.
#[derive(Clone, Copy)]
pub(super) struct Grave {
    stamp: u16,
    /// Counts from one.
    place: NonZeroU16,
}

/// The lines of the game that have removed nodes.
#[derive(Default)]
pub(super) struct Graveyard(Vec<&'static Location<'static>>);

impl Graveyard {
    #[track_caller]
    pub fn dig(&mut self, id: Id) -> Option<Grave> {
        let caller = Location::caller();
        let known = self.0.iter().position(|&place| std::ptr::eq(place, caller));
        let index = known.unwrap_or_else(|| {
            self.0.push(caller);
            self.0.len() - 1
        });
        Some(Grave {
            stamp: id.stamp.get() as u16,
            place: NonZeroU16::new(u16::try_from(index + 1).ok()?)?,
        })
    }

    fn place(&self, grave: Grave, id: Id) -> Option<&Location<'static>> {
        (grave.stamp == id.stamp.get() as u16).then(|| self.0[usize::from(grave.place.get()) - 1])
    }
}

impl Tree {
    /// Gives `node` a slot, with no parent and nothing to show.
    pub(super) fn occupy(&mut self, node: Node) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            let slot = Slot::at(self.records.len());
            self.changes.get_mut().make_room_for(slot);
            slot
        });
        self.vacant.last().into_iter().for_each(|&next| self.prefetch(next));
        self.records.put(slot, Record { node, stamp: Some(self.stamps.take()) });
        self.flags.put(slot, Flags::empty());
        self.looks.put(slot, Default::default());
        self.parents.put(slot, None);
        self.own_families.put(slot, None);
        self.next_siblings.put(slot, Cell::new(None));
        self.rates.put(slot, 0.0);
        let grave = self.links.get(slot).and_then(|links| links.grave);
        self.links.put(slot, Links { grave, ..Links::default() });
        if self.motion.is_recording() {
            // A newborn has no earlier pose to be drawn coming from.
            self.motion.see(slot);
        }
        slot
    }

    /// Asks for all of a node's columns at once, rather than wait for them one by one.
    #[inline]
    pub(super) fn prefetch(&self, slot: Slot) {
        self.records.prefetch(slot);
        self.flags.prefetch(slot);
        self.looks.prefetch(slot);
        self.parents.prefetch(slot);
        self.own_families.prefetch(slot);
        self.next_siblings.prefetch(slot);
        self.rates.prefetch(slot);
        self.links.prefetch(slot);
    }

    pub(super) fn free_removed(&mut self) {
        while let Some(slot) = self.removed.pop() {
            self.set_look(slot, None);
            if self.flags[slot].contains(Flags::EFFECTS) {
                self.edit_effects(slot, |effects| *effects = Default::default());
            }
            self.global_z_users -= usize::from(self.flags[slot].contains(Flags::GLOBAL_Z));
            if self.links[slot].extras.take().is_some_and(|extras| extras.tracked.is_some()) {
                self.changes.get_mut().set_tracked(slot, false);
            }
            if let Some(family) = self.own_families[slot].take() {
                if self.families[family].layer != super::Layer::World {
                    self.layers.retain(|&layer| layer != slot);
                }
                self.index.get_mut().forget_family(family);
                self.families.release(family);
            }
            self.flags[slot] = Flags::empty();
            self.records[slot].stamp = None;
            self.vacant.push(slot);
        }
    }

    #[inline(always)]
    pub(super) fn id_of(&self, slot: Slot) -> Id {
        let stamp = self.records[slot].stamp.expect("only slots in use are linked");
        Id { slot, stamp, kind: PhantomData }
    }

    /// Whether the node has not been freed, though it may have been removed.
    #[inline(always)]
    pub(crate) fn is_readable<T>(&self, id: Id<T>) -> bool {
        self.records.get(id.slot).is_some_and(|record| record.stamp == Some(id.stamp))
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn slot<T>(&self, id: Id<T>) -> Slot {
        if !self.is_readable(id) {
            self.report_gone(id.untyped());
        }
        id.slot
    }

    #[inline(always)]
    pub(super) fn live_slot<T>(&self, id: Id<T>) -> Option<Slot> {
        (self.is_readable(id) && !self.flags[id.slot].contains(Flags::REMOVED)).then_some(id.slot)
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn report_gone(&self, id: Id) -> ! {
        match self.links.get(id.slot).and_then(|links| self.graveyard.place(links.grave?, id)) {
            Some(place) => panic!("node {id:?} is gone; it was removed at {place}"),
            None => panic!("node {id:?} was removed long ago, or belongs to another scene"),
        }
    }
}
