//! Shows any file that nucifera reads, or draws it to a PNG.

mod emitter;
mod export;
mod gallery;
mod map;
mod options;
mod rows;
mod scene;
mod subject;
mod window;

use nucifera::{Assets, Result};
use options::{Command, Options, USAGE};
use std::io::Write;
use std::process::ExitCode;
use subject::Subject;

fn main() -> ExitCode {
    let outcome = Command::parse(std::env::args_os().skip(1)).and_then(|command| match command {
        Command::View(options) => view(options),
        Command::Help => print(USAGE),
        Command::Version => print(concat!("nucifera-view ", env!("CARGO_PKG_VERSION"))),
    });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("nucifera-view: {error}");
            ExitCode::FAILURE
        }
    }
}

/// `println!` would panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    writeln!(std::io::stdout(), "{text}").map_err(nucifera::Error::other)
}

fn view(options: Options) -> Result<()> {
    let mut assets = Assets::default();
    // The file that was named, and not a denser variant of it.
    assets.density = Some(1.0);
    assets.skip_unregistered_data();
    let subject = Subject::open(&mut assets, &options)?;
    match &options.export {
        Some(path) => export::save(&subject, path),
        None => window::show(subject, assets, options),
    }
}
