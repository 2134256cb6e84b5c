//! A hundred cabins from one nested prefab, in a streamed world of 100,000 x 100,000.
//!
//! Sheep stray from cell to cell and are never lost, and a tree that is felled stays felled.

mod land;

use land::{SHEEP, SIDE, TREE};
use nucifera::prelude::*;

const HOME: Vec2 = Vec2::splat(SIDE / 2.0);
const SPEED: f32 = 260.0;
const HELP: &str =
    "Arrows walk, Shift runs, the wheel zooms, a tap fells a tree, T teleports, H goes home";

struct Village {
    land: Id<Stream>,
    walker: Id,
    /// Each with how far it swings, in degrees.
    limbs: Vec<(Id, f32)>,
    stride: f32,
    status: Id<Label>,
    _files: Preload,
}

fn main() -> Result<()> {
    App::new("Village")
        .design_size(1280.0, 720.0)
        .background(Color::hex(0x3f7049))
        .run(Village::new)
}

impl Village {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let root = cx.tree.root();
        let land = cx.tree.add(root, land::stream().y_sorted());
        cx.tree.fill_view(land);
        cx.on_cell_loaded(land, Self::bring_to_life);

        let walker = cx.tree.add(land, cx.assets.prefab("village/walker.ron")?.position(HOME));
        let part = |tree: &Tree, path| {
            tree.find_path(walker, path).ok_or_else(|| Error::other(format!("no {path}")))
        };
        let flame = Emitter::new(ParticleEffect {
            placement: Placement::Grouped,
            ..ParticleEffect::fire()
        });
        cx.tree.add(part(&cx.tree, "arm/torch")?, flame.prewarmed(1.0).at(6.0, 35.0).scale(0.24));
        let limbs = [("near leg", 32.0), ("far leg", -32.0), ("arm", 14.0)];
        let limbs = limbs.into_iter().map(|(path, swing)| Ok((part(&cx.tree, path)?, swing)));
        let limbs = limbs.collect::<Result<_>>()?;

        let camera = cx.tree.camera_mut();
        camera.follow = Some(Follow::new(walker).offset(0.0, 30.0));
        camera.limits = Some(Rect::new(0.0, 0.0, SIDE, SIDE));
        cx.on_wheel(root, |_, cx, e| {
            let camera = cx.tree.camera_mut();
            camera.zoom = (camera.zoom * 1.1_f32.powf(e.lines.y)).clamp(0.16, 2.0);
        });

        let hud = cx.tree.add(root, Group.layer(Layer::Screen));
        let dusk = Sprite::new(cx.assets.texture("village/dusk.png")?).position(cx.view.center());
        let dusk = dusk.scale(8.0).color(Color::hex(0x10183a)).opacity(0.75);
        cx.tree.add(hud, dusk.hit_area(HitArea::None));
        let line = |text, y| {
            Label::new(text)
                .font_size(18.0)
                .outline(2.0, Color::hex(0x10183a))
                .anchor(0.0, 0.5)
                .at(20.0, y)
        };
        cx.tree.add(hud, line(HELP, 24.0));
        let status = cx.tree.add(hud, line("", 696.0));
        // Held, so that the file is not read again whenever no cabin is near.
        let _files = cx.assets.preload(Manifest::new().prefab("village/cabin.ron"));
        Ok(Self { land, walker, limbs, stride: 0.0, status, _files })
    }

    fn bring_to_life(&mut self, cx: &mut Ctx<Self>, e: &CellEvent) {
        let cell = e.cell;
        for &node in &e.nodes {
            match cx.tree.tag(node) {
                Some(SHEEP) => {
                    let wait = cx.rng.range(3.0..7.0);
                    cx.every(node, wait, move |_, cx| stray(cx, node));
                }
                Some(TREE) => {
                    cx.on_tap(node, move |village, cx, e| {
                        cx.tree.remove(e.node);
                        if let Err(error) = cx.keep_cell(village.land, cell) {
                            eprintln!("{error}");
                        }
                    });
                }
                _ => {}
            }
        }
    }

    fn teleport(&self, cx: &mut Ctx<Self>, to: Vec2) {
        cx.tree[self.walker].position = to;
        cx.tree.fill_view(self.land);
    }
}

fn stray(cx: &mut Ctx<Village>, sheep: Id) {
    let way = cx.rng.direction() * vec2(110.0, 25.0);
    cx.tree[sheep].scale.x = way.x.signum();
    cx.run(sheep, jump_by(2.5, way, 3.0, 7));
}

impl Scene for Village {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let way = cx.input.direction();
        let speed = if cx.input.is_held(Key::ShiftLeft) { 6.0 * SPEED } else { SPEED };
        let walker = &mut cx.tree[self.walker];
        walker.position = (walker.position + way * speed * dt).clamp(Vec2::ZERO, Vec2::splat(SIDE));
        if way.x != 0.0 {
            walker.scale.x = way.x.signum();
        }
        self.stride = if way == Vec2::ZERO { 0.0 } else { self.stride + 12.0 * dt };
        for &(limb, swing) in &self.limbs {
            cx.tree[limb].rotation = swing * self.stride.sin();
        }

        if cx.input.just_pressed(Key::T) {
            let anywhere = cx.rng.point_in(Rect::new(0.0, 0.0, SIDE, SIDE));
            self.teleport(cx, anywhere);
        } else if cx.input.just_pressed(Key::H) {
            self.teleport(cx, HOME);
        }
        let (at, nodes) = (cx.tree[self.walker].position, cx.tree.node_count());
        let cells = cx.tree.loaded_cells(self.land).len();
        let status =
            format!("{:.0}, {:.0}    {cells} of 62,500 cells    {nodes} nodes", at.x, at.y);
        cx.tree.set_text(self.status, status);
    }
}
