use crate::support::*;
use nucifera::Rng;
use nucifera::prelude::*;
use proptest::prelude::{any, proptest};

const STEADY: [Easing; 5] = [
    Easing::QUAD_IN,
    Easing::SINE_IN_OUT,
    Easing::CIRC_OUT,
    Easing::rate_out(2.0),
    Easing::css(0.3, 0.1, 0.2, 1.0),
];
const SPRINGY: [Easing; 3] = [Easing::BACK_IN_OUT, Easing::ELASTIC_OUT, Easing::BOUNCE_OUT];

/// Simultaneous branches may fight over any property, unless the action must be reversible.
fn random_action(rng: &mut Rng, depth: u32, reversible: bool, only_moves: bool) -> Action {
    let (seconds, offset, amount) =
        (rng.range(0.05..0.6), rng.direction() * rng.range(0.0..80.0), rng.range(0.7..1.4));
    if depth > 0 && rng.chance(0.85) {
        let mut inner = |only_moves| random_action(rng, depth - 1, reversible, only_moves);
        let (first, second, beside) =
            (inner(only_moves), inner(only_moves), inner(only_moves || reversible));
        return match rng.int(0..7) {
            0..2 => first.then(second),
            2..4 => first.with(beside),
            4 => first.repeat(rng.int(1..4) as u32),
            5 => first.speed(amount),
            _ => first.ease(*rng.choose(&STEADY).unwrap()),
        };
    }
    let kinds = if only_moves {
        5
    } else if reversible {
        12
    } else {
        20
    };
    match rng.int(0..kinds) {
        0 => move_by(seconds, offset),
        1 => move_by(seconds, offset).ease(*rng.choose(&SPRINGY).unwrap()),
        2 => jump_by(seconds, offset, 30.0, 2),
        3 => bezier_by(seconds, [offset.perp(), -offset, offset]),
        4 => spline_by(seconds, [Vec2::ZERO, offset.perp(), offset], 0.3),
        5 => rotate_xy_by(seconds, offset),
        6 => scale_by(seconds, amount),
        7 => skew_by(seconds, offset / 20.0),
        8 => delay(seconds),
        9 => toggle_visibility(),
        10 => blink(seconds, 3),
        11 => cue(seconds.to_string()),
        12 => move_to(seconds, offset),
        13 => place(offset),
        14 => rotate_to(seconds, offset.x),
        15 => scale_to(seconds, amount),
        16 => fade_to(seconds, amount / 2.0),
        17 => tint_to(seconds, Color::hex(rng.bits())),
        18 => jump_to(seconds, offset, 20.0, 1),
        _ => hide(),
    }
}

/// The node and the cues heard after `total` seconds that came in this many uneven frames.
fn play(actions: &[Action], total: f32, frames: usize, rng: &mut Rng) -> (Node, Vec<String>) {
    let (mut game, node) = logged(|cx| {
        let node = cx.tree.add(cx.tree.root(), Group.at(10.0, 20.0).rotation(5.0));
        actions.iter().for_each(|action| {
            _ = cx.run(node, action.clone()).on_cue(|log, _, name| log.note(name))
        });
        node
    });
    // Multiples of 1/4096 add up exactly.
    let mut cuts: Vec<_> = (1..frames)
        .map(|_| rng.range(0.0..total))
        .chain([0.0, total])
        .map(|time| (time * 4096.0).ceil() / 4096.0)
        .collect();
    cuts.sort_by(f32::total_cmp);
    cuts.windows(2).for_each(|span| game.step_by(span[1] - span[0]));
    (game.tree()[node], drain(&mut game))
}

#[track_caller]
fn assert_alike(a: &Node, b: &Node) {
    assert_near(a.position, b.position, 0.02);
    assert_near(a.rotation_xy(), b.rotation_xy(), 0.02);
    assert_near(a.skew, b.skew, 0.01);
    assert_near(a.scale / b.scale, Vec2::ONE, 0.001);
    assert_color(a.color, b.color, 1);
    assert!((a.opacity - b.opacity).abs() < 0.001 && a.visible == b.visible, "{a:?} is not {b:?}");
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn actions_reach_the_same_state_however_time_is_cut(seed in any::<u64>()) {
        let rng = &mut Rng::new(seed);
        let actions: Vec<_> = (0..rng.int(1..3)).map(|_| random_action(rng, 4, false, false)).collect();
        let longest = actions.iter().map(Action::duration).fold(0.01, f32::max);
        for total in [longest + 0.01, longest * rng.range(0.1..0.9)] {
            let (in_one, cues) = play(&actions, total, 1, rng);
            for frames in [3, 40] {
                let (in_many, heard) = play(&actions, total, frames, rng);
                assert_alike(&in_many, &in_one);
                assert_eq!(heard, cues);
            }
        }
    }

    #[test]
    fn an_action_and_then_its_reverse_return_to_the_start(seed in any::<u64>()) {
        let rng = &mut Rng::new(seed);
        let action = random_action(rng, 4, true, false);
        let there_and_back = [action.clone().then(action.reversed())];
        let (start, _) = play(&[], 1.0, 1, rng);
        assert_alike(&play(&there_and_back, 2.0 * action.duration() + 0.01, 30, rng).0, &start);
    }
}
