//! Text, the window, gamepads, named inputs and sound, with no window and no device.

#[path = "../support/mod.rs"]
mod support;

mod controls;
mod sound;
mod window;
