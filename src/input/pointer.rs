//! What hit-tested handlers are told.

use super::PointerId;
use crate::callback::Topic;
use crate::geometry::{ScreenPoint, WorldPoint};
use crate::tree::{CameraId, Id};
use glam::Vec2;
use std::fmt;

/// A finger or the mouse, as one node's handler sees it.
#[non_exhaustive]
pub struct Pointer<T = ()> {
    /// The node that the handler belongs to.
    pub node: Id<T>,
    /// The node that was hit: `node` or one of its descendants.
    pub target: Id,
    /// Which finger or button it is.
    pub id: PointerId,
    /// Where it is on the screen.
    pub screen: ScreenPoint,
    /// Where it is in GL space.
    pub gl: Vec2,
    /// Where it is in the world, through `camera`.
    pub world: WorldPoint,
    /// Where it is in `node`'s space; zero if that is scaled to nothing.
    pub local: Vec2,
    /// In a drag or a pinch, how far it has gone in the world since the last call. The first
    /// counts from the press. Moving the dragged node by it keeps that under the pointer, even
    /// while the camera or the node's ancestors move.
    pub delta: Vec2,
    /// The camera through which it was pressed. It stays the same while the pointer is held.
    pub camera: CameraId,
    /// In a release or a drop, whether the touch was taken away rather than lifted.
    pub cancelled: bool,
}

impl<T> Pointer<T> {
    pub(crate) fn cast<U>(self) -> Pointer<U> {
        let Self { node, target, id, screen, gl, world, local, delta, camera, cancelled } = self;
        Pointer {
            node: node.cast(),
            target,
            id,
            screen,
            gl,
            world,
            local,
            delta,
            camera,
            cancelled,
        }
    }
}

impl<T> Copy for Pointer<T> {}

impl<T> Clone for Pointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> fmt::Debug for Pointer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?} on {:?}", self.id, self.world, self.node)
    }
}

/// The wheel turning over a node.
#[derive(Debug)]
#[non_exhaustive]
pub struct Wheel<T = ()> {
    /// The mouse.
    pub pointer: Pointer<T>,
    /// How far; y is positive away from the user.
    pub lines: Vec2,
}

/// One of four ways across the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Direction {
    /// Towards -x.
    Left,
    /// Towards +x.
    Right,
    /// Towards +y.
    Up,
    /// Towards -y.
    Down,
}

impl Direction {
    /// The unit vector, with y up.
    pub fn to_vec2(self) -> Vec2 {
        match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::Y,
            Self::Down => Vec2::NEG_Y,
        }
    }

    pub(super) fn nearest_to(vector: Vec2) -> Self {
        match (vector.x.abs() >= vector.y.abs(), vector.x > 0.0, vector.y > 0.0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }
}

/// A quick stroke that began on a node.
#[derive(Debug)]
#[non_exhaustive]
pub struct Swipe<T = ()> {
    /// Where it lifted.
    pub pointer: Pointer<T>,
    /// The way it mostly went.
    pub direction: Direction,
    /// Its mean velocity, in design units a second with y up.
    pub velocity: Vec2,
}

/// Two fingers moving on a node. Each value is the change since the last call.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pinch<T = ()> {
    /// The point half way between them, and in `delta` how far it went.
    pub pointer: Pointer<T>,
    /// The factor by which their distance grew.
    pub scale: f32,
    /// The clockwise degrees by which the line between them turned.
    pub rotation: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    Press,
    Release,
    Tap,
    DoubleTap,
    LongPress,
    Drag,
    Drop,
    Swipe,
    Pinch,
    HoverIn,
    HoverOut,
    Wheel,
}

impl Gesture {
    pub(super) const ALL: [Self; 12] = {
        use Gesture::*;
        [
            Press, Release, Tap, DoubleTap, LongPress, Drag, Drop, Swipe, Pinch, HoverIn, HoverOut,
            Wheel,
        ]
    };

    pub fn topic(self) -> Topic {
        Topic::kind_of::<Self>(self as u8)
    }
}
