//! Nodes that show more than one quad: labels, shapes, meshes and the like.

use super::draw::{Painter, Quad};
use super::{BlendMode, Flags, Id, Paint, Slot, Tree};
use crate::assets::Texture;
use crate::geometry::{Color, Rect};
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};
use std::any::{Any, type_name};

/// What such a node shows. `size` is its content size, and all points are in its own space.
pub(crate) trait Content: Any {
    /// Holds everything that is painted, which may reach outside the content rectangle.
    fn extent(&self, size: Vec2) -> Rect;

    /// Called each time the node is in a camera's view.
    fn paint(&self, size: Vec2, brush: &mut Brush);

    /// Whether it is at least half opaque at `point`, for [`HitArea::OpaquePixels`](super::HitArea).
    fn covers(&self, size: Vec2, point: Vec2) -> bool;
}

/// How texels become colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shading {
    Plain,
    /// The median of red, green and blue is a distance that goes from 0 to 255 over `range`
    /// texels, with the edge at `threshold`. The texture must be opaque.
    Distance {
        range: u8,
        threshold: u8,
    },
    /// A triangle takes two quads' room: its corners, and then their texels and colours.
    Triangle,
    TriangleRest,
}

/// A textured parallelogram in a node's space.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// Its bottom and left edges.
    pub axes: Vec4,
    pub origin: Vec2,
    /// Texel coordinates, y down, at `origin` and at the opposite corner.
    pub texels: [u16; 4],
    pub color: Color,
}

impl Piece {
    pub fn upright(rect: Rect, texels: [u16; 4], color: Color) -> Self {
        let size = rect.size();
        Self { axes: Vec4::new(size.x, 0.0, 0.0, size.y), origin: rect.min, texels, color }
    }
}

/// A corner of a triangle in a node's space.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: Vec2,
    /// From the top-left of the region that is drawn with, y down.
    pub texel: Vec2,
    pub color: Color,
}

/// Adds one node's content to the frame, in order and in the same batches as sprites.
pub(crate) struct Brush<'a, 'p> {
    pub(super) painter: &'a mut Painter<'p>,
    /// From the node's space to screen pixels, y down. Content may nudge it, to sit on whole pixels.
    pub to_screen: Affine2,
    /// The node's colour and opacity, which multiply all that is painted.
    pub tint: Color,
    pub(super) blend: BlendMode,
    pub(super) global_z: f32,
}

impl Brush<'_, '_> {
    /// The pixels that can be seen.
    pub fn clip(&self) -> Rect {
        self.painter.pixels
    }

    #[inline(always)]
    fn tinted(&self, color: Color) -> Color {
        if self.tint == Color::WHITE { color } else { self.tint * color }
    }

    /// `None` is one white texel.
    #[inline]
    pub fn pieces(
        &mut self,
        texture: Option<&Texture>,
        shading: Shading,
        pieces: impl IntoIterator<Item = Piece>,
    ) {
        let paint = self.painter.paint_for(texture, self.blend, shading);
        let (linear, translation) =
            (Vec4::from(self.to_screen.matrix2.to_cols_array()), self.to_screen.translation);
        for piece in pieces {
            let axes = linear.xyxy() * piece.axes.xxzz() + linear.zwzw() * piece.axes.yyww();
            let origin = linear.xy() * piece.origin.x + linear.zw() * piece.origin.y + translation;
            let quad = Quad {
                axes: axes.into(),
                origin: origin.into(),
                texels: piece.texels,
                paint,
                color: self.tinted(piece.color),
            };
            self.painter.push(quad, self.global_z);
        }
    }

    /// Samples stay within `region`, which is left, top, right and bottom. `None` is one white texel.
    #[inline]
    pub fn triangles(
        &mut self,
        texture: Option<&Texture>,
        region: [u16; 4],
        triangles: impl IntoIterator<Item = [Corner; 3]>,
    ) {
        let [paint, rest] = [Shading::Triangle, Shading::TriangleRest]
            .map(|shading| self.painter.paint_for(texture, self.blend, shading));
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| self.to_screen.transform_point2(corner.position));
            let [color, others @ ..] = corners.map(|corner| self.tinted(corner.color));
            let [at_a, at_b, at_c] = corners.map(|corner| corner.texel);
            // The far corners go as they are, since a sum of edges could round apart from a neighbour's.
            self.painter.push(
                Quad { axes: [b.x, b.y, c.x, c.y], origin: a.into(), texels: region, paint, color },
                self.global_z,
            );
            let axes = [at_b.x, at_b.y, at_c.x, at_c.y];
            self.painter.push(
                Quad {
                    axes,
                    origin: at_a.into(),
                    texels: bytemuck::cast(others),
                    paint: rest,
                    color,
                },
                self.global_z,
            );
        }
    }
}

impl Tree {
    /// Makes a node show `content` in place of whatever it showed.
    #[track_caller]
    pub(crate) fn set_content(&mut self, id: Id, content: impl Content, blend: BlendMode) {
        let slot = self.slot(id);
        self.set_look(slot, None);
        self.looks[slot].paint = Paint::new(0, blend);
        self.flags[slot].insert(Flags::CONTENT);
        self.extras_mut(slot).content = Some(Box::new(content));
        self.mark(slot);
    }

    #[track_caller]
    pub(crate) fn content<C: Content>(&self, id: Id) -> Option<&C> {
        (self.content_of(self.slot(id))? as &dyn Any).downcast_ref()
    }

    /// Panics at the caller's line if the node shows something else.
    #[track_caller]
    pub(crate) fn content_mut<C: Content>(&mut self, id: Id) -> &mut C {
        let slot = self.slot(id);
        self.mark(slot);
        match self
            .extras_mut(slot)
            .content
            .as_deref_mut()
            .and_then(|content| (content as &mut dyn Any).downcast_mut())
        {
            Some(content) => content,
            None => panic!(
                "node {id:?} is not a {}",
                type_name::<C>().rsplit("::").next().unwrap_or_default()
            ),
        }
    }

    #[inline]
    pub(super) fn content_of(&self, slot: Slot) -> Option<&dyn Content> {
        self.flags[slot].contains(Flags::CONTENT).then(|| self.extras(slot)?.content.as_deref())?
    }
}
