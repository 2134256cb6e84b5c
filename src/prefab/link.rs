//! How an instance of a file remembers it.

use super::Prefab;
use super::plan::Nested;
use crate::tree::{Id, Tree};

/// The data on the root of such an instance.
pub(super) struct Mark {
    pub prefab: Prefab,
    /// `None` if they were made one straight after another, so that their handles tell their places.
    ids: Option<Vec<Option<Id>>>,
}

/// An instance and its nodes.
pub(super) struct Link {
    pub prefab: Prefab,
    /// For each node of the plan. Some may have been removed or moved away since.
    pub ids: Vec<Option<Id>>,
}

impl Mark {
    pub fn on(tree: &Tree, id: Id) -> Option<&Self> {
        tree.with_data::<Self>(id).map(|mark| tree.data(mark))
    }
}

impl Link {
    pub fn on(tree: &Tree, root: Id) -> Option<Self> {
        let Mark { prefab, ids } = Mark::on(tree, root)?;
        let gather = || {
            let (mut ids, mut waiting) = (vec![None; prefab.node_count()], vec![root]);
            while let Some(id) = waiting.pop() {
                if let Some(place) = ids.get_mut(Tree::births_between(root, id)) {
                    *place = Some(id);
                    waiting.extend(tree.children(id));
                }
            }
            ids
        };
        Some(Self { prefab: prefab.clone(), ids: ids.clone().unwrap_or_else(gather) })
    }

    /// The links of the instances that came with this one.
    pub fn nested(&self) -> impl Iterator<Item = Self> {
        self.prefab.plan().nested.iter().map(|Nested { prefab, members }| Self {
            prefab: prefab.clone(),
            ids: members.iter().map(|&member| self.ids[member? as usize]).collect(),
        })
    }

    /// A prefab that has no file cannot be referred to, but the instances in it can.
    pub fn leave_in(self, tree: &mut Tree) {
        if self.prefab.file().is_none() {
            return self.nested().for_each(|link| link.leave_in(tree));
        }
        let Self { prefab, ids } = self;
        let Some(root) = ids[0].filter(|&root| tree.contains(root)) else { return };
        let mut births = ids.iter().map(|&id| Some(Tree::births_between(root, id?))).enumerate();
        let is_in_a_row = births.all(|(place, birth)| birth == Some(place));
        tree.insert_data(root, Mark { prefab, ids: (!is_in_a_row).then_some(ids) });
    }
}
