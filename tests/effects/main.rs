//! Clips, render textures, materials and filters, drawn on Vulkan and GL.

mod clipping;
mod filters;
mod materials;
mod render_textures;
mod saving;
#[path = "../support/mod.rs"]
mod support;

use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Blueprint, Renderer, View};

fn stage() -> (Tree, Id) {
    let tree = Tree::with_view(View::new((100, 100), 1.0));
    let root = tree.root();
    (tree, root)
}

/// Placed by its bottom-left corner.
fn block(x: f32, y: f32, width: f32, height: f32, color: Color) -> Blueprint<ColorRect> {
    ColorRect::new(width, height, color).anchor(0.0, 0.0).at(x, y)
}

fn on_black(renderer: &mut Renderer, tree: &Tree) -> RgbaImage {
    renderer.draw_to_image(tree, Color::BLACK).unwrap()
}

#[track_caller]
fn assert_pixels(image: &RgbaImage, expected: &[(u32, u32, Color)]) {
    for &(x, y, color) in expected {
        println!("at ({x}, {y})");
        support::assert_color(support::pixel(image, x, y), color, 2);
    }
}

/// `body` is that of the fragment function.
fn material(uniforms: &str, body: &str) -> Material {
    let source = format!("{uniforms}\nfn fragment(in: Fragment) -> vec4f {{ {body} }}");
    Material::new(&Shader::new(&source).unwrap())
}
