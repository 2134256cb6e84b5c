//! The settings that change how a node or its subtree is drawn.

use super::{Clip, Flags, Slot, Tree};

#[derive(Default)]
pub(super) struct Effects {
    pub clip: Option<Clip>,
}

#[derive(Default)]
pub(super) struct EffectUsers {
    pub clips: usize,
}

impl Effects {
    fn is_empty(&self) -> bool {
        self.clip.is_none()
    }
}

impl Tree {
    #[inline]
    pub(super) fn effects(&self, slot: Slot) -> Option<&Effects> {
        self.flags[slot].contains(Flags::EFFECTS).then(|| self.extras(slot)?.effects.as_deref())?
    }

    pub(super) fn edit_effects(&mut self, slot: Slot, edit: impl FnOnce(&mut Effects)) {
        let mut effects = self.extras_mut(slot).effects.take().unwrap_or_default();
        self.effect_users.clips -= usize::from(effects.clip.is_some());
        edit(&mut effects);
        self.effect_users.clips += usize::from(effects.clip.is_some());
        self.flags[slot].set(Flags::EFFECTS, !effects.is_empty());
        self.extras_mut(slot).effects = (!effects.is_empty()).then_some(effects);
    }
}
