//! An effect in a scene file: what differs from its own file, or else from the default.

use super::{Burst, Orbit, ParticleEffect, ParticlePicture, Placement, Varied};
use crate::assets::limits::MAX_PARTICLES;
use crate::assets::{Loader, Namer, SpriteFrame, Storable, WrittenFrame, is_default};
use crate::error::Cause;
use crate::geometry::{BlendMode, Color};
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field that may be left out. Unlike an `Option`, it can tell that from a given `None`.
struct Given<T>(Option<T>);

impl<T> Given<T> {
    fn is_left_out(&self) -> bool {
        self.0.is_none()
    }
}

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Serialize> Serialize for Given<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_unit(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

macro_rules! written_effect {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(rename = "ParticleEffect", default, deny_unknown_fields)]
        pub(crate) struct WrittenEffect {
            #[serde(skip_serializing_if = "is_default")]
            file: Option<String>,
            #[serde(skip_serializing_if = "is_default")]
            picture: Option<ParticlePicture>,
            #[serde(skip_serializing_if = "is_default")]
            frame: Option<WrittenFrame>,
            $(#[serde(skip_serializing_if = "Given::is_left_out")] $field: Given<$type>,)*
        }

        impl WrittenEffect {
            /// With neither a file nor a picture.
            fn difference(effect: &ParticleEffect, base: &ParticleEffect) -> Self {
                let ParticleEffect { file: _, picture: _, $($field),* } = effect;
                Self {
                    $($field: Given((*$field != base.$field).then(|| Clone::clone($field))),)*
                    ..Self::default()
                }
            }

            fn apply_to(self, effect: &mut ParticleEffect) {
                $(if let Some(value) = self.$field.0 { effect.$field = value; })*
            }
        }
    };
}

written_effect! {
    max_particles: u32,
    rate: f32,
    duration: Option<f32>,
    bursts: Vec<Burst>,
    life: Varied<f32>,
    spread: Vec2,
    direction: Varied<f32>,
    speed: Varied<f32>,
    gravity: Vec2,
    radial_acceleration: Varied<f32>,
    tangential_acceleration: Varied<f32>,
    drag: f32,
    orbit: Option<Orbit>,
    start_size: Varied<f32>,
    end_size: Option<Varied<f32>>,
    start_rotation: Varied<f32>,
    end_rotation: Varied<f32>,
    faces_direction: bool,
    start_color: Varied<Color>,
    end_color: Varied<Color>,
    fade_in: f32,
    placement: Placement,
    blend: BlendMode,
    position: Vec2,
}

impl Storable for ParticleEffect {
    type Written = WrittenEffect;

    fn write(&self, namer: &Namer) -> Result<WrittenEffect, Cause> {
        let default = Self::default();
        let (base, base_picture) = match &self.file {
            Some(file) => (file.settings(), file.picture()),
            None => (&default, Some(ParticlePicture::default())),
        };
        let mut written = WrittenEffect::difference(self, base);
        written.max_particles.0 = written.max_particles.0.map(|count| count.min(MAX_PARTICLES));
        written.file = self.file.as_ref().map(|file| namer.name(file.path()));
        match &self.picture {
            picture if Some(picture) == base_picture.as_ref() => {}
            ParticlePicture::Frame(frame) => written.frame = Some(frame.write(namer)?),
            built_in => written.picture = Some(built_in.clone()),
        }
        Ok(written)
    }

    fn read(mut written: WrittenEffect, loader: &Loader) -> Result<Self, Cause> {
        let loaded = written.file.as_ref().map(|name| loader.load::<Self>(name));
        let mut effect = loaded.transpose()?.unwrap_or_default();
        match (written.picture.take(), written.frame.take()) {
            (Some(_), Some(_)) => return Err("expected `picture` or `frame`, but not both".into()),
            (Some(picture), None) => effect.picture = picture,
            (None, Some(frame)) => effect.picture = SpriteFrame::read(frame, loader)?.into(),
            (None, None) => {}
        }
        if let Some(count) = written.max_particles.0.filter(|&count| count > MAX_PARTICLES) {
            return Err(
                format!("`max_particles` is {count}, but must be 0 to {MAX_PARTICLES}").into()
            );
        }
        written.apply_to(&mut effect);
        Ok(effect)
    }
}
