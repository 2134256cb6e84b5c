//! The latest frames' times, as figures and as bars.

use crate::prelude::*;
use std::collections::VecDeque;

const FRAMES: usize = 100;
const HEIGHT: f32 = 28.0;
/// A bar of the full height, in seconds.
const LONGEST: f32 = 1.0 / 30.0;
const SLOW: f32 = 1.0 / 50.0;

pub(super) struct Timings {
    /// Each frame's length, and the part of it that the game's update took.
    frames: VecDeque<Vec2>,
    bars: Vec<[Id<ColorRect>; 2]>,
}

impl Timings {
    pub fn new(tree: &mut Tree, parent: Id, width: f32) -> Self {
        let chart = tree.add(parent, ColorRect::new(width, HEIGHT, Color::BLACK.with_alpha(90)));
        let step = width / FRAMES as f32;
        let bars = (0..FRAMES).map(|index| {
            [(); 2].map(|()| {
                let bar = ColorRect::new(step, 0.0, Color::WHITE).anchor(0.0, 0.0);
                tree.add(chart, bar.at(step * index as f32, 0.0))
            })
        });
        Self { frames: VecDeque::new(), bars: bars.collect() }
    }

    pub fn add(&mut self, frame: f32, update: f32) {
        self.frames.push_front(vec2(frame, update));
        self.frames.truncate(FRAMES);
    }

    pub fn show(&self, tree: &mut Tree) {
        for (&[whole, update], times) in self.bars.iter().rev().zip(&self.frames) {
            let heights = (times / LONGEST).min(Vec2::ONE) * HEIGHT;
            (tree[whole].content_size.y, tree[update].content_size.y) = heights.into();
            tree[whole].color = Color::hex(if times.x > SLOW { 0xf2704b } else { 0x3fae7a });
        }
    }

    pub fn summary(&self) -> String {
        let mean = 1000.0 * self.frames.iter().sum::<Vec2>() / self.frames.len().max(1) as f32;
        let worst = 1000.0 * self.frames.iter().map(|times| times.x).fold(0.0, f32::max);
        format!("frame {:.1} ms, worst {worst:.1}; update {:.2} ms", mean.x, mean.y)
    }
}
