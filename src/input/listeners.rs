//! cocos2d's touch listeners, which hear every touch and do their own hit testing.

use super::{Phase, PointerId};
use crate::callback::{CallbackId, Callbacks, Topic};
use crate::geometry::{ScreenPoint, WorldPoint};
use crate::tree::{CameraId, Id, Tree};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::cell::Cell;

/// A finger, or the mouse with its left button down, as a touch listener sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Which one it is.
    pub id: PointerId,
    /// What it just did.
    pub phase: Phase,
    /// Where it is on the screen.
    #[doc(alias = "getLocationInView")]
    pub screen: ScreenPoint,
    /// Where it is in GL space.
    #[doc(alias = "getLocation")]
    pub gl: Vec2,
    /// Where it is in the world, through the camera that it began in.
    pub world: WorldPoint,
    /// How far it has gone in the world since its last event.
    pub delta: Vec2,
    /// Where it began, in GL space.
    pub start: Vec2,
}

impl From<Touch> for ScreenPoint {
    fn from(touch: Touch) -> Self {
        touch.screen
    }
}

impl Touch {
    /// `trail` is where it began, where it last was and where it is.
    pub(super) fn new(
        tree: &Tree,
        camera: CameraId,
        id: PointerId,
        phase: Phase,
        trail: [ScreenPoint; 3],
    ) -> Self {
        let ([start, last, screen], eye, view) = (trail, tree.eye(camera), tree.view());
        let (world, delta) = (eye.world(screen), eye.world_offset(last, screen));
        Self {
            id,
            phase,
            screen,
            gl: view.convert_to_gl(screen),
            world,
            delta,
            start: view.convert_to_gl(start),
        }
    }
}

/// A one-by-one listener's answer to a touch that has begun. In other phases it is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Hear no more of this touch.
    Pass,
    /// Hear the rest of it, and let later listeners have it too.
    Share,
    /// Hear the rest of it, and keep it from later listeners.
    #[doc(alias = "setSwallowTouches")]
    Swallow,
}

/// What a one-by-one listener is called with.
pub(crate) struct OneByOne {
    pub touch: Touch,
    pub claim: Cell<Claim>,
}

/// What an all-at-once listener is called with.
pub(crate) struct Touches(pub Vec<Touch>);

/// One turn in the order of dispatch.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Listener(CallbackId),
    /// The hit-tested handlers' turn, which comes where the node that was hit is drawn.
    Handlers,
}

/// Negative priorities, then shown nodes from front to back, then positive priorities.
pub(super) fn dispatch_order(
    tree: &Tree,
    callbacks: &Callbacks,
    topic: Topic,
    hit: Option<Id>,
) -> Vec<Turn> {
    let listeners: Vec<_> = callbacks.on(topic).collect();
    let nodes = listeners.iter().filter(|(priority, _)| *priority == 0).map(|(_, id)| id.owner);
    let depths: FxHashMap<Id, usize> =
        tree.draw_order_of(nodes.chain(hit)).into_iter().rev().zip(0..).collect();
    let mut turns: Vec<_> =
        (listeners.into_iter().map(|(priority, id)| (priority, id.owner, Turn::Listener(id))))
            .chain(hit.map(|hit| (0, hit, Turn::Handlers)))
            .filter_map(|(priority, node, turn)| {
                Some((priority, if priority == 0 { *depths.get(&node)? } else { 0 }, turn))
            })
            .collect();
    turns.sort_by_key(|&(priority, depth, _)| (priority, depth));
    turns.into_iter().map(|(.., turn)| turn).collect()
}
