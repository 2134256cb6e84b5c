//! Values as scene files write them, with assets by name.
//!
//! A written form is part of the file format, so its fields are never renamed or removed. It leaves
//! out what has its default value, and refuses fields that it does not know.

mod font;
mod material;
mod picture;
mod text_or;

pub(crate) use font::WrittenFont;
pub(crate) use picture::{WrittenFrame, WrittenTexture};
pub(crate) use text_or::TextOr;

use super::TextureFilter;
use super::file::{Asset, AssetFile};
use super::source::source_name;
use crate::Result;
use crate::error::Cause;
use crate::geometry::{Color, Rect};
use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::Any;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// A value that a scene file can hold. [`written_as_it_is`] implements it for plain data.
pub(crate) trait Storable: Clone + PartialEq + Send + Sync + 'static {
    type Written: Serialize + DeserializeOwned;

    /// Whether it writes a struct in full, and the file is to leave out the default fields.
    const IS_SPARSE: bool = false;

    /// Takes `self` apart with no `..`, so that a new field cannot be forgotten.
    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause>;

    /// Refuses whatever would make the value panic. The caller adds the file and the line.
    fn read(written: Self::Written, loader: &Loader) -> Result<Self, Cause>;
}

/// Makes types that hold no asset [`Storable`] through their own serde implementations.
macro_rules! written_as_it_is {
    ($($plain:ty),* $(,)?) => {$(
        impl $crate::assets::Storable for $plain {
            type Written = Self;

            fn write(&self, _: &$crate::assets::Namer) -> Result<Self, $crate::error::Cause> {
                Ok(Clone::clone(self))
            }

            fn read(
                written: Self,
                _: &$crate::assets::Loader,
            ) -> Result<Self, $crate::error::Cause> {
                Ok(written)
            }
        }
    )*};
}
pub(crate) use written_as_it_is;

written_as_it_is!(bool, i32, u32, f32, String, Vec2, Color, Rect);

impl<T: Storable> Storable for Option<T> {
    type Written = Option<T::Written>;
    const IS_SPARSE: bool = T::IS_SPARSE;

    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause> {
        self.as_ref().map(|value| value.write(namer)).transpose()
    }

    fn read(written: Self::Written, loader: &Loader) -> Result<Self, Cause> {
        written.map(|written| T::read(written, loader)).transpose()
    }
}

impl<T: Storable> Storable for Vec<T> {
    type Written = Vec<T::Written>;

    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause> {
        self.iter().map(|value| value.write(namer)).collect()
    }

    fn read(written: Self::Written, loader: &Loader) -> Result<Self, Cause> {
        written.into_iter().map(|written| T::read(written, loader)).collect()
    }
}

/// A `#[serde(default)]` struct of plain data, written without the fields that have their defaults.
#[derive(Clone, PartialEq)]
pub(crate) struct Sparse<T>(pub T);

impl<T> Storable for Sparse<T>
where
    T: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    type Written = T;
    const IS_SPARSE: bool = true;

    fn write(&self, _: &Namer) -> Result<T, Cause> {
        Ok(self.0.clone())
    }

    fn read(written: T, _: &Loader) -> Result<Self, Cause> {
        Ok(Self(written))
    }
}

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Gives assets the names by which a file will find them again.
pub(crate) struct Namer {
    default_filter: TextureFilter,
    /// The absolute path of the folder that the file is for.
    folder: Option<PathBuf>,
    frames: RefCell<picture::FrameIndex>,
}

impl Namer {
    pub fn new(default_filter: TextureFilter, file: Option<&Path>) -> Self {
        let file = file.and_then(|file| std::path::absolute(file).ok());
        let folder = file.and_then(|file| Some(super::name::normalised(file.parent()?)));
        Self { default_filter, folder, frames: RefCell::default() }
    }

    /// An absolute name would tie the file to one machine, so it is given from the file's folder.
    pub fn name(&self, path: &Path) -> String {
        let from_folder = self.folder.as_ref().filter(|_| path.is_absolute()).and_then(|folder| {
            folder.ancestors().enumerate().find_map(|(steps_up, shared)| {
                let rest = path.strip_prefix(shared).ok().filter(|_| shared.parent().is_some())?;
                Some("../".repeat(steps_up) + &source_name(rest))
            })
        });
        from_folder.unwrap_or_else(|| source_name(path))
    }
}

/// Loads what a file names, each thing once however often it is named.
pub(crate) struct Loader<'a> {
    file: &'a AssetFile<'a>,
    loaded: RefCell<FxHashMap<String, Vec<Box<dyn Any>>>>,
}

impl<'a> Loader<'a> {
    pub fn new(file: &'a AssetFile<'a>) -> Self {
        Self { file, loaded: RefCell::default() }
    }

    pub fn load<A: Asset>(&self, name: &str) -> Result<A> {
        self.once(name, || self.file.load_as_the_game_would(Path::new(name)))
    }

    fn once<A: Any + Clone>(&self, key: &str, make: impl FnOnce() -> Result<A>) -> Result<A> {
        let find =
            |known: &Vec<Box<dyn Any>>| known.iter().find_map(|it| it.downcast_ref().cloned());
        if let Some(known) = self.loaded.borrow().get(key).and_then(find) {
            return Ok(known);
        }
        let made = make()?;
        self.loaded.borrow_mut().entry(key.into()).or_default().push(Box::new(made.clone()));
        Ok(made)
    }
}
