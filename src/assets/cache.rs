use super::file::Asset;
use super::library::Library;
use super::search::{Location, Search};
use super::source::{AssetSource, Embedded};
use super::{Texture, TextureFilter};
use crate::Result;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Finds files by name and shares what is loaded from them. A file is read again only once nothing
/// uses what it held.
///
/// A relative name is looked for in the [folders](Self::add_folder), [bytes](Self::embed) and
/// [sources](Self::add_source) that were added, the latest first. Then come the `assets` folders
/// beside `Cargo.toml` (under cargo), beside the executable and in the working folder, and last
/// those three places themselves. Backslashes and letter case make no difference.
#[derive(Default)]
#[doc(alias = "TextureCache", alias = "FileUtils")]
pub struct Assets {
    /// The filter of the textures that are loaded from now on. Set it once for a pixel-art game.
    pub default_filter: TextureFilter,
    library: Library,
    /// Spares the file system when a loaded asset is asked for again.
    located: FxHashMap<PathBuf, Arc<Location>>,
}

impl Assets {
    /// Looks in `folder` before any other place. A relative one is itself looked for where a
    /// file would be by default.
    #[doc(alias = "addSearchPath")]
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) {
        self.set_search(self.library.search.with_folder(folder.as_ref()));
    }

    /// Looks among these names and their contents, as `include_bytes!` gives them, before any
    /// other place.
    pub fn embed<'a>(&mut self, files: impl AsRef<[(&'a str, &'static [u8])]>) {
        self.add_source(Embedded::new(files.as_ref().iter().copied()));
    }

    /// Looks in `source` before any other place.
    pub fn add_source(&mut self, source: impl AssetSource) {
        self.set_search(self.library.search.with_source(Arc::new(source)));
    }

    /// The texture in an image file.
    ///
    /// # Errors
    /// If the file is not found or is not a usable image.
    #[doc(alias = "addImage")]
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture> {
        Ok(self.load::<Texture>(path.as_ref())?.with_filter(self.default_filter))
    }

    pub(crate) fn load<A: Asset>(&mut self, path: &Path) -> Result<A> {
        self.library.filter = self.default_filter;
        if let Some(asset) = self.located.get(path).and_then(|known| self.library.cached(known)) {
            return Ok(asset);
        }
        let location = self.library.locate(path)?;
        let (asset, _) = self.library.fetch(&location, None)?;
        self.located.insert(path.to_owned(), location);
        Ok(asset)
    }

    fn set_search(&mut self, search: Search) {
        self.library.search = Arc::new(search);
        self.located.clear();
    }
}
