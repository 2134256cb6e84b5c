//! The hull, the clock, the score and the size of the swarm.

use super::horde::{BREEDS, PEAK};
use super::play::Swarm;
use super::sea;
use super::ship::FULL_HULL;
use nucifera::prelude::*;

pub struct Hud {
    hearts: Vec<Id<Sprite>>,
    clock: Id<Label>,
    score: Id<Label>,
    level: Meter,
    swarm: Meter,
}

/// A bar with a caption.
struct Meter {
    bar: Id<ColorRect>,
    caption: Id<Label>,
}

impl Hud {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, screen: Id) -> Result<Self> {
        let (heart, tree) = (sea::picture(cx, "heart")?, &mut cx.tree);
        let (dark, clear) = (sea::ABYSS.with_alpha(235), sea::ABYSS.with_alpha(0));
        for (y, edge) in [(1.0, [clear, dark]), (0.0, [dark, clear])] {
            let shade = Shape::rect(1.0, 90.0).fill(Gradient::vertical(edge[0], edge[1]));
            tree.add(screen, shade.z(-1).place(Place::align(0.5, y).width(1.0)));
        }
        let row = tree.add(screen, Stack::row().place(Place::align(0.0, 1.0).margin(12.0)));
        let hearts = (0..FULL_HULL).map(|_| tree.add(row, Sprite::new(heart.clone()).scale(0.4)));
        let hearts = hearts.collect();
        let clock = label(28.0).place(Place::align(0.5, 1.0).margin(6.0));
        let score = label(16.0).color(sea::GOLD).place(Place::align(0.5, 1.0).margin(40.0));
        Ok(Self {
            hearts,
            clock: tree.add(screen, clock),
            score: tree.add(screen, score),
            level: Meter::new(tree, screen, 0.0, sea::AQUA),
            swarm: Meter::new(tree, screen, 1.0, BREEDS[0].colors[0]),
        })
    }

    pub fn show(&self, tree: &mut Tree, game: &Swarm) {
        for (&heart, place) in self.hearts.iter().zip(0..) {
            tree[heart].opacity = if place < game.ship.hull { 1.0 } else { 0.2 };
        }
        tree.set_text(self.clock, clock(game.seconds));
        tree.set_text(self.score, grouped(game.score));
        let (level, size) = (game.upgrades.taken() + 1, game.horde.size());
        self.level.show(tree, game.upgrades.progress(), format!("LEVEL {level}"));
        self.swarm.show(tree, size as f32 / PEAK as f32, format!("SWARM {}", grouped(size as u32)));
    }
}

impl Meter {
    /// `side` is 0 for the bottom-left corner, and 1 for the bottom-right.
    fn new(tree: &mut Tree, screen: Id, side: f32, color: Color) -> Self {
        let place = Place::align(side, 0.0).margin(14.0).width(0.45).max_width(220.0);
        let track = tree.add(screen, ColorRect::new(1.0, 6.0, color.with_alpha(60)).place(place));
        let bar = ColorRect::new(1.0, 1.0, color).anchor(0.0, 0.0).place(Place::fill());
        let caption = label(15.0).place(Place::align(side, 0.0).offset(0.0, 9.0));
        Self { bar: tree.add(track, bar), caption: tree.add(track, caption) }
    }

    fn show(&self, tree: &mut Tree, part: f32, caption: String) {
        tree[self.bar].scale.x = part.min(1.0);
        tree.set_text(self.caption, caption);
    }
}

fn label(size: f32) -> Label {
    Label::new("").font_size(size).bold().outline(2.0, sea::ABYSS)
}

/// Such as "2:05".
pub fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

/// Such as "20,000".
pub fn grouped(number: u32) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
