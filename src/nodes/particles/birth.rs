//! Drawing one particle's values from an effect's ranges.

use super::appearance::{Colors, Life};
use super::cloud::AnyFlight;
use super::flight::{Orbiting, Steered, Thrown};
use crate::assets::{Orbit, ParticleEffect, Varied};
use crate::geometry::{Color, heading};
use crate::rng::Rng;
use glam::{Vec2, Vec4};

/// Seconds.
const LONGEST_LIFE: f32 = 86_400.0;

pub(super) fn longest_life(effect: &ParticleEffect) -> f32 {
    possible_life(effect.life.value + effect.life.variance.abs())
}

fn possible_life(seconds: f32) -> f32 {
    if seconds > 0.0 { seconds.min(LONGEST_LIFE) } else { 0.0 }
}

#[derive(Clone, Debug)]
pub(super) struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub fn particle(
        &mut self,
        effect: &ParticleEffect,
        born: f64,
        origin: Vec2,
    ) -> (Life, AnyFlight) {
        let length = possible_life(self.number(effect.life));
        let direction = self.number(effect.direction);
        let start_size = self.number(effect.start_size).max(0.0);
        let end_size = effect.end_size.map_or(start_size, |size| self.number(size).max(0.0));
        let mut rotation = self.number(effect.start_rotation);
        let turn = self.number(effect.end_rotation) - rotation;
        let flight = match &effect.orbit {
            Some(orbit) => AnyFlight::Orbiting(self.orbit(orbit, direction, length)),
            None => {
                let speed = self.number(effect.speed);
                if effect.faces_direction {
                    rotation = if speed < 0.0 { direction + 180.0 } else { direction };
                }
                self.launch(effect, heading(direction) * speed)
            }
        };
        let life = Life {
            born,
            length,
            origin,
            start: Vec2::new(start_size, rotation),
            growth: Vec2::new(end_size - start_size, turn) / length,
            colors: Colors::new(self.color(effect.start_color), self.color(effect.end_color)),
        };
        (life, flight)
    }

    fn orbit(&mut self, orbit: &Orbit, angle: f32, life: f32) -> Orbiting {
        let radius = self.number(orbit.start_radius);
        let growth = orbit.end_radius.map_or(0.0, |end| (self.number(end) - radius) / life);
        Orbiting { angle, turn_rate: self.number(orbit.turn_rate), radius, growth }
    }

    fn launch(&mut self, effect: &ParticleEffect, velocity: Vec2) -> AnyFlight {
        let thrown =
            Thrown { start: effect.spread * Vec2::new(self.roll(), self.roll()), velocity };
        let acceleration = Vec2::new(
            self.number(effect.radial_acceleration),
            -self.number(effect.tangential_acceleration),
        );
        if acceleration == Vec2::ZERO && effect.drag == 0.0 {
            AnyFlight::Thrown(thrown)
        } else {
            AnyFlight::Steered(Steered::new(thrown, acceleration, effect.drag))
        }
    }

    /// From -1 to 1.
    fn roll(&mut self) -> f32 {
        self.0.fraction() * 2.0 - 1.0
    }

    fn number(&mut self, Varied { value, variance }: Varied<f32>) -> f32 {
        if variance == 0.0 { value } else { value + variance * self.roll() }
    }

    fn color(&mut self, Varied { value, variance }: Varied<Color>) -> Color {
        if variance == Color::TRANSPARENT {
            return value;
        }
        let rolls = Vec4::from(self.0.bits().to_le_bytes().map(f32::from)) / 127.5 - 1.0;
        Color::from_vec4(value.to_vec4() + variance.to_vec4() * rolls)
    }
}
