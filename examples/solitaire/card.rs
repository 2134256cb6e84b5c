//! What a card looks like.

use super::rules::{ACE, Card, JACK, Suit};
use nucifera::Blueprint;
use nucifera::prelude::*;

pub const SIZE: Vec2 = vec2(100.0, 144.0);
pub const GOLD: Color = Color::hex(0xf2c65c);

/// The side of a picture in `faces.png`, in texels.
const CELL: u32 = 176;
const FLIP_SECONDS: f32 = 0.2;

/// A card's outline, grown on every side.
pub fn outline(grown: f32) -> Shape {
    Shape::rounded_rect(SIZE.x + 2.0 * grown, SIZE.y + 2.0 * grown, 9.0 + grown)
}

/// The pictures that cards are made of.
pub struct Art {
    faces: Texture,
    back: Texture,
    shadow: Texture,
}

impl Art {
    pub fn load<S: Scene>(cx: &mut Ctx<S>) -> Result<Self> {
        Ok(Self {
            faces: cx.assets.texture("solitaire/faces.png")?,
            back: cx.assets.texture("solitaire/back.png")?,
            shadow: cx.assets.texture("solitaire/shadow.png")?,
        })
    }

    fn cell(&self, column: u32, row: u32, side: f32) -> Blueprint<Sprite> {
        let frame = SpriteFrame::new(self.faces.clone(), column * CELL, row * CELL, CELL, CELL);
        Sprite::new(frame).size(side, side)
    }

    pub fn pip(&self, suit: Suit, side: f32) -> Blueprint<Sprite> {
        self.cell(suit as u32, 0, side)
    }

    pub fn arrow(&self) -> Blueprint<Sprite> {
        self.cell(3, 2, 62.0)
    }

    /// Rank and suit fill a strip along the top, which is all that shows of most cards.
    fn add_face(&self, tree: &mut Tree, face: Id, card: Card) {
        let (ink, court) = if card.suit.is_red() { (0xcf2239, 1) } else { (0x1e2540, 2) };
        let rank = Label::new(card.rank_name()).font_size(42.0).bold().letter_spacing(-3.0);
        let rank = rank.outline(0.6, Color::hex(ink)).hit_area(HitArea::None);
        tree.add(face, rank.color(Color::hex(ink)).anchor(0.0, 0.5).at(-43.0, 50.0));
        tree.add(face, self.pip(card.suit, 34.0).at(27.0, 48.0));
        let below = vec2(0.0, -22.0);
        let picture = match card.rank {
            ACE => self.cell(3, 1, 88.0),
            JACK.. => self.cell(u32::from(card.rank - JACK), court, 92.0),
            _ => self.pip(card.suit, 70.0),
        };
        tree.add(face, picture.position(below));
        if card.rank == ACE {
            tree.add(face, self.pip(card.suit, 52.0).position(below));
        }
    }
}

/// A card's nodes. The outer one is moved and hit, and carries the [`Card`] as its data. The body
/// inside it flips and shakes, so that neither disturbs a move.
pub struct CardView {
    pub node: Id<Card>,
    pub shadow: Id<Sprite>,
    body: Id,
    face: Id,
    back: Id,
    is_face_up: bool,
}

impl CardView {
    /// Face down.
    pub fn new(tree: &mut Tree, parent: Id, art: &Art, card: Card) -> Self {
        let node = Group.size(SIZE.x, SIZE.y).anchor(0.5, 0.5).named(card.to_string());
        let node = tree.add(parent, node.data(card));
        let body = tree.add(node, Group.position(SIZE / 2.0));
        let shadow =
            Sprite::new(art.shadow.clone()).scale(2.0).at(0.0, -1.5).hit_area(HitArea::None);
        let shadow = tree.add(body, shadow);
        let paper = Gradient::vertical(Color::hex(0xf4eedf), Color::hex(0xfffefa));
        tree.add(body, outline(0.0).fill(paper).stroke(1.0, Color::hex(0xb5ad9a)));
        let back = tree.add(body, Sprite::new(art.back.clone()).size(SIZE.x, SIZE.y)).untyped();
        let face = tree.add(body, Group.hidden());
        art.add_face(tree, face, card);
        Self { node, shadow, body, face, back, is_face_up: false }
    }

    pub fn turn<S: Scene>(&mut self, cx: &mut Ctx<S>, face_up: bool) {
        if std::mem::replace(&mut self.is_face_up, face_up) == face_up {
            return;
        }
        let (shown, hidden) = if face_up { (self.face, self.back) } else { (self.back, self.face) };
        let edge_on = scale_xy_to(FLIP_SECONDS / 2.0, (0.02, 1.08)).ease(Easing::SINE_IN);
        let flat = scale_to(FLIP_SECONDS / 2.0, 1.0).ease(Easing::SINE_OUT);
        cx.run(self.body, edge_on.then(show().on(shown)).then(hide().on(hidden)).then(flat));
    }

    pub fn shake<S: Scene>(&self, cx: &mut Ctx<S>) {
        cx.run(self.body, sequence([5.0, -5.0, 3.0, -2.0, 0.0].map(|to| rotate_to(0.06, to))));
    }
}
