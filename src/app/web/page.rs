//! The page around the game: its canvas, and the message that the player sees.

use crate::{Error, Result};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Document, Element, Event, EventTarget, HtmlCanvasElement, HtmlElement, Window};

const CANVAS: &str = "nucifera";
const MESSAGE: &str = "nucifera-message";

#[derive(Clone, Copy)]
pub(super) enum Status<'a> {
    Waiting(&'a str),
    Running,
    Ended,
    Failed(&'a str),
}

pub(super) fn window() -> Window {
    web_sys::window().expect("a game runs in a page, not in a worker")
}

pub(super) fn document() -> Document {
    window().document().expect("a window has a document")
}

pub(super) fn density() -> f64 {
    window().device_pixel_ratio()
}

pub(super) fn canvas() -> Result<HtmlCanvasElement> {
    let canvas = document().get_element_by_id(CANVAS).and_then(|element| element.dyn_into().ok());
    canvas.ok_or_else(|| Error::other(format!("the page has no <canvas id=\"{CANVAS}\">")))
}

/// The first failure stays, since it is the cause of any that follow.
pub(super) fn show(status: Status) {
    let Some(message) = message() else { return };
    if message.get_attribute("data-state").as_deref() == Some("failed") {
        return;
    }
    let (state, text) = match status {
        Status::Waiting(text) => ("waiting", text.to_owned()),
        Status::Running => ("running", String::new()),
        Status::Ended => ("ended", "The game has ended. Reload the page to play again.".to_owned()),
        Status::Failed(cause) => ("failed", format!("The game cannot run.\n{cause}")),
    };
    _ = message.set_attribute("data-state", state);
    _ = message.toggle_attribute_with_force("hidden", text.is_empty());
    message.set_text_content(Some(&text));
    // A canvas that covers the screen covers the message too.
    let is_over = matches!(status, Status::Ended | Status::Failed(_));
    if is_over && document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}

/// It is added to a page that has none.
fn message() -> Option<Element> {
    document().get_element_by_id(MESSAGE).or_else(|| {
        let message = document().create_element("p").ok()?;
        message.set_id(MESSAGE);
        document().body()?.prepend_with_node_1(&message).ok()?;
        Some(message)
    })
}

pub(super) fn style<'a>(
    element: &HtmlElement,
    styles: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    for (property, value) in styles {
        _ = element.style().set_property(property, value);
    }
}

/// Listens for as long as the page lives. At the window, that is before winit does at the canvas.
pub(super) fn listen<E: JsCast>(target: &EventTarget, name: &str, handler: impl Fn(E) + 'static) {
    let handler =
        Closure::<dyn Fn(Event)>::new(move |event: Event| handler(event.unchecked_into()));
    let handler = handler.into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(name, handler.unchecked_ref(), true);
}
