//! A scene and its context, with the scene's type forgotten.

use super::behaviour::FieldsOf;
use super::ctx::{Parts, Services};
use super::{Ctx, Scene, Window};
use crate::Result;
use crate::callback::{Callbacks, Host};
use crate::geometry::Color;
use crate::saved::SavedGame;
use crate::tree::{Lifecycle, Tree};
use std::any::{Any, type_name};

use super::settle::settle;

/// The game's struct and its context: all that a callback is lent.
pub(super) struct Stagehand<S> {
    pub scene: S,
    pub cx: Ctx<S>,
}

impl<S: Scene> Stagehand<S> {
    #[inline]
    pub fn of(host: &mut dyn Any) -> &mut Self {
        host.downcast_mut().expect("a closure is called by its own scene")
    }
}

/// A [`Stagehand`] of any scene type.
pub(super) trait AnyScene: Host {
    fn parts(&mut self) -> Parts<'_>;
    fn fields_of(&self) -> FieldsOf;
    fn picture(&self) -> (&Tree, Color);
    fn saved(&self) -> &SavedGame;
    fn window(&self) -> &Window;
    fn exchange(&mut self, services: &mut Services);
    fn name(&self) -> &'static str;
    fn update(&mut self, dt: f32);
    fn fixed_update(&mut self, dt: f32);
    fn lifecycle(&mut self, step: Lifecycle);
}

impl<S: Scene> Host for Stagehand<S> {
    fn registry(&mut self) -> (&Tree, &mut Callbacks) {
        (&self.cx.tree, &mut self.cx.works.callbacks)
    }

    fn settle(&mut self) {
        if self.cx.parts().is_unsettled() {
            settle(self);
        }
    }
}

impl<S: Scene> AnyScene for Stagehand<S> {
    fn parts(&mut self) -> Parts<'_> {
        self.cx.parts()
    }

    fn fields_of(&self) -> FieldsOf {
        |host| Self::of(host).cx.fields()
    }

    fn picture(&self) -> (&Tree, Color) {
        (&self.cx.tree, self.cx.background)
    }

    fn saved(&self) -> &SavedGame {
        &self.cx.saved
    }

    fn window(&self) -> &Window {
        &self.cx.window
    }

    fn exchange(&mut self, services: &mut Services) {
        self.cx.exchange(services);
    }

    fn name(&self) -> &'static str {
        type_name::<S>()
    }

    fn update(&mut self, dt: f32) {
        self.scene.update(&mut self.cx, dt);
    }

    fn fixed_update(&mut self, dt: f32) {
        self.scene.fixed_update(&mut self.cx, dt);
    }

    fn lifecycle(&mut self, step: Lifecycle) {
        self.scene.lifecycle(&mut self.cx, step);
    }
}

/// A scene's constructor, with its type forgotten.
pub(crate) struct Builder(pub(super) Box<Build>);

type Build = dyn FnOnce(&mut Services, Color) -> Result<Box<dyn AnyScene>>;

pub(crate) fn builder<S: Scene>(new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static) -> Builder {
    Builder(Box::new(|services, background| {
        let mut cx = Ctx::new(services.view, background);
        cx.tree.commons = services.commons.clone();
        // From a copy, so that the numbers which the game draws are its own affair.
        let unused = services.rng.clone().bits();
        cx.tree.set_seed(u64::from(unused) << 32 ^ services.time.frame());
        cx.exchange(services);
        let scene = new(&mut cx);
        cx.exchange(services);
        Ok(Box::new(Stagehand { scene: scene?, cx }))
    }))
}
