//! Playing a game with no window.

mod devices;
mod player;
mod screenshot;

pub use player::Aim;

use crate::director::{Builder, Ctx, Director, Frame, Recorder, Recording, Scene, Start, builder};
use crate::input::InputEvent;
use crate::inspector::Inspector;
use crate::render::{Backend, Renderer};
use crate::saved::SavedGame;
use crate::tree::Tree;
use crate::{Error, Result};
use std::any::type_name;
use std::path::Path;

/// Runs a game through the same frames and input as [`App`](crate::App), with no window and no
/// GPU until a picture is asked for.
///
/// ```
/// use nucifera::prelude::*;
///
/// struct Clicker { score: u32 }
/// impl Scene for Clicker {}
///
/// let mut game = Harness::new(|cx| {
///     let coin = cx.tree.add(cx.tree.root(), ColorRect::new(40.0, 40.0, Color::YELLOW).at(100.0, 100.0));
///     cx.on_tap(coin, |game: &mut Clicker, _, _| game.score += 1);
///     Ok(Clicker { score: 0 })
/// })?;
/// game.tap((110.0, 90.0));
/// game.tap((300.0, 300.0));
/// assert_eq!(game.scene::<Clicker>().score, 1);
/// # Ok::<(), nucifera::Error>(())
/// ```
///
/// # Panics
/// Whatever plays a frame panics if a new scene's constructor fails in it.
pub struct Harness {
    director: Director,
    inspector: Inspector,
    /// What the next frame will be given.
    next: Frame,
    clipboard: String,
    backend: Backend,
    renderer: Option<Renderer>,
}

impl Harness {
    /// The length of a [`step`](Self::step), in seconds.
    pub const DT: f32 = 1.0 / 60.0;

    /// Starts a scene in an 800x600 window with seed 0. For other settings, see
    /// [`App::harness`](crate::App::harness).
    ///
    /// # Errors
    /// Whatever the constructor returns.
    pub fn new<S: Scene>(new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static) -> Result<Self> {
        Self::start(&Start::default(), builder(new), None)
    }

    /// Plays a recording to its end, with the seed, window, design and saved game that it was
    /// made with.
    ///
    /// # Errors
    /// If the file is missing, damaged or of a newer version, or a scene's constructor fails.
    pub fn replay<S: Scene>(
        path: impl AsRef<Path>,
        new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static,
    ) -> Result<Self> {
        let Recording { start, frames } = Recording::load(path.as_ref())?;
        let mut harness = Self::start(&start, builder(new), None)?;
        harness.play(frames)?;
        Ok(harness)
    }

    pub(crate) fn start(start: &Start, first: Builder, recorder: Option<Recorder>) -> Result<Self> {
        Ok(Self {
            director: Director::new(start, start.saved.restore(), first, recorder)?,
            inspector: Inspector::default(),
            next: Frame::default(),
            clipboard: String::new(),
            backend: Backend::Auto,
            renderer: None,
        })
    }

    pub(crate) fn play(&mut self, frames: impl IntoIterator<Item = Frame>) -> Result<()> {
        frames.into_iter().try_for_each(|mut frame| {
            self.director.frame(&mut frame).and_then(|()| self.draw_if_awaited())
        })
    }

    /// A texture that is drawn once, or read back, must not wait for the next screenshot.
    fn draw_if_awaited(&mut self) -> Result<()> {
        if self.director.awaits_drawing() { self.draw().map(drop) } else { Ok(()) }
    }

    /// Queues an event for the next frame.
    pub fn send(&mut self, event: InputEvent) {
        self.next.events.push(event);
    }

    /// Plays one frame of [`DT`](Self::DT).
    #[track_caller]
    pub fn step(&mut self) {
        self.step_by(Self::DT);
    }

    /// Plays one frame of this length, however long.
    #[track_caller]
    pub fn step_by(&mut self, dt: f32) {
        if let Err(error) = self.try_step_by(dt) {
            panic!("{error}");
        }
    }

    pub(crate) fn try_step_by(&mut self, dt: f32) -> Result<()> {
        self.serve_clipboard();
        (self.next.dt, self.next.jobs) = (dt, self.director.assets().scripted_jobs());
        self.inspector.frame(&mut self.director, &mut self.next, Director::frame)?;
        self.draw_if_awaited()
    }

    /// Plays as many whole steps as it takes to cover `seconds`.
    #[track_caller]
    pub fn advance(&mut self, seconds: f32) {
        for _ in 0..steps_in(seconds) {
            self.step();
        }
    }

    /// Steps until `condition` holds, and returns how many seconds that took.
    ///
    /// # Errors
    /// If it does not hold within `limit` seconds of play.
    #[track_caller]
    pub fn run_until(
        &mut self,
        limit: f32,
        mut condition: impl FnMut(&Self) -> bool,
    ) -> Result<f32> {
        let mut steps = 0;
        while !condition(self) {
            if steps == steps_in(limit) || self.has_quit() {
                let why = if self.has_quit() {
                    "when the game quit".into()
                } else {
                    format!("after {limit} seconds")
                };
                return Err(Error::Check(format!(
                    "the condition at {} still did not hold {why}",
                    std::panic::Location::caller()
                )));
            }
            self.step();
            steps += 1;
        }
        Ok(steps as f32 * Self::DT)
    }

    /// Whether the running scene is an `S`.
    pub fn is_scene<S: Scene>(&self) -> bool {
        self.director.scene::<S>().is_ok()
    }

    /// The running scene.
    ///
    /// # Panics
    /// If it is not an `S`.
    #[track_caller]
    pub fn scene<S: Scene>(&self) -> &S {
        expect_scene::<S, _>(self.director.scene()).0
    }

    /// The running scene's context.
    ///
    /// # Panics
    /// If the scene is not an `S`.
    #[track_caller]
    pub fn cx<S: Scene>(&self) -> &Ctx<S> {
        expect_scene::<S, _>(self.director.scene()).1
    }

    /// Lends the running scene and its context, as a callback gets them. What this causes is
    /// delivered in the next frame, except that layout and behaviours catch up at once.
    ///
    /// # Panics
    /// If the scene is not an `S`.
    #[track_caller]
    pub fn with<S: Scene, R>(&mut self, edit: impl FnOnce(&mut S, &mut Ctx<S>) -> R) -> R {
        let (scene, cx) = expect_scene::<S, _>(self.director.scene_mut());
        let result = edit(scene, cx);
        self.director.catch_up();
        result
    }

    /// The running scene's nodes.
    pub fn tree(&self) -> &Tree {
        self.director.tree()
    }

    /// The inspector's own nodes, while it is open. F12 opens it here too, in a debug build.
    pub fn inspector(&self) -> Option<&Tree> {
        self.inspector.tree()
    }

    /// The saved game, which lives in memory. To start with one, see
    /// [`App::saved_game`](crate::App::saved_game).
    pub fn saved(&self) -> &SavedGame {
        self.director.saved()
    }

    /// How many scenes are on the stack.
    pub fn scene_count(&self) -> usize {
        self.director.depth()
    }

    /// Whether a transition between scenes is under way.
    pub fn is_in_transition(&self) -> bool {
        self.director.is_in_transition()
    }

    /// Whether the game has quit. Its last scene can still be read, and steps do nothing.
    pub fn has_quit(&self) -> bool {
        self.director.has_quit()
    }
}

fn steps_in(seconds: f32) -> u64 {
    (f64::from(seconds) * 60.0 - 1e-3).ceil() as u64
}

#[track_caller]
fn expect_scene<S, T>(found: Result<T, &'static str>) -> T {
    match found {
        Ok(found) => found,
        Err(running) => panic!("the running scene is {running}, not {}", type_name::<S>()),
    }
}
