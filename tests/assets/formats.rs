use crate::support::assert_color;
use crate::{Folder, assert_says, encode, first_texel, pattern, png, refusal};
use nucifera::image::{ImageFormat, RgbImage};
use nucifera::prelude::*;

#[test]
fn lossless_formats_come_back_exactly_whatever_the_file_is_called() {
    let (folder, image) = (Folder::new(), pattern(19, 14));
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Tiff] {
        folder.write("a.jpg", encode(image.clone(), format));
        assert_eq!(*folder.assets().texture("a.jpg").unwrap().image(), image, "{format:?}");
    }
}

/// 32x16, white in its top-left quarter, with this segment first among its headers.
fn jpeg(segment: &[u8]) -> Vec<u8> {
    let image = RgbImage::from_fn(32, 16, |x, y| [255 * u8::from(x < 16 && y < 8); 3].into());
    let file = encode(image, ImageFormat::Jpeg);
    let length = (segment.len() as u16 + 2).to_be_bytes();
    [&file[..2], &[0xff, 0xe1], &length, segment, &file[2..]].concat()
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    let white_corners = [(0, 0), (31, 0), (31, 15), (0, 15), (0, 0), (15, 0), (15, 31), (0, 31)];
    for (orientation, corner) in (1..).zip(white_corners) {
        let head = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let exif = [&head[..], &[orientation], &[0; 6]].concat();
        let image = Texture::from_bytes(&jpeg(&exif)).unwrap().image();
        assert_eq!(image.dimensions(), if orientation < 5 { (32, 16) } else { (16, 32) });
        assert_color(image[corner].0.into(), Color::WHITE, 4);
    }
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused_though_its_thumbnail_is_whole() {
    let file = jpeg(b"\xff\xd8thumbnail\xff\xd9");
    assert_says(refusal(&file[..file.len() - 9]), "cut short");
    assert!(Texture::from_bytes(&[&file[..], b"trailing notes"].concat()).is_ok());
}

/// One pixel of 8-bit samples, the last of which is alpha.
fn tiff(samples: &[u8], photometric: u32, alpha_kind: u32) -> Vec<u8> {
    let count = samples.len() as u32;
    let tags = [
        (256, 1),
        (257, 1),
        (258, 8),
        (262, photometric),
        (273, 8),
        (277, count),
        (279, count),
        (338, alpha_kind),
    ];
    let mut file = [&b"II*\0\x0c\0\0\0"[..], samples].concat();
    file.resize(12, 0);
    file.extend((tags.len() as u16).to_le_bytes());
    for (tag, value) in tags {
        file.extend([tag | 3 << 16, 1, value].map(u32::to_le_bytes).concat());
    }
    [file, vec![0; 4]].concat()
}

#[test]
fn a_tiff_may_be_premultiplied_or_grey_with_alpha() {
    let texel = |file: Vec<u8>| first_texel(&Texture::from_bytes(&file).unwrap()).to_array();
    assert_eq!(texel(tiff(&[51, 0, 17, 51], 2, 2)), [51, 0, 17, 51]);
    assert_eq!(texel(tiff(&[51, 0, 17, 51], 2, 1)), [255, 0, 85, 51]);
    assert_eq!(texel(tiff(&[17, 51], 1, 2)), [17, 17, 17, 51]);
    assert_eq!(texel(tiff(&[17, 51], 1, 1)), [85, 85, 85, 51]);
}

#[test]
fn an_indexed_tiff_takes_its_colours_from_its_palette() {
    let tags = [(256, 3), (257, 1), (258, 2), (262, 3), (273, 8), (277, 1), (279, 1)];
    let palette: [u16; 12] = [0, 0xffff, 0, 0, 0, 0, 0xffff, 0, 0, 0, 0, 0xffff];
    let mut file = b"II*\0\x22\0\0\0\x6c\0".to_vec();
    file.extend(palette.map(u16::to_le_bytes).concat());
    file.extend([8, 0]);
    let entries = tags.map(|(tag, value)| [tag | 3 << 16, 1, value]);
    file.extend(
        entries
            .as_flattened()
            .iter()
            .chain(&[320 | 3 << 16, 12, 10, 0])
            .flat_map(|word: &u32| word.to_le_bytes()),
    );
    let image = Texture::from_bytes(&file).unwrap().image();
    assert_eq!(image.as_raw(), &[255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255]);
}

/// A one-pixel PNG whose header claims another size.
fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = png(1, Color::RED);
    file[16..24].copy_from_slice(&[width, height].map(u32::to_be_bytes).concat());
    let mut crc = flate2::Crc::new();
    crc.update(&file[12..29]);
    file[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    file
}

#[test]
fn an_image_past_the_limits_is_refused_from_its_header() {
    assert_says(refusal(png_claiming(16_385, 1)), "16385x1, but each side must be 1 to 16384");
    assert_says(refusal(png_claiming(2_000_000_000, 2_000_000_000)), "16384");
    assert_says(refusal(png_claiming(16_384, 16_384)), "too few for a 16384x16384 image");
    assert!(Texture::from_bytes(&encode(pattern(16_384, 1), ImageFormat::Png)).is_ok());
}

#[test]
fn an_error_gives_the_place_and_the_cause() {
    assert_says(refusal(""), "it is empty");
    assert_says(refusal("GIF89a"), "not a PNG, JPEG, WebP, TIFF, PVR or PKM image");
    assert_says(refusal(&encode(pattern(40, 40), ImageFormat::Png)[..100]), "near byte 100 of 100");
}

#[test]
fn no_cut_or_changed_byte_panics_and_half_a_file_never_loads() {
    let lossless = [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Tiff];
    for file in lossless.map(|format| encode(pattern(9, 7), format)).into_iter().chain([jpeg(b"")])
    {
        for at in 0..file.len() {
            let cut = Texture::from_bytes(&file[..at]);
            assert!(cut.is_err() || at > file.len() * 3 / 4, "{at} of {} bytes loaded", file.len());
            let mut changed = file.clone();
            changed[at] ^= 0x83;
            drop(Texture::from_bytes(&changed));
        }
    }
}
