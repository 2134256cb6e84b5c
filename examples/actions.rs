//! Actions are plain values that nest, repeat and reverse. Each tile runs one and then its
//! reverse, for ever. Click a tile to pause it, and turn the wheel to change the speed of time.

use nucifera::prelude::*;

const TILE: Vec2 = vec2(280.0, 190.0);

fn gallery() -> [(&'static str, Action); 12] {
    let across = move_by(1.5, (160.0, 0.0));
    let zigzag = [(0.0, 0.0), (40.0, 45.0), (80.0, -30.0), (120.0, 45.0), (160.0, 0.0)];
    let (up, right) = (move_by(0.4, (0.0, 45.0)), move_by(0.7, (160.0, 0.0)));
    [
        ("move_by", across.clone()),
        ("jump_by", jump_by(1.5, (160.0, 0.0), 45.0, 3)),
        ("bezier_by", bezier_by(1.5, [(40.0, 140.0), (120.0, -110.0), (160.0, 0.0)])),
        ("spline_by", spline_by(1.5, zigzag, 0.0)),
        ("sequence", sequence([up.clone(), right, up.reversed()])),
        ("spawn", spawn([across.clone(), rotate_by(1.5, 360.0), scale_by(1.5, 0.4)])),
        ("repeat", move_by(0.2, (40.0, 0.0)).then(delay(0.175)).repeat(4)),
        ("ease", across.ease(Easing::BOUNCE_OUT)),
        ("scale_xy_by", scale_xy_by(1.5, (2.8, 1.4))),
        ("skew_by", skew_by(1.5, (50.0, 15.0))),
        ("tint_by", tint_by(1.5, 0, -170, 100)),
        ("fade_out", fade_out(1.5)),
    ]
}

fn main() -> Result<()> {
    App::new("Actions").design_size(1200.0, 680.0).background(Color::hex(0x14263f)).run(|cx| {
        let root = cx.tree.root();
        let star = Sprite::new(cx.assets.texture("star.png")?);
        let help = Label::new("Click a tile to pause it. The wheel changes the speed of time.");
        cx.tree.add(root, help.font_size(20.0).at(600.0, 648.0));

        for (index, (name, action)) in gallery().into_iter().enumerate() {
            let cell = vec2((index % 4) as f32, (2 - index / 4) as f32);
            let tile = ColorRect::new(TILE.x, TILE.y, Color::hex(0x24426b)).anchor(0.0, 0.0);
            let tile = cx.tree.add(root, tile.position(16.0 + cell * (TILE + 16.0)));
            cx.tree.add(tile, Label::new(name).font_size(18.0).at(TILE.x / 2.0, 24.0));

            let is_travelling = index < 8;
            let x = if is_travelling { 60.0 } else { TILE.x / 2.0 };
            let star = star.clone().at(x, 105.0).scale(0.7).color(Color::hex(0xffd05e));
            let star = cx.tree.add(tile, star);
            let there = action.then(delay(0.2));
            cx.run(star, there.clone().then(there.reversed()).repeat_forever());

            cx.on_tap(tile, move |_, cx, _| {
                let pauses = !cx.tree.is_paused(star);
                cx.tree.set_paused(star, pauses);
                cx.run(tile, fade_to(0.15, if pauses { 0.4 } else { 1.0 }));
            });
        }
        cx.on_wheel(root, |_, cx, e| {
            cx.time.scale = (cx.time.scale * 1.2_f32.powf(e.lines.y)).clamp(0.1, 8.0);
        });
        Ok(())
    })
}
