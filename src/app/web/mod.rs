//! Playing in a browser. `native.rs` has the same items for every other system.

mod clipboard;
mod console;
mod fetch;
mod keyboard;
mod page;

use super::App;
use super::window::{Driver, no_display, size_of};
use crate::director::{Builder, Recording};
use crate::geometry::Rect;
use crate::input::InputEvent;
use crate::render::Screen;
use crate::{Error, Result};
use clipboard::Clipboard;
use glam::{UVec2, Vec2};
use keyboard::Keyboard;
use page::{Status, listen};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext};
use winit::dpi::Size;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowAttributes};

pub(super) use console::watch_for_panics;

/// Events that winit does not report, waiting for the next frame.
type Inbox = Rc<RefCell<Vec<InputEvent>>>;

/// Returns at once: a page may not wait.
pub(super) fn launch(app: App, first: Builder) -> Result<()> {
    console::log_unless_the_game_does();
    page::show(Status::Waiting("Loading…"));
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = start(app, first).await {
            report_end(&Err(error));
        }
    });
    Ok(())
}

async fn start(mut app: App, first: Builder) -> Result<()> {
    let canvas = page::canvas()?;
    if let Some(manifest) = canvas.get_attribute("data-assets") {
        fetch::assets(&manifest).await?;
    }
    let replay = match canvas.get_attribute("data-replay") {
        Some(name) => Some(Recording::from_bytes(name.as_ref(), &fetch::file(&name).await?)?),
        None => None,
    };
    app.seed.get_or_insert_with(|| js_sys::Math::random().to_bits());
    EventLoop::new().map_err(no_display)?.spawn_app(Driver::new(app, first, replay));
    Ok(())
}

pub(super) fn report_end(outcome: &Result<()>) {
    match outcome {
        Ok(()) => page::show(Status::Ended),
        Err(error) => console::fail(error),
    }
}

/// The page's style sizes the canvas, and `size` counts only where that does not.
pub(super) fn place(attributes: WindowAttributes, size: Size) -> Result<WindowAttributes> {
    let canvas = page::canvas()?;
    let (width, height): (f64, f64) = size.to_logical::<f64>(page::density()).into();
    let fallback = format!("{width}px {height}px");
    // Uncontained, a canvas takes its size from its pixels, and so doubles on each resize at 2x.
    let styles = [("contain", "size"), ("contain-intrinsic-size", &fallback)];
    page::style(&canvas, styles.into_iter().chain([("touch-action", "none"), ("outline", "none")]));
    Ok(attributes.with_canvas(Some(canvas)))
}

/// Until the first frame, winit says that the canvas is empty.
pub(super) fn surface_size(window: &Window) -> UVec2 {
    let reported = size_of(window.inner_size());
    let laid_out = |canvas: HtmlCanvasElement| {
        let size = Vec2::new(canvas.client_width() as f32, canvas.client_height() as f32);
        (size * window.scale_factor() as f32).round().as_uvec2()
    };
    if reported == UVec2::ZERO { page::canvas().map_or(reported, laid_out) } else { reported }
}

/// What a game needs of the browser that winit does not give.
pub(super) struct Host {
    canvas: HtmlCanvasElement,
    inbox: Inbox,
    keyboard: Keyboard,
    pub clipboard: Clipboard,
    /// The title last given to the page; `None` if the page has one of its own.
    title: Option<String>,
    /// Known once a frame has been shown, as asking any sooner would make a context.
    webgl: Option<WebGl2RenderingContext>,
    context: Rc<Context>,
    is_showing: bool,
    allows_sound: bool,
}

/// wgpu does not notice when WebGL's context is lost, so the canvas is asked.
#[derive(Default)]
struct Context {
    is_lost: Cell<bool>,
    was_lost: Cell<bool>,
}

impl Host {
    pub fn new(window: &Arc<Window>) -> Result<Self> {
        let (canvas, inbox, context) =
            (page::canvas()?, Inbox::default(), Rc::<Context>::default());
        let (on_loss, on_return) = (context.clone(), context.clone());
        listen(&canvas, "webglcontextlost", move |event: Event| {
            // This is how a page asks to have it back.
            event.prevent_default();
            on_loss.is_lost.set(true);
            on_loss.was_lost.set(true);
        });
        listen(&canvas, "webglcontextrestored", move |_: Event| on_return.is_lost.set(false));
        Ok(Self {
            keyboard: Keyboard::new(window, &canvas, &inbox).map_err(Error::other)?,
            clipboard: Clipboard::new(&inbox),
            title: Some(page::document().title()).filter(String::is_empty),
            canvas,
            inbox,
            webgl: None,
            context,
            is_showing: false,
            allows_sound: false,
        })
    }

    pub fn poll(&mut self, events: &mut Vec<InputEvent>) {
        self.clipboard.begin_frame();
        events.append(&mut self.inbox.borrow_mut());
    }

    /// `text_input` is in physical pixels.
    pub fn follow(&mut self, title: &str, text_input: Option<Rect>) {
        if let Some(known) = self.title.as_mut().filter(|known| *known != title) {
            title.clone_into(known);
            page::document().set_title(title);
        }
        self.keyboard.enter_text_at(text_input);
    }

    pub fn can_draw(&mut self, screen: &mut Screen<Window>) -> Result<bool> {
        if self.context.was_lost.take() {
            screen.drop_device()?;
        }
        // The event comes a while after the loss itself.
        let is_lost = self.webgl.as_ref().is_some_and(WebGl2RenderingContext::is_context_lost);
        Ok(!is_lost && !self.context.is_lost.get())
    }

    /// An output that is opened before the player's first gesture stays silent for good.
    pub fn allows_sound(&mut self) -> bool {
        if !self.allows_sound {
            let activation = page::window().navigator().user_activation();
            self.allows_sound = activation.is_undefined() || activation.has_been_active();
        }
        self.allows_sound
    }

    pub fn after_drawing(&mut self, was_shown: bool) {
        if std::mem::replace(&mut self.is_showing, was_shown) == was_shown {
            return;
        }
        if was_shown {
            self.webgl =
                self.canvas.get_context("webgl2").ok().flatten().map(JsCast::unchecked_into);
            page::show(Status::Running);
        } else if self.canvas.client_width().min(self.canvas.client_height()) > 0 {
            page::show(Status::Waiting("Waiting for graphics… If this lasts, reload the page."));
        }
    }
}
