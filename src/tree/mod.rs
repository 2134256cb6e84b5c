//! Nodes, hierarchy, transforms, order, cameras, the spatial index and hit tests.
//!
//! [`Tree`] is defined here and its methods are spread over the files by topic. What each frame
//! reads for every node lies in dense columns; the rest is in [`Links`] and [`Extras`].

mod advance;
mod appearance;
mod basics;
mod blueprint;
mod camera;
mod cameras;
mod capture;
mod clip;
mod commons;
mod compose;
mod content;
mod data;
mod draw;
mod effects;
mod enclosure;
mod filter;
mod find;
mod hierarchy;
mod hit;
mod id;
mod index;
mod layer;
mod layout;
mod look;
mod marks;
mod motion;
mod node;
mod order;
mod pace;
mod palette;
mod placement;
mod pool;
mod pose;
mod query;
mod sight;
mod sort;
mod trace;
mod transform;
mod trim;
mod walk;

pub use crate::geometry::BlendMode;
pub(crate) use basics::{Basics, Datum, Inventory};
pub use blueprint::{Blueprint, Build};
pub use camera::{Camera, Follow, Mask};
pub use cameras::CameraId;
pub(crate) use capture::Capture;
pub use capture::{Readback, RenderTexture, TextureLost};
pub use clip::Clip;
pub(crate) use commons::Commons;
pub(crate) use content::{
    Brush, Content, Corner, Piece, Shading, SoftCorner, SoftStyle, Stamp, StampStyle,
};
pub(crate) use draw::{Canvas, PassArea, Quad};
pub(crate) use enclosure::{Filtering, Mapping};
pub use filter::Filter;
pub use hierarchy::Keep;
pub(crate) use hit::Grip;
pub use hit::{Hit, HitArea};
pub use id::Id;
pub use layer::Layer;
pub(crate) use layout::Children;
pub use layout::{Justify, Margins, Place, Stack};
pub(crate) use look::{Paint, Picture};
pub use node::Node;
pub use pace::Lifecycle;
pub(crate) use pace::Notice;
pub(crate) use palette::{Palette, Pigment};
pub use query::{QueryFilter, RayHit};
pub(crate) use trim::mirrored;

use crate::geometry::View;
use id::Slot;
use pool::{Column, Key, Pool};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A scene's nodes and the cameras that look at them.
///
/// Plain properties are the fields of [`Node`], reached by indexing. Whatever has an order or an
/// index behind it is changed by a method. Every read counts all the changes made before it.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let ship = tree.add(tree.root(), ColorRect::new(100.0, 50.0, Color::RED).at(200.0, 100.0));
/// tree[ship].rotation = 90.0;
/// assert_eq!(tree.convert_to_world_space(ship, (0.0, 0.0)), WorldPoint::new(175.0, 150.0));
/// assert_eq!(tree.pick((200.0, 140.0)), Some(ship.untyped()));
/// ```
///
/// # Panics
/// Unless it says otherwise, a method panics at the caller's line when given a node that has been
/// freed or belongs to another tree.
pub struct Tree {
    records: Column<Record>,
    flags: Column<Flags>,
    looks: Column<look::Look>,
    /// Only as long as the last node that has shown a packed frame needs.
    trims: Column<trim::Trim>,
    parents: Column<Option<FamilyId>>,
    own_families: Column<Option<FamilyId>>,
    next_siblings: Column<Cell<Option<Slot>>>,
    /// How fast time runs at each node, its own pause aside.
    rates: Column<f32>,
    links: Column<Links>,
    graveyard: id::Graveyard,
    families: Pool<Family>,
    vacant: Vec<Slot>,
    /// Removed in this frame, and still readable.
    removed: Vec<Slot>,
    stamps: id::Stamps,
    arrivals: i64,
    rosters: find::Rosters,
    textures: look::TextureTable,
    layers: Vec<Slot>,
    global_z_users: usize,
    effect_users: effects::EffectUsers,
    captures: RefCell<capture::Captures>,
    view: View,
    pub(crate) commons: Commons,
    cameras: cameras::Cameras,
    notices: VecDeque<(Id, Notice)>,
    /// Nodes that have been given a behaviour, each with the means to start it.
    starters: VecDeque<(Id, Box<dyn Any>)>,
    layouts: layout::Layouts,
    motion: motion::Motion,
    advancing: advance::Advancing,
    /// Each stream's node and its state, which is absent while it works.
    pub(crate) streams: Vec<(Id, Option<Box<dyn Any>>)>,
    changes: RefCell<marks::Changes>,
    index: RefCell<index::SpatialIndex>,
    scratch: RefCell<walk::Scratch>,
    quads: RefCell<draw::QuadBuffer>,
    trace: Option<Box<trace::Trace>>,
    path: Cell<Vec<FamilyId>>,
    sibling_keys: Cell<Vec<(i32, i64, Slot)>>,
}

/// One cache line: checking a handle and changing its node touch nothing else.
#[repr(C, align(64))]
struct Record {
    node: Node,
    stamp: Option<NonZeroU32>,
}

const _: () = assert!(size_of::<Record>() == 64);

bitflags::bitflags! {
    /// Summaries of colder data, so that the common node is dealt with after one test.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    struct Flags: u16 {
        const DRAWS = 1 << 0;
        const HAS_FAMILY = 1 << 1;
        const BEHIND_PARENT = 1 << 2;
        const GLOBAL_Z = 1 << 3;
        const CAMERA_MASK = 1 << 4;
        const HIT_AREA = 1 << 5;
        const IN_SCENE = 1 << 6;
        const REMOVED = 1 << 7;
        const PAUSED = 1 << 8;
        const IN_PAUSED_SUBTREE = 1 << 9;
        /// Has callbacks, whose owner wants notices about it.
        const WATCHED = 1 << 10;
        const CONTENT = 1 << 11;
        const EFFECTS = 1 << 14;
        const TRIMMED = 1 << 15;
    }
}

#[derive(Default)]
struct Links {
    previous_sibling: Cell<Option<Slot>>,
    z: i32,
    mask: Mask,
    arrival: i64,
    tag: Option<i32>,
    /// Of the last node that was removed from this slot. It outlasts reuse.
    grave: Option<id::Grave>,
    extras: Option<Box<Extras>>,
}

/// What most nodes do without.
#[derive(Default)]
struct Extras {
    name: Option<Box<str>>,
    data: Vec<Datum>,
    content: Option<Box<dyn Content>>,
    advance: Option<advance::Advance>,
    global_z: f32,
    camera_mask: Option<Mask>,
    hit_area: HitArea,
    effects: Option<Box<effects::Effects>>,
    time_scale: Option<f32>,
    map_object: Option<std::num::NonZeroU32>,
    pauses_subtree: bool,
    tracked: Option<Box<layout::Tracked>>,
}

/// A node's children and what it hands down to them. A node gets one with its first child.
struct Family {
    parent: Slot,
    first: Cell<Option<Slot>>,
    last: Cell<Option<Slot>>,
    len: u32,
    /// Whether the list is by z and arrival. It is put in order when next read.
    in_order: Cell<bool>,
    /// Whether the list has ever run against the order of the slots.
    is_shuffled: Cell<bool>,
    /// A long, shuffled list as it was last walked, or nothing. Only the list's end may have been
    /// added to since.
    lineup: Cell<Vec<Slot>>,
    y_sorted: bool,
    layer: Layer,
    /// The parent's transform, good while the epoch of `Changes` is the same.
    world: Cell<Option<(u64, layer::Basis)>>,
    /// Which of the children the current walk is to visit.
    chosen: Cell<walk::Chosen>,
}

type FamilyId = Key<Family>;

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

impl Tree {
    /// A tree with only its root, seen in an 800x600 view.
    pub fn new() -> Self {
        Self::with_view(View::new((800, 600), 1.0))
    }

    /// A tree with only its root, whose main camera shows GL space as it is.
    pub fn with_view(view: View) -> Self {
        let mut tree = Self {
            records: Column::default(),
            flags: Column::default(),
            looks: Column::default(),
            trims: Column::default(),
            parents: Column::default(),
            own_families: Column::default(),
            next_siblings: Column::default(),
            rates: Column::default(),
            links: Column::default(),
            graveyard: Default::default(),
            families: Pool::default(),
            vacant: Vec::new(),
            removed: Vec::new(),
            stamps: id::Stamps::new(),
            arrivals: 0,
            rosters: Default::default(),
            textures: Default::default(),
            layers: Vec::new(),
            global_z_users: 0,
            effect_users: Default::default(),
            captures: RefCell::default(),
            cameras: cameras::Cameras::new(&view),
            view,
            commons: Commons::default(),
            notices: VecDeque::new(),
            starters: VecDeque::new(),
            layouts: Default::default(),
            motion: Default::default(),
            advancing: Default::default(),
            streams: Vec::new(),
            changes: RefCell::default(),
            index: RefCell::default(),
            scratch: RefCell::default(),
            quads: RefCell::default(),
            trace: None,
            path: Cell::default(),
            sibling_keys: Cell::default(),
        };
        let root = tree.occupy(Node::GROUP);
        tree.family_for(root);
        tree.inherit(root);
        tree
    }

    /// The node that everything in the scene hangs from. It cannot be removed.
    #[inline]
    pub fn root(&self) -> Id {
        self.id_of(Slot::FIRST)
    }

    /// How many nodes there are, the root and detached ones included.
    pub fn node_count(&self) -> usize {
        self.records.len() - self.vacant.len() - self.removed.len()
    }

    /// Whether the node is here and has not been removed. A detached node is still here.
    #[inline]
    pub fn contains<T>(&self, id: Id<T>) -> bool {
        self.live_slot(id).is_some()
    }

    /// The node, or `None` once it has been removed.
    #[inline]
    pub fn get<T>(&self, id: Id<T>) -> Option<&Node> {
        self.live_slot(id).map(|slot| self.node(slot))
    }

    /// The node, or `None` once it has been removed.
    #[inline]
    pub fn get_mut<T>(&mut self, id: Id<T>) -> Option<&mut Node> {
        self.live_slot(id).map(|slot| self.node_mut(slot))
    }

    /// Finishes a frame that lasted `dt` seconds: lays out, frees removed nodes, moves particles,
    /// streaks and the cameras that follow or shake, and keeps the spatial index fresh if that pays.
    ///
    /// [`App`](crate::App) and [`Harness`](crate::Harness) do this. Call it once a frame, before
    /// drawing, if you use a tree on its own.
    pub fn end_frame(&mut self, dt: f32) {
        self.lay_out();
        self.free_removed();
        // After that, so that a node which removes itself is still there for its last handlers.
        self.advance_contents(dt);
        self.advance_cameras(dt);
        self.effect_users.advance(dt);
        self.tend_index();
    }

    #[inline(always)]
    fn node(&self, slot: Slot) -> &Node {
        &self.records[slot].node
    }

    #[inline(always)]
    fn node_mut(&mut self, slot: Slot) -> &mut Node {
        if self.motion.is_recording() {
            self.remember_pose(slot);
        }
        self.mark(slot);
        &mut self.records[slot].node
    }

    fn extras(&self, slot: Slot) -> Option<&Extras> {
        self.links[slot].extras.as_deref()
    }

    fn extras_mut(&mut self, slot: Slot) -> &mut Extras {
        self.links[slot].extras.get_or_insert_default()
    }

    #[inline]
    fn family(&self, slot: Slot) -> Option<&Family> {
        self.own_families[slot].map(|family| &self.families[family])
    }
}

impl<T> Index<Id<T>> for Tree {
    type Output = Node;

    #[inline(always)]
    #[track_caller]
    fn index(&self, id: Id<T>) -> &Node {
        self.node(self.slot(id))
    }
}

impl<T> IndexMut<Id<T>> for Tree {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, id: Id<T>) -> &mut Node {
        self.node_mut(self.slot(id))
    }
}
