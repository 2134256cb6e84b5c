//! Which keys, buttons and sticks each named input stands for.

use super::{Direction, GamepadButton, GamepadId, Key, MouseButton, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// One thing that a player can press. `Display` gives a name for a settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button. A trigger gives how far it is pulled.
    Gamepad(GamepadButton),
    /// A stick, pushed one way.
    Tilt(Side, Direction),
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for Control {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::Gamepad(button) => write!(f, "Gamepad {button:?}"),
            Self::Tilt(side, direction) => write!(f, "{side:?} Stick {direction:?}"),
        }
    }
}

/// One way to work a named input. A [`Key`], [`MouseButton`] or [`GamepadButton`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Binding {
    /// A value from 0 to 1.
    Button(Control),
    /// A value from -1 to 1: the second control less the first.
    Axis(Control, Control),
    /// A vector, from the controls for left, right, down and up.
    Directions([Control; 4]),
    /// A vector, from a stick. Its value is how far the stick is to the right.
    Stick(Side),
}

impl Binding {
    /// The arrow keys.
    pub const ARROWS: Self = Self::keys([Key::Left, Key::Right, Key::Down, Key::Up]);
    /// The keys where a US keyboard has W, A, S and D.
    pub const WASD: Self = Self::keys([Key::A, Key::D, Key::S, Key::W]);
    /// A gamepad's directional pad.
    pub const DPAD: Self = Self::Directions([
        Control::Gamepad(GamepadButton::Left),
        Control::Gamepad(GamepadButton::Right),
        Control::Gamepad(GamepadButton::Down),
        Control::Gamepad(GamepadButton::Up),
    ]);

    /// An [`Axis`](Self::Axis) between two keys or buttons.
    pub fn axis(negative: impl Into<Control>, positive: impl Into<Control>) -> Self {
        Self::Axis(negative.into(), positive.into())
    }

    const fn keys([left, right, down, up]: [Key; 4]) -> Self {
        use Control::Key;
        Self::Directions([Key(left), Key(right), Key(down), Key(up)])
    }
}

impl<C: Into<Control>> From<C> for Binding {
    fn from(control: C) -> Self {
        Self::Button(control.into())
    }
}

/// A game's named inputs, as plain data that it can store.
///
/// ```
/// # use nucifera::prelude::*;
/// # fn set_up(cx: &mut Ctx<()>) {
/// cx.input.bindings.add("jump", Key::Space).add("jump", GamepadButton::South);
/// cx.input.bindings.add("move", Binding::WASD).add("move", Binding::Stick(Side::Left));
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(pub(super) BTreeMap<String, Entry>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entry {
    pub bindings: Vec<Binding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gamepad: Option<GamepadId>,
}

impl Bindings {
    /// Makes `name` known, with no binding if it is new: for what only an on-screen control drives.
    pub fn declare(&mut self, name: &str) -> &mut Self {
        self.0.entry(name.to_owned()).or_default();
        self
    }

    /// Gives `name` one more binding, unless it has that one. A new name becomes known.
    pub fn add(&mut self, name: &str, binding: impl Into<Binding>) -> &mut Self {
        let (bindings, binding) = (self.declare(name).get_mut(name), binding.into());
        bindings.extend((!bindings.contains(&binding)).then_some(binding));
        self
    }

    /// Gives `name` these bindings in place of any that it had. A new name becomes known.
    pub fn set(&mut self, name: &str, bindings: impl IntoIterator<Item = Binding>) -> &mut Self {
        *self.declare(name).get_mut(name) = bindings.into_iter().collect();
        self
    }

    /// The bindings of `name`, in the order in which they were added.
    ///
    /// # Panics
    /// If the name is not known.
    #[track_caller]
    pub fn get(&self, name: &str) -> &[Binding] {
        &self.entry(name).bindings
    }

    /// The bindings of `name`, to rebind it.
    ///
    /// # Panics
    /// If the name is not known.
    #[track_caller]
    pub fn get_mut(&mut self, name: &str) -> &mut Vec<Binding> {
        &mut self.entry_mut(name).bindings
    }

    /// Makes `name` hear one player's gamepad only or, as at first, all of them.
    ///
    /// # Panics
    /// If the name is not known.
    #[track_caller]
    pub fn set_gamepad(&mut self, name: &str, pad: Option<GamepadId>) -> &mut Self {
        self.entry_mut(name).gamepad = pad;
        self
    }

    /// Takes a player's stored choices over these defaults. A name that the game has gained since
    /// keeps its default, and one that it has lost is left out.
    pub fn restore(&mut self, mut stored: Self) {
        for (name, entry) in &mut self.0 {
            if let Some(stored) = stored.0.remove(name) {
                *entry = stored;
            }
        }
    }

    /// Every known name, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    #[track_caller]
    pub(super) fn entry(&self, name: &str) -> &Entry {
        let Some(entry) = self.0.get(name) else {
            match self.names().min_by_key(|known| strsim::damerau_levenshtein(known, name)) {
                Some(nearest) => {
                    panic!("no input is named \"{name}\"; the nearest is \"{nearest}\"")
                }
                None => panic!("no input is named \"{name}\"; add it to `cx.input.bindings`"),
            }
        };
        entry
    }

    #[track_caller]
    fn entry_mut(&mut self, name: &str) -> &mut Entry {
        self.entry(name);
        self.0.get_mut(name).expect("it was just found")
    }
}
