use crate::support::{Log, drain, logged, panic_message, texture};
use nucifera::AnimationFrame;
use nucifera::prelude::*;
use proptest::prelude::{prop, prop_assert_eq, proptest};

/// The frame that a sprite starts with.
const FIRST: u32 = 9;

/// A frame is known by its width.
fn frame(number: u32) -> SpriteFrame {
    texture(number + 1, 1, |_, _| Color::WHITE).into()
}

fn shown(tree: &Tree, id: Id<Sprite>) -> u32 {
    tree.sprite(id).unwrap().frame().size().x as u32 - 1
}

fn counting(frames: u32) -> Animation {
    Animation::new((0..frames).map(frame), 1.0)
}

/// Each cue is logged with the frame that is shown as it is heard.
fn playing(action: Action) -> (Harness, Id<Sprite>) {
    logged(|cx| {
        let id = cx.tree.add(cx.tree.root(), Sprite::new(frame(FIRST)).flip_x(true));
        cx.run(id, action)
            .on_cue(move |log, cx, name| log.note(format!("{name}{}", shown(&cx.tree, id))));
        id
    })
}

/// The frame in the middle of each second, and the cues.
fn watch(action: Action, seconds: usize) -> (String, String) {
    let (mut game, id) = playing(action);
    let frames = (0..seconds).map(|second| {
        game.advance(if second == 0 { 0.5 } else { 1.0 });
        shown(game.tree(), id).to_string()
    });
    (frames.collect(), drain(&mut game).join(" "))
}

fn film(action: Action, seconds: usize) -> String {
    watch(action, seconds).0
}

#[test]
fn an_animation_plays_once_and_stays_on_its_last_frame() {
    assert_eq!(film(animate(&counting(3)), 5), "01222");
    assert_eq!(animate(&counting(3)).duration(), 3.0);
}

#[test]
fn each_frame_has_its_own_time() {
    let frames = [2.0, 0.0, f32::NAN, 1.0, 3.0].into_iter().zip(0..);
    let animation: Animation =
        frames.map(|(time, at)| AnimationFrame::new(frame(at), time)).collect();
    assert_eq!(film(animate(&animation).repeat(2), 9), "003444003");
    assert_eq!(film(animate(&animation).reversed(), 6), "444300");
    assert_eq!(film(animate(&animation.with_frame_time(1.0)), 5), "01234");
}

#[test]
fn it_loops_as_often_as_it_is_told() {
    assert_eq!(film(animate(&counting(2).with_loops(Loops::Times(2))), 6), "010111");
    assert_eq!(film(animate(&counting(2).looping()), 6), "010101");
    assert_eq!(film(animate(&counting(2).with_loops(Loops::Times(0))), 2), "99");
}

#[test]
fn a_ping_pong_doubles_neither_end_and_rests_where_it_began() {
    let swing = counting(4).ping_pong(true);
    assert_eq!(film(animate(&swing), 8), "01232100");
    assert_eq!(film(animate(&swing).repeat_forever(), 9), "012321012");
    assert_eq!(film(animate(&swing.looping()), 9), "012321012");
    assert_eq!(film(animate(&counting(2).ping_pong(true).looping()), 4), "0101");
    assert_eq!(film(animate(&counting(1).ping_pong(true)), 2), "00");
}

#[test]
fn it_nests_like_any_other_action() {
    let count = || animate(&counting(4));
    assert_eq!(film(count().reversed(), 5), "32100");
    assert_eq!(film(count().speed(0.5), 8), "00112233");
    assert_eq!(film(count().ease(Easing::QUAD_IN), 4), "0013");
    assert_eq!(film(delay(1.0).then(count().with(move_by(2.0, (1.0, 0.0)))), 5), "90123");
}

#[test]
fn an_easing_that_turns_back_takes_the_frames_back_and_repeats_no_cue() {
    let frames = |animation: Animation| {
        let (mut game, id) = playing(animate(&animation).ease(Easing::BOUNCE_OUT));
        let mut frames: Vec<_> =
            (0..500).map(|_| (game.step(), shown(game.tree(), id)).1).collect();
        frames.dedup();
        (frames, drain(&mut game))
    };
    let (plain, _) = frames(counting(8));
    assert!(!plain.is_sorted() && plain.ends_with(&[7]));
    assert_eq!(frames(counting(8).with_cue(7, "a")), (plain, vec!["a7".into()]));
}

#[test]
fn the_original_frame_comes_back_at_the_end_or_when_it_is_stopped() {
    let restoring = counting(2).with_loops(Loops::Times(2)).restoring(true);
    assert_eq!(film(animate(&restoring), 6), "010199");
    assert_eq!(film(animate(&restoring).reversed(), 6), "101099");
    let (mut game, id) = playing(animate(&restoring.looping()));
    game.advance(1.5);
    game.with(|_: &mut Log, cx| cx.stop(id));
    assert_eq!(shown(game.tree(), id), FIRST);
    assert!(game.tree().sprite(id).unwrap().is_flipped_x());
}

#[test]
fn a_cue_is_heard_each_time_that_its_frame_appears() {
    let cued = counting(3).with_cue(0, "a").with_cue(1, "b").with_cue(1, "c").with_cue(2, "d");
    assert_eq!(watch(animate(&cued), 4), ("0122".into(), "a0 b1 c1 d2".into()));
    assert_eq!(watch(animate(&cued).reversed(), 4), ("2100".into(), "d2 c1 b1 a0".into()));
    assert_eq!(watch(animate(&cued.ping_pong(true)), 5).1, "a0 b1 c1 d2 b1 c1");
}

#[test]
fn frames_change_on_the_very_step_that_reaches_their_time() {
    let (mut game, id) = playing(animate(&counting(7).with_frame_time(0.1).looping()));
    for step in 1..=1200 {
        game.step();
        assert_eq!(shown(game.tree(), id), step / 6 % 7, "at step {step}");
    }
}

#[test]
fn a_cue_may_remove_the_sprite() {
    let (mut game, id) = logged(|cx| {
        let id = cx.tree.add(cx.tree.root(), Sprite::new(frame(FIRST)));
        let animation = counting(3).with_cue(1, "end").restoring(true).looping();
        cx.run(id, animate(&animation)).on_cue(move |log, cx, name| {
            log.note(name);
            cx.tree.remove(id);
        });
        id
    });
    game.step_by(10.0);
    assert_eq!((drain(&mut game), game.tree().contains(id)), (vec!["end".into()], false));
}

#[test]
fn an_animation_with_no_frames_or_no_time_does_no_harm() {
    assert_eq!(film(animate(&counting(0).ping_pong(true).looping()), 1), "9");
    assert_eq!(film(animate(&counting(3).with_frame_time(0.0).looping()), 1), "2");
}

#[test]
fn a_cue_on_a_frame_that_is_not_there_panics() {
    let message = panic_message(|| _ = counting(2).with_cue(2, "a"));
    assert_eq!(message, "an animation of 2 frames has no frame 2");
}

proptest! {
    #[test]
    fn frames_and_cues_are_the_same_however_time_is_cut(
        steps in prop::collection::vec(1..200_u16, 1..40),
        cues in prop::collection::vec(0..5_usize, 0..4),
        style in 0..16_u8,
    ) {
        let animation = cues.iter().fold(counting(5), |frames, &at| frames.with_cue(at, "a"));
        let animation = animation.with_frame_time(0.25).ping_pong(style & 1 != 0).restoring(style & 2 != 0);
        let action = animate(&animation);
        let action = if style & 4 != 0 { action.reversed() } else { action };
        let action = if style & 8 != 0 { action.ease(Easing::SINE_IN) } else { action };
        let outcome = |steps: &[u16]| {
            let (mut game, id) = playing(action.clone().then(delay(0.5)).repeat_forever());
            steps.iter().for_each(|&step| game.step_by(f32::from(step) / 128.0));
            (shown(game.tree(), id), drain(&mut game))
        };
        prop_assert_eq!(outcome(&steps), outcome(&[steps.iter().sum()]));
    }
}
