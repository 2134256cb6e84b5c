use crate::{Easel, box_where, ink, pixels_where, placed, size_of};
use nucifera::prelude::*;
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};

fn width(text: &str) -> f32 {
    size_of(Label::new(text).font_size(100.0)).x
}

#[test]
fn letters_are_kerned_and_marks_combine() {
    assert!(width("AV") < width("A") + width("V") - 1.0);
    let mut easel = Easel::new();
    assert!(easel.show(Label::new("e\u{301}")) == easel.show(Label::new("é")));
}

#[test]
fn a_string_is_never_read_as_markup() {
    for text in ["<b>", "[i]", "&lt;", "\\n", "{0}"] {
        let apart: f32 = text.chars().map(|it| width(&it.to_string())).sum();
        assert!((width(text) - apart).abs() < 5.0, "{text}");
    }
}

#[test]
fn a_truetype_font_loads_from_bytes_or_a_file() {
    let (mut easel, mut assets) = (Easel::new(), nucifera::Assets::default());
    assets.embed([("bold.ttf", notosans::BOLD_TTF)]);
    let [from_file, from_bytes] = [assets.font("bold.ttf"), Font::from_bytes(notosans::BOLD_TTF)]
        .map(|font| easel.show(Label::new("Hello").font(font.unwrap())));
    assert!(from_file == from_bytes && from_file != easel.show(Label::new("Hello")));
}

#[test]
fn installed_fonts_show_what_the_default_font_lacks() {
    let mut easel = Easel::new();
    assert!(!Font::default().has('你'));
    let missing = easel.show(Label::new("\u{10fffd}"));
    let [first, second, arabic] = ["你", "好", "ب"].map(|text| easel.show(Label::new(text)));
    assert!(first != second && ![first, second, arabic].contains(&missing));
}

#[test]
fn chinese_wraps_with_no_spaces_but_not_before_a_full_stop() {
    let (mut easel, room) = (Easel::new(), size_of(Label::new("你好世")).x);
    assert!(
        easel.show(Label::new("你好世。界").wrap(room)) == easel.show(Label::new("你好\n世。界"))
    );
}

#[test]
fn arabic_letters_join() {
    assert!(width("ببب") < 2.5 * width("ب"));
}

#[test]
fn arabic_runs_and_aligns_from_the_right_but_its_numbers_do_not() {
    let colored = |text, color| Span::new(text).color(color);
    let label = Label::new("").span(colored("مرحبا ", Color::RED));
    let label = label.span(colored("1", Color::GREEN)).span(colored("2", Color::BLUE));
    let image = Easel::new().show(label.font_size(40.0).wrap(300.0));
    let [word, one, two] =
        [Color::RED, Color::GREEN, Color::BLUE].map(|color| box_where(&image, |it| it == color));
    assert!(one.max.x < two.min.x && two.max.x < word.min.x && word.max.x > 300.0);
}

#[test]
fn emoji_keep_their_colours_and_take_the_nodes_opacity() {
    let mut easel = Easel::new();
    let is_red = |it: Color| it.a > 100 && it.r > 180 && it.g < 110;
    for emoji in ["🍎", "❤\u{fe0f}"] {
        let image = easel.show(Label::new(emoji).font_size(48.0).color(Color::BLACK).opacity(0.5));
        assert!(pixels_where(&image, is_red).len() > 300, "{emoji}");
        assert!(pixels_where(&image, |it| it.a > 129).is_empty());
    }
    assert_eq!(width("👩\u{200d}🚀"), width("🚀"));
    assert!(ink(&easel.show(Label::new("🍎").font_size(900.0).scale(0.1))).size().x > 70.0);
}

#[test]
fn a_word_with_digits_is_shaped_as_any_other() {
    let (mut tree, id) = placed(Label::new("").font_size(1000.0));
    let mut width = |text: String| {
        tree.set_text(id, text);
        tree[id].content_size.x
    };
    let printable = || '!'..='~';
    let pairs = printable().flat_map(|a| printable().map(move |b| format!("{a}{b}7")));
    for word in pairs.chain(["1ffi".into(), "1/2".into(), "AVATAR9".into()]) {
        // A word joiner has no width, and keeps the word from being put together from pairs.
        assert_eq!(width(format!("{word}\u{2060}")), width(word.clone()), "{word}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_string_is_kept_and_laid_out(parts in ["(\\PC|[\\x00-\\x20a-cא-דب-ث\u{301}\u{200d}\u{202e}\u{2067}\u{fe0f}]){0,24}"; 2]) {
        let label = Label::new(&parts[0]).span(Span::new(&parts[1]).bold());
        let (tree, id) = placed(label.wrap(60.0).hit_area(HitArea::OpaquePixels));
        prop_assert_eq!(tree.text(id), parts.concat());
        prop_assert!(tree[id].content_size.y > 0.0 && !tree.hits(id, (-500.0, 0.0)));
    }
}
