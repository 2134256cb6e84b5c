use crate::support::*;
use nucifera::prelude::*;

#[test]
fn timers_fire_on_time_however_it_is_cut() {
    for steps in [1, 7, 600] {
        let (mut game, ()) = logged(|cx| {
            let root = cx.tree.root();
            cx.every(root, 0.3, |log, _| log.note("every"));
            cx.after(root, 0.5, move |_, cx| _ = cx.after(root, 0.2, |log, _| log.note("chained")));
            cx.schedule(root, Timer::every(0.1).times(0), |log, _, _| log.note("never"));
        });
        (0..steps).for_each(|_| game.step_by(1.0 / steps as f32));
        assert_eq!(drain(&mut game), ["every", "every", "chained", "every"]);
        assert_eq!(game.cx::<Log>().callback_count(), 1);
    }
}

#[test]
fn a_timer_with_no_sensible_interval_fires_once_a_frame() {
    for interval in [0.0, -1.0, f32::NAN, 1e-20] {
        let (mut game, _) =
            logged(|cx| cx.every(cx.tree.root(), interval, |log, _| log.note("tick")));
        game.advance(0.5);
        assert_eq!(drain(&mut game).len(), 30);
    }
}

#[test]
fn a_menu_animates_over_a_frozen_level_and_time_scales_multiply() {
    let (mut game, [level, enemy, menu]) = logged(|cx| {
        let [level, menu] = [(); 2].map(|()| cx.tree.add(cx.tree.root(), Group));
        let enemy = cx.tree.add(level, Group);
        for node in [enemy, menu] {
            cx.run(node, rotate_by(100.0, 100.0));
            cx.on_update(node, move |_, cx, dt| cx.tree[node].position.x += dt);
            cx.every(node, 0.25, move |_, cx| cx.tree[node].position.y += 0.25);
        }
        [level, enemy, menu]
    });
    let mut after = |edit: &dyn Fn(&mut Ctx<Log>), expected: [f32; 2]| {
        game.with(|_, cx| edit(cx));
        game.step_by(1.0);
        for (node, seconds) in [enemy, menu].map(|node| game.tree()[node]).into_iter().zip(expected)
        {
            assert_near(node.position, Vec2::splat(seconds), 1e-4);
            assert!((node.rotation - seconds).abs() < 1e-4);
        }
    };
    after(&|cx| cx.tree.set_subtree_paused(level, true), [0.0, 1.0]);
    after(&|cx| cx.tree.set_subtree_paused(level, false), [1.0, 2.0]);
    after(&|cx| cx.tree.set_time_scale(level, 0.5), [1.5, 3.0]);
    after(&|cx| cx.time.scale = 3.0, [3.0, 6.0]);
    after(&|cx| cx.time.paused = true, [3.0, 6.0]);
    assert_eq!(game.cx::<Log>().time.elapsed(), 6.0);
}

struct Runner {
    node: Id<ColorRect>,
    steps: u32,
    jumps: u32,
}

impl Scene for Runner {
    fn fixed_update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        self.steps += 1;
        self.jumps += u32::from(cx.input.just_pressed(Key::Space));
        cx.tree[self.node].position.x += 720.0 * dt;
        if cx.input.just_pressed(Key::T) {
            cx.tree[self.node].position.x = 700.0;
            cx.tree.skip_interpolation(self.node);
        }
    }
}

fn runner() -> Harness {
    let new = |cx: &mut Ctx<Runner>| {
        Ok(Runner {
            node: cx.tree.add(cx.tree.root(), square(4.0).anchor(0.0, 0.0)),
            steps: 0,
            jumps: 0,
        })
    };
    App::new("").size(800, 4).harness(new).unwrap()
}

fn drawn_x(game: &mut Harness) -> u32 {
    let picture = game.screenshot().unwrap();
    (0..800).find(|&x| pixel(&picture, x, 0) == Color::WHITE).unwrap()
}

#[test]
fn sixty_hertz_logic_is_drawn_smoothly_at_144() {
    let mut game = runner();
    let places: Vec<_> =
        (0..48).map(|_| (game.step_by(1.0 / 144.0), drawn_x(&mut game)).1).collect();
    assert!(places[2..].windows(2).all(|pair| pair[1] - pair[0] == 5), "{places:?}");
    assert_eq!(game.scene::<Runner>().steps, 20);
    assert_near(game.tree()[game.scene::<Runner>().node].position, (240.0, 0.0), 0.001);
    game.hold_key(Key::T);
    assert_eq!(drawn_x(&mut game), 700);
}

#[test]
fn a_camera_follows_a_fixed_step_node_where_it_is_drawn() {
    let mut game = runner();
    game.with(|runner: &mut Runner, cx| {
        cx.tree.camera_mut().follow = Some(Follow::new(runner.node).offset(0.0, 2.0))
    });
    for _ in 0..20 {
        game.step_by(1.0 / 144.0);
        assert_eq!(drawn_x(&mut game), 400);
    }
}

#[test]
fn a_stall_is_not_caught_up_and_each_press_reaches_one_fixed_step() {
    let mut game = runner();
    game.send(InputEvent::Key(KeyEvent { key: Key::Space, state: KeyState::Pressed }));
    game.step_by(0.001);
    game.step_by(10.0);
    game.step();
    assert_eq!((game.scene::<Runner>().steps, game.scene::<Runner>().jumps), (9, 1));
}

#[test]
fn slowing_time_does_not_throw_a_due_timer_into_the_past() {
    let (mut game, hud) = logged(|cx| {
        let [level, hud] = [(); 2].map(|()| cx.tree.add(cx.tree.root(), Group));
        cx.on_update(hud, move |_, cx, _| cx.tree.set_time_scale(level, 0.01));
        cx.after(level, 0.25, move |_, cx| _ = cx.run(hud, fade_out(1.0)));
        hud
    });
    (0..2).for_each(|_| game.step_by(0.5));
    assert_eq!(game.tree()[hud].opacity, 0.5);
}

#[test]
fn a_timer_that_rearms_itself_faster_than_time_passes_does_not_hang() {
    fn again(_: &mut Log, cx: &mut Ctx<Log>) {
        cx.after(cx.tree.root(), 0.001, again);
    }
    let (mut game, ()) = logged(|cx| {
        cx.tree.set_time_scale(cx.tree.root(), 1e30);
        again(&mut Log::default(), cx);
    });
    game.step();
    assert_eq!(game.cx::<Log>().callback_count(), 1);
}
