//! The enemies: how many come, and how they swim.

use super::crowding::{Crowding, PATCH};
use super::sea::{self, Depth};
use nucifera::prelude::*;
use std::f32::consts::TAU;

pub const ENEMY: Mask = Mask::bit(1);
/// The swarm grows to this size over this time. From then on it only gets faster.
pub const PEAK: usize = 20_000;
pub const PEAK_SECONDS: f32 = 120.0;

/// One that is left this far behind comes round again from the other side.
const FARTHEST: f32 = 2400.0;
/// So many in a patch stop closing in, and only circle.
const JAM: f32 = 8.0;
/// The swarm circles and then surges inwards, once in this time.
const TIDE_SECONDS: f32 = 22.0;
/// Each swims in every frame, but steers in only one of this many.
const TURNS: usize = 4;

pub struct Breed {
    picture: &'static str,
    scale: f32,
    speed: f32,
    /// How much it circles the ship rather than making straight for it.
    swirl: f32,
    /// It dies of one hit, and of this many more for each minute that the game has lasted.
    armour: f32,
    pub worth: u32,
    pub colors: [Color; 2],
}

pub const BREEDS: [Breed; 3] = [
    Breed {
        picture: "krill",
        scale: 0.5,
        speed: 88.0,
        swirl: 0.9,
        armour: 0.0,
        worth: 1,
        colors: [Color::hex(0xff5fa5), Color::hex(0x7f78ff)],
    },
    Breed {
        picture: "dart",
        scale: 0.55,
        speed: 150.0,
        swirl: 0.15,
        armour: 5.0,
        worth: 5,
        colors: [Color::hex(0xff7a3d), Color::hex(0xff5340)],
    },
    Breed {
        picture: "jelly",
        scale: 0.7,
        speed: 62.0,
        swirl: 0.0,
        armour: 70.0,
        worth: 50,
        colors: [Color::hex(0x9dff6b), Color::hex(0x5dffa8)],
    },
];
const KRILL: usize = 0;
const DART: usize = 1;
const JELLY: usize = 2;

/// What an enemy's node carries, for when a query finds it.
struct Enemy {
    kind: usize,
    health: u32,
}

struct Swimmer {
    node: Id<Enemy>,
    velocity: Vec2,
    speed: f32,
    swirl: f32,
}

pub struct Kill {
    /// Its place in [`BREEDS`].
    pub kind: usize,
    pub breed: &'static Breed,
    pub position: Vec2,
}

pub struct Horde {
    layers: Vec<(Id, Texture)>,
    swimmers: Vec<Swimmer>,
    size: usize,
    crowding: Crowding,
    turn: usize,
}

impl Horde {
    pub fn new<S: Scene>(cx: &mut Ctx<S>) -> Result<Self> {
        let mut layers = Vec::new();
        for breed in &BREEDS {
            let layer = cx.tree.add(cx.tree.root(), Group.z(Depth::Enemies as i32));
            layers.push((layer.untyped(), sea::picture(cx, breed.picture)?));
        }
        Ok(Self { layers, swimmers: Vec::new(), size: 0, crowding: Crowding::new(), turn: 0 })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Brings in a shoal from out of sight, if the swarm is smaller than it should be by now.
    pub fn reinforce<S: Scene>(&mut self, cx: &mut Ctx<S>, ship: Vec2, seconds: f32) {
        let growth = (seconds / PEAK_SECONDS).min(1.0);
        let wanted = (PEAK as f32 * growth.powi(3) + 40.0 + 4.0 * seconds) as usize;
        let wanted = wanted.min(PEAK);
        if self.size >= wanted {
            return;
        }
        let count = 8 + wanted / 50;
        let spread = 11.0 * (count as f32).sqrt();
        let sight = cx.tree.visible_world_rect(CameraId::MAIN).size().length() / 2.0;
        let distance = (sight + spread).clamp(500.0, FARTHEST - 2.0 * spread);
        let center = ship + cx.rng.direction() * distance;
        let shade = cx.rng.fraction();
        let darts = if seconds > 20.0 && cx.rng.chance(0.3) { 3 + count / 16 } else { 0 };
        let jellies = if seconds > 35.0 && cx.rng.chance(0.3) { 1 + count / 150 } else { 0 };
        for (kind, count) in [(KRILL, count), (DART, darts), (JELLY, jellies)] {
            for _ in 0..count {
                let position = center + cx.rng.direction() * spread * cx.rng.fraction().sqrt();
                self.add(cx, kind, position, shade, seconds);
            }
        }
    }

    fn add<S: Scene>(&mut self, cx: &mut Ctx<S>, kind: usize, at: Vec2, shade: f32, seconds: f32) {
        let (breed, (layer, picture)) = (&BREEDS[kind], &self.layers[kind]);
        let color = breed.colors[0].lerp(breed.colors[1], 0.85 * shade + cx.rng.range(0.0..0.15));
        let sprite = Sprite::new(picture.clone()).position(at).color(color).mask(ENEMY);
        let sprite = sprite.scale(breed.scale * cx.rng.range(0.85..1.15));
        let health = 1 + (breed.armour * seconds / 60.0) as u32;
        let node = cx.tree.add(*layer, sprite.data(Enemy { kind, health }));
        let speed = breed.speed * (0.8 + 0.3 * shade + cx.rng.range(0.0..0.1));
        self.swimmers.push(Swimmer { node, velocity: Vec2::ZERO, speed, swirl: breed.swirl });
        self.size += 1;
    }

    pub fn swim(&mut self, tree: &mut Tree, ship: Vec2, seconds: f32, dt: f32) {
        let frenzy = 1.0 + (seconds / (1.5 * PEAK_SECONDS)).powi(2);
        let calm = 0.65 + 0.35 * (TAU * seconds / TIDE_SECONDS).cos();
        let agility = (3.0 * dt * TURNS as f32).min(1.0);
        self.crowding.recount();
        self.turn = (self.turn + 1) % TURNS;
        let mut place = self.turn;
        self.swimmers.retain_mut(|swimmer| {
            let Some(node) = tree.get_mut(swimmer.node) else { return false };
            place += 1;
            if place.is_multiple_of(TURNS) {
                if node.position.distance_squared(ship) > FARTHEST * FARTHEST {
                    node.position = ship + (ship - node.position).clamp_length_max(0.9 * FARTHEST);
                }
                let wish = swimmer.course(node.position, ship, calm, &self.crowding) * frenzy;
                swimmer.velocity = swimmer.velocity.lerp(wish, agility);
                node.face(swimmer.velocity);
            }
            node.position += swimmer.velocity * dt;
            self.crowding.count(node.position);
            true
        });
    }

    /// Wounds an enemy, which may be dead already, and tells if that killed it.
    pub fn hit<S: Scene>(&mut self, cx: &mut Ctx<S>, node: Id) -> Option<Kill> {
        let position = cx.tree.get(node)?.position;
        let enemy = cx.tree.with_data::<Enemy>(node)?;
        let Enemy { kind, health } = cx.tree.data_mut(enemy);
        *health -= 1;
        let (kind, breed) = (*kind, &BREEDS[*kind]);
        if *health > 0 {
            cx.tree[node].color = Color::WHITE;
            cx.stop(node);
            cx.run(node, tint_to(0.2, breed.colors[0]));
            return None;
        }
        cx.tree.remove(node);
        self.size -= 1;
        Some(Kill { kind, breed, position })
    }
}

impl Swimmer {
    /// Towards the ship while there is room ahead, and around it, which winds shoals into spirals.
    fn course(&self, position: Vec2, ship: Vec2, calm: f32, crowding: &Crowding) -> Vec2 {
        let (toward, distance) = (ship - position).normalize_and_length();
        let around = toward.perp();
        let feel = |way: Vec2| crowding.at(position + way * (0.6 * PATCH)) / JAM;
        let room = (1.0 - calm * self.swirl * feel(toward)).max(-0.5);
        let sidestep = 0.4 * (feel(-around) - feel(around)).clamp(-1.0, 1.0);
        let swirl = calm * self.swirl * (distance / 600.0).min(1.0);
        (toward * room + around * (swirl + sidestep)) * self.speed
    }
}
