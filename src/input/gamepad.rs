//! Gamepads: their events, and the state that those build up.

use super::KeyState;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One gamepad. Each takes the lowest free number as it connects, so the first player's is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GamepadId(pub u8);

/// A gamepad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GamepadButton {
    /// The lowest of the four face buttons: A on an Xbox pad, cross on a PlayStation's.
    South,
    /// B, or circle.
    East,
    /// X, or square.
    West,
    /// Y, or triangle.
    North,
    /// LB, or L1.
    LeftBumper,
    /// RB, or R1.
    RightBumper,
    /// LT or L2, pulled at least half way.
    LeftTrigger,
    /// RT or R2, pulled at least half way.
    RightTrigger,
    /// Back, View or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The maker's logo.
    Guide,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// Up on the directional pad.
    Up,
    /// Down on the directional pad.
    Down,
    /// Left on the directional pad.
    Left,
    /// Right on the directional pad.
    Right,
}

/// Which of a gamepad's two sticks, or of its two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// The left hand's.
    Left,
    /// The right hand's.
    Right,
}

/// Something that a gamepad did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias = "EventController")]
pub struct GamepadEvent {
    /// Which one.
    pub pad: GamepadId,
    /// What it did.
    pub change: GamepadChange,
}

/// What a [`GamepadEvent`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GamepadChange {
    /// It was plugged in, or was there when the game started.
    Connected,
    /// It is gone. Whatever it held is cancelled.
    Disconnected,
    /// A button went down, came up or was cancelled. Buttons do not repeat.
    Button(GamepadButton, KeyState),
    /// A stick moved to here, from -1 to 1 with y up. The dead zone has not been taken out.
    Stick(Side, Vec2),
    /// A trigger is now pulled this far, from 0 to 1.
    Trigger(Side, f32),
}

/// The sticks and triggers of a gamepad that is connected.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pad {
    pub id: GamepadId,
    pub sticks: [Vec2; 2],
    pub triggers: [f32; 2],
}

/// The outermost part of a stick's travel counts as all of it, since worn sticks fall short.
const FULL_TILT: f32 = 0.95;

/// Stretches what lies outside a round dead zone over 0 to 1, keeping its direction.
pub(super) fn outside_dead_zone(stick: Vec2, dead_zone: f32) -> Vec2 {
    let dead_zone = if dead_zone > 0.0 { dead_zone.min(0.9) } else { 0.0 };
    let tilt = (stick.length() - dead_zone) / (FULL_TILT - dead_zone);
    if tilt > 0.0 { stick.normalize_or_zero() * tilt.min(1.0) } else { Vec2::ZERO }
}
