//! The survival shooter, steered with the mouse, fingers and keys.

#[path = "../../examples/swarm/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use crate::picture;
use example::arcade::{BEST, Title};
use example::horde::{ENEMY, PEAK_SECONDS};
use example::pickups::PICKUP;
use example::play::Swarm;
use example::upgrades::Upgrade;
use nucifera::Backend;
use nucifera::prelude::*;

/// The longest that the game takes at once.
const STEP: f32 = 1.0 / 30.0;
const THUMB: Vec2 = vec2(360.0, 200.0);

fn choose(game: &mut Harness, button: &str) {
    game.tap_named(button).unwrap();
    game.advance(0.6);
}

fn started() -> Harness {
    let mut game = example::app().harness(Title::new::<Swarm>).unwrap();
    choose(&mut game, "Play");
    game
}

fn ship(game: &Harness) -> Vec2 {
    game.scene::<Swarm>().ship.position
}

/// Drags the stick towards the nearest of `prey` until a menu covers the game.
fn chase(game: &mut Harness, prey: Mask) {
    game.press(THUMB);
    for _ in 0..3000 {
        if !game.is_scene::<Swarm>() {
            game.release();
            return game.advance(0.3);
        }
        let (here, tree) = (ship(game), game.tree());
        let nearest = tree.nearest(WorldPoint::from_vec2(here), 900.0, QueryFilter::mask(prey));
        let way = nearest.map_or(Vec2::ZERO, |(node, _)| tree[node].position - here);
        game.move_mouse(THUMB + 60.0 * way.normalize_or_zero());
        game.step_by(STEP);
    }
    panic!("the game went on and on");
}

#[test]
fn a_pilot_gains_a_level_rams_the_swarm_until_it_sinks_and_plays_again() {
    let mut game = started();
    chase(&mut game, PICKUP);
    choose(&mut game, "upgrade");
    assert_eq!(game.scene::<Swarm>().upgrades.taken(), 1);

    while game.tree().find("Play again").is_none() {
        if !game.is_scene::<Swarm>() {
            choose(&mut game, "upgrade");
        }
        chase(&mut game, ENEMY);
    }
    let best: u32 = game.saved().get_or(BEST, 0);
    assert!(best > 10, "it scored {best}");

    choose(&mut game, "Play again");
    let again = game.scene::<Swarm>();
    assert_eq!((again.ship.hull, again.upgrades.taken(), game.scene_count()), (5, 0, 1));
    assert!(again.seconds < 1.0 && again.score < best);
}

#[test]
fn the_newest_finger_steers_and_keys_do_too() {
    let mut game = started();
    for (finger, way) in [(1, Vec2::X), (2, Vec2::Y)] {
        let (from, before) = (THUMB * finger as f32 / 2.0, ship(&game));
        game.touch(finger, Phase::Began, from);
        game.touch(finger, Phase::Moved, from + 100.0 * way);
        game.advance(0.6);
        assert!((ship(&game) - before).normalize().dot(way) > 0.9);
    }
    game.touch(2, Phase::Ended, THUMB);
    let before = ship(&game);
    game.hold_key(Key::Left);
    game.advance(0.6);
    assert!(ship(&game).x < before.x - 100.0);
}

#[test]
fn a_pause_stops_the_clock_and_lets_go_of_the_stick() {
    let mut game = started();
    game.press(THUMB);
    game.move_mouse(THUMB + vec2(100.0, 0.0));
    game.advance(0.3);
    let seconds = game.scene::<Swarm>().seconds;
    game.set_focus(false);
    game.advance(3.0);
    game.set_focus(true);
    game.release();
    choose(&mut game, "Resume");
    assert!(game.scene::<Swarm>().seconds < seconds + 1.0);
    let resting = ship(&game);
    game.advance(0.5);
    assert!(ship(&game).distance(resting) < 1.0);
    choose(&mut game, "Pause");
    assert_eq!(game.scene_count(), 2);
}

#[test]
fn the_swarm_reaches_twenty_thousand_nodes_in_a_few_draw_calls() {
    let mut game = started();
    game.with(|swarm: &mut Swarm, _| swarm.seconds = PEAK_SECONDS);
    game.run_until(2.0, |game| game.scene::<Swarm>().horde.size() >= 20_000).unwrap();
    let sea = Rect::from_center(Vec2::ZERO, Vec2::splat(10_000.0));
    assert!(game.tree().nodes_in_rect(sea, QueryFilter::mask(ENEMY)).len() >= 20_000);
    game.set_backend(Backend::Null);
    assert!(game.draw().unwrap().batches < 10);
}

#[test]
fn the_picture_shows_the_swarm_closing_in() {
    let mut game = started();
    game.with(|swarm: &mut Swarm, _| {
        swarm.seconds = PEAK_SECONDS;
        for upgrade in Upgrade::ALL {
            (0..3).for_each(|_| swarm.upgrades.take(upgrade));
        }
    });
    // The ship swims to meet the swarm, which is sooner than waiting for it.
    game.hold_key(Key::Right);
    (0..120).for_each(|_| game.step_by(STEP));
    assert!(game.scene::<Swarm>().score > 0);
    picture::take(&mut game, "swarm");
}
