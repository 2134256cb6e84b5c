//! Whether a node takes part in the game and how fast its time runs, both handed down the tree.

use super::{Flags, Id, Slot, Tree};
use std::any::{Any, TypeId};

/// A step in a node's or a scene's life.
///
/// Each step goes through a whole subtree, parents first, before the next one starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifecycle {
    /// It has come on stage, or a transition has started to bring it there.
    #[doc(alias = "onEnter")]
    Enter,
    /// Any transition that brought it is over.
    #[doc(alias = "onEnterTransitionDidFinish")]
    EnterFinished,
    /// It is about to leave, or a transition has started to take it away.
    #[doc(alias = "onExitTransitionDidStart")]
    ExitStarted,
    /// It has left: detached, removed or covered by another scene.
    #[doc(alias = "onExit")]
    Exit,
    /// It has been removed, or its scene has ended while it was part of it.
    Cleanup,
}

/// News of a watched node, for whoever keeps its callbacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Lifecycle(Lifecycle),
    PaceChanged,
    Resized,
    /// Its data of this type may have changed.
    Edited(TypeId),
}

impl Tree {
    /// Stops or restarts one node's actions, timers, updates and input. Its children go on.
    #[doc(alias = "pause", alias = "resume")]
    #[track_caller]
    pub fn set_paused<T>(&mut self, id: Id<T>, paused: bool) {
        let slot = self.slot(id);
        self.flags[slot].set(Flags::PAUSED, paused);
        self.notify(slot, Notice::PaceChanged);
    }

    /// As [`set_paused`](Self::set_paused), for the node and all that is or comes to be under it.
    #[track_caller]
    pub fn set_subtree_paused<T>(&mut self, id: Id<T>, paused: bool) {
        let slot = self.slot(id);
        self.extras_mut(slot).pauses_subtree = paused;
        self.inherit(slot);
    }

    /// Whether the node is paused, lies in a paused subtree or is out of the scene.
    pub fn is_paused<T>(&self, id: Id<T>) -> bool {
        !self.is_in_scene(id)
            || self.flags[id.slot].intersects(Flags::PAUSED | Flags::IN_PAUSED_SUBTREE)
    }

    /// The node's own [time scale](Self::set_time_scale).
    #[track_caller]
    pub fn time_scale<T>(&self, id: Id<T>) -> f32 {
        self.extras(self.slot(id)).and_then(|extras| extras.time_scale).unwrap_or(1.0)
    }

    /// Makes time run faster or slower for the actions, timers and updates of a whole subtree.
    /// Scales multiply down the tree. One that is negative or not finite counts as zero.
    #[track_caller]
    pub fn set_time_scale<T>(&mut self, id: Id<T>, scale: f32) {
        let slot = self.slot(id);
        self.extras_mut(slot).time_scale =
            Some(if scale.is_finite() { scale.max(0.0) } else { 0.0 });
        self.inherit(slot);
    }

    /// Seconds of the node's time to each second of the scene's.
    #[inline(always)]
    pub(crate) fn pace(&self, id: Id) -> f32 {
        let runs = self.is_readable(id) && !self.flags[id.slot].contains(Flags::PAUSED);
        if runs { self.rates[id.slot] } else { 0.0 }
    }

    /// Brings a subtree in line with what its parent hands down, going no deeper than it must.
    pub(super) fn inherit(&mut self, top: Slot) {
        let mut next = Some(top);
        while let Some(slot) = next {
            next = if self.inherit_one(slot) {
                self.next_in_subtree(slot, top)
            } else {
                self.next_past(slot, top)
            };
        }
    }

    /// Returns whether anything changed.
    #[inline(always)]
    pub(super) fn inherit_one(&mut self, slot: Slot) -> bool {
        const HANDED_DOWN: Flags = Flags::IN_SCENE.union(Flags::IN_PAUSED_SUBTREE);
        let old = self.flags[slot];
        let (mut handed, mut rate) = match self.parent_slot(slot) {
            Some(parent) if !old.contains(Flags::REMOVED) => {
                (self.flags[parent] & HANDED_DOWN, self.rates[parent])
            }
            None if slot == Slot::FIRST => (Flags::IN_SCENE, 1.0),
            _ => (Flags::empty(), 0.0),
        };
        if let Some(extras) = self.extras(slot) {
            rate = (rate * extras.time_scale.unwrap_or(1.0)).min(f32::MAX);
            if extras.pauses_subtree {
                (handed, rate) = (handed | Flags::IN_PAUSED_SUBTREE, 0.0);
            }
        }
        if (old & HANDED_DOWN, self.rates[slot]) == (handed, rate) {
            return false;
        }
        if (old ^ handed).contains(Flags::IN_SCENE) {
            self.set_listed(slot, handed.contains(Flags::IN_SCENE));
            self.mark(slot);
        }
        (self.flags[slot], self.rates[slot]) = ((old - HANDED_DOWN) | handed, rate);
        self.notify(slot, Notice::PaceChanged);
        true
    }

    /// Asks for notices about a node from now on.
    pub(crate) fn watch(&mut self, id: Id) {
        if let Some(slot) = self.live_slot(id) {
            self.flags[slot].insert(Flags::WATCHED);
        }
    }

    pub(crate) fn is_watched(&self, id: Id) -> bool {
        self.flags[id.slot].contains(Flags::WATCHED)
    }

    #[inline]
    pub(crate) fn has_notices(&self) -> bool {
        !(self.notices.is_empty() && self.starters.is_empty())
    }

    pub(crate) fn ask_to_start(&mut self, id: Id, starter: impl Any) {
        self.starters.push_back((id, Box::new(starter)));
    }

    pub(crate) fn next_starter<S: Any>(&mut self) -> Option<(Id, Box<S>)> {
        let (id, starter) = self.starters.pop_front()?;
        Some((id, starter.downcast().ok()?))
    }

    /// Whether a behaviour has yet to start or to hear of an edit.
    pub(crate) fn has_waiting_behaviours(&self) -> bool {
        !self.starters.is_empty()
            || self
                .notices
                .iter()
                .any(|(_, notice)| matches!(notice, Notice::Edited(_) | Notice::Resized))
    }

    pub(crate) fn next_notice(&mut self) -> Option<(Id, Notice)> {
        self.notices.pop_front()
    }

    #[inline]
    pub(super) fn notify(&mut self, slot: Slot, notice: Notice) {
        if self.flags[slot].contains(Flags::WATCHED) {
            self.notices.push_back((self.id_of(slot), notice));
        }
    }

    /// Gives notice of a step to one node, whether or not it is due.
    pub(crate) fn announce_to(&mut self, id: Id, step: Lifecycle) {
        self.notify(self.slot(id), Notice::Lifecycle(step));
    }

    /// Gives notice of a step in the scene's own life.
    pub(crate) fn announce(&mut self, step: Lifecycle) {
        self.announce_below(Slot::FIRST, step);
    }

    #[inline]
    pub(super) fn announce_below(&mut self, top: Slot, step: Lifecycle) {
        let mut next = Some(top);
        while let Some(slot) = next {
            self.notify(slot, Notice::Lifecycle(step));
            next = self.next_in_subtree(slot, top);
        }
    }

    #[inline]
    pub(super) fn announce_exit(&mut self, top: Slot) {
        if self.flags[top].contains(Flags::IN_SCENE) {
            self.announce_below(top, Lifecycle::ExitStarted);
            self.announce_below(top, Lifecycle::Exit);
        }
    }
}
