use crate::support::{assert_near, drain, logged, panic_message};
use crate::{after, particles, single, tree_with};
use nucifera::prelude::*;

fn stream(rate: f32) -> ParticleEffect {
    ParticleEffect { rate, bursts: Vec::new(), ..single() }
}

#[test]
fn a_stream_keeps_to_its_rate_its_duration_and_its_limit() {
    assert_eq!(after(stream(10.0), &[2.05]).len(), 20);
    assert_eq!(after(ParticleEffect { duration: Some(1.0), ..stream(10.0) }, &[5.0]).len(), 10);
    assert_eq!(after(ParticleEffect { max_particles: 7, ..stream(10.0) }, &[5.0]).len(), 7);
    assert_eq!(after(ParticleEffect { max_particles: 0, ..stream(10.0) }, &[5.0]).len(), 0);
}

#[test]
fn an_infinite_rate_replaces_each_particle_as_it_dies() {
    let effect = ParticleEffect { life: vary(0.5, 0.3), ..stream(f32::INFINITY) };
    for (max_particles, time) in [(30, 0.01), (30, 0.77), (30, 3.0), (5000, 1.5)] {
        let alive = after(ParticleEffect { max_particles, ..effect.clone() }, &[time / 2.0; 2]);
        assert_eq!(alive.len(), max_particles as usize);
    }
}

#[test]
fn bursts_come_when_they_are_due_and_when_they_are_asked_for() {
    let bursts = vec![Burst::of(5), Burst::of(2).after(0.5).every(0.1), Burst::of(100).after(0.5)];
    let (mut tree, id) = tree_with(Emitter::new(ParticleEffect { bursts, ..single() }));
    for (dt, count) in [(0.25, 5), (0.25, 107), (1.05, 127)] {
        tree.end_frame(dt);
        assert_eq!(particles(&tree, id).len(), count);
    }
    let emitter = tree.emitter_mut(id);
    emitter.stop();
    emitter.clear();
    emitter.burst(1);
    emitter.burst_at((30.0, 40.0), 1);
    tree.end_frame(1.0);
    let places: Vec<_> = particles(&tree, id).iter().map(|particle| particle.position).collect();
    assert_eq!(places, [Vec2::ZERO, vec2(30.0, 40.0)]);
    tree.emitter_mut(id).start();
    tree.end_frame(0.25);
    assert_eq!(particles(&tree, id).len(), 7);
}

#[test]
fn the_particles_are_the_same_however_time_is_cut() {
    let crowded = ParticleEffect {
        max_particles: 25,
        bursts: vec![Burst::of(4).every(0.3)],
        life: vary(0.4, 0.5),
        ..ParticleEffect::fire()
    };
    let orbiting = ParticleEffect { orbit: Some(Orbit::default()), ..ParticleEffect::smoke() };
    for effect in [crowded, orbiting, ParticleEffect::snow(300.0, 50.0), ParticleEffect::fire()] {
        let whole = after(effect.clone(), &[2.125]);
        assert!(whole.len() > 10);
        for frames in [&[1.0 / 64.0; 136][..], &[0.5, 0.0, 0.125, 1.25, 0.25]] {
            assert_eq!(after(effect.clone(), frames), whole);
        }
    }
}

#[test]
fn prewarming_is_as_if_the_time_had_passed() {
    let (mut tree, id) = tree_with(Emitter::new(ParticleEffect::smoke()).prewarmed(2.0));
    tree.end_frame(0.5);
    assert_eq!(particles(&tree, id), after(ParticleEffect::smoke(), &[2.5]));
}

#[test]
fn the_games_seed_decides_the_particles_and_emitters_differ() {
    let play = |seed| {
        let mut game = App::new("").seed(seed).harness(|_| Ok(())).unwrap();
        let fire = || Emitter::new(ParticleEffect::fire());
        let ids = game.with(|(), cx| {
            [fire(), fire(), fire().seeded(5)].map(|fire| cx.tree.add(cx.tree.root(), fire))
        });
        game.advance(0.2);
        ids.map(|id| particles(game.tree(), id))
    };
    let (one, other) = (play(1), play(2));
    assert_eq!(one, play(1));
    assert_ne!(one[0], one[1]);
    assert_ne!(one[0], other[0]);
    assert_eq!(one[2], other[2]);
}

#[test]
fn pauses_time_scales_and_detaching_hold_particles_back() {
    let (mut game, (parent, id)) = logged(|cx| {
        let parent = cx.tree.add(cx.tree.root(), Group);
        (parent, cx.tree.add(parent, Emitter::new(single())))
    });
    let mut age_after = |change: &dyn Fn(&mut Ctx<crate::support::Log>)| {
        game.with(|_, cx| change(cx));
        game.step_by(1.0);
        particles(game.tree(), id)[0].age
    };
    assert_eq!(age_after(&|cx| cx.tree.set_time_scale(parent, 0.5)), 0.5);
    assert_eq!(age_after(&|cx| cx.tree.set_paused(id, true)), 0.5);
    assert_eq!(age_after(&|cx| cx.tree.set_paused(id, false)), 1.0);
    assert_eq!(age_after(&|cx| cx.tree.detach(parent)), 1.0);
    assert_eq!(age_after(&|cx| cx.tree.reparent(parent, cx.tree.root(), Keep::Local)), 1.5);
    assert_eq!(age_after(&|cx| cx.time.scale = 4.0), 3.5);
    assert_eq!(age_after(&|cx| cx.time.paused = true), 3.5);
}

#[test]
fn an_emitter_removes_itself_after_its_last_particle_and_its_handlers_hear() {
    let (mut game, id) = logged(|cx| {
        let bursts = vec![Burst::of(3), Burst::of(1).after(2.0)];
        let effect = ParticleEffect { bursts, life: 0.5.into(), ..single() };
        let id = cx.tree.add(cx.tree.root(), Emitter::new(effect).remove_when_done().at(7.0, 0.0));
        cx.on_lifecycle(id, move |log, cx, step| {
            if step == Lifecycle::Cleanup {
                log.note(cx.tree[id].position.x);
            }
        });
        id
    });
    game.advance(2.4);
    assert!(game.tree().contains(id));
    game.advance(0.2);
    assert!(!game.tree().contains(id));
    assert_eq!(drain(&mut game), ["7"]);
}

#[test]
fn size_rotation_and_colour_run_evenly_over_a_life() {
    let effect = ParticleEffect {
        life: 2.0.into(),
        end_size: Some(50.0.into()),
        start_rotation: 10.0.into(),
        end_rotation: 90.0.into(),
        start_color: Color::rgba(200, 0, 40, 240).into(),
        end_color: Color::rgba(0, 100, 40, 80).into(),
        ..single()
    };
    let particle = after(effect.clone(), &[0.5])[0];
    assert_near(vec2(particle.size, particle.rotation), (20.0, 30.0), 1e-4);
    assert_eq!(particle.color, Color::rgba(150, 25, 40, 200));
    assert_eq!(after(ParticleEffect { fade_in: 0.5, ..effect.clone() }, &[0.5])[0].color.a, 100);
    assert_eq!(after(effect, &[2.0]), []);
}

#[test]
fn odd_numbers_and_very_long_frames_spoil_nothing() {
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e30] {
        let base = ParticleEffect { max_particles: 8, ..ParticleEffect::default() };
        let bursts = vec![Burst::of(u32::MAX).every(odd), Burst::of(1).after(odd)];
        for effect in [
            ParticleEffect { rate: odd, ..base.clone() },
            ParticleEffect { life: odd.into(), drag: odd, fade_in: odd, ..base.clone() },
            ParticleEffect { duration: Some(odd), gravity: Vec2::splat(odd), ..base.clone() },
            ParticleEffect { speed: odd.into(), start_size: odd.into(), ..base.clone() },
            ParticleEffect { bursts, ..base.clone() },
        ] {
            let alive = after(effect, &[0.5, f32::NAN, -1.0, 1e6, 0.5]);
            assert!(alive.len() <= 8 && alive.iter().all(|particle| particle.position.is_finite()));
        }
    }
}

#[test]
fn changing_another_kind_of_node_as_an_emitter_panics() {
    let (mut tree, id) = tree_with(Group);
    assert!(tree.emitter(id).is_none());
    assert!(panic_message(|| tree.emitter_mut(id).stop()).contains("Emitter"));
}
