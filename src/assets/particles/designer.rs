//! Particle Designer's property lists. Their angles are anticlockwise, spins aside.

use super::blending::BlendFunction;
use super::{EffectFile, Orbit, ParticleEffect, Varied, vary};
use crate::Result;
use crate::assets::file::{Asset, AssetFile};
use crate::assets::limits::MAX_PARTICLES;
use crate::assets::picture::{decode, unwrapped};
use crate::assets::property_list::{self, Fields, required};
use crate::assets::{Assets, Texture};
use crate::error::Cause;
use crate::geometry::Color;
use base64::Engine;
use glam::{Vec2, Vec4};
use plist::Value;
use std::path::Path;

/// cocos2d-x emits for a whole frame before it first looks at the duration.
const LEAST_DURATION: f32 = 0.016;
/// As an end size, an end radius or a duration, it stands for none.
const UNSET: f32 = -1.0;

impl Assets {
    /// The effect in a Particle Designer plist. Its picture is the image that it names, or else the
    /// one that it holds.
    ///
    /// # Errors
    /// If the file or its image is not found or is malformed, or it asks for more than
    /// [`MAX_PARTICLES`](crate::MAX_PARTICLES).
    pub fn particles(&mut self, path: impl AsRef<Path>) -> Result<ParticleEffect> {
        self.load(path.as_ref())
    }
}

impl Asset for ParticleEffect {
    type Weak = Option<EffectFile>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let root = property_list::read(file)?;
        let fields = Fields(&root);
        let mut effect = Numbers(fields).effect()?;
        let blending = BlendFunction::read(fields)?;
        if blending.ignores_alpha() {
            for color in [&mut effect.start_color, &mut effect.end_color] {
                (color.value.a, color.variance.a) = (u8::MAX, 0);
            }
        }
        effect.blend = blending.mode();
        let texture = texture(file, fields, blending)?;
        let file = EffectFile::new(file.asked_name(), effect, texture.as_ref());
        Ok(file.effect(texture.map(Into::into).unwrap_or_default()))
    }

    fn downgrade(&self) -> Option<EffectFile> {
        self.file.as_ref()?.downgrade()
    }

    fn upgrade(weak: &Option<EffectFile>) -> Option<Self> {
        let file = weak.as_ref()?;
        Some(file.effect(file.picture()?))
    }
}

fn texture(
    file: &AssetFile,
    fields: Fields,
    blending: BlendFunction,
) -> Result<Option<Texture>, Cause> {
    const EMBEDDED: &str = "textureImageData";
    let name = fields.string("textureFileName")?.filter(|name| !name.is_empty());
    let named = name.map(|name| {
        let texture = file.texture(name)?;
        file.part(name, |image| blending.adapt(texture, &unwrapped(image.bytes())?))
    });
    let embedded = |packed: &[u8]| {
        let bytes = unwrapped(packed)?;
        blending.adapt(Texture::from_image(decode(&bytes)?)?, &bytes)
    };
    let texture = match (named, fields.0.get(EMBEDDED)) {
        (Some(Ok(texture)), _) => Ok(texture),
        (_, Some(Value::Data(packed))) if !packed.is_empty() => embedded(packed),
        (_, Some(Value::String(text))) if !text.trim().is_empty() => {
            from_base64(text).and_then(|packed| embedded(&packed))
        }
        (named, _) => return Ok(named.transpose()?),
    };
    Ok(Some(texture.map_err(|cause| format!("in \"{EMBEDDED}\": {cause}"))?))
}

fn from_base64(text: &str) -> Result<Vec<u8>, Cause> {
    let digits: String = text.split_whitespace().collect();
    let engine = base64::engine::general_purpose::STANDARD_NO_PAD;
    Ok(engine
        .decode(digits.trim_end_matches('='))
        .map_err(|cause| format!("bad base64: {cause}"))?)
}

/// As in cocos2d-x, a missing or blank number is zero.
#[derive(Clone, Copy)]
struct Numbers<'a>(Fields<'a>);

impl Numbers<'_> {
    fn effect(self) -> Result<ParticleEffect, String> {
        let count = required("maxParticles", |key| self.0.number(key))?;
        if !(0.0..=MAX_PARTICLES as f32).contains(&count) {
            return Err(format!("\"maxParticles\" is {count}, but must be 0 to {MAX_PARTICLES}"));
        }
        let (life, duration) = (self.varied("particleLifespan")?, self.one("duration")?);
        let common = ParticleEffect {
            max_particles: count as u32,
            rate: if life.value == 0.0 { f32::INFINITY } else { count.trunc() / life.value },
            duration: (duration != UNSET).then_some(duration.max(LEAST_DURATION)),
            life,
            start_size: self.varied("startParticleSize")?,
            end_size: unless_unset(self.varied("finishParticleSize")?),
            start_rotation: self.varied("rotationStart")?,
            end_rotation: self.varied("rotationEnd")?,
            start_color: self.varied_color("startColor")?,
            end_color: self.varied_color("finishColor")?,
            position: self.point("sourcePosition")?,
            ..ParticleEffect::default()
        };
        let flip = if self.one("yCoordFlipped")? < 0.0 { -1.0 } else { 1.0 };
        match self.one("emitterType")? {
            0.0 => self.in_gravity_mode(common, flip),
            1.0 => self.in_radius_mode(common, flip),
            other => Err(format!("\"emitterType\" is {other}, but must be 0 or 1")),
        }
    }

    /// A flip reverses the whole motion here, and not only its y.
    fn in_gravity_mode(self, common: ParticleEffect, flip: f32) -> Result<ParticleEffect, String> {
        let acceleration = |kind: &str| {
            let value = self.one(&format!("{kind}Acceleration"))?;
            self.one(&format!("{kind}AccelVariance")).map(|variance| vary(value, variance.abs()))
        };
        Ok(ParticleEffect {
            spread: self.point("sourcePositionVariance")?.abs(),
            direction: times(self.varied("angle")?, -1.0),
            speed: times(self.varied("speed")?, flip),
            gravity: self.point("gravity")? * flip,
            radial_acceleration: times(acceleration("radial")?, flip),
            tangential_acceleration: times(acceleration("tangential")?, -flip),
            faces_direction: self.0.flag("rotationIsDir")?.unwrap_or(false),
            ..common
        })
    }

    /// A particle starts on the side opposite its angle.
    fn in_radius_mode(self, common: ParticleEffect, flip: f32) -> Result<ParticleEffect, String> {
        let angle = self.varied("angle")?;
        let orbit = Orbit {
            start_radius: self.varied("maxRadius")?,
            end_radius: unless_unset(self.varied("minRadius")?),
            turn_rate: times(self.varied("rotatePerSecond")?, -flip),
        };
        let direction = vary((180.0 - angle.value) * flip, angle.variance);
        Ok(ParticleEffect { direction, orbit: Some(orbit), ..common })
    }

    fn one(self, key: &str) -> Result<f32, String> {
        if self.0.string(key).is_ok_and(|text| text.is_some_and(|text| text.trim().is_empty())) {
            return Ok(0.0);
        }
        match self.0.number(key)?.unwrap_or(0.0) {
            number if number.is_finite() => Ok(number),
            other => Err(format!("\"{key}\" is {other}, but must be a finite number")),
        }
    }

    fn varied(self, key: &str) -> Result<Varied<f32>, String> {
        Ok(vary(self.one(key)?, self.one(&format!("{key}Variance"))?.abs()))
    }

    fn point(self, key: &str) -> Result<Vec2, String> {
        Ok(Vec2::new(self.one(&format!("{key}x"))?, self.one(&format!("{key}y"))?))
    }

    fn varied_color(self, key: &str) -> Result<Varied<Color>, String> {
        let (value, variance) = (self.channels(key)?, self.channels(&format!("{key}Variance"))?);
        Ok(vary(Color::from_vec4(value), Color::from_vec4(variance.abs())))
    }

    fn channels(self, key: &str) -> Result<Vec4, String> {
        let [r, g, b, a] =
            ["Red", "Green", "Blue", "Alpha"].map(|channel| self.one(&format!("{key}{channel}")));
        Ok(Vec4::new(r?, g?, b?, a?) * 255.0)
    }
}

fn times(varied: Varied<f32>, sign: f32) -> Varied<f32> {
    Varied { value: varied.value * sign, ..varied }
}

fn unless_unset(varied: Varied<f32>) -> Option<Varied<f32>> {
    (varied.value != UNSET).then_some(varied)
}
