use crate::art;
use crate::support::assert_near;
use nucifera::Rng;
use nucifera::map::{Moved, Orientation, Outline};
use nucifera::prelude::*;

const SIZE: Vec2 = vec2(10.0, 14.0);

/// Cells of 16. `#` is solid, `-` a one-way platform and `,` air. `/` and `\` are slopes, `a` and `b`
/// the halves of a gentle one, `!` a steep one, and `7` a sloping ceiling. `_` is half a unit low.
fn level(rows: &[&str]) -> TileLayer {
    let points = vec![Vec2::ZERO, vec2(0.0, 15.5), vec2(16.0, 15.5), vec2(16.0, 0.0)];
    let steep = vec![vec2(10.0, 0.0), vec2(16.0, 0.0), vec2(16.0, 16.0)];
    let shaped = |points| Collision::Outlines(vec![Outline { points, ..Outline::default() }]);
    let tileset = Tileset::collection(vec![art("w").with_density(1.0 / 16.0); 8])
        .with_collision(1, Collision::OneWay)
        .with_collision(2, Collision::None)
        .with_collision(3, Collision::Slope { left: 0.0, right: 1.0 })
        .with_collision(4, Collision::Slope { left: 0.0, right: 0.5 })
        .with_collision(5, Collision::Slope { left: 0.5, right: 1.0 })
        .with_collision(6, shaped(points))
        .with_collision(7, shaped(steep));
    let grid = TileGrid::new((rows[0].len() as u32, rows.len() as u32), (16.0, 16.0));
    let mut layer = TileLayer::new(grid, tileset);
    layer.fill(|cell| match rows[cell.y as usize].as_bytes()[cell.x as usize] as char {
        '\\' => Some(Tile::new(4).flipped_x()),
        '7' => Some(Tile::new(4).flipped_y()),
        letter => "#-,/ab_!".find(letter).map(|id| Tile::new(id as u32 + 1)),
    });
    layer
}

/// A box whose bottom-left corner is here.
fn at(x: f32, y: f32) -> Rect {
    Rect::new(x, y, SIZE.x, SIZE.y)
}

/// Which of the ground, a wall and the ceiling were met.
fn contacts(moved: &Moved) -> String {
    let all = [('g', moved.ground), ('w', moved.wall), ('c', moved.ceiling)];
    all.into_iter().filter_map(|(letter, contact)| contact.map(|_| letter)).collect()
}

/// Each frame's outcome, for a game that keeps only a position.
fn walk(layer: &TileLayer, mut rect: Rect, motion: Vec2, frames: usize) -> Vec<Moved> {
    let step = |_| {
        let moved = layer.move_box(rect, motion);
        rect = Rect::from_center(rect.center() + moved.motion, SIZE);
        moved
    };
    (0..frames).map(step).collect()
}

#[test]
fn a_box_stops_at_the_ground_a_wall_and_the_ceiling_and_says_which() {
    let room = level(&["#####", "#, ,#", "#   #", "#####"]);
    let cases = [
        ((0.0, -50.0), (30.0, 16.0), "g"),
        ((50.0, 0.0), (54.0, 20.0), "w"),
        ((-50.0, 2.0), (16.0, 22.0), "w"),
        ((3.0, 50.0), (33.0, 34.0), "c"),
        ((50.0, -50.0), (54.0, 16.0), "gw"),
        ((-50.0, 50.0), (16.0, 34.0), "wc"),
        ((1.0, 1.0), (31.0, 21.0), ""),
    ];
    for (motion, end, met) in cases {
        let moved = room.move_box(at(30.0, 20.0), motion);
        assert_near(moved.rect.min, end, 1e-4);
        assert_eq!(contacts(&moved), met, "{motion:?}");
    }
    let cornered = room.move_box(at(30.0, 20.0), (50.0, -50.0));
    let (ground, wall) = (cornered.ground.unwrap(), cornered.wall.unwrap());
    assert_eq!((ground.cell, ground.normal, wall.normal), (ivec2(3, 3), Vec2::Y, Vec2::NEG_X));
    assert_eq!(
        [vec2(5.0, -5.0), vec2(-5.0, 5.0)].map(|speed| cornered.stop(speed)),
        [Vec2::ZERO, vec2(-5.0, 5.0)]
    );
    assert_eq!(contacts(&room.move_box(at(30.0, 16.0), Vec2::ZERO)), "g");
}

#[test]
fn no_speed_takes_a_box_or_a_point_through_a_tile() {
    let room = level(&["#####", "#   #", "#   #", "#---#"]);
    for speed in [17.0, 1e3, 1e6, 1e9] {
        for size in [SIZE, Vec2::ZERO] {
            for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE] {
                let moved = room.move_box(Rect::from_center(vec2(32.0, 32.0), size), way * speed);
                assert!(
                    Rect::new(15.9, 15.9, 48.2, 32.2).contains(moved.rect.center()),
                    "{way} {speed} {moved:?}"
                );
            }
        }
    }
}

#[test]
fn seams_in_floors_walls_and_ceilings_catch_nothing() {
    let room = level(&["########", "#      #", "#      #", "#      #", "#      #", "##_#_###"]);
    for speed in [0.001, 0.5, 1.0, 2.0, 3.7, 6.0] {
        let frames = ((40.0 / speed) as usize).min(80);
        for (start, motion, met) in [
            (at(21.99, 16.0), vec2(speed, -3.0), "g"),
            (at(96.0, 16.0), vec2(-speed, -3.0), "g"),
            (at(22.0, 66.0), vec2(speed, 3.0), "c"),
            (at(16.0, 64.0), vec2(-3.0, -speed), "w"),
            (at(102.0, 18.0), vec2(3.0, speed), "w"),
        ] {
            let along = if met == "w" { Vec2::Y } else { Vec2::X };
            for moved in walk(&room, start, motion, frames) {
                assert_near(moved.motion * along, motion * along, 1e-4);
                assert_eq!(contacts(&moved), met, "{motion} {moved:?}");
            }
        }
    }
}

#[test]
fn a_box_walks_over_hills_at_a_steady_speed_and_never_leaves_the_ground() {
    let hills = level(&[r"   /\    /#\  ", r"  /##\ab####\ ", r"##############"]);
    for (speed, gravity) in [(0.37, 0.1), (1.0, 0.0), (2.0, 1.0), (5.3, 8.0), (30.0, 0.3)] {
        for (start, way) in [(2.0, 1.0), (213.0, -1.0)] {
            let frames = walk(
                &hills,
                at(start, 16.0),
                vec2(way * speed, -gravity),
                (210.0 / speed) as usize,
            );
            for moved in &frames {
                assert_eq!(contacts(moved), "g", "{speed} {moved:?}");
                assert!((moved.motion.x - way * speed).abs() < 0.01, "{speed} {moved:?}");
                assert!(
                    moved.motion.y.abs() < speed + 0.01 && !hills.is_blocked(moved.rect),
                    "{speed} {moved:?}"
                );
            }
            assert!(frames.iter().any(|moved| moved.rect.min.y > 40.0));
        }
    }
}

#[test]
fn a_box_rests_on_a_slope_can_jump_off_it_and_falls_off_a_ledge() {
    let hill = level(&[" /#  ", "###  "]);
    let resting = walk(&hill, at(14.0, 30.0), vec2(0.0, -3.0), 10)[9];
    assert_near(resting.rect.min, (14.0, 24.0), 1e-3);
    assert_near(resting.ground.unwrap().normal, vec2(-1.0, 1.0).normalize(), 1e-5);
    assert_eq!(contacts(&hill.move_box(resting.rect, (1.0, 5.0))), "");
    let off = hill.move_box(at(46.0, 32.0), (4.0, 0.0));
    assert_eq!((off.rect, off.ground), (at(50.0, 32.0), None));
}

#[test]
fn a_steep_slope_is_a_wall_that_a_box_slides_down() {
    let cliff = level(&["  !#", "####"]);
    let stopped = walk(&cliff, at(20.0, 16.0), vec2(3.0, -1.0), 20)[19];
    assert_near(stopped.rect.min, (32.0, 16.0), 1e-3);
    assert_eq!(contacts(&stopped), "gw");
    assert_near(walk(&cliff, at(36.0, 30.0), vec2(1.0, -2.0), 10)[9].rect.min, (32.0, 16.0), 1e-3);
}

#[test]
fn a_box_is_not_squeezed_into_a_wedge() {
    let wedge = level(&["  7#", "####"]);
    let stopped = walk(&wedge, at(10.0, 16.0), vec2(3.0, -1.0), 20)[19];
    assert_near(stopped.rect.min, (24.0, 16.0), 0.01);
    assert_eq!(stopped.stop(vec2(5.0, -5.0)), Vec2::ZERO);
}

#[test]
fn a_one_way_platform_stops_only_what_comes_down_on_it() {
    let shelf = level(&[" -- ", "    "]);
    assert_eq!(shelf.move_box(at(20.0, 0.0), (0.0, 40.0)).motion, vec2(0.0, 40.0));
    assert_eq!(shelf.move_box(at(0.0, 20.0), (60.0, 0.0)).motion, vec2(60.0, 0.0));
    assert_eq!(shelf.move_box(at(20.0, 31.0), (0.0, -5.0)).motion, vec2(0.0, -5.0));
    let landed = shelf.move_box(at(20.0, 40.0), (8.0, -500.0));
    assert!(landed.rect == at(28.0, 32.0) && landed.ground.unwrap().is_one_way, "{landed:?}");
    let dropping = MoveRules { drops_through: true, ..MoveRules::PLATFORMER };
    assert_eq!(dropping.move_box(&[&shelf], landed.rect, (0.0, -1.0)).rect, at(28.0, 31.0));
}

#[test]
fn a_box_that_starts_a_little_inside_is_pushed_out() {
    let room = level(&["#  ", "###"]);
    assert!(room.is_blocked(at(20.0, 13.0)) && room.is_blocked(Rect::new(4.0, 4.0, 2.0, 2.0)));
    assert_near(room.move_box(at(20.0, 13.0), (0.0, -1.0)).rect.min, (20.0, 16.0), 1e-4);
    assert_near(room.move_box(at(14.0, 16.0), Vec2::ZERO).rect.min, (16.0, 16.0), 1e-4);
    assert_eq!(room.move_box(at(20.0, 16.0), Vec2::NAN).rect, at(20.0, 16.0));
    assert_eq!(
        room.move_box(Rect { min: Vec2::NAN, max: Vec2::ONE }, Vec2::ONE).motion,
        Vec2::ZERO
    );
}

#[test]
fn seen_from_above_a_box_slides_along_diamonds_and_meets_every_layer() {
    let grid = TileGrid::new((8, 8), (32.0, 16.0)).oriented(Orientation::Isometric);
    let empty = TileLayer::new(grid, Tileset::collection([art("w")]));
    let mut wall = empty.clone();
    wall.fill(|cell| (cell.y == 4).then_some(Tile::new(1)));
    let start = Rect::from_center(grid.center_of((1, 3)), Vec2::splat(4.0));
    let moved = MoveRules::TOP_DOWN.move_box(&[&empty, &wall], start, (0.0, -60.0));
    assert_eq!((grid.cell_at(moved.rect.center()), moved.ground.unwrap().layer), (ivec2(3, 3), 1));
}

#[test]
fn far_from_the_origin_a_box_still_walks_up_slopes_and_over_seams() {
    let near = level(&["      /####", "###########"]);
    let mut far = TileLayer::new(*near.grid(), near.tilesets().clone());
    near.tiles().for_each(|(cell, tile)| _ = far.set(cell + ivec2(20_000, -20_000), tile));
    let frames = walk(&far, at(320_000.0, 320_016.0), vec2(1.3, -0.7), 110);
    assert!(
        frames.iter().all(|moved| contacts(moved) == "g" && (moved.motion.x - 1.3).abs() < 0.05)
    );
    assert!((frames[109].rect.min.y - 320_032.0).abs() < 0.05);
}

#[test]
fn random_moves_in_random_caves_never_end_inside_a_tile() {
    let mut rng = Rng::new(3);
    for _ in 0..40 {
        let mut row = || {
            format!(
                "#{}#",
                (0..6)
                    .map(|_| *rng.choose(br"         #-/\ab7!_").unwrap() as char)
                    .collect::<String>()
            )
        };
        let cave = level(&["########", "#      #", &row(), &row(), &row(), &row(), "########"]);
        let mut rect = at(40.0, 81.0);
        for _ in 0..100 {
            let rules = if rng.chance(0.8) { MoveRules::PLATFORMER } else { MoveRules::TOP_DOWN };
            let motion = rng.direction() * rng.range(0.0..4.5).exp2();
            let motion = if rng.chance(0.5) { motion.round() } else { motion };
            let moved = rules.move_box(&[&cave], rect, motion);
            let shrunk = Rect::from_center(moved.rect.center(), SIZE - 0.05);
            assert!(!cave.is_blocked(shrunk), "{rect:?} by {motion}: {moved:?}");
            assert!(
                moved.motion.length() <= 2.5 * motion.length() + 1.1,
                "{rect:?} by {motion}: {moved:?}"
            );
            rect = Rect::from_center(moved.rect.center(), SIZE);
        }
    }
}
