use crate::support::*;
use nucifera::prelude::*;

/// Fills the window with a colour, and notes its life and its taps in the shared log.
struct Page {
    name: &'static str,
    frames: u32,
}

impl Scene for Page {
    fn update(&mut self, _: &mut Ctx<Self>, _: f32) {
        self.frames += 1;
    }

    fn lifecycle(&mut self, cx: &mut Ctx<Self>, step: Lifecycle) {
        cx.shared.get_or_default::<Log>().note(format!("{} {step:?}", self.name));
    }
}

fn page(name: &'static str, background: Color) -> impl FnOnce(&mut Ctx<Page>) -> Result<Page> {
    move |cx| {
        cx.background = background;
        cx.on_release(cx.tree.root(), move |_, cx, e| {
            cx.shared
                .get_or_default::<Log>()
                .note(format!("{name} {}", if e.cancelled { "cancel" } else { "tap" }))
        });
        Ok(Page { name, frames: 0 })
    }
}

fn heard(game: &mut Harness) -> String {
    game.with(|_: &mut Page, cx| cx.shared.remove::<Log>().unwrap_or_default().0.join(", "))
}

fn red_page() -> Harness {
    let mut game = App::new("").size(100, 100).harness(page("a", Color::RED)).unwrap();
    assert_eq!(heard(&mut game), "a Enter, a EnterFinished");
    game
}

fn change(game: &mut Harness, change: impl FnOnce(&mut Ctx<Page>)) {
    game.with(|_, cx| change(cx));
    game.step();
}

#[test]
fn scenes_are_pushed_replaced_and_popped() {
    let mut game = red_page();
    change(&mut game, |cx| _ = cx.push(page("b", Color::BLUE)));
    change(&mut game, |cx| _ = cx.push(page("c", Color::BLUE)));
    heard(&mut game);
    change(&mut game, |cx| _ = cx.replace(page("d", Color::BLUE)));
    assert_eq!(
        (game.scene_count(), &*heard(&mut game)),
        (3, "c ExitStarted, c Exit, c Cleanup, d Enter, d EnterFinished")
    );
    game.resize(300, 200);
    change(&mut game, |cx| _ = cx.pop_to_root());
    assert_eq!(
        heard(&mut game),
        "d ExitStarted, d Exit, d Cleanup, b Cleanup, a Enter, a EnterFinished"
    );
    assert_eq!((game.scene::<Page>().frames, game.tree().view().size()), (1, vec2(300.0, 200.0)));
    change(&mut game, |cx| _ = cx.pop());
    assert!(game.has_quit());
    assert_eq!(heard(&mut game), "a ExitStarted, a Exit, a Cleanup");
}

#[test]
fn a_change_drops_the_rest_of_the_frames_input_and_cancels_what_is_held() {
    let mut game = red_page();
    game.with(|_: &mut Page, cx| {
        cx.on_press(cx.tree.root(), |_, cx, _| _ = cx.push(page("b", Color::BLUE)))
    });
    game.send(InputEvent::MouseMoved(ScreenPoint::new(5.0, 5.0)));
    for _ in 0..2 {
        game.send(InputEvent::MousePressed(MouseButton::Left));
        game.send(InputEvent::MouseReleased(MouseButton::Left));
    }
    game.step();
    assert_eq!(
        (game.scene_count(), &*heard(&mut game)),
        (2, "a cancel, a ExitStarted, a Exit, b Enter, b EnterFinished")
    );
}

#[test]
fn input_is_ignored_during_a_transition() {
    let mut game = red_page();
    change(&mut game, |cx| _ = cx.replace(page("b", Color::BLUE)).fade(0.5));
    assert_eq!(heard(&mut game), "a ExitStarted, b Enter");
    game.tap((5.0, 5.0));
    game.hold_key(Key::A);
    assert!(game.is_in_transition() && !game.cx::<Page>().input.is_held(Key::A));
    game.run_until(0.5, |game| !game.is_in_transition()).unwrap();
    game.tap((5.0, 5.0));
    assert_eq!(heard(&mut game), "a Exit, a Cleanup, b EnterFinished, b tap");
    assert!(game.cx::<Page>().input.is_held(Key::A));
}

#[test]
fn each_transition_draws_what_it_says() {
    let [r, b, k] = [Color::RED, Color::BLUE, Color::BLACK];
    // The colours at the left edge, the middle and the right edge.
    for (transition, seconds, expected) in [
        (Transition::Fade(Color::GREEN), 0.25, [Color::rgb(128, 127, 0); 3]),
        (Transition::Fade(Color::GREEN), 0.75, [Color::rgb(0, 127, 128); 3]),
        (Transition::CrossFade, 0.5, [Color::rgb(127, 0, 128); 3]),
        (Transition::Slide(Direction::Left), 0.45, [r, r, b]),
        (Transition::MoveIn(Direction::Right), 0.55, [b, b, r]),
        (Transition::Zoom, 0.3, [k, r, k]),
        (Transition::Zoom, 0.7, [k, b, k]),
        (Transition::Flip(Direction::Left), 0.75, [k, Color::rgb(0, 0, 210), k]),
    ] {
        let mut game = red_page();
        change(&mut game, |cx| _ = cx.push(page("b", b)).transition(transition, 1.0));
        assert_eq!(pixel(&game.screenshot().unwrap(), 2, 2), r, "{transition:?}");
        game.step_by(seconds);
        let picture = game.screenshot().unwrap();
        [2, 50, 97]
            .into_iter()
            .zip(expected)
            .for_each(|(x, color)| assert_color(pixel(&picture, x, 50), color, 2));
        game.step_by(1.0);
        assert_eq!(
            (pixel(&game.screenshot().unwrap(), 2, 2), game.draw().unwrap().texture_bytes),
            (b, 0)
        );
    }
}

#[test]
fn an_overlay_leaves_the_scene_below_visible_and_still() {
    let mut game = red_page();
    change(&mut game, |cx| {
        let ball = cx.tree.add(cx.tree.root(), square(10.0).at(80.0, 80.0));
        cx.run(ball, move_by(1.0, (0.0, -60.0)));
        let menu = |cx: &mut Ctx<()>| {
            Ok(_ = cx.tree.add(cx.tree.root(), ColorRect::new(50.0, 50.0, Color::GREEN)))
        };
        cx.push(menu).overlay().transition(Transition::CrossFade, 0.2);
    });
    game.advance(1.0);
    let picture = game.screenshot().unwrap();
    assert_eq!(
        [(5, 5), (50, 50), (80, 80)].map(|(x, y)| pixel(&picture, x, y)),
        [Color::GREEN, Color::RED, Color::WHITE]
    );
    game.with(|(), cx| _ = cx.pop());
    game.advance(1.1);
    assert_eq!(pixel(&game.screenshot().unwrap(), 80, 20), Color::WHITE);
}

#[test]
fn a_constructor_can_go_straight_on_to_another_scene_or_fail() {
    let mut game = Harness::new(|cx| Ok(_ = cx.replace(page("b", Color::BLUE)))).unwrap();
    game.step();
    assert!(game.is_scene::<Page>() && panic_message(|| _ = game.scene::<Log>()).contains("Page"));
    let broken = |_: &mut Ctx<()>| Err(Error::other("no level 9"));
    assert_eq!(panic_message(|| change(&mut game, |cx| _ = cx.replace(broken))), "no level 9");
}

#[test]
fn only_one_change_happens_in_a_frame_and_ending_outranks_pushing() {
    let mut game = red_page();
    change(&mut game, |cx| {
        ["b", "c"].into_iter().for_each(|name| _ = cx.push(page(name, Color::BLUE)))
    });
    assert_eq!((game.scene_count(), game.scene::<Page>().name), (2, "b"));
    change(&mut game, |cx| {
        cx.push(page("pause", Color::BLUE));
        cx.replace(page("over", Color::BLUE));
    });
    assert_eq!((game.scene_count(), game.scene::<Page>().name), (2, "over"));
    change(&mut game, |cx| (0..2).for_each(|_| _ = cx.pop()));
    assert!(!game.has_quit() && game.scene::<Page>().name == "a");
}

#[test]
fn a_pause_menu_can_restart_the_level_below_it() {
    let mut game = red_page();
    for name in ["level", "pause"] {
        change(&mut game, |cx| _ = cx.push(page(name, Color::BLUE)));
    }
    heard(&mut game);
    change(&mut game, |cx| _ = cx.replace(page("again", Color::BLUE)).also_ending(1));
    assert_eq!(
        heard(&mut game),
        "pause ExitStarted, pause Exit, pause Cleanup, level Cleanup, again Enter, again EnterFinished"
    );
    assert_eq!(game.scene_count(), 2);
}

#[test]
fn a_covered_scene_has_its_keys_cancelled_and_hears_of_a_resize_on_its_return() {
    let (mut game, ()) = logged(|cx| {
        cx.on_key(cx.tree.root(), |log, _, e| log.note(format!("{:?}", e.state)));
        cx.on_input(cx.tree.root(), |log, cx, e| {
            if let InputEvent::Resized { .. } = e {
                log.note(cx.view.size());
            }
        });
    });
    game.hold_key(Key::Right);
    game.with(|_: &mut Log, cx| _ = cx.push(|_| Ok(())));
    game.step();
    game.resize(300, 200);
    game.with(|(), cx| _ = cx.pop());
    game.step();
    game.release_key(Key::Right);
    assert_eq!(drain(&mut game), ["Pressed", "Cancelled", "[300, 200]"]);
}
