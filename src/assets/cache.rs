use super::background::Background;
use super::file::{Asset, AssetFile};
use super::library::{Library, WeakCache};
use super::name::wanted_density;
use super::search::{Location, Search};
use super::source::{AssetSource, Embedded};
use super::{Chore, Manifest, Preload, Texture, TextureFilter};
use crate::Result;
use crate::geometry::View;
use rustc_hash::FxHashMap;
use std::any::Any;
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
    /// Chooses variants as if a unit were this many pixels. Without it they follow
    /// [`View::scale`]: `a.png` stands for `a@2x.png` or `a-hd.png` once that is above 1.25.
    #[doc(alias = "setContentScaleFactor")]
    pub density: Option<f32>,
    view_scale: f32,
    library: Library,
    pub(super) background: Background,
    reloaded: Vec<PathBuf>,
    /// Spares the file system when a loaded asset is asked for again.
    located: FxHashMap<PathBuf, Arc<Location>>,
}

impl Assets {
    /// Looks in `folder` before any other place. A relative one is itself looked for where a
    /// file would be by default.
    #[doc(alias = "addSearchPath")]
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) {
        self.set_search(self.library.settings.search.with_folder(folder.as_ref()));
    }

    /// Looks among these names and their contents, as `include_bytes!` gives them, before any
    /// other place.
    pub fn embed<'a>(&mut self, files: impl AsRef<[(&'a str, &'static [u8])]>) {
        self.add_source(Embedded::new(files.as_ref().iter().copied()));
    }

    /// Looks in `source` before any other place.
    pub fn add_source(&mut self, source: impl AssetSource) {
        self.set_search(self.library.settings.search.with_source(Arc::new(source)));
    }

    /// The texture in an image file.
    ///
    /// # Errors
    /// If the file is not found or is not a usable image.
    #[doc(alias = "addImage")]
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture> {
        Ok(self.load::<Texture>(path.as_ref())?.with_filter(self.default_filter))
    }

    /// The bytes of a file in the game's own format.
    ///
    /// # Errors
    /// If the file is not found or is too large.
    #[doc(alias = "getDataFromFile")]
    pub fn bytes(&mut self, path: impl AsRef<Path>) -> Result<Arc<Vec<u8>>> {
        self.load(path.as_ref())
    }

    /// The text of a file in the game's own format, without its byte-order mark.
    ///
    /// # Errors
    /// If the file is not found or is too large.
    #[doc(alias = "getStringFromFile")]
    pub fn text(&mut self, path: impl AsRef<Path>) -> Result<Arc<String>> {
        self.load(path.as_ref())
    }

    /// Whether a file of this name would be found.
    #[doc(alias = "isFileExist")]
    pub fn exists(&mut self, path: impl AsRef<Path>) -> bool {
        self.apply_settings();
        let settings = &self.library.settings;
        settings.search.find(&[path.as_ref().to_owned()], settings.density).is_some()
    }

    /// Starts loading files on other threads, with the places, filter and density as they are now.
    ///
    /// In a window, a file lands once it is decoded and on the GPU, where it is sent a slice a
    /// frame. Under a [`Harness`](crate::Harness) one lands each frame, and in a replay each lands
    /// on the frame on which it was recorded.
    pub fn preload(&mut self, manifest: Manifest) -> Preload {
        self.apply_settings();
        self.background.start(&self.library, manifest)
    }

    /// The files that were loaded again at the start of this frame, because they or files that they
    /// name changed on disk. It is always empty without the `reload` feature, and is not replayed.
    ///
    /// Textures change under the nodes that show them. For anything else, ask for it again.
    pub fn reloaded(&self) -> &[PathBuf] {
        &self.reloaded
    }

    pub(crate) fn follow(&mut self, view: &View) {
        self.view_scale = view.scale().max_element();
    }

    pub(crate) fn chore(&mut self, work: impl FnOnce() -> Result<()> + Send + 'static) -> Chore {
        self.background.start_chore(work)
    }

    /// How many background jobs have yet to land.
    pub(crate) fn pending_jobs(&mut self) -> usize {
        self.background.pending()
    }

    /// How many could land with no wait, once `upload` has said that their textures are on the GPU.
    pub(crate) fn ready_jobs(&mut self, upload: impl FnMut(&Texture) -> bool) -> usize {
        self.background.ready(upload)
    }

    /// How many land in a frame with no window: a number that is the same on every machine.
    pub(crate) fn scripted_jobs(&mut self) -> usize {
        self.background.scripted()
    }

    /// Lands this many jobs, waiting for them if need be.
    pub(crate) fn begin_frame(&mut self, jobs: usize) {
        self.background.land(jobs);
        self.reloaded.clear();
        #[cfg(feature = "reload")]
        self.library.reload_changes(&mut self.reloaded);
    }

    pub(crate) fn load<A: Asset>(&mut self, path: &Path) -> Result<A> {
        self.apply_settings();
        if let Some(asset) = self.located.get(path).and_then(|known| self.library.cached(known)) {
            return Ok(asset);
        }
        let location = self.library.locate(path)?;
        let (asset, _) = self.library.fetch(&location, None)?;
        self.located.insert(path.to_owned(), location);
        Ok(asset)
    }

    /// The same cache and settings, for another thread.
    pub(super) fn branch(&self) -> Self {
        Self {
            library: self.library.clone(),
            background: Background::default(),
            reloaded: Vec::new(),
            located: FxHashMap::default(),
            ..*self
        }
    }

    /// The textures in the files that have been asked for, and in those that they name.
    pub(super) fn loaded_textures(&self) -> Vec<Texture> {
        let files = self.located.values().flat_map(|file| self.library.with_dependencies(file));
        let textures = files.filter_map(|file| self.library.cached::<Texture>(&file));
        textures.map(|texture| texture.with_filter(self.default_filter)).collect()
    }

    /// Decodes bytes as if they were a file.
    pub(crate) fn decode<R>(&mut self, bytes: Vec<u8>, read: impl FnOnce(&AssetFile) -> R) -> R {
        self.apply_settings();
        read(&AssetFile::in_memory(&self.library, bytes, &Default::default()))
    }

    /// What [`set_registry`](Self::set_registry) was given, or the default.
    pub(crate) fn registry<R: Any + Send + Sync + Default>(&self) -> Arc<R> {
        self.library.registry()
    }

    /// Gives the formats that name the game's own types what they need to know of them.
    pub(crate) fn set_registry(&mut self, registry: impl Any + Send + Sync) {
        self.library.registry = Some(Arc::new(registry));
    }

    pub(crate) fn cache(&self) -> WeakCache {
        self.library.downgrade()
    }

    fn apply_settings(&mut self) {
        let settings = &mut self.library.settings;
        settings.filter = self.default_filter;
        let density = wanted_density(self.density.unwrap_or(self.view_scale));
        if std::mem::replace(&mut settings.density, density) != density {
            self.located.clear();
        }
    }

    fn set_search(&mut self, search: Search) {
        self.library.settings.search = Arc::new(search);
        self.located.clear();
    }
}
