use crate::add_square;
use nucifera::Backend;
use nucifera::prelude::*;

#[derive(Default)]
struct Counter {
    updates: u32,
    taps: u32,
}

impl Scene for Counter {
    fn update(&mut self, _: &mut Ctx<Self>, _: f32) {
        self.updates += 1;
    }
}

fn counter(cx: &mut Ctx<Counter>) -> Result<Counter> {
    let root = cx.tree.root();
    let group = cx.tree.add(root, Group.named("group")).untyped();
    let hero = add_square(cx, group, "hero", 200.0);
    let shade = add_square(cx, root, "shade", 280.0);
    cx.tree.set_blend_mode(shade, BlendMode::Screen);
    cx.on_tap(hero, |_, _, _| {});
    cx.on_tap(shade, |_, _, _| {});
    cx.on_tap(root, |counter, _, _| counter.taps += 1);
    Ok(Counter::default())
}

fn opened(app: App) -> Harness {
    let mut game = app.harness(counter).unwrap();
    game.set_backend(Backend::Null);
    game.press_key(Key::F12);
    game
}

fn text(game: &Harness, name: &str) -> String {
    let ui = game.inspector().unwrap();
    ui.text(ui.find(name).unwrap()).to_owned()
}

fn middle_of(game: &Harness, node: Id) -> ScreenPoint {
    let ui = game.inspector().unwrap();
    ui.view().convert_to_ui(ui.world_bounding_box(node).center())
}

fn click(game: &mut Harness, name: &str) {
    game.tap(middle_of(game, game.inspector().unwrap().find(name).unwrap()));
}

/// The list's rows, from the top.
fn rows(game: &Harness) -> Vec<(String, Id)> {
    let ui = game.inspector().unwrap();
    let mut labels = ui.descendants(ui.find("list").unwrap());
    labels.retain(|&id| ui.label(id).is_some() && ui.is_shown(id));
    labels.sort_by_key(|&id| List::row_of(ui, id));
    labels.into_iter().map(|id| (ui.text(id).trim().to_owned(), id)).collect()
}

#[test]
fn f12_opens_and_closes_it_and_the_game_hears_only_presses_beside_it() {
    let mut game = opened(App::new(""));
    click(&mut game, "Nodes");
    assert_eq!(game.scene::<Counter>().taps, 0);
    game.tap((50.0, 50.0));
    assert_eq!(game.scene::<Counter>().taps, 1);
    click(&mut game, "Move");
    game.tap((50.0, 50.0));
    game.tap((750.0, 50.0));
    assert_eq!(game.scene::<Counter>().taps, 2);
    game.press_key(Key::F12);
    assert!(game.inspector().is_none());
}

#[test]
fn pausing_stops_the_game_and_a_step_plays_one_frame_with_the_input_that_waited() {
    let mut game = opened(App::new(""));
    click(&mut game, "Pause");
    let before = game.scene::<Counter>().updates;
    game.tap((50.0, 50.0));
    game.advance(0.1);
    assert_eq!((game.scene::<Counter>().updates, game.scene::<Counter>().taps), (before, 0));
    click(&mut game, "Step");
    game.advance(0.1);
    assert_eq!((game.scene::<Counter>().updates, game.scene::<Counter>().taps), (before + 1, 1));
    game.press_key(Key::F10);
    assert_eq!(game.scene::<Counter>().updates, before + 2);
    game.press_key(Key::F9);
    game.advance(0.1);
    assert!(game.scene::<Counter>().updates > before + 7);
}

#[test]
fn a_picked_node_is_listed_described_and_marked_at_any_scale() {
    let mut game = opened(App::new("").design_size(800.0, 600.0));
    game.resize(1600, 1200);
    click(&mut game, "Pick");
    game.tap((160.0, 280.0));
    assert_eq!(game.scene::<Counter>().taps, 0);
    assert_eq!(text(&game, "title"), "ColorRect \"hero\"");
    assert!(
        text(&game, "properties").starts_with("200, 300\n0.5, 0.5\n100, 100\n150, 250\n250, 350")
    );
    assert_eq!(text(&game, "pointer"), "320, 640\n160, 280\n160, 280\n10, 30");
    let anchor = middle_of(&game, game.inspector().unwrap().find("anchor").unwrap());
    assert_eq!(anchor.to_vec2(), vec2(400.0, 600.0));
    let listed = Vec::from_iter(rows(&game).into_iter().skip(1).map(|row| row.0));
    assert_eq!(listed, ["– Group \"group\"", "·  ColorRect \"hero\"", "·  ColorRect \"shade\""]);

    game.tap((240.0, 300.0));
    assert_eq!(text(&game, "verdict"), "The last press misses: it is covered by \"shade\".");
    game.tap((200.0, 300.0));
    assert_eq!(text(&game, "verdict"), "The last press reaches it.");

    game.with(|_: &mut Counter, cx| _ = cx.replace(counter));
    game.step();
    assert_eq!(text(&game, "title"), "");
}

#[test]
fn the_draw_calls_are_the_games_own_and_lead_to_their_nodes() {
    let mut game = opened(App::new(""));
    click(&mut game, "Draw calls");
    game.step();
    assert_eq!(game.draw().unwrap().batches, 2);
    game.advance(0.3);
    let rows = rows(&game);
    assert_eq!(rows[1].0, "2. another blend mode, at ColorRect \"shade\"");
    game.tap(middle_of(&game, rows[1].1));
    assert_eq!(text(&game, "title"), "ColorRect \"shade\"");
}

#[test]
fn a_recording_holds_only_what_the_game_was_given() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.replay");
    let mut game = opened(App::new("").record(&path));
    click(&mut game, "Pause");
    game.tap((50.0, 50.0));
    click(&mut game, "Step");
    game.press_key(Key::F12);
    let counts = |game: &Harness| (game.scene::<Counter>().updates, game.scene::<Counter>().taps);
    let played = counts(&game);
    drop(game);
    assert_eq!(counts(&Harness::replay(&path, counter).unwrap()), played);
}
