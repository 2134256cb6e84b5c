use crate::geometry::Color;
use crate::tree::{Blueprint, Build, Node, Picture};
use glam::Vec2;

/// A rectangle filled with its node's [`color`](Node::color), anchored at its middle.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "LayerColor")]
pub struct ColorRect {
    size: Vec2,
    color: Color,
}

impl ColorRect {
    /// A rectangle with this content size and colour.
    pub fn new(width: f32, height: f32, color: Color) -> Self {
        Self { size: Vec2::new(width, height), color }
    }
}

impl Build for ColorRect {
    type Kind = Self;

    #[inline]
    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node {
            anchor: Vec2::splat(0.5),
            content_size: self.size,
            color: self.color,
            ..Node::GROUP
        };
        Blueprint::new(node, Some(Picture::SOLID))
    }
}
