//! Emitters and motion streaks.

mod appearance;
mod birth;
mod cloud;
mod departures;
mod emitter;
mod flight;
mod pictures;
mod schedule;
mod streak;
mod whereabouts;
mod written;

pub use appearance::Particle;
pub use emitter::Emitter;
pub use streak::MotionStreak;
pub(crate) use written::{EmitterSettings, StreakSettings};
