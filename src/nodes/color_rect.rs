use super::Kind;
use crate::assets::written_as_it_is;
use crate::geometry::Color;
use crate::tree::{Blueprint, Build, Id, Node, Picture, Tree};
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

/// What a colour rectangle is apart from its node's size and colour.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename = "ColorRect", deny_unknown_fields)]
pub(crate) struct Solid {}

written_as_it_is!(Solid);

impl Kind for Solid {
    const NAME: &'static str = "ColorRect";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.picture(id)?.texture.is_none().then_some(Self {})
    }

    fn show(&self, _: &mut Tree, _: Id) {}

    fn picture(&self) -> Option<Picture> {
        Some(Picture::SOLID)
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(Vec2::ZERO)
    }
}
