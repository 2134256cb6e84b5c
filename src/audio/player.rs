//! A voice as the audio thread plays it.

use super::Voice;
use crate::assets::Sound;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, Panning, interpolate_frame};
use std::convert::Infallible;

/// The least time in which a gain changes by 1. A jump would click.
const SLEW_SECONDS: f32 = 0.004;

/// What to do over the next `seconds`, and then to keep to.
#[derive(Clone, Copy, Default)]
pub(super) struct Cue {
    pub gains: [f32; 2],
    pub seconds: f32,
    pub pan: f32,
    pub pitch: f32,
    pub is_looping: bool,
    pub state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Paused,
    Playing,
    Stopped,
}

pub(super) struct Player {
    sound: Sound,
    samples: Box<dyn Iterator<Item = [f32; 2]> + Send>,
    /// The samples around the place that is being played, which is `fraction` past the second.
    window: [Option<Frame>; 4],
    fraction: f64,
    cues: CommandReader<Cue>,
    cue: Cue,
    since_cue: f32,
    /// `None` before the first sample, which has nothing to glide from.
    gains: Option<Frame>,
}

impl Player {
    pub fn new(voice: &Voice) -> (Self, CommandWriter<Cue>) {
        let (writer, cues) = command_writer_and_reader();
        let sound = voice.sound.clone();
        let mut samples = sound.samples();
        samples.by_ref().take((voice.position * sound.rate()) as usize).for_each(drop);
        let cue = Cue { is_looping: voice.is_looping, ..Cue::default() };
        let (window, fraction, since_cue, gains) = Default::default();
        let mut player = Self { sound, samples, window, fraction, cues, cue, since_cue, gains };
        (0..3).for_each(|_| player.shift());
        (player, writer)
    }

    fn shift(&mut self) {
        let mut next = self.samples.next();
        if next.is_none() && self.cue.is_looping {
            self.samples = self.sound.samples();
            next = self.samples.next();
        }
        let [_, a, b, c] = self.window;
        self.window = [a, b, c, next.map(|[left, right]| Frame::new(left, right))];
    }

    fn is_silent(&self) -> bool {
        self.cue.state != State::Playing && self.gains.is_none_or(|gains| gains == Frame::ZERO)
    }
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        if let Some(cue) = self.cues.read() {
            (self.cue, self.since_cue) = (cue, 0.0);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let Cue { gains: [from, to], seconds, pan, pitch, state, .. } = self.cue;
        let sides = Frame::from_mono(f32::from(state == State::Playing)).panned(Panning(pan));
        let (slew, step) = (dt as f32 / SLEW_SECONDS, self.sound.rate() * f64::from(pitch) * dt);
        let glide = |now: f32, goal: f32| goal.clamp(now - slew, now + slew);
        for frame in out {
            if self.is_silent() {
                *frame = Frame::ZERO;
                continue;
            }
            self.since_cue += dt as f32;
            let goal = sides * (from + (to - from) * (self.since_cue / seconds).min(1.0));
            let now = self.gains.unwrap_or(goal);
            let gains = Frame::new(glide(now.left, goal.left), glide(now.right, goal.right));
            self.gains = Some(gains);
            let [a, b, c, d] = self.window.map(Option::unwrap_or_default);
            let sample = interpolate_frame(a, b, c, d, self.fraction as f32);
            *frame = Frame::new(sample.left * gains.left, sample.right * gains.right);
            self.fraction += step;
            while self.fraction >= 1.0 {
                self.fraction -= 1.0;
                self.shift();
            }
        }
    }

    fn finished(&self) -> bool {
        self.window == [None; 4] || self.cue.state == State::Stopped && self.is_silent()
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
