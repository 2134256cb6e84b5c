//! Making voices heard through kira, on a device or in a buffer.

use super::player::{Cue, Player, State};
use super::{Audio, Groups, Voice, VoiceId};
use crate::error::Cause;
use kira::backend::{Backend, Renderer};
use kira::command::CommandWriter;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, DefaultBackend};
use rustc_hash::FxHashMap;
use std::convert::Infallible;

/// What a test [heard](crate::Harness::listen).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// Left and right, from -1 to 1, [`RATE`](Self::RATE) times a second.
    pub samples: Vec<[f32; 2]>,
}

impl Mix {
    /// Samples a second.
    pub const RATE: u32 = 48_000;

    /// The greatest amplitude on the left and on the right.
    pub fn peak(&self) -> [f32; 2] {
        [0, 1].map(|side| self.samples.iter().map(|pair| pair[side].abs()).fold(0.0, f32::max))
    }
}

#[derive(Default)]
struct Tape {
    renderer: Option<Renderer>,
    seconds: f64,
    mix: Mix,
}

impl Backend for Tape {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), Mix::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

impl Tape {
    fn record(&mut self, dt: f32) {
        self.seconds += f64::from(dt);
        let (start, samples) = (self.mix.samples.len(), &mut self.mix.samples);
        samples.resize((self.seconds * f64::from(Mix::RATE)).round() as usize, [0.0; 2]);
        if let Some(renderer) = &mut self.renderer {
            renderer.on_start_processing();
            renderer.process(samples[start..].as_flattened_mut(), 2);
        }
    }
}

enum Output {
    Device(Box<AudioManager<DefaultBackend>>),
    Tape(Box<AudioManager<Tape>>),
}

fn open<B: Backend<Settings: Default>>() -> Result<Box<AudioManager<B>>, B::Error> {
    // Voices that have ended take a few milliseconds to die away.
    let main_track_builder = MainTrackBuilder::new().sound_capacity(4 * Audio::MAX_VOICES);
    AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })
        .map(Box::new)
}

pub(super) struct Mixer {
    output: Output,
    lines: FxHashMap<VoiceId, (CommandWriter<Cue>, Cue)>,
}

impl Mixer {
    pub fn for_device() -> Result<Self, Cause> {
        let output = Output::Device(open().map_err(|cause| format!("{cause}"))?);
        Ok(Self { output, lines: FxHashMap::default() })
    }

    /// Starts the voices that are new, and notes how loud each is as a stretch of time begins.
    pub fn begin(&mut self, voices: &[Voice], groups: &Groups) {
        for voice in voices {
            let (_, cue) = self.lines.entry(voice.id).or_insert_with(|| {
                let (player, writer) = Player::new(voice);
                // It is full only if the device has stalled, and then nothing is heard anyway.
                _ = match &mut self.output {
                    Output::Device(manager) => manager.play(player),
                    Output::Tape(manager) => manager.play(player),
                };
                (writer, Cue::default())
            });
            cue.gains[0] = gain(voice, groups);
        }
    }

    pub fn finish(&mut self, voices: &[Voice], groups: &Groups, dt: f32, is_suspended: bool) {
        for voice in voices {
            let Some((writer, cue)) = self.lines.get_mut(&voice.id) else { continue };
            let is_held = is_suspended || groups.holds(voice);
            *cue = Cue {
                gains: [cue.gains[0], gain(voice, groups)],
                seconds: dt,
                pan: voice.pan,
                pitch: voice.pitch,
                is_looping: voice.is_looping,
                state: if is_held { State::Paused } else { State::Playing },
            };
            writer.write(*cue);
        }
        if let Output::Tape(manager) = &mut self.output {
            manager.backend_mut().record(dt);
        }
    }

    /// A voice that reached its end is left to play out, since the device runs a little behind.
    pub fn end(&mut self, voice: &Voice) {
        if let Some((mut writer, cue)) = self.lines.remove(&voice.id) {
            let is_cut = voice.is_stopped() || !voice.is_over();
            let state = if is_cut { State::Stopped } else { State::Playing };
            writer.write(Cue { gains: [cue.gains[1]; 2], state, is_looping: false, ..cue });
        }
    }
}

fn gain(voice: &Voice, groups: &Groups) -> f32 {
    let groups: f32 = groups.over(voice).map(|group| group.volume.value).product();
    voice.volume.value * voice.envelope.value * groups
}

impl Audio {
    pub(crate) fn start_tape(&mut self) {
        let Ok(manager) = open();
        self.mixer = Some(Mixer { output: Output::Tape(manager), lines: FxHashMap::default() });
    }

    pub(crate) fn take_tape(&mut self) -> Mix {
        match self.mixer.take().map(|mixer| mixer.output) {
            Some(Output::Tape(mut manager)) => std::mem::take(&mut manager.backend_mut().mix),
            _ => Mix::default(),
        }
    }
}
