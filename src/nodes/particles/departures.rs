//! When each particle gives up its room, which is what decides when the next may be born.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A larger heap does not stay in the cache from one frame to the next.
const SMALL: usize = 4096;
/// Seconds' worth that are put in order at a time.
const SPAN: f64 = 0.125;

/// A queue of times, of which only those up to a horizon are kept in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Departures {
    /// Times are never negative, so their bits sort as they do.
    soon: BinaryHeap<Reverse<u64>>,
    later: Vec<f64>,
    /// `None` while there are so few that all count as soon.
    horizon: Option<f64>,
}

impl Departures {
    pub fn clear(&mut self) {
        self.soon.clear();
        self.later.clear();
        self.horizon = None;
    }

    /// `expected` is how many are being added together, this one included.
    pub fn add(&mut self, time: f64, expected: usize) {
        if self.horizon.is_none() && self.soon.len() + expected > SMALL {
            self.later.extend(self.soon.drain().map(|time| f64::from_bits(time.0)));
            self.horizon = Some(0.0);
        }
        match self.horizon {
            Some(horizon) if time > horizon => return self.later.push(time),
            Some(_) => {}
            None => self.soon.reserve(expected),
        }
        self.soon.push(Reverse(time.to_bits()));
    }

    /// Forgets those up to `time`, and returns how many are left.
    #[inline]
    pub fn count_after(&mut self, time: f64) -> usize {
        while self.first().is_some_and(|first| first <= time) {
            self.soon.pop();
        }
        self.soon.len() + self.later.len()
    }

    #[inline]
    pub fn first(&mut self) -> Option<f64> {
        if self.soon.is_empty() && !self.later.is_empty() {
            self.move_horizon();
        }
        self.soon.peek().map(|time| f64::from_bits(time.0))
    }

    #[cold]
    fn move_horizon(&mut self) {
        let mut horizon = self.horizon.unwrap_or_default() + SPAN;
        if self.later.iter().all(|&time| time > horizon) {
            horizon = self.later.iter().copied().fold(f64::INFINITY, f64::min) + SPAN;
        }
        let due = self.later.extract_if(.., |time| *time <= horizon);
        self.soon.extend(due.map(|time| Reverse(time.to_bits())));
        self.horizon = Some(horizon);
    }
}
