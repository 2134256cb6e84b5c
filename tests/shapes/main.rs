//! Shapes, meshes, nine-slices, repeating sprites and progress indicators.

#[path = "../support/mod.rs"]
mod support;

mod batching;
mod edges;
mod mesh;
mod packed;
mod placing;
mod progress;
mod stretching;

use nucifera::View;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use support::{assert_color, on_each_backend, pixel};

const SIDE: u32 = 128;
const HALF_WHITE: Color = Color::rgba(255, 255, 255, 128);

fn empty_tree() -> Tree {
    Tree::with_view(View::new((SIDE, SIDE), 1.0))
}

fn tree_with<B: Build>(node: B) -> (Tree, Id<B::Kind>) {
    let mut tree = empty_tree();
    let id = tree.add(tree.root(), node);
    (tree, id)
}

/// Checks the picture of one node over black, on each backend.
fn check_drawn(node: impl Build, check: impl Fn(&RgbaImage)) {
    let (tree, _) = tree_with(node);
    on_each_backend(|renderer| check(&renderer.draw_to_image(&tree, Color::BLACK).unwrap()));
}

fn pixels(image: &RgbaImage) -> impl Iterator<Item = (u32, u32, Color)> {
    (0..SIDE).flat_map(move |y| (0..SIDE).map(move |x| (x, y, pixel(image, x, y))))
}

/// Checks each pixel for whose middle `expected` gives a colour.
#[track_caller]
fn assert_picture(image: &RgbaImage, tolerance: u8, expected: impl Fn(Vec2) -> Option<Color>) {
    for (x, y, actual) in pixels(image) {
        let Some(expected) = expected(vec2(x as f32, y as f32) + 0.5) else { continue };
        let channels = actual.to_array().into_iter().zip(expected.to_array());
        let error = channels.map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(error <= tolerance, "pixel ({x}, {y}) is {actual:?}, not {expected:?}");
    }
}

#[track_caller]
fn assert_pixels(image: &RgbaImage, expected: &[(u32, u32, Color)]) {
    for &(x, y, color) in expected {
        println!("pixel ({x}, {y})");
        assert_color(pixel(image, x, y), color, 3);
    }
}

fn grey(level: f32) -> Color {
    Color::BLACK.lerp(Color::WHITE, level.clamp(0.0, 1.0))
}

/// How many pixels' worth of white a picture holds.
fn light(image: &RgbaImage) -> f32 {
    pixels(image).map(|(_, _, color)| f32::from(color.g) / 255.0).sum()
}

/// Red and green above blue and white, each `side` texels square.
fn quarters(side: u32) -> Texture {
    let colors = [[Color::RED, Color::GREEN], [Color::BLUE, Color::WHITE]];
    support::texture(2 * side, 2 * side, |x, y| colors[(y / side) as usize][(x / side) as usize])
}
