//! Timers, kept in order of when they are due, so that those that wait cost nothing.

use super::{EVENT_BUDGET, INSTANT, SLACK, seconds};
use crate::callback::CallbackId;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// When a [scheduled](crate::Ctx::schedule) closure is called.
///
/// The remainder of each wait carries over, so a timer never drifts, and a long frame can fire it
/// several times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    interval: f64,
    delay: f64,
    times: Option<u32>,
}

impl Timer {
    /// Fires for ever, `interval` seconds apart. With no interval it fires once a frame.
    pub fn every(interval: f32) -> Self {
        Self { interval: seconds(interval), delay: 0.0, times: None }
    }

    /// Fires only this many times in all. cocos2d's `repeat` is one less.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Fires first after this many seconds, rather than after one interval.
    pub fn delay(self, delay: f32) -> Self {
        Self { delay: seconds(delay), ..self }
    }
}

struct Ticking {
    timer: Timer,
    serial: u64,
    /// The wait under way, in the node's time, or `None` if it is for the next frame.
    wait: Option<f64>,
    /// What was left of it at the scene time `since`.
    left: f64,
    since: f64,
    pace: f64,
    /// Its key in the queue.
    due: Option<u64>,
}

/// A timer going off.
pub(crate) struct Firing {
    pub callback: CallbackId,
    /// The scene time at which it was due.
    pub at: f64,
    pub waited: f32,
    pub is_last: bool,
}

#[derive(Default)]
pub(crate) struct Timers {
    ticking: FxHashMap<CallbackId, Ticking>,
    /// By the bits of a time that is not negative, which sort as it does, and then by age.
    queue: BTreeMap<(u64, u64), CallbackId>,
    for_next_frame: Vec<CallbackId>,
    frame: std::ops::Range<f64>,
    /// How many more may fire in this frame, once one has begun.
    budget: Option<usize>,
    serials: u64,
}

impl Timers {
    /// Returns false for a timer that would never fire.
    pub fn start(&mut self, callback: CallbackId, timer: Timer, now: f64, pace: f32) -> bool {
        if timer.times == Some(0) {
            return false;
        }
        self.serials += 1;
        let ticking = Ticking {
            timer,
            serial: self.serials,
            wait: None,
            left: 0.0,
            since: now,
            pace: pace.into(),
            due: None,
        };
        self.ticking.insert(callback, ticking);
        self.wait(callback, if timer.delay > 0.0 { timer.delay } else { timer.interval }, now);
        true
    }

    pub fn stop(&mut self, callback: CallbackId) {
        self.set_due(callback, None);
        self.ticking.remove(&callback);
    }

    /// From the scene time `now`, the timer's time runs at `pace`.
    pub fn set_pace(&mut self, callback: CallbackId, now: f64, pace: f32) {
        let Some(ticking) =
            self.ticking.get_mut(&callback).filter(|ticking| ticking.pace != f64::from(pace))
        else {
            return;
        };
        ticking.left = (ticking.left - (now - ticking.since) * ticking.pace).max(0.0);
        (ticking.since, ticking.pace) = (now, pace.into());
        self.requeue(callback);
    }

    fn wait(&mut self, callback: CallbackId, wait: f64, since: f64) {
        let since = if self.budget == Some(0) { self.frame.end + 2.0 * SLACK } else { since };
        let Some(ticking) = self.ticking.get_mut(&callback) else { return };
        (ticking.wait, ticking.left, ticking.since) =
            (Some(wait).filter(|&wait| wait >= INSTANT), wait, since);
        if ticking.wait.is_none() {
            self.for_next_frame.push(callback);
        }
        self.requeue(callback);
    }

    fn requeue(&mut self, callback: CallbackId) {
        let Ticking { wait, left, since, pace, due, .. } = self.ticking[&callback];
        match wait {
            Some(_) => self.set_due(callback, (pace > 0.0).then(|| (since + left / pace).max(0.0))),
            None if pace == 0.0 && due.is_some() => {
                self.set_due(callback, None);
                self.for_next_frame.push(callback);
            }
            None => {}
        }
    }

    fn set_due(&mut self, callback: CallbackId, due: Option<f64>) {
        let Some(ticking) = self.ticking.get_mut(&callback) else { return };
        if let Some(old) = std::mem::replace(&mut ticking.due, due.map(f64::to_bits)) {
            self.queue.remove(&(old, ticking.serial));
        }
        self.queue.extend(ticking.due.map(|due| ((due, ticking.serial), callback)));
    }

    /// Starts on the frame that covers these scene times.
    pub fn begin_frame(&mut self, frame: std::ops::Range<f64>) {
        self.budget = Some(EVENT_BUDGET + 16 * self.ticking.len());
        let mut waiting = std::mem::take(&mut self.for_next_frame);
        waiting.retain(|&callback| match self.ticking.get(&callback) {
            Some(ticking) if ticking.pace > 0.0 => {
                self.set_due(callback, Some(frame.end));
                false
            }
            paused => paused.is_some(),
        });
        (self.for_next_frame, self.frame) = (waiting, frame);
    }

    /// The next timer that is due in this frame, soonest first and then oldest first.
    pub fn next_firing(&mut self) -> Option<Firing> {
        let (&(due, _), &callback) = self.queue.first_key_value()?;
        let due = Some(f64::from_bits(due)).filter(|&due| due <= self.frame.end + SLACK)?;
        self.set_due(callback, None);
        self.budget = self.budget.map(|left| left.saturating_sub(1));
        let ticking = self.ticking.get_mut(&callback)?;
        let waited = ticking.wait.unwrap_or((self.frame.end - self.frame.start) * ticking.pace);
        ticking.timer.times = ticking.timer.times.map(|times| times - 1);
        let Timer { interval, times, .. } = ticking.timer;
        match times {
            Some(0) => self.stop(callback),
            _ => self.wait(callback, interval, due),
        }
        let at = due.min(self.frame.end);
        Some(Firing { callback, at, waited: waited as f32, is_last: times == Some(0) })
    }
}
