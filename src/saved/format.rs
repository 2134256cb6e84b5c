//! The text of a saved game.

use super::Values;
use crate::error::Cause;
use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Write;

const VERSION: u32 = 1;
const NESTING: usize = 64;

/// Why a file's values cannot be used.
pub(super) enum Refusal {
    Damaged(String),
    Newer(String),
}

#[derive(Deserialize)]
struct Contents {
    values: BTreeMap<String, Box<RawValue>>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Values, Refusal> {
    // The version is read first and alone, since the rest of a newer file may be anything.
    let version = version_of(&String::from_utf8_lossy(bytes))
        .ok_or_else(|| Refusal::Damaged("it does not state its format version".into()))?;
    if version > u64::from(VERSION) {
        return Err(Refusal::Newer(format!(
            "it has format version {version}, but this nucifera reads up to {VERSION}"
        )));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Contents { values } = reader().from_bytes(bytes).map_err(|error| {
        Refusal::Damaged(format!("line {}: {}", error.span.start.line, error.code))
    })?;
    Ok(values.into_iter().map(|(key, value)| (key, value.trim().get_ron().into())).collect())
}

fn version_of(text: &str) -> Option<u64> {
    let (_, rest) = text.split_once("nucifera_saved_game")?;
    let rest = rest.trim_start().strip_prefix(':')?.trim_start();
    rest.split(|next: char| !next.is_ascii_digit()).next()?.parse().ok()
}

pub(super) fn write(values: &Values, out: &mut dyn Write) -> Result<(), Cause> {
    writeln!(out, "(\n    nucifera_saved_game: {VERSION},\n    values: {{")?;
    for (key, text) in values {
        writeln!(out, "        {}: {text},", ron::to_string(key)?)?;
    }
    Ok(writeln!(out, "    }},\n)")?)
}

pub(super) fn to_text(value: &impl Serialize) -> ron::Result<String> {
    ron::Options::default().with_recursion_limit(NESTING).to_string(value)
}

pub(super) fn from_text<T: DeserializeOwned>(text: &str) -> SpannedResult<T> {
    reader().from_str(text)
}

/// Reading counts some levels several times, and must accept whatever was written.
fn reader() -> ron::Options {
    ron::Options::default().with_recursion_limit(4 * NESTING)
}
