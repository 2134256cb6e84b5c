//! Keys and drags reach a game in a real window, and a recording of them replays exactly.

use crate::desktop::{Desktop, Window, color_at};
use crate::program::{example, screenshot};
use nucifera::Color;
use nucifera::image::RgbImage;
use std::path::Path;
use std::process::Command;

fn subject() -> Command {
    example("window_test_subject")
}

fn wait_for_lamp(window: &mut Window, color: Color) -> RgbImage {
    let what = format!("its lamp was {color:?}");
    window.wait_until(&what, |picture| color_at(picture, (5, 5)) == Some(color))
}

fn open_focused<'a>(desktop: &'a Desktop, program: &mut Command) -> Window<'a> {
    let mut window = desktop.open(program, "subject", 2);
    wait_for_lamp(&mut window, Color::RED);
    window.focus();
    assert_eq!(window.next_line(), "focused");
    window
}

/// Plays a whole game, and returns the picture that the window ended on.
fn record(desktop: &Desktop, recording: &Path) -> RgbImage {
    let mut window = open_focused(desktop, subject().env("NUCIFERA_RECORD", recording));
    window.drag((100, 500), (600, 400));
    window.drag((600, 400), (300, 200));
    window.hold_key("space");
    window.release_key("space");
    let picture = wait_for_lamp(&mut window, Color::GREEN);
    assert_eq!(color_at(&picture, (300, 200)), Some(Color::WHITE), "the tray should have moved");
    picture
}

#[test]
fn keys_arrive_once_the_window_has_focus() {
    let desktop = Desktop::start();
    let window = open_focused(&desktop, &mut subject());
    for (x11_name, name) in [("a", "A"), ("Left", "Left"), ("Return", "Enter")] {
        window.hold_key(x11_name);
        assert_eq!(window.next_line(), format!("{name} Pressed"));
        window.release_key(x11_name);
        assert_eq!(window.next_line(), format!("{name} Released"));
    }
}

#[test]
fn a_game_recorded_in_a_window_replays_to_the_same_picture_with_none() {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let shown = record(&Desktop::start(), recording.path());
    let replayed = screenshot(subject().env("NUCIFERA_REPLAY", recording.path()));
    assert_eq!(replayed.dimensions(), shown.dimensions());
    assert_eq!(replayed.pixels().zip(shown.pixels()).filter(|(a, b)| a != b).count(), 0);
}

#[test]
fn a_recording_replays_in_a_window_of_another_density_and_ignores_the_player() {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let shown = record(&Desktop::start(), recording.path());
    let desktop = Desktop::start();
    let mut window = desktop.open(subject().env("NUCIFERA_REPLAY", recording.path()), "subject", 1);
    window.drag((100, 500), (700, 100));
    let replayed = wait_for_lamp(&mut window, Color::GREEN);
    assert!(replayed == shown, "the replay ended on another picture");
}
