//! Everything that a newcomer can run draws something.

use crate::desktop::{Desktop, color_at};
use crate::program::{demo, example, screenshot};
use nucifera::image::RgbImage;
use std::path::Path;

/// Whether at least one pixel in a hundred stands out from the corner's colour.
fn shows_something(picture: &RgbImage) -> bool {
    let others = picture.pixels().filter(|&&pixel| pixel != picture[(0, 0)]).count();
    others * 100 >= picture.pixels().len()
}

#[test]
fn every_example_draws_with_no_display() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let names: Vec<_> = (folder.read_dir().unwrap().map(|entry| entry.unwrap().path()))
        .filter(|path| path.extension() == Some("rs".as_ref()) || path.join("main.rs").exists())
        .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
        .collect();
    assert!(names.iter().any(|name| name == "hello"), "found only {names:?}");
    for name in names {
        assert!(shows_something(&screenshot(&mut example(&name))), "{name} drew nothing");
    }
}

#[test]
fn the_demo_draws_with_no_display_and_no_files() {
    let empty = tempfile::tempdir().unwrap();
    let picture = screenshot(demo().current_dir(&empty).env_remove("CARGO_MANIFEST_DIR"));
    assert_eq!(picture.dimensions(), (1280, 720));
    assert!(shows_something(&picture));
}

#[test]
fn the_demos_sun_can_be_dragged_into_the_sea() {
    let (sun, sea) = ((1040, 165), (900, 470));
    let is_sunny = |picture: &RgbImage, (x, y): (u32, u32)| {
        // Beside the middle, where the anchor is marked.
        color_at(picture, (x, y + 35)).is_some_and(|color| color.r > 240 && color.b < 170)
    };
    let desktop = Desktop::start();
    let mut window = desktop.open(&mut demo(), "nucifera", 1);
    let before = window.wait_until("the sun shone", |picture| is_sunny(picture, sun));
    assert!(!is_sunny(&before, sea));
    window.drag(sun, sea);
    window
        .wait_until("the sun had set", |picture| is_sunny(picture, sea) && !is_sunny(picture, sun));
}

#[test]
fn the_embedded_renderer_draws_in_its_hosts_window() {
    let desktop = Desktop::start();
    let mut window = desktop.open(&mut example("embed"), "embed", 1);
    window.wait_until("the wheel's red hub lay over the host's blue", |picture| {
        let (hub, corner) = (color_at(picture, (400, 300)), color_at(picture, (5, 5)));
        hub.is_some_and(|hub| hub.r > hub.b) && corner.is_some_and(|corner| corner.b > corner.r)
    });
}
