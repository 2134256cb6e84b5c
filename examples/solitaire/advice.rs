//! Choosing moves for the player: for a tap, for a hint, and to finish a game that is won.

use super::rules::{COLUMNS, Card, KING, Klondike, Move, Pile};

fn home(card: Card) -> Pile {
    Pile::Foundation(card.suit)
}

impl Klondike {
    /// To its foundation, or else to the next column on the right, so that tapping again tries
    /// another.
    pub fn move_for(&self, card: Card) -> Option<Move> {
        let first = if let (Pile::Column(column), _) = self.find(card) { column + 1 } else { 0 };
        let columns = (first..first + COLUMNS).map(|column| Pile::Column(column % COLUMNS));
        let moves = [home(card)].into_iter().chain(columns).map(|pile| Move::Put(card, pile));
        moves.into_iter().find(|&step| self.allows(step))
    }

    /// A move that makes progress. Following hints never goes round in circles.
    pub fn hint(&self) -> Option<Move> {
        let in_columns = || Pile::columns().flat_map(|pile| self.loose(pile)).copied();
        let drawn = || self.loose(Pile::Waste).iter().copied();
        let homeward = in_columns().chain(drawn()).map(|card| Move::Put(card, home(card)));
        let blocking = in_columns().filter(|&card| self.is_in_the_way(card)).chain(drawn());
        let mut moves = homeward.chain(blocking.filter_map(|card| self.move_for(card)));
        let has_a_place = |card| Pile::all().any(|pile| self.fits(card, pile));
        (moves.find(|&step| self.allows(step)))
            .or_else(|| self.undrawn().any(has_a_place).then_some(Move::Draw))
    }

    /// Whether moving it empties its column, turns a card up or lets one go to its foundation.
    fn is_in_the_way(&self, card: Card) -> bool {
        let (pile, depth) = self.find(card);
        match self.cards(pile)[..depth].last() {
            None => card.rank != KING,
            Some(&under) => depth == self.hidden(pile) || self.fits(under, home(under)),
        }
    }

    /// Sends the lowest card that is left to its foundation, even from inside the stock.
    pub fn finishing_move(&self) -> Option<Move> {
        let card = Card::deck().find(|&card| self.fits(card, home(card)))?;
        Some(Move::Put(card, home(card)))
    }
}
