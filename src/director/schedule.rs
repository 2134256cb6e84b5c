//! Updates and timers.

use super::{Ctx, Scene};
use crate::action::Timer;
use crate::callback::{CallbackId, Topic};
use crate::tree::Id;

pub(super) struct Update;
pub(super) struct FixedUpdate;
pub(super) struct RealUpdate;

/// # Updates and timers
///
/// Each runs in its node's time: it stops while the node is paused or detached, and follows the
/// [time scale](crate::Tree::set_time_scale) of the node's subtree.
impl<S: Scene> Ctx<S> {
    /// Calls a closure every frame, after actions and before timers, with the frame's length.
    #[doc(alias = "scheduleUpdate")]
    pub fn on_update<T>(
        &mut self,
        node: Id<T>,
        update: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        self.on_update_with_priority(node, 0, update)
    }

    /// As [`on_update`](Self::on_update). Lower priorities go first, and then older closures.
    pub fn on_update_with_priority<T>(
        &mut self,
        node: Id<T>,
        priority: i32,
        mut update: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<Update>(), priority, move |scene, cx, &dt| {
            update(scene, cx, dt)
        })
    }

    /// Calls a closure in each fixed step, before [`Scene::fixed_update`].
    pub fn on_fixed_update<T>(
        &mut self,
        node: Id<T>,
        mut update: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<FixedUpdate>(), 0, move |scene, cx, &dt| {
            update(scene, cx, dt)
        })
    }

    /// Calls a closure at the end of every frame with its length in real seconds, even while
    /// [game time](crate::Time) stands still, as a pause menu needs. Pausing the node stops it.
    pub fn on_frame<T>(
        &mut self,
        node: Id<T>,
        mut update: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        self.register(node.untyped(), Topic::of::<RealUpdate>(), 0, move |scene, cx, &dt| {
            update(scene, cx, dt)
        })
    }

    /// Calls a closure when `timer` says, with the length of the wait that has just ended.
    pub fn schedule<T>(
        &mut self,
        node: Id<T>,
        timer: Timer,
        mut fire: impl FnMut(&mut S, &mut Self, f32) + 'static,
    ) -> CallbackId {
        let id =
            self.register(node.untyped(), Topic::of::<Timer>(), 0, move |scene, cx, &waited| {
                fire(scene, cx, waited)
            });
        let works = &mut self.works;
        if !(works.callbacks.contains(id)
            && works.timers.start(id, timer, works.now, self.tree.pace(id.owner)))
        {
            works.cancel(id);
        }
        id
    }

    /// Calls a closure once, after `seconds`.
    #[doc(alias = "scheduleOnce")]
    pub fn after<T>(
        &mut self,
        node: Id<T>,
        seconds: f32,
        fire: impl FnOnce(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        let mut fire = Some(fire);
        self.schedule(node, Timer::every(seconds).times(1), move |scene, cx, _| {
            fire.take().into_iter().for_each(|fire| fire(scene, cx))
        })
    }

    /// Calls a closure every `seconds`.
    pub fn every<T>(
        &mut self,
        node: Id<T>,
        seconds: f32,
        mut fire: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        self.schedule(node, Timer::every(seconds), move |scene, cx, _| fire(scene, cx))
    }
}
