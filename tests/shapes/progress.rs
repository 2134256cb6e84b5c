use super::support::{logged, panic_message, texture};
use super::*;

fn white() -> Texture {
    texture(128, 128, |_, _| Color::WHITE)
}

#[test]
fn a_bar_uncovers_its_picture_from_its_midpoint() {
    let bar = |direction| ProgressSprite::bar(quarters(64), direction);
    let cases = [
        (bar(BarDirection::Right), Rect::new(0.0, 0.0, 96.0, 128.0)),
        (bar(BarDirection::Left), Rect::new(32.0, 0.0, 96.0, 128.0)),
        (bar(BarDirection::Up), Rect::new(0.0, 0.0, 128.0, 96.0)),
        (bar(BarDirection::Down), Rect::new(0.0, 32.0, 128.0, 96.0)),
        (bar(BarDirection::Right).midpoint(0.5, 0.5), Rect::new(16.0, 0.0, 96.0, 128.0)),
        (
            bar(BarDirection::Up).midpoint(0.5, 0.9).change_rate(1.0, 0.5),
            Rect::new(16.0, 16.0, 96.0, 112.0),
        ),
    ];
    for (bar, shown) in cases {
        for bar in [bar.clone(), bar.reversed()] {
            let is_reversed = bar.is_reversed;
            check_drawn(bar.progress(0.75).at(64.0, 64.0), |image| {
                let whole = quarters(64).image();
                assert_picture(image, 1, |at| match shown.contains(at) != is_reversed {
                    true => Some(pixel(&whole, at.x as u32, at.y as u32)),
                    false => Some(Color::BLACK),
                });
            });
        }
    }
}

#[test]
fn a_dial_sweeps_from_twelve_and_is_hit_where_it_has_swept() {
    let dials = [
        (ProgressSprite::radial(white()), 1.0),
        (ProgressSprite::radial(white()).midpoint(0.25, 0.75).reversed(), -1.0),
    ];
    for (dial, turn) in dials {
        let center = dial.midpoint * 128.0;
        let (mut tree, id) = tree_with(dial.at(64.0, 64.0).hit_area(HitArea::OpaquePixels));
        on_each_backend(|renderer| {
            for progress in [0.0, 0.03, 0.25, 0.37, 0.499, 0.5, 0.626, 0.8, 0.99, 1.0] {
                tree.set_progress(id, progress);
                let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
                assert_picture(&image, 3, |at| {
                    let arm = at - center;
                    let angle = (arm.x * turn).atan2(arm.y).rem_euclid(std::f32::consts::TAU);
                    let behind_hand = (progress * std::f32::consts::TAU - angle).clamp(-1.0, 1.0);
                    assert_eq!(
                        tree.hits(id, (at.x, at.y)),
                        behind_hand > 0.0,
                        "{at} at {progress}"
                    );
                    (arm.length() > 1.5).then(|| grey(0.5 + behind_hand.sin() * arm.length()))
                });
            }
        });
    }
}

#[test]
fn progress_stays_from_zero_to_one() {
    let (mut tree, bar) = tree_with(ProgressSprite::bar(white(), BarDirection::Right));
    for (given, kept) in [(0.4, 0.4), (7.0, 1.0), (-1.0, 0.0), (f32::NAN, 0.0)] {
        tree.set_progress(bar, given);
        assert_eq!(tree.progress(bar), Some(kept));
    }
    let root = tree.root();
    assert!(panic_message(|| tree.set_progress(root, 0.5)).ends_with("is not a ProgressSprite"));
}

#[test]
fn the_actions_fill_a_progress_sprite_and_leave_other_nodes_alone() {
    let (mut game, nodes) = logged(|cx| {
        let root = cx.tree.root();
        let nodes = [0.2, 0.9]
            .map(|start| cx.tree.add(root, ProgressSprite::radial(white()).progress(start)));
        cx.run(nodes[0], progress_to(2.0, 1.0));
        cx.run(nodes[1], progress_from_to(4.0, 0.0, 1.0).reversed());
        cx.run(root, progress_to(2.0, 1.0));
        nodes
    });
    game.step_by(1.0);
    assert_eq!(nodes.map(|node| game.tree().progress(node)), [Some(0.6), Some(0.75)]);
    assert_eq!(game.tree().progress(game.tree().root()), None);
}
