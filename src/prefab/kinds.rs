//! The kinds of node that prefabs hold.

use super::reader::{Dialect, Reader};
use super::writer::Writer;
use crate::assets::Loader;
use crate::assets::map::TileLayer;
use crate::error::Cause;
use crate::nodes::*;
use crate::tree::{HitArea, Id, Picture, Tree};
use glam::Vec2;
use std::any::Any;
use std::sync::Arc;

/// To make a new kind saveable, implement [`Kind`] for it and list it here. Then add it to
/// `tests/prefabs/random_trees.rs` and to the table in `docs/prefabs.md`.
static KINDS: &[Entry] = &[
    entry::<Solid>(),
    entry::<Sprite>(),
    entry::<Label>(),
    entry::<Shape>(),
    entry::<Mesh>(),
    entry::<NineSlice>(),
    entry::<ProgressSprite>(),
    entry::<RepeatingSprite>(),
    entry::<MapNode>(),
    entry::<TileLayer>(),
    entry::<TileSprite>(),
    entry::<EmitterSettings>(),
    entry::<StreakSettings>(),
];

pub(super) const GROUP: &str = "Group";

struct Entry {
    name: &'static str,
    of: fn(&Tree, Id) -> Option<Shown>,
    read: fn(&mut Reader, &Loader) -> Result<Shown, Cause>,
}

const fn entry<K: Kind>() -> Entry {
    Entry {
        name: K::NAME,
        of: |tree, id| K::of(tree, id).map(shown),
        read: |reader, loader| reader.arguments::<K>(loader).map(shown),
    }
}

/// What a node that is not a group shows.
pub(super) type Shown = Arc<Showing<dyn AnyKind>>;

pub(super) struct Showing<K: ?Sized> {
    pub picture: Option<Picture>,
    pub natural_size: Option<Vec2>,
    pub natural_anchor: Vec2,
    pub kind: K,
}

fn shown<K: Kind>(kind: K) -> Shown {
    let (natural_size, natural_anchor) = (kind.natural_size(), kind.natural_anchor());
    Arc::new(Showing { picture: kind.picture(), natural_size, natural_anchor, kind })
}

/// A [`Kind`] with its type forgotten.
pub(super) trait AnyKind: Any + Send + Sync {
    fn show(&self, tree: &mut Tree, id: Id);
    fn measured_size(&self, tree: &Tree, id: Id) -> Option<Vec2>;
    fn natural_hit_area(&self) -> HitArea;
    fn equals(&self, other: &dyn AnyKind) -> bool;
    fn write(&self, writer: &mut Writer) -> Result<(), Cause>;
}

impl<K: Kind> AnyKind for K {
    fn show(&self, tree: &mut Tree, id: Id) {
        Kind::show(self, tree, id);
    }

    fn measured_size(&self, tree: &Tree, id: Id) -> Option<Vec2> {
        Kind::measured_size(self, tree, id)
    }

    fn natural_hit_area(&self) -> HitArea {
        Kind::natural_hit_area(self)
    }

    fn equals(&self, other: &dyn AnyKind) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn write(&self, writer: &mut Writer) -> Result<(), Cause> {
        writer.named_value(K::NAME, self, Dialect::BuiltIn)
    }
}

pub(super) fn are_equal(a: Option<&Shown>, b: Option<&Shown>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => Arc::ptr_eq(a, b) || a.kind.equals(&b.kind),
        (a, b) => a.is_none() && b.is_none(),
    }
}

pub(super) fn kind_of(tree: &Tree, id: Id) -> Option<Shown> {
    KINDS.iter().find_map(|entry| (entry.of)(tree, id))
}

pub(super) fn read_kind(reader: &mut Reader, loader: &Loader) -> Result<Option<Shown>, Cause> {
    let name = reader.identifier("a kind of node, such as `Sprite`")?;
    match KINDS.iter().find(|entry| entry.name == name) {
        Some(entry) => (entry.read)(reader, loader).map(Some),
        None if name == GROUP => Ok(None),
        None => {
            let known = KINDS.iter().map(|entry| entry.name).chain([GROUP]);
            Err(reader.unknown("kind of node", name, known))
        }
    }
}
