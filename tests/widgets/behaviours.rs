use crate::support::{Log, drain, logged, square};
use nucifera::prelude::*;

#[derive(Default)]
struct Counter {
    taps: u32,
    keys: u32,
    edits: u32,
}

struct Counted(u32);

impl Behaviour for Counter {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        cx.on_tap(cx.this(), |this, cx, e| {
            this.taps += 1;
            cx.send(e.node, Counted(this.taps));
        });
        cx.on_key(cx.tree.root(), |this, _, e| {
            this.keys += u32::from(e.state == KeyState::Pressed)
        });
        cx.on_edit(cx.this(), |this, _| this.edits += 1);
    }
}

fn counter(cx: &mut Ctx<Log>, parent: Id, x: f32) -> Id<Counter> {
    let counter = cx.tree.add(parent, square(40.0).at(x, 100.0).behaviour(Counter::default()));
    cx.on(counter, move |log, _, Counted(taps)| log.note(format!("{x}: {taps}")));
    counter
}

#[test]
fn each_behaviour_has_its_own_state_and_its_own_listeners() {
    let (mut game, [a, b]) = logged(|cx| [100.0, 200.0].map(|x| counter(cx, cx.tree.root(), x)));
    for node in [a, b, a] {
        game.tap(node);
    }
    assert_eq!(drain(&mut game), ["100: 1", "200: 1", "100: 2"]);
    assert_eq!((game.tree().data(a).taps, game.tree().data(b).taps), (2, 1));
}

#[test]
fn a_sent_event_bubbles_until_it_is_stopped() {
    let (mut game, node) = logged(|cx| {
        let group = cx.tree.add(cx.tree.root(), Group);
        cx.on(cx.tree.root(), |log, _, _: &Counted| log.note("root"));
        cx.on(group, |log, cx, &Counted(taps)| {
            log.note("group");
            if taps == 2 {
                cx.stop_propagation();
            }
        });
        counter(cx, group, 100.0)
    });
    game.tap(node);
    game.tap(node);
    assert_eq!(drain(&mut game), ["100: 1", "group", "root", "100: 2", "group"]);
}

#[test]
fn a_behaviour_starts_in_a_constructor_and_in_a_detached_subtree() {
    let mut game = Harness::new(|cx| {
        counter(cx, cx.tree.root(), 100.0);
        let spare = cx.tree.create(Group.named("spare"));
        counter(cx, spare, 200.0);
        cx.on_key(cx.tree.root(), move |_, cx, _| {
            cx.tree.reparent(spare, cx.tree.root(), Keep::Local)
        });
        Ok(Log::default())
    })
    .unwrap();
    game.tap((100.0, 100.0));
    game.tap((200.0, 100.0));
    game.press_key(Key::A);
    game.tap((200.0, 100.0));
    assert_eq!(drain(&mut game), ["100: 1", "200: 1"]);
}

#[test]
fn removing_the_node_ends_callbacks_that_its_behaviour_put_on_other_nodes() {
    let (mut game, node) = logged(|cx| counter(cx, cx.tree.root(), 100.0));
    game.press_key(Key::A);
    assert_eq!(game.tree().data(node).keys, 1);
    game.with(|_: &mut Log, cx| cx.tree.remove(node));
    game.press_key(Key::A);
    assert_eq!(game.cx::<Log>().callback_count(), 0);
}

#[test]
fn attaching_the_same_type_again_replaces_it_and_taking_it_ends_it() {
    let (mut game, node) = logged(|cx| counter(cx, cx.tree.root(), 100.0));
    game.with(|_: &mut Log, cx| cx.tree.attach(node, Counter { taps: 10, ..Counter::default() }));
    game.tap(node);
    game.with(|_: &mut Log, cx| cx.tree.take_data(node));
    game.tap(node);
    assert_eq!(drain(&mut game), ["100: 11"]);
    assert_eq!(game.cx::<Log>().callback_count(), 1);
}

#[test]
fn a_behaviour_hears_once_of_a_callbacks_edits_and_not_of_its_own() {
    let (mut game, node) = logged(|cx| counter(cx, cx.tree.root(), 100.0));
    game.tap(node);
    game.with(|_: &mut Log, cx| {
        cx.tree.data_mut(node).taps = 5;
        cx.tree.data_mut(node).keys = 5;
    });
    game.advance(0.1);
    assert_eq!(game.tree().data(node).edits, 1);
}

#[derive(Default)]
struct Fuse {
    game_seconds: f32,
    real_seconds: f32,
}

impl Behaviour for Fuse {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        cx.on_update(node, |this, _, dt| this.game_seconds += dt);
        cx.on_frame(node, |this, _, dt| this.real_seconds += dt);
        cx.after(node, 1.0, move |_, cx| {
            cx.run(node, fade_out(1.0)).call(move |_, cx| {
                cx.tree.remove(node);
                cx.replace(|_| Ok(()));
            });
        });
    }
}

#[test]
fn a_behaviour_has_updates_timers_actions_and_scene_changes() {
    let (mut game, fuse) =
        logged(|cx| cx.tree.add(cx.tree.root(), Group.behaviour(Fuse::default())));
    game.step_by(1.5);
    assert_eq!(game.tree()[fuse].opacity, 0.5);
    game.with(|_: &mut Log, cx| cx.time.paused = true);
    game.step_by(2.0);
    let Fuse { game_seconds, real_seconds } = *game.tree().data(fuse);
    assert_eq!((game_seconds, real_seconds), (1.5, 3.5));
    game.with(|_: &mut Log, cx| cx.time.paused = false);
    game.step_by(0.5);
    assert!(game.is_scene::<()>());
}
