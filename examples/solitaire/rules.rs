//! Klondike's rules and scoring, drawing one card at a time. Nothing here knows of nodes.

use nucifera::Rng;
use std::fmt;

pub const COLUMNS: usize = 7;
pub const ACE: u8 = 1;
pub const JACK: u8 = 11;
pub const KING: u8 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Spades,
    Hearts,
    Clubs,
    Diamonds,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Clubs, Self::Diamonds];

    pub fn is_red(self) -> bool {
        matches!(self, Self::Hearts | Self::Diamonds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    pub rank: u8,
    pub suit: Suit,
}

impl Card {
    pub fn deck() -> impl Iterator<Item = Self> {
        (ACE..=KING).flat_map(|rank| Suit::ALL.map(|suit| Self { rank, suit }))
    }

    /// Its place in the [`deck`](Self::deck).
    pub fn index(self) -> usize {
        usize::from(self.rank - ACE) * Suit::ALL.len() + self.suit as usize
    }

    pub fn rank_name(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
            [usize::from(self.rank - ACE)]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {:?}", self.rank_name(), self.suit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pile {
    Stock,
    Waste,
    Foundation(Suit),
    Column(usize),
}

impl Pile {
    pub const COUNT: usize = 6 + COLUMNS;

    pub fn all() -> impl Iterator<Item = Self> {
        let foundations = Suit::ALL.map(Self::Foundation);
        [Self::Stock, Self::Waste].into_iter().chain(foundations).chain(Self::columns())
    }

    pub fn columns() -> impl Iterator<Item = Self> {
        (0..COLUMNS).map(Self::Column)
    }

    /// Its place among [`all`](Self::all).
    pub fn index(self) -> usize {
        match self {
            Self::Stock => 0,
            Self::Waste => 1,
            Self::Foundation(suit) => 2 + suit as usize,
            Self::Column(column) => 6 + column,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Turns a card from the stock, or turns the waste over if the stock is empty.
    Draw,
    /// Moves a card, with those that lie on it.
    Put(Card, Pile),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Klondike {
    /// Each from the bottom up.
    piles: [Vec<Card>; Pile::COUNT],
    /// How many of each column's cards are face down.
    hidden: [usize; COLUMNS],
    score: u32,
    moves: u32,
}

impl Klondike {
    /// With every card in the stock.
    pub fn shuffled(rng: &mut Rng) -> Self {
        let mut game = Self::default();
        game.cards_mut(Pile::Stock).extend(Card::deck());
        rng.shuffle(game.cards_mut(Pile::Stock));
        game
    }

    /// Deals the next card of the opening, if one is left to deal.
    pub fn deal_one(&mut self) -> bool {
        let short = (0..COLUMNS).map(|column| (self.cards(Pile::Column(column)).len(), column));
        let Some((row, column)) = short.filter(|(len, column)| len <= column).min() else {
            return false;
        };
        let card = self.cards_mut(Pile::Stock).pop();
        self.cards_mut(Pile::Column(column)).extend(card);
        self.hidden[column] += usize::from(row < column);
        true
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn cards(&self, pile: Pile) -> &[Card] {
        &self.piles[pile.index()]
    }

    fn cards_mut(&mut self, pile: Pile) -> &mut Vec<Card> {
        &mut self.piles[pile.index()]
    }

    /// How many of a pile's cards, from the bottom, are face down.
    pub fn hidden(&self, pile: Pile) -> usize {
        match pile {
            Pile::Stock => self.cards(pile).len(),
            Pile::Column(column) => self.hidden[column],
            Pile::Waste | Pile::Foundation(_) => 0,
        }
    }

    /// A card's pile, and how many cards lie under it.
    pub fn find(&self, card: Card) -> (Pile, usize) {
        let depth = |pile| self.cards(pile).iter().position(|&other| other == card);
        Pile::all().find_map(|pile| Some((pile, depth(pile)?))).expect("every card is in a pile")
    }

    /// The cards of a pile that may be picked up.
    pub fn loose(&self, pile: Pile) -> &[Card] {
        let cards = self.cards(pile);
        match pile {
            Pile::Stock | Pile::Column(_) => &cards[self.hidden(pile)..],
            Pile::Waste | Pile::Foundation(_) => &cards[cards.len().saturating_sub(1)..],
        }
    }

    /// A card and those on it, if it may be picked up.
    pub fn run_from(&self, card: Card) -> Option<&[Card]> {
        let (pile, depth) = self.find(card);
        self.loose(pile).contains(&card).then(|| &self.cards(pile)[depth..])
    }

    /// Whether a card may follow a pile's last, wherever it is now.
    pub fn fits(&self, card: Card, pile: Pile) -> bool {
        match (pile, self.cards(pile).last()) {
            (Pile::Foundation(suit), top) => {
                card.suit == suit && card.rank == top.map_or(ACE, |top| top.rank + 1)
            }
            (Pile::Column(_), Some(top)) => {
                card.suit.is_red() != top.suit.is_red() && card.rank + 1 == top.rank
            }
            (Pile::Column(_), None) => card.rank == KING,
            (Pile::Stock | Pile::Waste, _) => false,
        }
    }

    pub fn allows(&self, step: Move) -> bool {
        match step {
            Move::Draw => self.undrawn().next().is_some(),
            Move::Put(card, to) => self.run_from(card).is_some_and(|run| {
                self.fits(card, to) && (run.len() == 1 || matches!(to, Pile::Column(_)))
            }),
        }
    }

    /// The cards of the stock and the waste.
    pub fn undrawn(&self) -> impl Iterator<Item = Card> {
        self.cards(Pile::Stock).iter().chain(self.cards(Pile::Waste)).copied()
    }

    /// Makes a move without asking whether it is [allowed](Self::allows).
    pub fn make(&mut self, step: Move) {
        let points = match step {
            Move::Draw => self.draw(),
            Move::Put(card, to) => self.put(card, to),
        };
        self.score = self.score.saturating_add_signed(points);
        self.moves += 1;
    }

    fn draw(&mut self) -> i32 {
        if let Some(card) = self.cards_mut(Pile::Stock).pop() {
            self.cards_mut(Pile::Waste).push(card);
            return 0;
        }
        self.piles.swap(Pile::Stock.index(), Pile::Waste.index());
        self.cards_mut(Pile::Stock).reverse();
        -20
    }

    fn put(&mut self, card: Card, to: Pile) -> i32 {
        let (from, depth) = self.find(card);
        let end = if matches!(from, Pile::Column(_)) { self.cards(from).len() } else { depth + 1 };
        let run: Vec<_> = self.cards_mut(from).drain(depth..end).collect();
        self.cards_mut(to).extend(run);
        let mut points = match (from, to) {
            (_, Pile::Foundation(_)) => 10,
            (Pile::Waste, _) => 5,
            (Pile::Foundation(_), _) => -15,
            _ => 0,
        };
        if let Pile::Column(column) = from
            && depth > 0
            && depth == self.hidden[column]
        {
            self.hidden[column] -= 1;
            points += 5;
        }
        points
    }

    /// With no card face down in a column, the rest is only a matter of time.
    pub fn is_as_good_as_won(&self) -> bool {
        self.hidden == [0; COLUMNS]
    }
}
