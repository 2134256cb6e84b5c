//! What keeps the island alive. Each motion only adds to a node's properties, so a node goes on
//! from wherever it has been dragged or turned to.

use crate::{Demo, SIZE};
use nucifera::prelude::*;
use std::f64::consts::TAU;

pub fn spin(cx: &mut Ctx<Demo>, node: Id, degrees_per_second: f32) {
    cx.on_update(node, move |_, cx, dt| cx.tree[node].rotation += degrees_per_second * dt);
}

/// Swings `degrees` to either side, once in each `period` of seconds.
pub fn sway(cx: &mut Ctx<Demo>, node: Id, degrees: f32, period: f32) {
    let mut lean = 0.0;
    cx.on_update(node, move |_, cx, _| {
        let next = degrees * (TAU * cx.time.elapsed() / f64::from(period)).sin() as f32;
        cx.tree[node].rotation += next - std::mem::replace(&mut lean, next);
    });
}

/// Settles upright, however its parents are turned.
pub fn hang(cx: &mut Ctx<Demo>, node: Id) {
    cx.on_update(node, move |_, cx, dt| {
        let tilt = cx.tree.world_rotation(node);
        cx.tree.set_world_rotation(node, tilt * (-4.0 * dt).exp());
    });
}

/// Crosses the sky to the right, and comes round again.
pub fn drift(cx: &mut Ctx<Demo>, node: Id, speed: f32) {
    const MARGIN: f32 = 110.0;
    cx.on_update(node, move |_, cx, dt| {
        let x = &mut cx.tree[node].position.x;
        *x = (*x + speed * dt + MARGIN).rem_euclid(SIZE.x + 2.0 * MARGIN) - MARGIN;
    });
}
