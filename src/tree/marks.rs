//! Which nodes have changed.

use super::{Slot, Tree};
use std::cell::RefMut;
use std::collections::VecDeque;

/// A set of slots that is cheap to add to and costs nothing to go through when it is empty.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    /// Every word that is not zero, oldest first. Some may have become zero since.
    queue: VecDeque<u32>,
}

#[inline(always)]
fn word_and_bit(slot: Slot) -> (usize, u64) {
    (slot.index() / 64, 1 << (slot.index() % 64))
}

/// The baseline x86 has no instruction for this, and in a resting world most words have one bit.
#[inline(always)]
fn count(bits: u64) -> usize {
    if bits & bits.wrapping_sub(1) == 0 {
        usize::from(bits != 0)
    } else {
        bits.count_ones() as usize
    }
}

#[inline(always)]
fn unpack(word: usize, mut bits: u64, slots: &mut Vec<Slot>) {
    while bits != 0 {
        slots.push(Slot::at(word * 64 + bits.trailing_zeros() as usize));
        bits &= bits - 1;
    }
}

impl Marks {
    pub fn make_room_for(&mut self, slot: Slot) {
        let words = word_and_bit(slot).0 + 1;
        if words > self.words.len() {
            self.words.resize(words, 0);
        }
    }

    /// Returns the bits that are new.
    #[inline(always)]
    fn insert_bits(&mut self, word: usize, bits: u64) -> u64 {
        let old = self.words[word];
        self.words[word] = old | bits;
        if old == 0 {
            self.queue.push_back(word as u32);
        }
        bits & !old
    }

    /// Returns whether the slot is new.
    #[inline(always)]
    pub fn insert(&mut self, slot: Slot) -> bool {
        let (word, bit) = word_and_bit(slot);
        self.insert_bits(word, bit) != 0
    }

    /// Takes out the oldest group of slots, as a word's number and its bits.
    #[inline]
    fn pop(&mut self) -> Option<(usize, u64)> {
        let word = self.queue.pop_front()? as usize;
        Some((word, std::mem::take(&mut self.words[word])))
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

#[derive(Default)]
pub(super) struct Changes {
    /// Changed since anything last looked.
    fresh: Marks,
    /// Not yet brought up to date in the spatial index.
    backlog: Marks,
    backlog_len: usize,
    /// One bit for each slot that has ever had a family.
    parents: Vec<u64>,
    /// One bit for each slot that layout tracks. It is only as long as the last of those needs.
    tracked: Vec<u64>,
    /// Tracked, and changed since layout last looked.
    touched: Marks,
    /// Rises whenever the world transform of any parent may have changed.
    pub epoch: u64,
    /// How many changes this frame has brought.
    pub recent: usize,
}

impl Changes {
    pub fn make_room_for(&mut self, slot: Slot) {
        self.fresh.make_room_for(slot);
        self.backlog.make_room_for(slot);
        self.parents.resize(self.fresh.words.len(), 0);
    }

    #[inline(always)]
    pub fn mark(&mut self, slot: Slot) {
        self.fresh.insert(slot);
    }

    pub fn set_is_parent(&mut self, slot: Slot) {
        let (word, bit) = word_and_bit(slot);
        self.parents[word] |= bit;
    }

    pub fn set_tracked(&mut self, slot: Slot, is_tracked: bool) {
        let (word, bit) = word_and_bit(slot);
        self.touched.make_room_for(slot);
        self.tracked.resize(self.touched.words.len(), 0);
        self.tracked[word] = self.tracked[word] & !bit | if is_tracked { bit } else { 0 };
    }

    #[inline]
    pub fn is_tracked(&self, slot: Slot) -> bool {
        let (word, bit) = word_and_bit(slot);
        self.tracked.get(word).is_some_and(|tracked| tracked & bit != 0)
    }

    /// Whether any node has ever been tracked.
    #[inline]
    pub fn is_tracking(&self) -> bool {
        !self.tracked.is_empty()
    }

    pub fn tracked_slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.tracked.iter().enumerate().for_each(|(word, &bits)| unpack(word, bits, &mut slots));
        slots
    }

    pub fn take_touched(&mut self, slots: &mut Vec<Slot>) {
        slots.clear();
        while let Some((word, bits)) = self.touched.pop() {
            unpack(word, bits, slots);
        }
    }

    #[inline]
    fn absorb(&mut self) {
        let (mut moved_parents, mut changed, mut known) = (0, 0, 0);
        while let Some((word, bits)) = self.fresh.pop() {
            moved_parents |= bits & self.parents[word];
            if let Some(tracked) = self.tracked.get(word).filter(|&tracked| bits & tracked != 0) {
                self.touched.insert_bits(word, bits & tracked);
            }
            changed += count(bits);
            known += count(bits & !self.backlog.insert_bits(word, bits));
        }
        self.epoch += u64::from(moved_parents != 0);
        self.recent += changed;
        self.backlog_len += changed - known;
    }

    pub fn backlog_len(&self) -> usize {
        self.backlog_len
    }

    #[inline]
    pub fn add_to_backlog(&mut self, slot: Slot) {
        self.backlog_len += usize::from(self.backlog.insert(slot));
    }

    /// Moves about `count` of the longest-waiting slots into `batch`.
    pub fn take_backlog(&mut self, count: usize, batch: &mut Vec<Slot>) {
        batch.clear();
        while batch.len() < count
            && let Some((word, bits)) = self.backlog.pop()
        {
            unpack(word, bits, batch);
        }
        self.backlog_len -= batch.len();
    }
}

impl Tree {
    /// The changes, with every one made so far counted.
    #[inline]
    pub(super) fn changes(&self) -> RefMut<'_, Changes> {
        let mut changes = self.changes.borrow_mut();
        changes.absorb();
        changes
    }

    #[inline]
    pub(super) fn mark(&mut self, slot: Slot) {
        self.changes.get_mut().mark(slot);
    }
}
