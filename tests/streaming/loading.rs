//! How cells come and go.

use crate::support::*;
use crate::world::*;
use nucifera::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn no_frame_attaches_or_frees_more_than_the_budget() {
    let mut world = World::new(dots(25).budget(10).bounds(Rect::new(0.0, 0.0, 1.0, 1.0)));
    let count_for = |world: &mut World, frames| -> Vec<_> {
        let count = |_| {
            world.game.step();
            (world.game.tree().child_count(world.id), world.cells().len())
        };
        (0..frames).map(count).collect()
    };
    assert_eq!(count_for(&mut world, 4), [(0, 0), (10, 0), (20, 0), (25, 1)]);
    world.look_at(9000.0, 0.0);
    assert_eq!(count_for(&mut world, 3), [(15, 0), (5, 0), (0, 0)]);
}

#[test]
fn descendants_count_towards_the_budget() {
    let huts = Stream::generated(CELL, |cell| {
        for _ in 0..6 {
            cell.build(|tree| {
                let hut = tree.create(Group);
                (0..4).for_each(|_| _ = tree.add(hut, square(5.0)));
                hut
            });
        }
        Ok(())
    });
    let mut world = World::new(huts.margin(0.0).budget(10));
    (0..2).for_each(|_| world.game.step());
    assert_eq!(world.game.tree().descendants(world.id).len(), 10);
}

#[test]
fn a_cell_that_is_left_half_attached_is_never_heard_of() {
    let mut world = World::new(dots(25).budget(10));
    (0..2).for_each(|_| world.game.step());
    assert_eq!(world.visit(9, 0), ["+9,0"]);
    assert_eq!(world.names().len(), 25);
}

#[test]
fn a_cell_that_is_wanted_again_while_it_is_freed_comes_back_whole() {
    let mut world = World::settled(dots(25).budget(10));
    world.look_at(9500.0, 500.0);
    world.game.step();
    assert_eq!(world.visit(0, 0), ["-0,0", "+0,0"]);
    assert_eq!(world.names().len(), 25);
}

#[test]
fn a_cell_that_fails_or_panics_is_reported_once_and_the_rest_go_on() {
    let stream = Stream::generated(CELL, |cell| {
        add_dots(cell, 1);
        match cell.cell.x {
            1 => _ = cell.assets.texture("absent.png")?,
            2 => panic!("a slip in the {}", "generator"),
            3 => cell.add(|| -> Group { panic!("a slip in a node") }),
            _ => {}
        }
        Ok(())
    });
    let mut world = World::new(stream.margin(5000.0).bounds(Rect::new(0.0, 0.0, 5000.0, 1.0)));
    for _ in 0..2 {
        let news = world.visit(0, 0);
        let parts =
            ["+0,0", "(1, 0): cannot load \"absent.png\"", "the generator", "a node", "+4,0"];
        assert!(news.len() == 5 && news.iter().zip(parts).all(|(a, b)| a.contains(b)), "{news:?}");
        assert_eq!(world.names(), ["0,0/0", "4,0/0"]);
        assert_eq!(world.visit(0, 90).len(), 2);
    }
}

#[test]
fn a_cells_random_numbers_follow_from_its_place_and_the_seed() {
    let scattered = |seed| {
        let stream = Stream::generated(CELL, |cell| {
            let offset = cell.rng.bits().to_string();
            cell.add(|| Group.named(offset));
            Ok(())
        });
        World::settled(stream.margin(0.0).seed(seed))
    };
    let mut world = scattered(1);
    let first = world.names().concat();
    world.visit(5, 0);
    assert_ne!(world.names().concat(), first);
    world.visit(0, 0);
    assert_eq!(world.names().concat(), first);
    assert_ne!(scattered(2).names().concat(), first);
}

/// Flies over cells, some of which take longer than others, and logs the frame of each.
fn flight(slow_row: i32) -> impl FnOnce(&mut Ctx<Log>) -> Result<Log> {
    move |cx| {
        let stream = Stream::generated((300.0, 300.0), move |cell| {
            if cell.cell.y == slow_row {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            add_dots(cell, 7);
            Ok(())
        });
        let id = add_logged(cx, stream.budget(40));
        cx.on_cell_loaded(id, |log, cx, _| log.note(cx.time.frame()));
        cx.on_update(id, |_, cx, dt| cx.tree.camera_mut().position.x += 3000.0 * dt);
        Ok(Log::default())
    }
}

#[test]
fn cells_arrive_on_the_same_frames_however_long_they_take() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flight.replay");
    let mut first = App::new("").record(&path).harness(flight(0)).unwrap();
    let mut second = Harness::new(flight(1)).unwrap();
    [&mut first, &mut second].into_iter().for_each(|game| game.advance(1.0));
    let news = drain(&mut first);
    assert!(news.len() > 100);
    assert_eq!(drain(&mut second), news);
    assert_eq!(drain(&mut Harness::replay(&path, flight(2)).unwrap()), news);
}

#[test]
fn a_replay_holds_cells_back_until_the_frame_on_which_they_were_recorded() {
    let file = tempfile::NamedTempFile::new().unwrap();
    drop(App::new("").record(file.path()).harness(|_| Ok(())).unwrap());
    let frames = "{\"dt\":0.0}\n".repeat(6) + "{\"dt\":0.0,\"jobs\":1}\n{\"dt\":0.0}\n";
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + &frames).unwrap();
    assert_eq!(drain(&mut Harness::replay(&file, flight(9)).unwrap()), ["+1,1", "7"]);
}

#[test]
fn the_events_name_the_nodes_while_they_are_there() {
    let mut world = World::new(dots(2));
    let id = world.id;
    world.game.with(|_: &mut Log, cx| {
        let note = |log: &mut Log, cx: &mut Ctx<Log>, e: &CellEvent| {
            assert!(cx.tree.is_cell_loaded(e.stream, e.cell));
            let alive = e.nodes.iter().filter(|&&node| cx.tree.is_in_scene(node));
            alive.for_each(|&node| log.note(cx.tree.name(node).unwrap()));
        };
        cx.on_cell_loaded(id, note);
        cx.on_cell_unloading(id, note);
        cx.tree.set_subtree_paused(id, true);
    });
    assert_eq!(world.settle(), ["+0,0", "0,0/0", "0,0/1"]);
    assert_eq!(world.visit(5, 0)[..3], ["-0,0", "0,0/0", "0,0/1"]);
}

#[test]
fn a_stream_rests_while_detached_and_may_be_removed_by_its_own_handler() {
    let made = Arc::new(AtomicUsize::new(0));
    let counter = made.clone();
    let mut world = World::new(Stream::generated(CELL, move |cell| {
        counter.fetch_add(1, Ordering::Relaxed);
        add_dots(cell, 1);
        Ok(())
    }));
    world.edit(|tree, id| tree.detach(id));
    assert!(world.settle().is_empty() && made.load(Ordering::Relaxed) == 0);
    let id = world.id;
    world.game.with(|_: &mut Log, cx| {
        cx.tree.reparent(id, cx.tree.root(), Keep::Local);
        cx.on_cell_loaded(id, |_, cx, e| cx.tree.remove(e.stream));
    });
    assert_eq!(world.settle(), ["+0,0"]);
    assert_eq!(world.game.tree().node_count(), 1);
}

#[test]
fn nodes_of_different_cells_are_sorted_together() {
    let stream = Stream::generated((1000.0, 300.0), |cell| {
        let (at, name) = (cell.rect.center(), cell.cell.y.to_string());
        cell.add(move || square(700.0).position(at).named(name));
        Ok(())
    });
    let mut world = World::new(stream.margin(0.0));
    world.edit(|tree, id| tree.set_y_sorted(id, true));
    world.settle();
    assert_eq!(world.game.tree().pick((500.0, 400.0)), Some(world.find("0")));
}

#[test]
fn a_long_journey_leaves_nothing_behind() {
    let mut world = World::settled(dots(20));
    let nodes = world.game.tree().node_count();
    for step in 0..300 {
        world.look_at(step as f32 * 330.0, step as f32 * -170.0);
        world.game.step();
    }
    world.visit(0, 0);
    assert_eq!((world.game.tree().node_count(), world.cells()), (nodes, vec![[0, 0]]));
}
