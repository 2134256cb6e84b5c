//! When a saved game is written.

use super::storage::Storage;
use super::{Values, format};
use crate::Result;
use crate::assets::{Assets, Chore};

/// A value that changes in every frame is written no more often than this, in seconds.
const REST: f32 = 1.0;

pub(super) struct Writer {
    pub storage: Storage,
    /// There are values that no write, finished or under way, holds.
    pub is_behind: bool,
    writing: Option<Chore>,
    rest: f32,
    /// A full disk is reported once, and not at each attempt.
    is_failing: bool,
}

impl Writer {
    pub fn new(storage: Storage) -> Self {
        Self { storage, is_behind: false, writing: None, rest: 0.0, is_failing: false }
    }

    /// Starts a write if one is due, and never waits.
    pub fn tick(&mut self, values: &Values, dt: f32, assets: &mut Assets) -> Result<()> {
        self.rest = (self.rest - dt).max(0.0);
        if let Some(finished) = self.writing.take_if(|writing| writing.is_finished()) {
            let outcome = finished.finish();
            self.is_behind |= outcome.is_err();
            if !std::mem::replace(&mut self.is_failing, outcome.is_err()) {
                outcome?;
            }
        }
        if self.is_behind && self.writing.is_none() && self.rest == 0.0 {
            let (storage, values) = (self.storage.clone(), values.clone());
            let write = move || storage.write(|out| format::write(&values, out));
            (self.writing, self.is_behind, self.rest) = (Some(assets.chore(write)), false, REST);
        }
        Ok(())
    }

    pub fn flush(&mut self, values: &Values) -> Result<()> {
        self.is_behind |= self.writing.take().is_some_and(|writing| writing.finish().is_err());
        if self.is_behind {
            self.storage.write(|out| format::write(values, out))?;
            (self.is_behind, self.is_failing) = (false, false);
        }
        Ok(())
    }
}
