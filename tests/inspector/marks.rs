use crate::support::pixel;
use nucifera::prelude::*;

fn is_lit(game: &mut Harness, x: u32, y: u32) -> bool {
    pixel(&game.screenshot().unwrap(), x, y) != Color::BLACK
}

#[test]
fn a_line_follows_the_camera_lasts_one_frame_and_is_no_node() {
    let mut game = App::new("").size(100, 100).harness(|_| Ok(())).unwrap();
    game.with(|_: &mut (), cx| {
        cx.tree.camera_mut().zoom = 2.0;
        cx.after(cx.tree.root(), 0.0, |_, cx| {
            cx.debug.line((60.0, 40.0), (60.0, 60.0), Color::RED)
        });
    });
    game.step();
    let lit = [(70, 50), (70, 31), (70, 27), (73, 50)].map(|(x, y)| is_lit(&mut game, x, y));
    assert_eq!(lit, [true, true, false, false]);
    assert_eq!(
        (game.tree().descendants(game.tree().root()).len(), game.draw().unwrap().batches),
        (0, 0)
    );
    game.step();
    assert!(!is_lit(&mut game, 70, 50));
}

#[test]
fn what_a_fixed_step_marks_lasts_until_the_next_one() {
    let mut game = App::new("").size(100, 100).harness(|_| Ok(())).unwrap();
    let marking = game.with(|_: &mut (), cx| {
        cx.on_fixed_update(cx.tree.root(), |_, cx, _| {
            cx.debug.circle((50.0, 50.0), 20.0, Color::RED)
        })
    });
    game.step();
    game.with(|_: &mut (), cx| cx.cancel(marking));
    game.step_by(0.001);
    assert!(is_lit(&mut game, 69, 49));
    game.step();
    assert!(!is_lit(&mut game, 69, 49));
}

#[test]
fn text_is_written_at_its_point_and_in_the_corner() {
    let mut game = App::new("").size(200, 100).harness(|_| Ok(())).unwrap();
    game.with(|_: &mut (), cx| {
        cx.debug.text((150.0, 20.0), "here", Color::GREEN);
        cx.debug.print("note");
    });
    let image = game.screenshot().unwrap();
    let lit = image.enumerate_pixels().filter(|(.., it)| it[1] > 128);
    let (white, green): (Vec<_>, Vec<_>) = lit.partition(|(.., it)| it[0] > 128);
    assert!(!white.is_empty() && white.iter().all(|&(x, y, _)| x < 50 && y < 30));
    assert!(!green.is_empty() && green.iter().all(|&(x, y, _)| x.abs_diff(150) < 20 && y > 70));
}
