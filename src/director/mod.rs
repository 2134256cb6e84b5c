//! Scenes, their context, and the stages of a frame.

mod behaviour;
mod changes;
mod ctx;
mod debug;
mod handlers;
mod host;
mod replay;
mod running;
mod schedule;
mod script;
mod settle;
mod shared;
mod stack;
mod stage;
mod streams;
mod time;
mod transition;
mod window;

pub use behaviour::{Behaviour, BuildBehaviour};
pub use changes::SceneChange;
pub use ctx::{Ctx, Scene};
pub use debug::DebugMarks;
pub(crate) use host::{Builder, builder};
pub(crate) use replay::{Frame, Recorder, Recording, Start};
pub use running::Running;
pub use script::Script;
pub use shared::Shared;
pub(crate) use stack::Director;
pub use time::Time;
pub use transition::Transition;
pub use window::{Cursor, MouseCapture, Window};
