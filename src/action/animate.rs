//! Playing a frame animation.
//!
//! The frames between two cues are one effect, whose frame is a function of its progress. A running
//! animation therefore takes the same few ops however long it is, and crosses no boundary between
//! frames.

use super::effect::Effect;
use super::op::Kind;
use super::{Action, SLACK, cue, sequence};
use crate::assets::{Animation, Loops, SpriteFrame};
use crate::tree::{Id, Tree};
use std::ops::Range;

/// Shows an animation's frames in turn, each as [`Tree::set_frame`] would.
///
/// A frame's cues are heard by [`on_cue`](crate::Running::on_cue) as it appears, even if a long
/// step of time passes right over it. [Reversed](Action::reversed), they come as it leaves.
///
/// ```no_run
/// # use nucifera::prelude::*;
/// # fn walk<S: Scene>(cx: &mut Ctx<S>, hero: Id<Sprite>) -> Result<()> {
/// let walk = cx.assets.sheet("hero.json")?.animation("walk")?;
/// cx.run(hero, animate(&walk.with_cue(2, "step").looping())).on_cue(|_, _, name| println!("{name}"));
/// # Ok(()) }
/// ```
#[doc(alias = "Animate")]
pub fn animate(animation: &Animation) -> Action {
    let count = animation.frames().len();
    let turns_back = animation.is_ping_pong() && count > 1;
    let way_back = if turns_back { 1..count - 1 } else { 0..0 };
    let mut parts = pass(animation, 0..count, false);
    parts.extend(pass(animation, way_back, true));
    let once = if parts.len() == 1 { parts.remove(0) } else { sequence(parts) };
    let looped = match animation.loops() {
        Loops::Forever => once.repeat_forever(),
        Loops::Times(0) => return sequence([]),
        Loops::Times(1) => once,
        Loops::Times(times) => once.repeat(times),
    };
    let whole = if turns_back { looped.then(show_at_once(animation, 0)) } else { looped };
    if animation.is_restoring() { whole.restoring() } else { whole }
}

/// The actions that go once through `frames`.
fn pass(animation: &Animation, frames: Range<usize>, is_backwards: bool) -> Vec<Action> {
    let cues_of = |index: usize| animation.frames()[index].cues();
    let mut order: Vec<_> = frames.collect();
    if is_backwards {
        order.reverse();
    }
    let mut parts = Vec::new();
    for run in order.chunk_by(|_, &next| cues_of(next).is_empty()) {
        let (first, last) = (run[0], run[run.len() - 1]);
        if !cues_of(first).is_empty() {
            parts.push(show_at_once(animation, first));
            parts.extend(cues_of(first).iter().map(cue));
        }
        let reel = Reel::new(animation, first.min(last)..first.max(last) + 1, is_backwards);
        parts.push(Action::single(reel.duration(), Kind::Effect(Effect::Reel(reel))));
    }
    parts
}

fn show_at_once(animation: &Animation, index: usize) -> Action {
    Action::leaf(0.0, Effect::Reel(Reel::new(animation, index..index + 1, false)))
}

/// Some consecutive frames of an animation.
#[derive(Clone)]
pub(super) struct Reel {
    animation: Animation,
    frames: Range<u32>,
    is_backwards: bool,
    /// Forgotten at either end, where another part of the action may show something else.
    shown: Option<u32>,
}

impl Reel {
    fn new(animation: &Animation, frames: Range<usize>, is_backwards: bool) -> Self {
        let frames = frames.start as u32..frames.end as u32;
        Self { animation: animation.clone(), frames, is_backwards, shown: None }
    }

    pub fn reversed(self) -> Self {
        Self { is_backwards: !self.is_backwards, ..self }
    }

    fn time(&self, frame: u32) -> f64 {
        self.animation.times()[frame as usize]
    }

    fn duration(&self) -> f64 {
        self.time(self.frames.end) - self.time(self.frames.start)
    }

    /// How early a frame may appear: the slack of any deadline, and the rounding of `f32` progress.
    fn slack(&self) -> f64 {
        SLACK + self.duration() * f64::from(f32::EPSILON)
    }

    pub fn apply(&mut self, tree: &mut Tree, id: Id, progress: f32) {
        let Range { start, end } = self.frames;
        let played = f64::from(progress) * self.duration() + self.slack();
        let changes = &self.animation.times()[start as usize + 1..end as usize];
        let frame = start
            + if self.is_backwards {
                changes.partition_point(|&change| change < self.time(end) - played)
            } else {
                changes.partition_point(|&change| change <= self.time(start) + played)
            } as u32;
        if self.shown != Some(frame) {
            tree.set_frame(id, &self.animation.frames()[frame as usize].frame);
        }
        self.shown = (progress > 0.0 && progress < 1.0).then_some(frame);
    }

    /// A progress before which the frame does not change.
    pub fn steady_until(&self) -> f64 {
        self.shown.map_or(0.0, |frame| {
            let played = if self.is_backwards {
                self.time(self.frames.end) - self.time(frame)
            } else {
                self.time(frame + 1) - self.time(self.frames.start)
            };
            (played - 2.0 * self.slack()) / self.duration()
        })
    }
}

/// What a sprite showed before an animation that is to give it back.
#[derive(Clone, Default)]
pub(super) struct Original(Option<(Id, SpriteFrame)>);

impl Original {
    pub fn of(tree: &Tree, id: Id) -> Self {
        let sprite = tree.contains(id).then(|| tree.sprite(id)).flatten();
        Self(sprite.map(|sprite| (id, sprite.frame().clone())))
    }

    pub fn restore(&self, tree: &mut Tree) {
        if let Some((id, frame)) = self.0.as_ref().filter(|(id, _)| tree.contains(*id)) {
            tree.set_frame(*id, frame);
        }
    }
}
