//! Typing, the clipboard, gamepads and the window, as the events that they would send.

use super::Harness;
use crate::director::Window;
use crate::input::{
    GamepadButton, GamepadChange, GamepadEvent, GamepadId, InputEvent, KeyState, Side, TextEvent,
};
use glam::Vec2;

/// # Text and the window
impl Harness {
    /// Types text in one frame, as keys or an input method would. No [`Key`](crate::Key) goes down.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.play_event(InputEvent::Text(TextEvent::Typed(text.into())));
    }

    /// Shows an input method's unfinished text, with the caret at its end, and plays a frame.
    #[doc(alias = "preedit")]
    #[track_caller]
    pub fn compose(&mut self, text: &str) {
        let cursor = (!text.is_empty()).then_some(text.len()..text.len());
        self.play_event(InputEvent::Text(TextEvent::Composing { text: text.into(), cursor }));
    }

    /// Ends composing and types the finished text, in one frame.
    #[track_caller]
    pub fn commit(&mut self, text: &str) {
        self.send(InputEvent::Text(TextEvent::Composing { text: String::new(), cursor: None }));
        self.type_text(text);
    }

    /// The text on this harness's own clipboard, which starts empty. The system's is never touched.
    pub fn clipboard(&self) -> &str {
        self.window().copied.as_ref().unwrap_or(&self.clipboard)
    }

    /// Copies text, as another program might.
    pub fn set_clipboard(&mut self, text: &str) {
        self.director.parts().window.copy(text);
    }

    /// What the game has asked of its window.
    pub fn window(&self) -> &Window {
        self.director.window()
    }

    /// Gives the window focus or takes it away, and plays a frame.
    #[track_caller]
    pub fn set_focus(&mut self, has_focus: bool) {
        self.play_event(InputEvent::Focus(has_focus));
    }

    /// Presses the window's close button. The game quits, unless it has a
    /// [handler](crate::Ctx::on_close) for that, which hears it in one frame.
    #[track_caller]
    pub fn close_window(&mut self) {
        if self.director.hears_close() {
            self.play_event(InputEvent::CloseRequested);
        } else if let Err(error) = self.director.close() {
            panic!("{error}");
        }
    }

    pub(super) fn serve_clipboard(&mut self) {
        let window = self.director.parts().window;
        if let Some(text) = window.copied.take() {
            self.clipboard = text;
        }
        if std::mem::take(&mut window.wants_paste) {
            self.next.events.splice(..0, InputEvent::pasted(self.clipboard.clone()));
        }
    }

    #[track_caller]
    fn play_event(&mut self, event: InputEvent) {
        self.send(event);
        self.step();
    }
}

/// # Gamepads
///
/// These need no `gamepad` feature. Each plays a frame, and connects the gamepad if need be. All
/// but [`gamepad`](Self::gamepad) use the first player's.
impl Harness {
    /// Makes any gamepad do anything.
    #[track_caller]
    pub fn gamepad(&mut self, pad: GamepadId, change: GamepadChange) {
        self.send_gamepad(pad, change);
        self.step();
    }

    /// Presses a button and keeps it down.
    #[track_caller]
    pub fn hold_button(&mut self, button: GamepadButton) {
        self.gamepad(GamepadId(0), GamepadChange::Button(button, KeyState::Pressed));
    }

    /// Lets go of a button.
    #[track_caller]
    pub fn release_button(&mut self, button: GamepadButton) {
        self.gamepad(GamepadId(0), GamepadChange::Button(button, KeyState::Released));
    }

    /// Presses a button, and releases it in the next frame.
    #[track_caller]
    pub fn press_button(&mut self, button: GamepadButton) {
        self.hold_button(button);
        self.release_button(button);
    }

    /// Moves a stick, from -1 to 1 with y up, and leaves it there.
    #[track_caller]
    pub fn tilt_stick(&mut self, side: Side, to: impl Into<Vec2>) {
        self.gamepad(GamepadId(0), GamepadChange::Stick(side, to.into()));
    }

    /// Moves a trigger, from 0 to 1. From half way its button is down too.
    #[track_caller]
    pub fn pull_trigger(&mut self, side: Side, pull: f32) {
        self.send_gamepad(GamepadId(0), GamepadChange::Trigger(side, pull));
        let button = match side {
            Side::Left => GamepadButton::LeftTrigger,
            Side::Right => GamepadButton::RightTrigger,
        };
        if pull >= 0.5 { self.hold_button(button) } else { self.release_button(button) }
    }

    fn send_gamepad(&mut self, pad: GamepadId, change: GamepadChange) {
        if !self.director.parts().input.gamepads().any(|known| known == pad) {
            self.send(InputEvent::Gamepad(GamepadEvent { pad, change: GamepadChange::Connected }));
        }
        self.send(InputEvent::Gamepad(GamepadEvent { pad, change }));
    }
}

/// # Sound
impl Harness {
    /// The files of the sounds that were started since the last call, in order.
    pub fn take_played(&mut self) -> Vec<std::path::PathBuf> {
        self.director.parts().audio.take_history()
    }

    /// Mixes what the speakers would give during the frames that `play` plays. At other times
    /// nothing is mixed, so sound does not slow a test.
    #[cfg(feature = "audio")]
    pub fn listen(&mut self, play: impl FnOnce(&mut Self)) -> crate::Mix {
        self.director.parts().audio.start_tape();
        play(self);
        self.director.parts().audio.take_tape()
    }
}
