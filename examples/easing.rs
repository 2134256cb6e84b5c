//! Every family of easing curves. Time runs to the right. Each ball runs two moves at once: a
//! steady one across, and an eased one up. Moves stack, so it traces its curve.

use nucifera::prelude::*;

const PLOT: Vec2 = vec2(130.0, 70.0);
const SECONDS: f32 = 1.6;

macro_rules! named {
    ($($easing:ident)*) => { [$((stringify!($easing), Easing::$easing)),*] };
}

const EASINGS: [(&str, Easing); 30] = named! {
    SINE_IN SINE_OUT SINE_IN_OUT            QUAD_IN QUAD_OUT QUAD_IN_OUT
    CUBIC_IN CUBIC_OUT CUBIC_IN_OUT         QUART_IN QUART_OUT QUART_IN_OUT
    QUINT_IN QUINT_OUT QUINT_IN_OUT         EXPO_IN EXPO_OUT EXPO_IN_OUT
    CIRC_IN CIRC_OUT CIRC_IN_OUT            BACK_IN BACK_OUT BACK_IN_OUT
    ELASTIC_IN ELASTIC_OUT ELASTIC_IN_OUT   BOUNCE_IN BOUNCE_OUT BOUNCE_IN_OUT
};

fn main() -> Result<()> {
    App::new("Easing").design_size(1200.0, 740.0).background(Color::hex(0x14263f)).run(|cx| {
        let ball = cx.assets.texture("ball.png")?.with_filter(TextureFilter::Mipmapped);
        for (index, (name, easing)) in EASINGS.into_iter().enumerate() {
            let color = Color::hex([0xff7d6e, 0xffd05e, 0x4ecdc4][index % 3]);
            let (x, y) = (60.0 + 190.0 * (index % 6) as f32, 640.0 - 142.0 * (index / 6) as f32);
            let plot = ColorRect::new(PLOT.x, PLOT.y, Color::hex(0x24426b)).anchor(0.0, 0.0);
            let plot = cx.tree.add(cx.tree.root(), plot.at(x, y));
            cx.tree.add(plot, Label::new(name).font_size(14.0).anchor(0.0, 0.5).at(0.0, -22.0));

            let times = (0..=100).map(|step| step as f32 / 100.0);
            let curve = Shape::polyline(times.map(|t| vec2(t, easing.at(t)) * PLOT));
            cx.tree.add(plot, curve.stroke(2.0, color));

            let ball = cx.tree.add(plot, Sprite::new(ball.clone()).scale(0.22));
            let across = move_by(SECONDS, (PLOT.x, 0.0));
            let up = move_by(SECONDS, (0.0, PLOT.y)).ease(easing);
            let lap = sequence([across.with(up), delay(0.6), place((0.0, 0.0))]);
            cx.run(ball, lap.repeat_forever());
        }
        Ok(())
    })
}
