//! `.pkm`: ETC blocks behind a header of big-endian 16-bit fields.

use super::split_header;
use super::texels::{Blocks, Encoding};
use crate::error::Cause;
use image::RgbaImage;

pub(super) fn is_pkm(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PKM ")
}

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let (header, data) = split_header::<16>(bytes)?;
    let field = |byte: usize| u32::from(u16::from_be_bytes([header[byte], header[byte + 1]]));
    let blocks = match field(6) {
        0 => Blocks::Etc1,
        1 | 9 => Blocks::Etc2,
        2 | 3 | 10 => Blocks::Etc2Alpha8,
        4 | 11 => Blocks::Etc2Alpha1,
        other => return Err(format!("byte 6 names PKM format {other}, which is not read").into()),
    };
    Encoding::Blocks(blocks).decode(data, field(12), field(14))
}
