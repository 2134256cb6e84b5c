//! One running action.

use super::effect::{Effect, Slide};
use super::op::{
    Kind, Mode, Op, Signal, Stage, can_signal_at_any_time, lone_effect, next_boundary, seek,
};
use super::{Action, Easing};
use crate::callback::CallbackId;
use crate::tree::{Id, Tree};

/// What is read each frame lies here, and the rest behind [`Details`].
pub(super) struct Timeline {
    pub serial: u64,
    /// The scene time that it has been brought to.
    pub at: f64,
    /// Its own time by then.
    elapsed: f64,
    /// Its own time at its next boundary.
    boundary: f64,
    /// Zero while it is paused.
    pub rate: f32,
    shortcut: Shortcut,
    pub details: Box<Details>,
}

pub(super) struct Details {
    pub action: Action,
    pub tag: Option<i32>,
    pub speed: f32,
    pub is_paused: bool,
    pub on_cue: Option<CallbackId>,
    /// Freed with it.
    pub callbacks: Vec<CallbackId>,
    /// Its own time at the last boundary, which slack may have let it cross a little early.
    crossed: f64,
    /// Where the shortcut's slide belongs.
    slide_index: usize,
    /// Whether game code may be due between boundaries. It is worked out once the action begins.
    is_restless: Option<bool>,
}

/// How to get through a frame that has no boundary in it.
enum Shortcut {
    /// By way of the runner's queue, since game code may be due.
    Never,
    Seek,
    Wait,
    /// An animation has nothing to do before this time of its own.
    Hold(f64),
    /// Most actions spend most frames changing one property. A copy of that one effect spares
    /// them the walk down their tree, and four or five cache misses.
    Slide {
        slide: Slide,
        start: f64,
        per_second: f32,
        easing: Easing,
    },
}

impl Timeline {
    pub fn new(serial: u64, action: Action, start: f64) -> Self {
        let details = Details {
            action,
            tag: None,
            speed: 1.0,
            is_paused: false,
            on_cue: None,
            callbacks: Vec::new(),
            crossed: 0.0,
            slide_index: 0,
            is_restless: None,
        };
        Self {
            serial,
            at: start,
            elapsed: 0.0,
            boundary: 0.0,
            rate: 1.0,
            shortcut: Shortcut::Never,
            details: Box::new(details),
        }
    }

    fn ops(&mut self) -> &mut [Op] {
        &mut self.details.action.ops
    }

    pub fn is_done(&self) -> bool {
        self.details.action.ops[0].stage == Stage::Done
    }

    pub fn is_instant(&self) -> bool {
        self.details.action.ops[0].duration == 0.0
    }

    /// The scene time of its next boundary, when the node's time runs at `pace`.
    #[inline]
    pub fn due(&self, pace: f32) -> f64 {
        let rate = f64::from(self.rate) * f64::from(pace);
        if rate > 0.0 {
            self.at + (self.boundary - self.elapsed).max(0.0) / rate
        } else {
            f64::INFINITY
        }
    }

    /// Whether it can [`glide`](Self::glide) to the scene time `until`.
    #[inline(always)]
    pub fn is_clear_until(&self, until: f64, pace: f32) -> bool {
        let rate = f64::from(self.rate * pace);
        rate == 0.0
            || self.elapsed + (until - self.at) * rate < self.boundary
                && !matches!(self.shortcut, Shortcut::Never)
    }

    /// Returns whether its own time moved.
    #[inline(always)]
    fn pass_time(&mut self, until: f64, pace: f32) -> bool {
        let passed = (until - self.at) * (f64::from(self.rate) * f64::from(pace));
        if passed > 0.0 {
            self.elapsed += passed;
        }
        self.at = self.at.max(until);
        passed > 0.0
    }

    /// Brings it to a scene time with no boundary before it.
    #[inline(always)]
    pub fn glide(&mut self, tree: &mut Tree, node: Id, until: f64, pace: f32) {
        if !self.pass_time(until, pace) {
            return;
        }
        match &mut self.shortcut {
            Shortcut::Wait => {}
            Shortcut::Hold(until) if self.elapsed < *until => {}
            Shortcut::Hold(_) => {
                _ = self.seek(tree, node, self.elapsed, Mode::Approach);
                self.shortcut = self.find_shortcut();
            }
            Shortcut::Slide { slide, start, per_second, easing } => {
                let progress = (self.elapsed - *start) * f64::from(*per_second);
                slide.apply(&mut tree[node], easing.precise(progress.max(0.0)) as f32);
            }
            // Nothing signals between boundaries here, or the shortcut would be `Never`.
            Shortcut::Seek | Shortcut::Never => {
                _ = self.seek(tree, node, self.elapsed, Mode::Approach)
            }
        }
    }

    /// Brings it to a scene time that is at or before its next boundary.
    pub fn approach(
        &mut self,
        tree: &mut Tree,
        node: Id,
        until: f64,
        pace: f32,
        is_due: bool,
    ) -> Result<(), Signal> {
        if !is_due && !matches!(self.shortcut, Shortcut::Never) {
            self.glide(tree, node, until, pace);
        } else if self.pass_time(until, pace) {
            self.seek(
                tree,
                node,
                if is_due { self.boundary } else { self.elapsed },
                Mode::Approach,
            )?;
        }
        Ok(())
    }

    pub fn cross(&mut self, tree: &mut Tree, node: Id) -> Result<(), Signal> {
        self.details.crossed = self.boundary;
        self.seek(tree, node, self.boundary, Mode::Cross)?;
        self.boundary = next_boundary(self.ops());
        self.shortcut = self.find_shortcut();
        Ok(())
    }

    /// After a signal, the same time is the next boundary, so that it is sought again.
    #[inline(never)]
    fn seek(&mut self, tree: &mut Tree, node: Id, time: f64, mode: Mode) -> Result<(), Signal> {
        let index = self.details.slide_index;
        if let Shortcut::Slide { slide, .. } = self.shortcut
            && let Kind::Effect(effect) = &mut self.details.action.ops[index].kind
            && let Some(original) = effect.slide_mut()
        {
            (*original, self.shortcut) = (slide, Shortcut::Seek);
        }
        let time = time.max(self.details.crossed);
        seek(self.ops(), tree, node, time, mode)
            .inspect_err(|_| (self.boundary, self.shortcut) = (time, Shortcut::Never))
    }

    fn find_shortcut(&mut self) -> Shortcut {
        let is_restless = *self
            .details
            .is_restless
            .get_or_insert_with(|| can_signal_at_any_time(&self.details.action.ops));
        let Some(lone) = lone_effect(self.ops()) else {
            return if is_restless { Shortcut::Never } else { Shortcut::Seek };
        };
        self.details.slide_index = lone.index;
        match &mut self.ops()[lone.index].kind {
            Kind::Effect(Effect::Wait) => Shortcut::Wait,
            Kind::Effect(Effect::Reel(reel)) if lone.easing == Easing::LINEAR => {
                Shortcut::Hold(lone.start + lone.duration * reel.steady_until())
            }
            Kind::Effect(Effect::Slide { slide, .. } | Effect::Fade { slide, .. }) => {
                Shortcut::Slide {
                    slide: *slide,
                    start: lone.start,
                    per_second: lone.duration.recip() as f32,
                    easing: lone.easing,
                }
            }
            _ => Shortcut::Seek,
        }
    }

    pub fn abandon(&self, tree: &mut Tree) {
        for op in self.details.action.ops.iter().filter(|op| op.stage == Stage::Running) {
            match &op.kind {
                Kind::Effect(effect) => effect.abandon(tree),
                Kind::Restoring(original) => original.restore(tree),
                _ => {}
            }
        }
    }
}
