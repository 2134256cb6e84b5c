//! Values as the text of a scene file.

use super::reader::{Dialect, Reader, uncapitalised};
use crate::assets::{Namer, Storable};
use crate::error::Cause;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What is longer than this is spread over several lines.
pub(super) const LINE_WIDTH: usize = 100;
/// How many levels of it are: enough for a mesh's vertices to have a line each.
const SPREAD_LEVELS: usize = 2;

/// The fields of one node, not yet indented.
pub(super) struct Writer<'a> {
    pub text: String,
    pub namer: &'a Namer,
    /// Where each field starts in `text`.
    starts: Vec<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(namer: &'a Namer) -> Self {
        Self { text: String::new(), namer, starts: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.starts.clear();
    }

    pub fn field(&mut self, name: &str) -> &mut Self {
        self.starts.push(self.text.len());
        self.text.extend([name, ": "]);
        self
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = &str> {
        let end_of = |index: usize| self.starts.get(index + 1).copied().unwrap_or(self.text.len());
        self.starts.iter().enumerate().map(move |(index, &start)| &self.text[start..end_of(index)])
    }

    pub fn value<T: Storable>(&mut self, value: &T, dialect: Dialect) -> Result<(), Cause> {
        let start = self.text.len();
        self.plain(&value.write(self.namer)?, dialect)?;
        if T::IS_SPARSE && self.text[start..].starts_with('(') {
            self.leave_out_defaults::<T::Written>(start, dialect)?;
        }
        // A game's type may write what it cannot read, and that is better known now than later.
        if dialect == Dialect::Game {
            dialect.options().from_str::<T::Written>(&self.text[start..]).map_err(|error| {
                format!("what it writes cannot be read back: {}", uncapitalised(&error.code))
            })?;
        }
        Ok(())
    }

    /// Of the struct that has been written from `start` on.
    fn leave_out_defaults<T>(&mut self, start: usize, dialect: Dialect) -> Result<(), Cause>
    where
        T: Serialize + DeserializeOwned,
    {
        let full = self.text.split_off(start);
        let on_one_line = |text: &str| -> Result<String, Cause> {
            let value = dialect.options().from_str::<T>(text)?;
            Ok(dialect.options().to_string_pretty(&value, layout(0))?)
        };
        let (full, default) = (on_one_line(&full)?, on_one_line("()")?);
        let (mut fields, defaults) =
            (Reader::new(&full).fields()?, Reader::new(&default).fields()?);
        fields.retain(|field| !defaults.contains(field));
        self.text.extend(["(", &fields.join(", "), ")"]);
        Ok(())
    }

    /// A name and the fields of a struct, whose brackets are left out if there are none.
    pub fn named_value<T: Storable>(
        &mut self,
        name: &str,
        value: &T,
        dialect: Dialect,
    ) -> Result<(), Cause> {
        self.text += name;
        let start = self.text.len();
        self.value(value, dialect)?;
        if self.text[start..] == *"()" {
            self.text.truncate(start);
        }
        Ok(())
    }

    pub fn plain(&mut self, value: &impl Serialize, dialect: Dialect) -> Result<(), Cause> {
        let start = self.text.len();
        for levels in [0, SPREAD_LEVELS] {
            self.text.truncate(start);
            let written = dialect.options().to_writer_pretty(&mut self.text, value, layout(levels));
            written.map_err(|error| uncapitalised(&error))?;
            if self.text.len() - start <= LINE_WIDTH {
                break;
            }
        }
        Ok(())
    }
}

fn layout(spread_levels: usize) -> PrettyConfig {
    PrettyConfig::new().new_line("\n").depth_limit(spread_levels)
}
