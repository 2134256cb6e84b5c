use crate::support::*;
use nucifera::glam::{Vec3, Vec4};
use nucifera::prelude::*;
use nucifera::{Blueprint, View};
use proptest::prelude::*;

#[test]
fn a_node_faces_a_direction_and_keeps_its_turn_when_given_none() {
    let mut tree = Tree::new();
    let node = tree.add(tree.root(), Group);
    for direction in [vec2(-3.0, 4.0), Vec2::ZERO, Vec2::NAN] {
        tree[node].face(direction);
        assert_near(tree.right(node), (-0.6, 0.8), 0.001);
    }
}

#[test]
fn nested_transforms_convert_both_ways() {
    let mut tree = Tree::new();
    let parent = tree
        .add(tree.root(), square(1.0).size(100.0, 50.0).at(200.0, 100.0).scale(2.0).rotation(90.0));
    let child = tree.add(parent, square(1.0).size(20.0, 10.0).at(10.0, 20.0));
    assert_eq!(tree.world_position(child), WorldPoint::new(190.0, 180.0));
    assert_eq!(tree.convert_to_world_space(child, (0.0, 0.0)), WorldPoint::new(180.0, 200.0));
    assert_eq!(tree.convert_to_node_space(child, (190.0, 180.0)), Some(vec2(10.0, 5.0)));
    assert_eq!(tree.convert_to_node_space(child, (180.0, 200.0)), Some(Vec2::ZERO));
    assert_eq!(tree.convert_touch_to_node_space_ar(child, (190.0, 420.0)), Some(Vec2::ZERO));
    assert_eq!(tree.convert_direction_to_world_space(child, (1.0, 0.0)), vec2(0.0, -2.0));
    assert_eq!((tree.right(child), tree.up(child)), (Vec2::NEG_Y, Vec2::X));
    assert_eq!((tree.world_rotation(child), tree.world_scale(child)), (90.0, Vec2::splat(2.0)));
    assert_eq!(tree.world_bounding_box(child), Rect::new(180.0, 160.0, 20.0, 40.0));

    tree[parent].position.x += 5.0;
    assert_eq!(tree.world_position(child), WorldPoint::new(195.0, 180.0), "reads are never stale");
    tree.translate(child, (3.0, 0.0));
    tree.translate_in_world(child, (4.0, 0.0));
    assert_eq!(tree.world_position(child), WorldPoint::new(199.0, 174.0));
}

#[test]
fn a_transform_has_3x3_and_gl_forms() {
    let transform = Affine2::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(transform.to_mat3() * Vec3::new(1.0, 1.0, 1.0), Vec3::new(9.0, 12.0, 1.0));
    assert_eq!(
        transform.to_gl_mat4() * Vec4::new(1.0, 1.0, 7.0, 1.0),
        Vec4::new(9.0, 12.0, 7.0, 1.0)
    );
}

#[test]
fn rotation_is_exact_at_right_angles_and_accurate_between() {
    let mut tree = Tree::new();
    let node = tree.add(tree.root(), Group);
    for tenths in -7200..=7200 {
        tree[node].rotation = tenths as f32 / 10.0;
        let (sin, cos) = f64::from(tree[node].rotation).to_radians().sin_cos();
        let exact = vec2(cos as f32, -sin as f32);
        let (expected, tolerance) =
            if tenths % 900 == 0 { (exact.round(), 0.0) } else { (exact, 1e-6) };
        assert_near(tree[node].node_to_parent().x_axis, expected, tolerance);
    }
}

#[test]
fn a_zero_scale_or_a_nan_spoils_nothing_else() {
    let mut tree = Tree::new();
    let sound = tree.add(tree.root(), square(50.0).at(100.0, 100.0));
    let flat = tree.add(tree.root(), square(50.0).at(100.0, 100.0).scale(0.0));
    let lost = tree.add(tree.root(), square(50.0).at(f32::NAN, 100.0));
    let inside = tree.add(flat, square(50.0).at(1.0, 2.0));
    for _ in 0..100 {
        tree.add(lost, square(50.0).rotation(f32::INFINITY));
    }
    assert_eq!(
        (tree.convert_to_node_space(inside, (0.0, 0.0)), tree.world_to_node(lost)),
        (None, None)
    );
    tree.set_world_position(inside, (9.0, 9.0));
    assert_eq!(tree[inside].position, vec2(1.0, 2.0));
    for _ in 0..20 {
        assert_eq!(tree.nodes_in_circle((100.0, 100.0), 500.0, QueryFilter::ANY), [sound]);
        tree.end_frame(0.0);
    }
    on_each_backend(|renderer| {
        assert_eq!(
            pixel(&renderer.draw_to_image(&tree, Color::BLACK).unwrap(), 100, 100),
            Color::WHITE
        )
    });
}

#[test]
fn window_pixels_map_through_scale_factors_and_bars() {
    let fitted = |size, scale_factor| {
        View::new(size, scale_factor).with_design((800.0, 600.0), ResolutionPolicy::ShowAll)
    };
    assert_eq!(fitted((1200, 900), 1.5).convert_to_gl((300.0, 150.0).into()), vec2(200.0, 500.0));
    assert_near(
        fitted((1920, 1080), 1.0).convert_to_gl((600.0, 270.0).into()),
        (200.0, 450.0),
        1e-4,
    );
    assert_near(
        fitted((1920, 1080), 1.0).convert_to_gl((100.0, 540.0).into()),
        (-77.78, 300.0),
        0.01,
    );
    assert_eq!(View::new((1600, 1200), 2.0).size(), vec2(800.0, 600.0));

    let pixel_art =
        |size| View::new(size, 1.0).with_design((320.0, 180.0), ResolutionPolicy::PixelPerfect);
    assert_eq!(pixel_art((1001, 701)).viewport(), Rect::new(20.0, 80.0, 960.0, 540.0));
    assert_eq!(pixel_art((160, 200)).scale(), Vec2::splat(0.5));
}

fn pair(range: std::ops::Range<f32>) -> impl Strategy<Value = Vec2> {
    (range.clone(), range).prop_map(Vec2::from)
}

/// Position, anchor, rotations, scale, its signs, skew and whether the anchor is ignored.
type Pose = (Vec2, Vec2, Vec2, Vec2, (bool, bool), Vec2, bool);

fn chain() -> impl Strategy<Value = Vec<Pose>> {
    let pose = (
        pair(-200.0..200.0),
        pair(-0.5..1.5),
        (-400.0..400.0_f32, -25.0..25.0_f32).prop_map(Vec2::from),
        pair(0.5..2.0),
        any::<(bool, bool)>(),
        pair(-20.0..20.0),
        any::<bool>(),
    );
    proptest::collection::vec(pose, 1..4)
}

fn posed(
    &(position, anchor, turn, scale, (flip_x, flip_y), skew, ignore_anchor): &Pose,
) -> Blueprint<()> {
    Group.size(60.0, 40.0).with(|node| {
        (node.position, node.anchor, node.skew, node.ignore_anchor) =
            (position, anchor, skew, ignore_anchor);
        node.set_rotation_xy(turn.x, turn.x + turn.y);
        node.scale = scale * vec2(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 });
    })
}

fn grow(tree: &mut Tree, chain: &[Pose]) -> Id {
    chain.iter().fold(tree.root(), |parent, pose| tree.add(parent, posed(pose)))
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn conversions_round_trip(chain in chain(), point in pair(-300.0..300.0)) {
        let mut tree = Tree::new();
        let node = grow(&mut tree, &chain);
        let world = tree.convert_to_world_space(node, point);
        assert_near(tree.convert_to_node_space(node, world).unwrap(), point, 0.01);
        assert_near(tree.convert_to_node_space_ar(node, tree.convert_to_world_space_ar(node, point)).unwrap(), point, 0.01);
        assert_near(tree.convert_direction_to_node_space(node, tree.convert_direction_to_world_space(node, point)).unwrap(), point, 0.01);
        assert_near(tree.convert_touch_to_node_space(node, tree.world_to_screen(world)).unwrap(), point, 0.02);
        assert!((tree.world_to_node(node).unwrap() * tree.node_to_world(node)).abs_diff_eq(Affine2::IDENTITY, 0.01));
        assert!((tree[node].parent_to_node().unwrap() * tree[node].node_to_parent()).abs_diff_eq(Affine2::IDENTITY, 0.001));
    }

    #[test]
    fn reparenting_keeps_the_world_transform_under_any_parent(from in chain(), to in chain()) {
        let mut tree = Tree::new();
        let (node, parent) = (grow(&mut tree, &from), grow(&mut tree, &to));
        let before = tree.node_to_world(node);
        tree.reparent(node, parent, Keep::World);
        assert_eq!(tree.parent(node), Some(parent));
        for corner in tree[node].content_rect().corners() {
            assert_near(tree.convert_to_world_space(node, corner).to_vec2(), before.transform_point2(corner), 0.02);
        }
        let properties = tree[node];
        tree.reparent(node, tree.root(), Keep::Local);
        assert_eq!(tree[node], properties);
    }

    #[test]
    fn world_setters_reach_what_they_are_given(chain in chain(), point in pair(-300.0..300.0), angle in -150.0..150.0_f32, scale in pair(0.5..3.0)) {
        let mut tree = Tree::new();
        let node = grow(&mut tree, &chain);
        tree.set_world_position(node, WorldPoint::from_vec2(point));
        tree.set_world_rotation(node, angle);
        tree.rotate_in_world(node, 20.0);
        tree.set_world_scale(node, scale);
        assert_near(tree.world_position(node).to_vec2(), point, 0.01);
        assert!((tree.world_rotation(node) - (angle + 20.0)).abs() < 0.01);
        assert_near(tree.world_scale(node), scale, 0.001);
        tree.look_at(node, WorldPoint::from_vec2(point + vec2(300.0, 400.0)));
        assert_near(tree.right(node), (0.6, 0.8), 0.001);
    }
}
