//! How the fox runs and jumps. Lengths are points, of which a tile has 64.

use super::course::{Course, standing};
use nucifera::prelude::*;

/// The seconds in one step of the rules.
pub const STEP: f32 = 1.0 / 60.0;
pub const TOP_SPEED: f32 = 390.0;

const SIZE: Vec2 = vec2(32.0, 56.0);
const GROUND_GRIP: f32 = 3200.0;
const AIR_GRIP: f32 = 2200.0;
const JUMP_SPEED: f32 = 1070.0;
const FASTEST_FALL: f32 = 1200.0;
const RISING_GRAVITY: f32 = 2600.0;
const FALLING_GRAVITY: f32 = 3400.0;
/// Cuts a jump short once its button is let go.
const BRAKING_GRAVITY: f32 = 7500.0;
/// For this many steps after running off a ledge, the fox can still jump.
const COYOTE_STEPS: u32 = 6;
/// A jump asked for this many steps before landing is made on landing.
const BUFFER_STEPS: u32 = 8;

/// What the player asks for in one step.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub starts_jump: bool,
    pub holds_jump: bool,
    pub drops: bool,
}

/// What the fox's feet did in a step.
#[derive(Clone, Copy)]
pub enum Footwork {
    Jumped,
    Landed,
}

#[derive(Clone, Default)]
pub struct Fox {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub is_grounded: bool,
    coyote_steps: u32,
    buffer_steps: u32,
    /// Whether it was last sent up by something other than a jump.
    is_flung: bool,
}

impl Fox {
    pub fn at(feet: Vec2) -> Self {
        Self { feet, is_grounded: true, ..Self::default() }
    }

    pub fn body(&self) -> Rect {
        standing(self.feet, SIZE)
    }

    /// Throws it up to a height that does not depend on the button.
    pub fn fling(&mut self, speed: f32) {
        (self.velocity.y, self.is_flung) = (speed, true);
        (self.is_grounded, self.coyote_steps) = (false, 0);
    }

    pub fn step(&mut self, course: &Course, intent: Intent) -> Option<Footwork> {
        let grip = STEP * if self.is_grounded { GROUND_GRIP } else { AIR_GRIP };
        self.velocity.x += (intent.run * TOP_SPEED - self.velocity.x).clamp(-grip, grip);
        let has_jumped = self.try_to_jump(intent);
        self.velocity.y = (self.velocity.y - self.gravity(intent) * STEP).max(-FASTEST_FALL);

        let (body, mut motion) = (self.body(), self.velocity * STEP);
        motion.x = motion.x.max(course.bounds.min.x - body.min.x);
        motion.x = motion.x.min(course.bounds.max.x - body.max.x);
        let rules = MoveRules { drops_through: intent.drops, ..MoveRules::PLATFORMER };
        let moved = rules.move_box(&[&course.ground], body, motion);
        let has_landed = moved.ground.is_some() && !self.is_grounded;
        self.feet += moved.motion;
        self.velocity = moved.stop(self.velocity);
        self.is_grounded = moved.ground.is_some();
        has_jumped.then_some(Footwork::Jumped).or(has_landed.then_some(Footwork::Landed))
    }

    fn try_to_jump(&mut self, intent: Intent) -> bool {
        let renew = |steps: u32, now, full| if now { full } else { steps.saturating_sub(1) };
        self.coyote_steps = renew(self.coyote_steps, self.is_grounded, COYOTE_STEPS);
        self.buffer_steps = renew(self.buffer_steps, intent.starts_jump, BUFFER_STEPS);
        let jumps = self.coyote_steps > 0 && self.buffer_steps > 0;
        if jumps {
            (self.velocity.y, self.is_flung) = (JUMP_SPEED, false);
            (self.coyote_steps, self.buffer_steps) = (0, 0);
        }
        jumps
    }

    fn gravity(&self, intent: Intent) -> f32 {
        match (self.velocity.y > 0.0, intent.holds_jump || self.is_flung) {
            (true, true) => RISING_GRAVITY,
            (true, false) => BRAKING_GRAVITY,
            (false, _) => FALLING_GRAVITY,
        }
    }
}
