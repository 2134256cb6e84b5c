//! Making a file's OpenGL blend function come out as it does in cocos2d-x.
//!
//! There, most textures are premultiplied and a particle's colour is not, except under the default
//! function. Here both always are.

use crate::assets::Texture;
use crate::assets::property_list::Fields;
use crate::error::Cause;
use crate::geometry::BlendFactor::{self, *};
use crate::geometry::BlendMode;
use image::RgbaImage;

#[derive(Clone, Copy)]
pub(super) struct BlendFunction {
    source: BlendFactor,
    destination: BlendFactor,
}

impl BlendFunction {
    pub fn read(fields: Fields) -> Result<Self, String> {
        Ok(Self {
            source: factor(fields, "blendFuncSource")?.unwrap_or(One),
            destination: factor(fields, "blendFuncDestination")?.unwrap_or(OneMinusSourceAlpha),
        })
    }

    pub fn mode(self) -> BlendMode {
        match (self.source, self.destination) {
            (One | SourceAlpha, OneMinusSourceAlpha) => BlendMode::Normal,
            (One | SourceAlpha, One) => BlendMode::Additive,
            (DestinationColor, OneMinusSourceAlpha) => BlendMode::Multiply,
            (SourceAlpha, destination) => BlendMode::Factors(One, destination),
            (source, destination) => BlendMode::Factors(source, destination),
        }
    }

    /// Whether a particle's alpha makes no difference to the picture.
    pub fn ignores_alpha(self) -> bool {
        let reads_alpha = |factor| matches!(factor, SourceAlpha | OneMinusSourceAlpha);
        !reads_alpha(self.source) && !reads_alpha(self.destination)
    }

    /// A premultiplied texture is multiplied by its alpha once more under `GL_SRC_ALPHA`, which
    /// tightens a glow. Doing that to the pixels lets the particles share draw calls with sprites.
    pub fn adapt(self, texture: Texture, image_file: &[u8]) -> Result<Texture, Cause> {
        if self.source != SourceAlpha || is_grey_png(image_file) {
            return Ok(texture);
        }
        let mut image = RgbaImage::clone(&texture.image());
        for image::Rgba([color @ .., alpha]) in image.pixels_mut() {
            *color = color.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
        }
        Ok(Texture::from_image(image)?.with_filter(texture.filter()))
    }
}

/// The one kind of image with alpha that cocos2d-x leaves straight.
fn is_grey_png(bytes: &[u8]) -> bool {
    const COLOR_TYPE_AT: usize = 25;
    bytes.starts_with(b"\x89PNG") && matches!(bytes.get(COLOR_TYPE_AT), Some(0 | 4))
}

fn factor(fields: Fields, key: &str) -> Result<Option<BlendFactor>, String> {
    let Some(code) = fields.number(key)? else { return Ok(None) };
    Ok(Some(match code as i32 {
        // Over an opaque background, `GL_SRC_ALPHA_SATURATE` is zero too.
        0 | 0x308 => Zero,
        1 => One,
        0x300 => SourceColor,
        0x301 => OneMinusSourceColor,
        0x302 => SourceAlpha,
        0x303 => OneMinusSourceAlpha,
        0x304 => DestinationAlpha,
        0x305 => OneMinusDestinationAlpha,
        0x306 => DestinationColor,
        0x307 => OneMinusDestinationColor,
        _ => return Err(format!("\"{key}\" is {code}, but must be 0, 1 or 768 to 776")),
    }))
}
