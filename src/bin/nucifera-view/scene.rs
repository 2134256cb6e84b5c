//! A scene file, seen whole.

use nucifera::prelude::*;

/// What a node with a `place` is laid out in, if its parents have no size.
const AREA: Vec2 = vec2(800.0, 600.0);

/// Adds an instance, with its layers and camera masks undone so that all of it is in the picture.
pub fn add(tree: &mut Tree, parent: Id, prefab: &Prefab) -> Id {
    let area = tree.add(parent, Group.size(AREA.x, AREA.y));
    tree.add(area, prefab);
    for node in tree.descendants(area) {
        if tree.layer(node) != Layer::World {
            tree.set_layer(node, Layer::World);
        }
        if tree.camera_mask(node).is_some() {
            tree.set_camera_mask(node, None);
        }
    }
    tree.lay_out();
    area
}

/// The instance once its widgets have made their parts, and the whole pixels that it touches.
pub fn played(prefab: &Prefab) -> Result<(Harness, Rect)> {
    let mut game = Harness::new(|_| Ok(()))?;
    let top = game.with(|_: &mut (), cx| {
        let root = cx.tree.root();
        add(&mut cx.tree, root, prefab)
    });
    game.advance(1.0);
    let Rect { min, max } = game.tree().drawn_bounding_box(top).unwrap_or_default();
    Ok((game, Rect { min: min.floor(), max: max.ceil().max(min.floor() + 1.0) }))
}
