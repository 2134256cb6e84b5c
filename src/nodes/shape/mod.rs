//! Shapes with smooth edges.
//!
//! A [`Figure`] is traced, once for each level of zoom, into the loops around its fill and its
//! stroke. Those are feathered into triangles, once for each scale, and painted with an [`Ink`].

mod contours;
mod drawing;
mod feather;
mod figure;
mod ink;
mod path;
mod ramps;
mod tessellate;
mod written;

pub use figure::{FillRule, LineCap, LineJoin};
pub use ink::{Gradient, Ink};
pub use path::ShapePath;

use crate::geometry::{Color, Rect};
use crate::tree::{Blueprint, Build, HitArea, Id, Node, Tree};
use drawing::Drawing;
use figure::{Figure, Outline};
use glam::Vec2;

/// A filled or stroked outline, whose edges are smooth at any zoom.
///
/// A rectangle, circle or ellipse fills its node's content size and is anchored at its middle.
/// A line, polygon or path has no content size: its points are in the node's own space, so they
/// lie where they say in the parent until the node is moved, and it turns about their origin.
///
/// Given neither [`fill`](Self::fill) nor [`stroke`](Self::stroke), a shape is white, for its
/// node's colour to tint. It is hit wherever it is filled or stroked. With a size of zero, no
/// points, or one that is not finite, it draws nothing.
///
/// ```
/// use nucifera::prelude::*;
///
/// let mut tree = Tree::new();
/// let ring = tree.add(tree.root(), Shape::circle(50.0).stroke(10.0, Color::RED).at(200.0, 100.0));
/// assert!(tree.hits(ring, (250.0, 100.0)));
/// assert!(!tree.hits(ring, (200.0, 100.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "DrawNode")]
pub struct Shape {
    figure: Figure,
    size: Vec2,
    fill: Option<Ink>,
    stroke: Option<Ink>,
}

impl Shape {
    /// A rectangle.
    #[doc(alias = "drawRect", alias = "drawSolidRect")]
    pub fn rect(width: f32, height: f32) -> Self {
        Self::rounded_rect(width, height, 0.0)
    }

    /// A rectangle whose corners keep their radius when it is resized, up to half its shorter side.
    pub fn rounded_rect(width: f32, height: f32, radius: f32) -> Self {
        Self::filled(Outline::Rect { radius: radius.max(0.0) }, Vec2::new(width, height))
    }

    /// A circle.
    #[doc(alias = "drawCircle", alias = "drawSolidCircle", alias = "drawDot")]
    pub fn circle(radius: f32) -> Self {
        Self::ellipse(2.0 * radius, 2.0 * radius)
    }

    /// The ellipse that fits in a rectangle of this size.
    pub fn ellipse(width: f32, height: f32) -> Self {
        Self::filled(Outline::Ellipse, Vec2::new(width, height))
    }

    /// A straight line, one unit wide until it is given a stroke.
    #[doc(alias = "drawLine", alias = "drawSegment")]
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::polyline([from.into(), to.into()])
    }

    /// Straight lines through the points, one unit wide until they are given a stroke.
    #[doc(alias = "drawPoly")]
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::path(ShapePath::new().polyline(points))
    }

    /// A polygon, which may be concave or cross itself, with its corners in either order.
    #[doc(alias = "drawPolygon", alias = "drawSolidPoly", alias = "drawTriangle")]
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::path(ShapePath::new().polygon(corners))
    }

    /// Lines and curves. Until told otherwise it is filled if all its parts are closed, and
    /// stroked one unit wide if not.
    pub fn path(path: ShapePath) -> Self {
        let (is_closed, bounds) = (path.is_closed(), path.bounds());
        let mut shape = Self::filled(Outline::Path { path, bounds }, Vec2::ZERO);
        if !is_closed {
            (shape.figure.is_filled, shape.figure.stroke_width) = (false, 1.0);
        }
        shape
    }

    fn filled(outline: Outline, size: Vec2) -> Self {
        let figure = Figure {
            outline,
            is_filled: true,
            stroke_width: 0.0,
            join: LineJoin::default(),
            cap: LineCap::default(),
            fill_rule: FillRule::default(),
        };
        let size = if size.is_finite() { size.max(Vec2::ZERO) } else { Vec2::ZERO };
        Self { figure, size, fill: None, stroke: None }
    }

    /// Fills it with a [`Color`] or a [`Gradient`]. An open part is filled as if it were closed.
    pub fn fill(mut self, ink: impl Into<Ink>) -> Self {
        (self.fill, self.figure.is_filled) = (Some(ink.into()), true);
        if self.stroke.is_none() {
            self.figure.stroke_width = 0.0;
        }
        self
    }

    /// Draws a line along it, half on each side, `width` units wide. One that is thinner than a
    /// pixel is drawn fainter. A closed shape's fill stops at the stroke, so that a translucent
    /// shape is not darker where the two would overlap.
    pub fn stroke(mut self, width: f32, ink: impl Into<Ink>) -> Self {
        (self.stroke, self.figure.stroke_width) = (Some(ink.into()), width.max(0.0));
        self.figure.is_filled = self.fill.is_some();
        self
    }

    /// Sets how the stroke turns corners.
    pub fn join(mut self, join: LineJoin) -> Self {
        self.figure.join = join;
        self
    }

    /// Sets how the stroke ends.
    pub fn cap(mut self, cap: LineCap) -> Self {
        self.figure.cap = cap;
        self
    }

    /// Sets what counts as inside.
    pub fn fill_rule(mut self, rule: FillRule) -> Self {
        self.figure.fill_rule = rule;
        self
    }

    /// The box around the outline, without its stroke, in the node's space. Gradients span it.
    /// `None` if the shape is empty or not finite.
    pub fn bounds(&self) -> Option<Rect> {
        self.figure.bounds(self.size)
    }

    /// The fill's and the stroke's.
    fn inks(&self) -> [Option<&Ink>; 2] {
        const WHITE: &Ink = &Ink::Solid(Color::WHITE);
        [
            self.figure.is_filled.then(|| self.fill.as_ref().unwrap_or(WHITE)),
            (self.figure.stroke_width > 0.0).then(|| self.stroke.as_ref().unwrap_or(WHITE)),
        ]
    }
}

impl Build for Shape {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        let node = Node { anchor: Vec2::splat(0.5), content_size: self.size, ..Node::GROUP };
        Blueprint::new(node, None).finished_by(|tree, id| tree.start_drawing(id, self))
    }
}

impl Tree {
    /// What the node shows, if it is a shape, at the node's content size.
    #[track_caller]
    pub fn shape<T>(&self, id: Id<T>) -> Option<Shape> {
        let shape = self.content::<Drawing>(id.untyped())?.shape();
        Some(Shape { size: self[id].content_size, ..shape.clone() })
    }

    /// Makes a node show `shape`, and gives it that shape's content size.
    ///
    /// It may be called every frame. Nothing is tessellated until the shape is in view, nor if
    /// only its colours have changed.
    #[track_caller]
    pub fn set_shape<T>(&mut self, id: Id<T>, shape: Shape) {
        let id = id.untyped();
        self[id].content_size = shape.size;
        if self.content::<Drawing>(id).is_some() {
            self.content_mut::<Drawing>(id).replace(shape);
        } else {
            self.start_drawing(id, shape);
        }
    }

    fn start_drawing(&mut self, id: Id, shape: Shape) {
        self.set_content(id, Drawing::new(shape, &self.commons), self.blend_mode(id));
        if *self.hit_area(id) == HitArea::Content {
            self.set_hit_area(id, HitArea::OpaquePixels);
        }
    }
}
