//! Where shapes lie, what hits them, and changing them.

use super::*;

#[test]
fn a_circle_is_centred_on_its_position_and_its_corners_are_not_hit() {
    let (tree, circle) = tree_with(Shape::circle(20.0).at(50.0, 60.0));
    assert_eq!(tree[circle].bounding_box(), Rect::new(30.0, 40.0, 40.0, 40.0));
    assert!(tree.hits(circle, (69.5, 60.0)) && !tree.hits(circle, (66.0, 76.0)));
}

#[test]
fn a_ring_is_hit_on_both_halves_of_its_stroke_and_not_in_its_hole() {
    let (tree, ring) = tree_with(Shape::circle(20.0).stroke(10.0, Color::RED.with_alpha(20)));
    let hits = [0.0, 14.5, 15.5, 24.5, 25.5].map(|x| tree.pick((x, 0.0)) == Some(ring.untyped()));
    assert_eq!(hits, [false, false, true, true, false]);
}

#[test]
fn a_polygon_lies_at_its_points_and_turns_about_their_origin() {
    let (mut tree, arrow) =
        tree_with(Shape::polygon([(-90.0, 20.0), (-50.0, 0.0), (-90.0, -20.0), (-70.0, 0.0)]));
    assert!(tree.hits(arrow, (-60.0, 0.0)) && !tree.hits(arrow, (-80.0, 0.0)));
    assert_eq!(tree.shape(arrow).unwrap().bounds(), Some(Rect::new(-90.0, -20.0, 40.0, 40.0)));
    (tree[arrow].position.x, tree[arrow].rotation) = (100.0, 90.0);
    assert_eq!(tree.pick((100.0, 60.0)), Some(arrow.untyped()));
}

#[test]
fn shapes_overlap_by_their_outlines_and_not_their_boxes() {
    let triangle = Shape::polygon([(-20.0, -20.0), (20.0, -20.0), (-20.0, 20.0)]);
    for shape in [Shape::circle(20.0), Shape::rounded_rect(40.0, 40.0, 18.0), triangle] {
        let (mut tree, shape) = tree_with(shape);
        let other = tree.add(tree.root(), Shape::circle(3.0).at(20.0, 20.0));
        assert!(!tree.overlaps(shape, other));
        tree[other].position = vec2(1.0, 1.0);
        assert!(tree.overlaps(shape, other));
    }
}

#[test]
fn a_resized_rectangle_keeps_its_corners_and_its_stroke() {
    let panel = |width, height| {
        Shape::rounded_rect(width, height, 12.0).stroke(4.0, Color::WHITE).at(64.0, 64.0)
    };
    let (made_so, _) = tree_with(panel(100.0, 70.0));
    on_each_backend(|renderer| {
        let (mut tree, id) = tree_with(panel(30.0, 30.0));
        renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert!(tree.hits(id, (79.0, 64.0)));
        tree[id].content_size = vec2(100.0, 70.0);
        assert!(tree.hits(id, (114.0, 64.0)) && !tree.hits(id, (79.0, 64.0)));
        let [resized, expected] =
            [&tree, &made_so].map(|tree| renderer.draw_to_image(tree, Color::BLACK).unwrap());
        assert!(resized == expected);
    });
}

#[test]
fn a_new_shape_or_colour_shows_in_the_next_frame() {
    on_each_backend(|renderer| {
        let (mut tree, id) = tree_with(Shape::circle(10.0).at(64.0, 64.0));
        let green = Gradient::vertical(Color::GREEN, Color::GREEN);
        let steps = [
            (Shape::circle(10.0), Color::BLACK),
            (Shape::circle(40.0).fill(Color::RED), Color::RED),
            (Shape::circle(40.0).fill(green), Color::GREEN),
            (Shape::circle(40.0).fill(Gradient::vertical(Color::BLUE, Color::BLUE)), Color::BLUE),
            (Shape::line((30.0, -9.0), (30.0, 9.0)).stroke(4.0, Color::CYAN), Color::CYAN),
        ];
        for (shape, color) in steps {
            tree.set_shape(id, shape.clone());
            assert_eq!(
                (tree.shape(id), tree.hits(id, (94.0, 64.0))),
                (Some(shape), color != Color::BLACK)
            );
            assert_pixels(
                &renderer.draw_to_image(&tree, Color::BLACK).unwrap(),
                &[(94, 64, color)],
            );
        }
    });
}

#[test]
fn shapes_are_culled_and_found_by_what_they_paint() {
    let mut tree = empty_tree();
    for index in 1..500_u16 {
        tree.add(tree.root(), Shape::circle(5.0).at(200.0 * f32::from(index), 0.0));
    }
    let far_line = Shape::line((9000.0, 9030.0), (9100.0, 9030.0)).stroke(4.0, Color::RED);
    let far_line = tree.add(tree.root(), far_line.at(-9000.0, -9000.0));
    tree.add(tree.root(), Shape::circle(10.0).stroke(16.0, Color::GREEN).at(-12.0, 80.0));
    on_each_backend(|renderer| {
        for _ in 0..5 {
            tree.end_frame(0.0);
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_pixels(&image, &[(50, 30, Color::RED), (2, 80, Color::GREEN)]);
            assert_eq!(
                (renderer.stats().drawn, tree.pick((50.0, 30.0))),
                (2, Some(far_line.untyped()))
            );
        }
    });
}
