//! Levels, and the choice that each one brings.

use super::arcade::dialog::add_panel;
use super::play::Swarm;
use super::sea;
use nucifera::prelude::*;

pub const TOP_LEVEL: u32 = 5;
const CHOICES: usize = 3;

#[derive(Clone, Copy)]
pub enum Upgrade {
    Fan,
    Rapid,
    Pierce,
    Spiral,
    Blades,
    Magnet,
}

impl Upgrade {
    pub const ALL: [Self; 6] =
        [Self::Fan, Self::Rapid, Self::Pierce, Self::Spiral, Self::Blades, Self::Magnet];

    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Fan => ["Broadside", "Two more barrels"],
            Self::Rapid => ["Overdrive", "The guns fire faster"],
            Self::Pierce => ["Harpoons", "Each shot hits one more"],
            Self::Spiral => ["Whirlpool", "A stream of shots spirals out"],
            Self::Blades => ["Propellers", "Two blades circle the ship"],
            Self::Magnet => ["Magnet", "Pearls come from farther off"],
        }
    }
}

#[derive(Default)]
pub struct Upgrades {
    /// Gathered towards the next level.
    pub pearls: u32,
    levels: [u32; Upgrade::ALL.len()],
}

impl Upgrades {
    pub fn level(&self, upgrade: Upgrade) -> u32 {
        self.levels[upgrade as usize]
    }

    pub fn taken(&self) -> u32 {
        self.levels.iter().sum()
    }

    /// How near the next level is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.pearls as f32 / self.price() as f32).min(1.0)
    }

    pub fn is_due(&self) -> bool {
        self.pearls >= self.price() && self.open().next().is_some()
    }

    pub fn take(&mut self, upgrade: Upgrade) {
        self.pearls = self.pearls.saturating_sub(self.price());
        self.levels[upgrade as usize] += 1;
    }

    fn price(&self) -> u32 {
        8 + 6 * self.taken()
    }

    fn open(&self) -> impl Iterator<Item = Upgrade> {
        Upgrade::ALL.into_iter().filter(|&upgrade| self.level(upgrade) < TOP_LEVEL)
    }
}

/// Stops the game for a choice, which is left in `cx.shared` as an [`Upgrade`].
pub fn offer(cx: &mut Ctx<Swarm>, upgrades: &Upgrades) {
    let mut choices: Vec<_> = upgrades.open().map(|open| (open, upgrades.level(open))).collect();
    cx.rng.shuffle(&mut choices);
    choices.truncate(CHOICES);
    let heading = format!("Level {}", upgrades.taken() + 2);
    cx.push(move |cx: &mut Ctx<()>| {
        let fanfare = cx.assets.sound("swarm/level.wav")?;
        cx.audio.play(&fanfare);
        let panel = add_panel::<Swarm>(cx, &heading);
        let menu = cx.tree.add(panel, Menu::new());
        for (upgrade, level) in choices {
            add_card(cx, menu, upgrade, level);
        }
        Ok(())
    })
    .overlay();
}

fn add_card(cx: &mut Ctx<()>, menu: Id<Menu>, upgrade: Upgrade, level: u32) {
    let [name, effect] = upgrade.words();
    let card = cx.tree.add(menu, Button::new("").size(300.0, 72.0).named("upgrade"));
    let corner = |x, y| Place::align(x, y).margin((16.0, 10.0));
    cx.tree.add(card, Label::new(name).font_size(22.0).bold().place(corner(0.0, 1.0)));
    cx.tree.add(card, Label::new(effect).font_size(16.0).opacity(0.75).place(corner(0.0, 0.0)));
    let pips = cx.tree.add(card, Stack::row().gap(4.0).place(corner(1.0, 0.8)));
    for pip in 0..TOP_LEVEL {
        let color = if pip <= level { sea::GOLD } else { Color::WHITE.with_alpha(40) };
        let dot = cx.tree.add(pips, Shape::circle(5.0).fill(color));
        if pip == level {
            cx.run(dot, fade_to(0.4, 0.25).then(fade_to(0.4, 1.0)).repeat_forever());
        }
    }
    cx.on_click(card, move |(), cx| {
        cx.shared.insert(upgrade);
        cx.pop();
    });
}
