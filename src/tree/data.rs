//! The game's own values on nodes.

use super::{Datum, Id, Tree};
use std::any::{Any, TypeId, type_name};
use std::marker::PhantomData;
use std::mem::replace;

/// Keeps the place of a value that has been lent out.
struct Lent<D>(PhantomData<D>);

impl Tree {
    /// Gives a node a value of the game's own, replacing any of the same type. A node can carry
    /// one value of each type; they are dropped when it is freed.
    #[doc(alias = "setUserData", alias = "setUserObject")]
    #[track_caller]
    pub fn insert_data<T, D: Any>(&mut self, id: Id<T>, data: D) -> Id<D> {
        self.note_edit(self.slot(id), TypeId::of::<D>());
        let carried = &mut self.extras_mut(id.slot).data;
        carried.retain(|old| !old.value.is::<D>());
        carried.reserve_exact(1);
        carried.push(Datum { value: Box::new(data), type_name: type_name::<D>() });
        id.cast()
    }

    /// The handle typed with `D`, if the node is still readable and carries a `D`.
    pub fn with_data<D: Any>(&self, id: Id<impl Sized>) -> Option<Id<D>> {
        let carried = &self.extras(self.is_readable(id).then_some(id.slot)?)?.data;
        carried.iter().any(|data| data.value.is::<D>()).then(|| id.cast())
    }

    /// The node, or else its nearest ancestor, that carries a `D`. This leads from the part that a
    /// pointer hit to the thing that it is a part of.
    #[track_caller]
    pub fn nearest_with_data<D: Any>(&self, id: Id<impl Sized>) -> Option<Id<D>> {
        self.lineage(self.slot(id)).find_map(|slot| self.with_data(self.id_of(slot)))
    }

    /// The value that the handle is typed with.
    #[track_caller]
    pub fn data<D: Any>(&self, id: Id<D>) -> &D {
        let carried = self.extras(self.slot(id)).map_or(&[][..], |extras| &extras.data);
        match carried.iter().find_map(|data| data.value.downcast_ref()) {
            Some(data) => data,
            None => missing(id),
        }
    }

    /// The value that the handle is typed with.
    #[track_caller]
    pub fn data_mut<D: Any>(&mut self, id: Id<D>) -> &mut D {
        self.note_edit(self.slot(id), TypeId::of::<D>());
        match self.extras_mut(id.slot).data.iter_mut().find_map(|data| data.value.downcast_mut()) {
            Some(data) => data,
            None => missing(id),
        }
    }

    /// Takes the value off the node, if it is still there. A behaviour that takes itself gets
    /// `None`, and is dropped when its code returns.
    #[track_caller]
    pub fn take_data<D: Any>(&mut self, id: Id<D>) -> Option<D> {
        self.note_edit(self.slot(id), TypeId::of::<D>());
        let carried = &mut self.extras_mut(id.slot).data;
        carried.retain(|data| !data.value.is::<Lent<D>>());
        let at = carried.iter().position(|data| data.value.is::<D>())?;
        carried.swap_remove(at).value.downcast().ok().map(|data| *data)
    }

    /// Takes a value off a readable node, to be [returned](Self::return_data). Neither is an edit.
    pub(crate) fn lend_data<D: Any>(&mut self, id: Id) -> Option<Box<D>> {
        let slot = self.is_readable(id).then_some(id.slot)?;
        let data = self.extras_mut(slot).data.iter_mut().find(|data| data.value.is::<D>())?;
        replace(&mut data.value, Box::new(Lent::<D>(PhantomData))).downcast().ok()
    }

    /// The value is dropped if its node has been given another of its type since.
    pub(crate) fn return_data<D: Any>(&mut self, id: Id, data: Box<D>) {
        let Some(slot) = self.is_readable(id).then_some(id.slot) else { return };
        let carried = &mut self.extras_mut(slot).data;
        if carried.iter().any(|other| other.value.is::<D>()) {
            carried.retain(|other| !other.value.is::<Lent<D>>());
        } else if let Some(place) = carried.iter_mut().find(|other| other.value.is::<Lent<D>>()) {
            place.value = data;
        }
    }
}

#[track_caller]
fn missing<D>(id: Id<D>) -> ! {
    panic!("node {id:?} carries no data of type {}", type_name::<D>())
}
