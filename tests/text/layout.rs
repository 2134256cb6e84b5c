use crate::blocks::label;
use crate::support::{panic_message, square};
use crate::{Easel, box_where, ink, pixels_where, placed, size_of};
use nucifera::prelude::*;

#[test]
fn a_label_is_centred_and_has_its_size_as_soon_as_it_is_added_or_changed() {
    let mut tree = Tree::new();
    let id = tree.add(tree.root(), Label::new(7).at(400.0, 300.0));
    let short = tree[id].content_size;
    assert_eq!((tree.text(id), tree[id].anchor), ("7", vec2(0.5, 0.5)));
    assert!(!tree.hits(id, (400.0 + short.x, 300.0)));
    tree.set_text(id, 777);
    assert!(tree[id].content_size.abs_diff_eq(short * vec2(3.0, 1.0), 0.01));
    assert_eq!(tree.pick((400.0 + short.x, 300.0)), Some(id.untyped()));
}

#[test]
fn a_changed_label_draws_as_a_new_one_would() {
    let (mut easel, (mut tree, id)) =
        (Easel::new(), placed(Label::new("old").span(Span::new("er").bold())));
    easel.draw(&tree);
    tree.set_text(id, "older");
    assert!(easel.draw(&tree) == easel.show(Label::new("older")));
    let larger = tree.label(id).unwrap().clone().font_size(40.0);
    tree.set_label(id, larger);
    assert!(easel.draw(&tree) == easel.show(Label::new("older").font_size(40.0)));
}

#[test]
fn setting_the_text_of_another_kind_of_node_panics() {
    let (mut tree, id) = placed(square(5.0));
    assert!(tree.label(id).is_none());
    assert!(panic_message(|| tree.set_text(id, "hi")).ends_with("is not a Label"));
}

#[test]
fn every_kind_of_line_end_makes_one_line() {
    for text in ["A\nAA", "A\r\nAA", "A\rAA", "A\u{2028}AA", "AA\n"] {
        assert_eq!(size_of(label(text)), vec2(20.0, 24.0), "{text:?}");
    }
    assert_eq!(size_of(label("A\r\n\r\nA")).y, 36.0);
    assert_eq!(size_of(label("")), vec2(0.0, 12.0));
}

#[test]
fn lines_wrap_between_words_and_inside_one_that_is_too_long() {
    let mut easel = Easel::new();
    for (text, broken) in
        [("AA AA AA", "AA AA\nAA"), ("AA    AAA", "AA\nAAA"), ("A AAAAAA", "A\nAAAA\nAA")]
    {
        assert!(easel.show(label(text).wrap(45.0)) == easel.show(label(broken)), "{text:?}");
    }
    assert_eq!(size_of(label("AA AA AA").wrap(47.0)), vec2(47.0, 24.0));
    assert_eq!(size_of(label("AAA").wrap(1.0)).y, 36.0);
}

#[test]
fn text_wrapped_at_its_own_width_stays_on_one_line() {
    for size in 8..60 {
        let label = Label::new("The quick brown fox").font_size(size as f32 * 0.7);
        let natural = size_of(label.clone());
        assert_eq!(size_of(label.wrap(natural.x)), natural);
    }
}

#[test]
fn a_no_break_space_holds_words_together() {
    let (mut easel, width) = (Easel::new(), size_of(Label::new("go 10 k")).x);
    assert!(
        easel.show(Label::new("go 10\u{a0}km").wrap(width)) == easel.show(Label::new("go\n10 km"))
    );
}

#[test]
fn lines_align_in_their_box() {
    let mut easel = Easel::new();
    let cases = [
        (Align::Left, VerticalAlign::Top, vec2(11.0, 50.0)),
        (Align::Center, VerticalAlign::Center, vec2(56.0, 31.0)),
        (Align::Right, VerticalAlign::Bottom, vec2(101.0, 12.0)),
    ];
    for (align, vertical, corner) in cases {
        let aligned = label("A ").align(align).vertical_align(vertical);
        assert_eq!(ink(&easel.show(aligned.clone().dimensions(100.0, 50.0))).min, corner);
        assert_eq!(ink(&easel.show(aligned.size(100.0, 50.0))).min, corner);
    }
    let image = easel.show(label("AAA\nB").align(Align::Right));
    assert_eq!(box_where(&image, |it| it == Color::BLUE).min.x, 34.0);
}

#[test]
fn spacing_and_tabs_add_room() {
    assert_eq!(size_of(label("AA\nA").line_height(1.5).letter_spacing(2.0)), vec2(24.0, 36.0));
    assert_eq!(size_of(label("A\tA")).x, 30.0);
    assert_eq!(size_of(label("AA\tA")).x, 50.0);
}

#[test]
fn shrinking_fills_the_box_without_breaking_a_word_and_never_enlarges() {
    let mut easel = Easel::new();
    let mut shrunk = |label: Label| easel.show(label.font_size(40.0).shrink_to_fit());
    assert_eq!(ink(&shrunk(label("AAAA").wrap(80.0))).size(), vec2(76.0, 16.0));
    assert_eq!(ink(&shrunk(label("AAAA").dimensions(80.0, 140.0))).size(), vec2(76.0, 16.0));
    assert_eq!(ink(&shrunk(label("AA AA").dimensions(70.0, 48.0))).size(), vec2(36.0, 40.0));
    assert_eq!(ink(&shrunk(label("A").dimensions(200.0, 100.0))).size(), vec2(32.0, 32.0));
}

#[test]
fn lines_that_overflow_are_drawn_when_the_box_is_out_of_view() {
    let (mut tree, id) = placed(label(&"A\n".repeat(40)).dimensions(50.0, 12.0));
    tree[id].position.y = 400.0;
    assert_eq!(ink(&Easel::new().draw(&tree)).size().x, 8.0);
}

#[test]
fn opaque_pixel_hits_miss_the_hole_in_a_letter() {
    let (tree, id) = placed(Label::new("O").font_size(100.0).hit_area(HitArea::OpaquePixels));
    let letter = ink(&Easel::new().draw(&tree));
    assert!(tree.hits(id, WorldPoint::new(letter.min.x + 4.0, letter.center().y)));
    assert!(!tree.hits(id, WorldPoint::new(letter.center().x, letter.center().y)));
}

#[test]
fn senseless_numbers_spoil_nothing() {
    let mut easel = Easel::new();
    for number in [0.0, -5.0, f32::NAN, f32::INFINITY, 1e-30, 1e30] {
        let hi = || Label::new("hi there");
        let labels = [
            hi().font_size(number),
            hi().dimensions(number, number).shrink_to_fit(),
            hi().font_size(number).wrap(10.0).shrink_to_fit(),
            hi().line_height(number).letter_spacing(number),
            hi().outline(number, Color::BLUE).shadow((number, number), Color::BLUE),
        ];
        let (mut tree, _) = placed(square(5.0).color(Color::RED).z(1));
        tree.add(tree.root(), hi().scale(number));
        for label in labels {
            let id = tree.add(tree.root(), label.at(100.0, 100.0));
            assert!(tree[id].content_size.is_finite(), "{:?}", tree.label(id));
        }
        assert_eq!(pixels_where(&easel.draw(&tree), |it| it == Color::RED).len(), 25);
    }
}
