//! Named inputs: their values, and when they count as pressed.

use super::bindings::Entry;
use super::state::{Pressable, Sealed, Signal};
use super::{Binding, Control, GamepadButton, GamepadChange, GamepadEvent, GamepadId};
use super::{Direction, Input, InputEvent, KeyEvent, KeyState, Side};
use glam::Vec2;
use std::collections::{BTreeMap, VecDeque};

/// An analogue control counts as pressed from here on.
const PRESSED_AT: f32 = 0.5;
/// It stays pressed down to here, so that a trembling thumb presses once.
const RELEASED_AT: f32 = 0.4;

/// The state of every name that has been seen. It outlives changes to the bindings.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    numbers: BTreeMap<String, usize>,
    /// What on-screen controls give, by number.
    driven: Vec<Vec2>,
    /// Changes to that, which have yet to take effect.
    drives: VecDeque<(usize, Vec2)>,
    /// Presses that listeners have yet to hear.
    unheard: VecDeque<NamedPress>,
}

/// What a listener for a named input is called with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedPress(usize);

impl Named {
    fn number(&mut self, name: &str) -> usize {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.driven.len());
            self.driven.push(Vec2::ZERO);
            self.driven.len() - 1
        })
    }

    pub fn let_go(&mut self) {
        self.driven.fill(Vec2::ZERO);
        self.drives.clear();
    }
}

impl Pressable for &str {}

impl Sealed for &str {
    #[track_caller]
    fn is_among(&self, input: &Input, signals: &[Signal]) -> bool {
        input.bindings.entry(self);
        let number = input.named.numbers.get(*self);
        number.is_some_and(|&number| signals.contains(&Signal::Named(number)))
    }
}

/// # Named inputs
///
/// [`is_held`](Self::is_held), [`just_pressed`](Self::just_pressed) and
/// [`just_released`](Self::just_released) take a name too. Whatever takes a name panics if the
/// [`bindings`](Self::bindings) do not know it.
impl Input {
    /// From 0 to 1 for a button or trigger, and from -1 to 1 for an axis. For a direction, its x.
    #[track_caller]
    pub fn value(&self, name: &str) -> f32 {
        self.vector(name).x
    }

    /// Where a named direction points, with y up and a length of at most 1. Of several bindings in
    /// use, the one that is pushed furthest counts.
    #[track_caller]
    pub fn vector(&self, name: &str) -> Vec2 {
        let entry = self.bindings.entry(name);
        let driven = self.named.numbers.get(name).map(|&number| self.named.driven[number]);
        if self.is_muted { Vec2::ZERO } else { self.strongest(entry, driven.unwrap_or_default()) }
    }

    /// Holds a named button down or lets it go, as an on-screen control does. See
    /// [`drive`](Self::drive).
    #[track_caller]
    pub fn drive_button(&mut self, name: &str, is_down: bool) {
        self.drive(name, (f32::from(is_down), 0.0));
    }

    /// Pushes a named input as an on-screen stick does, until it is driven back to zero, the scene
    /// leaves or focus is lost. For an axis, give x alone.
    ///
    /// From an input handler it counts in this frame, and from an update in the next.
    #[track_caller]
    pub fn drive(&mut self, name: &str, vector: impl Into<Vec2>) {
        self.bindings.entry(name);
        let vector = Some(vector.into()).filter(|vector| vector.is_finite()).unwrap_or_default();
        let number = self.named.number(name);
        self.named.drives.push_back((number, vector.clamp_length_max(1.0)));
    }

    fn strongest(&self, entry: &Entry, driven: Vec2) -> Vec2 {
        let push = |control| self.push_on(control, entry.gamepad);
        let vectors = entry.bindings.iter().map(|binding| match *binding {
            Binding::Button(control) => Vec2::new(push(control), 0.0),
            Binding::Axis(negative, positive) => Vec2::new(push(positive) - push(negative), 0.0),
            Binding::Directions([left, right, down, up]) => {
                Vec2::new(push(right) - push(left), push(up) - push(down)).clamp_length_max(1.0)
            }
            Binding::Stick(side) => self.tilt(entry.gamepad, side),
        });
        vectors.fold(driven, longer)
    }

    fn push_on(&self, control: Control, pad: Option<GamepadId>) -> f32 {
        match control {
            Control::Key(key) => f32::from(!self.is_typing && key.is_among(self, &self.held)),
            Control::Mouse(button) => f32::from(button.is_among(self, &self.held)),
            Control::Tilt(side, way) => self.tilt(pad, side).dot(way.to_vec2()).max(0.0),
            Control::Gamepad(button) => {
                let pull = match button {
                    GamepadButton::LeftTrigger => self.pull(pad, Side::Left),
                    GamepadButton::RightTrigger => self.pull(pad, Side::Right),
                    _ => 0.0,
                };
                let is_held = |id| (id, button).is_among(self, &self.held);
                let is_held = self.pads_of(pad).any(|pad| is_held(pad.id));
                if pull > 0.0 { pull } else { f32::from(is_held) }
            }
        }
    }

    /// Works out which names are held. Only a change that the player made is a press or a release.
    pub(super) fn refresh_names(&mut self, is_deliberate: bool) {
        let bindings = std::mem::take(&mut self.bindings);
        for (name, entry) in &bindings.0 {
            let number = self.named.number(name);
            let signal = Signal::Named(number);
            let threshold = if self.held.contains(&signal) { RELEASED_AT } else { PRESSED_AT };
            let is_down = self.strongest(entry, self.named.driven[number]).length() >= threshold;
            match (is_down, is_deliberate) {
                (true, true) => {
                    let is_new = self.press(signal);
                    self.named.unheard.extend(is_new.then_some(NamedPress(number)));
                }
                (true, false) => _ = self.hold(signal),
                (false, true) => _ = self.release(signal),
                (false, false) => _ = self.cancel(signal),
            }
        }
        self.bindings = bindings;
    }

    /// Counts what game code has rebound or driven, and gives a press that is yet to be heard.
    pub(crate) fn next_named_press(&mut self) -> Option<NamedPress> {
        self.refresh_names(false);
        while let Some((number, vector)) = self.named.drives.pop_front() {
            self.named.driven[number] = vector;
            self.refresh_names(true);
        }
        self.named.unheard.pop_front()
    }

    /// A test for the presses of one name.
    #[track_caller]
    pub(crate) fn presses_of(&mut self, name: &str) -> impl Fn(&NamedPress) -> bool + use<> {
        self.bindings.entry(name);
        let number = self.named.number(name);
        move |press| press.0 == number
    }

    /// What an event that has yet to be applied would press.
    pub(crate) fn control_pressed_by(&self, event: &InputEvent) -> Option<Control> {
        match *event {
            InputEvent::Key(KeyEvent { key, state: KeyState::Pressed }) => Some(key.into()),
            InputEvent::MousePressed(button) => Some(button.into()),
            InputEvent::Gamepad(GamepadEvent { pad, change }) if self.has_focus() => match change {
                GamepadChange::Button(button, KeyState::Pressed) => Some(button.into()),
                GamepadChange::Stick(side, to) => {
                    let is_pushed = |stick: Vec2| stick.length() >= PRESSED_AT;
                    (is_pushed(self.live_part(to)) && !is_pushed(self.tilt(Some(pad), side)))
                        .then(|| Control::Tilt(side, Direction::nearest_to(to)))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

pub(super) fn longer(a: Vec2, b: Vec2) -> Vec2 {
    if b.length_squared() > a.length_squared() { b } else { a }
}
