//! What a format implements, and what it is given to decode.

use super::library::{Library, WeakCache};
use super::limits::{check_nesting, check_text_size};
use super::name::{normalised, wanted_density};
use super::search::Location;
use super::source::Origin;
use super::{Texture, TextureFilter};
use crate::error::Cause;
use crate::{Error, Result};
use std::any::Any;
use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something that is loaded from a file, and shared for as long as a clone of it is left.
pub(crate) trait Asset: Clone + Send + Sync + 'static {
    /// What the cache keeps. It must not keep the asset alive.
    type Weak: Send + Sync + 'static;

    /// May run on any thread. The caller adds the file's name to the error, which should give the
    /// place in the file and the cause.
    fn decode(file: &AssetFile) -> Result<Self, Cause>;

    fn downgrade(&self) -> Self::Weak;

    fn upgrade(weak: &Self::Weak) -> Option<Self>;

    /// Whether [`refresh`](Self::refresh) draws on the images that it names. They are then loaded
    /// again with it, so that the old asset and the new one do not share them.
    #[cfg(feature = "reload")]
    const REPAINTS_ITS_IMAGES: bool = false;

    /// Takes on what it can of its file's new content, under the nodes that show it.
    #[cfg(feature = "reload")]
    fn refresh(&self, _newest: &Self) {}
}

/// A file that has been found and read, and the way to the files that it names.
pub(crate) struct AssetFile<'a> {
    library: &'a Library,
    location: Arc<Location>,
    bytes: Cow<'static, [u8]>,
    named_by: Option<&'a AssetFile<'a>>,
    /// The other files that have gone into the asset.
    dependencies: &'a RefCell<Vec<Arc<Location>>>,
}

impl<'a> AssetFile<'a> {
    pub(super) fn read(
        library: &'a Library,
        location: Arc<Location>,
        named_by: Option<&'a AssetFile<'a>>,
        dependencies: &'a RefCell<Vec<Arc<Location>>>,
    ) -> Result<Self, Cause> {
        if let Some(named_by) = named_by {
            check_nesting(named_by.chain().count())?;
            named_by.check_no_cycle(&[&location])?;
        }
        #[cfg(feature = "reload")]
        if let Origin::Disk(path) = &location.origin {
            library.watch.add(path);
        }
        let bytes = location.origin.read()?;
        Ok(Self { library, location, bytes, named_by, dependencies })
    }

    /// Bytes that were given in memory, which name files as the game does.
    pub(super) fn in_memory(
        library: &'a Library,
        bytes: Vec<u8>,
        dependencies: &'a RefCell<Vec<Arc<Location>>>,
    ) -> Self {
        let (name, asked, nowhere) = Default::default();
        let location = Arc::new(Location { name, asked, origin: Origin::Disk(nowhere) });
        Self { library, location, bytes: bytes.into(), named_by: None, dependencies }
    }

    /// This file, the one that named it, and so on.
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |file| file.named_by)
    }

    /// `onward` is files that this one leads to, in order.
    fn check_no_cycle(&self, onward: &[&Arc<Location>]) -> Result<(), String> {
        let is_last =
            |file: &Self| onward.last().is_some_and(|it| it.origin == file.location.origin);
        let Some(start) = self.chain().position(is_last) else { return Ok(()) };
        let back: Vec<_> = self.chain().take(start + 1).map(|file| &file.location).collect();
        let names = back.iter().rev().chain(onward).map(|file| file.name.display().to_string());
        let cycle = names.collect::<Vec<_>>().join(" -> ");
        Err(format!("it names itself, directly or through other files: {cycle}"))
    }

    /// Whether it is being loaded for another file, rather than for the game.
    pub fn is_named_by_another(&self) -> bool {
        self.named_by.is_some()
    }

    /// The name that finds this asset again, in whichever variant suits the view by then.
    pub fn asked_name(&self) -> &Path {
        &self.location.asked
    }

    /// Where it is, if it is on disk, with links followed.
    pub fn path_on_disk(&self) -> Option<&Path> {
        match &self.location.origin {
            Origin::Disk(path) => Some(path),
            Origin::Source(..) => None,
        }
    }

    pub fn default_filter(&self) -> TextureFilter {
        self.library.settings.filter
    }

    /// As [`Assets::registry`](super::Assets::registry).
    pub fn registry<R: Any + Send + Sync + Default>(&self) -> Arc<R> {
        self.library.registry()
    }

    pub fn cache(&self) -> WeakCache {
        self.library.downgrade()
    }

    /// The file's name, with the suffix of the variant that was chosen.
    pub fn path(&self) -> &Path {
        &self.location.name
    }

    /// Texels per point, as the suffix of the name states it: 2 for `@2x` and `-hd`, 1 for none.
    pub fn density(&self) -> f32 {
        self.location.density()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file as UTF-8, or as UTF-16 if its byte-order mark says so, without that mark. Bytes of
    /// an older encoding, which tools leave in names that nothing reads, become U+FFFD.
    pub fn text(&self) -> Result<Cow<'_, str>, Cause> {
        check_text_size(self.bytes.len())?;
        let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16_lossy(&units).into()
        };
        Ok(match self.bytes() {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
        })
    }

    /// An image that this file measures in texels, so the variant is the one of this file's own
    /// density. It has the game's default filter.
    pub fn texture(&self, name: impl AsRef<Path>) -> Result<Texture> {
        let location = self.locate(name.as_ref(), wanted_density(self.density()))?;
        let texture =
            self.depend_on::<Texture>(location)?.with_filter(self.library.settings.filter);
        Ok(if self.density() == 1.0 { texture } else { texture.with_density(self.density()) })
    }

    /// Another asset that this file names, through the cache, in the variant that suits the view.
    pub fn load<A: Asset>(&self, name: impl AsRef<Path>) -> Result<A> {
        self.depend_on(self.locate(name.as_ref(), self.library.settings.density)?)
    }

    /// As [`load`](Self::load), but looking first where the game's own call would.
    pub fn load_as_the_game_would<A: Asset>(&self, name: &Path) -> Result<A> {
        self.library.locate(name).map_or_else(|_| self.load(name), |found| self.depend_on(found))
    }

    /// Lends `read` a further part of this same asset, such as another page of a multi-pack, and
    /// adds that part's name to its error.
    pub fn part<R>(
        &self,
        name: impl AsRef<Path>,
        read: impl FnOnce(&AssetFile) -> Result<R, Cause>,
    ) -> Result<R> {
        let location = self.locate(name.as_ref(), wanted_density(self.density()))?;
        self.dependencies.borrow_mut().push(location.clone());
        AssetFile::read(self.library, location.clone(), Some(self), self.dependencies)
            .and_then(|file| read(&file))
            .map_err(|cause| Error::load(&location.name, cause))
    }

    fn depend_on<A: Asset>(&self, location: Arc<Location>) -> Result<A> {
        let (asset, dependencies) = self.library.fetch(&location, Some(self))?;
        // What was in the cache may have been made from this file as it was before an edit.
        let mut cycles = dependencies.iter().map(|file| self.check_no_cycle(&[&location, file]));
        cycles.try_for_each(|found| found.map_err(|cause| Error::load(&location.name, cause)))?;
        self.dependencies.borrow_mut().extend(dependencies.iter().cloned().chain([location]));
        Ok(asset)
    }

    /// Tools write a name from the file's own folder, from the root of the project, or as it was on
    /// the artist's machine. In the last case the file is usually beside this one.
    fn locate(&self, name: &Path, density: u8) -> Result<Arc<Location>> {
        let name = normalised(name);
        let folder = self.path().parent().unwrap_or(Path::new(""));
        let mut names: Vec<PathBuf> = folder.ancestors().map(|base| base.join(&name)).collect();
        names.push(name.clone());
        // A bare name is looked for beside the file and in the search paths, but not in between.
        if name.iter().count() == 1 && names.len() > 2 {
            names.drain(1..names.len() - 1);
        }
        names.extend(name.file_name().map(|file| folder.join(file)));
        // Or it is in a folder of the same name, such as `images`, somewhere above this file.
        let tail: PathBuf = name.iter().skip(name.iter().count().saturating_sub(2)).collect();
        if tail != name && !tail.starts_with("..") && tail.is_relative() {
            names.extend(folder.ancestors().map(|base| base.join(&tail)));
        }
        names.dedup();
        let found = self.library.settings.search.find(&names, density);
        found.map(Arc::new).ok_or_else(|| Error::load(&name, "no such file"))
    }
}
