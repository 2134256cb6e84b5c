//! Cells that come back with their changes.

use crate::support::*;
use crate::world::*;
use nucifera::prelude::*;

/// A world that keeps each cell as it unloads.
pub fn keeping(stream: Stream) -> World {
    let mut world = World::new(stream);
    let id = world.id;
    world.game.with(|_: &mut Log, cx| {
        cx.on_cell_unloading(id, |_, cx, e| _ = cx.keep_cell(e.stream, e.cell).unwrap())
    });
    world
}

fn keep(world: &mut World, cell: (i32, i32)) -> Result<Prefab> {
    let id = world.id;
    world.game.with(|_: &mut Log, cx| cx.keep_cell(id, cell))
}

fn vandalise(world: &mut World) {
    world.visit(-3, 2);
    let (felled, painted) = (world.find("-3,2/0"), world.find("-3,2/1"));
    world.edit(|tree, id| {
        tree.remove(felled);
        tree[painted].color = Color::RED;
        let fence = tree.create(square(5.0).at(-2900.25, 2100.0).named("fence"));
        tree.add(fence, square(1.0).named("gate"));
        tree.give_to_stream(id, fence);
    });
}

#[track_caller]
fn assert_vandalised(world: &World) {
    let tree = world.game.tree();
    assert_eq!(world.names(), ["-3,2/1", "fence"]);
    assert_eq!(tree[world.find("-3,2/1")].color, Color::RED);
    assert_eq!(tree[tree.parent(world.find("gate")).unwrap()].position, vec2(-2900.25, 2100.0));
}

#[test]
fn a_kept_cell_comes_back_changed_and_any_other_as_it_was_made() {
    let (mut kept, mut other) = (keeping(dots(2)), World::new(dots(2)));
    [&mut kept, &mut other].into_iter().for_each(vandalise);
    for _ in 0..2 {
        for world in [&mut kept, &mut other] {
            world.visit(9, 9);
            world.visit(-3, 2);
        }
        assert_vandalised(&kept);
        assert_eq!(other.names(), ["-3,2/0", "-3,2/1", "fence"]);
    }
    kept.edit(|tree, id| tree.set_cell(id, (-3, 2), None));
    assert_eq!(kept.settle(), ["--3,2", "+-3,2"]);
    assert_eq!(kept.names(), ["-3,2/0", "-3,2/1"]);
}

#[test]
fn a_kept_cell_can_be_carried_to_the_next_run_in_the_saved_game() {
    let mut first = World::new(dots(2));
    vandalise(&mut first);
    let mut saved = SavedGame::new();
    saved.set("cell", keep(&mut first, (-3, 2)).unwrap().to_ron().unwrap());
    let mut second = World::new(dots(2));
    let id = second.id;
    second.game.with(|_: &mut Log, cx| {
        let cell = Prefab::from_ron(&saved.get_or("cell", String::new()), &mut cx.assets).unwrap();
        cx.tree.set_cell(id, (-3, 2), Some(&cell));
    });
    second.visit(-3, 2);
    assert_vandalised(&second);
}

#[test]
fn a_node_that_leaves_a_cell_after_it_was_kept_is_not_made_twice() {
    let mut world = World::settled(dots(2));
    let felled = world.find("0,0/0");
    world.edit(|tree, _| tree.remove(felled));
    keep(&mut world, (0, 0)).unwrap();
    world.carry("0,0/1", 5500.0, 500.0);
    world.visit(5, 0);
    assert_eq!(world.names(), ["0,0/1", "5,0/0", "5,0/1"]);
    world.visit(0, 0);
    assert!(world.names().is_empty());
}

#[test]
fn a_cell_that_cannot_be_kept_says_why() {
    struct Secret;
    let mut world = World::settled(dots(1));
    let message = keep(&mut world, (4, 0)).unwrap_err().to_string();
    assert!(message.contains("(4, 0) cannot be kept: it is not loaded"), "{message}");
    let node = world.find("0,0/0");
    world.edit(|tree, _| tree.insert_data(node, Secret));
    assert!(keep(&mut world, (0, 0)).unwrap_err().to_string().contains("Secret"));
}

#[test]
fn a_stream_that_is_given_another_generator_loads_anew() {
    let mut world = keeping(dots(1));
    world.settle();
    world.edit(|tree, id| *tree.stream_mut(id) = dots(2));
    assert_eq!(world.settle(), ["-0,0", "+0,0"]);
    assert_eq!(world.names(), ["0,0/0", "0,0/1"]);
}

#[test]
fn a_cell_is_kept_only_if_each_stencil_stays_with_what_it_clips() {
    let mut world = World::new(dots(2));
    world.visit(-3, 2);
    let (clipped, stencil) = (world.find("-3,2/0"), world.find("-3,2/1"));
    world.edit(|tree, _| tree.set_clip(clipped, Some(Clip::stencil(stencil))));
    let error = keep(&mut world, (-3, 2)).err().unwrap().to_string();
    assert!(error.contains("(-3, 2)") && error.contains("stencil"), "{error}");
    world.edit(|tree, _| tree.reparent(stencil, clipped, Keep::World));
    assert_eq!(keep(&mut world, (-3, 2)).unwrap().node_count(), 3);
}
