//! One scene, and what a frame does to it.

use super::Scene;
use super::ctx::{Parts, Services};
use super::handlers::{CUSTOM, Intercepted};
use super::schedule::{FixedUpdate, RealUpdate, Update};
use super::script::Errand;
use super::streams::run_streams;
use crate::Result;
use crate::action::SLACK;
use crate::callback::{Host, Roll, Topic, call, invoke};
use crate::geometry::{Color, View};
use crate::input::{Changes, Control, InputEvent, NamedPress, Router, broadcast, first_listener};
use crate::tree::{Lifecycle, TextureLost};
use std::any::Any;

use super::host::{AnyScene, Builder, Stagehand};
use super::settle::settle;

pub(super) struct Stage {
    pub host: Box<dyn AnyScene>,
    pub shows_below: bool,
    router: Router,
    /// The window as this scene last heard of it.
    known_view: View,
    /// Game seconds for which this scene has run.
    clock: f64,
    /// The part of that which no fixed step has covered.
    unstepped: f64,
    /// How far it is from the last fixed step to the next, from 0 to 1.
    pub step_fraction: f32,
    /// What has happened since the last fixed step.
    step_input: Changes,
    updates: Roll,
    fixed_updates: Roll,
    real_updates: Roll,
    interceptors: Roll,
}

impl Stage {
    pub fn build(builder: Builder, services: &mut Services, background: Color) -> Result<Self> {
        let host = builder.0(services, background)?;
        let (router, step_input) = Default::default();
        let (updates, fixed_updates) =
            (Roll::of(Topic::of::<Update>()), Roll::of(Topic::of::<FixedUpdate>()));
        Ok(Self {
            host,
            shows_below: false,
            router,
            known_view: services.view,
            clock: 0.0,
            unstepped: 0.0,
            step_fraction: 0.0,
            step_input,
            updates,
            fixed_updates,
            real_updates: Roll::of(Topic::of::<RealUpdate>()),
            interceptors: Roll::of(Topic::of::<Intercepted>()),
        })
    }

    pub fn showing_below(self, shows_below: bool) -> Self {
        Self { shows_below, ..self }
    }

    pub fn downcast_ref<S: Scene>(&self) -> Option<&Stagehand<S>> {
        (&*self.host as &dyn Any).downcast_ref()
    }

    pub fn downcast<S: Scene>(&mut self) -> Option<&mut Stagehand<S>> {
        (&mut *self.host as &mut dyn Any).downcast_mut()
    }

    pub fn frame(&mut self, events: &[InputEvent], real_dt: f32) {
        self.resume();
        self.deliver_input(events, real_dt);
        let parts = self.host.parts();
        let dt = parts.time.dt().filter(|_| !parts.is_suspended());
        if let Some(dt) = dt {
            let span = self.clock..self.clock + f64::from(dt);
            self.host.parts().time.elapsed += f64::from(dt);
            self.run_fixed_steps(dt);
            self.clock = span.end;
            let Parts { tree, works, .. } = self.host.parts();
            works.timers.begin_frame(span.clone());
            works.actions.begin_frame(tree, span.end);
            self.run_actions();
            run_updates(&mut *self.host, &mut self.updates, dt);
            self.run_timers();
            // What timers started is owed the rest of the frame.
            self.run_actions();
            self.settle();
            self.host.update(dt);
            self.host.settle();
        }
        self.run_real_updates(real_dt);
        self.settle();
        // A camera follows a node to where it is drawn.
        let tree = self.host.parts().tree;
        tree.show_poses_at(self.step_fraction);
        tree.end_frame(dt.unwrap_or(0.0));
        tree.restore_poses();
        run_streams(&mut *self.host);
    }

    /// Does what a frame's end would, for a scene that is drawn before it has had a frame.
    pub fn prepare_first_picture(&mut self) {
        self.host.parts().tree.prepare_first_picture();
        run_streams(&mut *self.host);
    }

    /// Tells the scene, and then its nodes, of a step in its life.
    pub fn announce(&mut self, step: Lifecycle) {
        self.host.settle();
        if step == Lifecycle::ExitStarted {
            self.let_go();
        }
        self.host.parts().works.last_step = Some(step);
        self.host.parts().tree.announce(step);
        self.host.lifecycle(step);
        self.settle();
    }

    /// As [`Host::settle`], and lays out even if nothing else is waiting.
    pub fn settle(&mut self) {
        settle(&mut *self.host);
    }

    /// Cancels whatever is held, for a scene that may not hear how it ends.
    pub fn let_go(&mut self) {
        self.router.let_go(&mut *self.host);
        self.host.parts().input.let_go();
        self.step_input.clear();
    }

    /// Catches the scene up on what happened while it was covered or its scripts were held.
    fn resume(&mut self) {
        let Parts { tree, view, works, .. } = self.host.parts();
        for lost in tree.take_lost_textures() {
            works.events.push_back((None, Topic::kind_of::<TextureLost>(CUSTOM), Box::new(lost)));
        }
        works.errands.borrow_mut().extend(works.parked_scripts.drain(..).map(Errand::Wake));
        let (size, scale_factor) = (view.window_size(), view.scale_factor());
        self.settle();
        if (size, scale_factor) != (self.known_view.window_size(), self.known_view.scale_factor()) {
            self.deliver(&InputEvent::Resized { size, scale_factor });
        }
    }

    fn deliver_input(&mut self, events: &[InputEvent], real_dt: f32) {
        self.host.parts().input.changes.clear();
        self.deliver_named_presses();
        for event in events {
            if !self.capture(event) && !self.is_intercepted(event) {
                self.deliver(event);
            }
            self.deliver_named_presses();
            self.settle();
        }
        let input = self.host.parts().input;
        let mouse = input.mouse().filter(|_| !input.is_muted);
        self.router.finish_frame(&mut *self.host, mouse, real_dt);
        self.deliver_named_presses();
    }

    fn deliver_named_presses(&mut self) {
        loop {
            let parts = self.host.parts();
            parts.input.is_typing = parts.window.text_input.is_some();
            let Some(press) = parts.input.next_named_press() else { break };
            if parts.hears_the_player() {
                broadcast(&mut *self.host, Topic::of::<NamedPress>(), &press);
            }
        }
    }

    /// Gives a press to a listener that waits for the next one, and to nothing else.
    fn capture(&mut self, event: &InputEvent) -> bool {
        let parts = self.host.parts();
        let control = parts.input.control_pressed_by(event).filter(|_| parts.hears_the_player());
        let Some(control) = control else { return false };
        let Some(listener) = first_listener(&mut *self.host, Topic::of::<Control>()) else {
            return false;
        };
        if let Control::Tilt(..) = control {
            // The stick has moved all the same.
            self.host.parts().input.apply_quietly(event);
        }
        call(&mut *self.host, listener, &control);
        self.host.parts().works.cancel(listener);
        true
    }

    fn is_intercepted(&mut self, event: &InputEvent) -> bool {
        let parts = self.host.parts();
        let may_take = !event.is_always_heard() && parts.hears_the_player();
        let listeners = self.interceptors.take(&parts.works.callbacks);
        if listeners.is_empty() || !(may_take || event.is_always_heard()) {
            return false;
        }
        let offer = Intercepted { event: event.clone(), is_taken: false.into() };
        listeners.iter().rev().any(|&listener| {
            let (tree, callbacks) = self.host.registry();
            if callbacks.is_listening(listener, tree) {
                call(&mut *self.host, listener, &offer);
            }
            may_take && offer.is_taken.get()
        })
    }

    fn deliver(&mut self, event: &InputEvent) {
        let is_heard = event.is_always_heard() || self.host.parts().hears_the_player();
        let Parts { tree, input, view, window, assets, .. } = self.host.parts();
        if let InputEvent::Fullscreen(fullscreen) = *event {
            window.fullscreen = fullscreen;
        }
        if let InputEvent::Resized { size, scale_factor } = *event {
            *view = view.resized(size, scale_factor);
            tree.set_view(*view);
            self.known_view = *view;
            assets.follow(view);
        }
        if input.apply(event) && is_heard {
            let mouse = input.last_mouse();
            self.router.deliver(&mut *self.host, event, mouse);
        }
    }

    fn run_fixed_steps(&mut self, dt: f32) {
        let Parts { input, time, .. } = self.host.parts();
        let (step, most) = (time.fixed_step, time.max_fixed_steps);
        if !(step > 0.0 && step.is_finite()) {
            self.step_fraction = 1.0;
            return;
        }
        self.step_input.gather(&input.changes);
        self.unstepped += f64::from(dt);
        let due = ((self.unstepped + SLACK) / f64::from(step)).floor();
        self.unstepped -= due * f64::from(step);
        self.step_fraction = (self.unstepped as f32 / step).clamp(0.0, 1.0);
        for _ in 0..most.min(due as u32) {
            let Parts { tree, input, debug, .. } = self.host.parts();
            debug.trade();
            debug.clear();
            tree.begin_fixed_step();
            std::mem::swap(&mut input.changes, &mut self.step_input);
            run_updates(&mut *self.host, &mut self.fixed_updates, step);
            self.host.fixed_update(step);
            self.host.settle();
            let Parts { tree, input, debug, .. } = self.host.parts();
            debug.trade();
            std::mem::swap(&mut input.changes, &mut self.step_input);
            tree.end_fixed_step();
            self.step_input.clear();
        }
    }

    fn run_real_updates(&mut self, real_dt: f32) {
        for &id in self.real_updates.take(self.host.registry().1) {
            let (tree, callbacks) = self.host.registry();
            if callbacks.is_listening(id, tree) {
                call(&mut *self.host, id, &real_dt);
            }
        }
    }

    fn run_actions(&mut self) {
        loop {
            let Parts { tree, works, .. } = self.host.parts();
            let Some(due) = works.actions.next_due(tree) else { break };
            works.now = due.at;
            // Its node may be gone by now, if the action has just removed it.
            invoke(&mut *self.host, due.callback, &due);
            self.host.settle();
        }
        self.host.parts().works.now = self.clock;
        self.host.settle();
    }

    fn run_timers(&mut self) {
        while let Some(firing) = self.host.parts().works.timers.next_firing() {
            let works = self.host.parts().works;
            works.now = firing.at;
            if works.callbacks.is_enabled(firing.callback) {
                call(&mut *self.host, firing.callback, &firing.waited);
            }
            if firing.is_last {
                self.host.parts().works.cancel(firing.callback);
                self.host.settle();
            }
        }
        self.host.parts().works.now = self.clock;
    }
}

fn run_updates(host: &mut dyn Host, roll: &mut Roll, dt: f32) {
    for &id in roll.take(host.registry().1) {
        let (tree, callbacks) = host.registry();
        let pace = tree.pace(id.owner);
        if pace > 0.0 && callbacks.is_enabled(id) {
            call(host, id, &(dt * pace));
        }
    }
}

impl Parts<'_> {
    fn hears_the_player(&self) -> bool {
        !self.input.is_muted && self.works.changes.is_empty()
    }

    /// Whether the game stands still for want of focus.
    pub(super) fn is_suspended(&self) -> bool {
        self.window.pause_unfocused && !self.input.has_focus()
    }
}
