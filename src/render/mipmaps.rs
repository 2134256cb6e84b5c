//! Pixels as the GPU gets them: premultiplied, padded and halved.
//!
//! A texel is worked on as one word, two channels at a time. That is fast in a debug build too,
//! where nothing is vectorised and little is inlined.

use image::RgbaImage;
use std::ops::Range;

/// Every other channel of a texel, each with eight spare bits above it.
const LANES: u32 = 0x00ff_00ff;
const ALPHA: u32 = u32::from_ne_bytes([0, 0, 0, 0xff]);
const ALPHA_SHIFT: u32 = ALPHA.trailing_zeros();

/// A rectangle of texels with premultiplied alpha.
pub(super) struct Block {
    pub width: u32,
    pub height: u32,
    pub texels: Vec<u32>,
}

impl Block {
    /// Past the image's edges, its last column and row repeat.
    pub fn premultiplied(image: &RgbaImage, columns: Range<u32>, rows: Range<u32>) -> Self {
        let (width, height) = (columns.len(), rows.len());
        let mut texels = vec![0; width * height];
        let inside = (columns.end.min(image.width()) - columns.start) as usize;
        for (row, y) in texels.chunks_exact_mut(width).zip(rows) {
            let first = (y.min(image.height() - 1) * image.width() + columns.start) as usize;
            let (own, padding) = row.split_at_mut(inside);
            bytemuck::cast_slice_mut(own)
                .copy_from_slice(&image.as_raw()[4 * first..][..4 * inside]);
            padding.fill(own[inside - 1]);
        }
        for texel in &mut texels {
            let alpha = *texel >> ALPHA_SHIFT & 0xff;
            if alpha < 0xff {
                let (even, odd) = (*texel & LANES, *texel >> 8 & LANES);
                let scaled = over_255(even * alpha) | over_255(odd * alpha) << 8;
                *texel = scaled & !ALPHA | *texel & ALPHA;
            }
        }
        Self { width: width as u32, height: height as u32, texels }
    }

    /// Averages each square of four texels. A wider filter would mix the frames of a sheet.
    pub fn halved(&self) -> Self {
        let mut texels = Vec::with_capacity(self.texels.len() / 4);
        for rows in self.texels.chunks_exact(2 * self.width as usize) {
            let (upper, lower) = rows.split_at(self.width as usize);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            texels.extend(squares.map(|(&[a, b], &[c, d])| {
                mean(a, b, c, d) | mean(a >> 8, b >> 8, c >> 8, d >> 8) << 8
            }));
        }
        Self { width: self.width / 2, height: self.height / 2, texels }
    }
}

/// Of each lane, to the nearest.
#[inline(always)]
fn mean(a: u32, b: u32, c: u32, d: u32) -> u32 {
    ((a & LANES) + (b & LANES) + (c & LANES) + (d & LANES) + 0x0002_0002) >> 2 & LANES
}

/// Divides both lanes by 255, to the nearest.
#[inline(always)]
fn over_255(lanes: u32) -> u32 {
    let biased = lanes + 0x0080_0080;
    (biased + (biased >> 8 & LANES)) >> 8 & LANES
}
