//! What a player does, as the events that a window would send.

use super::Harness;
use crate::geometry::{ScreenPoint, WorldPoint};
use crate::input::{InputEvent, Key, KeyEvent, KeyState, Miss, MouseButton, Phase};
use crate::tree::{CameraId, Id, Tree};
use crate::{Error, Result};
use glam::{UVec2, Vec2};

/// How many frames a drag takes.
const DRAG_STEPS: u8 = 6;

/// A place to point at. A pair of numbers or a `Vec2` is in GL space, a [`WorldPoint`] is seen
/// through the main camera, and a node stands for the middle of its hit area.
pub trait Aim {
    /// Where that is on the screen.
    fn on_screen(self, tree: &Tree) -> ScreenPoint;
}

impl Aim for ScreenPoint {
    fn on_screen(self, _: &Tree) -> ScreenPoint {
        self
    }
}

impl Aim for Vec2 {
    fn on_screen(self, tree: &Tree) -> ScreenPoint {
        tree.view().convert_to_ui(self)
    }
}

impl Aim for (f32, f32) {
    fn on_screen(self, tree: &Tree) -> ScreenPoint {
        Vec2::from(self).on_screen(tree)
    }
}

impl Aim for WorldPoint {
    fn on_screen(self, tree: &Tree) -> ScreenPoint {
        tree.world_to_screen(self)
    }
}

impl<T> Aim for Id<T> {
    /// Through the first camera that shows it there. A node with no size stands for its first
    /// descendant that has one.
    #[track_caller]
    fn on_screen(self, tree: &Tree) -> ScreenPoint {
        let sized = |id: Id| Some((id, tree.hit_center(id)?));
        let inner =
            || tree.descendants(self).into_iter().filter(|&id| tree.is_shown(id)).find_map(sized);
        let (node, local) =
            sized(self.untyped()).or_else(inner).unwrap_or((self.untyped(), Vec2::ZERO));
        let through = |camera| tree.eye(camera).screen(node, local);
        let is_shown_at =
            |point: &ScreenPoint| tree.hits_on_screen(*point).iter().any(|hit| hit.node == node);
        tree.cameras().into_iter().map(through).find(is_shown_at).unwrap_or(through(CameraId::MAIN))
    }
}

/// Each of these plays at least one frame.
impl Harness {
    /// Moves the mouse.
    #[track_caller]
    pub fn move_mouse(&mut self, to: impl Aim) {
        self.send(InputEvent::MouseMoved(to.on_screen(self.tree())));
        self.step();
    }

    /// Moves the mouse and presses its left button.
    #[track_caller]
    pub fn press(&mut self, at: impl Aim) {
        self.send(InputEvent::MouseMoved(at.on_screen(self.tree())));
        self.send(InputEvent::MousePressed(MouseButton::Left));
        self.step();
    }

    /// Lets go of the left button.
    #[track_caller]
    pub fn release(&mut self) {
        self.send(InputEvent::MouseReleased(MouseButton::Left));
        self.step();
    }

    /// Presses, and releases in the next frame.
    #[doc(alias = "click")]
    #[track_caller]
    pub fn tap(&mut self, at: impl Aim) {
        self.press(at);
        self.release();
    }

    /// Taps the node with this name.
    ///
    /// # Errors
    /// With the reason, if there is no such node or a player's tap would not reach it: it is
    /// hidden, out of view, paused or covered by a node with handlers, or a transition is running.
    #[track_caller]
    pub fn tap_named(&mut self, name: &str) -> Result<()> {
        let refusal = |why: &str| Error::Check(format!("cannot tap \"{name}\": {why}"));
        if self.is_in_transition() {
            return Err(refusal("a transition between scenes is running"));
        }
        let (tree, callbacks) = self.director.registry();
        let node = tree.find(name).ok_or_else(|| refusal("no node in the scene has that name"))?;
        let point = node.on_screen(tree);
        match Miss::find(tree, callbacks, node, point) {
            // The game may be polling, and a listener may let this press by.
            None | Some(Miss::NoHandler | Miss::Swallowed(_)) => {}
            Some(miss) => return Err(refusal(&miss.explain(tree, node))),
        }
        self.tap(point);
        Ok(())
    }

    /// Presses, moves in a straight line over a tenth of a second, and releases.
    #[track_caller]
    pub fn drag(&mut self, from: impl Aim, to: impl Aim) {
        let (from, to) = (from.on_screen(self.tree()), to.on_screen(self.tree()));
        self.press(from);
        for left in (0..DRAG_STEPS).rev() {
            self.move_mouse(to + (from - to) * f32::from(left) / f32::from(DRAG_STEPS));
        }
        self.release();
    }

    /// Moves the mouse and turns its wheel by `lines`, positive away from the user.
    #[track_caller]
    pub fn scroll(&mut self, at: impl Aim, lines: f32) {
        self.send(InputEvent::MouseMoved(at.on_screen(self.tree())));
        self.send(InputEvent::Wheel(Vec2::Y * lines));
        self.step();
    }

    /// Puts down, moves, lifts or cancels a finger.
    #[track_caller]
    pub fn touch(&mut self, finger: u64, phase: Phase, at: impl Aim) {
        self.send(InputEvent::Touch { finger, phase, position: at.on_screen(self.tree()) });
        self.step();
    }

    /// Presses a key and keeps it down.
    #[track_caller]
    pub fn hold_key(&mut self, key: Key) {
        self.send(InputEvent::Key(KeyEvent { key, state: KeyState::Pressed }));
        self.step();
    }

    /// Lets go of a key.
    #[track_caller]
    pub fn release_key(&mut self, key: Key) {
        self.send(InputEvent::Key(KeyEvent { key, state: KeyState::Released }));
        self.step();
    }

    /// Presses a key, and releases it in the next frame.
    #[track_caller]
    pub fn press_key(&mut self, key: Key) {
        self.hold_key(key);
        self.release_key(key);
    }

    /// Resizes the window, in physical pixels.
    #[track_caller]
    pub fn resize(&mut self, width: u32, height: u32) {
        self.send(InputEvent::Resized {
            size: UVec2::new(width, height),
            scale_factor: self.tree().view().scale_factor(),
        });
        self.step();
    }

    /// Moves the window to a display of another density, keeping its logical size.
    #[track_caller]
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        let view = self.tree().view();
        let size =
            (view.window_size().as_vec2() * scale_factor / view.scale_factor()).round().as_uvec2();
        self.send(InputEvent::Resized { size, scale_factor });
        self.step();
    }
}
