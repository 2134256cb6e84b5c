//! Loading on other threads.
//!
//! Jobs land in the order in which they were asked for, and only when a frame says how many. That
//! one number is all that a recording needs to play them again.

use super::chore::Chore;
use super::file::Asset;
use super::library::Library;
use super::preload::{Landed, Manifest, Preload, Request};
use super::{Texture, lock};
use crate::{Error, Result};
use std::any::Any;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use web_time::{Duration, Instant};

const MOST_THREADS: usize = 4;
/// With no threads, each frame starts jobs for this long.
const SLICE: Duration = Duration::from_millis(4);

pub(super) struct Loaded {
    pub asset: Box<dyn Any + Send>,
    /// What drawing the asset will need on the GPU, and is not known to be there yet.
    pub textures: Vec<Texture>,
}

impl Loaded {
    pub fn from_file<A: Asset>(library: &Library, path: &Path) -> Result<Self> {
        let location = library.locate(path)?;
        let (asset, dependencies) = library.fetch::<A>(&location, None)?;
        let files = dependencies.iter().chain([&location]);
        let textures = files.filter_map(|file| library.cached::<Texture>(file));
        let textures = textures.map(|texture| texture.with_filter(library.settings.filter));
        Ok(Self { textures: textures.collect(), asset: Box::new(asset) })
    }
}

/// What a thread is sent. Running it again does nothing.
pub(super) trait Work: Send + Sync {
    fn run(&self);
}

pub(super) struct Job {
    /// Whether it loads a file of a manifest.
    is_file: bool,
    preload: Weak<Mutex<Landed>>,
    /// Locked for as long as the job runs, so whoever needs it waits, or else runs it.
    state: Mutex<State>,
}

enum State {
    Waiting(Box<dyn FnOnce() -> Result<Loaded> + Send>),
    Finished(Result<Loaded>),
    Landed,
}

impl Work for Job {
    fn run(&self) {
        let mut state = lock(&self.state);
        *state = match std::mem::replace(&mut *state, State::Landed) {
            State::Waiting(work) if self.preload.strong_count() > 0 => State::Finished(work()),
            other => other,
        };
    }
}

impl Job {
    pub fn land(&self) {
        if let Some(preload) = self.preload.upgrade() {
            self.run();
            let state = std::mem::replace(&mut *lock(&self.state), State::Landed);
            if let State::Finished(outcome) = state {
                lock(&preload).add(outcome);
            }
        }
    }

    fn is_ready(&self, upload: &mut impl FnMut(&Texture) -> bool) -> bool {
        let Ok(mut state) = self.state.try_lock() else { return false };
        match &mut *state {
            _ if self.preload.strong_count() == 0 => true,
            State::Finished(Ok(Loaded { textures, .. })) => {
                while textures.pop_if(|texture| upload(texture)).is_some() {}
                textures.is_empty()
            }
            state => !matches!(state, State::Waiting(_)),
        }
    }
}

#[derive(Default)]
pub(super) struct Background {
    jobs: VecDeque<Arc<Job>>,
    /// `None` until there is work, and on a system with no threads.
    workers: Option<Sender<Weak<dyn Work>>>,
}

impl Background {
    pub fn start(&mut self, library: &Library, manifest: Manifest) -> Preload {
        let (preload, landed) = Preload::new(manifest.requests.len());
        for Request { path, load } in manifest.requests {
            let library = library.clone();
            let work = move || {
                let caught = catch_unwind(AssertUnwindSafe(|| load(&library, &path)));
                caught.unwrap_or_else(|_| Err(Error::load(&path, "loading it panicked")))
            };
            let state = Mutex::new(State::Waiting(Box::new(work)));
            self.enqueue(Job { is_file: true, preload: landed.clone(), state });
        }
        preload
    }

    pub fn start_task(
        &mut self,
        landed: Weak<Mutex<Landed>>,
        work: impl FnOnce() -> Result<Loaded> + Send + 'static,
    ) -> Arc<Job> {
        let state = Mutex::new(State::Waiting(Box::new(work)));
        self.enqueue(Job { is_file: false, preload: landed, state })
    }

    fn enqueue(&mut self, job: Job) -> Arc<Job> {
        let job = Arc::new(job);
        self.send(job.clone());
        self.jobs.push_back(job.clone());
        job
    }

    /// With no threads, the work is done at once.
    pub fn start_chore(&mut self, work: impl FnOnce() -> Result<()> + Send + 'static) -> Chore {
        let chore = Chore::new(work);
        self.send(chore.0.clone());
        if self.workers.is_none() {
            chore.0.run();
        }
        chore
    }

    fn send(&mut self, work: Arc<dyn Work>) {
        self.workers = self.workers.take().or_else(spawn_workers);
        self.workers.take_if(|workers| workers.send(Arc::downgrade(&work)).is_err());
    }

    /// Forgets the jobs of dropped preloads that are next in line, and counts the others.
    pub fn pending(&mut self) -> usize {
        while self.jobs.pop_front_if(|job| job.preload.strong_count() == 0).is_some() {}
        self.jobs.len()
    }

    pub fn ready(&mut self, mut upload: impl FnMut(&Texture) -> bool) -> usize {
        self.pending();
        if self.workers.is_none() {
            let start = Instant::now();
            _ = self.jobs.iter().inspect(|job| job.run()).find(|_| start.elapsed() > SLICE);
        }
        self.jobs.iter().take_while(|job| job.is_ready(&mut upload)).count()
    }

    /// How many jobs come before the second file.
    pub fn scripted(&mut self) -> usize {
        self.pending();
        let mut files = self.jobs.iter().enumerate().filter(|(_, job)| job.is_file);
        files.nth(1).map_or(self.jobs.len(), |(index, _)| index)
    }

    pub fn land(&mut self, count: usize) {
        self.jobs.drain(..count.min(self.jobs.len())).for_each(|job| job.land());
    }
}

/// Leaves a core to the game. The threads end when the sender is dropped.
fn spawn_workers() -> Option<Sender<Weak<dyn Work>>> {
    let (sender, receiver) = channel::<Weak<dyn Work>>();
    let receiver = Arc::new(Mutex::new(receiver));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let spawn = |_: &usize| {
        let receiver = receiver.clone();
        let work = move || {
            let jobs = std::iter::from_fn(|| lock(&receiver).recv().ok());
            jobs.filter_map(|job| job.upgrade()).for_each(|job| job.run());
        };
        thread::Builder::new().name("nucifera loader".into()).spawn(work).is_ok()
    };
    let spawned = (0..(cores - 1).clamp(1, MOST_THREADS)).filter(spawn).count();
    (spawned > 0).then_some(sender)
}
