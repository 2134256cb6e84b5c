//! What the map says about the course: where the ground, the dangers and the prizes are.

use nucifera::map::MapObject;
use nucifera::prelude::*;
use std::f32::consts::PI;

pub struct Course {
    pub ground: TileLayer,
    /// Thorns and water, in the shapes that their tileset gives them.
    pub hazards: TileLayer,
    pub bounds: Rect,
    pub start: Vec2,
    pub door: Vec2,
    pub coins: Vec<Coin>,
    pub lanterns: Vec<Vec2>,
    pub toadstools: Vec<Vec2>,
    pub enemies: Vec<Enemy>,
}

impl Course {
    pub fn new(map: &TileMap) -> Result<Self> {
        let places = |class| map.objects_of_class(class).map(|object| object.position).collect();
        let coin = |object: MapObject| Coin { id: object.id, area: object.bounding_box() };
        let enemies = [Species::Beetle, Species::Wasp].into_iter().flat_map(|species| {
            map.objects_of_class(species.name()).map(move |line| Enemy::new(species, &line))
        });
        Ok(Self {
            ground: map.find_tile_layer("Ground")?.clone(),
            hazards: map.find_tile_layer("Hazards")?.clone(),
            bounds: map.bounds(),
            start: map.object("Start")?.position,
            door: map.object("Den")?.bounding_box().point_at((0.5, 0.0)),
            coins: map.objects_of_class("coin").map(coin).collect(),
            lanterns: places("lantern"),
            toadstools: places("toadstool"),
            enemies: enemies.collect(),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Coin {
    /// Its id in the map.
    pub id: u32,
    pub area: Rect,
}

#[derive(Clone, Copy)]
pub enum Species {
    Beetle,
    Wasp,
}

impl Species {
    /// Its class in the map, and its animation in the sheet.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beetle => "beetle",
            Self::Wasp => "wasp",
        }
    }
}

/// It goes to and fro between the ends of a line drawn in the map.
pub struct Enemy {
    pub species: Species,
    from: Vec2,
    to: Vec2,
}

impl Enemy {
    const SPEED: f32 = 110.0;

    fn new(species: Species, line: &MapObject) -> Self {
        let to = line.outline().pop().unwrap_or(line.position);
        Self { species, from: line.position, to }
    }

    /// Where its feet are.
    pub fn position(&self, seconds: f32) -> Vec2 {
        let legs = seconds * Self::SPEED / self.from.distance(self.to).max(1.0);
        let along = match self.species {
            Species::Beetle => 1.0 - (legs % 2.0 - 1.0).abs(),
            Species::Wasp => 0.5 - 0.5 * (legs * PI).cos(),
        };
        self.from.lerp(self.to, along)
    }
}

/// A box that stands on `feet`.
pub fn standing(feet: Vec2, size: Vec2) -> Rect {
    Rect::from_center(feet + Vec2::Y * size / 2.0, size)
}
