//! gilrs's events as ours.

use crate::input::{
    GamepadButton, GamepadChange, GamepadEvent, GamepadId, InputEvent, KeyState, Side,
};
use gilrs::ev::filter::{Filter, Jitter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

#[derive(Default)]
pub(super) struct Gamepads {
    /// Opened on the first poll. It holds `None` if the system has no gamepads to give.
    gilrs: Option<Option<Gilrs>>,
    slots: Slots,
}

impl Gamepads {
    pub fn poll(&mut self, events: &mut Vec<InputEvent>) {
        let mut send = |event| events.push(InputEvent::Gamepad(event));
        let gilrs = self.gilrs.get_or_insert_with(|| {
            let gilrs = open()?;
            let present = gilrs.gamepads().map(|(device, _)| usize::from(device));
            present.filter_map(|device| self.slots.connect(device)).for_each(&mut send);
            Some(gilrs)
        });
        let Some(gilrs) = gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let event = event.filter_ev(&axis_dpad_to_button, gilrs);
            let Some(event) = event.filter_ev(&Jitter::new(), gilrs) else { continue };
            gilrs.update(&event);
            let report = Report::of(event.event);
            report.and_then(|report| self.slots.take(event.id.into(), report)).map(&mut send);
        }
    }
}

/// Its own dead zone is left out: the game's is applied when a stick is read.
fn open() -> Option<Gilrs> {
    let builder = GilrsBuilder::new()
        .with_default_filters(false)
        .set_update_state(false)
        .with_force_feedback(false)
        .set_axis_to_btn(0.5, 0.4);
    builder.build().inspect_err(|cause| log::warn!("gamepads cannot be read: {cause}")).ok()
}

/// What a device says, which for a stick is one axis at a time.
enum Report {
    Change(GamepadChange),
    Axis { side: Side, axis: usize, value: f32 },
}

impl Report {
    fn of(event: EventType) -> Option<Self> {
        use GamepadChange::*;
        Some(Self::Change(match event {
            EventType::Connected => Connected,
            EventType::Disconnected => Disconnected,
            EventType::ButtonPressed(which, _) => Button(button(which)?, KeyState::Pressed),
            EventType::ButtonReleased(which, _) => Button(button(which)?, KeyState::Released),
            EventType::ButtonChanged(which, pull, _) => match button(which)? {
                GamepadButton::LeftTrigger => Trigger(Side::Left, pull),
                GamepadButton::RightTrigger => Trigger(Side::Right, pull),
                _ => return None,
            },
            EventType::AxisChanged(axis, value, _) => {
                let (side, axis) = match axis {
                    Axis::LeftStickX => (Side::Left, 0),
                    Axis::LeftStickY => (Side::Left, 1),
                    Axis::RightStickX => (Side::Right, 0),
                    Axis::RightStickY => (Side::Right, 1),
                    _ => return None,
                };
                return Some(Self::Axis { side, axis, value });
            }
            _ => return None,
        }))
    }
}

/// The device that has each [`GamepadId`], with its sticks.
#[derive(Default)]
struct Slots(Vec<Option<(usize, [Vec2; 2])>>);

impl Slots {
    fn find(&self, device: usize) -> Option<usize> {
        self.0.iter().position(|slot| slot.is_some_and(|(known, _)| known == device))
    }

    fn connect(&mut self, device: usize) -> Option<GamepadEvent> {
        if self.find(device).is_some() {
            return None;
        }
        let free = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        let pad = GamepadId(free.try_into().ok()?);
        self.0.resize(self.0.len().max(free + 1), None);
        self.0[free] = Some((device, [Vec2::ZERO; 2]));
        Some(GamepadEvent { pad, change: GamepadChange::Connected })
    }

    fn take(&mut self, device: usize, report: Report) -> Option<GamepadEvent> {
        if matches!(report, Report::Change(GamepadChange::Connected)) {
            return self.connect(device);
        }
        let index = self.find(device)?;
        let change = match report {
            Report::Change(change) => change,
            Report::Axis { side, axis, value } => {
                let stick = &mut self.0[index].as_mut()?.1[side as usize];
                stick[axis] = value;
                GamepadChange::Stick(side, *stick)
            }
        };
        self.0[index].take_if(|_| change == GamepadChange::Disconnected);
        Some(GamepadEvent { pad: GamepadId(index as u8), change })
    }
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::Mode => GamepadButton::Guide,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}

/// No public call reaches this without a real device.
#[cfg(test)]
mod tests {
    use super::*;

    fn report(slots: &mut Slots, device: usize, event: EventType) -> Option<u8> {
        slots.take(device, Report::of(event)?).map(|event| event.pad.0)
    }

    #[test]
    fn a_gamepad_takes_the_lowest_free_number_and_others_keep_theirs() {
        let slots = &mut Slots::default();
        assert_eq!(report(slots, 7, EventType::Connected), Some(0));
        assert_eq!(report(slots, 7, EventType::Connected), None);
        assert_eq!(report(slots, 3, EventType::Connected), Some(1));
        assert_eq!(report(slots, 7, EventType::Disconnected), Some(0));
        assert_eq!(report(slots, 7, EventType::Disconnected), None);
        assert_eq!(report(slots, 9, EventType::Connected), Some(0));
        assert_eq!(report(slots, 3, EventType::Disconnected), Some(1));
    }

    #[test]
    fn two_axes_make_one_stick() {
        let mut slots = Slots::default();
        slots.connect(4);
        slots.take(4, Report::Axis { side: Side::Right, axis: 0, value: 0.25 });
        let event = slots.take(4, Report::Axis { side: Side::Right, axis: 1, value: -1.0 });
        assert_eq!(event.unwrap().change, GamepadChange::Stick(Side::Right, Vec2::new(0.25, -1.0)));
    }
}
