//! Editing a file updates its instances in the running game.

use crate::instances::with_cabin;
use crate::{Door, Loot, Project, at, child_names, text_of};
use nucifera::prelude::*;
use std::path::Path;

/// Changes a file, and plays until the system has reported it.
#[track_caller]
fn edit(game: &mut Harness, project: &Project, name: &str, changes: &[(&str, &str)]) {
    let text = std::fs::read_to_string(project.path(name)).unwrap();
    project.write(name, changes.iter().fold(text, |text, (old, new)| text.replace(old, new)));
    let is_reloaded = |game: &Harness| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        game.cx::<()>().assets.reloaded().iter().any(|file| file == Path::new(name))
    };
    game.step();
    game.run_until(60.0, is_reloaded).unwrap();
}

#[test]
fn an_edit_reaches_nested_instances_and_spares_what_the_game_has_changed() {
    let project = with_cabin();
    let mut game = project.game();
    let (prefab, [first, second]) = game.with(|_: &mut (), cx| {
        let prefab = cx.assets.prefab("cabin.ron").unwrap();
        let own = prefab.instance().set("table/lamp", |lamp| lamp.opacity = 0.25).unwrap();
        let cabins = [own, prefab.instance()].map(|it| cx.tree.add(cx.tree.root(), it));
        cx.tree.add(at(&cx.tree, cabins[0], "table"), Group.named("book"));
        (prefab, cabins)
    });
    let lamps = [first, second].map(|cabin| at(game.tree(), cabin, "table/lamp"));
    let changes = [
        ("(name: \"lamp\",", "(name: \"jug\"), (name: \"lamp\", opacity: 0.5, blend: Screen,"),
        ("Sprite(frame: \"art/wall.png\")", "Label(text: \"a\")"),
        ("Gold(1)", "Gold(2)"),
        ("(name: \"cup\", tag: 1),", ""),
    ];
    edit(&mut game, &project, "table.ron", &changes);
    let tree = game.tree();
    assert_eq!(lamps.map(|lamp| tree[lamp].opacity), [0.25, 0.5]);
    for lamp in lamps {
        assert_eq!((tree.text(lamp), tree.blend_mode(lamp)), ("a", BlendMode::Screen));
        assert_eq!((tree[lamp].rotation, tree[lamp].content_size.y > 20.0), (10.0, true));
        assert_eq!(*tree.data(tree.with_data::<Loot>(lamp).unwrap()), Loot::Gold(2));
    }
    assert_eq!(child_names(tree, at(tree, first, "table")), ["jug", "lamp", "?", "book"]);

    let changes =
        [("position: (1, 2)", "position: (7, 7)"), ("\"Door\": (locked: true, key: None)", "")];
    edit(&mut game, &project, "cabin.ron", &changes);
    let late = game.with(|_: &mut (), cx| cx.tree.add(cx.tree.root(), &prefab));
    for cabin in [first, second, late] {
        assert_eq!(game.tree()[cabin].position, vec2(7.0, 7.0));
        assert!(game.tree().with_data::<Door>(at(game.tree(), cabin, "door")).is_none());
    }
}

#[test]
fn an_edit_that_makes_a_cycle_leaves_the_game_as_it_was_until_it_is_mended() {
    let project = with_cabin();
    let mut game = project.game();
    let cabin = game.with(|_: &mut (), cx| {
        cx.tree.add(cx.tree.root(), &cx.assets.prefab("cabin.ron").unwrap())
    });
    let table = std::fs::read_to_string(project.path("table.ron")).unwrap();
    project.write("table.ron", table.replace("(tag: 2)", "(prefab: \"cabin.ron\")"));
    edit(&mut game, &project, "cabin.ron", &[("z: 3", "z: 4")]);
    assert_eq!((game.tree().z(cabin), game.tree().descendants(cabin).len()), (4, 5));
    edit(&mut game, &project, "table.ron", &[("(prefab: \"cabin.ron\"),", "")]);
    assert_eq!(game.tree().descendants(cabin).len(), 4);
}

#[test]
fn an_edit_can_give_a_clip_another_stencil() {
    let project = Project::new();
    project.scene("a.ron", r#"(clip: Stencil(node: "a"), children: [(name: "a"), (name: "b")])"#);
    let mut game = project.game();
    let top = game
        .with(|_: &mut (), cx| cx.tree.add(cx.tree.root(), &cx.assets.prefab("a.ron").unwrap()));
    for (change, name) in [(("clip", "z: 1, clip"), "a"), (("node: \"a\"", "node: \"b\""), "b")] {
        edit(&mut game, &project, "a.ron", &[change]);
        assert_eq!(game.tree().clip(top), Some(&Clip::stencil(at(game.tree(), top, name))));
    }
}

#[test]
fn what_layout_computes_is_neither_an_override_nor_in_the_way_of_an_edit() {
    let project = Project::new();
    let page = r#"(place: (spot: Align(0.5, 1), width: 1), stack: (), children: [
        (name: "title", size: (30, 10)),
        (name: "text", kind: Label(text: "old words that take some lines"), place: (width: 0.5)),
        (name: "badge", size: (10, 10), place: (spot: At(0.5, 0.5), max_scale: 3)),
    ])"#;
    project.scene("page.ron", page);
    let mut game = project.game();
    let (holder, page, fresh) = game.with(|_: &mut (), cx| {
        let holder = cx.tree.add(cx.tree.root(), Group);
        let page = cx.tree.add(holder, &cx.assets.prefab("page.ron").unwrap());
        (holder, page, text_of(&cx.tree, holder, &cx.assets))
    });
    let captured = |game: &Harness| text_of(game.tree(), holder, &game.cx::<()>().assets);
    game.resize(200, 300);
    assert_eq!(captured(&game), fresh);

    let nodes = ["title", "text", "badge"].map(|name| at(game.tree(), page, name));
    let boxes = |game: &Harness| nodes.map(|node| game.tree().world_bounding_box(node));
    let before = boxes(&game);
    let changes = [("old", "odl"), ("size:", "tag: 1, size:"), ("stack:", "tag: 1, stack:")];
    edit(&mut game, &project, "page.ron", &changes);
    assert!(game.tree().text(nodes[1]).starts_with("odl"));
    assert_eq!((boxes(&game), captured(&game)), (before, fresh));
}
