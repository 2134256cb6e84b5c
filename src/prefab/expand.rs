//! From a file as it was read to a plan, with its instances spelt out and overridden.

use super::plan::{Member, Nested, Plan};
use super::spec::{Changes, Spec};
use super::{MAX_PREFAB_NODES, Prefab};
use crate::Error;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Each nested file is spelt out by itself too, so many thin wrappers could multiply the memory.
const MAX_NODES_IN_ALL_FILES: usize = 3 * MAX_PREFAB_NODES;

/// What is between each pair of a node's or an override's brackets, in the order of the file.
#[derive(Default)]
pub(super) struct Draft {
    pub entries: Vec<Entry>,
    /// The entries that give a stencil, with their lines.
    pub stencil_lines: Vec<(u32, usize)>,
}

pub(super) struct Entry {
    pub parent: Option<u32>,
    pub spec: Spec,
    /// `None` for a node that is all there.
    pub patch: Option<Box<Patch>>,
}

pub(super) struct Patch {
    pub target: Target,
    pub changes: Changes,
    pub line: usize,
}

pub(super) enum Target {
    /// The root of a new instance.
    Instance(Prefab),
    /// A node within the instance that the parent entry is.
    Within { path: String, is_removed: bool },
}

/// What expanding will take, known before it is done.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    nodes: usize,
    in_all_files: usize,
}

impl Weight {
    pub fn new<'a>(nodes: usize, nested: impl Iterator<Item = &'a Prefab>) -> Self {
        let mut seen = FxHashSet::default();
        let distinct = nested.filter(|prefab| seen.insert(Arc::as_ptr(&prefab.0)));
        let weights = distinct.map(|prefab| prefab.0.weight.in_all_files);
        Self { nodes, in_all_files: weights.fold(nodes, usize::saturating_add) }
    }

    pub fn check(self) -> Result<(), String> {
        let (count, limit, counting) = match self {
            Self { nodes, .. } if nodes > MAX_PREFAB_NODES => {
                (nodes, MAX_PREFAB_NODES, "with those of its prefabs")
            }
            Self { in_all_files, .. } => {
                (in_all_files, MAX_NODES_IN_ALL_FILES, "counted again in each file that nests them")
            }
        };
        if count > limit {
            return Err(format!("it has {count} nodes, {counting}, but may have at most {limit}"));
        }
        Ok(())
    }
}

impl Entry {
    fn target(&self) -> Option<&Target> {
        self.patch.as_ref().map(|patch| &patch.target)
    }

    fn prefab(&self) -> Option<&Prefab> {
        match self.target()? {
            Target::Instance(prefab) => Some(prefab),
            Target::Within { .. } => None,
        }
    }
}

impl Draft {
    pub fn weight(&self) -> Weight {
        let nodes = self.entries.iter().map(|entry| match entry.prefab() {
            Some(prefab) => prefab.0.weight.nodes,
            None => usize::from(entry.patch.is_none()),
        });
        Weight::new(
            nodes.fold(0, usize::saturating_add),
            self.entries.iter().filter_map(Entry::prefab),
        )
    }

    pub fn expand(self) -> Result<Plan, String> {
        let (mut plan, mut removed) = (Plan::default(), Vec::new());
        plan.nodes.reserve_exact(self.weight().nodes);
        // The node that each entry stands for.
        let mut places: Vec<u32> = Vec::with_capacity(self.entries.len());
        for Entry { parent, spec, patch } in self.entries {
            let parent = parent.map(|entry| places[entry as usize]);
            let Some(patch) = patch else {
                places.push(plan.nodes.len() as u32);
                plan.nodes.push(Member { parent, spec });
                continue;
            };
            let place = match patch.target {
                Target::Instance(prefab) => add_instance(&mut plan, parent, prefab),
                Target::Within { path, is_removed } => find_within(&plan, parent, &path)
                    .inspect(|&place| removed.extend(is_removed.then_some(place))),
            };
            let place = place.map_err(|cause| format!("line {}: {cause}", patch.line))?;
            plan.nodes[place as usize].spec.take(&patch.changes, &spec);
            places.push(place);
        }
        let moves = (!removed.is_empty()).then(|| remove(&mut plan, &removed));
        plan.find_stencils().map_err(|(node, cause)| {
            let is_it = |&&(entry, _): &&(u32, usize)| {
                let place = places[entry as usize];
                moves.as_ref().map_or(Some(place), |moves| moves[place as usize]) == Some(node)
            };
            let line = self.stencil_lines.iter().rfind(is_it).map(|it| format!("line {}: ", it.1));
            format!("{}the stencil of {}: {cause}", line.unwrap_or_default(), plan.describe(node))
        })?;
        Ok(plan)
    }
}

fn add_instance(plan: &mut Plan, parent: Option<u32>, prefab: Prefab) -> Result<u32, String> {
    let named = |cause| Error::load(prefab.file().unwrap_or("".as_ref()), cause).to_string();
    let (inner, root) = (prefab.expanded().map_err(named)?, plan.nodes.len() as u32);
    plan.nodes.extend(inner.nodes.iter().map(|member| Member {
        parent: member.parent.map(|within| root + within).or(parent),
        spec: member.spec.clone(),
    }));
    let members = (root..plan.nodes.len() as u32).map(Some).collect();
    plan.nested.push(Nested { prefab, members });
    Ok(root)
}

fn find_within(plan: &Plan, root: Option<u32>, path: &str) -> Result<u32, String> {
    let found = plan.nested.binary_search_by_key(&root, |nested| nested.members[0]);
    let nested = &plan.nested[found.map_err(|_| "only an instance can have `overrides`")?];
    let member = Some(nested.prefab.plan().find(path)?).filter(|&member| member != 0);
    let place = member.and_then(|member| nested.members[member as usize]);
    place.ok_or_else(|| "to override an instance's root, give the fields beside `prefab`".into())
}

/// Takes nodes out, with all that is under them, and returns where each old one now is.
fn remove(plan: &mut Plan, removed: &[u32]) -> Vec<Option<u32>> {
    let mut places = vec![Some(0); plan.nodes.len()];
    removed.iter().for_each(|&node| places[node as usize] = None);
    let (mut old, mut kept) = (0, 0);
    plan.nodes.retain_mut(|member| {
        let parent = member.parent.map(|parent| places[parent as usize]);
        let stays = places[old].is_some() && parent != Some(None);
        (member.parent, places[old]) = (parent.flatten(), stays.then_some(kept));
        (old, kept) = (old + 1, kept + u32::from(stays));
        stays
    });
    plan.nested.retain_mut(|Nested { members, .. }| {
        members.iter_mut().for_each(|member| *member = member.and_then(|old| places[old as usize]));
        members[0].is_some()
    });
    places
}
