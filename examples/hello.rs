use nucifera::prelude::*;

fn main() -> Result<()> {
    let app = App::new("Hello").design_size(800.0, 600.0).background(Color::hex(0x1d3557));
    app.run(|cx| {
        let card = ColorRect::new(240.0, 160.0, Color::hex(0xf1faee)).at(400.0, 300.0);
        let card = cx.tree.add(cx.tree.root(), card);
        let badge = ColorRect::new(60.0, 60.0, Color::hex(0xe63946)).at(240.0, 160.0);
        let badge = cx.tree.add(card, badge);
        cx.run(card, rotate_by(12.0, 360.0).repeat_forever());
        cx.on_drag(card, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
        cx.on_tap(badge, |_, cx, e| _ = cx.run(e.node, jump_by(0.4, (0.0, 0.0), 50.0, 1)));
        Ok(())
    })
}
