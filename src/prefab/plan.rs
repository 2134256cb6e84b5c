//! All of a prefab's nodes, and the paths that name them.

use super::Prefab;
use super::expand::Weight;
use super::spec::Spec;
use crate::assets::nearest_names;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Nested prefabs are spelt out, so placing is one pass over a list.
#[derive(Default)]
pub(super) struct Plan {
    /// The root is first. A parent comes before its children, and they are in order of arrival.
    pub nodes: Vec<Member>,
    /// The instances of other files that are not themselves within one.
    pub nested: Vec<Nested>,
    /// Each node that is clipped by a stencil, and that stencil.
    pub stencils: Vec<[u32; 2]>,
    outline: OnceLock<Outline>,
    twins: OnceLock<Vec<Option<u32>>>,
}

pub(super) struct Member {
    /// `None` for the root.
    pub parent: Option<u32>,
    pub spec: Spec,
}

pub(super) struct Nested {
    pub prefab: Prefab,
    /// Where each of its nodes is in the outer plan, unless that has removed it.
    pub members: Vec<Option<u32>>,
}

struct Outline {
    /// Each node but the root, by parent, then by z, and then by arrival.
    children: Vec<u32>,
    /// Where each node's children start in that, and where the last's end.
    starts: Vec<u32>,
    /// The first child of each name.
    named: FxHashMap<(u32, String), u32>,
}

impl Plan {
    pub fn of_one_group() -> Self {
        Self { nodes: vec![Member { parent: None, spec: Spec::GROUP }], ..Self::default() }
    }

    pub fn weight(&self) -> Weight {
        Weight::new(self.nodes.len(), self.nested.iter().map(|nested| &nested.prefab))
    }

    #[inline]
    pub fn spec(&self, node: u32) -> &Spec {
        &self.nodes[node as usize].spec
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        self.nodes[node as usize].parent
    }

    /// For each node, the last before it that shows the same texture.
    pub fn twins(&self) -> &[Option<u32>] {
        self.twins.get_or_init(|| {
            let mut last = FxHashMap::default();
            let textures = self.nodes.iter().map(|it| it.spec.picture()?.texture.as_ref());
            (0..)
                .zip(textures)
                .map(|(node, texture)| last.insert(std::ptr::from_ref(texture?.store()), node))
                .collect()
        })
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let mut children: Vec<u32> = (1..self.nodes.len() as u32).collect();
            children.sort_by_key(|&child| (self.parent(child), self.spec(child).basics.z));
            let (mut starts, mut named) = (vec![0; self.nodes.len() + 1], FxHashMap::default());
            for (child, member) in children.iter().map(|&it| (it, &self.nodes[it as usize])) {
                let Some(parent) = member.parent else { continue };
                starts[parent as usize + 1] += 1;
                if let Some(name) = member.spec.name() {
                    named.entry((parent, name.to_owned())).or_insert(child);
                }
            }
            (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
            Outline { children, starts, named }
        })
    }

    pub fn children(&self, node: u32) -> &[u32] {
        let Outline { children, starts, .. } = self.outline();
        &children[starts[node as usize] as usize..starts[node as usize + 1] as usize]
    }

    /// A step is a child's name, or `#` and its place among its siblings.
    fn child(&self, parent: u32, step: &str) -> Option<u32> {
        match step.strip_prefix('#').and_then(|place| place.parse::<usize>().ok()) {
            Some(place) => self.children(parent).get(place).copied(),
            None if matches!(step, "" | ".") => Some(parent),
            None if step == ".." => self.parent(parent),
            None => self.outline().named.get(&(parent, step.to_owned())).copied(),
        }
    }

    pub fn find(&self, path: &str) -> Result<u32, String> {
        self.follow(0, path)
    }

    pub fn follow(&self, from: u32, path: &str) -> Result<u32, String> {
        path.split('/').try_fold(from, |parent, step| {
            self.child(parent, step).ok_or_else(|| {
                let steps: Vec<_> = self.children(parent).iter().map(|&it| self.step(it)).collect();
                let hint = nearest_names(step, steps.iter().map(|step| &**step));
                let above = if parent == 0 { "its root".into() } else { self.describe(parent) };
                format!(
                    "the prefab has no \"{path:.120}\": {above} has no child \"{step:.120}\"{hint}"
                )
            })
        })
    }

    fn step(&self, node: u32) -> Cow<'_, str> {
        let parent = self.parent(node).unwrap_or_default();
        let name = self.spec(node).name().filter(|name| !name.contains('/'));
        match name.filter(|name| self.child(parent, name) == Some(node)) {
            Some(name) => name.into(),
            None => {
                let key = |node: u32| (self.spec(node).basics.z, node);
                format!("#{}", self.children(parent).partition_point(|&it| key(it) < key(node)))
                    .into()
            }
        }
    }

    /// What [`find`](Self::find) finds the node by.
    pub fn path(&self, node: u32) -> String {
        self.path_between(0, node)
    }

    /// What [`follow`](Self::follow) finds `to` by. It is empty from a node to itself.
    pub fn path_between(&self, mut from: u32, mut to: u32) -> String {
        let (mut steps_up, mut steps) = (0, Vec::new());
        // The later of two nodes is not the other's ancestor.
        while from != to {
            if from > to {
                (from, steps_up) = (self.parent(from).unwrap_or_default(), steps_up + 1);
            } else {
                steps.push(self.step(to));
                to = self.parent(to).unwrap_or_default();
            }
        }
        steps.extend(std::iter::repeat_n("..".into(), steps_up));
        steps.reverse();
        steps.join("/")
    }

    /// For an error.
    pub fn describe(&self, node: u32) -> String {
        match self.path(node) {
            path if path.is_empty() => "the top node".into(),
            path => format!("node \"{path:.400}\""),
        }
    }

    /// The names of the nested files that lead to `file`, if any do.
    pub fn way_to(&self, file: &Path) -> Option<String> {
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![(self, String::new())]);
        while let Some((plan, way)) = waiting.pop() {
            for Nested { prefab, .. } in &plan.nested {
                let is_new = seen.insert(Arc::as_ptr(&prefab.0));
                let Some(source) = prefab.0.file.as_ref().filter(|_| is_new) else { continue };
                let way = format!("{way}{}", source.name.display());
                if source.on_disk.as_deref() == Some(file) {
                    return Some(way);
                }
                waiting.push((prefab.plan(), way + " -> "));
            }
        }
        None
    }
}
