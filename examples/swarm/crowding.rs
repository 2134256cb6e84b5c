//! How many enemies are in each patch of sea. Steering by it keeps them from piling up, for much
//! less than asking each one for its neighbours.

use nucifera::prelude::*;

pub const PATCH: f32 = 48.0;
/// The grid wraps around after this many patches, which is wider than the swarm.
const SIDE: usize = 128;

pub struct Crowding {
    counted: Vec<u16>,
    counting: Vec<u16>,
}

impl Crowding {
    pub fn new() -> Self {
        Self { counted: vec![0; SIDE * SIDE], counting: vec![0; SIDE * SIDE] }
    }

    /// How many were counted near `point` before the last [`recount`](Self::recount).
    pub fn at(&self, point: Vec2) -> f32 {
        self.counted[patch_of(point)].into()
    }

    pub fn count(&mut self, point: Vec2) {
        self.counting[patch_of(point)] += 1;
    }

    pub fn recount(&mut self) {
        std::mem::swap(&mut self.counted, &mut self.counting);
        self.counting.fill(0);
    }
}

fn patch_of(point: Vec2) -> usize {
    let wrapped = |along: f32| (along as i32).div_euclid(PATCH as i32) as usize % SIDE;
    wrapped(point.y) * SIDE + wrapped(point.x)
}
