//! What is placed freely on a map: spawn points, doors, triggers and props.

use super::{Properties, Tile};
use crate::geometry::{Color, Rect};
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// How many sides stand in for an ellipse.
const ELLIPSE_SIDES: u8 = 24;

/// An object of a map, placed as a node is: in its layer's space, y up, by an anchor.
///
/// Whatever its template or its tile gives it has been filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapObject {
    /// No other object of the map has it. It is zero in the oldest files.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// What older versions of Tiled call its type.
    pub class: String,
    /// Where the anchor is.
    pub position: Vec2,
    /// The point that it is placed by and turns about, as a fraction of `size`. That is the
    /// top-left corner, except for a tile, which usually stands on its bottom-left.
    pub anchor: Vec2,
    /// Zero for a point, a polygon and a polyline.
    pub size: Vec2,
    /// Clockwise degrees.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// What it is.
    pub shape: ObjectShape,
    /// Its custom properties.
    pub properties: Properties,
}

/// What an object is. On an isometric map, rectangles and ellipses lie slanted on the ground, so
/// they are given as polygons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// It fills its size.
    #[default]
    Rectangle,
    /// It fits its size.
    Ellipse,
    /// Only a position.
    Point,
    /// Corners, from the object's position and before its rotation.
    Polygon(Vec<Vec2>),
    /// As a polygon, but not closed.
    Polyline(Vec<Vec2>),
    /// A tile's picture, stretched to the object's size.
    Tile(Tile),
    /// Text, in a box of the object's size.
    Text(MapText),
}

/// The text of an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapText {
    /// What it says.
    pub text: String,
    /// The font that Tiled showed it in. It is drawn in the default font.
    pub font_family: String,
    /// In points.
    pub font_size: f32,
    /// Its colour.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether lines break at the object's width.
    pub wraps: bool,
    /// Where it lies in its box: (0, 1) is the top-left, and (0.5, 0.5) the middle.
    pub alignment: Vec2,
}

impl Default for MapText {
    fn default() -> Self {
        Self {
            text: String::new(),
            font_family: String::new(),
            font_size: 16.0,
            color: Color::BLACK,
            bold: false,
            italic: false,
            wraps: false,
            alignment: Vec2::Y,
        }
    }
}

impl Default for MapObject {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            class: String::new(),
            position: Vec2::ZERO,
            anchor: Vec2::Y,
            size: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: ObjectShape::Rectangle,
            properties: Properties::new(),
        }
    }
}

impl MapObject {
    /// Its corners in its layer's space, after its rotation. An ellipse has 24, and a point one.
    pub fn outline(&self) -> Vec<Vec2> {
        let to_layer = Affine2::from_angle_translation(-self.rotation.to_radians(), self.position);
        self.unplaced_outline().into_iter().map(|at| to_layer.transform_point2(at)).collect()
    }

    /// The box around its [outline](Self::outline).
    pub fn bounding_box(&self) -> Rect {
        Rect::around(self.outline())
    }

    /// From its position, before its rotation.
    pub(super) fn unplaced_outline(&self) -> Vec<Vec2> {
        let rect = Rect::from_corners(-self.anchor * self.size, (1.0 - self.anchor) * self.size);
        match &self.shape {
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
            ObjectShape::Ellipse => (0..ELLIPSE_SIDES)
                .map(|side| f32::from(side) / f32::from(ELLIPSE_SIDES) * std::f32::consts::TAU)
                .map(|angle| rect.center() + Vec2::from_angle(angle) * rect.size() / 2.0)
                .collect(),
            _ => rect.corners().into(),
        }
    }
}
