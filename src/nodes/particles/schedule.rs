//! When particles are due. Each has a time of its own, whatever frame that falls in.

use crate::assets::{Burst, ParticleEffect};

/// Times that differ only by rounding are the same.
const SLACK: f64 = 1e-6;
const LEAST_INTERVAL: f32 = 1.0 / 240.0;

/// One run of an effect, on its emitter's clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    started: f64,
    /// Of the steady stream.
    pub last_birth: f64,
    /// The bursts up to this time have been.
    pub last_burst: Option<f64>,
}

impl Schedule {
    pub fn starting_at(time: f64) -> Self {
        Self { started: time, last_birth: time, last_burst: None }
    }

    /// The stream's next birth, if it may not come before `earliest`.
    pub fn next_birth(&self, effect: &ParticleEffect, earliest: f64) -> Option<f64> {
        let time = (self.last_birth + 1.0 / f64::from(effect.rate)).max(earliest);
        (effect.rate > 0.0 && effect.max_particles > 0 && self.is_running_at(effect, time))
            .then_some(time)
    }

    /// The time of the next bursts, and how many particles they come to.
    pub fn next_burst(&self, effect: &ParticleEffect) -> Option<(f64, u32)> {
        let coming = || effect.bursts.iter().filter_map(|it| Some((self.next(it)?, it.count)));
        let time = coming().map(|burst| burst.0).reduce(f64::min)?;
        let counts = coming().filter(|burst| burst.0 <= time + SLACK).map(|burst| burst.1);
        self.is_running_at(effect, time).then(|| (time, counts.fold(0, u32::saturating_add)))
    }

    fn next(&self, burst: &Burst) -> Option<f64> {
        let first = self.started + f64::from(burst.delay.max(0.0));
        let Some(last) = self.last_burst.filter(|last| first <= last + SLACK) else {
            return Some(first);
        };
        let interval = f64::from(burst.interval?.max(LEAST_INTERVAL));
        let time = first + (((last + SLACK - first) / interval).floor() + 1.0) * interval;
        // On a clock too large to tell two bursts apart, there are no more.
        (time > last).then_some(time)
    }

    fn is_running_at(&self, effect: &ParticleEffect, time: f64) -> bool {
        effect.duration.is_none_or(|duration| time - self.started <= f64::from(duration) + SLACK)
    }
}
