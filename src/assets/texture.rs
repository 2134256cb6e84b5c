use super::picture::{check_size, decode, load_image};
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Weak};

/// How a texture is sampled when it is not drawn at one texel per pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextureFilter {
    /// Blends the four nearest texels.
    #[default]
    Linear,
    /// Keeps texels square, for pixel art.
    #[doc(alias = "setAliasTexParameters")]
    Nearest,
    /// `Linear` with mipmaps, for art that is drawn at less than half its size.
    #[doc(alias = "generateMipmap")]
    Mipmapped,
}

/// An image that sprites can show. Clones share the pixels.
///
/// It needs no GPU: a renderer uploads it when it is first drawn, again after a lost device, and
/// frees its copy once no clone and no node is left.
#[derive(Clone)]
#[doc(alias = "Texture2D")]
pub struct Texture {
    image: Arc<RgbaImage>,
    filter: TextureFilter,
}

impl Texture {
    /// Reads a PNG or JPEG file. [`Assets::texture`](crate::Assets::texture) also finds and
    /// caches it.
    ///
    /// # Errors
    /// If the file is missing, malformed or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_image(load_image(path.as_ref())?)
    }

    /// Decodes a PNG or JPEG file held in memory, as `include_bytes!` gives it.
    ///
    /// # Errors
    /// If the bytes are malformed or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_image(decode(Cursor::new(bytes)).map_err(Error::Image)?)
    }

    /// Takes rows of RGBA bytes with straight alpha, top row first.
    ///
    /// # Errors
    /// If there are not `width * height * 4` bytes, or a side is zero or too large.
    pub fn from_pixels(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let rgba = rgba.into();
        let (given, needed) = (rgba.len() as u128, u128::from(width) * u128::from(height) * 4);
        let image = RgbaImage::from_raw(width, height, rgba).filter(|_| given == needed);
        let mismatch = || format!("{width}x{height} RGBA pixels take {needed} bytes, not {given}");
        Self::from_image(image.ok_or_else(|| Error::Image(mismatch().into()))?)
    }

    /// Takes an image with straight alpha.
    ///
    /// # Errors
    /// If a side is zero or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn from_image(image: RgbaImage) -> Result<Self> {
        check_size(image.width(), image.height()).map_err(|cause| Error::Image(cause.into()))?;
        Ok(Self { image: Arc::new(image), filter: TextureFilter::default() })
    }

    pub(crate) fn white() -> Self {
        let image = RgbaImage::from_pixel(1, 1, [255; 4].into());
        Self { image: Arc::new(image), filter: TextureFilter::default() }
    }

    /// The same pixels, sampled another way.
    pub fn with_filter(self, filter: TextureFilter) -> Self {
        Self { filter, ..self }
    }

    /// How it is sampled.
    pub fn filter(&self) -> TextureFilter {
        self.filter
    }

    /// Width and height in texels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.dimensions().as_vec2()
    }

    #[inline]
    pub(crate) fn dimensions(&self) -> UVec2 {
        self.image.dimensions().into()
    }

    /// The pixels, with straight alpha.
    pub fn image(&self) -> &RgbaImage {
        &self.image
    }

    pub(crate) fn downgrade(&self) -> WeakTexture {
        WeakTexture { image: Arc::downgrade(&self.image), filter: self.filter }
    }
}

/// Two textures are equal if one is a clone of the other.
impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && self.filter == other.filter
    }
}

impl Eq for Texture {}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.image).hash(state);
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}x{}, {:?})", self.image.width(), self.image.height(), self.filter)
    }
}

/// Names a texture without keeping its pixels alive.
#[derive(Clone)]
pub(crate) struct WeakTexture {
    image: Weak<RgbaImage>,
    filter: TextureFilter,
}

impl WeakTexture {
    pub fn upgrade(&self) -> Option<Texture> {
        Some(Texture { image: self.image.upgrade()?, filter: self.filter })
    }

    pub fn is_alive(&self) -> bool {
        self.image.strong_count() > 0
    }
}

impl PartialEq for WeakTexture {
    fn eq(&self, other: &Self) -> bool {
        self.image.ptr_eq(&other.image) && self.filter == other.filter
    }
}

impl Eq for WeakTexture {}

impl Hash for WeakTexture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.image.as_ptr().hash(state);
    }
}
