//! How a game lies in its window.

use crate::pen::{self, BLUE, BROWN, FAINT, GREEN, INK, RED, SAND, SKY, pair};
use nucifera::View;
use nucifera::prelude::*;

const BARS: Color = Color::hex(0xd5d9de);

/// Where a diagram shows a window's pixel, at one unit to the pixel.
fn on_paper(window: Rect, pixel: ScreenPoint) -> Vec2 {
    vec2(window.min.x + pixel.x, window.max.y - pixel.y)
}

fn design_area(window: Rect, view: &View) -> Rect {
    let corner = |point| on_paper(window, view.convert_to_ui(point));
    Rect::from_corners(corner(Vec2::ZERO), corner(view.size()))
}

pub fn spaces(tree: &mut Tree) {
    let view = View::new((560, 300), 1.0).with_design((800.0, 600.0), ResolutionPolicy::ShowAll);
    let mut game = Tree::with_view(view);
    game.camera_mut().position = WorldPoint::new(200.0, 200.0);
    let card = game.add(game.root(), Group.size(260.0, 180.0).at(280.0, 160.0).rotation(-20.0));
    let pointer = ScreenPoint::new(400.0, 90.0);

    let window = Rect::new(30.0, 40.0, 560.0, 300.0);
    let from_screen = |point| on_paper(window, ScreenPoint::from_vec2(point));
    let from_gl = |point: Vec2| on_paper(window, view.convert_to_ui(point));
    let from_world = |point| on_paper(window, game.world_to_screen(WorldPoint::from_vec2(point)));
    let from_node = |point: Vec2| from_world(game.convert_to_world_space(card, point).to_vec2());

    pen::area(tree, window, BARS);
    pen::area(tree, design_area(window, &view), SKY);
    let corners = game[card].content_rect().corners().map(from_node);
    tree.add(tree.root(), Shape::polygon(corners).fill(SAND));
    pen::outline(tree, window, FAINT);
    pen::axes(tree, from_screen, 60.0, RED);
    pen::axes(tree, from_gl, 60.0, BLUE);
    pen::axes(tree, from_world, 60.0, GREEN);
    pen::axes(tree, from_node, 60.0, BROWN);
    for (name, at, color) in [
        ("Screen", from_screen(vec2(25.0, -18.0)), RED),
        ("GL", from_gl(vec2(0.0, -40.0)), BLUE),
        ("World", from_world(vec2(0.0, -40.0)), GREEN),
        ("Node", from_node(vec2(-14.0, -40.0)), BROWN),
    ] {
        pen::caption(tree, at, name, color);
    }
    pen::dot(tree, on_paper(window, pointer), INK);
    pen::note(tree, on_paper(window, pointer) + vec2(9.0, 0.0), "P", INK);

    let world = game.screen_to_world(pointer);
    let local = game.convert_to_node_space(card, world).expect("the card is not scaled to zero");
    pen::note(tree, vec2(620.0, 260.0), "The point P", INK);
    let readings = [
        ("Screen", pointer.to_vec2(), RED),
        ("GL", view.convert_to_gl(pointer), BLUE),
        ("World", world.to_vec2(), GREEN),
        ("Node", local, BROWN),
    ];
    for (row, (name, point, color)) in readings.into_iter().enumerate() {
        let y = 222.0 - 32.0 * row as f32;
        pen::note(tree, vec2(620.0, y), name, color);
        pen::note(tree, vec2(690.0, y), &pair(point), color);
    }
}

pub fn policies(tree: &mut Tree) {
    use ResolutionPolicy::*;
    const DESIGN: Vec2 = vec2(100.0, 80.0);

    let policies = [ShowAll, NoBorder, ExactFit, FixedHeight, FixedWidth, PixelPerfect];
    for (index, policy) in policies.into_iter().enumerate() {
        let view = View::new((200, 110), 1.0).with_design(DESIGN, policy);
        let (column, row) = ((index % 3) as f32, (index / 3) as f32);
        let window = Rect::new(45.0 + 255.0 * column, 270.0 - 205.0 * row, 200.0, 110.0);
        pen::area(tree, window, BARS);

        let (area, scale) = (design_area(window, &view), view.scale());
        let gl = Group.position(area.min).scale_xy(scale.x, scale.y);
        let gl = tree.add(tree.root(), gl.clip(Clip::Rect(view.visible_rect())));
        tree.add(gl, ColorRect::new(view.size().x, view.size().y, SKY).anchor(0.0, 0.0));
        tree.add(gl, ColorRect::new(DESIGN.x, DESIGN.y, SAND).anchor(0.0, 0.0));
        tree.add(gl, Shape::circle(32.0).stroke(2.0, BROWN).position(DESIGN / 2.0));

        pen::outline(tree, window, INK);
        let below = window.point_at((0.5, 0.0));
        pen::caption(tree, below - vec2(0.0, 18.0), &format!("{policy:?}"), INK);
        let seen = format!("visible size {}", pair(view.visible_size()));
        pen::caption(tree, below - vec2(0.0, 40.0), &seen, BLUE);
    }
}
