//! TIFF, with the kinds that the `image` crate gets wrong: premultiplied, grey with alpha, indexed.

use super::{decode_as, unpremultiply};
use crate::assets::limits::check_image_size;
use crate::error::Cause;
use image::{DynamicImage, GrayAlphaImage, ImageFormat, RgbaImage};
use std::io::Cursor;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

const PREMULTIPLIED_ALPHA: u16 = 1;
const INDEXED: u16 = 3;
const GREY_AND_ALPHA: ColorType = ColorType::Multiband { bit_depth: 8, num_samples: 2 };

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let in_header = |cause| format!("in the TIFF header: {cause}");
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(in_header)?;
    let (width, height) = decoder.dimensions()?;
    check_image_size(width, height)?;
    if decoder.find_tag_unsigned(Tag::PhotometricInterpretation)? == Some(INDEXED) {
        let directory = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
        return indexed(bytes, directory, &decoder.get_tag_u16_vec(Tag::ColorMap)?);
    }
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

/// The decoder refuses an indexed image, but reads the same samples if they are said to be grey.
fn indexed(bytes: &[u8], directory: usize, palette: &[u16]) -> Result<RgbaImage, Cause> {
    let (entry, value): (&[u8], _) = match bytes[0] {
        b'I' => (b"\x06\x01\x03\0\x01\0\0\0\x03\0", 8),
        _ => (b"\x01\x06\0\x03\0\0\0\x01\0\x03", 9),
    };
    let entries = bytes.get(directory..).unwrap_or_default();
    let found = entries.windows(entry.len()).position(|window| window == entry);
    let mut grey = bytes.to_vec();
    grey[directory + found.ok_or("an indexed BigTIFF is not read")? + value] = 1;

    let mut decoder = Decoder::new(Cursor::new(grey))?;
    let (width, height) = decoder.dimensions()?;
    let (ColorType::Gray(bits @ (1 | 2 | 4 | 8)), DecodingResult::U8(samples)) =
        (decoder.colortype()?, decoder.read_image()?)
    else {
        return Err("an indexed TIFF must have one sample of 8 bits or fewer".into());
    };
    let (bits, colors) = (usize::from(bits), 1 << bits);
    let stride = (width as usize * bits).div_ceil(8);
    if palette.len() < 3 * colors || samples.len() < stride * height as usize {
        return Err("its palette or its pixels are cut short".into());
    }
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let bit = x as usize * bits;
        let byte = usize::from(samples[y as usize * stride + bit / 8]);
        let index = byte >> (8 - bits - bit % 8) & (colors - 1);
        let channel = |plane: usize| (palette[plane * colors + index] >> 8) as u8;
        [channel(0), channel(1), channel(2), u8::MAX].into()
    }))
}
