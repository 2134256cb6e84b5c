//! Loading files again when they change on disk.

use super::file::Asset;
use super::library::{Entry, Library};
use super::lock;
use super::search::Location;
use super::source::Origin;
use crate::Result;
use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

/// What a cache entry needs for reloading.
pub(super) struct Reloading {
    location: Arc<Location>,
    reload: fn(&Library, &Arc<Location>) -> Result<()>,
    repaints_its_images: bool,
    /// The asset as its file now has it. It is kept for as long as this older one is in use, so the
    /// game can ask for it even if the file is being written again by then.
    newest: Option<Box<dyn Any + Send>>,
}

impl Reloading {
    pub fn new<A: Asset>(location: Arc<Location>) -> Self {
        Self {
            location,
            reload: reload::<A>,
            repaints_its_images: A::REPAINTS_ITS_IMAGES,
            newest: None,
        }
    }
}

impl Library {
    /// Reloads whatever has changed, and adds the names of its files to `reloaded`.
    pub fn reload_changes(&self, reloaded: &mut Vec<PathBuf>) {
        let mut changed: Vec<_> = self.watch.take_settled().into_iter().map(Origin::Disk).collect();
        if changed.is_empty() {
            return;
        }
        let is_affected = |own: &Arc<Location>, others: &[Arc<Location>], changed: &[Origin]| {
            others.iter().chain([own]).any(|file| changed.contains(&file.origin))
        };
        let mut work = Vec::new();
        let mut shelves = lock(&self.shelves);
        shelves.sweep();
        for Entry { reloading, dependencies, .. } in shelves.entries.values().flatten() {
            if reloading.repaints_its_images
                && is_affected(&reloading.location, dependencies, &changed)
            {
                changed.extend(dependencies.iter().map(|file| file.origin.clone()));
            }
        }
        for Entry { reloading, dependencies, settings, .. } in shelves.entries.values().flatten() {
            let Reloading { location, reload, newest, .. } = reloading;
            if newest.is_none() && is_affected(location, dependencies, &changed) {
                let library = Self { settings: settings.clone(), ..self.clone() };
                work.push((dependencies.clone(), location.clone(), library, *reload));
            }
        }
        drop(shelves);
        // An asset's list takes in the lists of those that it names, so they come before it.
        work.sort_by_key(|(dependencies, location, ..)| {
            (dependencies.len(), location.name.clone())
        });
        for (dependencies, location, library, reload) in work {
            if !is_affected(&location, &dependencies, &changed) {
                continue;
            }
            match reload(&library, &location) {
                Ok(()) if reloaded.contains(&location.name) => {}
                Ok(()) => {
                    log::info!("reloaded \"{}\"", location.name.display());
                    reloaded.push(location.name.clone());
                }
                Err(error) => {
                    log::warn!("{error}; keeping the old content");
                    changed.retain(|origin| *origin != location.origin);
                }
            }
        }
    }
}

fn reload<A: Asset>(library: &Library, location: &Arc<Location>) -> Result<()> {
    let (newest, dependencies) = library.decode::<A>(location, None)?;
    let mut shelves = lock(&library.shelves);
    for entry in shelves.entries.get_mut(&location.origin).into_iter().flatten() {
        if let Some(old) = entry.get::<A>(&library.settings) {
            old.refresh(&newest);
            entry.reloading.newest = Some(Box::new(newest.clone()));
        }
    }
    shelves.add(location, &newest, dependencies, &library.settings);
    Ok(())
}
