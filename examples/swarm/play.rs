//! The scene that is played: what happens in a frame, and how a dive ends.

use super::arcade::{self, Game, Outcome};
use super::effects::Effects;
use super::guns::Guns;
use super::horde::{ENEMY, Horde, PEAK_SECONDS};
use super::hud::{Hud, clock, grouped};
use super::pickups::{Pickup, Pickups};
use super::ship::Ship;
use super::upgrades::{self, Upgrade, Upgrades};
use super::{sea, stick};
use nucifera::prelude::*;

/// A longer frame slows the game down, so that bullets do not jump over what they should hit.
const LONGEST_STEP: f32 = 1.0 / 30.0;
/// The camera draws back to this as the swarm grows.
const FARTHEST_ZOOM: f32 = 0.56;
const WRECK_SECONDS: f32 = 1.4;

pub struct Swarm {
    pub ship: Ship,
    pub horde: Horde,
    pub guns: Guns,
    pub pickups: Pickups,
    pub upgrades: Upgrades,
    /// How long the ship has survived, which decides the swarm's size and speed.
    pub seconds: f32,
    pub score: u32,
    effects: Effects,
    hud: Hud,
}

impl Game for Swarm {
    const NAME: &str = "SWARM";
    const HELP: &str = "Drag anywhere to steer. The guns aim themselves. \
        Gather pearls to grow stronger: twenty thousand are coming.";
    const BASE: Color = Color::hex(0x121a38);
    const ACCENT: Color = sea::AQUA;

    fn start(cx: &mut Ctx<Self>) -> Result<Self> {
        sea::add(cx)?;
        let screen = arcade::add_screen(cx);
        stick::add(cx, screen);
        arcade::add_pause(cx, screen);
        let ship = Ship::new(cx)?;
        cx.tree.camera_mut().position = WorldPoint::new(0.0, 0.0);
        cx.tree.camera_mut().follow = Some(Follow::new(ship.node).smoothing(0.15));
        let music = cx.assets.sound("swarm/music.wav")?;
        cx.audio.play_music(&music, 1.0);
        Ok(Self {
            ship,
            horde: Horde::new(cx)?,
            guns: Guns::new(cx)?,
            pickups: Pickups::new(cx)?,
            upgrades: Upgrades::default(),
            seconds: 0.0,
            score: 0,
            effects: Effects::new(cx, screen)?,
            hud: Hud::new(cx, screen)?,
        })
    }

    fn decorate<S: Scene>(cx: &mut Ctx<S>, emblem: Id) -> Result<()> {
        sea::add(cx)?;
        sea::add_emblem(cx, emblem)
    }
}

impl Scene for Swarm {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        let dt = dt.min(LONGEST_STEP);
        if self.ship.is_wrecked() {
            self.horde.swim(&mut cx.tree, self.ship.position, self.seconds, dt);
            self.guns.fly(&mut cx.tree, self.ship.position, dt);
            return;
        }
        self.seconds += dt;
        let growth = (self.seconds / PEAK_SECONDS).min(1.0);
        cx.tree.camera_mut().zoom = FARTHEST_ZOOM.powf(growth);

        // Everything moves before anything is asked, so the spatial index catches up only once.
        self.ship.steer(cx, dt);
        let here = self.ship.position;
        self.horde.swim(&mut cx.tree, here, self.seconds, dt);
        self.horde.reinforce(cx, here, self.seconds);
        self.guns.fly(&mut cx.tree, here, dt);
        let collected = self.pickups.gather(&mut cx.tree, here, &self.upgrades, dt);

        self.guns.fire(cx, here, &self.upgrades, dt);
        for enemy in self.guns.strike(&mut cx.tree) {
            self.hit(cx, enemy);
        }
        if let Some((center, radius)) = self.effects.widen_blast(dt) {
            for enemy in cx.tree.nodes_in_circle(center, radius, QueryFilter::mask(ENEMY)) {
                self.hit(cx, enemy);
            }
        }
        for pickup in collected {
            self.collect(cx, pickup);
        }
        if self.ship.is_bitten(&cx.tree) {
            self.ship.damage(cx);
            self.effects.hurt(cx);
            if self.ship.is_wrecked() {
                self.effects.wreck(cx, here);
                self.finish(cx);
            } else {
                self.effects.blast(cx, here, 280.0);
            }
        }
        self.level_up(cx);
        self.effects.sound_kills(cx, dt);
        self.hud.show(&mut cx.tree, self);
    }
}

impl Swarm {
    fn hit(&mut self, cx: &mut Ctx<Self>, enemy: Id) {
        if let Some(kill) = self.horde.hit(cx, enemy) {
            self.score += kill.breed.worth;
            self.effects.pop(&mut cx.tree, &kill);
            self.pickups.drop_for(cx, &kill, self.seconds);
        }
    }

    fn collect(&mut self, cx: &mut Ctx<Self>, pickup: Pickup) {
        self.effects.chime(cx, pickup, self.upgrades.progress());
        match pickup {
            Pickup::Pearl => self.upgrades.pearls += 1,
            Pickup::Heart => self.ship.mend(),
            Pickup::Bomb => self.effects.blast(cx, self.ship.position, 700.0),
        }
    }

    fn level_up(&mut self, cx: &mut Ctx<Self>) {
        if self.ship.is_wrecked() {
            return;
        }
        if let Some(choice) = cx.shared.remove::<Upgrade>() {
            self.upgrades.take(choice);
            // It buys the time to put a finger down again.
            self.effects.blast(cx, self.ship.position, 380.0);
        } else if self.upgrades.is_due() {
            upgrades::offer(cx, &self.upgrades);
        }
    }

    fn finish(&mut self, cx: &mut Ctx<Self>) {
        let (time, size) = (clock(self.seconds), grouped(self.horde.size() as u32));
        let detail = format!("You lasted {time}\nagainst a swarm of {size}");
        let ending = Outcome { heading: "Devoured", detail, score: self.score }.save(cx);
        cx.after(cx.tree.root(), WRECK_SECONDS, move |_, cx| ending.show(cx));
    }
}
