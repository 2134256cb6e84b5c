//! The rules of one try at the course.

use super::course::{Course, standing};
use super::fox::{Footwork, Fox, Intent, STEP};
use nucifera::prelude::*;

pub const HEARTS: u32 = 3;
const COIN_POINTS: u32 = 50;
pub const STOMP_POINTS: u32 = 200;
const HEART_POINTS: u32 = 500;
/// Each second saved from this is worth `SECOND_POINTS`.
const PAR_SECONDS: u32 = 150;
const SECOND_POINTS: u32 = 20;

/// How long the fox is out of the player's hands after a hurt, or at the door.
const INTERLUDE_STEPS: u32 = 60;
const ENEMY_SIZE: Vec2 = vec2(44.0, 36.0);
const TOADSTOOL_SIZE: Vec2 = vec2(52.0, 40.0);
const TOADSTOOL_SPEED: f32 = 1520.0;
const STOMP_SPEED: f32 = 720.0;
const HIGH_STOMP_SPEED: f32 = 1100.0;

/// Something to show or sound. Numbers are places in the course's lists.
#[derive(Clone, Copy)]
pub enum Event {
    Feet(Footwork),
    Coin(usize),
    Stomp(usize),
    Bounce(usize),
    Lantern(usize),
    Hurt,
    Revived,
    Home,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Running,
    Hurt { steps_left: u32 },
    Home { steps_left: u32 },
    Won,
    Lost,
}

#[derive(Clone)]
pub struct Run {
    pub fox: Fox,
    pub stage: Stage,
    pub hearts: u32,
    pub steps: u32,
    /// The last lantern that was lit.
    checkpoint: Vec2,
    taken: Vec<bool>,
    stomped: Vec<bool>,
    lit: Vec<bool>,
}

impl Run {
    pub fn new(course: &Course) -> Self {
        Self {
            fox: Fox::at(course.start),
            stage: Stage::Running,
            hearts: HEARTS,
            steps: 0,
            checkpoint: course.start,
            taken: vec![false; course.coins.len()],
            stomped: vec![false; course.enemies.len()],
            lit: vec![false; course.lanterns.len()],
        }
    }

    pub fn seconds(&self) -> f32 {
        self.steps as f32 * STEP
    }

    pub fn coins(&self) -> u32 {
        count(&self.taken)
    }

    pub fn is_stomped(&self, enemy: usize) -> bool {
        self.stomped[enemy]
    }

    pub fn score(&self) -> u32 {
        let saved = PAR_SECONDS.saturating_sub(self.seconds() as u32);
        let bonus = self.hearts * HEART_POINTS + saved * SECOND_POINTS;
        let earned = self.coins() * COIN_POINTS + count(&self.stomped) * STOMP_POINTS;
        if self.stage == Stage::Won { earned + bonus } else { earned }
    }

    pub fn step(&mut self, course: &Course, intent: Intent, events: &mut Vec<Event>) {
        self.steps += 1;
        match &mut self.stage {
            Stage::Running => {
                let before = self.fox.feet;
                events.extend(self.fox.step(course, intent).map(Event::Feet));
                self.gather(course, events);
                self.bounce(course, events);
                self.face_dangers(course, before, intent, events);
            }
            Stage::Hurt { steps_left: 0 } if self.hearts > 0 => {
                (self.fox, self.stage) = (Fox::at(self.checkpoint), Stage::Running);
                events.push(Event::Revived);
            }
            Stage::Hurt { steps_left: 0 } | Stage::Home { steps_left: 0 } => {
                self.stage = if self.hearts > 0 { Stage::Won } else { Stage::Lost };
            }
            Stage::Hurt { steps_left } => *steps_left -= 1,
            Stage::Home { steps_left } => {
                *steps_left -= 1;
                let run = ((course.door.x - self.fox.feet.x) / 80.0).clamp(-0.5, 0.5);
                self.fox.step(course, Intent { run, ..Intent::default() });
            }
            Stage::Won | Stage::Lost => {}
        }
    }

    fn gather(&mut self, course: &Course, events: &mut Vec<Event>) {
        let (body, x) = (self.fox.body(), self.fox.feet.x);
        for (index, &coin) in course.coins.iter().enumerate() {
            if !self.taken[index] && coin.area.overlaps(body) {
                self.taken[index] = true;
                events.push(Event::Coin(index));
            }
        }
        // Lanterns and the door count at any height, so no leap can miss them.
        for (index, &lantern) in course.lanterns.iter().enumerate() {
            if !self.lit[index] && x > lantern.x - 32.0 {
                (self.lit[index], self.checkpoint) = (true, lantern);
                self.hearts = HEARTS.min(self.hearts + 1);
                events.push(Event::Lantern(index));
            }
        }
        if x > course.door.x - 80.0 {
            self.stage = Stage::Home { steps_left: INTERLUDE_STEPS };
            events.push(Event::Home);
        }
    }

    fn bounce(&mut self, course: &Course, events: &mut Vec<Event>) {
        let touches = |&at: &Vec2| standing(at, TOADSTOOL_SIZE).overlaps(self.fox.body());
        if let Some(index) = course.toadstools.iter().position(touches)
            && self.fox.velocity.y <= 0.0
        {
            self.fox.fling(TOADSTOOL_SPEED);
            events.push(Event::Bounce(index));
        }
    }

    /// `before` is where the fox's feet were a step ago.
    fn face_dangers(
        &mut self,
        course: &Course,
        before: Vec2,
        intent: Intent,
        events: &mut Vec<Event>,
    ) {
        let body = self.fox.body();
        let mut is_hurt = course.hazards.is_blocked(body) || body.max.y < course.bounds.min.y;
        for (index, enemy) in course.enemies.iter().enumerate() {
            let target = standing(enemy.position(self.seconds()), ENEMY_SIZE);
            if self.stomped[index] || !target.overlaps(body) {
                continue;
            }
            if before.y > target.center().y {
                self.stomped[index] = true;
                self.fox.fling(if intent.holds_jump { HIGH_STOMP_SPEED } else { STOMP_SPEED });
                events.push(Event::Stomp(index));
            } else {
                is_hurt = true;
            }
        }
        if is_hurt {
            self.hearts -= 1;
            self.stage = Stage::Hurt { steps_left: INTERLUDE_STEPS };
            events.push(Event::Hurt);
        }
    }
}

fn count(flags: &[bool]) -> u32 {
    flags.iter().filter(|&&flag| flag).count() as u32
}
