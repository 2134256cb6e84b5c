//! Our own input events, the state that they build up, and their routing to nodes.

mod bindings;
mod contact;
mod event;
mod gamepad;
mod key;
mod listeners;
mod miss;
mod named;
mod pointer;
mod router;
mod state;
mod target;

pub use bindings::{Binding, Bindings, Control};
pub(crate) use event::CloseRequest;
pub use event::{InputEvent, KeyEvent, KeyState, MouseButton, Phase, PointerId, TextEvent};
pub use gamepad::{GamepadButton, GamepadChange, GamepadEvent, GamepadId, Side};
pub use key::Key;
pub(crate) use key::keys;
pub use listeners::{Claim, Touch};
pub(crate) use listeners::{OneByOne, Touches};
pub use miss::Miss;
pub(crate) use named::NamedPress;
pub(crate) use pointer::Gesture;
pub use pointer::{Direction, Pinch, Pointer, Swipe, Wheel};
pub(crate) use router::{Router, broadcast, first_listener};
pub(crate) use state::Changes;
pub use state::{Input, Pressable};
