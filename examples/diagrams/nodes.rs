//! How a node lies in its parent.

use crate::pen::{self, BLUE, BROWN, FAINT, GREEN, INK, RED, SAND, SKY, pair};
use nucifera::prelude::*;

pub fn anchors(tree: &mut Tree) {
    let root = tree.root();
    let anchors = [vec2(0.5, 0.5), vec2(0.0, 0.0), vec2(0.5, 0.0), vec2(1.0, 1.0)];
    for (anchor, x) in anchors.into_iter().zip([100.0, 250.0, 490.0, 740.0]) {
        let position = vec2(x, 150.0);
        let card = Shape::rect(110.0, 64.0).fill(SAND).stroke(2.0, BROWN);
        let card = tree.add(root, card.anchor(anchor.x, anchor.y).position(position));
        pen::outline(tree, tree.bounding_box(card), FAINT);
        tree[card].rotation = 25.0;
        tree.move_to_front(card);

        let on_anchor = tree.convert_to_world_space_ar(card, Vec2::ZERO).to_vec2();
        pen::dot(tree, on_anchor, RED);
        let below = vec2(x + 110.0 * (0.5 - anchor.x), 40.0);
        pen::caption(tree, below, &format!("anchor ({}, {})", anchor.x, anchor.y), INK);
    }
}

pub fn children(tree: &mut Tree) {
    let parent = Shape::rect(300.0, 170.0).fill(SKY).stroke(1.0, BLUE);
    let parent = tree.add(tree.root(), parent.at(230.0, 160.0).rotation(-15.0));
    let child = Shape::rect(90.0, 50.0).fill(SAND).stroke(2.0, BROWN);
    let child = tree.add(parent, child.at(230.0, 100.0).rotation(30.0));

    let to_world = tree.node_to_world(parent);
    let in_parent = |point| to_world.transform_point2(point);
    let (position, size) = (tree[child].position, tree[parent].content_size);
    let child_box = tree.bounding_box(child).corners();
    tree.add(parent, Shape::polygon(child_box).stroke(2.0, GREEN));
    pen::outline(tree, tree.bounding_box(parent), FAINT);
    pen::axes(tree, in_parent, 70.0, BLUE);
    pen::arrow(tree, in_parent(Vec2::ZERO), in_parent(position), BROWN);
    pen::dot(tree, tree.world_position(parent).to_vec2(), RED);

    let key = [
        (BLUE, format!("The parent's content_size, {}", pair(size))),
        (RED, "The parent's anchor".to_owned()),
        (FAINT, "The parent's bounding_box".to_owned()),
        (BROWN, format!("The child's position, {}", pair(position))),
        (GREEN, "The child's bounding_box".to_owned()),
    ];
    for (row, (color, text)) in key.into_iter().enumerate() {
        let y = 230.0 - 35.0 * row as f32;
        pen::dot(tree, vec2(430.0, y), color);
        pen::note(tree, vec2(445.0, y), &text, INK);
    }
}
