use crate::support::{logged, on_each_backend};
use crate::{Easel, ink, placed};
use nucifera::image::RgbaImage;
use nucifera::prelude::*;

/// Checks the middle row of upright white stems, and returns how many there are.
#[track_caller]
fn sharp_stems(image: &RgbaImage, row: u32) -> usize {
    let levels: Vec<u8> =
        (0..image.width()).map(|x| image[(x, row)]).map(|it| it[0].min(it[3])).collect();
    let stems = levels.split(|&level| level == 0).filter(|stem| !stem.is_empty());
    let check = |stem: &&[u8]| {
        assert!(stem.len() > 2 && stem[1..stem.len() - 1].iter().all(|&it| it == 255), "{stem:?}");
    };
    stems.inspect(check).count()
}

#[test]
fn text_under_zoom_and_scale_factor_is_drawn_at_its_size_on_screen() {
    let (mut game, id) = logged(|cx| {
        cx.background = Color::TRANSPARENT;
        cx.tree.add(cx.tree.root(), Label::new("III").font_size(25.0).at(400.3, 300.2))
    });
    let size = game.tree()[id].content_size;
    game.screenshot().unwrap();
    game.set_scale_factor(2.0);
    game.with(|_: &mut crate::support::Log, cx| cx.tree.camera_mut().zoom = 2.0);
    let image = game.screenshot().unwrap();
    assert_eq!(sharp_stems(&image, 600), 3);
    assert!((70.0..=73.0).contains(&ink(&image).size().y));
    assert_eq!(game.tree()[id].content_size, size);
}

#[test]
fn text_is_sharp_at_odd_and_huge_scales() {
    on_each_backend(|renderer| {
        for scale in [1.37, 3.1, 9.9, 14.0, 40.0, 130.0] {
            let mut tree = Tree::new();
            tree.add(tree.root(), Label::new("l").font_size(30.0).scale(scale).at(400.4, 300.0));
            let image = renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap();
            assert_eq!(sharp_stems(&image, 300), 1, "at scale {scale}");
        }
    });
}

#[test]
fn text_is_sharp_again_once_a_zoom_ends() {
    let (mut easel, (mut tree, id)) = (Easel::new(), placed(Label::new("Hill")));
    for step in 0..=20 {
        tree[id].scale = Vec2::splat(1.0 + step as f32 / 16.0);
        easel.draw(&tree);
    }
    assert!(easel.draw(&tree) == easel.show(Label::new("Hill").scale(2.25)));
}

#[test]
fn text_between_pixels_looks_as_it_does_on_them() {
    let (mut easel, (mut tree, id)) = (Easel::new(), placed(Label::new("Steady")));
    let whole = easel.draw(&tree);
    tree[id].position += vec2(0.3, -0.4);
    assert!(easel.draw(&tree) == whole);
}

#[test]
fn each_of_two_cameras_sees_sharp_text() {
    let mut tree = Tree::new();
    tree.add(tree.root(), Label::new("ll").font_size(50.0).at(400.0, 300.0));
    tree.camera_mut().viewport = Rect::new(0.0, 0.0, 0.5, 1.0);
    let mut close = Camera::looking_at((400.0, 300.0));
    (close.zoom, close.viewport) = (1.2, Rect::new(0.5, 0.0, 0.5, 1.0));
    tree.add_camera(close);
    let mut easel = Easel::new();
    for _ in 0..4 {
        assert_eq!(sharp_stems(&easel.draw(&tree), 300), 4);
    }
}
