//! Text. Every glyph is in view.

use super::{add_sprite, measure, textures};
use nucifera::prelude::*;
use workload::{Args, Body, VIEW};

const PHRASES: [&str; 3] = ["Coconut crab", "Wave 12 of 30", "Hi-score 2480"];
/// Of each phrase, spaces aside.
const GLYPHS: [usize; 3] = [11, 10, 12];
/// There is a score for this many of the workload's sprites.
const SPRITES_PER_SCORE: usize = 100;

fn add_label(tree: &mut Tree, text: &str, index: usize) -> Id<Label> {
    let spread = (vec2(0.7549, 0.5698) * index as f32).fract();
    let position = 60.0 + spread * (Vec2::from(VIEW) - 120.0);
    tree.add(tree.root(), Label::new(text).font_size(16.0).position(position))
}

/// Short labels that never change, with `n` glyphs in all.
pub fn labels(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        for index in 0..(args.n * GLYPHS.len()).div_ceil(GLYPHS.iter().sum()) {
            add_label(&mut cx.tree, PHRASES[index % PHRASES.len()], index);
        }
        Ok(())
    })
}

/// As many still sprites as `labels` has glyphs.
pub fn glyph_sprites(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let (root, textures) = (cx.tree.root(), textures()?);
        for body in workload::bodies(args) {
            add_sprite(&mut cx.tree, root, &textures, &Body { texture: 0, ..body });
        }
        Ok(())
    })
}

struct Scores {
    labels: Vec<Id<Label>>,
    next: u64,
}

impl Scene for Scores {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        for &label in &self.labels {
            self.next = (self.next + 7919) % 1_000_000;
            cx.tree.set_text(label, format_args!("Score: {}", self.next));
        }
    }
}

/// 1,000 labels that all change every frame, to numbers that do not repeat.
pub fn scores(args: Args) -> Result<()> {
    measure(args, |cx, args| {
        let count = args.n.div_ceil(SPRITES_PER_SCORE);
        let labels = (0..count).map(|index| add_label(&mut cx.tree, "", index)).collect();
        Ok(Scores { labels, next: 0 })
    })
}
