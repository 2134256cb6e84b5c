use super::layer::Lens;
use super::{Filter, Id};
use crate::geometry::{Color, Rect, View, WorldPoint, heading, rotation_matrix, widen};
use glam::{DAffine2, DVec2, Vec2};
use std::ops::{BitOr, Not};

/// A set of up to 32 groups, for choosing what a camera sees or a query finds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(transparent)]
pub struct Mask(pub u32);

impl Mask {
    /// No group.
    pub const NONE: Self = Self(0);
    /// Every group.
    pub const ALL: Self = Self(u32::MAX);
    /// Group 0: the camera mask of a node that neither has nor inherits one.
    pub const DEFAULT: Self = Self::bit(0);

    /// Only group `index`, from 0 to 31.
    #[track_caller]
    pub const fn bit(index: u32) -> Self {
        assert!(index < 32, "a mask has groups 0 to 31");
        Self(1 << index)
    }

    /// Whether the two have a group in common.
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// How a [`Camera`] keeps a node in view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Follow {
    /// The node whose anchor is followed. The camera stays put while it is out of the scene.
    pub target: Id,
    /// Seconds in which the camera closes half of the gap. Zero keeps up exactly.
    pub smoothing: f32,
    /// The size, in world units, of a box around the middle in which the target moves freely.
    pub dead_zone: Vec2,
    /// Looks at a point this far from the target, in world units.
    pub offset: Vec2,
}

impl Follow {
    /// Keeps `target` exactly in the middle.
    pub fn new<T>(target: Id<T>) -> Self {
        Self { target: target.untyped(), smoothing: 0.0, dead_zone: Vec2::ZERO, offset: Vec2::ZERO }
    }

    /// Sets [`smoothing`](Self#structfield.smoothing).
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// Sets [`dead_zone`](Self#structfield.dead_zone).
    pub fn dead_zone(self, width: f32, height: f32) -> Self {
        Self { dead_zone: Vec2::new(width, height), ..self }
    }

    /// Sets [`offset`](Self#structfield.offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }
}

/// Shows a part of the world in a part of the window.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// The world point at the middle of the viewport.
    pub position: WorldPoint,
    /// At 2, things look twice as large.
    pub zoom: f32,
    /// Clockwise degrees; the world seems to turn the other way.
    pub rotation: f32,
    /// Where it draws, in fractions of the [visible rectangle](View::visible_rect), y up.
    pub viewport: Rect,
    /// It sees the nodes whose [camera mask](super::Tree::set_camera_mask) shares a group with this.
    pub mask: Mask,
    /// Fills the viewport first, and keeps input from what it covers. A minimap wants one.
    pub background: Option<Color>,
    /// Puts the camera and every sprite's corners on whole pixels, so pixel art does not shimmer.
    pub pixel_snap: bool,
    /// A part of the world that it never looks out of. One smaller than the view is centred.
    pub limits: Option<Rect>,
    /// Moves `position` after each frame's updates.
    pub follow: Option<Follow>,
    /// Applied in turn to all that it shows, with its background; screen layers are left alone.
    /// The hindmost camera's picture includes the scene's background.
    pub filters: Vec<Filter>,
    /// An inactive camera neither draws nor takes input.
    pub active: bool,
    /// What rounding `position` lost. Far out, that is more than a smooth follow moves in a frame.
    remainder: Option<(WorldPoint, DVec2)>,
    shake: Option<Shake>,
    /// A new camera starts on its target, rather than fly in from afar.
    is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Shake {
    strength: f32,
    duration: f32,
    elapsed: f32,
}

impl Camera {
    /// A camera that fills the view and sees everything.
    pub fn looking_at(position: impl Into<WorldPoint>) -> Self {
        Self {
            position: position.into(),
            zoom: 1.0,
            rotation: 0.0,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            mask: Mask::ALL,
            background: None,
            pixel_snap: false,
            limits: None,
            follow: None,
            filters: Vec::new(),
            active: true,
            remainder: None,
            shake: None,
            is_new: true,
        }
    }

    /// Shakes the picture by up to `strength` design units, dying away over `seconds`. It leaves
    /// `position` alone, and a stronger shake that is under way goes on instead.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        let current = self.shake.map_or(0.0, Shake::amplitude);
        if seconds > 0.0 && strength.is_finite() && strength >= current {
            self.shake = Some(Shake { strength, duration: seconds, elapsed: 0.0 });
        }
    }

    /// The viewport in GL space.
    pub(super) fn area(&self, view: &View) -> Rect {
        let visible = view.visible_rect();
        Rect::from_corners(visible.point_at(self.viewport.min), visible.point_at(self.viewport.max))
    }

    /// Turns and zooms world directions into GL ones.
    fn orientation(&self) -> DAffine2 {
        widen(rotation_matrix(-self.rotation, -self.rotation) * self.zoom, DVec2::ZERO)
    }

    /// `position`, within the limits.
    fn center(&self, view: &View) -> DVec2 {
        let remainder = self.remainder.filter(|(at, _)| *at == self.position).unwrap_or_default().1;
        let center = self.position.precise() + remainder;
        let Some(limits) = self.limits else { return center };
        limits.confine(
            center,
            self.orientation().matrix2.inverse().abs() * self.area(view).size().as_dvec2(),
        )
    }

    /// Maps the scene to the screen.
    pub(super) fn lens(&self, view: &View) -> Lens {
        let (center, from_gl) = (self.center(view), view.gl_to_screen());
        let mut to_gl = self.orientation();
        let jolt = self.shake.map_or(Vec2::ZERO, Shake::offset);
        to_gl.translation = (self.area(view).center() + jolt).as_dvec2() - to_gl.matrix2 * center;
        let mut from_world = from_gl * to_gl;
        if self.pixel_snap {
            from_world.translation = from_world.translation.round();
        }
        Lens {
            from_world,
            from_gl,
            travel: center - view.center().as_dvec2(),
            center: Some(center),
            mask: Some(self.mask),
        }
    }

    /// `target` is where the followed node is, if there is one.
    pub(super) fn advance(&mut self, view: &View, target: Option<WorldPoint>, dt: f32) {
        self.shake = self.shake.map(|shake| Shake { elapsed: shake.elapsed + dt, ..shake });
        self.shake.take_if(|shake| shake.elapsed >= shake.duration);
        self.aim(view, target, dt);
        self.is_new = false;
    }

    pub(super) fn aim(&mut self, view: &View, target: Option<WorldPoint>, dt: f32) {
        if let (Some(follow), Some(target)) = (self.follow, target) {
            let center = self.center(view);
            let gap = (target + follow.offset).precise() - center;
            let dead_zone = if self.is_new { Vec2::ZERO } else { follow.dead_zone };
            let slack = dead_zone.abs().as_dvec2() / 2.0;
            let left = if follow.smoothing > 0.0 && !self.is_new {
                f64::from(-dt / follow.smoothing).exp2()
            } else {
                0.0
            };
            self.move_to(center + (gap - gap.max(-slack).min(slack)) * (1.0 - left));
        }
        if self.limits.is_some() {
            self.move_to(self.center(view));
        }
    }

    fn move_to(&mut self, center: DVec2) {
        if center.is_finite() {
            self.position = WorldPoint::rounded(center);
            self.remainder = Some((self.position, center - self.position.precise()));
        }
    }
}

impl Shake {
    fn amplitude(self) -> f32 {
        self.strength * (1.0 - self.elapsed / self.duration).powi(2)
    }

    /// Sines with no common period look random, and use up none of the game's random numbers.
    fn offset(self) -> Vec2 {
        let wave = |hertz: f32| heading(360.0 * hertz * self.elapsed).y;
        Vec2::new(wave(11.3) + wave(23.9), wave(13.7) - wave(19.1)) * (self.amplitude() / 2.0)
    }
}
