//! Behaviours, layout and widgets.

#[path = "../support/mod.rs"]
mod support;

mod behaviours;
mod layout;
