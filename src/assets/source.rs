//! Where the bytes of files come from.

use super::limits::check_file_size;
use super::name::normalised;
use crate::error::Cause;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files that are not in a folder, such as those of an archive. See
/// [`Assets::add_source`](crate::Assets::add_source).
///
/// Names come with `/` between their parts and with `.` and `..` resolved, in the letter case that
/// the game or a file used. Background loading calls it from another thread.
pub trait AssetSource: Send + Sync + 'static {
    /// Whether there is such a file. It is asked about each density's variant, so keep it cheap.
    fn contains(&self, name: &str) -> bool;

    /// The whole of a file that it [contains](Self::contains).
    ///
    /// # Errors
    /// Any error becomes the cause of an [`Error::Load`](crate::Error::Load).
    fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>>;
}

/// Files compiled into the program, by their names in lower case.
pub(crate) struct Embedded(FxHashMap<String, &'static [u8]>);

impl Embedded {
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, &'static [u8])>) -> Self {
        let key = |name: &Path| source_name(&normalised(name)).to_lowercase();
        Self(files.into_iter().map(|(name, bytes)| (key(name.as_ref()), bytes)).collect())
    }
}

impl AssetSource for Embedded {
    fn contains(&self, name: &str) -> bool {
        self.0.contains_key(&name.to_lowercase())
    }

    fn read(&self, name: &str) -> io::Result<Cow<'static, [u8]>> {
        Ok(Cow::Borrowed(self.0.get(&name.to_lowercase()).ok_or(io::ErrorKind::NotFound)?))
    }
}

/// A name as an [`AssetSource`] is given it, which is the same on every system.
pub(super) fn source_name(name: &Path) -> String {
    name.to_string_lossy().replace('\\', "/")
}

/// One file, whatever name it was found by.
#[derive(Clone)]
pub(super) enum Origin {
    Disk(PathBuf),
    Source(Arc<dyn AssetSource>, String),
}

impl Origin {
    pub fn read(&self) -> Result<Cow<'static, [u8]>, Cause> {
        match self {
            Self::Disk(path) => read_file(path).map(Cow::Owned),
            Self::Source(source, name) => {
                let bytes = source.read(name)?;
                check_file_size(bytes.len() as u64)?;
                Ok(bytes)
            }
        }
    }

    fn identity(&self) -> (Option<*const ()>, &Path) {
        match self {
            Self::Disk(path) => (None, path),
            Self::Source(source, name) => (Some(Arc::as_ptr(source).cast()), Path::new(name)),
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Origin {}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Refuses pipes and devices, which may never end.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Cause> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err("it is not a regular file".into());
    }
    check_file_size(metadata.len())?;
    Ok(std::fs::read(path)?)
}
