//! From a tree's nodes to a plan, recognising the instances among them.

use super::clip::stencil_of;
use super::data::Registry;
use super::link::{Link, Mark};
use super::plan::{Member, Nested, Plan};
use super::spec::Spec;
use crate::error::Cause;
use crate::tree::{Id, Inventory, Tree};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::iter::successors;

/// A node as one of an instance's: a place in `Plan::nested`, and one in that prefab's plan.
type Membership = (usize, u32);

#[track_caller]
pub(super) fn capture(tree: &Tree, top: Id, registry: &Registry) -> Result<Plan, Cause> {
    let mut capture = Capture::onto(Plan::default(), tree);
    capture.look_around(top);
    capture_waiting(capture, vec![(top, None, None)], registry)
}

/// Captures nodes as the children of a plain group, which lies at `origin` in their parent's space.
pub(super) fn capture_siblings(
    tree: &Tree,
    siblings: &[Id],
    origin: Vec2,
    registry: &Registry,
) -> Result<Plan, Cause> {
    let waiting = siblings.iter().rev().map(|&id| (id, Some(0), None)).collect();
    let mut plan = capture_waiting(Capture::onto(Plan::of_one_group(), tree), waiting, registry)?;
    let tops = plan.nodes.iter_mut().filter(|member| member.parent == Some(0));
    tops.for_each(|top| top.spec.basics.node.position -= origin);
    Ok(plan)
}

/// Each waiting node comes with its parent's place in the plan. The last is taken first.
#[track_caller]
fn capture_waiting(
    mut capture: Capture,
    mut waiting: Vec<(Id, Option<u32>, Option<Membership>)>,
    registry: &Registry,
) -> Result<Plan, Cause> {
    let (tree, mut ids) = (capture.tree, vec![None; capture.plan.nodes.len()]);
    while let Some((id, parent, membership)) = waiting.pop() {
        let node = capture.plan.nodes.len() as u32;
        let (mut spec, outcome) = spec_of(tree, id, registry);
        spec.basics.node.visible &= parent.is_none() || tree.parent(id).is_some();
        ids.push(Some(id));
        capture.plan.nodes.push(Member { parent, spec });
        outcome.map_err(|cause| format!("{}: {cause}", capture.plan.describe(node)))?;
        let membership = membership.or_else(|| capture.begin_instance(id, parent.is_none()));
        if let Some((instance, member)) = membership {
            capture.plan.nested[instance].members[member as usize] = Some(node);
        }
        let (first, mut order) = (waiting.len(), Order::default());
        let streamed = tree.streamed_children(id);
        let is_own = |child: &Id| !tree.is_internal(*child) && !streamed.contains(child);
        for child in tree.children(id).into_iter().filter(is_own) {
            waiting.push((child, Some(node), capture.membership(child, membership, &mut order)));
        }
        // A detached stencil lies in the clipped node's space, as a hidden child would.
        let is_loose =
            |&it: &Id| tree.contains(it) && tree.parent(it).is_none() && it != tree.root();
        if let Some(stencil) = stencil_of(tree, id).filter(is_loose)
            && !successors(Some(node), |&it| capture.plan.parent(it))
                .any(|it| ids[it as usize] == Some(stencil))
        {
            waiting.push((stencil, Some(node), None));
        }
        waiting[first..].reverse();
    }
    name_stencils(&mut capture.plan, tree, &ids)?;
    Ok(capture.plan)
}

/// `ids` is what each of the plan's nodes was captured from.
fn name_stencils(plan: &mut Plan, tree: &Tree, ids: &[Option<Id>]) -> Result<(), String> {
    let stencil_at = |(node, id): (u32, &Option<Id>)| {
        Some((node, stencil_of(tree, (*id)?).filter(|&stencil| tree.contains(stencil))?))
    };
    let clipped: Vec<_> = (0..).zip(ids).filter_map(stencil_at).collect();
    if clipped.is_empty() {
        return Ok(());
    }
    let nodes: FxHashMap<_, u32> = ids.iter().copied().zip(0..).collect();
    for (node, stencil) in clipped {
        // A detached stencil has been copied for each node that it clips.
        let child = plan.children(node).iter().find(|&&it| ids[it as usize] == Some(stencil));
        let &stencil = child.or_else(|| nodes.get(&Some(stencil))).ok_or_else(|| {
            format!("{}: its stencil is not among the nodes that are captured", plan.describe(node))
        })?;
        if stencil != node {
            let path = plan.path_between(node, stencil);
            plan.nodes[node as usize].spec.set_stencil_path(path);
        }
        plan.stencils.push([node, stencil]);
    }
    Ok(())
}

/// The spec is given even with an error, for its name.
fn spec_of(tree: &Tree, id: Id, registry: &Registry) -> (Spec, Result<(), String>) {
    let Inventory { basics, shows_something, data } = tree.inventory(id);
    let mut spec = Spec::of(tree, id, basics);
    if shows_something && spec.kind.is_none() {
        return (spec, Err("it is of a kind that prefabs cannot hold".into()));
    }
    let outcome = data.iter().try_for_each(|datum| {
        registry.capture(datum).map(|it| it.into_iter().for_each(|it| spec.set_datum(it)))
    });
    (spec, outcome)
}

struct Capture<'a> {
    tree: &'a Tree,
    plan: Plan,
    /// For each of the plan's instances, until those within it have been offered.
    links: Vec<Option<Link>>,
    members: FxHashMap<Id, Membership>,
    /// By their roots: instances that came with others, which may be captured apart from those.
    offers: FxHashMap<Id, Link>,
}

/// Among siblings of one z, a file puts an instance's own nodes in their old order and then the
/// others. This follows how far that is so.
#[derive(Default)]
struct Order {
    z: Option<i32>,
    last_member: Option<u32>,
    has_met_another: bool,
}

impl<'a> Capture<'a> {
    fn onto(plan: Plan, tree: &'a Tree) -> Self {
        let (links, members, offers) = Default::default();
        Self { tree, plan, links, members, offers }
    }

    /// The top may lie within an instance, or be one. Either way the prefab is to be a copy of it
    /// rather than a reference, so that it can be saved to the file that it came from.
    #[track_caller]
    fn look_around(&mut self, top: Id) {
        for above in self.tree.ancestors(top).into_iter().chain([top]) {
            Link::on(self.tree, above).into_iter().for_each(|link| self.offer_nested(&link));
        }
        if Mark::on(self.tree, top).is_none()
            && let Some(own) = self.offers.remove(&top)
        {
            self.offer_nested(&own);
        }
    }

    fn offer_nested(&mut self, link: &Link) {
        for nested in link.nested() {
            // Of two that share a root, the outer is offered last, and so stays.
            self.offer_nested(&nested);
            self.offers.extend(nested.ids[0].map(|root| (root, nested)));
        }
    }

    fn begin_instance(&mut self, id: Id, is_top: bool) -> Option<Membership> {
        let own = Link::on(self.tree, id).filter(|_| !is_top);
        let link = own.or_else(|| self.offers.remove(&id))?;
        let instance = self.plan.nested.len();
        let ids = (0..).zip(&link.ids).skip(1);
        self.members.extend(ids.filter_map(|(member, id)| Some(((*id)?, (instance, member)))));
        let (prefab, members) = (link.prefab.clone(), vec![None; link.ids.len()]);
        self.plan.nested.push(Nested { prefab, members });
        self.links.push(Some(link));
        Some((instance, 0))
    }

    /// A node that has been moved from its place is written as one removed and another added.
    fn membership(
        &mut self,
        child: Id,
        parent: Option<Membership>,
        order: &mut Order,
    ) -> Option<Membership> {
        let z = Some(self.tree.z(child));
        if order.z != z {
            *order = Order { z, ..Order::default() };
        }
        let known = self.members.get(&child).copied();
        let in_place = known.filter(|&(instance, member)| {
            let old_parent = self.plan.nested[instance].prefab.plan().parent(member);
            parent == old_parent.map(|old| (instance, old))
                && !order.has_met_another
                && order.last_member < Some(member)
        });
        match (in_place, known) {
            (Some((_, member)), _) => order.last_member = Some(member),
            (None, known) => {
                order.has_met_another = true;
                let link = known.and_then(|(instance, _)| self.links[instance].take());
                link.into_iter().for_each(|link| self.offer_nested(&link));
            }
        }
        in_place
    }
}
