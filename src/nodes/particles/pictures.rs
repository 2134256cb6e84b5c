//! The pictures that need no file. All are white, and differ in alpha.

use crate::assets::{ParticlePicture, SpriteFrame, Texture, TextureFilter};
use glam::{Vec2, vec2};
use image::RgbaImage;
use std::cell::OnceCell;

const SIDE: u32 = 64;

/// Each is made when it is first drawn, and shared by a game's trees.
#[derive(Debug, Default)]
pub(super) struct Pictures {
    glow: OnceCell<SpriteFrame>,
    disc: OnceCell<SpriteFrame>,
    puff: OnceCell<SpriteFrame>,
    streak: OnceCell<SpriteFrame>,
    square: OnceCell<SpriteFrame>,
    ribbon: OnceCell<SpriteFrame>,
}

impl Pictures {
    pub fn frame<'a>(&'a self, picture: &'a ParticlePicture) -> &'a SpriteFrame {
        match picture {
            ParticlePicture::Glow => drawn(&self.glow, |at| ramp(1.0, 0.0, at.length()).powi(2)),
            ParticlePicture::Disc => drawn(&self.disc, |at| ramp(1.0, 0.85, at.length())),
            ParticlePicture::Puff => drawn(&self.puff, puff),
            ParticlePicture::Streak => drawn(&self.streak, |at| {
                ramp(0.09, 0.0, at.y.abs()) * ramp(-1.0, 0.7, at.x) * ramp(1.0, 0.8, at.x)
            }),
            ParticlePicture::Square => drawn(&self.square, |_| 1.0),
            ParticlePicture::Frame(frame) => frame,
        }
    }

    /// Solid, with soft left and right edges.
    pub fn ribbon(&self) -> &SpriteFrame {
        drawn(&self.ribbon, |at| ramp(1.0, 0.6, at.x.abs()))
    }
}

/// `alpha` is given points from (-1, -1) to (1, 1).
fn drawn(cell: &OnceCell<SpriteFrame>, alpha: impl Fn(Vec2) -> f32) -> &SpriteFrame {
    cell.get_or_init(|| {
        let image = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let at = (vec2(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
            [255, 255, 255, (alpha(at) * 255.0 + 0.5) as u8].into()
        });
        Texture::of(image).with_filter(TextureFilter::Mipmapped).into()
    })
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ramp(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn puff(at: Vec2) -> f32 {
    // Middles, radii and strengths.
    const LUMPS: [(Vec2, f32, f32); 7] = [
        (vec2(0.0, 0.0), 0.85, 0.55),
        (vec2(0.42, 0.12), 0.52, 0.5),
        (vec2(0.1, 0.48), 0.44, 0.4),
        (vec2(-0.38, 0.3), 0.5, 0.5),
        (vec2(-0.45, -0.25), 0.4, 0.35),
        (vec2(-0.04, -0.42), 0.54, 0.5),
        (vec2(0.44, -0.42), 0.32, 0.3),
    ];
    let clear = |(middle, radius, strength): (Vec2, f32, f32)| {
        1.0 - strength * ramp(radius, 0.0, at.distance(middle))
    };
    1.0 - LUMPS.into_iter().map(clear).product::<f32>()
}
