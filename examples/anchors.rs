//! A node is placed by its anchor, and turns about it. The four cards differ only in that.
//! Click any card to move its anchor: its position, the ring, stays where it is.
//!
//! The star is a child at (0, 0), which is its parent's bottom-left corner whatever the anchor.

use nucifera::prelude::*;

const CARDS: [(Vec2, u32); 4] = [
    (vec2(0.5, 0.5), 0xff7d6e),
    (vec2(0.0, 0.0), 0x4ecdc4),
    (vec2(0.5, 1.0), 0xb79bf0),
    (vec2(1.25, 0.5), 0x6aa9f4),
];

fn main() -> Result<()> {
    App::new("Anchors").design_size(1200.0, 560.0).background(Color::hex(0x1d3557)).run(|cx| {
        let root = cx.tree.root();
        let (ring, star) = (cx.assets.texture("ring.png")?, cx.assets.texture("star.png")?);
        let help =
            Label::new("Click a card to move its anchor there. Its position does not change.");
        cx.tree.add(root, help.font_size(22.0).at(600.0, 510.0));

        for (column, (anchor, color)) in CARDS.into_iter().enumerate() {
            let position = vec2(120.0 + 300.0 * column as f32, 280.0);
            let card = Shape::rounded_rect(120.0, 86.0, 6.0).fill(Color::hex(color));
            let card = cx.tree.add(root, card.anchor(anchor.x, anchor.y).position(position));
            cx.run(card, rotate_by(12.0, 360.0).repeat_forever());
            let star = Sprite::new(star.clone()).scale(0.5).color(Color::hex(0xffd05e));
            cx.tree.add(card, star.at(0.0, 0.0));
            cx.tree.add(root, Sprite::new(ring.clone()).position(position).scale(0.4));

            let caption = cx.tree.add(root, Label::new("").font_size(20.0).at(position.x, 70.0));
            cx.on_update(caption, move |_, cx, _| {
                let Vec2 { x, y } = cx.tree[card].anchor;
                cx.tree.set_text(caption, format!("anchor ({x:.2}, {y:.2})"));
            });
            cx.on_press(card, |_, cx, e| {
                let card = &mut cx.tree[e.node];
                card.anchor = e.local / card.content_size;
            });
        }
        Ok(())
    })
}
