//! The piles and cards as nodes. Each card is a child of its pile, or of the hand that holds it.

use super::card::{Art, CardView, GOLD, SIZE, outline};
use super::layout::Layout;
use super::rules::{Card, Klondike, Move, Pile, Suit};
use nucifera::prelude::*;

const GLIDE_SECONDS: f32 = 0.28;
const HELD_SCALE: f32 = 1.1;

pub struct Board {
    pub node: Id,
    pub layout: Layout,
    /// Carries what is being dragged.
    pub hand: Id,
    piles: Vec<Id>,
    cards: Vec<CardView>,
    /// Where each card was last sent, unless it has been picked up since.
    goals: Vec<Option<(Pile, Vec2)>>,
    held: Vec<Card>,
    glow: Id<Shape>,
}

impl Board {
    /// With every card on the stock.
    pub fn new(tree: &mut Tree, parent: Id, art: &Art) -> Self {
        let node = tree.add(parent, Group);
        let table = tree.add(node, Group);
        let piles: Vec<_> = Pile::all().map(|pile| add_pile(tree, table, art, pile)).collect();
        let stock = piles[Pile::Stock.index()];
        let cards: Vec<_> =
            Card::deck().map(|card| CardView::new(tree, stock, art, card)).collect();
        let hand = tree.add(node, Group);
        let glow = outline(2.0).fill(GOLD.with_alpha(50)).stroke(5.0, GOLD);
        let glow = tree.add(node, glow.z(99).hit_area(HitArea::None).hidden());
        let (goals, held) = (vec![None; cards.len()], Vec::new());
        Self { node, layout: Layout::fitting(Vec2::ONE), hand, piles, cards, goals, held, glow }
    }

    pub fn pile(&self, pile: Pile) -> Id {
        self.piles[pile.index()]
    }

    pub fn card(&self, card: Card) -> &CardView {
        &self.cards[card.index()]
    }

    /// Fits the board into a part of its parent.
    pub fn fit(&mut self, tree: &mut Tree, room: Rect) {
        self.layout = Layout::fitting(room.size());
        tree[self.node].position = room.point_at((0.5, 1.0));
        tree[self.node].scale = Vec2::splat(self.layout.scale);
        for pile in Pile::all() {
            let (seat, node) = (self.layout.seat(pile), &mut tree[self.pile(pile)]);
            (node.position, node.rotation) = (seat.position, seat.rotation);
            node.scale = Vec2::splat(seat.scale);
        }
    }

    /// Sends each card that is out of place to where the game has it. Dealing, moving, undoing and
    /// resizing are all animated by this alone.
    pub fn follow<S: Scene>(&mut self, cx: &mut Ctx<S>, game: &Klondike) {
        for pile in Pile::all() {
            for (depth, card) in game.cards(pile).iter().enumerate() {
                let (parent, spot) = (self.pile(pile), self.layout.spot(game, pile, depth));
                let (view, goal) = (&mut self.cards[card.index()], &mut self.goals[card.index()]);
                view.turn(cx, depth >= game.hidden(pile));
                if self.held.contains(card) {
                    continue;
                }
                // Shadows that lie on one another would add up to black.
                let is_spread = spot != Vec2::ZERO && pile != Pile::Stock;
                cx.tree[view.shadow].visible = depth == 0 || is_spread;
                cx.tree.set_z(view.node, depth as i32);
                if goal.replace((pile, spot)) == Some((pile, spot)) {
                    continue;
                }
                if cx.tree.parent(view.node) != Some(parent) {
                    cx.tree.reparent(view.node, parent, Keep::World);
                    cx.tree.move_to_front(parent);
                }
                let upright = rotate_to(GLIDE_SECONDS, 0.0).with(scale_to(GLIDE_SECONDS, 1.0));
                cx.stop(view.node);
                cx.run(
                    view.node,
                    move_to(GLIDE_SECONDS, spot).with(upright).ease(Easing::CUBIC_OUT),
                );
            }
        }
    }

    /// Takes cards into the hand, which grows and turns about the point where they are held.
    pub fn lift<S: Scene>(&mut self, cx: &mut Ctx<S>, run: &[Card], grip: WorldPoint) {
        (cx.tree[self.hand].scale, cx.tree[self.hand].rotation) = (Vec2::ONE, 0.0);
        cx.tree.set_world_position(self.hand, grip);
        for &card in run {
            let view = &self.cards[card.index()];
            cx.stop(view.node);
            cx.tree.reparent(view.node, self.hand, Keep::World);
            cx.tree[view.shadow].visible = true;
            self.goals[card.index()] = None;
        }
        self.held = run.to_vec();
        cx.run(self.hand, scale_to(0.15, HELD_SCALE).ease(Easing::BACK_OUT));
    }

    /// Lets the held cards [follow](Self::follow) the game again.
    pub fn let_go(&mut self) {
        self.held.clear();
    }

    /// The move that dropping a held card would make. Anywhere along a column will do, and any
    /// foundation stands for the right one.
    pub fn move_by_dropping(&self, tree: &Tree, game: &Klondike, card: Card) -> Option<Move> {
        let middle = tree.world_position(self.card(card).node);
        let near = Pile::all().filter_map(|pile| {
            let at = tree.convert_to_node_space(self.pile(pile), middle)?;
            let (to, reach) = match pile {
                Pile::Foundation(_) => (Pile::Foundation(card.suit), SIZE.y),
                _ => (pile, f32::INFINITY),
            };
            let is_over = at.x.abs() < 0.9 * SIZE.x && (-reach..0.8 * SIZE.y).contains(&at.y);
            (is_over && game.allows(Move::Put(card, to))).then_some((at.x.abs(), to))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, to)| Move::Put(card, to))
    }

    /// Rings a card and those on it, or else the empty pile.
    pub fn ring(&self, tree: &mut Tree, game: &Klondike, pile: Pile, from_depth: usize) {
        let last = game.cards(pile).len().saturating_sub(1);
        let [a, b] = [from_depth.min(last), last].map(|depth| self.layout.spot(game, pile, depth));
        tree.reparent(self.glow, self.pile(pile), Keep::Local);
        let glow = &mut tree[self.glow];
        (glow.position, glow.content_size) = (a.midpoint(b), SIZE + 4.0 + (a - b).abs());
        glow.visible = true;
    }

    pub fn ring_top(&self, tree: &mut Tree, game: &Klondike, pile: Pile) {
        self.ring(tree, game, pile, game.cards(pile).len());
    }

    pub fn clear_ring(&self, tree: &mut Tree) {
        tree[self.glow].visible = false;
    }
}

fn add_pile(tree: &mut Tree, table: Id, art: &Art, pile: Pile) -> Id {
    let area = HitArea::Rect(Rect::from_center(Vec2::ZERO, SIZE + 10.0));
    let node = tree.add(table, Group.hit_area(area).named(format!("{pile:?}")));
    let hollow = outline(-1.5).fill(Color::BLACK.with_alpha(40));
    let hollow = hollow.stroke(2.0, Color::WHITE.with_alpha(45));
    let marks = tree.add(node, Group.z(-1));
    if pile != Pile::Waste {
        tree.add(marks, hollow);
    }
    let pip = |suit: Suit| art.pip(suit, 56.0).color(Color::BLACK).opacity(0.25);
    match pile {
        Pile::Stock => _ = tree.add(marks, art.arrow().opacity(0.35)),
        Pile::Foundation(suit) => _ = tree.add(marks, pip(suit)),
        Pile::Column(_) => _ = tree.add(marks, Label::new("K").font_size(52.0).opacity(0.14)),
        Pile::Waste => {}
    }
    node
}
