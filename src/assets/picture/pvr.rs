//! `.pvr`, versions 2 and 3. Only the largest mipmap of the first surface is read.

use super::texels::{Blocks, Channels, Encoding};
use super::{split_header, unpremultiply};
use crate::error::Cause;
use image::RgbaImage;
use image::imageops::{flip_horizontal_in_place, flip_vertical_in_place};

const V2_MARK: &[u8] = b"PVR!";
const V2_TWIDDLED: u32 = 0x200;
const V2_FLIPPED: u32 = 0x1_0000;
const V3_MARK: &[u8] = b"PVR\x03";
const V3_PREMULTIPLIED: u32 = 2;
const V3_ORIENTATION: u32 = 3;

/// Both versions' headers are thirteen little-endian words.
type Header = [u32; 13];

pub(super) fn is_pvr(bytes: &[u8]) -> bool {
    bytes.starts_with(V3_MARK) || (bytes.first() == Some(&52) && bytes.get(44..48) == Some(V2_MARK))
}

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let (header, rest) = split_header::<52>(bytes)?;
    if bytes.starts_with(V3_MARK) {
        version_3(words(header), rest)
    } else {
        version_2(words(header), rest)
    }
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

fn version_2([_, height, width, _, flags, ..]: Header, data: &[u8]) -> Result<RgbaImage, Cause> {
    let plain = |names: &[u8; 4], bits| Channels::new(*names, bits).map(Encoding::Channels);
    let blocks = |blocks| Some(Encoding::Blocks(blocks));
    let format = flags & 0xff;
    let encoding = match format {
        0x10 => plain(b"rgba", [4, 4, 4, 4]),
        0x11 => plain(b"rgba", [5, 5, 5, 1]),
        0x12 => plain(b"rgba", [8, 8, 8, 8]),
        0x13 => plain(b"rgb\0", [5, 6, 5, 0]),
        0x14 => plain(b"xrgb", [1, 5, 5, 5]),
        0x15 => plain(b"rgb\0", [8, 8, 8, 0]),
        0x16 => plain(b"l\0\0\0", [8, 0, 0, 0]),
        0x17 => plain(b"la\0\0", [8, 8, 0, 0]),
        0x1a => plain(b"bgra", [8, 8, 8, 8]),
        0x1b => plain(b"a\0\0\0", [8, 0, 0, 0]),
        0x0c | 0x18 => blocks(Blocks::Pvrtc2),
        0x0d | 0x19 => blocks(Blocks::Pvrtc4),
        0x20 => blocks(Blocks::Dxt1),
        0x22 => blocks(Blocks::Dxt3),
        0x24 => blocks(Blocks::Dxt5),
        0x36 => blocks(Blocks::Etc1),
        _ => None,
    };
    let encoding = encoding
        .ok_or_else(|| format!("byte 16 names PVR 2 format {format:#04x}, which is not read"))?;
    if flags & V2_TWIDDLED != 0 && matches!(encoding, Encoding::Channels(_)) {
        return Err("byte 17 says that its pixels are twiddled; export it without that".into());
    }
    let mut image = encoding.decode(data, width, height)?;
    if flags & V2_FLIPPED != 0 {
        flip_vertical_in_place(&mut image);
    }
    if looks_premultiplied(&image) {
        unpremultiply(&mut image);
    }
    Ok(image)
}

/// Version 2 has no flag for it, and cocos2d games set a global. Straight alpha shows at soft edges,
/// where colours are far brighter than their alpha; dithering and compression make a few so anyway.
fn looks_premultiplied(image: &RgbaImage) -> bool {
    const FOUR_BIT_STEP: u8 = 17;
    let (mut faint, mut too_bright) = (0_u64, 0_u64);
    for &[red, green, blue, alpha] in image.as_chunks::<4>().0 {
        faint += u64::from((1..128).contains(&alpha));
        too_bright += u64::from(red.max(green).max(blue) > alpha.saturating_add(FOUR_BIT_STEP));
    }
    too_bright * 20 < faint
}

fn version_3(header: Header, rest: &[u8]) -> Result<RgbaImage, Cause> {
    let [_, flags, format, bits, _, channel_type, height, width, .., metadata_length] = header;
    let (metadata, data) = rest.split_at_checked(metadata_length as usize).ok_or_else(|| {
        format!("byte 48 states {metadata_length} bytes of metadata, but {} follow", rest.len())
    })?;
    let is_unsigned_integer = channel_type < 12 && channel_type % 2 == 0;
    let encoding = match (bits, format) {
        (0, 0 | 1) => Encoding::Blocks(Blocks::Pvrtc2),
        (0, 2 | 3) => Encoding::Blocks(Blocks::Pvrtc4),
        (0, 6) => Encoding::Blocks(Blocks::Etc1),
        (0, 7) => Encoding::Blocks(Blocks::Dxt1),
        (0, 9) => Encoding::Blocks(Blocks::Dxt3),
        (0, 11) => Encoding::Blocks(Blocks::Dxt5),
        (0, 22) => Encoding::Blocks(Blocks::Etc2),
        (0, 23) => Encoding::Blocks(Blocks::Etc2Alpha8),
        (0, 24) => Encoding::Blocks(Blocks::Etc2Alpha1),
        (0, _) => {
            return Err(format!("byte 8 names PVR 3 format {format}, which is not read").into());
        }
        _ => Channels::new(format.to_le_bytes(), bits.to_le_bytes())
            .filter(|_| is_unsigned_integer)
            .map(Encoding::Channels)
            .ok_or("byte 8 names channels that are not unsigned integers of 8 bits or fewer")?,
    };
    let mut image = encoding.decode(data, width, height)?;
    let [runs_left, runs_up] = orientation(metadata).unwrap_or_default();
    if runs_left {
        flip_horizontal_in_place(&mut image);
    }
    if runs_up {
        flip_vertical_in_place(&mut image);
    }
    if flags & V3_PREMULTIPLIED != 0 {
        unpremultiply(&mut image);
    }
    Ok(image)
}

fn orientation(mut metadata: &[u8]) -> Option<[bool; 2]> {
    loop {
        let (head, rest) = metadata.split_first_chunk::<12>()?;
        let [_, key, length] = words(head);
        let (value, rest) = rest.split_at_checked(length as usize)?;
        if head.starts_with(V3_MARK) && key == V3_ORIENTATION {
            return value.first_chunk().map(|axes: &[u8; 2]| axes.map(|axis| axis != 0));
        }
        metadata = rest;
    }
}
