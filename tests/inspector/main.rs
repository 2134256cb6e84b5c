//! Debug marks, the answers to why a tap missed and why a batch broke, and the inspector.

#[path = "../support/mod.rs"]
mod support;

mod answers;
mod marks;
#[cfg(debug_assertions)]
mod panel;

use nucifera::prelude::*;

/// A red square of side 100.
fn add_square(cx: &mut Ctx<impl Scene>, parent: Id, name: &str, x: f32) -> Id {
    cx.tree.add(parent, ColorRect::new(100.0, 100.0, Color::RED).at(x, 300.0).named(name)).untyped()
}
