//! An action as a flat tree, and bringing it to a given time.
//!
//! A *boundary* is a time at which a part begins or ends. The runner stops at each one, first
//! bringing everything up to it and only then crossing it, so each part starts from the same
//! values however time was cut into frames.

use super::animate::Original;
use super::easing::first_reaching;
use super::effect::Effect;
use super::{EVENT_BUDGET, Easing};
use crate::callback::CallbackId;
use crate::tree::{Id, Tree};
use std::rc::Rc;

/// Forgives the rounding of times that were summed in different orders.
const EPSILON: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Op {
    pub duration: f64,
    /// This one and all that it holds.
    pub len: u32,
    pub stage: Stage,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Waiting,
    Running,
    Done,
}

#[derive(Clone)]
pub(super) enum Kind {
    Effect(Effect),
    Cue(Rc<str>),
    Hook {
        callback: CallbackId,
        reported: Option<f32>,
    },
    /// The current child's offset among the ops held, and when it began.
    Sequence {
        child: u32,
        start: f64,
    },
    Spawn,
    Repeat {
        times: Option<u32>,
        period: f64,
        pass: u64,
    },
    Speed(f64),
    Ease(Easing),
    Aimed(Id),
    /// Gives the sprite its frame back once what it holds is over.
    Restoring(Original),
}

/// Game code is due. Seeking the same time again carries on from here.
pub(super) enum Signal {
    Cue(Rc<str>),
    Hook(CallbackId, f32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Up to a boundary at most.
    Approach,
    /// Over the boundaries at this time.
    Cross,
    /// Under an easing that overshoots or turns back, where parts are crossed as they come,
    /// extrapolated, and returned to.
    Loose,
}

impl Op {
    pub fn new(duration: f64, kind: Kind) -> Self {
        Self { duration, len: 1, stage: Stage::Waiting, kind }
    }
}

fn first(ops: &[Op]) -> &[Op] {
    &ops[..ops[0].len as usize]
}

fn first_mut(ops: &mut [Op]) -> &mut [Op] {
    let len = ops[0].len as usize;
    &mut ops[..len]
}

pub(super) fn children(ops: &[Op]) -> impl Iterator<Item = &[Op]> {
    let mut rest = &ops[1..];
    std::iter::from_fn(move || rest.split_off(..rest.first()?.len as usize))
}

fn pass_start(period: f64, pass: u64) -> f64 {
    if pass == 0 { 0.0 } else { period * pass as f64 }
}

/// Brings `ops[0]` to its local time `t`.
pub(super) fn seek(
    ops: &mut [Op],
    tree: &mut Tree,
    node: Id,
    t: f64,
    mode: Mode,
) -> Result<(), Signal> {
    let Some((op, held)) = ops.split_first_mut() else { return Ok(()) };
    if op.stage == Stage::Done || op.stage == Stage::Waiting && mode == Mode::Approach {
        return Ok(());
    }
    let is_beginning = std::mem::replace(&mut op.stage, Stage::Running) == Stage::Waiting;
    let (duration, is_over) = (op.duration, t >= op.duration - EPSILON);
    let t = if is_over && (mode != Mode::Loose || t <= duration + EPSILON) { duration } else { t };
    let progress = if duration > 0.0 { t / duration } else { 1.0 };
    match &mut op.kind {
        Kind::Effect(effect) => {
            if is_beginning {
                effect.begin(tree, node);
            }
            effect.apply(tree, node, progress as f32);
        }
        Kind::Cue(name) if is_beginning => return Err(Signal::Cue(name.clone())),
        Kind::Cue(_) => {}
        Kind::Hook { callback, reported } => {
            if reported.replace(progress as f32) != Some(progress as f32) || is_beginning {
                return Err(Signal::Hook(*callback, progress as f32));
            }
        }
        Kind::Sequence { child, start } => {
            if is_beginning {
                (*child, *start) = (0, 0.0);
            }
            seek_sequence(held, (child, start), tree, node, t, mode)?;
        }
        Kind::Spawn => {
            let mut rest = held;
            while let Some(part) =
                rest.first().map(|op| op.len as usize).and_then(|len| rest.split_off_mut(..len))
            {
                let own = if part[0].duration < duration { t.min(part[0].duration) } else { t };
                seek(part, tree, node, own, mode)?;
            }
        }
        Kind::Repeat { times, period, pass } => {
            if is_beginning {
                *pass = 0;
            }
            // Passes that take next to no time all come at once, and there may be billions.
            for _ in 0..EVENT_BUDGET {
                let own = t - pass_start(*period, *pass);
                let has_more =
                    mode != Mode::Approach && times.is_none_or(|times| *pass + 1 < times.into());
                let moves_on = has_more && own >= *period - EPSILON;
                seek(
                    held,
                    tree,
                    node,
                    if moves_on || t == duration { *period } else { own },
                    mode,
                )?;
                if !moves_on {
                    break;
                }
                *pass += 1;
                held.iter_mut().for_each(|op| op.stage = Stage::Waiting);
            }
        }
        Kind::Speed(factor) => seek(
            held,
            tree,
            node,
            if t == duration { held[0].duration } else { t * *factor },
            mode,
        )?,
        Kind::Ease(easing) => {
            let mode = if easing.is_monotonic() { mode } else { Mode::Loose };
            seek(held, tree, node, easing.precise(progress) * duration, mode)?;
        }
        Kind::Aimed(other) => seek(held, tree, *other, t, mode)?,
        Kind::Restoring(original) => {
            if is_beginning {
                *original = Original::of(tree, node);
            }
            seek(held, tree, node, t, mode)?;
            if is_over {
                original.restore(tree);
            }
        }
    }
    if is_over && mode == Mode::Cross || duration == 0.0 {
        op.stage = Stage::Done;
    }
    Ok(())
}

fn seek_sequence(
    held: &mut [Op],
    (child, start): (&mut u32, &mut f64),
    tree: &mut Tree,
    node: Id,
    t: f64,
    mode: Mode,
) -> Result<(), Signal> {
    while mode == Mode::Loose && *child > 0 && t < *start - EPSILON {
        seek(first_mut(&mut held[*child as usize..]), tree, node, 0.0, mode)?;
        let after = |&at: &u32| Some(at + held[at as usize].len).filter(|next| next < child);
        *child = std::iter::successors(Some(0), after).last().unwrap_or(0);
        *start -= held[*child as usize].duration;
    }
    while let Some(&Op { duration, len, .. }) = held.get(*child as usize) {
        let has_more = mode != Mode::Approach && ((*child + len) as usize) < held.len();
        let moves_on = has_more && t - *start >= duration - EPSILON;
        seek(
            first_mut(&mut held[*child as usize..]),
            tree,
            node,
            if moves_on { duration } else { t - *start },
            mode,
        )?;
        if !moves_on {
            break;
        }
        (*child, *start) = (*child + len, *start + duration);
    }
    Ok(())
}

/// The local time of the next boundary of a running op.
pub(super) fn next_boundary(ops: &[Op]) -> f64 {
    let (op, held) = (&ops[0], &ops[1..]);
    let inner = match op.kind {
        _ if held.is_empty() => op.duration,
        Kind::Sequence { child, start } => start + next_boundary(first(&held[child as usize..])),
        Kind::Spawn => children(ops)
            .filter(|part| part[0].stage != Stage::Done)
            .map(next_boundary)
            .fold(f64::INFINITY, f64::min),
        Kind::Repeat { period, pass, .. } => {
            pass_start(period, pass)
                + if held[0].stage == Stage::Done { period } else { next_boundary(held) }
        }
        Kind::Speed(factor) => next_boundary(held) / factor,
        Kind::Ease(easing) => match next_boundary(held) / op.duration {
            part @ ..1.0 if easing.is_monotonic() => {
                first_reaching(part, 50, |t| easing.precise(t)) * op.duration + EPSILON
            }
            _ => op.duration,
        },
        _ => next_boundary(held),
    };
    inner.min(op.duration)
}

/// Whether game code may be due between boundaries.
pub(super) fn can_signal_at_any_time(ops: &[Op]) -> bool {
    ops.iter().any(|op| match op.kind {
        Kind::Hook { .. } => op.duration > 0.0,
        Kind::Ease(easing) => op.len > 2 && !easing.is_monotonic(),
        _ => false,
    })
}

/// The only effect under way, and how the outermost time maps to its progress.
pub(super) struct Lone {
    pub index: usize,
    pub start: f64,
    pub duration: f64,
    pub easing: Easing,
}

pub(super) fn lone_effect(ops: &[Op]) -> Option<Lone> {
    let (op, held) = (&ops[0], &ops[1..]);
    let within = |offset: usize, start: f64| {
        let lone = lone_effect(held.get(offset..).filter(|rest| !rest.is_empty()).map(first)?)?;
        Some(Lone { index: lone.index + 1 + offset, start: lone.start + start, ..lone })
    };
    match op.kind {
        _ if op.stage != Stage::Running => None,
        Kind::Effect(_) => {
            Some(Lone { index: 0, start: 0.0, duration: op.duration, easing: Easing::LINEAR })
        }
        Kind::Sequence { child, start } => within(child as usize, start),
        Kind::Repeat { period, pass, .. } => within(0, pass_start(period, pass)),
        Kind::Restoring(_) => within(0, 0.0),
        Kind::Speed(factor) if factor > 0.0 => within(0, 0.0).map(|lone| Lone {
            start: lone.start / factor,
            duration: lone.duration / factor,
            ..lone
        }),
        Kind::Ease(easing) if held.len() == 1 => within(0, 0.0).map(|lone| Lone { easing, ..lone }),
        _ => None,
    }
}
