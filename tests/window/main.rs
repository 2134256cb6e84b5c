//! Runs the examples as programs, in real windows under Xvfb and with no display.
//!
//! `scripts/test` runs this suite. To run it alone, first `cargo build --examples`.

mod desktop;
mod devices;
mod failures;
mod gallery;
mod hit_test;
mod probes;
mod program;
mod replay;
mod saved;
