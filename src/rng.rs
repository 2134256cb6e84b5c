use crate::geometry::{Rect, heading};
use glam::Vec2;
use std::ops::Range;

/// Seeded random numbers (PCG32). A game that takes all of its own from here replays exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Rng(oorandom::Rand32);

impl Rng {
    /// The same seed always gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// Any `u32`.
    pub fn bits(&mut self) -> u32 {
        self.0.rand_u32()
    }

    /// From 0 up to, but not including, 1.
    #[doc(alias = "rand_0_1")]
    pub fn fraction(&mut self) -> f32 {
        self.0.rand_float()
    }

    /// A number from the range.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.fraction()
    }

    /// A whole number from the range, which does not include its end.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        assert!(!range.is_empty(), "there is no number in {range:?}");
        range.start.wrapping_add_unsigned(self.0.rand_range(0..range.end.abs_diff(range.start)))
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// A point in the rectangle.
    pub fn point_in(&mut self, rect: Rect) -> Vec2 {
        rect.point_at((self.fraction(), self.fraction()))
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        heading(self.range(0.0..360.0))
    }

    /// One of the items, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.index_below(items.len())])
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index_below(last + 1));
        }
    }

    fn index_below(&mut self, len: usize) -> usize {
        self.0.rand_range(0..u32::try_from(len).unwrap_or(u32::MAX)) as usize
    }
}
