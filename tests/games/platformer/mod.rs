//! Foxglow, played with fingers, a mouse, keys and a gamepad.

#[path = "../../../examples/platformer/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod foxglow;
mod movement;
mod route;

use crate::picture;
use foxglow::arcade::{BEST, Title};
use foxglow::fox::{Fox, Intent};
use foxglow::level::Level;
use foxglow::run::{HEARTS, Run, STOMP_POINTS, Stage};
use nucifera::prelude::*;
use nucifera::{Aim, Rng};
use route::Buttons;

fn started(width: u32, height: u32) -> Result<Harness> {
    let mut game = foxglow::app().size(width, height).harness(Title::new::<Level>)?;
    game.tap_named("Play")?;
    game.advance(0.6);
    Ok(game)
}

fn run(game: &Harness) -> &Run {
    &game.scene::<Level>().run
}

fn place_of(game: &Harness, name: &str) -> ScreenPoint {
    game.tree().find(name).unwrap().on_screen(game.tree())
}

/// Gives `send` each step's buttons and those of the step before, until `stop` or the door.
fn head_home(
    game: &mut Harness,
    send: impl Fn(&mut Harness, Buttons, Buttons),
    stop: impl Fn(&Run) -> bool,
) {
    let mut before = (false, false);
    for now in route::find(&game.scene::<Level>().course, run(game)) {
        send(game, now, before);
        game.step();
        before = now;
        if stop(run(game)) {
            break;
        }
    }
}

fn with_fingers(game: &mut Harness, now: Buttons, before: Buttons) {
    for (finger, name, is_down, was_down) in
        [(1, "Right", now.0, before.0), (2, "Jump", now.1, before.1)]
    {
        if is_down != was_down {
            let phase = if is_down { Phase::Began } else { Phase::Ended };
            game.send(InputEvent::Touch { finger, phase, position: place_of(game, name) });
        }
    }
}

fn with_mouse(game: &mut Harness, now: Buttons, before: Buttons) {
    let aim = run(game).fox.feet + Vec2::X * if now.0 { 200.0 } else { 0.0 };
    game.send(InputEvent::MouseMoved(WorldPoint::new(aim.x, aim.y).on_screen(game.tree())));
    match (now.1, before.1) {
        (true, false) => game.send(InputEvent::MousePressed(MouseButton::Left)),
        (false, true) => game.send(InputEvent::MouseReleased(MouseButton::Left)),
        _ => {}
    }
}

/// Waits for the ending, and gives the run as it was when that came.
fn ending(game: &mut Harness, seconds: f32) -> Run {
    for _ in 0..(seconds * 60.0) as u32 {
        let last = run(game).clone();
        game.step();
        if !game.is_scene::<Level>() {
            game.advance(1.0);
            return last;
        }
    }
    panic!("the game went on, with the fox at {}", run(game).fox.feet);
}

fn shown_score(game: &Harness) -> u32 {
    game.tree().text(game.tree().find("score").unwrap()).parse().unwrap()
}

fn play_again(game: &mut Harness) -> Result<()> {
    game.tap_named("Play again")?;
    game.advance(0.6);
    let Level { run, course, .. } = game.scene::<Level>();
    assert_eq!((run.stage, run.hearts, run.coins()), (Stage::Running, HEARTS, 0));
    assert!(run.fox.feet.abs_diff_eq(course.start, 0.1));
    assert_eq!(game.scene_count(), 1);
    Ok(())
}

#[test]
fn two_thumbs_win_on_a_phone_and_the_score_is_the_next_launchs_best() -> Result<()> {
    let mut game = started(390, 844)?;
    head_home(&mut game, with_fingers, |_| false);
    let last = ending(&mut game, 2.0);
    assert!(matches!(last.stage, Stage::Home { .. }) && last.coins() > 10);
    let score = shown_score(&game);
    assert!(score > last.score(), "getting home earns a bonus");
    assert_eq!(game.saved().get(BEST)?, Some(score));
    let played = game.take_played();
    for sound in ["jump.wav", "coin.wav", "chime.wav"] {
        assert!(played.iter().any(|path| path.ends_with(sound)), "{sound}");
    }
    play_again(&mut game)?;

    let next = foxglow::app().saved_game(game.saved()).harness(Title::new::<Level>)?;
    assert_eq!(next.tree().text(next.tree().find("best").unwrap()), format!("Best {score}"));
    Ok(())
}

#[test]
fn a_mouse_alone_wins() -> Result<()> {
    let mut game = started(1024, 768)?;
    let start = run(&game).fox.feet;
    game.tap(WorldPoint::new(start.x, start.y));
    game.advance(1.0);
    head_home(&mut game, with_mouse, |_| false);
    assert!(matches!(ending(&mut game, 2.0).stage, Stage::Home { .. }));
    Ok(())
}

#[test]
fn running_blindly_loses_every_heart() -> Result<()> {
    let mut game = started(1280, 720)?;
    game.hold_key(Key::Right);
    let last = ending(&mut game, 30.0);
    assert_eq!((last.hearts, shown_score(&game)), (0, last.score()));
    game.release_key(Key::Right);
    play_again(&mut game)
}

#[test]
fn a_hurt_fox_comes_back_at_the_last_lantern_with_its_coins() -> Result<()> {
    let mut game = started(1280, 720)?;
    let lantern = game.scene::<Level>().course.lanterns[0];
    head_home(&mut game, with_fingers, |run| run.fox.feet.x > lantern.x);
    game.touch(2, Phase::Ended, place_of(&game, "Jump"));
    game.run_until(5.0, |game| run(game).stage != Stage::Running)?;
    let coins = run(&game).coins();
    game.run_until(2.0, |game| run(game).stage == Stage::Running)?;
    let run = run(&game);
    assert_eq!((run.fox.feet, run.hearts, run.coins()), (lantern, HEARTS - 1, coins));
    Ok(())
}

#[test]
fn landing_on_any_bug_scores_and_bounces_without_a_hurt() -> Result<()> {
    let game = started(1280, 720)?;
    let course = &game.scene::<Level>().course;
    for (index, enemy) in course.enemies.iter().enumerate() {
        let mut run = Run::new(course);
        run.fox = Fox::at(enemy.position(0.0) + Vec2::Y * 40.0);
        run.fox.velocity.y = -600.0;
        run.step(course, Intent::default(), &mut Vec::new());
        assert!(run.is_stomped(index) && run.fox.velocity.y > 0.0, "{index}");
        assert!(run.hearts == HEARTS && run.score() >= STOMP_POINTS, "{index}");
    }
    Ok(())
}

#[test]
fn pausing_or_losing_focus_stops_the_clock_and_lets_go_of_the_buttons() -> Result<()> {
    let pauses: [fn(&mut Harness); 3] = [
        |game| game.tap_named("Pause").unwrap(),
        |game| game.press_key(Key::Escape),
        |game| game.set_focus(false),
    ];
    for pause in pauses {
        let mut game = started(1280, 720)?;
        game.touch(1, Phase::Began, place_of(&game, "Right"));
        game.advance(0.2);
        let steps = run(&game).steps;
        pause(&mut game);
        game.advance(2.0);
        game.set_focus(true);
        game.tap_named("Resume")?;
        assert!(run(&game).steps < steps + 6);
        game.advance(0.3);
        assert_eq!(run(&game).fox.velocity, Vec2::ZERO);
    }
    Ok(())
}

#[test]
fn one_pointer_slides_between_the_arrows_and_up_to_jump() -> Result<()> {
    let mut game = started(1280, 720)?;
    let (left, right) = (place_of(&game, "Left"), place_of(&game, "Right"));
    game.press(right);
    assert!(run(&game).fox.velocity.x > 0.0);
    game.move_mouse(left);
    game.move_mouse(ScreenPoint::new(left.x, left.y - 200.0));
    game.advance(0.1);
    let velocity = run(&game).fox.velocity;
    assert!(velocity.x < 0.0 && velocity.y > 0.0, "{velocity}");
    Ok(())
}

#[test]
fn a_gamepad_runs_and_jumps() -> Result<()> {
    let mut game = started(1280, 720)?;
    game.tilt_stick(Side::Left, (1.0, 0.0));
    game.hold_button(GamepadButton::South);
    assert!(run(&game).fox.velocity.cmpgt(Vec2::ZERO).all());
    Ok(())
}

#[test]
fn the_fox_stays_in_view_through_many_fingers_and_windows_of_any_shape() -> Result<()> {
    let (mut game, mut rng) = (started(1280, 720)?, Rng::new(1));
    for (width, height) in [(3000, 400), (0, 0), (300, 2000), (800, 600)] {
        game.resize(width, height);
        for finger in 0..20 {
            let phase = [Phase::Began, Phase::Moved, Phase::Cancelled][finger as usize % 3];
            game.touch(finger % 7, phase, (rng.range(0.0..700.0), rng.range(0.0..400.0)));
        }
        game.advance(0.5);
        let feet = run(&game).fox.feet;
        let on_screen = WorldPoint::new(feet.x, feet.y).on_screen(game.tree());
        let is_within = |at: f32, size| size == 0 || (0.0..size as f32).contains(&at);
        assert!(is_within(on_screen.x, width) && is_within(on_screen.y, height), "{on_screen:?}");
    }
    Ok(())
}

#[test]
fn picture_of_a_leap() -> Result<()> {
    let mut game = started(960, 540)?;
    let is_leaping = |run: &Run| run.fox.feet.x > 6300.0 && run.fox.velocity.y > 0.0;
    head_home(&mut game, with_fingers, is_leaping);
    game.advance(0.36);
    picture::take(&mut game, "platformer");
    Ok(())
}
