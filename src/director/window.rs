//! What a game asks of its window.

use crate::geometry::Rect;

/// What the game wants of its window. Changes take effect at the end of the frame and outlive
/// scenes. Under a [`Harness`](crate::Harness) they are only kept, for the test to read.
///
/// To end the game, see [`Ctx::quit`](crate::Ctx::quit), and to be asked first when the player
/// closes the window, [`Ctx::on_close`](crate::Ctx::on_close).
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// Shown in place of the [`App`](crate::App)'s title.
    pub title: Option<String>,
    /// Covers the screen, without changing its mode. It follows the system's own button for that.
    pub fullscreen: bool,
    /// The mouse cursor's shape over the window.
    pub cursor: Cursor,
    /// Whether the cursor shows over the window. A hidden one still points and clicks.
    #[doc(alias = "setCursorVisible")]
    pub cursor_visible: bool,
    /// How the mouse is kept in the window while that has focus.
    pub capture: MouseCapture,
    /// Where text is being entered, in GL space. While it is `Some`, the system's input method is
    /// on and shows its candidates beside this box, and keys work no named input.
    #[doc(alias = "ime", alias = "attachWithIME")]
    pub text_input: Option<Rect>,
    /// Stops game time and sound while the window does not have focus, apart from
    /// [`Time::paused`](crate::Time::paused), which it leaves alone. It starts off.
    #[doc(alias = "applicationDidEnterBackground")]
    pub pause_unfocused: bool,
    pub(crate) copied: Option<String>,
    pub(crate) wants_paste: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self {
            title: None,
            fullscreen: false,
            cursor: Cursor::default(),
            cursor_visible: true,
            capture: MouseCapture::default(),
            text_input: None,
            pause_unfocused: false,
            copied: None,
            wants_paste: false,
        }
    }
}

impl Window {
    /// Puts text on the system's clipboard.
    #[doc(alias = "set_clipboard")]
    pub fn copy(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }

    /// Asks for the clipboard's text, of which the first MiB arrives in the next frame as a
    /// [`TextEvent::Pasted`](crate::TextEvent::Pasted), and so is recorded. With no text there,
    /// nothing arrives.
    #[doc(alias = "clipboard")]
    pub fn paste(&mut self) {
        self.wants_paste = true;
    }
}

/// A shape of the mouse cursor, as the system draws it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The ordinary arrow.
    #[default]
    Arrow,
    /// A pointing hand, over what can be clicked.
    Hand,
    /// An I-beam, over text.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// Arrows in four directions.
    Move,
    /// An open hand, over what can be dragged.
    Grab,
    /// A closed hand, during a drag.
    Grabbing,
    /// A barred circle.
    NotAllowed,
    /// An hourglass or a spinner.
    Wait,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
}

/// How the mouse is kept in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MouseCapture {
    /// It may leave.
    #[default]
    Free,
    /// It stops at the window's edges. macOS and browsers cannot do this, and leave it free.
    Confined,
    /// It is hidden and stays where it is, while
    /// [`Input::mouse_delta`](crate::Input::mouse_delta) tells how the device moves.
    #[doc(alias = "pointer_lock", alias = "grab")]
    Locked,
}
