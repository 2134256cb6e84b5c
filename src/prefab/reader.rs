//! A scene file's text, a token or a value at a time.
//!
//! The `ron` crate reads each value. The brackets around nodes are followed here, because through
//! serde each level of a tree would take a level of the stack.

use crate::assets::{Loader, Storable, nearest_names};
use crate::error::Cause;
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::fmt::Display;

/// Which of RON's extensions a value is written with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    BuiltIn,
    /// Without the one that some of serde's ways with enums do not survive.
    Game,
}

impl Dialect {
    pub fn options(self) -> ron::Options {
        ron::Options::default().with_default_extension(match self {
            Self::BuiltIn => Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES,
            Self::Game => Extensions::IMPLICIT_SOME,
        })
    }
}

pub(super) struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// Where the last token or value began.
    token: usize,
    /// A place whose line is known, and that line.
    counted: (usize, usize),
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, token: 0, counted: (0, 1) }
    }

    /// The line of the last token. It takes time only for the text since the last call.
    pub fn line(&mut self) -> usize {
        let (from, line) = self.counted;
        self.counted = (self.token, line + self.text[from..self.token].matches('\n').count());
        self.counted.1
    }

    /// Adds the place of the last token to a cause.
    pub fn error(&self, cause: impl Display) -> Cause {
        error_after(&self.text[..self.token], cause)
    }

    pub fn unknown<'b>(
        &self,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'b str>,
    ) -> Cause {
        self.error(format!("there is no {what} \"{name:.120}\"{}", nearest_names(name, known)))
    }

    fn expected(&self, what: impl Display) -> Cause {
        self.error(match self.rest().chars().next() {
            Some(found) => format!("expected {what}, not `{}`", found.escape_debug()),
            None => format!("expected {what}, but the file ends"),
        })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_to_token(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
        // Comments, and attributes such as `#![enable(..)]`.
        if self.rest().starts_with(['/', '#'])
            && let Ok(skipped) = ron::Deserializer::from_str(self.rest())
        {
            self.at = self.text.len() - skipped.remainder().len();
        }
        self.token = self.at;
    }

    pub fn is_next(&mut self, token: char) -> bool {
        self.skip_to_token();
        self.rest().starts_with(token)
    }

    pub fn eat(&mut self, token: char) -> bool {
        let is_next = self.is_next(token);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, token: char) -> Result<(), Cause> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(format_args!("`{token}`"))) }
    }

    /// Goes on from an item of a list that `closer` ends.
    pub fn end_item(&mut self, closer: char) -> Result<(), Cause> {
        let end_of_item = self.at;
        if self.eat(',') || self.is_next(closer) {
            return Ok(());
        }
        self.token = end_of_item;
        Err(self.expected(format_args!("`,` or `{closer}`")))
    }

    /// Lets `item` read each item between the brackets.
    pub fn items(
        &mut self,
        [opener, closer]: [char; 2],
        mut item: impl FnMut(&mut Self) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        self.expect(opener)?;
        while !self.eat(closer) {
            item(self)?;
            self.end_item(closer)?;
        }
        Ok(())
    }

    /// The text of each field of a struct, with its name.
    pub fn fields(&mut self) -> Result<Vec<&'a str>, Cause> {
        let mut fields = Vec::new();
        self.items(['(', ')'], |reader| {
            let start = reader.token;
            reader.identifier("a field")?;
            reader.expect(':')?;
            reader.value::<IgnoredAny>(Dialect::Game)?;
            fields.push(&reader.text[start..reader.at]);
            Ok(())
        })?;
        Ok(fields)
    }

    pub fn end(&mut self) -> Result<(), Cause> {
        self.skip_to_token();
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected("the end of the file")) }
    }

    pub fn identifier(&mut self, what: &str) -> Result<&'a str, Cause> {
        self.skip_to_token();
        let mut words = self.rest().split(|it: char| !it.is_alphanumeric() && it != '_');
        let word =
            words.next().filter(|word| !word.is_empty()).ok_or_else(|| self.expected(what))?;
        self.at += word.len();
        Ok(word)
    }

    pub fn value<T: DeserializeOwned>(&mut self, dialect: Dialect) -> Result<T, Cause> {
        self.skip_to_token();
        let from = ron::Deserializer::from_str_with_options(self.rest(), &dialect.options());
        let mut from = from.map_err(|error| self.error(uncapitalised(&error.code)))?;
        let value = T::deserialize(&mut from);
        self.at = self.text.len() - from.remainder().len();
        value.map_err(|error| error_after(&self.text[..self.at], uncapitalised(&error)))
    }

    pub fn stored<T: Storable>(&mut self, loader: &Loader, dialect: Dialect) -> Result<T, Cause> {
        T::read(self.value(dialect)?, loader).map_err(|cause| self.error(cause))
    }

    /// The fields after a name, whose brackets may be left out if there are none.
    pub fn arguments<T: Storable>(&mut self, loader: &Loader) -> Result<T, Cause> {
        let (name, end_of_name) = (self.token, self.at);
        if self.is_next('(') {
            return self.stored(loader, Dialect::BuiltIn);
        }
        (self.token, self.at) = (name, end_of_name);
        let nothing = Dialect::BuiltIn.options().from_str("()");
        let written = nothing.map_err(|error| self.error(uncapitalised(&error.code)))?;
        T::read(written, loader).map_err(|cause| self.error(cause))
    }
}

/// Adds to a cause the place at which `before` ends.
pub(super) fn error_after(before: &str, cause: impl Display) -> Cause {
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
    format!("line {line}, column {column}: {cause}").into()
}

pub(super) fn uncapitalised(error: &ron::Error) -> String {
    let mut text = error.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    text
}
