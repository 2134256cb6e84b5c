//! Sparks, shock waves, shaking and their sounds.

use super::horde::{BREEDS, Kill};
use super::pickups::Pickup;
use super::sea::{self, Depth};
use nucifera::prelude::*;

const BLAST_SPEED: f32 = 1100.0;
/// However many die, they make no more than one sound in this time.
const POP_SECONDS: f32 = 0.07;

/// A shock wave, which wounds all that it has reached.
struct Blast {
    center: WorldPoint,
    radius: f32,
    reach: f32,
}

pub struct Effects {
    /// One for each breed.
    sparks: [Id<Emitter>; BREEDS.len()],
    flash: Id<Shape>,
    blast: Option<Blast>,
    unheard_kills: u32,
    pop_wait: f32,
    ring: Texture,
    pop: Sound,
    pearl: Sound,
    heart: Sound,
    boom: Sound,
    hurt: Sound,
}

impl Effects {
    pub fn new<S: Scene>(cx: &mut Ctx<S>, screen: Id) -> Result<Self> {
        let (root, red) = (cx.tree.root(), Color::hex(0xff2040));
        let edges = [(0.3, red.with_alpha(0)), (1.0, red.with_alpha(170))];
        let flash = Shape::rect(1.0, 1.0).fill(Gradient::radial((0.5, 0.5), 0.7, edges));
        let mut sound = |name| cx.assets.sound(format!("swarm/{name}.wav"));
        Ok(Self {
            pop: sound("pop")?,
            pearl: sound("pearl")?,
            heart: sound("level")?,
            boom: sound("boom")?,
            hurt: sound("hurt")?,
            sparks: BREEDS.each_ref().map(|breed| {
                let emitter = Emitter::new(sparks(breed.colors[0], 0.35, 150.0));
                cx.tree.add(root, emitter.z(Depth::Sparks as i32))
            }),
            flash: cx.tree.add(screen, flash.hidden().z(-2).place(Place::fill())),
            blast: None,
            unheard_kills: 0,
            pop_wait: 0.0,
            ring: sea::picture(cx, "ring")?,
        })
    }

    pub fn pop(&mut self, tree: &mut Tree, kill: &Kill) {
        tree.emitter_mut(self.sparks[kill.kind]).burst_at(kill.position, 4 + kill.breed.worth);
        self.unheard_kills += 1;
    }

    pub fn sound_kills<S: Scene>(&mut self, cx: &mut Ctx<S>, dt: f32) {
        self.pop_wait -= dt;
        if self.pop_wait <= 0.0 && self.unheard_kills > 0 {
            let volume = (0.5 + self.unheard_kills as f32 / 20.0).min(1.0);
            cx.audio.play(&self.pop).volume(volume).pitch(cx.rng.range(0.75..1.3));
            (self.pop_wait, self.unheard_kills) = (POP_SECONDS, 0);
        }
    }

    /// Pearls ring higher as `progress` towards the next level grows.
    pub fn chime<S: Scene>(&self, cx: &mut Ctx<S>, pickup: Pickup, progress: f32) {
        match pickup {
            Pickup::Pearl => _ = cx.audio.play(&self.pearl).pitch(1.0 + progress),
            Pickup::Heart => _ = cx.audio.play(&self.heart).pitch(1.5),
            Pickup::Bomb => cx.tree.camera_mut().shake(16.0, 0.7),
        }
    }

    pub fn hurt<S: Scene>(&self, cx: &mut Ctx<S>) {
        cx.audio.play(&self.hurt);
        cx.tree.camera_mut().shake(14.0, 0.4);
        cx.stop(self.flash);
        cx.run(self.flash, sequence([show(), fade_to(0.0, 1.0), fade_out(0.6), hide()]));
    }

    pub fn wreck<S: Scene>(&self, cx: &mut Ctx<S>, position: Vec2) {
        let debris =
            ParticleEffect { bursts: vec![Burst::of(300)], ..sparks(sea::GOLD, 1.0, 420.0) };
        let debris = Emitter::new(debris).position(position).z(Depth::Ship as i32);
        cx.tree.add(cx.tree.root(), debris);
        cx.audio.play(&self.boom).pitch(0.6);
        cx.tree.camera_mut().shake(26.0, 1.0);
    }

    /// Starts a shock wave, unless a greater one is under way.
    pub fn blast<S: Scene>(&mut self, cx: &mut Ctx<S>, center: Vec2, reach: f32) {
        if self.blast.as_ref().is_some_and(|blast| blast.reach > reach) {
            return;
        }
        let ring = Sprite::new(self.ring.clone()).blend(BlendMode::Additive).color(sea::AQUA);
        let ring = ring.position(center).scale(0.0).z(Depth::Sparks as i32);
        let ring = cx.tree.add(cx.tree.root(), ring);
        let (seconds, scale) = (reach / BLAST_SPEED, 2.0 * reach / cx.tree[ring].content_size.x);
        let fade = fade_out(0.25).with(scale_by(0.25, 1.08));
        cx.run(ring, sequence([scale_to(seconds, scale), fade, remove_self()]));
        cx.audio.play(&self.boom).volume(reach / 700.0);
        self.blast = Some(Blast { center: WorldPoint::from_vec2(center), radius: 0.0, reach });
    }

    /// The middle and the radius of the shock wave, while there is one.
    pub fn widen_blast(&mut self, dt: f32) -> Option<(WorldPoint, f32)> {
        self.blast.take_if(|blast| blast.radius >= blast.reach);
        let blast = self.blast.as_mut()?;
        blast.radius += BLAST_SPEED * dt;
        Some((blast.center, blast.radius))
    }
}

fn sparks(color: Color, seconds: f32, speed: f32) -> ParticleEffect {
    ParticleEffect {
        rate: 0.0,
        max_particles: 6000,
        life: vary(seconds, seconds / 3.0),
        direction: vary(0.0, 180.0),
        speed: vary(speed, 0.7 * speed),
        start_size: vary(36.0, 10.0),
        end_size: Some(12.0.into()),
        start_color: color.lerp(Color::WHITE, 0.5).into(),
        end_color: color.with_alpha(0).into(),
        faces_direction: true,
        picture: ParticlePicture::Streak,
        blend: BlendMode::Additive,
        ..ParticleEffect::default()
    }
}
