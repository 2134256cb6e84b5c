//! Background work whose timing the game never sees, so that no recording need hold it.

use super::background::Work;
use super::lock;
use crate::Result;
use std::sync::{Arc, Mutex};

/// Dropping it abandons the work, if that has not begun.
pub(crate) struct Chore(pub(super) Arc<Mutex<Progress>>);

pub(super) enum Progress {
    Waiting(Box<dyn FnOnce() -> Result<()> + Send>),
    Finished(Result<()>),
}

impl Work for Mutex<Progress> {
    fn run(&self) {
        let mut progress = lock(self);
        *progress = match std::mem::replace(&mut *progress, Progress::Finished(Ok(()))) {
            Progress::Waiting(work) => Progress::Finished(work()),
            finished => finished,
        };
    }
}

impl Chore {
    pub(super) fn new(work: impl FnOnce() -> Result<()> + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Progress::Waiting(Box::new(work)))))
    }

    pub fn is_finished(&self) -> bool {
        self.0.try_lock().is_ok_and(|progress| matches!(*progress, Progress::Finished(_)))
    }

    /// Waits for the work, or does it here if no thread has begun it.
    pub fn finish(self) -> Result<()> {
        match std::mem::replace(&mut *lock(&self.0), Progress::Finished(Ok(()))) {
            Progress::Waiting(work) => work(),
            Progress::Finished(outcome) => outcome,
        }
    }
}
