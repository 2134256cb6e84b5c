//! The `NUCIFERA_*` variables that any game obeys.

use crate::director::Recording;
use crate::{Error, Result};
use std::path::PathBuf;

pub(super) struct Environment {
    pub screenshot: Option<PathBuf>,
    pub frames: Option<usize>,
    pub record: Option<PathBuf>,
    pub replay: Option<Recording>,
}

impl Environment {
    pub fn read() -> Result<Self> {
        let get = |variable| std::env::var_os(variable).filter(|value| !value.is_empty());
        let invalid = |variable, value: &std::ffi::OsStr, expected| Error::Environment {
            variable,
            value: value.display().to_string(),
            expected,
        };
        let count = |value: std::ffi::OsString| {
            value
                .to_str()
                .and_then(|text| text.trim().parse().ok())
                .ok_or_else(|| invalid("NUCIFERA_FRAMES", &value, "a whole number of frames"))
        };
        let (record, replay) =
            (get("NUCIFERA_RECORD").map(PathBuf::from), get("NUCIFERA_REPLAY").map(PathBuf::from));
        Ok(Self {
            screenshot: get("NUCIFERA_SCREENSHOT").map(PathBuf::from),
            frames: get("NUCIFERA_FRAMES").map(count).transpose()?,
            record,
            replay: replay.as_deref().map(Recording::load).transpose()?,
        })
    }
}
