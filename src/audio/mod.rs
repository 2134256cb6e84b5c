//! Sound. What is playing is worked out from the frames alone; the mixer only follows.

#[cfg(feature = "audio")]
mod mixer;
#[cfg(feature = "audio")]
mod player;
mod voice;

#[cfg(feature = "audio")]
pub use mixer::Mix;
pub use voice::{SoundGroup, Voice, VoiceId};

use crate::assets::Sound;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use voice::Fade;

/// Plays sounds. It is silent without the `audio` feature or a sound device, and otherwise the
/// same: nothing that a game can read from it depends on either.
///
/// Sounds outlive scenes and run in real time, whatever [`Time`](crate::Time) says.
#[derive(Default)]
#[doc(alias = "AudioEngine", alias = "SimpleAudioEngine")]
pub struct Audio {
    /// Oldest first.
    voices: Vec<Voice>,
    groups: Groups,
    started: u64,
    music: Option<VoiceId>,
    /// What has been started, for a test. A game that uses the device keeps none.
    history: Vec<PathBuf>,
    uses_device: bool,
    has_tried_device: bool,
    #[cfg(feature = "audio")]
    mixer: Option<mixer::Mixer>,
}

#[derive(Clone, Copy)]
struct Group {
    volume: Fade,
    is_paused: bool,
}

#[derive(Default)]
struct Groups(FxHashMap<SoundGroup, Group>);

impl Groups {
    const NEW: Group = Group { volume: Fade::FULL, is_paused: false };

    fn get(&self, group: SoundGroup) -> Group {
        self.0.get(&group).copied().unwrap_or(Self::NEW)
    }

    fn get_mut(&mut self, group: SoundGroup) -> &mut Group {
        self.0.entry(group).or_insert(Self::NEW)
    }

    fn over(&self, voice: &Voice) -> impl Iterator<Item = Group> {
        let own = Some(voice.group).filter(|&group| group != SoundGroup::Master);
        own.into_iter().chain([SoundGroup::Master]).map(|group| self.get(group))
    }

    fn holds(&self, voice: &Voice) -> bool {
        voice.is_paused || self.over(voice).any(|group| group.is_paused)
    }
}

impl Audio {
    /// How many sounds play at once. One more ends the oldest that neither loops nor is music, or
    /// failing that the oldest but the music.
    pub const MAX_VOICES: usize = 64;
    /// How many times one sound plays at once, not counting loops. One more ends the oldest.
    pub const MAX_VOICES_PER_SOUND: usize = 8;

    /// Starts a sound, once, in [`SoundGroup::Effects`].
    #[doc(alias = "play2d", alias = "playEffect")]
    pub fn play(&mut self, sound: &Sound) -> &mut Voice {
        self.make_room_for(sound);
        self.history.extend((!self.uses_device).then(|| sound.path().to_owned()));
        self.started += 1;
        self.voices.push(Voice::new(VoiceId(self.started), sound.clone()));
        self.voices.last_mut().expect("one was just added")
    }

    /// Loops a sound in [`SoundGroup::Music`], fading from the last such over `seconds`. If it is
    /// the one that is playing, it just goes on.
    #[doc(alias = "playBackgroundMusic")]
    pub fn play_music(&mut self, sound: &Sound, seconds: f32) -> &mut Voice {
        let is_playing = self.music().is_some_and(|old| old.sound == *sound && !old.is_stopping);
        if !is_playing {
            self.music().into_iter().for_each(|old| old.fade_out(seconds));
            let new = self.play(sound).group(SoundGroup::Music).looping(true).fade_in(seconds);
            self.music = Some(new.id);
        }
        self.music().expect("it is playing")
    }

    /// The voice of the last [`play_music`](Self::play_music), until it ends.
    pub fn music(&mut self) -> Option<&mut Voice> {
        self.voice(self.music?)
    }

    /// A voice, until it ends.
    pub fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == id && !voice.is_over())
    }

    /// The voices that have not ended, paused ones too, oldest first.
    pub fn voices(&self) -> impl Iterator<Item = &Voice> {
        self.voices.iter().filter(|voice| !voice.is_over())
    }

    /// Whether a voice has yet to end.
    pub fn is_playing(&self, id: VoiceId) -> bool {
        self.voices().any(|voice| voice.id == id)
    }

    /// A group's own volume, which starts at 1.
    pub fn volume(&self, group: SoundGroup) -> f32 {
        self.groups.get(group).volume.value
    }

    /// Multiplies the amplitude of a group's sounds, by 0 to 16.
    pub fn set_volume(&mut self, group: SoundGroup, volume: f32) {
        self.fade_to(group, volume, 0.0);
    }

    /// Changes a group's volume evenly over `seconds`.
    pub fn fade_to(&mut self, group: SoundGroup, volume: f32, seconds: f32) {
        self.groups.get_mut(group).volume.start(volume, seconds);
    }

    /// Holds a group's sounds where they are, later ones too, or lets them go on.
    #[doc(alias = "pauseAll", alias = "resumeAll")]
    pub fn set_paused(&mut self, group: SoundGroup, is_paused: bool) {
        self.groups.get_mut(group).is_paused = is_paused;
    }

    /// Fades a group's sounds out over `seconds`, and ends them.
    #[doc(alias = "stopAll")]
    pub fn stop(&mut self, group: SoundGroup, seconds: f32) {
        let is_meant = |voice: &&mut Voice| group == SoundGroup::Master || voice.group == group;
        self.voices.iter_mut().filter(is_meant).for_each(|voice| voice.fade_out(seconds));
    }

    fn make_room_for(&mut self, sound: &Sound) {
        self.forget(Voice::is_over);
        let is_brief = |voice: &&Voice| !voice.is_looping && Some(voice.id) != self.music;
        let brief = || self.voices.iter().filter(is_brief);
        let same = || brief().filter(|voice| voice.sound == *sound);
        let victim = if same().count() >= Self::MAX_VOICES_PER_SOUND {
            same().next()
        } else if self.voices.len() >= Self::MAX_VOICES {
            brief().next().or(self.voices.iter().find(|voice| Some(voice.id) != self.music))
        } else {
            None
        };
        if let Some(victim) = victim.map(Voice::id) {
            self.forget(|voice| voice.id == victim);
        }
    }

    fn forget(&mut self, is_meant: impl Fn(&Voice) -> bool) {
        #[cfg(feature = "audio")]
        if let Some(mixer) = &mut self.mixer {
            self.voices.iter().filter(|voice| is_meant(voice)).for_each(|voice| mixer.end(voice));
        }
        self.voices.retain(|voice| !is_meant(voice));
    }

    /// Lets sound reach the system's device, which is opened when first needed and allowed.
    pub(crate) fn use_device(&mut self, is_allowed: bool) {
        self.uses_device = is_allowed;
        self.history.clear();
    }

    pub(crate) fn take_history(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.history)
    }

    fn open_device(&mut self) {
        #[cfg(not(feature = "audio"))]
        log::warn!("sound is off: nucifera was built without its `audio` feature");
        #[cfg(feature = "audio")]
        match mixer::Mixer::for_device() {
            Ok(mixer) => self.mixer = Some(mixer),
            Err(cause) => log::warn!("sound is off: {cause}"),
        }
    }

    pub(crate) fn advance(&mut self, dt: f32, is_suspended: bool) {
        /// A long frame is cut into pieces, since the mixer draws a straight line through each.
        const PIECE: f32 = 0.02;
        const MOST_PIECES: f32 = 4096.0;
        self.forget(Voice::is_over);
        if self.uses_device && !self.has_tried_device && !self.voices.is_empty() {
            self.has_tried_device = true;
            self.open_device();
        }
        let pieces = (dt / PIECE).ceil().clamp(1.0, MOST_PIECES);
        for _ in 0..pieces as u32 {
            self.advance_piece(dt / pieces, is_suspended);
        }
    }

    fn advance_piece(&mut self, dt: f32, is_suspended: bool) {
        #[cfg(feature = "audio")]
        if let Some(mixer) = &mut self.mixer {
            mixer.begin(&self.voices, &self.groups);
        }
        if !is_suspended {
            self.groups.0.values_mut().for_each(|group| group.volume.advance(dt));
        }
        for voice in &mut self.voices {
            if !is_suspended && !self.groups.holds(voice) {
                voice.advance(dt);
            } else if voice.is_stopping {
                voice.stop();
            }
        }
        #[cfg(feature = "audio")]
        if let Some(mixer) = &mut self.mixer {
            mixer.finish(&self.voices, &self.groups, dt, is_suspended);
        }
        self.forget(Voice::is_over);
    }
}
