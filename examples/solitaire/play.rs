//! The scene: a game from its deal to its end.

use super::arcade::{self, Game, Outcome};
use super::board::Board;
use super::card::{Art, GOLD};
use super::controls::Controls;
use super::hud::{Hud, clock};
use super::rules::{Card, Klondike, Move, Pile};
use super::{celebration, scenery};
use nucifera::prelude::*;

/// The time between cards that move by themselves.
const DEAL_SECONDS: f32 = 0.05;
const FINISH_SECONDS: f32 = 0.09;
/// A win is worth this much more, less one for each second that it took.
const TIME_BONUS: u32 = 1000;
/// The semitones by which a foundation's chime rises from ace to king.
const SCALE: [f32; 13] = [-7., -5., -3., -2., 0., 2., 4., 5., 7., 9., 10., 12., 17.];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Dealing,
    Playing,
    Finishing,
    Celebrating,
}

struct Sounds {
    flip: Sound,
    place: Sound,
    shuffle: Sound,
    refuse: Sound,
    home: Sound,
    win: Sound,
}

pub struct Solitaire {
    pub game: Klondike,
    pub stage: Stage,
    pub(super) board: Board,
    pub(super) controls: Controls,
    /// The game as it was before each move.
    history: Vec<Klondike>,
    seconds: f32,
    screen: Id,
    hud: Hud,
    sounds: Sounds,
}

impl Game for Solitaire {
    const NAME: &str = "Solitaire";
    const HELP: &str = "Build each suit from ace to king.\nDrag a card, or tap it to play it.";
    const BASE: Color = Color::hex(0x0d3a2f);
    const ACCENT: Color = GOLD;

    fn start(cx: &mut Ctx<Self>) -> Result<Self> {
        scenery::add_felt(cx)?;
        let (screen, art) = (arcade::add_screen(cx), Art::load(cx)?);
        arcade::add_pause(cx, screen);
        let hud = Hud::new(&mut cx.tree, screen);
        cx.on_click(hud.undo, Self::undo);
        cx.on_click(hud.hint, Self::show_hint);
        cx.on_click(hud.give_up, Self::show_hint);
        let board = Board::new(&mut cx.tree, screen, &art);
        let controls = Controls::listen(cx, board.node);

        let mut sound = |name| cx.assets.sound(format!("solitaire/{name}.wav"));
        let sounds = Sounds {
            flip: sound("flip")?,
            place: sound("place")?,
            shuffle: sound("shuffle")?,
            refuse: sound("refuse")?,
            home: sound("home")?,
            win: sound("win")?,
        };
        cx.audio.play(&sounds.shuffle);
        cx.after(screen, 0.45, Self::deal);
        cx.on_resize(screen, Self::fit);

        let (game, stage, history) = (Klondike::shuffled(&mut cx.rng), Stage::Dealing, Vec::new());
        Ok(Self { game, stage, board, controls, history, seconds: 0.0, screen, hud, sounds })
    }

    fn decorate<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
        scenery::add_felt(cx)?;
        scenery::add_fan(cx, emblem)
    }
}

impl Scene for Solitaire {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        if self.stage == Stage::Playing && self.game.moves() > 0 {
            self.seconds += dt;
        }
        self.hud.show(&mut cx.tree, &self.game, self.seconds);
        self.sway_hand(cx, dt);
    }
}

impl Solitaire {
    fn fit(&mut self, cx: &mut Ctx<Self>, size: Vec2) {
        let room = self.hud.fit(&mut cx.tree, size);
        self.board.fit(&mut cx.tree, room);
        if self.stage != Stage::Celebrating {
            self.show(cx);
        }
    }

    /// Brings the table into line with the game.
    pub(super) fn show(&mut self, cx: &mut Ctx<Self>) {
        self.controls.chosen = None;
        self.board.clear_ring(&mut cx.tree);
        self.board.follow(cx, &self.game);
        let is_playing = self.stage == Stage::Playing;
        let is_stuck = is_playing && self.game.hint().is_none();
        self.hud.offer(&mut cx.tree, is_playing && !self.history.is_empty(), is_stuck);
    }

    fn deal(&mut self, cx: &mut Ctx<Self>) {
        if self.game.deal_one() {
            cx.audio.play(&self.sounds.flip).volume(0.6).pitch(cx.rng.range(0.9..1.2));
            cx.after(self.screen, DEAL_SECONDS, Self::deal);
        } else {
            self.stage = Stage::Playing;
        }
        self.show(cx);
    }

    /// Whether the player may start something now.
    pub(super) fn is_ready(&self) -> bool {
        self.stage == Stage::Playing && !self.controls.is_holding()
    }

    pub(super) fn play(&mut self, cx: &mut Ctx<Self>, step: Move) {
        if !self.is_ready() || !self.game.allows(step) {
            return;
        }
        self.history.push(self.game.clone());
        self.make(cx, step);
        if self.game.is_as_good_as_won() {
            self.stage = Stage::Finishing;
            cx.after(self.screen, 0.5, Self::finish);
        }
        self.show(cx);
    }

    /// Plays a card wherever it fits, or shakes it.
    pub(super) fn play_card(&mut self, cx: &mut Ctx<Self>, card: Card) {
        match self.game.move_for(card) {
            Some(step) => self.play(cx, step),
            None if self.is_ready() => {
                cx.audio.play(&self.sounds.refuse);
                self.shake(cx, card);
            }
            None => {}
        }
    }

    fn shake(&self, cx: &mut Ctx<Self>, card: Card) {
        for &card in self.game.run_from(card).unwrap_or(&[card]) {
            self.board.card(card).shake(cx);
        }
    }

    fn make(&mut self, cx: &mut Ctx<Self>, step: Move) {
        let waver = cx.rng.range(0.92..1.08);
        let (sound, pitch) = match step {
            Move::Draw if self.game.cards(Pile::Stock).is_empty() => (&self.sounds.shuffle, 1.0),
            Move::Draw => (&self.sounds.flip, waver),
            Move::Put(card, pile @ Pile::Foundation(_)) => {
                celebration::add_sparks(&mut cx.tree, self.board.pile(pile));
                (&self.sounds.home, (SCALE[usize::from(card.rank - 1)] / 12.0).exp2())
            }
            Move::Put(..) => (&self.sounds.place, waver),
        };
        cx.audio.play(sound).pitch(pitch);
        self.game.make(step);
    }

    pub(super) fn undo(&mut self, cx: &mut Ctx<Self>) {
        if self.is_ready()
            && let Some(earlier) = self.history.pop()
        {
            self.game = earlier;
            cx.audio.play(&self.sounds.flip).pitch(0.75);
            self.show(cx);
        }
    }

    /// Shakes a card that is worth moving and rings its place. With no hint, the game is over.
    pub(super) fn show_hint(&mut self, cx: &mut Ctx<Self>) {
        if !self.is_ready() {
            return;
        }
        match self.game.hint() {
            Some(Move::Draw) => self.board.ring_top(&mut cx.tree, &self.game, Pile::Stock),
            Some(Move::Put(card, pile)) => {
                self.shake(cx, card);
                self.board.ring_top(&mut cx.tree, &self.game, pile);
            }
            None => self.outcome("Out of moves", 0).save(cx).show(cx),
        }
    }

    fn finish(&mut self, cx: &mut Ctx<Self>) {
        if let Some(step) = self.game.finishing_move() {
            self.make(cx, step);
            self.show(cx);
            cx.after(self.screen, FINISH_SECONDS, Self::finish);
            return;
        }
        self.stage = Stage::Celebrating;
        cx.audio.play(&self.sounds.win);
        for node in cx.tree.children(self.screen) {
            cx.run(node, delay(1.5).then(fade_out(1.0)).then(hide()));
        }
        celebration::celebrate(cx, &self.board, self.screen);
        let bonus = TIME_BONUS.saturating_sub(self.seconds as u32);
        let ending = self.outcome("You win!", bonus).save(cx);
        let end = move |_: &mut Self, cx: &mut Ctx<Self>| ending.show(cx);
        cx.after(self.screen, celebration::SECONDS, end.clone());
        cx.after(self.screen, 1.5, move |_, cx| {
            cx.on_tap(cx.tree.root(), move |scene, cx, _| end(scene, cx));
        });
    }

    fn outcome(&self, heading: &'static str, bonus: u32) -> Outcome {
        let mut detail = format!("{} moves in {}", self.game.moves(), clock(self.seconds));
        if bonus > 0 {
            detail += &format!("\nTime bonus {bonus}");
        }
        Outcome { heading, detail, score: self.game.score() + bonus }
    }
}
