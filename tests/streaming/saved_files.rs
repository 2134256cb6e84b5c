use crate::support::*;
use nucifera::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const VERSION_1: &str = include_str!("../data/version-1.saved.ron");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    name: String,
    at: Vec2,
    pet: Option<Pet>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Pet {
    Cat { lives: u8 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Amount {
    Some,
}

fn hero() -> Hero {
    Hero { name: "Zoë \"Z\"".into(), at: vec2(1.5, -2.0), pet: Some(Pet::Cat { lives: 9 }) }
}

fn file_with(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.ron");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn best_in(path: &Path) -> u32 {
    SavedGame::open(path).get_or("best", 0)
}

fn game_saving_to(path: &Path) -> Harness {
    logged(|cx| cx.saved = SavedGame::open(path)).0
}

#[track_caller]
fn only_error(saved: &mut SavedGame) -> String {
    let [error] = &saved.take_errors()[..] else { panic!("not one error") };
    error.to_string()
}

#[test]
fn a_version_1_file_opens_however_an_editor_saved_it() {
    let windows = format!("\u{feff}// mine\r\n{}", VERSION_1.replace('\n', "\r\n"));
    for text in [VERSION_1, &windows, &VERSION_1.replace("values:", "later: [1], values :")] {
        let (_folder, path) = file_with(text);
        let mut saved = SavedGame::open(&path);
        assert_eq!((saved.get_or("best", 0), saved.get("hero").unwrap()), (1200, Some(hero())));
        assert_eq!(saved.get("chests").unwrap(), Some(BTreeMap::from([((-3, 4), true)])));
        assert_eq!(saved.get("amount").unwrap(), Some(Amount::Some));
        saved.set("best", 1200);
        assert!(saved.take_errors().is_empty());
        drop(saved);
        assert_eq!(fs::read_to_string(&path).unwrap(), text, "nothing changed");
    }
}

#[test]
fn a_new_file_is_made_with_its_folders_and_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/größe/saved.ron");
    drop(SavedGame::open(&path));
    assert!(!folder.path().join("new").exists());
    let mut saved = SavedGame::open(&path);
    saved.set("hero", hero());
    saved.set("amount", Amount::Some);
    saved.set("chests", BTreeMap::from([((-3, 4), true)]));
    saved.set("best", 1200);
    saved.flush().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1.replace('\r', ""));
    assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn odd_keys_deep_values_and_values_that_were_never_read_survive() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Nest(Vec<Nest>);
    let nest = |depth| (0..depth).fold(Nest(vec![]), |inner, _| Nest(vec![inner]));
    let (_folder, path) = file_with(VERSION_1);
    let keys = ["", "a\n\"b\\", "日本語", "nucifera_saved_game: 9"];
    let mut saved = SavedGame::open(&path);
    keys.iter().for_each(|key| saved.set(key, key));
    (0..70).for_each(|depth| saved.set(&depth.to_string(), nest(depth)));
    let odd = (f64::MAX, f32::NEG_INFINITY, u64::MAX, i64::MIN, '\'', (), Some(None::<u8>));
    saved.set("odd", odd);
    let stored: Vec<_> = saved.keys().map(str::to_owned).collect();
    drop(saved);
    let saved = SavedGame::open(&path);
    assert_eq!(saved.keys().collect::<Vec<_>>(), stored);
    keys.iter().for_each(|key| assert_eq!(saved.get_or(key, "?".to_owned()), *key));
    for depth in (0..70).filter(|depth| *depth < 20 || saved.contains(&depth.to_string())) {
        assert_eq!(saved.get(&depth.to_string()).unwrap(), Some(nest(depth)));
    }
    assert_eq!((saved.get("hero").unwrap(), saved.get("odd").unwrap()), (Some(hero()), Some(odd)));
}

#[test]
fn each_damaged_file_is_reported_and_set_aside() {
    let deep = VERSION_1.replace("1200", &"[".repeat(100_000));
    let (cut, misspelt) = (&VERSION_1[..100], VERSION_1.replace("values", "valeus"));
    let files: [&[u8]; 5] =
        [b"", b"\xff\0\xfe", cut.as_bytes(), misspelt.as_bytes(), deep.as_bytes()];
    let (_folder, path) = file_with("");
    for (index, bytes) in files.into_iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        let mut saved = SavedGame::open(&path);
        let error = only_error(&mut saved);
        assert!(error.contains(&format!("saved.ron.damaged-{}", index + 1)), "{error}");
        assert!(index < 2 || error.contains("line "), "{error}");
        saved.set("best", 3);
        drop(saved);
        assert_eq!(best_in(&path), 3);
    }
    for (index, bytes) in files.into_iter().enumerate() {
        let aside = path.with_added_extension(format!("damaged-{}", index + 1));
        assert!(fs::read(aside).unwrap() == bytes);
    }
}

#[test]
fn a_newer_file_is_reported_and_left_alone() {
    let text = "(nucifera_saved_game: 2, anything at all";
    let (folder, path) = file_with(text);
    let mut saved = SavedGame::open(&path);
    assert!(only_error(&mut saved).contains("version 2"));
    saved.set("best", 3);
    assert_eq!(saved.get_or("best", 0), 3);
    assert!(saved.flush().is_err());
    drop(saved);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_running_game_writes_each_change_with_no_flush() {
    let (_folder, path) = file_with(VERSION_1);
    let mut game = game_saving_to(&path);
    for best in [1, 2] {
        game.with(|_: &mut Log, cx| cx.saved.set("best", best));
        game.run_until(1e6, |_| best_in(&path) == best).unwrap();
    }
}

#[test]
fn a_game_that_ends_in_a_panic_or_an_error_keeps_its_last_changes() {
    let (_folder, path) = file_with(VERSION_1);
    let mut game = game_saving_to(&path);
    panic_message(move || {
        for best in 1..=5 {
            game.step();
            game.with(|_: &mut Log, cx| cx.saved.set("best", best));
        }
        panic!("a bug");
    });
    assert_eq!(best_in(&path), 5);
    let file = path.clone();
    let failed = Harness::new(move |cx: &mut Ctx<()>| {
        cx.saved = SavedGame::open(file);
        cx.saved.set("best", 6);
        Err(Error::other("no level"))
    });
    assert!(failed.is_err() && best_in(&path) == 6);
}

#[test]
fn a_failed_write_leaves_the_file_whole_and_is_tried_again() {
    let (_folder, path) = file_with(VERSION_1);
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&path, locked).unwrap();
    let mut game = game_saving_to(&path);
    game.with(|_: &mut Log, cx| cx.saved.set("best", 1));
    while game.with(|_: &mut Log, cx| cx.saved.take_errors().is_empty()) {
        game.step();
    }
    game.advance(5.0);
    game.with(|_: &mut Log, cx| {
        assert!(cx.saved.take_errors().is_empty());
        assert!(cx.saved.flush().unwrap_err().to_string().contains("read-only"));
    });
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);
    fs::set_permissions(&path, writable).unwrap();
    game.run_until(1e6, |_| best_in(&path) == 1).unwrap();
}

#[cfg(unix)]
#[test]
fn writing_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = file_with(VERSION_1);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let link = folder.path().join("link.ron");
    symlink(&path, &link).unwrap();
    SavedGame::open(&link).set("best", 8);
    assert!(link.is_symlink() && best_in(&path) == 8);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}
