//! Emitters and motion streaks.

mod birth;
mod cloud;
mod emitter;
mod flight;
mod pictures;
mod schedule;
mod streak;
mod whereabouts;

pub use cloud::Particle;
pub use emitter::Emitter;
pub use streak::MotionStreak;
