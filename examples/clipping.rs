//! Clipping by rectangles, shapes, text and a sprite's alpha. Click a star: only the part that
//! shows can be hit.

use nucifera::prelude::*;

const NIGHT: Color = Color::hex(0x10182b);
const CARD: Color = Color::hex(0x1c2742);
const CREAM: Color = Color::hex(0xfdf0d5);
const CORAL: Color = Color::hex(0xff6b6b);
const STRIPES: [Color; 3] = [Color::hex(0x4ecdc4), Color::hex(0x5aa9ff), Color::hex(0xa78bfa)];

#[derive(Default)]
struct Gallery {
    seconds: f32,
}

type Cx = Ctx<Gallery>;

/// Returns the middle of a new card.
fn card(cx: &mut Cx, place: u8, title: &str) -> Id {
    let at = vec2(f32::from(place % 3) * 310.0 + 170.0, 475.0 - f32::from(place / 3) * 310.0);
    let card = cx.tree.add(cx.tree.root(), Group.position(at));
    cx.tree.add(card, Shape::rounded_rect(294.0, 294.0, 16.0).fill(CARD));
    cx.tree.add(card, Label::new(title).font_size(18.0).color(CREAM).at(0.0, -124.0));
    cx.tree.add(card, Group.at(0.0, 16.0))
}

/// Clips a node, and fills it with drifting stripes and stars.
fn fill(cx: &mut Cx, window: Id, clip: Clip) -> Result<()> {
    cx.tree.set_clip(window, clip);
    let (sky, star) = (cx.tree.add(window, Group.rotation(20.0)), cx.assets.texture("star.png")?);
    for (row, color) in (-5..=5_i8).zip(STRIPES.into_iter().cycle()) {
        let y = f32::from(row) * 44.0;
        cx.tree.add(sky, ColorRect::new(480.0, 44.0, color).at(0.0, y));
        for column in -3..=3_i8 {
            let x = f32::from(column) * 76.0 + f32::from(row % 2) * 38.0;
            let star = cx.tree.add(sky, Sprite::new(star.clone()).scale(0.36).at(x, y));
            cx.on_tap(star, move |_, cx, _| cx.tree[star].color = CORAL);
        }
    }
    cx.on_update(sky, move |gallery, cx, _| {
        cx.tree[sky].position = Vec2::from_angle(gallery.seconds * 0.7) * 36.0;
    });
    Ok(())
}

/// A clip by a node that is not drawn itself.
fn stencil(cx: &mut Cx, window: Id, node: impl Build) -> Clip {
    Clip::stencil(cx.tree.add(window, node.hidden()))
}

fn gallery(cx: &mut Cx) -> Result<Gallery> {
    cx.background = NIGHT;
    let square = |side| Clip::Rect(Rect::from_center(Vec2::ZERO, Vec2::splat(side)));

    let window = card(cx, 0, "A rectangle");
    fill(cx, window, square(210.0))?;

    let window = card(cx, 1, "A turning rectangle");
    cx.on_update(window, move |_, cx, dt| cx.tree[window].rotation += 25.0 * dt);
    fill(cx, window, square(160.0))?;

    let window = card(cx, 2, "A shape");
    let clip = stencil(cx, window, Shape::circle(108.0).fill(Color::WHITE));
    fill(cx, window, clip)?;

    let (window, crab) = (card(cx, 3, "A sprite's alpha"), cx.assets.texture("crab.png")?);
    let clip = stencil(cx, window, Sprite::new(crab).scale(2.0)).threshold(0.5);
    fill(cx, window, clip)?;

    let window = card(cx, 4, "A label");
    let clip = stencil(cx, window, Label::new("&").font_size(290.0).at(0.0, 8.0));
    fill(cx, window, clip)?;

    let outer = card(cx, 5, "Inverted, inside another");
    let clip = stencil(cx, outer, Shape::rounded_rect(210.0, 210.0, 44.0).fill(Color::WHITE));
    cx.tree.set_clip(outer, clip);
    let (window, star) = (cx.tree.add(outer, Group), cx.assets.texture("star.png")?);
    let clip = stencil(cx, window, Sprite::new(star).scale(1.7)).inverted();
    fill(cx, window, clip)?;
    Ok(Gallery::default())
}

impl Scene for Gallery {
    fn update(&mut self, _: &mut Cx, dt: f32) {
        self.seconds += dt;
    }
}

fn main() -> Result<()> {
    App::new("Clipping").design_size(960.0, 640.0).run(gallery)
}
