use crate::support::*;
use nucifera::prelude::*;

fn one_node() -> (Harness, Id) {
    logged(|cx| cx.tree.add(cx.tree.root(), square(10.0)).untyped())
}

fn running(action: Action) -> (Harness, Id) {
    let (mut game, node) = one_node();
    game.with(|_: &mut Log, cx| _ = cx.run(node, action).on_cue(|log, _, name| log.note(name)));
    (game, node)
}

#[test]
fn a_repeat_runs_exactly_as_often_as_it_says() {
    for count in 1..=100 {
        let (mut game, _) = running(cue("call").then(delay(0.02)).repeat(count));
        game.advance(2.5);
        assert_eq!(drain(&mut game).len(), count as usize);
    }
}

#[test]
fn long_frames_lose_no_time() {
    for steps in [1, 9, 72] {
        let (mut game, node) = running(move_by(0.25, (10.0, 0.0)).repeat_forever());
        (0..steps).for_each(|_| game.step_by(1.125 / steps as f32));
        assert_near(game.tree()[node].position, (45.0, 0.0), 1e-4);
    }
}

#[test]
fn an_action_ends_exactly_on_its_goal_and_on_time() {
    let (mut game, node) =
        running(move_to(0.7, (0.1, 123.456)).ease(Easing::ELASTIC_OUT).with(scale_to(0.3, 1.7)));
    assert_eq!(
        game.run_until(1.0, |game| !game.cx::<Log>().is_running(node)).unwrap(),
        42.0 * Harness::DT
    );
    assert_eq!(
        (game.tree()[node].position, game.tree()[node].scale),
        (vec2(0.1, 123.456), Vec2::splat(1.7))
    );
}

#[test]
fn stopping_from_a_callback_skips_no_other_node() {
    let (mut game, [p, q]) = logged(|cx| {
        let [p, q] = [(); 2].map(|()| cx.tree.add(cx.tree.root(), Group));
        cx.run(p, move_by(1.0, (100.0, 0.0))).call(move |log, cx| {
            log.note("done");
            cx.stop(p);
            cx.tree.remove(p);
        });
        cx.run(q, move_by(1.0, (100.0, 0.0)));
        [p, q]
    });
    (0..4).for_each(|_| game.step_by(0.25));
    assert_eq!(
        (drain(&mut game), game.tree().contains(p), game.tree()[q].position.x),
        (vec!["done".into()], false, 100.0)
    );
    assert_eq!((game.cx::<Log>().action_count(), game.cx::<Log>().callback_count()), (0, 0));
}

#[test]
fn what_a_callback_starts_gets_the_rest_of_the_frame() {
    let (mut game, node) = one_node();
    game.with(|_: &mut Log, cx| {
        cx.run(node, delay(0.25)).call(move |_, cx| {
            cx.run(node, move_by(1.0, (100.0, 0.0)));
            cx.after(node, 0.25, move |_, cx| _ = cx.run(node, move_by(1.0, (0.0, 100.0))));
        });
    });
    game.step_by(1.0);
    assert_near(game.tree()[node].position, (75.0, 50.0), 1e-3);
}

#[test]
fn actions_are_stopped_paused_and_respeeded_by_handle_tag_or_node() {
    const WALK: i32 = 1;
    let (mut game, node) = one_node();
    let spin = game.with(|_: &mut Log, cx| {
        cx.run(node, move_by(100.0, (100.0, 0.0))).tag(WALK).call(|log, _| log.note("never"));
        cx.run(node, rotate_by(100.0, 100.0)).id()
    });
    let mut after = |edit: &dyn Fn(&mut Ctx<Log>), expected: (f32, f32)| {
        game.with(|_, cx| edit(cx));
        game.step_by(1.0);
        assert_near(vec2(game.tree()[node].position.x, game.tree()[node].rotation), expected, 1e-4);
    };
    after(&|cx| cx.set_action_speed((node, WALK), 3.0), (3.0, 1.0));
    after(&|cx| cx.set_actions_paused(spin, true), (6.0, 1.0));
    after(&|cx| cx.tree.detach(node), (6.0, 1.0));
    after(&|cx| cx.tree.reparent(node, cx.tree.root(), Keep::Local), (9.0, 1.0));
    after(&|cx| cx.set_actions_paused(node, false), (12.0, 2.0));
    after(&|cx| cx.stop((node, WALK)), (12.0, 3.0));
    after(&|cx| cx.stop(node), (12.0, 3.0));
    assert_eq!((drain(&mut game).len(), game.cx::<Log>().callback_count()), (0, 0));
}

#[test]
fn moves_stack_with_each_other_and_with_the_game() {
    let (mut game, node) =
        running(move_by(1.0, (10.0, 0.0)).with(jump_by(0.5, (0.0, 20.0), 50.0, 1)));
    game.step_by(0.25);
    game.with(|_: &mut Log, cx| cx.tree[node].position.x += 100.0);
    game.advance(1.0);
    assert_near(game.tree()[node].position, (110.0, 20.0), 1e-3);
}

#[test]
fn instant_actions_flip_aim_and_remove() {
    let (mut game, (sprite, other)) = logged(|cx| {
        let sprite = cx.tree.add(cx.tree.root(), Sprite::new(texture(2, 2, |_, _| Color::RED)));
        let other = cx.tree.add(cx.tree.root(), Group);
        cx.run(
            sprite,
            sequence([
                flip_x(true),
                flip_y(true),
                move_by(1.0, (8.0, 0.0)).on(other),
                fade_by(1.0, -0.5),
                remove_self(),
            ]),
        );
        (sprite, other)
    });
    game.step_by(1.5);
    let shown = game.tree().sprite(sprite).unwrap();
    assert!(shown.is_flipped_x() && shown.is_flipped_y());
    assert_eq!(
        (
            game.tree()[sprite].position.x,
            game.tree()[other].position.x,
            game.tree()[sprite].opacity
        ),
        (0.0, 8.0, 0.75)
    );
    game.step_by(0.5);
    assert!(!game.tree().contains(sprite));
}

#[test]
fn a_stopped_blink_leaves_the_node_visible() {
    let (mut game, node) = running(blink(1.0, 1));
    game.step_by(0.25);
    assert!(!game.tree()[node].visible);
    game.with(|_: &mut Log, cx| cx.stop(node));
    assert!(game.tree()[node].visible);
}

#[test]
fn follow_scrolls_a_layer_within_bounds() {
    let (mut game, (layer, hero)) = logged(|cx| {
        let layer = cx.tree.add(cx.tree.root(), Group);
        let hero = cx.tree.add(layer, Group.at(1000.0, 50.0));
        cx.run(layer, follow(hero, Some(Rect::new(0.0, 0.0, 3000.0, 3000.0))));
        (layer, hero)
    });
    game.advance(0.1);
    assert_eq!(
        (game.tree()[layer].position, game.tree().world_position(hero)),
        (vec2(-600.0, 0.0), WorldPoint::new(400.0, 50.0))
    );
}

#[test]
fn any_value_can_be_tweened() {
    let (mut game, node) =
        running(tween(1.0, 1.0, 3.0, |tree, _, zoom| tree.camera_mut().zoom = zoom).reversed());
    game.with(|_: &mut Log, cx| {
        _ = cx
            .run(node, delay(0.25))
            .tween(0.5, Easing::QUAD_IN, |log, _, t| log.note(t))
            .call(|log, _| log.note("end"))
    });
    game.step_by(0.5);
    assert_eq!(game.tree().camera().zoom, 2.0);
    game.step_by(0.5);
    assert_eq!(drain(&mut game), ["0", "0.25", "1", "end"]);
}

#[test]
fn a_bouncing_sequence_retraces_its_path() {
    let (mut game, node) = running(
        sequence([move_by(0.9, (90.0, 0.0)), move_by(0.1, (0.0, 10.0)), cue("end")])
            .ease(Easing::BOUNCE_OUT),
    );
    for step in 1..=60 {
        game.step();
        let along = 100.0 * Easing::BOUNCE_OUT.at(step as f32 / 60.0);
        assert_near(game.tree()[node].position, (along.min(90.0), (along - 90.0).max(0.0)), 0.01);
    }
    assert_eq!(drain(&mut game), ["end"]);
}

#[test]
fn css_curves_match_known_values() {
    assert!((Easing::css(0.25, 0.1, 0.25, 1.0).at(0.5) - 0.802_403).abs() < 1e-5);
    assert!((Easing::css(0.42, 0.0, 0.58, 1.0).at(0.5) - 0.5).abs() < 1e-5);
    assert!((Easing::css(0.0, 0.0, 1.0, 1.0).at(0.3) - 0.3).abs() < 1e-5);
}

#[test]
fn an_action_that_goes_to_a_value_has_no_opposite() {
    let action = sequence([move_by(1.0, (1.0, 0.0)), rotate_to(1.0, 5.0)]);
    assert!(!action.is_reversible());
    assert!(panic_message(|| _ = action.reversed()).contains("no opposite"));
}

#[test]
fn degenerate_times_never_hang_or_spread_nan() {
    for bad in [0.0, -1.0, f32::NAN, 1e-30, f32::INFINITY] {
        let step = || move_by(bad, (1.0, 0.0));
        for action in [
            step(),
            step().repeat_forever(),
            step().repeat(3).ease(Easing::elastic_in(bad)).reversed(),
            delay(bad).repeat(u32::MAX),
            sequence([]).repeat_forever().repeat_forever(),
            spawn([]).repeat(0).then(blink(bad, 0)).then(spline_by(bad, [Vec2::ONE], 0.5)),
            move_by(1.0, (1.0, 0.0)).repeat_forever().speed(bad),
            move_by(1.0, (bad, 0.0))
                .ease(Easing::rate_in(bad))
                .with(scale_by(1.0, 0.0).reversed())
                .with(jump_by(1.0, (0.0, 0.0), bad, 0)),
        ] {
            let (mut game, node) = running(action);
            [0.0, 0.5, f32::NAN, -1.0, 0.6].into_iter().for_each(|dt| game.step_by(dt));
            assert!(game.tree()[node].node_to_parent().is_finite(), "{bad}");
        }
    }
    let (mut game, _) = running(cue("tick").repeat_forever());
    game.step_by(0.99);
    assert_eq!(drain(&mut game).len(), 60);
}

#[test]
fn a_callback_that_restarts_itself_at_once_runs_once_a_frame() {
    fn again(log: &mut Log, cx: &mut Ctx<Log>) {
        log.note("again");
        cx.run(cx.tree.root(), delay(0.0)).call(again);
    }
    let (mut game, ()) = logged(|cx| again(&mut Log::default(), cx));
    game.advance(0.5);
    assert_eq!(drain(&mut game).len(), 30);
}

#[test]
fn a_call_straight_after_removing_itself_is_still_made() {
    let (mut game, node) = one_node();
    game.with(|_: &mut Log, cx| {
        _ = cx.run(node, fade_out(0.1).then(remove_self())).call(|log, _| log.note("gone"))
    });
    game.advance(0.2);
    assert_eq!((drain(&mut game), game.cx::<Log>().callback_count()), (vec!["gone".into()], 0));
}
