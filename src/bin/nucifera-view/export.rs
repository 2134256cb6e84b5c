//! Drawing to a file, at one pixel per texel on a transparent background.

use crate::rows::Rows;
use crate::subject::{Subject, texels};
use nucifera::image::{ImageFormat, RgbaImage, imageops};
use nucifera::prelude::*;
use nucifera::{Backend, Renderer, View};
use std::path::Path;

/// A gibibyte of them.
const MOST_PIXELS: u64 = 1 << 28;
/// Every adapter can draw this much.
const PART_SIDE: usize = 2048;

pub fn save(subject: &Subject, path: &Path) -> Result<()> {
    let unsaved = |cause| Error::Save { path: path.into(), cause };
    // Drivers print warnings of their own as they start, which would bury this error.
    if path.is_dir() || path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(unsaved("it does not name a file in a folder that exists".into()));
    }
    let renderer = &mut Renderer::headless(Backend::Auto)?;
    let picture = match subject {
        Subject::Image(texture) => image(renderer, texture)?,
        Subject::Sheet(sheet) => frames(renderer, sheet.frames().map(|(_, frame)| frame))?,
        Subject::Frame(frame) => frames(renderer, [frame.clone()])?,
        Subject::Text(font, text) => line(renderer, font, text)?,
        Subject::Map(map) => {
            let mut tree = Tree::with_view(View::new((1, 1), 1.0));
            let root = tree.root();
            let area = crate::map::add(&mut tree, root, map);
            in_parts(renderer, &mut tree, area).map_err(|cause| unsaved(cause.into()))?
        }
        Subject::Scene(prefab) => {
            let (mut game, area) = crate::scene::played(prefab)?;
            let picture = game.with(|_: &mut (), cx| in_parts(renderer, &mut cx.tree, area));
            picture.map_err(|cause| unsaved(cause.into()))?
        }
        Subject::Emitter(effect) => {
            let (tree, area) = crate::emitter::played(effect, 1.0);
            draw(renderer, tree, area)?
        }
    };
    picture.save_with_format(path, ImageFormat::Png).map_err(|cause| unsaved(cause.into()))
}

/// The renderer premultiplies, which leaves a faint pixel few distinct colours and a clear one none.
/// So the colours come from a second drawing, of an opaque copy.
fn image(renderer: &mut Renderer, texture: &Texture) -> Result<RgbaImage> {
    let mut picture = frames(renderer, [texture.clone().into()])?;
    if picture.pixels().any(|pixel| pixel[3] < u8::MAX) {
        let mut opaque = RgbaImage::clone(&texture.image());
        opaque.pixels_mut().for_each(|texel| texel[3] = u8::MAX);
        let opaque = Texture::from_image(opaque)?.with_filter(texture.filter());
        let colors = frames(renderer, [opaque.into()])?;
        for (pixel, color) in picture.pixels_mut().zip(colors.pixels()) {
            pixel.0[..3].copy_from_slice(&color.0[..3]);
        }
    }
    Ok(picture)
}

/// One row, unless that is wider than the adapter can draw.
fn frames(
    renderer: &mut Renderer,
    frames: impl IntoIterator<Item = SpriteFrame>,
) -> Result<RgbaImage> {
    let mut rows = Rows::new(renderer.device().limits().max_texture_dimension_2d as f32, 0.0);
    let mut tree = Tree::with_view(View::new((1, 1), 1.0));
    for frame in frames {
        let area = rows.place(texels(&frame));
        let sprite = Sprite::new(frame).anchor(0.0, 0.0).position(area.min);
        tree.add(tree.root(), sprite.size(area.size().x, area.size().y));
    }
    draw(renderer, tree, rows.bounds())
}

/// The label's own box, and whatever ink hangs over it.
fn line(renderer: &mut Renderer, font: &Font, text: &str) -> Result<RgbaImage> {
    let mut tree = Tree::with_view(View::new((1, 1), 1.0));
    let label = Label::new(text).font(font.clone()).anchor(0.0, 0.0).scale(font.density());
    let label = tree.add(tree.root(), label);
    let size = (tree[label].content_size * font.density()).ceil().max(Vec2::ONE);
    let margin = Vec2::splat((size.y / text.lines().count().max(1) as f32).ceil());
    let picture = draw(renderer, tree, Rect::from_corners(-margin, size + margin))?;
    let (mut min, mut max) = (margin.as_uvec2(), (margin + size).as_uvec2());
    for (x, y, _) in picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
        (min, max) = (min.min((x, y).into()), max.max((x + 1, y + 1).into()));
    }
    Ok(imageops::crop_imm(&picture, min.x, min.y, max.x - min.x, max.y - min.y).to_image())
}

/// For a picture that may be larger than the adapter can draw at once.
fn in_parts(renderer: &mut Renderer, tree: &mut Tree, area: Rect) -> Result<RgbaImage> {
    let size = area.size().as_uvec2();
    if size.as_u64vec2().element_product() > MOST_PIXELS {
        let (width, height) = size.into();
        return Err(Error::other(format!(
            "it would be {width}x{height}, but may have at most {MOST_PIXELS} pixels"
        )));
    }
    let mut picture = RgbaImage::new(size.x, size.y);
    for top in (0..size.y).step_by(PART_SIDE) {
        for left in (0..size.x).step_by(PART_SIDE) {
            let corner = vec2(area.min.x + left as f32, area.max.y - top as f32);
            let far = (corner + vec2(1.0, -1.0) * PART_SIDE as f32).clamp(area.min, area.max);
            let part = draw_part(renderer, tree, Rect::from_corners(corner, far))?;
            imageops::replace(&mut picture, &part, left.into(), top.into());
        }
    }
    Ok(picture)
}

fn draw(renderer: &mut Renderer, mut tree: Tree, area: Rect) -> Result<RgbaImage> {
    draw_part(renderer, &mut tree, area)
}

fn draw_part(renderer: &mut Renderer, tree: &mut Tree, area: Rect) -> Result<RgbaImage> {
    tree.set_view(View::new(area.size().as_uvec2(), 1.0));
    tree.camera_mut().position = (area.center().x, area.center().y).into();
    renderer.draw_to_image(tree, Color::TRANSPARENT)
}
