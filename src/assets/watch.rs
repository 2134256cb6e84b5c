//! Hearing from the system that files have changed.

use super::lock;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use web_time::Instant;

/// A save is many writes. The file is read once it has been left alone for this long.
const QUIET: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Watch {
    /// Started with the first file, and `None` if the system refused.
    watcher: OnceLock<Option<Mutex<RecommendedWatcher>>>,
    files: Arc<Mutex<Files>>,
}

#[derive(Default)]
struct Files {
    watched: FxHashSet<PathBuf>,
    folders: FxHashSet<PathBuf>,
    last_changes: FxHashMap<PathBuf, Instant>,
}

impl Watch {
    /// Watches the file's folder, since editors save by putting a new file in the old one's place.
    pub fn add(&self, file: &Path) {
        let Some(folder) = file.parent() else { return };
        let mut files = lock(&self.files);
        files.watched.insert(file.to_owned());
        let is_new = files.folders.insert(folder.to_owned());
        // The watcher's thread takes this lock too, and `watch` waits for that thread.
        drop(files);
        if is_new
            && let Some(watcher) = self.watcher.get_or_init(|| self.start())
            && let Err(cause) = lock(watcher).watch(folder, RecursiveMode::NonRecursive)
        {
            log::warn!("files in \"{}\" will not reload: {cause}", folder.display());
        }
    }

    /// The files that have changed and then come to rest.
    pub fn take_settled(&self) -> Vec<PathBuf> {
        let changes = &mut lock(&self.files).last_changes;
        changes.extract_if(|_, last| last.elapsed() >= QUIET).map(|(file, _)| file).collect()
    }

    fn start(&self) -> Option<Mutex<RecommendedWatcher>> {
        let files = self.files.clone();
        let note = move |event: notify::Result<Event>| {
            let Files { watched, last_changes, .. } = &mut *lock(&files);
            if let Ok(Event {
                kind: EventKind::Any | EventKind::Create(_) | EventKind::Modify(_),
                paths,
                ..
            }) = event
            {
                let changed = paths.into_iter().filter(|path| watched.contains(path));
                last_changes.extend(changed.map(|path| (path, Instant::now())));
            }
        };
        let watcher = notify::recommended_watcher(note);
        watcher
            .inspect_err(|cause| log::warn!("files will not reload: {cause}"))
            .ok()
            .map(Mutex::new)
    }
}
