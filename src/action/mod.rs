//! Actions: plain values that describe a change over time, started with [`Ctx::run`](crate::Ctx::run).
//!
//! ```
//! use nucifera::prelude::*;
//!
//! let hop = move_by(0.4, (0.0, 60.0)).ease(Easing::QUAD_OUT);
//! let bounce = sequence([hop.clone(), hop.reversed(), delay(0.2)]).repeat(3);
//! assert_eq!(bounce.duration(), 3.0);
//! ```
//!
//! Times are seconds, and one that is negative or NaN counts as zero. Positions are in the parent's
//! space. Each action notes the node's value when it begins. Moves stack: they add to one another
//! and to whatever else moves the node. For any other property, the action started last wins.

mod animate;
mod compose;
mod custom;
mod easing;
mod effect;
mod make;
mod op;
mod path;
mod progress;
mod runner;
mod timeline;
mod timer;

pub use animate::animate;
pub use compose::{Action, sequence, spawn};
pub use custom::{CustomAction, Tweenable, tween};
pub use easing::Easing;
pub use make::*;
pub use progress::{progress_from_to, progress_to};
pub use runner::{ActionId, Which};
pub(crate) use runner::{Actions, Due};
pub use timer::Timer;
pub(crate) use timer::Timers;

/// Seconds by which a deadline may be missed and still count as met. Sixty steps of `1.0 / 60.0`
/// do not add up to exactly one second.
pub(crate) const SLACK: f64 = 1e-5;

/// A period shorter than this is taken to be no time at all.
const INSTANT: f64 = 1e-4;

/// No frame handles more events than this, beyond a few for each action or timer. The time that
/// is left over is dropped, so that nothing can hang a game.
const EVENT_BUDGET: usize = 200_000;

fn seconds(value: f32) -> f64 {
    f64::from(value).max(0.0)
}
