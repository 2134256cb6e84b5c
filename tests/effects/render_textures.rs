use crate::support::*;
use crate::*;

fn shown(target: &RenderTexture, x: f32) -> Blueprint<Sprite> {
    Sprite::new(target.texture()).anchor(0.0, 0.0).at(x, 0.0)
}

#[test]
fn translucent_white_leaves_no_grey_fringe_and_blends_as_encoded() {
    on_each_backend(|renderer| {
        let (mut tree, root) = stage();
        let target = RenderTexture::new(20, 20).unwrap();
        let half = tree.create(block(0.0, 0.0, 20.0, 10.0, Color::WHITE.with_alpha(128)));
        let brown = Color::rgb(128, 64, 32);
        tree.add(half, block(0.0, 15.0, 20.0, 5.0, brown));
        tree.draw_once(half, &target);
        tree.add(root, shown(&target, 0.0));
        let over_white = renderer.draw_to_image(&tree, Color::WHITE).unwrap();
        assert_color(pixel(&over_white, 5, 5), Color::WHITE, 1);
        let image = on_black(renderer, &tree);
        assert_color(pixel(&image, 5, 5), Color::GRAY, 1);
        assert_eq!(pixel(&image, 5, 17), brown);

        let (opaque, path) = (target.background(Color::BLACK), tempfile::tempdir().unwrap());
        tree.draw_once(half, &opaque);
        let saved = tree.save_png(&opaque, path.path().join("a.png"));
        on_black(renderer, &tree);
        let file = Texture::load(path.path().join("a.png")).unwrap().image();
        assert_color(pixel(&file, 5, 5), Color::GRAY, 1);
        assert_eq!(saved.take().unwrap().unwrap(), file);
    });
}

#[test]
fn a_texture_shown_before_its_turn_or_in_itself_is_a_frame_behind() {
    on_each_backend(|renderer| {
        let (mut tree, root) = stage();
        let [early, own, late] = [(); 3].map(|()| RenderTexture::new(30, 10).unwrap());
        let (copy, trail) = (tree.create(shown(&own, 0.0)), tree.create(Group));
        tree.add(trail, shown(&own, 10.0));
        tree.add(trail, block(0.0, 0.0, 10.0, 10.0, Color::RED));
        for (node, target, x) in [
            (copy.untyped(), &early, 0.0),
            (trail.untyped(), &own, 30.0),
            (copy.untyped(), &late, 60.0),
        ] {
            tree.draw_every_frame(node, target);
            tree.add(root, shown(target, x));
        }
        for lengths in [[0, 1, 1], [1, 2, 2], [2, 3, 3]] {
            let image = on_black(renderer, &tree);
            let red = |left: u32| {
                (0..3_u32).filter(|x| pixel(&image, left + 10 * x + 5, 5) == Color::RED).count()
            };
            assert_eq!([0, 30, 60].map(red), lengths);
        }
    });
}

#[test]
fn with_no_background_drawings_add_up_and_effects_apply_in_them() {
    let (mut game, (canvas, brush)) = logged(|cx| {
        let canvas = RenderTexture::new(40, 40).unwrap().area(Rect::new(0.0, 0.0, 20.0, 20.0));
        let brush = square(4.0).hidden().filter(Filter::tint(Color::RED, 1.0));
        (canvas.background(None), cx.tree.add(cx.tree.root(), brush))
    });
    for x in [5.0, 15.0] {
        game.with(|_: &mut Log, cx| {
            cx.tree[brush].position = vec2(x, 5.0);
            cx.tree.draw_once(brush, &canvas);
        });
        game.step();
    }
    let readback = game.with(|_: &mut Log, cx| cx.tree.read_back(&canvas));
    assert!(readback.take().is_none());
    game.step();
    let expected = [(10, 10, Color::RED), (30, 10, Color::RED), (20, 10, Color::TRANSPARENT)];
    assert_pixels(&readback.take().unwrap().unwrap(), &expected);
}

#[test]
fn after_a_lost_device_a_live_texture_is_back_and_a_still_one_is_reported() {
    let (mut game, ()) = logged(|cx| {
        let [live, still] = [(); 2].map(|()| RenderTexture::new(10, 10).unwrap());
        let (root, node) = (cx.tree.root(), cx.tree.create(square(40.0)));
        cx.tree.draw_every_frame(node, &live);
        cx.tree.draw_once(node, &still);
        cx.tree.add(root, shown(&live, 0.0));
        cx.tree.add(root, shown(&still, 20.0));
        cx.on_event(root, move |log, cx, lost: &TextureLost| {
            log.note(lost.texture == still.texture());
            cx.tree.draw_once(node, &still);
        });
    });
    let before = game.screenshot().unwrap();
    game.renderer().unwrap().device().destroy();
    let after = game.screenshot().unwrap();
    assert_eq!(pixel(&after, 5, 5), Color::WHITE);
    assert_ne!(pixel(&after, 25, 5), Color::WHITE);
    game.advance(0.05);
    assert_eq!(drain(&mut game), ["true"]);
    assert!(game.screenshot().unwrap() == before);
}

#[test]
fn what_is_asked_for_as_the_scene_changes_is_drawn_and_saved() {
    fn blank(_: &mut Ctx<Log>) -> Result<Log> {
        Ok(Log::default())
    }
    let changes: [fn(&mut Ctx<Log>); 6] = [
        |cx| _ = cx.push(blank),
        |cx| _ = cx.push(blank).fade(1.0),
        |cx| _ = cx.replace(blank),
        |cx| _ = cx.replace(blank).fade(1.0),
        |cx| _ = cx.pop(),
        |cx| cx.quit(),
    ];
    let ((mut game, ()), folder) = (logged(|_| ()), tempfile::tempdir().unwrap());
    for (index, change) in changes.into_iter().enumerate() {
        let path = folder.path().join(format!("{index}.png"));
        let saved = game.with(|_: &mut Log, cx| {
            let (root, shot) = (cx.tree.root(), RenderTexture::new(8, 8).unwrap());
            cx.tree.add(root, block(0.0, 0.0, 8.0, 8.0, Color::RED));
            cx.tree.draw_once(root, &shot);
            change(cx);
            cx.tree.save_png(&shot, &path)
        });
        game.step();
        assert_pixels(&saved.take().unwrap().unwrap(), &[(4, 4, Color::RED)]);
        assert!(path.exists());
        if !game.has_quit() {
            game.advance(1.1);
        }
    }
}

#[test]
fn a_pause_screen_can_redraw_the_picture_that_the_game_left_it() {
    for fade in [0.0, 0.1] {
        let (mut game, ()) = logged(|cx| {
            let [shot, copy] = [(); 2].map(|()| RenderTexture::new(8, 8).unwrap());
            let node = cx.tree.add(cx.tree.root(), block(0.0, 0.0, 8.0, 8.0, Color::RED));
            cx.tree.draw_once(node, &shot);
            cx.push(move |cx| {
                let picture = cx.tree.create(shown(&shot, 0.0));
                cx.tree.draw_once(picture, &copy);
                cx.tree.add(cx.tree.root(), shown(&copy, 20.0));
                Ok(Log::default())
            })
            .fade(fade);
        });
        game.advance(0.2);
        assert_pixels(&game.screenshot().unwrap(), &[(24, 4, Color::RED)]);
    }
}

#[test]
fn no_camera_moves_parallax_in_a_texture() {
    let (mut tree, root) = stage();
    let target = RenderTexture::new(20, 20).unwrap();
    let far = tree.add(root, block(0.0, 0.0, 10.0, 10.0, Color::RED));
    tree.set_layer(far, Layer::ParallaxAbout { fraction: Vec2::splat(0.5), origin: Vec2::ZERO });
    tree.camera_mut().position = WorldPoint::new(900.0, 300.0);
    on_each_backend(|renderer| {
        tree.draw_once(root, &target);
        let picture = tree.read_back(&target);
        on_black(renderer, &tree);
        let expected = [(0, 0, Color::RED), (9, 9, Color::RED), (10, 10, Color::TRANSPARENT)];
        assert_pixels(&picture.take().unwrap().unwrap(), &expected);
    });
}

#[test]
fn hit_tests_see_what_was_last_read_back() {
    let (mut game, (target, sprite)) = logged(|cx| {
        let (target, node) = (RenderTexture::new(10, 10).unwrap(), cx.tree.create(square(40.0)));
        cx.tree.draw_once(node, &target);
        let sprite = cx.tree.add(cx.tree.root(), shown(&target, 0.0));
        cx.tree.set_hit_area(sprite, HitArea::OpaquePixels);
        (target, sprite)
    });
    game.step();
    assert!(!game.tree().hits(sprite, (5.0, 5.0)));
    game.with(|_: &mut Log, cx| cx.tree.read_back(&target));
    game.step();
    assert!(game.tree().hits(sprite, (5.0, 5.0)));
}
