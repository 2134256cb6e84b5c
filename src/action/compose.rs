use super::effect::Effect;
use super::op::{Kind, Op, children};
use super::{Easing, INSTANT, delay, seconds};
use crate::callback::CallbackId;
use crate::tree::Id;
use std::fmt;

/// How often something that takes no time is repeated for ever.
const IDLE_PERIOD: f64 = 1.0 / 60.0;

/// A change over time, as a plain value: clone it, keep it, and run it on any number of nodes.
///
/// The functions of [this module](super) make the simple ones, and these methods nest them.
#[derive(Clone)]
#[must_use = "an action does nothing until it is passed to `Ctx::run`"]
pub struct Action {
    /// Each container comes before what it holds.
    pub(super) ops: Vec<Op>,
}

/// One action after another. Time left over by one flows into the next.
pub fn sequence(actions: impl IntoIterator<Item = Action>) -> Action {
    actions
        .into_iter()
        .fold(Action::single(0.0, Kind::Sequence { child: 0, start: 0.0 }), Action::then)
}

/// Several actions at once, for as long as the longest.
pub fn spawn(actions: impl IntoIterator<Item = Action>) -> Action {
    actions.into_iter().fold(Action::single(0.0, Kind::Spawn), Action::with)
}

impl Action {
    pub(super) fn single(duration: f64, kind: Kind) -> Self {
        Self { ops: vec![Op::new(duration, kind)] }
    }

    pub(super) fn leaf(duration: f32, effect: Effect) -> Self {
        Self::single(seconds(duration), Kind::Effect(effect))
    }

    /// Calls a closure of the running scene with its progress, each time that changes.
    pub(crate) fn hook(duration: f32, callback: CallbackId) -> Self {
        Self::single(seconds(duration), Kind::Hook { callback, reported: None })
    }

    fn length(&self) -> f64 {
        self.ops[0].duration
    }

    fn inside(mut self, duration: f64, kind: Kind) -> Self {
        self.ops.insert(0, Op::new(duration, kind));
        self.holding(duration, None)
    }

    /// The outermost container, with one more child and a new duration.
    fn holding(mut self, duration: f64, child: Option<Self>) -> Self {
        self.ops.extend(child.into_iter().flat_map(|child| child.ops));
        (self.ops[0].duration, self.ops[0].len) = (duration, self.ops.len() as u32);
        self
    }

    /// In seconds; infinite for one that never ends.
    pub fn duration(&self) -> f32 {
        self.length() as f32
    }

    /// This, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let total = self.length() + next.length();
        let is_sequence = matches!(self.ops[0].kind, Kind::Sequence { .. });
        if is_sequence { self } else { self.inside(total, Kind::Sequence { child: 0, start: 0.0 }) }
            .holding(total, Some(next))
    }

    /// This and `other` at once.
    pub fn with(self, other: Self) -> Self {
        let longest = self.length().max(other.length());
        if matches!(self.ops[0].kind, Kind::Spawn) {
            self
        } else {
            self.inside(longest, Kind::Spawn)
        }
        .holding(longest, Some(other))
    }

    /// This, `times` times in all.
    pub fn repeat(self, times: u32) -> Self {
        let period = self.length();
        if times == 0 {
            delay(0.0)
        } else {
            self.inside(
                period * f64::from(times),
                Kind::Repeat { times: Some(times), period, pass: 0 },
            )
        }
    }

    /// This, until it is stopped. An action that takes no time is repeated sixty times a second.
    pub fn repeat_forever(self) -> Self {
        let period = if self.length() < INSTANT { IDLE_PERIOD } else { self.length() };
        self.inside(f64::INFINITY, Kind::Repeat { times: None, period, pass: 0 })
    }

    /// This, `factor` times as fast. At zero or below it never gets anywhere.
    pub fn speed(self, factor: f32) -> Self {
        let factor = seconds(factor).min(f32::MAX.into());
        let duration = if self.length() == 0.0 { 0.0 } else { self.length() / factor };
        self.inside(duration, Kind::Speed(factor))
    }

    /// This, with its progress reshaped. An endless action is left as it is.
    pub fn ease(self, easing: Easing) -> Self {
        let duration = self.length();
        if duration.is_normal() { self.inside(duration, Kind::Ease(easing)) } else { self }
    }

    /// This, done to `node` whichever node runs it. If `node` is gone, it only takes its time.
    #[doc(alias = "TargetedAction")]
    pub fn on<T>(self, node: Id<T>) -> Self {
        let duration = self.length();
        self.inside(duration, Kind::Aimed(node.untyped()))
    }

    pub(super) fn restoring(self) -> Self {
        let duration = self.length();
        self.inside(duration, Kind::Restoring(Default::default()))
    }

    /// Whether it has an opposite. An action that goes *to* a value has none, since where it
    /// starts is not known, except for `fade_in`, `fade_out` and `spline_to`.
    pub fn is_reversible(&self) -> bool {
        reverse(&self.ops).is_some()
    }

    /// The action that retraces this one, easings included.
    ///
    /// # Panics
    /// If it is not [reversible](Self::is_reversible).
    #[doc(alias = "reverse")]
    #[track_caller]
    pub fn reversed(&self) -> Self {
        reverse(&self.ops)
            .expect("this action has no opposite: use the `_by` form of each `_to` action in it")
    }
}

fn reverse(ops: &[Op]) -> Option<Action> {
    let Op { duration, ref kind, .. } = ops[0];
    let parts = || children(ops).map(reverse).collect::<Option<Vec<_>>>();
    let around = |kind: Kind| Some(reverse(&ops[1..])?.inside(duration, kind));
    match kind {
        Kind::Effect(Effect::Custom(action)) => action.reversed(),
        Kind::Effect(effect) => Some(Action::single(duration, Kind::Effect(effect.reversed()?))),
        Kind::Cue(_) | Kind::Hook { .. } => Some(Action::single(duration, kind.clone())),
        Kind::Sequence { .. } => Some(sequence(parts()?.into_iter().rev())),
        Kind::Spawn => {
            let ending_together = |part: Action| match duration - part.length() {
                wait if wait.is_normal() => {
                    Action::single(wait, Kind::Effect(Effect::Wait)).then(part)
                }
                _ => part,
            };
            Some(spawn(parts()?.into_iter().map(ending_together)))
        }
        Kind::Ease(easing) => around(Kind::Ease(easing.mirrored())),
        Kind::Repeat { .. } | Kind::Speed(_) | Kind::Aimed(_) | Kind::Restoring(_) => {
            around(kind.clone())
        }
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Action({} s)", self.duration())
    }
}
