//! A shape in a tree, with the triangles that it keeps for the zooms that it is seen at.

use super::contours::area;
use super::feather::Feathered;
use super::figure::{Outline, Tracing};
use super::ramps::Ramps;
use super::tessellate::Tessellator;
use super::{Ink, Shape};
use crate::assets::Texture;
use crate::geometry::{Color, Rect};
use crate::tree::{Brush, Commons, Content, HitArea, SoftCorner, SoftStyle};
use glam::{Affine2, Mat2, Vec2, vec2};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

/// One for each camera that sees the shape at a very different zoom.
const MOST_LEVELS: usize = 4;
/// A level serves down to this share of its scale. As levels are a factor of two apart, a zoom
/// that wavers settles on one of them.
const LEVEL_REACH: f32 = 0.25;
/// By how much of a pixel the fringe may be off before it is placed again.
const FRINGE_SLACK: f32 = 1.0 / 512.0;
/// Hit tests must not depend on what has been drawn, so they have a tracing of their own. It is
/// this share of the finest: 2048 pixels across.
const HIT_DETAIL: f32 = 1.0 / 128.0;

/// What all of a game's shapes share.
#[derive(Default)]
struct Workshop {
    tessellator: RefCell<Tessellator>,
    ramps: RefCell<Ramps>,
}

impl Workshop {
    fn ramps_for(&self, shape: &Shape) -> [Option<Texture>; 2] {
        shape.inks().map(|ink| ink?.ramp(&mut self.ramps.borrow_mut()))
    }
}

pub(super) struct Drawing {
    shape: Shape,
    /// The fill's and the stroke's, where they are gradients.
    ramps: [Option<Texture>; 2],
    workshop: Rc<Workshop>,
    /// The last used is first.
    levels: RefCell<Vec<Level>>,
    /// With the content size that it is for.
    for_hits: RefCell<Option<(Vec2, Tracing)>>,
}

#[derive(Default)]
struct Level {
    /// The content size and the scale of `tracing`; `None` once the shape has changed.
    traced: Option<(Vec2, f32)>,
    tracing: Tracing,
    /// From the tracing's space to that of the two below.
    fitted: Option<Mat2>,
    fill: Feathered,
    stroke: Feathered,
}

impl Drawing {
    pub fn new(shape: Shape, commons: &Commons) -> Self {
        let workshop = commons.get::<Workshop>();
        Self {
            ramps: workshop.ramps_for(&shape),
            workshop,
            shape,
            levels: RefCell::default(),
            for_hits: RefCell::default(),
        }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Keeps the triangles if only colours differ, and otherwise their memory.
    pub fn replace(&mut self, shape: Shape) {
        if shape.figure != self.shape.figure {
            self.levels.get_mut().iter_mut().for_each(|level| level.traced = None);
            self.for_hits.take();
        }
        self.ramps = self.workshop.ramps_for(&shape);
        self.shape = shape;
    }

    /// Makes the first of `levels` one that is fine enough for `zoom` pixels to the unit.
    fn bring_forward(&self, levels: &mut Vec<Level>, size: Vec2, zoom: f32) {
        let figure = &self.shape.figure;
        let zoom = zoom.min(figure.finest_scale(size));
        let scale_of = |level: &Level| level.traced.filter(|it| it.0 == size).map(|it| it.1);
        let serves = |scale: f32| (scale * LEVEL_REACH..=scale * 1.01).contains(&zoom);
        let found = levels.iter().position(|level| scale_of(level).is_some_and(serves));
        let index = found.unwrap_or_else(|| {
            let stale = levels.iter().position(|level| scale_of(level).is_none());
            if stale.is_none() && levels.len() < MOST_LEVELS {
                levels.reserve_exact(1);
                levels.push(Level::default());
            }
            let index = stale.unwrap_or(levels.len() - 1);
            let (level, scale) = (&mut levels[index], (zoom.log2() - 0.01).ceil().exp2());
            // Under a stroke of a pixel or so, the fill's own smooth edge is the better one.
            let abuts = figure.stroke_width * scale >= 2.0;
            figure.trace(
                size,
                scale,
                abuts,
                &mut level.tracing,
                &mut self.workshop.tessellator.borrow_mut(),
            );
            (level.traced, level.fitted) = (Some((size, scale)), None);
            level.fill.forget();
            level.stroke.forget();
            index
        });
        levels[..=index].rotate_right(1);
    }

    fn tracing_for_hits(&self, size: Vec2) -> Option<Ref<'_, Tracing>> {
        if self.for_hits.borrow().as_ref().is_none_or(|known| known.0 != size) {
            let (figure, mut tracing) = (&self.shape.figure, Tracing::default());
            let scale = figure.finest_scale(size) * HIT_DETAIL;
            figure.trace(
                size,
                scale,
                true,
                &mut tracing,
                &mut self.workshop.tessellator.borrow_mut(),
            );
            self.for_hits.replace(Some((size, tracing)));
        }
        Ref::filter_map(self.for_hits.borrow(), |known| known.as_ref().map(|it| &it.1)).ok()
    }
}

impl Level {
    /// Places the fringes for a transform from the tracing's space to the screen, and returns the
    /// one from their space to the node's.
    fn fit(&mut self, to_screen: Mat2, tessellator: &mut Tessellator) -> Affine2 {
        let wanted = without_turn(to_screen);
        let is_close =
            |old: &Mat2| (wanted * old.inverse()).abs_diff_eq(Mat2::IDENTITY, FRINGE_SLACK);
        let fitted = self.fitted.filter(is_close).unwrap_or_else(|| {
            self.fill.fit(&self.tracing.fill, wanted, tessellator);
            self.stroke.fit(&self.tracing.stroke, wanted, tessellator);
            wanted
        });
        self.fitted = Some(fitted);
        (Affine2::from_mat2(fitted) * self.tracing.from_node).inverse()
    }
}

/// The matrix that gives the same lengths and keeps the x axis where it is.
fn without_turn(matrix: Mat2) -> Mat2 {
    let width = matrix.x_axis.length();
    let y_axis = vec2(matrix.x_axis.dot(matrix.y_axis), matrix.determinant().abs()) / width;
    Mat2::from_cols(vec2(width, 0.0), y_axis)
}

impl Content for Drawing {
    fn extent(&self, size: Vec2) -> Rect {
        self.shape.figure.extent(size).unwrap_or_default()
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let linear = brush.to_screen.matrix2;
        let bounds = self.shape.figure.bounds(size);
        let Some(bounds) = bounds.filter(|_| linear.determinant().is_normal()) else { return };
        let levels = &mut *self.levels.borrow_mut();
        self.bring_forward(levels, size, linear.x_axis.length().max(linear.y_axis.length()));
        let level = &mut levels[0];
        let traced_to_screen = linear * level.tracing.from_node.matrix2.inverse();
        if !traced_to_screen.determinant().is_normal() {
            return;
        }
        let to_node = level.fit(traced_to_screen, &mut self.workshop.tessellator.borrow_mut());
        brush.to_screen *= to_node;
        // A level line has a box with no height, and is all at the bottom of it.
        let per_unit = bounds.size().map(|side| if side > 0.0 { side.recip() } else { 0.0 });
        let to_box =
            Affine2::from_scale(per_unit) * Affine2::from_translation(-bounds.min) * to_node;
        let [fill, stroke] = self.shape.inks();
        let abutting =
            stroke.filter(|_| level.tracing.fill_abuts_stroke).map_or(0, Ink::least_alpha);
        let areas = [(fill, &level.fill, abutting), (stroke, &level.stroke, 0)];
        for ((ink, area, next_alpha), ramp) in areas.into_iter().zip(&self.ramps) {
            if let Some(ink) = ink {
                let style = SoftStyle {
                    color: Color::WHITE,
                    ramp: ramp.as_ref(),
                    is_radial: false,
                    next_alpha,
                };
                paint_area(area, ink, style, to_box, brush);
            }
        }
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        self.tracing_for_hits(size).is_some_and(|tracing| {
            let point = tracing.from_node.transform_point2(point);
            tracing.fill.contains(point) || tracing.stroke.contains(point)
        })
    }

    fn silhouette(&self, size: Vec2) -> Option<HitArea> {
        let figure = &self.shape.figure;
        let extent = figure.extent(size)?;
        match figure.outline {
            Outline::Rect { radius: 0.0 } => return None,
            Outline::Ellipse if size.x == size.y => {
                return Some(HitArea::Circle { center: size / 2.0, radius: extent.size().x / 2.0 });
            }
            _ => {}
        }
        let tracing = self.tracing_for_hits(size)?;
        let to_node = tracing.from_node.inverse();
        let is_rim = |points: &&[Vec2]| area(points) > 0.0;
        let is_within_stroke = tracing.fill_abuts_stroke || tracing.fill.loops.is_empty();
        let fill = tracing.fill.iter().filter(|_| !is_within_stroke);
        let mut rims = tracing.stroke.iter().chain(fill).filter(is_rim);
        let rim = rims.next().filter(|_| rims.next().is_none())?;
        Some(HitArea::Polygon(rim.iter().map(|&point| to_node.transform_point2(point)).collect()))
    }
}

fn paint_area(area: &Feathered, ink: &Ink, style: SoftStyle, to_box: Affine2, brush: &mut Brush) {
    let (style, to_texels) = match ink {
        Ink::Solid(color) => (SoftStyle { color: *color, ..style }, Affine2::ZERO),
        Ink::Gradient(gradient) => {
            (SoftStyle { is_radial: gradient.is_radial(), ..style }, gradient.to_texels() * to_box)
        }
    };
    let is_solid = style.ramp.is_none();
    let corner = |(position, coverage)| {
        let texel = if is_solid { Vec2::ZERO } else { to_texels.transform_point2(position) };
        SoftCorner { position, texel, coverage }
    };
    brush
        .soft_triangles(style, area.triangles().map(|[a, b, c]| [corner(a), corner(b), corner(c)]));
}
