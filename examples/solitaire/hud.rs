//! The score, the clock and the buttons around the board.

use super::card::GOLD;
use super::rules::Klondike;
use nucifera::prelude::*;

/// The height of a row of buttons, with its margins.
const BAR: f32 = 58.0;

pub struct Hud {
    pub undo: Id<Button>,
    pub hint: Id<Button>,
    pub give_up: Id<Button>,
    buttons: Id<Stack>,
    figures: [Id<Label>; 3],
}

pub fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

impl Hud {
    pub fn new(tree: &mut Tree, screen: Id) -> Self {
        let row = Stack::row().gap(10.0).place(Place::align(0.0, 1.0).margin((8.0, 7.0)));
        let row = tree.add(screen, row);
        let figures = ["SCORE", "TIME", "MOVES"].map(|caption| {
            let column = tree.add(row, Stack::column().size(64.0, 0.0));
            tree.add(column, Label::new(caption).font_size(11.0).letter_spacing(1.0).opacity(0.7));
            tree.add(column, Label::new(0).font_size(21.0).bold().color(GOLD).named(caption))
        });
        let buttons = tree.add(screen, Stack::row().gap(8.0));
        let undo = tree.add(buttons, Button::new("Undo").named("Undo"));
        let hint = tree.add(buttons, Button::new("Hint").named("Hint"));
        let give_up = tree.add(buttons, Button::new("Give up").primary().named("Give up").hidden());
        Self { undo, hint, give_up, buttons, figures }
    }

    /// Puts the buttons in the top bar if they fit there, and otherwise under the thumb. Gives the
    /// room that is left for the board.
    pub fn fit(&self, tree: &mut Tree, size: Vec2) -> Rect {
        let (place, bottom) = match size.x > 540.0 {
            true => (Place::align(1.0, 1.0).offset(-52.0, 0.0), 0.0),
            false => (Place::align(0.5, 0.0), BAR),
        };
        tree.set_place(self.buttons, place.margin(8.0));
        Rect::new(0.0, bottom, size.x, size.y - bottom - BAR)
    }

    pub fn show(&self, tree: &mut Tree, game: &Klondike, seconds: f32) {
        let [score, time, moves] = self.figures;
        tree.set_text(score, game.score());
        tree.set_text(time, clock(seconds));
        tree.set_text(moves, game.moves());
    }

    /// With no hint to give, the way out takes that button's place.
    pub fn offer(&self, tree: &mut Tree, can_undo: bool, is_stuck: bool) {
        tree.data_mut(self.undo).enabled = can_undo;
        (tree[self.hint].visible, tree[self.give_up].visible) = (!is_stuck, is_stuck);
    }
}
