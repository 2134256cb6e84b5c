//! The ways in which a line of `SETTINGS` keeps its value.

use super::reader::{Dialect, Reader};
use super::settings::SETTINGS;
use super::spec::Spec;
use super::writer::Writer;
use crate::assets::{Loader, Storable};
use crate::error::Cause;
use crate::tree::{Basics, Id, Tree};
use std::borrow::Cow;

/// One field of a node in a scene file. `at` is its place in [`SETTINGS`].
pub(super) trait Field: Sync {
    fn name(&self) -> &'static str;
    fn differs(&self, at: usize, a: &Spec, b: &Spec) -> bool;
    fn copy(&self, at: usize, from: &Spec, to: &mut Spec);
    fn read(&self, at: usize, to: &mut Spec, from: &mut Reader, with: &Loader)
    -> Result<(), Cause>;
    fn write(&self, at: usize, from: &Spec, to: &mut Writer) -> Result<(), Cause>;

    /// Nothing to do for what is among the [`Basics`].
    fn capture(&self, _at: usize, _tree: &Tree, _id: Id, _to: &mut Spec) {}

    /// Likewise.
    fn apply(&self, _at: usize, _from: &Spec, _tree: &mut Tree, _id: Id) {}
}

/// Some of [`SETTINGS`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct FieldSet(u64);

const _: () = assert!(SETTINGS.len() <= u64::BITS as usize);

impl FieldSet {
    pub fn chosen_by(mut is_chosen: impl FnMut(usize, &dyn Field) -> bool) -> Self {
        let chosen = SETTINGS.iter().enumerate().filter(|&(at, &field)| is_chosen(at, field));
        Self(chosen.map(|(at, _)| 1 << at).sum())
    }

    pub fn contains(self, at: usize) -> bool {
        self.0 & 1 << at != 0
    }

    pub fn insert(&mut self, at: usize) {
        self.0 |= 1 << at;
    }

    pub fn iter(self) -> impl Iterator<Item = (usize, &'static dyn Field)> {
        SETTINGS.iter().copied().enumerate().filter(move |&(at, _)| self.contains(at))
    }
}

/// One of the [`Basics`].
pub(super) struct Property<T> {
    pub name: &'static str,
    pub get: fn(&Basics) -> T,
    pub set: fn(&mut Basics, T),
}

impl<T: Storable> Field for Property<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn differs(&self, _: usize, a: &Spec, b: &Spec) -> bool {
        (self.get)(&a.basics) != (self.get)(&b.basics)
    }

    fn copy(&self, _: usize, from: &Spec, to: &mut Spec) {
        (self.set)(&mut to.basics, (self.get)(&from.basics));
    }

    fn read(&self, _: usize, to: &mut Spec, from: &mut Reader, with: &Loader) -> Result<(), Cause> {
        from.stored(with, Dialect::BuiltIn).map(|value| (self.set)(&mut to.basics, value))
    }

    fn write(&self, _: usize, from: &Spec, to: &mut Writer) -> Result<(), Cause> {
        to.value(&(self.get)(&from.basics), Dialect::BuiltIn)
    }
}

/// The content size, which follows what the node shows unless it is given.
pub(super) struct Size;

impl Field for Size {
    fn name(&self) -> &'static str {
        "size"
    }

    fn differs(&self, _: usize, a: &Spec, b: &Spec) -> bool {
        let sizes = [a, b].map(|spec| spec.basics.node.content_size);
        (a.is_sized || b.is_sized) && (sizes[0] != sizes[1] || a.is_measured() || b.is_measured())
    }

    fn copy(&self, _: usize, from: &Spec, to: &mut Spec) {
        to.set_size(from.is_sized.then_some(from.basics.node.content_size));
    }

    fn read(&self, _: usize, to: &mut Spec, from: &mut Reader, with: &Loader) -> Result<(), Cause> {
        from.stored(with, Dialect::BuiltIn).map(|size| to.set_size(size))
    }

    fn write(&self, _: usize, from: &Spec, to: &mut Writer) -> Result<(), Cause> {
        to.value(&from.is_sized.then_some(from.basics.node.content_size), Dialect::BuiltIn)
    }
}

/// What the tree has a getter and a setter for. It takes no room in a node that has the default.
pub(super) struct Setting<T> {
    pub name: &'static str,
    /// What a node has once its kind has been shown.
    pub default: fn(&Spec) -> T,
    pub get: fn(&Tree, Id) -> T,
    pub set: fn(&mut Tree, Id, &T),
}

impl<T: Storable> Setting<T> {
    fn value<'a>(&self, at: usize, spec: &'a Spec) -> Cow<'a, T> {
        spec.setting(at).map_or_else(|| Cow::Owned((self.default)(spec)), Cow::Borrowed)
    }
}

impl<T: Storable> Field for Setting<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn differs(&self, at: usize, a: &Spec, b: &Spec) -> bool {
        self.value(at, a) != self.value(at, b)
    }

    fn copy(&self, at: usize, from: &Spec, to: &mut Spec) {
        to.set_setting(at, self.value(at, from).into_owned());
    }

    fn read(
        &self,
        at: usize,
        to: &mut Spec,
        from: &mut Reader,
        with: &Loader,
    ) -> Result<(), Cause> {
        from.stored::<T>(with, Dialect::BuiltIn).map(|value| to.set_setting(at, value))
    }

    fn write(&self, at: usize, from: &Spec, to: &mut Writer) -> Result<(), Cause> {
        to.value(&*self.value(at, from), Dialect::BuiltIn)
    }

    fn capture(&self, at: usize, tree: &Tree, id: Id, to: &mut Spec) {
        let value = (self.get)(tree, id);
        if value != (self.default)(to) {
            to.set_setting(at, value);
        }
    }

    fn apply(&self, at: usize, from: &Spec, tree: &mut Tree, id: Id) {
        (self.set)(tree, id, &self.value(at, from));
    }
}
