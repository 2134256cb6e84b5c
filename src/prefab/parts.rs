//! A prefab as the children of its root, which a stream places one at a time.

use super::Prefab;
use super::link::Link;
use super::place::create;
use super::plan::Nested;
use crate::tree::{Id, Node, Tree};
use std::sync::Arc;

/// A child of a prefab's root with its descendants, or else the whole prefab.
pub(super) struct Part {
    prefab: Prefab,
    /// For each node of the plan, its place in its own part. `None` for the whole.
    places: Option<Arc<Vec<u32>>>,
    nodes: Vec<u32>,
    /// The plan's instances that lie in this part.
    nested: Vec<usize>,
    /// And its stencils.
    stencils: Vec<[u32; 2]>,
}

impl Prefab {
    /// A root that is more than a holder of its children is not taken apart.
    pub(super) fn parts(&self) -> Vec<Part> {
        let (plan, root) = (self.plan(), self.plan().spec(0));
        let part = || Part {
            prefab: self.clone(),
            places: None,
            nodes: vec![],
            nested: vec![],
            stencils: vec![],
        };
        let is_holder = root.kind.is_none()
            && !root.has_extras()
            && root.basics.z == 0
            && Node { content_size: Node::GROUP.content_size, ..root.basics.node } == Node::GROUP;
        if !is_holder {
            return vec![part()];
        }
        let (mut parts, mut owners, mut places) = (Vec::new(), vec![0], vec![0]);
        for (node, member) in (0..).zip(&plan.nodes).skip(1) {
            let owner = member.parent.filter(|&parent| parent != 0).map(|it| owners[it as usize]);
            let owner = owner.unwrap_or_else(|| {
                parts.push(part());
                parts.len() - 1
            });
            owners.push(owner);
            places.push(parts[owner].nodes.len() as u32);
            parts[owner].nodes.push(node);
        }
        for (instance, Nested { members, .. }) in plan.nested.iter().enumerate() {
            if let Some(top @ 1..) = members[0] {
                parts[owners[top as usize]].nested.push(instance);
            }
        }
        for &pair in &plan.stencils {
            let [clipped, stencil] = pair.map(|node| (node != 0).then(|| owners[node as usize]));
            match clipped.filter(|_| clipped == stencil) {
                Some(owner) => parts[owner].stencils.push(pair),
                None => return vec![part()],
            }
        }
        let places = Arc::new(places);
        parts.iter_mut().for_each(|part| part.places = Some(places.clone()));
        parts
    }
}

impl Part {
    /// Makes its nodes, and returns the top one, detached.
    pub fn create(&self, tree: &mut Tree) -> Id {
        let Some(places) = &self.places else { return tree.create(&self.prefab) };
        let (plan, mut ids) = (self.prefab.plan(), Vec::with_capacity(self.nodes.len()));
        for &node in &self.nodes {
            let id = create(tree, plan.spec(node));
            if let Some(parent @ 1..) = plan.parent(node) {
                tree.attach_new(ids[places[parent as usize] as usize], id);
            }
            ids.push(id);
        }
        plan.set_stencils(&self.stencils, tree, |node| Some(ids[places[node as usize] as usize]));
        for Nested { prefab, members } in self.nested.iter().map(|&at| &plan.nested[at]) {
            let id_of = |member: &Option<u32>| Some(ids[places[(*member)? as usize] as usize]);
            Link { prefab: prefab.clone(), ids: members.iter().map(id_of).collect() }
                .leave_in(tree);
        }
        ids[0]
    }
}
