//! What can be done to the flat picture of a subtree or of a camera's view.

use crate::assets::Material;
use crate::geometry::Color;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// No length is more than this many pixels, however far the view is zoomed.
const LONGEST: f32 = 256.0;
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// One step in [`Tree::set_filters`](super::Tree::set_filters) or in a
/// [camera's](super::Camera::filters).
///
/// Lengths are in the node's own units, or design units for a camera, up to 256 pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Filter {
    /// A Gaussian blur of this radius, which is twice its standard deviation.
    Blur(f32),
    /// A blurred silhouette behind the picture.
    Glow {
        /// Its colour.
        color: Color,
        /// As a blur's.
        radius: f32,
        /// Multiplies its alpha.
        strength: f32,
        /// Moves it, y up on the screen however the node is turned, to make a shadow.
        offset: Vec2,
    },
    /// A line, with round corners, around all that is more than a fifth opaque.
    Outline {
        /// Its colour.
        color: Color,
        /// Its width.
        width: f32,
    },
    /// Makes each colour, as RGBA from 0 to 1 with straight alpha, `matrix * color + offset`.
    ColorMatrix {
        /// Its columns are what red, green, blue and alpha give.
        matrix: Mat4,
        /// What is added.
        offset: Vec4,
    },
    /// Fades the picture as a whole, so that its parts do not show through one another.
    Opacity(f32),
    /// The game's own shader.
    Custom {
        /// Its `sample` reads the picture.
        material: Material,
        /// How far beyond the picture it draws, and how far from a pixel it samples.
        reach: f32,
    },
}

impl Filter {
    /// A bright [`Glow`](Self::Glow) all round.
    pub fn glow(color: Color, radius: f32) -> Self {
        Self::Glow { color, radius, strength: 2.0, offset: Vec2::ZERO }
    }

    /// A drop shadow.
    pub fn shadow(color: Color, radius: f32, offset: impl Into<Vec2>) -> Self {
        Self::Glow { color, radius, strength: 1.0, offset: offset.into() }
    }

    /// An [`Outline`](Self::Outline).
    pub fn outline(color: Color, width: f32) -> Self {
        Self::Outline { color, width }
    }

    /// Grey at 0, unchanged at 1 and more vivid above.
    #[doc(alias = "grayscale")]
    pub fn saturation(amount: f32) -> Self {
        let gray = Mat3::from_cols(LUMINANCE, LUMINANCE, LUMINANCE).transpose();
        let matrix = Mat4::from_mat3(gray * (1.0 - amount) + Mat3::IDENTITY * amount);
        Self::ColorMatrix { matrix, offset: Vec4::ZERO }
    }

    /// Unchanged at 0, and all `color` at 1, as for a flash when hit.
    pub fn tint(color: Color, amount: f32) -> Self {
        let matrix = Mat4::from_scale(Vec3::splat(1.0 - amount));
        Self::ColorMatrix { matrix, offset: color.to_vec4().with_w(0.0) / 255.0 * amount }
    }

    /// A [`Custom`](Self::Custom) filter with no reach.
    pub fn custom(material: &Material) -> Self {
        Self::Custom { material: material.clone(), reach: 0.0 }
    }

    /// A length in pixels, at `scale` pixels to the unit.
    pub(crate) fn pixels(length: f32, scale: f32) -> f32 {
        if length * scale > 0.0 { (length * scale).min(LONGEST) } else { 0.0 }
    }

    /// An offset in pixels, y down.
    pub(crate) fn shift(offset: Vec2, scale: f32) -> Vec2 {
        offset.map(|along| Self::pixels(along.abs(), scale).copysign(along)) * Vec2::new(1.0, -1.0)
    }

    /// How many pixels the picture may spread by.
    pub(super) fn reach(&self, scale: f32) -> f32 {
        match *self {
            Self::Blur(radius) => 1.5 * Self::pixels(radius, scale),
            Self::Glow { radius, offset, .. } => {
                1.5 * Self::pixels(radius, scale) + Self::shift(offset, scale).abs().max_element()
            }
            Self::Outline { width, .. } => 1.125 * Self::pixels(width, scale) + 1.0,
            Self::Custom { reach, .. } => Self::pixels(reach, scale),
            Self::ColorMatrix { .. } | Self::Opacity(_) => 0.0,
        }
    }
}
