use super::Key;
use crate::geometry::ScreenPoint;
use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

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

/// What happened to a key.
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

/// Something that reaches a game from its window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    pub(crate) fn is_finite(&self) -> bool {
        match *self {
            Self::Touch { position, .. } | Self::MouseMoved(position) => {
                position.to_vec2().is_finite()
            }
            Self::Wheel(lines) => lines.is_finite(),
            Self::Resized { scale_factor, .. } => scale_factor.is_finite(),
            _ => true,
        }
    }
}
