//! What makes the fox forgiving to control.

use super::foxglow::fox::Fox;
use super::{run, started};
use nucifera::prelude::*;

/// The top of the first bank of water, and a plank that is two tiles above the ground.
const BANK: Vec2 = vec2(1600.0, 512.0);
const PLANK: Vec2 = vec2(1300.0, 640.0);

fn standing_at(feet: Vec2) -> Result<Harness> {
    let mut game = started(1280, 720)?;
    game.with(|level: &mut super::Level, _| {
        level.course.enemies.clear();
        level.run.fox = Fox::at(feet);
    });
    Ok(game)
}

fn fox(game: &Harness) -> &Fox {
    &run(game).fox
}

#[test]
fn holding_the_button_longer_jumps_higher() -> Result<()> {
    let height = |seconds| -> Result<f32> {
        let mut game = started(1280, 720)?;
        let ground = fox(&game).feet.y;
        game.hold_key(Key::Space);
        game.advance(seconds);
        game.release_key(Key::Space);
        game.run_until(1.0, |game| fox(game).velocity.y <= 0.0)?;
        Ok((fox(&game).feet.y - ground) / 64.0)
    };
    let [low, middle, high] = [height(0.0)?, height(0.15)?, height(0.38)?];
    assert!(low < 1.5 && (2.0..3.0).contains(&middle) && high > 3.1, "{low} {middle} {high}");
    Ok(())
}

#[test]
fn a_jump_works_just_after_a_ledge_but_no_later() -> Result<()> {
    for (late, jumps) in [(0.05, true), (0.12, false)] {
        let mut game = standing_at(BANK - Vec2::X * 60.0)?;
        game.hold_key(Key::Right);
        game.run_until(1.0, |game| !fox(game).is_grounded)?;
        game.advance(late);
        game.hold_key(Key::Space);
        assert_eq!(fox(&game).velocity.y > 0.0, jumps, "{late}");
    }
    Ok(())
}

#[test]
fn a_jump_asked_for_just_before_landing_is_made_on_landing() -> Result<()> {
    for (height, jumps) in [(60.0, true), (190.0, false)] {
        let mut game = started(1280, 720)?;
        let ground = fox(&game).feet.y;
        game.hold_key(Key::Space);
        game.run_until(1.0, |game| fox(game).velocity.y < 0.0)?;
        game.release_key(Key::Space);
        game.run_until(1.0, |game| fox(game).feet.y < ground + height)?;
        game.hold_key(Key::Space);
        game.run_until(1.0, |game| fox(game).is_grounded)?;
        game.step();
        assert_eq!(fox(&game).velocity.y > 0.0, jumps, "{height}");
    }
    Ok(())
}

#[test]
fn the_fox_keeps_its_feet_on_a_hill() -> Result<()> {
    let mut game = standing_at(vec2(600.0, BANK.y))?;
    game.hold_key(Key::Right);
    let mut highest = 0.0_f32;
    for _ in 0..110 {
        game.step();
        assert!(fox(&game).is_grounded, "{}", fox(&game).feet);
        highest = highest.max(fox(&game).feet.y);
    }
    assert_eq!([highest, fox(&game).feet.y].map(f32::round), [BANK.y + 64.0, BANK.y]);
    Ok(())
}

#[test]
fn the_fox_jumps_up_through_a_plank_and_drops_down_again() -> Result<()> {
    let mut game = standing_at(PLANK.with_y(BANK.y))?;
    game.hold_key(Key::Space);
    game.advance(1.0);
    assert_eq!(fox(&game).feet.round(), PLANK);
    game.press_key(Key::Down);
    game.advance(1.0);
    assert_eq!(fox(&game).feet.y.round(), BANK.y);
    Ok(())
}
