use crate::support::*;
use nucifera::prelude::*;

#[test]
fn a_cutscene_awaits_actions_time_taps_and_conditions() {
    let (mut game, hero) = logged(|cx| {
        let hero = cx.tree.add(cx.tree.root(), square(20.0).at(100.0, 100.0));
        cx.script(hero, async move |script| {
            for _ in 0..2 {
                script.run(hero, move_by(0.5, (50.0, 0.0))).await;
                script.wait(0.25).await;
            }
            let tap = script.tap(hero).await.unwrap();
            script.with(move |log, _| log.note(tap.local)).await;
            script.until(|_, cx| cx.input.is_held(Key::Enter)).await;
            script.with(|log, _| log.note("end")).await;
        });
        hero
    });
    game.step_by(1.0);
    assert_near(game.tree()[hero].position, (175.0, 100.0), 0.001);
    game.tap(hero);
    game.advance(1.0);
    assert!(drain(&mut game).is_empty());
    game.tap(hero);
    game.advance(0.1);
    assert_eq!(drain(&mut game), ["[10, 10]"]);
    game.hold_key(Key::Enter);
    assert_eq!((drain(&mut game), game.cx::<Log>().callback_count()), (vec!["end".into()], 0));
}

#[test]
fn a_script_goes_on_when_what_it_awaits_is_gone_and_ends_with_its_owner() {
    let (mut game, [owner, prop, door]) = logged(|cx| {
        let [owner, prop, door] =
            [(); 3].map(|()| cx.tree.add(cx.tree.root(), square(50.0).at(50.0, 50.0)));
        cx.script(owner, async move |script| {
            let outcomes = (script.run(prop, delay(9.0)).await, script.tap(prop).await.is_some());
            script.with(move |log, _| log.note(format!("{outcomes:?}"))).await;
            script.tap(door).await;
            script.with(|log, _| log.note("too late")).await;
        });
        [owner, prop, door]
    });
    for node in [prop, owner] {
        game.advance(0.1);
        game.with(|_: &mut Log, cx| cx.tree.remove(node));
    }
    game.step();
    assert_eq!(game.cx::<Log>().callback_count(), 0);
    game.tap(door);
    assert_eq!(drain(&mut game), ["(false, false)"]);
}

#[test]
fn a_script_that_loops_on_a_removed_node_takes_a_turn_a_frame_unless_paused() {
    let (mut game, owner) = logged(|cx| {
        let [owner, gone] = [(); 2].map(|()| cx.tree.add(cx.tree.root(), Group));
        cx.tree.remove(gone);
        cx.script(owner, async move |script| {
            loop {
                script.with(|log, _| log.note("turn")).await;
                script.run(gone, delay(1.0)).await;
            }
        });
        owner
    });
    for (paused, turns) in [(false, 6), (true, 0), (false, 6)] {
        game.with(|_: &mut Log, cx| cx.tree.set_paused(owner, paused));
        game.advance(0.1);
        assert_eq!(drain(&mut game).len(), turns);
    }
}
