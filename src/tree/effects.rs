//! The settings that change how a node or its subtree is drawn.

use super::{Clip, Filter, Flags, Id, Slot, Tree};
use crate::assets::Material;
use std::collections::BTreeSet;

/// Shaders' time starts again after this many seconds, before `f32` makes it jerky.
const CLOCK_PERIOD: f64 = 3600.0;

#[derive(Default)]
pub(super) struct Effects {
    pub clip: Option<Clip>,
    pub filters: Vec<Filter>,
    pub material: Option<Material>,
}

#[derive(Default)]
pub(super) struct EffectUsers {
    pub clips: usize,
    /// The nodes with a filter that draws beyond their picture.
    pub spreading: BTreeSet<Slot>,
    pub clock: f64,
}

impl EffectUsers {
    pub fn advance(&mut self, dt: f32) {
        self.clock = (self.clock + if dt.is_finite() { dt.into() } else { 0.0 }) % CLOCK_PERIOD;
    }
}

impl Effects {
    fn is_empty(&self) -> bool {
        self.clip.is_none() && self.filters.is_empty() && self.material.is_none()
    }
}

impl Tree {
    /// The node's material.
    #[track_caller]
    pub fn material<T>(&self, id: Id<T>) -> Option<&Material> {
        self.effects(self.slot(id))?.material.as_ref()
    }

    /// Colours whatever the node shows with a shader. Its children keep their own.
    #[doc(alias = "setGLProgramState")]
    #[track_caller]
    pub fn set_material<T>(&mut self, id: Id<T>, material: impl Into<Option<Material>>) {
        self.edit_effects(self.slot(id), |effects| effects.material = material.into());
    }

    /// The node's own filters.
    #[track_caller]
    pub fn filters<T>(&self, id: Id<T>) -> &[Filter] {
        self.effects(self.slot(id)).map_or(&[], |effects| &effects.filters)
    }

    /// Draws the node and its descendants as one flat picture, and puts that through `filters` in
    /// turn. The node's opacity and clip apply to the result. What is hit does not change.
    #[track_caller]
    pub fn set_filters<T>(&mut self, id: Id<T>, filters: impl IntoIterator<Item = Filter>) {
        self.edit_effects(self.slot(id), |effects| {
            effects.filters.clear();
            effects.filters.extend(filters);
        });
    }

    #[inline]
    pub(super) fn effects(&self, slot: Slot) -> Option<&Effects> {
        self.flags[slot].contains(Flags::EFFECTS).then(|| self.extras(slot)?.effects.as_deref())?
    }

    pub(super) fn edit_effects(&mut self, slot: Slot, edit: impl FnOnce(&mut Effects)) {
        let mut effects = self.extras_mut(slot).effects.take().unwrap_or_default();
        let users = &mut self.effect_users;
        users.clips -= usize::from(effects.clip.is_some());
        edit(&mut effects);
        users.clips += usize::from(effects.clip.is_some());
        if effects.filters.iter().any(|filter| filter.reach(1.0) > 0.0) {
            users.spreading.insert(slot);
        } else {
            users.spreading.remove(&slot);
        }
        self.flags[slot].set(Flags::EFFECTS, !effects.is_empty());
        self.extras_mut(slot).effects = (!effects.is_empty()).then_some(effects);
    }
}
