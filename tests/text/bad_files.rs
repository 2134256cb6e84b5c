use crate::blocks::{self, Folder, TEXT, XML};
use crate::{Easel, size_of};
use nucifera::prelude::*;

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, expected: &[&str]) {
    let message = Folder::new().load(content).unwrap_err().to_string();
    for part in expected.iter().chain(&["blocks.fnt"]) {
        assert!(message.contains(part), "{message:?} does not mention {part:?}");
    }
}

#[test]
fn a_bad_value_is_quoted_with_its_line() {
    assert_refused(TEXT.replace("width=8", "width=wide"), &["line 7", "width", "\"wide\""]);
    assert_refused(TEXT.replace("width=8", "width=NaN"), &["line 7", "NaN"]);
    assert_refused(TEXT.replace("xadvance=6", "xadvance=1e30"), &["line 8", "65536"]);
    assert_refused(TEXT.replace(" xadvance=6", ""), &["line 8", "no xadvance"]);
    assert_refused(TEXT.replace("id=1 ", "id=4000000000 "), &["line 4", "at most 256"]);
    assert_refused(XML.replace("width=\"8\"", "width=\"wide\""), &["line 8", "\"wide\""]);
    assert_refused(XML.replace("</chars>", "</char>"), &["10:"]);
    assert_refused(format!("{TEXT}distanceField fieldType=odd"), &["line 11", "odd"]);
}

#[test]
fn a_font_that_does_not_fit_its_pages_names_the_part() {
    assert_refused(
        TEXT.replace("width=8", "width=80"),
        &["character 65", "80x8", "first page.png", "16x16"],
    );
    assert_refused(TEXT.replace("width=8", "width=-8"), &["character 65", "-8x8"]);
    assert_refused(TEXT.replace("page=1", "page=7"), &["character 66", "page 7"]);
    assert_refused(TEXT.replace("second.png", "lost.png"), &["page 1", "lost.png"]);
    assert_refused(TEXT.replace("second.png", "blocks.fnt"), &["page 1"]);
}

#[test]
fn what_is_not_a_font_is_told_so() {
    for content in ["", "Dear diary", "<svg/>", "\u{89}PNG\r\n"] {
        assert_refused(content, &["not a TrueType, OpenType or BMFont"]);
    }
    assert_refused("wOF2 and so on", &["WOFF"]);
    assert_refused(TEXT.replace("common", "rare"), &["no \"common\""]);
    assert_refused(TEXT.replace("char ", "old "), &["no characters"]);
    assert_refused(TEXT.replace("lineHeight=12", "lineHeight=0"), &["lineHeight is 0"]);
    let message = Font::from_bytes(TEXT).unwrap_err().to_string();
    assert_eq!(message, "cannot make a font: it is not a TrueType or OpenType font");
}

#[test]
fn deep_xml_is_refused() {
    assert_refused("<a>".repeat(200_000) + &"</a>".repeat(200_000), &["line 1", "nested"]);
}

#[test]
fn a_bad_binary_font_gives_the_block_and_its_byte() {
    let whole = blocks::binary();
    assert_refused(&whole[..whole.len() - 3], &["block 5 at byte 150", "past the end"]);
    assert_refused(b"BMF\x03\x04\xff\xff\xff\xff", &["block 4 at byte 4", "past the end"]);
    assert_refused(b"BMF\x03\x02\x01\0\0\0\0", &["block 2", "needs 15"]);
    assert_refused(b"BMF\x02", &["version 2"]);
}

#[test]
fn a_truncated_truetype_font_names_the_table() {
    assert_refused(&notosans::BOLD_TTF[..50_000], &["table \"", "only 50000"]);
    assert_refused(&notosans::BOLD_TTF[..20], &["table"]);
}

#[test]
fn no_cut_or_changed_byte_of_a_bitmap_font_panics() {
    let (folder, mut refused) = (Folder::new(), 0);
    for whole in [TEXT.into(), XML.into(), blocks::binary()] {
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] = if whole[at].is_ascii_digit() { b'-' } else { 0xff };
            for content in [&whole[..at], &changed] {
                match folder.load(content) {
                    Ok(font) => {
                        assert!(size_of(Label::new("AB A").font(font).wrap(9.0)).is_finite())
                    }
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(refused > 1000);
}

#[test]
fn a_damaged_truetype_font_is_refused_or_drawn() {
    let (mut easel, mut rng, mut drawn) = (Easel::new(), oorandom::Rand32::new(5), 0);
    for round in 0..120 {
        let mut bytes = notosans::REGULAR_TTF.to_vec();
        let (stretch, changes) = if round % 2 == 0 { (500, 4) } else { (bytes.len() as u32, 2000) };
        for _ in 0..changes {
            bytes[rng.rand_range(0..stretch) as usize] = rng.rand_u32() as u8;
        }
        if let Ok(font) = Font::from_bytes(bytes) {
            easel.show(Label::new("Waffles, 123 é!").font(font).outline(1.0, Color::RED));
            drawn += 1;
        }
    }
    assert!(drawn > 0);
}
