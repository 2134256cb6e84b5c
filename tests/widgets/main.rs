//! Behaviours, layout and widgets.

#[path = "../support/mod.rs"]
mod support;

mod behaviours;
mod controls;
mod fields;
mod files;
mod focus;
mod layout;
mod scrolling;

use nucifera::prelude::*;
use support::Log;

/// Adds a button that logs its text when clicked.
fn button<T>(cx: &mut Ctx<Log>, parent: Id<T>, text: &'static str) -> Id<Button> {
    cx.add_button(parent, text, move |log, _| log.note(text))
}

fn centered<B: Build>(cx: &mut Ctx<Log>, node: B) -> Id<B::Kind> {
    cx.tree.add(cx.tree.root(), node.at(400.0, 300.0))
}

fn focused_name(game: &Harness) -> Option<&str> {
    game.cx::<Log>().focused().and_then(|node| game.tree().name(node))
}

/// Presses a key while these others are down.
fn chord(game: &mut Harness, held: &[Key], key: Key) {
    held.iter().for_each(|&key| game.hold_key(key));
    game.press_key(key);
    held.iter().for_each(|&key| game.release_key(key));
}
