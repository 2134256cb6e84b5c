//! Sparks for a card that reaches its foundation, and a wheel of cards for a win.

use super::board::Board;
use super::card::GOLD;
use super::rules::{Card, Suit};
use nucifera::prelude::*;

pub const SECONDS: f32 = 5.0;

const CONFETTI: [Color; 4] = [GOLD, Color::hex(0xff5d6c), Color::WHITE, Color::hex(0x6fd3ff)];

pub fn add_sparks(tree: &mut Tree, pile: Id) {
    let sparks = ParticleEffect {
        rate: 0.0,
        bursts: vec![Burst::of(22).after(0.15)],
        life: vary(0.5, 0.15),
        spread: vec2(35.0, 55.0),
        direction: vary(0.0, 180.0),
        speed: vary(260.0, 120.0),
        drag: 4.0,
        start_size: vary(15.0, 6.0),
        end_size: Some(0.0.into()),
        end_rotation: vary(0.0, 300.0),
        start_color: GOLD.into(),
        end_color: Color::WHITE.into(),
        picture: ParticlePicture::Square,
        ..ParticleEffect::default()
    };
    tree.add(pile, Emitter::new(sparks).remove_when_done().z(99));
}

/// The cards leave the foundations, kings first, for two rings that turn against each other.
pub fn celebrate<S: Scene>(cx: &mut Ctx<S>, board: &Board, screen: Id) {
    let stage = Group.size(1000.0, 1000.0).z(2).place(Place::center().margin(6.0).scale_to_fit());
    let stage = cx.tree.add(screen, stage.hit_area(HitArea::None));
    cx.tree.lay_out();
    let rings = [(420.0, 40.0), (265.0, -40.0)].map(|(radius, speed)| {
        let ring = cx.tree.add(stage, Group.at(500.0, 500.0));
        cx.run(ring, rotate_by(1.0, speed).repeat_forever());
        (ring, radius)
    });
    let cards: Vec<_> = Card::deck().collect();
    let (inner, outer) = cards.split_at(5 * Suit::ALL.len());
    let mut wait = 0.4;
    for ((ring, radius), cards) in rings.into_iter().zip([outer, inner]) {
        for (i, &card) in cards.iter().rev().enumerate() {
            let (node, shadow) = (board.card(card).node, board.card(card).shadow);
            let angle = -360.0 * i as f32 / cards.len() as f32;
            let spot = Vec2::from_angle(-angle.to_radians()).rotate(Vec2::Y * radius);
            let flight = move_to(0.8, spot).with(rotate_to(0.8, angle)).with(scale_to(0.8, 1.0));
            cx.after(ring, wait, move |_, cx| {
                cx.tree.reparent(node, ring, Keep::World);
                cx.tree.move_to_back(node);
                cx.tree[shadow].visible = true;
                cx.run(node, flight.clone().ease(Easing::BACK_OUT));
            });
            wait += 0.035;
        }
    }

    let words = Label::new("Solved!")
        .font_size(78.0)
        .bold()
        .shadow((0.0, -4.0), Color::BLACK.with_alpha(110));
    let words = cx.tree.add(stage, words.color(GOLD).z(1).at(500.0, 500.0).scale(0.0));
    cx.run(words, delay(0.5).then(scale_to(0.9, 1.0).ease(Easing::ELASTIC_OUT)));
    for color in CONFETTI {
        cx.tree.add(stage, Emitter::new(confetti(color)).at(500.0, 500.0));
    }
}

fn confetti(color: Color) -> ParticleEffect {
    ParticleEffect {
        rate: 0.0,
        bursts: vec![Burst::of(45).after(0.5).every(1.0)],
        max_particles: 200,
        life: vary(2.2, 0.5),
        direction: vary(-90.0, 180.0),
        speed: vary(1100.0, 700.0),
        gravity: vec2(0.0, -420.0),
        drag: 1.8,
        start_size: vary(18.0, 6.0),
        end_size: Some(4.0.into()),
        end_rotation: vary(0.0, 900.0),
        start_color: color.into(),
        end_color: color.into(),
        picture: ParticlePicture::Square,
        ..ParticleEffect::default()
    }
}
