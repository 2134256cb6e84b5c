//! cocos2d's touch listeners. The recorded cases cover their order.

use crate::support::*;
use nucifera::prelude::*;

fn finger(game: &mut Harness, finger: u64, phase: Phase) {
    game.send(InputEvent::Touch {
        finger,
        phase,
        position: ScreenPoint::new(100.0 * finger as f32, 590.0),
    });
}

#[test]
fn every_claim_ends_even_when_the_end_is_stopped() {
    let (mut game, ()) = logged(|cx| {
        let [b, a] = [(); 2].map(|()| cx.tree.add(cx.tree.root(), Group));
        let mut claims = [Claim::Share, Claim::Swallow].into_iter();
        cx.on_touch(a, move |log, cx, touch| {
            log.note(format!("a {:?}", touch.phase));
            if touch.phase == Phase::Began {
                return claims.next().unwrap();
            }
            cx.stop_propagation();
            Claim::Pass
        });
        cx.on_touch(b, |log, _, touch| {
            log.note(format!("b {:?}", touch.phase));
            Claim::Share
        });
    });
    [Phase::Began, Phase::Ended]
        .repeat(2)
        .into_iter()
        .for_each(|phase| finger(&mut game, 0, phase));
    game.step();
    assert_eq!(
        drain(&mut game),
        ["a Began", "b Began", "a Ended", "b Cancelled", "a Began", "a Ended"]
    );
}

#[test]
fn all_at_once_listeners_hear_together_what_nothing_swallowed() {
    let (mut game, ()) = logged(|cx| {
        let root = cx.tree.root();
        cx.on_touches(root, |log, _, touches| {
            log.note(format!(
                "{:?} {:?}",
                touches[0].phase,
                touches.iter().map(|touch| touch.gl.x).collect::<Vec<_>>()
            ))
        });
        cx.on_touch(root, |_, _, touch| {
            if touch.id == PointerId::Finger(2) { Claim::Swallow } else { Claim::Pass }
        });
        let button = cx.tree.add(root, square(50.0).at(400.0, 10.0));
        cx.on_tap(button, |_, _, _| {});
    });
    (1..=4).for_each(|id| finger(&mut game, id, Phase::Began));
    finger(&mut game, 3, Phase::Moved);
    finger(&mut game, 3, Phase::Ended);
    game.send(InputEvent::Focus(false));
    game.step();
    assert_eq!(
        drain(&mut game),
        ["Began [100.0, 300.0]", "Moved [300.0]", "Ended [300.0]", "Cancelled [100.0]"]
    );
}

#[test]
fn listeners_and_handlers_take_turns_in_drawing_order() {
    let (mut game, shield) = logged(|cx| {
        let [under, button, shield] =
            [(); 3].map(|()| cx.tree.add(cx.tree.root(), square(100.0).at(100.0, 100.0)));
        cx.on_press(button, |log, _, _| log.note("button"));
        for (node, name) in [(under, "under"), (shield, "shield")] {
            cx.on_touch(node, move |log, cx, touch| {
                if touch.phase == Phase::Began {
                    log.note(format!(
                        "{name} {}",
                        cx.tree.convert_touch_to_node_space(node, touch).unwrap()
                    ));
                }
                Claim::Swallow
            });
        }
        shield
    });
    game.tap((100.0, 100.0));
    game.with(|_: &mut Log, cx| cx.tree[shield].visible = false);
    game.tap((100.0, 100.0));
    game.tap((10.0, 10.0));
    assert_eq!(drain(&mut game), ["shield [50, 50]", "button", "under [-40, -40]"]);
}
