use crate::support::{assert_color, on_each_backend, pixel, square, texture};
use crate::{particles, single, tree_with};
use nucifera::prelude::*;
use nucifera::{Assets, Backend, BlendFactor};

#[test]
fn a_particle_shows_its_picture_upright_then_turned_clockwise() {
    let halves = texture(2, 2, |_, y| if y == 0 { Color::RED } else { Color::BLUE });
    let effect = ParticleEffect {
        picture: halves.with_filter(TextureFilter::Nearest).into(),
        start_size: 40.0.into(),
        ..single()
    };
    on_each_backend(|renderer| {
        for (turn, red, blue) in [(0.0, (50, 65), (50, 35)), (90.0, (65, 50), (35, 50))] {
            let (start_rotation, end_rotation) = (turn.into(), turn.into());
            let effect = ParticleEffect { start_rotation, end_rotation, ..effect.clone() };
            let (mut tree, _) = tree_with(Emitter::new(effect).at(50.0, 50.0).opacity(0.5));
            tree.end_frame(0.1);
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_color(pixel(&image, red.0, red.1), Color::rgb(128, 0, 0), 1);
            assert_color(pixel(&image, blue.0, blue.1), Color::rgb(0, 0, 128), 1);
            assert_eq!(pixel(&image, 71, 50), Color::BLACK);
        }
    });
}

#[test]
fn particles_are_seen_when_their_emitter_is_far_out_of_view() {
    let flying = ParticleEffect { speed: 1000.0.into(), ..single() };
    let steered = ParticleEffect { radial_acceleration: 1e-3.into(), ..flying.clone() };
    let orbit = Orbit { start_radius: 1000.0.into(), end_radius: None, turn_rate: 0.0.into() };
    let orbiting = ParticleEffect { orbit: Some(orbit), ..single() };
    on_each_backend(|renderer| {
        let away = -950.0;
        for (effect, from) in
            [(&flying, away), (&steered, away), (&orbiting, away), (&single(), 50.0)]
        {
            let (mut tree, id) = tree_with(Emitter::new(effect.clone()).at(from, 50.0));
            // Enough still nodes for the spatial index to be used.
            for index in 0..2000 {
                tree.add(tree.root(), square(5.0).at(index as f32 * 20.0, 5000.0));
            }
            for _ in 0..32 {
                tree.end_frame(1.0 / 32.0);
                tree[id].position.x = away;
            }
            tree.end_frame(0.0);
            let image = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            assert_eq!(pixel(&image, 50, 50), Color::WHITE);
        }
    });
}

#[test]
fn what_is_drawn_is_the_living_particles_where_they_are_said_to_be() {
    let effect = ParticleEffect {
        bursts: vec![Burst::of(40)],
        life: vary(1.9, 1.0),
        spread: vec2(15.0, 15.0),
        speed: vary(8.0, 8.0),
        gravity: vec2(0.0, -9.0),
        start_size: 2.0.into(),
        end_size: Some(6.0.into()),
        end_rotation: vary(0.0, 90.0),
        start_color: Color::RED.into(),
        ..single()
    };
    let (mut tree, id) = tree_with(Emitter::new(effect).at(40.0, 50.0).scale_xy(1.5, 1.2));
    tree.end_frame(0.5);
    (tree[id].position.x, tree[id].rotation) = (60.0, 25.0);
    tree.end_frame(0.55);
    let (mut twin, parent) = tree_with(Group.with(|node| *node = tree[id]));
    let alive = particles(&tree, id);
    assert!((35..40).contains(&alive.len()), "a few must be dead, but not yet swept out");
    for it in alive {
        twin.add(
            parent,
            square(it.size).position(it.position).rotation(it.rotation).color(it.color),
        );
    }
    on_each_backend(|renderer| {
        let [ours, theirs] =
            [&tree, &twin].map(|tree| renderer.draw_to_image(tree, Color::BLACK).unwrap());
        assert!(ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a != b).count() <= 2);
    });
}

#[test]
fn a_trimmed_and_turned_frame_looks_as_it_does_on_a_sprite() {
    let sheet = r#"{"meta": {"image": "sheet.png"}, "frames": {"leaf": {
        "frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 2}, "sourceSize": {"w": 8, "h": 8}}}}"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sheet.json"), sheet).unwrap();
    let image = texture(4, 4, |x, y| Color::rgb(60 * x as u8, 60 * y as u8, 255)).image();
    image.save(folder.path().join("sheet.png")).unwrap();
    let mut assets = Assets::default();
    assets.default_filter = TextureFilter::Nearest;
    let frame = assets.sheet(folder.path().join("sheet.json")).unwrap().frame("leaf").unwrap();
    let effect = ParticleEffect { picture: (&frame).into(), start_size: 80.0.into(), ..single() };
    let (mut tree, _) = tree_with(Emitter::new(effect).at(50.0, 50.0));
    let (twin, _) = tree_with(Sprite::new(frame).at(50.0, 50.0).scale(10.0));
    tree.end_frame(0.1);
    on_each_backend(|renderer| {
        let [ours, theirs] =
            [&tree, &twin].map(|tree| renderer.draw_to_image(tree, Color::BLACK).unwrap());
        assert!(ours == theirs && pixel(&ours, 30, 60) != Color::BLACK);
    });
}

#[test]
fn the_presets_share_one_draw_call_and_are_culled_out_of_view() {
    let mut game = Harness::new(|cx| {
        for effect in [
            ParticleEffect::fire(),
            ParticleEffect::smoke(),
            ParticleEffect::explosion(),
            ParticleEffect::rain(200.0, 200.0),
            ParticleEffect::snow(200.0, 200.0),
        ] {
            cx.tree.add(cx.tree.root(), Emitter::new(effect).at(400.0, 300.0));
        }
        Ok(())
    })
    .unwrap();
    game.set_backend(Backend::Null);
    game.advance(0.3);
    let stats = game.draw().unwrap();
    assert_eq!((stats.drawn, stats.batches), (5, 1));
    game.with(|(), cx| cx.tree.camera_mut().position.x += 2000.0);
    assert_eq!(game.draw().unwrap().drawn, 0);
}

#[test]
fn a_pair_of_blend_factors_can_invert_what_is_behind() {
    let invert = BlendMode::Factors(BlendFactor::OneMinusDestinationColor, BlendFactor::Zero);
    let (tree, id) = tree_with(square(20.0).at(50.0, 50.0).blend(invert));
    assert_eq!(tree.blend_mode(id), invert);
    on_each_backend(|renderer| {
        let image = renderer.draw_to_image(&tree, Color::rgb(255, 55, 0)).unwrap();
        assert_color(pixel(&image, 50, 50), Color::rgb(0, 200, 255), 1);
    });
}
