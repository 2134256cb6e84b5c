//! Draws a node's anchor, content rectangle and bounding box over it.

use nucifera::Blueprint;
use nucifera::prelude::*;

pub const INK: Color = Color::hex(0x14263f);
const CONTENT: Color = Color::WHITE;
const BOUNDS: Color = Color::hex(0xff3d9a);

pub fn anchor_ring() -> Result<Blueprint<Sprite>> {
    let ring = Texture::from_bytes(include_bytes!("../../../assets/ring.png"))?;
    Ok(Sprite::new(ring.with_filter(TextureFilter::Mipmapped)).scale(0.4))
}

pub fn content_outline(corners: [Vec2; 4]) -> Shape {
    Shape::polygon(corners).fill(CONTENT.with_alpha(45)).stroke(2.0, CONTENT)
}

/// Wider than the content outline, so that it still shows where the two coincide.
pub fn bounds_outline(corners: [Vec2; 4]) -> Shape {
    Shape::polygon(corners).stroke(4.0, BOUNDS)
}

/// They are laid out in GL space, so that they keep their thickness under any scale or zoom.
pub struct Marks {
    group: Id,
    bounds: Id<Shape>,
    content: Id<Shape>,
    origin: Id<Label>,
    anchor: Id<Sprite>,
    pointer: Id<Shape>,
}

impl Marks {
    pub fn new(tree: &mut Tree, hud: Id) -> Result<Self> {
        let group = tree.add(hud, Group);
        Ok(Self {
            group,
            bounds: tree.add(group, bounds_outline(Default::default())),
            content: tree.add(group, content_outline(Default::default())),
            origin: tree.add(group, Label::new("(0, 0)").font_size(16.0).outline(1.5, INK)),
            anchor: tree.add(group, anchor_ring()?),
            pointer: tree.add(group, Shape::circle(4.5).fill(Color::YELLOW).stroke(1.5, INK)),
        })
    }

    pub fn show(&self, tree: &mut Tree, node: Id, pointer: ScreenPoint) {
        let parent = tree.parent(node);
        tree[self.group].visible = parent.is_some();
        let Some(parent) = parent else { return };
        let to_gl = |space: Id, point: Vec2| {
            let on_screen = tree.world_to_screen(tree.convert_to_world_space(space, point));
            tree.view().convert_to_gl(on_screen)
        };
        let content = tree[node].content_rect().corners().map(|corner| to_gl(node, corner));
        // Upright in the parent's space, so it leans with the parent and not with the node.
        let bounds = tree.bounding_box(node).corners().map(|corner| to_gl(parent, corner));
        let anchor = to_gl(parent, tree[node].position);

        tree.set_shape(self.content, content_outline(content));
        tree.set_shape(self.bounds, bounds_outline(bounds));
        tree[self.origin].position =
            content[0] + 22.0 * (content[0] - content[2]).normalize_or_zero();
        tree[self.anchor].position = anchor;
        tree[self.pointer].position = tree.view().convert_to_gl(pointer);
    }
}
