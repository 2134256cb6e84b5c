//! TIFF, with the two kinds that macOS tools write and the `image` crate gets wrong.

use super::{decode_as, unpremultiply};
use crate::assets::limits::check_image_size;
use crate::error::Cause;
use image::{DynamicImage, GrayAlphaImage, ImageFormat, RgbaImage};
use std::io::Cursor;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

const PREMULTIPLIED_ALPHA: u16 = 1;
const GREY_AND_ALPHA: ColorType = ColorType::Multiband { bit_depth: 8, num_samples: 2 };

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let in_header = |cause| format!("in the TIFF header: {cause}");
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(in_header)?;
    let (width, height) = decoder.dimensions()?;
    check_image_size(width, height)?;
    let extra_samples = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples)?;
    let mut image = if decoder.colortype().map_err(in_header)? == GREY_AND_ALPHA
        && let DecodingResult::U8(samples) = decoder.read_image()?
        && let Some(grey) = GrayAlphaImage::from_raw(width, height, samples)
    {
        DynamicImage::from(grey).into_rgba8()
    } else {
        decode_as(ImageFormat::Tiff, bytes)?
    };
    if extra_samples.is_some_and(|samples| samples.first() == Some(&PREMULTIPLIED_ALPHA)) {
        unpremultiply(&mut image);
    }
    Ok(image)
}
