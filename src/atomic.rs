//! Replacing a file so that it is never seen half written.

use crate::error::Cause;
use crate::{Error, Result};
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

/// Replaces a file with what `write` writes, making its folders if need be. After a failure, a
/// crash or a power cut, the file is either as it was or complete.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>,
) -> Result<()> {
    // A link stays, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
    let outcome = target.map_err(Cause::from).and_then(|target| replace(&target, write));
    outcome.map_err(|cause| Error::save(path, cause))
}

fn replace(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let old = fs::metadata(target).ok();
    let is_replaceable = old.as_ref().is_none_or(fs::Metadata::is_file);
    let folder = target.parent().filter(|_| is_replaceable).ok_or("it is not a regular file")?;
    fs::create_dir_all(folder)?;
    // By itself, a temporary file could be read by its owner alone.
    let mut new = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err("it is read-only".into());
        }
        // Some file systems have no permissions to set.
        _ = new.as_file().set_permissions(old.permissions());
    }
    let mut buffered = BufWriter::new(new.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner().map_err(|failed| failed.into_error())?.sync_all()?;
    new.persist(target).map_err(|failed| failed.error)?;
    // This makes the new name last. Not every system lets a folder be opened.
    _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
