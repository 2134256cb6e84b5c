use crate::support::{Log, assert_color, assert_near, logged, on_each_backend, pixel};
use crate::{after, tree_with};
use base64::Engine;
use nucifera::image::{self, DynamicImage, ImageFormat, RgbaImage};
use nucifera::prelude::*;
use nucifera::{Assets, BlendFactor};
use std::io::{Cursor, Write};

/// One white particle of side 10 at a time, for 100 seconds. Later keys take the place of earlier.
pub fn plist(numbers: &[(&str, f32)], strings: &[(&str, &str)]) -> String {
    let mut text = String::from("<plist version=\"1.0\"><dict>\n");
    for (when, channel) in ["start", "finish"]
        .into_iter()
        .flat_map(|when| ["Red", "Green", "Blue", "Alpha"].map(|channel| (when, channel)))
    {
        text += &format!("<key>{when}Color{channel}</key><integer>1</integer>\n");
    }
    let usual = [
        ("maxParticles", 1.0),
        ("duration", -1.0),
        ("particleLifespan", 100.0),
        ("startParticleSize", 10.0),
        ("finishParticleSize", -1.0),
    ];
    for (key, value) in usual.iter().chain(numbers) {
        text += &format!("<key>{key}</key><real>{value}</real>\n");
    }
    for (key, value) in strings {
        text += &format!("<key>{key}</key><string>{value}</string>\n");
    }
    text + "</dict></plist>"
}

fn load_beside(text: &str, image: Option<Vec<u8>>) -> Result<ParticleEffect> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("fx.plist"), text).unwrap();
    if let Some(image) = image {
        std::fs::write(folder.path().join("dot.png"), image).unwrap();
    }
    let mut assets = Assets::default();
    assets.add_folder(folder.path());
    assets.particles("fx.plist")
}

fn load(numbers: &[(&str, f32)]) -> ParticleEffect {
    load_beside(&plist(numbers, &[]), None).unwrap()
}

fn at_once(effect: ParticleEffect) -> ParticleEffect {
    ParticleEffect { rate: 0.0, bursts: vec![Burst::of(1)], ..effect }
}

fn flat(color: Color) -> DynamicImage {
    RgbaImage::from_pixel(2, 2, color.to_array().into()).into()
}

fn encoded(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn embedded(image: DynamicImage, format: ImageFormat) -> String {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&encoded(image, format)).unwrap();
    base64::engine::general_purpose::STANDARD.encode(gzip.finish().unwrap())
}

fn first_texel(effect: &ParticleEffect) -> Color {
    let ParticlePicture::Frame(frame) = &effect.picture else { panic!("it has no texture") };
    frame.texture().image()[(0, 0)].0.into()
}

#[test]
fn the_rate_is_the_count_over_the_life_and_the_node_starts_at_the_source() {
    let effect = load(&[("maxParticles", 250.0), ("sourcePositionx", 160.0)]);
    assert_eq!((effect.rate, effect.duration, effect.end_size), (2.5, None, None));
    assert_eq!(effect.file.as_ref().unwrap().path(), "fx.plist");
    let (tree, id) = tree_with(Emitter::new(effect));
    assert_eq!(tree[id].position, vec2(160.0, 0.0));
}

#[test]
fn numbers_may_be_strings_or_blank() {
    let text = plist(&[], &[("speed", " 12.5 "), ("gravityx", "")]);
    let effect = load_beside(&text, None).unwrap();
    assert_eq!((effect.speed.value, effect.gravity.x), (12.5, 0.0));
}

#[test]
fn a_short_emitter_with_no_mean_life_fills_up_once() {
    let life = [("particleLifespan", 0.0), ("particleLifespanVariance", 1.0)];
    let effect = load(&[life[0], life[1], ("maxParticles", 1000.0), ("duration", 0.01)]);
    // Half of them draw a life below zero.
    assert!((420..540).contains(&after(effect, &[0.02]).len()));
}

#[test]
fn gravity_mode_takes_the_steps_that_cocos2d_takes() {
    for flip in [1.0, -1.0] {
        let effect = load(&[
            ("angle", 90.0),
            ("speed", 80.0),
            ("gravityx", 15.0),
            ("radialAcceleration", -30.0),
            ("tangentialAcceleration", 50.0),
            ("yCoordFlipped", flip),
        ]);
        let (mut position, mut velocity) = (Vec2::ZERO, vec2(0.0, 80.0));
        for _ in 0..120 {
            let out = position.normalize_or_zero();
            velocity += (vec2(15.0, 0.0) - 30.0 * out + 50.0 * out.perp()) / 60.0;
            position += flip * velocity / 60.0;
        }
        assert_near(after(at_once(effect), &[2.0])[0].position, position, 0.05);
    }
}

#[test]
fn radius_mode_starts_opposite_the_angle_and_turns_anticlockwise() {
    for flip in [1.0, -1.0] {
        let effect = load(&[
            ("emitterType", 1.0),
            ("angle", 20.0),
            ("maxRadius", 100.0),
            ("minRadius", 0.0),
            ("rotatePerSecond", 4.0),
            ("yCoordFlipped", flip),
        ]);
        let expected = -90.0 * Vec2::from_angle(60_f32.to_radians()) * vec2(1.0, flip);
        assert_near(after(at_once(effect), &[10.0])[0].position, expected, 0.01);
    }
}

#[test]
fn the_named_image_comes_before_the_embedded_one() {
    for format in [ImageFormat::Tiff, ImageFormat::Png] {
        let mut data = embedded(flat(Color::RED), format);
        data.insert_str(20, "\r\n\t");
        let text = plist(&[], &[("textureFileName", "dot.png"), ("textureImageData", &data)]);
        assert_eq!(first_texel(&load_beside(&text, None).unwrap()), Color::RED);
        let beside = Some(encoded(flat(Color::BLUE), ImageFormat::Png));
        assert_eq!(first_texel(&load_beside(&text, beside).unwrap()), Color::BLUE);
    }
}

#[test]
fn a_preloaded_effect_is_not_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, data) =
        (folder.path().join("fx.plist"), embedded(flat(Color::RED), ImageFormat::Png));
    std::fs::write(&path, plist(&[], &[("textureImageData", &data)])).unwrap();
    let (mut game, preload) = logged(|cx| cx.assets.preload(Manifest::new().particles(&path)));
    game.step();
    assert!(preload.is_done());
    std::fs::write(&path, "spoilt").unwrap();
    let effect = game.with(|_: &mut Log, cx| cx.assets.particles(&path)).unwrap();
    assert_eq!(first_texel(&effect), Color::RED);
}

#[test]
fn blend_functions_give_the_pixels_that_cocos2d_gives() {
    let half = flat(Color::WHITE.with_alpha(128));
    let (rgba, grey) = (half.clone(), DynamicImage::from(half.into_luma_alpha8()));
    on_each_backend(|renderer| {
        // Over 100, with half the alpha in the texture and half in the particle.
        for (source, destination, image, expected) in [
            (1.0, 771.0, &rgba, 64 + 75),
            (770.0, 771.0, &rgba, 32 + 75),
            (770.0, 1.0, &rgba, 32 + 100),
            (770.0, 1.0, &grey, 64 + 100),
            (1.0, 1.0, &rgba, 128 + 100),
            (0.0, 771.0, &rgba, 75),
        ] {
            let numbers = [
                ("blendFuncSource", source),
                ("blendFuncDestination", destination),
                ("startColorAlpha", 0.5),
                ("finishColorAlpha", 0.5),
            ];
            let data = embedded(image.clone(), ImageFormat::Png);
            let effect = load_beside(&plist(&numbers, &[("textureImageData", &data)]), None);
            let (mut tree, _) = tree_with(Emitter::new(at_once(effect.unwrap())).at(50.0, 50.0));
            tree.end_frame(0.1);
            let image = renderer.draw_to_image(&tree, Color::rgb(100, 100, 100)).unwrap();
            assert_color(pixel(&image, 50, 50), Color::rgb(expected, expected, expected), 2);
        }
    });
    let odd = load(&[("blendFuncSource", 775.0), ("blendFuncDestination", 768.0)]).blend;
    let factors = (BlendFactor::OneMinusDestinationColor, BlendFactor::SourceColor);
    assert_eq!(odd, BlendMode::Factors(factors.0, factors.1));
}

#[test]
fn a_bad_file_is_refused_with_its_name_the_key_and_the_cause() {
    let not_an_image = base64::engine::general_purpose::STANDARD.encode("hello");
    for (text, cause) in [
        (
            plist(&[("maxParticles", 2e9)], &[]),
            "\"maxParticles\" is 2000000000, but must be 0 to 1000000",
        ),
        (plist(&[("maxParticles", -1.0)], &[]), "\"maxParticles\" is -1"),
        (plist(&[("emitterType", 2.0)], &[]), "\"emitterType\" is 2, but must be 0 or 1"),
        (plist(&[("blendFuncSource", 5.0)], &[]), "\"blendFuncSource\" is 5"),
        (plist(&[("speed", f32::NAN)], &[]), "\"speed\" is NaN"),
        (plist(&[], &[("gravityx", "down")]), "\"gravityx\" is \"down\", but must be a number"),
        (plist(&[], &[("textureFileName", "gone.png")]), "\"gone.png\": no such file"),
        (plist(&[], &[("textureImageData", "#?")]), "in \"textureImageData\": bad base64"),
        (
            plist(&[], &[("textureImageData", &not_an_image)]),
            "in \"textureImageData\": it is not a PNG",
        ),
        ("<plist><dict/></plist>".into(), "\"maxParticles\" is missing"),
        ("<plist><dict><key>".into(), "well-formed"),
    ] {
        let message = load_beside(&text, None).unwrap_err().to_string();
        assert!(message.starts_with("cannot load \"fx.plist\": "), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_viewer_exports_an_emitter_as_it_is_after_one_second() {
    // Two are born, half a second apart, and the first has gone 20 units by then.
    let numbers = [("maxParticles", 200.0), ("speed", 40.0), ("sourcePositiony", 900.0)];
    let data = embedded(flat(Color::RED), ImageFormat::Png);
    let folder = tempfile::tempdir().unwrap();
    let text = plist(&numbers, &[("textureImageData", &data)]);
    std::fs::write(folder.path().join("fx.plist"), text).unwrap();
    let mut viewer = std::process::Command::new(env!("CARGO_BIN_EXE_nucifera-view"));
    viewer.current_dir(&folder).args(["fx.plist", "--export", "out.png"]);
    assert!(viewer.status().unwrap().success());
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (30, 10));
    assert_eq!(
        [5, 15, 25].map(|x| pixel(&picture, x, 5)),
        [Color::RED, Color::TRANSPARENT, Color::RED]
    );
}

#[test]
fn the_sign_of_a_variance_makes_no_difference() {
    let keys = ["startColorVarianceRed", "finishColorVarianceAlpha", "radialAccelVariance"];
    let [up, down] = [0.4, -0.4].map(|variance| load(&keys.map(|key| (key, variance))));
    assert_eq!((down.start_color.variance.r, down.end_color.variance.a), (102, 102));
    assert!(up == down);
}
