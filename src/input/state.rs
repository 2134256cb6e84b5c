use super::gamepad::{Pad, outside_dead_zone};
use super::named::{Named, longer};
use super::{Bindings, GamepadButton, GamepadChange, GamepadEvent, GamepadId, Side};
use super::{InputEvent, Key, KeyEvent, KeyState, MouseButton, Phase};
use crate::geometry::ScreenPoint;
use glam::Vec2;

/// A trigger at rest may report this much.
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// The keyboard, the mouse, the fingers and the gamepads as they are in this frame.
///
/// A press and a release within one frame count as both just pressed and just released. During a
/// transition between scenes nothing is held or pressed.
#[derive(Clone, Debug)]
pub struct Input {
    /// The game's named inputs. They outlive scenes.
    pub bindings: Bindings,
    /// How far a stick may lean, from 0 to 0.9, and still count as resting; at first 0.15.
    pub dead_zone: f32,
    pub(super) held: Vec<Signal>,
    pub(crate) changes: Changes,
    pub(super) named: Named,
    mouse: Option<ScreenPoint>,
    is_mouse_outside: bool,
    fingers: Vec<(u64, ScreenPoint)>,
    pads: Vec<Pad>,
    is_unfocused: bool,
    pub(crate) is_muted: bool,
    /// A text field has the keys, so they work no named input.
    pub(crate) is_typing: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            dead_zone: 0.15,
            held: Vec::new(),
            changes: Changes::default(),
            named: Named::default(),
            mouse: None,
            is_mouse_outside: false,
            fingers: Vec::new(),
            pads: Vec::new(),
            is_unfocused: false,
            is_muted: false,
            is_typing: false,
        }
    }
}

/// Anything that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    Key(Key),
    Mouse(MouseButton),
    Gamepad(GamepadId, GamepadButton),
    Named(usize),
}

/// What has happened in the span that "just" refers to: a frame, or the time between fixed steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pressed: Vec<Signal>,
    released: Vec<Signal>,
    wheel: Vec2,
    mouse_delta: Vec2,
}

impl Changes {
    pub fn clear(&mut self) {
        self.pressed.clear();
        self.released.clear();
        (self.wheel, self.mouse_delta) = (Vec2::ZERO, Vec2::ZERO);
    }

    pub fn gather(&mut self, more: &Self) {
        self.pressed.extend(&more.pressed);
        self.released.extend(&more.released);
        self.wheel += more.wheel;
        self.mouse_delta += more.mouse_delta;
    }
}

/// What can be held: a [`Key`], a [`MouseButton`], a [`GamepadButton`] of any gamepad, a pair of a
/// [`GamepadId`] and its button, or the name of an input in the [`Bindings`].
pub trait Pressable: Sealed {}

pub trait Sealed {
    #[track_caller]
    fn is_among(&self, input: &Input, signals: &[Signal]) -> bool;
}

macro_rules! pressable {
    ($($kind:ty: $signal:pat => $found:expr,)*) => {$(
        impl Pressable for $kind {}

        impl Sealed for $kind {
            fn is_among(&self, _: &Input, signals: &[Signal]) -> bool {
                signals.iter().any(|signal| matches!(*signal, $signal if $found == *self))
            }
        }
    )*};
}

pressable! {
    Key: Signal::Key(key) => key,
    MouseButton: Signal::Mouse(button) => button,
    GamepadButton: Signal::Gamepad(_, button) => button,
    (GamepadId, GamepadButton): Signal::Gamepad(pad, button) => (pad, button),
}

impl Input {
    /// Whether a key, a button or a named input is down.
    #[track_caller]
    pub fn is_held(&self, what: impl Pressable) -> bool {
        what.is_among(self, &self.held) && !self.is_muted
    }

    /// Whether it went down in this frame.
    #[track_caller]
    pub fn just_pressed(&self, what: impl Pressable) -> bool {
        what.is_among(self, &self.changes.pressed) && !self.is_muted
    }

    /// Whether it came up in this frame.
    #[track_caller]
    pub fn just_released(&self, what: impl Pressable) -> bool {
        what.is_among(self, &self.changes.released) && !self.is_muted
    }

    /// Whether either Shift key is down.
    pub fn is_shift_held(&self) -> bool {
        self.is_held(Key::ShiftLeft) || self.is_held(Key::ShiftRight)
    }

    /// Whether a key for shortcuts is down: Control or Command, on any system, so that a recording
    /// means the same everywhere.
    pub fn is_command_held(&self) -> bool {
        use Key::*;
        [ControlLeft, ControlRight, SuperLeft, SuperRight].into_iter().any(|key| self.is_held(key))
    }

    /// -1 while `negative` is held, 1 while `positive` is, and 0 for both or neither.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.is_held(positive)) - f32::from(self.is_held(negative))
    }

    /// Where the arrow keys and WASD point, as a unit vector with y up, or zero.
    pub fn direction(&self) -> Vec2 {
        let arrows = Vec2::new(self.axis(Key::Left, Key::Right), self.axis(Key::Down, Key::Up));
        let letters = Vec2::new(self.axis(Key::A, Key::D), self.axis(Key::S, Key::W));
        (arrows + letters).clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero()
    }

    /// Where the mouse is; `None` while it is outside the window with no button held.
    pub fn mouse(&self) -> Option<ScreenPoint> {
        self.mouse.filter(|_| !self.is_mouse_outside || self.is_dragging())
    }

    /// How far a [locked](crate::MouseCapture::Locked) mouse went in this frame, with y up, in the
    /// device's own units, which are about a pixel.
    pub fn mouse_delta(&self) -> Vec2 {
        if self.is_muted { Vec2::ZERO } else { self.changes.mouse_delta }
    }

    /// The oldest finger that is down, or else the mouse.
    pub fn pointer(&self) -> Option<ScreenPoint> {
        self.fingers().first().map(|finger| finger.1).or(self.mouse())
    }

    /// Each finger that is down and where it is, oldest first.
    pub fn fingers(&self) -> &[(u64, ScreenPoint)] {
        if self.is_muted { &[] } else { &self.fingers }
    }

    /// How many lines the wheel turned in this frame.
    pub fn wheel(&self) -> Vec2 {
        if self.is_muted { Vec2::ZERO } else { self.changes.wheel }
    }

    /// The gamepads that are connected, oldest first.
    pub fn gamepads(&self) -> impl Iterator<Item = GamepadId> {
        self.pads.iter().map(|pad| pad.id)
    }

    /// Where a stick points, outside the [`dead_zone`](Self::dead_zone), with y up and a length of
    /// at most 1. It is zero for a gamepad that is not there.
    pub fn stick(&self, pad: GamepadId, side: Side) -> Vec2 {
        if self.is_muted { Vec2::ZERO } else { self.tilt(Some(pad), side) }
    }

    /// How far a trigger is pulled, from 0 to 1.
    pub fn trigger(&self, pad: GamepadId, side: Side) -> f32 {
        if self.is_muted { 0.0 } else { self.pull(Some(pad), side) }
    }

    /// Whether the window has the keyboard. Without it, gamepads are not heard either.
    pub fn has_focus(&self) -> bool {
        !self.is_unfocused
    }

    /// One gamepad or all, if they are being heard.
    pub(super) fn pads_of(&self, id: Option<GamepadId>) -> impl Iterator<Item = &Pad> {
        self.pads.iter().filter(move |pad| self.has_focus() && id.is_none_or(|id| id == pad.id))
    }

    pub(super) fn live_part(&self, stick: Vec2) -> Vec2 {
        outside_dead_zone(stick, self.dead_zone)
    }

    pub(super) fn tilt(&self, pad: Option<GamepadId>, side: Side) -> Vec2 {
        let sticks = self.pads_of(pad).map(|pad| pad.sticks[side as usize]);
        self.live_part(sticks.fold(Vec2::ZERO, longer))
    }

    pub(super) fn pull(&self, pad: Option<GamepadId>, side: Side) -> f32 {
        let pulls = self.pads_of(pad).map(|pad| pad.triggers[side as usize]);
        pulls.filter(|&pull| pull > TRIGGER_DEAD_ZONE).fold(0.0, f32::max)
    }

    fn is_dragging(&self) -> bool {
        self.held.iter().any(|signal| matches!(signal, Signal::Mouse(_)))
    }

    /// Where the mouse was last seen, even if it has left.
    pub(crate) fn last_mouse(&self) -> Option<ScreenPoint> {
        self.mouse
    }

    /// Lets go of what on-screen controls hold, since their scene is leaving.
    pub(crate) fn let_go(&mut self) {
        self.named.let_go();
        self.refresh_names(false);
    }

    /// Each of these returns whether anything changed.
    pub(super) fn hold(&mut self, signal: Signal) -> bool {
        let is_new = !self.held.contains(&signal);
        self.held.extend(is_new.then_some(signal));
        is_new
    }

    pub(super) fn cancel(&mut self, signal: Signal) -> bool {
        let was_held = self.held.contains(&signal);
        self.held.retain(|&other| other != signal);
        was_held
    }

    pub(super) fn press(&mut self, signal: Signal) -> bool {
        let is_new = self.hold(signal);
        self.changes.pressed.extend(is_new.then_some(signal));
        is_new
    }

    pub(super) fn release(&mut self, signal: Signal) -> bool {
        let was_held = self.cancel(signal);
        self.changes.released.extend(was_held.then_some(signal));
        was_held
    }

    fn set(&mut self, signal: Signal, state: KeyState) -> bool {
        match state {
            KeyState::Pressed => self.press(signal),
            KeyState::Released => self.release(signal),
            KeyState::Repeated => self.held.contains(&signal),
            KeyState::Cancelled => self.cancel(signal),
        }
    }

    /// Returns false for an event that says nothing new, which systems do send.
    pub(crate) fn apply(&mut self, event: &InputEvent) -> bool {
        let is_new = self.take_in(event);
        self.refresh_names(event.is_deliberate());
        is_new
    }

    /// Follows an event that is to press no named input.
    pub(crate) fn apply_quietly(&mut self, event: &InputEvent) {
        self.take_in(event);
        self.refresh_names(false);
    }

    fn take_in(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::Touch { finger, phase, position } => {
                let known = self.fingers.iter().position(|held| held.0 == finger);
                match (phase, known) {
                    (Phase::Began, None) => self.fingers.push((finger, position)),
                    (Phase::Began | Phase::Moved, Some(at)) => self.fingers[at].1 = position,
                    (Phase::Ended | Phase::Cancelled, Some(at)) => _ = self.fingers.remove(at),
                    (_, None) => return false,
                }
            }
            InputEvent::MouseMoved(position) => {
                // Only a drag is reported from outside the window.
                self.is_mouse_outside &= self.is_dragging();
                return self.mouse.replace(position) != Some(position);
            }
            InputEvent::MouseDelta(delta) => self.changes.mouse_delta += delta,
            InputEvent::MouseEntered => self.is_mouse_outside = false,
            InputEvent::MouseLeft => self.is_mouse_outside = true,
            InputEvent::MousePressed(button) => return self.press(Signal::Mouse(button)),
            InputEvent::MouseReleased(button) => return self.release(Signal::Mouse(button)),
            InputEvent::Wheel(lines) => self.changes.wheel += lines,
            InputEvent::Key(KeyEvent { key, state }) => return self.set(Signal::Key(key), state),
            InputEvent::KeyFoundHeld(key) => return self.hold(Signal::Key(key)),
            InputEvent::Gamepad(event) => return self.take_in_gamepad(event),
            InputEvent::Focus(has_focus) => {
                self.is_unfocused = !has_focus;
                if !has_focus {
                    self.held.clear();
                    self.fingers.clear();
                    self.named.let_go();
                }
            }
            InputEvent::Text(_)
            | InputEvent::Resized { .. }
            | InputEvent::Fullscreen(_)
            | InputEvent::CloseRequested => {}
        }
        true
    }

    fn take_in_gamepad(&mut self, GamepadEvent { pad: id, change }: GamepadEvent) -> bool {
        let Some(index) = self.pads.iter().position(|pad| pad.id == id) else {
            let connects = change == GamepadChange::Connected;
            self.pads.extend(connects.then(|| Pad { id, ..Pad::default() }));
            return connects;
        };
        match change {
            GamepadChange::Connected => return false,
            GamepadChange::Disconnected => {
                self.pads.remove(index);
                self.held.retain(|signal| !matches!(signal, Signal::Gamepad(pad, _) if *pad == id));
                return true;
            }
            GamepadChange::Button(button, state) => {
                return self.has_focus() && self.set(Signal::Gamepad(id, button), state);
            }
            // These are followed without focus too, to be right when it returns.
            GamepadChange::Stick(side, to) => {
                self.pads[index].sticks[side as usize] = to.clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
            GamepadChange::Trigger(side, pull) => {
                self.pads[index].triggers[side as usize] = pull.min(1.0)
            }
        }
        self.has_focus()
    }
}
