//! Nodes that show more than one quad: labels, shapes, meshes and the like.

use super::draw::{Painter, Quad};
use super::{BlendMode, Blueprint, Flags, HitArea, Id, Node, Paint, Slot, Tree};
use crate::assets::Texture;
use crate::geometry::{Color, Rect};
use glam::{Affine2, DAffine2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};
use std::any::{Any, type_name};
use std::ops::Range;

/// What such a node shows. `size` is its content size, and all points are in its own space.
pub(crate) trait Content: Any {
    /// Holds everything that is painted, which may reach outside the content rectangle.
    fn extent(&self, size: Vec2) -> Rect;

    /// Called each time the node is in a camera's view.
    fn paint(&self, size: Vec2, brush: &mut Brush);

    /// Asks the cache for what painting will read, a few nodes ahead of it.
    fn prefetch(&self) {}

    /// If it can flow to fit a width, does so and returns its new height.
    fn wrap(&mut self, _width: f32) -> Option<f32> {
        None
    }

    /// Whether its size comes from [wrapping](Self::wrap).
    fn is_wrapped(&self) -> bool {
        false
    }

    /// Whether it is at least half opaque at `point`, for [`HitArea::OpaquePixels`].
    fn covers(&self, size: Vec2, point: Vec2) -> bool;

    /// What that hit area is to queries about anything but a point, if not the whole extent.
    fn silhouette(&self, _size: Vec2) -> Option<HitArea> {
        None
    }

    /// For content that is painted in rows, numbered from the back, between which the children of
    /// a y-sorted node stand: the first row that is in front of a child at this `y`.
    fn row_in_front_of(&self, _y: f32) -> Option<i32> {
        None
    }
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
    /// A triangle takes two quads' room: its corners, and then their texels, colours and coverage.
    Triangle,
    /// It takes the texel that lies as far to the right of the region's first as its own is from it.
    RadialTriangle,
    /// It has one colour, and the period of its texels in place of the other two.
    RepeatingTriangle,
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

/// A textured rectangle in a node's space, at half the memory of a [`Piece`].
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub origin: Vec2,
    pub size: Vec2,
    /// As a piece's.
    pub texels: [u16; 4],
}

/// What a row of stamps has in common.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct StampStyle {
    pub shading: Shading,
    /// It is used in place of the node's colour, but with the node's opacity.
    pub color: Option<Color>,
    /// How far the sides lean to the right, for each unit of height.
    pub slant: f32,
}

/// A corner of a triangle in a node's space.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: Vec2,
    /// From the top-left of the region that is drawn with, y down.
    pub texel: Vec2,
    pub color: Color,
}

/// A corner of a triangle that may lie on a smooth edge.
#[derive(Clone, Copy)]
pub(crate) struct SoftCorner {
    pub position: Vec2,
    /// In the ramp.
    pub texel: Vec2,
    pub coverage: u8,
}

/// How soft triangles are coloured.
#[derive(Clone, Copy)]
pub(crate) struct SoftStyle<'a> {
    pub color: Color,
    /// One row of texels that multiply the colour.
    pub ramp: Option<&'a Texture>,
    pub is_radial: bool,
    /// The alpha of what is painted next over the rest of each partly covered pixel, if anything
    /// is. The triangles reach under it by enough to leave no seam.
    pub next_alpha: u8,
}

/// At each of three corners, and no next alpha.
const FULL_COVERAGE: [u8; 4] = [255, 255, 255, 0];

/// Adds one node's content to the frame, in order and in the same batches as sprites.
pub(crate) struct Brush<'a, 'p> {
    pub(super) painter: &'a mut Painter<'p>,
    /// From the node's space to screen pixels, y down. Content may nudge it, to sit on whole pixels.
    pub to_screen: Affine2,
    /// Which [rows](Content::row_in_front_of) are due.
    pub rows: Range<i32>,
    /// The node, and the transform of the space that it is placed in.
    pub(super) placed: (&'a Node, &'a DAffine2),
    pub(super) tint: Color,
    pub(super) blend: BlendMode,
    pub(super) global_z: f32,
}

impl Brush<'_, '_> {
    /// [`to_screen`](Self::to_screen) before it was rounded, for content that is far larger than
    /// the view. Such content should measure from a point in view.
    pub fn precise_to_screen(&self) -> DAffine2 {
        *self.placed.1 * self.placed.0.precise_to_parent()
    }

    /// The pixels that can be seen.
    pub fn clip(&self) -> Rect {
        self.painter.pixels
    }

    /// Whether the corners of upright pieces are moved to whole pixels. Triangles' never are.
    pub fn snaps_to_pixels(&self) -> bool {
        self.painter.pixel_snap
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

    /// `None` is one white texel.
    #[inline]
    pub fn stamps(&mut self, texture: Option<&Texture>, style: StampStyle, stamps: &[Stamp]) {
        let paint = self.painter.paint_for(texture, self.blend, style.shading);
        let color = style.color.map_or(self.tint, |own| own * Color::WHITE.with_alpha(self.tint.a));
        let linear = Vec4::from(self.to_screen.matrix2.to_cols_array());
        let sides = linear + linear.xyxy() * Vec4::new(0.0, 0.0, style.slant, style.slant);
        let translation = self.to_screen.translation.xyxy();
        self.painter.push_each(stamps, self.global_z, |stamp| {
            let both = Vec4::from((stamp.origin, stamp.size));
            let origin = linear * both.xxxx() + linear.zwzw() * both.yyyy() + translation;
            let axes = (sides * both.zzww()).into();
            Quad { axes, origin: origin.xy().into(), texels: stamp.texels, paint, color }
        });
    }

    /// A piece for each item, which has been taken to screen pixels already.
    #[inline(always)]
    pub fn screen_pieces<T>(
        &mut self,
        texture: &Texture,
        items: &[T],
        piece: impl Fn(&T) -> Piece,
    ) {
        let (paint, tint) =
            (self.painter.paint_for(Some(texture), self.blend, Shading::Plain), self.tint);
        let quad = |Piece { axes, origin, texels, color }| Quad {
            axes: axes.into(),
            origin: origin.into(),
            texels,
            paint,
            color,
        };
        if tint == Color::WHITE {
            self.painter.push_each(
                items,
                self.global_z,
                #[inline(always)]
                |item| quad(piece(item)),
            );
        } else {
            self.painter.push_each(
                items,
                self.global_z,
                #[inline(always)]
                |item| {
                    let quad = quad(piece(item));
                    Quad { color: tint * quad.color, ..quad }
                },
            );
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
        let paints = self.triangle_paints(texture, Shading::Triangle);
        for corners in triangles {
            let colors = corners.map(|corner| self.tinted(corner.color));
            let places = corners.map(|corner| (corner.position, corner.texel));
            self.push_triangle(paints, region, places, colors, FULL_COVERAGE);
        }
    }

    /// Triangles of one colour or gradient, which fade out where they cover less of a pixel.
    #[inline]
    pub fn soft_triangles(
        &mut self,
        style: SoftStyle,
        triangles: impl IntoIterator<Item = [SoftCorner; 3]>,
    ) {
        let shading = if style.is_radial { Shading::RadialTriangle } else { Shading::Triangle };
        let (paints, colors) =
            (self.triangle_paints(style.ramp, shading), [self.tinted(style.color); 3]);
        let region = [0, 0, style.ramp.map_or(1, |ramp| ramp.dimensions().x as u16), 1];
        // Light that is added hides nothing.
        let next_alpha = match self.blend {
            BlendMode::Additive => 0,
            _ => self.tinted(Color::WHITE.with_alpha(style.next_alpha)).a,
        };
        triangles.into_iter().for_each(|[a, b, c]| {
            let places = [(a.position, a.texel), (b.position, b.texel), (c.position, c.texel)];
            self.push_triangle(
                paints,
                region,
                places,
                colors,
                [a.coverage, b.coverage, c.coverage, next_alpha],
            );
        });
    }

    /// A convex quadrilateral, given as positions and texels, over which `region` comes again every
    /// `period` texels. Any room between is clear.
    pub fn repeating(
        &mut self,
        texture: &Texture,
        region: [u16; 4],
        period: Vec2,
        [a, b, c, d]: [(Vec2, Vec2); 4],
    ) {
        let paints = self.triangle_paints(Some(texture), Shading::RepeatingTriangle);
        let [across, down] = bytemuck::cast(period);
        for places in [[a, b, c], [a, c, d]] {
            self.push_triangle(paints, region, places, [self.tint, across, down], FULL_COVERAGE);
        }
    }

    fn triangle_paints(&mut self, texture: Option<&Texture>, shading: Shading) -> [Paint; 2] {
        [shading, Shading::TriangleRest]
            .map(|shading| self.painter.paint_for(texture, self.blend, shading))
    }

    /// Corners are positions and texels.
    #[inline(always)]
    fn push_triangle(
        &mut self,
        [paint, rest]: [Paint; 2],
        region: [u16; 4],
        [a, b, c]: [(Vec2, Vec2); 3],
        [color, others @ ..]: [Color; 3],
        coverage: [u8; 4],
    ) {
        let [xx, xy, yx, yy, x, y] = self.to_screen.to_cols_array();
        let place = |at: Vec2| [xx * at.x + yx * at.y + x, xy * at.x + yy * at.y + y];
        let (origin, [bx, by], [cx, cy]) = (place(a.0), place(b.0), place(c.0));
        // The far corners go as they are, since a sum of edges could round apart from a neighbour's.
        let first = Quad { axes: [bx, by, cx, cy], origin, texels: region, paint, color };
        self.painter.push(first, self.global_z);
        let second = Quad {
            axes: [b.1.x, b.1.y, c.1.x, c.1.y],
            origin: a.1.into(),
            texels: bytemuck::cast(others),
            paint: rest,
            color: coverage.into(),
        };
        self.painter.push(second, self.global_z);
    }
}

impl<T> Blueprint<T> {
    /// A node of this size, anchored at its middle.
    pub(crate) fn showing(content_size: Vec2, content: impl Content) -> Self {
        Self::new(Node { anchor: Vec2::splat(0.5), content_size, ..Node::GROUP }, None)
            .finished_by(|tree, id| tree.set_content(id, content, BlendMode::Normal))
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
