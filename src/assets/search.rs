//! Finding the file that a name stands for.

use super::lock;
use super::name::{normalised, stated_density, variants};
use super::source::{AssetSource, Origin, source_name};
use rustc_hash::FxHashMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

/// A file that has been found.
pub(super) struct Location {
    /// The name that was asked for, with the suffix of the variant that was chosen.
    pub name: PathBuf,
    /// The same without that suffix.
    pub asked: PathBuf,
    pub origin: Origin,
}

impl Location {
    pub fn density(&self) -> f32 {
        stated_density(&self.name).unwrap_or(1.0)
    }
}

#[derive(Clone)]
enum Place {
    Folder(PathBuf),
    Source(Arc<dyn AssetSource>),
}

/// The places to look in, in order. Adding one makes a new search, so work in the background keeps
/// the one that it began with.
pub(super) struct Search {
    places: Vec<Place>,
    /// The entries of folders by their names in lower case, so that many names in the wrong case
    /// do not each read the whole folder.
    listings: Mutex<FxHashMap<PathBuf, FxHashMap<String, OsString>>>,
}

/// What stands in for the game's folder where it has none: the files that a page has fetched, or
/// those in an APK.
pub(crate) static SHIPPED: OnceLock<Arc<dyn AssetSource>> = OnceLock::new();

static DEFAULT_FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    if cfg!(any(target_family = "wasm", target_os = "android")) {
        return vec!["assets".into(), PathBuf::new()];
    }
    let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let executable = env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
    let bundle = executable.as_ref().filter(|folder| folder.ends_with("Contents/MacOS"));
    let resources = bundle.map(|folder| folder.with_file_name("Resources"));
    let mut bases = Vec::new();
    for base in [package, executable, resources, env::current_dir().ok()].into_iter().flatten() {
        if !bases.contains(&base) {
            bases.push(base);
        }
    }
    bases.iter().map(|base| base.join("assets")).chain(bases.iter().cloned()).collect()
});

impl Default for Search {
    fn default() -> Self {
        Self::over(DEFAULT_FOLDERS.iter().cloned().map(Place::Folder))
    }
}

impl Search {
    fn over(places: impl Iterator<Item = Place>) -> Self {
        Self { places: places.collect(), listings: Mutex::default() }
    }

    pub fn with_folder(&self, folder: &Path) -> Self {
        let folders = if folder.is_absolute() {
            vec![folder.to_owned()]
        } else {
            DEFAULT_FOLDERS.iter().map(|base| base.join(normalised(folder))).collect()
        };
        Self::over(folders.into_iter().map(Place::Folder).chain(self.places.iter().cloned()))
    }

    pub fn with_source(&self, source: Arc<dyn AssetSource>) -> Self {
        Self::over([Place::Source(source)].into_iter().chain(self.places.iter().cloned()))
    }

    /// The first of these names that any place has, in the variant that suits `density` best.
    pub fn find(&self, names: &[PathBuf], density: u8) -> Option<Location> {
        let attempt = || names.iter().find_map(|name| self.find_one(&normalised(name), density));
        attempt().or_else(|| {
            lock(&self.listings).clear();
            attempt()
        })
    }

    /// Says where a name that was not found has been looked for.
    pub fn explain_missing(&self, name: &Path) -> String {
        if name.is_absolute() {
            let why = if name.exists() { "it is not a regular file" } else { "no such file" };
            return why.into();
        }
        if SHIPPED.get().is_some() {
            return "no such file among those that were shipped with the game".into();
        }
        let mut tried = Vec::new();
        for place in &self.places {
            let place = match place {
                Place::Folder(folder) => folder.display().to_string(),
                Place::Source(_) => "the embedded and added sources".into(),
            };
            if !tried.contains(&place) {
                tried.push(place);
            }
        }
        format!("no such file in {}", tried.join(", "))
    }

    fn find_one(&self, name: &Path, density: u8) -> Option<Location> {
        let variants = variants(name, density);
        let anywhere = [Place::Folder(PathBuf::new())];
        let places = if name.is_absolute() { &anywhere[..] } else { &self.places };
        places.iter().find_map(|place| {
            variants.iter().find_map(|variant| {
                let origin = self.look_in(place, variant)?;
                Some(Location { origin, name: variant.clone(), asked: name.to_owned() })
            })
        })
    }

    fn look_in(&self, place: &Place, name: &Path) -> Option<Origin> {
        let (source, name) = match (place, SHIPPED.get()) {
            (Place::Source(source), _) => (source, source_name(name)),
            (Place::Folder(folder), Some(shipped)) if folder.join(name).is_relative() => {
                (shipped, source_name(&normalised(&folder.join(name))))
            }
            (Place::Folder(folder), _) => {
                let path = self.in_any_case(folder, name).filter(|path| path.is_file())?;
                return Some(Origin::Disk(path.canonicalize().unwrap_or(path)));
            }
        };
        source.contains(&name).then(|| Origin::Source(source.clone(), name))
    }

    fn in_any_case(&self, folder: &Path, name: &Path) -> Option<PathBuf> {
        name.iter().try_fold(folder.to_owned(), |folder, part| {
            let exact = folder.join(part);
            if exact.exists() {
                return Some(exact);
            }
            let mut listings = lock(&self.listings);
            let listing = listings.entry(folder.clone()).or_insert_with(|| list(&folder));
            Some(folder.join(listing.get(&part.to_str()?.to_lowercase())?))
        })
    }
}

fn list(folder: &Path) -> FxHashMap<String, OsString> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    // Of two names that differ only in case, the same one must win on every run.
    names.sort_unstable();
    names.into_iter().filter_map(|name| Some((name.to_str()?.to_lowercase(), name))).collect()
}
