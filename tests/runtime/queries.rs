//! Hit tests and queries on scenes small enough to work out by hand.

use crate::support::*;
use nucifera::prelude::*;

#[test]
fn a_hit_test_follows_the_anchor_and_the_rotation() {
    let mut tree = Tree::new();
    let anchored =
        tree.add(tree.root(), square(1.0).size(100.0, 60.0).at(200.0, 200.0).anchor(1.0, 1.0));
    assert!(tree.hits(anchored, (110.0, 150.0)) && !tree.hits(anchored, (210.0, 210.0)));
    let turned =
        tree.add(tree.root(), square(1.0).size(100.0, 20.0).at(200.0, 200.0).rotation(45.0));
    assert!(tree.hits(turned, (230.0, 170.0)) && !tree.hits(turned, (230.0, 230.0)));
    assert_near(
        tree.pick_on_screen(tree.world_to_screen((230.0, 170.0))).unwrap().local,
        (92.43, 10.0),
        0.01,
    );
    tree[turned].visible = false;
    assert!(!tree.hits(turned, (230.0, 170.0)));
    assert_eq!(
        tree.topmost_at((230.0, 170.0), QueryFilter::ANY.including_hidden()),
        Some(turned.untyped())
    );
}

#[test]
fn a_hit_area_can_be_a_circle_a_polygon_opaque_pixels_or_nothing() {
    let mut tree = Tree::new();
    let top_left_only =
        texture(4, 4, |x, y| if x < 2 && y < 2 { Color::RED } else { Color::TRANSPARENT });
    let node =
        tree.add(tree.root(), Sprite::new(top_left_only).size(100.0, 100.0).anchor(0.0, 0.0));
    let probes = [(10.0, 90.0), (90.0, 90.0), (10.0, 10.0), (55.0, 45.0), (105.0, 50.0)];
    let mut hits_with = |area, flip| {
        tree.set_hit_area(node, area);
        tree.set_flip_x(node, flip);
        probes.map(|point| tree.pick(point).is_some())
    };
    assert_eq!(hits_with(HitArea::Content, false), [true, true, true, true, false]);
    assert_eq!(
        hits_with(HitArea::Circle { center: vec2(50.0, 50.0), radius: 56.0 }, false),
        [false, false, false, true, true]
    );
    let hook = [(0.0, 0.0), (20.0, 0.0), (20.0, 80.0), (100.0, 80.0), (100.0, 100.0), (0.0, 100.0)];
    assert_eq!(
        hits_with(HitArea::Polygon(hook.map(Vec2::from).into()), false),
        [true, true, true, false, false]
    );
    assert_eq!(hits_with(HitArea::OpaquePixels, false), [true, false, false, false, false]);
    assert_eq!(hits_with(HitArea::OpaquePixels, true), [false, true, false, false, false]);
    assert_eq!(hits_with(HitArea::None, false), [false; 5]);
}

#[test]
fn overlap_is_between_rotated_shapes_not_their_boxes() {
    let mut tree = Tree::new();
    let mut plank = |x, y, degrees| {
        tree.add(tree.root(), square(1.0).size(100.0, 10.0).at(x, y).rotation(degrees))
    };
    let (a, beside, across) =
        (plank(0.0, 0.0, 45.0), plank(20.0, 20.0, 45.0), plank(0.0, 0.0, -45.0));
    let inside = tree.add(tree.root(), square(2.0).at(20.0, -20.0));
    assert!(tree.world_bounding_box(a).overlaps(tree.world_bounding_box(beside)));
    assert_eq!([beside, across, inside].map(|other| tree.overlaps(a, other)), [false, true, true]);
    assert_eq!(tree.nodes_overlapping(a, QueryFilter::ANY), [inside, across]);

    let round = HitArea::Circle { center: Vec2::ZERO, radius: 10.0 };
    let ball = tree.add(tree.root(), Group.at(500.0, 0.0).hit_area(round.clone()));
    let egg = tree.add(tree.root(), Group.at(500.0, 35.0).scale_xy(1.0, 2.0).hit_area(round));
    assert!(!tree.overlaps(ball, egg));
    tree[egg].position.y = 29.0;
    assert!(tree.overlaps(ball, egg));
}

#[test]
fn regions_rays_and_the_nearest_are_measured_to_edges() {
    const WALL: i32 = 1;
    let mut tree = Tree::new();
    let near = tree.add(tree.root(), square(20.0).at(100.0, 0.0)).untyped();
    let far = tree.add(tree.root(), square(20.0).at(300.0, 0.0).tag(WALL)).untyped();
    assert_eq!(tree.nodes_in_rect(Rect::new(0.0, 0.0, 290.0, 5.0), QueryFilter::ANY), [far, near]);
    assert_eq!(tree.nodes_in_circle((87.0, 14.0), 5.0, QueryFilter::ANY), [near]);
    assert!(tree.nodes_in_circle((87.0, 14.0), 4.9, QueryFilter::ANY).is_empty());
    assert_eq!(tree.nearest((0.0, 0.0), f32::INFINITY, QueryFilter::ANY), Some((near, 90.0)));
    assert_eq!(
        tree.nearest((100.0, 0.0), 500.0, QueryFilter::ANY.except(near)),
        Some((far, 190.0))
    );
    assert_eq!(tree.nearest((0.0, 0.0), 289.0, QueryFilter::tag(WALL)), None);

    let hit = tree.raycast((0.0, 5.0), (1000.0, 5.0), QueryFilter::tag(WALL)).unwrap();
    assert_eq!(
        (hit.node, hit.point, hit.distance, hit.normal),
        (far, WorldPoint::new(290.0, 5.0), 290.0, Vec2::NEG_X)
    );
    assert_eq!(
        tree.raycast((200.0, 0.0), (0.0, 0.0), QueryFilter::ANY).map(|hit| hit.normal),
        Some(Vec2::X)
    );
    assert!(tree.raycast((0.0, 5.0), (89.0, 5.0), QueryFilter::ANY).is_none());
    tree.set_hit_area(near, HitArea::Circle { center: vec2(10.0, 10.0), radius: 10.0 });
    assert_near(
        tree.raycast((0.0, 6.0), (999.0, 6.0), QueryFilter::ANY).unwrap().normal,
        (-0.8, 0.6),
        1e-5,
    );
    assert!(tree.raycast((0.0, 0.0), (f32::NAN, 0.0), QueryFilter::ANY).is_none());
}

#[test]
fn overlapping_pairs_keep_their_sides_and_come_once() {
    let (shot, foe) = (Mask::bit(1), Mask::bit(2));
    let mut tree = Tree::new();
    let mut add = |x, mask| tree.add(tree.root(), square(10.0).at(x, 0.0).mask(mask)).untyped();
    let (a, b, _, bullet) = (add(0.0, foe), add(8.0, foe), add(100.0, foe), add(16.0, shot));
    assert_eq!(
        tree.overlapping_pairs(QueryFilter::mask(foe), QueryFilter::mask(shot)),
        [(b, bullet)]
    );
    assert_eq!(
        tree.overlapping_pairs(QueryFilter::mask(shot), QueryFilter::mask(foe)),
        [(bullet, b)]
    );
    assert_eq!(tree.overlapping_pairs(QueryFilter::mask(foe), QueryFilter::mask(foe)), [(a, b)]);
}

#[test]
fn a_child_far_outside_its_parent_is_drawn_and_hit() {
    let mut tree = Tree::new();
    for x in 0..500 {
        tree.add(tree.root(), square(10.0).at(2000.0 + 50.0 * x as f32, 0.0));
    }
    let parent = tree.add(tree.root(), square(10.0).anchor(0.0, 0.0).at(-90_000.0, 70_000.0));
    let child = tree.add(parent, square(10.0).at(90_100.0, -69_900.0));
    on_each_backend(|renderer| {
        for _ in 0..15 {
            tree.end_frame(0.0);
            assert_eq!(tree.pick((100.0, 100.0)), Some(child.untyped()));
        }
        assert_eq!(
            pixel(&renderer.draw_to_image(&tree, Color::BLACK).unwrap(), 100, 100),
            Color::WHITE
        );
        assert_eq!(renderer.stats().drawn, 1);
    });
}

#[test]
fn a_node_that_grows_out_of_its_part_of_the_index_is_still_found() {
    let mut tree = Tree::new();
    for cell in 0..100 {
        tree.add(
            tree.root(),
            square(20.0).at(200.0 + 30.0 * (cell % 10) as f32, 200.0 + 30.0 * (cell / 10) as f32),
        );
    }
    (0..15).for_each(|_| tree.end_frame(0.0));
    let node = tree.add(tree.root(), square(24.0).at(-1.0, 100.0));
    for side in 24..99 {
        tree[node].content_size = Vec2::splat(side as f32);
        assert_eq!(tree.pick((side as f32 / 2.0 - 1.1, 100.0)), Some(node.untyped()), "at {side}");
    }
}
