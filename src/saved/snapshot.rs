//! A saved game as a recording holds it.

use super::{Home, SavedGame};
use crate::Error;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Snapshot {
    values: BTreeMap<String, String>,
    /// The file that could not be loaded and why, which a game may show to the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<(PathBuf, String)>,
    /// The file that was not to be written and why, which `flush` tells.
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<(PathBuf, String)>,
}

/// A recording is passed around, so it does not tell where the player's files are.
fn without_folder(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().display().to_string().into()
}

impl Snapshot {
    pub fn of(saved: &SavedGame) -> Self {
        let values = saved.values.iter().map(|(key, text)| (key.clone(), text.to_string()));
        let failure = saved.errors.borrow().iter().find_map(|error| match error {
            Error::Load { path, cause } => Some((without_folder(path), cause.to_string())),
            _ => None,
        });
        let refusal = match &saved.home {
            Home::Untouchable(path, cause) | Home::Refusing(path, cause) => {
                Some((without_folder(path), cause.clone()))
            }
            Home::Memory | Home::File(_) => None,
        };
        Self { values: values.collect(), failure, refusal }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.failure.is_none() && self.refusal.is_none()
    }

    /// A saved game that lives in memory.
    pub fn restore(&self) -> SavedGame {
        let mut saved = SavedGame::new();
        saved.values.extend(self.values.iter().map(|(key, text)| (key.clone(), (&**text).into())));
        let failure = self.failure.iter().map(|(path, cause)| Error::load(path, &**cause));
        saved.errors.get_mut().extend(failure);
        if let Some((path, cause)) = self.refusal.clone() {
            saved.home = Home::Refusing(path, cause);
        }
        saved
    }
}
