//! Saved games as files.

use crate::assets::read_file;
use crate::error::Cause;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) use crate::atomic::write_atomically as write;

/// Set on a system that tells each app where its data goes.
pub(crate) static DATA_FOLDER: OnceLock<PathBuf> = OnceLock::new();

pub(super) fn data_folder() -> Option<PathBuf> {
    DATA_FOLDER.get().cloned().or_else(dirs::data_dir)
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Cause> {
    path.try_exists()?.then(|| read_file(path)).transpose()
}

pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Cause> {
    Ok(std::fs::rename(from, to)?)
}
