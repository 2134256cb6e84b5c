use super::{InputEvent, Key, KeyEvent, KeyState, MouseButton, Phase};
use crate::geometry::ScreenPoint;
use glam::Vec2;

/// The keyboard, the mouse and the fingers as they are in this frame.
///
/// A press and a release within one frame count as both just pressed and just released. During a
/// transition between scenes nothing is held or pressed.
#[derive(Clone, Debug, Default)]
pub struct Input {
    keys: Buttons<Key>,
    buttons: Buttons<MouseButton>,
    mouse: Option<ScreenPoint>,
    is_mouse_outside: bool,
    wheel: Vec2,
    fingers: Vec<(u64, ScreenPoint)>,
    is_unfocused: bool,
    pub(crate) is_muted: bool,
}

#[derive(Clone, Debug)]
struct Buttons<B> {
    held: Vec<B>,
    pressed: Vec<B>,
    released: Vec<B>,
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        Self { held: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}

impl<B: Copy + PartialEq> Buttons<B> {
    /// Each of these returns whether anything changed.
    fn hold(&mut self, button: B) -> bool {
        let is_new = !self.held.contains(&button);
        self.held.extend(is_new.then_some(button));
        is_new
    }

    fn press(&mut self, button: B) -> bool {
        let is_new = self.hold(button);
        self.pressed.extend(is_new.then_some(button));
        is_new
    }

    fn release(&mut self, button: B) -> bool {
        let was_held = self.held.contains(&button);
        self.held.retain(|&other| other != button);
        self.released.extend(was_held.then_some(button));
        was_held
    }

    fn forget_changes(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl Input {
    /// Whether a key is down.
    pub fn is_held(&self, key: Key) -> bool {
        self.has(&self.keys.held, key)
    }

    /// Whether a key went down in this frame.
    pub fn just_pressed(&self, key: Key) -> bool {
        self.has(&self.keys.pressed, key)
    }

    /// Whether a key came up in this frame.
    pub fn just_released(&self, key: Key) -> bool {
        self.has(&self.keys.released, key)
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

    /// Whether a mouse button is down.
    pub fn is_button_held(&self, button: MouseButton) -> bool {
        self.has(&self.buttons.held, button)
    }

    /// Whether a mouse button went down in this frame.
    pub fn button_just_pressed(&self, button: MouseButton) -> bool {
        self.has(&self.buttons.pressed, button)
    }

    /// Whether a mouse button came up in this frame.
    pub fn button_just_released(&self, button: MouseButton) -> bool {
        self.has(&self.buttons.released, button)
    }

    /// Where the mouse is; `None` while it is outside the window with no button held.
    pub fn mouse(&self) -> Option<ScreenPoint> {
        self.mouse.filter(|_| !self.is_mouse_outside || !self.buttons.held.is_empty())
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
        if self.is_muted { Vec2::ZERO } else { self.wheel }
    }

    /// Whether the window has the keyboard.
    pub fn has_focus(&self) -> bool {
        !self.is_unfocused
    }

    fn has<B: PartialEq>(&self, set: &[B], button: B) -> bool {
        !self.is_muted && set.contains(&button)
    }

    /// Where the mouse was last seen, even if it has left.
    pub(crate) fn last_mouse(&self) -> Option<ScreenPoint> {
        self.mouse
    }

    /// Starts the span that "just" refers to.
    pub(crate) fn forget_changes(&mut self) {
        self.keys.forget_changes();
        self.buttons.forget_changes();
        self.wheel = Vec2::ZERO;
    }

    /// Adds what has just happened in `frame` to what this has gathered, and takes on its state.
    pub(crate) fn gather(&mut self, frame: &Self) {
        fn merge<B: Copy>(into: &mut Buttons<B>, from: &Buttons<B>) {
            into.held.clone_from(&from.held);
            into.pressed.extend(&from.pressed);
            into.released.extend(&from.released);
        }
        merge(&mut self.keys, &frame.keys);
        merge(&mut self.buttons, &frame.buttons);
        self.wheel += frame.wheel;
        self.fingers.clone_from(&frame.fingers);
        (self.mouse, self.is_mouse_outside) = (frame.mouse, frame.is_mouse_outside);
        (self.is_unfocused, self.is_muted) = (frame.is_unfocused, frame.is_muted);
    }

    /// Returns false for an event that says nothing new, which systems do send.
    pub(crate) fn apply(&mut self, event: &InputEvent) -> bool {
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
                self.is_mouse_outside &= !self.buttons.held.is_empty();
                return self.mouse.replace(position) != Some(position);
            }
            InputEvent::MouseEntered => self.is_mouse_outside = false,
            InputEvent::MouseLeft => self.is_mouse_outside = true,
            InputEvent::MousePressed(button) => return self.buttons.press(button),
            InputEvent::MouseReleased(button) => return self.buttons.release(button),
            InputEvent::Wheel(lines) => self.wheel += lines,
            InputEvent::Key(KeyEvent { key, state: KeyState::Pressed }) => {
                return self.keys.press(key);
            }
            InputEvent::Key(KeyEvent { key, state: KeyState::Released }) => {
                return self.keys.release(key);
            }
            InputEvent::Key(KeyEvent { key, state: KeyState::Repeated }) => {
                return self.keys.held.contains(&key);
            }
            InputEvent::Key(KeyEvent { key, state: KeyState::Cancelled }) => {
                self.keys.held.retain(|&other| other != key)
            }
            InputEvent::KeyFoundHeld(key) => return self.keys.hold(key),
            InputEvent::Focus(has_focus) => {
                self.is_unfocused = !has_focus;
                if !has_focus {
                    self.keys.held.clear();
                    self.buttons.held.clear();
                    self.fingers.clear();
                }
            }
            InputEvent::Resized { .. } => {}
        }
        true
    }
}
