//! The marks that diagrams are made of. Each is given in the world, and drawn over what came before.

use nucifera::prelude::*;

pub const PAPER: Color = Color::hex(0xfbfaf7);
pub const INK: Color = Color::hex(0x22303f);
pub const FAINT: Color = Color::hex(0xa9b2bc);
pub const SKY: Color = Color::hex(0xe3eef8);
pub const SAND: Color = Color::hex(0xfbe3b0);
pub const RED: Color = Color::hex(0xd1344b);
pub const BLUE: Color = Color::hex(0x1f66c1);
pub const GREEN: Color = Color::hex(0x15804d);
pub const BROWN: Color = Color::hex(0xa85b00);

fn add(tree: &mut Tree, mark: impl Build) {
    tree.add(tree.root(), mark);
}

pub fn pair(point: Vec2) -> String {
    // Adding zero turns a negative zero into a plain one.
    let Vec2 { x, y } = point.round() + 0.0;
    format!("({x}, {y})")
}

pub fn caption(tree: &mut Tree, at: Vec2, text: &str, color: Color) {
    add(tree, Label::new(text).font_size(16.0).color(color).position(at));
}

/// Text that starts at a point.
pub fn note(tree: &mut Tree, at: Vec2, text: &str, color: Color) {
    add(tree, Label::new(text).font_size(16.0).color(color).anchor(0.0, 0.5).position(at));
}

pub fn dot(tree: &mut Tree, at: Vec2, color: Color) {
    add(tree, Shape::circle(5.5).fill(color).stroke(1.5, PAPER).position(at));
}

pub fn outline(tree: &mut Tree, rect: Rect, color: Color) {
    add(tree, Shape::polygon(rect.corners()).stroke(2.0, color));
}

pub fn area(tree: &mut Tree, rect: Rect, color: Color) {
    add(tree, Shape::polygon(rect.corners()).fill(color));
}

pub fn arrow(tree: &mut Tree, from: Vec2, to: Vec2, color: Color) {
    let along = (to - from).normalize();
    let (neck, barb) = (to - 11.0 * along, 5.0 * along.perp());
    add(tree, Shape::line(from, neck).stroke(2.0, color));
    add(tree, Shape::polygon([to, neck + barb, neck - barb]).fill(color));
}

/// The origin and axes of a space, given how its points reach the diagram.
pub fn axes(tree: &mut Tree, place: impl Fn(Vec2) -> Vec2, length: f32, color: Color) {
    let origin = place(Vec2::ZERO);
    let [x, y] = Vec2::AXES.map(|axis| (place(axis * 100.0) - origin).normalize());
    for (name, along, across) in [("x", x, y), ("y", y, x)] {
        let tip = origin + length * along;
        arrow(tree, origin, tip, color);
        caption(tree, tip - 5.0 * along + 14.0 * across, name, color);
    }
    dot(tree, origin, color);
}
