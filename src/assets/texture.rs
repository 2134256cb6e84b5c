use super::file::{Asset, AssetFile};
use super::limits::check_image_size;
use super::picture::{decode, load_image};
use super::store::{ImageFile, Store};
use crate::error::Cause;
use crate::geometry::Color;
use crate::{Error, Result};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Weak};

/// How a texture is sampled when it is not drawn at one texel per pixel.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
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
    store: Arc<Store>,
    filter: TextureFilter,
    density: f32,
}

impl Texture {
    /// Reads a PNG, JPEG, WebP, TIFF, PVR or PKM file.
    /// [`Assets::texture`](crate::Assets::texture) also finds and
    /// caches it.
    ///
    /// # Errors
    /// If the file is missing, malformed or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_image(load_image(path.as_ref())?)
    }

    /// Decodes an image file held in memory, as `include_bytes!` gives it.
    ///
    /// # Errors
    /// If the bytes are malformed or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_image(decode(bytes).map_err(Error::Image)?)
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
        check_image_size(image.width(), image.height())
            .map_err(|cause| Error::Image(cause.into()))?;
        Ok(Self::of(image))
    }

    pub(crate) fn white() -> Self {
        Self::of(RgbaImage::from_pixel(1, 1, [255; 4].into()))
    }

    pub(crate) fn of(image: RgbaImage) -> Self {
        Self { store: Arc::new(Store::new(image)), filter: TextureFilter::default(), density: 1.0 }
    }

    /// The same pixels, sampled another way.
    pub fn with_filter(self, filter: TextureFilter) -> Self {
        Self { filter, ..self }
    }

    /// How it is sampled.
    pub fn filter(&self) -> TextureFilter {
        self.filter
    }

    /// The same pixels, with this many texels to a point.
    ///
    /// # Panics
    /// If `density` is not a positive number.
    #[track_caller]
    pub fn with_density(self, density: f32) -> Self {
        assert!(density.is_normal() && density > 0.0, "a density must be positive, not {density}");
        Self { density, ..self }
    }

    /// Texels per point: 2 if [`Assets`](crate::Assets) loaded an `@2x` or `-hd` file, and
    /// otherwise 1.
    #[inline]
    #[doc(alias = "contentScaleFactor")]
    pub fn density(&self) -> f32 {
        self.density
    }

    /// Width and height in points, which are the same whichever variant was loaded.
    #[inline]
    #[doc(alias = "getContentSize")]
    pub fn size(&self) -> Vec2 {
        self.dimensions().as_vec2() / self.density
    }

    /// Width and height in texels.
    #[inline]
    #[doc(alias = "getContentSizeInPixels")]
    pub fn dimensions(&self) -> UVec2 {
        self.store.dimensions()
    }

    /// The pixels, with straight alpha.
    pub fn image(&self) -> Arc<RgbaImage> {
        self.store.image()
    }

    /// A copy in which the texels of exactly this colour are clear.
    pub(crate) fn without_color(&self, key: Color) -> Self {
        let mut image = RgbaImage::clone(&self.image());
        image
            .pixels_mut()
            .filter(|texel| texel.0 == key.to_array())
            .for_each(|texel| texel.0 = [0; 4]);
        let file = self.store.file.clone().map(|file| ImageFile { color_key: Some(key), ..file });
        let store = file.into_iter().fold(Store::new(image), Store::with_file);
        Self { store: Arc::new(store), ..*self }
    }

    pub(crate) fn is_opaque_at(&self, texel: UVec2) -> bool {
        self.alpha_at(texel) >= 128
    }

    pub(crate) fn alpha_at(&self, texel: UVec2) -> u8 {
        self.image().get_pixel_checked(texel.x, texel.y).map_or(0, |texel| texel[3])
    }

    /// The pixels themselves, which every clone and every filter of this texture shares.
    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    pub(crate) fn downgrade(&self) -> WeakTexture {
        WeakTexture {
            store: Arc::downgrade(&self.store),
            filter: self.filter,
            density: self.density,
        }
    }
}

impl Asset for Texture {
    type Weak = WeakTexture;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let (name, density) = (file.asked_name().to_owned(), file.density());
        let store = Store::new(decode(file.bytes())?).with_file(ImageFile {
            name,
            density,
            color_key: None,
        });
        Ok(Self { store: Arc::new(store), filter: TextureFilter::default(), density })
    }

    fn downgrade(&self) -> WeakTexture {
        Self::downgrade(self)
    }

    fn upgrade(weak: &WeakTexture) -> Option<Self> {
        weak.upgrade()
    }

    /// Sprites keep their rectangles in texels, so an image of another size is stretched to fit.
    /// A sheet's image is left to the sheet, whose frames may have moved.
    #[cfg(feature = "reload")]
    fn refresh(&self, newest: &Self) {
        if self.store.sheet_pages().iter().any(super::sheet::SheetPage::is_whole_sheet) {
            return;
        }
        let (UVec2 { x: width, y: height }, newest) = (self.dimensions(), newest.image());
        let nearest = image::imageops::FilterType::Nearest;
        let fitted = image::imageops::resize(&*newest, width, height, nearest);
        self.store.edit(0..height, |image| *image = fitted);
    }
}

/// Two textures are equal if one is a clone of the other.
impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.store, &other.store)
            && self.filter == other.filter
            && self.density == other.density
    }
}

impl Eq for Texture {}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.store).hash(state);
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({}x{}, {:?})", self.dimensions().x, self.dimensions().y, self.filter)
    }
}

/// Names a texture without keeping its pixels alive. Equality ignores the density, as the GPU does.
#[derive(Clone)]
pub(crate) struct WeakTexture {
    store: Weak<Store>,
    filter: TextureFilter,
    density: f32,
}

impl WeakTexture {
    pub fn upgrade(&self) -> Option<Texture> {
        Some(Texture { store: self.store.upgrade()?, filter: self.filter, density: self.density })
    }
}

impl PartialEq for WeakTexture {
    fn eq(&self, other: &Self) -> bool {
        self.store.ptr_eq(&other.store) && self.filter == other.filter
    }
}

impl Eq for WeakTexture {}

impl Hash for WeakTexture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.store.as_ptr().hash(state);
    }
}
