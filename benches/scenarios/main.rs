//! The peers' workloads, and some of our own, through the public API. See `docs/performance.md`.
//!
//! `cargo bench --bench scenarios -- SCENARIO [--n N] [--frames F] [--mode cpu|full]`

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
fn main() -> nucifera::Result<()> {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> Result<(), &'static str> {
    Err("the benchmarks read CPU time and memory in a way that needs Linux")
}
