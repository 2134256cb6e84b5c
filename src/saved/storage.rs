//! Where a saved game is kept.

use super::medium;
use crate::Result;
use crate::error::Cause;
use std::io::Write;
use std::path::{Path, PathBuf};

/// How much of a game's id appears in its folder's name.
const LONGEST_NAME: usize = 48;

#[derive(Clone, Debug)]
pub(super) struct Storage(PathBuf);

impl Storage {
    pub fn at(path: &Path) -> Self {
        Self(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }

    /// `None` if the user has no data folder.
    pub fn of_game(id: &str) -> Option<Self> {
        Some(Self(medium::data_folder()?.join("nucifera").join(folder_name(id)).join("saved.ron")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// `None` if nothing has been saved.
    pub fn read(&self) -> Result<Option<Vec<u8>>, Cause> {
        medium::read(&self.0)
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>) -> Result<()> {
        medium::write(&self.0, write)
    }

    /// Moves the file to a name that nothing has, and returns that.
    pub fn set_aside(&self) -> Result<PathBuf, Cause> {
        let mut names = (1u64..).map(|n| self.0.with_added_extension(format!("damaged-{n}")));
        let free = names.find(|name| !medium::is_taken(name)).ok_or("no name is free")?;
        medium::rename(&self.0, &free)?;
        Ok(free)
    }
}

/// The id of a game that has not chosen one.
pub(crate) fn default_id(title: &str) -> String {
    let program = std::env::current_exe().unwrap_or_default();
    format!("{} {title}", program.file_stem().unwrap_or_default().display())
}

/// A name that is legal on every system, and a hash (FNV-1a) of all that it leaves out.
fn folder_name(id: &str) -> String {
    let words = id.split(|next: char| !next.is_ascii_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(LONGEST_NAME);
    let hash = id.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{}-{hash:016x}", name.to_lowercase()).trim_start_matches('-').to_owned()
}
