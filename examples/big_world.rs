//! A million sprites over 100,000 x 100,000 units. Drag to pan, turn the wheel or pinch to zoom,
//! and click a sprite to spin it. There is no culling code here: the tree keeps its own index.

use nucifera::prelude::*;

const WORLD: Rect = Rect { min: Vec2::ZERO, max: Vec2::splat(100_000.0) };
const COUNT: usize = 1_000_000;

fn main() -> Result<()> {
    App::new("Big world").size(1280, 720).background(Color::hex(0x0e1a2e)).run(|cx| {
        let root = cx.tree.root();
        cx.assets.default_filter = TextureFilter::Mipmapped;
        let star = Sprite::new(cx.assets.texture("star.png")?);
        let stars = cx.tree.add(root, Group);
        for _ in 0..COUNT {
            let position = cx.rng.point_in(WORLD);
            let color = color_at(position + 500.0 * cx.rng.direction());
            let star = star.clone().position(position).color(color);
            let (scale, rotation) = (0.25 + cx.rng.fraction().powi(4), cx.rng.range(0.0..72.0));
            cx.tree.add(stars, star.scale(scale).rotation(rotation));
        }
        let camera = cx.tree.camera_mut();
        camera.position = WorldPoint::from_vec2(WORLD.center());
        (camera.zoom, camera.limits) = (0.4, Some(WORLD));

        cx.on_tap(stars, |_, cx, e| {
            let swell = scale_by(0.4, 3.0).ease(Easing::SINE_OUT);
            if !cx.is_running(e.target) {
                cx.run(e.target, swell.clone().then(swell.reversed()).with(rotate_by(0.8, 360.0)));
            }
        });
        cx.on_drag(root, |_, cx, e| cx.tree.camera_mut().position -= e.delta);
        cx.on_wheel(root, |_, cx, e| zoom(&mut cx.tree, e.pointer, 1.15_f32.powf(e.lines.y)));
        cx.on_pinch(root, |_, cx, e| {
            zoom(&mut cx.tree, e.pointer, e.scale);
            cx.tree.camera_mut().position -= e.pointer.delta / e.scale;
        });

        let bar = ColorRect::new(860.0, 40.0, Color::BLACK.with_alpha(210)).anchor(0.0, 0.0);
        let bar = cx.tree.add(root, bar.layer(Layer::Screen));
        let status =
            cx.tree.add(bar, Label::new("").font_size(18.0).anchor(0.0, 0.5).at(12.0, 20.0));
        cx.on_update(status, move |_, cx, _| {
            let WorldPoint { x, y } = cx.tree.camera().position;
            let help = "Drag to pan, scroll to zoom, click a star.";
            cx.tree
                .set_text(status, format!("{COUNT} sprites, seen from ({x:.0}, {y:.0}). {help}"));
        });
        Ok(())
    })
}

/// Keeps the world point under the pointer where it is.
fn zoom(tree: &mut Tree, pointer: Pointer, factor: f32) {
    tree.camera_mut().zoom = (tree.camera().zoom * factor).clamp(0.02, 4.0);
    let slip = tree.screen_to_world(pointer.screen) - pointer.world;
    tree.camera_mut().position -= slip;
}

/// Broad swirls, so that there is something to find one's way by.
fn color_at(point: Vec2) -> Color {
    let wave =
        |along: f32, across: f32| 0.5 + 0.5 * (along / 900.0 + 3.0 * (across / 4000.0).sin()).sin();
    let warm = Color::hex(0xffd05e).lerp(Color::hex(0xff5e8a), wave(point.y, point.x));
    warm.lerp(Color::hex(0x4ec3ff), wave(point.x, point.y).powi(2))
}
