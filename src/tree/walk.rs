//! The one traversal behind drawing, picking and queries, so that all three agree on order,
//! transforms and visibility. It goes over the whole tree, or only towards some candidates.

use super::appearance::Tint;
use super::enclosure::{EnclosureId, OUTERMOST};
use super::layer::{Basis, Lens, Plane};
use super::placement::Frame;
use super::pool::Column;
use super::sort::{depth_key, radix_sort};
use super::{Family, FamilyId, Flags, Hit, Id, Layer, Mask, Slot, Tree};
use std::ops::Range;

/// From this many children on, following their list through scattered memory is slow.
const MANY: u32 = 512;

/// Enough nodes to work on while one comes from memory.
const LOOKAHEAD: usize = 24;

pub(super) const ALL_ROWS: Range<i32> = i32::MIN..i32::MAX;

/// What a walk looks for.
#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub lens: &'a Lens,
    /// `None` is all of them.
    pub plane: Option<Plane>,
    pub sees_hidden: bool,
}

/// Which nodes a walk must reach. It may visit others too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Everything,
    /// Those in [`Scratch::candidates`].
    Candidates,
    /// Those, and everything under them.
    Subtrees,
}

/// What nodes get from the space that they are placed in.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    pub basis: Basis,
    pub frame: Frame,
    pub tint: Tint,
    pub enclosure: EnclosureId,
    camera_mask: Mask,
}

impl Inherited {
    pub fn new(basis: Basis, tint: Tint) -> Self {
        let frame = Frame::new(&basis.to_target);
        Self { basis, frame, tint, enclosure: OUTERMOST, camera_mask: Mask::DEFAULT }
    }
}

pub(super) trait Visitor {
    /// Visits siblings from `run`, back to front, and returns the first one that it finds to be
    /// [special](Flags::SPECIAL), if any, without visiting it. It may instead visit such a node
    /// and return a later one of any kind.
    #[inline(always)]
    fn visit_run(
        &mut self,
        tree: &Tree,
        run: &mut impl Iterator<Item = Slot>,
        from: &Inherited,
        sight: Sight,
    ) -> Option<Slot> {
        for slot in run {
            if tree.flags[slot].intersects(Flags::SPECIAL) {
                return Some(slot);
            }
            if tree.node(slot).visible || sight.sees_hidden {
                self.visit(slot, from);
            }
        }
        None
    }

    fn visit(&mut self, slot: Slot, from: &Inherited);

    /// What a node with effects, and its subtree, are visited from. `None` skips them.
    fn enclose(&mut self, _: Slot, from: &Inherited, _: Sight) -> Option<Inherited> {
        Some(*from)
    }

    /// Visits part of a node whose children stand between its rows. To all but drawing, the node
    /// is where its first row is.
    fn visit_rows(&mut self, slot: Slot, from: &Inherited, rows: Range<i32>) {
        if rows.start == ALL_ROWS.start {
            self.visit(slot, from);
        }
    }
}

impl<F: FnMut(Slot, &Inherited)> Visitor for F {
    #[inline(always)]
    fn visit(&mut self, slot: Slot, from: &Inherited) {
        self(slot, from);
    }
}

impl Flags {
    /// The walk itself must look at such a node before it is visited.
    pub(super) const SPECIAL: Self = Self::HAS_FAMILY
        .union(Self::CAMERA_MASK)
        .union(Self::GLOBAL_Z)
        .union(Self::CONTENT)
        .union(Self::EFFECTS);
}

/// Buffers that are kept between walks.
#[derive(Default)]
pub(super) struct Scratch {
    pub candidates: Vec<Slot>,
    pub hits: Vec<Hit>,
    walks: u64,
    ranked: Vec<Rank>,
    /// Runs of siblings that are not in their list's order, or are only some of it.
    runs: Vec<Slot>,
    by_depth: [Vec<(u32, Slot)>; 2],
    stack: Vec<Level>,
    /// For each node, the parent in whose `Family::lineup` it still has its place.
    pub lined_up: Column<Option<Slot>>,
}

/// Sorts by family and then in drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    family: FamilyId,
    z: i32,
    depth: u32,
    arrival: i64,
    slot: Slot,
}

/// A family's part in one walk.
#[derive(Clone, Copy, Default)]
pub(super) struct Chosen {
    walk: u64,
    whole: bool,
    start: u32,
    end: u32,
}

struct Level {
    from: Inherited,
    todo: Todo,
    /// Whether every descendant is wanted.
    whole: bool,
}

enum Todo {
    List {
        next: Option<Slot>,
        until: Option<Slot>,
    },
    Run(Range<usize>),
    /// A parent, which is due between its children.
    Own(Slot),
    /// Those of a parent's rows that are due between two of its children.
    Rows(Slot, Range<i32>),
}

/// Part of a family's list.
struct ListRun<'a> {
    next_siblings: &'a [std::cell::Cell<Option<Slot>>],
    next: Option<Slot>,
    until: Option<Slot>,
}

impl Iterator for ListRun<'_> {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        let slot = self.next.filter(|_| self.next != self.until)?;
        self.next = self.next_siblings[slot.index()].get();
        Some(slot)
    }
}

/// Siblings that may lie anywhere in memory.
struct SliceRun<'a> {
    tree: &'a Tree,
    rest: std::slice::Iter<'a, Slot>,
}

impl Iterator for SliceRun<'_> {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        if let Some(&ahead) = self.rest.as_slice().get(LOOKAHEAD) {
            self.tree.records.prefetch(ahead);
            self.tree.looks.prefetch(ahead);
            self.tree.flags.prefetch(ahead);
        }
        self.rest.next().copied()
    }
}

impl Sight<'_> {
    #[inline]
    fn admits(&self, plane: Plane, camera_mask: Mask) -> bool {
        self.plane.is_none_or(|wanted| wanted == plane)
            && self.lens.mask.is_none_or(|mask| mask.intersects(camera_mask))
    }
}

impl Tree {
    /// Every node that is shown, back to front, whether or not it has anything to draw.
    pub fn draw_order(&self) -> Vec<Id> {
        self.ordered(&mut self.scratch.borrow_mut(), Scope::Everything)
    }

    /// Those of `nodes` that are shown, and some of their ancestors, back to front.
    pub(crate) fn draw_order_of(&self, nodes: impl Iterator<Item = Id>) -> Vec<Id> {
        let scratch = &mut self.scratch.borrow_mut();
        scratch.candidates.clear();
        scratch.candidates.extend(nodes.filter(|&id| self.is_in_scene(id)).map(|id| id.slot));
        self.ordered(scratch, Scope::Candidates)
    }

    fn ordered(&self, scratch: &mut Scratch, scope: Scope) -> Vec<Id> {
        let mut found = Vec::new();
        let sight = Sight { lens: &self.world_lens(), plane: None, sees_hidden: false };
        self.walk(scratch, scope, sight, &mut |slot, from: &Inherited| {
            found.push((from.basis.plane, self.id_of(slot)))
        });
        self.sort_by_global_z(&mut found, |found| found.1);
        found.sort_by_key(|found| found.0);
        found.into_iter().map(|found| found.1).collect()
    }

    /// Turns a walk's order into the drawing order.
    #[inline]
    pub(super) fn sort_by_global_z<T>(&self, found: &mut [T], node: impl Fn(&T) -> Id) {
        if self.global_z_users > 0 {
            found.sort_by(|a, b| {
                self.global_z_of(node(a).slot).total_cmp(&self.global_z_of(node(b).slot))
            });
        }
    }

    /// Visits nodes back to front, global z aside.
    pub(super) fn walk(
        &self,
        scratch: &mut Scratch,
        scope: Scope,
        sight: Sight,
        visitor: &mut impl Visitor,
    ) {
        let origin = Inherited::new(sight.lens.origin(), Tint::NEUTRAL);
        self.walk_from(None, origin, scratch, scope, sight, visitor);
    }

    /// Starts at `top`, even if that is hidden or detached, or else at the root.
    pub(super) fn walk_from(
        &self,
        top: Option<Slot>,
        origin: Inherited,
        scratch: &mut Scratch,
        scope: Scope,
        sight: Sight,
        visitor: &mut impl Visitor,
    ) {
        scratch.walks += 1;
        scratch.runs.clear();
        if scope != Scope::Everything {
            self.choose_paths(scratch, scope);
        }
        let mut stack = std::mem::take(&mut scratch.stack);
        let root = Todo::List { next: top.is_none().then_some(Slot::FIRST), until: None };
        stack.push(Level { from: origin, todo: root, whole: scope == Scope::Everything });
        let mut reached = top;
        while let Some(Level { from, todo, whole }) = stack.last_mut() {
            let Some(slot) = reached
                .take()
                .or_else(|| self.work_through(todo, &scratch.runs, from, sight, visitor))
            else {
                stack.pop();
                continue;
            };
            if !(self.node(slot).visible || sight.sees_hidden || top == Some(slot)) {
                continue;
            }
            let (family, whole) = (self.family(slot), *whole);
            let layer = family.map_or(Layer::World, |family| family.layer);
            let adjusted;
            let around = match self.own_camera_mask(slot) {
                None if layer == Layer::World => &*from,
                mask => {
                    let basis = self.placing_basis(slot, layer, &from.basis, sight.lens);
                    adjusted = Inherited {
                        basis,
                        frame: Frame::new(&basis.to_target),
                        camera_mask: mask.unwrap_or(from.camera_mask),
                        enclosure: if layer == Layer::Screen { OUTERMOST } else { from.enclosure },
                        ..*from
                    };
                    &adjusted
                }
            };
            let enclosed;
            let around = if self.flags[slot].contains(Flags::EFFECTS) {
                let Some(inside) = visitor.enclose(slot, around, sight) else { continue };
                enclosed = inside;
                &enclosed
            } else {
                around
            };
            let plane = around.basis.plane;
            let is_seen = sight.admits(plane, around.camera_mask);
            let has_left_the_plane =
                plane != Plane::World && sight.plane.is_some_and(|wanted| wanted != plane);
            let Some(family) = family.filter(|family| family.len > 0 && !has_left_the_plane) else {
                if is_seen {
                    visitor.visit(slot, around);
                }
                continue;
            };
            let chosen = Some(family.chosen.get())
                .filter(|chosen| chosen.walk == scratch.walks)
                .unwrap_or_default();
            let whole = whole || chosen.whole;
            let basis = around.basis.then(self.node(slot));
            let tint = around.tint.below(self.node(slot));
            let inner = Inherited {
                basis,
                frame: Frame::new(&basis.to_target),
                tint,
                enclosure: around.enclosure,
                camera_mask: around.camera_mask,
            };
            match self.split_children(family, (!whole).then_some(chosen), scratch) {
                (behind, Todo::Run(run)) if family.y_sorted && is_seen && self.has_rows(slot) => {
                    let around = *around;
                    self.interleave(slot, run, &scratch.runs, |todo| {
                        let from = if matches!(todo, Todo::Rows(..)) { around } else { inner };
                        stack.push(Level { from, todo, whole });
                    });
                    stack.extend(behind.map(|todo| Level { from: inner, todo, whole }));
                }
                (None, mut in_front) => {
                    if is_seen {
                        visitor.visit(slot, around);
                    }
                    // Most parents have only leaves, and need never go on the stack.
                    reached =
                        self.work_through(&mut in_front, &scratch.runs, &inner, sight, visitor);
                    if reached.is_some() {
                        stack.push(Level { from: inner, todo: in_front, whole });
                    }
                }
                (Some(behind), in_front) => {
                    let own =
                        is_seen.then_some(Level { from: *around, todo: Todo::Own(slot), whole });
                    stack.push(Level { from: inner, todo: in_front, whole });
                    stack.extend(own);
                    stack.push(Level { from: inner, todo: behind, whole });
                }
            }
        }
        scratch.stack = stack;
    }

    fn has_rows(&self, slot: Slot) -> bool {
        self.content_of(slot).is_some_and(|content| content.row_in_front_of(0.0).is_some())
    }

    /// Gives `push` a parent's rows and its run of children in turn, front to back. Children with
    /// a z above zero are in front of every row.
    #[inline(never)]
    fn interleave(
        &self,
        parent: Slot,
        mut run: Range<usize>,
        runs: &[Slot],
        mut push: impl FnMut(Todo),
    ) {
        let (content, mut rows) = (self.content_of(parent), ALL_ROWS);
        for at in run.clone().rev() {
            let level = content.filter(|_| self.links[runs[at]].z == 0);
            let row = level.and_then(|rows| rows.row_in_front_of(self.node(runs[at]).position.y));
            if let Some(row) = row.filter(|&row| ALL_ROWS.start < row && row < rows.end) {
                push(Todo::Run(at + 1..run.end));
                push(Todo::Rows(parent, row..rows.end));
                (run.end, rows.end) = (at + 1, row);
            }
        }
        push(Todo::Run(run));
        push(Todo::Rows(parent, rows));
    }

    /// Goes through what is to do as far as its next special node.
    #[inline(never)]
    fn work_through(
        &self,
        todo: &mut Todo,
        runs: &[Slot],
        from: &Inherited,
        sight: Sight,
        visitor: &mut impl Visitor,
    ) -> Option<Slot> {
        match todo {
            Todo::Own(slot) => {
                visitor.visit(*slot, from);
                None
            }
            Todo::Rows(slot, rows) => {
                visitor.visit_rows(*slot, from, rows.clone());
                None
            }
            Todo::List { next, until } => {
                let mut run = ListRun {
                    next_siblings: self.next_siblings.as_slice(),
                    next: *next,
                    until: *until,
                };
                let special = self.advance(&mut run, from, sight, visitor);
                *next = run.next;
                special
            }
            Todo::Run(range) => {
                let mut run = SliceRun { tree: self, rest: runs[range.clone()].iter() };
                let special = self.advance(&mut run, from, sight, visitor);
                range.start = range.end - run.rest.len();
                special
            }
        }
    }

    #[inline(always)]
    fn advance(
        &self,
        run: &mut impl Iterator<Item = Slot>,
        from: &Inherited,
        sight: Sight,
        visitor: &mut impl Visitor,
    ) -> Option<Slot> {
        if sight.admits(from.basis.plane, from.camera_mask) {
            visitor.visit_run(self, run, from, sight)
        } else {
            run.find(|&slot| self.flags[slot].intersects(Flags::SPECIAL))
        }
    }

    /// The children to visit before their parent, if any, and those to visit after it.
    #[inline(always)]
    fn split_children(
        &self,
        family: &Family,
        only: Option<Chosen>,
        scratch: &mut Scratch,
    ) -> (Option<Todo>, Todo) {
        let is_behind = |slot: Slot| self.flags[slot].contains(Flags::BEHIND_PARENT);
        let run = match only {
            Some(chosen) => chosen.start as usize..chosen.end as usize,
            None if family.y_sorted => self.sort_by_depth(family, scratch),
            None if family.is_shuffled.get() && family.len >= MANY => self.line_up(family, scratch),
            None => {
                let first = self.first_in_order(family);
                let split = self.siblings_from(first).find(|&slot| !is_behind(slot));
                let behind = (split != first).then_some(Todo::List { next: first, until: split });
                return (behind, Todo::List { next: split, until: None });
            }
        };
        let split = run.start
            + scratch.runs[run.clone()].iter().take_while(|&&slot| is_behind(slot)).count();
        ((split > run.start).then_some(Todo::Run(run.start..split)), Todo::Run(split..run.end))
    }

    /// The children as a run, made from the last one: each step along a list must wait for the step
    /// before, but striking out those that have left and adding the newcomers need not.
    #[inline(never)]
    fn line_up(&self, family: &Family, scratch: &mut Scratch) -> Range<usize> {
        let (first, parent) = (self.first_in_order(family), Some(family.parent));
        let mut lineup = family.lineup.take();
        scratch.lined_up.grow_to(self.records.len());
        let lined_up = scratch.lined_up.as_slice();
        lineup.retain(|child| lined_up[child.index()] == parent);
        for newcomer in
            self.siblings_from(lineup.last().map_or(first, |&last| self.next_siblings[last].get()))
        {
            scratch.lined_up[newcomer] = parent;
            lineup.push(newcomer);
        }
        let start = scratch.runs.len();
        scratch.runs.extend_from_slice(&lineup);
        family.lineup.set(lineup);
        start..scratch.runs.len()
    }

    #[inline(never)]
    fn sort_by_depth(&self, family: &Family, scratch: &mut Scratch) -> Range<usize> {
        let (start, [keyed, spare]) = (scratch.runs.len(), &mut scratch.by_depth);
        let mut next = self.first_in_order(family);
        let last_z = family.last.get().map(|last| self.links[last].z);
        while let Some(first) = next {
            let z = self.links[first].z;
            let until = (Some(z) != last_z)
                .then(|| self.siblings_from(next).find(|&slot| self.links[slot].z != z))
                .flatten();
            let same_z = ListRun { next_siblings: self.next_siblings.as_slice(), next, until };
            keyed.clear();
            keyed.extend(same_z.map(|slot| (depth_key(self.node(slot).position.y), slot)));
            radix_sort(keyed, spare);
            scratch.runs.extend(keyed.iter().map(|pair| pair.1));
            next = until;
        }
        start..scratch.runs.len()
    }

    /// Gives each family on the way to a candidate the run of its children that lead to one.
    fn choose_paths(&self, scratch: &mut Scratch, scope: Scope) {
        let Scratch { candidates, ranked, runs, walks: walk, .. } = scratch;
        ranked.clear();
        let joins = |family: &Family| {
            let is_new = family.chosen.get().walk != *walk;
            if is_new {
                family.chosen.set(Chosen { walk: *walk, ..Chosen::default() });
            }
            is_new
        };
        for &candidate in candidates.iter() {
            let own = self.flags[candidate]
                .contains(Flags::HAS_FAMILY)
                .then(|| self.family(candidate))
                .flatten();
            let mut next = Some(candidate).filter(|_| own.is_none_or(joins));
            if let Some(own) = own.filter(|_| scope == Scope::Subtrees) {
                own.chosen.set(Chosen { whole: true, ..own.chosen.get() });
            }
            while let Some(slot) = next
                && let Some(id) = self.parents[slot]
            {
                let (family, links) = (&self.families[id], &self.links[slot]);
                let depth = if family.y_sorted { depth_key(self.node(slot).position.y) } else { 0 };
                ranked.push(Rank { family: id, z: links.z, depth, arrival: links.arrival, slot });
                next = joins(family).then_some(family.parent);
            }
        }
        ranked.sort_unstable();
        for siblings in ranked.chunk_by(|a, b| a.family == b.family) {
            let (chosen, start) = (&self.families[siblings[0].family].chosen, runs.len() as u32);
            runs.extend(siblings.iter().map(|rank| rank.slot));
            chosen.set(Chosen { start, end: runs.len() as u32, ..chosen.get() });
        }
    }
}
