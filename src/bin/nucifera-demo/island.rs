//! The tree of sprites. Each `at` is in its parent's space: texels from the bottom-left corner of
//! the parent's picture.

use crate::Demo;
use crate::motion::{drift, hang, spin, sway};
use nucifera::Blueprint;
use nucifera::prelude::*;
use std::f32::consts::FRAC_PI_4;

/// A function that makes sprites of the embedded picture with this name.
macro_rules! art {
    ($name:literal) => {
        parts($name, include_bytes!(concat!("../../../assets/", $name, ".png")))?
    };
}

fn parts(name: &str, png: &[u8]) -> Result<impl Fn() -> Blueprint<Sprite>> {
    let texture = Texture::from_bytes(png)?.with_filter(TextureFilter::Mipmapped);
    Ok(move || Sprite::new(texture.clone()).named(name).hit_area(HitArea::OpaquePixels))
}

fn add(cx: &mut Ctx<Demo>, parent: Id, part: Blueprint<Sprite>) -> Id {
    cx.tree.add(parent, part).untyped()
}

/// Builds the scene, and returns a node that makes a good first example.
pub fn build(cx: &mut Ctx<Demo>) -> Result<Id> {
    let root = cx.tree.root();
    // Unblended, it gets a simple draw call of its own, which a software renderer fills faster.
    let backdrop = Texture::from_bytes(include_bytes!("../../../assets/backdrop.png"))?;
    let backdrop = Sprite::new(backdrop).blend(BlendMode::Replace).anchor(0.0, 0.0);
    add(cx, root, backdrop.hit_area(HitArea::None));
    add_sky(cx, root)?;
    let island = add(cx, root, art!("island")().at(490.0, 125.0).scale(0.66));
    add_ferris_wheel(cx, island)?;
    let frond = add_palm(cx, island)?;
    add_crab(cx, island)?;
    add_boat(cx, root)?;
    Ok(frond)
}

fn add_sky(cx: &mut Ctx<Demo>, root: Id) -> Result<()> {
    let sun = add(cx, root, art!("sun")().at(1040.0, 555.0).scale(0.6));
    let rays = add(cx, sun, art!("rays")().at(100.0, 100.0).z(-1));
    spin(cx, rays, 5.0);

    let cloud = art!("cloud");
    for (x, y, width, speed) in
        [(560.0, 665.0, 0.5, 7.0), (1170.0, 450.0, 0.5, 9.0), (830.0, 630.0, -0.4, 5.0)]
    {
        let cloud = add(cx, root, cloud().at(x, y).scale_xy(width, width.abs()));
        drift(cx, cloud, speed);
    }

    let bird = art!("bird");
    for (x, y, scale, period) in [(865.0, 500.0, 0.55, 2.6), (920.0, 440.0, 0.42, 2.1)] {
        let bird = add(cx, root, bird().at(x, y).scale(scale));
        drift(cx, bird, 24.0);
        sway(cx, bird, 9.0, period);
        let rise = move_by(period / 2.0, (0.0, 12.0)).ease(Easing::SINE_IN_OUT);
        cx.run(bird, rise.reversed().then(rise).repeat_forever());
    }
    Ok(())
}

/// Returns one of the fronds.
fn add_palm(cx: &mut Ctx<Demo>, island: Id) -> Result<Id> {
    let trunk = art!("trunk")().anchor(0.28, 0.01).at(285.0, 186.0).scale(0.95).rotation(-9.0);
    let trunk = add(cx, island, trunk);
    sway(cx, trunk, 1.2, 7.0);

    let frond = art!("frond");
    let (left, right) = (-1.0, 1.0);
    let fronds = [
        (right, 0.68, -66.0, 3.1),
        (left, 0.72, -52.0, 3.7),
        (right, 0.66, 42.0, 4.3),
        (left, 0.68, 40.0, 3.4),
        (right, 0.78, -30.0, 4.0),
        (left, 0.8, -20.0, 4.6),
        (right, 0.78, 6.0, 3.5),
        (left, 0.78, 10.0, 4.2),
    ]
    .map(|(side, scale, droop, period)| {
        let frond = frond().anchor(0.01, 0.555).at(150.0, 545.0);
        let frond = add(cx, trunk, frond.scale_xy(side * scale, scale).rotation(side * droop));
        sway(cx, frond, 3.0, period);
        frond
    });

    let coconut = art!("coconut");
    for (x, y, rotation) in [(134.0, 548.0, 22.0), (166.0, 548.0, -22.0), (150.0, 536.0, 0.0)] {
        add(cx, trunk, coconut().anchor(0.5, 0.96).at(x, y).scale(0.7).rotation(rotation));
    }
    Ok(fronds[4])
}

fn add_ferris_wheel(cx: &mut Ctx<Demo>, island: Id) -> Result<()> {
    let stand = add(cx, island, art!("stand")().anchor(0.5, 0.0).at(865.0, 180.0).scale(0.92));
    let wheel = add(cx, stand, art!("wheel")().at(210.0, 450.0).scale(0.92));
    spin(cx, wheel, 7.0);

    let gondola = art!("gondola");
    let paints = [0xff7d6e, 0xffd05e, 0xffa8d0, 0xb79bf0].map(Color::hex);
    for (spoke, paint) in (0..8).zip(paints.into_iter().cycle()) {
        let rim = 320.0 + 300.0 * Vec2::from_angle(spoke as f32 * FRAC_PI_4);
        let gondola = gondola().anchor(0.5, 0.94).position(rim).scale(0.9).color(paint);
        let gondola = add(cx, wheel, gondola);
        hang(cx, gondola);
    }
    Ok(())
}

fn add_crab(cx: &mut Ctx<Demo>, island: Id) -> Result<()> {
    let crab = add(cx, island, art!("crab")().anchor(0.5, 0.0).at(520.0, 82.0).scale(0.75));
    let scuttle = delay(2.5).then(jump_by(1.2, (70.0, -4.0), 4.0, 6));
    cx.run(crab, scuttle.clone().then(scuttle.reversed()).then(delay(2.5)).repeat_forever());

    let claw = art!("claw");
    for (x, side, period) in [(18.0, 1.0, 0.9), (112.0, -1.0, 1.3)] {
        let claw = claw().anchor(0.5, 0.09).at(x, 56.0).scale_xy(0.85 * side, 0.85);
        let claw = add(cx, crab, claw.rotation(-30.0 * side).z(-1));
        sway(cx, claw, 16.0, period);
    }
    Ok(())
}

fn add_boat(cx: &mut Ctx<Demo>, root: Id) -> Result<()> {
    let hull = add(cx, root, art!("hull")().anchor(0.5, 0.2).at(1105.0, 160.0).scale(0.58));
    sway(cx, hull, -3.5, 4.5);
    let sail = add(cx, hull, art!("sail")().anchor(0.515, 0.0).at(184.0, 60.0).z(-1));
    let flag = add(cx, sail, art!("flag")().anchor(0.0, 0.5).at(136.0, 304.0).scale(0.75).z(-1));
    sway(cx, flag, 7.0, 0.8);
    Ok(())
}
