use crate::support::{Log, drain, logged};
use nucifera::prelude::*;

fn editor(cx: &mut Ctx<Log>) -> Result<Log> {
    cx.on_key(cx.tree.root(), |_, cx, _| cx.window.paste());
    cx.on_text(cx.tree.root(), |log, _, text| log.note(format!("{text:?}")));
    Ok(Log::default())
}

#[test]
fn composed_and_pasted_text_arrives_and_replays_without_the_clipboard() -> Result<()> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game = App::new("").record(file.path()).harness(editor)?;
    game.compose("に");
    game.commit("日");
    game.set_clipboard("é");
    game.hold_key(Key::V);
    game.advance(0.1);
    let heard = drain(&mut game);
    assert_eq!(heard[0], r#"Composing { text: "に", cursor: Some(3..3) }"#);
    assert_eq!(heard[2..], [r#"Typed("日")"#, r#"Pasted("é")"#]);
    assert_eq!(drain(&mut Harness::replay(file.path(), editor)?), heard);
    Ok(())
}

#[test]
fn a_test_reads_what_was_asked_of_the_window() {
    let (mut game, ()) = logged(|cx| {
        cx.window.copy("seed 7");
        cx.window.cursor = Cursor::Hand;
        cx.replace(|_| Ok(()));
    });
    game.send(InputEvent::Fullscreen(true));
    game.step();
    assert_eq!(game.clipboard(), "seed 7");
    assert_eq!((game.window().cursor, game.window().fullscreen), (Cursor::Hand, true));
}

#[test]
fn a_close_is_intercepted_only_while_there_is_a_listener() {
    let (mut game, id) = logged(|cx| cx.on_close(cx.tree.root(), |log, _| log.note("sure?")));
    game.close_window();
    assert_eq!((drain(&mut game).len(), game.has_quit()), (1, false));
    game.with(|_: &mut Log, cx| cx.cancel(id));
    game.close_window();
    assert!(game.has_quit());
}

#[test]
fn a_game_that_asks_stands_still_without_focus() {
    let (mut game, ()) = logged(|cx| cx.window.pause_unfocused = true);
    game.set_focus(false);
    game.advance(1.0);
    assert_eq!(game.cx::<Log>().time.elapsed(), 0.0);
    game.set_focus(true);
    assert!(game.cx::<Log>().time.elapsed() > 0.0);
}
