//! The small textures that hold gradients' colours.

use crate::assets::{Texture, WeakTexture};
use crate::geometry::Color;
use glam::Vec4;
use image::RgbaImage;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The most texels that still share a page, and so a draw call, with other textures.
pub(super) const RAMP_WIDTH: u16 = 512;

/// Gives gradients with the same stops one texture, for as long as a shape shows it.
#[derive(Default)]
pub(super) struct Ramps {
    /// By the bits of each stop's place, and its colour.
    known: FxHashMap<SmallVec<[(u32, Color); 4]>, WeakTexture>,
}

impl Ramps {
    /// `stops` must be in order.
    pub fn texture_for(&mut self, stops: &[(f32, Color)]) -> Option<Texture> {
        let key = stops.iter().map(|&(place, color)| (place.to_bits(), color)).collect();
        if let Some(texture) = self.known.get(&key).and_then(WeakTexture::upgrade) {
            return Some(texture);
        }
        if self.known.len() == self.known.capacity() {
            self.known.retain(|_, texture| texture.upgrade().is_some());
            self.known.reserve(self.known.len());
        }
        let texel = |x, _| color_at(stops, x as f32 / f32::from(RAMP_WIDTH - 1)).to_array().into();
        let texture = Texture::from_image(RgbaImage::from_fn(RAMP_WIDTH.into(), 1, texel)).ok()?;
        self.known.insert(key, texture.downgrade());
        Some(texture)
    }
}

fn color_at(stops: &[(f32, Color)], place: f32) -> Color {
    let (before, after) = stops.split_at(stops.partition_point(|stop| stop.0 <= place));
    match (before.last(), after.first()) {
        (Some(from), Some(to)) => mix(from.1, to.1, (place - from.0) / (to.0 - from.0)),
        (from, to) => from.or(to).map_or(Color::TRANSPARENT, |stop| stop.1),
    }
}

/// Weighted by alpha, so that a fade to transparent black does not pass through grey.
fn mix(from: Color, to: Color, t: f32) -> Color {
    let weights = [f32::from(from.a) * (1.0 - t), f32::from(to.a) * t];
    let alpha = weights[0] + weights[1];
    let sum: Vec4 = from.to_vec4() * weights[0] + to.to_vec4() * weights[1];
    Color::from_vec4((sum / alpha.max(f32::MIN_POSITIVE)).with_w(alpha))
}
