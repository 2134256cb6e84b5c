//! Sheets through the cache, whatever their format.

use super::animation_plist::AnimationFile;
use super::contents::Contents;
use super::{SpriteSheet, sheet_plist, texture_packer};
use crate::assets::file::{Asset, AssetFile};
use crate::assets::property_list::{self, Fields};
use crate::assets::{Assets, Texture, WeakTexture};
use crate::error::Cause;
use crate::{Error, Result};
use std::path::Path;
use std::sync::Arc;

impl Assets {
    /// The sheet in a cocos2d plist or in TexturePacker's or Aseprite's JSON, told apart by
    /// content. A part of a multi-pack gives the frames of all the parts. An animation plist gives
    /// its animations, with the frames of the sheets that it names.
    ///
    /// It is not read again while its textures are in use, so a game need not keep it.
    ///
    /// # Errors
    /// If the file, or one that it names, is not found or is malformed.
    #[doc(alias = "addSpriteFramesWithFile")]
    pub fn sheet(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.load(path.as_ref())
    }

    /// As [`sheet`](Self::sheet) for an animation plist, also looking in `sheets` for its frames.
    /// Format 1 needs this, since it names no sheets of its own.
    ///
    /// # Errors
    /// If a file is not found or is malformed, or no sheet has one of the frames.
    #[doc(alias = "addAnimationsWithFile")]
    pub fn animations(
        &mut self,
        path: impl AsRef<Path>,
        sheets: &[&SpriteSheet],
    ) -> Result<SpriteSheet> {
        let file = self.load::<Arc<AnimationFile>>(path.as_ref())?;
        file.resolve(sheets).map_err(|cause| Error::load(path.as_ref(), cause))
    }
}

/// Sprites keep a sheet's textures but not the sheet, so it lasts as long as they do.
pub(crate) struct WeakSheet {
    pages: Vec<WeakTexture>,
    contents: Arc<Contents>,
}

impl Asset for SpriteSheet {
    type Weak = WeakSheet;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let tell_textures = |sheet: &Self| sheet.tell_its_textures(file.asked_name());
        if !property_list::is_binary(file) {
            match file.text()?.trim_start().chars().next() {
                Some('<') => {}
                Some('{') => return texture_packer::read(file).inspect(tell_textures),
                Some(_) => return Err("it is neither a plist nor a JSON object".into()),
                None => return Err("it is empty".into()),
            }
        }
        let root = property_list::read(file)?;
        if root.contains_key("animations") && !root.contains_key("frames") {
            return Ok(AnimationFile::new(file, root)?.resolve(&[])?);
        }
        sheet_plist::read(file, Fields(&root)).inspect(tell_textures)
    }

    fn downgrade(&self) -> WeakSheet {
        let pages = self.pages.iter().map(Texture::downgrade).collect();
        WeakSheet { pages, contents: self.contents.clone() }
    }

    fn upgrade(weak: &WeakSheet) -> Option<Self> {
        let pages = weak.pages.iter().map(WeakTexture::upgrade).collect::<Option<_>>()?;
        Some(Self { pages, contents: weak.contents.clone() })
    }

    #[cfg(feature = "reload")]
    const REPAINTS_ITS_IMAGES: bool = true;

    #[cfg(feature = "reload")]
    fn refresh(&self, newest: &Self) {
        self.repaint_from(newest);
    }
}

/// The image that a sheet names, or else the PNG that is named like the sheet.
pub(super) fn image_of(file: &AssetFile, name: Option<&str>) -> Result<Texture> {
    match name.filter(|name| !name.is_empty()) {
        Some(name) => file.texture(name),
        None => file.texture(file.path().with_extension("png").file_name().unwrap_or_default()),
    }
}
