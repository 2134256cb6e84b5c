//! What the window shows of a subject, at one unit per texel.

use crate::rows::Rows;
use crate::subject::{Subject, texels, visible_characters};
use nucifera::SpriteSheet;
use nucifera::prelude::*;

const CAPTION: Color = Color::rgb(150, 156, 168);
const ANIMATION_CAPTION: Color = Color::rgb(240, 180, 90);
/// Shows how far a frame's untrimmed size reaches.
const MOUNT: Color = Color::rgba(128, 128, 128, 40);
const MOST_CHARACTERS: usize = 1024;

pub struct Gallery {
    pub root: Id,
    pub bounds: Rect,
    pub summary: String,
}

impl Gallery {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, subject: &Subject) -> Result<Self> {
        let root = cx.tree.add(cx.tree.root(), Group);
        let mut single = |frame: SpriteFrame| {
            let size = texels(&frame);
            let bounds = Rect::from_corners(Vec2::ZERO, size);
            mount(&mut cx.tree, root, frame, bounds);
            (bounds, format!("{}×{}", size.x, size.y))
        };
        let (bounds, summary) = match subject {
            Subject::Image(texture) => {
                single(texture.clone().with_filter(filter_for(texture)).into())
            }
            Subject::Frame(frame) => single(frame.clone()),
            Subject::Sheet(sheet) => {
                let (frames, animations) = (sheet.len(), sheet.animation_names().len());
                (frames_of(cx, root, sheet)?, format!("frames: {frames}, animations: {animations}"))
            }
            Subject::Map(map) => {
                let bounds = crate::map::add(&mut cx.tree, root, map);
                let backdrop = ColorRect::new(
                    bounds.size().x,
                    bounds.size().y,
                    map.background.unwrap_or(MOUNT),
                );
                cx.tree.add(root, backdrop.position(bounds.center()).z(-1));
                crate::map::outline_objects(&mut cx.tree, root, map);
                (bounds, crate::map::summary(map))
            }
            Subject::Scene(prefab) => {
                crate::scene::add(&mut cx.tree, root, prefab);
                (crate::scene::played(prefab)?.1, format!("nodes: {}", prefab.node_count()))
            }
            Subject::Emitter(effect) => {
                let summary = format!("particles: up to {}", effect.max_particles);
                (crate::emitter::exhibit(cx, root, effect), summary)
            }
            Subject::Text(font, text) => {
                let count = font.characters().len();
                (specimen(&mut cx.tree, root, font, text), format!("characters: {count}"))
            }
        };
        Ok(Self { root, bounds, summary })
    }
}

/// A large image is mostly seen shrunk, and a small one enlarged.
fn filter_for(texture: &Texture) -> TextureFilter {
    let is_large = texture.dimensions().max_element() > 1024;
    if is_large { TextureFilter::Mipmapped } else { TextureFilter::Nearest }
}

fn mount(tree: &mut Tree, root: Id, frame: SpriteFrame, area: Rect) -> Id<Sprite> {
    let size = area.size();
    tree.add(root, ColorRect::new(size.x, size.y, MOUNT).anchor(0.5, 0.5).position(area.center()));
    let density = frame.texture().density();
    tree.add(root, Sprite::new(frame).anchor(0.5, 0.5).position(area.center()).scale(density))
}

/// The animations, playing, and below them every frame.
fn frames_of<S: Scene>(cx: &mut Ctx<S>, root: Id, sheet: &SpriteSheet) -> Result<Rect> {
    let count = (sheet.len() + sheet.animation_names().len()).max(1) as f32;
    let side = (sheet.frames().map(|(_, frame)| texels(&frame).element_product()).sum::<f32>()
        / count)
        .sqrt();
    let font_size = (side / 7.0).max(3.0);
    let least_width = font_size * 8.0;
    let mut rows = Rows::new((2.2 * count).sqrt() * (side.max(least_width) + font_size), font_size);
    let exhibit = |tree: &mut Tree, rows: &mut Rows, name: &str, frame, size: Vec2, color| {
        let (width, caption_height) = (size.x.max(least_width), font_size * 1.6);
        let cell = rows.place(vec2(width, size.y + caption_height));
        let caption = Label::new(name).font_size(font_size).dimensions(width, caption_height);
        let caption = caption.shrink_to_fit().align(Align::Center).color(color);
        tree.add(root, caption.anchor(0.0, 0.0).position(cell.min));
        let area = Rect::from_center(cell.center() + Vec2::Y * caption_height / 2.0, size);
        mount(tree, root, frame, area)
    };
    for name in sheet.animation_names() {
        let animation = sheet.animation(name)?.looping();
        let mut frames = animation.frames().iter().map(|step| &step.frame);
        let size = frames.clone().map(texels).fold(Vec2::ZERO, Vec2::max);
        if let Some(first) = frames.next().cloned() {
            let sprite = exhibit(&mut cx.tree, &mut rows, name, first, size, ANIMATION_CAPTION);
            cx.run(sprite, animate(&animation));
        }
    }
    rows.break_row();
    for (name, frame) in sheet.frames() {
        let size = texels(&frame);
        exhibit(&mut cx.tree, &mut rows, name, frame, size, CAPTION);
    }
    Ok(rows.bounds())
}

/// The text, and below it the characters that the font has.
fn specimen(tree: &mut Tree, root: Id, font: &Font, text: &str) -> Rect {
    let characters: Vec<_> = visible_characters(font).take(MOST_CHARACTERS).collect();
    let lines = characters.chunks((3 * characters.len()).isqrt().max(32));
    let spaced = |line: &[char]| line.iter().flat_map(|&letter| [letter, ' ']).collect::<String>();
    let mut rows = Rows::new(0.0, 0.0);
    for line in [format!("{text}\n")].into_iter().chain(lines.map(spaced)) {
        let label = Label::new(line).font(font.clone()).anchor(0.0, 0.0).scale(font.density());
        let label = tree.add(root, label);
        tree[label].position = rows.place(tree[label].content_size * font.density()).min;
    }
    rows.bounds()
}
