//! The sprites of the fox and of what it meets, which follow a [`Run`].

use super::course::Course;
use super::fox::{Footwork, STEP};
use super::run::{Event, Run, Stage};
use super::scenery::GLOW;
use nucifera::Blueprint;
use nucifera::prelude::*;

/// The tag of the action that plays the fox's frames.
const POSE: i32 = 1;

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Idle,
    Run,
    Rise,
    Fall,
    Hurt,
}

pub struct Cast {
    /// It is where the rules put the fox's feet.
    feet: Id,
    /// A child of `feet`, free to squash and tumble.
    fox: Id<Sprite>,
    pose: Option<Pose>,
    /// In the order of [`Pose`].
    poses: Vec<Animation>,
    lit: SpriteFrame,
    coins: Vec<Option<Id>>,
    enemies: Vec<Id<Sprite>>,
    lanterns: Vec<Id<Sprite>>,
    toadstools: Vec<Id<Sprite>>,
}

pub fn sheet<S: Scene>(cx: &mut Ctx<S>) -> Result<SpriteSheet> {
    cx.assets.sheet("platformer/actors.json")
}

pub fn actor(frame: SpriteFrame, feet: Vec2) -> Blueprint<Sprite> {
    Sprite::new(frame).anchor(0.5, 0.02).position(feet)
}

impl Cast {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, map: Id<TileMap>, course: &Course) -> Result<Self> {
        let sheet = sheet(cx)?;
        let looped = |name| Ok(sheet.animation(name)?.looping());
        // Children of the ground are drawn behind the water.
        let ground = cx.tree.find_tile_layer(map, "Ground")?;
        let mut add_all = |name, places: &[Vec2]| -> Result<_> {
            let frame = sheet.frame(name)?;
            Ok(places.iter().map(|&at| cx.tree.add(ground, actor(frame.clone(), at))).collect())
        };
        let lanterns = add_all("lantern", &course.lanterns)?;
        let toadstools = add_all("toadstool", &course.toadstools)?;

        let mut enemies = Vec::new();
        for enemy in &course.enemies {
            let name = enemy.species.name();
            let frame = sheet.frame(&format!("{name}1"))?;
            let sprite = cx.tree.add(ground, actor(frame, enemy.position(0.0)));
            cx.run(sprite, animate(&looped(name)?));
            enemies.push(sprite);
        }

        let feet = cx.tree.add(ground, Group.position(course.start)).untyped();
        let coins = course.coins.iter().map(|coin| cx.tree.find_map_object(map, coin.id));
        Ok(Self {
            coins: coins.collect(),
            feet,
            fox: cx.tree.add(feet, actor(sheet.frame("stand")?, Vec2::ZERO)),
            pose: None,
            poses: ["idle", "run", "rise", "fall", "hurt"]
                .into_iter()
                .map(looped)
                .collect::<Result<_>>()?,
            lit: sheet.frame("lantern-lit")?,
            enemies,
            lanterns,
            toadstools,
        })
    }

    pub fn follow<S: Scene>(&mut self, cx: &mut Ctx<S>, course: &Course, run: &Run) {
        for (index, (&sprite, enemy)) in self.enemies.iter().zip(&course.enemies).enumerate() {
            if !run.is_stomped(index) {
                let (now, before) = (run.seconds(), run.seconds() - STEP);
                let (at, was_at) = (enemy.position(now), enemy.position(before));
                cx.tree[sprite].position = at;
                cx.tree.set_flip_x(sprite, at.x <= was_at.x);
            }
        }

        let fox = &run.fox;
        let is_moving = fox.velocity.x.abs() > 20.0;
        cx.tree[self.feet].position = fox.feet;
        if is_moving {
            cx.tree.set_flip_x(self.fox, fox.velocity.x < 0.0);
        }
        let pose = match run.stage {
            Stage::Hurt { .. } | Stage::Lost => Pose::Hurt,
            _ if fox.is_grounded && is_moving => Pose::Run,
            _ if fox.is_grounded => Pose::Idle,
            _ if fox.velocity.y > 0.0 => Pose::Rise,
            _ => Pose::Fall,
        };
        if self.pose.replace(pose) != Some(pose) {
            cx.stop((self.fox, POSE));
            cx.run(self.fox, animate(&self.poses[pose as usize])).tag(POSE);
        }
    }

    pub fn show<S: Scene>(&mut self, cx: &mut Ctx<S>, event: Event) {
        match event {
            Event::Feet(Footwork::Jumped) => squash(cx, self.fox, 0.75),
            Event::Feet(Footwork::Landed) => squash(cx, self.fox, 1.25),
            Event::Coin(index) => {
                if let Some(coin) = self.coins[index] {
                    let rise = move_by(0.25, (0.0, 60.0)).ease(Easing::QUAD_OUT);
                    cx.run(coin, rise.with(fade_out(0.25)).then(remove_self()));
                }
            }
            Event::Stomp(index) => {
                cx.stop(self.enemies[index]);
                let flatten = scale_xy_to(0.08, (1.4, 0.3));
                cx.run(self.enemies[index], flatten.then(fade_out(0.4)).then(remove_self()));
            }
            Event::Bounce(index) => squash(cx, self.toadstools[index], 1.6),
            Event::Lantern(index) => self.light(cx, self.lanterns[index]),
            Event::Hurt => {
                let tumble = jump_by(0.8, (0.0, -140.0), 190.0, 1).with(rotate_by(0.8, -200.0));
                cx.run(self.fox, tumble.with(delay(0.5).then(fade_out(0.3))));
            }
            Event::Revived => {
                cx.tree.skip_interpolation(self.feet);
                let fox = &mut cx.tree[self.fox];
                (fox.position, fox.rotation) = (Vec2::ZERO, 0.0);
                cx.run(self.fox, fade_in(0.2));
                squash(cx, self.fox, 0.5);
            }
            Event::Home => {
                cx.run(self.fox, delay(0.3).then(jump_by(0.6, (0.0, 0.0), 30.0, 2)));
            }
        }
    }

    fn light<S: Scene>(&self, cx: &mut Ctx<S>, lantern: Id<Sprite>) {
        cx.tree.set_frame(lantern, self.lit.clone());
        squash(cx, lantern, 1.2);
        let stops = [(0.0, GLOW.with_alpha(170)), (1.0, GLOW.with_alpha(0))];
        let halo = Shape::circle(80.0).fill(Gradient::radial((0.5, 0.5), 0.5, stops));
        let halo = cx.tree.add(lantern, halo.at(60.0, 60.0).z(-1));
        cx.run(halo, scale_to(0.7, 1.2).then(scale_to(0.7, 1.0)).repeat_forever());
    }
}

/// Makes a sprite this much wider and as much lower, and lets it spring back.
fn squash<S: Scene>(cx: &mut Ctx<S>, sprite: Id<Sprite>, width: f32) {
    cx.tree[sprite].scale = vec2(width, width.recip());
    cx.run(sprite, scale_to(0.25, 1.0).ease(Easing::BACK_OUT));
}
