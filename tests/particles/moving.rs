use crate::support::assert_near;
use crate::{after, particles, single, tree_with};
use nucifera::prelude::*;

fn in_world(tree: &Tree, id: Id<Emitter>) -> Vec<Vec2> {
    let place = |at| tree.convert_to_world_space(id, at).to_vec2();
    particles(tree, id).iter().map(|particle| place(particle.position)).collect()
}

#[test]
fn gravity_bends_a_flight_and_a_change_of_it_makes_no_jump() {
    let effect = ParticleEffect {
        direction: (-90.0).into(),
        speed: 100.0.into(),
        gravity: vec2(10.0, -40.0),
        ..single()
    };
    let (mut tree, id) = tree_with(Emitter::new(effect));
    tree.end_frame(2.0);
    assert_near(in_world(&tree, id)[0], (20.0, 120.0), 1e-3);
    tree.emitter_mut(id).effect.gravity = Vec2::ZERO;
    tree.end_frame(1.0);
    assert_near(in_world(&tree, id)[0], (40.0, 140.0), 1e-3);
}

#[test]
fn drag_brings_a_particle_to_rest() {
    let effect = ParticleEffect { speed: 100.0.into(), drag: 4.0, ..single() };
    assert_near(after(effect, &[5.0])[0].position, (25.0, 0.0), 0.01);
}

#[test]
fn an_orbit_turns_clockwise_as_its_radius_changes() {
    let orbit =
        Orbit { start_radius: 100.0.into(), end_radius: Some(20.0.into()), turn_rate: 90.0.into() };
    let effect = ParticleEffect { orbit: Some(orbit), life: 2.0.into(), ..single() };
    assert_near(after(effect, &[1.0])[0].position, (0.0, -60.0), 1e-3);
}

#[test]
fn the_placement_decides_what_a_particle_follows() {
    for (placement, expected) in [
        (Placement::Free, (0.0, 0.0)),
        (Placement::Relative, (0.0, 30.0)),
        (Placement::Grouped, (50.0, 30.0)),
    ] {
        let (mut tree, parent) = tree_with(Group);
        let emitter = Emitter::new(ParticleEffect { placement, ..single() });
        let id = tree.add(parent, emitter.scale(2.0).rotation(30.0));
        tree.end_frame(0.1);
        (tree[parent].position.y, tree[id].position.x) = (30.0, 50.0);
        tree.end_frame(0.1);
        assert_near(in_world(&tree, id)[0], expected, 1e-3);
        tree.emitter_mut(id).effect.placement = Placement::Grouped;
        tree.end_frame(0.1);
        assert_near(in_world(&tree, id)[0], expected, 1e-3);
    }
}

#[test]
fn free_particles_on_the_screen_are_not_left_behind_by_the_camera() {
    let (mut tree, hud) = tree_with(Group.layer(Layer::Screen));
    let id = tree.add(hud, Emitter::new(single()));
    tree.end_frame(0.1);
    tree.camera_mut().position.x += 500.0;
    tree.end_frame(0.1);
    assert_eq!(particles(&tree, id)[0].position, Vec2::ZERO);
}

#[test]
fn particles_are_born_along_the_emitters_way_unless_it_skips_it() {
    let effect = ParticleEffect { rate: 2.0, bursts: Vec::new(), ..single() };
    let (mut tree, id) = tree_with(Emitter::new(effect));
    tree.end_frame(0.0);
    tree[id].position.x = 100.0;
    tree.end_frame(1.0);
    tree[id].position.x = 900.0;
    tree.emitter_mut(id).skip_path();
    tree.end_frame(1.0);
    assert_eq!(in_world(&tree, id), [50.0, 100.0, 900.0, 900.0].map(|x| vec2(x, 0.0)));
}

#[test]
fn particles_outlast_a_zero_scale_and_a_nan_position() {
    let (mut tree, id) = tree_with(Emitter::new(single()).at(5.0, 5.0));
    for (x, scale) in [(5.0, 1.0), (5.0, 0.0), (f32::NAN, 1.0), (9.0, 1.0)] {
        (tree[id].position.x, tree[id].scale) = (x, Vec2::splat(scale));
        tree.end_frame(0.1);
    }
    assert_eq!(in_world(&tree, id), [vec2(5.0, 5.0)]);
}
