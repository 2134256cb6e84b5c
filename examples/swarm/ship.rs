//! The player's submarine.

use super::horde::ENEMY;
use super::sea::{self, Depth};
use super::stick::MOVE;
use nucifera::prelude::*;

pub const FULL_HULL: u32 = 5;
const SPEED: f32 = 250.0;
/// Smaller than the picture, so that a near miss is a miss.
const HIT_RADIUS: f32 = 11.0;
const SHIELD_SECONDS: f32 = 1.5;

pub struct Ship {
    pub node: Id<Sprite>,
    pub position: Vec2,
    pub hull: u32,
    velocity: Vec2,
    /// The seconds for which it cannot be bitten again.
    shield: f32,
}

impl Ship {
    pub fn new<S: Scene>(cx: &mut Ctx<S>) -> Result<Self> {
        let ship = Sprite::new(sea::picture(cx, "ship")?).scale(0.55).z(Depth::Ship as i32);
        let node = cx.tree.add(cx.tree.root(), ship.rotation(-90.0));
        let middle = cx.tree[node].anchor_in_points();
        let lamp = Sprite::new(sea::picture(cx, "glow")?).blend(BlendMode::Additive).scale(6.0);
        cx.tree.add(node, lamp.color(sea::GOLD).opacity(0.3).position(middle).z(-1));
        let wake = MotionStreak::new(0.5, 16.0).tapered().color(sea::AQUA).opacity(0.5);
        cx.tree.add(node, wake.at(16.0, middle.y).z(-1));
        Ok(Self { node, position: Vec2::ZERO, hull: FULL_HULL, velocity: Vec2::ZERO, shield: 0.0 })
    }

    pub fn steer<S: Scene>(&mut self, cx: &mut Ctx<S>, dt: f32) {
        let push = cx.input.vector(MOVE);
        self.velocity = self.velocity.lerp(push * SPEED, 1.0 - (-12.0 * dt).exp());
        self.position += self.velocity * dt;
        self.shield -= dt;
        cx.tree[self.node].position = self.position;
        if push != Vec2::ZERO {
            cx.tree[self.node].face(self.velocity);
        }
    }

    pub fn is_bitten(&self, tree: &Tree) -> bool {
        let here = WorldPoint::from_vec2(self.position);
        self.shield <= 0.0 && tree.nearest(here, HIT_RADIUS, QueryFilter::mask(ENEMY)).is_some()
    }

    pub fn damage<S: Scene>(&mut self, cx: &mut Ctx<S>) {
        (self.hull, self.shield) = (self.hull - 1, SHIELD_SECONDS);
        cx.stop(self.node);
        let flicker = fade_to(0.07, 0.25).then(fade_to(SHIELD_SECONDS / 8.0 - 0.07, 1.0));
        cx.run(self.node, if self.is_wrecked() { hide() } else { flicker.repeat(8) });
    }

    pub fn mend(&mut self) {
        self.hull = FULL_HULL.min(self.hull + 1);
    }

    pub fn is_wrecked(&self) -> bool {
        self.hull == 0
    }
}
