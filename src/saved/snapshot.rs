//! A saved game as a recording holds it.

use super::SavedGame;
use crate::Error;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Snapshot {
    values: BTreeMap<String, String>,
    /// The file that could not be loaded and why, which a game may show to the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<(PathBuf, String)>,
}

impl Snapshot {
    pub fn of(saved: &SavedGame) -> Self {
        let values = saved.values.iter().map(|(key, text)| (key.clone(), text.to_string()));
        let failure = saved.errors.borrow().iter().find_map(|error| match error {
            Error::Load { path, cause } => {
                Some((path.file_name()?.display().to_string().into(), cause.to_string()))
            }
            _ => None,
        });
        Self { values: values.collect(), failure }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.failure.is_none()
    }

    /// A saved game that lives in memory.
    pub fn restore(&self) -> SavedGame {
        let mut saved = SavedGame::new();
        saved.values.extend(self.values.iter().map(|(key, text)| (key.clone(), (&**text).into())));
        let failure = self.failure.iter().map(|(path, cause)| Error::load(path, &**cause));
        saved.errors.get_mut().extend(failure);
        saved
    }
}
