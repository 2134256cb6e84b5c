//! Which node made which quad, for telling where a draw call begins.

use super::{Id, Quad, Slot, Tree};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::VecDeque;

/// Quads have no room for their node, so they are known by their whole content, and equal ones by
/// their order.
#[derive(Default)]
pub(super) struct Trace(RefCell<FxHashMap<[u32; 10], VecDeque<Slot>>>);

impl Trace {
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn note(&self, author: Slot, quads: impl IntoIterator<Item = Quad>) {
        let authors = &mut *self.0.borrow_mut();
        for quad in quads {
            authors.entry(bytemuck::cast(quad)).or_default().push_back(author);
        }
    }
}

impl Tree {
    /// Makes each [`DrawCall`](crate::DrawCall) name the node that it begins with, from the next
    /// drawing on. Drawing is several times slower while this is on.
    pub fn set_traced(&mut self, is_traced: bool) {
        self.trace = is_traced.then(|| self.trace.take().unwrap_or_default());
    }

    /// To be asked once about each quad. It is empty unless the tree is traced.
    pub(crate) fn take_authors(&self, quads: &[Quad]) -> Vec<Option<Id>> {
        let Some(trace) = &self.trace else { return Vec::new() };
        let authors = &mut *trace.0.borrow_mut();
        let mut take = |quad| authors.get_mut(&bytemuck::cast::<_, [u32; 10]>(quad))?.pop_front();
        quads.iter().map(|&quad| Some(self.id_of(take(quad)?))).collect()
    }
}
