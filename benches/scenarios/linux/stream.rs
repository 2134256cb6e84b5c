//! A flight over a generated world, of which only the part near the view exists.

use super::{start, textures};
use nucifera::Backend;
use nucifera::prelude::*;
use std::time::Duration;
use workload::{Args, Clock, Meter, Mode, peak_rss_mb};

pub const DEFAULTS: &[&str] = &["--n", "10000000", "--frames", "2400"];

const SIDE: f32 = 100_000.0;
const CELLS_ACROSS: usize = 200;
const TAKEOFF: Vec2 = vec2(5_000.0, 5_000.0);
/// 2,000 units a second, at a slant so that borders are crossed on both axes.
const VELOCITY: Vec2 = vec2(1_600.0, 1_200.0);

/// Its memory may not grow after the first quarter of the flight.
pub fn stream(args: Args) -> Result<()> {
    let (textures, sprites_each) = (textures()?, args.n.div_ceil(CELLS_ACROSS.pow(2)));
    let world = Stream::generated(Vec2::splat(SIDE / CELLS_ACROSS as f32), move |cell| {
        for texture in textures.iter().cycle().take(sprites_each) {
            let (sprite, at) = (Sprite::new(texture.clone()), cell.rng.point_in(cell.rect));
            cell.add(move || sprite.position(at));
        }
        Ok(())
    });
    let mut game = start(|_| Ok(()))?;
    game.set_backend(if args.mode == Mode::Cpu { Backend::Null } else { Backend::Auto });
    let world = game.with(|(), cx| {
        let world = cx.tree.add(cx.tree.root(), world.bounds(Rect::new(0.0, 0.0, SIDE, SIDE)));
        cx.tree.camera_mut().position = WorldPoint::from_vec2(TAKEOFF);
        cx.tree.fill_view(world);
        cx.on_update(world, |(), cx, dt| cx.tree.camera_mut().position += VELOCITY * dt);
        world
    });

    let mut meter = Meter::new("nucifera", &args, Clock::Process);
    let (mut frames, mut frames_with_empty_cells, mut most_nodes, mut early_mb) = (0, 0, 0, 0.0);
    while meter.tick() {
        game.step();
        game.draw()?;
        frames_with_empty_cells += usize::from(!game.tree().is_view_loaded(world));
        most_nodes = most_nodes.max(game.tree().node_count());
        if frames == args.frames / 4 {
            early_mb = peak_rss_mb();
        }
        frames += 1;
        meter.pace(Duration::from_secs_f32(Harness::DT));
    }
    let stats = game.cx::<()>().stats;
    meter.report(&[
        ("drawn", stats.drawn),
        ("batches", stats.batches),
        ("most_nodes", most_nodes),
        ("frames_with_empty_cells", frames_with_empty_cells),
        ("growth_kib", ((peak_rss_mb() - early_mb) * 1024.0) as usize),
    ]);
    Ok(())
}
