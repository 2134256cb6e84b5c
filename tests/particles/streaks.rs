use crate::support::{assert_color, assert_near, on_each_backend, pixel, texture};
use crate::tree_with;
use nucifera::prelude::*;

/// A streak whose parent has gone right from (0, 50) to (90, 50), at 40 units a second.
fn dragged(streak: impl Build<Kind = MotionStreak>, frames: u16) -> (Tree, Id<MotionStreak>) {
    let (mut tree, ship) = tree_with(Group.at(0.0, 50.0));
    let id = tree.add(ship, streak);
    tree.end_frame(0.0);
    for frame in 1..=frames {
        tree[ship].position.x = 90.0 * f32::from(frame) / f32::from(frames);
        tree.end_frame(2.25 / f32::from(frames));
    }
    (tree, id)
}

fn path(tree: &Tree, id: Id<MotionStreak>) -> Vec<Vec2> {
    tree.motion_streak(id).unwrap().path().collect()
}

#[test]
fn a_streak_is_as_long_as_its_fade_however_time_is_cut() {
    for frames in [1, 7, 200] {
        let (tree, id) = dragged(MotionStreak::new(1.0, 20.0), frames);
        let path = path(&tree, id);
        assert_near(path[0], (-40.0, 0.0), 0.01);
        assert_near(path[path.len() - 1], (0.0, 0.0), 0.01);
        assert!(path.len() <= 13, "{} corners", path.len());
    }
}

#[test]
fn a_streak_fades_towards_its_tail_in_its_nodes_colour() {
    let white = texture(1, 1, |_, _| Color::WHITE);
    on_each_backend(|renderer| {
        let plain = MotionStreak::new(2.0, 20.0);
        for (streak, is_wide) in [(plain.clone().textured(&white), true), (plain.tapered(), false)]
        {
            let (tree, _) = dragged(streak.color(Color::GREEN), 30);
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_color(pixel(&image, 50, 50), Color::rgb(0, 129, 0), 3);
            assert_eq!(pixel(&image, 50, 58) != Color::BLACK, is_wide);
            assert_eq!([pixel(&image, 50, 61), pixel(&image, 8, 50)], [Color::BLACK; 2]);
        }
    });
}

#[test]
fn a_streak_lasts_through_a_pause_and_goes_once_it_rests_or_is_detached() {
    let (mut tree, id) = dragged(MotionStreak::new(1.0, 20.0), 30);
    let before = path(&tree, id);
    tree.set_paused(id, true);
    tree.end_frame(5.0);
    assert_eq!(path(&tree, id), before);
    tree.set_paused(id, false);
    tree.end_frame(5.0);
    assert_eq!(path(&tree, id), []);
    tree[id].position.y += 30.0;
    tree.end_frame(0.1);
    assert_eq!(path(&tree, id), [vec2(0.0, -30.0), Vec2::ZERO]);
    tree.detach(id);
    tree.end_frame(0.1);
    assert_eq!(path(&tree, id), []);
}
