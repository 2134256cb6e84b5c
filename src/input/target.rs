//! Which nodes' handlers a pointer reaches, and calling them.

use super::{Gesture, Pointer, PointerId};
use crate::callback::{Callbacks, Host, call};
use crate::geometry::ScreenPoint;
use crate::tree::{CameraId, Id, Tree};
use glam::Vec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::any::Any;

const SHORT_CLIMB: usize = 32;

/// The node that a pointer is on, and the nodes with handlers that it bubbles through.
#[derive(Clone)]
pub(super) struct Target {
    pub hit: Id,
    pub camera: CameraId,
    /// Innermost first, and never empty.
    pub path: SmallVec<[Id; 4]>,
}

/// Whether the node has a handler for any of `gestures` that may be called now.
pub(super) fn handles(tree: &Tree, callbacks: &Callbacks, node: Id, gestures: &[Gesture]) -> bool {
    gestures
        .iter()
        .flat_map(|gesture| callbacks.of(node, gesture.topic()))
        .any(|id| callbacks.is_listening(id, tree))
}

impl Target {
    /// The topmost node under `point` that has a handler, or an ancestor with one.
    ///
    /// A node that only passes the pointer up to an ancestor does not hide that ancestor's other
    /// descendants, so scenery never blocks a button just because the root listens too.
    pub fn find(tree: &Tree, callbacks: &Callbacks, point: ScreenPoint) -> Option<Self> {
        if !Gesture::ALL.iter().any(|gesture| callbacks.any_on(gesture.topic())) {
            return None;
        }
        let listens =
            |&node: &Id| tree.is_watched(node) && handles(tree, callbacks, node, &Gesture::ALL);
        let lineage = |node: Id| std::iter::successors(Some(node), |&below| tree.parent(below));
        // Long climbs are remembered, or a deep chain of overlapping nodes would take quadratic time.
        let mut known: FxHashMap<Id, Option<Id>> = FxHashMap::default();
        let mut best: Option<(Id, CameraId, Id)> = None;
        tree.with_hits_on_screen(point, |hits| {
            for hit in hits {
                let climbed = lineage(hit.node)
                    .take_while(|node| !listens(node) && !known.contains_key(node));
                let (steps, last) =
                    climbed.fold((0, None), |(steps, _), node| (steps + 1, Some(node)));
                let top = last.map_or(Some(hit.node), |last| tree.parent(last));
                let listener = top.and_then(|top| known.get(&top).copied().unwrap_or(Some(top)));
                if steps > SHORT_CLIMB {
                    known.extend(lineage(hit.node).take(steps).map(|node| (node, listener)));
                }
                let Some(listener) = listener else { continue };
                if best.is_none_or(|(.., outer)| tree.is_ancestor_of(outer, listener)) {
                    best = Some((hit.node, hit.camera, listener));
                }
                if best.is_some_and(|(.., listener)| listener == hit.node) {
                    break;
                }
            }
        });
        // The root has no size, but its handlers are for anywhere in the design area.
        let (view, root) = (tree.view(), tree.root());
        let is_in_view = view.pixels_of(view.visible_rect()).contains(point.to_vec2());
        let anywhere = (is_in_view && tree.is_shown(root) && listens(&root))
            .then(|| (root, tree.camera_at(point).unwrap_or(CameraId::MAIN), root));
        let (hit, camera, listener) = best.or(anywhere)?;
        Some(Self { hit, camera, path: lineage(listener).filter(listens).collect() })
    }

    /// The innermost node on the path that handles any of `gestures`.
    pub fn first_handling(&self, host: &mut dyn Host, gestures: &[Gesture]) -> Option<Id> {
        let (tree, callbacks) = host.registry();
        self.path.iter().copied().find(|&node| handles(tree, callbacks, node, gestures))
    }
}

/// One happening, to be told to a target's nodes.
#[derive(Clone, Copy)]
pub(super) struct Report<'a> {
    pub target: &'a Target,
    pub id: PointerId,
    pub screen: ScreenPoint,
    /// Where `delta` is measured from.
    pub from: ScreenPoint,
    pub cancelled: bool,
}

impl<'a> Report<'a> {
    pub fn new(target: &'a Target, id: PointerId, screen: ScreenPoint) -> Self {
        Self { target, id, screen, from: screen, cancelled: false }
    }

    /// Goes up the path until a handler stops it, and returns how many nodes it reached.
    pub fn bubble<A: Any>(
        self,
        host: &mut dyn Host,
        gesture: Gesture,
        argument: impl Fn(Pointer) -> A,
    ) -> usize {
        let path = &self.target.path;
        let stop = path.iter().position(|&node| self.tell(host, node, gesture, &argument));
        let reached = stop.map_or(path.len(), |at| at + 1);
        if let Some(press) = &mut host.registry().1.last_press
            && matches!(gesture, Gesture::Press | Gesture::Tap)
        {
            press.reached.extend_from_slice(&path[..reached]);
            press.reached.retain(|node| !path[reached..].contains(node));
            // What the hit node's ancestors hear counts as its own.
            press.reached.push(self.target.hit);
            press.swallower = stop.map(|at| path[at]).or(press.swallower);
        }
        reached
    }

    /// Calls one node's handlers, and returns whether one of them stopped the event.
    pub fn tell<A: Any>(
        self,
        host: &mut dyn Host,
        node: Id,
        gesture: Gesture,
        argument: impl Fn(Pointer) -> A,
    ) -> bool {
        // What has begun must be seen to end, even by a node that has been paused since.
        let closes = matches!(gesture, Gesture::Release | Gesture::Drop | Gesture::HoverOut);
        let mut is_stopped = false;
        for id in host.registry().1.of(node, gesture.topic()).collect::<SmallVec<[_; 4]>>() {
            let (tree, callbacks) = host.registry();
            if callbacks.is_listening(id, tree)
                || closes && callbacks.is_enabled(id) && tree.contains(node)
            {
                let pointer = self.pointer(tree, node);
                is_stopped |= call(host, id, &argument(pointer));
            }
        }
        is_stopped
    }

    fn pointer(self, tree: &Tree, node: Id) -> Pointer {
        let eye = tree.eye(self.target.camera);
        Pointer {
            node,
            target: self.target.hit,
            id: self.id,
            screen: self.screen,
            gl: tree.view().convert_to_gl(self.screen),
            world: eye.world(self.screen),
            local: eye.local(node, self.screen).unwrap_or(Vec2::ZERO),
            delta: eye.world_offset(self.from, self.screen),
            camera: self.target.camera,
            cancelled: self.cancelled || tree.is_paused(node),
        }
    }
}
