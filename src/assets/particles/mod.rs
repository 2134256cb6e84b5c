//! What an emitter emits, as plain data: from code, from presets and from Particle Designer.

mod blending;
mod designer;
mod effect;
mod presets;

pub use effect::{Burst, Orbit, ParticleEffect, ParticlePicture, Placement, Varied, vary};
