//! Plays web builds in headless Chromium, on WebGL2 and on WebGPU.
//!
//! `scripts/test-web` builds what this suite needs, and runs it.

#[path = "../window/probes.rs"]
mod probes;
#[path = "../window/program.rs"]
mod program;

mod chromium;
mod devices;
mod failures;
mod gallery;
mod graphics;
mod saved;
mod site;
mod tab;
mod touch;
