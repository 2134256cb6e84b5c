//! A node's anchor, content rectangle and bounding box, drawn over it.

use crate::prelude::*;

const CONTENT: Color = Color::hex(0x5ee6ff);
const BOUNDS: Color = Color::hex(0xff3d9a);

pub(super) struct Marks {
    group: Id,
    bounds: Id<Shape>,
    content: Id<Shape>,
    anchor: Id<Shape>,
}

impl Marks {
    pub fn new(tree: &mut Tree) -> Self {
        let group = tree.add(tree.root(), Group).untyped();
        let [bounds, content] = [(); 2].map(|()| tree.add(group, Shape::polygon([Vec2::ZERO])));
        let dot = Shape::circle(4.0).fill(Color::YELLOW).stroke(1.5, Color::BLACK);
        Self { group, bounds, content, anchor: tree.add(group, dot.named("anchor")) }
    }

    pub fn show(&self, tree: &mut Tree, game: &Tree, node: Option<Id>) {
        let placed = node.and_then(|node| Some((node, game.parent(node)?)));
        tree[self.group].visible = placed.is_some();
        let Some((node, parent)) = placed else { return };
        let view = *tree.view();
        let place = |space: Id, point: Vec2| {
            view.convert_to_gl(game.world_to_screen(game.convert_to_world_space(space, point)))
        };
        let content = game[node].content_rect().corners().map(|corner| place(node, corner));
        let bounds = game.bounding_box(node).corners().map(|corner| place(parent, corner));
        // The wider line still shows where the two coincide.
        tree.set_shape(self.bounds, Shape::polygon(bounds).stroke(4.0, BOUNDS));
        let content = Shape::polygon(content).fill(CONTENT.with_alpha(40)).stroke(1.5, CONTENT);
        tree.set_shape(self.content, content);
        tree[self.anchor].position = place(node, game[node].anchor * game[node].content_size);
    }
}
