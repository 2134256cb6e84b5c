use super::appearance::Particle;
use super::birth::{Dice, longest_life};
use super::cloud::Cloud;
use super::pictures::Pictures;
use super::schedule::Schedule;
use super::whereabouts::Whereabouts;
use crate::assets::{MAX_PARTICLES, ParticleEffect};
use crate::geometry::Rect;
use crate::tree::{Blueprint, Brush, Build, Content, Id, Node, Tree};
use glam::Vec2;
use smallvec::SmallVec;
use std::rc::Rc;

/// Of a very long frame, only the last lifetime and this many seconds before it are played out.
const RUN_UP: f64 = 10.0;

/// A node that emits particles from its origin, and moves them on at the end of each frame.
///
/// It follows its node's pauses and time scale. It has no content size, so it is not hit.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let blast = Emitter::new(ParticleEffect::explosion()).remove_when_done();
/// let blast = tree.add(tree.root(), blast.at(400.0, 300.0));
/// tree.end_frame(2.0);
/// assert!(!tree.contains(blast));
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "ParticleSystem", alias = "ParticleSystemQuad")]
pub struct Emitter {
    /// It may be changed at any time. Particles that are alive keep the values they were born with.
    pub effect: ParticleEffect,
    /// Whether the node, with its children, is removed once it [is done](Self::is_done).
    #[doc(alias = "autoRemoveOnFinish")]
    pub removes_when_done: bool,
    seed: Option<u64>,
    prewarm: f32,
    is_warm: bool,
    /// `None` once it is stopped.
    schedule: Option<Schedule>,
    /// Bursts that the game has asked for, with their places in the node's space.
    owed: SmallVec<[(Vec2, u32); 1]>,
    /// Where it was when the last frame ended, if it has come from there.
    last_place: Option<Vec2>,
    dice: Dice,
    cloud: Cloud,
    pictures: Option<Rc<Pictures>>,
}

impl Emitter {
    /// It starts as soon as it is in the scene.
    pub fn new(effect: ParticleEffect) -> Self {
        Self {
            effect,
            removes_when_done: false,
            seed: None,
            prewarm: 0.0,
            is_warm: false,
            schedule: Some(Schedule::starting_at(0.0)),
            owed: SmallVec::new(),
            last_place: None,
            dice: Dice::new(0),
            cloud: Cloud::new(),
            pictures: None,
        }
    }

    /// Sets [`removes_when_done`](Self::removes_when_done).
    pub fn remove_when_done(self) -> Self {
        Self { removes_when_done: true, ..self }
    }

    /// Makes it wait for [`start`](Self::start) or [`burst`](Self::burst).
    pub fn stopped(self) -> Self {
        Self { schedule: None, ..self }
    }

    /// Makes it first appear as if it had been running for this long.
    pub fn prewarmed(self, seconds: f32) -> Self {
        Self { prewarm: if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }, ..self }
    }

    /// Gives it the same particles in every game, in place of a seed [from the tree](Tree::set_seed).
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// As given to [`prewarmed`](Self::prewarmed).
    pub fn prewarm(&self) -> f32 {
        self.prewarm
    }

    /// As given to [`seeded`](Self::seeded).
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Runs the effect from its beginning, with its duration and bursts. Particles that are alive
    /// stay so.
    #[doc(alias = "resetSystem")]
    pub fn start(&mut self) {
        self.schedule = Some(Schedule::starting_at(self.cloud.moment.now));
    }

    /// Ends the stream and the effect's bursts. Particles that are alive stay so.
    #[doc(alias = "stopSystem")]
    pub fn stop(&mut self) {
        self.schedule = None;
    }

    /// Takes away every particle.
    pub fn clear(&mut self) {
        self.owed.clear();
        self.cloud.clear();
    }

    /// Emits this many more, if there is room, when the frame ends. It may be stopped.
    pub fn burst(&mut self, count: u32) {
        self.burst_at(Vec2::ZERO, count);
    }

    /// As [`burst`](Self::burst), from a point in the node's space.
    pub fn burst_at(&mut self, point: impl Into<Vec2>, count: u32) {
        self.owed.push((point.into(), count));
    }

    /// Call it when the node teleports. Otherwise a frame's particles are born all along the way
    /// that it went in that frame.
    pub fn skip_path(&mut self) {
        self.last_place = None;
    }

    /// Whether it has been told to stop, and not to start since.
    pub fn is_stopped(&self) -> bool {
        self.schedule.is_none()
    }

    /// Whether more particles are to come.
    #[doc(alias = "isActive")]
    pub fn is_emitting(&self) -> bool {
        let has_more = |schedule: Schedule| {
            schedule.next_birth(&self.effect, self.cloud.moment.now).is_some()
                || schedule.next_burst(&self.effect).is_some()
        };
        !self.owed.is_empty() || self.schedule.is_some_and(has_more)
    }

    /// Whether no particle is alive and none is to come.
    pub fn is_done(&self) -> bool {
        self.cloud.is_empty() && !self.is_emitting()
    }

    /// The particles that are alive, in the order in which they are drawn.
    #[doc(alias = "getParticleCount")]
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        self.cloud.particles()
    }

    pub(super) fn show(mut self, tree: &mut Tree, id: Id) {
        self.dice = Dice::new(self.seed.unwrap_or_else(|| tree.next_seed()));
        self.pictures = Some(tree.commons.get());
        self.skip_path();
        let blend = self.effect.blend;
        tree.set_content(id, self, blend);
        tree.keep_advancing(id, advance);
    }

    fn advance(&mut self, whereabouts: Whereabouts, dt: f32) {
        if whereabouts.placement != self.cloud.moment.whereabouts.placement {
            self.skip_path();
        }
        self.cloud.set_whereabouts(whereabouts);
        self.cloud.set_gravity(self.effect.gravity);
        let fade_in = self.effect.fade_in;
        self.cloud.moment.fade_in_rate = (fade_in > 0.0).then(|| fade_in.recip());
        let here = whereabouts.here();
        let from = self.last_place.replace(here).unwrap_or(here);
        let dt = if std::mem::replace(&mut self.is_warm, true) { dt } else { dt + self.prewarm };
        if dt == 0.0 {
            return;
        }
        let (start, dt) = (self.cloud.moment.now, f64::from(dt));
        self.cloud.moment.now += dt;
        if let Some(schedule) = self.schedule {
            let place_at = |time: f64| from + (here - from) * ((time - start) / dt) as f32;
            self.schedule = Some(self.follow(schedule, start, place_at));
        }
        for index in 0..self.owed.len() {
            let (point, count) = self.owed[index];
            self.emit(count, self.cloud.moment.now, whereabouts.outside(point));
        }
        self.owed.clear();
        self.cloud.settle();
    }

    /// Emits all that is due from `time` to the end of the frame, in order.
    fn follow(
        &mut self,
        mut schedule: Schedule,
        mut time: f64,
        place_at: impl Fn(f64) -> Vec2,
    ) -> Schedule {
        let end = self.cloud.moment.now;
        let played = end - f64::from(longest_life(&self.effect)) - RUN_UP;
        if played > time {
            (time, schedule.last_burst) = (played, Some(played));
        }
        let mut has_room_from = time;
        let mut burst = schedule.next_burst(&self.effect);
        loop {
            let birth = schedule.next_birth(&self.effect, time.max(has_room_from));
            let birth = birth.filter(|&birth| birth <= end);
            if let Some((due, count)) = burst.filter(|burst| burst.0 <= birth.unwrap_or(end)) {
                time = time.max(due);
                self.emit(count, time, place_at(time));
                schedule.last_burst = Some(due);
                burst = schedule.next_burst(&self.effect);
            } else if let Some(due) = birth {
                time = due;
                if self.emit(1, time, place_at(time)) > 0 {
                    schedule.last_birth = time;
                } else {
                    has_room_from = self.cloud.departures.first().unwrap_or(f64::INFINITY);
                }
            } else {
                return schedule;
            }
        }
    }

    /// Returns how many there was room for.
    fn emit(&mut self, count: u32, time: f64, origin: Vec2) -> usize {
        let most = self.effect.max_particles.min(MAX_PARTICLES) as usize;
        let count =
            most.saturating_sub(self.cloud.departures.count_after(time)).min(count as usize);
        for left in (1..=count).rev() {
            let (life, flight) = self.dice.particle(&self.effect, time, origin);
            self.cloud.add(life, flight, left);
        }
        count
    }
}

fn advance(tree: &mut Tree, id: Id, dt: f32) -> bool {
    let Some(emitter) = tree.emitter(id) else { return false };
    let (is_idle, has_path) = (emitter.is_done(), emitter.last_place.is_some());
    let mut is_finished = is_idle && emitter.removes_when_done;
    match (!is_idle).then(|| Whereabouts::of(tree, id, emitter.effect.placement)).flatten() {
        Some(whereabouts) => {
            let emitter = tree.emitter_mut(id);
            emitter.advance(whereabouts, dt);
            is_finished = emitter.removes_when_done && emitter.is_done();
        }
        None if has_path => tree.emitter_mut(id).skip_path(),
        None => {}
    }
    if is_finished && dt > 0.0 {
        tree.remove(id);
    }
    true
}

impl Content for Emitter {
    fn extent(&self, _: Vec2) -> Rect {
        self.cloud.extent()
    }

    fn paint(&self, _: Vec2, brush: &mut Brush) {
        let Some(pictures) = &self.pictures else { return };
        let frame = pictures.frame(&self.effect.picture);
        let unit = frame.whole_piece(Rect::from_center(Vec2::ZERO, Vec2::ONE));
        self.cloud.paint((frame.texture(), unit), brush);
    }

    fn covers(&self, _: Vec2, point: Vec2) -> bool {
        self.particles().any(|particle| {
            particle.color.a >= 128 && particle.position.distance(point) < particle.size / 2.0
        })
    }
}

impl Build for Emitter {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node { position: self.effect.position, ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| self.show(tree, id))
    }
}

impl Tree {
    /// What the node shows, if it is an emitter.
    #[track_caller]
    pub fn emitter<T>(&self, id: Id<T>) -> Option<&Emitter> {
        self.content(id.untyped())
    }

    /// An emitter to start, stop or change.
    ///
    /// # Panics
    /// If the node is not an emitter.
    #[track_caller]
    pub fn emitter_mut<T>(&mut self, id: Id<T>) -> &mut Emitter {
        self.content_mut(id.untyped())
    }
}
