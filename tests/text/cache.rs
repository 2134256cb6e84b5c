use crate::support::{Log, logged};
use crate::{Easel, blocks, ink, placed};
use nucifera::Backend;
use nucifera::prelude::*;

/// Of one mebibyte each.
const MOST_PAGES: usize = 32;
const ALPHABET: &str = "ABCDEFGHIJKLM\nNOPQRSTUVWXYZ\nabcdefghijklm\nnopqrstuvwxyz";

fn game_with(label: Label) -> (Harness, Id<Label>) {
    let (mut game, id) = logged(|cx| {
        cx.background = Color::TRANSPARENT;
        cx.tree.add(cx.tree.root(), label.at(400.0, 300.0))
    });
    game.set_backend(Backend::Null);
    (game, id)
}

fn edit(game: &mut Harness, edit: impl FnOnce(&mut Tree)) {
    game.with(|_: &mut Log, cx| edit(&mut cx.tree));
}

#[test]
fn a_new_size_on_each_of_ten_thousand_frames_stays_under_the_cap() {
    let (mut game, id) = game_with(Label::new(""));
    for frame in 0..10_000 {
        let size = 20.0 + 20.0 * (frame as f32 * 0.618).fract();
        edit(&mut game, |tree| tree.set_label(id, Label::new("Resizing").font_size(size)));
        let stats = game.draw().unwrap();
        assert!(stats.textures <= MOST_PAGES && stats.texture_bytes <= 32 << 20);
    }
    game.set_backend(Backend::Auto);
    assert!(ink(&game.screenshot().unwrap()).size().x > 70.0);
}

#[test]
fn a_label_whose_glyphs_were_evicted_draws_as_before() {
    let (mut game, id) = game_with(Label::new("Still here"));
    game.set_backend(Backend::Auto);
    let before = game.screenshot().unwrap();
    let greedy = game.with(|_: &mut Log, cx| {
        cx.tree[id].visible = false;
        cx.tree.add(cx.tree.root(), Label::new("").at(400.0, 300.0))
    });
    game.set_backend(Backend::Null);
    let mut most = 0;
    for size in 100..220 {
        edit(&mut game, |tree| tree.set_label(greedy, Label::new(ALPHABET).font_size(size as f32)));
        game.draw().unwrap();
        most = most.max(game.draw().unwrap().textures);
    }
    assert_eq!(most, MOST_PAGES);
    edit(&mut game, |tree| (tree[id].visible, tree[greedy].visible) = (true, false));
    game.set_backend(Backend::Auto);
    assert!(game.screenshot().unwrap() == before);
}

#[test]
fn a_frame_that_needs_more_than_the_cap_is_drawn_whole() {
    let (mut easel, (mut tree, _)) = (Easel::new(), placed(Label::new("First")));
    let alone = easel.draw(&tree);
    for size in 0..160 {
        let unseen =
            Span::new("W@M%").font_size(250.0 - size as f32 / 4.0).color(Color::TRANSPARENT);
        tree.add(tree.root(), Label::new("").span(unseen).at(160.0, 80.0));
    }
    assert!(easel.draw(&tree) == alone && easel.0.stats().textures > MOST_PAGES);
    assert!(easel.draw(&tree) == alone);
}

#[test]
fn a_zoom_reuses_a_few_sizes() {
    let (mut game, _) = game_with(Label::new(ALPHABET).font_size(20.0));
    for frame in 0..300 {
        edit(&mut game, |tree| tree.camera_mut().zoom = 1.0 + frame as f32 / 150.0);
        assert!(game.draw().unwrap().textures <= 2);
    }
}

#[test]
fn scenes_share_their_glyphs() {
    let (mut game, _) = game_with(Label::new("Below"));
    let alone = game.draw().unwrap();
    game.with(|_: &mut Log, cx| {
        let above = |cx: &mut Ctx<()>| {
            cx.background = Color::TRANSPARENT;
            cx.tree.add(cx.tree.root(), Label::new("Above").at(400.0, 200.0));
            Ok(())
        };
        cx.push(above).overlay();
    });
    game.step();
    let both = game.draw().unwrap();
    assert_eq!((both.drawn, both.textures), (2, alone.textures));
}

#[test]
fn a_long_text_scrolls_with_no_line_missing() {
    let (mut easel, (mut tree, id)) = (Easel::new(), placed(blocks::label(&"AB A\n".repeat(2000))));
    tree[id].position.y = -1200.0;
    let first = easel.draw(&tree);
    for lines in [1, 1, 2, 3, 5, 8, 13, 400, -30] {
        tree[id].position.y -= 12.0 * lines as f32;
        assert!(easel.draw(&tree) == first);
    }
}

#[test]
fn labels_come_back_after_a_lost_device() {
    let (mut game, id) = game_with(Label::new("Not lost").outline(1.0, Color::RED));
    edit(&mut game, |tree| {
        tree.add(id, blocks::label("AB"));
        tree.add(id, Sprite::new(crate::support::texture(8, 8, |_, _| Color::GREEN)).at(0.0, 40.0));
    });
    game.set_backend(Backend::Auto);
    let before = game.screenshot().unwrap();
    game.renderer().unwrap().device().destroy();
    assert!(game.screenshot().unwrap() == before && ink(&before).size().x > 80.0);
}
