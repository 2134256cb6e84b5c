//! The clipboard, as far as a browser lets a page have it.

use super::Inbox;
use super::page::{self, listen};
use crate::error::thrown;
use crate::input::InputEvent;
use js_sys::Promise;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::ClipboardEvent;

pub(in crate::app) struct Clipboard {
    inbox: Inbox,
    /// What the player has pasted since this frame began.
    arriving: Rc<Cell<Option<String>>>,
    /// What came with this frame's keys. Reading that needs no permission.
    offered: Option<String>,
}

impl Clipboard {
    pub(super) fn new(inbox: &Inbox) -> Self {
        let arriving = Rc::<Cell<_>>::default();
        let slot = arriving.clone();
        listen(&page::window(), "paste", move |event: ClipboardEvent| {
            slot.set(event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()));
        });
        Self { inbox: inbox.clone(), arriving, offered: None }
    }

    pub(super) fn begin_frame(&mut self) {
        self.offered = self.arriving.take();
    }

    pub fn set(&mut self, text: String) {
        ask("cannot copy", |clipboard| clipboard.write_text(&text), drop);
    }

    /// Text that the browser must be asked for arrives in a later frame.
    pub fn get(&mut self) -> Option<String> {
        if self.offered.is_none() {
            let inbox = self.inbox.clone();
            let deliver = move |text: Option<String>| {
                inbox.borrow_mut().extend(text.and_then(InputEvent::pasted));
            };
            ask("cannot paste", web_sys::Clipboard::read_text, deliver);
        }
        self.offered.clone()
    }
}

fn ask(
    failure: &'static str,
    request: impl FnOnce(&web_sys::Clipboard) -> Promise,
    deliver: impl FnOnce(Option<String>) + 'static,
) {
    let clipboard = page::window().navigator().clipboard();
    if clipboard.is_undefined() {
        return log::warn!("{failure}: only a page served by HTTPS has a clipboard");
    }
    let answer = JsFuture::from(request(&clipboard));
    spawn_local(async move {
        match answer.await {
            Ok(text) => deliver(text.as_string()),
            Err(refusal) => log::warn!("{failure}: {}", thrown(refusal)),
        }
    });
}
