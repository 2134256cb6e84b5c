//! An emitter, at the origin.

use nucifera::prelude::*;

/// The furthest from an emitter that is looked at.
const MOST_REACH: f32 = 2048.0;

/// A tree with the effect as it is after `seconds`, and the whole pixels that its particles touch.
pub fn played(effect: &ParticleEffect, seconds: f32) -> (Tree, Rect) {
    let mut tree = Tree::new();
    let emitter = tree.add(tree.root(), Emitter::new(effect.clone()).at(0.0, 0.0));
    tree.end_frame(seconds);
    let particles = tree.emitter(emitter).into_iter().flat_map(Emitter::particles);
    let Rect { min, max } = Rect::around(particles.flat_map(|particle| {
        let turn = Vec2::from_angle(particle.rotation.to_radians()).abs();
        let half = particle.size / 2.0 * turn.element_sum();
        [particle.position - half, particle.position + half]
    }));
    let limit = Vec2::splat(MOST_REACH);
    let min = min.floor().clamp(-limit, limit - 1.0);
    (tree, Rect { min, max: max.ceil().clamp(min + 1.0, limit) })
}

/// Plays the effect, again each time that it is done, and returns the area that it mostly stays in.
pub fn exhibit<S: Scene>(cx: &mut Ctx<S>, root: Id, effect: &ParticleEffect) -> Rect {
    let emitter = cx.tree.add(root, Emitter::new(effect.clone()).at(0.0, 0.0));
    cx.every(emitter, 0.5, move |_, cx| {
        let emitter = cx.tree.emitter_mut(emitter);
        if emitter.is_done() {
            emitter.start();
        }
    });
    let least = Rect::from_center(Vec2::ZERO, Vec2::splat(320.0));
    [0.25, 1.0, 3.0].into_iter().map(|seconds| played(effect, seconds).1).fold(least, Rect::union)
}
