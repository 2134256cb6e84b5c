//! A shape in a scene file.

use super::figure::{Figure, Outline};
use super::ink::Course;
use super::path::Step;
use super::{FillRule, Gradient, Ink, LineCap, LineJoin, Shape, ShapePath};
use crate::assets::{Loader, Namer, Storable, TextOr, is_default};
use crate::error::Cause;
use crate::geometry::Color;
use crate::nodes::Kind;
use crate::tree::{HitArea, Id, Tree};
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Shape", default, deny_unknown_fields)]
pub(crate) struct WrittenShape {
    outline: WrittenOutline,
    #[serde(skip_serializing_if = "is_default")]
    fill: Option<TextOr<WrittenGradient>>,
    #[serde(skip_serializing_if = "is_default")]
    stroke: Option<TextOr<WrittenGradient>>,
    #[serde(skip_serializing_if = "is_default")]
    stroke_width: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    join: LineJoin,
    #[serde(skip_serializing_if = "is_default")]
    cap: LineCap,
    #[serde(skip_serializing_if = "is_default")]
    fill_rule: FillRule,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Outline")]
enum WrittenOutline {
    #[default]
    Rect,
    RoundedRect(f32),
    Ellipse,
    Path(Vec<Step>),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Gradient", default, deny_unknown_fields)]
pub(crate) struct WrittenGradient {
    #[serde(skip_serializing_if = "is_default")]
    from: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    to: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    center: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    radius: Option<f32>,
    stops: Vec<(f32, Color)>,
}

impl Storable for Ink {
    type Written = TextOr<WrittenGradient>;

    fn write(&self, _: &Namer) -> Result<Self::Written, Cause> {
        let Gradient { course, stops } = match self {
            Self::Solid(color) => return Ok(TextOr::Text(color.to_string())),
            Self::Gradient(gradient) => gradient,
        };
        let only_stops = WrittenGradient { stops: stops.to_vec(), ..WrittenGradient::default() };
        Ok(TextOr::Full(match *course {
            Course::Linear { from, to } => {
                WrittenGradient { from: Some(from), to: Some(to), ..only_stops }
            }
            Course::Radial { center, radius } => {
                WrittenGradient { center: Some(center), radius: Some(radius), ..only_stops }
            }
        }))
    }

    fn read(written: Self::Written, _: &Loader) -> Result<Self, Cause> {
        let WrittenGradient { from, to, center, radius, stops } = match written {
            TextOr::Text(color) => return Ok(Self::Solid(Color::from_hex_text(&color)?)),
            TextOr::Full(gradient) => gradient,
        };
        match (from, to, center, radius) {
            (Some(from), Some(to), None, None) => Ok(Gradient::linear(from, to, stops).into()),
            (None, None, Some(center), Some(radius)) => {
                Ok(Gradient::radial(center, radius, stops).into())
            }
            _ => Err("a gradient has `from` and `to`, or `center` and `radius`".into()),
        }
    }
}

impl Storable for Shape {
    type Written = WrittenShape;

    fn write(&self, namer: &Namer) -> Result<WrittenShape, Cause> {
        // The size is the node's, and the inks decide what is filled.
        let Self { figure, fill, stroke, size: _ } = self;
        let Figure { ref outline, stroke_width, join, cap, fill_rule, is_filled: _ } = *figure;
        Ok(WrittenShape {
            outline: match *outline {
                Outline::Rect { radius: 0.0 } => WrittenOutline::Rect,
                Outline::Rect { radius } => WrittenOutline::RoundedRect(radius),
                Outline::Ellipse => WrittenOutline::Ellipse,
                Outline::Path { ref path, bounds: _ } => WrittenOutline::Path(path.steps().into()),
            },
            fill: fill.write(namer)?,
            stroke: stroke.write(namer)?,
            stroke_width: Some(stroke_width).filter(|&width| stroke.is_some() && width != 1.0),
            join,
            cap,
            fill_rule,
        })
    }

    fn read(written: WrittenShape, loader: &Loader) -> Result<Self, Cause> {
        let WrittenShape { outline, fill, stroke, stroke_width, join, cap, fill_rule } = written;
        let mut shape = match outline {
            WrittenOutline::Rect => Self::rect(0.0, 0.0),
            WrittenOutline::RoundedRect(radius) => Self::rounded_rect(0.0, 0.0, radius),
            WrittenOutline::Ellipse => Self::ellipse(0.0, 0.0),
            WrittenOutline::Path(steps) => {
                Self::path(steps.into_iter().fold(ShapePath::new(), ShapePath::with_step))
            }
        };
        if let Some(fill) = fill {
            shape = shape.fill(Ink::read(fill, loader)?);
        }
        if stroke.is_some() || stroke_width.is_some() {
            let ink = Option::<Ink>::read(stroke, loader)?.unwrap_or(Color::WHITE.into());
            shape = shape.stroke(stroke_width.unwrap_or(1.0), ink);
        }
        Ok(shape.join(join).cap(cap).fill_rule(fill_rule))
    }
}

impl Kind for Shape {
    const NAME: &'static str = "Shape";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        Some(Self { size: Vec2::ZERO, ..tree.shape(id)? })
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.start_drawing(id, self.clone());
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(Vec2::ZERO)
    }

    fn natural_hit_area(&self) -> HitArea {
        HitArea::OpaquePixels
    }
}
