//! A shape's geometry, apart from its colours, and the areas that it covers.

use super::ShapePath;
use super::contours::{Contours, from_lyon};
use super::tessellate::Tessellator;
use crate::geometry::{Rect, heading};
use glam::{Affine2, Vec2, vec2};
use lyon_tessellation as lyon;
use lyon_tessellation::path::PathEvent;
use lyon_tessellation::path::iterator::PathIterator;
use smallvec::SmallVec;
use std::f32::consts::{FRAC_PI_2, SQRT_2};

/// How many pixels a curve's straight pieces may stray from it.
const TOLERANCE: f32 = 0.1;
/// And how many widths, for a very wide stroke. Inside a curve that is tighter than it is wide, each
/// piece crosses all the others, so their number must not grow with the zoom.
const STROKE_TOLERANCE: f32 = 1.0 / 1000.0;
/// As in SVG.
const MITER_LIMIT: f32 = 4.0;
/// A figure is traced at no more pixels across, which bounds its points however far it is zoomed.
const MOST_PIXELS: f32 = 262_144.0;

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum LineJoin {
    /// To a point, or as `Bevel` if the point would be over four widths long.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum LineCap {
    /// Squarely, at the end point.
    #[default]
    Butt,
    /// In a half circle around the end point.
    Round,
    /// Squarely, half a width past the end point.
    Square,
}

/// What is inside an outline that crosses itself or has several parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FillRule {
    /// What it encloses an odd number of times: a part inside another is a hole.
    #[default]
    EvenOdd,
    /// What it winds around: a part inside another is a hole only if it runs the other way.
    NonZero,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Outline {
    /// Fills the content size.
    Rect {
        radius: f32,
    },
    /// Fills the content size.
    Ellipse,
    Path {
        path: ShapePath,
        bounds: Option<Rect>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Figure {
    pub outline: Outline,
    pub is_filled: bool,
    /// Zero or more.
    pub stroke_width: f32,
    pub join: LineJoin,
    pub cap: LineCap,
    pub fill_rule: FillRule,
}

/// What a figure covers at one level of detail, in a space whose unit is about a pixel.
#[derive(Default)]
pub(super) struct Tracing {
    pub from_node: Affine2,
    pub fill: Contours,
    pub stroke: Contours,
    /// Whether the fill stops where the stroke begins, rather than going on under it.
    pub fill_abuts_stroke: bool,
}

impl Figure {
    /// The box around the outline; `None` if there is nothing to draw.
    pub fn bounds(&self, size: Vec2) -> Option<Rect> {
        let bounds = match self.outline {
            Outline::Path { bounds, .. } => bounds?,
            _ if size.cmpgt(Vec2::ZERO).all() => Rect { min: Vec2::ZERO, max: size },
            _ => return None,
        };
        (bounds.size() + self.stroke_width * MITER_LIMIT).is_finite().then_some(bounds)
    }

    /// Holds the stroke too.
    pub fn extent(&self, size: Vec2) -> Option<Rect> {
        let half_widths = match (&self.outline, self.join, self.cap) {
            (Outline::Path { .. }, LineJoin::Miter, _) => MITER_LIMIT,
            (Outline::Path { .. }, _, LineCap::Square) => SQRT_2,
            _ => 1.0,
        };
        let reach = self.stroke_width / 2.0 * half_widths;
        self.bounds(size).map(|Rect { min, max }| Rect { min: min - reach, max: max + reach })
    }

    /// The most pixels to the unit that it is worth tracing at.
    pub fn finest_scale(&self, size: Vec2) -> f32 {
        self.extent(size).map_or(1.0, |extent| MOST_PIXELS / extent.size().max_element())
    }

    /// Traces it at `scale` pixels to the unit. If `abuts`, the fill keeps off the stroke where it can.
    pub fn trace(
        &self,
        size: Vec2,
        scale: f32,
        abuts: bool,
        tracing: &mut Tracing,
        tessellator: &mut Tessellator,
    ) {
        let Tracing { from_node, fill, stroke, fill_abuts_stroke } = tracing;
        fill.clear();
        stroke.clear();
        let Some(bounds) = self.bounds(size).filter(|_| scale.is_normal()) else { return };
        *from_node =
            Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-bounds.center());
        let (half, half_width) = (size * scale / 2.0, self.stroke_width * scale / 2.0);
        let (is_stroked, mut is_closed) = (half_width > 0.0, true);
        match self.outline {
            Outline::Path { ref path, .. } => {
                if is_stroked {
                    self.trace_stroke(path.events(*from_node), scale, stroke, tessellator);
                }
                if self.is_filled {
                    self.trace_fill(path.events(*from_node), fill, tessellator);
                    is_closed = path.is_closed();
                }
            }
            Outline::Ellipse if half.x != half.y => {
                fill.add(rounded_box(half, half));
                if is_stroked {
                    let circle = ShapePath::new().circle(Vec2::ZERO, 1.0);
                    let rim = circle.events(Affine2::from_scale(half));
                    let smooth = Self { join: LineJoin::Round, ..self.clone() };
                    smooth.trace_stroke(rim, scale, stroke, tessellator);
                }
            }
            Outline::Ellipse => self.trace_box(half, half.x, half_width, fill, stroke),
            Outline::Rect { radius } => self.trace_box(
                half,
                (radius * scale).min(half.min_element()),
                half_width,
                fill,
                stroke,
            ),
        }
        if !self.is_filled {
            fill.clear();
        }
        *fill_abuts_stroke = abuts && is_closed && self.is_filled && !stroke.loops.is_empty();
        if *fill_abuts_stroke {
            keep_off(stroke, fill);
        }
    }

    /// The stroke of a rounded box lies between two more of them, so it needs no tessellating.
    fn trace_box(
        &self,
        half: Vec2,
        radius: f32,
        reach: f32,
        fill: &mut Contours,
        stroke: &mut Contours,
    ) {
        fill.add(rounded_box(half, Vec2::splat(radius)));
        if reach <= 0.0 {
            return;
        }
        match self.join {
            LineJoin::Miter if radius == 0.0 => stroke.add(rounded_box(half + reach, Vec2::ZERO)),
            LineJoin::Bevel if radius == 0.0 => {
                stroke.add(box_with_corners(half + reach, Vec2::splat(reach), 1))
            }
            _ => stroke.add(rounded_box(half + reach, Vec2::splat(radius + reach))),
        }
        if half.min_element() > reach {
            stroke.add(rounded_box(half - reach, Vec2::splat((radius - reach).max(0.0))).rev());
        }
    }

    fn trace_fill(
        &self,
        path: impl Iterator<Item = PathEvent>,
        fill: &mut Contours,
        tessellator: &mut Tessellator,
    ) {
        for event in path.flattened(TOLERANCE) {
            match event {
                PathEvent::End { .. } => fill.close(),
                other => fill.push(from_lyon(other.to())),
            }
        }
        let rule = match self.fill_rule {
            FillRule::EvenOdd => lyon::FillRule::EvenOdd,
            FillRule::NonZero => lyon::FillRule::NonZero,
        };
        tessellator.untangle(fill, rule);
    }

    fn trace_stroke(
        &self,
        path: impl Iterator<Item = PathEvent>,
        scale: f32,
        stroke: &mut Contours,
        tessellator: &mut Tessellator,
    ) {
        let width = self.stroke_width * scale;
        let options = lyon::StrokeOptions::tolerance(TOLERANCE.max(width * STROKE_TOLERANCE))
            .with_line_width(width)
            // lyon measures from the line to the point, in widths.
            .with_miter_limit(MITER_LIMIT / 2.0)
            .with_line_join(match self.join {
                LineJoin::Miter => lyon::LineJoin::Miter,
                LineJoin::Round => lyon::LineJoin::Round,
                LineJoin::Bevel => lyon::LineJoin::Bevel,
            })
            .with_line_cap(match self.cap {
                LineCap::Butt => lyon::LineCap::Butt,
                LineCap::Round => lyon::LineCap::Round,
                LineCap::Square => lyon::LineCap::Square,
            });
        tessellator.stroke(path, &options, stroke);
    }
}

/// A closed stroke hides all of the fill's edge, so what is left of the fill is bounded by those
/// of the stroke's loops that lie inside it.
fn keep_off(stroke: &Contours, fill: &mut Contours) {
    let is_inside: SmallVec<[bool; 16]> =
        stroke.iter().map(|points| fill.contains(points[0])).collect();
    fill.clear();
    for (points, _) in stroke.iter().zip(is_inside).filter(|&(_, is_inside)| is_inside) {
        fill.add(points.iter().rev().copied());
    }
}

/// Anticlockwise around the origin.
fn rounded_box(half: Vec2, radii: Vec2) -> impl DoubleEndedIterator<Item = Vec2> {
    let steps = FRAC_PI_2 * (radii.max_element() / (8.0 * TOLERANCE)).sqrt();
    box_with_corners(half, radii, (steps.ceil() as u16).max(1))
}

fn box_with_corners(half: Vec2, radii: Vec2, steps: u16) -> impl DoubleEndedIterator<Item = Vec2> {
    let quarters = [
        (vec2(1.0, 1.0), 0.0),
        (vec2(-1.0, 1.0), -90.0),
        (vec2(-1.0, -1.0), 180.0),
        (vec2(1.0, -1.0), 90.0),
    ];
    quarters.into_iter().flat_map(move |(side, start)| {
        let angle = move |step| start - 90.0 * f32::from(step) / f32::from(steps);
        (0..=steps).map(move |step| side * (half - radii) + radii * heading(angle(step)))
    })
}
