//! The game that the tests of text and of the window play. It prints what it hears.
//!
//! F1 copies, F2 pastes, F3 renames the window and locks the mouse, and a second close is obeyed.
//! It plays silence throughout, which must do no harm with or without a sound device.

use nucifera::prelude::*;

const SILENCE: &[u8] =
    b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";

fn main() -> Result<()> {
    App::new("typist").size(200, 100).run(|cx| {
        let root = cx.tree.root();
        cx.assets.embed([("silence.wav", SILENCE)]);
        cx.audio.play_music(&cx.assets.sound("silence.wav")?, 0.0);
        cx.window.text_input = Some(Rect::new(10.0, 10.0, 100.0, 20.0));
        let mut had_focus = false;
        cx.on_input(root, move |_, cx, event| match event {
            InputEvent::Focus(true) => {
                had_focus = true;
                println!("focused");
            }
            InputEvent::Focus(false) if had_focus => println!("left after {}", cx.time.real_dt()),
            InputEvent::MouseDelta(delta) => println!("moved {}", delta.signum()),
            InputEvent::Text(TextEvent::Typed(text)) => println!("typed {text}"),
            InputEvent::Text(TextEvent::Pasted(text)) => println!("pasted {text}"),
            InputEvent::Key(KeyEvent { key, state: KeyState::Pressed }) => match key {
                Key::F1 => cx.window.copy("héllo"),
                Key::F2 => cx.window.paste(),
                Key::F3 => {
                    cx.window.capture = MouseCapture::Locked;
                    cx.window.title = Some("locked".into());
                }
                _ => {}
            },
            _ => {}
        });
        let mut was_asked = false;
        cx.on_close(root, move |_, cx| {
            if std::mem::replace(&mut was_asked, true) {
                cx.quit();
            } else {
                println!("sure?");
            }
        });
        Ok(())
    })?;
    println!("closed");
    Ok(())
}
