//! Doing to the real window what the game has asked.

use crate::director::{self, Cursor, MouseCapture};
use crate::geometry::{Rect, View};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{CursorGrabMode, CursorIcon, Fullscreen, Window};

/// The window as the system was last told to make it.
pub(super) struct Granted {
    app_title: String,
    title: Option<String>,
    pub fullscreen: bool,
    cursor: Cursor,
    cursor_visible: bool,
    pub capture: MouseCapture,
    /// In physical pixels.
    pub text_input: Option<Rect>,
}

impl Granted {
    pub fn new(app_title: String, fullscreen: bool) -> Self {
        let director::Window { title, cursor, cursor_visible, capture, .. } = Default::default();
        Self { app_title, title, fullscreen, cursor, cursor_visible, capture, text_input: None }
    }

    pub fn title(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.app_title)
    }

    /// The title and the cursor's shape, which are all that a replay changes.
    pub fn grant_looks(&mut self, window: &Window, wanted: &director::Window) {
        if self.title != wanted.title {
            self.title.clone_from(&wanted.title);
            // X11 cannot hold a NUL, and winit panics on one.
            window.set_title(&self.title().replace('\0', ""));
        }
        if changes(&mut self.cursor, wanted.cursor) {
            window.set_cursor(icon(wanted.cursor));
        }
    }

    pub fn grant_the_rest(
        &mut self,
        window: &Window,
        wanted: &director::Window,
        view: &View,
        has_focus: bool,
    ) {
        if changes(&mut self.fullscreen, wanted.fullscreen) {
            window.set_fullscreen(fullscreen(wanted.fullscreen));
        }
        let capture = if has_focus { wanted.capture } else { MouseCapture::Free };
        if self.capture != capture && grab(window, capture) {
            self.capture = capture;
        }
        let is_visible = wanted.cursor_visible && self.capture != MouseCapture::Locked;
        if changes(&mut self.cursor_visible, is_visible) {
            window.set_cursor_visible(is_visible);
        }
        let on_screen = |point| view.convert_to_ui(point).to_vec2();
        let text_input = (wanted.text_input)
            .map(|area| Rect::from_corners(on_screen(area.min), on_screen(area.max)))
            .map(|area| if area.size().is_finite() { area } else { Rect::default() });
        if self.text_input.is_some() != text_input.is_some() {
            window.set_ime_allowed(text_input.is_some());
        }
        if changes(&mut self.text_input, text_input)
            && let Some(area) = text_input
        {
            window.set_ime_cursor_area(
                PhysicalPosition::new(area.min.x, area.min.y),
                PhysicalSize::new(area.size().x, area.size().y),
            );
        }
    }
}

pub(super) fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

fn changes<T: PartialEq + Copy>(known: &mut T, wanted: T) -> bool {
    std::mem::replace(known, wanted) != wanted
}

/// Returns false if it is worth trying again, as when a window manager still holds the mouse.
fn grab(window: &Window, capture: MouseCapture) -> bool {
    let grab = |mode| window.set_cursor_grab(mode);
    let outcome = match capture {
        MouseCapture::Free => grab(CursorGrabMode::None),
        MouseCapture::Confined => grab(CursorGrabMode::Confined),
        // X11 cannot lock. There the hidden cursor wanders, and the game is not told.
        MouseCapture::Locked => {
            grab(CursorGrabMode::Locked).or_else(|_| grab(CursorGrabMode::Confined))
        }
    };
    !matches!(outcome, Err(winit::error::ExternalError::Os(_)))
}

fn icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Arrow => CursorIcon::Default,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::ResizeHorizontal => CursorIcon::EwResize,
        Cursor::ResizeVertical => CursorIcon::NsResize,
    }
}
