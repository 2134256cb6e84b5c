//! Hold the mouse or a finger down to pour in bunnies, and watch the frame rate. Each is a full
//! node, with a parent, an anchor and hit-testing. Run it with `--release`.
//!
//! The rate is counted in game time, which slows down below 10 frames a second.

use nucifera::prelude::*;

const GRAVITY: f32 = 900.0;
const COATS: [u32; 6] = [0xffffff, 0xffd05e, 0xff9d8e, 0xffa8d0, 0xb79bf0, 0x8fe3cf];

fn main() -> Result<()> {
    let app = App::new("Bunnymark").size(1280, 720).background(Color::hex(0x1d3557));
    app.run(Bunnymark::new)
}

struct Bunny {
    node: Id<Sprite>,
    velocity: Vec2,
}

struct Bunnymark {
    sprite: Sprite,
    bunnies: Vec<Bunny>,
}

impl Bunnymark {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        let bar = ColorRect::new(560.0, 40.0, Color::BLACK.with_alpha(190)).anchor(0.0, 0.0);
        let bar = cx.tree.add(cx.tree.root(), bar.z(1));
        let status =
            cx.tree.add(bar, Label::new("").font_size(18.0).anchor(0.0, 0.5).at(12.0, 20.0));
        let mut last_frame = cx.time.frame();
        cx.every(status, 0.5, move |game, cx| {
            let fps = 2 * (cx.time.frame() - std::mem::replace(&mut last_frame, cx.time.frame()));
            let count = game.bunnies.len();
            cx.tree.set_text(status, format!("{count} bunnies at {fps} fps. Hold to add more."));
        });

        let sprite = Sprite::new(cx.assets.texture("bunny.png")?);
        let mut game = Self { sprite, bunnies: Vec::new() };
        game.pour(cx, 2000, cx.view.visible_rect());
        Ok(game)
    }

    fn pour(&mut self, cx: &mut Ctx<Self>, count: usize, area: Rect) {
        for &coat in COATS.iter().cycle().take(count) {
            let bunny = self.sprite.clone().position(cx.rng.point_in(area)).color(Color::hex(coat));
            let velocity = cx.rng.direction() * cx.rng.range(100.0..500.0);
            self.bunnies.push(Bunny { node: cx.tree.add(cx.tree.root(), bunny), velocity });
        }
    }
}

impl Scene for Bunnymark {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let is_held = cx.input.is_held(MouseButton::Left) || !cx.input.fingers().is_empty();
        if let Some(pointer) = cx.input.pointer().filter(|_| is_held) {
            self.pour(
                cx,
                240,
                Rect::from_center(cx.view.convert_to_gl(pointer), Vec2::splat(20.0)),
            );
        }
        let size = cx.view.size();
        for Bunny { node, velocity } in &mut self.bunnies {
            let position = &mut cx.tree[*node].position;
            velocity.y -= GRAVITY * dt;
            *position += *velocity * dt;
            if !(0.0..=size.x).contains(&position.x) {
                velocity.x = velocity.x.copysign(-position.x);
            }
            if position.y < 0.0 {
                velocity.y = cx.rng.range(300.0..1100.0);
            }
        }
    }
}
