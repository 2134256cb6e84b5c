//! Writing a plan as a scene file, with no recursion.

use super::VERSION;
use super::kinds::GROUP;
use super::plan::{Nested, Plan};
use super::reader::Dialect;
use super::settings::NAME;
use super::spec::{Changes, Spec};
use super::writer::{LINE_WIDTH, Writer};
use crate::assets::{Namer, check_file_size};
use crate::error::Cause;
use rustc_hash::FxHashMap;

const INDENT: &str = "    ";
/// Deeper lines are indented no further, or a long chain's file would grow with its square.
const MOST_INDENTS: usize = 32;

pub(super) fn print(plan: &Plan, namer: &Namer) -> Result<String, Cause> {
    let mut printer = Printer {
        plan,
        writer: Writer::new(namer),
        instances: plan.nested.iter().filter_map(|it| Some((it.members[0]?, it))).collect(),
        is_inherited: vec![false; plan.nodes.len()],
        text: format!("Scene(\n{INDENT}version: {VERSION},"),
        waiting: vec![(1, Item::Root)],
    };
    for &member in plan.nested.iter().flat_map(|nested| nested.members[1..].iter().flatten()) {
        printer.is_inherited[member as usize] = true;
    }
    while let Some((depth, item)) = printer.waiting.pop() {
        printer.print(depth, item)?;
        check_file_size(printer.text.len() as u64)?;
    }
    Ok(printer.text + "\n)\n")
}

struct Printer<'a> {
    plan: &'a Plan,
    writer: Writer<'a>,
    /// By their roots.
    instances: FxHashMap<u32, &'a Nested>,
    /// Whether a node comes with an instance, and so is not listed as a child.
    is_inherited: Vec<bool>,
    text: String,
    /// The next is last.
    waiting: Vec<(usize, Item<'a>)>,
}

enum Item<'a> {
    Root,
    Child(u32),
    Override { instance: &'a Nested, member: u32, changes: Changes },
    Line(&'static str),
}

impl<'a> Printer<'a> {
    fn print(&mut self, depth: usize, item: Item<'a>) -> Result<(), Cause> {
        new_line(&mut self.text, depth);
        self.writer.clear();
        match item {
            Item::Line(line) => self.text += line,
            Item::Root => {
                self.text += "root: ";
                self.node(depth, 0)?;
            }
            Item::Child(node) => self.node(depth, node)?,
            Item::Override { instance, member, changes } => {
                self.text += &ron::to_string(&instance.prefab.plan().path(member))?;
                self.text += ": ";
                match instance.members[member as usize] {
                    Some(node) => self.body(depth, node, None, &changes)?,
                    None => self.text += "(removed: true),",
                }
            }
        }
        Ok(())
    }

    fn node(&mut self, depth: usize, node: u32) -> Result<(), Cause> {
        let (instance, group) = (self.instances.get(&node).copied(), Spec::GROUP);
        let base = instance.map_or(&group, |instance| instance.prefab.plan().spec(0));
        self.body(depth, node, instance, &self.plan.spec(node).changes_from(base))
    }

    fn body(
        &mut self,
        depth: usize,
        node: u32,
        instance: Option<&'a Nested>,
        changes: &Changes,
    ) -> Result<(), Cause> {
        write_fields(&mut self.writer, self.plan.spec(node), instance, changes)
            .map_err(|cause| format!("{}: {cause}", self.plan.describe(node)))?;
        let overrides = instance.map_or(Vec::new(), |instance| self.overrides(instance));
        let children: Vec<_> = self.own_children(node).map(Item::Child).collect();
        let Writer { text: all_fields, .. } = &self.writer;
        let width = (depth.min(MOST_INDENTS) * INDENT.len() + all_fields.len())
            + 2 * self.writer.fields().len();
        self.text.push('(');
        if overrides.is_empty()
            && children.is_empty()
            && (width < LINE_WIDTH || all_fields.is_empty())
            && !all_fields.contains('\n')
        {
            for (index, field) in self.writer.fields().enumerate() {
                self.text.extend([if index == 0 { "" } else { ", " }, field]);
            }
            self.text += "),";
            return Ok(());
        }
        for field in self.writer.fields() {
            for line in field.split('\n') {
                new_line(&mut self.text, depth + 1);
                self.text += line;
            }
            self.text.push(',');
        }
        self.waiting.push((depth, Item::Line("),")));
        self.wait_for(depth + 1, ["children: [", "],"], children);
        self.wait_for(depth + 1, ["overrides: {", "},"], overrides);
        Ok(())
    }

    fn wait_for(
        &mut self,
        depth: usize,
        [opener, closer]: [&'static str; 2],
        items: Vec<Item<'a>>,
    ) {
        if !items.is_empty() {
            self.waiting.push((depth, Item::Line(closer)));
            self.waiting.extend(items.into_iter().rev().map(|item| (depth + 1, item)));
            self.waiting.push((depth, Item::Line(opener)));
        }
    }

    fn own_children(&self, node: u32) -> impl Iterator<Item = u32> {
        self.plan.children(node).iter().copied().filter(|&it| !self.is_inherited[it as usize])
    }

    fn overrides(&self, instance: &'a Nested) -> Vec<Item<'a>> {
        let inner = instance.prefab.plan();
        let overriding = |member: u32| {
            instance.members[inner.parent(member)? as usize]?;
            let node = instance.members[member as usize];
            let changes = node.map(|node| self.plan.spec(node).changes_from(inner.spec(member)));
            let changes = changes.unwrap_or_default();
            let is_as_it_was =
                |node| changes.is_empty() && self.own_children(node).next().is_none();
            (!node.is_some_and(is_as_it_was)).then_some(Item::Override {
                instance,
                member,
                changes,
            })
        };
        (1..inner.nodes.len() as u32).filter_map(overriding).collect()
    }
}

fn new_line(text: &mut String, depth: usize) {
    text.push('\n');
    text.extend(std::iter::repeat_n(INDENT, depth.min(MOST_INDENTS)));
}

fn write_fields(
    writer: &mut Writer,
    spec: &Spec,
    instance: Option<&Nested>,
    changes: &Changes,
) -> Result<(), Cause> {
    let write_settings = |writer: &mut Writer, is_name: bool| {
        let mut fields = changes.fields.iter().filter(|&(at, _)| (at == NAME) == is_name);
        fields.try_for_each(|(at, field)| field.write(at, spec, writer.field(field.name())))
    };
    write_settings(writer, true)?;
    if let Some(file) = instance.and_then(|instance| instance.prefab.file()) {
        let name = writer.namer.name(file);
        writer.field("prefab").plain(&name, Dialect::BuiltIn)?;
    }
    match &spec.kind {
        Some(shown) if changes.kind => shown.kind.write(writer.field("kind"))?,
        None if changes.kind => writer.field("kind").text += GROUP,
        _ => {}
    }
    write_settings(writer, false)?;
    if !changes.data.is_empty() {
        writer.field("data").text.push('{');
        for (index, carried) in changes.data.iter().filter_map(|it| spec.datum(it)).enumerate() {
            writer.text += if index == 0 { "" } else { ", " };
            writer.plain(&carried.name(), Dialect::BuiltIn)?;
            writer.text += ": ";
            carried.write(writer)?;
        }
        writer.text.push('}');
    }
    if !changes.without_data.is_empty() {
        writer.field("without_data").plain(&changes.without_data, Dialect::BuiltIn)?;
    }
    Ok(())
}
