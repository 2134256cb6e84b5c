//! Drawing what the last fixed step moved part of the way from where it was.

use super::marks::Marks;
use super::{Camera, CameraId, FamilyId, Id, Node, Slot, Tree};
use crate::geometry::{WorldPoint, wrap_degrees};
use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    position: Vec2,
    scale: Vec2,
    rotation: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Node(Id, Option<FamilyId>),
    Camera(CameraId),
}

#[derive(Clone, Copy)]
struct Stride {
    mover: Mover,
    from: Pose,
    to: Pose,
}

#[derive(Default)]
pub(super) struct Motion {
    is_recording: bool,
    /// The nodes that the running step has touched.
    seen: Marks,
    strides: Vec<Stride>,
    jumpers: Vec<Id>,
    /// The true poses, while drawn ones stand in for them.
    displaced: Vec<(Mover, Pose)>,
}

impl Motion {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Returns whether the running step had not touched this node yet.
    pub fn see(&mut self, slot: Slot) -> bool {
        self.seen.make_room_for(slot);
        self.seen.insert(slot)
    }
}

impl Pose {
    fn of(node: &Node) -> Self {
        Self { position: node.position, scale: node.scale, rotation: node.rotation }
    }

    fn of_camera(camera: &Camera) -> Self {
        Self {
            position: camera.position.to_vec2(),
            scale: Vec2::splat(camera.zoom),
            rotation: camera.rotation,
        }
    }
}

impl Stride {
    /// What has been changed since the step is drawn as it is now.
    fn drawn(&self, now: Pose, fraction: f32) -> Pose {
        let Self { from, to, .. } = *self;
        // A sprite that is mirrored to face the other way must not be seen to fold up.
        let scales = now.scale == to.scale && (from.scale * to.scale).min_element() >= 0.0;
        Pose {
            position: if now.position == to.position {
                to.position.lerp(from.position, 1.0 - fraction)
            } else {
                now.position
            },
            scale: if scales { to.scale.lerp(from.scale, 1.0 - fraction) } else { now.scale },
            rotation: now.rotation
                + if now.rotation == to.rotation {
                    wrap_degrees(from.rotation - to.rotation) * (1.0 - fraction)
                } else {
                    0.0
                },
        }
    }
}

impl Tree {
    /// Draws a node where the running fixed step leaves it, rather than on its way there. Call it
    /// from that step when the node teleports.
    pub fn skip_interpolation<T>(&mut self, id: Id<T>) {
        if self.motion.is_recording {
            self.motion.jumpers.push(id.untyped());
        }
    }

    #[cold]
    pub(super) fn remember_pose(&mut self, slot: Slot) {
        if self.motion.see(slot) {
            let pose = Pose::of(self.node(slot));
            self.motion.strides.push(Stride {
                mover: Mover::Node(self.id_of(slot), self.parents[slot]),
                from: pose,
                to: pose,
            });
        }
    }

    pub(crate) fn begin_fixed_step(&mut self) {
        self.motion.strides.clear();
        self.motion.is_recording = true;
        for (id, camera) in self.cameras.iter() {
            let pose = Pose::of_camera(camera);
            self.motion.strides.push(Stride { mover: Mover::Camera(*id), from: pose, to: pose });
        }
    }

    pub(crate) fn end_fixed_step(&mut self) {
        let mut motion = std::mem::take(&mut self.motion);
        motion.is_recording = false;
        motion.seen.clear();
        while let Some(jumper) = motion.jumpers.pop() {
            motion.see(jumper.slot);
        }
        let mut strides = std::mem::take(&mut motion.strides);
        strides.retain_mut(|stride| {
            stride.to = self.pose(stride.mover).unwrap_or(stride.from);
            stride.to != stride.from
                && !matches!(stride.mover, Mover::Node(id, _) if !motion.see(id.slot))
        });
        motion.seen.clear();
        self.motion = Motion { strides, ..motion };
    }

    /// Puts what the last fixed step moved a `fraction` of the way along, until
    /// [`restore_poses`](Self::restore_poses).
    pub(crate) fn show_poses_at(&mut self, fraction: f32) {
        for index in 0..self.motion.strides.len() {
            let stride = self.motion.strides[index];
            if let Some(now) = self.pose(stride.mover) {
                self.motion.displaced.push((stride.mover, now));
                self.set_pose(stride.mover, stride.drawn(now, fraction));
            }
        }
    }

    pub(crate) fn restore_poses(&mut self) {
        while let Some((mover, pose)) = self.motion.displaced.pop() {
            self.set_pose(mover, pose);
        }
    }

    /// `None` for what is gone, for a node that is in another parent's space by now, and for a
    /// camera that is moved by following.
    fn pose(&self, mover: Mover) -> Option<Pose> {
        match mover {
            Mover::Node(id, parent) => {
                self.get(id).filter(|_| self.parents[id.slot] == parent).map(Pose::of)
            }
            Mover::Camera(id) => (self.has_camera(id) && self[id].follow.is_none())
                .then(|| Pose::of_camera(&self[id])),
        }
    }

    fn set_pose(&mut self, mover: Mover, Pose { position, scale, rotation }: Pose) {
        match mover {
            Mover::Node(id, _) => {
                let node = self.node_mut(id.slot);
                (node.position, node.scale, node.rotation) = (position, scale, rotation);
            }
            Mover::Camera(id) => {
                let camera = &mut self[id];
                (camera.position, camera.zoom, camera.rotation) =
                    (WorldPoint::from_vec2(position), scale.x, rotation);
            }
        }
    }
}
