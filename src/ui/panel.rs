use super::scroll::is_in_scroll_view;
use super::skin::{add_part, remove_parts};
use super::theme::ThemeChanged;
use crate::{Behaviour, Blueprint, Build, BuildBehaviour, Ctx, Group, Place, Stack};
use serde::{Deserialize, Serialize};

const GAP: f32 = 16.0;
const PADDING: f32 = 24.0;

/// A padded column on the theme's [`panel`](super::Theme::panel), which keeps the pointer from what
/// is behind it. For another arrangement, give it another [`stack`](Build::stack).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel;

impl Behaviour for Panel {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        remove_parts(&mut cx.tree, node);
        let background = add_part(&mut cx.tree, node, Group.place(Place::fill()));
        let restyle =
            move |cx: &mut Ctx<Self>| cx.theme_of(node).panel.show(&mut cx.tree, background);
        restyle(cx);
        cx.on_event(node, move |_, cx, _: &ThemeChanged| restyle(cx));
        cx.on_lifecycle(node, move |_, cx, _| restyle(cx));
        cx.on_press(node, |_, cx, e| {
            if !is_in_scroll_view(&cx.tree, e.node.untyped()) {
                cx.stop_propagation();
            }
        });
    }
}

impl Build for Panel {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Stack::column().gap(GAP).padding(PADDING).behaviour(self)
    }
}
