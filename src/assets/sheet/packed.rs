//! A frame as a file describes it, and checking that against its image.

use super::frame::{Cut, SpriteFrame, Vertex};
use crate::assets::Texture;
use crate::geometry::Rect;
use glam::{Vec2, Vec2Swizzles, vec2};
use std::sync::Arc;

/// Far past any image, and well within what `f32` counts exactly.
const MAX_COORDINATE: f32 = 1e6;

/// Lengths are texels, and points are measured from a top-left corner, y down.
#[derive(Default)]
pub(super) struct Packed {
    /// In the image.
    pub position: Vec2,
    /// After trimming and before rotating.
    pub size: Vec2,
    pub is_rotated: bool,
    pub untrimmed: Vec2,
    /// Where the trimmed picture lies in the untrimmed one.
    pub offset: Vec2,
    /// A fraction, y up.
    pub pivot: Option<Vec2>,
    pub center_slice: Option<Rect>,
    pub polygon: Option<Polygon>,
}

pub(super) struct Polygon {
    /// In the untrimmed picture.
    pub corners: Vec<Vec2>,
    /// In the image.
    pub texels: Vec<Vec2>,
    /// Three to a triangle.
    pub indices: Vec<usize>,
}

/// A rectangle of a picture of this height, with y turned to point up.
pub(super) fn y_up(rect: Rect, height: f32) -> Rect {
    Rect { min: vec2(rect.min.x, height - rect.max.y), max: vec2(rect.max.x, height - rect.min.y) }
}

pub(super) fn check_points(points: impl IntoIterator<Item = Vec2>) -> Result<(), String> {
    let is_usable = |number: &f32| number.abs() <= MAX_COORDINATE;
    match points.into_iter().flat_map(|point| point.to_array()).find(|number| !is_usable(number)) {
        Some(number) => Err(format!("{number:e} is out of range for a position or size")),
        None => Ok(()),
    }
}

impl Packed {
    pub fn frame_in(self, texture: &Texture) -> Result<SpriteFrame, String> {
        let slice = self.center_slice.into_iter().flat_map(|rect| [rect.min, rect.max]);
        let places = [self.position, self.size, self.untrimmed, self.offset];
        check_points(places.into_iter().chain(self.pivot).chain(slice))?;
        let (min, size, image) = (self.position.round(), self.size.round(), texture.dimensions());
        if size.min_element() < 0.0 || self.untrimmed.min_element() < 0.0 {
            return Err("its width or height is negative".into());
        }
        let extent = if self.is_rotated { size.yx() } else { size };
        if min.min_element() < 0.0 || (min + extent).cmpgt(image.as_vec2()).any() {
            return Err(format!(
                "its {}x{} rectangle at ({}, {}) reaches outside the {}x{} image",
                extent.x, extent.y, min.x, min.y, image.x, image.y
            ));
        }
        // A picture that was all clear is trimmed to nothing, but a region cannot be empty.
        let (size, region) = if size.min_element() == 0.0 {
            (Vec2::ZERO, [0, 0, 1, 1])
        } else {
            (size, [min.x, min.y, min.x + extent.x, min.y + extent.y].map(|texel| texel as u16))
        };
        let untrimmed =
            if self.untrimmed.min_element() >= 1.0 { self.untrimmed } else { size }.max(Vec2::ONE);
        let cut = Cut {
            untrimmed,
            kept: y_up(Rect { min: self.offset, max: self.offset + size }, untrimmed.y),
            is_rotated: self.is_rotated,
            pivot: self.pivot.filter(|&pivot| pivot != Vec2::splat(0.5)),
            center_slice: self.center_slice.map(|rect| y_up(rect, untrimmed.y)),
            polygon: match self.polygon.filter(|polygon| !polygon.indices.is_empty()) {
                Some(polygon) => Some(polygon.triangles(untrimmed, min)?),
                None => None,
            },
        };
        let cut = (cut != Cut::whole(size)).then(|| Arc::new(cut));
        Ok(SpriteFrame { texture: texture.clone(), region, cut })
    }
}

impl Polygon {
    fn triangles(self, untrimmed: Vec2, region: Vec2) -> Result<Box<[[Vertex; 3]]>, String> {
        check_points(self.corners.iter().chain(&self.texels).copied())?;
        let (count, texels) = (self.corners.len(), self.texels.len());
        if count != texels {
            return Err(format!("it has {count} \"vertices\" but {texels} \"verticesUV\""));
        }
        if let Some(index) = self.indices.iter().find(|&&index| index >= count) {
            return Err(format!("\"triangles\" names vertex {index}, but there are {count}"));
        }
        let (triangles, []) = self.indices.as_chunks() else {
            return Err("\"triangles\" must have three numbers to a triangle".into());
        };
        let vertex = |index: usize| {
            let at = self.corners[index] / untrimmed;
            Vertex { at: vec2(at.x, 1.0 - at.y), texel: self.texels[index] - region }
        };
        Ok(triangles.iter().map(|corners| corners.map(vertex)).collect())
    }
}
