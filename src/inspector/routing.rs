//! Sharing the input between the inspector and the game.

use crate::geometry::{Rect, ScreenPoint};
use crate::input::{InputEvent, MouseButton, Phase, PointerId};

pub(super) struct Routing {
    /// Where the mouse or a finger was last seen over the game.
    pub pointer: Option<ScreenPoint>,
    /// The last press that the game was given.
    pub last_press: Option<ScreenPoint>,
    /// A press that chose a node.
    pub picked: Option<ScreenPoint>,
    mouse: Option<ScreenPoint>,
    /// A pointer that is down stays with whoever it began with.
    held: Vec<(PointerId, Owner)>,
    is_mouse_on_panel: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Panel,
    Picker,
    Game,
}

impl Routing {
    pub fn new(mouse: Option<ScreenPoint>) -> Self {
        let (last_press, picked, held, is_mouse_on_panel) = Default::default();
        Self { pointer: mouse, last_press, picked, mouse, held, is_mouse_on_panel }
    }

    pub fn route(
        &mut self,
        event: InputEvent,
        panel: Rect,
        is_picking: bool,
        [ui, game]: [&mut Vec<InputEvent>; 2],
    ) {
        let is_on_panel = |at: ScreenPoint| panel.contains(at.to_vec2());
        let (id, phase, at) = match (&event, self.mouse) {
            (&InputEvent::Touch { finger, phase, position }, _) => {
                (PointerId::Finger(finger), phase, position)
            }
            (&InputEvent::MousePressed(it), Some(at)) => (PointerId::Mouse(it), Phase::Began, at),
            (&InputEvent::MouseReleased(it), Some(at)) => (PointerId::Mouse(it), Phase::Ended, at),
            (&InputEvent::MouseMoved(at), _) => {
                ui.push(event);
                return self.move_mouse(at, is_on_panel(at), game);
            }
            (InputEvent::Wheel(_), Some(at)) if is_on_panel(at) => return ui.push(event),
            (InputEvent::Resized { .. } | InputEvent::Focus(_) | InputEvent::MouseLeft, _) => {
                self.held.retain(|_| event != InputEvent::Focus(false));
                ui.push(event.clone());
                return game.push(event);
            }
            _ => return game.push(event),
        };
        if phase == Phase::Began {
            let owner = match is_on_panel(at) {
                true => Owner::Panel,
                false if is_picking => Owner::Picker,
                false => Owner::Game,
            };
            self.held.retain(|held| held.0 != id);
            self.held.push((id, owner));
            match owner {
                Owner::Picker => self.picked = Some(at),
                Owner::Game if id.is_primary() => self.last_press = Some(at),
                _ => {}
            }
        }
        // One that went down before the inspector opened is the game's.
        let owner = self.owner_of(id).unwrap_or(Owner::Game);
        self.held.retain(|held| held.0 != id || matches!(phase, Phase::Began | Phase::Moved));
        match owner {
            Owner::Panel => return ui.push(event),
            Owner::Game => game.push(event),
            Owner::Picker => {}
        }
        self.pointer = Some(at);
    }

    fn owner_of(&self, id: PointerId) -> Option<Owner> {
        self.held.iter().find(|held| held.0 == id).map(|held| held.1)
    }

    fn move_mouse(&mut self, at: ScreenPoint, is_over_panel: bool, game: &mut Vec<InputEvent>) {
        let dragger = self.owner_of(PointerId::Mouse(MouseButton::Left));
        let is_on_panel = dragger.map_or(is_over_panel, |owner| owner == Owner::Panel);
        let was_on_panel = std::mem::replace(&mut self.is_mouse_on_panel, is_on_panel);
        self.mouse = Some(at);
        if is_on_panel {
            return game.extend((!was_on_panel).then_some(InputEvent::MouseLeft));
        }
        game.extend(was_on_panel.then_some(InputEvent::MouseEntered));
        game.push(InputEvent::MouseMoved(at));
        self.pointer = Some(at);
    }
}
