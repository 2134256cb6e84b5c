//! The keys that stay the browser's, and text from input methods and on-screen keyboards.
//!
//! Those type only into a text field. So while the game takes text, an unseen one has the focus,
//! and passes ordinary keys on to the canvas, where winit hears them.

use super::Inbox;
use super::page::{self, listen};
use crate::error::{Cause, thrown};
use crate::geometry::Rect;
use crate::input::{InputEvent, Key, KeyEvent, KeyState, TextEvent};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{
    CompositionEvent, Event, FocusEvent, HtmlElement, HtmlTextAreaElement, KeyboardEvent,
};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

/// The code of a key that an input method has taken.
const TAKEN: u32 = 229;
/// With a font under 16 pixels, iOS zooms in on a field.
const UNSEEN: &str = "position: fixed; opacity: 0; pointer-events: none; font-size: 16px";

pub(super) struct Keyboard {
    canvas: HtmlElement,
    field: HtmlTextAreaElement,
    /// Where text is being entered, in physical pixels.
    area: Rc<Cell<Option<Rect>>>,
}

impl Keyboard {
    pub fn new(window: &Arc<Window>, canvas: &HtmlElement, inbox: &Inbox) -> Result<Self, Cause> {
        let field = page::document().create_element("textarea").map_err(thrown)?;
        let settings = [("style", UNSEEN), ("tabindex", "-1"), ("autocapitalize", "off")];
        for (name, value) in settings.into_iter().chain([("autocorrect", "off")]) {
            field.set_attribute(name, value).map_err(thrown)?;
        }
        canvas.after_with_node_1(&field).map_err(thrown)?;
        let keyboard =
            Self { canvas: canvas.clone(), field: field.unchecked_into(), area: Rc::default() };
        leave_keys_to_the_browser(window);
        keyboard.share_focus();
        keyboard.pass_keys_on();
        keyboard.hear_text(inbox);
        Ok(keyboard)
    }

    pub fn enter_text_at(&mut self, area: Option<Rect>) {
        if self.area.replace(area) == area {
            return;
        }
        let (from, to): (&HtmlElement, &HtmlElement) = match area {
            Some(area) => {
                let (corner, density) = (self.canvas.get_bounding_client_rect(), page::density());
                let css =
                    |start: f64, pixels: f32| format!("{}px", start + f64::from(pixels) / density);
                let (left, top) = (css(corner.x(), area.min.x), css(corner.y(), area.min.y));
                let (width, height) = (css(0.0, area.size().x), css(0.0, area.size().y));
                let place =
                    [("left", &*left), ("top", &top), ("width", &width), ("height", &height)];
                page::style(&self.field, place);
                (&self.canvas, &self.field)
            }
            None => (&self.field, &self.canvas),
        };
        if page::document().active_element().as_ref() == Some(from) {
            _ = to.focus();
        }
    }

    /// Lets winit take the canvas and the field for one thing.
    fn share_focus(&self) {
        for name in ["focus", "blur"] {
            let (canvas, field) = (self.canvas.clone(), self.field.clone());
            listen(&page::window(), name, move |event: FocusEvent| {
                let (target, other) = (event.target(), event.related_target());
                if target.as_ref() == Some(&canvas) && other.as_ref() == Some(&field) {
                    event.stop_propagation();
                } else if target.as_ref() == Some(&field) && other.as_ref() != Some(&canvas) {
                    _ = FocusEvent::new(name).and_then(|copy| canvas.dispatch_event(&copy));
                }
            });
        }
        // A press gives the focus to the canvas. And iOS raises its keyboard only during a gesture.
        let (field, area) = (self.field.clone(), self.area.clone());
        listen(&self.canvas, "pointerup", move |_: Event| {
            if area.get().is_some() {
                _ = field.focus();
            }
        });
    }

    fn pass_keys_on(&self) {
        for name in ["keydown", "keyup"] {
            let canvas = self.canvas.clone();
            listen(&self.field, name, move |event: KeyboardEvent| {
                if event.is_composing() || event.key_code() == TAKEN || event.key() == "Dead" {
                    return;
                }
                let copy =
                    KeyboardEvent::new_with_keyboard_event_init_dict(name, event.unchecked_ref());
                if copy.and_then(|copy| canvas.dispatch_event(&copy)) == Ok(false) {
                    event.prevent_default();
                }
            });
        }
    }

    fn hear_text(&self, inbox: &Inbox) {
        let events = inbox.clone();
        listen(&self.field, "beforeinput", move |event: web_sys::InputEvent| {
            if event.is_composing() {
                return;
            }
            event.prevent_default();
            let stroke = |key| {
                [KeyState::Pressed, KeyState::Released]
                    .map(|state| InputEvent::Key(KeyEvent { key, state }))
            };
            match &*event.input_type() {
                "insertText" => events.borrow_mut().extend(typed(event.data())),
                "insertLineBreak" => events.borrow_mut().extend(stroke(Key::Enter)),
                "deleteContentBackward" => events.borrow_mut().extend(stroke(Key::Backspace)),
                _ => {}
            }
        });
        let events = inbox.clone();
        listen(&self.field, "compositionupdate", move |event: CompositionEvent| {
            events.borrow_mut().push(composing(event.data().unwrap_or_default()));
        });
        let (events, field) = (inbox.clone(), self.field.clone());
        listen(&self.field, "compositionend", move |event: CompositionEvent| {
            field.set_value("");
            events.borrow_mut().push(composing(String::new()));
            events.borrow_mut().extend(typed(event.data()));
        });
    }
}

fn typed(text: Option<String>) -> Option<InputEvent> {
    crate::app::translate::typed(&text?).map(InputEvent::Text)
}

fn composing(text: String) -> InputEvent {
    let cursor = (!text.is_empty()).then_some(text.len()..text.len());
    InputEvent::Text(TextEvent::Composing { text, cursor })
}

/// winit would keep every key from the browser, even those that reload, zoom and paste.
fn leave_keys_to_the_browser(window: &Arc<Window>) {
    for name in ["keydown", "pointerdown", "wheel", "contextmenu"] {
        let window = Arc::downgrade(window);
        listen(&page::window(), name, move |event: Event| {
            if let Some(window) = window.upgrade() {
                window.set_prevent_default(!event.dyn_ref().is_some_and(is_the_browsers));
            }
        });
    }
}

fn is_the_browsers(event: &KeyboardEvent) -> bool {
    match &*event.key().to_ascii_lowercase() {
        "f5" | "f11" | "f12" => true,
        "insert" => event.shift_key(),
        "v" | "r" | "l" | "i" | "+" | "=" | "-" | "0" => {
            event.meta_key() || event.ctrl_key() && !event.alt_key()
        }
        _ => false,
    }
}
