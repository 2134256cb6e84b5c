//! Which runs of a game reach its real saved game.

use crate::desktop::Desktop;
use crate::program::example;
use std::path::Path;
use std::process::Command;

fn launch(desktop: &Desktop, data: &Path, edit: impl FnOnce(&mut Command) -> &mut Command) -> u32 {
    let mut saver = example("window_test_saver");
    let output = edit(desktop.host(&mut saver, 1).env("XDG_DATA_HOME", data)).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn each_id_has_a_folder_of_its_own_inside_the_data_folder() {
    let (desktop, data, long) = (Desktop::start(), tempfile::tempdir().unwrap(), "x".repeat(999));
    let ids = ["game", "Game", "../game", "", "..", "日本語", &long];
    for count in [1, 2] {
        assert_eq!(launch(&desktop, data.path(), |saver| saver), count);
        for id in ids {
            assert_eq!(launch(&desktop, data.path(), |saver| saver.arg(id)), count, "{id}");
        }
    }
    let folders = data.path().join("nucifera").read_dir().unwrap();
    let files = folders.filter(|entry| entry.as_ref().unwrap().path().join("saved.ron").is_file());
    assert_eq!(files.count(), ids.len() + 1);
    assert!(
        data.path().join("nucifera/game-8adaa57204312527").is_dir(),
        "a release must keep its name"
    );
}

#[test]
fn replays_and_screenshots_leave_the_real_saved_game_alone() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (data, recording) = (folder.path(), &folder.path().join("game.replay"));
    assert_eq!(launch(&desktop, data, |saver| saver), 1);
    assert_eq!(launch(&desktop, data, |saver| saver.env("NUCIFERA_RECORD", recording)), 2);
    assert_eq!(launch(&desktop, data, |saver| saver), 3);
    assert_eq!(launch(&desktop, data, |saver| saver.env("NUCIFERA_REPLAY", recording)), 2);
    let picture = data.join("out.png");
    assert_eq!(launch(&desktop, data, |saver| saver.env("NUCIFERA_SCREENSHOT", picture)), 1);
    assert_eq!(launch(&desktop, data, |saver| saver), 4);
}
