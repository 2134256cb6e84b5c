//! What shapes look like, pixel by pixel.

use super::*;
use std::f32::consts::PI;

const MIDDLE: Vec2 = vec2(64.0, 64.0);

fn star(points: u8, inner: f32, outer: f32) -> impl Iterator<Item = Vec2> {
    (0..2 * points).map(move |index| {
        let radius = if index % 2 == 0 { outer } else { inner };
        radius * Vec2::from_angle(f32::from(index) * PI / f32::from(points))
    })
}

fn brightest(image: &RgbaImage) -> u8 {
    pixels(image).map(|(_, _, color)| color.g).max().unwrap()
}

#[test]
fn edges_on_whole_pixels_are_crisp() {
    let inside = Rect::new(34.0, 44.0, 60.0, 40.0);
    let shapes = [
        Shape::rect(60.0, 40.0).position(MIDDLE),
        Shape::rect(4.0, 600.0).position(MIDDLE).scale_xy(10.0, -0.1).rotation(90.0),
        Shape::polygon(inside.corners()).into_blueprint(),
        Shape::line((34.0, 64.0), (94.0, 64.0)).stroke(40.0, Color::WHITE).into_blueprint(),
    ];
    for shape in shapes {
        check_drawn(shape, |image| {
            assert_picture(image, 1, |at| Some(grey(inside.contains(at).into())))
        });
    }
}

#[test]
fn a_one_pixel_border_is_crisp() {
    let (outer, inner) = (Rect::new(10.0, 10.0, 41.0, 21.0), Rect::new(11.0, 11.0, 39.0, 19.0));
    check_drawn(
        Shape::rect(40.0, 20.0).fill(Color::BLUE).stroke(1.0, Color::RED).at(30.5, 20.5),
        |image| {
            assert_picture(image, 2, |at| match (outer.contains(at), inner.contains(at)) {
                (_, true) => Some(Color::BLUE),
                (true, _) => Some(Color::RED),
                _ => Some(Color::BLACK),
            });
        },
    );
}

#[test]
fn a_circle_is_round_with_a_one_pixel_edge_at_any_zoom() {
    let (mut tree, circle) = tree_with(Shape::circle(50.0).rotation(17.0));
    on_each_backend(|renderer| {
        for zoom in [0.1, 1.0, 0.37, 7.0, 100.0, 0.9] {
            let radius = 50.0 * zoom;
            let center = MIDDLE - vec2(0.6, 0.8) * (radius - 20.0_f32).max(0.0);
            (tree[circle].scale, tree[circle].position) = (Vec2::splat(zoom), center);
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_picture(&image, 30, |at| Some(grey(radius + 0.5 - at.distance(center))));
        }
    });
}

#[test]
fn the_edge_is_a_screen_pixel_wide_under_a_scale_factor_and_a_camera() {
    let mut tree = Tree::with_view(View::new((SIDE, SIDE), 2.0));
    tree.add(tree.root(), Shape::circle(8.0).at(32.0, 32.0));
    tree.camera_mut().zoom = 3.0;
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert_picture(&image, 30, |at| Some(grey(48.5 - at.distance(MIDDLE))));
    });
}

#[test]
fn hairlines_fade_in_proportion_and_have_no_gaps() {
    let (mut tree, line) = tree_with(Group);
    on_each_backend(|renderer| {
        for width in [0.05, 0.25, 0.6, 1.0, 1.7] {
            tree.set_shape(
                line,
                Shape::line((-20.0, 30.0), (150.0, 47.0)).stroke(width, Color::WHITE),
            );
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            for x in 0..SIDE {
                let column: f32 = (0..SIDE).map(|y| f32::from(pixel(&image, x, y).g) / 255.0).sum();
                assert!((column - width).abs() < 0.03, "column {x} holds {column}, not {width}");
            }
        }
    });
}

#[test]
fn slivers_and_specks_fade_too() {
    for (shape, area) in [
        (Shape::rect(100.0, 0.2), 20.0),
        (Shape::circle(40.0).stroke(0.3, Color::WHITE), 75.4),
        (Shape::rect(0.5, 0.5), 0.25),
    ] {
        check_drawn(shape.at(64.3, 64.1), |image| {
            assert!(
                (light(image) - area).abs() < 0.03 * area + 0.15,
                "{} is not {area}",
                light(image)
            );
        });
    }
}

#[test]
fn a_translucent_shape_is_nowhere_blended_twice() {
    let zigzag =
        [(-50.0, -40.0), (50.0, 40.0), (50.0, -40.0), (-50.0, 40.0), (-45.0, -20.0), (-40.0, 50.0)];
    let shapes = [
        Shape::polyline(zigzag)
            .stroke(14.0, Color::WHITE)
            .join(LineJoin::Round)
            .cap(LineCap::Round),
        Shape::polyline(zigzag).stroke(9.0, Color::WHITE),
        Shape::polygon(star(9, 25.0, 60.0)),
        Shape::polygon(star(5, 25.0, 50.0)).fill(Color::WHITE).stroke(8.0, Color::WHITE),
        Shape::ellipse(110.0, 50.0).fill(Color::WHITE).stroke(7.0, Color::WHITE),
        Shape::path(ShapePath::new().circle((-15.0, 0.0), 40.0).circle((15.0, 0.0), 40.0))
            .fill_rule(FillRule::NonZero),
    ];
    let (mut tree, node) =
        tree_with(Shape::circle(0.0).position(MIDDLE).rotation(11.0).opacity(0.5));
    on_each_backend(|renderer| {
        for shape in &shapes {
            tree.set_shape(node, shape.clone());
            for scale in [1.0, 0.83, 0.55] {
                tree[node].scale = Vec2::splat(scale);
                let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
                assert!(brightest(&image) <= 130, "{} in {shape:?}", brightest(&image));
                let is_hit = |at| tree.hits(node, WorldPoint::from_vec2(at));
                // At a sharp notch the fringe reaches two pixels in.
                let is_well_inside =
                    |at| is_hit(at) && star(12, 3.5, 3.5).all(|step| is_hit(at + step));
                assert_picture(&image, 2, |at| is_well_inside(at).then_some(Color::GRAY));
            }
        }
    });
}

#[test]
fn no_background_shows_between_a_fill_and_its_stroke() {
    let badge = Shape::rounded_rect(90.0, 60.0, 20.0).fill(Color::RED).stroke(6.0, Color::BLUE);
    check_drawn(badge.position(MIDDLE).rotation(20.0), |image| {
        let mixed = pixels(image).map(|(_, _, color)| color).filter(|color| color.r > 0);
        let sums: Vec<_> = mixed.map(|color| u16::from(color.r) + u16::from(color.b)).collect();
        assert!(sums.len() > 4000 && sums.iter().all(|sum| sum.abs_diff(255) <= 2));
    });
}

#[test]
fn a_part_inside_another_is_a_hole_unless_the_rule_says_otherwise() {
    let rings = Shape::path(ShapePath::new().circle(MIDDLE, 50.0).circle(MIDDLE, 20.0));
    check_drawn(rings.clone(), |image| {
        assert_picture(image, 30, |at| Some(grey(15.5 - (at.distance(MIDDLE) - 35.0).abs())));
    });
    check_drawn(rings.fill_rule(FillRule::NonZero), |image| {
        assert_pixels(image, &[(64, 64, Color::WHITE)])
    });
}

#[test]
fn curves_and_arcs_enclose_what_they_should() {
    let parabola =
        ShapePath::new().move_to((10.0, 10.0)).quadratic_to((55.0, 130.0), (100.0, 10.0));
    let wedge = ShapePath::new().move_to(MIDDLE).arc(MIDDLE, 60.0, 0.0, 90.0);
    for (path, area, inside) in [(parabola, 3600.0, (55, 68)), (wedge, 900.0 * PI, (90, 40))] {
        check_drawn(Shape::path(path.close()), |image| {
            assert!((light(image) / area - 1.0).abs() < 0.005, "{} is not {area}", light(image));
            assert_pixels(image, &[(inside.0, inside.1, Color::WHITE)]);
        });
    }
}

#[test]
fn caps_and_joins_add_their_own_area() {
    let corner =
        Shape::polyline([(30.0, 30.0), (90.0, 30.0), (90.0, 90.0)]).stroke(20.0, Color::WHITE);
    let styles = [
        (LineJoin::Miter, LineCap::Butt, 2400.0),
        (LineJoin::Bevel, LineCap::Square, 2750.0),
        (LineJoin::Round, LineCap::Round, 2300.0 + 125.0 * PI),
    ];
    for (join, cap, area) in styles {
        check_drawn(corner.clone().join(join).cap(cap), |image| {
            assert!((light(image) - area).abs() < 7.0, "{} is not {area}", light(image));
        });
    }
}

#[test]
fn a_linear_gradient_passes_through_each_stop() {
    let stops = [(0.75, Color::BLUE), (0.25, Color::RED), (0.5, Color::GREEN)];
    let fill = Gradient::linear((0.0, 0.0), (0.0, 1.0), stops);
    check_drawn(Shape::rect(128.0, 128.0).fill(fill).position(MIDDLE), |image| {
        assert_picture(image, 3, |at| match (at.y / 32.0 - 2.0).clamp(-1.0, 1.0) {
            t @ ..0.0 => Some(Color::GREEN.lerp(Color::RED, -t)),
            t => Some(Color::GREEN.lerp(Color::BLUE, t)),
        });
    });
}

#[test]
fn a_radial_gradient_fades_to_transparent_without_darkening() {
    let glow = Gradient::radial((0.25, 0.5), 0.5, [(0.0, Color::WHITE), (1.0, Color::TRANSPARENT)]);
    check_drawn(Shape::rect(128.0, 128.0).fill(glow).position(MIDDLE), |image| {
        assert_picture(image, 2, |at| Some(grey(1.0 - at.distance(vec2(32.0, 64.0)) / 64.0)));
    });
}

#[test]
fn a_level_line_takes_a_gradient() {
    let line = Shape::line((0.0, 64.0), (128.0, 64.0));
    check_drawn(line.stroke(128.0, Gradient::horizontal(Color::BLACK, Color::WHITE)), |image| {
        assert_picture(image, 2, |at| Some(grey(at.x / 128.0)));
    });
}

#[test]
fn degenerate_shapes_draw_nothing_and_spoil_nothing() {
    let (nan, none) = (f32::NAN, [Vec2::ZERO; 0]);
    let shapes = [
        Shape::circle(0.0).stroke(5.0, Color::WHITE),
        Shape::circle(-4.0),
        Shape::circle(nan),
        Shape::circle(9.0).stroke(nan, Color::WHITE),
        Shape::circle(9.0).stroke(f32::INFINITY, Color::WHITE),
        Shape::circle(9.0).fill(Gradient::linear(Vec2::NAN, Vec2::ZERO, [])),
        Shape::rect(f32::INFINITY, 5.0),
        Shape::rect(1e-30, 1e-30),
        Shape::polygon(none),
        Shape::polygon([(0.0, 0.0), (9.0, 9.0), (18.0, 18.0)]),
        Shape::polygon([(0.0, 0.0), (9.0, nan), (0.0, 9.0)]),
        Shape::polyline([(1.0, 1.0)]),
        Shape::line((1.0, 1.0), (1.0, 1.0)),
        Shape::line((-3e38, 0.0), (3e38, 0.0)),
        Shape::path(ShapePath::new().close().arc(Vec2::ZERO, nan, 0.0, 90.0)),
        Shape::path(ShapePath::new().arc(Vec2::ZERO, 9.0, 0.0, nan)),
    ];
    let (mut tree, good) = tree_with(Shape::rect(10.0, 10.0).at(10.0, 10.0));
    tree.add(tree.root(), Shape::circle(20.0).position(MIDDLE).scale_xy(0.0, 1.0));
    for shape in shapes {
        tree.add(tree.root(), shape.position(MIDDLE));
    }
    tree.end_frame(0.0);
    assert_eq!(tree.pick((10.0, 10.0)), Some(good.untyped()));
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
        assert!((light(&image) - 100.0).abs() < 0.2, "{}", light(&image));
    });
}

#[test]
fn scribbles_are_drawn_where_they_are_hit() {
    let mut rng = nucifera::Rng::new(5);
    let (mut tree, node) = tree_with(Shape::circle(0.0));
    on_each_backend(|renderer| {
        for round in 0..60_usize {
            // A coarse grid makes points coincide and edges overlap.
            let grain = [0.01, 16.0][round % 2];
            let mut point =
                || (vec2(rng.range(0.0..128.0), rng.range(0.0..128.0)) / grain).round() * grain;
            let shape = Shape::polygon((0..3 + round % 9).map(|_| point()));
            let join = [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel][round % 3];
            let width = [0.0, 0.5, 3.0, 11.0, 40.0][round % 5];
            tree.set_shape(node, shape.fill(Color::WHITE).stroke(width, Color::WHITE).join(join));
            let drawn = light(&renderer.draw_to_image(&tree, Color::BLACK).unwrap());
            let spots = (0..SIDE * SIDE).map(|at| vec2((at % SIDE) as f32, (at / SIDE) as f32));
            let hit = spots
                .filter(|&at| {
                    tree.hits(
                        node,
                        WorldPoint::from_vec2(at + rng.point_in(Rect::new(0.0, 0.0, 1.0, 1.0))),
                    )
                })
                .count() as f32;
            assert!(
                (drawn - hit).abs() < 60.0 + 0.03 * hit,
                "{drawn} drawn and {hit} hit: {:?}",
                tree.shape(node)
            );
        }
    });
}

#[test]
fn a_stroke_wider_than_its_curve_is_solid_however_far_it_is_zoomed() {
    let blot = Shape::path(ShapePath::new().circle(Vec2::ZERO, 10.0)).stroke(70.0, HALF_WHITE);
    for zoom in [3.0, 3000.0] {
        check_drawn(blot.clone().position(MIDDLE).scale(zoom), |image| {
            assert_picture(image, 2, |_| Some(Color::GRAY))
        });
    }
}
