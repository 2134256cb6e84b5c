//! One picture of a sheet, and how it was packed.

use crate::assets::Texture;
use crate::geometry::Rect;
use glam::{UVec2, Vec2, vec2};
use std::sync::Arc;

/// A picture that lies somewhere in a texture, perhaps turned and with its clear edges cut off.
///
/// Nodes show it as it was before it was packed: upright and at its untrimmed size. It is cheap to
/// clone, and a whole [`Texture`] converts to one.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteFrame {
    pub(crate) texture: Texture,
    /// Left, top, right and bottom, in texels. Never empty.
    pub(crate) region: [u16; 4],
    /// `None` where the region is all there is to say.
    pub(crate) cut: Option<Arc<Cut>>,
}

/// How a region stands for a picture. Lengths are the picture's texels, from its bottom-left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub untrimmed: Vec2,
    /// The part that the region holds.
    pub kept: Rect,
    /// Whether the region holds it turned a quarter clockwise.
    pub is_rotated: bool,
    pub pivot: Option<Vec2>,
    pub center_slice: Option<Rect>,
    /// The region may hold other pictures outside these triangles.
    pub polygon: Option<Box<[[Vertex; 3]]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    /// A fraction of the untrimmed picture, y up.
    pub at: Vec2,
    /// From the region's top-left, y down.
    pub texel: Vec2,
}

impl Cut {
    pub fn whole(size: Vec2) -> Self {
        Self {
            untrimmed: size,
            kept: Rect { min: Vec2::ZERO, max: size },
            is_rotated: false,
            pivot: None,
            center_slice: None,
            polygon: None,
        }
    }

    /// The part that the region holds, in fractions of the untrimmed picture.
    #[inline]
    pub fn kept_fractions(&self) -> Rect {
        Rect { min: self.kept.min / self.untrimmed, max: self.kept.max / self.untrimmed }
    }
}

impl From<Texture> for SpriteFrame {
    #[inline]
    fn from(texture: Texture) -> Self {
        let size = texture.dimensions();
        Self { texture, region: [0, 0, size.x as u16, size.y as u16], cut: None }
    }
}

impl From<&Texture> for SpriteFrame {
    #[inline]
    fn from(texture: &Texture) -> Self {
        texture.clone().into()
    }
}

impl From<&Self> for SpriteFrame {
    #[inline]
    fn from(frame: &Self) -> Self {
        frame.clone()
    }
}

impl SpriteFrame {
    /// A rectangle of a texture, in texels from its top-left corner. Its neighbours never bleed
    /// into it, so a sheet needs no padding.
    ///
    /// # Panics
    /// If the rectangle is empty or reaches outside the texture.
    #[track_caller]
    pub fn new(texture: Texture, x: u32, y: u32, width: u32, height: u32) -> Self {
        let (min, size) = (UVec2::new(x, y), UVec2::new(width, height));
        let max = min.saturating_add(size);
        assert!(
            size.min_element() > 0 && max.cmple(texture.dimensions()).all(),
            "the {width}x{height} region at ({x}, {y}) is empty or lies outside {texture:?}"
        );
        Self { texture, region: [x, y, max.x, max.y].map(|texel| texel as u16), cut: None }
    }

    /// Sets the anchor that sprites of this frame get, as a fraction of its size, y up.
    pub fn with_pivot(self, pivot: impl Into<Vec2>) -> Self {
        self.edited(|cut| cut.pivot = Some(pivot.into()))
    }

    /// Sets the [middle of its nine slices](Self::center_slice).
    pub fn with_center_slice(self, center: Rect) -> Self {
        let density = self.density();
        let texels = Rect { min: center.min * density, max: center.max * density };
        self.edited(|cut| cut.center_slice = Some(texels))
    }

    fn edited(mut self, edit: impl FnOnce(&mut Cut)) -> Self {
        let whole = Cut::whole(self.region_size());
        edit(Arc::make_mut(self.cut.get_or_insert_with(|| Arc::new(whole))));
        self
    }

    /// The texture that it lies in.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Where it lies in the texture, in texels from the top-left corner. A rotated frame's width
    /// and height are exchanged here.
    #[doc(alias = "getRectInPixels")]
    pub fn texture_rect(&self) -> Rect {
        let [left, top, right, bottom] = self.region.map(f32::from);
        Rect { min: vec2(left, top), max: vec2(right, bottom) }
    }

    /// Its untrimmed size in points, which is the content size of a sprite that shows it.
    #[doc(alias = "getOriginalSize")]
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.untrimmed_texels() / self.density()
    }

    /// What is left of it after trimming, in points from its bottom-left corner.
    #[doc(alias = "getOffset")]
    pub fn trimmed_rect(&self) -> Rect {
        self.in_points(self.kept_texels())
    }

    /// Whether it lies in the texture turned a quarter clockwise.
    pub fn is_rotated(&self) -> bool {
        self.cut.as_ref().is_some_and(|cut| cut.is_rotated)
    }

    /// Whether it was packed as a polygon, and so is drawn as triangles.
    #[inline]
    pub fn is_polygon(&self) -> bool {
        self.polygon().is_some()
    }

    /// The anchor that the sheet gives it in place of its middle, as a fraction of its size, y up.
    #[doc(alias = "getAnchorPoint")]
    #[inline]
    pub fn pivot(&self) -> Option<Vec2> {
        self.cut.as_ref()?.pivot
    }

    /// The part that stretches when it is cut into nine slices, in points from its bottom-left
    /// corner, if the sheet gives it borders.
    #[doc(alias = "capInsets", alias = "scale9Borders")]
    pub fn center_slice(&self) -> Option<Rect> {
        Some(self.in_points(self.cut.as_ref()?.center_slice?))
    }

    #[inline]
    fn density(&self) -> f32 {
        self.texture.density()
    }

    pub(super) fn in_points(&self, texels: Rect) -> Rect {
        Rect { min: texels.min / self.density(), max: texels.max / self.density() }
    }

    #[inline]
    fn region_size(&self) -> Vec2 {
        let [left, top, right, bottom] = self.region;
        vec2((right - left).into(), (bottom - top).into())
    }

    #[inline]
    pub(crate) fn untrimmed_texels(&self) -> Vec2 {
        self.cut.as_ref().map_or_else(|| self.region_size(), |cut| cut.untrimmed)
    }

    pub(crate) fn kept_texels(&self) -> Rect {
        let whole = Rect { min: Vec2::ZERO, max: self.region_size() };
        self.cut.as_ref().map_or(whole, |cut| cut.kept)
    }

    /// The part that was not trimmed away, in fractions of the untrimmed picture, y up.
    /// Triangles must be clipped to it.
    pub(crate) fn kept_fractions(&self) -> Rect {
        self.cut.as_deref().map_or(Rect::new(0.0, 0.0, 1.0, 1.0), Cut::kept_fractions)
    }

    #[inline]
    pub(crate) fn polygon(&self) -> Option<&[[Vertex; 3]]> {
        self.cut.as_ref()?.polygon.as_deref()
    }

    /// Where a fraction of the untrimmed picture, y up, lies: in texels from the top-left of
    /// `region`, y down, as a triangle's corner wants it.
    pub(crate) fn texel_at(&self, fraction: Vec2) -> Vec2 {
        let kept = self.kept_texels();
        let at = fraction * self.untrimmed_texels() - kept.min;
        if self.is_rotated() { vec2(at.y, at.x) } else { vec2(at.x, kept.size().y - at.y) }
    }

    /// The region that holds a part of [`kept_texels`](Self::kept_texels), unless that is empty.
    pub(crate) fn region_of(&self, part: Rect) -> Option<[u16; 4]> {
        let (corner, untrimmed) = (self.texture_rect().min, self.untrimmed_texels());
        let [from, to] =
            [part.min, part.max].map(|at| (corner + self.texel_at(at / untrimmed)).round());
        let (min, max) = (from.min(to), from.max(to));
        (part.min.cmplt(part.max) & min.cmplt(max))
            .all()
            .then(|| [min.x, min.y, max.x, max.y].map(|texel| texel as u16))
    }

    /// Whether it is at least half opaque at a fraction of the untrimmed picture, y up.
    pub(crate) fn is_opaque_at(&self, fraction: Vec2) -> bool {
        self.alpha_at(fraction) >= 128
    }

    pub(crate) fn alpha_at(&self, fraction: Vec2) -> u8 {
        self.texel_showing(fraction).map_or(0, |texel| self.texture.alpha_at(texel))
    }

    /// The texture's texel at a fraction of the untrimmed picture, unless that was trimmed away.
    pub(super) fn texel_showing(&self, fraction: Vec2) -> Option<UVec2> {
        let texel = match self.polygon() {
            Some(triangles) => triangles.iter().find_map(|&corners| texel_in(corners, fraction)),
            None => self.kept_fractions().contains(fraction).then(|| self.texel_at(fraction)),
        };
        let region = self.texture_rect();
        texel.map(|texel| (region.min + texel).clamp(region.min, region.max - 1.0).as_uvec2())
    }
}

fn texel_in([a, b, c]: [Vertex; 3], point: Vec2) -> Option<Vec2> {
    // So that a point on the edge between two triangles is not rounded out of both.
    const SLACK: f32 = 1e-5;
    let (to_b, to_c, offset) = (b.at - a.at, c.at - a.at, point - a.at);
    let weights = vec2(offset.perp_dot(to_c), to_b.perp_dot(offset)) / to_b.perp_dot(to_c);
    (weights.min_element() >= -SLACK && weights.element_sum() <= 1.0 + SLACK)
        .then(|| a.texel + (b.texel - a.texel) * weights.x + (c.texel - a.texel) * weights.y)
}
