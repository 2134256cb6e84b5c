mod editing;
mod line;
mod view;

use super::control::widget;
use crate::{CallbackId, Ctx, Id, Scene};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
pub(super) use view::FieldView;

/// One line of text that the player edits, with a selection, the clipboard, undo and input methods.
/// While it has the focus, the game hears no key but the function keys.
///
/// ```
/// use nucifera::prelude::*;
///
/// fn ask(cx: &mut Ctx<()>) {
///     let name = cx.tree.add(cx.tree.root(), TextField::new("").placeholder("Name").at(400.0, 300.0));
///     cx.on_submit(name, |_, _, text| println!("Hello, {text}"));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "EditBox", alias = "TextFieldTTF")]
#[non_exhaustive]
pub struct TextField {
    /// Setting it sends no [`TextChanged`], and puts the caret at its end.
    pub text: String,
    /// What is shown, dimly, while the text is empty.
    pub placeholder: String,
    /// The most grapheme clusters that the player can enter; at first 4096.
    pub max_length: usize,
    /// Whether it shows a dot for each letter, and lets none be copied.
    #[doc(alias = "password")]
    pub secret: bool,
    /// As a [button's](super::Button::enabled).
    pub enabled: bool,
    /// The caret and what is selected.
    #[serde(skip)]
    pub selection: Selection,
}

/// Two places in a [`TextField`]'s text, in bytes. One inside a grapheme cluster moves to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The end that stays still.
    pub anchor: usize,
    /// The end that moves.
    pub caret: usize,
}

/// [Sent](Ctx::send) from a [`TextField`] each time that the player changes its text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextChanged {
    /// Which one.
    pub field: Id<TextField>,
    /// Its new text, without what an input method has yet to finish.
    pub text: String,
}

/// [Sent](Ctx::send) from a [`TextField`] in which Enter was pressed. It keeps the focus.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Submitted {
    /// Which one.
    pub field: Id<TextField>,
    /// Its text.
    pub text: String,
}

impl Default for TextField {
    fn default() -> Self {
        Self::new("")
    }
}

impl TextField {
    /// An enabled field that starts with this text.
    pub fn new(text: impl Display) -> Self {
        let (text, placeholder, selection) =
            (text.to_string(), String::new(), Selection::default());
        Self { text, placeholder, max_length: 4096, secret: false, enabled: true, selection }
    }

    /// Sets what is shown while it is empty.
    pub fn placeholder(self, placeholder: impl Display) -> Self {
        Self { placeholder: placeholder.to_string(), ..self }
    }

    /// Sets the most grapheme clusters that the player can enter.
    pub fn max_length(self, max_length: usize) -> Self {
        Self { max_length, ..self }
    }

    /// Hides what is typed.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// Disables it.
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }
}

/// # Text fields
impl<S: Scene> Ctx<S> {
    /// Hears a [`TextField`]'s text each time that the player changes it.
    pub fn on_text_change<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, &str) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, e: &TextChanged| handler(scene, cx, &e.text))
    }

    /// Hears a [`TextField`]'s text when Enter is pressed in it.
    pub fn on_submit<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, &str) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, e: &Submitted| handler(scene, cx, &e.text))
    }
}

widget!(TextField, FieldView);
