use crate::support::{assert_color, pixel};
use crate::{assert_says, first_texel, pattern, refusal};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use nucifera::Rng;
use nucifera::prelude::*;
use std::io::Read;

const PREMULTIPLIED: u32 = 2;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn pvr2(flags: u32, (width, height): (u32, u32), data: &[u8]) -> Vec<u8> {
    let head = words(&[52, height, width, 0, flags, data.len() as u32, 0, 0, 0, 0, 0]);
    [&head[..], b"PVR!\x01\0\0\0", data].concat()
}

fn pvr3(flags: u32, format: [u8; 8], (width, height): (u32, u32), data: &[u8]) -> Vec<u8> {
    let rest = words(&[0, 0, height, width, 1, 1, 1, 1, 0]);
    [&b"PVR\x03"[..], &flags.to_le_bytes(), &format, &rest, data].concat()
}

fn pkm(format: u16, (width, height): (u16, u16), data: &[u8]) -> Vec<u8> {
    let fields = [format, width.next_multiple_of(4), height.next_multiple_of(4), width, height];
    [b"PKM 20", &fields.map(u16::to_be_bytes).concat()[..], data].concat()
}

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn ccz(stated_length: usize, content: &[u8]) -> Vec<u8> {
    let packed = read_all(ZlibEncoder::new(content, Compression::fast()));
    [&b"CCZ!\0\0\0\x02\0\0\0\0"[..], &(stated_length as u32).to_be_bytes(), &packed].concat()
}

#[track_caller]
fn texel(file: Vec<u8>) -> [u8; 4] {
    first_texel(&Texture::from_bytes(&file).unwrap()).to_array()
}

#[test]
fn plain_pvr_formats_decode_alike_in_both_versions() {
    let formats: [(_, _, &[u8], _); 10] = [
        (0x10, b"rgba\x04\x04\x04\x04", &[0x48, 0xf2], [255, 34, 68, 136]),
        (0x11, b"rgba\x05\x05\x05\x01", &[0x21, 0xf8], [255, 0, 132, 255]),
        (0x12, b"rgba\x08\x08\x08\x08", &[200, 2, 3, 40], [200, 2, 3, 40]),
        (0x13, b"rgb\0\x05\x06\x05\0", &[0x1f, 0x04], [0, 130, 255, 255]),
        (0x14, b"xrgb\x01\x05\x05\x05", &[0x00, 0x7c], [255, 0, 0, 255]),
        (0x15, b"rgb\0\x08\x08\x08\0", &[1, 2, 3], [1, 2, 3, 255]),
        (0x16, b"l\0\0\0\x08\0\0\0", &[9], [9, 9, 9, 255]),
        (0x17, b"la\0\0\x08\x08\0\0", &[200, 7], [200, 200, 200, 7]),
        (0x1a, b"bgra\x08\x08\x08\x08", &[200, 2, 3, 40], [3, 2, 200, 40]),
        (0x1b, b"a\0\0\0\x08\0\0\0", &[9], [255, 255, 255, 9]),
    ];
    for (number, channels, data, expected) in formats {
        assert_eq!(texel(pvr2(number, (1, 1), data)), expected, "{number:#x}");
        assert_eq!(texel(pvr3(0, *channels, (1, 1), data)), expected, "{number:#x}");
    }
}

const ETC_ORANGE: [u8; 8] = [0xee, 0x88, 0x11, 0, 0, 0, 0, 0];
const DXT_RED: [u8; 8] = [0x00, 0xf8, 0x1f, 0, 0, 0, 0, 0];
const PVRTC_RED: [u8; 8] = [0, 0, 0, 0, 0x00, 0xfc, 0x00, 0xfc];

#[test]
fn compressed_blocks_decode_with_their_channels_in_order() {
    let half_clear = [128, 0, 0, 0, 0, 0, 0, 0];
    let formats = [
        (1, PVRTC_RED.repeat(4), [255, 0, 0, 255]),
        (3, PVRTC_RED.repeat(4), [255, 0, 0, 255]),
        (6, ETC_ORANGE.into(), [240, 138, 19, 255]),
        (7, DXT_RED.into(), [255, 0, 0, 255]),
        (9, [[0x88; 8], DXT_RED].concat(), [255, 0, 0, 136]),
        (11, [half_clear, DXT_RED].concat(), [255, 0, 0, 128]),
        (22, ETC_ORANGE.into(), [240, 138, 19, 255]),
        (23, [half_clear, ETC_ORANGE].concat(), [240, 138, 19, 128]),
    ];
    for (format, data, expected) in formats {
        assert_eq!(texel(pvr3(0, u64::to_le_bytes(format), (4, 4), &data)), expected, "{format}");
    }
    assert_eq!(texel(pvr2(0x19, (8, 8), &PVRTC_RED.repeat(4))), [255, 0, 0, 255]);
    assert_eq!(texel(pkm(3, (4, 4), &[half_clear, ETC_ORANGE].concat())), [240, 138, 19, 128]);
}

#[test]
fn a_pkm_is_cut_to_its_original_size() {
    let blocks = [ETC_ORANGE, [0; 8], [0; 8], ETC_ORANGE].concat();
    let image = Texture::from_bytes(&pkm(0, (5, 6), &blocks)).unwrap().image();
    assert_eq!(image.dimensions(), (5, 6));
    assert_eq!([(3, 3), (4, 3), (3, 4), (4, 5)].map(|at| image[at][0]), [240, 2, 2, 240]);
}

#[test]
fn any_bytes_are_valid_blocks() {
    let mut rng = Rng::new(5);
    let data: Vec<_> = (0..128 * 64).map(|_| rng.bits() as u8).collect();
    for format in [0, 2, 6, 7, 9, 11, 22, 23, 24] {
        let texture = Texture::from_bytes(&pvr3(0, u64::to_le_bytes(format), (128, 64), &data));
        assert_eq!(texture.unwrap().size(), vec2(128.0, 64.0), "{format}");
    }
}

#[test]
fn ccz_and_gzip_wrappers_come_off() {
    let image = pattern(21, 13);
    let file = pvr2(0x12, image.dimensions(), &image);
    let gzip = read_all(GzEncoder::new(&file[..], Compression::fast()));
    for wrapped in [ccz(file.len(), &file), gzip] {
        assert_eq!(*Texture::from_bytes(&wrapped).unwrap().image(), image);
    }
}

#[test]
fn a_flipped_pvr_comes_out_upright() {
    assert_eq!(texel(pvr2(0x1_0016, (1, 2), &[1, 2]))[0], 2);
    let metadata = [&b"PVR\x03"[..], &words(&[3, 3]), &[0, 1, 0]].concat();
    let mut file = pvr3(0, *b"l\0\0\0\x08\0\0\0", (1, 2), &[&metadata[..], &[1, 2]].concat());
    file[48] = metadata.len() as u8;
    assert_eq!(texel(file)[0], 2);
}

#[test]
fn a_premultiplied_pvr_draws_with_no_dark_fringe() {
    let faint_white = [100; 4];
    for file in [
        pvr3(PREMULTIPLIED, *b"rgba\x08\x08\x08\x08", (1, 1), &faint_white),
        pvr2(0x12, (1, 1), &faint_white),
    ] {
        let sprite = Sprite::new(Texture::from_bytes(&file).unwrap()).at(0.5, 0.5);
        let show = |cx: &mut Ctx<()>| {
            cx.tree.add(cx.tree.root(), sprite);
            Ok(())
        };
        let mut game = App::new("").size(1, 1).background(Color::BLUE).harness(show).unwrap();
        assert_color(pixel(&game.screenshot().unwrap(), 0, 0), Color::rgb(100, 100, 255), 1);
    }
}

#[test]
fn bad_containers_are_refused_with_the_place_and_the_cause() {
    let good = pvr2(0x12, (1, 1), &[0; 4]);
    for (file, expected) in [
        (pvr2(0x12, (16_384, 16_384), &[0; 4]), "take 1073741824 bytes, but 4 follow"),
        (pvr2(0x12, (u32::MAX, 1), &[]), "each side must be 1 to 16384"),
        (pvr2(0x12, (0, 1), &[]), "each side must be 1 to 16384"),
        (pvr2(0x7f, (1, 1), &[]), "byte 16 names PVR 2 format 0x7f"),
        (pvr2(0x19, (12, 8), &[0; 48]), "power of 2"),
        (pvr3(0, 27_u64.to_le_bytes(), (4, 4), &[]), "byte 8 names PVR 3 format 27"),
        (pvr3(0, *b"rgba\xff\xff\xff\xff", (1, 1), &[]), "byte 8 names channels"),
        (b"PVR\x03".into(), "it ends at byte 4, inside its 52-byte header"),
        (pkm(5, (4, 4), &[]), "byte 6 names PKM format 5"),
        (pkm(1, (8, 4), &[0; 8]), "take 16 bytes, but 8 follow"),
        (ccz(u32::MAX as usize, &good), "at most 512 MiB"),
        (ccz(1 << 29, &[0; 4096]), "once decompressed, it is not a PNG"),
        (ccz(10, &good), "does not decompress to the 10 bytes"),
        (ccz(1 << 29, &good), "does not decompress to the 536870912 bytes"),
        (ccz(good.len(), &good)[..30].into(), "of 56 bytes"),
        (b"CCZp............".into(), "encrypted"),
    ] {
        assert_says(refusal(file), expected);
    }
}
