//! The motion of a scroll view along one axis, in closed form so that it is the same at any frame rate.

/// Rates, for each second: of a fling's slowing, the spring at the ends and a glide to a target.
const FRICTION: f64 = 2.5;
const SPRING: f64 = 14.0;
const GLIDE: f64 = 20.0;
/// How much of a drag past the end shows at first.
const GIVE: f64 = 0.55;
/// Below these, in units and units a second, motion stops.
const NEAR: f64 = 0.05;
const SLOW: f64 = 8.0;
/// How quickly a drag's measured speed forgets earlier frames.
const SPEED_MEMORY: f64 = 30.0;

/// Offsets are `f64`, since a long list is millions of units high.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct Axis {
    /// How far the content has gone to the left, or up. It is outside `0..=limit` in a bounce.
    pub offset: f64,
    pub limit: f64,
    /// The length of the view.
    pub room: f64,
    pub velocity: f64,
    target: Option<f64>,
    /// How far it has been dragged since the last frame.
    travel: f64,
}

impl Axis {
    fn confine(&self, offset: f64) -> f64 {
        if offset > 0.0 { offset.min(self.limit) } else { 0.0 }
    }

    pub fn overshoot(&self) -> f64 {
        self.offset - self.confine(self.offset)
    }

    /// What was in range stays in range.
    pub fn resize(&mut self, room: f32, content: f64) {
        let was_inside = self.overshoot() == 0.0;
        self.room = f64::from(room).max(0.0);
        self.limit = (content - self.room).max(0.0);
        self.target = self.target.map(|target| self.confine(target));
        if was_inside || self.limit == 0.0 {
            self.offset = self.confine(self.offset);
        }
    }

    pub fn jump_to(&mut self, offset: f64) {
        self.stop();
        self.offset = self.confine(offset);
    }

    pub fn stop(&mut self) {
        (self.velocity, self.travel, self.target) = (0.0, 0.0, None);
    }

    /// Where it will rest, if it is not flung.
    fn destination(&self) -> f64 {
        self.target.unwrap_or(self.confine(self.offset))
    }

    /// Returns whether it has anywhere to go.
    pub fn glide_by(&mut self, distance: f64) -> bool {
        let (from, to) = (self.destination(), self.confine(self.destination() + distance));
        if from != to {
            (self.velocity, self.target) = (0.0, Some(to));
        }
        from != to
    }

    /// Glides as little as shows this stretch of the content, or its start if it is too long.
    pub fn reveal(&mut self, start: f64, end: f64) {
        let from = self.destination();
        self.glide_by(from.max(end - self.room).min(start) - from);
    }

    /// Past an end the content follows less and less, and never by the view's whole length.
    pub fn drag(&mut self, distance: f64, bounces: bool) {
        let (old, room) = (self.offset, self.room.max(1.0));
        let shown = self.overshoot().clamp(-0.99 * room, 0.99 * room);
        let pulled = self.confine(old) + shown * room / (GIVE * (room - shown.abs())) + distance;
        let over = GIVE * (pulled - self.confine(pulled)) * f64::from(bounces && self.limit > 0.0);
        self.offset = self.confine(pulled) + over * room / (room + over.abs());
        self.travel += self.offset - old;
    }

    /// Ends a frame in which it was held.
    pub fn measure_speed(&mut self, dt: f64) {
        if dt > 0.0 {
            let speed = std::mem::take(&mut self.travel) / dt;
            self.velocity = speed + (self.velocity - speed) * (-SPEED_MEMORY * dt).exp();
        }
    }

    /// Returns whether it is still moving.
    pub fn coast(&mut self, mut dt: f64, bounces: bool) -> bool {
        if let Some(target) = self.target {
            self.offset = target + (self.offset - target) * (-GLIDE * dt).exp();
            if (self.offset - target).abs() < NEAR {
                self.jump_to(target);
            }
            return self.target.is_some();
        }
        if self.overshoot() == 0.0 {
            let end = if self.velocity > 0.0 { self.limit } else { 0.0 };
            let at_the_end = 1.0 - FRICTION * (end - self.offset) / self.velocity;
            let until_slow = ((self.velocity.abs() / SLOW).ln() / FRICTION).max(0.0);
            let until_end = if at_the_end > 0.0 { -at_the_end.ln() / FRICTION } else { f64::MAX };
            let seconds = dt.min(until_slow).min(until_end).max(0.0);
            let kept = (-FRICTION * seconds).exp();
            self.offset = self.confine(self.offset + self.velocity * (1.0 - kept) / FRICTION);
            self.velocity *= kept;
            if seconds == until_slow || seconds < dt && !bounces {
                self.stop();
            }
            if seconds == dt || self.velocity == 0.0 {
                return self.velocity != 0.0;
            }
            (self.offset, dt) = (end, dt - seconds);
        }
        let (end, over) = (self.confine(self.offset), self.overshoot());
        let (push, kept) = (self.velocity + SPRING * over, (-SPRING * dt).exp());
        self.offset = end + (over + push * dt) * kept;
        self.velocity = (self.velocity - SPRING * push * dt) * kept;
        let is_moving = (self.offset - end).abs() > NEAR || self.velocity.abs() > SLOW;
        if !is_moving {
            self.jump_to(end);
        }
        is_moving
    }
}
