use crate::support::*;
use nucifera::prelude::*;
use std::collections::BTreeMap;

fn counts_launches(cx: &mut Ctx<Log>) -> Result<Log> {
    let launches = cx.saved.get_or("launches", 0) + 1;
    cx.saved.set("launches", launches);
    let errors = cx.saved.take_errors().into_iter().map(|error| error.to_string());
    Ok(Log([launches.to_string()].into_iter().chain(errors).collect()))
}

#[test]
fn a_harness_starts_empty_or_with_what_the_test_gives_it() {
    let first = Harness::new(counts_launches).unwrap();
    assert_eq!((first.saved().get("launches").unwrap(), first.saved().path()), (Some(1), None));
    let second = App::new("").saved_game(first.saved()).harness(counts_launches).unwrap();
    assert_eq!(second.saved().get("launches").unwrap(), Some(2));
    assert_eq!(App::new("").harness(counts_launches).unwrap().scene::<Log>().0, ["1"]);
}

#[test]
fn every_scene_has_the_same_saved_game() {
    let mut game = Harness::new(counts_launches).unwrap();
    game.with(|_: &mut Log, cx| _ = cx.replace(counts_launches));
    game.step();
    assert_eq!(game.scene::<Log>().0, ["2"]);
}

#[test]
fn values_are_set_listed_and_removed() {
    let mut saved = SavedGame::new();
    saved.set("b", "text");
    saved.set("a", BTreeMap::from([((1, -2), f32::INFINITY)]));
    assert_eq!(saved.keys().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(saved.get("a").unwrap(), Some(BTreeMap::from([((1, -2), f32::INFINITY)])));
    assert!(saved.remove("a") && !saved.remove("a") && !saved.contains("a"));
    assert_eq!((saved.get::<u8>("a").unwrap(), saved.get_or("a", 7)), (None, 7));
    saved.clear();
    assert_eq!((saved.keys().count(), saved.take_errors().len()), (0, 0));
}

#[test]
fn a_value_of_another_type_is_reported_once_and_kept() {
    let mut saved = SavedGame::new();
    for (round, text) in ["lots", "more"].into_iter().enumerate() {
        saved.set("best", text);
        assert_eq!((saved.get_or("best", 0), saved.get_or("best", 0)), (0, 0));
        let [error] = &saved.take_errors()[..] else { panic!("not one error") };
        assert!(error.to_string().contains("\"best\": it is not a i32"), "{error}");
        saved.set("best", 5);
        assert_eq!(saved.get_or(&format!("best.unread-{}", round + 1), String::new()), text);
    }
    assert_eq!(saved.keys().count(), 3);
}

#[test]
fn a_value_that_is_read_as_its_old_type_can_be_replaced() {
    let mut saved = SavedGame::new();
    saved.set("best", 12);
    assert!(saved.get::<(u32, String)>("best").is_err());
    saved.set("best", (saved.get_or("best", 0), "Ann"));
    assert_eq!(saved.keys().collect::<Vec<_>>(), ["best"]);
    assert_eq!(saved.get("best").unwrap(), Some((12, "Ann".to_owned())));
}

#[test]
fn a_value_that_serde_refuses_leaves_the_old_one() {
    let mut saved = SavedGame::new();
    saved.set("cell", 1);
    let cell = std::cell::RefCell::new(2);
    let _borrowed = cell.borrow_mut();
    saved.set("cell", &cell);
    assert_eq!((saved.get_or("cell", 0), saved.take_errors().len()), (1, 1));
}

#[test]
fn a_replay_starts_with_the_recorded_values_and_errors() {
    let folder = tempfile::tempdir().unwrap();
    let (file, recording) = (folder.path().join("saved.ron"), folder.path().join("game.replay"));
    std::fs::write(&file, "junk").unwrap();
    let mut saved = SavedGame::open(file);
    saved.set("launches", 41);
    let game = App::new("").saved_game(&saved).record(&recording).harness(counts_launches).unwrap();
    let replayed = Harness::replay(&recording, counts_launches).unwrap();
    let log = &replayed.scene::<Log>().0;
    assert!(log[0] == "42" && log[1].contains("damaged"), "{log:?}");
    assert_eq!((log, replayed.saved().path()), (&game.scene::<Log>().0, None));
}

#[test]
fn a_replay_refuses_to_flush_as_the_recorded_game_did() {
    let folder = tempfile::tempdir().unwrap();
    let (file, recording) = (folder.path().join("saved.ron"), folder.path().join("game.replay"));
    std::fs::write(&file, "(nucifera_saved_game: 999, values: {})").unwrap();
    let mut saved = SavedGame::open(file);
    assert!(saved.flush().is_err());
    let flushes = |cx: &mut Ctx<Log>| Ok(Log(vec![cx.saved.flush().unwrap_err().to_string()]));
    let game = App::new("").saved_game(&saved).record(&recording).harness(flushes).unwrap();
    let replayed = Harness::replay(&recording, flushes).unwrap();
    assert_eq!(
        (&replayed.scene::<Log>().0, replayed.saved().path()),
        (&game.scene::<Log>().0, None)
    );
}
