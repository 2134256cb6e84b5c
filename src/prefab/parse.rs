//! Reading a scene file into a draft, with no recursion.

use super::VERSION;
use super::data::{Carried, Registry};
use super::expand::{Draft, Entry, Patch, Target};
use super::kinds::read_kind;
use super::reader::{Dialect, Reader, error_after};
use super::settings::SETTINGS;
use super::spec::{Changes, Spec};
use crate::assets::{AssetFile, Loader};
use crate::error::Cause;
use serde::de::IgnoredAny;
use std::borrow::Cow;

/// The fields of a node that are not among the `SETTINGS`.
const STRUCTURE: [&str; 7] =
    ["kind", "prefab", "data", "without_data", "removed", "overrides", "children"];

pub(super) fn parse(file: &AssetFile) -> Result<Draft, Cause> {
    let text = text_of(file)?;
    let mut parser = Parser {
        reader: Reader::new(&text),
        loader: &Loader::new(file),
        registry: &file.registry(),
        draft: Draft::default(),
        open: Vec::new(),
    };
    parser.scene()?;
    Ok(parser.draft)
}

/// A large scene is past the limit on other text, and a label must not be quietly garbled.
fn text_of<'a>(file: &'a AssetFile) -> Result<Cow<'a, str>, Cause> {
    match file.bytes() {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => file.text(),
        [0xef, 0xbb, 0xbf, bytes @ ..] | bytes => {
            str::from_utf8(bytes).map(Cow::from).map_err(|at| {
                let before = String::from_utf8_lossy(&bytes[..at.valid_up_to()]);
                error_after(&before, "this is not UTF-8; save the file in that encoding")
            })
        }
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    loader: &'a Loader<'a>,
    registry: &'a Registry,
    draft: Draft,
    /// The nodes and overrides whose closing brackets are still to come.
    open: Vec<Open>,
}

struct Open {
    entry: u32,
    line: usize,
    inside: Inside,
    changes: Changes,
    target: Option<Target>,
    /// Which of `STRUCTURE` it has had.
    seen: [bool; STRUCTURE.len()],
}

#[derive(Clone, Copy)]
enum Inside {
    Fields,
    Children,
    Overrides,
}

impl Inside {
    fn closer(self) -> char {
        match self {
            Self::Fields => ')',
            Self::Children => ']',
            Self::Overrides => '}',
        }
    }
}

impl Open {
    fn has(&self, field: &str) -> bool {
        STRUCTURE.iter().zip(self.seen).any(|(&name, is_seen)| is_seen && name == field)
    }
}

impl Parser<'_> {
    fn scene(&mut self) -> Result<(), Cause> {
        const START: &str = "a scene file, which begins with `Scene(`";
        if !self.reader.is_next('(') && self.reader.identifier(START)? != "Scene" {
            return Err(self.reader.error(format_args!("expected {START}")));
        }
        self.reader.expect('(')?;
        let (mut has_version, mut has_root) = (false, false);
        while !self.reader.eat(')') {
            let field = self.reader.identifier("a field or `)`")?;
            let seen = match field {
                "version" => &mut has_version,
                "root" => &mut has_root,
                _ => {
                    return Err(self.reader.unknown(
                        "field",
                        field,
                        ["version", "root"].into_iter(),
                    ));
                }
            };
            self.begin_value(field, std::mem::replace(seen, true))?;
            if field == "root" {
                self.root()?
            } else {
                self.version()?
            }
            self.reader.end_item(')')?;
        }
        match (has_version, has_root) {
            (false, _) => Err(self.reader.error(format!("it lacks `version: {VERSION}`"))),
            (_, false) => Err(self.reader.error("it lacks a `root`")),
            _ => self.reader.end(),
        }
    }

    fn begin_value(&mut self, field: &str, is_repeated: bool) -> Result<(), Cause> {
        if is_repeated {
            return Err(self.reader.error(format!("`{field}` is given twice")));
        }
        self.reader.expect(':')
    }

    fn version(&mut self) -> Result<(), Cause> {
        match self.reader.value::<u32>(Dialect::BuiltIn)? {
            0 => Err(self.reader.error("there is no version 0")),
            1..=VERSION => Ok(()),
            newer => Err(self.reader.error(format!(
                "it is of version {newer}, but this release of nucifera reads only up to version \
                 {VERSION}"
            ))),
        }
    }

    fn root(&mut self) -> Result<(), Cause> {
        self.begin(None, None)?;
        while let Some(mut open) = self.open.pop() {
            let (entry, inside) = (open.entry, open.inside);
            if self.reader.eat(inside.closer()) {
                match inside {
                    Inside::Fields => self.finish(open)?,
                    _ => self.open.push(Open { inside: Inside::Fields, ..open }),
                }
                if let Some(outer) = self.open.last() {
                    self.reader.end_item(outer.inside.closer())?;
                }
            } else if let Inside::Fields = inside {
                self.field(&mut open)?;
                self.open.push(open);
            } else {
                self.open.push(open);
                let target =
                    matches!(inside, Inside::Overrides).then(|| self.path()).transpose()?;
                self.begin(Some(entry), target)?;
            }
        }
        Ok(())
    }

    fn path(&mut self) -> Result<Target, Cause> {
        let path = self.reader.value(Dialect::BuiltIn)?;
        self.reader.expect(':').map(|()| Target::Within { path, is_removed: false })
    }

    fn begin(&mut self, parent: Option<u32>, target: Option<Target>) -> Result<(), Cause> {
        self.reader.expect('(')?;
        let (entry, line) = (self.draft.entries.len() as u32, self.reader.line());
        if entry as usize == super::MAX_PREFAB_NODES {
            return Err(self.reader.error(format!("a scene file may have at most {entry} nodes")));
        }
        self.draft.entries.push(Entry { parent, spec: Spec::GROUP, patch: None });
        let (changes, seen) = Default::default();
        self.open.push(Open { entry, line, inside: Inside::Fields, changes, target, seen });
        Ok(())
    }

    fn finish(&mut self, open: Open) -> Result<(), Cause> {
        if self.draft.entries[open.entry as usize].spec.stencil_path().is_some() {
            self.draft.stencil_lines.push((open.entry, open.line));
        }
        let misplaced = |cause: &str| Err(format!("line {}: {cause}", open.line).into());
        match open.target {
            Some(Target::Within { is_removed: true, .. })
                if !open.changes.is_empty() || open.has("children") =>
            {
                misplaced("a node that is `removed` can have no other field")
            }
            Some(Target::Within { .. }) | None if open.has("overrides") => {
                misplaced("only a node with a `prefab` can have `overrides`")
            }
            None if open.has("without_data") => {
                misplaced("only an instance or an override can have `without_data`")
            }
            None => Ok(()),
            Some(target) => {
                let patch = Patch { target, changes: open.changes, line: open.line };
                self.draft.entries[open.entry as usize].patch = Some(Box::new(patch));
                Ok(())
            }
        }
    }

    fn field(&mut self, open: &mut Open) -> Result<(), Cause> {
        let field = self.reader.identifier("a field or `)`")?;
        if let Some(at) = STRUCTURE.iter().position(|&name| name == field) {
            self.begin_value(field, std::mem::replace(&mut open.seen[at], true))?;
            self.structure(field, open)?;
        } else if let Some(at) = SETTINGS.iter().position(|setting| setting.name() == field) {
            self.begin_value(field, open.changes.fields.contains(at))?;
            open.changes.fields.insert(at);
            let spec = &mut self.draft.entries[open.entry as usize].spec;
            SETTINGS[at].read(at, spec, &mut self.reader, self.loader)?;
        } else {
            let known = SETTINGS.iter().map(|setting| setting.name()).chain(STRUCTURE);
            return Err(self.reader.unknown("field", field, known));
        }
        if let Inside::Fields = open.inside { self.reader.end_item(')') } else { Ok(()) }
    }

    fn structure(&mut self, field: &str, open: &mut Open) -> Result<(), Cause> {
        let Self { reader, loader, registry, draft, .. } = self;
        let (spec, changes) = (&mut draft.entries[open.entry as usize].spec, &mut open.changes);
        match (field, &mut open.target) {
            ("kind", _) => {
                spec.set_kind(read_kind(reader, loader)?, changes.fields);
                changes.kind = true;
            }
            ("prefab", target @ None) => {
                let prefab = loader.load(&reader.value::<String>(Dialect::BuiltIn)?);
                *target = Some(Target::Instance(prefab.map_err(|error| reader.error(error))?));
            }
            ("removed", Some(Target::Within { is_removed, .. })) => {
                *is_removed = reader.value(Dialect::BuiltIn)?;
            }
            ("data", _) => reader.items(['{', '}'], |reader| {
                let Some(kind) = registry.read_type(reader)? else {
                    reader.expect(':')?;
                    return reader.value::<IgnoredAny>(Dialect::Game).map(drop);
                };
                if changes.data.contains(&kind.name()) {
                    return Err(reader.error(format!("\"{}\" is given twice", kind.name())));
                }
                changes.data.push(kind.name());
                reader.expect(':')?;
                Carried::read(kind, reader, loader).map(|carried| spec.set_datum(carried))
            })?,
            ("without_data", _) => reader.items(['[', ']'], |reader| {
                registry
                    .read_type(reader)
                    .map(|kind| changes.without_data.extend(kind.map(|it| it.name())))
            })?,
            ("children", _) => open.inside = reader.expect('[').map(|()| Inside::Children)?,
            ("overrides", _) => open.inside = reader.expect('{').map(|()| Inside::Overrides)?,
            ("removed", _) => return Err(reader.error("only an override can be `removed`")),
            _ => return Err(reader.error("an override cannot have a `prefab`; add it as a child")),
        }
        Ok(())
    }
}
