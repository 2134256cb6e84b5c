//! Each flaw is an error that names the file, the line and the cause.

use crate::instances::with_cabin;
use crate::{Project, assert_says};

#[track_caller]
fn refusal(project: &Project, name: &str) -> String {
    let message = project.assets().prefab(name).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot load \"{name}\": ")), "{message}");
    message
}

#[test]
fn a_flawed_node_is_reported_with_its_line() {
    let project = with_cabin();
    for (fields, cause) in [
        ("positon: (1, 2)", "there is no field \"positon\"; the nearest are \"position\""),
        ("z: 1, z: 2", "`z` is given twice"),
        ("z: 1 tag: 2", "expected `,` or `)`"),
        ("z: 1.5", "expected `,` or `)`"),
        ("position: 1", "expected"),
        ("color: \"red\"", "\"red\" is not a colour"),
        ("hit_area: Circle(centre: (0, 0), radius: 1)", "`centre`"),
        ("kind: Spirte", "there is no kind of node \"Spirte\"; the nearest are \"Sprite\""),
        ("kind: Sprite", "missing field named `frame`"),
        ("kind: Sprite(frame: \"art/wall.png\", flipx: true)", "`flipx`"),
        ("kind: Sprite(frame: (imag: \"art/wall.png\"))", "`imag`"),
        ("kind: Sprite(frame: \"gone.png\")", "cannot load \"gone.png\": no such file"),
        ("kind: Sprite(frame: (sheet: \"art/sheet.json\"))", "`sheet` and `name`"),
        ("kind: Sprite(frame: (sheet: \"art/sheet.json\", name: \"plane\"))", "are \"plain\""),
        ("kind: Sprite(frame: (image: \"art/wall.png\", region: (9, 0, 9, NaN)))", "lies outside"),
        ("kind: Sprite(frame: (image: \"art/wall.png\", density: 0))", "must be positive"),
        ("kind: Label(font: [])", "expected a font"),
        ("kind: Mesh(vertices: [], indices: [0, 1, 2])", "the mesh has 0 vertices"),
        ("kind: Shape(fill: (radius: 1))", "`center` and `radius`"),
        ("data: {\"Dor\": ()}", "there is no registered type \"Dor\"; the nearest are \"Door\""),
        ("data: {\"Door\": (lockd: true)}", "`lockd`"),
        ("data: {\"Loot\": Nothing, \"Loot\": Nothing}", "\"Loot\" is given twice"),
        ("clip: Stencil(node: \"../hole\")", "the stencil of node \"#0\": the prefab has no"),
        ("removed: true", "only an override can be `removed`"),
        ("overrides: {}", "only a node with a `prefab` can have `overrides`"),
        ("prefab: \"gone.ron\"", "cannot load \"gone.ron\""),
        ("prefab: \"cabin.ron\", overrides: {\"dor\": ()}", "the nearest are \"door\""),
        ("prefab: \"cabin.ron\", overrides: {\"\": ()}", "beside `prefab`"),
        ("prefab: \"cabin.ron\", overrides: {\"door\": (removed: true, z: 1)}", "no other field"),
    ] {
        project.scene("bad.ron", &format!("(\n// A comment.\nchildren: [({fields}),\n()])"));
        let message = refusal(&project, "bad.ron");
        assert_says(&message, "\"bad.ron\": line 3");
        assert_says(&message, cause);
    }
}

#[test]
fn a_flawed_file_is_reported_with_its_line() {
    let project = Project::new();
    for (text, cause) in [
        (&b""[..], "line 1, column 1: expected a scene file"),
        (b"{}", "line 1, column 1: expected a scene file"),
        (b"Scene(\n version: 2,\n root: (novelty: 1))", "line 2, column 11: it is of version 2"),
        (b"Scene(root: ())", "it lacks `version: 1`"),
        (b"Scene(version: 1)", "it lacks a `root`"),
        (b"Scene(version: 1, rot: ())", "there is no field \"rot\""),
        (b"Scene(version: 1, root: ())\n)", "line 2, column 1: expected the end of the file"),
        (b"Scene(version: 1,\nroot: (name: \"caf\xe9\"))", "line 2, column 18: this is not UTF-8"),
    ] {
        project.write("bad.ron", text);
        assert_says(refusal(&project, "bad.ron"), cause);
    }
}

#[test]
fn a_flaw_in_a_nested_file_names_both_files() {
    let project = with_cabin();
    project.scene("table.ron", "(\n\nnam: \"table\")");
    assert_says(
        refusal(&project, "cabin.ron"),
        "line 3, column 22: cannot load \"table.ron\": line 3",
    );
}

#[test]
fn a_prefab_that_contains_itself_shows_the_cycle() {
    let project = Project::new();
    for (name, inner) in [("top", "a"), ("a", "b"), ("b", "c"), ("c", "a"), ("self", "self")] {
        project.scene(&format!("{name}.ron"), &format!("(children: [(prefab: \"{inner}.ron\")])"));
    }
    assert_says(refusal(&project, "top.ron"), ": a.ron -> b.ron -> c.ron -> a.ron");
    assert_says(refusal(&project, "self.ron"), ": self.ron -> self.ron");
}

#[test]
fn prefabs_that_multiply_or_nest_without_end_are_refused_before_they_are_made() {
    let project = Project::new();
    for level in 0..70 {
        let instance = |name| format!("(prefab: \"{name}{}.ron\")", level - 1);
        let pair = format!("(children: [{}, {}])", instance("a"), instance("b"));
        for (name, root) in [("a", &pair), ("b", &pair), ("chain", &instance("chain"))] {
            project.scene(&format!("{name}{level}.ron"), if level == 0 { "()" } else { root });
        }
    }
    assert_says(refusal(&project, "a60.ron"), "but may have at most");
    assert_says(refusal(&project, "chain69.ron"), "nested more than 64 deep");
    assert_eq!(project.assets().prefab("a9.ron").unwrap().node_count(), 1023);
    assert_eq!(project.assets().prefab("chain60.ron").unwrap().node_count(), 1);
}

#[test]
fn endless_brackets_are_an_error() {
    let project = Project::new();
    for (start, opener) in [("", "(children: ["), ("(kind: Sprite(frame: ", "["), ("(z: ", "/*")] {
        project.scene("bad.ron", &format!("{start}{}", opener.repeat(50_000)));
        assert_says(refusal(&project, "bad.ron"), "line 1");
    }
}
