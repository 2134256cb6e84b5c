//! Names, tags and masks, and finding nodes by them.

use super::{Flags, Id, Mask, Slot, Tree};
use rustc_hash::FxHashMap;
use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::num::NonZeroU32;

/// Slots in order of birth.
pub(super) type Members = BTreeSet<(u32, Slot)>;

/// The nodes in the scene that have each name, tag and mask.
#[derive(Default)]
pub(super) struct Rosters {
    names: FxHashMap<String, Members>,
    pub tags: FxHashMap<i32, Members>,
    pub masks: FxHashMap<Mask, Members>,
}

fn list<K, Q>(roster: &mut FxHashMap<K, Members>, key: &Q, member: (u32, Slot), listed: bool)
where
    K: Borrow<Q> + Hash + Eq,
    Q: ToOwned<Owned = K> + Hash + Eq + ?Sized,
{
    match roster.get_mut(key) {
        Some(members) if listed => _ = members.insert(member),
        Some(members) if members.len() > 1 => _ = members.remove(&member),
        Some(_) => _ = roster.remove(key),
        None => _ = roster.insert(key.to_owned(), Members::from([member])),
    }
}

impl Tree {
    /// The node's name, which need not be unique.
    #[track_caller]
    pub fn name<T>(&self, id: Id<T>) -> Option<&str> {
        self.name_of(self.slot(id))
    }

    /// Names a node, or takes its name away. A name with a `/` cannot be part of a path.
    #[track_caller]
    pub fn set_name<T>(&mut self, id: Id<T>, name: Option<&str>) {
        self.relabel(self.slot(id), |tree, slot| tree.extras_mut(slot).name = name.map(Box::from));
    }

    /// The node's tag: a number of the game's choosing, often one for each kind of thing.
    #[track_caller]
    pub fn tag<T>(&self, id: Id<T>) -> Option<i32> {
        self.links[self.slot(id)].tag
    }

    /// Tags a node, or takes its tag away.
    #[track_caller]
    pub fn set_tag<T>(&mut self, id: Id<T>, tag: Option<i32>) {
        self.relabel(self.slot(id), |tree, slot| tree.links[slot].tag = tag);
    }

    /// The [id](crate::map::MapObject::id) of the map's object that the node was made to show.
    #[track_caller]
    pub fn map_object_id<T>(&self, id: Id<T>) -> Option<u32> {
        self.extras(self.slot(id))?.map_object.map(NonZeroU32::get)
    }

    /// An object whose id is 0 has none.
    pub(crate) fn set_map_object_id(&mut self, id: Id, object_id: Option<u32>) {
        self.extras_mut(self.slot(id)).map_object = object_id.and_then(NonZeroU32::new);
    }

    /// The groups that the node belongs to, for [`QueryFilter::mask`](super::QueryFilter::mask).
    #[track_caller]
    pub fn mask<T>(&self, id: Id<T>) -> Mask {
        self.links[self.slot(id)].mask
    }

    /// Puts a node, but not its children, in these groups. A new node is in none.
    #[track_caller]
    pub fn set_mask<T>(&mut self, id: Id<T>, mask: Mask) {
        self.relabel(self.slot(id), |tree, slot| tree.links[slot].mask = mask);
    }

    /// The oldest node in the scene with this name, without a search.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.ids(self.rosters.names.get(name)).next()
    }

    /// Every node in the scene with this name, oldest first.
    pub fn find_all(&self, name: &str) -> Vec<Id> {
        self.ids(self.rosters.names.get(name)).collect()
    }

    /// The oldest node in the scene with this tag, without a search.
    pub fn find_by_tag(&self, tag: i32) -> Option<Id> {
        self.ids(self.rosters.tags.get(&tag)).next()
    }

    /// Every node in the scene with this tag, oldest first.
    pub fn find_all_by_tag(&self, tag: i32) -> Vec<Id> {
        self.ids(self.rosters.tags.get(&tag)).collect()
    }

    /// The oldest node with this name anywhere under `top`, which may be detached.
    #[doc(alias = "seekNodeByName")]
    #[track_caller]
    pub fn find_in<T>(&self, top: Id<T>, name: &str) -> Option<Id> {
        self.oldest_under(self.slot(top), self.rosters.names.get(name), |slot| {
            self.name_of(slot) == Some(name)
        })
    }

    /// The oldest node with this tag anywhere under `top`, which may be detached.
    #[doc(alias = "getChildByTag")]
    #[track_caller]
    pub fn find_by_tag_in<T>(&self, top: Id<T>, tag: i32) -> Option<Id> {
        self.oldest_under(self.slot(top), self.rosters.tags.get(&tag), |slot| {
            self.links[slot].tag == Some(tag)
        })
    }

    /// Follows a path such as `"village/inn/table"` from `top`. Each part names a child of the
    /// node before it, the oldest if there are several; `..` is the parent.
    #[doc(alias = "getChildByName")]
    #[track_caller]
    pub fn find_path<T>(&self, top: Id<T>, path: &str) -> Option<Id> {
        let step = |from: Slot, name: &str| match name {
            "" | "." => Some(from),
            ".." => self.parent_slot(from),
            _ => self.oldest(
                from,
                self.child_slots(from),
                self.rosters.names.get(name),
                |slot| self.name_of(slot) == Some(name),
                |slot| self.parent_slot(slot) == Some(from),
            ),
        };
        path.split('/').try_fold(self.slot(top), step).map(|slot| self.id_of(slot))
    }

    fn oldest_under(
        &self,
        top: Slot,
        members: Option<&Members>,
        matches: impl Fn(Slot) -> bool,
    ) -> Option<Id> {
        let is_under = |slot| slot != top && (top == Slot::FIRST || self.is_within(slot, top));
        self.oldest(top, self.subtree(top).skip(1), members, matches, is_under)
            .map(|slot| self.id_of(slot))
    }

    /// The oldest node that is both in `scope` and among `members`. It goes through both in step
    /// and stops with the shorter, so neither a huge subtree nor a common name makes it slow.
    fn oldest(
        &self,
        top: Slot,
        scope: impl Iterator<Item = Slot>,
        members: Option<&Members>,
        is_member: impl Fn(Slot) -> bool,
        is_in_scope: impl Fn(Slot) -> bool,
    ) -> Option<Slot> {
        let rosters_know = self.flags[top].contains(Flags::IN_SCENE);
        let mut members = members.into_iter().flatten();
        let mut best: Option<(u32, Slot)> = None;
        for slot in scope {
            if rosters_know {
                let &(_, member) = members.next()?;
                if is_in_scope(member) {
                    return Some(member);
                }
            }
            if is_member(slot) {
                best = best.into_iter().chain([self.as_member(slot)]).min();
            }
        }
        best.map(|(_, slot)| slot)
    }

    fn ids(&self, members: Option<&Members>) -> impl Iterator<Item = Id> {
        members.into_iter().flatten().map(|&(_, slot)| self.id_of(slot))
    }

    fn name_of(&self, slot: Slot) -> Option<&str> {
        self.extras(slot)?.name.as_deref()
    }

    fn as_member(&self, slot: Slot) -> (u32, Slot) {
        (self.stamps.birth_order(self.id_of(slot)), slot)
    }

    fn relabel(&mut self, slot: Slot, change: impl FnOnce(&mut Self, Slot)) {
        let in_scene = self.flags[slot].contains(Flags::IN_SCENE);
        if in_scene {
            self.set_listed(slot, false);
        }
        change(self, slot);
        if in_scene {
            self.set_listed(slot, true);
        }
    }

    /// Enters a node in the rosters, or strikes it from them.
    #[inline]
    pub(super) fn set_listed(&mut self, slot: Slot, listed: bool) {
        let (member, links) = (self.as_member(slot), &self.links[slot]);
        if let Some(name) = links.extras.as_ref().and_then(|extras| extras.name.as_deref()) {
            list(&mut self.rosters.names, name, member, listed);
        }
        if let Some(tag) = links.tag {
            list(&mut self.rosters.tags, &tag, member, listed);
        }
        if links.mask != Mask::NONE {
            list(&mut self.rosters.masks, &links.mask, member, listed);
        }
    }
}
