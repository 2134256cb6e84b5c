//! One emitter's particles.
//!
//! A particle is written once, at its birth, and how it looks follows from its age. They stay in
//! order of birth, and the dead are passed over until there are enough to be worth sweeping out.

use super::appearance::{Life, Moment, Particle, living, paint};
use super::departures::Departures;
use super::flight::{Flight, Orbiting, Steered, Thrown};
use super::whereabouts::Whereabouts;
use crate::assets::Texture;
use crate::geometry::Rect;
use crate::tree::{Brush, Piece};
use glam::Vec2;

/// Bounds that only grow until the next sweep.
#[derive(Clone, Copy, Debug)]
struct Reach {
    origins: Rect,
    flights: Rect,
    size: f32,
    /// Whether any is ever turned.
    turns: bool,
}

impl Reach {
    const NOWHERE: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    const NONE: Self =
        Self { origins: Self::NOWHERE, flights: Self::NOWHERE, size: 0.0, turns: false };

    #[inline(always)]
    fn include(&mut self, life: &Life, flight: &impl Flight, gravity: Vec2) {
        self.origins = self.origins.union(Rect { min: life.origin, max: life.origin });
        self.flights = self.flights.union(flight.reach(life.length, gravity));
        self.size = self.size.max(life.start.x + life.growth.x.max(0.0) * life.length);
        self.turns |= (life.start.y, life.growth.y) != (0.0, 0.0);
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
    pub departures: Departures,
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
            departures: Departures::default(),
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

    /// `expected` is how many are being added together, this one included.
    pub fn add(&mut self, life: Life, flight: AnyFlight, expected: usize) {
        // Added to a large time, a short stay would round away.
        let departure = life.born + f64::from(life.length.max(LEAST_STAY));
        self.departures.add(departure.max(life.born.next_up()), expected);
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
        let dead = self.len().saturating_sub(self.departures.count_after(now));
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
        let Reach { origins, flights, size, .. } = self.reach;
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
        paint(&self.thrown, self.moment, self.reach.turns, picture, brush);
        paint(&self.steered, self.moment, self.reach.turns, picture, brush);
        paint(&self.orbiting, self.moment, self.reach.turns, picture, brush);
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
    let sum = life.origin + life.start + life.growth + flight.at(life.length, moment.gravity);
    if life.age_at(moment.now).is_some() && sum.is_finite() {
        reach.include(&life, &flight, moment.gravity);
        all.reserve(expected);
        all.push((life, flight));
    }
}
