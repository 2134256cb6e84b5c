//! Finding, decoding, preloading and reloading files, and the viewer.

#[path = "../support/mod.rs"]
mod support;

mod finding;
mod formats;
mod gpu_formats;
mod preloading;
#[cfg(feature = "reload")]
mod reloading;
mod viewer;

use nucifera::Assets;
use nucifera::image::{DynamicImage, ImageFormat, RgbaImage};
use nucifera::prelude::*;
use std::io::Cursor;
use std::path::PathBuf;

/// A temporary folder of files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::default();
        assets.add_folder(&self.0);
        assets
    }

    /// An empty scene that looks in this folder.
    fn game(&self, app: App) -> Harness {
        let folder = self.path("");
        let set_up = |cx: &mut Ctx<()>| {
            cx.assets.add_folder(folder);
            Ok(())
        };
        app.harness(set_up).unwrap()
    }
}

fn with<R>(game: &mut Harness, edit: impl FnOnce(&mut Ctx<()>) -> R) -> R {
    game.with(|_, cx| edit(cx))
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A square of one colour.
fn png(side: u32, color: Color) -> Vec<u8> {
    encode(RgbaImage::from_pixel(side, side, color.to_array().into()), ImageFormat::Png)
}

/// Every alpha, and no two neighbours alike.
fn pattern(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        [x * 37 + y, y * 59, x * y + 90, x + y * width].map(|channel| channel as u8).into()
    })
}

fn first_texel(texture: &Texture) -> Color {
    texture.image()[(0, 0)].0.into()
}

/// Why a file with this content does not load as a texture. The message must name the file.
#[track_caller]
fn refusal(content: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("bad.img", content);
    let message = folder.assets().texture("bad.img").unwrap_err().to_string();
    assert!(message.starts_with("cannot load \"bad.img\": "), "{message}");
    message
}

#[track_caller]
fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "\"{message}\" does not say \"{part}\"");
}
