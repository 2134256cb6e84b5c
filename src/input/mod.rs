//! Our own input events, the state that they build up, and their routing to nodes.

mod contact;
mod event;
mod key;
mod listeners;
mod pointer;
mod router;
mod state;
mod target;

pub use event::{InputEvent, KeyEvent, KeyState, MouseButton, Phase, PointerId};
pub use key::Key;
pub(crate) use key::keys;
pub use listeners::{Claim, Touch};
pub(crate) use listeners::{OneByOne, Touches};
pub(crate) use pointer::Gesture;
pub use pointer::{Direction, Pinch, Pointer, Swipe, Wheel};
pub(crate) use router::Router;
pub use state::Input;
pub(crate) use target::explain_miss;
