//! Starting and steering actions.

use super::{Ctx, Scene};
use crate::action::{Action, ActionId, Due, Easing, Which};
use crate::callback::{CallbackId, Topic};
use crate::tree::Id;

/// An action that has just been [started](Ctx::run), to add steps and closures to.
pub struct Running<'a, S> {
    cx: &'a mut Ctx<S>,
    node: Id,
    id: ActionId,
}

impl<S: Scene> Running<'_, S> {
    /// The handle by which to stop, pause or re-speed it.
    pub fn id(&self) -> ActionId {
        self.id
    }

    /// Tags it, so that `(node, tag)` stands for it.
    pub fn tag(self, tag: i32) -> Self {
        self.cx.works.actions.set_tag(self.id, tag);
        self
    }

    /// Then does another action.
    pub fn then(self, next: Action) -> Self {
        self.cx.works.actions.append(self.id, next);
        self
    }

    /// Then calls a closure, unless the action is stopped or its node removed first. One that comes
    /// straight after `remove_self` is still called.
    #[doc(alias = "CallFunc")]
    pub fn call(mut self, closure: impl FnOnce(&mut S, &mut Ctx<S>) + 'static) -> Self {
        let mut closure = Some(closure);
        let callback = self.hang(false, move |scene, cx, _| {
            closure.take().into_iter().for_each(|closure| closure(scene, cx))
        });
        self.then(Action::hook(0.0, callback))
    }

    /// Then calls a closure with eased progress, from 0 to exactly 1, over `seconds`.
    pub fn tween(
        mut self,
        seconds: f32,
        easing: Easing,
        mut closure: impl FnMut(&mut S, &mut Ctx<S>, f32) + 'static,
    ) -> Self {
        let callback = self.hang(false, move |scene, cx, due| closure(scene, cx, due.progress));
        self.then(Action::hook(seconds, callback).ease(easing))
    }

    /// Sets the closure that hears each [`cue`](crate::action::cue) in the action, with its name.
    pub fn on_cue(mut self, mut closure: impl FnMut(&mut S, &mut Ctx<S>, &str) + 'static) -> Self {
        self.hang(true, move |scene, cx, due| {
            due.cue.iter().for_each(|name| closure(scene, cx, name))
        });
        self
    }

    fn hang(
        &mut self,
        hears_cues: bool,
        closure: impl FnMut(&mut S, &mut Ctx<S>, &Due) + 'static,
    ) -> CallbackId {
        let callback = self.cx.register(self.node, Topic::of::<Due>(), 0, closure);
        self.cx.works.actions.adopt(self.id, callback, hears_cues);
        callback
    }
}

/// # Actions
///
/// The methods that take a [`Which`] accept an [`ActionId`], a node, or `(node, tag)`.
impl<S: Scene> Ctx<S> {
    /// Starts an action on a node, beside any that it is running. It does nothing for a node that
    /// has been removed, and waits while the node is paused or detached.
    #[doc(alias = "runAction")]
    pub fn run<T>(&mut self, node: Id<T>, action: Action) -> Running<'_, S> {
        let node = node.untyped();
        let id = self.works.actions.start(&mut self.tree, node, action, self.works.now);
        Running { cx: self, node, id }
    }

    /// Ends actions where they are. Their remaining closures are not called.
    #[doc(alias = "stopAction", alias = "stopAllActions", alias = "stopActionByTag")]
    pub fn stop(&mut self, which: impl Into<Which>) {
        self.works.actions.stop(&mut self.tree, which.into());
    }

    /// Holds running actions still, or lets them go on.
    pub fn set_actions_paused(&mut self, which: impl Into<Which>, paused: bool) {
        self.works.actions.adjust(which.into(), Some(paused), None);
    }

    /// Makes running actions go `speed` times as fast as they were written.
    pub fn set_action_speed(&mut self, which: impl Into<Which>, speed: f32) {
        self.works.actions.adjust(which.into(), None, Some(speed));
    }

    /// Whether any of these actions has yet to end.
    pub fn is_running(&self, which: impl Into<Which>) -> bool {
        self.works.actions.is_running(which.into())
    }

    /// How many actions the scene is running.
    pub fn action_count(&self) -> usize {
        self.works.actions.len()
    }
}
