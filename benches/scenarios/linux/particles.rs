//! Particles. Every one is in view.

use super::measure;
use nucifera::prelude::*;
use workload::{Args, VIEW};

/// One emitter with `n` alive, under gravity, changing colour and size. They last about two seconds.
pub fn particles(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let effect = ParticleEffect {
            max_particles: args.n as u32,
            // Enough that the limit is what holds it back.
            rate: args.n as f32 * 0.55,
            life: vary(2.0, 0.5),
            spread: Vec2::from(VIEW) * vec2(0.35, 0.1),
            speed: vary(30.0, 30.0),
            gravity: vec2(0.0, -50.0),
            start_size: vary(12.0, 4.0),
            end_size: Some(vary(3.0, 1.0)),
            start_color: vary(Color::rgb(200, 160, 60), Color::rgba(50, 50, 50, 0)),
            end_color: vary(Color::rgba(60, 60, 200, 40), Color::rgba(50, 50, 50, 0)),
            position: Vec2::from(VIEW) * vec2(0.5, 0.6),
            ..ParticleEffect::default()
        };
        cx.tree.add(cx.tree.root(), Emitter::new(effect).prewarmed(8.0));
        Ok(())
    })
}

/// A shooter's hits: 100 new emitters a frame, of 12 particles each, so that 2,000 are alive.
pub fn sparks(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let effect = ParticleEffect {
            rate: 0.0,
            bursts: vec![Burst::of(12)],
            life: vary(0.25, 0.1),
            speed: vary(100.0, 50.0),
            faces_direction: true,
            picture: ParticlePicture::Streak,
            blend: BlendMode::Additive,
            ..ParticleEffect::default()
        };
        let (root, hits) = (cx.tree.root(), args.n.div_ceil(1000));
        let area = Rect::from_corners(Vec2::splat(60.0), Vec2::from(VIEW) - 60.0);
        cx.on_update(root, move |(), cx, _| {
            for _ in 0..hits {
                let spark = Emitter::new(effect.clone()).remove_when_done();
                cx.tree.add(root, spark.position(cx.rng.point_in(area)));
            }
        });
        Ok(())
    })
}
