use crate::support::*;
use crate::*;
use nucifera::BatchBreak;

#[test]
fn a_button_is_hit_only_inside_its_panel() {
    let (mut game, button) = logged(|cx| {
        let root = cx.tree.root();
        let floor = cx.tree.add(root, block(0.0, 0.0, 400.0, 400.0, Color::BLUE));
        let panel = Group.size(200.0, 100.0).clip(Clip::Content).named("panel");
        let panel = cx.tree.add(root, panel);
        let button = cx
            .tree
            .add(panel, ColorRect::new(80.0, 40.0, Color::RED).at(100.0, 110.0).named("button"));
        cx.on_tap(floor, |log, _, _| log.note("floor"));
        cx.on_tap(button, |log, _, _| log.note("button"));
        button
    });
    game.tap((100.0, 95.0));
    game.tap((100.0, 120.0));
    assert_eq!(drain(&mut game), ["button", "floor"]);
    assert!(game.tree().hits(button, (100.0, 95.0)) && !game.tree().hits(button, (100.0, 120.0)));
    let miss = game.tap_named("button").unwrap_err().to_string();
    assert!(miss.contains("clipped away by \"panel\""), "{miss}");
    on_each_backend(|renderer| {
        let image = on_black(renderer, game.tree());
        assert_pixels(&image, &[(100, 99, Color::RED), (100, 100, Color::BLUE)]);
    });
}

#[test]
fn rows_outside_an_upright_clip_are_culled_and_nothing_is_drawn_offscreen() {
    let (mut tree, root) = stage();
    let list = tree.add(root, Group.clip(Clip::Rect(Rect::new(0.0, 21.0, 50.0, 18.0))));
    for row in 0..500 {
        tree.add(list, block(0.0, row as f32 * 10.0, 80.0, 10.0, Color::RED));
    }
    tree.add(root, block(90.0, 90.0, 5.0, 5.0, Color::BLUE));
    on_each_backend(|renderer| {
        tree.end_frame(0.1);
        let image = on_black(renderer, &tree);
        assert_pixels(
            &image,
            &[(49, 21, Color::RED), (50, 21, Color::BLACK), (92, 92, Color::BLUE)],
        );
        assert_eq!(renderer.stats().drawn, 3);
        assert_eq!(
            Vec::from_iter(renderer.draw_calls().iter().map(|call| call.cause)),
            [BatchBreak::First, BatchBreak::Clip]
        );
    });
}

/// Each makes a clip for a node, and whatever stencil that needs.
const CLIPS: [fn(&mut Tree, Id) -> Clip; 5] = [
    |_, _| Clip::Rect(Rect::new(-30.0, -20.0, 60.0, 45.0)),
    |_, _| Clip::Rect(Rect::new(-8.0, -30.0, 12.0, 40.0)).inverted(),
    |tree, id| {
        let stencil = tree.add(id, square(44.0).rotation(20.0).hidden());
        tree.add(stencil, square(20.0).global_z(3.0).blend(BlendMode::Additive));
        Clip::stencil(stencil)
    },
    |tree, _| {
        let ramp = texture(8, 1, |x, _| Color::WHITE.with_alpha(x as u8 * 32));
        let ramp = Sprite::new(ramp.with_filter(TextureFilter::Nearest)).size(80.0, 70.0);
        Clip::stencil(tree.create(ramp)).threshold(0.2)
    },
    |tree, _| Clip::stencil(tree.add(tree.root(), square(15.0).at(60.0, 60.0).hidden())).inverted(),
];

#[test]
fn under_any_two_clips_what_is_drawn_is_what_is_hit() {
    on_each_backend(|renderer| {
        for (at, (outer, inner)) in
            CLIPS.iter().flat_map(|a| CLIPS.iter().map(move |b| (a, b))).enumerate()
        {
            let (mut tree, root) = stage();
            let first = tree.add(root, Group.at(50.0, 50.0)).untyped();
            let second = tree.add(first, Group.rotation(30.0)).untyped();
            let z = (at % 3) as f32 - 1.0;
            let fill = tree.add(second, square(300.0).global_z(z));
            for (id, make) in [(first, outer), (second, inner)] {
                let clip = make(&mut tree, id);
                tree.set_clip(id, clip);
            }
            let (image, mut shown, mut wrong) = (on_black(renderer, &tree), 0, 0);
            for (x, y) in (0..34).flat_map(|x| (0..34).map(move |y| (3 * x, 3 * y))) {
                let is_drawn = pixel(&image, x, y).r > 127;
                shown += usize::from(is_drawn);
                wrong += usize::from(is_drawn != tree.hits(fill, (x as f32 + 0.5, y as f32 + 0.5)));
            }
            assert!(
                (100..1150).contains(&shown) && wrong <= 2,
                "{at}: {shown} shown, {wrong} wrong"
            );
        }
    });
}

#[test]
fn a_stencil_fades_with_its_alpha_and_leaves_blend_modes_working() {
    let (mut tree, root) = stage();
    tree.add(root, block(0.0, 0.0, 100.0, 100.0, Color::YELLOW));
    let group = tree.add(root, Group);
    let stencil = tree.add(group, block(0.0, 0.0, 50.0, 50.0, Color::WHITE).opacity(0.5).hidden());
    tree.add(group, block(0.0, 0.0, 100.0, 100.0, Color::CYAN).blend(BlendMode::Multiply));
    tree.set_clip(group, Clip::stencil(stencil));
    on_each_backend(|renderer| {
        let image = on_black(renderer, &tree);
        assert_pixels(&image, &[(9, 9, Color::rgb(127, 255, 0)), (60, 9, Color::YELLOW)]);
    });
    tree.remove(stencil);
    on_each_backend(|renderer| assert_pixels(&on_black(renderer, &tree), &[(9, 9, Color::YELLOW)]));
}

#[test]
fn a_screen_layer_escapes_a_clip_that_hides_all_else() {
    let (mut tree, root) = stage();
    let group = tree.add(root, Group.clip(Clip::Content));
    tree.add(group, block(0.0, 0.0, 20.0, 20.0, Color::RED));
    let menu = tree.add(group, block(50.0, 50.0, 20.0, 20.0, Color::GREEN).layer(Layer::Screen));
    assert_eq!(
        tree.pick_on_screen(tree.world_to_screen((60.0, 60.0))).unwrap().node,
        menu.untyped()
    );
    on_each_backend(|renderer| {
        assert_pixels(&on_black(renderer, &tree), &[(9, 9, Color::BLACK), (60, 60, Color::GREEN)]);
    });
}

#[test]
fn each_camera_clips_where_it_shows_the_node() {
    let (mut tree, root) = stage();
    let panel = tree.add(root, Group.size(10.0, 10.0).clip(Clip::Content).y_sorted());
    tree.add(panel, square(200.0));
    let mut inset = Camera::looking_at((0.0, 0.0));
    (inset.viewport, inset.rotation) = (Rect::new(0.5, 0.5, 0.5, 0.5), 45.0);
    tree.add_camera(inset);
    on_each_backend(|renderer| {
        let image = on_black(renderer, &tree);
        assert_pixels(
            &image,
            &[(5, 5, Color::WHITE), (75, 82, Color::WHITE), (81, 76, Color::BLACK)],
        );
    });
    assert!(tree.pick_on_screen(ScreenPoint::new(75.0, 18.0)).is_some());
    assert!(tree.pick_on_screen(ScreenPoint::new(81.0, 24.0)).is_none());
}

#[test]
fn a_clip_with_no_end_on_one_axis_is_drawn_where_it_is_hit() {
    on_each_backend(|renderer| {
        for far in [f32::INFINITY, f32::MAX] {
            let band = Clip::Rect(Rect { min: vec2(-far, -10.0), max: vec2(far, 10.0) });
            for (clip, rotation, kept) in [
                (band.clone(), 0.0, [true, true, false]),
                (band.clone(), -45.0, [true, false, true]),
                (band.inverted(), 0.0, [false, false, true]),
            ] {
                let (mut tree, root) = stage();
                let frame = tree.add(root, Group.at(50.0, 50.0).clip(clip));
                tree[frame].rotation = rotation;
                let sheet = tree.add(frame, block(-99.0, -99.0, 200.0, 200.0, Color::RED));
                let (image, points) = (on_black(renderer, &tree), [(50, 50), (99, 50), (95, 95)]);
                assert_eq!(points.map(|(x, y)| pixel(&image, x, y) == Color::RED), kept);
                assert_eq!(points.map(|(x, y)| tree.hits(sheet, (x as f32, y as f32))), kept);
            }
        }
    });
}
