//! Laying out: sizes are gathered from the leaves up, and then room is handed down.

use super::place::Spot;
use super::{Justify, Overwritten, Place, Seen, Stack, finite_or_zero};
use crate::geometry::Rect;
use crate::tree::{Layer, Notice, Slot, Tree};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{replace, take};

/// A label that wraps to a new width changes height, which takes another round.
const MOST_ROUNDS: usize = 8;

#[derive(Default)]
pub(super) struct Scratch {
    touched: Vec<Slot>,
    /// Both hold depths with their slots, and may hold one twice.
    upwards: BinaryHeap<(usize, Slot)>,
    downwards: BinaryHeap<Reverse<(usize, Slot)>>,
    members: Vec<Slot>,
    /// A stack's columns, and its rows.
    tracks: [Vec<Track>; 2],
}

#[derive(Clone, Copy, Default)]
struct Track {
    start: f32,
    length: f32,
    grow: f32,
}

/// A node's share of its parent.
struct Room {
    /// What fractions are of.
    whole: Rect,
    /// In a stack: its cell, where it goes in that, and the axes on which it fills it.
    cell: Option<(Rect, Vec2, [bool; 2])>,
}

impl Tree {
    /// Brings every [`Place`] and [`Stack`] up to date, and returns whether any needed it.
    ///
    /// A running game does this after each input event, before [`Scene::update`](crate::Scene::update)
    /// and before drawing. Call it to read the results in the code that made the change.
    pub fn lay_out(&mut self) -> bool {
        if !self.changes.get_mut().is_tracking() {
            return false;
        }
        let mut scratch = take(&mut self.layouts.scratch);
        let mut rounds = 0;
        while rounds < MOST_ROUNDS && self.gather_changes(&mut scratch) {
            self.measure(&mut scratch);
            self.hand_down(&mut scratch);
            rounds += 1;
        }
        self.layouts.scratch = scratch;
        rounds > 0
    }

    fn gather_changes(&mut self, scratch: &mut Scratch) -> bool {
        self.changes().take_touched(&mut scratch.touched);
        scratch.touched.retain(|&slot| self.look_again(slot));
        while let Some(id) = self.layouts.stale.pop() {
            scratch.touched.extend(self.live_slot(id));
        }
        scratch
            .upwards
            .extend(scratch.touched.iter().map(|&slot| (self.lineage(slot).count(), slot)));
        !scratch.upwards.is_empty()
    }

    /// Returns whether the game has changed anything that layout depends on.
    fn look_again(&mut self, slot: Slot) -> bool {
        let now = Seen::of(self.node(slot), self.parent_slot(slot));
        let Some(tracked) = self.tracked_mut(slot) else { return false };
        let old = replace(&mut tracked.seen, now);
        tracked.placed_at.take_if(|_| now.parent != old.parent);
        tracked.given = Vec2::select(now.size.cmpeq(old.size), tracked.given, now.size);
        [now.size, now.scale, now.anchor] != [old.size, old.scale, old.anchor]
            || (now.visible, now.parent) != (old.visible, old.parent)
    }

    fn measure(&mut self, scratch: &mut Scratch) {
        let mut last = None;
        while let Some((depth, slot)) = scratch.upwards.pop() {
            if last.replace(slot) == Some(slot) {
                continue;
            }
            if let Some(stack) = self.stack_of(slot) {
                self.track(slot).natural = self.fill_tracks(slot, &stack, scratch);
            }
            if let Some(parent) = self.parent_slot(slot).filter(|&it| self.stack_of(it).is_some()) {
                scratch.upwards.push((depth - 1, parent));
            }
            scratch.downwards.push(Reverse((depth, slot)));
        }
    }

    fn hand_down(&mut self, scratch: &mut Scratch) {
        let mut last = None;
        while let Some(Reverse((depth, slot))) = scratch.downwards.pop() {
            if last.replace(slot) == Some(slot) {
                continue;
            }
            if !self.is_arranged(slot) {
                let whole = self.area_for(slot);
                self.fit(slot, Room { whole, cell: None });
            }
            let size = finite_or_zero(self.node(slot).content_size);
            if let Some(stack) = self.stack_of(slot) {
                self.arrange(slot, &stack, size, scratch);
            }
            let is_resized = self.track(slot).settled_size.replace(size) != Some(size);
            if is_resized {
                self.notify(slot, Notice::Resized);
            }
            if is_resized || self.stack_of(slot).is_some() {
                let follows = |&child: &Slot| {
                    self.tracked(child).is_some_and(|it| {
                        is_resized && it.place.is_some() || it.settled_size != Some(it.seen.size)
                    })
                };
                let children = self.child_slots(slot).filter(follows);
                scratch.downwards.extend(children.map(|child| Reverse((depth + 1, child))));
            }
        }
    }

    fn place_of(&self, slot: Slot) -> Place {
        self.tracked(slot).and_then(|tracked| tracked.place).unwrap_or_default()
    }

    fn is_in_flow(&self, slot: Slot) -> bool {
        self.place_of(slot).spot.is_none() && !self.tracked(slot).is_some_and(|it| it.is_internal)
    }

    /// Whether it is a member of a stack.
    pub(super) fn is_arranged(&self, slot: Slot) -> bool {
        self.is_in_flow(slot)
            && self.parent_slot(slot).is_some_and(|parent| self.stack_of(parent).is_some())
    }

    fn area_for(&mut self, slot: Slot) -> Rect {
        let is_on_screen = self.family(slot).is_some_and(|family| family.layer == Layer::Screen);
        let Some(place) = self.track(slot).place else { return Rect::default() };
        let parent = self.parent_slot(slot).filter(|_| !place.in_view && !is_on_screen);
        let own_area = parent.and_then(|parent| {
            let size = finite_or_zero(self.node(parent).content_size);
            let tracked = self.track(parent);
            let is_laid_out = tracked.stack.is_some()
                || tracked.place.is_some_and(|it| it.fractions() != [None; 2]);
            (size != Vec2::ZERO || is_laid_out).then(|| Rect::from_corners(Vec2::ZERO, size))
        });
        own_area.unwrap_or(self.view.visible_rect())
    }

    /// Finds a stack's members and the room that they ask for, and returns its own natural size.
    fn fill_tracks(&mut self, slot: Slot, stack: &Stack, scratch: &mut Scratch) -> Vec2 {
        let Scratch { members, tracks, .. } = scratch;
        members.clear();
        members.extend(self.child_slots(slot).filter(|&child| self.is_in_flow(child)));
        // Hidden children are tracked too, to be noticed when they show.
        members.retain(|&child| self.track(child).seen.visible);
        tracks.iter_mut().for_each(Vec::clear);
        for (index, &member) in members.iter().enumerate() {
            let (place, tracked) = (self.place_of(member), self.track(member));
            let wanted = place.limit(tracked.wanted_size()) * tracked.seen.scale.abs();
            for (axis, at) in stack.cell_of(index).into_iter().enumerate() {
                let grow = if stack.is_across(axis) { 0.0 } else { place.grow.max(0.0) };
                let is_elastic = place.fractions()[axis].is_some();
                let length =
                    if is_elastic { 0.0 } else { wanted[axis] } + place.margin.size()[axis];
                if at == tracks[axis].len() {
                    tracks[axis].push(Track::default());
                }
                let track = &mut tracks[axis][at];
                (track.length, track.grow) = (track.length.max(length), track.grow.max(grow));
            }
        }
        let lengths = [0, 1].map(|axis| span(&tracks[axis], stack.gap[axis]));
        finite_or_zero(Vec2::from(lengths) + stack.padding.size())
    }

    fn arrange(&mut self, slot: Slot, stack: &Stack, size: Vec2, scratch: &mut Scratch) {
        self.fill_tracks(slot, stack, scratch);
        let Scratch { members, tracks, .. } = scratch;
        let whole = stack.padding.inside(Rect::from_corners(Vec2::ZERO, size));
        for (axis, tracks) in tracks.iter_mut().enumerate() {
            for (index, &member) in members.iter().enumerate() {
                let place = self.place_of(member);
                if let Some(fraction) = place.fractions()[axis] {
                    let length = place.limit(place.margin.inside(whole).size() * fraction);
                    let track = &mut tracks[stack.cell_of(index)[axis]];
                    track.length = track.length.max(length[axis] + place.margin.size()[axis]);
                }
            }
            share_out(tracks, whole.size()[axis], stack, axis);
        }
        let lead = Vec2::new(stack.justify_x.lead(), 1.0 - stack.justify_y.lead());
        for (index, &member) in members.iter().enumerate() {
            let [column, row] = [0, 1].map(|axis| tracks[axis][stack.cell_of(index)[axis]]);
            let (left, top) = (whole.min.x + column.start, whole.max.y - row.start);
            let cell = Rect::new(left, top - row.length, column.length, row.length);
            let grows = self.place_of(member).grow > 0.0;
            let fills = [0, 1].map(|axis| {
                stack.justify(axis) == Justify::Stretch || grows && !stack.is_across(axis)
            });
            self.fit(member, Room { whole, cell: Some((cell, lead, fills)) });
        }
    }

    /// Gives one node its size, scale and position.
    fn fit(&mut self, slot: Slot, room: Room) {
        let (place, old) = (self.place_of(slot), *self.node(slot));
        let whole = place.margin.inside(room.whole);
        let area = room.cell.map_or(whole, |(cell, ..)| place.margin.inside(cell));
        let (mut size, mut scale) = (self.track(slot).wanted_size(), finite_or_zero(old.scale));
        // On an axis where layout decides the size, the game's scale is only for show.
        let mut reach = scale;
        for axis in 0..2 {
            if let Some(fraction) = place.fractions()[axis] {
                (size[axis], reach[axis]) = (whole.size()[axis] * fraction.max(0.0), 1.0);
            } else if room.cell.is_some_and(|(.., fills)| fills[axis]) {
                (size[axis], reach[axis]) = (area.size()[axis], 1.0);
            }
        }
        size = finite_or_zero(place.limit(size));
        if let Some(most) = place.max_scale.filter(|_| size != Vec2::ZERO) {
            let ratios = Vec2::select(size.cmpeq(Vec2::ZERO), Vec2::MAX, area.size() / size.abs());
            scale = finite_or_zero(Vec2::splat(ratios.min_element().min(most)));
            reach = scale;
            if place.expands && scale.x > 0.0 {
                size = finite_or_zero(place.limit(area.size() / scale));
            }
        }
        let wraps = place.width.is_some() && size.x != old.content_size.x;
        let wrapped = wraps.then(|| self.extras_mut(slot).content.as_mut()?.wrap(size.x)).flatten();
        if let Some(height) = wrapped.filter(|_| place.height.is_none()) {
            (size.y, self.unsettle(slot).given.y) = (height, height);
        }
        let mut node = old;
        (node.content_size, node.scale) = (size, scale);
        let pivot = match room.cell.map(|(_, lead, _)| Spot::Align(lead)).or(place.spot) {
            Some(Spot::At(fraction)) => Some(area.point_at(fraction)),
            Some(Spot::Align(fraction)) => {
                let around = [-node.anchor, 1.0 - node.anchor].map(|corner| corner * size * reach);
                let own = Rect::from_corners(around[0], around[1]);
                Some(area.point_at(fraction) - own.point_at(fraction))
            }
            None => None,
        };
        let pivot = pivot.map(|pivot| pivot + place.offset).filter(|it| it.is_finite());
        let own_pivot = pivot.filter(|_| room.cell.is_none() && !node.ignore_anchor);
        let last = replace(&mut self.track(slot).placed_at, own_pivot);
        if let Some(pivot) = pivot.filter(|&pivot| last != Some(pivot)) {
            node.set_pivot(pivot);
        }
        if node != old {
            *self.node_mut(slot) = node;
            let tracked = self.track(slot);
            Overwritten::note(&mut tracked.position, old.position, node.position);
            Overwritten::note(&mut tracked.scale, old.scale, node.scale);
        }
        self.track(slot).seen = Seen::of(&node, self.parent_slot(slot));
    }
}

fn span(tracks: &[Track], gap: f32) -> f32 {
    let gaps = tracks.len().saturating_sub(1) as f32 * gap;
    tracks.iter().map(|track| track.length).sum::<f32>() + gaps
}

/// Sets where each column or row starts, and lengthens those that take spare room.
fn share_out(tracks: &mut [Track], room: f32, stack: &Stack, axis: usize) {
    let (justify, mut gap) = (stack.justify(axis), stack.gap[axis]);
    let weights: f32 = tracks.iter().map(|track| track.grow).sum();
    if stack.is_across(axis) {
        tracks.iter_mut().for_each(|track| track.length = room);
    } else if weights > 0.0 {
        tracks.iter_mut().filter(|track| track.grow > 0.0).for_each(|track| track.length = 0.0);
    } else if justify == Justify::Stretch {
        level(tracks, room - span(tracks, gap));
    }
    let spare = room - span(tracks, gap);
    let mut start = 0.0;
    if weights > 0.0 {
        tracks.iter_mut().for_each(|track| track.length += spare.max(0.0) * track.grow / weights);
    } else if justify == Justify::Spread && tracks.len() > 1 {
        gap += spare.max(0.0) / (tracks.len() - 1) as f32;
    } else {
        start = spare * justify.lead();
    }
    for track in tracks {
        track.start = start;
        start += track.length + gap;
    }
}

/// Gives spare room to the shortest first, so that they come out equal if they can.
fn level(tracks: &mut [Track], spare: f32) {
    let mut length = f32::MAX;
    loop {
        let short = tracks.iter().filter(|track| track.length <= length);
        let (count, sum) =
            short.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + it.length));
        let shared = (sum + spare.max(0.0)) / count;
        if !(shared.is_finite() && shared < length) {
            break;
        }
        length = shared;
    }
    if spare > 0.0 {
        tracks.iter_mut().for_each(|track| track.length = track.length.max(length));
    }
}
