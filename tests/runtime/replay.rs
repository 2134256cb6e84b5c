use crate::support::*;
use nucifera::prelude::*;
use std::path::Path;

/// Scatters a random spark for each tap, drifts with the keys, and has a bug behind Escape.
fn sparks(cx: &mut Ctx<Log>) -> Result<Log> {
    let root = cx.tree.root();
    cx.on_tap(root, move |log, cx, e| {
        let spark = cx.tree.add(
            root,
            ColorRect::new(30.0, 30.0, Color::hex(cx.rng.bits())).position(e.world.to_vec2()),
        );
        let flight = move_by(cx.rng.range(0.2..2.0), cx.rng.direction() * 90.0);
        cx.run(spark, flight.ease(Easing::SINE_OUT));
        log.note(format!("{} {}", e.gl, cx.rng.bits()));
    });
    cx.on_update(root, move |_, cx, dt| {
        assert!(!cx.input.just_pressed(Key::Escape), "the bug");
        cx.tree[root].position += cx.input.direction() * 100.0 * dt;
    });
    Ok(Log::default())
}

fn recording(path: &Path) -> Harness {
    let mut game = App::new("")
        .design_size(320.0, 240.0)
        .background(Color::GRAY)
        .seed(u64::MAX - 5)
        .record(path)
        .harness(sparks)
        .unwrap();
    game.tap((100.3, 99.7));
    game.hold_key(Key::Right);
    game.step_by(0.123_456_7);
    game.set_scale_factor(1.5);
    game.send(InputEvent::MouseMoved(ScreenPoint::new(f32::NAN, 0.0)));
    game.send(InputEvent::Focus(false));
    [Phase::Began, Phase::Ended].into_iter().for_each(|phase| game.touch(3, phase, (200.0, 50.0)));
    game.advance(0.3);
    game
}

#[test]
fn a_recording_plays_back_to_the_same_state_and_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.replay");
    let mut original = recording(&path);
    let as_windows_saves_it =
        format!("\u{feff}{}", std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    std::fs::write(folder.path().join("copy.replay"), as_windows_saves_it).unwrap();
    for name in ["game.replay", "copy.replay"] {
        let mut replayed = Harness::replay(folder.path().join(name), sparks).unwrap();
        assert_eq!(replayed.scene::<Log>().0, original.scene::<Log>().0);
        assert_eq!(replayed.scene::<Log>().0.len(), 2);
        assert!(replayed.screenshot().unwrap() == original.screenshot().unwrap());
    }
}

#[test]
fn a_game_that_ends_in_a_panic_replays_to_that_panic() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash.replay");
    let mut game = recording(&path);
    assert_eq!(panic_message(|| game.hold_key(Key::Escape)), "the bug");
    assert_eq!(panic_message(|| _ = Harness::replay(&path, sparks)), "the bug");
}

#[test]
fn a_version_1_recording_still_plays() {
    let game = Harness::replay(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/version-1.replay"),
        sparks,
    )
    .unwrap();
    assert_eq!(game.scene::<Log>().0, ["[100, 140] 3036842621"]);
    assert_eq!(
        (game.tree()[game.tree().root()].position, game.tree().view().scale()),
        (vec2(50.0, 0.0), Vec2::splat(2.0))
    );
}

#[test]
fn a_damaged_or_newer_recording_gets_a_clear_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.replay");
    recording(&path);
    let good = std::fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (String::new(), "not a nucifera recording"),
        ("hello".into(), "not a nucifera recording"),
        (r#"{"nucifera_replay":99,"anything":[]}"#.into(), "version 99"),
        (good[..good.len() - 4].into(), "damaged"),
        (good.replacen("MousePressed", "MouseSquashed", 1), "line 2"),
        (good.replacen("[320.0,", "[-320.0,", 1), "design size"),
    ] {
        std::fs::write(&path, text).unwrap();
        let message = Harness::replay(&path, sparks).err().unwrap().to_string();
        assert!(message.contains("bad.replay") && message.contains(cause), "{message}");
    }
}

#[test]
fn closing_the_window_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("closed.replay");
    recording(&path);
    assert!(!Harness::replay(&path, sparks).unwrap().has_quit());
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap() + r#"{"dt":0.0,"closes":true}"#)
        .unwrap();
    assert!(Harness::replay(&path, sparks).unwrap().has_quit());
}
