//! One emitter's particles.
//!
//! A particle is written once, at its birth, and how it looks follows from its age. They stay in
//! order of birth, and the dead are passed over until there are enough to be worth sweeping out.

use super::flight::{Flight, Orbiting, Steered, Thrown};
use super::whereabouts::Whereabouts;
use crate::assets::Texture;
use crate::geometry::{Color, Rect, rotation_matrix};
use crate::tree::{Brush, Piece, Shading};
use glam::{Vec2, Vec4Swizzles};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// One particle as it is now, in its emitter's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its middle.
    pub position: Vec2,
    /// The side of its square.
    pub size: f32,
    /// Clockwise degrees.
    pub rotation: f32,
    /// Before the node's own colour and opacity.
    pub color: Color,
    /// Seconds since its birth.
    pub age: f32,
}

/// All of a particle but its flight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Life {
    pub born: f64,
    pub length: f32,
    /// Where the emitter was, in the space that the particle stays in.
    pub origin: Vec2,
    /// Its size and rotation.
    pub start: Vec2,
    /// What they have gained by its death.
    pub change: Vec2,
    pub colors: [Color; 2],
}

impl Life {
    #[inline(always)]
    fn age_at(&self, now: f64) -> Option<f32> {
        Some((now - self.born) as f32).filter(|&age| age < self.length)
    }
}

/// What all particles are seen under.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub now: f64,
    pub gravity: Vec2,
    pub whereabouts: Whereabouts,
    /// One over the fraction of life that fading in takes, if there is any.
    pub fade_in_rate: Option<f32>,
}

/// Two channels to each multiplication. `weight` is out of 256.
#[inline(always)]
fn mix(colors: [Color; 2], weight: u32) -> Color {
    const EVEN: u32 = 0x00ff_00ff;
    let [from, to]: [u32; 2] = bytemuck::cast(colors);
    let half = |from: u32, to: u32| (from & EVEN) * (256 - weight) + (to & EVEN) * weight;
    bytemuck::cast((half(from, to) >> 8 & EVEN) | (half(from >> 8, to >> 8) & !EVEN))
}

/// Rounds a number from 0 to 511 without the checks that a cast makes.
#[inline(always)]
fn rounded(number: f32) -> u32 {
    (number + 8_388_608.0).to_bits() & 511
}

#[inline(always)]
fn living<F: Flight>(all: &[(Life, F)], moment: Moment) -> impl Iterator<Item = Particle> {
    all.iter().filter_map(move |(life, flight)| {
        let age = life.age_at(moment.now)?;
        let fraction = age / life.length;
        let mut color = mix(life.colors, rounded(fraction * 256.0));
        if let Some(rate) = moment.fade_in_rate {
            color.a = rounded(f32::from(color.a) * (fraction * rate).min(1.0)) as u8;
        }
        let Vec2 { x: size, y: rotation } = life.start + life.change * fraction;
        let position = moment.whereabouts.inside(life.origin) + flight.at(age, moment.gravity);
        Some(Particle { position, size, rotation, color, age })
    })
}

/// `unit` is the picture of a particle of size 1 at the origin.
#[inline(never)]
fn paint<F: Flight>(
    all: &[(Life, F)],
    moment: Moment,
    (texture, unit): (&Texture, Piece),
    brush: &mut Brush,
) {
    if all.is_empty() {
        return;
    }
    let pieces = living(all, moment).map(|Particle { position, size, rotation, color, .. }| {
        let (mut axes, mut corner) = (unit.axes, unit.origin);
        if rotation != 0.0 {
            let turn = rotation_matrix(rotation, rotation);
            axes = turn.xyxy() * axes.xxzz() + turn.zwzw() * axes.yyww();
            corner = turn.xy() * corner.x + turn.zw() * corner.y;
        }
        Piece { axes: axes * size, origin: position + corner * size, color, ..unit }
    });
    brush.pieces(Some(texture), Shading::Plain, pieces);
}

/// Bounds that only grow until the next sweep.
#[derive(Clone, Copy, Debug)]
struct Reach {
    origins: Rect,
    flights: Rect,
    size: f32,
}

impl Reach {
    const NOWHERE: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    const NONE: Self = Self { origins: Self::NOWHERE, flights: Self::NOWHERE, size: 0.0 };

    #[inline(always)]
    fn include(&mut self, life: &Life, flight: &impl Flight, gravity: Vec2) {
        self.origins = self.origins.union(Rect { min: life.origin, max: life.origin });
        self.flights = self.flights.union(flight.reach(life.length, gravity));
        self.size = self.size.max(life.start.x + life.change.x.max(0.0));
    }

    fn keep_living<F: Flight>(&mut self, all: &mut Vec<(Life, F)>, moment: &Moment) {
        all.retain(|(life, flight)| {
            life.age_at(moment.now)
                .inspect(|_| self.include(life, flight, moment.gravity))
                .is_some()
        });
    }
}

pub(super) enum AnyFlight {
    Thrown(Thrown),
    Steered(Steered),
    Orbiting(Orbiting),
}

/// As in cocos2d-x, even a particle that dies at birth takes up room for a frame.
const LEAST_STAY: f32 = 1.0 / 60.0;
/// A sweep is due when more than one in this many is dead.
const SWEEP_SHARE: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Cloud {
    pub moment: Moment,
    thrown: Vec<(Life, Thrown)>,
    steered: Vec<(Life, Steered)>,
    orbiting: Vec<(Life, Orbiting)>,
    /// When each particle gives up its room. Times are never negative, so their bits sort alike.
    departures: BinaryHeap<Reverse<u64>>,
    reach: Reach,
}

impl Cloud {
    pub fn new() -> Self {
        Self {
            moment: Moment {
                now: 0.0,
                gravity: Vec2::ZERO,
                whereabouts: Whereabouts::GROUPED,
                fade_in_rate: None,
            },
            thrown: Vec::new(),
            steered: Vec::new(),
            orbiting: Vec::new(),
            departures: BinaryHeap::new(),
            reach: Reach::NONE,
        }
    }

    fn len(&self) -> usize {
        self.thrown.len() + self.steered.len() + self.orbiting.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn clear(&mut self) {
        self.thrown.clear();
        self.steered.clear();
        self.orbiting.clear();
        self.departures.clear();
        self.reach = Reach::NONE;
    }

    /// How many take up room at `time`, which must not be earlier than it was last time.
    pub fn population_at(&mut self, time: f64) -> usize {
        while self.next_departure().is_some_and(|departure| departure <= time) {
            self.departures.pop();
        }
        self.departures.len()
    }

    pub fn next_departure(&self) -> Option<f64> {
        self.departures.peek().map(|time| f64::from_bits(time.0))
    }

    /// `expected` is how many are being added together, this one included.
    pub fn add(&mut self, life: Life, flight: AnyFlight, expected: usize) {
        self.departures.reserve(expected);
        // Added to a large time, a short stay would round away.
        let departure = life.born + f64::from(life.length.max(LEAST_STAY));
        self.departures.push(Reverse(departure.max(life.born.next_up()).to_bits()));
        let Self { moment, reach, .. } = self;
        match flight {
            AnyFlight::Thrown(it) => enlist(&mut self.thrown, (life, it), expected, reach, moment),
            AnyFlight::Steered(it) => {
                enlist(&mut self.steered, (life, it), expected, reach, moment)
            }
            AnyFlight::Orbiting(it) => {
                enlist(&mut self.orbiting, (life, it), expected, reach, moment)
            }
        }
    }

    /// Brings the particles up to the moment, once all its births are in.
    pub fn settle(&mut self) {
        let Moment { now, gravity, .. } = self.moment;
        for (life, flight) in &mut self.steered {
            if let Some(age) = life.age_at(now) {
                flight.catch_up(age, gravity);
                self.reach.flights = self.reach.flights.union(flight.reach(age, gravity));
            }
        }
        let dead = self.len().saturating_sub(self.population_at(now));
        if dead * SWEEP_SHARE > self.len() {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        let mut reach = Reach::NONE;
        reach.keep_living(&mut self.thrown, &self.moment);
        reach.keep_living(&mut self.steered, &self.moment);
        reach.keep_living(&mut self.orbiting, &self.moment);
        self.reach = reach;
    }

    pub fn set_gravity(&mut self, gravity: Vec2) {
        let change = gravity - self.moment.gravity;
        if change != Vec2::ZERO && change.is_finite() {
            for (life, flight) in &mut self.thrown {
                flight.rebase((self.moment.now - life.born) as f32, change);
            }
            self.moment.gravity = gravity;
            self.sweep();
        }
    }

    /// If the placement is another, the particles move to its space and stay where they are seen.
    pub fn set_whereabouts(&mut self, new: Whereabouts) {
        let old = std::mem::replace(&mut self.moment.whereabouts, new);
        if old.placement != new.placement {
            let lives = (self.thrown.iter_mut().map(|particle| &mut particle.0))
                .chain(self.steered.iter_mut().map(|particle| &mut particle.0))
                .chain(self.orbiting.iter_mut().map(|particle| &mut particle.0));
            lives.for_each(|life| life.origin = new.outside(old.inside(life.origin)));
            self.sweep();
        }
    }

    pub fn extent(&self) -> Rect {
        if self.is_empty() {
            return Rect::default();
        }
        let Reach { origins, flights, size } = self.reach;
        let origins = self.moment.whereabouts.rect_inside(origins);
        let margin = size * std::f32::consts::FRAC_1_SQRT_2;
        Rect { min: origins.min + flights.min - margin, max: origins.max + flights.max + margin }
    }

    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        living(&self.thrown, self.moment)
            .chain(living(&self.steered, self.moment))
            .chain(living(&self.orbiting, self.moment))
    }

    pub fn paint(&self, picture: (&Texture, Piece), brush: &mut Brush) {
        paint(&self.thrown, self.moment, picture, brush);
        paint(&self.steered, self.moment, picture, brush);
        paint(&self.orbiting, self.moment, picture, brush);
    }
}

/// Leaves out what is dead already, and what has a NaN that would spoil the bounds of the rest.
fn enlist<F: Flight>(
    all: &mut Vec<(Life, F)>,
    (life, flight): (Life, F),
    expected: usize,
    reach: &mut Reach,
    moment: &Moment,
) {
    let sum = life.origin + life.start + life.change + flight.at(life.length, moment.gravity);
    if life.age_at(moment.now).is_some() && sum.is_finite() {
        reach.include(&life, &flight, moment.gravity);
        all.reserve(expected);
        all.push((life, flight));
    }
}
