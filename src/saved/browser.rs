//! Saved games in a browser's `localStorage`, each under the path that its file would have.

use crate::error::{Cause, thrown};
use crate::{Error, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) fn data_folder() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Cause> {
    Ok(storage()?.get_item(&path.to_string_lossy()).map_err(thrown)?.map(String::into_bytes))
}

pub(super) fn write(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>,
) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes).and_then(|()| set(path, &bytes)).map_err(|cause| Error::save(path, cause))
}

pub(super) fn is_taken(path: &Path) -> bool {
    matches!(read(path), Ok(Some(_)))
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Cause> {
    set(to, &read(from)?.unwrap_or_default())?;
    storage()?.remove_item(&from.to_string_lossy()).map_err(thrown)
}

fn set(path: &Path, bytes: &[u8]) -> Result<(), Cause> {
    storage()?.set_item(&path.to_string_lossy(), str::from_utf8(bytes)?).map_err(thrown)
}

fn storage() -> Result<web_sys::Storage, Cause> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage());
    storage.map_err(thrown)?.ok_or_else(|| "the browser's storage is turned off".into())
}
