//! A background job that runs a closure, and lands as a file of a preload does.

use super::background::{Job, Loaded};
use super::preload::Landed;
use super::{Assets, lock};
use crate::{Error, Result};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

/// Dropping it abandons the work, if that has not begun.
pub(crate) struct Task<T> {
    job: Arc<Job>,
    landed: Arc<Mutex<Landed>>,
    outcome: PhantomData<T>,
}

impl<T: Send + 'static> Task<T> {
    /// The outcome, once, from the frame on which the job lands.
    pub fn take(&self) -> Option<Result<T>> {
        lock(&self.landed).assets.pop()?.downcast().ok().map(|outcome| *outcome)
    }

    /// Lands the job out of turn, waiting for it if need be.
    pub fn hurry(&self) {
        self.job.land();
    }
}

impl Assets {
    /// Runs `work` on another thread. It is lent the same cache, with the settings as they are now.
    pub(crate) fn task<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T> + Send + 'static,
    ) -> Task<T> {
        let (mut assets, landed) = (self.branch(), Arc::default());
        let job = self.background.start_task(Arc::downgrade(&landed), move || {
            let outcome = catch_panic(|| work(&mut assets));
            Ok(Loaded { asset: Box::new(outcome), textures: assets.loaded_textures() })
        });
        Task { job, landed, outcome: PhantomData }
    }
}

/// Turns a panic into an error.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or_else(|| payload.downcast_ref().copied());
        Err(Error::other(format!("it panicked: {}", message.unwrap_or("with no message"))))
    })
}
