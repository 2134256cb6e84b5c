//! Playing on a desktop or a phone. `web/` has the same items for a browser.

use super::App;
use super::clipboard::Clipboard;
use super::environment::Environment;
use super::window::{Driver, no_display, size_of};
use crate::director::{Builder, Recording};
use crate::geometry::Rect;
use crate::input::InputEvent;
use crate::render::Screen;
use crate::{Harness, Result};
use glam::UVec2;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use winit::dpi::Size;
use winit::event_loop::EventLoop;
use winit::window::{Window, WindowAttributes};

pub(super) fn launch(mut app: App, first: Builder) -> Result<()> {
    let Environment { screenshot, frames, record, replay } = Environment::read()?;
    app.recording = record.or(app.recording);
    let Some(picture) = screenshot else {
        app.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
        return play_in_window(app, first, replay);
    };
    let (start, recorded) =
        replay.map_or((app.start(), None), |replay| (replay.start, Some(replay.frames)));
    let count = frames.or(recorded.as_ref().map(Vec::len)).unwrap_or(60);
    let recorded = recorded.unwrap_or_default();
    let idle = count.saturating_sub(recorded.len());
    let mut harness = app.windowless(&start, first)?;
    harness.play(recorded.into_iter().take(count))?;
    (0..idle).try_for_each(|_| harness.try_step_by(Harness::DT))?;
    harness.save_screenshot(picture)
}

fn play_in_window(app: App, first: Builder, replay: Option<Recording>) -> Result<()> {
    let builder = &mut EventLoop::builder();
    #[cfg(target_os = "android")]
    super::android::attach(builder)?;
    let mut driver = Driver::new(app, first, replay);
    builder.build().map_err(no_display)?.run_app(&mut driver).map_err(no_display)?;
    driver.outcome
}

/// On iOS the event loop never returns, so `main` cannot print the error.
pub(super) fn report_end(outcome: &Result<()>) {
    if let Err(error) = outcome
        && cfg!(target_os = "ios")
    {
        error.announce();
    }
}

/// A phone's window is its screen.
pub(super) fn place(attributes: WindowAttributes, size: Size) -> Result<WindowAttributes> {
    let is_phone = cfg!(any(target_os = "android", target_os = "ios"));
    Ok(if is_phone { attributes } else { attributes.with_inner_size(size) })
}

/// On iOS the inner size is only the safe area.
pub(super) fn surface_size(window: &Window) -> UVec2 {
    size_of(if cfg!(target_os = "ios") { window.outer_size() } else { window.inner_size() })
}

/// What a game needs of the system that winit does not give, which here is only the clipboard.
pub(super) struct Host {
    pub clipboard: Clipboard,
}

impl Host {
    pub fn new(_: &Arc<Window>) -> Result<Self> {
        Ok(Self { clipboard: Clipboard::default() })
    }

    pub fn poll(&mut self, _: &mut Vec<InputEvent>) {}

    pub fn follow(&mut self, _title: &str, _text_input: Option<Rect>) {}

    pub fn can_draw(&mut self, _: &mut Screen<Window>) -> Result<bool> {
        Ok(true)
    }

    pub fn allows_sound(&mut self) -> bool {
        true
    }

    pub fn after_drawing(&mut self, _was_shown: bool) {}
}
