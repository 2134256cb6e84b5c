//! Every kind of node is drawn in order, in the sprites' batches and with their tints.

use super::mesh::square_mesh;
use super::support::texture;
use super::*;

fn solid(color: Color) -> Texture {
    texture(6, 6, |_, _| color)
}

/// Adds one white node of each kind, 12 units square, in a row along the bottom.
fn add_each_kind(tree: &mut Tree) -> Vec<Id> {
    let (root, white) = (tree.root(), solid(Color::WHITE));
    let glow = Gradient::radial((0.5, 0.5), 0.5, [(0.0, Color::WHITE)]);
    let bar = ProgressSprite::bar(&white, BarDirection::Up).progress(0.9);
    let nodes = vec![
        tree.add(root, Shape::circle(6.0)).untyped(),
        tree.add(root, Shape::rect(12.0, 12.0).fill(glow)).untyped(),
        tree.add(root, square_mesh(12.0).textured(white.clone())).untyped(),
        tree.add(root, NineSlice::new(&white).size(12.0, 12.0)).untyped(),
        tree.add(root, RepeatingSprite::new(&white).size(12.0, 12.0)).untyped(),
        tree.add(root, bar.size(12.0, 12.0)).untyped(),
        tree.add(root, ProgressSprite::radial(&white).progress(0.9).size(12.0, 12.0)).untyped(),
    ];
    for (index, &node) in nodes.iter().enumerate() {
        tree[node].position = vec2(8.0 + 16.0 * index as f32, 8.0);
    }
    nodes
}

fn assert_each_kind_is(expected: Color, background: Color, edit: impl Fn(&mut Tree, Id)) {
    let mut tree = empty_tree();
    let nodes = add_each_kind(&mut tree);
    nodes.iter().for_each(|&node| edit(&mut tree, node));
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, background).unwrap();
        let spots = (0..nodes.len() as u32).map(|index| (10 + 16 * index, 9, expected));
        assert_pixels(&image, &Vec::from_iter(spots));
    });
}

#[test]
fn every_kind_shares_one_draw_call_with_sprites_and_labels() {
    let mut tree = empty_tree();
    for round in 0..200 {
        add_each_kind(&mut tree);
        tree.add(tree.root(), Sprite::new(quarters(2)).at(60.0, 60.0));
        tree.add(tree.root(), Label::new(round).at(60.0, 60.0));
    }
    on_each_backend(|renderer| {
        renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert_eq!((renderer.stats().batches, renderer.stats().drawn), (1, 200 * 9));
    });
}

#[test]
fn a_shape_between_two_sprites_of_one_atlas_keeps_its_place() {
    let atlas = quarters(8);
    let (mut tree, _) =
        tree_with(Sprite::new(atlas.clone()).region(0, 8, 8, 8).at(80.0, 64.0).scale(4.0).z(2));
    tree.add(tree.root(), Shape::circle(20.0).fill(Color::GREEN).at(60.0, 64.0).z(1));
    tree.add(tree.root(), Sprite::new(atlas).region(0, 0, 8, 8).at(50.0, 64.0).scale(8.0));
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert_pixels(
            &image,
            &[(70, 64, Color::BLUE), (50, 64, Color::GREEN), (30, 64, Color::RED)],
        );
        assert_eq!(renderer.stats().batches, 1);
    });
}

#[test]
fn a_label_lies_between_the_shapes_around_it() {
    let (mut tree, _) = tree_with(Shape::rect(128.0, 128.0).fill(Color::RED).at(64.0, 64.0));
    tree.add(tree.root(), Label::new("H").font_size(100.0).at(64.0, 64.0));
    tree.add(tree.root(), Shape::rect(64.0, 128.0).fill(Color::BLUE).at(96.0, 64.0));
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert!(light(&image) > 300.0);
        assert_picture(&image, 1, |at| (at.x > 64.0).then_some(Color::BLUE));
    });
}

#[test]
fn triangles_stay_whole_where_a_draw_call_runs_out_of_textures() {
    let mut tree = empty_tree();
    let color = |index: u32| Color::rgb(8 * index as u8, 255, 0);
    for index in 0..30 {
        let own_page = texture(600, 1, |_, _| color(index));
        tree.add(tree.root(), square_mesh(4.0).textured(own_page).at(4.0 * index as f32, 0.0));
    }
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        let is_drawn = |at| Rect::new(0.0, 0.0, 120.0, 4.0).contains(at);
        assert_picture(&image, 1, |at| {
            Some(if is_drawn(at) { color(at.x as u32 / 4) } else { Color::BLACK })
        });
        assert_eq!(renderer.stats().batches, 3);
    });
}

#[test]
fn white_shapes_have_no_grey_fringe() {
    let (mut tree, _) = tree_with(Shape::circle(30.3).fill(HALF_WHITE).at(40.0, 40.0));
    tree.add(tree.root(), Shape::line((80.0, 5.0), (120.0, 90.0)).stroke(0.7, Color::WHITE));
    let fade = Gradient::horizontal(Color::WHITE, Color::TRANSPARENT);
    tree.add(tree.root(), Shape::ellipse(90.0, 25.0).fill(fade).at(50.0, 100.0));
    on_each_backend(|renderer| {
        assert_picture(&renderer.draw_to_image(&tree, Color::WHITE).unwrap(), 1, |_| {
            Some(Color::WHITE)
        });
        let target = renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap();
        assert_pixels(&target, &[(40, 40, HALF_WHITE)]);
        let (over, _) = tree_with(Sprite::new(Texture::from_image(target).unwrap()).at(64.0, 64.0));
        assert_picture(&renderer.draw_to_image(&over, Color::WHITE).unwrap(), 1, |_| {
            Some(Color::WHITE)
        });
    });
}

#[test]
fn colour_and_inherited_opacity_apply_to_every_kind() {
    assert_each_kind_is(Color::rgb(128, 0, 128), Color::BLACK, |tree, node| {
        let root = tree.root();
        (tree[node].color, tree[root].opacity) = (Color::MAGENTA, 0.5);
    });
}

#[test]
fn blend_modes_apply_to_every_kind() {
    for (blend, expected) in [
        (BlendMode::Additive, Color::rgb(255, 128, 128)),
        (BlendMode::Multiply, Color::rgb(128, 0, 0)),
    ] {
        assert_each_kind_is(expected, Color::GRAY, |tree, node| {
            tree[node].color = Color::RED;
            tree.set_blend_mode(node, blend);
        });
    }
}

#[test]
fn an_additive_fill_and_stroke_do_not_add_up_where_they_meet() {
    let badge = Shape::circle(40.0).fill(Color::GRAY).stroke(9.0, Color::GRAY);
    check_drawn(badge.blend(BlendMode::Additive).at(64.0, 64.0), |image| {
        assert_picture(image, 2, |at| {
            (at.distance(vec2(64.0, 64.0)) < 43.0).then_some(Color::GRAY)
        });
    });
}

#[test]
fn global_z_lifts_every_kind_over_later_nodes() {
    for (z, expected) in [(1.0, Color::WHITE), (0.0, Color::RED)] {
        assert_each_kind_is(expected, Color::BLACK, |tree, node| {
            tree.add(tree.root(), ColorRect::new(400.0, 400.0, Color::RED));
            tree.set_global_z(node, z);
        });
    }
}

#[test]
fn no_kind_is_drawn_out_of_view() {
    let mut tree = empty_tree();
    add_each_kind(&mut tree);
    tree.camera_mut().position.y += 40.0;
    on_each_backend(|renderer| {
        renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert_eq!(renderer.stats().drawn, 0);
    });
}

#[test]
fn sizes_of_zero_or_nan_spoil_nothing() {
    let (mut tree, _) = tree_with(Shape::rect(10.0, 10.0).at(64.0, 100.0));
    for size in [Vec2::ZERO, Vec2::NAN, vec2(0.0, 9.0), Vec2::INFINITY] {
        for node in add_each_kind(&mut tree) {
            tree[node].visible = tree.mesh(node).is_none();
            tree[node].content_size = size;
        }
    }
    tree.end_frame(0.0);
    on_each_backend(|renderer| {
        assert!((light(&renderer.draw_to_image(&tree, Color::BLACK).unwrap()) - 100.0).abs() < 0.2);
    });
}

#[test]
fn equal_gradients_share_a_texture_that_goes_with_the_last_of_them() {
    on_each_backend(|renderer| {
        let (mut tree, changing) = tree_with(Shape::circle(9.0));
        for _ in 0..50 {
            tree.add(
                tree.root(),
                Shape::circle(9.0).fill(Gradient::vertical(Color::RED, Color::BLUE)),
            );
        }
        for level in 0..50 {
            let fill = Gradient::vertical(Color::rgb(level, 0, 0), Color::BLUE);
            tree.set_shape(changing, Shape::circle(9.0).fill(fill));
            renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_eq!(renderer.stats().textures, 2);
        }
    });
}
