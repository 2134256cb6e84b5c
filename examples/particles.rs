//! The five presets, a radius-mode vortex, and a comet with a motion streak. None needs any art.
//! Tap for an explosion.

use nucifera::prelude::*;

const SIZE: Vec2 = vec2(1200.0, 700.0);
const GROUND: f32 = 110.0;

fn main() -> Result<()> {
    App::new("Particles").design_size(SIZE.x, SIZE.y).background(Color::hex(0x0b1226)).run(|cx| {
        let root = cx.tree.root();
        let campfire = vec2(600.0, GROUND + 22.0);
        for (effect, position) in [
            (ParticleEffect::rain(300.0, SIZE.y - GROUND), vec2(190.0, SIZE.y + 20.0)),
            (ParticleEffect::snow(280.0, SIZE.y - GROUND), vec2(1040.0, SIZE.y + 10.0)),
            (ParticleEffect::smoke(), campfire + vec2(0.0, 110.0)),
            (ParticleEffect::fire(), campfire),
            (embers(), campfire),
            (vortex(), vec2(820.0, 300.0)),
        ] {
            cx.tree.add(root, Emitter::new(effect).prewarmed(15.0).position(position));
        }
        cx.tree.add(root, ColorRect::new(SIZE.x, GROUND, Color::hex(0x060913)).anchor(0.0, 0.0));
        for tilt in [-12.0, 14.0] {
            let log = Shape::polyline([vec2(-48.0, 0.0), vec2(48.0, 0.0)]);
            let log = log.stroke(14.0, Color::hex(0x3a2016)).cap(LineCap::Round);
            cx.tree.add(root, log.at(campfire.x, GROUND + 6.0).rotation(tilt));
        }
        for (x, name) in
            [(170.0, "rain"), (600.0, "fire and smoke"), (820.0, "orbit"), (1040.0, "snow")]
        {
            cx.tree.add(root, Label::new(name).color(Color::hex(0x8fa0c8)).at(x, GROUND / 2.0));
        }

        let comet = cx.tree.add(root, Group);
        cx.tree.add(comet, MotionStreak::new(0.7, 20.0).tapered().color(Color::hex(0x4ecdc4)));
        cx.tree.add(comet, Emitter::new(glitter()));
        cx.tree.add(comet, Shape::circle(10.0).fill(Color::hex(0xe8fffb)));
        cx.on_update(comet, move |(), cx, _| {
            let turn = cx.time.elapsed() as f32 * 1.6;
            let swing = vec2(330.0 * turn.sin(), 70.0 * (2.0 * turn).sin());
            cx.tree[comet].position = vec2(600.0, 570.0) + swing;
        });

        explode(&mut cx.tree, vec2(390.0, 330.0));
        cx.every(root, 1.6, |(), cx| {
            let position = cx.rng.point_in(Rect::new(330.0, 260.0, 120.0, 200.0));
            explode(&mut cx.tree, position);
        });
        cx.on_press(root, |(), cx, e| explode(&mut cx.tree, e.world.to_vec2()));
        Ok(())
    })
}

fn explode(tree: &mut Tree, position: Vec2) {
    let sparks = ParticleEffect {
        bursts: vec![Burst::of(50)],
        speed: vary(520.0, 260.0),
        drag: 3.0,
        start_size: vary(44.0, 14.0),
        end_size: Some(10.0.into()),
        start_rotation: 0.0.into(),
        end_rotation: 0.0.into(),
        faces_direction: true,
        start_color: Color::hex(0xfff0b8).into(),
        picture: ParticlePicture::Streak,
        ..ParticleEffect::explosion()
    };
    for effect in [ParticleEffect::explosion(), sparks] {
        tree.add(tree.root(), Emitter::new(effect).remove_when_done().position(position));
    }
}

fn embers() -> ParticleEffect {
    ParticleEffect {
        rate: 14.0,
        life: vary(2.2, 0.8),
        spread: vec2(24.0, 6.0),
        direction: vary(-90.0, 22.0),
        speed: vary(120.0, 50.0),
        tangential_acceleration: vary(0.0, 30.0),
        start_size: vary(9.0, 3.0),
        start_color: Color::hex(0xffd27a).into(),
        end_color: Color::hex(0xff4a10).with_alpha(0).into(),
        blend: BlendMode::Additive,
        ..ParticleEffect::default()
    }
}

fn vortex() -> ParticleEffect {
    ParticleEffect {
        rate: 260.0,
        life: vary(2.0, 0.4),
        orbit: Some(Orbit {
            start_radius: vary(88.0, 6.0),
            end_radius: Some(0.0.into()),
            turn_rate: vary(200.0, 30.0),
        }),
        direction: vary(0.0, 40.0),
        start_size: vary(18.0, 8.0),
        end_size: Some(6.0.into()),
        start_color: vary(Color::hex(0x9048f0), Color::rgba(50, 20, 0, 0)),
        end_color: Color::hex(0x40c8ff).with_alpha(110).into(),
        fade_in: 0.2,
        blend: BlendMode::Additive,
        ..ParticleEffect::default()
    }
}

fn glitter() -> ParticleEffect {
    ParticleEffect {
        rate: 160.0,
        life: vary(0.7, 0.4),
        speed: vary(24.0, 24.0),
        gravity: vec2(0.0, -90.0),
        start_size: vary(18.0, 10.0),
        end_size: Some(2.0.into()),
        end_color: Color::hex(0x4ecdc4).with_alpha(0).into(),
        blend: BlendMode::Additive,
        ..ParticleEffect::default()
    }
}
