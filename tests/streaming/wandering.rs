//! Nodes that leave the cell that made them.

use crate::support::*;
use crate::world::*;
use nucifera::prelude::*;
use proptest::prelude::*;

#[test]
fn a_node_that_follows_the_camera_outlives_its_cell_and_is_not_made_again() {
    let mut world = World::settled(dots(2));
    let dog = world.find("0,0/0");
    for x in (1..=6).chain((0..6).rev()) {
        world.carry("0,0/0", x as f32 * 1000.0 + 500.0, 500.0);
        world.visit(x, 0);
    }
    assert_eq!(world.game.tree().find_all("0,0/0"), [dog]);
    assert!(world.names().contains(&"0,0/1"));
}

#[test]
fn a_wanderer_sleeps_with_its_new_cell_and_wakes_with_its_callbacks() {
    let mut world = World::settled(dots(1));
    let cow = world.carry("0,0/0", 5500.0, 500.0);
    world.game.with(|_: &mut Log, cx| cx.on_tap(cow, |log, _, _| log.note("moo")));
    for _ in 0..2 {
        world.visit(-9, 0);
        world.visit(0, 0);
        assert!(world.names().is_empty());
        world.visit(5, 0);
        assert_eq!(world.names(), ["0,0/0", "5,0/0"]);
    }
    world.edit(|tree, _| tree.move_to_front(cow));
    world.game.tap(cow);
    assert_eq!(drain(&mut world.game), ["moo"]);
}

#[test]
fn a_node_that_was_picked_up_stays_in_hand_until_it_is_given_back() {
    let mut world = World::settled(dots(1));
    let torch = world.find("0,0/0");
    world.edit(|tree, _| {
        let hand = tree.add(tree.root(), Group.at(7000.0, 0.0));
        tree.reparent(torch, hand, Keep::Local);
    });
    world.visit(9, 0);
    world.visit(0, 0);
    assert_eq!(world.game.tree().find_all("0,0/0"), [torch]);
    world.edit(|tree, id| tree.give_to_stream(id, torch));
    assert!(!world.game.tree().is_in_scene(torch));
    world.visit(7, 0);
    assert_eq!(
        world.game.tree().world_position(world.find("0,0/0")),
        WorldPoint::new(7500.0, 500.0)
    );
}

#[test]
fn the_games_own_children_and_nodes_made_outside_their_cell_do_not_wander() {
    let stream = Stream::generated(CELL, |cell| {
        cell.add(|| Group.named("at the origin"));
        Ok(())
    });
    let mut world = World::new(stream.margin(0.0));
    world.edit(|tree, id| tree.add(id, Group.named("hero")));
    for x in [3, 6, 0, 3] {
        world.visit(x, 0);
        assert_eq!(world.names(), ["at the origin", "hero"]);
    }
}

#[test]
fn a_node_that_strays_out_of_bounds_belongs_to_the_nearest_cell() {
    let mut world = World::settled(dots(1).bounds(Rect::new(0.0, 0.0, 9000.0, 1000.0)));
    world.carry("0,0/0", 20_000.0, -50.0);
    world.visit(8, 0);
    assert_eq!(world.names(), ["0,0/0", "8,0/0"]);
}

#[test]
fn sleeping_nodes_go_with_their_stream() {
    let mut world = World::settled(dots(2));
    let gone = world.carry("0,0/0", 5500.0, 500.0);
    world.carry("0,0/1", 7500.0, 500.0);
    world.visit(-9, 0);
    world.edit(|tree, _| tree.remove(gone));
    world.visit(5, 0);
    assert_eq!(world.names(), ["5,0/0", "5,0/1"]);
    world.edit(|tree, id| tree.remove(id));
    world.game.step();
    assert_eq!(world.game.tree().node_count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn however_nodes_and_the_camera_move_each_node_exists_once(
        budget in 1..12_usize,
        keeps: bool,
        moves in prop::collection::vec((0..5000_u16, any::<prop::sample::Index>(), 0..5000_u16, 1..5), 1..40),
    ) {
        let bounds = Rect::new(0.0, 0.0, 5000.0, 1000.0);
        let start = if keeps { crate::keeping::keeping } else { World::new };
        let mut world = start(dots(3).bounds(bounds).slack(100.0).budget(budget));
        for (camera, node, to, frames) in moves {
            world.look_at(camera.into(), 500.0);
            world.edit(|tree, id| {
                let children = tree.children(id);
                if !children.is_empty() {
                    tree[*node.get(&children)].position.x = to.into();
                }
            });
            (0..frames).for_each(|_| world.game.step());
        }
        world.edit(|tree, id| tree.stream_mut(id).pinned.push(bounds));
        world.game.advance(2.0);
        let all = (0..15).map(|index| format!("{},0/{}", index / 3, index % 3));
        prop_assert_eq!(world.names(), all.collect::<Vec<_>>());
    }
}
