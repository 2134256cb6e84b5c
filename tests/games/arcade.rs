//! The screens that the games share, around the smallest game.

#[path = "../../examples/arcade/mod.rs"]
mod screens;

use nucifera::prelude::*;
use screens::{BEST, Game, Outcome, SOUND, Title};

/// Space scores, and X ends it.
struct Counter(u32);

impl Scene for Counter {}

impl Counter {
    fn end(&mut self, cx: &mut Ctx<Self>) {
        Outcome { heading: "Over", detail: "".into(), score: self.0 }.save(cx).show(cx);
    }
}

impl Game for Counter {
    const NAME: &str = "Counter";
    const HELP: &str = "Press Space.";
    const BASE: Color = Color::hex(0x1f2535);
    const ACCENT: Color = Color::hex(0xf2b134);

    fn start(cx: &mut Ctx<Self>) -> Result<Self> {
        let screen = screens::add_screen(cx);
        screens::add_pause(cx, screen);
        cx.on_key(screen, |counter, cx, e| match (e.key, e.state) {
            (Key::Space, KeyState::Pressed) => counter.0 += 1,
            (Key::X, KeyState::Pressed) => counter.end(cx),
            _ => {}
        });
        Ok(Self(0))
    }

    fn decorate<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
        cx.tree.add(emblem, Shape::circle(60.0).place(Place::center()));
        Ok(())
    }
}

fn choose(game: &mut Harness, button: &str) {
    game.tap_named(button).unwrap();
    game.advance(1.0);
}

fn started() -> Harness {
    let mut game = Harness::new(Title::new::<Counter>).unwrap();
    choose(&mut game, "Play");
    game
}

#[test]
fn only_a_higher_score_replaces_the_best() {
    let mut game = started();
    for (score, record, next) in [(2, "New best!", "Play again"), (1, "Best 2", "Title screen")] {
        (0..score).for_each(|_| game.press_key(Key::Space));
        game.press_key(Key::X);
        game.advance(1.0);
        let text = |name| game.tree().text(game.tree().find(name).unwrap()).to_owned();
        assert_eq!([text("score"), text("best")], [score.to_string(), record.into()]);
        choose(&mut game, next);
        assert_eq!(game.scene_count(), 1);
    }
    assert!(game.is_scene::<Title>());
    assert_eq!(game.saved().get(BEST).unwrap(), Some(2));
}

#[test]
fn the_button_a_key_and_lost_focus_each_pause_once() {
    let ways: [fn(&mut Harness); 3] =
        [|game| choose(game, "Pause"), |game| game.press_key(Key::P), |game| game.set_focus(false)];
    let mut game = started();
    for pause in ways {
        pause(&mut game);
        assert_eq!(game.scene_count(), 2);
        game.set_focus(true);
        game.press_key(Key::Escape);
        assert!(game.is_scene::<Counter>());
    }
}

#[test]
fn an_ending_in_the_frame_of_a_pause_comes_after_it() {
    let mut game = started();
    game.with(|_: &mut Counter, cx| _ = cx.after(cx.tree.root(), 0.0, Counter::end));
    game.hold_key(Key::P);
    choose(&mut game, "Resume");
    choose(&mut game, "Play again");
}

#[test]
fn the_sound_stays_off_in_the_next_run() {
    let mut game = started();
    choose(&mut game, "Pause");
    choose(&mut game, "Sound");
    assert_eq!(game.saved().get(SOUND).unwrap(), Some(false));
    let next = App::new("").saved_game(game.saved()).harness(Title::new::<Counter>).unwrap();
    assert_eq!(next.cx::<Title>().audio.volume(SoundGroup::Master), 0.0);
}
