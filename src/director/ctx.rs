use super::behaviour::Behaviours;
use super::changes::SceneChange;
use super::host::Stagehand;
use super::script::Errands;
use super::{DebugMarks, Shared, Time, Window};
use crate::action::{Actions, Timers};
use crate::assets::Assets;
use crate::audio::Audio;
use crate::callback::{CallbackId, Callbacks, Closure, Topic};
use crate::geometry::{Color, ResolutionPolicy, ScreenPoint, View};
use crate::input::{Input, Miss};
use crate::render::FrameStats;
use crate::rng::Rng;
use crate::saved::SavedGame;
use crate::tree::{Commons, Id, Lifecycle, Tree};
use glam::Vec2;
use std::any::Any;
use std::collections::VecDeque;
use std::marker::PhantomData;

/// One screen of a game, as a struct of the game's own. Every callback is lent it, together with
/// its [`Ctx`], so its methods can be handlers.
pub trait Scene: Sized + 'static {
    /// Called once a frame, after actions and timers, with the frame's length in seconds.
    fn update(&mut self, _cx: &mut Ctx<Self>, _dt: f32) {}

    /// Called every [`Time::fixed_step`] seconds, however long frames are. What it moves is drawn
    /// between its last two places, so the motion is smooth at any frame rate. Here, "just
    /// pressed" means since the last fixed step.
    fn fixed_update(&mut self, _cx: &mut Ctx<Self>, _dt: f32) {}

    /// Called as the scene enters, leaves and is cleaned up, each time before its nodes hear of it.
    fn lifecycle(&mut self, _cx: &mut Ctx<Self>, _step: Lifecycle) {}
}

/// A scene with no state of its own.
impl Scene for () {}

/// Everything that the runtime keeps for the scene `S`.
///
/// The fields borrow apart, so `cx.tree[ship].position += cx.input.direction()` compiles. No
/// method calls game code, and every callback belongs to a node and dies with it.
pub struct Ctx<S> {
    /// The scene's nodes and cameras.
    pub tree: Tree,
    /// What is held and what has just been pressed.
    pub input: Input,
    /// How the design area lies in the window. Change it with [`set_design`](Self::set_design).
    pub view: View,
    /// The title, fullscreen, the cursor, text input and the clipboard.
    pub window: Window,
    /// Plays effects and music.
    pub audio: Audio,
    /// Loads files.
    pub assets: Assets,
    /// Random numbers that replay.
    pub rng: Rng,
    /// The game's clock, pause and time scale.
    pub time: Time,
    /// State that outlives scenes.
    pub shared: Shared,
    /// Values that outlive the program.
    pub saved: SavedGame,
    /// The colour behind this scene. It starts as the [`App`](crate::App)'s.
    pub background: Color,
    /// What drawing the last frame took. It is not replayed, so only show it.
    pub stats: FrameStats,
    /// Lines and text that last one frame.
    pub debug: DebugMarks,
    pub(super) works: Box<Works>,
    scene: PhantomData<fn(&mut S)>,
}

/// The part of a context that game code does not see.
#[derive(Default)]
pub(super) struct Works {
    pub callbacks: Callbacks,
    pub actions: Actions,
    pub timers: Timers,
    /// The scene time at which the running code is due, which in a long frame is not its end.
    /// What that code starts counts from here.
    pub now: f64,
    /// Each with the node that it was sent to, if it is not for the whole scene.
    pub events: VecDeque<(Option<Id>, Topic, Box<dyn Any>)>,
    pub behaviours: Behaviours,
    pub errands: Errands,
    /// To be tried again in the next frame.
    pub parked_scripts: Vec<CallbackId>,
    pub changes: Vec<SceneChange>,
    /// The last step of its life that the scene was told of.
    pub last_step: Option<Lifecycle>,
    pub is_settling: bool,
}

/// What is lent to whichever scene is running.
pub(super) struct Services {
    pub input: Input,
    pub view: View,
    pub window: Window,
    pub audio: Audio,
    pub assets: Assets,
    pub rng: Rng,
    pub time: Time,
    pub shared: Shared,
    pub saved: SavedGame,
    pub stats: FrameStats,
    pub debug: DebugMarks,
    /// Not lent: each new scene's tree gets a clone.
    pub commons: Commons,
}

impl Services {
    pub fn new(view: View, seed: u64) -> Self {
        let (input, time, shared, saved, stats, commons) = Default::default();
        let mut assets = Assets::default();
        assets.follow(&view);
        Self {
            input,
            view,
            window: Window::default(),
            audio: Audio::default(),
            assets,
            rng: Rng::new(seed),
            time,
            shared,
            saved,
            stats,
            debug: DebugMarks::default(),
            commons,
        }
    }
}

/// A context's fields with its scene type forgotten.
pub(crate) struct Parts<'a> {
    pub tree: &'a mut Tree,
    pub input: &'a mut Input,
    pub view: &'a mut View,
    pub window: &'a mut Window,
    pub audio: &'a mut Audio,
    pub assets: &'a mut Assets,
    pub time: &'a mut Time,
    pub saved: &'a mut SavedGame,
    pub stats: &'a mut FrameStats,
    pub debug: &'a mut DebugMarks,
    pub(super) works: &'a mut Works,
}

/// Names every field of a context, once, for a behaviour's context to trade with its scene's.
macro_rules! fields {
    ($($field:ident: $kind:ty,)*) => {
        pub(super) struct Fields<'a> {
            $(pub $field: &'a mut $kind,)*
        }

        impl Fields<'_> {
            pub fn trade(&mut self, other: Fields) {
                $(std::mem::swap(self.$field, other.$field);)*
            }
        }

        impl<S> Ctx<S> {
            pub(super) fn fields(&mut self) -> Fields<'_> {
                let Self { $($field,)* scene: _ } = self;
                Fields { $($field,)* }
            }
        }
    };
}

fields! {
    tree: Tree,
    input: Input,
    view: View,
    window: Window,
    audio: Audio,
    assets: Assets,
    rng: Rng,
    time: Time,
    shared: Shared,
    saved: SavedGame,
    background: Color,
    stats: FrameStats,
    debug: DebugMarks,
    works: Box<Works>,
}

impl<S> Ctx<S> {
    pub(super) fn new(view: View, background: Color) -> Self {
        let Services {
            input, view, window, audio, assets, rng, time, shared, saved, stats, ..
        } = Services::new(view, 0);
        let (tree, works) = (Tree::with_view(view), Box::default());
        Self {
            tree,
            input,
            view,
            window,
            audio,
            assets,
            rng,
            time,
            shared,
            saved,
            background,
            stats,
            debug: DebugMarks::default(),
            works,
            scene: PhantomData,
        }
    }

    /// Borrows the services, or gives them back.
    pub(super) fn exchange(&mut self, services: &mut Services) {
        use std::mem::swap;
        swap(&mut self.input, &mut services.input);
        swap(&mut self.view, &mut services.view);
        swap(&mut self.window, &mut services.window);
        swap(&mut self.audio, &mut services.audio);
        swap(&mut self.assets, &mut services.assets);
        swap(&mut self.rng, &mut services.rng);
        swap(&mut self.time, &mut services.time);
        swap(&mut self.shared, &mut services.shared);
        swap(&mut self.saved, &mut services.saved);
        swap(&mut self.stats, &mut services.stats);
        swap(&mut self.debug, &mut services.debug);
    }

    #[inline]
    pub(super) fn parts(&mut self) -> Parts<'_> {
        let Self {
            tree, input, view, window, audio, assets, time, saved, stats, debug, works, ..
        } = self;
        Parts { tree, input, view, window, audio, assets, time, saved, stats, debug, works }
    }

    /// Changes the design size and resolution policy, for this scene and all others.
    ///
    /// # Panics
    /// If `size` is not positive.
    #[doc(alias = "setDesignResolutionSize")]
    #[track_caller]
    pub fn set_design(&mut self, size: impl Into<Vec2>, policy: ResolutionPolicy) {
        self.view = self.view.with_design(size, policy);
        self.tree.set_view(self.view);
        self.assets.follow(&self.view);
    }

    /// Removes a handler, listener, timer, update or script, if it is still there. It may be the
    /// one that is running.
    #[doc(alias = "removeEventListener", alias = "unschedule")]
    pub fn cancel(&mut self, callback: CallbackId) {
        self.works.cancel(callback);
    }

    /// Skips a callback, or stops skipping it. A skipped timer's time goes on. A listener that has
    /// claimed a touch still hears it be cancelled.
    pub fn set_enabled(&mut self, callback: CallbackId, enabled: bool) {
        self.works.callbacks.set_enabled(callback, enabled);
    }

    /// Keeps the event that is being handled from going to any later node or listener.
    pub fn stop_propagation(&mut self) {
        self.works.callbacks.is_stopped = true;
    }

    /// Why a press at `point` does not reach `node`, or `None` if it does. A listener that
    /// swallows touches is known of only for the point of the last press.
    pub fn explain_miss<T>(&self, node: Id<T>, point: impl Into<ScreenPoint>) -> Option<Miss> {
        Miss::find(&self.tree, &self.works.callbacks, node.untyped(), point.into())
    }

    /// How many closures the scene holds, for finding leaks.
    pub fn callback_count(&self) -> usize {
        self.works.callbacks.len()
    }
}

impl Works {
    pub fn cancel(&mut self, callback: CallbackId) {
        self.callbacks.remove(callback);
        self.timers.stop(callback);
    }
}

impl<S: Scene> Ctx<S> {
    /// Stores a closure that is called with an `A`.
    pub(super) fn register<A: Any>(
        &mut self,
        owner: Id,
        topic: Topic,
        priority: i32,
        mut closure: impl FnMut(&mut S, &mut Self, &A) + 'static,
    ) -> CallbackId {
        let mut typed = move |scene: &mut S, cx: &mut Self, argument: &dyn Any| {
            closure(scene, cx, argument.downcast_ref().expect("a topic has one type of argument"));
        };
        let carrier = self.works.behaviours.running.clone();
        let erased: Closure = match carrier.clone() {
            Some(carrier) => carrier.wrap::<S>(Box::new(typed)),
            None => Box::new(move |host, argument| {
                let Stagehand { scene, cx } = Stagehand::<S>::of(host);
                typed(scene, cx, argument);
            }),
        };
        let id = self.works.callbacks.add(&mut self.tree, owner, topic, priority, erased);
        carrier.inspect(|carrier| carrier.adopt(id, &self.works));
        id
    }
}
