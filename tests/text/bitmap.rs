use crate::blocks::{self, Folder, TEXT, XML, label};
use crate::support::{assert_color, pixel};
use crate::{Easel, box_where, ink, pixels_where, placed, size_of};
use nucifera::Assets;
use nucifera::prelude::*;

fn with_fields(fields: &str) -> String {
    TEXT.replace("packed=0", fields)
}

#[test]
fn glyphs_lie_where_their_offsets_advances_and_kerning_say() {
    let image = Easel::new().show(label("AB"));
    assert_eq!(box_where(&image, |it| it == Color::RED), Rect::new(11.0, 12.0, 8.0, 8.0));
    assert_eq!(box_where(&image, |it| it == Color::BLUE), Rect::new(19.0, 10.0, 4.0, 6.0));
    assert_eq!(size_of(label("AB")), vec2(15.0, 12.0));
    assert_eq!(size_of(label("BA")), vec2(16.0, 12.0));
}

#[test]
fn every_form_and_spelling_of_a_font_draws_alike() {
    let (folder, mut easel) = (Folder::new(), Easel::new());
    std::fs::create_dir(folder.0.path().join("pages")).unwrap();
    folder.page("pages/é 字.png", |_, _| Color::BLUE);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; _] = [
        XML.into(),
        blocks::binary(),
        format!("\u{feff}{}", TEXT.replace('\n', "\r\n")).into(),
        format!("\u{feff}{}", XML.replace('\n', "\r\n")).into(),
        XML.replace("<font>", "<!DOCTYPE font><font>").into(),
        utf16(XML),
        TEXT.replace('\n', "\r").into(),
        TEXT.replace("second.png", "pages\\é 字.png").into(),
        TEXT.replace("\"second.png\"", "SECOND.png").into(),
        TEXT.replace("char id=65", "char letter=\"\"\" note=\"x=9 y=9\"\tid=65").into(),
        TEXT.replace("xadvance=10", "xadvance = 10").into(),
        TEXT.replace("chars count=3", "metrics ascent=9\n\nchars count=2000000000").into(),
    ];
    let expected = easel.show(label("AB BA"));
    for form in forms {
        let drawn = easel.show(Label::new("AB BA").font(folder.load(&form).unwrap()));
        assert!(drawn == expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_bitmap_font_scales_to_a_font_size_and_by_its_density() {
    assert_eq!(size_of(label("AB").font_size(20.0)), vec2(30.0, 24.0));
    let dense = Folder::new().load_as("blocks@2x.fnt", TEXT).unwrap();
    assert_eq!(size_of(Label::new("AB").font(dense)), vec2(7.5, 6.0));
}

#[test]
fn a_font_is_loaded_once_and_lists_its_characters() {
    let (folder, mut assets) = (Folder::new(), Assets::default());
    folder.load(TEXT).unwrap();
    assets.add_folder(folder.0.path());
    let font = assets.font("blocks.fnt").unwrap();
    assert_eq!(assets.font("blocks.fnt").unwrap(), font);
    assert_eq!(font.characters(), [' ', 'A', 'B']);
    assert!(font.has('A') && !font.has('C'));
}

#[test]
fn a_missing_character_comes_from_the_fallback_or_the_substitute_or_is_skipped() {
    let folder = Folder::new();
    assert_eq!(size_of(label("AzA")).x, 20.0);
    let substituting = folder.load(TEXT.replace("id=66", "id=-1")).unwrap();
    assert_eq!(size_of(Label::new("AzA").font(substituting)).x, 26.0);
    let backed = folder.load(TEXT).unwrap().with_fallback(&Font::default());
    let width = 20.0 + size_of(Label::new("z").font_size(10.0)).x;
    assert!((size_of(Label::new("AzA").font(backed)).x - width).abs() < 0.01);
}

#[test]
fn channel_fields_make_a_page_white_so_that_the_node_colours_it() {
    let (folder, mut easel) = (Folder::new(), Easel::new());
    let cases = [
        ("alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0", Color::GRAY),
        ("alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", Color::GRAY),
        ("alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3", Color::BLACK.with_alpha(128)),
        ("alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0", Color::GRAY.with_alpha(128)),
    ];
    for (fields, texel) in cases {
        folder.page("first page.png", |_, _| texel);
        let font = folder.load(with_fields(fields)).unwrap();
        let image = easel.show(Label::new("A").font(font).color(Color::GREEN));
        assert_color(pixel(&image, 15, 16), Color::GREEN.with_alpha(128), 2);
    }
}

#[test]
fn a_page_that_was_painted_over_keeps_its_colours() {
    let font = Folder::new().load(with_fields("alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3"));
    assert_eq!(pixel(&Easel::new().show(Label::new("A").font(font.unwrap())), 15, 16), Color::RED);
}

#[test]
fn a_packed_glyph_shows_only_its_own_channel() {
    let (folder, mut easel) = (Folder::new(), Easel::new());
    folder.page("first page.png", |_, _| Color::rgba(40, 80, 120, 160));
    for (channel, alpha) in [("chnl=4", 40), ("chnl=2", 80), ("chnl=1", 120), ("chnl=8", 160)] {
        let font = folder.load(with_fields("packed=1").replace("chnl=15", channel)).unwrap();
        let image = easel.show(Label::new("A").font(font));
        assert_color(pixel(&image, 15, 16), Color::WHITE.with_alpha(alpha), 1);
    }
}

#[test]
fn a_channel_with_glyph_and_outline_shows_both() {
    let folder = Folder::new();
    folder.page("first page.png", |x, _| Color::WHITE.with_alpha(if x < 6 { 128 } else { 255 }));
    let fields = with_fields("alphaChnl=2 redChnl=4 greenChnl=4 blueChnl=4");
    let font = folder.load(fields.replace("outline=0", "outline=1")).unwrap();
    let image = Easel::new().show(Label::new("A").font(font));
    assert_color(pixel(&image, 12, 16), Color::BLACK, 2);
    assert_color(pixel(&image, 17, 16), Color::WHITE, 2);
}

#[test]
fn a_distance_field_is_sharp_when_enlarged_and_can_be_outlined() {
    let (folder, mut easel) = (Folder::new(), Easel::new());
    // Inside is left of x = 6.
    let distance = |x: u32| ((5.5 - x as f32) / 4.0 * 255.0 + 128.0) as u8;
    let forms: [(&str, &dyn Fn(u8) -> Color); 3] = [
        ("msdf", &|it| Color::rgb(255, it, it)),
        ("sdf", &|it| Color::WHITE.with_alpha(it)),
        ("sdf", &|it| Color::rgb(it, it, it)),
    ];
    for (kind, texel) in forms {
        folder.page("first page.png", |x, _| texel(distance(x)));
        let font = folder.load(format!("{TEXT}distanceField fieldType={kind} distanceRange=4"));
        let large = Label::new("A").font(font.unwrap()).font_size(100.0);
        let image = easel.show(large.clone());
        assert_eq!(ink(&image), Rect::new(20.0, 30.0, 40.0, 80.0));
        assert!(pixels_where(&image, |it| (10..245).contains(&it.a)).len() <= 80);
        assert_eq!(ink(&easel.show(large.outline(10.0, Color::RED))).max.x, 70.0);
    }
}

#[test]
fn a_bitmap_font_takes_an_outline_and_a_shadow() {
    let mut easel = Easel::new();
    assert_eq!(
        ink(&easel.show(label("A").outline(2.0, Color::BLACK))),
        Rect::new(9.0, 10.0, 12.0, 12.0)
    );
    assert_eq!(
        ink(&easel.show(label("A").shadow((3.0, -1.0), Color::BLACK))),
        Rect::new(11.0, 11.0, 11.0, 9.0)
    );
}

#[test]
fn a_bitmap_label_between_pixels_is_not_blurred() {
    let folder = Folder::new();
    folder.page("first page.png", |x, _| if x % 2 == 0 { Color::WHITE } else { Color::BLACK });
    let (mut tree, id) =
        placed(Label::new("AA\nA").font(folder.load(TEXT).unwrap()).align(Align::Center));
    tree[id].position += vec2(0.4, 0.7);
    let image = Easel::new().draw(&tree);
    assert_eq!(pixels_where(&image, |it| it == Color::WHITE).len(), 3 * 32);
}
