//! One node as plain data, and how it differs from another.

use super::data::Carried;
use super::field::FieldSet;
use super::kinds::{Shown, are_equal, kind_of};
use super::settings::{ANCHOR, NAME, SETTINGS};
use crate::tree::{Basics, HitArea, Id, Mask, Node, Picture, Tree};
use glam::Vec2;
use std::any::Any;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Spec {
    pub basics: Basics,
    /// Whether the content size was given, rather than taken from the kind.
    pub is_sized: bool,
    /// `None` for a group.
    pub kind: Option<Shown>,
    rare: Option<Box<Rare>>,
}

#[derive(Clone, Default)]
struct Rare {
    /// By their places in `SETTINGS`, in order.
    settings: Vec<(usize, Arc<dyn Any + Send + Sync>)>,
    data: Vec<Carried>,
}

/// The parts of a spec that an override gives. The values are in a spec beside it.
#[derive(Default, PartialEq)]
pub(super) struct Changes {
    pub kind: bool,
    pub fields: FieldSet,
    /// The names of the types of data that are added or replaced.
    pub data: Vec<&'static str>,
    pub without_data: Vec<&'static str>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Spec {
    pub const GROUP: Self = Self {
        basics: Basics { node: Node::GROUP, z: 0, tag: None, mask: Mask::NONE },
        is_sized: false,
        kind: None,
        rare: None,
    };

    /// All but the node's data, as it was given and not as layout has made it.
    pub fn of(tree: &Tree, id: Id, basics: Basics) -> Self {
        let mut spec = Self { basics, kind: kind_of(tree, id), ..Self::GROUP };
        (spec.basics.node.position, spec.basics.node.scale) = tree.given_position_and_scale(id);
        let measured = spec.kind.as_ref().and_then(|shown| shown.kind.measured_size(tree, id));
        let size = tree.given_size(id);
        let is_natural =
            [measured, spec.natural_size()].contains(&Some(size)) || tree.is_wrapped(id);
        spec.set_size((!is_natural).then_some(size));
        for (at, field) in SETTINGS.iter().enumerate() {
            field.capture(at, tree, id, &mut spec);
        }
        spec
    }

    #[inline]
    pub fn picture(&self) -> Option<&Picture> {
        self.kind.as_ref()?.picture.as_ref()
    }

    /// Whether the basics and the picture are all there is to it.
    pub fn is_plain(&self) -> bool {
        self.rare.is_none() && self.kind.is_some() == self.picture().is_some()
    }

    /// Finishes a node that has been made with the basics and the picture.
    #[inline]
    pub fn dress(&self, tree: &mut Tree, id: Id) {
        if self.kind.as_ref().is_some_and(|shown| shown.picture.is_none()) {
            self.show(tree, id);
        }
        if let Some(rare) = &self.rare {
            rare.settings.iter().for_each(|&(at, _)| SETTINGS[at].apply(at, self, tree, id));
            rare.data.iter().for_each(|carried| carried.put(tree, id));
        }
    }

    pub fn show(&self, tree: &mut Tree, id: Id) {
        let Some(shown) = &self.kind else { return };
        let mut node = tree[id];
        shown.kind.show(tree, id);
        if self.is_measured() && node.content_size == self.basics.node.content_size {
            node.content_size = tree[id].content_size;
        }
        tree[id] = node;
    }

    pub fn name(&self) -> Option<&str> {
        self.setting::<Option<String>>(NAME)?.as_deref()
    }

    /// Whether it has data, or any setting but a name.
    pub fn has_extras(&self) -> bool {
        let has_setting = |rare: &Rare| rare.settings.iter().any(|setting| setting.0 != NAME);
        !self.data().is_empty() || self.rare.as_deref().is_some_and(has_setting)
    }

    pub fn setting<T: Any>(&self, at: usize) -> Option<&T> {
        self.rare.as_ref()?.settings.iter().find(|setting| setting.0 == at)?.1.downcast_ref()
    }

    pub fn set_setting(&mut self, at: usize, value: impl Any + Send + Sync) {
        let settings = &mut self.rare.get_or_insert_default().settings;
        settings.retain(|setting| setting.0 != at);
        settings.reserve_exact(1);
        settings.insert(settings.partition_point(|setting| setting.0 < at), (at, Arc::new(value)));
    }

    pub fn data(&self) -> &[Carried] {
        self.rare.as_ref().map_or(&[], |rare| &rare.data)
    }

    pub fn datum(&self, name: &str) -> Option<&Carried> {
        self.data().iter().find(|carried| carried.name() == name)
    }

    /// They are kept by name, so that a file does not depend on the order in which they came.
    pub fn set_datum(&mut self, carried: Carried) {
        self.remove_datum(carried.name());
        let data = &mut self.rare.get_or_insert_default().data;
        data.insert(data.partition_point(|other| other.name() < carried.name()), carried);
    }

    fn remove_datum(&mut self, name: &str) {
        if let Some(rare) = &mut self.rare {
            rare.data.retain(|carried| carried.name() != name);
        }
    }

    fn natural_size(&self) -> Option<Vec2> {
        self.kind.as_ref().map_or(Some(Vec2::ZERO), |shown| shown.natural_size)
    }

    fn natural_anchor(&self) -> Vec2 {
        self.kind.as_ref().map_or(Vec2::ZERO, |shown| shown.natural_anchor)
    }

    pub fn natural_hit_area(&self) -> HitArea {
        self.kind.as_ref().map_or(HitArea::Content, |shown| shown.kind.natural_hit_area())
    }

    /// Whether the size is not known until the node is made.
    pub fn is_measured(&self) -> bool {
        !self.is_sized && self.natural_size().is_none()
    }

    /// `None` is the kind's own.
    pub fn set_size(&mut self, size: Option<Vec2>) {
        self.is_sized = size.is_some();
        self.basics.node.content_size = size.or(self.natural_size()).unwrap_or_default();
    }

    /// The size and anchor follow the kind, unless they are the node's own. `given` are.
    pub fn set_kind(&mut self, kind: Option<Shown>, given: FieldSet) {
        let follows = !given.contains(ANCHOR) && self.basics.node.anchor == self.natural_anchor();
        self.kind = kind;
        if follows {
            self.basics.node.anchor = self.natural_anchor();
        }
        if !self.is_sized {
            self.set_size(None);
        }
    }

    /// What must be [taken](Self::take) from this to make `base` equal to it.
    pub fn changes_from(&self, base: &Self) -> Changes {
        let kind = !are_equal(self.kind.as_ref(), base.kind.as_ref());
        let mut base = base.clone();
        if kind {
            base.set_kind(self.kind.clone(), FieldSet::default());
        }
        let is_new = |it: &&Carried| base.datum(it.name()).is_none_or(|old| !old.equals(it));
        let is_gone = |old: &&Carried| self.datum(old.name()).is_none();
        Changes {
            kind,
            fields: FieldSet::chosen_by(|at, field| field.differs(at, self, &base)),
            data: self.data().iter().filter(is_new).map(Carried::name).collect(),
            without_data: base.data().iter().filter(is_gone).map(Carried::name).collect(),
        }
    }

    pub fn take(&mut self, changes: &Changes, from: &Self) {
        if changes.kind {
            self.set_kind(from.kind.clone(), FieldSet::default());
        }
        changes.fields.iter().for_each(|(at, field)| field.copy(at, from, self));
        changes.without_data.iter().for_each(|name| self.remove_datum(name));
        let data = changes.data.iter().filter_map(|name| from.datum(name));
        data.for_each(|carried| self.set_datum(carried.clone()));
    }
}
