//! The one store of a scene's closures. Their scene type is erased here, so that everything which
//! decides when to call them is compiled once, in this crate.

use crate::geometry::ScreenPoint;
use crate::tree::{Id, Tree};
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};
use smallvec::SmallVec;
use std::any::{Any, TypeId};
use std::collections::BTreeMap;

/// Names a handler, listener, timer, update or script, to
/// [cancel](crate::Ctx::cancel) or [silence](crate::Ctx::set_enabled) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallbackId {
    key: DefaultKey,
    pub(crate) owner: Id,
}

/// What a callback is called for: a type, and which of its kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Topic(TypeId, u8);

impl Topic {
    pub fn of<T: Any>() -> Self {
        Self::kind_of::<T>(0)
    }

    pub fn kind_of<T: Any>(kind: u8) -> Self {
        Self::of_type(TypeId::of::<T>(), kind)
    }

    pub fn of_type(type_id: TypeId, kind: u8) -> Self {
        Self(type_id, kind)
    }
}

/// Takes the [`Host`] and an argument of the type that its topic implies.
pub(crate) type Closure = Box<dyn FnMut(&mut dyn Any, &dyn Any)>;

struct Entry {
    owner: Id,
    topic: Topic,
    priority: i32,
    serial: u64,
    is_enabled: bool,
    /// `None` while it runs.
    closure: Option<Closure>,
}

#[derive(Default)]
pub(crate) struct Callbacks {
    entries: SlotMap<DefaultKey, Entry>,
    by_topic: FxHashMap<Topic, BTreeMap<(i32, u64), CallbackId>>,
    by_owner: BTreeMap<(usize, Option<Topic>, u64), CallbackId>,
    serials: u64,
    /// Rises whenever a topic gains or loses a callback.
    versions: FxHashMap<Topic, u64>,
    /// Whether the running handler has asked that its event go no further.
    pub is_stopped: bool,
    pub last_press: Option<Press>,
}

/// How far a press got, which only running the game's listeners can tell.
pub(crate) struct Press {
    pub at: ScreenPoint,
    pub reached: SmallVec<[Id; 8]>,
    pub swallower: Option<Id>,
}

/// A topic's callbacks as they were when it was last taken, so that one that adds or cancels
/// others costs nobody a turn.
pub(crate) struct Roll {
    topic: Topic,
    version: u64,
    ids: Vec<CallbackId>,
}

impl Roll {
    pub fn of(topic: Topic) -> Self {
        Self { topic, version: 0, ids: Vec::new() }
    }

    pub fn take(&mut self, callbacks: &Callbacks) -> &[CallbackId] {
        let version = callbacks.versions.get(&self.topic).copied().unwrap_or(0);
        if std::mem::replace(&mut self.version, version) != version {
            self.ids.clear();
            self.ids.extend(callbacks.on(self.topic).map(|(_, id)| id));
        }
        &self.ids
    }
}

impl Callbacks {
    /// A callback for a node that has been removed is dropped at once.
    pub fn add(
        &mut self,
        tree: &mut Tree,
        owner: Id,
        topic: Topic,
        priority: i32,
        closure: Closure,
    ) -> CallbackId {
        self.serials += 1;
        let entry = Entry {
            owner,
            topic,
            priority,
            serial: self.serials,
            is_enabled: true,
            closure: Some(closure),
        };
        let id = CallbackId { key: self.entries.insert(entry), owner };
        self.by_topic.entry(topic).or_default().insert((priority, self.serials), id);
        *self.versions.entry(topic).or_default() += 1;
        self.by_owner.insert((owner.index(), Some(topic), self.serials), id);
        if tree.contains(owner) {
            tree.watch(owner)
        } else {
            self.remove(id)
        }
        id
    }

    pub fn remove(&mut self, id: CallbackId) {
        if let Some(entry) = self.contains(id).then(|| self.entries.remove(id.key)).flatten() {
            self.by_topic.entry(entry.topic).or_default().remove(&(entry.priority, entry.serial));
            *self.versions.entry(entry.topic).or_default() += 1;
            self.by_owner.remove(&(entry.owner.index(), Some(entry.topic), entry.serial));
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn contains(&self, id: CallbackId) -> bool {
        self.entries.get(id.key).is_some_and(|entry| entry.owner == id.owner)
    }

    pub fn set_enabled(&mut self, id: CallbackId, is_enabled: bool) {
        if self.contains(id) {
            self.entries[id.key].is_enabled = is_enabled;
        }
    }

    #[inline]
    pub fn is_enabled(&self, id: CallbackId) -> bool {
        self.entries.get(id.key).is_some_and(|entry| entry.is_enabled)
    }

    /// Whether it may hear input now.
    pub fn is_listening(&self, id: CallbackId, tree: &Tree) -> bool {
        self.is_enabled(id) && !tree.is_paused(id.owner)
    }

    /// By priority and then age, each with its priority.
    pub fn on(&self, topic: Topic) -> impl Iterator<Item = (i32, CallbackId)> {
        self.by_topic.get(&topic).into_iter().flatten().map(|(&(priority, _), &id)| (priority, id))
    }

    pub fn any_on(&self, topic: Topic) -> bool {
        self.on(topic).next().is_some()
    }

    /// Oldest first.
    pub fn of(&self, owner: Id, topic: Topic) -> impl Iterator<Item = CallbackId> {
        let key = |serial| (owner.index(), Some(topic), serial);
        self.by_owner
            .range(key(0)..key(u64::MAX))
            .map(|(_, &id)| id)
            .filter(move |id| id.owner == owner)
    }

    pub fn first_of(&self, owner: Id) -> Option<CallbackId> {
        self.by_owner
            .range((owner.index(), None, 0)..)
            .next()
            .map(|(_, &id)| id)
            .filter(|id| id.owner == owner)
    }
}

/// A scene together with its context.
pub(crate) trait Host: Any {
    fn registry(&mut self) -> (&Tree, &mut Callbacks);

    /// Delivers what game code has caused: lifecycle steps, custom events and woken scripts.
    fn settle(&mut self);
}

/// Runs a callback, unless it is gone or already running. Its owner may have been removed.
pub(crate) fn invoke(host: &mut dyn Host, id: CallbackId, argument: &dyn Any) {
    // The closure leaves its slot so that it can be lent the context that owns the slot.
    let Some(mut closure) =
        host.registry().1.entries.get_mut(id.key).and_then(|entry| entry.closure.take())
    else {
        return;
    };
    closure(host, argument);
    if let Some(entry) = host.registry().1.entries.get_mut(id.key) {
        entry.closure = Some(closure);
    }
}

/// Runs a live node's callback and then what that caused. Returns whether it stopped its event.
pub(crate) fn call(host: &mut dyn Host, id: CallbackId, argument: &dyn Any) -> bool {
    let (tree, callbacks) = host.registry();
    if !tree.contains(id.owner) {
        return false;
    }
    callbacks.is_stopped = false;
    invoke(host, id, argument);
    let is_stopped = host.registry().1.is_stopped;
    host.settle();
    is_stopped
}
