//! The cache, which the game's thread and the loading thread share.

use super::file::{Asset, AssetFile};
use super::search::{Location, Search};
use super::source::Origin;
use super::{TextureFilter, lock};
use crate::{Error, Result};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

type Dependencies = Arc<[Arc<Location>]>;

/// The cache, and the settings to load with.
#[derive(Clone)]
pub(super) struct Library {
    pub search: Arc<Search>,
    pub density: u8,
    pub filter: TextureFilter,
    shelves: Arc<Mutex<Shelves>>,
}

#[derive(Default)]
struct Shelves {
    entries: FxHashMap<Origin, Vec<Entry>>,
    /// When there are this many files, those that nothing uses are forgotten.
    next_sweep: usize,
}

struct Entry {
    asset: Box<dyn Cached>,
    dependencies: Dependencies,
    /// The settings decide what a name in the file stands for, so they matter only if it has one.
    settings: (Weak<Search>, u8, TextureFilter),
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

impl Default for Library {
    fn default() -> Self {
        let (search, filter, shelves) = Default::default();
        Self { search, density: 1, filter, shelves }
    }
}

impl Library {
    pub fn locate(&self, name: &Path) -> Result<Arc<Location>> {
        let found = self.search.find(&[name.to_owned()], self.density);
        found.map(Arc::new).ok_or_else(|| Error::load(name, self.search.explain_missing(name)))
    }

    pub fn cached<A: Asset>(&self, location: &Location) -> Option<A> {
        self.find(&lock(&self.shelves), location).map(|(asset, _)| asset)
    }

    /// The asset in a file, and the other files that went into it.
    pub fn fetch<A: Asset>(
        &self,
        location: &Arc<Location>,
        named_by: Option<&AssetFile>,
    ) -> Result<(A, Dependencies)> {
        if let Some(found) = self.find(&lock(&self.shelves), location) {
            return Ok(found);
        }
        let (asset, dependencies) = self.decode::<A>(location, named_by)?;
        let shelves = &mut *lock(&self.shelves);
        // The lock is not held while decoding, so the other thread may have been quicker.
        if let Some(found) = self.find(shelves, location) {
            return Ok(found);
        }
        shelves.add(
            location.origin.clone(),
            Entry {
                asset: Box::new(WeakAsset::<A>(asset.downgrade())),
                dependencies: dependencies.clone(),
                settings: (Arc::downgrade(&self.search), self.density, self.filter),
            },
        );
        Ok((asset, dependencies))
    }

    fn decode<A: Asset>(
        &self,
        location: &Arc<Location>,
        named_by: Option<&AssetFile>,
    ) -> Result<(A, Dependencies)> {
        let dependencies = RefCell::default();
        let asset = AssetFile::read(self, location.clone(), named_by, &dependencies)
            .and_then(|file| A::decode(&file))
            .map_err(|cause| Error::load(&location.name, cause))?;
        Ok((asset, dependencies.into_inner().into()))
    }

    fn find<A: Asset>(&self, shelves: &Shelves, location: &Location) -> Option<(A, Dependencies)> {
        let suits = |entry: &&Entry| {
            let (search, density, filter) = &entry.settings;
            entry.dependencies.is_empty()
                || (search.as_ptr(), *density, *filter)
                    == (Arc::as_ptr(&self.search), self.density, self.filter)
        };
        shelves.entries.get(&location.origin)?.iter().filter(suits).find_map(|entry| {
            let weak = (&*entry.asset as &dyn Any).downcast_ref::<WeakAsset<A>>()?;
            Some((A::upgrade(&weak.0)?, entry.dependencies.clone()))
        })
    }
}

impl Shelves {
    fn add(&mut self, origin: Origin, entry: Entry) {
        let prune = |entries: &mut Vec<Entry>| entries.retain(|entry| entry.asset.is_alive());
        if self.entries.len() >= self.next_sweep {
            self.entries.values_mut().for_each(prune);
            self.entries.retain(|_, entries| !entries.is_empty());
            self.next_sweep = 2 * self.entries.len() + 64;
        }
        let entries = self.entries.entry(origin).or_default();
        prune(entries);
        entries.push(entry);
    }
}
