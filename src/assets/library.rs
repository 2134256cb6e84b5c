//! The cache, which the game's thread and the loading threads share.

use super::file::{Asset, AssetFile};
use super::search::{Location, Search};
use super::source::Origin;
use super::{TextureFilter, lock};
use crate::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

/// Every other file that went into an asset, directly or not.
type Dependencies = Arc<[Arc<Location>]>;

/// The cache, and the settings to load with.
#[derive(Clone, Default)]
pub(super) struct Library {
    pub settings: Settings,
    pub shelves: Arc<Mutex<Shelves>>,
    /// The game's types that files may name. A module above this one knows what it is.
    pub registry: Option<Arc<dyn Any + Send + Sync>>,
    #[cfg(feature = "reload")]
    pub watch: Arc<super::watch::Watch>,
}

/// What decides which asset a name stands for.
#[derive(Clone)]
pub(super) struct Settings {
    pub search: Arc<Search>,
    pub density: u8,
    pub filter: TextureFilter,
}

impl Default for Settings {
    fn default() -> Self {
        Self { search: Arc::default(), density: 1, filter: TextureFilter::default() }
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.search, &other.search)
            && (self.density, self.filter) == (other.density, other.filter)
    }
}

/// The cache, for an asset that can be written back to a file.
#[derive(Clone)]
pub(crate) struct WeakCache(Weak<Mutex<Shelves>>);

impl WeakCache {
    /// Makes the next load read this file again, and those that name it. `path` has no links.
    pub fn mark_as_changed(&self, path: &Path) {
        let (Some(shelves), changed) = (self.0.upgrade(), Origin::Disk(path.into())) else {
            return;
        };
        for (origin, entries) in &mut lock(&shelves).entries {
            for entry in entries {
                let mut files = entry.dependencies.iter().map(|file| &file.origin).chain([origin]);
                entry.is_outdated |= files.any(|file| *file == changed);
            }
        }
    }
}

impl Library {
    pub fn downgrade(&self) -> WeakCache {
        WeakCache(Arc::downgrade(&self.shelves))
    }

    pub fn registry<R: Any + Send + Sync + Default>(&self) -> Arc<R> {
        self.registry.clone().and_then(|registry| registry.downcast().ok()).unwrap_or_default()
    }

    pub fn locate(&self, name: &Path) -> Result<Arc<Location>> {
        let Settings { search, density, .. } = &self.settings;
        let found = search.find(&[name.to_owned()], *density);
        found.map(Arc::new).ok_or_else(|| Error::load(name, search.explain_missing(name)))
    }

    pub fn cached<A: Asset>(&self, location: &Location) -> Option<A> {
        lock(&self.shelves).find(location, &self.settings).map(|(asset, _)| asset)
    }

    /// A file, and those that went into whatever is cached from it.
    pub fn with_dependencies(&self, location: &Arc<Location>) -> Vec<Arc<Location>> {
        let shelves = lock(&self.shelves);
        let entries = shelves.entries.get(&location.origin).into_iter().flatten();
        entries.flat_map(|entry| &*entry.dependencies).chain([location]).cloned().collect()
    }

    /// The asset in a file, from the cache if it is there.
    pub fn fetch<A: Asset>(
        &self,
        location: &Arc<Location>,
        named_by: Option<&AssetFile>,
    ) -> Result<(A, Dependencies)> {
        if let Some(found) = lock(&self.shelves).find(location, &self.settings) {
            return Ok(found);
        }
        let (asset, dependencies) = self.decode::<A>(location, named_by)?;
        let mut shelves = lock(&self.shelves);
        // The lock is not held while decoding, so another thread may have been quicker.
        if let Some(found) = shelves.find(location, &self.settings) {
            return Ok(found);
        }
        shelves.add(location, &asset, dependencies.clone(), &self.settings);
        Ok((asset, dependencies))
    }

    pub fn decode<A: Asset>(
        &self,
        location: &Arc<Location>,
        named_by: Option<&AssetFile>,
    ) -> Result<(A, Dependencies)> {
        let dependencies = RefCell::default();
        let asset = AssetFile::read(self, location.clone(), named_by, &dependencies)
            .and_then(|file| A::decode(&file))
            .map_err(|cause| Error::load(&location.name, cause))?;
        // Files that name the same files by several ways would otherwise double the list each time.
        let (mut dependencies, mut seen) = (dependencies.into_inner(), FxHashSet::default());
        dependencies.retain(|file| seen.insert(file.origin.clone()));
        Ok((asset, dependencies.into()))
    }
}

#[derive(Default)]
pub(super) struct Shelves {
    /// What has been made of each file, oldest first.
    pub entries: FxHashMap<Origin, Vec<Entry>>,
    /// When there are this many files, those that nothing uses are forgotten.
    next_sweep: usize,
}

impl Shelves {
    fn find<A: Asset>(
        &self,
        location: &Location,
        settings: &Settings,
    ) -> Option<(A, Dependencies)> {
        let mut entries =
            self.entries.get(&location.origin)?.iter().rev().filter(|entry| !entry.is_outdated);
        entries.find_map(|entry| Some((entry.get(settings)?, entry.dependencies.clone())))
    }

    pub fn add<A: Asset>(
        &mut self,
        location: &Arc<Location>,
        asset: &A,
        dependencies: Dependencies,
        settings: &Settings,
    ) {
        if self.entries.len() >= self.next_sweep {
            self.sweep();
        }
        let entries = self.entries.entry(location.origin.clone()).or_default();
        entries.retain(|entry| entry.asset.is_alive());
        entries.push(Entry {
            asset: Box::new(WeakAsset::<A>(asset.downgrade())),
            dependencies,
            settings: settings.clone(),
            is_outdated: false,
            #[cfg(feature = "reload")]
            reloading: super::reload::Reloading::new::<A>(location.clone()),
        });
    }

    pub fn sweep(&mut self) {
        self.entries.retain(|_, entries| {
            entries.retain(|entry| entry.asset.is_alive());
            !entries.is_empty()
        });
        self.next_sweep = 2 * self.entries.len() + 64;
    }
}

pub(super) struct Entry {
    asset: Box<dyn Cached>,
    pub dependencies: Dependencies,
    pub settings: Settings,
    /// Whether the game itself has written one of its files since.
    is_outdated: bool,
    #[cfg(feature = "reload")]
    pub reloading: super::reload::Reloading,
}

impl Entry {
    /// The settings matter only to a file that names others.
    pub fn get<A: Asset>(&self, settings: &Settings) -> Option<A> {
        let weak = (&*self.asset as &dyn Any).downcast_ref::<WeakAsset<A>>()?;
        (self.dependencies.is_empty() || self.settings == *settings).then(|| A::upgrade(&weak.0))?
    }
}

/// An asset's weak form, with its type forgotten.
trait Cached: Any + Send {
    fn is_alive(&self) -> bool;
}

struct WeakAsset<A: Asset>(A::Weak);

impl<A: Asset> Cached for WeakAsset<A> {
    fn is_alive(&self) -> bool {
        A::upgrade(&self.0).is_some()
    }
}
