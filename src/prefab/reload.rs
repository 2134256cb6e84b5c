//! Bringing instances in line with their file after it has been edited.
//!
//! What the edit changed is changed in each instance too, unless the game has given that instance
//! a value of its own. Nodes keep their handles, and with them their callbacks and actions.

use super::Prefab;
use super::data::Carried;
use super::field::FieldSet;
use super::link::{Link, Mark};
use super::place::add_member;
use super::plan::Plan;
use super::spec::{Changes, Spec};
use crate::tree::{Id, Tree};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::{Arc, PoisonError};

impl Prefab {
    pub(super) fn set_newest(&self, newest: &Self) {
        *self.0.newest.lock().unwrap_or_else(PoisonError::into_inner) = Some(newest.clone());
    }

    /// The prefab as its file now has it.
    pub(super) fn newest(&self) -> Self {
        let newest = self.0.newest.lock().unwrap_or_else(PoisonError::into_inner);
        newest.as_ref().unwrap_or(self).clone()
    }
}

impl Tree {
    /// Updates the instances, attached or not, whose files have been reloaded.
    pub(crate) fn update_instances(&mut self) {
        for root in self.all_nodes() {
            let is_outdated = |it: &Mark| !Arc::ptr_eq(&it.prefab.0, &it.prefab.newest().0);
            if self.contains(root)
                && Mark::on(self, root).is_some_and(is_outdated)
                && let Some(link) = Link::on(self, root)
            {
                let prefab = link.prefab.newest();
                Link { ids: update(self, &link, prefab.plan()), prefab }.leave_in(self);
            }
        }
    }
}

fn update(tree: &mut Tree, link: &Link, new: &Plan) -> Vec<Option<Id>> {
    let old = link.prefab.plan();
    let counterparts = counterparts(old, new);
    let kept: FxHashSet<_> = counterparts.iter().flatten().collect();
    let dropped = (0..).zip(&link.ids).filter(|(node, _)| !kept.contains(node));
    dropped.filter_map(|(_, id)| *id).for_each(|id| tree.remove(id));
    let mut ids = Vec::with_capacity(new.nodes.len());
    for (member, counterpart) in new.nodes.iter().zip(&counterparts) {
        ids.push(match *counterpart {
            Some(was) => link.ids[was as usize]
                .filter(|&id| tree.contains(id))
                .inspect(|&id| update_node(tree, id, old.spec(was), &member.spec)),
            None => add_member(tree, new, &ids),
        });
    }
    new.set_stencils(&new.stencils, tree, |node| ids[node as usize]);
    for (parent, &was) in (0..).zip(&counterparts) {
        let children = new.children(parent);
        let were: Option<Vec<_>> = children.iter().map(|&it| counterparts[it as usize]).collect();
        let z_changes = |&child: &u32| {
            let was = counterparts[child as usize];
            was.is_some_and(|was| old.spec(was).basics.z != new.spec(child).basics.z)
        };
        let old_order = |&node: &u32| (old.spec(node).basics.z, node);
        let is_disturbed = !were.is_some_and(|it| it.is_sorted_by_key(old_order))
            || children.iter().any(z_changes);
        if let Some(parent) = ids[parent as usize].filter(|_| was.is_some() && is_disturbed) {
            put_first(tree, parent, children.iter().filter_map(|&it| ids[it as usize]).collect());
        }
    }
    ids
}

/// The old node that each new one is: the sibling of its name, or the next of those with none.
fn counterparts(old: &Plan, new: &Plan) -> Vec<Option<u32>> {
    let mut unclaimed = FxHashMap::<_, VecDeque<u32>>::default();
    for (node, member) in (0..).zip(&old.nodes).skip(1) {
        unclaimed.entry((member.parent, member.spec.name())).or_default().push_back(node);
    }
    let mut found = vec![Some(0)];
    for member in &new.nodes[1..] {
        let parent = member.parent.and_then(|parent| found[parent as usize]);
        found.push(unclaimed.get_mut(&(parent, member.spec.name())).and_then(VecDeque::pop_front));
    }
    found
}

/// Puts these children in this order, behind the others of their z.
fn put_first(tree: &mut Tree, parent: Id, members: Vec<Id>) {
    let is_member: FxHashSet<_> = members.iter().copied().collect();
    let others = tree.children(parent).into_iter().filter(|child| !is_member.contains(child));
    for child in members.into_iter().chain(others) {
        tree.reorder(child, tree.z(child));
    }
}

fn update_node(tree: &mut Tree, id: Id, old: &Spec, new: &Spec) {
    let edited = new.changes_from(old);
    if edited.is_empty() {
        return;
    }
    let inventory = tree.inventory(id);
    let mut live = Spec::of(tree, id, inventory.basics);
    for Carried { kind, .. } in old.data().iter().chain(new.data()) {
        let carried = inventory.data.iter().find_map(|datum| Carried::of(kind, datum));
        carried.into_iter().for_each(|carried| live.set_datum(carried));
    }
    old.stencil_path().into_iter().for_each(|path| live.set_stencil_path(path));
    let own = live.changes_from(old);
    let is_free = |name: &&str| !own.data.contains(name) && !own.without_data.contains(name);
    let taken = Changes {
        kind: edited.kind && !own.kind,
        fields: FieldSet::chosen_by(|at, _| edited.fields.contains(at) && !own.fields.contains(at)),
        data: edited.data.into_iter().filter(is_free).collect(),
        without_data: edited.without_data.into_iter().filter(is_free).collect(),
    };
    let mut merged = live.clone();
    merged.take(&taken, new);
    apply(tree, id, &merged, &taken);
    let gone = taken.without_data.iter().filter_map(|name| old.datum(name));
    gone.for_each(|carried| tree.remove_data(id, carried.kind.carried_type().0));
}

fn apply(tree: &mut Tree, id: Id, spec: &Spec, changes: &Changes) {
    tree[id] = spec.basics.node;
    tree.lay_out_again(id);
    tree.set_z(id, spec.basics.z);
    tree.set_tag(id, spec.basics.tag);
    tree.set_mask(id, spec.basics.mask);
    if changes.kind {
        tree.replace_look(id, spec.picture());
        spec.show(tree, id);
    } else if spec.is_measured() {
        let measured = spec.kind.as_ref().and_then(|shown| shown.kind.measured_size(tree, id));
        tree[id].content_size = measured.unwrap_or_default();
    }
    let mut now = Spec::of(tree, id, spec.basics);
    if let Some(path) = spec.stencil_path() {
        now.set_stencil_path(path);
    }
    let wrong = FieldSet::chosen_by(|at, field| {
        changes.fields.contains(at) || field.differs(at, spec, &now)
    });
    wrong.iter().for_each(|(at, field)| field.apply(at, spec, tree, id));
    changes.data.iter().filter_map(|name| spec.datum(name)).for_each(|it| it.put(tree, id));
}
