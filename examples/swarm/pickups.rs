//! What dead enemies leave behind.

use super::horde::Kill;
use super::sea::{self, Depth};
use super::upgrades::{Upgrade, Upgrades};
use nucifera::prelude::*;

pub const PICKUP: Mask = Mask::bit(4);
const REACH: f32 = 30.0;
const LIFE_SECONDS: f32 = 18.0;
const SECONDS_BETWEEN_PRIZES: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pickup {
    Pearl,
    Heart,
    Bomb,
}

struct Lying {
    node: Id<Sprite>,
    pickup: Pickup,
    /// How fast it flies to the ship, once the magnet has caught it.
    pull: Option<f32>,
}

pub struct Pickups {
    layer: Id,
    lying: Vec<Lying>,
    /// When the next heart or bomb is due.
    next_prize: f32,
    pictures: [Texture; 3],
}

impl Pickups {
    pub fn new<S: Scene>(cx: &mut Ctx<S>) -> Result<Self> {
        let [pearl, heart, bomb] = ["pearl", "heart", "bomb"].map(|name| sea::picture(cx, name));
        Ok(Self {
            layer: cx.tree.add(cx.tree.root(), Group.z(Depth::Pickups as i32)).untyped(),
            lying: Vec::new(),
            next_prize: SECONDS_BETWEEN_PRIZES,
            pictures: [pearl?, heart?, bomb?],
        })
    }

    pub fn drop_for<S: Scene>(&mut self, cx: &mut Ctx<S>, kill: &Kill, seconds: f32) {
        // Pearls grow rarer as kills grow common.
        let rarity = 2.5 + (seconds / 15.0).powi(2);
        let (pickup, scale) = if seconds > self.next_prize {
            self.next_prize = seconds + SECONDS_BETWEEN_PRIZES;
            (if cx.rng.chance(0.5) { Pickup::Heart } else { Pickup::Bomb }, 0.85)
        } else if cx.rng.chance(kill.breed.worth as f32 / rarity) {
            (Pickup::Pearl, 0.6)
        } else {
            return;
        };
        let sprite = Sprite::new(self.pictures[pickup as usize].clone()).position(kill.position);
        let sprite = sprite.scale(0.0).z(pickup as i32).mask(PICKUP);
        let node = cx.tree.add(self.layer, sprite);
        let throb = scale_to(0.5, 0.82 * scale).then(scale_to(0.5, scale));
        let appear = scale_to(0.3, scale).ease(Easing::BACK_OUT);
        let life = throb.repeat(LIFE_SECONDS as u32);
        cx.run(node, sequence([appear, life, fade_out(1.5), remove_self()]));
        self.lying.push(Lying { node, pickup, pull: None });
    }

    /// Draws in what is near the ship, and gives what has reached it.
    pub fn gather(
        &mut self,
        tree: &mut Tree,
        ship: Vec2,
        upgrades: &Upgrades,
        dt: f32,
    ) -> Vec<Pickup> {
        let magnet = 120.0 + 60.0 * upgrades.level(Upgrade::Magnet) as f32;
        let mut collected = Vec::new();
        self.lying.retain_mut(|Lying { node, pickup, pull }| {
            let Some(&Node { position, .. }) = tree.get(*node) else { return false };
            let distance = position.distance(ship);
            if distance < REACH {
                collected.push(*pickup);
                tree.remove(*node);
            } else if pull.is_some() || distance < magnet {
                let speed = pull.insert(pull.unwrap_or(120.0) + 1400.0 * dt);
                tree[*node].position = position.move_towards(ship, *speed * dt);
            }
            true
        });
        collected
    }
}
