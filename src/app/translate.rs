//! winit's events as ours.

use crate::geometry::ScreenPoint;
use crate::input::{InputEvent, Key, KeyEvent, KeyState, MouseButton, Phase, TextEvent, keys};
use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{self, ElementState, Ime, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

/// Logical pixels of smooth scrolling that count as one line.
const LINE_HEIGHT: f32 = 40.0;

pub(super) fn translate(event: &WindowEvent, scale_factor: f32) -> Option<InputEvent> {
    Some(match *event {
        WindowEvent::CursorMoved { position, .. } => InputEvent::MouseMoved(point(position)),
        WindowEvent::CursorEntered { .. } => InputEvent::MouseEntered,
        WindowEvent::CursorLeft { .. } => InputEvent::MouseLeft,
        WindowEvent::MouseInput { state: ElementState::Pressed, button: which, .. } => {
            InputEvent::MousePressed(button(which)?)
        }
        WindowEvent::MouseInput { button: which, .. } => InputEvent::MouseReleased(button(which)?),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
            InputEvent::Wheel(Vec2::new(x, y))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            InputEvent::Wheel(point(pixels).to_vec2() / (scale_factor * LINE_HEIGHT))
        }
        WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
            let phase = match phase {
                TouchPhase::Started => Phase::Began,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended => Phase::Ended,
                TouchPhase::Cancelled => Phase::Cancelled,
            };
            InputEvent::Touch { finger: id, phase, position: point(location) }
        }
        WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
            let key = key(event.physical_key)?;
            let state = match event.state {
                ElementState::Pressed if is_synthetic => {
                    return Some(InputEvent::KeyFoundHeld(key));
                }
                ElementState::Pressed if event.repeat => KeyState::Repeated,
                ElementState::Pressed => KeyState::Pressed,
                ElementState::Released if is_synthetic => KeyState::Cancelled,
                ElementState::Released => KeyState::Released,
            };
            InputEvent::Key(KeyEvent { key, state })
        }
        WindowEvent::Focused(has_focus) => InputEvent::Focus(has_focus),
        _ => return None,
    })
}

/// The text that an event gives, besides any key.
pub(super) fn text(event: &WindowEvent, modifiers: ModifiersState) -> Option<InputEvent> {
    // Windows reports AltGr, which types, as Control with Alt.
    let is_shortcut = modifiers.super_key() || modifiers.control_key() && !modifiers.alt_key();
    Some(InputEvent::Text(match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
            if event.state.is_pressed() && !is_shortcut =>
        {
            typed(event.text.as_ref()?)?
        }
        WindowEvent::Ime(Ime::Commit(text)) => typed(text)?,
        WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
            let cursor = cursor.map(|(from, to)| from.min(to)..from.max(to));
            let cursor = cursor.filter(|cursor| text.get(cursor.clone()).is_some());
            TextEvent::Composing { text: text.clone(), cursor }
        }
        WindowEvent::Ime(Ime::Disabled) => {
            TextEvent::Composing { text: String::new(), cursor: None }
        }
        _ => return None,
    }))
}

pub(super) fn typed(text: &str) -> Option<TextEvent> {
    let text = text.replace(char::is_control, "");
    (!text.is_empty()).then_some(TextEvent::Typed(text))
}

fn point(position: PhysicalPosition<f64>) -> ScreenPoint {
    ScreenPoint::new(position.x as f32, position.y as f32)
}

fn button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}

macro_rules! define_translation {
    ($($name:ident = $code:ident,)*) => {
        fn key(physical: PhysicalKey) -> Option<Key> {
            match physical {
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$name),)*
                _ => None,
            }
        }
    };
}

keys!(define_translation);
