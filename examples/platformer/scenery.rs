//! The sky and the map, behind the game and behind its title.

use super::cast::{actor, sheet};
use nucifera::prelude::*;

pub const GLOW: Color = Color::hex(0xffd65a);

/// Adds the sky and the map, whose image layers bring their own parallax.
pub fn add_map<S: Scene>(cx: &mut Ctx<S>) -> Result<(TileMap, Id<TileMap>)> {
    let root = cx.tree.root();
    let dusk = [(0.25, 0xffb98a), (0.55, 0xf08a94), (0.8, 0x9a5aa6), (1.0, 0x4b3a8c)];
    let dusk = Gradient::linear((0.0, 0.0), (0.0, 1.0), dusk.map(|(at, c)| (at, Color::hex(c))));
    let sky = Shape::rect(1.0, 1.0).fill(dusk).layer(Layer::Screen).z(-1).place(Place::fill());
    let sky = cx.tree.add(root, sky);
    for (radius, opacity) in [(150.0, 0.08), (105.0, 0.14), (68.0, 1.0)] {
        let sun = Shape::circle(radius).color(Color::hex(0xffe9c4)).opacity(opacity);
        cx.tree.add(sky, sun.place(Place::at(0.8, 0.64)));
    }

    let map = cx.assets.tile_map("platformer/level.tmx")?;
    let node = cx.tree.add(root, &map);
    let bounds = map.bounds();
    cx.tree.camera_mut().limits = Some(bounds);
    // A window taller than the map would see past its bottom.
    let fit = move |tree: &mut Tree, size: Vec2| {
        tree.camera_mut().zoom = (size.y / bounds.size().y).max(1.0);
    };
    fit(&mut cx.tree, cx.view.visible_size());
    cx.on_resize(sky, move |_, cx, size| fit(&mut cx.tree, size));
    Ok((map, node))
}

/// Drifts through the forest, with the fox running on the spot in `emblem`.
pub fn decorate_title<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
    let (map, node) = add_map(cx)?;
    let course = cx.tree.find_path(node, "Course");
    course.into_iter().for_each(|course| cx.tree.remove(course));
    let camera = cx.tree.camera_mut();
    camera.position.y = map.object("Start")?.position.y;
    camera.limits = Some(Rect::new(0.0, 0.0, 1e7, map.bounds().size().y));
    cx.on_update(node, |_, cx, dt| cx.tree.camera_mut().position.x += 160.0 * dt);

    let (clear, night) = (Color::hex(0x2f1c40).with_alpha(40), Color::hex(0x2f1c40));
    let shade = Gradient::linear((0.0, 0.0), (0.0, 1.0), [(0.15, night), (0.75, clear)]);
    let shade = Shape::rect(1.0, 1.0).fill(shade).layer(Layer::Screen).place(Place::fill());
    cx.tree.add(cx.tree.root(), shade);

    super::music::play(cx)?;
    let sheet = sheet(cx)?;
    let fox = cx.tree.add(emblem, actor(sheet.frame("run1")?, vec2(180.0, 0.0)).scale(1.25));
    cx.run(fox, animate(&sheet.animation("run")?.looping()));
    Ok(())
}
