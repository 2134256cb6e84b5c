//! Asking for another scene.

use super::{Builder, Ctx, Scene, Transition, builder};
use crate::Result;
use crate::geometry::Color;

/// A change of scene that has been asked for, to give it a transition.
pub struct SceneChange {
    pub(super) step: Step,
    pub(super) transition: Option<(Transition, f32)>,
    pub(super) shows_below: bool,
    pub(super) also_ends: usize,
}

pub(super) enum Step {
    Push(Builder),
    Replace(Builder),
    Pop,
    PopToRoot,
    Quit,
}

impl SceneChange {
    /// The one that counts, of those that a scene asked for in one frame.
    pub(super) fn chosen(changes: Vec<Self>) -> Option<Self> {
        changes.into_iter().min_by_key(|change| match change.step {
            Step::Quit => 0,
            Step::Replace(_) | Step::Pop | Step::PopToRoot => 1,
            Step::Push(_) => 2,
        })
    }

    /// Makes a `replace` or a `pop` end this many of the scenes below as well, as "restart" on a
    /// pause menu must.
    pub fn also_ending(&mut self, scenes: usize) -> &mut Self {
        self.also_ends = scenes;
        self
    }

    /// Makes the change over `seconds` of real time.
    pub fn transition(&mut self, transition: Transition, seconds: f32) -> &mut Self {
        self.transition = (seconds > 0.0 && seconds.is_finite()).then_some((transition, seconds));
        self
    }

    /// Fades through black.
    pub fn fade(&mut self, seconds: f32) -> &mut Self {
        self.transition(Transition::Fade(Color::BLACK), seconds)
    }

    /// Draws the new scene, without its background, over the one below, which stands still. This
    /// is how a pause menu is made.
    pub fn overlay(&mut self) -> &mut Self {
        self.shows_below = true;
        self
    }
}

/// # Scenes
///
/// A change happens at the end of the frame, and the rest of that frame's input is dropped. An
/// error from a new scene's constructor ends the game with that error.
///
/// Only one change happens in a frame: `quit`, or else the first that ends this scene, or else the
/// first `push`. So asking twice, as two hits or two fixed steps may, does no harm.
impl<S> Ctx<S> {
    /// Ends this scene and runs the one that `new` builds.
    #[doc(alias = "replaceScene")]
    pub fn replace<N: Scene>(
        &mut self,
        new: impl FnOnce(&mut Ctx<N>) -> Result<N> + 'static,
    ) -> &mut SceneChange {
        self.change(Step::Replace(builder(new)))
    }

    /// Suspends this scene and runs the one that `new` builds, until that is popped.
    #[doc(alias = "pushScene")]
    pub fn push<N: Scene>(
        &mut self,
        new: impl FnOnce(&mut Ctx<N>) -> Result<N> + 'static,
    ) -> &mut SceneChange {
        self.change(Step::Push(builder(new)))
    }

    /// Ends this scene and goes back to the one below. Popping the last scene quits.
    #[doc(alias = "popScene")]
    pub fn pop(&mut self) -> &mut SceneChange {
        self.change(Step::Pop)
    }

    /// Ends every scene but the bottom one, and goes back to that.
    #[doc(alias = "popToRootScene")]
    pub fn pop_to_root(&mut self) -> &mut SceneChange {
        self.change(Step::PopToRoot)
    }

    /// Ends every scene, and the game.
    pub fn quit(&mut self) {
        self.change(Step::Quit);
    }

    fn change(&mut self, step: Step) -> &mut SceneChange {
        let (index, changes) = (self.works.changes.len(), &mut self.works.changes);
        changes.push(SceneChange { step, transition: None, shows_below: false, also_ends: 0 });
        &mut changes[index]
    }
}
