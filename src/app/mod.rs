//! Playing a game in a window.

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(any(target_os = "android", target_os = "ios"), path = "phone_clipboard.rs")]
mod clipboard;
mod entry;
#[cfg(not(target_family = "wasm"))]
mod environment;
#[cfg(feature = "gamepad")]
mod gamepads;
mod requests;
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod system;
mod translate;
mod window;

#[cfg(target_os = "android")]
pub use android::start_on_android;

use crate::director::{Builder, Ctx, Recorder, Scene, Start, builder};
use crate::geometry::{Color, Design, ResolutionPolicy};
use crate::saved::{SavedGame, Snapshot, default_id};
use crate::{Harness, Result};
use glam::{UVec2, Vec2};
use std::path::PathBuf;

/// A game's window and settings.
///
/// ```no_run
/// use nucifera::prelude::*;
///
/// fn main() -> Result<()> {
///     App::new("Blank").design_size(800.0, 600.0).run(|_| Ok(()))
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "call `run` to open the window"]
pub struct App {
    title: String,
    size: Option<UVec2>,
    design_size: Option<Vec2>,
    policy: ResolutionPolicy,
    background: Color,
    seed: Option<u64>,
    fullscreen: bool,
    resizable: bool,
    vsync: bool,
    recording: Option<PathBuf>,
    id: Option<String>,
    /// Stands in for the real saved game.
    saved: Option<Snapshot>,
}

impl App {
    /// A resizable window with this title, in which a unit is one logical pixel.
    pub fn new(title: impl Into<String>) -> Self {
        #[cfg(target_family = "wasm")]
        system::watch_for_panics();
        Self {
            title: title.into(),
            size: None,
            design_size: None,
            policy: ResolutionPolicy::default(),
            background: Start::default().background,
            seed: None,
            fullscreen: false,
            resizable: true,
            vsync: true,
            recording: None,
            id: None,
            saved: None,
        }
    }

    /// The window's size in logical pixels. Without it, that is the design size, or else 800x600.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some(UVec2::new(width, height)), ..self }
    }

    /// Lays the game out for this size, whatever the window's, under the [`policy`](Self::policy).
    ///
    /// # Panics
    /// If it is not positive.
    #[track_caller]
    pub fn design_size(self, width: f32, height: f32) -> Self {
        Self { design_size: Some(Design::new(Vec2::new(width, height), self.policy).size), ..self }
    }

    /// How the design is fitted to the window; by default, [`ResolutionPolicy::ShowAll`].
    pub fn policy(self, policy: ResolutionPolicy) -> Self {
        Self { policy, ..self }
    }

    /// The colour behind each scene; by default, black.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Seeds `cx.rng`. Without it the seed is random in a window, and 0 with none.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Covers the screen, without changing its mode.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Whether the player may resize the window; by default, yes.
    pub fn resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// Whether frames wait for the display; by default, yes.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Records the game to a file for [`Harness::replay`], as `NUCIFERA_RECORD` does.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Self { recording: Some(path.into()), ..self }
    }

    /// Names the game's [saved game](SavedGame), which no game with another id can reach. Any text
    /// will do, such as `"example.com/asteroids"`. Without it, the id is the program's file name
    /// and the title, and a change to either starts a new saved game.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Starts with a copy of these values as `cx.saved`, in memory, and leaves the real saved game
    /// alone.
    pub fn saved_game(self, saved: &SavedGame) -> Self {
        Self { saved: Some(Snapshot::of(saved)), ..self }
    }

    /// Opens the window and runs the scene that `new` builds, until the game quits or the window
    /// is closed. Environment variables can change what happens:
    ///
    /// | Variable | Effect |
    /// |---|---|
    /// | `NUCIFERA_SCREENSHOT=out.png` | Plays with no window, saves the last picture and returns. |
    /// | `NUCIFERA_FRAMES=N` | How many steps of 1/60 s that plays: by default 60, or all of a replay. |
    /// | `NUCIFERA_RECORD=file` | Records the seed, the saved game, and every frame's length and input. |
    /// | `NUCIFERA_REPLAY=file` | Plays a recording in place of the player, and stays on its last picture. |
    ///
    /// In a browser it returns at once, the game goes on, and any error is shown on the page.
    ///
    /// # Errors
    /// If there is no display or no graphics driver, or a scene's constructor fails.
    pub fn run<S: Scene>(self, new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static) -> Result<()> {
        system::launch(self, builder(new))
    }

    /// Starts the game with these settings and no window, for a test.
    ///
    /// # Errors
    /// Whatever the constructor returns, or if a recording cannot be written.
    pub fn harness<S: Scene>(
        self,
        new: impl FnOnce(&mut Ctx<S>) -> Result<S> + 'static,
    ) -> Result<Harness> {
        self.windowless(&self.start(), builder(new))
    }

    fn windowless(&self, start: &Start, first: Builder) -> Result<Harness> {
        Harness::start(start, first, self.recorder(start)?)
    }

    fn recorder(&self, start: &Start) -> Result<Option<Recorder>> {
        self.recording.as_deref().map(|path| Recorder::create(path, start)).transpose()
    }

    /// The saved game of a window that a person plays in.
    fn open_saved_game(&self) -> SavedGame {
        let id = self.id.clone().unwrap_or_else(|| default_id(&self.title));
        self.saved.as_ref().map_or_else(|| SavedGame::of_game(&id), Snapshot::restore)
    }

    /// How the game starts on a display of scale factor 1.
    fn start(&self) -> Start {
        let defaults = Start::default();
        Start {
            seed: self.seed.unwrap_or(defaults.seed),
            window_size: self
                .size
                .or(self.design_size.map(|size| size.ceil().as_uvec2()))
                .unwrap_or(defaults.window_size)
                .max(UVec2::ONE),
            design: self.design_size.map(|size| Design { size, policy: self.policy }),
            background: self.background,
            saved: self.saved.clone().unwrap_or_default(),
            fullscreen: self.fullscreen,
            ..defaults
        }
    }
}
