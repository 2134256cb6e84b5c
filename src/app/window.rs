//! The event loop.

use super::App;
use super::requests::{Granted, fullscreen};
use super::system::{self, Host};
use super::translate::{text, translate};
use crate::director::{Builder, Director, Frame, MouseCapture, Recording, Start};
use crate::input::InputEvent;
use crate::inspector::Inspector;
use crate::render::Screen;
use crate::saved::Snapshot;
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::{Window, WindowId};

/// A longer frame, after a stall or while the window was hidden, counts as this long.
const LONGEST_FRAME: f32 = 0.1;
/// How long to wait after a frame that could not be shown, and so was not paced by the display.
const IDLE_PAUSE: Duration = Duration::from_millis(16);

/// winit puts the place in its own source before the cause.
pub(super) fn no_display(error: impl ToString) -> Error {
    let text = error.to_string();
    Error::NoDisplay(
        text.split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, cause)| cause)
            .to_owned(),
    )
}

pub(super) struct Driver {
    app: App,
    /// Taken when the system first lets a window be opened.
    launch: Option<(Builder, Option<Recording>)>,
    game: Option<Game>,
    pub outcome: Result<()>,
}

struct Game {
    director: Director,
    inspector: Inspector,
    screen: Screen<Window>,
    window: Arc<Window>,
    size: UVec2,
    granted: Granted,
    modifiers: ModifiersState,
    host: Host,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
    next: Frame,
    replay: Option<Replay>,
    last_frame: Option<Instant>,
    /// When to draw again; `None` while the app is suspended.
    next_frame: Option<Instant>,
}

struct Replay {
    frames: std::iter::Peekable<std::vec::IntoIter<Frame>>,
    /// Real time that recorded frames have yet to fill, so that any display shows the same speed.
    owed: f32,
}

impl Game {
    fn open(
        event_loop: &ActiveEventLoop,
        app: &App,
        first: Builder,
        replay: Option<Recording>,
    ) -> Result<Self> {
        let wanted = app.start();
        let size: Size = match &replay {
            Some(Recording { start, .. }) => {
                PhysicalSize::new(start.window_size.x.max(1), start.window_size.y.max(1)).into()
            }
            None => LogicalSize::new(wanted.window_size.x, wanted.window_size.y).into(),
        };
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_resizable(app.resizable)
            .with_fullscreen(fullscreen(app.fullscreen));
        let attributes = system::place(attributes, size)?;
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        // Not every system sends a first `Resized`.
        let size = system::surface_size(&window);
        let window_size = if size.min_element() > 0 { size } else { wanted.window_size };
        let live = Start { window_size, scale_factor: window.scale_factor() as f32, ..wanted };
        let (start, saved) = match &replay {
            Some(Recording { start, .. }) => (start.clone(), start.saved.restore()),
            None => {
                let saved = app.open_saved_game();
                (Start { saved: Snapshot::of(&saved), ..live }, saved)
            }
        };
        Ok(Self {
            director: Director::new(&start, saved, first, app.recorder(&start)?)?,
            screen: Screen::new(event_loop.owned_display_handle(), window.clone(), app.vsync),
            inspector: Inspector::default(),
            host: Host::new(&window)?,
            window,
            size,
            granted: Granted::new(app.title.clone(), app.fullscreen),
            modifiers: ModifiersState::empty(),
            #[cfg(feature = "gamepad")]
            gamepads: Default::default(),
            next: Frame::default(),
            replay: replay
                .map(|replay| Replay { frames: replay.frames.into_iter().peekable(), owed: 0.0 }),
            last_frame: None,
            next_frame: None,
        })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        let scale_factor = self.window.scale_factor() as f32;
        match *event {
            WindowEvent::RedrawRequested if self.next_frame.is_some() => self.redraw()?,
            WindowEvent::CloseRequested if self.replay.is_none() && self.director.hears_close() => {
                // A hidden window may not be drawn again, so the frame is played now.
                self.next.events.push(InputEvent::CloseRequested);
                self.advance(0.0)?;
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.director.close()?,
            WindowEvent::Resized(size) => self.resize(size_of(size), scale_factor),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.resize(self.size, scale_factor as f32)
            }
            WindowEvent::Focused(false) => self.lose_focus()?,
            // A hidden page may be discarded without a further word.
            WindowEvent::Occluded(true) => self.director.flush_saved(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CursorMoved { .. } if self.granted.capture == MouseCapture::Locked => {}
            _ => {
                self.next.events.extend(translate(event, scale_factor));
                self.next.events.extend(text(event, self.modifiers));
            }
        }
        Ok(())
    }

    /// No frame may follow, so one is played now, for the game and its sound to stop.
    fn lose_focus(&mut self) -> Result<()> {
        self.next.events.push(InputEvent::Focus(false));
        if self.replay.is_none() { self.advance(0.0) } else { Ok(()) }
    }

    fn resize(&mut self, size: UVec2, scale_factor: f32) {
        self.size = size;
        self.next.events.push(InputEvent::Resized { size, scale_factor });
        let fullscreen = self.window.fullscreen().is_some();
        if std::mem::replace(&mut self.granted.fullscreen, fullscreen) != fullscreen {
            self.next.events.push(InputEvent::Fullscreen(fullscreen));
        }
    }

    /// A mouse may report a thousand times a second, so its moves are added up.
    fn move_locked_mouse(&mut self, delta: Vec2) {
        match self.next.events.last_mut() {
            Some(InputEvent::MouseDelta(so_far)) => *so_far += delta,
            _ => self.next.events.push(InputEvent::MouseDelta(delta)),
        }
    }

    /// A replay leaves the watcher's screen, mouse and clipboard alone.
    fn serve_requests(&mut self) {
        let parts = self.director.parts();
        self.granted.grant_looks(&self.window, parts.window);
        if self.replay.is_some() {
            return;
        }
        let has_focus = parts.input.has_focus();
        self.granted.grant_the_rest(&self.window, parts.window, parts.view, has_focus);
        if let Some(text) = parts.window.copied.take() {
            self.host.clipboard.set(text);
        }
        if std::mem::take(&mut parts.window.wants_paste) {
            self.next.events.extend(self.host.clipboard.get().and_then(InputEvent::pasted));
        }
    }

    fn redraw(&mut self) -> Result<()> {
        // Finding gamepads takes a while, so the first picture does not wait for it.
        #[cfg(feature = "gamepad")]
        if self.last_frame.is_some() && self.replay.is_none() {
            self.gamepads.poll(&mut self.next.events);
        }
        let now = Instant::now();
        let dt = self
            .last_frame
            .replace(now)
            .map_or(0.0, |last| (now - last).as_secs_f32().min(LONGEST_FRAME));
        self.advance(dt)?;
        let stats = self.inspector.show(&mut self.director, |shot| {
            self.window.pre_present_notify();
            let can_draw = self.host.can_draw(&mut self.screen)?;
            if can_draw { self.screen.present(self.size, shot) } else { Ok(None) }
        })?;
        self.host.after_drawing(stats.is_some());
        // Only now, so that the first picture does not wait for the device.
        self.director.parts().audio.use_device(self.host.allows_sound());
        if let Some(stats) = stats {
            self.director.set_stats(stats, self.screen.draw_calls());
        }
        self.next_frame = Some(if stats.is_some() { now } else { now + IDLE_PAUSE });
        Ok(())
    }

    /// A scene may save a picture as the window closes, when no frame is to follow.
    fn draw_last_wishes(&mut self) -> Result<()> {
        let is_owed = self.director.has_quit() && self.director.awaits_drawing();
        if is_owed { self.redraw() } else { Ok(()) }
    }

    fn advance(&mut self, dt: f32) -> Result<()> {
        self.host.poll(&mut self.next.events);
        self.play(dt)?;
        self.serve_requests();
        self.host.follow(self.granted.title(), self.granted.text_input);
        Ok(())
    }

    fn play(&mut self, dt: f32) -> Result<()> {
        self.next.dt = dt;
        self.inspector.frame(&mut self.director, &mut self.next, |director, next| {
            let Some(Replay { frames, owed }) = &mut self.replay else {
                next.jobs =
                    director.assets().ready_jobs(|texture| self.screen.upload_ahead(texture));
                return director.frame(next);
            };
            next.events.clear();
            *owed += next.dt;
            while let Some(mut frame) = frames.next_if(|frame| *owed >= 0.0 && !frame.closes) {
                director.frame(&mut frame)?;
                *owed -= frame.dt.min(LONGEST_FRAME);
            }
            Ok(())
        })
    }
}

pub(super) fn size_of(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

impl Driver {
    pub fn new(app: App, first: Builder, replay: Option<Recording>) -> Self {
        Self { app, launch: Some((first, replay)), game: None, outcome: Ok(()) }
    }

    /// Ends the loop if what the game has just done calls for that.
    fn follow(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        match outcome {
            Err(error) => self.fail(event_loop, error),
            Ok(()) if self.game.as_ref().is_some_and(|game| game.director.has_quit()) => {
                event_loop.exit();
            }
            Ok(()) => {}
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        (self.outcome, self.game) = (Err(error), None);
        system::report_end(&self.outcome);
        event_loop.exit();
    }
}

impl ApplicationHandler for Driver {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((first, replay)) = self.launch.take() {
            match Game::open(event_loop, &self.app, first, replay) {
                Ok(game) => self.game = Some(game),
                Err(error) => self.fail(event_loop, error),
            }
        }
        if let Some(game) = &mut self.game {
            (game.last_frame, game.next_frame) = (None, Some(Instant::now()));
        }
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(game) = &mut self.game {
            let outcome = game.lose_focus();
            game.screen.drop_surface();
            game.director.flush_saved();
            game.next_frame = None;
            self.follow(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // Events go on arriving after `exit`.
        let Some(game) = self.game.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let outcome = game.handle(&event).and_then(|()| game.draw_last_wishes());
        self.follow(event_loop, outcome);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(game), DeviceEvent::MouseMotion { delta: (x, y) }) = (&mut self.game, event)
            && game.granted.capture == MouseCapture::Locked
        {
            game.move_locked_mouse(Vec2::new(x as f32, -y as f32));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(game) = &self.game else { return };
        let pause = game.next_frame.filter(|&next| next > Instant::now());
        event_loop.set_control_flow(pause.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if pause.is_none() && game.next_frame.is_some() {
            game.window.request_redraw();
        }
    }

    /// The surface must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut game) = self.game.take() {
            self.outcome = game.director.close();
            system::report_end(&self.outcome);
        }
    }
}
