//! Making a prefab's nodes in a tree.

use super::Prefab;
use super::link::Link;
use super::plan::{Member, Plan};
use super::spec::Spec;
use crate::tree::{Blueprint, Build, Id, Node, Tree};
use crate::{Error, Result};

/// Adds the node that follows those in `ids`, unless its parent is gone.
#[inline]
pub(super) fn add_member(tree: &mut Tree, plan: &Plan, ids: &[Option<Id>]) -> Option<Id> {
    let Member { parent, spec } = &plan.nodes[ids.len()];
    let parent = ids[(*parent)? as usize].filter(|&parent| tree.contains(parent))?;
    let twin = plan.twins()[ids.len()].and_then(|twin| ids[twin as usize]);
    let id = match spec.picture().zip(twin) {
        Some((picture, twin)) => tree.create_beside(&spec.basics, picture, twin),
        None => tree.create_plain(&spec.basics, spec.picture()),
    };
    spec.dress(tree, id);
    tree.attach_new(parent, id);
    Some(id)
}

#[inline]
pub(super) fn create(tree: &mut Tree, spec: &Spec) -> Id {
    let id = tree.create_plain(&spec.basics, spec.picture());
    spec.dress(tree, id);
    id
}

type Edit = Box<dyn FnOnce(&mut Tree, Id)>;

/// A [`Prefab`] with overrides for nodes inside it. The methods of [`Build`] override its root.
///
/// A path such as `"porch/lamp"` names a child of the root, then one of that, and so on. `#2` in
/// place of a name is the third child.
#[must_use = "pass it to `Tree::add`"]
pub struct Instance {
    prefab: Prefab,
    edits: Vec<(u32, Edit)>,
}

impl Instance {
    /// Overrides plain properties of the node at `path`.
    ///
    /// # Errors
    /// If there is no such node. The error suggests the nearest names.
    pub fn set(self, path: &str, set: impl FnOnce(&mut Node) + 'static) -> Result<Self> {
        self.edit(path, |tree, id| set(&mut tree[id]))
    }

    /// Overrides anything about the node at `path`, once all of the instance's nodes are made.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn edit(mut self, path: &str, edit: impl FnOnce(&mut Tree, Id) + 'static) -> Result<Self> {
        let node = self.prefab.plan().find(path).map_err(|cause| match self.prefab.file() {
            Some(file) => Error::load(file, cause),
            None => Error::Prefab(cause.into()),
        })?;
        self.edits.push((node, Box::new(edit)));
        Ok(self)
    }
}

impl Build for Instance {
    type Kind = ();

    fn into_blueprint(self) -> Blueprint<()> {
        let root = self.prefab.plan().spec(0);
        let mut blueprint = Blueprint::of_basics(&root.basics, root.picture());
        if !root.is_plain() {
            let prefab = self.prefab.clone();
            blueprint =
                blueprint.finished_by(move |tree, id| prefab.plan().spec(0).dress(tree, id));
        }
        blueprint.grown_by(|tree, root| {
            let mut placing = Placing::under(root, self.prefab);
            placing.add_members(tree, usize::MAX);
            let id_at = |node: u32| placing.ids[node as usize];
            let edits = self.edits.into_iter().filter_map(|(at, edit)| Some((id_at(at)?, edit)));
            let edits: Vec<_> = edits.collect();
            placing.finish(tree);
            edits.into_iter().for_each(|(id, edit)| edit(tree, id));
        })
    }
}

/// An instance with no overrides.
impl Build for &Prefab {
    type Kind = ();

    fn into_blueprint(self) -> Blueprint<()> {
        self.instance().into_blueprint()
    }
}

/// An instance that is being placed a few nodes at a time, so that no frame is held up.
#[must_use = "call `advance` until it is done"]
pub struct Placing {
    root: Id,
    /// `None` once it is done.
    prefab: Option<Prefab>,
    ids: Vec<Option<Id>>,
}

impl Placing {
    fn under(root: Id, prefab: Prefab) -> Self {
        let mut ids = Vec::with_capacity(prefab.node_count());
        ids.push(Some(root));
        Self { root, prefab: Some(prefab), ids }
    }

    /// The instance's root, which may be given a parent at any time.
    pub fn root(&self) -> Id {
        self.root
    }

    /// Whether all of the nodes have been made.
    pub fn is_done(&self) -> bool {
        self.prefab.is_none()
    }

    /// Makes up to `most` more nodes, parents first, and returns how many it dealt with. Those
    /// whose parent has been removed meanwhile are passed over.
    pub fn advance(&mut self, tree: &mut Tree, most: usize) -> usize {
        let count = self.add_members(tree, most);
        if self.prefab.as_ref().is_some_and(|prefab| prefab.node_count() == self.ids.len()) {
            self.finish(tree);
        }
        count
    }

    fn add_members(&mut self, tree: &mut Tree, most: usize) -> usize {
        let Some(prefab) = &self.prefab else { return 0 };
        let plan = prefab.plan();
        let count = most.min(plan.nodes.len() - self.ids.len());
        for _ in 0..count {
            self.ids.push(add_member(tree, plan, &self.ids));
        }
        count
    }

    fn finish(&mut self, tree: &mut Tree) {
        if let Some(prefab) = self.prefab.take() {
            let plan = prefab.plan();
            plan.set_stencils(&plan.stencils, tree, |node| self.ids[node as usize]);
            Link { prefab, ids: std::mem::take(&mut self.ids) }.leave_in(tree);
        }
    }
}

impl Prefab {
    /// An instance to give overrides to. Without any, `tree.add(parent, &prefab)` does as well.
    pub fn instance(&self) -> Instance {
        Instance { prefab: self.newest(), edits: Vec::new() }
    }

    /// Makes the root of an instance, detached, and leaves its other nodes to [`Placing::advance`].
    pub fn begin_placing(&self, tree: &mut Tree) -> Placing {
        let prefab = self.newest();
        Placing::under(create(tree, prefab.plan().spec(0)), prefab)
    }

    #[cfg(not(feature = "reload"))]
    fn newest(&self) -> Self {
        self.clone()
    }
}
