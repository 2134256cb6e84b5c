//! Moving a box against a layer's tiles.

mod edges;
mod sweep;

use super::{Tile, TileLayer};
use crate::geometry::Rect;
use glam::{DVec2, IVec2, Vec2, dvec2};
use serde::{Deserialize, Serialize};
use sweep::{Body, Impact};

/// A move is made in steps of this much of a cell, so that it follows the ground closely.
const STEP: f64 = 0.25;
/// Past this many, steps grow longer instead. Each is swept, so nothing is missed.
const MOST_STEPS: f64 = 1024.0;
/// How many surfaces one step may slide along.
const MOST_SLIDES: usize = 12;

/// How a box behaves when it meets tiles. The default suits a platformer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveRules {
    /// Whether the box stands on the ground: it keeps its level speed on a slope, does not slip
    /// down one, and stays on it going downhill. Otherwise it slides along every surface alike.
    pub walks: bool,
    /// In degrees. Anything steeper is a wall.
    pub steepest_slope: f32,
    /// A box that walks goes over a ledge no higher than this, such as shapes drawn by hand leave.
    pub step_height: f32,
    /// Whether one-way platforms let it fall, as when the player presses down.
    pub drops_through: bool,
}

impl MoveRules {
    /// For a game seen from the side.
    pub const PLATFORMER: Self =
        Self { walks: true, steepest_slope: 50.0, step_height: 1.0, drops_through: false };
    /// For a game seen from above.
    pub const TOP_DOWN: Self = Self { walks: false, ..Self::PLATFORMER };

    /// As [`TileLayer::move_box`], by these rules, against any layers that share a space.
    pub fn move_box(self, layers: &[&TileLayer], rect: Rect, motion: impl Into<Vec2>) -> Moved {
        let still = Moved { rect, motion: Vec2::ZERO, ground: None, wall: None, ceiling: None };
        let motion = Some(motion.into()).filter(|motion| motion.is_finite()).unwrap_or_default();
        if !(rect.min.is_finite() && rect.max.is_finite()) {
            return still;
        }
        let body = Body::new(layers, rect, self.drops_through);
        let flattest_wall = f64::from(self.steepest_slope.clamp(0.0, 89.0) + 0.01).to_radians();
        let mut mover = Mover { body, rules: self, least_rise: flattest_wall.cos(), moved: still };
        mover.travel(motion.as_dvec2());
        let motion = mover.body.center - body.center;
        let shifted = |corner: Vec2| (corner.as_dvec2() + motion).as_vec2();
        let rect = Rect { min: shifted(rect.min), max: shifted(rect.max) };
        Moved { rect, motion: motion.as_vec2(), ..mover.moved }
    }
}

impl Default for MoveRules {
    fn default() -> Self {
        Self::PLATFORMER
    }
}

/// Where a box met a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Which of the layers that were given has the tile.
    pub layer: usize,
    /// The tile's cell.
    pub cell: IVec2,
    /// The tile.
    pub tile: Tile,
    /// The direction in which the surface faces, of length 1.
    pub normal: Vec2,
    /// Whether it is a one-way platform.
    pub is_one_way: bool,
}

/// What came of moving a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "the box itself is not changed"]
pub struct Moved {
    /// Where the box ends.
    pub rect: Rect,
    /// How far it went.
    pub motion: Vec2,
    /// What it stands on at the end. A box that is on its way up stands on nothing.
    pub ground: Option<Contact>,
    /// What stopped it at its left or right side.
    pub wall: Option<Contact>,
    /// What stopped it from above.
    pub ceiling: Option<Contact>,
}

impl Moved {
    /// A velocity without whatever part of it goes into the ground, the wall or the ceiling.
    pub fn stop(&self, mut velocity: Vec2) -> Vec2 {
        let opposes = |contact: Option<Contact>, motion: Vec2| {
            contact.is_some_and(|contact| contact.normal.dot(motion) < 0.0)
        };
        if opposes(self.wall, Vec2::X * velocity) {
            velocity.x = 0.0;
        }
        if opposes(self.ground, Vec2::Y * velocity) || opposes(self.ceiling, Vec2::Y * velocity) {
            velocity.y = 0.0;
        }
        velocity
    }
}

impl TileLayer {
    /// Moves a box as a platformer's hero, as far as the tiles let it. However long the move,
    /// it passes through nothing. [`Collision`](super::Collision) says what each tile is to it.
    ///
    /// A box that starts up to half a cell inside tiles is first pushed out the shortest way.
    pub fn move_box(&self, rect: Rect, motion: impl Into<Vec2>) -> Moved {
        MoveRules::PLATFORMER.move_box(&[self], rect, motion)
    }

    /// Whether a box overlaps anything solid, by more than touching it. One-way platforms are not.
    pub fn is_blocked(&self, rect: Rect) -> bool {
        rect.size().is_finite() && Body::new(&[self], rect, true).is_blocked()
    }
}

struct Mover<'a> {
    body: Body<'a>,
    rules: MoveRules,
    /// The least that the ground's normal points up.
    least_rise: f64,
    moved: Moved,
}

impl Mover<'_> {
    fn travel(&mut self, motion: DVec2) {
        self.body.push_out();
        let is_rising = motion.y > 0.0;
        let steps = (motion.abs() / (self.body.cell_size * STEP)).max_element();
        let steps = steps.ceil().clamp(1.0, MOST_STEPS);
        if !is_rising {
            self.settle(0.0);
        }
        for _ in 0..steps as u32 {
            let (start, step) = (self.body.center, motion / steps);
            self.slide(step);
            if !is_rising {
                // Over a crest, the box has gone on upwards while the ground fell away.
                let gone = self.body.center - start;
                let fall = gone.x.abs() * self.least_rise.acos().tan() + gone.y.max(0.0);
                let clings = self.rules.walks && self.moved.ground.is_some();
                self.settle(if clings { fall.min(self.body.cell_size.y) } else { 0.0 });
            }
            if self.body.center == start {
                break;
            }
        }
        self.moved.ground.take_if(|_| is_rising);
    }

    /// Puts the box on any ground that is within `reach` below it.
    fn settle(&mut self, reach: f64) {
        let down = DVec2::NEG_Y * (reach + 2.0 * self.body.slack);
        let ground = self.body.sweep(down).filter(|impact| self.is_ground(impact));
        if let Some(impact) = &ground {
            self.body.center += down * impact.time;
            self.body.center.y += impact.depth / impact.normal.y;
        }
        self.moved.ground = ground.map(|impact| impact.contact);
    }

    fn is_ground(&self, impact: &Impact) -> bool {
        impact.normal.y >= self.least_rise
    }

    /// `wish` is what is left of the step, and `course` what the last surface makes of that.
    fn slide(&mut self, mut wish: DVec2) {
        let (mut course, mut stalls) = (wish, 0);
        for _ in 0..MOST_SLIDES {
            let Some(impact) = self.body.sweep(course) else {
                self.body.center += course;
                return;
            };
            let (normal, advance) = (impact.normal, course * impact.time);
            self.body.center += advance + normal * impact.depth;
            wish *= 1.0 - impact.time;
            stalls = if advance.length() > self.body.slack { 0 } else { stalls + 1 };
            let along = wish.reject_from_normalized(normal);
            course = if self.is_ground(&impact) {
                self.moved.ground = Some(impact.contact);
                if self.rules.walks { dvec2(wish.x, -wish.x * normal.x / normal.y) } else { along }
            } else if -normal.y >= self.least_rise {
                self.moved.ceiling = Some(impact.contact);
                along
            } else if self.step_onto(&impact) {
                dvec2(wish.x, 0.0)
            } else {
                self.moved.wall = Some(impact.contact);
                // Pushing against a steep slope neither climbs it nor slows a fall.
                if self.rules.walks { dvec2(-wish.y * normal.y / normal.x, wish.y) } else { along }
            };
            if stalls > 3 {
                // A sloping ceiling that comes down to meet the ground is a wall too.
                let wedge = self.moved.ceiling.filter(|it| f64::from(it.normal.x) * wish.x < 0.0);
                self.moved.wall = self.moved.wall.or(wedge);
                return;
            }
        }
    }

    fn step_onto(&mut self, wall: &Impact) -> bool {
        let lift = DVec2::Y * (wall.top - self.body.bottom());
        let is_low = lift.y > 0.0 && lift.y <= f64::from(self.rules.step_height) + self.body.slack;
        if !(self.rules.walks && self.moved.ground.is_some() && is_low)
            || self.body.sweep(lift).is_some()
        {
            return false;
        }
        let mut lifted = self.body;
        lifted.center += lift;
        // The wall may go on in another edge.
        let onward = DVec2::NEG_X * wall.normal.x.signum() * 4.0 * lifted.slack;
        let is_clear = lifted.sweep(onward).is_none_or(|impact| self.is_ground(&impact));
        if is_clear {
            self.body = lifted;
        }
        is_clear
    }
}
