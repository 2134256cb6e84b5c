//! Actions of the game's own.

use super::Action;
use super::effect::Effect;
use crate::geometry::{Color, WorldPoint};
use crate::tree::{Id, Tree};
use glam::{Vec2, Vec3, Vec4};
use std::ops::{Deref, DerefMut};

/// An action that you write. `Action::from` makes it nest, ease and repeat like any other.
///
/// ```
/// use nucifera::prelude::*;
///
/// #[derive(Clone)]
/// struct Wobble { rest: f32 }
///
/// impl CustomAction for Wobble {
///     fn duration(&self) -> f32 { 0.5 }
///     fn begin(&mut self, tree: &mut Tree, node: Id) { self.rest = tree[node].rotation }
///     fn update(&mut self, tree: &mut Tree, node: Id, progress: f32) {
///         tree[node].rotation = self.rest + 20.0 * (1.0 - progress) * (30.0 * progress).sin();
///     }
/// }
///
/// let twice = Action::from(Wobble { rest: 0.0 }).repeat(2);
/// assert_eq!(twice.duration(), 1.0);
/// ```
#[doc(alias = "ActionInterval")]
pub trait CustomAction: Clone + 'static {
    /// In seconds.
    fn duration(&self) -> f32;

    /// Called when it begins, and again for each repeat: the place to note the node's values.
    fn begin(&mut self, _tree: &mut Tree, _node: Id) {}

    /// Sets the node to how it should be at `progress`, which ends at exactly 1 and which an
    /// easing may take outside 0 to 1. It may be called more than once with the same value.
    fn update(&mut self, tree: &mut Tree, node: Id, progress: f32);

    /// Its opposite, if it has one.
    fn reversed(&self) -> Option<Action> {
        None
    }
}

impl<A: CustomAction> From<A> for Action {
    fn from(action: A) -> Self {
        Self::leaf(action.duration(), Effect::Custom(BoxedAction(Box::new(action))))
    }
}

/// [`CustomAction`] without the `Clone` that keeps it from being an object.
pub(super) trait Erased {
    fn begin(&mut self, tree: &mut Tree, node: Id);
    fn update(&mut self, tree: &mut Tree, node: Id, progress: f32);
    fn reversed(&self) -> Option<Action>;
    fn boxed_clone(&self) -> BoxedAction;
}

impl<A: CustomAction> Erased for A {
    fn begin(&mut self, tree: &mut Tree, node: Id) {
        CustomAction::begin(self, tree, node);
    }

    fn update(&mut self, tree: &mut Tree, node: Id, progress: f32) {
        CustomAction::update(self, tree, node, progress);
    }

    fn reversed(&self) -> Option<Action> {
        CustomAction::reversed(self)
    }

    fn boxed_clone(&self) -> BoxedAction {
        BoxedAction(Box::new(self.clone()))
    }
}

pub(super) struct BoxedAction(Box<dyn Erased>);

impl Clone for BoxedAction {
    fn clone(&self) -> Self {
        self.0.boxed_clone()
    }
}

impl Deref for BoxedAction {
    type Target = dyn Erased;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for BoxedAction {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}

/// A value that [`tween`] can go between.
pub trait Tweenable: Clone + 'static {
    /// The value a fraction `t` of the way to `other`. An easing may take `t` outside 0 to 1.
    fn towards(&self, other: &Self, t: f32) -> Self;
}

macro_rules! tweenable {
    ($($kind:ty),*) => {$(
        impl Tweenable for $kind {
            fn towards(&self, other: &Self, t: f32) -> Self {
                *self * (1.0 - t) + *other * t
            }
        }
    )*};
}

tweenable!(f32, Vec2, Vec3, Vec4);

impl Tweenable for Color {
    fn towards(&self, other: &Self, t: f32) -> Self {
        self.lerp(*other, t)
    }
}

impl Tweenable for WorldPoint {
    fn towards(&self, other: &Self, t: f32) -> Self {
        Self::from_vec2(self.to_vec2().towards(&other.to_vec2(), t))
    }
}

#[derive(Clone)]
struct Tween<V, F> {
    seconds: f32,
    from: V,
    to: V,
    apply: F,
}

impl<V: Tweenable, F: Fn(&mut Tree, Id, V) + Clone + 'static> CustomAction for Tween<V, F> {
    fn duration(&self) -> f32 {
        self.seconds
    }

    fn update(&mut self, tree: &mut Tree, node: Id, progress: f32) {
        (self.apply)(tree, node, self.from.towards(&self.to, progress));
    }

    fn reversed(&self) -> Option<Action> {
        Some(tween(self.seconds, self.to.clone(), self.from.clone(), self.apply.clone()))
    }
}

/// Takes any value from `from` to `to`, handing each step to `apply` with the tree and the node.
/// For a value in the scene's own struct, use [`Running::tween`](crate::Running::tween).
///
/// ```
/// # use nucifera::prelude::*;
/// let zoom_in = tween(0.5, 1.0, 2.0, |tree, _, zoom| tree.camera_mut().zoom = zoom);
/// ```
#[doc(alias = "ActionTween", alias = "ActionFloat")]
pub fn tween<V: Tweenable>(
    seconds: f32,
    from: V,
    to: V,
    apply: impl Fn(&mut Tree, Id, V) + Clone + 'static,
) -> Action {
    Tween { seconds, from, to, apply }.into()
}
