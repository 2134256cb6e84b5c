//! A machine that cannot show a game is told why, once, and what to do.

use crate::desktop::Desktop;
use crate::program::demo;
use std::process::Command;

#[track_caller]
fn assert_refuses(program: &mut Command, problem: &str, remedy: &str) {
    let output = program.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    let [first, second] = message.lines().collect::<Vec<_>>()[..] else {
        panic!("expected a problem and a remedy, but got: {message}")
    };
    assert!(first.contains(problem) && !first.contains(".rs:"), "{message}");
    assert!(second.contains(remedy), "{message}");
}

/// Points the Vulkan and EGL loaders at a list of drivers that does not exist.
fn without_drivers(program: &mut Command) -> &mut Command {
    let lists = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    program.envs(lists.map(|list| (list, concat!(env!("CARGO_TARGET_TMPDIR"), "/no-driver.json"))))
}

#[test]
fn no_display_suggests_a_screenshot() {
    assert_refuses(&mut demo(), "cannot open a window", "NUCIFERA_SCREENSHOT");
}

#[test]
fn no_adapter_for_a_window_names_a_driver_to_install() {
    let (desktop, mut program) = (Desktop::start(), demo());
    let program = without_drivers(desktop.host(&mut program, 1));
    assert_refuses(program, "no graphics adapter", "mesa-vulkan-drivers");
}

#[test]
fn no_adapter_for_a_screenshot_names_a_driver_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (picture, mut program) = (folder.path().join("out.png"), demo());
    let program = without_drivers(program.env("NUCIFERA_SCREENSHOT", &picture));
    assert_refuses(program, "no graphics adapter", "mesa-vulkan-drivers");
    assert!(!picture.exists());
}
