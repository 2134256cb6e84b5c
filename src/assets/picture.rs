//! Image files.

use super::limits::check_image_size;
use crate::error::Cause;
use crate::{Error, Result};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

/// Tells the format by the content, since files are often misnamed.
pub(super) fn decode(source: impl BufRead + Seek) -> Result<RgbaImage, Cause> {
    let reader = ImageReader::new(source).with_guessed_format()?;
    reader.format().ok_or("it is not a PNG or JPEG image")?;
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_image_size(width, height)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

pub(crate) fn load_image(path: &Path) -> Result<RgbaImage> {
    let file = std::fs::File::open(path).map_err(|cause| Error::load(path, cause))?;
    decode(BufReader::new(file)).map_err(|cause| Error::load(path, cause))
}

pub(crate) fn save_png(image: &RgbaImage, path: &Path) -> Result<()> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|cause| Error::save(path, cause))?;
    }
    image.save_with_format(path, ImageFormat::Png).map_err(|cause| Error::save(path, cause))
}
