//! Scenarios in which little of a large world is in view.

use super::{add_sprite, add_sprites, measure, start, textures, upright};
use nucifera::prelude::*;
use std::hint::black_box;
use workload::{Args, Body, MOVER_STRIDE, Scenario, VIEW};

/// How far apart sprites are in the peers' `world`, which `rest` keeps at any size.
const SPACING: f32 = 100.0;
const SIDE: f32 = 100_000.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    World,
    Rest,
    Scroll,
    Scatter,
    Spawn,
}

struct World {
    kind: Kind,
    steps: u32,
    parent: Id,
    bodies: Vec<Body>,
    sprites: Vec<Id>,
    textures: Vec<Texture>,
}

fn view_center(scenario: Scenario, steps: u32) -> Vec2 {
    let [left, top] = workload::camera(scenario, steps);
    upright([left + VIEW[0] / 2.0, top + VIEW[1] / 2.0])
}

impl World {
    fn new(cx: &mut Ctx<Self>, args: &Args, kind: Kind) -> Result<Self> {
        let (mut bodies, textures) = (workload::bodies(args), textures()?);
        if kind == Kind::Rest {
            let stretch = SPACING * (args.n as f32).sqrt() / SIDE;
            bodies.iter_mut().for_each(|body| body.pos = body.pos.map(|along| along * stretch));
        }
        let parent = cx.tree.add(cx.tree.root(), Group);
        let (mut parents, mut children_each) = (vec![parent], args.n);
        while kind == Kind::Scatter && children_each > 10 {
            parents = parents
                .iter()
                .flat_map(|&above| [(); 10].map(|()| cx.tree.add(above, Group)))
                .collect();
            children_each = children_each.div_ceil(10);
        }
        let add = |(index, body)| {
            add_sprite(&mut cx.tree, parents[index / children_each], &textures, body)
        };
        Ok(Self {
            kind,
            steps: 0,
            parent,
            sprites: bodies.iter().enumerate().map(add).collect(),
            bodies,
            textures,
        })
    }
}

impl Scene for World {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        self.steps += 1;
        let center = view_center(Scenario::World, self.steps);
        if self.kind == Kind::Scroll {
            cx.tree[self.parent].position = cx.view.center() - center;
        } else {
            cx.tree.camera_mut().position = WorldPoint::from_vec2(center);
        }
        if self.kind != Kind::Rest {
            for (body, &sprite) in self.bodies.iter_mut().zip(&self.sprites).step_by(MOVER_STRIDE) {
                body.drift();
                cx.tree[sprite].position = upright(body.pos);
            }
        }
        if self.kind == Kind::Spawn {
            for _ in 0..100 {
                let index = cx.rng.int(0..self.sprites.len() as i32) as usize;
                cx.tree.remove(self.sprites[index]);
                self.bodies[index].pos = cx.rng.point_in(Rect::new(0.0, 0.0, SIDE, SIDE)).into();
                self.sprites[index] =
                    add_sprite(&mut cx.tree, self.parent, &self.textures, &self.bodies[index]);
            }
        }
    }
}

pub fn world(args: Args) -> Result<()> {
    measure(args, |cx, args| World::new(cx, args, Kind::World))
}

pub fn rest(args: Args) -> Result<()> {
    measure(args, |cx, args| World::new(cx, args, Kind::Rest))
}

pub fn scroll(args: Args) -> Result<()> {
    measure(args, |cx, args| World::new(cx, args, Kind::Scroll))
}

pub fn scatter(args: Args) -> Result<()> {
    measure(args, |cx, args| World::new(cx, args, Kind::Scatter))
}

pub fn spawn(args: Args) -> Result<()> {
    measure(args, |cx, args| World::new(cx, args, Kind::Spawn))
}

fn add_pick_scene<S>(cx: &mut Ctx<S>, args: &Args) -> Result<Vec<Id>> {
    let root = cx.tree.root();
    cx.tree.camera_mut().position = WorldPoint::from_vec2(view_center(Scenario::Pick, 0));
    add_sprites(&mut cx.tree, root, &workload::bodies(args))
}

pub fn pick(args: Args) -> Result<()> {
    let mut game = start(|_| Ok(()))?;
    game.with(|(), cx| -> Result<()> {
        for (index, sprite) in (0..).zip(add_pick_scene(cx, &args)?) {
            cx.tree.set_tag(sprite, Some(index));
        }
        workload::measure_picks("nucifera", &args, |[x, y]| {
            let topmost = cx.tree.pick(cx.tree.screen_to_world(ScreenPoint::new(x, y)))?;
            cx.tree.tag(topmost).map(|index| index as usize)
        });
        Ok(())
    })
}

/// A thousand times a frame, moves a sprite and picks it where it has gone.
pub fn move_and_pick(args: Args) -> Result<()> {
    measure(args, |cx: &mut Ctx<()>, args| {
        let sprites = add_pick_scene(cx, args)?;
        cx.on_update(cx.tree.root(), move |(), cx, _| {
            for _ in 0..1000 {
                let Some(&sprite) = cx.rng.choose(&sprites) else { return };
                cx.tree[sprite].position += cx.rng.direction() * 50.0;
                assert!(cx.tree.pick(cx.tree.world_position(sprite)).is_some());
            }
        });
        Ok(())
    })
}

/// A fifth of `n` sprites all move, over 6,000 units squared. Each frame pairs up the tenth of them
/// that are shots with the rest, and asks for 200 nearest enemies and 200 lines of sight.
pub fn collide(args: Args) -> Result<()> {
    const SHOT: Mask = Mask::bit(0);
    const ENEMY: Mask = Mask::bit(1);
    measure(args, |cx: &mut Ctx<()>, args| {
        let (root, area, texture) =
            (cx.tree.root(), Rect::new(0.0, 0.0, 6000.0, 6000.0), textures()?.remove(0));
        let add = |index| {
            let sprite = Sprite::new(texture.clone())
                .position(cx.rng.point_in(area))
                .rotation(cx.rng.range(0.0..360.0));
            (
                cx.tree.add(root, sprite.mask(if index % 10 == 0 { SHOT } else { ENEMY })),
                cx.rng.direction() * 100.0,
            )
        };
        let movers: Vec<_> = (0..args.n / 5).map(add).collect();
        cx.on_update(root, move |(), cx, dt| {
            movers.iter().for_each(|&(sprite, velocity)| cx.tree[sprite].position += velocity * dt);
            black_box(cx.tree.overlapping_pairs(QueryFilter::mask(SHOT), QueryFilter::mask(ENEMY)));
            for _ in 0..200 {
                let from = WorldPoint::from_vec2(cx.rng.point_in(area));
                black_box(cx.tree.nearest(from, f32::INFINITY, QueryFilter::mask(ENEMY)));
                black_box(cx.tree.raycast(
                    from,
                    from + cx.rng.direction() * 2000.0,
                    QueryFilter::mask(ENEMY),
                ));
            }
        });
        Ok(())
    })
}
