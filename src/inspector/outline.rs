//! The game's tree as rows, with only the opened nodes' children.

use crate::{Id, Tree};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Outline {
    /// Each node with its depth.
    pub rows: Vec<(Id, usize)>,
    opened: FxHashSet<Id>,
}

impl Outline {
    pub fn refresh(&mut self, tree: &Tree) {
        self.opened.retain(|&id| tree.contains(id));
        self.opened.insert(tree.root());
        self.rows.clear();
        let mut to_list = vec![(tree.root(), 0)];
        while let Some((id, depth)) = to_list.pop() {
            self.rows.push((id, depth));
            if self.is_open(id) {
                to_list.extend(tree.children(id).into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
    }

    pub fn is_open(&self, id: Id) -> bool {
        self.opened.contains(&id)
    }

    pub fn toggle(&mut self, id: Id) {
        if !self.opened.remove(&id) {
            self.opened.insert(id);
        }
    }

    pub fn reveal(&mut self, tree: &Tree, id: Id) {
        self.opened.extend(tree.ancestors(id));
    }

    pub fn row_of(&self, id: Id) -> Option<usize> {
        self.rows.iter().position(|row| row.0 == id)
    }
}
