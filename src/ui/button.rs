use super::control::{Control, Ticker, View, follow, relabel, take_pointer, widget};
use super::skin::{State, add_part};
use super::{Focusable, Navigate, Theme};
use crate::{Behaviour, Build, CallbackId, Ctx, Group, Id, Label, Place, Scene, Tree};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// How long a button looks pressed after a key has clicked it.
const FLASH_SECONDS: f32 = 0.1;
/// The least natural width of a button with text, in heights.
const LEAST_WIDTH: f32 = 2.5;

/// A push button. It fits its text unless it is given a size, and shrinks text that does not fit.
/// For an icon, add a sprite to it at [`Place::center`].
///
/// ```
/// use nucifera::prelude::*;
///
/// fn title(cx: &mut Ctx<()>) {
///     let quit = cx.tree.add(cx.tree.root(), Button::new("Quit").at(400.0, 300.0));
///     cx.on_click(quit, |_, cx| cx.quit());
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "MenuItem", alias = "MenuItemLabel")]
#[non_exhaustive]
pub struct Button {
    /// What it says.
    pub text: String,
    /// Whether it stands out, in the theme's accent.
    pub primary: bool,
    /// A disabled one is faded, takes no focus and does nothing, but still blocks the pointer.
    pub enabled: bool,
}

/// [Sent](Ctx::send) from a [`Button`] that was tapped, or activated by a key or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clicked(pub Id<Button>);

impl Default for Button {
    fn default() -> Self {
        Self::new("")
    }
}

impl Button {
    /// An enabled button.
    pub fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), primary: false, enabled: true }
    }

    /// Makes it stand out.
    pub fn primary(self) -> Self {
        Self { primary: true, ..self }
    }

    /// Disables it.
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }
}

/// # Buttons
impl<S: Scene> Ctx<S> {
    /// Hears a [`Button`] be clicked: this node, or any under it.
    pub fn on_click<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, _: &Clicked| handler(scene, cx))
    }

    /// Adds a [`Button`] that is named after its text, and hears its clicks.
    #[track_caller]
    pub fn add_button<T>(
        &mut self,
        parent: Id<T>,
        text: &str,
        handler: impl FnMut(&mut S, &mut Self) + 'static,
    ) -> Id<Button> {
        let button = self.tree.add(parent, Button::new(text).named(text));
        self.on_click(button, handler);
        button
    }
}

widget!(Button, ButtonView);

pub(super) struct ButtonView {
    control: Control<Button>,
    background: Id,
    label: Id,
    flash: f32,
    ticker: Ticker,
}

impl Behaviour for ButtonView {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = self.control.node;
        follow(self, cx);
        take_pointer(cx);
        cx.on_tap(node, |view, cx, e| {
            if view.control.accepts_tap() {
                cx.send(e.node, Clicked(e.node));
            }
        });
        // A scene that a click has covered may still be drawn.
        cx.on_lifecycle(node, |view, cx, _| {
            if view.flash > 0.0 {
                view.fade_flash(cx, FLASH_SECONDS)
            }
        });
        cx.on(node, move |view, cx, &command: &Navigate| {
            if command == Navigate::Activate {
                cx.send(node, Clicked(node));
                view.flash = FLASH_SECONDS;
                view.ticker.start(cx, Self::fade_flash);
            }
        });
    }
}

impl ButtonView {
    fn fade_flash(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        self.flash -= dt;
        if self.flash <= 0.0 {
            self.ticker.stop(cx);
        }
        self.redraw(cx);
    }
}

impl View for ButtonView {
    type Settings = Button;

    fn new(tree: &mut Tree, node: Id<Button>) -> Self {
        let background = add_part(tree, node, Group.place(Place::fill()));
        let label = add_part(
            tree,
            node,
            Label::new("").place(Place::center().shrink_to_fit().margin((6.0, 0.0))),
        );
        Self {
            control: Control::new(node),
            background,
            label,
            flash: 0.0,
            ticker: Ticker::default(),
        }
    }

    fn control(&mut self) -> &mut Control<Button> {
        &mut self.control
    }

    fn focusable(button: &Button) -> Focusable {
        button.enabled.into()
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (tree, node) = (&mut cx.tree, self.control.node);
        let text = &tree.data(node).text;
        let least = theme.height * if text.chars().nth(2).is_some() { LEAST_WIDTH } else { 1.0 };
        let (label, padding) = (theme.label(text), theme.padding());
        relabel(tree, self.label, label);
        let text = tree[self.label].content_size;
        let width = if least > theme.height { text.x + 3.0 * padding } else { text.x + padding };
        tree.set_natural_size(node, (width.max(least), theme.height.max(text.y + padding)));
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let state = if self.flash > 0.0 { State::Pressed } else { self.control.state() };
        let (skin, ink) = match cx.tree.data(self.control.node).primary {
            true => (&theme.primary_button, theme.accent_text),
            false => (&theme.button, theme.text),
        };
        skin.show(&mut cx.tree, self.background, state);
        cx.tree[self.label].color = ink * state.fade();
    }
}
