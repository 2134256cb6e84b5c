//! What an emitter emits, as plain data: from code, from presets and from Particle Designer.

mod blending;
mod designer;
mod effect;
mod file;
mod presets;
mod written;

pub use effect::{Burst, Orbit, ParticleEffect, ParticlePicture, Placement, Varied, vary};
pub use file::EffectFile;
pub(crate) use written::WrittenEffect;
