//! Sound files.

#[cfg(feature = "audio")]
mod decoder;
mod header;

use super::file::{Asset, AssetFile};
use super::{Assets, Manifest};
use crate::Result;
use crate::error::Cause;
use header::Header;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

const RATES: std::ops::RangeInclusive<u64> = 1_000..=384_000;
const MOST_HOURS: u64 = 24;

/// An effect or a piece of music, for [`Audio`](crate::Audio) to play. Clones share it.
///
/// One of up to ten seconds is decoded as it loads. A longer one stays compressed, and is streamed
/// from memory as it plays.
#[derive(Clone)]
pub struct Sound(Arc<Recording>);

pub(crate) struct Recording {
    path: PathBuf,
    header: Header,
    #[cfg(feature = "audio")]
    samples: Samples,
}

#[cfg(feature = "audio")]
enum Samples {
    Decoded(Arc<[[f32; 2]]>),
    Streamed(Arc<[u8]>),
}

#[cfg(feature = "audio")]
impl Samples {
    const MOST_DECODED_SECONDS: u64 = 10;

    fn new(file: &[u8], header: Header) -> Result<Self, Cause> {
        let file = Arc::<[u8]>::from(file);
        let mut decoder = decoder::Decoder::new(file.clone())?.peekable();
        decoder.peek().ok_or("none of its samples can be decoded")?;
        Ok(if header.frames > Self::MOST_DECODED_SECONDS * header.rate {
            Self::Streamed(file)
        } else {
            Self::Decoded(decoder.take(header.frames as usize).collect())
        })
    }
}

impl Sound {
    /// Its length in seconds, which is the same with or without the `audio` feature.
    pub fn duration(&self) -> f32 {
        (self.0.header.frames as f64 / self.0.header.rate as f64) as f32
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    #[cfg(feature = "audio")]
    pub(crate) fn rate(&self) -> f64 {
        self.0.header.rate as f64
    }

    /// Its left and right samples, from the start.
    #[cfg(feature = "audio")]
    pub(crate) fn samples(&self) -> Box<dyn Iterator<Item = [f32; 2]> + Send> {
        match &self.0.samples {
            Samples::Decoded(all) => {
                let all = all.clone();
                Box::new((0..all.len()).map(move |index| all[index]))
            }
            Samples::Streamed(file) => {
                Box::new(decoder::Decoder::new(file.clone()).into_iter().flatten())
            }
        }
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?}, {} s)", self.path(), self.duration())
    }
}

impl Asset for Sound {
    type Weak = Weak<Recording>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let bytes = header::without_tags(file.bytes());
        let header @ Header { rate, channels, frames } = header::read(bytes)?;
        if !RATES.contains(&rate) {
            let (least, most) = RATES.into_inner();
            return Err(format!("its sample rate is {rate}, but must be {least} to {most}").into());
        }
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels, but must be mono or stereo").into());
        }
        if frames == 0 {
            return Err("its header gives it no samples".into());
        }
        if frames / rate >= MOST_HOURS * 3600 {
            return Err(format!("it must last less than {MOST_HOURS} hours").into());
        }
        Ok(Self(Arc::new(Recording {
            path: file.path().to_owned(),
            header,
            #[cfg(feature = "audio")]
            samples: Samples::new(bytes, header)?,
        })))
    }

    fn downgrade(&self) -> Self::Weak {
        Arc::downgrade(&self.0)
    }

    fn upgrade(weak: &Self::Weak) -> Option<Self> {
        weak.upgrade().map(Self)
    }
}

impl Assets {
    /// The sound in a WAV, Ogg Vorbis, MP3 or FLAC file.
    ///
    /// # Errors
    /// If the file is not found or is not a usable sound.
    #[doc(alias = "preloadEffect")]
    pub fn sound(&mut self, path: impl AsRef<Path>) -> Result<Sound> {
        self.load(path.as_ref())
    }
}

impl Manifest {
    /// Adds an effect or a piece of music.
    pub fn sound(self, path: impl AsRef<Path>) -> Self {
        self.with::<Sound>(path.as_ref())
    }
}
