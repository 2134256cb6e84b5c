//! JPEG, whose decoder fills whatever a file lacks with grey instead of failing.

use crate::error::Cause;
use image::{ImageFormat, RgbaImage};

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    if !past_headers(bytes).windows(2).rev().any(|marker| marker == END_OF_IMAGE) {
        let end = bytes.len();
        return Err(
            format!("the JPEG is cut short: it stops at byte {end} with no end mark").into()
        );
    }
    super::decode_as(ImageFormat::Jpeg, bytes)
}

/// A thumbnail among the headers has an end mark of its own.
fn past_headers(bytes: &[u8]) -> &[u8] {
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let is_padding = marker == 0xff;
        let length = if is_padding { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest
}
