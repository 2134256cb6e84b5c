//! Logs and panics, which a browser would otherwise drop.

use super::page::{self, Status};
use log::{Level, LevelFilter, Metadata, Record};
use std::fmt::Display;
use std::sync::Once;
use web_sys::console;

pub(in crate::app) fn watch_for_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            fail(panic);
            earlier(panic);
        }));
    });
}

pub(super) fn fail(cause: &dyn Display) {
    let cause = cause.to_string();
    console::error_1(&cause.as_str().into());
    page::show(Status::Failed(&cause));
}

pub(super) fn log_unless_the_game_does() {
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let is_chatty =
            ["wgpu", "naga", "symphonia"].iter().any(|name| metadata.target().starts_with(name));
        metadata.level() <= if is_chatty { Level::Warn } else { Level::Info }
    }

    fn log(&self, record: &Record) {
        let print = match record.level() {
            Level::Error => console::error_1,
            Level::Warn => console::warn_1,
            _ => console::log_1,
        };
        if self.enabled(record.metadata()) {
            print(&record.args().to_string().into());
        }
    }

    fn flush(&self) {}
}
