//! Hearts, coins and the clock.

use super::cast::sheet;
use super::run::{HEARTS, Run};
use nucifera::map::TileSprite;
use nucifera::prelude::*;

const INK: Color = Color::hex(0x2f1c40);
const HINT: &str =
    "Use the buttons, or the arrows and Space.\nOr point the mouse to run, and click to jump.";

pub struct Hud {
    hearts: Vec<Id<Sprite>>,
    coins: Id<Label>,
    clock: Id<Label>,
    total_coins: usize,
    shown_hearts: u32,
}

impl Hud {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, screen: Id, map: &TileMap) -> Result<Self> {
        let frame = sheet(cx)?.frame("heart")?;
        let bar = Shape::rounded_rect(272.0, 40.0, 20.0).fill(INK.with_alpha(170));
        let bar = cx.tree.add(screen, bar.place(Place::align(0.0, 1.0).margin(10.0)));
        let heart =
            |index| Sprite::new(frame.clone()).size(34.0, 34.0).at(26.0 + 27.0 * index, 20.0);
        let hearts = (0..HEARTS).map(|index| cx.tree.add(bar, heart(index as f32))).collect();
        if let Some(coin) = map.tilesets.tile("tiles", 24) {
            let icon = TileSprite::new(&map.tilesets, coin).size(40.0, 40.0);
            cx.tree.add(bar, icon.anchor(0.5, 0.5).at(120.0, 20.0));
        }
        let label = || Label::new("").font_size(18.0).bold();

        let hint = Label::new(HINT).font_size(16.0).align(Align::Center).outline(2.0, INK);
        let hint = cx.tree.add(screen, hint.place(Place::align(0.5, 1.0).margin((0.0, 70.0))));
        cx.run(hint, delay(5.0).then(fade_out(1.0)).then(remove_self()));
        Ok(Self {
            hearts,
            coins: cx.tree.add(bar, label().anchor(0.0, 0.5).at(137.0, 20.0)),
            clock: cx.tree.add(bar, label().anchor(1.0, 0.5).at(258.0, 20.0).opacity(0.8)),
            total_coins: map.objects_of_class("coin").count(),
            shown_hearts: HEARTS,
        })
    }

    pub fn follow<S: Scene>(&mut self, cx: &mut Ctx<S>, run: &Run) {
        cx.tree.set_text(self.coins, format_args!("{}/{}", run.coins(), self.total_coins));
        cx.tree.set_text(self.clock, Clock(run.seconds()));
        for index in self.shown_hearts.min(run.hearts)..self.shown_hearts.max(run.hearts) {
            let heart = self.hearts[index as usize];
            let opacity = if index < run.hearts { 1.0 } else { 0.2 };
            cx.tree[heart].scale = Vec2::splat(2.0);
            cx.run(heart, scale_to(0.4, 1.0).ease(Easing::BACK_OUT).with(fade_to(0.4, opacity)));
        }
        self.shown_hearts = run.hearts;
    }
}

/// Seconds, written as minutes and seconds.
pub struct Clock(pub f32);

impl std::fmt::Display for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{:02}", self.0 as u32 / 60, self.0 as u32 % 60)
    }
}
