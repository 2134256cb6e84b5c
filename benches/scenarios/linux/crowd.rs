//! Scenarios in which everything is in view.

use super::{add_sprite, add_sprites, measure, textures, upright};
use nucifera::prelude::*;
use workload::{Args, Body, Churn, Scenario, TEXTURE_SIZE};

struct Crowd {
    scenario: Scenario,
    bodies: Vec<Body>,
    sprites: Vec<Id>,
}

impl Scene for Crowd {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let pairs = self.bodies.iter_mut().zip(&self.sprites);
        match self.scenario {
            Scenario::Mixed => pairs.for_each(|(body, &sprite)| {
                body.fall();
                body.turn();
                let node = &mut cx.tree[sprite];
                (node.position, node.rotation) = (upright(body.pos), body.angle.to_degrees());
            }),
            Scenario::Tree => pairs.for_each(|(body, &sprite)| {
                body.turn();
                cx.tree[sprite].rotation = body.angle.to_degrees();
            }),
            _ => pairs.for_each(|(body, &sprite)| {
                body.fall();
                cx.tree[sprite].position = upright(body.pos);
            }),
        }
    }
}

impl Crowd {
    fn new(cx: &mut Ctx<Self>, args: &Args) -> Result<Self> {
        let (bodies, root) = (workload::bodies(args), cx.tree.root());
        Ok(Self {
            scenario: args.scenario,
            sprites: add_sprites(&mut cx.tree, root, &bodies)?,
            bodies,
        })
    }
}

pub fn bunnies(args: Args) -> Result<()> {
    measure(args, Crowd::new)
}

pub fn ysort(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        cx.tree.set_y_sorted(cx.tree.root(), true);
        Crowd::new(cx, args)
    })
}

pub fn tree(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let (bodies, texture) = (workload::bodies(args), textures()?.remove(0));
        let size = Vec2::from(TEXTURE_SIZE.map(|side| side as f32));
        let hub = Group.position(cx.view.center()).size(size.x, size.y).anchor(0.5, 0.5);
        let mut parents = vec![cx.tree.add(cx.tree.root(), hub)];
        let add = |body: &Body| {
            parents.truncate(usize::from(body.level) + 1);
            // A child's origin is its parent's corner, not its middle.
            let sprite =
                Sprite::new(texture.clone()).position(size / 2.0 + vec2(body.pos[0], -body.pos[1]));
            let sprite = cx.tree.add(parents[usize::from(body.level)], sprite).untyped();
            parents.push(sprite);
            sprite
        };
        Ok(Crowd { scenario: args.scenario, sprites: bodies.iter().map(add).collect(), bodies })
    })
}

struct Churning {
    churn: Churn,
    sprites: Vec<Id>,
    textures: Vec<Texture>,
}

impl Scene for Churning {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let root = cx.tree.root();
        for (slot, body) in self.churn.frame() {
            cx.tree.remove(self.sprites[slot]);
            self.sprites[slot] = add_sprite(&mut cx.tree, root, &self.textures, &body);
        }
    }
}

pub fn churn(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let (root, textures) = (cx.tree.root(), textures()?);
        let sprites = workload::bodies(args)
            .iter()
            .map(|body| add_sprite(&mut cx.tree, root, &textures, body))
            .collect();
        Ok(Churning { churn: Churn::new(args.n), sprites, textures })
    })
}
