//! WebP. Of an animation, the first frame is read.

use super::decode_as;
use crate::error::Cause;
use image::{ImageFormat, RgbaImage};

const FRAME_FLAGS: usize = 23;
const DO_NOT_BLEND: u8 = 2;

/// The decoder would blend the first frame onto an empty canvas, which rounds its colours and loses
/// those of clear pixels. libwebp copies it, and so does this.
pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let mut bytes = std::borrow::Cow::from(bytes);
    if let Some(flags) = first_frame(&bytes).and_then(|at| bytes.to_mut().get_mut(at + FRAME_FLAGS))
    {
        *flags |= DO_NOT_BLEND;
    }
    decode_as(ImageFormat::WebP, &bytes)
}

fn first_frame(bytes: &[u8]) -> Option<usize> {
    let mut at = "RIFF....WEBP".len();
    loop {
        let [name @ .., a, b, c, d] = *bytes.get(at..)?.first_chunk::<8>()?;
        if name == *b"ANMF" {
            return Some(at);
        }
        let length = u32::from_le_bytes([a, b, c, d]).checked_next_multiple_of(2)?;
        at = (at + 8).checked_add(length as usize)?;
    }
}
