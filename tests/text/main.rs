//! Labels and fonts. The tests of fallback need fonts for Chinese, Arabic and emoji installed.

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod bitmap;
mod blocks;
mod cache;
mod layout;
mod shaping;
mod sharpness;
mod styles;

use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Backend, Renderer, View};

fn size_of(label: Label) -> Vec2 {
    let mut tree = Tree::new();
    let id = tree.add(tree.root(), label);
    tree[id].content_size
}

/// A tree in a 320x160 view whose one node has its bottom-left corner at (10, 10).
fn placed<B: Build>(node: B) -> (Tree, Id<B::Kind>) {
    let mut tree = Tree::with_view(View::new((320, 160), 1.0));
    let id = tree.add(tree.root(), node.anchor(0.0, 0.0).at(10.0, 10.0));
    (tree, id)
}

/// Draws on a transparent background.
struct Easel(Renderer);

impl Easel {
    fn new() -> Self {
        Self(Renderer::headless(Backend::Auto).unwrap())
    }

    fn draw(&mut self, tree: &Tree) -> RgbaImage {
        self.0.draw_to_image(tree, Color::TRANSPARENT).unwrap()
    }

    fn show(&mut self, node: impl Build) -> RgbaImage {
        self.draw(&placed(node).0)
    }
}

/// The bottom-left corners, y up, of the pixels that pass a test.
fn pixels_where(image: &RgbaImage, test: impl Fn(Color) -> bool) -> Vec<Vec2> {
    let found = image.enumerate_pixels().filter(|(.., pixel)| test(pixel.0.into()));
    found.map(|(x, y, _)| vec2(x as f32, (image.height() - 1 - y) as f32)).collect()
}

#[track_caller]
fn box_where(image: &RgbaImage, test: impl Fn(Color) -> bool) -> Rect {
    let pixels = pixels_where(image, test);
    assert!(!pixels.is_empty(), "no such pixel was drawn");
    Rect::around(pixels.into_iter().flat_map(|corner| [corner, corner + 1.0]))
}

/// The box around all that is at least half opaque.
#[track_caller]
fn ink(image: &RgbaImage) -> Rect {
    box_where(image, |color| color.a >= 128)
}
