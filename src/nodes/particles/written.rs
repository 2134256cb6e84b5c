//! Emitters and streaks as prefabs hold them: their settings, without what they have left so far.

use super::{Emitter, MotionStreak};
use crate::assets::{Loader, Namer, ParticleEffect, Placement, SpriteFrame, Storable};
use crate::assets::{WrittenEffect, WrittenFrame, is_default};
use crate::error::Cause;
use crate::nodes::Kind;
use crate::tree::{Id, Tree};
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Emitter", default, deny_unknown_fields)]
pub(crate) struct EmitterSettings<Effect = ParticleEffect> {
    effect: Effect,
    #[serde(skip_serializing_if = "is_default")]
    remove_when_done: bool,
    #[serde(skip_serializing_if = "is_default")]
    stopped: bool,
    #[serde(skip_serializing_if = "is_default")]
    prewarm: f32,
    #[serde(skip_serializing_if = "is_default")]
    seed: Option<u64>,
}

impl<Effect> EmitterSettings<Effect> {
    fn with<Other>(&self, effect: Other) -> EmitterSettings<Other> {
        let Self { effect: _, remove_when_done, stopped, prewarm, seed } = *self;
        EmitterSettings { effect, remove_when_done, stopped, prewarm, seed }
    }
}

impl Storable for EmitterSettings {
    type Written = EmitterSettings<WrittenEffect>;

    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause> {
        Ok(self.with(self.effect.write(namer)?))
    }

    fn read(mut written: Self::Written, loader: &Loader) -> Result<Self, Cause> {
        let effect = Storable::read(std::mem::take(&mut written.effect), loader)?;
        Ok(written.with(effect))
    }
}

impl Kind for EmitterSettings {
    const NAME: &'static str = "Emitter";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        let emitter = tree.emitter(id)?;
        Some(Self {
            // A node's blend mode is left out of a file when it is `Normal`.
            effect: ParticleEffect { blend: tree.blend_mode(id), ..emitter.effect.clone() },
            remove_when_done: emitter.removes_when_done,
            stopped: emitter.is_stopped(),
            prewarm: emitter.prewarm(),
            seed: emitter.seed(),
        })
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        let mut emitter = Emitter::new(self.effect.clone()).prewarmed(self.prewarm);
        emitter.removes_when_done = self.remove_when_done;
        if self.stopped {
            emitter.stop();
        }
        self.seed.into_iter().fold(emitter, Emitter::seeded).show(tree, id);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(Vec2::ZERO)
    }

    fn natural_anchor(&self) -> Vec2 {
        Vec2::ZERO
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "MotionStreak", deny_unknown_fields)]
pub(crate) struct StreakSettings<Frame = SpriteFrame> {
    fade: f32,
    width: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    taper: f32,
    /// `None` is what the width gives.
    #[serde(default, skip_serializing_if = "is_default")]
    min_segment: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    placement: Placement,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Frame>,
}

impl<Frame> StreakSettings<Frame> {
    fn with<Other>(&self, frame: Option<Other>) -> StreakSettings<Other> {
        let Self { fade, width, taper, min_segment, placement, frame: _ } = *self;
        StreakSettings { fade, width, taper, min_segment, placement, frame }
    }
}

impl Storable for StreakSettings {
    type Written = StreakSettings<WrittenFrame>;

    fn write(&self, namer: &Namer) -> Result<Self::Written, Cause> {
        Ok(self.with(self.frame.write(namer)?))
    }

    fn read(mut written: Self::Written, loader: &Loader) -> Result<Self, Cause> {
        let frame = Storable::read(written.frame.take(), loader)?;
        Ok(written.with(frame))
    }
}

impl Kind for StreakSettings {
    const NAME: &'static str = "MotionStreak";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        let MotionStreak { fade, width, taper, min_segment, placement, ref frame, .. } =
            *tree.motion_streak(id)?;
        let usual = MotionStreak::new(fade, width).min_segment;
        let min_segment = (min_segment != usual).then_some(min_segment);
        Some(Self { fade, width, taper, min_segment, placement, frame: frame.clone() })
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        let mut streak = MotionStreak::new(self.fade, self.width).placed(self.placement);
        (streak.taper, streak.frame) = (self.taper, self.frame.clone());
        streak.min_segment = self.min_segment.unwrap_or(streak.min_segment);
        streak.show(tree, id);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(Vec2::ZERO)
    }

    fn natural_anchor(&self) -> Vec2 {
        Vec2::ZERO
    }
}
