use crate::support::*;
use nucifera::prelude::*;

#[test]
fn tapping_by_name_says_why_it_cannot() {
    let (mut game, [menu, play, shield]) = logged(|cx| {
        let menu = cx.tree.add(cx.tree.root(), Group.named("menu"));
        let play = cx.tree.add(menu, Group.at(300.0, 200.0).named("play"));
        cx.tree.add(play, square(50.0));
        let shield = cx.tree.add(cx.tree.root(), square(999.0).named("shield")).untyped();
        cx.on_tap(play, |log, _, _| log.note("play"));
        [menu, play, shield]
    });
    game.tap_named("play").unwrap();
    assert_eq!(drain(&mut game), ["play"]);
    let mut refusal = |name, edit: &dyn Fn(&mut Ctx<Log>)| {
        game.with(|_, cx| edit(cx));
        game.tap_named(name).unwrap_err().to_string()
    };
    assert_eq!(refusal("quit", &|_| {}), "cannot tap \"quit\": no node in the scene has that name");
    assert!(
        refusal("play", &|cx| _ = cx.on_press(shield, |_, _, _| {}))
            .ends_with("covered by \"shield\"")
    );
    assert!(refusal("play", &|cx| cx.tree.set_subtree_paused(menu, true)).ends_with("paused"));
    assert!(refusal("play", &|cx| cx.tree[play].position.x = -90.0).contains("out of view"));
    assert!(
        refusal("play", &|cx| cx.tree[menu].visible = false)
            .ends_with("its ancestor \"menu\" is hidden")
    );
    assert!(drain(&mut game).is_empty());
}

#[test]
fn running_until_a_condition_has_a_time_limit() {
    let (mut game, _) = logged(|cx| cx.after(cx.tree.root(), 0.5, |log, _| log.note("ring")));
    let has_rung = |game: &Harness| !game.scene::<Log>().0.is_empty();
    let message = game.run_until(0.25, has_rung).unwrap_err().to_string();
    assert!(message.contains(file!()) && message.contains("0.25 seconds"), "{message}");
    assert!((game.run_until(9.0, has_rung).unwrap() - 0.25).abs() < 1e-6);
}

#[test]
fn comparing_screenshots_writes_a_picture_of_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shots/menu.png");
    let (mut game, node) = logged(|cx| cx.tree.add(cx.tree.root(), square(10.0).at(50.0, 50.0)));
    assert!(game.compare_screenshot(&path, 0).unwrap_err().to_string().contains("no such picture"));
    game.save_screenshot(&path).unwrap();
    game.with(|_: &mut Log, cx| cx.tree[node].color.r = 250);
    game.compare_screenshot(&path, 5).unwrap();
    assert!(
        game.compare_screenshot(&path, 4).unwrap_err().to_string().contains("100 pixels differ")
    );
    let diff = Texture::load(folder.path().join("shots/menu.diff.png")).unwrap().image();
    assert!(pixel(&diff, 50, 50) == Color::RED && pixel(&diff, 0, 0) != Color::RED);
}
