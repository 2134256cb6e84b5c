//! Pixels as the GPU gets them: premultiplied, padded and halved.

use image::RgbaImage;
use std::ops::Range;

const LANES: u32 = 0x00ff_00ff;

/// These rows of the image, `width` long, with premultiplied alpha. Past its edges, its last
/// column and row repeat.
pub(super) fn premultiplied(image: &RgbaImage, width: u32, rows: Range<u32>) -> RgbaImage {
    let mut strip = RgbaImage::new(width, rows.len() as u32);
    for (row, y) in strip.as_chunks_mut().0.chunks_exact_mut(width as usize).zip(rows) {
        let source = row_of(image, y.min(image.height() - 1));
        let (inside, padding) = row.split_at_mut(source.len());
        inside.copy_from_slice(source);
        padding.fill(source[source.len() - 1]);
        for texel in row.iter_mut().filter(|texel| texel[3] < u8::MAX) {
            let ([even, odd], alpha) = (lanes(*texel), u32::from(texel[3]));
            let green = over_255(odd * alpha) & 0xff;
            *texel = (over_255(even * alpha) | green << 8 | alpha << 24).to_le_bytes();
        }
    }
    strip
}

/// Averages each block of four texels. A wider filter would mix the frames of a sheet.
pub(super) fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = (image.width() / 2, image.height() / 2);
    let mut half = RgbaImage::new(width, height);
    for (row, y) in half.as_chunks_mut().0.chunks_exact_mut(width as usize).zip(0..) {
        let pairs = |y| row_of(image, y).as_chunks::<2>().0;
        for ((texel, &[a, b]), &[c, d]) in row.iter_mut().zip(pairs(2 * y)).zip(pairs(2 * y + 1)) {
            let [a, b, c, d] = [lanes(a), lanes(b), lanes(c), lanes(d)];
            let mean = |i: usize| (a[i] + b[i] + c[i] + d[i] + 0x0002_0002) >> 2 & LANES;
            *texel = (mean(0) | mean(1) << 8).to_le_bytes();
        }
    }
    half
}

fn row_of(image: &RgbaImage, y: u32) -> &[[u8; 4]] {
    let width = image.width() as usize;
    &image.as_chunks().0[y as usize * width..][..width]
}

/// Red with blue, and green with alpha, each with eight spare bits above it. Working on two
/// channels at once is fast in a debug build too, where nothing is vectorised.
#[inline]
fn lanes(texel: [u8; 4]) -> [u32; 2] {
    let word = u32::from_le_bytes(texel);
    [word & LANES, word >> 8 & LANES]
}

/// Divides both lanes by 255, to the nearest.
#[inline]
fn over_255(lanes: u32) -> u32 {
    let biased = lanes + 0x0080_0080;
    (biased + (biased >> 8 & LANES)) >> 8 & LANES
}
