//! Texels as GPUs store them, which is what PVR and PKM files hold.

use crate::assets::limits::check_image_size;
use crate::error::Cause;
use image::RgbaImage;
use texture2ddecoder as codec;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Channels(Channels),
    Blocks(Blocks),
}

impl Encoding {
    pub fn decode(self, data: &[u8], width: u32, height: u32) -> Result<RgbaImage, Cause> {
        check_image_size(width, height)?;
        let require = |needed: usize| {
            data.get(..needed).ok_or_else(|| {
                let left = data.len();
                format!("{width}x{height} pixels take {needed} bytes, but {left} follow the header")
            })
        };
        match self {
            Self::Channels(channels) => {
                let data = require(width as usize * height as usize * channels.bytes())?;
                let mut image = RgbaImage::new(width, height);
                for (pixel, texel) in image.pixels_mut().zip(data.chunks_exact(channels.bytes())) {
                    pixel.0 = channels.rgba(texel);
                }
                Ok(image)
            }
            Self::Blocks(blocks) => {
                let (decode, bits_per_texel) = blocks.codec();
                let [stride, rows] = blocks.padded([width as usize, height as usize]);
                let data = require(stride * rows / 8 * bits_per_texel)?;
                let mut texels = vec![0; stride * rows];
                decode(data, stride, rows, &mut texels)?;
                Ok(RgbaImage::from_fn(width, height, |x, y| {
                    let [blue, green, red, alpha] =
                        texels[y as usize * stride + x as usize].to_le_bytes();
                    [red, green, blue, alpha].into()
                }))
            }
        }
    }
}

/// Up to four channels, each with the letter that PVR names it by and its number of bits.
#[derive(Clone, Copy)]
pub(super) struct Channels {
    names: [u8; 4],
    bits: [u8; 4],
}

impl Channels {
    /// `None` unless every channel is a byte, or together they fill 16 bits.
    pub fn new(names: [u8; 4], bits: [u8; 4]) -> Option<Self> {
        let channels = Self { names, bits };
        let is_packed = || bits.iter().all(|&bits| bits <= 8) && bits.iter().sum::<u8>() == 16;
        (bits[0] > 0 && (channels.are_bytes() || is_packed())).then_some(channels)
    }

    fn are_bytes(self) -> bool {
        self.bits.iter().all(|bits| matches!(bits, 0 | 8))
    }

    fn bytes(self) -> usize {
        usize::from(self.bits.iter().sum::<u8>() / 8)
    }

    /// A texture of alpha alone comes out white, so that it can be tinted.
    fn rgba(self, texel: &[u8]) -> [u8; 4] {
        // Either way, the first channel ends up in the highest bits.
        let word = match *texel {
            [low, high] if !self.are_bytes() => u16::from_le_bytes([low, high]).into(),
            _ => texel.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)),
        };
        let mut rgba = if self.names[..2] == *b"a\0" { [255; 4] } else { [0, 0, 0, 255] };
        let mut shift = 8 * texel.len() as u8;
        for (name, bits) in self.names.into_iter().zip(self.bits).filter(|&(_, bits)| bits > 0) {
            shift -= bits;
            let max = (1 << bits) - 1;
            let value = (((word >> shift & max) * 255 + max / 2) / max) as u8;
            match name {
                b'r' => rgba[0] = value,
                b'g' => rgba[1] = value,
                b'b' => rgba[2] = value,
                b'a' => rgba[3] = value,
                b'l' | b'i' => rgba[..3].fill(value),
                _ => {}
            }
        }
        rgba
    }
}

#[derive(Clone, Copy)]
pub(super) enum Blocks {
    Pvrtc2,
    Pvrtc4,
    Etc1,
    Etc2,
    Etc2Alpha1,
    Etc2Alpha8,
    Dxt1,
    Dxt3,
    Dxt5,
}

type Decode = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

impl Blocks {
    /// The decoder, and the bits that it takes for each texel.
    fn codec(self) -> (Decode, usize) {
        match self {
            Self::Pvrtc2 => (codec::decode_pvrtc_2bpp, 2),
            Self::Pvrtc4 => (codec::decode_pvrtc_4bpp, 4),
            Self::Etc1 => (codec::decode_etc1, 4),
            Self::Etc2 => (codec::decode_etc2_rgb, 4),
            Self::Etc2Alpha1 => (codec::decode_etc2_rgba1, 4),
            Self::Etc2Alpha8 => (codec::decode_etc2_rgba8, 8),
            Self::Dxt1 => (codec::decode_bc1a, 4),
            Self::Dxt3 => (codec::decode_bc2, 8),
            Self::Dxt5 => (codec::decode_bc3, 8),
        }
    }

    /// The size that is stored: whole blocks, and for PVRTC at least two each way.
    fn padded(self, [width, height]: [usize; 2]) -> [usize; 2] {
        match self {
            Self::Pvrtc2 => [width.next_multiple_of(8).max(16), height.next_multiple_of(4).max(8)],
            Self::Pvrtc4 => [width, height].map(|side| side.next_multiple_of(4).max(8)),
            _ => [width, height].map(|side| side.next_multiple_of(4)),
        }
    }
}
