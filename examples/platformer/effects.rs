//! The sounds, particles and shakes that go with each event.

use super::course::Course;
use super::fox::Footwork;
use super::run::{Event, Run, STOMP_POINTS};
use super::scenery::GLOW;
use nucifera::prelude::*;

/// Coins taken within this many seconds of each other climb a scale.
const STREAK_SECONDS: f32 = 0.7;
const SCALE: [f32; 6] = [1.0, 1.122, 1.26, 1.498, 1.682, 2.0];

pub struct Effects {
    dust: Id<Emitter>,
    sparks: Id<Emitter>,
    jump: Sound,
    thud: Sound,
    coin: Sound,
    hurt: Sound,
    chime: Sound,
    streak: usize,
    last_coin: f32,
}

impl Effects {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, course: &Course) -> Result<Self> {
        let root = cx.tree.root();
        cx.tree.add(
            root,
            Emitter::new(fireflies(course.bounds)).prewarmed(5.0).position(course.bounds.center()),
        );
        let mut sound = |name| cx.assets.sound(format!("platformer/{name}.wav"));
        Ok(Self {
            jump: sound("jump")?,
            thud: sound("thud")?,
            coin: sound("coin")?,
            hurt: sound("hurt")?,
            chime: sound("chime")?,
            dust: cx.tree.add(root, Emitter::new(dust())),
            sparks: cx.tree.add(root, Emitter::new(sparks())),
            streak: 0,
            last_coin: 0.0,
        })
    }

    pub fn show<S: Scene>(&mut self, cx: &mut Ctx<S>, course: &Course, run: &Run, event: Event) {
        let (feet, dust, sparks) = (run.fox.feet, self.dust, self.sparks);
        let (sound, pitch, emitter, at, count) = match event {
            Event::Feet(Footwork::Jumped) => (&self.jump, cx.rng.range(0.95..1.05), dust, feet, 5),
            Event::Feet(Footwork::Landed) => (&self.thud, 0.8, dust, feet, 8),
            Event::Coin(index) => {
                let is_streak = run.seconds() - self.last_coin < STREAK_SECONDS;
                self.streak = if is_streak { (self.streak + 1) % SCALE.len() } else { 0 };
                self.last_coin = run.seconds();
                (&self.coin, SCALE[self.streak], sparks, course.coins[index].area.center(), 8)
            }
            Event::Stomp(_) => {
                cx.tree.camera_mut().shake(6.0, 0.2);
                float_text(cx, format!("+{STOMP_POINTS}"), feet);
                (&self.thud, 1.7, sparks, feet, 16)
            }
            Event::Bounce(_) => (&self.jump, 0.6, dust, feet, 14),
            Event::Lantern(index) => {
                let flame = course.lanterns[index] + vec2(12.0, 60.0);
                float_text(cx, "Checkpoint".into(), flame);
                (&self.chime, 1.0, sparks, flame, 30)
            }
            Event::Hurt => {
                cx.tree.camera_mut().shake(14.0, 0.35);
                (&self.hurt, 1.0, dust, feet, 20)
            }
            Event::Revived => (&self.coin, 0.5, sparks, feet, 16),
            Event::Home => (&self.chime, 0.75, sparks, course.door + Vec2::Y * 120.0, 120),
        };
        cx.audio.play(sound).pitch(pitch);
        cx.tree.emitter_mut(emitter).burst_at(at, count);
    }
}

fn float_text<S: Scene>(cx: &mut Ctx<S>, text: String, from: Vec2) {
    let label = Label::new(text).font_size(28.0).bold().outline(3.0, Color::hex(0x2f1c40));
    let label = cx.tree.add(cx.tree.root(), label.color(GLOW).position(from + Vec2::Y * 50.0));
    let rise = move_by(0.9, (0.0, 60.0)).ease(Easing::QUAD_OUT);
    cx.run(label, rise.with(delay(0.6).then(fade_out(0.3))).then(remove_self()));
}

fn dust() -> ParticleEffect {
    ParticleEffect {
        life: vary(0.35, 0.1),
        direction: vary(-90.0, 95.0),
        speed: vary(130.0, 70.0),
        gravity: Vec2::ZERO,
        start_size: vary(15.0, 5.0),
        start_color: Color::hex(0xfff1dc).into(),
        end_color: Color::hex(0xfff1dc).with_alpha(80).into(),
        ..sparks()
    }
}

fn sparks() -> ParticleEffect {
    ParticleEffect {
        rate: 0.0,
        life: vary(0.55, 0.2),
        direction: vary(-90.0, 180.0),
        speed: vary(240.0, 140.0),
        gravity: vec2(0.0, -420.0),
        start_size: vary(11.0, 4.0),
        end_size: Some(0.0.into()),
        start_color: Color::hex(0xfff8d6).into(),
        end_color: GLOW.into(),
        picture: ParticlePicture::Disc,
        ..ParticleEffect::default()
    }
}

fn fireflies(over: Rect) -> ParticleEffect {
    ParticleEffect {
        rate: 90.0,
        life: vary(4.0, 1.0),
        spread: over.size() * vec2(0.5, 0.25),
        direction: vary(0.0, 180.0),
        speed: vary(18.0, 10.0),
        start_size: vary(20.0, 6.0),
        end_size: Some(10.0.into()),
        start_color: GLOW.into(),
        end_color: GLOW.with_alpha(0).into(),
        fade_in: 0.4,
        blend: BlendMode::Additive,
        ..ParticleEffect::default()
    }
}
