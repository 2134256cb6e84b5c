//! Image files. Every format comes out upright, as RGBA with straight alpha.

mod ccz;
mod jpeg;
mod pkm;
mod pvr;
mod texels;
mod tiff;
mod webp;

pub(super) use ccz::unwrapped;

use super::limits::{check_decompressed_size, check_image_size};
use super::source::read_file;
use crate::error::Cause;
use crate::{Error, Result};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;
use std::path::Path;

/// Deflate shrinks data 1,032 times at most, and a pixel takes at least a bit. JPEG does less.
const MOST_PIXELS_PER_BYTE: u64 = 1032 * 8;

type Decode = fn(&[u8]) -> Result<RgbaImage, Cause>;

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let bytes = &*ccz::unwrapped(bytes)?;
    decoder_for(bytes)?(bytes)
}

/// Tells the format by the first bytes, since files are often misnamed.
fn decoder_for(bytes: &[u8]) -> Result<Decode, &'static str> {
    match image::guess_format(bytes) {
        _ if pvr::is_pvr(bytes) => Ok(pvr::decode),
        _ if pkm::is_pkm(bytes) => Ok(pkm::decode),
        Ok(ImageFormat::Png) => Ok(decode_png),
        Ok(ImageFormat::WebP) => Ok(webp::decode),
        Ok(ImageFormat::Jpeg) => Ok(jpeg::decode),
        Ok(ImageFormat::Tiff) => Ok(tiff::decode),
        _ if bytes.is_empty() => Err("it is empty"),
        _ => Err("it is not a PNG, JPEG, WebP, TIFF, PVR or PKM image"),
    }
}

/// The decoder has limits of its own, which would answer first and say less.
fn decode_png(bytes: &[u8]) -> Result<RgbaImage, Cause> {
    if let ([.., b'I', b'H', b'D', b'R'], rest) = split_header::<16>(bytes)?
        && let [width, height, ..] = rest.as_chunks().0
    {
        check_image_size(u32::from_be_bytes(*width), u32::from_be_bytes(*height))?;
    }
    decode_as(ImageFormat::Png, bytes)
}

fn decode_as(format: ImageFormat, bytes: &[u8]) -> Result<RgbaImage, Cause> {
    let mut source = Cursor::new(bytes);
    let image = read(ImageReader::with_format(&mut source, format), bytes.len());
    // The JPEG decoder takes in the whole file first, so its position says nothing.
    let place = (format != ImageFormat::Jpeg).then(|| source.position().min(bytes.len() as u64));
    image.map_err(|cause| match place.filter(|_| cause.is::<image::ImageError>()) {
        Some(byte) => format!("near byte {byte} of {}: {cause}", bytes.len()).into(),
        None => cause,
    })
}

fn read(reader: ImageReader<&mut Cursor<&[u8]>>, length: usize) -> Result<RgbaImage, Cause> {
    let has_bounded_ratio = matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg));
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_image_size(width, height)?;
    check_decompressed_size(decoder.total_bytes())?;
    if has_bounded_ratio && u64::from(width * height) > length as u64 * MOST_PIXELS_PER_BYTE {
        return Err(format!("its {length} bytes are too few for a {width}x{height} image").into());
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// The first `N` bytes, and the rest.
fn split_header<const N: usize>(bytes: &[u8]) -> Result<(&[u8; N], &[u8]), String> {
    let cut_short = || format!("it ends at byte {}, inside its {N}-byte header", bytes.len());
    bytes.split_first_chunk().ok_or_else(cut_short)
}

/// Back to straight alpha. Added light has colour but no alpha, and is given just enough to show.
pub(crate) fn unpremultiply(image: &mut RgbaImage) {
    for texel in image.as_chunks_mut::<4>().0 {
        let alpha = texel.iter().copied().max().map_or(0, u16::from);
        if texel[3] < u8::MAX && alpha > 0 {
            *texel = texel.map(|channel| ((u16::from(channel) * 255 + alpha / 2) / alpha) as u8);
            texel[3] = alpha as u8;
        }
    }
}

pub(crate) fn load_image(path: &Path) -> Result<RgbaImage> {
    read_file(path).and_then(|bytes| decode(&bytes)).map_err(|cause| Error::load(path, cause))
}

pub(crate) fn save_png(image: &RgbaImage, path: &Path) -> Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|cause| Error::save(path, cause))?;
    }
    image.save_with_format(path, ImageFormat::Png).map_err(|cause| Error::save(path, cause))
}
