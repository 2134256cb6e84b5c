//! `nucifera-view` on scene files.

use crate::support::pixel;
use crate::{Project, assert_says};
use nucifera::prelude::*;
use std::process::{Command, Output};

fn export(project: &Project, file: &str) -> Output {
    let mut viewer = Command::new(env!("CARGO_BIN_EXE_nucifera-view"));
    viewer.arg(project.path(file)).arg("--export").arg(project.path("out.png")).output().unwrap()
}

#[test]
fn the_viewer_exports_all_that_a_scene_draws_without_knowing_the_games_types() {
    let project = Project::new();
    let children = r##"[
        (kind: Sprite(frame: "art/wall.png"), position: (-100, 0), data: {"Door": (locked: true)}),
        (kind: ColorRect, size: (4, 4), position: (2900, 0), color: "#ff0000", layer: Screen),
        (kind: ColorRect, size: (4, 4), position: (0, 5000), visible: false),
    ]"##;
    project.scene("levels/one.ron", &format!("(children: {children})"));
    let Output { status, stderr, .. } = export(&project, "levels/one.ron");
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    let picture = nucifera::image::open(project.path("out.png")).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (3010, 16));
    assert_eq!(pixel(&picture, 0, 15), Color::rgb(0, 0, 90));
    assert_eq!(
        [pixel(&picture, 3009, 8), pixel(&picture, 99, 8)],
        [Color::RED, Color::TRANSPARENT]
    );
}

#[test]
fn the_viewer_reports_the_line_of_a_flaw() {
    let project = Project::new();
    project.scene("bad.scene", "(\npositon: (0, 0))");
    let Output { status, stderr, .. } = export(&project, "bad.scene");
    assert_eq!(status.code(), Some(1));
    assert_says(
        String::from_utf8_lossy(&stderr),
        "bad.scene\": line 2, column 1: there is no field",
    );
}
