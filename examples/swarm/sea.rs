//! The look of the game: its colours, its backdrop and the title's picture.

use super::horde::BREEDS;
use nucifera::prelude::*;

pub const ABYSS: Color = Color::hex(0x050818);
pub const AQUA: Color = Color::hex(0x4fe8e0);
pub const GOLD: Color = Color::hex(0xffd257);

/// The z of each part of the world, from the back.
pub enum Depth {
    Water = -2,
    Specks,
    Enemies,
    Sparks,
    Bullets,
    Pickups,
    Ship,
}

/// The pictures are made large, for sharp screens, and mostly drawn much smaller.
pub fn picture<S: Scene>(cx: &mut Ctx<S>, name: &str) -> Result<Texture> {
    Ok(cx.assets.texture(format!("swarm/{name}.png"))?.with_filter(TextureFilter::Mipmapped))
}

/// Adds water that is lit from the middle, and two depths of drifting specks.
pub fn add<S: Scene>(cx: &mut Ctx<S>) -> Result<()> {
    let (root, specks) = (cx.tree.root(), cx.assets.texture("swarm/specks.png")?);
    let light = Gradient::radial((0.5, 0.5), 0.75, [(0.0, Color::hex(0x102c55)), (1.0, ABYSS)]);
    let water = Shape::rect(1.0, 1.0).fill(light).layer(Layer::Screen).place(Place::fill());
    cx.tree.add(root, water.z(Depth::Water as i32));
    for (travel, scale, opacity) in [(0.4, 0.9, 0.45), (0.8, 1.7, 0.6)] {
        let layer = Group.layer(Layer::Parallax(Vec2::splat(travel))).z(Depth::Specks as i32);
        let layer = cx.tree.add(root, layer);
        let field =
            RepeatingSprite::new(specks.clone()).tile_scale(scale).size(400_000.0, 400_000.0);
        let field = cx.tree.add(layer, field.opacity(opacity));
        cx.on_update(field, move |_, cx, dt| {
            cx.tree.repeating_sprite_mut(field).offset.y += 12.0 * travel * dt;
        });
    }
    Ok(())
}

/// Adds the ship, with rings of krill circling it.
pub fn add_emblem<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
    let [krill, glow, ship] = ["krill", "glow", "ship"].map(|name| picture(cx, name));
    let (krill, [inner, outer]) = (krill?, BREEDS[0].colors);
    let middle = cx.tree.add(emblem, Group.at(180.0, 85.0));
    let whirl = cx.tree.add(middle, Group.scale_xy(1.0, 0.43).rotation(-8.0));
    for step in 0..12 {
        let out = step as f32 / 11.0;
        let ring = cx.tree.add(whirl, Group.opacity(1.0 - 0.7 * out));
        cx.run(ring, rotate_by(6.0 + 14.0 * out, 360.0).repeat_forever());
        for _ in 0..18 + 2 * step {
            let (way, radius) = (cx.rng.direction(), 85.0 + 100.0 * out + cx.rng.range(-5.0..5.0));
            let fish = Sprite::new(krill.clone()).scale_xy(0.3, 0.46).position(way * radius);
            cx.tree
                .add(ring, fish.color(inner.lerp(outer, out)).with(|node| node.face(-way.perp())));
        }
    }
    let lamp = Sprite::new(glow?).blend(BlendMode::Additive).color(GOLD).opacity(0.4).scale(3.0);
    cx.tree.add(middle, lamp);
    let ship = cx.tree.add(middle, Sprite::new(ship?).scale(0.7).rotation(-12.0).at(0.0, -3.0));
    let bob = move_by(1.4, (0.0, 6.0)).ease(Easing::SINE_IN_OUT);
    cx.run(ship, bob.clone().then(bob.reversed()).repeat_forever());
    Ok(())
}
