//! The three ways in which a particle moves, each from where the emitter was at its birth.

use crate::geometry::{Rect, heading};
use glam::Vec2;

pub(super) trait Flight {
    /// Whether gravity has yet to be added to its terms.
    const FALLS: bool = false;

    /// Its place at this age is the first, plus the second times the age.
    fn terms(&self, age: f32) -> (Vec2, Vec2);

    #[inline]
    fn at(&self, age: f32, gravity: Vec2) -> Vec2 {
        let (start, velocity) = self.terms(age);
        let fall = if Self::FALLS { gravity * 0.5 * age } else { Vec2::ZERO };
        start + (velocity + fall) * age
    }

    /// Holds every place that it is known to pass through.
    fn reach(&self, life: f32, gravity: Vec2) -> Rect;
}

/// Under gravity alone, so its place follows from its age and no frame need change it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrown {
    pub start: Vec2,
    pub velocity: Vec2,
}

impl Thrown {
    /// Keeps its place and velocity at this age, though gravity has grown by `change`.
    pub fn rebase(&mut self, age: f32, change: Vec2) {
        self.velocity -= change * age;
        self.start += change * (age * age / 2.0);
    }
}

impl Flight for Thrown {
    const FALLS: bool = true;

    #[inline(always)]
    fn terms(&self, _: f32) -> (Vec2, Vec2) {
        (self.start, self.velocity)
    }

    /// A parabola lies within its Bézier control points.
    #[inline]
    fn reach(&self, life: f32, gravity: Vec2) -> Rect {
        let (control, end) = (self.start + self.velocity * (life / 2.0), self.at(life, gravity));
        Rect { min: self.start.min(control).min(end), max: self.start.max(control).max(end) }
    }
}

/// Under forces that depend on its place or speed. It takes the steps that cocos2d-x takes at 60
/// frames a second, counted from its own birth, and is shown between the last two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steered {
    position: Vec2,
    velocity: Vec2,
    /// Outwards and anticlockwise.
    acceleration: Vec2,
    /// The share of its velocity that a step leaves.
    damping: f32,
    steps: u32,
}

const STEP: f32 = 1.0 / 60.0;
/// In one frame, however long.
const MOST_STEPS: u32 = 60 * 60;

impl Steered {
    pub fn new(launch: Thrown, acceleration: Vec2, drag: f32) -> Self {
        let damping = 1.0 / (1.0 + drag.max(0.0) * STEP);
        Self { position: launch.start, velocity: launch.velocity, acceleration, damping, steps: 0 }
    }

    #[inline]
    pub fn catch_up(&mut self, age: f32, gravity: Vec2) {
        let due = (age * (1.0 / STEP)) as u32 + 1;
        for _ in 0..due.saturating_sub(self.steps).min(MOST_STEPS) {
            let pull = self.position.normalize_or_zero().rotate(self.acceleration) + gravity;
            self.velocity = (self.velocity + pull * STEP) * self.damping;
            self.position += self.velocity * STEP;
        }
        self.steps = due.max(self.steps);
    }
}

impl Flight for Steered {
    #[inline(always)]
    fn terms(&self, age: f32) -> (Vec2, Vec2) {
        (self.position - self.velocity * (self.steps as f32 * STEP - age), Vec2::ZERO)
    }

    #[inline]
    fn reach(&self, _: f32, _: Vec2) -> Rect {
        Rect::from_corners(self.position, self.position - self.velocity * STEP)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Orbiting {
    pub angle: f32,
    pub turn_rate: f32,
    pub radius: f32,
    /// Of the radius, each second.
    pub growth: f32,
}

impl Flight for Orbiting {
    #[inline(always)]
    fn terms(&self, age: f32) -> (Vec2, Vec2) {
        let outwards = heading(self.angle + self.turn_rate * age);
        (outwards * self.radius, outwards * self.growth)
    }

    #[inline]
    fn reach(&self, life: f32, _: Vec2) -> Rect {
        let radius = Vec2::splat(self.radius.abs().max((self.radius + self.growth * life).abs()));
        Rect { min: -radius, max: radius }
    }
}
