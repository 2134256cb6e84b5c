//! The command line.

use lexopt::{Arg, ValueExt};
use nucifera::{Error, Result};
use std::ffi::OsString;
use std::path::PathBuf;

pub const USAGE: &str = "\
Shows an image, a sprite sheet, an animation plist, a font, a tile map, an emitter
or a scene file.

Usage: nucifera-view FILE [OPTIONS]

  --export OUT.png  Draw it to a PNG with no window, at one pixel per texel
  --frame NAME      Only this frame of a sheet, upright and at its untrimmed size
  --text TEXT       This text in place of a font's sample line
  --sheet FILE      Look here too for an animation plist's frames; may be repeated
  -h, --help        Print this
  -V, --version     Print the version

In the window, drag to pan and scroll or pinch to zoom. 0 fits, 1 shows one pixel
per texel, B changes the backdrop and Escape quits.";

pub enum Command {
    View(Options),
    Help,
    Version,
}

pub struct Options {
    /// Absolute, as the sheets are, so that no assets folder is searched for it.
    pub file: PathBuf,
    pub export: Option<PathBuf>,
    pub frame: Option<String>,
    pub text: Option<String>,
    pub sheets: Vec<PathBuf>,
}

impl Command {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        Self::read(lexopt::Parser::from_args(arguments))
            .map_err(|cause| Error::other(format!("{cause}; see nucifera-view --help")))
    }

    fn read(mut parser: lexopt::Parser) -> Result<Self, lexopt::Error> {
        let absolute =
            |path: OsString| std::path::absolute(path).map_err(|cause| cause.to_string());
        let (mut file, mut export, mut frame, mut text, mut sheets) =
            (None, None, None, None, vec![]);
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long("export") => export = Some(parser.value()?.into()),
                Arg::Long("frame") => frame = Some(parser.value()?.string()?),
                Arg::Long("text") => text = Some(parser.value()?.string()?),
                Arg::Long("sheet") => sheets.push(absolute(parser.value()?)?),
                Arg::Short('h') | Arg::Long("help") => return Ok(Self::Help),
                Arg::Short('V') | Arg::Long("version") => return Ok(Self::Version),
                Arg::Value(path) if file.is_none() => file = Some(absolute(path)?),
                _ => return Err(argument.unexpected()),
            }
        }
        let file = file.ok_or("no file is named")?;
        Ok(Self::View(Options { file, export, frame, text, sheets }))
    }
}
