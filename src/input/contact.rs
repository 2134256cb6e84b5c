//! A pointer held on a node, and the gestures that it turns out to make.

use super::target::{Report, Target, handles};
use super::{Direction, Gesture, Pinch, Pointer, PointerId, Swipe};
use crate::callback::Host;
use crate::geometry::{ScreenPoint, angle_of, wrap_degrees};
use crate::tree::{Grip, Id};
use glam::Vec2;
use std::convert::identity;

/// Logical pixels that a press may wander and still be a tap.
const MOUSE_SLOP: f32 = 4.0;
const FINGER_SLOP: f32 = 10.0;
const LONG_PRESS_SECONDS: f64 = 0.5;
const DOUBLE_TAP_SECONDS: f64 = 0.35;
const DOUBLE_TAP_DISTANCE: f32 = 32.0;
const SWIPE_SECONDS: f64 = 0.5;
const SWIPE_DISTANCE: f32 = 48.0;

const DRAGS: [Gesture; 2] = [Gesture::Drag, Gesture::Drop];
const TAPS: [Gesture; 3] = [Gesture::Tap, Gesture::DoubleTap, Gesture::LongPress];

/// When and where, in the router's clock and on the screen.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub time: f64,
    pub position: ScreenPoint,
}

/// A tap that a second one could make a double tap of.
pub(super) struct FirstTap(Id, Sighting);

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It has not left the place where it was pressed.
    Resting,
    /// It has, but no node wanted a drag, so it can still tap.
    Roaming,
    Dragging(Id),
    /// With the other finger.
    Pinching(Id, PointerId),
    /// It has made its gesture, or can make none.
    Spent,
}

pub(super) struct Contact {
    id: PointerId,
    target: Target,
    start: Sighting,
    position: ScreenPoint,
    role: Role,
    /// On the node that it may drag, as of the press or the last drag.
    grip: Option<Grip>,
}

fn logical_distance(host: &mut dyn Host, a: ScreenPoint, b: ScreenPoint) -> f32 {
    a.distance(b) / host.registry().0.view().scale_factor()
}

impl Contact {
    pub fn begin(host: &mut dyn Host, id: PointerId, mut target: Target, start: Sighting) -> Self {
        let pressed =
            Report::new(&target, id, start.position).bubble(host, Gesture::Press, identity);
        // Stopping a press keeps the whole touch from the ancestors.
        target.path.truncate(pressed);
        let role = if id.is_primary() { Role::Resting } else { Role::Spent };
        let mut contact = Self { id, target, start, position: start.position, role, grip: None };
        contact.take_grip(host);
        contact
    }

    /// After the handlers have run, so that one which pans the camera does not feed on itself.
    fn take_grip(&mut self, host: &mut dyn Host) {
        let dragged = self.target.first_handling(host, &DRAGS);
        self.grip = dragged
            .and_then(|node| host.registry().0.eye(self.target.camera).grip(node, self.position));
    }

    fn drag(&mut self, host: &mut dyn Host, node: Id, from: ScreenPoint) {
        let eye = host.registry().0.eye(self.target.camera);
        let slip = self.grip.and_then(|grip| eye.slip(grip, self.position));
        let delta = slip.unwrap_or_else(|| eye.world_offset(from, self.position));
        if delta != Vec2::ZERO {
            self.report().tell(host, node, Gesture::Drag, |pointer| Pointer { delta, ..pointer });
            self.take_grip(host);
        }
    }

    fn report(&self) -> Report<'_> {
        Report::new(&self.target, self.id, self.position)
    }

    /// The innermost node with a handler.
    pub fn node(&self) -> Id {
        self.target.path[0]
    }

    /// The other finger of its pinch.
    pub fn partner(&self) -> Option<PointerId> {
        if let Role::Pinching(_, partner) = self.role { Some(partner) } else { None }
    }

    /// Makes a pinch of two fingers, if they are both on a node that wants one.
    pub fn pair_with(&mut self, host: &mut dyn Host, other: &mut Self) -> bool {
        let (tree, callbacks) = host.registry();
        let is_free = |contact: &Self| {
            matches!(contact.id, PointerId::Finger(_)) && contact.partner().is_none()
        };
        let is_shared = |&node: &Id| {
            other.target.path.contains(&node) && handles(tree, callbacks, node, &[Gesture::Pinch])
        };
        // Two fingers that are each dragging a thing of their own go on doing so.
        let apart = |own: Option<Id>, others: Option<Id>| {
            own.is_some() && others.is_some() && own != others
        };
        let Some(node) = self
            .target
            .path
            .iter()
            .copied()
            .find(is_shared)
            .filter(|_| is_free(self) && is_free(other))
        else {
            return false;
        };
        let mut dragged = |contact: &Self| {
            contact.target.first_handling(host, &[Gesture::Drag]).filter(|&dragged| dragged != node)
        };
        if apart(dragged(self), dragged(other)) {
            return false;
        }
        for (partner, contact) in [other.id, self.id].into_iter().zip([self, other]) {
            contact.drop_load(host, true);
            contact.role = Role::Pinching(node, partner);
        }
        true
    }

    pub fn position(&self) -> ScreenPoint {
        self.position
    }

    /// `partner` is where the other finger of a pinch is.
    pub fn move_to(
        &mut self,
        host: &mut dyn Host,
        position: ScreenPoint,
        partner: Option<ScreenPoint>,
    ) {
        let mut from = std::mem::replace(&mut self.position, position);
        if self.role == Role::Resting {
            let slop =
                if matches!(self.id, PointerId::Finger(_)) { FINGER_SLOP } else { MOUSE_SLOP };
            let dragged = self.target.first_handling(host, &DRAGS);
            // With no tap to tell it from, a drag follows from the first pixel.
            let is_plain_drag =
                dragged.is_some() && self.target.first_handling(host, &TAPS).is_none();
            if logical_distance(host, self.start.position, position)
                > if is_plain_drag { 0.0 } else { slop }
            {
                (self.role, from) =
                    (dragged.map_or(Role::Roaming, Role::Dragging), self.start.position);
            }
        }
        match (self.role, partner) {
            (Role::Dragging(node), _) => self.drag(host, node, from),
            (Role::Pinching(node, _), Some(partner)) => self.pinch(host, node, from, partner),
            _ => {}
        }
    }

    fn pinch(&self, host: &mut dyn Host, node: Id, from: ScreenPoint, partner: ScreenPoint) {
        let (before, after) = (from - partner, self.position - partner);
        if before.length() >= 1.0 && after.length() >= 1.0 && before != after {
            // The screen's y runs down, so its angles run the other way.
            let (scale, rotation) = (
                after.length() / before.length(),
                wrap_degrees(angle_of(before) - angle_of(after)),
            );
            let report = Report {
                screen: partner + after / 2.0,
                from: partner + before / 2.0,
                ..self.report()
            };
            report.tell(host, node, Gesture::Pinch, |pointer| Pinch { pointer, scale, rotation });
        }
    }

    /// Lets a finger whose partner has lifted drag again from where it is.
    pub fn leave_pinch(&mut self, host: &mut dyn Host) {
        self.start.position = self.position;
        self.take_grip(host);
        self.role =
            self.target.first_handling(host, &[Gesture::Drag]).map_or(Role::Spent, Role::Dragging);
    }

    /// Called once a frame, since time passes and the world may move under a still pointer.
    pub fn wait(&mut self, host: &mut dyn Host, now: f64) {
        if let Role::Dragging(node) = self.role {
            self.drag(host, node, self.position);
        }
        if self.role == Role::Resting
            && now - self.start.time >= LONG_PRESS_SECONDS
            && self.target.first_handling(host, &[Gesture::LongPress]).is_some()
        {
            self.role = Role::Spent;
            self.report().bubble(host, Gesture::LongPress, identity);
        }
    }

    pub fn end(
        mut self,
        host: &mut dyn Host,
        now: f64,
        cancelled: bool,
        first_tap: &mut Option<FirstTap>,
    ) {
        let is_still_on = !cancelled && self.is_on_its_node(host);
        for &node in &self.target.path {
            Report { cancelled, ..self.report() }.tell(host, node, Gesture::Release, identity);
        }
        let role = self.role;
        self.drop_load(host, cancelled);
        let has_swiped = !cancelled
            && matches!(role, Role::Roaming | Role::Dragging(_))
            && self.swipe(host, now);
        if is_still_on && !has_swiped && matches!(role, Role::Resting | Role::Roaming) {
            self.tap(host, now, first_tap);
        }
    }

    /// A node that slides out from under a resting finger is still tapped; a hidden one is not.
    fn is_on_its_node(&self, host: &mut dyn Host) -> bool {
        let (tree, callbacks) = host.registry();
        let node = self.node();
        let is_over = || {
            Target::find(tree, callbacks, self.position).is_some_and(|now| now.path.contains(&node))
        };
        tree.is_shown(node) && (self.role == Role::Resting || is_over())
    }

    fn drop_load(&mut self, host: &mut dyn Host, cancelled: bool) {
        if let Role::Dragging(node) = std::mem::replace(&mut self.role, Role::Spent) {
            Report { cancelled, ..self.report() }.tell(host, node, Gesture::Drop, identity);
        }
    }

    fn swipe(&self, host: &mut dyn Host, now: f64) -> bool {
        let seconds = now - self.start.time;
        let is_swipe = seconds <= SWIPE_SECONDS
            && logical_distance(host, self.start.position, self.position) >= SWIPE_DISTANCE
            && self.target.first_handling(host, &[Gesture::Swipe]).is_some();
        if is_swipe {
            let view = host.registry().0.view();
            let stroke =
                view.convert_to_gl(self.position) - view.convert_to_gl(self.start.position);
            // A stroke that came within one frame has no measured time.
            let (direction, velocity) =
                (Direction::nearest_to(stroke), stroke / seconds.max(1.0 / 120.0) as f32);
            self.report().bubble(host, Gesture::Swipe, |pointer| Swipe {
                pointer,
                direction,
                velocity,
            });
        }
        is_swipe
    }

    fn tap(&self, host: &mut dyn Host, now: f64, first_tap: &mut Option<FirstTap>) {
        let node = self.node();
        let is_second = first_tap.take().is_some_and(|FirstTap(first_node, first)| {
            first_node == node
                && self.start.time - first.time <= DOUBLE_TAP_SECONDS
                && logical_distance(host, first.position, self.position) <= DOUBLE_TAP_DISTANCE
        });
        self.report().bubble(host, Gesture::Tap, identity);
        if is_second {
            self.report().bubble(host, Gesture::DoubleTap, identity);
        } else {
            *first_tap = Some(FirstTap(node, Sighting { time: now, position: self.position }));
        }
    }
}
