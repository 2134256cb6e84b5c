//! Builds a game into a folder that any static host can serve, and serves one on loopback.
//!
//! It uses the standard library alone, so that `scripts/web` can compile it in a moment, without
//! first building the whole runtime for this machine.

mod assets;
mod cargo;
mod server;
mod site;

use assets::Choice;
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
Usage: nucifera-web build [--assets all|named|none] [OPTIONS OF CARGO BUILD]
       nucifera-web serve FOLDER [--port N]

build   Builds the package in this folder for browsers, and prints the folder that it made for each
        program. Without --profile, it is made as small as it can be. --assets chooses among the
        files in assets/: all (the default), those that the program names, or none.
serve   Serves a folder at 127.0.0.1, on port 8000 or any free one. Port 0 is any free one.";

fn main() -> ExitCode {
    let outcome = run(std::env::args().skip(1).collect());
    outcome.map_or_else(
        |error| {
            eprintln!("nucifera-web: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(mut arguments: Vec<String>) -> Result<()> {
    let (choice, port) = (take(&mut arguments, "--assets")?, take(&mut arguments, "--port")?);
    let profile = take(&mut arguments, "--profile")?;
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        words if words.contains(&"--help") || words.contains(&"-h") => println!("{USAGE}"),
        ["build", options @ ..] => {
            let choice = choice.as_deref().map_or(Ok(Choice::All), str::parse)?;
            for program in cargo::build(profile.as_deref(), options)? {
                println!("{}", site::make(&program, choice)?.display());
            }
        }
        ["serve", folder] => {
            let number = |port: String| port.parse().map_err(|_| format!("{port} is not a port"));
            server::serve(Path::new(folder), port.map(number).transpose()?)?;
        }
        _ => return Err(format!("expected a command\n\n{USAGE}").into()),
    }
    Ok(())
}

/// Removes `OPTION VALUE` or `OPTION=VALUE`, and returns the last such value.
fn take(arguments: &mut Vec<String>, option: &str) -> Result<Option<String>> {
    let (mut value, mut rest) = (None, std::mem::take(arguments).into_iter());
    while let Some(argument) = rest.next() {
        match argument.split_once('=') {
            Some((name, joined)) if name == option => value = Some(joined.to_owned()),
            _ if argument == option => {
                value = Some(rest.next().ok_or(format!("{option} needs a value"))?);
            }
            _ => arguments.push(argument),
        }
    }
    Ok(value)
}

/// Adds the name of the file to a failure.
fn about<T>(path: &Path, outcome: std::io::Result<T>) -> Result<T> {
    outcome.map_err(|cause| format!("{}: {cause}", path.display()).into())
}
