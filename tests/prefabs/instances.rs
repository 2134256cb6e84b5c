//! Placing, nesting and overriding.

use crate::support::{panic_message, square};
use crate::{Door, Loot, Project, Spinner, assert_says, at, child_names, placed, text_of};
use nucifera::prelude::*;

/// A cabin that holds a table, which holds a lamp.
pub fn with_cabin() -> Project {
    let project = Project::new();
    project.scene(
        "table.ron",
        r#"(name: "table", kind: ColorRect, size: (8, 4), children: [
            (name: "lamp", kind: Sprite(frame: "art/wall.png"), data: {"Loot": Gold(1)}),
            (name: "cup", tag: 1),
            (tag: 2),
        ])"#,
    );
    project.scene(
        "cabin.ron",
        r#"(name: "cabin", position: (1, 2), z: 3, children: [
            (name: "door", data: {"Door": (locked: true, key: None)}),
            (prefab: "table.ron", position: (5, 0), overrides: {"lamp": (rotation: 10)}),
        ])"#,
    );
    project
}

#[test]
fn instances_share_their_assets_and_nothing_else() {
    let project = with_cabin();
    let mut assets = project.assets();
    let cabin = assets.prefab("cabin.ron").unwrap();
    let (mut tree, first) = placed(&cabin);
    let second = tree.add(tree.root(), cabin.at(50.0, 60.0).z(-1).named("inn"));
    assert_eq!((tree[first].position, tree.z(first)), (vec2(1.0, 2.0), 3));
    assert_eq!((tree[second].position, tree.z(second)), (vec2(50.0, 60.0), -1));
    assert_eq!(child_names(&tree, tree.root()), ["inn", "cabin"]);

    let lamps = [first, second].map(|cabin| at(&tree, cabin, "table/lamp"));
    for lamp in lamps {
        assert_eq!(*tree.sprite(lamp).unwrap().texture(), assets.texture("art/wall.png").unwrap());
        assert_eq!(tree[lamp].rotation, 10.0);
    }
    *tree.data_mut(tree.with_data::<Loot>(lamps[0]).unwrap()) = Loot::Nothing;
    assert_eq!(*tree.data(tree.with_data::<Loot>(lamps[1]).unwrap()), Loot::Gold(1));
}

#[test]
fn an_instance_overrides_nodes_by_path() {
    let cabin = with_cabin().assets().prefab("cabin.ron").unwrap();
    let instance = cabin.instance().set("table/lamp", |lamp| lamp.color = Color::RED).unwrap();
    let instance = instance.edit("table/#2", |tree, id| tree.set_name(id, Some("plate"))).unwrap();
    let (mut tree, plain) = placed(&cabin);
    let painted = tree.add(tree.root(), instance.edit("door", |tree, id| tree.remove(id)).unwrap());
    assert_eq!(tree[at(&tree, painted, "table/lamp")].color, Color::RED);
    assert_eq!(tree.tag(at(&tree, painted, "table/plate")), Some(2));
    assert_eq!(child_names(&tree, painted), ["table"]);
    assert_eq!(tree[at(&tree, plain, "table/lamp")].color, Color::WHITE);

    let error = cabin.instance().set("table/lump", |_| {}).err().unwrap();
    assert_says(&error, "\"cabin.ron\"");
    assert_says(&error, "node \"table\" has no child \"lump\"; the nearest are \"lamp\"");
}

#[test]
fn changes_to_an_instance_are_saved_as_overrides_and_the_rest_follows_its_file() {
    let project = with_cabin();
    let mut assets = project.assets();
    let (mut tree, cabin) = placed(&assets.prefab("cabin.ron").unwrap());
    tree[cabin].position.x = 9.0;
    let [door, lamp, cup] = ["door", "table/lamp", "table/cup"].map(|path| at(&tree, cabin, path));
    tree[lamp].rotation = 0.0;
    tree.take_data(tree.with_data::<Loot>(lamp).unwrap());
    tree.data_mut(tree.with_data::<Door>(door).unwrap()).locked = false;
    tree.remove(cup);
    tree.add(lamp, Group.named("flame"));
    let text = text_of(&tree, tree.root(), &assets);
    let expected = r#"Scene(
    version: 1,
    root: (
        children: [
            (
                prefab: "cabin.ron",
                position: (9.0, 2.0),
                overrides: {
                    "door": (data: {"Door": (locked: false, key: None)}),
                    "table/lamp": (
                        rotation: 0.0,
                        without_data: ["Loot"],
                        children: [
                            (name: "flame"),
                        ],
                    ),
                    "table/cup": (removed: true),
                },
            ),
        ],
    ),
)
"#;
    assert_eq!(text, expected);

    let table = std::fs::read_to_string(project.path("table.ron")).unwrap();
    project.write("table.ron", table.replace("name: \"lamp\"", "name: \"lamp\", opacity: 0.5"));
    let (tree, top) = placed(&Prefab::from_ron(&text, &mut project.assets()).unwrap());
    let lamp = at(&tree, top, "cabin/table/lamp");
    assert_eq!((tree[lamp].opacity, tree[lamp].rotation), (0.5, 0.0));
}

#[test]
fn an_instance_that_is_captured_itself_can_be_saved_to_its_own_file() {
    let project = with_cabin();
    let mut assets = project.assets();
    let (mut tree, cabin) = placed(&assets.prefab("cabin.ron").unwrap());
    let table = text_of(&tree, at(&tree, cabin, "table"), &assets);
    assert!(!table.contains("prefab:") && table.contains("rotation: 10.0"), "{table}");

    tree.add(cabin, Group.named("bed"));
    let edited = Prefab::capture(&tree, cabin, &assets).unwrap();
    assert_says(edited.to_ron().unwrap(), "prefab: \"table.ron\"");
    edited.save(project.path("cabin.ron")).unwrap();
    let again = tree.add(tree.root(), &assets.prefab("cabin.ron").unwrap());
    assert_eq!(child_names(&tree, again), ["door", "table", "bed"]);
}

#[test]
fn instances_within_a_captured_prefab_stay_linked_to_their_files() {
    let project = with_cabin();
    let mut assets = project.assets();
    let (tree, _) = placed(&assets.prefab("cabin.ron").unwrap());
    let (copy, _) = placed(&Prefab::capture(&tree, tree.root(), &assets).unwrap());
    assert_says(text_of(&copy, copy.root(), &assets), "(prefab: \"cabin.ron\"),");
}

#[test]
fn a_file_may_be_a_variant_of_another() {
    let project = with_cabin();
    let overrides = r#"{"table/lamp": (kind: Label(text: "a")), "door": (removed: true)}"#;
    project.scene("inn.ron", &format!(r#"(overrides: {overrides}, prefab: "cabin.ron", z: 0)"#));
    let (tree, inn) = placed(&project.assets().prefab("inn.ron").unwrap());
    assert_eq!((tree.z(inn), child_names(&tree, inn)), (0, vec!["table"]));
    let lamp = at(&tree, inn, "table/lamp");
    assert_eq!((tree.text(lamp), tree[lamp].rotation), ("a", 10.0));
    assert!(tree[lamp].content_size.y > 20.0, "a label that is given no size measures its text");
}

#[test]
fn a_prefab_is_placed_a_few_nodes_at_a_time_even_if_some_are_removed_meanwhile() {
    let cabin = with_cabin().assets().prefab("cabin.ron").unwrap();
    let mut tree = Tree::new();
    let mut placing = cabin.begin_placing(&mut tree);
    tree.reparent(placing.root(), tree.root(), Keep::Local);
    assert_eq!((placing.advance(&mut tree, 3), placing.is_done()), (3, false));
    assert_eq!(tree.descendants(placing.root()).len(), 3);
    tree.remove(at(&tree, placing.root(), "table"));
    tree.end_frame(0.0);
    assert_eq!((placing.advance(&mut tree, 3), placing.is_done()), (2, true));
    assert_eq!(tree.descendants(placing.root()).len(), 1);
}

#[test]
fn a_preloaded_prefab_needs_no_file_and_its_behaviours_start() {
    let project = Project::new();
    project.scene("mill.ron", r#"(children: [(name: "sails", data: {"Spinner": (speed: 60)})])"#);
    let mut game = project.game();
    let mut preload =
        game.with(|_: &mut (), cx| cx.assets.preload(Manifest::new().prefab("mill.ron")));
    game.run_until(1.0, |_| preload.is_done()).unwrap();
    assert!(preload.take_errors().is_empty());
    project.write("mill.ron", "spoilt");
    game.with(|_: &mut (), cx| cx.tree.add(cx.tree.root(), &cx.assets.prefab("mill.ron").unwrap()));
    game.step_by(0.5);
    let sails = game.tree().find("sails").unwrap();
    assert_eq!(game.tree()[sails].rotation, 30.0);
    assert!(game.tree().with_data::<Spinner>(sails).is_some());
}

#[test]
fn data_of_an_unregistered_type_is_an_error_unless_it_is_left_out_on_purpose() {
    struct Scratch;
    let (mut tree, mut assets) = (Tree::new(), nucifera::Assets::default());
    let shed = tree.add(tree.root(), Group.named("shed"));
    tree.add(shed, square(1.0).data(Scratch));
    let error = Prefab::capture(&tree, tree.root(), &assets).unwrap_err();
    assert_says(&error, "node \"shed/#0\": it carries a prefabs::instances::");
    assets.leave_out_of_prefabs::<Scratch>();
    assert_eq!(Prefab::capture(&tree, tree.root(), &assets).unwrap().node_count(), 3);
}

#[test]
fn one_name_cannot_be_registered_for_two_types() {
    let mut assets = Project::new().assets();
    assets.register_data::<Door>("Door");
    assert_says(panic_message(|| assets.register_data::<u8>("Door")), "is registered as \"Door\"");
    assert_says(
        panic_message(|| assets.register_data::<Door>("Gate")),
        "is registered as \"Door\"",
    );
}

#[test]
fn each_instance_is_clipped_by_its_own_stencil_even_one_that_was_detached() {
    let (mut tree, mut assets) = (Tree::new(), nucifera::Assets::default());
    let window = tree.add(tree.root(), Group.named("window"));
    let view = tree.add(window, square(100.0).named("view"));
    let pane = tree.create(square(10.0).at(50.0, 50.0).named("pane"));
    tree.set_clip(view, Clip::stencil(pane));
    let text = text_of(&tree, window, &assets);
    assert_says(&text, "clip: Stencil(node: \"pane\")");
    let prefab = Prefab::from_ron(&text, &mut assets).unwrap();
    let (mut copy, _) = placed(&prefab);
    let second = copy.add(copy.root(), prefab.at(200.0, 0.0));
    assert_eq!(copy.pick((202.0, 2.0)), Some(at(&copy, second, "view")));
    assert_eq!(copy.pick((220.0, 2.0)), None);

    tree.reparent(pane, tree.root(), Keep::Local);
    assert_says(text_of(&tree, tree.root(), &assets), "Stencil(node: \"../../pane\")");
    let error = Prefab::capture(&tree, window, &assets).unwrap_err();
    assert_says(error, "node \"view\": its stencil is not among the nodes that are captured");
}
