//! The way back from a texture to the names of the frames that lie in it.

use super::SpriteSheet;
use super::contents::Contents;
use crate::assets::{SpriteFrame, Texture};
use std::path::Path;
use std::sync::Arc;

/// A texture's place in a sheet. The texture keeps it, as sprites do not keep their sheet.
#[derive(Clone)]
pub(crate) struct SheetPage {
    pub sheet: Arc<Path>,
    pub density: f32,
    contents: Arc<Contents>,
    index: usize,
    count: usize,
}

impl SpriteSheet {
    pub(super) fn tell_its_textures(&self, name: &Path) {
        for (index, texture) in self.pages.iter().enumerate() {
            texture.store().add_sheet_page(SheetPage {
                sheet: name.into(),
                density: texture.density(),
                contents: self.contents.clone(),
                index,
                count: self.pages.len(),
            });
        }
    }
}

impl SheetPage {
    pub fn is_same_page(&self, other: &Self) -> bool {
        (&self.sheet, self.index) == (&other.sheet, other.index)
    }

    /// Whether the sheet lasts for as long as this page does.
    #[cfg(feature = "reload")]
    pub fn is_whole_sheet(&self) -> bool {
        self.count == 1
    }

    /// The frames and slices on this page, by names that [`SpriteSheet::frame`] finds them by.
    pub fn frames(&self, texture: &Texture) -> Vec<(String, SpriteFrame)> {
        let mut pages = vec![Texture::white(); self.count];
        pages[self.index] = texture.clone();
        let sheet = SpriteSheet { pages: pages.into(), contents: self.contents.clone() };
        let names = sheet.frames().map(|(name, _)| name).chain(sheet.slice_names());
        let frames = names.filter_map(|name| Some((name.to_owned(), sheet.frame(name).ok()?)));
        frames.filter(|(_, frame)| frame.texture == *texture).collect()
    }
}
