//! The README's pictures, which `scripts/pictures` collects from tests with "picture" in the name.

use nucifera::Harness;
use nucifera::image::{DynamicImage, codecs::jpeg::JpegEncoder};
use std::collections::HashSet;
use std::{env, fs::File, path::Path};

const QUALITY: u8 = 82;

/// Checks that the game draws more than flat colour, and saves `NAME.jpg` if `PICTURES_DIR` is set.
pub fn take(game: &mut Harness, name: &str) {
    let picture = DynamicImage::from(game.screenshot().unwrap()).into_rgb8();
    assert!(picture.pixels().collect::<HashSet<_>>().len() > 100, "{name} is all but blank");
    if let Some(folder) = env::var_os("PICTURES_DIR") {
        let file = File::create(Path::new(&folder).join(format!("{name}.jpg"))).unwrap();
        picture.write_with_encoder(JpegEncoder::new_with_quality(file, QUALITY)).unwrap();
    }
}
