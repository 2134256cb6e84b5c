//! The ship's weapons, and what they hit.

use super::horde::ENEMY;
use super::sea::{self, Depth};
use super::upgrades::{Upgrade, Upgrades};
use nucifera::prelude::*;
use std::f32::consts::TAU;

pub const BULLET: Mask = Mask::bit(2);
const BLADE: Mask = Mask::bit(3);
const BULLET_SPEED: f32 = 620.0;
const RANGE: f32 = 460.0;
/// The radians between two barrels.
const FAN_GAP: f32 = 0.085;
const SPIRAL_SECONDS: f32 = 0.06;
const BLADE_ORBIT: f32 = 100.0;

struct Bullet {
    velocity: Vec2,
    seconds_left: f32,
    hits_left: u32,
}

pub struct Guns {
    layer: Id,
    bullets: Vec<Id<Bullet>>,
    blades: Vec<Id<Sprite>>,
    /// The seconds until the fan and the spiral fire again.
    fan_wait: f32,
    spiral_wait: f32,
    /// The radians that the spiral and the blades have turned.
    spin: f32,
    bullet: Texture,
    blade: Texture,
    shot: Sound,
}

impl Guns {
    pub fn new<S: Scene>(cx: &mut Ctx<S>) -> Result<Self> {
        Ok(Self {
            layer: cx.tree.add(cx.tree.root(), Group.z(Depth::Bullets as i32)).untyped(),
            bullets: Vec::new(),
            blades: Vec::new(),
            fan_wait: 0.0,
            spiral_wait: 0.0,
            spin: 0.0,
            bullet: sea::picture(cx, "bullet")?,
            blade: sea::picture(cx, "blade")?,
            shot: cx.assets.sound("swarm/shot.wav")?,
        })
    }

    pub fn fly(&mut self, tree: &mut Tree, ship: Vec2, dt: f32) {
        self.bullets.retain(|&node| {
            let bullet = tree.data_mut(node);
            bullet.seconds_left -= dt;
            let Bullet { velocity, seconds_left, hits_left } = *bullet;
            tree[node].position += velocity * dt;
            tree[node].opacity = (6.0 * seconds_left).clamp(0.0, 1.0);
            if seconds_left <= 0.0 || hits_left == 0 {
                tree.remove(node);
            }
            tree.contains(node)
        });
        self.spin = (self.spin + 3.6 * dt) % TAU;
        for (&blade, way) in self.blades.iter().zip(spokes(self.blades.len() as u32, -self.spin)) {
            tree[blade].position = ship + way * BLADE_ORBIT;
            tree[blade].rotation += 900.0 * dt;
        }
    }

    pub fn fire<S: Scene>(&mut self, cx: &mut Ctx<S>, ship: Vec2, upgrades: &Upgrades, dt: f32) {
        let hits = 1 + upgrades.level(Upgrade::Pierce);
        self.fan_wait = self.fan_wait.max(0.0) - dt;
        if self.fan_wait <= 0.0
            && let Some((target, _)) =
                cx.tree.nearest(WorldPoint::from_vec2(ship), RANGE, QueryFilter::mask(ENEMY))
        {
            self.fan_wait += 0.26 * 0.82_f32.powi(upgrades.level(Upgrade::Rapid) as i32);
            let aim = (cx.tree[target].position - ship).to_angle() + cx.rng.range(-0.04..0.04);
            let each_side = 1 + upgrades.level(Upgrade::Fan) as i32;
            for barrel in -each_side..=each_side {
                let way = Vec2::from_angle(aim + barrel as f32 * FAN_GAP);
                self.shoot(&mut cx.tree, ship, way, hits, sea::GOLD);
            }
            cx.audio.play(&self.shot).pitch(cx.rng.range(0.9..1.1));
        }
        self.spiral_wait -= dt;
        if self.spiral_wait <= 0.0 {
            self.spiral_wait += SPIRAL_SECONDS;
            for way in spokes(upgrades.level(Upgrade::Spiral), self.spin) {
                self.shoot(&mut cx.tree, ship, way, hits, sea::AQUA);
            }
        }
        if self.blades.len() < 2 * upgrades.level(Upgrade::Blades) as usize {
            let blade = Sprite::new(self.blade.clone()).scale(0.55).position(ship).mask(BLADE);
            self.blades.push(cx.tree.add(self.layer, blade));
        }
    }

    fn shoot(&mut self, tree: &mut Tree, ship: Vec2, way: Vec2, hits_left: u32, color: Color) {
        let sprite = Sprite::new(self.bullet.clone()).blend(BlendMode::Additive).color(color);
        let sprite = sprite.scale(0.55).position(ship + way * 24.0).with(|node| node.face(way));
        let bullet =
            Bullet { velocity: way * BULLET_SPEED, seconds_left: RANGE / BULLET_SPEED, hits_left };
        self.bullets.push(tree.add(self.layer, sprite.mask(BULLET).data(bullet)));
    }

    /// The enemies that are struck in this frame, each once for every blow.
    pub fn strike(&self, tree: &mut Tree) -> impl Iterator<Item = Id> + use<> {
        let weapons = QueryFilter::mask(BULLET | BLADE);
        let mut blows = tree.overlapping_pairs(weapons, QueryFilter::mask(ENEMY));
        blows.retain(|&(weapon, _)| {
            let Some(bullet) = tree.with_data::<Bullet>(weapon) else { return true };
            let hits_left = &mut tree.data_mut(bullet).hits_left;
            hits_left.checked_sub(1).inspect(|&fewer| *hits_left = fewer).is_some()
        });
        blows.into_iter().map(|(_, enemy)| enemy)
    }
}

/// Directions spaced evenly around a circle.
fn spokes(count: u32, first: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |spoke| Vec2::from_angle(first + TAU * spoke as f32 / count as f32))
}
