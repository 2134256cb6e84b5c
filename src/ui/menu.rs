use super::focus::focus_state;
use crate::{Behaviour, Blueprint, Build, BuildBehaviour, Ctx, Justify, Stack};
use serde::{Deserialize, Serialize};

const GAP: f32 = 12.0;

/// A column of widgets, all as wide as the widest, that takes the arrow keys, Enter and the gamepad
/// while it is shown. The focus wraps around its ends.
///
/// For another arrangement, give it another [`stack`](Build::stack). Buttons that must leave those
/// keys to the game, as a HUD's must, go in a plain [`Stack`].
///
/// ```
/// use nucifera::prelude::*;
///
/// fn pause(cx: &mut Ctx<()>) {
///     let menu = cx.tree.add(cx.tree.root(), Menu::new().place(Place::center()));
///     cx.add_button(menu, "Resume", |_, cx| _ = cx.pop());
///     cx.add_button(menu, "Quit", |_, cx| cx.quit());
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Menu {
    /// Whether, while it is shown, no widget outside it can have the focus.
    pub modal: bool,
}

impl Menu {
    /// An empty menu.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it keep the focus to itself.
    pub fn modal(self) -> Self {
        Self { modal: true }
    }
}

impl Behaviour for Menu {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let (node, state) = (cx.this().untyped(), focus_state(&mut cx.tree));
        let mut menus = std::mem::take(&mut cx.tree.data_mut(state).menus);
        menus.add(node, &cx.tree);
        cx.tree.data_mut(state).menus = menus;
    }
}

impl Build for Menu {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Stack::column().gap(GAP).justify_x(Justify::Stretch).behaviour(self)
    }
}
