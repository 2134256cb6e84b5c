//! Finding and running the programs under test.

use nucifera::image::{self, RgbImage};
use std::path::Path;
use std::process::Command;

const DEMO: &str = env!("CARGO_BIN_EXE_nucifera-demo");

/// The demo, with no display and none of the caller's settings.
pub fn demo() -> Command {
    isolated(Path::new(DEMO))
}

/// An example, as [`demo`].
pub fn example(name: &str) -> Command {
    let path = Path::new(DEMO).with_file_name("examples").join(name);
    assert!(path.exists(), "{} is missing; run `cargo build --examples`", path.display());
    isolated(&path)
}

fn isolated(path: &Path) -> Command {
    let mut command = Command::new(path);
    let prefixes = ["DISPLAY", "WAYLAND_", "NUCIFERA_", "WGPU_", "WINIT_"];
    for (variable, _) in std::env::vars_os() {
        if prefixes.iter().any(|prefix| variable.to_string_lossy().starts_with(prefix)) {
            command.env_remove(variable);
        }
    }
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env("XDG_RUNTIME_DIR", env!("CARGO_TARGET_TMPDIR"));
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} ended with {}: {errors}", output.status);
    output.stdout
}

/// The picture that a program saves under `NUCIFERA_SCREENSHOT`.
#[track_caller]
pub fn screenshot(command: &mut Command) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    output_of(command.env("NUCIFERA_SCREENSHOT", &path));
    image::open(path).unwrap_or_else(|error| panic!("{command:?} saved nothing: {error}")).into()
}
