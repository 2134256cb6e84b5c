use crate::support::*;
use nucifera::prelude::*;
use nucifera::{Backend, Renderer, Target, View, wgpu};

fn small_tree() -> Tree {
    Tree::with_view(View::new((64, 64), 1.0))
}

fn flat(side: u32, color: Color) -> Texture {
    texture(side, side, |_, _| color)
}

#[test]
fn a_sprite_is_drawn_upright_flipped_cut_and_turned() {
    let [r, g, b, w] = [Color::RED, Color::GREEN, Color::BLUE, Color::rgb(128, 64, 32)];
    let quarters = texture(2, 2, |x, y| [r, g, b, w][(2 * y + x) as usize])
        .with_filter(TextureFilter::Nearest);
    let whole = Sprite::new(quarters);
    on_each_backend(|renderer| {
        for (sprite, degrees, expected) in [
            (whole.clone(), 0.0, [r, g, b, w]),
            (whole.clone().flip_x(true), 0.0, [g, r, w, b]),
            (whole.clone().flip_y(true), 0.0, [b, w, r, g]),
            (whole.clone().region(1, 0, 1, 2), 0.0, [g, g, w, w]),
            (whole.clone(), 90.0, [b, r, w, g]),
        ] {
            let mut tree = small_tree();
            tree.add(tree.root(), sprite.size(32.0, 32.0).at(32.0, 32.0).rotation(degrees));
            let picture = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_eq!(
                [(16, 47), (47, 47), (16, 16), (47, 16)].map(|(x, y)| pixel(&picture, x, y)),
                expected
            );
            assert_eq!(
                [(15, 32), (48, 32), (32, 15), (32, 48)].map(|(x, y)| pixel(&picture, x, y)),
                [Color::BLACK; 4]
            );
        }
    });
}

#[test]
fn colours_blend_as_encoded_values_in_every_mode() {
    let (under, over) = (Color::rgb(200, 100, 0), Color::rgb(100, 100, 255));
    on_each_backend(|renderer| {
        for (blend, background, color, opacity, expected) in [
            (BlendMode::Normal, Color::BLACK, Color::WHITE, 0.5, Color::rgb(128, 128, 128)),
            (
                BlendMode::Normal,
                Color::TRANSPARENT,
                Color::WHITE,
                0.5,
                Color::WHITE.with_alpha(128),
            ),
            (BlendMode::Additive, under, over, 0.5, Color::rgb(250, 150, 128)),
            (BlendMode::Multiply, under, over, 1.0, Color::rgb(78, 39, 0)),
            (BlendMode::Screen, under, over, 1.0, Color::rgb(222, 161, 255)),
            (BlendMode::Replace, under, Color::RED, 0.5, Color::RED.with_alpha(128)),
        ] {
            let mut tree = small_tree();
            tree.add(
                tree.root(),
                Sprite::new(flat(64, color)).blend(blend).at(32.0, 32.0).opacity(opacity),
            );
            assert_color(
                pixel(&renderer.draw_to_image(&tree, background).unwrap(), 32, 32),
                expected,
                1,
            );
        }
    });
}

#[test]
fn opacity_cascades_by_default_and_colour_when_asked() {
    let mut tree = small_tree();
    let parent = tree.add(tree.root(), Group.opacity(0.5).color(Color::RED));
    tree.add(parent, square(128.0).opacity(0.5));
    on_each_backend(|renderer| {
        for (cascades, expected) in
            [((true, false), Color::rgb(64, 64, 64)), ((false, true), Color::rgb(128, 0, 0))]
        {
            let node = &mut tree[parent];
            (node.cascade_opacity, node.cascade_color) = cascades;
            assert_color(
                pixel(&renderer.draw_to_image(&tree, Color::BLACK).unwrap(), 9, 9),
                expected,
                1,
            );
        }
    });
}

#[test]
fn a_white_sprite_has_no_grey_fringe() {
    let spot = texture(9, 9, |x, y| {
        if (3..6).contains(&x) && (3..6).contains(&y) { Color::WHITE } else { Color::TRANSPARENT }
    });
    on_each_backend(|renderer| {
        for (filter, scale) in [(TextureFilter::Linear, 5.3), (TextureFilter::Mipmapped, 0.4)] {
            let mut tree = small_tree();
            tree.add(
                tree.root(),
                Sprite::new(spot.clone().with_filter(filter))
                    .at(32.0, 32.0)
                    .scale(scale)
                    .rotation(17.0),
            );
            assert!(
                renderer
                    .draw_to_image(&tree, Color::WHITE)
                    .unwrap()
                    .iter()
                    .all(|&channel| channel >= 254)
            );
        }
    });
}

#[test]
fn ties_are_drawn_and_hit_in_the_order_added_in_every_frame() {
    let (mut game, last) = logged(|cx| {
        (0..100)
            .map(|i| {
                cx.tree.add(cx.tree.root(), ColorRect::new(50.0, 50.0, Color::rgb(i, 0, 0)).z(10))
            })
            .last()
            .unwrap()
    });
    game.resize(64, 64);
    for _ in 0..60 {
        game.step();
        assert_eq!(pixel(&game.screenshot().unwrap(), 5, 5), Color::rgb(99, 0, 0));
        assert_eq!(game.tree().pick((5.0, 5.0)), Some(last.untyped()));
    }
}

#[test]
fn batches_keep_the_order() {
    let atlas = texture(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize]);
    let mut tree = small_tree();
    let strip = |sprite: Sprite, width, z| sprite.size(width, 64.0).anchor(0.0, 0.0).z(z);
    let red = tree.add(tree.root(), strip(Sprite::new(atlas.clone()).region(0, 0, 1, 1), 60.0, 0));
    tree.add(tree.root(), strip(Sprite::new(atlas).region(1, 0, 1, 1), 20.0, 2));
    tree.add(
        tree.root(),
        strip(Sprite::new(flat(600, Color::GREEN)).blend(BlendMode::Replace), 40.0, 1),
    );
    on_each_backend(|renderer| {
        for (global_z, expected) in
            [(0.0, [Color::BLUE, Color::GREEN, Color::RED]), (1.0, [Color::RED; 3])]
        {
            tree.set_global_z(red, global_z);
            let picture = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_eq!([10, 30, 50].map(|x| pixel(&picture, x, 5)), expected);
        }
    });
}

#[test]
fn interleaved_textures_share_draw_calls() {
    let shade = |index: u32| Color::rgb(8 * index as u8, 255 - 8 * index as u8, 7);
    for (count, side, filter, batches) in [
        (16, 37, TextureFilter::Linear, 1),
        (16, 200, TextureFilter::Mipmapped, 1),
        (8, 2048, TextureFilter::Linear, 1),
        (13, 513, TextureFilter::Nearest, 6),
    ] {
        let textures: Vec<_> =
            (0..count).map(|index| flat(side, shade(index)).with_filter(filter)).collect();
        let mut tree = small_tree();
        for (x, texture) in (0..64).zip(textures.into_iter().cycle()) {
            let blend = if x % 3 == 0 { BlendMode::Additive } else { BlendMode::Normal };
            tree.add(
                tree.root(),
                Sprite::new(texture)
                    .blend(blend)
                    .size(1.0, 64.0)
                    .anchor(0.0, 0.0)
                    .at(x as f32, 0.0),
            );
        }
        on_each_backend(|renderer| {
            let picture = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_eq!((renderer.stats().drawn, renderer.stats().batches), (64, batches));
            (0..64).for_each(|x| assert_color(pixel(&picture, x, 30), shade(x % count), 1));
        });
    }
}

#[test]
fn a_frame_much_busier_than_the_last_is_drawn_whole() {
    on_each_backend(|renderer| {
        for side in [2, 64, 5] {
            let mut tree = small_tree();
            for cell in 0..side * side {
                let (x, y) = (cell % side, cell / side);
                tree.add(
                    tree.root(),
                    ColorRect::new(1.0, 1.0, Color::rgb(x as u8, y as u8, 9))
                        .anchor(0.0, 0.0)
                        .at(x as f32, y as f32),
                );
            }
            let picture = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert!((0..side * side).all(|cell| pixel(&picture, cell % side, cell / side)
                == Color::rgb((cell % side) as u8, (cell / side) as u8, 9)));
        }
    });
}

#[test]
fn nothing_bleeds_between_neighbours_in_a_page() {
    on_each_backend(|renderer| {
        for (filter, scale) in [
            (TextureFilter::Linear, 3.3),
            (TextureFilter::Nearest, 3.3),
            (TextureFilter::Mipmapped, 0.11),
        ] {
            let mut tree = small_tree();
            for index in 0..60 {
                let (color, x) =
                    if index == 30 { (Color::GREEN, 32.0) } else { (Color::MAGENTA, 0.0) };
                let sprite = Sprite::new(flat(45, color).with_filter(filter)).at(x, x);
                tree.add(
                    tree.root(),
                    sprite.scale(if index == 30 { scale / 4.0 + 0.1 } else { 0.01 }).rotation(11.0),
                );
            }
            let picture = renderer.draw_to_image(&tree, Color::GREEN).unwrap();
            assert!(
                (5..64).all(|x| (5..64).all(|y| pixel(&picture, x, y) == Color::GREEN)),
                "{filter:?}"
            );
        }
    });
}

#[test]
fn tiles_show_no_seams_and_none_of_their_neighbours() {
    let atlas = texture(24, 24, |x, y| {
        if (8..16).contains(&x) && (8..16).contains(&y) { Color::GREEN } else { Color::MAGENTA }
    });
    on_each_backend(|renderer| {
        for filter in [TextureFilter::Linear, TextureFilter::Nearest] {
            let mut tree = Tree::with_view(View::new((16, 600), 1.0));
            for row in 0..100 {
                tree.add(
                    tree.root(),
                    Sprite::new(atlas.clone().with_filter(filter))
                        .region(8, 8, 8, 8)
                        .at(0.0, 8.0 * row as f32),
                );
            }
            for y in (0..=64).map(|step| 230.0 + step as f32 / 64.0).chain([230.124_91]) {
                for zoom in [4.0, 3.137] {
                    let camera = tree.camera_mut();
                    (camera.position, camera.zoom) = (WorldPoint::new(0.0, y), zoom);
                    let picture = renderer.draw_to_image(&tree, Color::RED).unwrap();
                    assert!(
                        picture.pixels().all(|pixel| pixel.0 == Color::GREEN.to_array()),
                        "{filter:?} at {y}, zoom {zoom}"
                    );
                }
            }
        }
    });
}

#[test]
fn mipmaps_average_what_linear_filtering_would_skip() {
    on_each_backend(|renderer| {
        for side in [256, 1024] {
            let lines =
                texture(side, side, |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK });
            let [linear, mipmapped] =
                [TextureFilter::Linear, TextureFilter::Mipmapped].map(|filter| {
                    let mut tree = small_tree();
                    tree.add(
                        tree.root(),
                        Sprite::new(lines.clone().with_filter(filter))
                            .size(16.0, 16.0)
                            .at(32.0, 32.0),
                    );
                    pixel(&renderer.draw_to_image(&tree, Color::RED).unwrap(), 32, 32).g
                });
            assert!(
                mipmapped.abs_diff(32) <= 1 && linear.abs_diff(32) > 20,
                "{linear} and {mipmapped}"
            );
        }
    });
}

#[test]
fn bars_are_black_and_nothing_is_drawn_on_them() {
    let app = App::new("").size(200, 100).design_size(50.0, 50.0).background(Color::BLUE);
    let mut game = app
        .harness(|cx| Ok(_ = cx.tree.add(cx.tree.root(), square(1.0).size(999.0, 10.0))))
        .unwrap();
    let picture = game.screenshot().unwrap();
    assert_eq!(
        [49, 50, 149, 150].map(|x| pixel(&picture, x, 0)),
        [Color::BLACK, Color::WHITE, Color::WHITE, Color::BLACK]
    );
    assert_eq!((pixel(&picture, 100, 50), game.cx::<()>().stats.batches), (Color::BLUE, 1));
}

#[test]
fn a_zero_size_window_and_a_lost_device_leave_the_picture_as_it_was() {
    let art = texture(32, 32, |x, y| Color::rgb(8 * x as u8, 8 * y as u8, 0));
    let (mut game, ()) = logged(|cx| {
        _ = cx.tree.add(cx.tree.root(), Sprite::new(art).at(400.0, 300.0).rotation(30.0))
    });
    let first = game.screenshot().unwrap();
    for (width, height) in [(800, 0), (0, 0), (800, 600)] {
        game.resize(width, height);
        assert!(game.screenshot().unwrap() == first);
    }
    assert_eq!(
        game.tree().screen_to_world(ScreenPoint::new(400.0, 300.0)),
        WorldPoint::new(400.0, 300.0)
    );
    game.renderer().unwrap().device().destroy();
    assert!(game.screenshot().unwrap() == first);
}

#[test]
fn it_draws_over_any_view_of_someone_elses_device() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let (mut renderer, mut tree) = (Renderer::new(&device, &queue), small_tree());
    tree.add(tree.root(), ColorRect::new(32.0, 64.0, Color::rgb(128, 64, 32)).anchor(0.0, 0.0));
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let size = wgpu::Extent3d { width: 2, height: 1, depth_or_array_layers: 1 };
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = target.create_view(&Default::default());
        renderer.draw(&small_tree(), Target::new(&view).cleared(Color::rgb(10, 100, 200))).unwrap();
        renderer.draw(&tree, Target::new(&view)).unwrap();

        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 8,
            usage,
            mapped_at_creation: false,
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() },
            size,
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        assert!(
            bytes
                .iter()
                .zip([128, 64, 32, 255, 10, 100, 200, 255])
                .all(|(a, b)| a.abs_diff(b) <= 1),
            "{format:?}: {:?}",
            &bytes[..]
        );
    }
}

#[test]
fn a_window_past_the_adapters_limit_is_an_error() {
    let tree = Tree::with_view(View::new((100_000, 10), 1.0));
    let error =
        Renderer::headless(Backend::Null).unwrap().draw_to_image(&tree, Color::BLACK).unwrap_err();
    assert!(error.to_string().contains("100000x10"), "{error}");
}
