//! Saved games and streamed worlds, through the public API.

#[path = "../support/mod.rs"]
mod support;

mod saved_files;
mod saved_values;
