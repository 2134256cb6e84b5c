//! Where piles and cards lie, on a table of any shape.

use super::card::SIZE;
use super::rules::{Klondike, Pile};
use nucifera::prelude::*;

/// The least room, in the cards' units, with the small piles above the columns or beside them.
const UPRIGHT: Vec2 = vec2(752.0, 760.0);
const WIDE: Vec2 = vec2(1150.0, 570.0);

/// How much shows of a covered card's back and of its face, in a column that has room. A tall board
/// shows more, for a fingertip.
const STRIPS: (f32, f32) = (16.0, 50.0);
const TALL_STRIPS: (f32, f32) = (24.0, 66.0);

/// How a pile's node lies on the board. Its origin is the middle of its first card.
pub struct Seat {
    pub position: Vec2,
    pub rotation: f32,
    pub scale: f32,
}

/// Places on a board whose origin is the middle of its top edge.
#[derive(Clone, Copy)]
pub struct Layout {
    /// What fits the board to its room.
    pub scale: f32,
    pub size: Vec2,
    is_wide: bool,
}

impl Layout {
    /// The usual, upright arrangement, unless the wide one gives clearly larger cards.
    pub fn fitting(room: Vec2) -> Self {
        let room = room.max(Vec2::ONE);
        let [upright, wide] = [UPRIGHT, WIDE].map(|least| (room / least).min_element());
        let is_wide = wide > 1.1 * upright;
        let scale = if is_wide { wide } else { upright };
        Self { scale, size: room / scale, is_wide }
    }

    fn is_tall(&self) -> bool {
        self.size.y > 1.5 * self.size.x
    }

    pub fn seat(&self, pile: Pile) -> Seat {
        let pitch = (self.size.x / 7.05).min(126.0);
        let (top, columns) = if self.is_tall() { (-130.0, -330.0) } else { (-84.0, -256.0) };
        let across = |slot: usize| slot as f32 - 3.0;
        let tilt = |suit| [-2.5, 2.0, -1.5, 2.5][suit as usize];
        let (x, y, rotation, scale) = match (self.is_wide, pile) {
            (false, Pile::Stock) => (across(0) * pitch + 4.0, top, -3.0, 1.0),
            (false, Pile::Waste) => (across(1) * pitch + 10.0, top, 2.0, 1.0),
            (false, Pile::Foundation(suit)) => {
                (across(3 + suit as usize) * pitch, top, tilt(suit), 0.94)
            }
            (false, Pile::Column(column)) => (across(column) * pitch, columns, 0.0, 1.0),
            (true, Pile::Stock) => (-496.0, -102.0, -5.0, 1.1),
            (true, Pile::Waste) => (-496.0, -290.0, 3.0, 1.1),
            (true, Pile::Foundation(suit)) => {
                (504.0, -74.0 - 136.0 * suit as usize as f32, 2.0 * tilt(suit), 0.85)
            }
            (true, Pile::Column(column)) => {
                let slot = across(column);
                (slot * 111.0, -80.0 - 1.3 * slot * slot, -1.2 * slot, 1.0)
            }
        };
        Seat { position: vec2(x, y), rotation, scale }
    }

    /// Where the card with `depth` others under it lies, in its pile's space.
    pub fn spot(&self, game: &Klondike, pile: Pile, depth: usize) -> Vec2 {
        let (count, hidden) = (game.cards(pile).len(), game.hidden(pile));
        match pile {
            Pile::Stock => vec2(0.15, 0.25) * depth as f32,
            Pile::Foundation(_) => Vec2::ZERO,
            Pile::Waste => {
                let step = if self.is_wide { vec2(0.0, -STRIPS.1) } else { vec2(40.0, 0.0) };
                step * depth.saturating_sub(count.saturating_sub(3)) as f32
            }
            Pile::Column(_) => {
                let (most_down, most_up) = if self.is_tall() { TALL_STRIPS } else { STRIPS };
                let room = self.size.y + self.seat(pile).position.y - SIZE.y / 2.0 - 6.0;
                let covered = count.saturating_sub(hidden + 1) as f32;
                // Backs give way first, because there is nothing on them to read.
                let down = (room - covered * most_up) / hidden.max(1) as f32;
                let down = down.clamp(5.0, most_down);
                let up = ((room - hidden as f32 * down) / covered.max(1.0)).min(most_up);
                let (backs, faces) = (depth.min(hidden), depth.saturating_sub(hidden));
                vec2(0.0, -down * backs as f32 - up * faces as f32)
            }
        }
    }
}
