//! Recordings: one JSON line for how the game started, then one for each frame.

use crate::assets::read_file;
use crate::geometry::{Color, Design, View};
use crate::input::InputEvent;
use crate::saved::Snapshot;
use crate::{Error, Result};
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

/// What a game's first scene can know of the outside.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub seed: u64,
    pub window_size: UVec2,
    pub scale_factor: f32,
    pub design: Option<Design>,
    pub background: Color,
    #[serde(default, skip_serializing_if = "Snapshot::is_empty")]
    pub saved: Snapshot,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fullscreen: bool,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            seed: 0,
            window_size: UVec2::new(800, 600),
            scale_factor: 1.0,
            design: None,
            background: Color::BLACK,
            saved: Snapshot::default(),
            fullscreen: false,
        }
    }
}

impl Start {
    pub fn view(&self) -> View {
        View::fit(self.window_size, self.scale_factor, self.design)
    }
}

/// All that reaches a game from outside in one frame.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub dt: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<InputEvent>,
    /// How many background jobs land before the frame is played.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub jobs: usize,
    /// The window was closed, which ends every scene in place of playing a frame.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closes: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize)]
struct Header<T> {
    nucifera_replay: u32,
    start: T,
}

pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
    line: Vec<u8>,
}

impl Recorder {
    pub fn create(path: &Path, start: &Start) -> Result<Self> {
        let file = File::create(path).map_err(|cause| Error::save(path, cause))?;
        let mut recorder = Self { path: path.to_owned(), file, line: Vec::new() };
        recorder.write(&Header { nucifera_replay: VERSION, start })?;
        Ok(recorder)
    }

    /// Each line goes to the system whole, before its frame is played, so a crash loses nothing.
    pub fn write(&mut self, value: &impl Serialize) -> Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value)
            .map_err(|cause| Error::save(&self.path, cause))?;
        self.line.push(b'\n');
        self.file.write_all(&self.line).map_err(|cause| Error::save(&self.path, cause))
    }
}

pub(crate) struct Recording {
    pub start: Start,
    pub frames: Vec<Frame>,
}

impl Recording {
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(path, &read_file(path).map_err(|cause| Error::load(path, cause))?)
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::parse(&String::from_utf8_lossy(bytes)).map_err(|cause| Error::load(path, cause))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |cause: serde_json::Error| format!("the recording is damaged: {cause}");
        // The version is read first, since a newer file's start may have another shape.
        let header = serde_json::Deserializer::from_str(text)
            .into_iter::<Header<Option<serde::de::IgnoredAny>>>()
            .next();
        let version = header
            .ok_or("it is not a nucifera recording: it is empty")?
            .map_err(|cause| {
                format!("it is not a nucifera recording, or its first line is damaged: {cause}")
            })?
            .nucifera_replay;
        if version > VERSION {
            return Err(format!(
                "the recording has format version {version}, but this nucifera reads up to {VERSION}; upgrade it"
            ));
        }
        let mut reader = serde_json::Deserializer::from_str(text);
        let start = Header::<Start>::deserialize(&mut reader).map_err(damaged)?.start;
        if start.design.is_some_and(|design| !design.is_valid()) {
            return Err("the recording is damaged: its design size is not positive".into());
        }
        Ok(Self { start, frames: reader.into_iter().collect::<Result<_, _>>().map_err(damaged)? })
    }
}
