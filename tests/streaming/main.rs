//! Saved games and streamed worlds, through the public API.

#[path = "../support/mod.rs"]
mod support;

mod cameras;
mod files;
mod keeping;
mod loading;
mod saved_files;
mod saved_values;
mod wandering;
mod world;
