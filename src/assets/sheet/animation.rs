//! Frames to be shown one after another.

use super::SpriteFrame;
use std::sync::Arc;

/// Frames and their times, for [`animate`](crate::action::animate) to play. Clones share the frames.
///
/// Get one from a [`SpriteSheet`](crate::SpriteSheet), from [`new`](Self::new), or by collecting
/// [`AnimationFrame`]s. Unless it or its file says otherwise, it plays once and stays on its last
/// frame.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Animation {
    strip: Arc<Strip>,
    loops: Loops,
    is_ping_pong: bool,
    restores: bool,
}

#[derive(Debug, PartialEq)]
struct Strip {
    frames: Vec<AnimationFrame>,
    times: Vec<f64>,
}

/// One step of an [`Animation`].
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationFrame {
    /// What is shown.
    pub frame: SpriteFrame,
    /// For how long. A time that is negative or NaN counts as zero.
    pub seconds: f32,
    pub(super) cues: Arc<[String]>,
}

/// How often an animation plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loops {
    /// This many times in all.
    Times(u32),
    /// Until it is stopped.
    Forever,
}

impl Default for Loops {
    fn default() -> Self {
        Self::Times(1)
    }
}

impl AnimationFrame {
    /// A frame with no cues.
    pub fn new(frame: impl Into<SpriteFrame>, seconds: f32) -> Self {
        Self { frame: frame.into(), seconds, cues: Arc::default() }
    }

    /// What [`on_cue`](crate::Running::on_cue) hears each time that the frame appears.
    #[doc(alias = "getUserInfo")]
    pub fn cues(&self) -> &[String] {
        &self.cues
    }
}

impl FromIterator<AnimationFrame> for Animation {
    fn from_iter<I: IntoIterator<Item = AnimationFrame>>(frames: I) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let ends = frames.iter().scan(0.0, |time, frame| {
            *time += f64::from(frame.seconds.clamp(f32::MIN, f32::MAX)).max(0.0);
            Some(*time)
        });
        Self {
            strip: Arc::new(Strip { times: std::iter::once(0.0).chain(ends).collect(), frames }),
            loops: Loops::default(),
            is_ping_pong: false,
            restores: false,
        }
    }
}

impl Animation {
    /// Shows each frame for the same time.
    #[doc(alias = "createWithSpriteFrames")]
    pub fn new(frames: impl IntoIterator<Item: Into<SpriteFrame>>, seconds_each: f32) -> Self {
        frames.into_iter().map(|frame| AnimationFrame::new(frame, seconds_each)).collect()
    }

    /// Gives every frame the same time.
    #[doc(alias = "setDelayPerUnit")]
    pub fn with_frame_time(self, seconds: f32) -> Self {
        self.edited(|frames| frames.iter_mut().for_each(|frame| frame.seconds = seconds))
    }

    /// Has [`on_cue`](crate::Running::on_cue) hear `name` each time that frame `index` appears.
    ///
    /// # Panics
    /// If there is no such frame.
    #[doc(alias = "AnimationFrameDisplayedNotification")]
    #[track_caller]
    pub fn with_cue(self, index: usize, name: impl Into<String>) -> Self {
        let count = self.strip.frames.len();
        assert!(index < count, "an animation of {count} frames has no frame {index}");
        self.edited(|frames| {
            let cues = &mut frames[index].cues;
            *cues = cues.iter().cloned().chain([name.into()]).collect();
        })
    }

    /// Sets how often it plays.
    #[doc(alias = "setLoops")]
    pub fn with_loops(self, loops: Loops) -> Self {
        Self { loops, ..self }
    }

    /// Plays it until it is stopped.
    pub fn looping(self) -> Self {
        self.with_loops(Loops::Forever)
    }

    /// Sets whether each loop goes there and back. The frames at the two ends are not doubled, and
    /// after the last loop it rests on the first frame.
    pub fn ping_pong(self, is_ping_pong: bool) -> Self {
        Self { is_ping_pong, ..self }
    }

    /// Sets whether the sprite gets its earlier frame back when the animation ends or is stopped.
    #[doc(alias = "setRestoreOriginalFrame")]
    pub fn restoring(self, restores: bool) -> Self {
        Self { restores, ..self }
    }

    /// Its frames, once through.
    pub fn frames(&self) -> &[AnimationFrame] {
        &self.strip.frames
    }

    /// How often it plays.
    pub fn loops(&self) -> Loops {
        self.loops
    }

    /// Whether each loop goes there and back.
    pub fn is_ping_pong(&self) -> bool {
        self.is_ping_pong
    }

    /// Whether the sprite gets its earlier frame back.
    pub fn is_restoring(&self) -> bool {
        self.restores
    }

    /// When each frame starts, and then when the last one ends.
    pub(crate) fn times(&self) -> &[f64] {
        &self.strip.times
    }

    fn edited(self, edit: impl FnOnce(&mut [AnimationFrame])) -> Self {
        let mut frames = self.strip.frames.to_vec();
        edit(&mut frames);
        Self { strip: Self::from_iter(frames).strip, ..self }
    }
}
