//! The one dispatcher: takes a scene's input events to its listeners and handlers.

use super::contact::{Contact, FirstTap, Sighting};
use super::listeners::{Turn, dispatch_order};
use super::target::{Report, Target};
use super::{
    Claim, CloseRequest, GamepadButton, GamepadChange, GamepadEvent, GamepadId, Gesture,
    InputEvent, Key, KeyEvent, KeyState, MouseButton, OneByOne, Phase, PointerId, TextEvent, Touch,
    Touches, Wheel,
};
use crate::callback::{CallbackId, Host, Press, Topic, call};
use crate::geometry::ScreenPoint;
use crate::tree::CameraId;
use std::any::Any;
use std::cell::Cell;
use std::convert::identity;

const MOUSE: PointerId = PointerId::Mouse(MouseButton::Left);

/// A pointer that is down, and who has claimed it.
struct Held {
    id: PointerId,
    camera: CameraId,
    start: ScreenPoint,
    position: ScreenPoint,
    one_by_one: Vec<CallbackId>,
    all_at_once: Vec<CallbackId>,
    contact: Option<Contact>,
}

#[derive(Default)]
pub(crate) struct Router {
    held: Vec<Held>,
    /// Touches of one phase that the all-at-once listeners have yet to hear, with who is to.
    batch: Vec<(Touch, Vec<CallbackId>)>,
    hovered: Option<(Target, ScreenPoint)>,
    first_tap: Option<FirstTap>,
    /// Those that this scene has heard go down, and so is to hear the rest of.
    keys: Vec<Key>,
    buttons: Vec<(GamepadId, GamepadButton)>,
    /// Real seconds, so that gestures work in a paused game.
    clock: f64,
}

impl Router {
    /// `mouse` is where the mouse was last seen.
    pub fn deliver(&mut self, host: &mut dyn Host, event: &InputEvent, mouse: Option<ScreenPoint>) {
        broadcast(host, Topic::of::<InputEvent>(), event);
        match (event, mouse) {
            (&InputEvent::Touch { finger, phase, position }, _) => {
                self.touch(host, PointerId::Finger(finger), phase, position)
            }
            (&InputEvent::MousePressed(button), Some(at)) => {
                self.touch(host, PointerId::Mouse(button), Phase::Began, at)
            }
            (&InputEvent::MouseReleased(button), Some(at)) => {
                self.touch(host, PointerId::Mouse(button), Phase::Ended, at)
            }
            (&InputEvent::MouseMoved(at), _) => {
                for index in 0..self.held.len() {
                    if let id @ PointerId::Mouse(_) = self.held[index].id {
                        self.touch(host, id, Phase::Moved, at);
                    }
                }
            }
            (&InputEvent::Wheel(lines), Some(at)) => {
                if let Some(target) = find_target(host, at) {
                    Report::new(&target, MOUSE, at)
                        .bubble(host, Gesture::Wheel, |pointer| Wheel { pointer, lines });
                }
            }
            (&InputEvent::Key(key), _) => self.key(host, key),
            (&InputEvent::Gamepad(event), _) => self.gamepad(host, event),
            (InputEvent::Text(text), _) => broadcast(host, Topic::of::<TextEvent>(), text),
            (InputEvent::CloseRequested, _) => {
                broadcast(host, Topic::of::<CloseRequest>(), &CloseRequest)
            }
            (InputEvent::Focus(false), _) => self.cancel_all(host),
            _ => {}
        }
    }

    /// Ends a frame's input. Hovering is looked at afresh, since nodes move under a still mouse.
    pub fn finish_frame(&mut self, host: &mut dyn Host, mouse: Option<ScreenPoint>, dt: f32) {
        self.flush(host);
        for contact in self.held.iter_mut().filter_map(|held| held.contact.as_mut()) {
            contact.wait(host, self.clock);
        }
        self.clock += f64::from(dt);
        let is_wanted = [Gesture::HoverIn, Gesture::HoverOut]
            .iter()
            .any(|gesture| host.registry().1.any_on(gesture.topic()));
        self.hover(host, mouse.filter(|_| is_wanted));
    }

    /// For a scene that is leaving, and will hear nothing more of what is going on.
    pub fn let_go(&mut self, host: &mut dyn Host) {
        self.cancel_all(host);
        self.hover(host, None);
        self.first_tap = None;
    }

    fn key(&mut self, host: &mut dyn Host, event: KeyEvent) {
        if follow(&mut self.keys, event.key, event.state) {
            broadcast(host, Topic::of::<KeyEvent>(), &event);
        }
    }

    fn gamepad(&mut self, host: &mut dyn Host, event: GamepadEvent) {
        match event.change {
            GamepadChange::Button(button, state)
                if !follow(&mut self.buttons, (event.pad, button), state) =>
            {
                return;
            }
            GamepadChange::Disconnected => self.cancel_buttons(host, |pad| pad == event.pad),
            _ => {}
        }
        broadcast(host, Topic::of::<GamepadEvent>(), &event);
    }

    fn cancel_buttons(&mut self, host: &mut dyn Host, is_meant: impl Fn(GamepadId) -> bool) {
        while let Some(&(pad, button)) = self.buttons.iter().find(|(pad, _)| is_meant(*pad)) {
            let change = GamepadChange::Button(button, KeyState::Cancelled);
            self.gamepad(host, GamepadEvent { pad, change });
        }
    }

    fn cancel_all(&mut self, host: &mut dyn Host) {
        self.cancel_buttons(host, |_| true);
        while let Some(&key) = self.keys.first() {
            self.key(host, KeyEvent { key, state: KeyState::Cancelled });
        }
        while let Some(&Held { id, position, .. }) = self.held.first() {
            self.touch(host, id, Phase::Cancelled, position);
        }
        self.flush(host);
    }

    fn touch(&mut self, host: &mut dyn Host, id: PointerId, phase: Phase, position: ScreenPoint) {
        let known = self.held.iter().position(|held| held.id == id);
        if let Some(stale) = known.filter(|_| phase == Phase::Began) {
            // The system lost its end.
            self.touch(host, id, Phase::Cancelled, self.held[stale].position);
        }
        if self.batch.iter().any(|(touch, _)| touch.phase != phase || touch.id == id) {
            self.flush(host);
        }
        match (phase, known) {
            (Phase::Began, _) => self.begin(host, id, position),
            (Phase::Moved, Some(index)) => self.carry_on(host, index, position),
            (_, Some(index)) => self.end(host, index, phase, position),
            (_, None) => {}
        }
    }

    fn begin(&mut self, host: &mut dyn Host, id: PointerId, position: ScreenPoint) {
        let mut target = find_target(host, position);
        let (tree, callbacks) = host.registry();
        let camera = tree.camera_at(position).unwrap_or(CameraId::MAIN);
        let mut held = Held {
            id,
            camera,
            start: position,
            position,
            one_by_one: Vec::new(),
            all_at_once: Vec::new(),
            contact: None,
        };
        let touch = Touch::new(tree, camera, id, Phase::Began, [position; 3]);
        let mut is_swallowed = false;
        callbacks.last_press =
            Some(Press { at: position, reached: Default::default(), swallower: None });
        let hit = target.as_ref().map(|target| target.hit);
        for turn in dispatch_order(tree, callbacks, Topic::of::<OneByOne>(), hit) {
            match turn {
                Turn::Listener(listener) if id.is_primary() && is_listening(host, listener) => {
                    let argument = OneByOne { touch, claim: Cell::new(Claim::Pass) };
                    is_swallowed =
                        call(host, listener, &argument) || argument.claim.get() == Claim::Swallow;
                    held.one_by_one
                        .extend((argument.claim.get() != Claim::Pass).then_some(listener));
                    if let Some(press) = &mut host.registry().1.last_press {
                        press.reached.push(listener.owner);
                        press.swallower = is_swallowed.then_some(listener.owner);
                    }
                }
                Turn::Listener(_) => {}
                Turn::Handlers => {
                    let start = Sighting { time: self.clock, position };
                    held.contact =
                        target.take().map(|target| Contact::begin(host, id, target, start));
                    // The root's handlers hear every touch, and must not starve all else of them.
                    is_swallowed = held
                        .contact
                        .as_ref()
                        .is_some_and(|contact| contact.node() != host.registry().0.root());
                }
            }
            if is_swallowed {
                break;
            }
        }
        if let Some(contact) = &mut held.contact {
            self.held
                .iter_mut()
                .filter_map(|other| other.contact.as_mut())
                .any(|other| contact.pair_with(host, other));
        }
        if id.is_primary() && !is_swallowed {
            let (tree, callbacks) = host.registry();
            let listeners = callbacks.on(Topic::of::<Touches>()).map(|(_, listener)| listener);
            held.all_at_once.extend(listeners.filter(|&listener| {
                callbacks.is_listening(listener, tree) && tree.is_shown(listener.owner)
            }));
            self.batch.push((touch, held.all_at_once.clone()));
        }
        self.held.push(held);
    }

    fn carry_on(&mut self, host: &mut dyn Host, index: usize, position: ScreenPoint) {
        let partner = self.partner_of(index).map(|partner| partner.position());
        let held = &mut self.held[index];
        let touch = held.advance(host, Phase::Moved, position);
        let argument = OneByOne { touch, claim: Cell::new(Claim::Pass) };
        let is_stopped = held
            .one_by_one
            .iter()
            .any(|&listener| is_listening(host, listener) && call(host, listener, &argument));
        if !is_stopped {
            if let Some(contact) = &mut held.contact {
                contact.move_to(host, position, partner);
            }
            self.batch.push((touch, held.all_at_once.clone()));
        }
    }

    fn end(&mut self, host: &mut dyn Host, index: usize, mut phase: Phase, position: ScreenPoint) {
        if let Some(partner) = self.partner_of(index) {
            partner.leave_pinch(host);
        }
        let mut held = self.held.remove(index);
        let touch = held.advance(host, phase, position);
        for &listener in &held.one_by_one {
            let own_phase = if is_listening(host, listener) { phase } else { Phase::Cancelled };
            if call(
                host,
                listener,
                &OneByOne {
                    touch: Touch { phase: own_phase, ..touch },
                    claim: Cell::new(Claim::Pass),
                },
            ) {
                // Those who claimed it are still owed an ending.
                phase = Phase::Cancelled;
            }
        }
        if let Some(mut contact) = held.contact {
            if phase == Phase::Ended {
                contact.move_to(host, position, None);
            }
            contact.end(host, self.clock, phase == Phase::Cancelled, &mut self.first_tap);
        }
        if phase != touch.phase {
            self.flush(host);
        }
        self.batch.push((Touch { phase, ..touch }, held.all_at_once));
    }

    /// The other finger of a pinch.
    fn partner_of(&mut self, index: usize) -> Option<&mut Contact> {
        let partner = self.held[index].contact.as_ref()?.partner()?;
        self.held.iter_mut().find(|held| held.id == partner)?.contact.as_mut()
    }

    /// Gives the all-at-once listeners the touches that have gathered.
    fn flush(&mut self, host: &mut dyn Host) {
        let batch = std::mem::take(&mut self.batch);
        let Some(mut phase) =
            batch.iter().find(|(_, listeners)| !listeners.is_empty()).map(|(touch, _)| touch.phase)
        else {
            return;
        };
        let (tree, callbacks) = host.registry();
        let in_order = dispatch_order(tree, callbacks, Topic::of::<Touches>(), None).into_iter();
        let mut listeners: Vec<_> = in_order
            .filter_map(|turn| if let Turn::Listener(id) = turn { Some(id) } else { None })
            .collect();
        // Those that have been hidden since have no place in the order, but are owed an ending.
        for &listener in batch.iter().flat_map(|(_, listeners)| listeners) {
            listeners.extend((!listeners.contains(&listener)).then_some(listener));
        }
        for listener in listeners {
            let is_ending = matches!(phase, Phase::Ended | Phase::Cancelled);
            let own_phase = match is_listening(host, listener) {
                false if is_ending => Phase::Cancelled,
                false if phase == Phase::Moved => continue,
                _ => phase,
            };
            let own = batch.iter().filter(|(_, listeners)| listeners.contains(&listener));
            let touches =
                Touches(own.map(|(touch, _)| Touch { phase: own_phase, ..*touch }).collect());
            if !touches.0.is_empty() && call(host, listener, &touches) {
                match phase {
                    Phase::Moved => return,
                    Phase::Ended => phase = Phase::Cancelled,
                    _ => {}
                }
            }
        }
    }

    fn hover(&mut self, host: &mut dyn Host, mouse: Option<ScreenPoint>) {
        let now = mouse.and_then(|at| Some((find_target(host, at)?, at)));
        let before = std::mem::replace(&mut self.hovered, now);
        for (gesture, from, other) in [
            (Gesture::HoverOut, &before, &self.hovered),
            (Gesture::HoverIn, &self.hovered, &before),
        ] {
            let Some((target, at)) = from else { continue };
            for &node in target
                .path
                .iter()
                .filter(|node| other.as_ref().is_none_or(|(other, _)| !other.path.contains(node)))
            {
                Report::new(target, MOUSE, mouse.unwrap_or(*at))
                    .tell(host, node, gesture, identity);
            }
        }
    }
}

impl Held {
    fn advance(&mut self, host: &mut dyn Host, phase: Phase, position: ScreenPoint) -> Touch {
        let last = std::mem::replace(&mut self.position, position);
        Touch::new(host.registry().0, self.camera, self.id, phase, [self.start, last, position])
    }
}

/// Keeps the list of what a scene has heard go down, and returns whether it is to hear this.
fn follow<B: Copy + PartialEq>(down: &mut Vec<B>, button: B, state: KeyState) -> bool {
    down.extend((state == KeyState::Pressed).then_some(button));
    let is_known = down.contains(&button);
    down.retain(|&other| {
        other != button || matches!(state, KeyState::Pressed | KeyState::Repeated)
    });
    is_known
}

fn find_target(host: &mut dyn Host, point: ScreenPoint) -> Option<Target> {
    let (tree, callbacks) = host.registry();
    Target::find(tree, callbacks, point)
}

fn is_listening(host: &mut dyn Host, listener: CallbackId) -> bool {
    let (tree, callbacks) = host.registry();
    callbacks.is_listening(listener, tree)
}

/// The listener that a [`broadcast`] would begin with.
pub(crate) fn first_listener(host: &mut dyn Host, topic: Topic) -> Option<CallbackId> {
    let (tree, callbacks) = host.registry();
    let turns = callbacks.any_on(topic).then(|| dispatch_order(tree, callbacks, topic, None))?;
    turns.into_iter().find_map(|turn| match turn {
        Turn::Listener(id) => callbacks.is_listening(id, tree).then_some(id),
        Turn::Handlers => None,
    })
}

/// Tells a topic's listeners, front to back, until one stops it.
pub(crate) fn broadcast(host: &mut dyn Host, topic: Topic, argument: &dyn Any) {
    let (tree, callbacks) = host.registry();
    if callbacks.any_on(topic) {
        let mut turns = dispatch_order(tree, callbacks, topic, None).into_iter();
        turns.any(|turn| matches!(turn, Turn::Listener(id) if is_listening(host, id) && call(host, id, argument)));
    }
}
