//! All of a scene's running actions.
//!
//! A frame first glides every node whose actions reach no boundary in it. The rest go through a
//! queue in order of time, each node's actions in step with one another.

use super::op::Signal;
use super::timeline::Timeline;
use super::{Action, EVENT_BUDGET, SLACK, seconds};
use crate::callback::CallbackId;
use crate::memory::prefetch;
use crate::tree::{Id, Tree};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

/// Names one running action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionId {
    node: Id,
    serial: u64,
}

/// Some running actions. It converts from an [`ActionId`] for that one, from a node's [`Id`] for
/// all of the node's, and from `(node, tag)` for those of the node's that have that tag.
#[derive(Clone, Copy, Debug)]
pub struct Which {
    node: Id,
    serial: Option<u64>,
    tag: Option<i32>,
}

impl From<ActionId> for Which {
    fn from(id: ActionId) -> Self {
        Self { node: id.node, serial: Some(id.serial), tag: None }
    }
}

impl<T> From<Id<T>> for Which {
    fn from(node: Id<T>) -> Self {
        Self { node: node.untyped(), serial: None, tag: None }
    }
}

impl<T> From<(Id<T>, i32)> for Which {
    fn from((node, tag): (Id<T>, i32)) -> Self {
        Self { tag: Some(tag), ..node.into() }
    }
}

impl Which {
    fn includes(&self, timeline: &Timeline) -> bool {
        self.serial.is_none_or(|serial| serial == timeline.serial)
            && self.tag.is_none_or(|tag| Some(tag) == timeline.details.tag)
    }
}

/// One node's actions, oldest first. There is at least one.
struct Track {
    node: Id,
    timelines: SmallVec<[Timeline; 1]>,
}

impl Track {
    /// Brings it to the scene time `end` if no boundary is in the way, and returns whether it did.
    #[inline(always)]
    fn glide(&mut self, tree: &mut Tree, end: f64) -> bool {
        let (node, pace) = (self.node, tree.pace(self.node));
        match self.timelines.as_mut_slice() {
            [only] if only.is_clear_until(end + SLACK, pace) => only.glide(tree, node, end, pace),
            several
                if several.iter().all(|timeline| timeline.is_clear_until(end + SLACK, pace)) =>
            {
                // An earlier one may have removed the node.
                several
                    .iter_mut()
                    .for_each(|timeline| timeline.glide(tree, node, end, tree.pace(node)));
            }
            _ => return false,
        }
        true
    }
}

/// A closure that an action has reached.
pub(crate) struct Due {
    pub callback: CallbackId,
    /// The scene time at which it was reached.
    pub at: f64,
    pub cue: Option<Rc<str>>,
    pub progress: f32,
}

/// The bits of a time that is not negative, which sort as it does; age; and the node's index.
type Appointment = (u64, u64, usize);

#[derive(Clone, Copy, Default)]
struct Entry {
    track: Option<u32>,
    /// Any other appointment for this node in the queue is out of date.
    queued_for: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Actions {
    tracks: Vec<Track>,
    /// By the index of a node.
    entries: Vec<Entry>,
    /// The appointments made by the frame's glide, soonest last, and those made since.
    planned: Vec<Reverse<Appointment>>,
    queue: BinaryHeap<Reverse<Appointment>>,
    /// Started since the frame's glide, and so not in the queue yet.
    fresh: Vec<ActionId>,
    frame_end: f64,
    budget: usize,
    serials: u64,
    /// The closures of actions that have ended.
    pub released: Vec<CallbackId>,
}

impl Actions {
    pub fn len(&self) -> usize {
        self.tracks.iter().map(|track| track.timelines.len()).sum()
    }

    /// `now` is the scene time at which it begins. Nothing runs on a node that has been removed.
    pub fn start(&mut self, tree: &mut Tree, node: Id, action: Action, now: f64) -> ActionId {
        self.serials += 1;
        let id = ActionId { node, serial: self.serials };
        if tree.contains(node) {
            tree.watch(node);
            self.entries.resize(self.entries.len().max(node.index() + 1), Entry::default());
            let track = *self.entries[node.index()].track.get_or_insert_with(|| {
                self.tracks.push(Track { node, timelines: SmallVec::new() });
                self.tracks.len() as u32 - 1
            });
            self.tracks[track as usize].timelines.push(Timeline::new(id.serial, action, now));
            self.fresh.push(id);
        }
        id
    }

    fn track_of(&self, node: Id) -> Option<usize> {
        Some(self.entries.get(node.index())?.track? as usize)
            .filter(|&track| self.tracks[track].node == node)
    }

    fn timeline(&mut self, id: ActionId) -> Option<&mut Timeline> {
        let track = self.track_of(id.node)?;
        self.tracks[track].timelines.iter_mut().rfind(|timeline| timeline.serial == id.serial)
    }

    fn selected(&mut self, which: Which) -> impl Iterator<Item = &mut Timeline> {
        let track = self.track_of(which.node).map(|track| &mut self.tracks[track].timelines);
        track.into_iter().flatten().filter(move |timeline| which.includes(timeline))
    }

    /// Adds to the end of an action that has not begun.
    pub fn append(&mut self, id: ActionId, next: Action) {
        if let Some(timeline) = self.timeline(id) {
            let action = &mut timeline.details.action;
            *action = std::mem::replace(action, Action { ops: Vec::new() }).then(next);
        }
    }

    /// Makes a closure live as long as the action, and with `hears_cues`, hear its cues.
    pub fn adopt(&mut self, id: ActionId, callback: CallbackId, hears_cues: bool) {
        match self.timeline(id) {
            Some(Timeline { details, .. }) => {
                details.callbacks.push(callback);
                details.on_cue = if hears_cues { Some(callback) } else { details.on_cue };
            }
            None => self.released.push(callback),
        }
    }

    pub fn set_tag(&mut self, id: ActionId, tag: i32) {
        if let Some(timeline) = self.timeline(id) {
            timeline.details.tag = Some(tag);
        }
    }

    /// Changes either or both of whether they are paused and how fast they run.
    pub fn adjust(&mut self, which: Which, is_paused: Option<bool>, speed: Option<f32>) {
        for Timeline { rate, details, .. } in self.selected(which) {
            details.is_paused = is_paused.unwrap_or(details.is_paused);
            details.speed =
                speed.map_or(details.speed, |speed| (seconds(speed) as f32).min(f32::MAX));
            *rate = if details.is_paused { 0.0 } else { details.speed };
        }
    }

    pub fn is_running(&self, which: Which) -> bool {
        self.track_of(which.node).is_some_and(|track| {
            self.tracks[track].timelines.iter().any(|timeline| which.includes(timeline))
        })
    }

    pub fn stop(&mut self, tree: &mut Tree, which: Which) {
        self.selected(which).for_each(|timeline| timeline.abandon(tree));
        if let Some(track) = self.track_of(which.node) {
            self.discard(track, |timeline| which.includes(timeline));
        }
    }

    fn discard(&mut self, track: usize, is_over: impl Fn(&Timeline) -> bool) {
        self.tracks[track].timelines.retain(|timeline| {
            let stays = !is_over(timeline);
            if !stays {
                self.released.append(&mut timeline.details.callbacks);
            }
            stays
        });
        if self.tracks[track].timelines.is_empty() {
            self.entries[self.tracks.swap_remove(track).node.index()] = Entry::default();
            if let Some(moved) = self.tracks.get(track) {
                self.entries[moved.node.index()].track = Some(track as u32);
            }
        }
    }

    /// Starts on a frame that ends at the scene time `end`. [`next_due`](Self::next_due) does the rest.
    pub fn begin_frame(&mut self, tree: &mut Tree, end: f64) {
        (self.frame_end, self.budget) = (end, EVENT_BUDGET + 16 * self.tracks.len());
        self.fresh.clear();
        for index in 0..self.tracks.len() {
            if !self.tracks[index].glide(tree, end) {
                self.enqueue(index, self.next_stop(index, tree.pace(self.tracks[index].node)));
            }
        }
        self.planned.extend(self.queue.drain());
        self.planned.sort_unstable();
    }

    /// The scene time that a node's actions can all be brought to.
    fn next_stop(&self, track: usize, pace: f32) -> f64 {
        self.tracks[track]
            .timelines
            .iter()
            .map(|timeline| timeline.due(pace))
            .fold(self.frame_end, f64::min)
    }

    fn enqueue(&mut self, track: usize, time: f64) {
        let Track { node, timelines } = &self.tracks[track];
        let queued_for = &mut self.entries[node.index()].queued_for;
        if queued_for.is_none_or(|sooner| time.to_bits() < sooner) {
            *queued_for = Some(time.to_bits());
            self.queue.push(Reverse((time.to_bits(), timelines[0].serial, node.index())));
        }
    }

    /// Runs actions until one reaches a closure, or all have reached the end of the frame.
    pub fn next_due(&mut self, tree: &mut Tree) -> Option<Due> {
        while let Some(id) = self.fresh.pop() {
            // One that takes no time waits for the next frame, or `call`s that each start another
            // would never let this one end.
            let start = self
                .timeline(id)
                .filter(|timeline| !timeline.is_instant())
                .map(|timeline| timeline.at);
            if let Some((track, start)) = self.track_of(id.node).zip(start) {
                self.enqueue(track, start);
            } else {
                let end = self.frame_end;
                self.timeline(id).into_iter().for_each(|timeline| timeline.at = end + 2.0 * SLACK);
            }
        }
        while let Some(Reverse((time, _, index))) = self.pop_appointment() {
            let entry = &mut self.entries[index];
            if let Some(track) = entry.queued_for.take_if(|queued| *queued == time).and(entry.track)
                && let Some(due) = self.step(tree, track as usize)
            {
                return Some(due);
            }
        }
        None
    }

    /// The soonest appointment. A track, its details and its ops are three waits for memory, one
    /// after another, so each is asked for while earlier appointments are being kept.
    fn pop_appointment(&mut self) -> Option<Reverse<Appointment>> {
        let Some(&planned) =
            self.planned.last().filter(|&planned| Some(planned) > self.queue.peek())
        else {
            return self.queue.pop();
        };
        self.planned.pop();
        let ahead = |turns: usize| {
            Some(&self.entries[self.planned.get(self.planned.len().checked_sub(turns)?)?.0.2])
        };
        let track = |turns: usize| Some(&self.tracks[ahead(turns)?.track? as usize]);
        ahead(8).into_iter().for_each(prefetch);
        track(6).into_iter().for_each(prefetch);
        track(4).into_iter().for_each(|track| prefetch(&*track.timelines[0].details));
        track(2)
            .into_iter()
            .flat_map(|track| track.timelines[0].details.action.ops.iter().take(12))
            .for_each(prefetch);
        Some(planned)
    }

    /// Takes a node's actions to their next stop, and over it.
    fn step(&mut self, tree: &mut Tree, track: usize) -> Option<Due> {
        let (node, end) = (self.tracks[track].node, self.frame_end);
        let Some(budget) = self.budget.checked_sub(1) else {
            self.tracks[track].timelines.iter_mut().for_each(|timeline| timeline.at = end);
            return None;
        };
        self.budget = budget;
        let at = self.next_stop(track, tree.pace(node));
        let timelines = &mut self.tracks[track].timelines;
        let is_due = |timeline: &Timeline, pace| timeline.due(pace) <= at + SLACK;
        let approach = |timeline: &mut Timeline| {
            let pace = tree.pace(node);
            timeline
                .approach(tree, node, at, pace, is_due(timeline, pace))
                .err()
                .map(|signal| (signal, timeline.details.on_cue))
        };
        let signal = timelines.iter_mut().find_map(approach).or_else(|| {
            timelines.iter_mut().find_map(|timeline| {
                let signal = is_due(timeline, tree.pace(node))
                    .then(|| timeline.cross(tree, node).err())??;
                Some((signal, timeline.details.on_cue))
            })
        });
        self.discard(track, Timeline::is_done);
        if let Some(track) =
            self.track_of(node).filter(|&track| !self.tracks[track].glide(tree, end))
        {
            let pace = tree.pace(node);
            if self.tracks[track]
                .timelines
                .iter()
                .any(|timeline| timeline.at < end || timeline.due(pace) <= end + SLACK)
            {
                self.enqueue(track, self.next_stop(track, pace));
            }
        }
        match signal? {
            (Signal::Hook(callback, progress), _) => {
                Some(Due { callback, at, cue: None, progress })
            }
            (Signal::Cue(name), on_cue) => {
                Some(Due { callback: on_cue?, at, cue: Some(name), progress: 1.0 })
            }
        }
    }
}
