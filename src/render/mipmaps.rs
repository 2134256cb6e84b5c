//! Pixels as the GPU gets them: premultiplied, padded and halved.

use crate::geometry::Color;
use image::RgbaImage;
use std::ops::Range;

/// These rows of the image, `width` long, with premultiplied alpha. Past its edges, its last
/// column and row repeat.
pub(super) fn premultiplied(image: &RgbaImage, width: u32, rows: Range<u32>) -> RgbaImage {
    let (last_x, last_y) = (image.width() - 1, image.height() - 1);
    RgbaImage::from_fn(width, rows.len() as u32, |x, y| {
        Color::from(image[(x.min(last_x), (rows.start + y).min(last_y))].0)
            .premultiplied()
            .to_array()
            .into()
    })
}

/// Averages each block of four texels. A wider filter would mix the frames of a sheet.
pub(super) fn halved(image: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(image.width() / 2, image.height() / 2, |x, y| {
        let block =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| image[(2 * x + dx, 2 * y + dy)]);
        let mean = |channel: usize| {
            (block.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4
        };
        [0, 1, 2, 3].map(|channel| mean(channel) as u8).into()
    })
}

/// Back to straight alpha. Added light has colour but no alpha, and is given just enough to show.
pub(super) fn unpremultiply(texel: &mut [u8; 4]) {
    let alpha = texel.iter().copied().max().map_or(0, u16::from);
    if texel[3] < u8::MAX && alpha > 0 {
        *texel = texel.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha) as u8);
        texel[3] = alpha as u8;
    }
}
