//! Effects that need no art.

use super::{Burst, ParticleEffect, ParticlePicture, vary};
use crate::geometry::{BlendMode, Color};
use glam::vec2;

impl ParticleEffect {
    /// A campfire's flame, about 70 units wide and 160 high.
    #[doc(alias = "ParticleFire")]
    pub fn fire() -> Self {
        Self {
            rate: 150.0,
            life: vary(0.95, 0.3),
            spread: vec2(24.0, 5.0),
            direction: vary(-90.0, 12.0),
            speed: vary(50.0, 25.0),
            gravity: vec2(0.0, 270.0),
            radial_acceleration: vary(-70.0, 30.0),
            start_size: vary(62.0, 14.0),
            end_size: Some(vary(14.0, 8.0)),
            start_rotation: vary(0.0, 180.0),
            end_rotation: vary(0.0, 180.0),
            start_color: vary(Color::rgba(255, 120, 36, 170), Color::rgba(0, 24, 10, 30)),
            end_color: Color::rgba(230, 30, 6, 0).into(),
            fade_in: 0.12,
            picture: ParticlePicture::Puff,
            blend: BlendMode::Additive,
            ..Self::default()
        }
    }

    /// A grey plume, about 300 units high, that leans to the right.
    #[doc(alias = "ParticleSmoke")]
    pub fn smoke() -> Self {
        Self {
            rate: 16.0,
            life: vary(3.6, 0.8),
            spread: vec2(8.0, 4.0),
            direction: vary(-90.0, 10.0),
            speed: vary(70.0, 14.0),
            gravity: vec2(8.0, 2.0),
            start_size: vary(36.0, 10.0),
            end_size: Some(vary(170.0, 40.0)),
            start_rotation: vary(0.0, 180.0),
            end_rotation: vary(0.0, 180.0),
            start_color: vary(Color::rgba(110, 110, 116, 90), Color::rgba(0, 0, 0, 50)),
            end_color: Color::rgba(190, 190, 196, 0).into(),
            fade_in: 0.08,
            picture: ParticlePicture::Puff,
            ..Self::default()
        }
    }

    /// One fireball, about 280 units across, that is over in just more than a second.
    #[doc(alias = "ParticleExplosion")]
    pub fn explosion() -> Self {
        Self {
            rate: 0.0,
            bursts: vec![Burst::of(130)],
            life: vary(0.75, 0.4),
            spread: vec2(8.0, 8.0),
            speed: vary(340.0, 300.0),
            gravity: vec2(0.0, 70.0),
            drag: 5.0,
            start_size: vary(44.0, 26.0),
            end_size: Some(vary(70.0, 45.0)),
            start_rotation: vary(0.0, 180.0),
            end_rotation: vary(0.0, 180.0),
            start_color: vary(Color::rgba(255, 160, 60, 230), Color::rgba(0, 40, 20, 25)),
            end_color: Color::rgba(150, 16, 4, 0).into(),
            picture: ParticlePicture::Puff,
            blend: BlendMode::Additive,
            ..Self::default()
        }
    }

    /// Rain over an area of this size, which lies below the emitter and to both sides of it.
    #[doc(alias = "ParticleRain")]
    pub fn rain(width: f32, height: f32) -> Self {
        let (speed, slowest) = (900.0, 700.0);
        Self {
            rate: width * 0.4,
            life: (height / slowest).into(),
            spread: vec2(width / 2.0, 0.0),
            direction: vary(94.0, 1.0),
            speed: vary(speed, speed - slowest),
            start_size: vary(42.0, 14.0),
            faces_direction: true,
            start_color: vary(Color::rgba(185, 210, 255, 160), Color::rgba(0, 0, 0, 70)),
            end_color: Color::rgba(185, 210, 255, 90).into(),
            picture: ParticlePicture::Streak,
            ..Self::default()
        }
    }

    /// Snow over an area of this size, which lies below the emitter and to both sides of it. It
    /// takes a while to get down, unless the emitter is [prewarmed](crate::Emitter::prewarmed).
    #[doc(alias = "ParticleSnow")]
    pub fn snow(width: f32, height: f32) -> Self {
        let (speed, slowest) = (70.0, 45.0);
        Self {
            rate: width * 0.07,
            life: (height / slowest).into(),
            spread: vec2(width / 2.0, 0.0),
            direction: vary(90.0, 14.0),
            speed: vary(speed, speed - slowest),
            start_size: vary(10.0, 6.0),
            start_color: vary(Color::rgba(255, 255, 255, 235), Color::rgba(0, 0, 0, 40)),
            end_color: Color::rgba(230, 240, 255, 130).into(),
            fade_in: 0.02,
            ..Self::default()
        }
    }
}
