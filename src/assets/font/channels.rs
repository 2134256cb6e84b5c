//! Turns a BMFont's page into a texture that can be drawn and coloured, by what its channels hold.

use super::description::{Common, Description, Holds};
use crate::Result;
use crate::assets::{Texture, TextureFilter};
use image::{Rgba, RgbaImage};

const RED: usize = 0;
const ALPHA: usize = 3;
/// Lossy compression leaves the channels of a grey this far apart.
const GREY_SPREAD: u8 = 16;

#[derive(Clone, Copy)]
enum Reading {
    /// The channel is coverage.
    Mask(usize),
    /// The channel's lower half is the outline's coverage, and its upper half the glyph's.
    Outlined(usize),
    Distance(usize),
    MultichannelDistance,
}

/// The channel that a glyph of a packed font has to itself.
pub(super) fn own_channel(common: &Common, channels: u32) -> Option<usize> {
    [4, 2, 1, 8].into_iter().position(|bit| common.is_packed && bit == channels)
}

pub(super) fn drawable(
    page: &Texture,
    channel: Option<usize>,
    font: &Description,
    common: &Common,
) -> Result<Texture> {
    let mut image = page.image();
    let Some(reading) = Reading::of(&image, channel, font, common) else { return Ok(page.clone()) };
    let pixels = std::sync::Arc::make_mut(&mut image);
    pixels.pixels_mut().for_each(|texel| texel.0 = reading.read(texel.0));
    let filter = if font.field.is_some() { TextureFilter::Linear } else { page.filter() };
    Ok(Texture::from_image(std::mem::take(pixels))?.with_filter(filter))
}

impl Reading {
    /// `None` if the page is a picture. Pages get painted over after they are made, and some tools
    /// write the same fields whatever they draw, so the pixels must bear the fields out.
    fn of(
        page: &RgbaImage,
        channel: Option<usize>,
        font: &Description,
        common: &Common,
    ) -> Option<Self> {
        let is_opaque = page.pixels().all(|texel| texel[ALPHA] == u8::MAX);
        let main = channel.unwrap_or(if is_opaque { RED } else { ALPHA });
        if let Some(field) = font.field {
            return Some(if field.is_multichannel {
                Self::MultichannelDistance
            } else {
                Self::Distance(main)
            });
        }
        let single = |holds| {
            if holds == Some(Holds::GlyphAndOutline) {
                Self::Outlined(main)
            } else {
                Self::Mask(main)
            }
        };
        if channel.is_some() {
            return Some(single(common.channels.map(|holds| holds[main])));
        }
        let [red, .., alpha] = common.channels?;
        let all_ink =
            |test: fn(&Rgba<u8>) -> bool| page.pixels().all(|it| it[ALPHA] == 0 || test(it));
        let is_grey =
            || all_ink(|it| it[0].abs_diff(it[1]).max(it[1].abs_diff(it[2])) <= GREY_SPREAD);
        let is_single = match (red, alpha) {
            _ if is_opaque => is_grey(),
            (Holds::Zero, _) => all_ink(|it| it.0[..ALPHA] == [0; 3]),
            (Holds::One, Holds::GlyphAndOutline) => is_grey(),
            (Holds::Glyph, Holds::Outline) => !font.has_outline && is_grey(),
            _ => false,
        };
        // An 8-bit page holds what the fields say of alpha.
        is_single.then(|| single(Some(alpha).filter(|_| font.has_outline)))
    }

    fn read(self, texel: [u8; 4]) -> [u8; 4] {
        match self {
            Self::Mask(channel) => [255, 255, 255, texel[channel]],
            Self::Outlined(channel) => {
                let twice = 2 * u16::from(texel[channel]);
                let glyph = twice.saturating_sub(255) as u8;
                [glyph, glyph, glyph, twice.min(255) as u8]
            }
            Self::Distance(channel) => [texel[channel], texel[channel], texel[channel], 255],
            Self::MultichannelDistance => [texel[0], texel[1], texel[2], 255],
        }
    }
}
