//! Cells from scene files, and streams in them.

use crate::support::*;
use crate::world::*;
use nucifera::prelude::*;
use tempfile::TempDir;

const PATTERN: &str = "{x}_{y}.ron";

fn world_of_files(stream: Stream) -> (World, TempDir) {
    let (mut world, folder) = (World::new(stream.margin(0.0)), tempfile::tempdir().unwrap());
    let huts = r#"(children: [
        (prefab: "hut.ron", name: "a", position: (10, 20)),
        (name: "yard", children: [(prefab: "hut.ron", overrides: {"door": (rotation: 5)})]),
        (name: "well"),
    ])"#;
    for (name, root) in [
        ("hut.ron", r#"(name: "hut", children: [(name: "door", position: (1, 2))])"#),
        ("-2_1.ron", huts),
        ("1_0.ron", r#"(name: "whole", scale: (2, 2), children: [(name: "inner")])"#),
        ("4_0.ron", r#"(name: "sorted", y_sorted: true, children: [(name: "tree")])"#),
        ("2_0.ron", "(\nnmae: 1)"),
    ] {
        std::fs::write(folder.path().join(name), format!("Scene(version: 1, root: {root})"))
            .unwrap();
    }
    world.game.with(|_: &mut Log, cx| cx.assets.add_folder(folder.path()));
    (world, folder)
}

#[test]
fn a_files_nodes_are_measured_from_the_corner_of_its_cell() {
    let (mut world, _folder) = world_of_files(Stream::from_files(CELL, PATTERN));
    assert_eq!(world.visit(-2, 1), ["+-2,1"]);
    assert_eq!(world.names(), ["a", "well", "yard"]);
    let tree = world.game.tree();
    let door = tree.find_path(world.id, "a/door").unwrap();
    assert_eq!(tree.world_position(door), WorldPoint::new(-1989.0, 1022.0));
    assert_eq!(tree[tree.find_path(world.id, "yard/hut/door").unwrap()].rotation, 5.0);
    world.visit(1, 0);
    assert_eq!(world.names(), ["whole"]);
    assert_eq!(world.game.tree().world_position(world.find("inner")), WorldPoint::new(1000.0, 0.0));
}

#[test]
fn a_root_with_a_setting_keeps_it() {
    let (mut world, _folder) = world_of_files(Stream::from_files(CELL, PATTERN));
    world.visit(4, 0);
    assert!(world.game.tree().is_y_sorted(world.find("sorted")));
}

#[test]
fn a_file_is_attached_within_the_budget() {
    let (mut world, _folder) = world_of_files(Stream::from_files(CELL, PATTERN).budget(1));
    world.look_at(-1500.0, 1500.0);
    let counts = [(); 4].map(|()| {
        world.game.step();
        world.names().len()
    });
    assert_eq!(counts, [0, 1, 2, 3]);
}

#[test]
fn a_bad_file_fails_its_cell_and_a_missing_one_does_unless_the_world_is_sparse() {
    let (mut world, folder) = world_of_files(Stream::from_files(CELL, PATTERN));
    assert!(world.visit(7, -7)[0].contains("7_-7.ron"));
    let error = world.visit(2, 0).concat();
    assert!(["(2, 0)", "2_0.ron", "line 2", "nmae"].iter().all(|it| error.contains(it)), "{error}");
    std::fs::copy(folder.path().join("1_0.ron"), folder.path().join("2_0.ron")).unwrap();
    world.edit(|tree, id| tree.set_cell(id, (2, 0), None));
    assert_eq!(world.settle(), ["+2,0"]);

    let (mut sparse, _folder) = world_of_files(Stream::from_sparse_files(CELL, PATTERN));
    assert_eq!(sparse.visit(7, -7), ["+7,-7"]);
    assert!(panic_message(|| _ = Stream::from_files(CELL, "cell.ron")).contains("{x}"));
}

#[test]
fn a_kept_cell_still_refers_to_the_prefabs_in_it() {
    let (mut world, _folder) = world_of_files(Stream::from_files(CELL, PATTERN));
    world.visit(-2, 1);
    let id = world.id;
    let text = world.game.with(|_: &mut Log, cx| cx.keep_cell(id, (-2, 1))?.to_ron()).unwrap();
    assert!(text.matches("hut.ron").count() == 2 && text.contains("(10.0, 20.0)"), "{text}");
}

#[test]
fn a_scene_file_holds_a_stream_and_the_games_own_children_but_not_its_cells() {
    let (mut world, _folder) = world_of_files(Stream::from_files(CELL, PATTERN));
    world.visit(-2, 1);
    let id = world.id;
    world.id = world.game.with(|_: &mut Log, cx| {
        cx.tree.add(id, Group.named("hero"));
        let text = Prefab::capture(&cx.tree, id, &cx.assets).unwrap().to_ron().unwrap();
        assert!(text.contains("{x}_{y}.ron") && !text.contains("well"), "{text}");
        let bad = text.replace("(1000.0, 1000.0)", "(0, 1)");
        assert!(
            Prefab::from_ron(&bad, &mut cx.assets).unwrap_err().to_string().contains("positive")
        );
        cx.tree.remove(id);
        let copy = cx.tree.add(cx.tree.root(), &Prefab::from_ron(&text, &mut cx.assets).unwrap());
        cx.tree.as_stream(copy).unwrap()
    });
    world.settle();
    assert_eq!(world.names(), ["a", "hero", "well", "yard"]);
}

#[test]
fn a_file_cannot_ask_for_endless_work() {
    let load = |settings: &str| {
        let stream = format!("(cell_size: (1, 1), files: \"{PATTERN}\", sparse: true, {settings})");
        let text = format!("Scene(version: 1, root: (stream: {stream}))");
        Prefab::from_ron(&text, &mut nucifera::Assets::default())
    };
    let greedy = load("margin: 1e30, max_cells: 4000000000").unwrap();
    let (mut game, id) = logged(|cx| cx.tree.add(cx.tree.root(), &greedy));
    (0..2).for_each(|_| game.step());
    assert_eq!(game.tree().loaded_cells(game.tree().as_stream(id).unwrap()).len(), 32);
    let pins = format!("pinned: [{}]", "(min: (0, 0), max: (1, 1)),".repeat(257));
    assert!(load(&pins).unwrap_err().to_string().contains("at most 256"));
}

#[test]
fn a_generator_cannot_be_saved() {
    let mut world = World::new(dots(1));
    let id = world.id;
    let saved =
        world.game.with(|_: &mut Log, cx| Prefab::capture(&cx.tree, id, &cx.assets)?.to_ron());
    assert!(saved.unwrap_err().to_string().contains("closure"));
}
