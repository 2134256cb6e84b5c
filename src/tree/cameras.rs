//! A tree's cameras, and the passes that they make of a frame.

use super::layer::{Lens, Plane};
use super::{Camera, Flags, Id, Layer, Mask, Slot, Tree};
use crate::geometry::{Color, Rect, ScreenPoint, View, WorldPoint};
use glam::DAffine2;

/// Names one of a tree's cameras.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CameraId(u32);

impl CameraId {
    /// The camera that every tree has.
    pub const MAIN: Self = Self(0);
}

pub(super) struct Cameras {
    /// Back to front; the main one is first.
    list: Vec<(CameraId, Camera)>,
    made: u32,
}

impl Cameras {
    pub fn new(view: &View) -> Self {
        let main = Camera::looking_at(WorldPoint::from_vec2(view.center()));
        Self { list: vec![(CameraId::MAIN, main)], made: 0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(CameraId, Camera)> {
        self.list.iter()
    }

    #[track_caller]
    fn position(&self, id: CameraId) -> usize {
        match self.list.iter().position(|(other, _)| *other == id) {
            Some(position) => position,
            None => panic!("{id:?} has been removed, or belongs to another scene"),
        }
    }
}

/// One plane of the scene through one lens, in one part of the window.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// The main one for a screen plane.
    pub camera: CameraId,
    pub plane: Plane,
    pub lens: Lens,
    pub pixels: Rect,
    pub pixel_snap: bool,
    pub background: Option<Color>,
}

impl Tree {
    /// How GL space lies in the window.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Tells a tree that is used on its own about a new window size or design. A camera that
    /// still looks at the middle of the design area keeps doing so.
    pub fn set_view(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        let main = self.camera_mut();
        if main.position.to_vec2() == old.center() {
            main.position = WorldPoint::from_vec2(view.center());
        }
        self.note_view_changed();
    }

    /// The main camera. At first it shows the world as GL space.
    pub fn camera(&self) -> &Camera {
        &self.cameras.list[0].1
    }

    /// The main camera.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self[CameraId::MAIN]
    }

    /// Every camera, back to front.
    pub fn cameras(&self) -> Vec<CameraId> {
        self.cameras.iter().map(|(id, _)| *id).collect()
    }

    /// Adds a camera that draws over those before it. Reach it again as `tree[id]`.
    pub fn add_camera(&mut self, camera: Camera) -> CameraId {
        self.cameras.made += 1;
        let id = CameraId(self.cameras.made);
        self.cameras.list.push((id, camera));
        id
    }

    /// Removes a camera, if it is still there.
    ///
    /// # Panics
    /// If it is the main one; clear its `active` instead.
    #[track_caller]
    pub fn remove_camera(&mut self, id: CameraId) {
        assert!(id != CameraId::MAIN, "the main camera cannot be removed; set `active` to false");
        self.cameras.list.retain(|(other, _)| *other != id);
    }

    /// The frontmost active camera whose viewport holds `point`.
    pub fn camera_at(&self, point: ScreenPoint) -> Option<CameraId> {
        let holds =
            |pass: &Pass| pass.plane == Plane::World && pass.pixels.contains(point.to_vec2());
        self.passes().rev().find(holds).map(|pass| pass.camera)
    }

    /// The world point shown at `point`, by the camera there or else the main one.
    pub fn screen_to_world(&self, point: ScreenPoint) -> WorldPoint {
        self.screen_to_world_through(self.camera_at(point).unwrap_or(CameraId::MAIN), point)
    }

    /// The world point that a camera shows, or would show, at `point`. A camera with no zoom
    /// shows only its own position.
    #[track_caller]
    pub fn screen_to_world_through(&self, camera: CameraId, point: ScreenPoint) -> WorldPoint {
        let to_world = crate::geometry::invert(&self[camera].lens(&self.view).from_world);
        to_world.map_or(self[camera].position, |inverse| {
            WorldPoint::rounded(inverse.transform_point2(point.precise()))
        })
    }

    /// Where the main camera shows a world point.
    pub fn world_to_screen(&self, point: impl Into<WorldPoint>) -> ScreenPoint {
        self.world_to_screen_through(CameraId::MAIN, point)
    }

    /// Where a camera shows, or would show, a world point.
    #[track_caller]
    pub fn world_to_screen_through(
        &self,
        camera: CameraId,
        point: impl Into<WorldPoint>,
    ) -> ScreenPoint {
        ScreenPoint::rounded(
            self[camera].lens(&self.view).from_world.transform_point2(point.into().precise()),
        )
    }

    /// The box around the part of the world that a camera shows.
    #[track_caller]
    pub fn visible_world_rect(&self, camera: CameraId) -> Rect {
        let in_world = |corner| {
            self.screen_to_world_through(camera, self.view.convert_to_ui(corner)).to_vec2()
        };
        Rect::around(self[camera].area(&self.view).corners().map(in_world))
    }

    /// The node's own camera mask; `None` if it takes its parent's.
    #[track_caller]
    pub fn camera_mask<T>(&self, id: Id<T>) -> Option<Mask> {
        self.own_camera_mask(self.slot(id))
    }

    /// Shows a node, and those descendants that have no mask of their own, only to cameras whose
    /// [`mask`](Camera::mask) shares a group with this one.
    #[track_caller]
    pub fn set_camera_mask<T>(&mut self, id: Id<T>, mask: Option<Mask>) {
        let slot = self.slot(id);
        self.extras_mut(slot).camera_mask = mask;
        self.flags[slot].set(Flags::CAMERA_MASK, mask.is_some());
    }

    #[inline]
    pub(super) fn own_camera_mask(&self, slot: Slot) -> Option<Mask> {
        self.flags[slot].contains(Flags::CAMERA_MASK).then(|| self.extras(slot)?.camera_mask)?
    }

    /// Back to front.
    pub(super) fn passes(&self) -> impl DoubleEndedIterator<Item = Pass> {
        let screen = |plane| {
            let is_fixed = |&slot: &Slot| {
                self.family(slot).is_some_and(|family| family.layer == Layer::Screen)
            };
            self.layers.iter().any(is_fixed).then(|| Pass {
                camera: CameraId::MAIN,
                plane,
                lens: Lens { mask: None, ..self.camera().lens(&self.view) },
                pixels: self.view.pixels_of(self.view.visible_rect()),
                pixel_snap: self.camera().pixel_snap,
                background: None,
            })
        };
        let worlds =
            self.cameras.list.iter().filter(|(_, camera)| camera.active).map(|(id, camera)| Pass {
                camera: *id,
                plane: Plane::World,
                lens: camera.lens(&self.view),
                pixels: self.view.pixels_of(camera.area(&self.view)),
                pixel_snap: camera.pixel_snap,
                background: camera.background,
            });
        screen(Plane::Backdrop).into_iter().chain(worlds).chain(screen(Plane::Overlay))
    }

    /// Maps the scene to the world, with layers where the main camera shows them.
    #[inline]
    pub(super) fn world_lens(&self) -> Lens {
        let mut lens = Lens {
            from_world: DAffine2::IDENTITY,
            from_gl: DAffine2::IDENTITY,
            travel: Default::default(),
            center: Default::default(),
            mask: None,
        };
        if !self.layers.is_empty() {
            let main = self.camera().lens(&self.view);
            (lens.from_gl, lens.travel) = (main.from_world.inverse() * main.from_gl, main.travel);
            lens.center = main.center;
        }
        lens
    }

    pub(super) fn has_camera(&self, id: CameraId) -> bool {
        self.cameras.list.iter().any(|(other, _)| *other == id)
    }

    pub(super) fn advance_cameras(&mut self, dt: f32) {
        self.move_cameras(|camera, view, target| camera.advance(view, target, dt));
    }

    /// `step` is told where the node is that the camera follows.
    pub(super) fn move_cameras(&mut self, step: impl Fn(&mut Camera, &View, Option<WorldPoint>)) {
        let view = self.view;
        for position in 0..self.cameras.list.len() {
            let (id, ref camera) = self.cameras.list[position];
            let target = camera
                .follow
                .map(|follow| follow.target)
                .filter(|&target| self.is_in_scene(target));
            let target = target.map(|target| self.world_position(target));
            step(&mut self[id], &view, target);
        }
    }
}

impl std::ops::Index<CameraId> for Tree {
    type Output = Camera;

    #[track_caller]
    fn index(&self, id: CameraId) -> &Camera {
        &self.cameras.list[self.cameras.position(id)].1
    }
}

impl std::ops::IndexMut<CameraId> for Tree {
    #[track_caller]
    fn index_mut(&mut self, id: CameraId) -> &mut Camera {
        let position = self.cameras.position(id);
        if !self.layers.is_empty() {
            self.changes.get_mut().epoch += 1;
        }
        &mut self.cameras.list[position].1
    }
}
