//! Game code may change anything from any callback.

use crate::support::*;
use nucifera::prelude::*;
use proptest::prelude::{any, proptest};
use std::cell::Cell;
use std::rc::Rc;

struct Ping;

#[test]
fn an_event_sent_from_its_own_listener_is_delivered_afterwards() {
    let (mut game, ()) = logged(|cx| {
        let (root, doomed) = (cx.tree.root(), Rc::new(Cell::new(Vec::new())));
        let seen_by_a = doomed.clone();
        let a = cx.on_event(root, move |log, cx, _: &Ping| {
            log.note("a");
            seen_by_a.take().into_iter().for_each(|listener| cx.cancel(listener));
            cx.emit(Ping);
        });
        let [b, _] =
            ["b", "c"].map(|name| cx.on_event(root, move |log, _, _: &Ping| log.note(name)));
        doomed.set(vec![a, b]);
        cx.emit(Ping);
        cx.emit(7_u32);
    });
    game.step();
    assert_eq!(drain(&mut game), ["a", "c", "c"]);
}

#[test]
fn a_removed_node_hears_its_exit_and_cleanup_and_nothing_else() {
    let (mut game, coin) = logged(|cx| {
        let coin = cx.tree.add(cx.tree.root(), square(50.0).at(50.0, 50.0));
        cx.on_tap(coin, |_, cx, e| cx.tree.remove(e.node));
        cx.on_tap(coin, |log, _, _| log.note("second tap"));
        cx.run(coin, delay(0.5)).call(|log, _| log.note("action"));
        cx.after(coin, 0.5, |log, _| log.note("timer"));
        cx.on_lifecycle(coin, move |log, cx, step| {
            log.note(format!("{step:?} at {}", cx.tree[coin].position.x))
        });
        coin
    });
    game.tap(coin);
    game.with(|_: &mut Log, cx| {
        cx.run(coin, delay(0.1)).call(|log, _| log.note("late"));
        cx.every(coin, 0.1, |log, _| log.note("late"));
        cx.stop(coin);
    });
    game.advance(1.0);
    assert_eq!(
        drain(&mut game),
        ["Enter at 50", "EnterFinished at 50", "ExitStarted at 50", "Exit at 50", "Cleanup at 50"]
    );
    assert_eq!((game.cx::<Log>().callback_count(), game.cx::<Log>().action_count()), (0, 0));
}

/// Nodes whose every callback does random harm to one another, around witnesses that count turns.
#[derive(Default)]
struct Mayhem {
    victims: Vec<Id>,
    callbacks: Vec<CallbackId>,
    turns: [u32; 5],
    /// Edits left in this frame, since many edits cause more callbacks.
    fuel: u32,
}

impl Scene for Mayhem {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        self.fuel = 40;
        self.spawn(cx);
    }
}

impl Mayhem {
    fn spawn(&mut self, cx: &mut Ctx<Self>) {
        let parent = cx
            .rng
            .choose(&self.victims)
            .copied()
            .filter(|&parent| cx.tree.contains(parent))
            .unwrap_or(cx.tree.root());
        let node = cx.tree.add(parent, square(500.0).at(250.0, 250.0)).untyped();
        let seconds = cx.rng.range(0.0..0.05);
        self.victims.push(node);
        cx.run(node, move_by(seconds, (1.0, 0.0)).then(cue("")).repeat(5))
            .on_cue(|game, cx, _| game.edit(cx))
            .call(Self::edit)
            .tween(0.1, Easing::BACK_IN, |game, cx, _| game.edit(cx));
        self.callbacks.extend([
            cx.on_update(node, |game, cx, _| game.edit(cx)),
            cx.on_fixed_update(node, |game, cx, _| game.edit(cx)),
            cx.every(node, seconds, Self::edit),
            cx.on_event(node, |game, cx, _: &Ping| game.edit(cx)),
            cx.on_lifecycle(node, |game, cx, _| game.edit(cx)),
            cx.on_press(node, |game, cx, _| game.edit(cx)),
            cx.on_release(node, |game, cx, _| game.edit(cx)),
            cx.on_tap(node, |game, cx, _| game.edit(cx)),
            cx.on_drag(node, |game, cx, _| game.edit(cx)),
            cx.on_drop(node, |game, cx, _| game.edit(cx)),
            cx.on_pinch(node, |game, cx, _| game.edit(cx)),
            cx.on_hover_in(node, |game, cx, _| game.edit(cx)),
            cx.on_hover_out(node, |game, cx, _| game.edit(cx)),
            cx.on_key(node, |game, cx, _| game.edit(cx)),
            cx.on_touches(node, |game, cx, _| game.edit(cx)),
            cx.on_touch(node, |game, cx, _| (game.edit(cx), Claim::Share).1),
            cx.script(node, async move |script| {
                script.run(parent, delay(seconds)).await;
                script.with(Self::edit).await;
                script.tap(parent).await;
            }),
        ]);
    }

    fn edit(&mut self, cx: &mut Ctx<Self>) {
        self.victims.retain(|&node| cx.tree.contains(node));
        let [Some(node), Some(other)] = [(); 2].map(|()| cx.rng.choose(&self.victims).copied())
        else {
            return;
        };
        if self.fuel == 0 || cx.rng.chance(0.7) {
            return;
        }
        self.fuel -= 1;
        let (callback, coin) = (*cx.rng.choose(&self.callbacks).unwrap(), cx.rng.chance(0.3));
        match cx.rng.int(0..16) {
            0 => cx.tree.remove(node),
            1 => cx.tree.detach(node),
            2 if node != other && !cx.tree.is_ancestor_of(node, other) => {
                cx.tree.reparent(node, other, Keep::World)
            }
            3 | 4 => cx.tree.reparent(node, cx.tree.root(), Keep::Local),
            5 => cx.tree.set_z(node, cx.rng.int(-2..2)),
            6 => cx.tree[node].visible = !coin,
            7 => cx.tree.set_subtree_paused(node, coin),
            8 => cx.tree.set_time_scale(node, cx.rng.range(0.0..3.0)),
            9 => cx.stop(node),
            10 => cx.set_action_speed(node, if coin { 0.0 } else { 2.5 }),
            11 => cx.cancel(callback),
            12 => cx.set_enabled(callback, !coin),
            13 => cx.emit(Ping),
            14 => _ = cx.run(node, delay(0.01).then(remove_self().on(other))),
            _ => self.spawn(cx),
        }
    }

    fn add_witness(&mut self, cx: &mut Ctx<Self>) -> Id {
        let node = cx.tree.add(cx.tree.root(), Group);
        cx.on_update(node, |game, _, _| game.turns[0] += 1);
        cx.on_fixed_update(node, |game, _, _| game.turns[1] += 1);
        cx.every(node, Harness::DT, |game, _| game.turns[2] += 1);
        cx.run(node, move_by(Harness::DT, (1.0, 0.0)).then(cue("")).repeat_forever())
            .on_cue(|game, _, _| game.turns[3] += 1);
        cx.on_key(node, |game, _, _| game.turns[4] += 1);
        node
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn random_edits_from_every_callback_never_panic_or_skip_a_turn(seed in any::<u64>()) {
        let mut game = App::new("").seed(seed).harness(|_| Ok(Mayhem::default())).unwrap();
        let (mut rng, mut witnesses, mut expected) = (nucifera::Rng::new(seed), Vec::new(), 0);
        for frame in 0..90 {
            if frame % 10 == 0 {
                witnesses.push(game.with(Mayhem::add_witness));
            }
            let position = ScreenPoint::from_vec2(rng.point_in(Rect::new(0.0, 0.0, 800.0, 600.0)));
            let phase = *rng.choose(&[Phase::Began, Phase::Moved, Phase::Moved, Phase::Ended, Phase::Cancelled]).unwrap();
            game.send(InputEvent::Touch { finger: rng.int(0..3) as u64, phase, position });
            game.send(InputEvent::MouseMoved(position));
            if frame % 2 == 0 { game.hold_key(Key::A) } else { game.release_key(Key::A) }
            expected += witnesses.len() as u32;
            assert_eq!(game.scene::<Mayhem>().turns, [expected; 5]);
        }
        assert_near(game.tree()[witnesses[0]].position, (90.0, 0.0), 0.01);

        game.with(|mayhem: &mut Mayhem, cx| {
            mayhem.fuel = 0;
            mayhem.victims.iter().chain(&witnesses).for_each(|&node| cx.tree.remove(node));
            cx.time.paused = true;
        });
        game.step();
        assert_eq!((game.tree().node_count(), game.cx::<Mayhem>().callback_count()), (1, 0));
    }
}
