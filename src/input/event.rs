use super::{GamepadChange, GamepadEvent, Key};
use crate::geometry::ScreenPoint;
use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The rest of a longer clipboard is left out.
const MOST_PASTED_BYTES: usize = 1 << 20;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main one, which acts as a finger does.
    Left,
    /// The secondary one.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The rear side button.
    Back,
    /// The front side button.
    Forward,
}

/// One finger, or the mouse with one of its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerId {
    /// The mouse. Hovering and the wheel count as the left button's.
    Mouse(MouseButton),
    /// A finger. Its number may be used again once it has lifted.
    Finger(u64),
}

impl PointerId {
    /// Whether it is a finger or the left button. Only those tap, drag and make gestures.
    pub fn is_primary(self) -> bool {
        matches!(self, Self::Finger(_) | Self::Mouse(MouseButton::Left))
    }
}

/// A stage in the life of a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// It went down.
    Began,
    /// It moved while down.
    Moved,
    /// It lifted.
    Ended,
    /// It was taken away, as when the window loses focus. This must not count as a tap.
    Cancelled,
}

/// What happened to a key, or to a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyState {
    /// It went down.
    Pressed,
    /// The system repeats it because it is held.
    Repeated,
    /// It came up.
    Released,
    /// It was down when the window lost focus or the scene left. Treat it as up, but fire nothing.
    Cancelled,
}

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyEvent {
    /// Which.
    pub key: Key,
    /// What it did.
    pub state: KeyState,
}

/// Text, as the player's keyboard layout, input method or clipboard gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TextEvent {
    /// Finished text, from a key or an input method. Enter, Tab, Backspace and shortcuts type
    /// nothing: hear them as keys.
    #[doc(alias = "commit", alias = "insertText")]
    Typed(String),
    /// An input method's unfinished text, to show at the caret in place of the last such. An empty
    /// one ends that, and comes before the finished text.
    #[doc(alias = "preedit")]
    Composing {
        /// All of it so far.
        text: String,
        /// Its caret or selection, in bytes of `text`; `None` to show neither.
        cursor: Option<Range<usize>>,
    },
    /// The clipboard's text, after [`Window::paste`](crate::Window::paste). It may have line breaks
    /// and other control characters.
    Pasted(String),
}

/// What a listener for the window's close button is called with.
pub(crate) struct CloseRequest;

/// Something that reaches a game from its window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A finger went down, moved or lifted.
    Touch {
        /// Tells it from the other fingers that are down.
        finger: u64,
        /// What it did.
        phase: Phase,
        /// Where it is.
        position: ScreenPoint,
    },
    /// The mouse moved. While a button is held, it can be outside the window.
    MouseMoved(ScreenPoint),
    /// A [locked](crate::MouseCapture::Locked) mouse moved by this much, with y up.
    MouseDelta(Vec2),
    /// The mouse came into the window.
    MouseEntered,
    /// The mouse left the window.
    MouseLeft,
    /// A mouse button went down.
    MousePressed(MouseButton),
    /// A mouse button came up.
    MouseReleased(MouseButton),
    /// The wheel turned by this many lines; y is positive away from the user.
    Wheel(Vec2),
    /// A key went down or up.
    Key(KeyEvent),
    /// A key was already down when the window gained focus. It is held, but was not pressed.
    KeyFoundHeld(Key),
    /// Text was typed, composed or pasted.
    Text(TextEvent),
    /// A gamepad came, went or was used.
    Gamepad(GamepadEvent),
    /// The player wants to close the window, and the scene has a
    /// [handler](crate::Ctx::on_close) for that.
    CloseRequested,
    /// The system, and not the game, made the window cover the screen or stop covering it.
    Fullscreen(bool),
    /// The window gained or lost focus.
    Focus(bool),
    /// The window changed size or moved to a display of another density.
    Resized {
        /// In physical pixels.
        size: UVec2,
        /// Physical pixels per logical pixel.
        scale_factor: f32,
    },
}

impl InputEvent {
    pub(crate) fn pasted(mut text: String) -> Option<Self> {
        text.truncate(text.floor_char_boundary(MOST_PASTED_BYTES));
        (!text.is_empty()).then_some(Self::Text(TextEvent::Pasted(text)))
    }

    /// Whether a scene hears it even in a transition, or once it has asked to leave.
    pub(crate) fn is_always_heard(&self) -> bool {
        use GamepadChange::{Connected, Disconnected};
        matches!(
            self,
            Self::Resized { .. }
                | Self::Focus(_)
                | Self::Fullscreen(_)
                | Self::CloseRequested
                | Self::Gamepad(GamepadEvent { change: Connected | Disconnected, .. })
        )
    }

    /// Whether what it does to held input counts as the player's pressing or releasing it.
    pub(super) fn is_deliberate(&self) -> bool {
        use KeyState::Cancelled;
        !self.is_always_heard()
            && !matches!(
                self,
                Self::KeyFoundHeld(_)
                    | Self::Key(KeyEvent { state: Cancelled, .. })
                    | Self::Gamepad(GamepadEvent {
                        change: GamepadChange::Button(_, Cancelled),
                        ..
                    })
            )
    }

    /// Whether its numbers are finite, and its range lies in its text.
    pub(crate) fn is_valid(&self) -> bool {
        match *self {
            Self::Touch { position, .. } | Self::MouseMoved(position) => {
                position.to_vec2().is_finite()
            }
            Self::Wheel(offset) | Self::MouseDelta(offset) => offset.is_finite(),
            Self::Gamepad(GamepadEvent { change, .. }) => match change {
                GamepadChange::Stick(_, position) => position.is_finite(),
                GamepadChange::Trigger(_, pull) => pull.is_finite(),
                _ => true,
            },
            Self::Text(TextEvent::Composing { ref text, cursor: Some(ref cursor) }) => {
                text.get(cursor.clone()).is_some()
            }
            Self::Resized { scale_factor, .. } => scale_factor.is_finite(),
            _ => true,
        }
    }
}
