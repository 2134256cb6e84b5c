//! What a game asks to have loaded in the background, and how far that has come.

use super::background::Loaded;
use super::file::Asset;
use super::library::Library;
use super::{Font, SpriteSheet, Texture, lock};
use crate::{Error, Result};
use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

/// A list of files for [`Assets::preload`](crate::Assets::preload). Each method is named after the
/// one of [`Assets`](crate::Assets) that will then return at once.
#[derive(Clone, Debug, Default)]
#[must_use = "pass it to `Assets::preload`"]
pub struct Manifest {
    pub(super) requests: Vec<Request>,
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub path: PathBuf,
    pub load: fn(&Library, &Path) -> Result<Loaded>,
}

impl Manifest {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an image.
    pub fn texture(self, path: impl AsRef<Path>) -> Self {
        self.with::<Texture>(path.as_ref())
    }

    /// Adds a sprite sheet, or an animation plist that names its sheets, with their images.
    pub fn sheet(self, path: impl AsRef<Path>) -> Self {
        self.with::<SpriteSheet>(path.as_ref())
    }

    /// Adds a TrueType, OpenType or BMFont font.
    pub fn font(self, path: impl AsRef<Path>) -> Self {
        self.with::<Font>(path.as_ref())
    }

    /// Adds a Particle Designer plist, with its image.
    pub fn particles(self, path: impl AsRef<Path>) -> Self {
        self.with::<super::ParticleEffect>(path.as_ref())
    }

    /// Adds a Tiled map, with its tilesets and images.
    pub fn tile_map(self, path: impl AsRef<Path>) -> Self {
        self.with::<Arc<super::map::TileMap>>(path.as_ref())
    }

    /// Adds a file of the game's own.
    pub fn bytes(self, path: impl AsRef<Path>) -> Self {
        self.with::<Arc<Vec<u8>>>(path.as_ref())
    }

    /// Adds a text file of the game's own.
    pub fn text(self, path: impl AsRef<Path>) -> Self {
        self.with::<Arc<String>>(path.as_ref())
    }

    pub(crate) fn with<A: Asset>(mut self, path: &Path) -> Self {
        self.requests.push(Request { path: path.to_owned(), load: Loaded::from_file::<A> });
        self
    }
}

/// Files that are loading in the background. It changes only between frames.
///
/// They stay loaded for as long as it is kept, so hand it on to the scene that needs them, or put it
/// in [`Shared`](crate::Shared). Dropping it abandons the files that have not been started.
#[must_use = "dropping it abandons the loading, and frees what was loaded"]
#[doc(alias = "addImageAsync")]
pub struct Preload {
    total: usize,
    landed: Arc<Mutex<Landed>>,
}

#[derive(Default)]
pub(super) struct Landed {
    count: usize,
    pub assets: Vec<Box<dyn Any + Send>>,
    errors: Vec<Error>,
}

impl Landed {
    pub fn add(&mut self, outcome: Result<Loaded>) {
        self.count += 1;
        match outcome {
            Ok(loaded) => self.assets.push(loaded.asset),
            Err(error) => {
                log::error!("{error}");
                self.errors.push(error);
            }
        }
    }
}

impl Preload {
    pub(super) fn new(total: usize) -> (Self, Weak<Mutex<Landed>>) {
        let landed = Arc::default();
        let weak = Arc::downgrade(&landed);
        (Self { total, landed }, weak)
    }

    /// The share of the files that have loaded or failed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.total == 0 { 1.0 } else { lock(&self.landed).count as f32 / self.total as f32 }
    }

    /// Whether every file has loaded or failed.
    pub fn is_done(&self) -> bool {
        lock(&self.landed).count == self.total
    }

    /// Why files have failed since the last call, in the manifest's order. Each is also logged, and
    /// asking [`Assets`](crate::Assets) for such a file tries it again.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut lock(&self.landed).errors)
    }
}

impl fmt::Debug for Preload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Preload({} of {})", lock(&self.landed).count, self.total)
    }
}
