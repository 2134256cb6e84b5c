//! Emitters, their files, and motion streaks.

#[path = "../support/mod.rs"]
mod support;

mod designer;
mod drawing;
mod emitting;
mod moving;
mod saving;
mod streaks;

use nucifera::prelude::*;
use nucifera::{Particle, View};

/// One white square of side 10, at once, that rests for 100 seconds.
fn single() -> ParticleEffect {
    ParticleEffect {
        rate: 0.0,
        bursts: vec![Burst::of(1)],
        life: 100.0.into(),
        direction: 0.0.into(),
        speed: 0.0.into(),
        start_size: 10.0.into(),
        end_color: Color::WHITE.into(),
        picture: ParticlePicture::Square,
        ..ParticleEffect::default()
    }
}

/// A tree that is seen in 100x100 pixels, with one node.
fn tree_with<B: Build>(node: B) -> (Tree, Id<B::Kind>) {
    let mut tree = Tree::with_view(View::new((100, 100), 1.0));
    let id = tree.add(tree.root(), node);
    (tree, id)
}

fn particles(tree: &Tree, id: Id<Emitter>) -> Vec<Particle> {
    tree.emitter(id).unwrap().particles().collect()
}

/// The particles after frames of these lengths.
fn after(effect: ParticleEffect, frames: &[f32]) -> Vec<Particle> {
    let (mut tree, id) = tree_with(Emitter::new(effect));
    frames.iter().for_each(|&dt| tree.end_frame(dt));
    particles(&tree, id)
}
