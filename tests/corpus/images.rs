use crate::{corpus, files};
use nucifera::Texture;
use nucifera::image::RgbaImage;
use std::path::Path;
use std::process::Command;

/// ImageMagick's idea of the file, as RGBA bytes.
fn reference(path: &Path) -> Vec<u8> {
    // A PNG's gamma is ignored, as cocos2d ignores it; a CMYK JPEG needs a real conversion.
    let is_png = path.extension().is_some_and(|extension| extension == "png");
    let to_srgb: &[_] =
        if is_png { &["-set", "colorspace", "sRGB"] } else { &["-colorspace", "sRGB"] };
    let output = Command::new("convert")
        .args([&format!("{}[0]", path.display()), "-auto-orient"])
        .args(to_srgb)
        .args(["-depth", "8", "rgba:-"])
        .output()
        .expect("ImageMagick's `convert` must be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn load(path: &Path) -> RgbaImage {
    RgbaImage::clone(&Texture::load(path).unwrap().image())
}

fn greatest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn every_image_is_within_one_of_imagemagick() {
    let differences = files("", &["png", "jpg", "webp"])
        .into_iter()
        .map(|path| (greatest_difference(&load(&path), &reference(&path)), path));
    let wrong: Vec<_> = differences.filter(|(difference, _)| *difference > 1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_pkm_matches_its_decoded_copy() {
    for path in files("sheets", &["pkm"]) {
        assert_eq!(greatest_difference(&load(&path), &load(&path.with_extension("png"))), 0);
    }
}

#[test]
fn the_pvr_of_a_cocos2d_game_is_found_to_be_premultiplied() {
    let image = load(&corpus("sheets/plist-crystals-pvr/crystals.pvr.ccz"));
    assert_eq!(image.dimensions(), (256, 256));
    let is_bright_edge = |texel: &[u8; 4]| texel[3] < 64 && texel[..3].contains(&255);
    assert!(image.pixels().filter(|texel| is_bright_edge(&texel.0)).count() > 100);
}
