//! Klondike, played by a solver that can only tap and drag.

#[path = "../../examples/solitaire/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use crate::picture;
use example::arcade::{BEST, Title};
use example::play::{Solitaire, Stage};
use example::rules::{Card, Klondike, Move, Pile};
use nucifera::prelude::*;

const PHONE: (u32, u32) = (390, 844);
const DESKTOP: (u32, u32) = (1280, 720);
/// Longer than a card takes to reach its place.
const SETTLE: f32 = 0.35;

/// Plays greedily, until every card is turned up or nothing more helps.
fn solve(mut game: Klondike) -> (Vec<Move>, bool) {
    let mut moves = Vec::new();
    while let Some(step) = game.hint().filter(|_| !game.is_as_good_as_won()) {
        assert!(game.allows(step) && moves.len() < 2000, "{step:?} in {game:?}");
        game.make(step);
        moves.push(step);
    }
    (moves, game.is_as_good_as_won())
}

fn dealt(seed: u64) -> Klondike {
    let mut game = Klondike::shuffled(&mut nucifera::Rng::new(seed));
    while game.deal_one() {}
    game
}

/// The seed, of the first few, that the solver wins or loses in the fewest moves.
fn quickest(is_won: bool) -> u64 {
    let outcomes = (0..40).map(|seed| (solve(dealt(seed)), seed));
    let such = outcomes.filter(|((_, won), _)| *won == is_won);
    such.min_by_key(|((moves, _), _)| moves.len()).unwrap().1
}

fn rules(game: &Harness) -> Klondike {
    game.scene::<Solitaire>().game.clone()
}

fn wait_for(game: &mut Harness, stage: Stage) {
    let is_there =
        |game: &Harness| game.is_scene::<Solitaire>() && game.scene::<Solitaire>().stage == stage;
    game.run_until(10.0, is_there).unwrap();
}

fn begin(game: &mut Harness, button: &str) {
    game.tap_named(button).unwrap();
    wait_for(game, Stage::Playing);
    game.advance(SETTLE);
}

fn started(seed: u64, (width, height): (u32, u32)) -> Harness {
    let app = example::app().seed(seed).size(width, height);
    let mut game = app.harness(Title::new::<Solitaire>).unwrap();
    begin(&mut game, "Play");
    assert_eq!(rules(&game), dealt(seed));
    game
}

fn node(game: &Harness, pile: Pile) -> Id {
    game.tree().find(&format!("{pile:?}")).unwrap()
}

/// A point near a card's top edge, which shows even when it is covered.
fn grip(game: &Harness, card: Card) -> WorldPoint {
    let tree = game.tree();
    tree.convert_to_world_space(tree.find(&card.to_string()).unwrap(), (30.0, 134.0))
}

/// Where a grip is once its card lies on a pile.
fn landing(game: &Harness, pile: Pile) -> WorldPoint {
    let empty = game.tree().convert_to_world_space(node(game, pile), (-20.0, 62.0));
    rules(game).cards(pile).last().map_or(empty, |&top| grip(game, top))
}

/// Taps on one move in two, where that would do, and otherwise drags.
fn make(game: &mut Harness, step: Move) {
    let mut expected = rules(game);
    match step {
        Move::Draw => game.tap(node(game, Pile::Stock)),
        Move::Put(card, _) if expected.moves().is_multiple_of(2) => game.tap(grip(game, card)),
        Move::Put(card, pile) => game.drag(grip(game, card), landing(game, pile)),
    }
    expected.make(step);
    game.step_by(SETTLE);
    assert_eq!(rules(game), expected, "after {step:?}");
}

fn assert_cards_lie_in_their_piles(game: &Harness) {
    let (tree, rules) = (game.tree(), rules(game));
    for card in Card::deck() {
        let id = tree.find(&card.to_string()).unwrap();
        assert_eq!(tree.parent(id), Some(node(game, rules.find(card).0)), "{card}");
        assert!((tree[id].scale - 1.0).length() < 1e-3 && tree[id].rotation.abs() < 1e-3, "{card}");
        let corners = tree.world_bounding_box(id).corners();
        assert!(corners.iter().all(|&at| tree.view().visible_rect().contains(at)), "{card}");
    }
}

/// Plays until the solver's next move is of several cards, and gives that move.
fn play_to_a_stack(game: &mut Harness, least_moves: u32) -> (Card, Pile) {
    loop {
        let rules = rules(game);
        match rules.hint().unwrap() {
            Move::Put(card, pile)
                if rules.moves() >= least_moves && rules.run_from(card).unwrap().len() > 1 =>
            {
                return (card, pile);
            }
            step => make(game, step),
        }
    }
}

#[test]
fn a_won_game_finishes_itself_saves_its_score_and_starts_again() {
    let seed = quickest(true);
    for window in [PHONE, DESKTOP] {
        let mut game = started(seed, window);
        solve(dealt(seed)).0.into_iter().for_each(|step| make(&mut game, step));
        wait_for(&mut game, Stage::Celebrating);
        let won = rules(&game);
        assert!(Card::deck().all(|card| won.find(card).0 == Pile::Foundation(card.suit)));
        assert!(game.saved().get_or(BEST, 0) > won.score(), "the window may be closed now");
        game.run_until(10.0, |game| game.scene_count() == 2).unwrap();
        assert!(game.take_played().iter().any(|sound| sound.ends_with("win.wav")));
        let tree = game.tree();
        assert_eq!(tree.text(tree.find("best").unwrap()), "New best!");

        begin(&mut game, "Play again");
        assert_eq!((game.scene_count(), rules(&game).moves()), (1, 0));
        assert_ne!(rules(&game), dealt(seed));
    }
}

#[test]
fn a_game_with_no_useful_move_can_be_given_up() {
    let seed = quickest(false);
    let mut game = started(seed, PHONE);
    assert!(game.tap_named("Give up").is_err());
    solve(dealt(seed)).0.into_iter().for_each(|step| make(&mut game, step));
    let score = rules(&game).score();
    game.tap_named("Give up").unwrap();
    game.step();
    assert_eq!(game.saved().get(BEST).unwrap(), Some(score));
    begin(&mut game, "Play again");
}

#[test]
fn undo_goes_back_through_every_move_to_the_deal() {
    let seed = quickest(true);
    let mut game = started(seed, DESKTOP);
    play_to_a_stack(&mut game, 20);
    (0..rules(&game).moves()).for_each(|_| game.tap_named("Undo").unwrap());
    game.press_key(Key::Z);
    game.advance(SETTLE);
    assert_eq!(rules(&game), dealt(seed));
    assert_cards_lie_in_their_piles(&game);
}

#[test]
fn quick_taps_on_the_stock_only_draw_and_then_turn_the_waste_over() {
    let mut game = started(0, PHONE);
    (0..25).for_each(|_| game.tap(node(&game, Pile::Stock)));
    assert_eq!(rules(&game).cards(Pile::Stock), dealt(0).cards(Pile::Stock));
    assert_eq!(rules(&game).moves(), 25);
}

#[test]
fn a_held_stack_goes_back_after_a_wrong_drop_a_second_finger_a_resize_and_a_pause() {
    let mut game = started(quickest(true), DESKTOP);
    let (card, pile) = play_to_a_stack(&mut game, 0);
    let before = rules(&game);
    game.drag(grip(&game, card), node(&game, Pile::Waste));
    game.advance(SETTLE);

    game.touch(1, Phase::Began, grip(&game, card));
    game.touch(1, Phase::Moved, landing(&game, pile));
    for phase in [Phase::Began, Phase::Ended] {
        game.touch(2, phase, node(&game, Pile::Stock));
    }
    game.press_key(Key::Z);
    for (width, height) in [(0, 0), PHONE] {
        game.resize(width, height);
    }
    game.set_focus(false);
    assert_eq!(game.scene_count(), 2);
    game.set_focus(true);
    begin(&mut game, "Resume");
    assert_eq!(rules(&game), before);
    assert_cards_lie_in_their_piles(&game);
    make(&mut game, Move::Put(card, pile));
}

#[test]
fn the_clock_stands_still_while_paused() {
    let mut game = started(0, PHONE);
    game.press_key(Key::Space);
    game.advance(2.2);
    game.tap_named("Pause").unwrap();
    game.advance(3.0);
    begin(&mut game, "Resume");
    assert_eq!(game.tree().text(game.tree().find("TIME").unwrap()), "0:02");
}

#[test]
fn the_keys_alone_choose_and_play_a_card() {
    let mut game = started(quickest(true), DESKTOP);
    while rules(&game).hint() == Some(Move::Draw) {
        game.press_key(Key::Space);
    }
    let before = rules(&game);
    [Key::Right, Key::Left, Key::Enter].into_iter().for_each(|key| game.press_key(key));
    assert_eq!(rules(&game).moves(), before.moves() + 1);
    assert_eq!(rules(&game).cards(Pile::Stock), before.cards(Pile::Stock));
}

#[test]
fn a_held_card_is_drawn_over_the_pile_that_it_would_join() {
    let mut game = started(quickest(true), DESKTOP);
    let (card, pile) = play_to_a_stack(&mut game, 0);
    let over = landing(&game, pile);
    game.press(grip(&game, card));
    game.move_mouse(over);
    let tree = game.tree();
    let part = tree.hits_on_screen(tree.world_to_screen(over))[0].node;
    assert_eq!(*tree.data(tree.nearest_with_data::<Card>(part).unwrap()), card);
}

#[test]
fn a_picture_of_a_stack_in_mid_drag() {
    let mut game = started(quickest(true), (800, 450));
    let (card, pile) = play_to_a_stack(&mut game, 25);
    let (from, to) = (grip(&game, card), landing(&game, pile) + vec2(26.0, -46.0));
    game.press(from);
    (1..=12).for_each(|step| game.move_mouse(from + (to - from) * step as f32 / 12.0));
    picture::take(&mut game, "solitaire");
}

#[cfg(debug_assertions)]
#[test]
fn a_picture_of_the_inspector_with_a_card_picked() {
    let mut game = started(quickest(true), (960, 600));
    play_to_a_stack(&mut game, 25);
    game.press_key(Key::F12);
    game.advance(2.0);
    let ui = game.inspector().unwrap();
    let pick = ui.world_bounding_box(ui.find("Pick").unwrap()).center();
    game.tap(ui.view().convert_to_ui(pick));
    game.tap(ScreenPoint::new(290.0, 270.0));
    game.draw().unwrap();
    game.advance(1.0);
    picture::take(&mut game, "inspector");
}
