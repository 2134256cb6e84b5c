//! Which cell each of a stream's nodes belongs to.
//!
//! A native is made by its cell's source, and is removed with the cell since it can be made again.
//! Once it is found elsewhere, its source skips it and it is a guest, which is only ever detached.

use super::Stream;
use super::cells::{Phase, Streamer};
use super::plan::Source;
use crate::tree::{Id, Keep, Tree};
use glam::IVec2;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) struct Resident {
    pub node: Id,
    birth: Option<Birth>,
}

#[derive(Clone, Copy)]
struct Birth {
    /// Its place in the source.
    index: usize,
    /// A source may put a node outside its cell, and that is not wandering.
    cell: IVec2,
}

/// What is known of a cell even while it is not loaded. Most have nothing.
#[derive(Default)]
pub(super) struct Memory {
    /// Stands in for the stream's own.
    pub source: Option<Source>,
    /// The places in the source of the natives that have left.
    pub departed: BTreeSet<usize>,
    /// Detached until the cell loads.
    pub guests: Vec<Id>,
}

impl Resident {
    pub fn native(node: Id, index: usize, stream: &Stream, tree: &Tree) -> Self {
        Self { node, birth: Some(Birth { index, cell: stream.cell_at(tree[node].position) }) }
    }

    pub fn is_native(&self) -> bool {
        self.birth.is_some()
    }
}

impl Streamer {
    /// Hands each of a cell's nodes that is no longer in it to where it is now.
    pub fn send_off_wanderers(&mut self, key: IVec2, tree: &mut Tree) {
        let mut residents = std::mem::take(&mut self.cell(key).residents);
        residents.retain(|&resident| self.stays(key, resident, tree));
        self.cell(key).residents = residents;
    }

    /// Takes a node out of a cell that is going, and returns how many nodes that was.
    pub fn evict(&mut self, key: IVec2, resident: Resident, tree: &mut Tree) -> usize {
        if !self.stays(key, resident, tree) {
            return 1;
        }
        let nodes = tree.subtree_len(resident.node);
        if resident.is_native() {
            tree.remove(resident.node);
        } else {
            self.lodge(key, resident.node, tree);
        }
        nodes
    }

    /// Whether a node is still the cell's. If it is not, it has been dealt with.
    fn stays(&mut self, key: IVec2, Resident { node, birth }: Resident, tree: &mut Tree) -> bool {
        let Some(position) = tree.get(node).map(|node| node.position) else { return false };
        let (is_child, now) = (tree.parent(node) == Some(self.id), self.stream.cell_at(position));
        if is_child
            && (now == key || position.is_nan() || birth.is_some_and(|birth| birth.cell == now))
        {
            return true;
        }
        if let Some(birth) = birth
            && !self.cell(key).is_stale
        {
            self.memories.entry(key.into()).or_default().departed.insert(birth.index);
        }
        if is_child {
            self.lodge(now, node, tree);
        }
        false
    }

    /// Makes one of the stream's children a guest of a cell.
    pub fn lodge(&mut self, key: IVec2, node: Id, tree: &mut Tree) {
        match self.cells.get_mut(&key.to_array()) {
            Some(cell) if !matches!(cell.phase, Phase::Preparing(_) | Phase::Freeing) => {
                cell.residents.push(Resident { node, birth: None });
            }
            _ => {
                tree.detach(node);
                self.memories.entry(key.into()).or_default().guests.push(node);
            }
        }
    }

    /// Attaches a guest that was waiting for this cell, if any is left, and counts its nodes.
    pub fn wake_a_guest(&mut self, key: IVec2, tree: &mut Tree) -> Option<usize> {
        let memory = self.memories.get_mut(&key.to_array())?;
        let Some(node) =
            std::iter::from_fn(|| memory.guests.pop()).find(|&node| is_asleep(node, tree))
        else {
            if memory.source.is_none() && memory.departed.is_empty() {
                self.memories.remove(&key.to_array());
            }
            return None;
        };
        tree.reparent(node, self.id, Keep::Local);
        self.cell(key).residents.push(Resident { node, birth: None });
        Some(tree.subtree_len(node))
    }

    /// For a stream that has been removed.
    pub fn remove_guests(&self, tree: &mut Tree) {
        for &guest in self.memories.values().flat_map(|memory| &memory.guests) {
            if is_asleep(guest, tree) {
                tree.remove(guest);
            }
        }
    }
}

/// The game may have removed a waiting guest, or taken it back.
fn is_asleep(guest: Id, tree: &Tree) -> bool {
    tree.contains(guest) && tree.parent(guest).is_none()
}
