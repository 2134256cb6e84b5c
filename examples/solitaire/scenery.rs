//! The felt, and the fan of cards on the title screen.

use super::card::{Art, CardView};
use super::rules::{ACE, Card, JACK, KING, Suit};
use nucifera::prelude::*;

pub fn add_felt<S: Scene>(cx: &mut Ctx<S>) -> Result<()> {
    let stops = [(0.0, 0x1f8a5f), (0.55, 0x14684b), (1.0, 0x09382d)];
    let light = Gradient::radial((0.5, 0.58), 0.8, stops.map(|(at, rgb)| (at, Color::hex(rgb))));
    let weave = RepeatingSprite::new(cx.assets.texture("solitaire/felt.png")?);
    let root = cx.tree.root();
    cx.tree.add(root, Shape::rect(1.0, 1.0).fill(light).place(Place::fill()));
    cx.tree.add(root, weave.place(Place::fill()));
    Ok(())
}

/// Each card is on an arm that turns about a point below the emblem.
pub fn add_fan<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
    let art = Art::load(cx)?;
    for (i, rank) in [10, JACK, JACK + 1, KING, ACE].into_iter().enumerate() {
        let (order, suit) = (i as f32, Suit::ALL[i % Suit::ALL.len()]);
        let arm = cx.tree.add(emblem, Group.at(180.0, -210.0).scale(0.92));
        let mut view = CardView::new(&mut cx.tree, arm, &art, Card { rank, suit });
        cx.tree[view.node].position.y = 330.0;
        cx.run(arm, rotate_to(0.6, 10.5 * (order - 2.0)).ease(Easing::BACK_OUT));
        let bob = jump_by(0.5, (0.0, 0.0), 8.0, 1).then(delay(2.5)).repeat_forever();
        cx.run(view.node, delay(0.2 + 0.1 * order)).call(move |_, cx| {
            view.turn(cx, true);
            cx.run(view.node, bob);
        });
    }
    Ok(())
}
