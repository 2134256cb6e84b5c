mod crowd;
mod labels;
mod particles;
mod prefabs;
mod stream;
mod swarm;
mod tiles;
mod timed;
mod widgets;
mod world;

use nucifera::Backend;
use nucifera::prelude::*;
use workload::{Args, Body, Clock, Meter, Mode, TEXTURE_SIZE, VIEW};

/// A scenario's name, the peers' scenario whose sprites and defaults it takes, and what runs it.
type Scenario = (&'static str, &'static str, fn(Args) -> Result<()>);

const SCENARIOS: &[Scenario] = &[
    ("bunnies", "bunnies", crowd::bunnies),
    ("mixed", "mixed", crowd::bunnies),
    ("tree", "tree", crowd::tree),
    ("churn", "churn", crowd::churn),
    ("ysort", "bunnies", crowd::ysort),
    ("world", "world", world::world),
    ("pick", "pick", world::pick),
    ("rest", "world", world::rest),
    ("scroll", "world", world::scroll),
    ("scatter", "world", world::scatter),
    ("spawn", "world", world::spawn),
    ("stream", "world", stream::stream),
    ("place", "bunnies", prefabs::place),
    ("by_hand", "bunnies", prefabs::by_hand),
    ("scene_file", "world", prefabs::scene_file),
    ("move_and_pick", "pick", world::move_and_pick),
    ("collide", "bunnies", world::collide),
    ("actions", "mixed", timed::actions),
    ("timers", "mixed", timed::timers),
    ("updates", "bunnies", timed::updates),
    ("behaviours", "bunnies", widgets::behaviours),
    ("list", "bunnies", widgets::list),
    ("labels", "bunnies", labels::labels),
    ("glyph_sprites", "bunnies", labels::glyph_sprites),
    ("scores", "bunnies", labels::scores),
    ("tiles", "bunnies", tiles::tiles),
    ("small_tiles", "bunnies", tiles::small_tiles),
    ("particles", "bunnies", particles::particles),
    ("sparks", "bunnies", particles::sparks),
    ("swarm", "bunnies", swarm::swarm),
];

/// With no scenario named, runs them all.
pub fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let usage = || {
        let names: Vec<_> = SCENARIOS.iter().map(|scenario| scenario.0).collect();
        Error::other(format!(
            "usage: scenarios {} [--n N] [--frames F] [--mode cpu|full]",
            names.join("|")
        ))
    };
    let Some((name, options)) = words.split_first() else {
        // Each in a process of its own, so that its peak memory is its own.
        let program = std::env::current_exe().map_err(Error::other)?;
        return SCENARIOS.iter().try_for_each(|(name, ..)| {
            let status =
                std::process::Command::new(&program).arg(name).status().map_err(Error::other)?;
            if status.success() { Ok(()) } else { Err(Error::other(format!("{name} failed"))) }
        });
    };
    let &(_, base, run) = SCENARIOS.iter().find(|scenario| scenario.0 == name).ok_or_else(usage)?;
    let own_defaults = if name == "stream" { stream::DEFAULTS } else { &[] };
    let words = std::iter::once(&base).chain(own_defaults).map(|word| word.to_string());
    let args = Args::parse(words.chain(options.iter().cloned()), &["default"]).ok_or_else(usage)?;
    run(Args { name: name.clone(), ..args })
}

fn start<S: Scene>(new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static) -> Result<Harness> {
    App::new("scenarios").design_size(VIEW[0], VIEW[1]).harness(new)
}

/// Times whole frames, with their upload and encoding, and prints the JSON line.
fn measure<S: Scene>(
    args: Args,
    new: impl FnOnce(&mut Ctx<S>, &Args) -> Result<S> + 'static,
) -> Result<()> {
    let own_args = args.clone();
    measure_game::<S>(&args, start(move |cx| new(cx, &own_args))?)
}

fn measure_game<S: Scene>(args: &Args, mut game: Harness) -> Result<()> {
    let mut meter = Meter::new("nucifera", args, Clock::Process);
    game.set_backend(if args.mode == Mode::Cpu { Backend::Null } else { Backend::Auto });
    while meter.tick() {
        game.step();
        game.draw()?;
    }
    let stats = game.cx::<S>().stats;
    meter.report(&[("drawn", stats.drawn), ("batches", stats.batches)]);
    Ok(())
}

fn textures() -> Result<Vec<Texture>> {
    (0..workload::TEXTURE_COUNT)
        .map(|index| {
            Texture::from_pixels(TEXTURE_SIZE[0], TEXTURE_SIZE[1], workload::texture_pixels(index))
        })
        .collect()
}

/// The workload's y runs down.
#[inline]
fn upright([x, y]: [f32; 2]) -> Vec2 {
    vec2(x, VIEW[1] - y)
}

fn add_sprite(tree: &mut Tree, parent: Id, textures: &[Texture], body: &Body) -> Id {
    let sprite = Sprite::new(textures[usize::from(body.texture)].clone());
    tree.add(parent, sprite.position(upright(body.pos)).rotation(body.angle.to_degrees())).untyped()
}

fn add_sprites(tree: &mut Tree, parent: Id, bodies: &[Body]) -> Result<Vec<Id>> {
    let textures = textures()?;
    Ok(bodies.iter().map(|body| add_sprite(tree, parent, &textures, body)).collect())
}
