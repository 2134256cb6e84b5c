//! What a game keeps from one run to the next.

mod format;
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod medium;
mod snapshot;
mod storage;
mod writer;

#[cfg(target_os = "android")]
pub(crate) use medium::DATA_FOLDER;
pub(crate) use snapshot::Snapshot;
pub(crate) use storage::default_id;

use crate::assets::Assets;
use crate::{Error, Result};
use format::Refusal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::type_name;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use storage::Storage;
use writer::Writer;

/// Each value is kept as its RON text, so one that this build has no type for is carried along.
type Values = BTreeMap<String, Arc<str>>;

/// Errors beyond this many, in a game that never takes them, are only logged.
const MOST_ERRORS: usize = 64;

/// Values that last from one run of a game to the next, by key. Any serde type can be one.
///
/// In a window, `cx.saved` is a file in the user's data folder, or an item of a browser's
/// `localStorage`. It is written in the background
/// within about a second of a change, and when the game ends, also by an error or a panic. Under a
/// [`Harness`](crate::Harness), in a replay and for `NUCIFERA_SCREENSHOT`, it lives in memory.
///
/// ```
/// # use nucifera::prelude::*;
/// fn record(cx: &mut Ctx<()>, score: u32) {
///     if score > cx.saved.get_or("best", 0) {
///         cx.saved.set("best", score);
///     }
/// }
/// ```
#[derive(Default)]
#[doc(alias = "UserDefault", alias = "localStorage")]
pub struct SavedGame {
    values: Values,
    home: Home,
    /// Keys whose value was not of the type that was last asked for.
    misread: RefCell<BTreeSet<String>>,
    errors: RefCell<Vec<Error>>,
}

#[derive(Default)]
enum Home {
    #[default]
    Memory,
    File(Writer),
    /// A file that must be left as it is, and why.
    Untouchable(PathBuf, String),
    /// Memory that stands in for such a file, and refuses as that did.
    Refusing(PathBuf, String),
}

impl SavedGame {
    /// An empty one that lives in memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that lives in a file of your choice, which need not exist yet. It is written by
    /// [`flush`](Self::flush) and when it is dropped, and while it is `cx.saved`, in the background.
    ///
    /// A damaged file is renamed, and one that is newer or cannot be read is never written. Either
    /// way this starts empty, and [`take_errors`](Self::take_errors) says what happened.
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::load(Storage::at(path.as_ref()))
    }

    pub(crate) fn of_game(id: &str) -> Self {
        let homeless = || Self::untouchable(id.as_ref(), "the user has no data folder");
        Storage::of_game(id).map_or_else(homeless, Self::load)
    }

    fn load(storage: Storage) -> Self {
        let (mut saved, path) = (Self::new(), storage.path());
        match storage.read().map(|bytes| bytes.map(|bytes| format::parse(&bytes))) {
            Ok(None) => {}
            Ok(Some(Ok(values))) => saved.values = values,
            Ok(Some(Err(Refusal::Damaged(cause)))) => {
                let damage = format!("the saved game is damaged ({cause})");
                let Ok(aside) = storage.set_aside() else { return Self::untouchable(path, damage) };
                let aside = aside.file_name().unwrap_or_default().display();
                saved.report(Error::load(path, format!("{damage}; it is kept as \"{aside}\"")));
            }
            Ok(Some(Err(Refusal::Newer(cause)))) => return Self::untouchable(path, cause),
            Err(cause) => return Self::untouchable(path, cause),
        }
        saved.home = Home::File(Writer::new(storage));
        saved
    }

    fn untouchable(path: &Path, cause: impl fmt::Display) -> Self {
        let mut saved = Self::new();
        saved.report(Error::load(path, format!("{cause}; nothing will be saved in this run")));
        saved.home = Home::Untouchable(path.to_owned(), cause.to_string());
        saved
    }

    /// The value under a key, if there is one. Each call parses it, so keep what is needed often.
    ///
    /// # Errors
    /// If it is not a `T`. It stays; and unless it is then read as another type, the next
    /// [`set`](Self::set) moves it to the key `KEY.unread-1` (or `-2`, and so on).
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(text) = self.values.get(key) else { return Ok(None) };
        let value = format::from_text(text).map_err(|error| {
            self.misread.borrow_mut().insert(key.to_owned());
            let cause = format!("it is not a {}: {}", type_name::<T>(), error.code);
            Error::SavedValue { key: key.to_owned(), cause: cause.into() }
        })?;
        self.misread.borrow_mut().remove(key);
        Ok(Some(value))
    }

    /// As [`get`](Self::get), with a value to fall back on. One of the wrong type is reported once,
    /// through [`take_errors`](Self::take_errors).
    #[doc(alias = "getIntegerForKey", alias = "getStringForKey", alias = "getBoolForKey")]
    #[doc(alias = "getFloatForKey", alias = "getDoubleForKey", alias = "getDataForKey")]
    pub fn get_or<T: DeserializeOwned>(&self, key: &str, default: T) -> T {
        let is_known = self.misread.borrow().contains(key);
        match self.get(key) {
            Ok(value) => return value.unwrap_or(default),
            Err(error) if !is_known => self.report(error),
            Err(_) => {}
        }
        default
    }

    /// Stores a value. If serde refuses it, the old one stays, and
    /// [`take_errors`](Self::take_errors) says why.
    #[doc(alias = "setIntegerForKey", alias = "setStringForKey", alias = "setBoolForKey")]
    #[doc(alias = "setFloatForKey", alias = "setDoubleForKey", alias = "setDataForKey")]
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        let text = match format::to_text(&value) {
            Ok(text) if self.values.get(key).is_some_and(|old| **old == text) => return,
            Ok(text) => text,
            Err(cause) => {
                let cause = format!("the new value cannot be stored: {cause}").into();
                return self.report(Error::SavedValue { key: key.to_owned(), cause });
            }
        };
        let old = self.values.insert(key.to_owned(), text.into());
        if self.misread.get_mut().remove(key) {
            let free = (1u64..).map(|n| format!("{key}.unread-{n}")).find(|k| !self.contains(k));
            self.values.extend(free.zip(old));
        }
        self.note_change();
    }

    /// Deletes a value, and says whether there was one.
    #[doc(alias = "deleteValueForKey")]
    pub fn remove(&mut self, key: &str) -> bool {
        self.misread.get_mut().remove(key);
        self.values.remove(key).inspect(|_| self.note_change()).is_some()
    }

    /// Deletes every value.
    pub fn clear(&mut self) {
        self.values.clear();
        self.misread.get_mut().clear();
        self.note_change();
    }

    /// Whether there is a value, of any type, under a key.
    pub fn contains(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    /// The keys, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// The file, unless this lives in memory. It is not replayed, so only show it.
    #[doc(alias = "getXMLFilePath")]
    pub fn path(&self) -> Option<&Path> {
        match &self.home {
            Home::Memory | Home::Refusing(..) => None,
            Home::File(writer) => Some(writer.storage.path()),
            Home::Untouchable(path, _) => Some(path),
        }
    }

    /// Waits until every change is on the disk. Only a game that tells the player so needs this.
    ///
    /// # Errors
    /// If the file cannot or must not be written. It is then as it was.
    pub fn flush(&mut self) -> Result<()> {
        match &mut self.home {
            Home::Memory => Ok(()),
            Home::File(writer) => writer.flush(&self.values),
            Home::Untouchable(path, cause) | Home::Refusing(path, cause) => {
                Err(Error::save(path, &**cause))
            }
        }
    }

    /// What has gone wrong since the last call: a file that could not be loaded or written, or a
    /// value that could not be read or stored. Each is also logged, or with no logger, printed.
    pub fn take_errors(&mut self) -> Vec<Error> {
        self.errors.take()
    }

    /// Called after each frame, with its real length.
    pub(crate) fn tick(&mut self, dt: f32, assets: &mut Assets) {
        if let Home::File(writer) = &mut self.home
            && let Err(error) = writer.tick(&self.values, dt, assets)
        {
            self.report(error);
        }
    }

    /// For when there may be no further frame.
    pub(crate) fn flush_or_report(&mut self) {
        if matches!(self.home, Home::File(_))
            && let Err(error) = self.flush()
        {
            self.report(error);
        }
    }

    fn note_change(&mut self) {
        if let Home::File(writer) = &mut self.home {
            writer.is_behind = true;
        }
    }

    fn report(&self, error: Error) {
        error.announce();
        let mut errors = self.errors.borrow_mut();
        if errors.len() < MOST_ERRORS {
            errors.push(error);
        }
    }
}

impl Drop for SavedGame {
    fn drop(&mut self) {
        self.flush_or_report();
    }
}

impl fmt::Debug for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(&self.values).finish()
    }
}
