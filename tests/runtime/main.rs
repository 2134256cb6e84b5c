//! The tree, cameras, input, drawing, actions and scenes, through the public API.

#[path = "../support/mod.rs"]
mod support;

mod action_properties;
mod actions;
mod callbacks;
mod cameras;
mod drawing;
mod gestures;
mod handlers;
mod harness;
mod hierarchy;
mod keyboard;
mod listeners;
mod queries;
mod random_worlds;
mod replay;
mod scenes;
mod scheduler;
mod scripts;
mod textures;
mod transforms;

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
