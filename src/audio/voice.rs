//! One playing of a sound.

use crate::assets::Sound;

/// Names a [`Voice`], to change it later. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VoiceId(pub(super) u64);

/// Sounds that share a volume, and can be paused or stopped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundGroup {
    /// Every sound. Its volume multiplies the others.
    Master,
    /// Where [`Audio::play`](crate::Audio::play) puts a sound.
    Effects,
    /// Where [`Audio::play_music`](crate::Audio::play_music) puts one.
    Music,
    /// One of the game's own, such as dialogue.
    Other(u8),
}

/// A value on its way to another, in a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub value: f32,
    goal: f32,
    seconds_left: f32,
}

impl Fade {
    pub const FULL: Self = Self { value: 1.0, goal: 1.0, seconds_left: 0.0 };
    const LOUDEST: f32 = 16.0;

    pub fn start(&mut self, goal: f32, seconds: f32) {
        self.goal = if goal > 0.0 { goal.min(Self::LOUDEST) } else { 0.0 };
        self.seconds_left = seconds.max(0.0);
        self.advance(0.0);
    }

    pub fn advance(&mut self, dt: f32) {
        if dt < self.seconds_left {
            self.value += (self.goal - self.value) * dt / self.seconds_left;
            self.seconds_left -= dt;
        } else {
            (self.value, self.seconds_left) = (self.goal, 0.0);
        }
    }
}

/// One playing of a [`Sound`]. Its setters chain, and those in the frame that starts it apply from
/// its first sample.
#[derive(Clone, Debug)]
pub struct Voice {
    pub(super) id: VoiceId,
    pub(super) sound: Sound,
    pub(super) group: SoundGroup,
    pub(super) volume: Fade,
    /// For fading in and out, apart from the volume.
    pub(super) envelope: Fade,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) is_looping: bool,
    pub(super) is_paused: bool,
    pub(super) is_stopping: bool,
    pub(super) position: f64,
}

impl Voice {
    pub(super) fn new(id: VoiceId, sound: Sound) -> Self {
        Self {
            id,
            sound,
            group: SoundGroup::Effects,
            volume: Fade::FULL,
            envelope: Fade::FULL,
            pitch: 1.0,
            pan: 0.0,
            is_looping: false,
            is_paused: false,
            is_stopping: false,
            position: 0.0,
        }
    }

    /// For [`Audio::voice`](crate::Audio::voice).
    pub fn id(&self) -> VoiceId {
        self.id
    }

    /// What it plays.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// How many seconds into the sound it is, by the frames that have been played.
    pub fn position(&self) -> f32 {
        self.position as f32
    }

    /// Multiplies its amplitude, by 0 to 16.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.fade_to(volume, 0.0)
    }

    /// Changes its volume evenly over `seconds`.
    pub fn fade_to(&mut self, volume: f32, seconds: f32) -> &mut Self {
        self.volume.start(volume, seconds);
        self
    }

    /// Rises from silence to its volume over `seconds`.
    pub fn fade_in(&mut self, seconds: f32) -> &mut Self {
        self.envelope.start(0.0, 0.0);
        self.envelope.start(1.0, seconds);
        self.is_stopping = false;
        self
    }

    /// Sinks to silence over `seconds`, and then ends.
    pub fn fade_out(&mut self, seconds: f32) {
        self.envelope.start(0.0, seconds);
        self.is_stopping = true;
    }

    /// Ends it now.
    pub fn stop(&mut self) {
        self.fade_out(0.0);
    }

    /// Multiplies its speed, by 1/16 to 16. At 2 it is an octave higher.
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) };
        self
    }

    /// Places it from -1, the left speaker alone, to 1, the right, at constant power.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) };
        self
    }

    /// Whether it starts again, with no gap, each time it reaches its end.
    pub fn looping(&mut self, is_looping: bool) -> &mut Self {
        self.is_looping = is_looping;
        self
    }

    /// Holds it and its fades where they are, or lets them go on.
    #[doc(alias = "resume")]
    pub fn paused(&mut self, is_paused: bool) -> &mut Self {
        self.is_paused = is_paused;
        self
    }

    /// Moves it to another group.
    pub fn group(&mut self, group: SoundGroup) -> &mut Self {
        self.group = group;
        self
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopping && self.envelope.value == 0.0
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_stopped() || self.position >= f64::from(self.sound.duration())
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.volume.advance(dt);
        self.envelope.advance(dt);
        self.position += f64::from(dt) * f64::from(self.pitch);
        if self.is_looping {
            self.position %= f64::from(self.sound.duration());
        }
    }
}
