use super::{Texture, TextureFilter, WeakTexture};
use crate::{Error, Result};
use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

/// Finds files by name and shares what is loaded from them.
#[derive(Default)]
#[doc(alias = "TextureCache", alias = "FileUtils")]
pub struct Assets {
    /// The filter that [`texture`](Self::texture) gives. Set it once for a pixel-art game.
    pub default_filter: TextureFilter,
    added_folders: Vec<PathBuf>,
    textures: HashMap<PathBuf, WeakTexture>,
}

impl Assets {
    /// Looks in `folder` before any other.
    #[doc(alias = "addSearchPath")]
    pub fn add_folder(&mut self, folder: impl Into<PathBuf>) {
        self.added_folders.insert(0, folder.into());
        self.textures.clear();
    }

    /// The texture in a PNG or JPEG file, which is read again only if nothing uses it any more.
    ///
    /// A relative path is looked for in the [added folders](Self::add_folder), then in `assets`
    /// beside `Cargo.toml` (under cargo), beside the executable and in the working folder, and
    /// last in the working folder itself.
    ///
    /// # Errors
    /// If the file is in none of those places or is not a usable image.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture> {
        let path = path.as_ref();
        let texture = match self.textures.get(path).and_then(WeakTexture::upgrade) {
            Some(texture) => texture,
            None => {
                let texture = Texture::load(self.locate(path)?)?;
                self.textures.insert(path.to_owned(), texture.downgrade());
                texture
            }
        };
        Ok(texture.with_filter(self.default_filter))
    }

    fn locate(&self, path: &Path) -> Result<PathBuf> {
        if path.is_absolute() {
            return Ok(path.to_owned());
        }
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let executable = env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
        let working = env::current_dir().ok();
        let mut folders = self.added_folders.clone();
        for folder in [package, executable, working.clone()]
            .into_iter()
            .flatten()
            .map(|base| base.join("assets"))
        {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders.extend(working);
        folders.iter().map(|folder| folder.join(path)).find(|file| file.exists()).ok_or_else(|| {
            let tried: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
            Error::load(path, format!("no such file in {}", tried.join(", ")))
        })
    }
}
