use super::control::{Control, Ticker, View, follow, relabel, take_pointer, widget};
use super::skin::{add_blank, add_part, put};
use super::{Focusable, Navigate, Theme};
use crate::{Behaviour, Build, CallbackId, Ctx, Id, Label, Scene, Tree};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// The size of the groove, in the theme's heights.
const GROOVE: Vec2 = vec2(1.14, 0.64);
const SLIDE_SECONDS: f32 = 0.12;

/// A switch, with any text to its left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[doc(alias = "CheckBox", alias = "MenuItemToggle", alias = "Switch")]
#[non_exhaustive]
pub struct Toggle {
    /// What it says.
    pub text: String,
    /// Setting it sends no [`Toggled`].
    pub is_on: bool,
    /// As a [button's](super::Button::enabled).
    pub enabled: bool,
}

/// [Sent](Ctx::send) from a [`Toggle`] that the player has switched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Toggled {
    /// Which one.
    pub toggle: Id<Toggle>,
    /// How it now stands.
    pub is_on: bool,
}

impl Default for Toggle {
    fn default() -> Self {
        Self::new("", false)
    }
}

impl Toggle {
    /// An enabled switch.
    pub fn new(text: impl Display, is_on: bool) -> Self {
        Self { text: text.to_string(), is_on, enabled: true }
    }

    /// Disables it.
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }
}

impl<S: Scene> Ctx<S> {
    /// Hears the player switch a [`Toggle`], and whether it is now on.
    pub fn on_toggle<T>(
        &mut self,
        node: Id<T>,
        mut handler: impl FnMut(&mut S, &mut Self, bool) + 'static,
    ) -> CallbackId {
        self.on(node, move |scene, cx, e: &Toggled| handler(scene, cx, e.is_on))
    }
}

widget!(Toggle, ToggleView);

pub(super) struct ToggleView {
    control: Control<Toggle>,
    label: Id,
    track: Id,
    fill: Id,
    knob: Id,
    /// From 0 for off to 1 for on.
    travel: f32,
    ticker: Ticker,
}

impl Behaviour for ToggleView {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = self.control.node;
        self.travel = self.goal(cx);
        follow(self, cx);
        take_pointer(cx);
        cx.on_tap(node, |view, cx, _| {
            if view.control.accepts_tap() {
                view.switch(cx);
            }
        });
        cx.on(node, |view, cx, &command: &Navigate| {
            if command == Navigate::Activate {
                view.switch(cx);
            }
        });
    }
}

impl ToggleView {
    fn goal(&self, cx: &Ctx<Self>) -> f32 {
        f32::from(cx.tree.data(self.control.node).is_on)
    }

    fn switch(&self, cx: &mut Ctx<Self>) {
        let toggle = self.control.node;
        let is_on = !cx.tree.data(toggle).is_on;
        cx.tree.data_mut(toggle).is_on = is_on;
        cx.send(toggle, Toggled { toggle, is_on });
    }

    fn slide(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let (goal, step) = (self.goal(cx), dt / SLIDE_SECONDS);
        self.travel = goal.clamp(self.travel - step, self.travel + step);
        if self.travel == goal {
            self.ticker.stop(cx);
        }
        self.redraw(cx);
    }
}

impl View for ToggleView {
    type Settings = Toggle;

    fn new(tree: &mut Tree, node: Id<Toggle>) -> Self {
        let label = add_part(tree, node, Label::new("").anchor(0.0, 0.5));
        let [track, fill, knob] = [(); 3].map(|()| add_blank(tree, node));
        let (control, ticker) = (Control::new(node), Ticker::default());
        Self { control, label, track, fill, knob, travel: 0.0, ticker }
    }

    fn control(&mut self) -> &mut Control<Toggle> {
        &mut self.control
    }

    fn focusable(toggle: &Toggle) -> Focusable {
        toggle.enabled.into()
    }

    fn restyle(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (tree, node) = (&mut cx.tree, self.control.node);
        let label = theme.label(&tree.data(node).text);
        relabel(tree, self.label, label);
        let text = tree[self.label].content_size.x;
        let gaps = theme.padding() * if text > 0.0 { 2.0 } else { 1.0 };
        tree.set_natural_size(node, (text + gaps + GROOVE.x * theme.height, theme.height));
        if self.travel != self.goal(cx) {
            self.ticker.start(cx, Self::slide);
        }
    }

    fn draw(&mut self, cx: &mut Ctx<Self>, theme: &Theme) {
        let (tree, state) = (&mut cx.tree, self.control.state());
        let (size, inset) = (tree[self.control.node].content_size, theme.padding() / 2.0);
        let groove = GROOVE * theme.height;
        let middle = vec2(size.x - inset - groove.x / 2.0, size.y / 2.0);
        let eased = self.travel * self.travel * (3.0 - 2.0 * self.travel);
        let knob = middle + Vec2::X * (groove.x - groove.y) * (eased - 0.5);
        for (part, skin, center, size) in [
            (self.track, &theme.track, middle, groove),
            (self.fill, &theme.fill, middle, groove),
            (self.knob, &theme.knob, knob, Vec2::splat(0.78 * groove.y)),
        ] {
            skin.show(tree, part, state);
            put(tree, part, center, size);
        }
        (tree[self.track].visible, tree[self.fill].opacity) = (eased < 1.0, eased);
        let label = &mut tree[self.label];
        let room = (size.x - groove.x - 3.0 * inset).max(0.0);
        label.scale = Vec2::splat((room / label.content_size.x).min(1.0));
        (label.position, label.color) = (vec2(inset, size.y / 2.0), theme.text * state.fade());
    }
}
