use super::EffectFile;
use crate::assets::SpriteFrame;
use crate::geometry::{BlendMode, Color};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Everything about what an [`Emitter`](crate::Emitter) emits. Lengths are in the emitter's own
/// space, and angles are clockwise degrees.
///
/// Start from a preset, a [file](crate::Assets::particles) or the default, which is a white spray:
///
/// ```
/// use nucifera::prelude::*;
///
/// let torch = ParticleEffect { start_size: vary(24.0, 6.0), ..ParticleEffect::fire() };
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ParticleEffect {
    /// None is born while this many are alive. More than [`MAX_PARTICLES`](crate::MAX_PARTICLES)
    /// counts as that.
    #[doc(alias = "totalParticles")]
    pub max_particles: u32,
    /// Births a second. With infinity, each particle is replaced as it dies.
    #[doc(alias = "emissionRate")]
    pub rate: f32,
    /// For how long it emits, bursts included. `None` is until it is stopped.
    pub duration: Option<f32>,
    /// Births besides those of `rate`.
    pub bursts: Vec<Burst>,
    /// Seconds, up to a day.
    pub life: Varied<f32>,
    /// How far to either side of the emitter, on each axis, a particle may be born.
    #[doc(alias = "posVar")]
    pub spread: Vec2,
    /// Which way a particle sets off: 0 is right and -90 is up.
    #[doc(alias = "angle")]
    pub direction: Varied<f32>,
    /// Units a second, at birth.
    pub speed: Varied<f32>,
    /// Units a second, each second. A change also reaches the particles that are alive.
    pub gravity: Vec2,
    /// Away from where the emitter was at the particle's birth.
    #[doc(alias = "radialAccel")]
    pub radial_acceleration: Varied<f32>,
    /// Clockwise about that point.
    #[doc(alias = "tangentialAccel")]
    pub tangential_acceleration: Varied<f32>,
    /// Slows particles down: at 1, to about a third of their speed in a second.
    pub drag: f32,
    /// cocos2d's radius mode, which takes the place of spread, speed, accelerations and drag.
    #[doc(alias = "emitterMode")]
    pub orbit: Option<Orbit>,
    /// The side of the square that the picture is stretched over.
    pub start_size: Varied<f32>,
    /// `None` keeps the size that a particle was born with.
    pub end_size: Option<Varied<f32>>,
    /// How far the picture is turned at birth.
    #[doc(alias = "startSpin")]
    pub start_rotation: Varied<f32>,
    /// How far it is turned at death.
    #[doc(alias = "endSpin")]
    pub end_rotation: Varied<f32>,
    /// Starts each picture with its right side facing the way it sets off. It still turns by the
    /// difference between the two rotations.
    #[doc(alias = "rotationIsDir")]
    pub faces_direction: bool,
    /// Each channel varies by itself.
    pub start_color: Varied<Color>,
    /// The colour at death.
    pub end_color: Varied<Color>,
    /// The fraction of its life over which a particle comes into view.
    pub fade_in: f32,
    /// What becomes of particles when the emitter moves.
    #[doc(alias = "positionType")]
    pub placement: Placement,
    /// What a particle looks like.
    #[doc(alias = "texture")]
    pub picture: ParticlePicture,
    /// The blend mode that a new emitter's node starts with.
    pub blend: BlendMode,
    /// The position that a new emitter's node starts with.
    #[doc(alias = "sourcePosition")]
    pub position: Vec2,
    /// The file that it was loaded from. A scene file names that, and lists what differs from it.
    #[serde(skip)]
    pub file: Option<EffectFile>,
}

impl Default for ParticleEffect {
    fn default() -> Self {
        Self {
            max_particles: 10_000,
            rate: 50.0,
            duration: None,
            bursts: Vec::new(),
            life: 1.0.into(),
            spread: Vec2::ZERO,
            direction: vary(-90.0, 180.0),
            speed: 100.0.into(),
            gravity: Vec2::ZERO,
            radial_acceleration: 0.0.into(),
            tangential_acceleration: 0.0.into(),
            drag: 0.0,
            orbit: None,
            start_size: 16.0.into(),
            end_size: None,
            start_rotation: 0.0.into(),
            end_rotation: 0.0.into(),
            faces_direction: false,
            start_color: Color::WHITE.into(),
            end_color: Color::WHITE.with_alpha(0).into(),
            fade_in: 0.0,
            placement: Placement::default(),
            picture: ParticlePicture::default(),
            blend: BlendMode::Normal,
            position: Vec2::ZERO,
            file: None,
        }
    }
}

/// A value that each particle draws for itself. A plain number or colour converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Varied<T> {
    /// The middle of the range.
    pub value: T,
    /// How far the range reaches to either side.
    pub variance: T,
}

/// Anything from `value - variance` to `value + variance`, evenly.
pub const fn vary<T>(value: T, variance: T) -> Varied<T> {
    Varied { value, variance }
}

impl From<f32> for Varied<f32> {
    fn from(value: f32) -> Self {
        vary(value, 0.0)
    }
}

impl From<Color> for Varied<Color> {
    fn from(value: Color) -> Self {
        vary(value, Color::TRANSPARENT)
    }
}

/// Particles that are born at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    /// How many, if there is room.
    pub count: u32,
    /// Seconds after the emitter starts.
    pub delay: f32,
    /// Seconds until it comes again, and again. Less than 1/240 counts as that.
    pub interval: Option<f32>,
}

impl Burst {
    /// Once, as the emitter starts.
    pub const fn of(count: u32) -> Self {
        Self { count, delay: 0.0, interval: None }
    }

    /// Sets [`delay`](Self::delay).
    pub const fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets [`interval`](Self::interval).
    pub const fn every(self, interval: f32) -> Self {
        Self { interval: Some(interval), ..self }
    }
}

/// Circles about the emitter, each starting on the side that the effect's direction points to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orbit {
    /// The distance from the emitter at birth.
    #[doc(alias = "maxRadius")]
    pub start_radius: Varied<f32>,
    /// `None` keeps the radius that a particle was born with.
    #[doc(alias = "minRadius")]
    pub end_radius: Option<Varied<f32>>,
    /// Clockwise degrees a second.
    #[doc(alias = "rotatePerSecond")]
    pub turn_rate: Varied<f32>,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { start_radius: 100.0.into(), end_radius: None, turn_rate: 90.0.into() }
    }
}

/// The space in which particles, or a streak, stay behind when their node moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "PositionType")]
pub enum Placement {
    /// The world's, or that of the nearest parallax or screen [`Layer`](crate::Layer) around it.
    #[default]
    Free,
    /// Its parent's, so they go where the parent goes. Use it in a world that is scrolled by
    /// moving a node.
    Relative,
    /// Its own, so nothing stays behind.
    Grouped,
}

/// One of the white pictures that need no file, or any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ParticlePicture {
    /// A spot that fades from its middle.
    #[default]
    Glow,
    /// A circle with a slightly soft edge.
    Disc,
    /// A lumpy cloud.
    Puff,
    /// A thin line from left to right, brightest towards its right end.
    Streak,
    /// The whole square.
    Square,
    /// A texture or a frame of a sheet. Either converts to this.
    #[serde(skip)]
    Frame(SpriteFrame),
}

impl<F: Into<SpriteFrame>> From<F> for ParticlePicture {
    fn from(frame: F) -> Self {
        Self::Frame(frame.into())
    }
}
