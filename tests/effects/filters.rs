use crate::support::*;
use crate::*;

/// A white square from 40 to 60.
fn filtered(filters: impl IntoIterator<Item = Filter>) -> (Tree, Id<ColorRect>) {
    let (mut tree, root) = stage();
    let id = tree.add(root, square(20.0).at(50.0, 50.0));
    tree.set_filters(id, filters);
    (tree, id)
}

#[test]
fn a_blur_is_gaussian_and_looks_the_same_at_any_scale_factor() {
    on_each_backend(|renderer| {
        for scale in [1, 2, 5] {
            let (mut tree, _) = filtered([Filter::Blur(6.0)]);
            tree.set_view(View::new((100 * scale, 100 * scale), scale as f32));
            let image = on_black(renderer, &tree);
            // The normal distribution, 1.5 units inside the edge, and 3.5 and 11.5 outside.
            for (x, level) in [(58, 176), (63, 31), (71, 0)] {
                let at = pixel(&image, x * scale + scale / 2, 50 * scale);
                assert_color(at, Color::rgb(level, level, level), 9);
            }
        }
    });
}

#[test]
fn an_outline_is_round_and_as_wide_as_asked() {
    on_each_backend(|renderer| {
        for width in [6, 24] {
            let (tree, _) = filtered([Filter::outline(Color::RED, width as f32)]);
            let (edge, red, black) = (60 + width, Color::RED, Color::BLACK);
            let expected = [
                (59, 50, Color::WHITE),
                (edge - 2, 50, red),
                (edge + 1, 50, black),
                (edge - 1, edge - 1, black),
            ];
            assert_pixels(&on_black(renderer, &tree), &expected);
        }
    });
}

#[test]
fn filters_apply_in_turn_and_fade_with_their_node() {
    let shadow = Filter::shadow(Color::GREEN, 0.0, (10.0, -10.0));
    let (mut tree, id) = filtered([shadow, Filter::saturation(0.0)]);
    tree[id].opacity = 0.5;
    on_each_backend(|renderer| {
        let expected =
            [(55, 45, Color::GRAY), (65, 35, Color::rgb(91, 91, 91)), (65, 55, Color::BLACK)];
        assert_pixels(&on_black(renderer, &tree), &expected);
    });
}

#[test]
fn a_group_s_parts_do_not_show_through_one_another() {
    let (mut tree, id) = filtered([Filter::Opacity(0.5)]);
    tree.add(id, block(0.0, 0.0, 10.0, 10.0, Color::RED));
    on_each_backend(|renderer| {
        assert_pixels(
            &on_black(renderer, &tree),
            &[(45, 45, Color::rgb(128, 0, 0)), (55, 55, Color::GRAY)],
        );
    });
}

#[test]
fn what_is_out_of_view_glows_into_it_and_a_clip_cuts_the_glow() {
    let (mut tree, root) = stage();
    for far in 0..500 {
        tree.add(root, square(5.0).at(1000.0 + far as f32 * 10.0, 0.0));
    }
    let group = Group.size(100.0, 50.0).clip(Clip::Content);
    let group = tree.add(root, group.filter(Filter::glow(Color::RED, 20.0)));
    tree.add(group, block(-42.0, 0.0, 40.0, 100.0, Color::WHITE));
    (0..20).for_each(|_| tree.end_frame(0.1));
    on_each_backend(|renderer| {
        let image = on_black(renderer, &tree);
        assert!(pixel(&image, 1, 49).r > 150);
        assert_pixels(&image, &[(1, 50, Color::BLACK)]);
    });
}

#[test]
fn a_camera_s_filter_takes_in_the_background_but_not_the_hud() {
    let (mut tree, _) = filtered([]);
    tree.add(tree.root(), block(0.0, 0.0, 9.0, 9.0, Color::RED).layer(Layer::Screen));
    let mirror = material("", "return vec4f(1.0 - sample(in.uv - vec2f(0.3, 0.0)).rgb, 1.0);");
    tree.camera_mut().filters = vec![Filter::Blur(2.0), Filter::custom(&mirror)];
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLUE).unwrap();
        assert_pixels(
            &image,
            &[(80, 50, Color::BLACK), (50, 99, Color::YELLOW), (4, 4, Color::RED)],
        );
    });
}

#[test]
fn offscreen_pictures_are_small_shared_and_freed() {
    let (mut tree, root) = stage();
    let renderer = &mut Renderer::headless(nucifera::Backend::Null).unwrap();
    let mut bytes = |tree: &Tree| {
        on_black(renderer, tree);
        renderer.stats().texture_bytes
    };
    tree.add(root, square(1.0));
    let plain = bytes(&tree);
    let group = tree.add(root, Group);
    for x in 0..30 {
        tree.add(group, square(9.0).at(x as f32 * 3.0, 50.0).filter(Filter::glow(Color::RED, 4.0)));
    }
    assert!(bytes(&tree) - plain <= 3 * 64 * 64 * 4);
    tree.remove(group);
    assert_eq!((0..61).map(|_| bytes(&tree)).min(), Some(plain));
}

#[test]
fn senseless_numbers_spoil_nothing_else() {
    on_each_backend(|renderer| {
        for number in [f32::NAN, f32::INFINITY, -3.0, 0.0] {
            let shadow = Filter::shadow(Color::RED, number, (number, number));
            let outline = Filter::outline(Color::RED, number);
            let (mut tree, id) =
                filtered([Filter::Opacity(number), Filter::Blur(number), shadow, outline]);
            let odd = square(5.0).scale(number).rotation(9.0).clip(Clip::Content);
            tree.add(id, odd.filter(Filter::Blur(1.0)));
            tree.add(tree.root(), block(0.0, 0.0, 9.0, 9.0, Color::BLUE));
            assert_pixels(&on_black(renderer, &tree), &[(4, 4, Color::BLUE)]);
        }
    });
}

#[test]
fn nesting_past_the_limit_is_an_error() {
    let (mut tree, root) = stage();
    (0..33).fold(root, |id, _| {
        tree.add(id, block(0.0, 0.0, 9.0, 9.0, Color::RED).filter(Filter::Opacity(1.0))).untyped()
    });
    let mut renderer = Renderer::headless(nucifera::Backend::Null).unwrap();
    let error = renderer.draw_to_image(&tree, Color::BLACK).unwrap_err();
    assert!(error.to_string().contains("more than 32 deep"), "{error}");
}

#[test]
fn among_thousands_of_filtered_nodes_one_just_out_of_view_still_spreads_into_it() {
    let (mut tree, root) = stage();
    for index in 0..2000 {
        let node = block(-15.0 - 1000.0 * index as f32, 40.0, 10.0, 10.0, Color::BLUE);
        tree.add(root, node.filter(Filter::outline(Color::RED, 10.0)));
    }
    (0..30).for_each(|_| tree.end_frame(0.1));
    on_each_backend(|renderer| {
        assert_pixels(&on_black(renderer, &tree), &[(1, 45, Color::RED), (9, 45, Color::BLACK)]);
        assert_eq!(renderer.stats().drawn, 1);
    });
}
