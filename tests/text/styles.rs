use crate::support::{assert_near, pixel, texture};
use crate::{Easel, blocks, box_where, ink, pixels_where, placed, size_of};
use nucifera::prelude::*;

fn large(text: &str) -> Label {
    Label::new(text).font_size(80.0)
}

#[test]
fn an_outline_surrounds_the_letters_in_its_own_colour() {
    let mut easel = Easel::new();
    let plain = ink(&easel.show(large("H")));
    let image = easel.show(large("H").outline(4.0, Color::WHITE).color(Color::BLACK));
    assert_near(ink(&image).min, plain.min - 4.0, 0.0);
    assert_near(ink(&image).max, plain.max + 4.0, 0.0);
    let at = |dx: f32| pixel(&image, (plain.min.x + dx) as u32, plain.center().y as u32);
    assert_eq!([at(-2.0), at(2.0)], [Color::WHITE, Color::BLACK]);
}

#[test]
fn a_shadow_lies_behind_at_its_offset() {
    let mut easel = Easel::new();
    let white = |image: &_| pixels_where(image, |it| it == Color::WHITE);
    let (plain, shadowed) =
        (easel.show(large("H")), easel.show(large("H").shadow((3.0, -5.0), Color::BLUE)));
    assert_eq!(white(&plain), white(&shadowed));
    assert_eq!(
        ink(&shadowed),
        Rect::from_corners(ink(&plain).min - vec2(0.0, 5.0), ink(&plain).max + vec2(3.0, 0.0))
    );
}

#[test]
fn spans_share_a_baseline_and_the_tallest_sets_the_line() {
    let label =
        Label::new("H").font_size(40.0).span(Span::new("H").font_size(80.0).color(Color::RED));
    assert_eq!(size_of(label.clone()).y, size_of(large("H")).y);
    let image = Easel::new().show(label.color(Color::GREEN));
    let [small, tall] = [Color::GREEN, Color::RED].map(|color| box_where(&image, |it| it == color));
    assert_eq!(small.min.y, tall.min.y);
    assert!(small.max.x < tall.min.x && tall.size().y > 1.9 * small.size().y);
}

#[test]
fn bold_is_thicker_italic_leans_and_rules_cross_spaces() {
    let mut easel = Easel::new();
    let mut styled = |span: Span| ink(&easel.show(large("").span(span)));
    let plain = styled(Span::new("l"));
    assert!(styled(Span::new("l").bold()).size().x >= plain.size().x + 3.0);
    assert!(styled(Span::new("l").italic()).max.x >= plain.max.x + 10.0);
    let (under, through) =
        (styled(Span::new("  ").underline()), styled(Span::new("  ").strikethrough()));
    assert!(under.max.y < plain.min.y && plain.min.y < through.min.y);
    assert_eq!(under.size().x, size_of(large("  ")).x.round());
}

#[test]
fn labels_and_sprites_draw_in_order_in_one_call() {
    let mut easel = Easel::new();
    let green = Sprite::new(texture(4, 4, |_, _| Color::GREEN));
    let (mut tree, _) = placed(large("HH").color(Color::YELLOW));
    tree.add(tree.root(), green.anchor(0.0, 0.0).size(70.0, 160.0));
    tree.add(tree.root(), blocks::label("AB").at(30.0, 140.0));
    tree.add(tree.root(), Label::new("H").color(Color::CYAN).scale(2.0).at(30.0, 60.0));
    let image = easel.draw(&tree);
    let [first, _, _] =
        [Color::YELLOW, Color::RED, Color::CYAN].map(|color| box_where(&image, |it| it == color));
    assert!(first.min.x >= 70.0);
    assert_eq!((easel.0.stats().batches, easel.0.stats().drawn), (1, 4));
}

#[test]
fn white_text_leaves_no_fringe_on_white() {
    let (mut tree, _) = placed(Label::new("Smooth").rotation(-10.0));
    tree.add(tree.root(), Label::new("edges").scale_xy(3.0, 1.5).at(160.0, 100.0));
    let image = Easel::new().0.draw_to_image(&tree, Color::WHITE).unwrap();
    assert!(image.iter().all(|&channel| channel >= 254));
}
