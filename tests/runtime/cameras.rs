use crate::support::*;
use nucifera::View;
use nucifera::prelude::*;

fn right_half() -> Rect {
    Rect::new(0.5, 0.0, 0.5, 1.0)
}

#[test]
fn a_viewport_converts_in_both_directions() {
    let mut tree = Tree::new();
    let camera = tree.camera_mut();
    (camera.viewport, camera.position, camera.zoom) =
        (right_half(), WorldPoint::new(1000.0, 500.0), 2.0);
    let screen = tree.world_to_screen((1050.0, 525.0));
    assert_eq!(tree.view().convert_to_gl(screen), vec2(700.0, 350.0));
    assert_eq!(tree.screen_to_world(screen), WorldPoint::new(1050.0, 525.0));
    assert_eq!(tree.visible_world_rect(CameraId::MAIN), Rect::new(900.0, 350.0, 200.0, 300.0));
    tree.camera_mut().rotation = 90.0;
    assert_eq!(
        tree.view().convert_to_gl(tree.world_to_screen((1050.0, 500.0))),
        vec2(600.0, 400.0)
    );
}

#[test]
fn the_default_camera_shows_gl_space_at_any_window_size() {
    let (mut game, ()) = logged(|_| {});
    game.resize(1000, 300);
    assert_eq!(
        game.tree().screen_to_world(ScreenPoint::new(10.0, 290.0)),
        WorldPoint::new(10.0, 10.0)
    );
}

#[test]
fn split_screen_cameras_draw_and_hit_only_what_their_masks_admit() {
    let (mut game, ()) = logged(|cx| {
        let root = cx.tree.root();
        let shared = cx.tree.add(root, ColorRect::new(40.0, 40.0, Color::RED));
        let markers = cx.tree.add(root, Group.camera_mask(Mask::bit(1)));
        let marker = cx.tree.add(markers, ColorRect::new(10.0, 10.0, Color::GREEN));
        let main = cx.tree.camera_mut();
        (main.viewport, main.position, main.mask) =
            (Rect::new(0.0, 0.0, 0.5, 1.0), WorldPoint::default(), Mask::DEFAULT);
        let mut second = Camera::looking_at((0.0, 0.0));
        (second.viewport, second.zoom, second.background) = (right_half(), 4.0, Some(Color::BLUE));
        cx.tree.add_camera(second);
        cx.on_tap(marker, |log, _, _| log.note("marker"));
        cx.on_tap(shared, |log, _, e| log.note(format!("shared {}", e.local)));
        cx.on_drag(shared, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
    });
    let picture = game.screenshot().unwrap();
    assert_eq!(
        [200, 399, 400, 600, 660].map(|x| pixel(&picture, x, 300)),
        [Color::RED, Color::BLACK, Color::BLUE, Color::GREEN, Color::RED]
    );
    [(200.0, 300.0), (600.0, 300.0), (660.0, 300.0)].into_iter().for_each(|point| game.tap(point));
    assert_eq!(drain(&mut game), ["shared [20, 20]", "marker", "shared [35, 20]"]);

    // A drag stays with its camera when it strays into the other viewport.
    game.drag((660.0, 300.0), (260.0, 300.0));
    assert!(game.tree().pick((-100.0, 0.0)).is_some());
}

#[test]
fn screen_layers_ignore_the_camera_and_lie_in_front_or_behind() {
    let (mut game, (button, coin)) = logged(|cx| {
        let root = cx.tree.root();
        let hud = cx.tree.add(root, Group.layer(Layer::Screen));
        let button = cx.tree.add(hud, ColorRect::new(40.0, 40.0, Color::GREEN).at(400.0, 300.0));
        let coin = cx
            .tree
            .add(root, ColorRect::new(40.0, 40.0, Color::RED).at(5000.0, 0.0).z(9).global_z(9.0));
        cx.tree.add(
            root,
            ColorRect::new(800.0, 600.0, Color::BLUE).at(400.0, 300.0).layer(Layer::Screen).z(-1),
        );
        let camera = cx.tree.camera_mut();
        (camera.position, camera.zoom) = (WorldPoint::new(5000.0, 0.0), 4.0);
        cx.on_drag(button, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
        (button, coin)
    });
    let picture = game.screenshot().unwrap();
    assert_eq!(
        [400, 450, 700].map(|x| pixel(&picture, x, 300)),
        [Color::GREEN, Color::RED, Color::BLUE]
    );
    assert_eq!(game.tree().world_position(button), WorldPoint::new(5000.0, 0.0));
    assert_eq!(game.tree().nodes_at((5000.0, 0.0), QueryFilter::ANY), [coin]);
    game.drag(button, (100.0, 50.0));
    assert_near(game.tree()[button].position, (100.0, 50.0), 0.001);
}

#[test]
fn parallax_layers_lag_and_are_hit_where_they_are_seen() {
    let (mut game, hill) = logged(|cx| {
        let far = cx.tree.add(cx.tree.root(), Group.layer(Layer::Parallax(vec2(0.25, 1.0))));
        let hill = cx.tree.add(far, square(20.0).at(400.0, 300.0));
        cx.on_tap(hill, |log, _, e| log.note(e.local));
        assert_eq!(cx.tree.world_position(hill), WorldPoint::new(400.0, 300.0));
        cx.tree.camera_mut().position += vec2(400.0, 100.0);
        hill
    });
    assert_eq!(pixel(&game.screenshot().unwrap(), 300, 200), Color::WHITE);
    assert_eq!(game.tree().pick((700.0, 300.0)), Some(hill.untyped()));
    game.tap((305.0, 200.0));
    assert_eq!(drain(&mut game), ["[15, 10]"]);
}

#[test]
fn a_camera_follows_with_a_dead_zone_smoothing_and_limits() {
    let mut tree = Tree::new();
    let hero = tree.add(tree.root(), Group.at(400.0, 300.0));
    tree.camera_mut().follow = Some(Follow::new(hero).dead_zone(100.0, 100.0).smoothing(0.5));
    tree.end_frame(1.0);
    tree[hero].position.x = 440.0;
    tree.end_frame(1.0);
    assert_eq!(tree.camera().position, WorldPoint::new(400.0, 300.0));
    tree[hero].position.x = 850.0;
    (0..10).for_each(|_| tree.end_frame(0.05));
    assert_near(tree.camera().position.to_vec2(), (600.0, 300.0), 0.01);

    tree.camera_mut().limits = Some(Rect::new(0.0, 0.0, 1100.0, 200.0));
    tree.end_frame(100.0);
    assert_eq!(tree.camera().position, WorldPoint::new(700.0, 100.0));
    tree.remove(hero);
    (0..2).for_each(|_| tree.end_frame(1.0));
    assert_eq!(tree.camera().position, WorldPoint::new(700.0, 100.0));
}

#[test]
fn a_new_camera_starts_with_its_target_in_the_middle_of_the_dead_zone() {
    let mut tree = Tree::new();
    let hero = tree.add(tree.root(), Group.at(2000.0, 900.0));
    tree.camera_mut().follow = Some(Follow::new(hero).dead_zone(100.0, 100.0));
    tree.end_frame(1.0 / 60.0);
    assert_eq!(tree.camera().position, WorldPoint::new(2000.0, 900.0));
}

#[test]
fn a_slow_follow_arrives_far_from_the_origin_too() {
    let mut tree = Tree::new();
    let hero = tree.add(tree.root(), Group.at(320_000.0, 0.0));
    tree.camera_mut().follow = Some(Follow::new(hero).smoothing(1.0));
    tree.end_frame(1.0 / 60.0);
    assert_eq!(tree.camera().position.x, 320_000.0, "a new camera starts on its target");
    tree[hero].position.x += 0.5;
    (0..1200).for_each(|_| tree.end_frame(1.0 / 60.0));
    assert_eq!(tree.camera().position.x, 320_000.5);
}

#[test]
fn a_shake_moves_the_picture_and_the_hits_together_and_dies_away() {
    let mut tree = Tree::new();
    let dot = tree.add(tree.root(), square(1.0).at(400.0, 300.0));
    tree.camera_mut().shake(20.0, 0.5);
    let mut farthest = 0.0_f32;
    for _ in 0..31 {
        tree.end_frame(1.0 / 60.0);
        let seen = tree.world_to_screen((400.0, 300.0));
        assert_eq!(tree.pick_on_screen(seen).map(|hit| hit.node), Some(dot.untyped()));
        farthest = farthest.max((seen - ScreenPoint::new(400.0, 300.0)).abs().max_element());
    }
    assert!((5.0..=20.0).contains(&farthest), "{farthest}");
    assert_eq!(tree.world_to_screen((400.0, 300.0)), ScreenPoint::new(400.0, 300.0));
}

#[test]
fn y_sorted_children_are_drawn_and_hit_from_far_to_near() {
    let mut tree = Tree::new();
    tree.set_y_sorted(tree.root(), true);
    let mut rng = nucifera::Rng::new(1);
    let mut nodes: Vec<_> = (0..1000)
        .map(|_| {
            tree.add(
                tree.root(),
                square(4.0).size(4.0, 400.0).at(400.0, rng.int(-90..90) as f32).z(rng.int(0..2)),
            )
            .untyped()
        })
        .collect();
    nodes.sort_by_key(|&node| (tree.z(node), -tree[node].position.y as i32));
    assert_eq!(tree.draw_order()[1..], nodes);
    tree[nodes[999]].color = Color::RED;
    assert_eq!(tree.pick((400.0, 50.0)), Some(nodes[999]));
    on_each_backend(|renderer| {
        assert_eq!(
            pixel(&renderer.draw_to_image(&tree, Color::BLACK).unwrap(), 400, 50),
            Color::RED
        )
    });
}

#[test]
fn pixel_snapping_keeps_art_sharp_between_pixels() {
    let mut tree = Tree::with_view(View::new((32, 32), 1.0));
    let stripes = texture(8, 8, |x, _| if x % 2 == 0 { Color::WHITE } else { Color::BLACK });
    tree.add(tree.root(), Sprite::new(stripes).at(16.3, 16.0));
    tree.camera_mut().position.x += 0.1;
    on_each_backend(|renderer| {
        for snaps in [false, true] {
            tree.camera_mut().pixel_snap = snaps;
            let is_sharp = renderer
                .draw_to_image(&tree, Color::BLACK)
                .unwrap()
                .pixels()
                .all(|pixel| matches!(pixel[0], 0 | 255));
            assert_eq!(is_sharp, snaps);
        }
    });
}

#[test]
fn a_scene_far_from_the_origin_draws_as_it_does_at_the_origin() {
    let tile = texture(16, 16, |x, y| Color::rgb(0, 100 + 9 * x as u8, 15 * y as u8));
    let scene_at = |origin: f32, pan: f32, zoom, scrolls_parent| {
        let mut tree = Tree::with_view(View::new((160, 120), 1.0));
        let map = tree.add(tree.root(), Group);
        for cell in 0..100 {
            let position = origin + 16.0 * (vec2((cell % 10) as f32, (cell / 10) as f32) - 5.0);
            tree.add(map, Sprite::new(tile.clone()).position(position));
        }
        tree.add(map, square(9.0).at(origin + 3.0, origin).rotation(25.0));
        let eye = Vec2::splat(origin + pan);
        tree[map].position = if scrolls_parent { -eye } else { Vec2::ZERO };
        let camera = tree.camera_mut();
        (camera.position, camera.zoom) =
            (WorldPoint::from_vec2(if scrolls_parent { Vec2::ZERO } else { eye }), zoom);
        tree
    };
    on_each_backend(|renderer| {
        for (step, (zoom, scrolls_parent)) in
            (0..24).zip([(3.0, false), (3.0, true), (2.7, false)].into_iter().cycle())
        {
            let [near, far] = [0.0, 320_000.0].map(|origin| {
                renderer
                    .draw_to_image(
                        &scene_at(origin, step as f32 * 0.25, zoom, scrolls_parent),
                        Color::RED,
                    )
                    .unwrap()
            });
            assert!(
                far.pixels().all(|pixel| pixel[1] >= 100),
                "the background shows at step {step}"
            );
            // At a zoom that is not exact in binary, the two may round a filter weight apart.
            let tolerance = if zoom == 3.0 { 0 } else { 1 };
            assert!(
                near.iter().zip(far.iter()).all(|(a, b)| a.abs_diff(*b) <= tolerance),
                "step {step} differs"
            );
        }
    });
}
