//! Filling and emptying a [`ProgressSprite`](crate::ProgressSprite).

use super::{Action, CustomAction, Tweenable, tween};
use crate::tree::{Id, Tree};

#[derive(Clone)]
struct ProgressTo {
    seconds: f32,
    from: f32,
    to: f32,
}

impl CustomAction for ProgressTo {
    fn duration(&self) -> f32 {
        self.seconds
    }

    fn begin(&mut self, tree: &mut Tree, node: Id) {
        self.from = tree.progress(node).unwrap_or_default();
    }

    fn update(&mut self, tree: &mut Tree, node: Id, progress: f32) {
        show(tree, node, self.from.towards(&self.to, progress));
    }
}

fn show(tree: &mut Tree, node: Id, progress: f32) {
    if tree.progress(node).is_some() && !progress.is_nan() {
        tree.set_progress(node, progress);
    }
}

/// Takes a [`ProgressSprite`](crate::ProgressSprite) from where it is to `progress`, from 0 to 1.
/// Other nodes stay as they are.
#[doc(alias = "ProgressTo")]
pub fn progress_to(seconds: f32, progress: f32) -> Action {
    ProgressTo { seconds, from: 0.0, to: progress }.into()
}

/// As [`progress_to`], starting afresh at `from`, so that it can be repeated and reversed.
#[doc(alias = "ProgressFromTo")]
pub fn progress_from_to(seconds: f32, from: f32, to: f32) -> Action {
    tween(seconds, from, to, show)
}
