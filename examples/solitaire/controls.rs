//! Taps, drags, keys and the gamepad, turned into moves.

use super::play::Solitaire;
use super::rules::{Card, Move, Pile};
use nucifera::prelude::*;

/// A drag that goes less far than this, in logical pixels, was meant as a tap.
const SLIP: f32 = 14.0;
/// The second half of a double click must not play the card that the first half uncovered.
const DOUBLE_TAP_SECONDS: f64 = 0.3;
/// Degrees that the hand leans for each logical pixel that it moves, and how fast it recovers.
const LEAN: f32 = 0.12;
const MOST_LEAN: f32 = 16.0;
const RECOVERY: f32 = 9.0;

#[derive(Clone, Copy)]
struct Hold {
    pointer: PointerId,
    card: Card,
    from: WorldPoint,
}

#[derive(Default)]
pub struct Controls {
    hold: Option<Hold>,
    /// When and where a tap last played a card.
    last_tap: Option<(f64, WorldPoint)>,
    /// The card that the keys have ringed.
    pub chosen: Option<Card>,
}

type Command = fn(&mut Solitaire, &mut Ctx<Solitaire>);

impl Controls {
    pub fn listen(cx: &mut Ctx<Solitaire>, board: Id) -> Self {
        cx.on_tap(board, Solitaire::tap);
        cx.on_drag(board, Solitaire::drag);
        cx.on_drop(board, Solitaire::drop);
        let commands: [(&str, Key, GamepadButton, Command); 6] = [
            ("previous", Key::Left, GamepadButton::Left, |game, cx| game.choose(cx, -1)),
            ("next", Key::Right, GamepadButton::Right, |game, cx| game.choose(cx, 1)),
            ("play", Key::Enter, GamepadButton::South, Solitaire::play_chosen),
            ("draw", Key::Space, GamepadButton::West, |game, cx| game.play(cx, Move::Draw)),
            ("undo", Key::Z, GamepadButton::East, Solitaire::undo),
            ("hint", Key::H, GamepadButton::North, Solitaire::show_hint),
        ];
        for (name, key, button, command) in commands {
            cx.input.bindings.add(name, key).add(name, button);
            cx.on_named_press(board, name, command);
        }
        Self::default()
    }

    pub fn is_holding(&self) -> bool {
        self.hold.is_some()
    }
}

fn card_at(tree: &Tree, e: &Pointer) -> Option<Card> {
    tree.nearest_with_data::<Card>(e.target).map(|node| *tree.data(node))
}

impl Solitaire {
    fn tap(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        // By place and not by card: the last card drawn may not have left the stock yet.
        if cx.tree.hits(self.board.pile(Pile::Stock), e.world) {
            return self.play(cx, Move::Draw);
        }
        let now = cx.time.elapsed();
        let is_repeat = self.controls.last_tap.is_some_and(|(then, place)| {
            now - then < DOUBLE_TAP_SECONDS && (e.world - place).length() < SLIP
        });
        if let Some(card) = card_at(&cx.tree, &e).filter(|_| !is_repeat) {
            self.controls.last_tap = Some((now, e.world));
            self.play_card(cx, card);
        }
    }

    fn drag(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        if self.is_ready()
            && let Some(card) = card_at(&cx.tree, &e)
            && let Some(run) = self.game.run_from(card)
        {
            let from = e.world - e.delta;
            self.board.lift(cx, run, from);
            self.controls.hold = Some(Hold { pointer: e.id, card, from });
        }
        let Some(hold) = self.controls.hold.filter(|hold| hold.pointer == e.id) else { return };
        cx.tree.set_world_position(self.board.hand, e.world);
        let lean = &mut cx.tree[self.board.hand].rotation;
        *lean = (*lean + LEAN * e.delta.x).clamp(-MOST_LEAN, MOST_LEAN);
        match self.board.move_by_dropping(&cx.tree, &self.game, hold.card) {
            Some(Move::Put(_, pile)) => self.board.ring_top(&mut cx.tree, &self.game, pile),
            _ => self.board.clear_ring(&mut cx.tree),
        }
    }

    pub(super) fn sway_hand(&self, cx: &mut Ctx<Self>, dt: f32) {
        if self.controls.is_holding() {
            cx.tree[self.board.hand].rotation *= (-RECOVERY * dt).exp();
        }
    }

    fn drop(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        let Some(hold) = self.controls.hold.take_if(|hold| hold.pointer == e.id) else {
            if !e.cancelled && cx.tree.hits(self.board.pile(Pile::Stock), e.world) {
                self.play(cx, Move::Draw);
            }
            return;
        };
        let step = match (e.world - hold.from).length() < SLIP {
            true => self.game.move_for(hold.card),
            false => self.board.move_by_dropping(&cx.tree, &self.game, hold.card),
        };
        self.board.let_go();
        match step.filter(|_| !e.cancelled) {
            Some(step) => self.play(cx, step),
            None => self.show(cx),
        }
    }

    /// The cards that have somewhere to go.
    fn choices(&self) -> Vec<Card> {
        let loose = Pile::all().flat_map(|pile| self.game.loose(pile)).copied();
        loose.filter(|&card| self.game.move_for(card).is_some()).collect()
    }

    fn choose(&mut self, cx: &mut Ctx<Self>, step: isize) {
        let choices = self.choices();
        if !self.is_ready() || choices.is_empty() {
            return;
        }
        let at = choices.iter().position(|&card| Some(card) == self.controls.chosen);
        let next =
            at.map_or(0, |at| (at + choices.len()).wrapping_add_signed(step) % choices.len());
        self.controls.chosen = Some(choices[next]);
        let (pile, depth) = self.game.find(choices[next]);
        self.board.ring(&mut cx.tree, &self.game, pile, depth);
    }

    fn play_chosen(&mut self, cx: &mut Ctx<Self>) {
        match self.controls.chosen {
            Some(card) => self.play_card(cx, card),
            None => self.choose(cx, 0),
        }
    }
}
