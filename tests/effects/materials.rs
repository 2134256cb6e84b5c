use crate::support::*;
use crate::*;
use nucifera::BatchBreak;

#[test]
fn uv_spans_the_node_wherever_its_texels_lie_and_whatever_it_shows() {
    let (mut tree, root) = stage();
    let uv = material("", "return vec4f(in.uv, in.size.x / 255.0, 1.0);");
    let sheet = texture(64, 64, |_, _| Color::WHITE);
    let frame = Sprite::new(sheet).region(20, 30, 10, 10).size(50.0, 50.0);
    tree.add(root, frame.at(25.0, 25.0).material(&uv));
    let bar = RepeatingSprite::new(texture(4, 4, |_, _| Color::WHITE)).size(50.0, 50.0);
    tree.add(root, bar.at(75.0, 75.0).rotation(180.0).material(&uv));
    on_each_backend(|renderer| {
        let corner = Color::rgb(54, 28, 50);
        assert_pixels(&on_black(renderer, &tree), &[(10, 44, corner), (89, 55, corner)]);
        assert_eq!(renderer.stats().batches, 1);
    });
}

#[test]
fn a_shader_samples_its_own_frame_and_nothing_beside_it() {
    let (mut tree, root) = stage();
    let stripes = [Color::MAGENTA, Color::RED, Color::GREEN, Color::MAGENTA];
    let sheet = texture(4, 1, |x, _| stripes[x as usize]).with_filter(TextureFilter::Nearest);
    let shifted = material("", "return sample(in.uv + vec2f(in.texel.x, 0.0));");
    let frame = Sprite::new(sheet).region(1, 0, 2, 1).size(100.0, 100.0);
    tree.add(root, frame.at(50.0, 50.0).material(&shifted));
    on_each_backend(|renderer| {
        assert_pixels(&on_black(renderer, &tree), &[(20, 9, Color::GREEN), (80, 9, Color::BLACK)]);
    });
}

#[test]
fn a_material_that_returns_its_colour_changes_nothing() {
    let (mut tree, root) = stage();
    let nodes = [
        tree.add(root, block(0.0, 0.0, 70.0, 70.0, Color::RED).opacity(0.5)).untyped(),
        tree.add(root, block(9.0, 9.0, 30.0, 30.0, Color::GRAY).blend(BlendMode::Additive))
            .untyped(),
        tree.add(root, Label::new("Ag").at(60.0, 60.0).color(Color::CYAN)).untyped(),
    ];
    let same = material("", "return in.color;");
    on_each_backend(|renderer| {
        let [plain, shaded] = [None, Some(same.clone())].map(|material| {
            nodes.iter().for_each(|&id| tree.set_material(id, material.clone()));
            on_black(renderer, &tree)
        });
        assert!(plain.iter().zip(shaded.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
    });
}

#[test]
fn uniforms_textures_and_time_reach_the_nodes_that_share_them() {
    let (mut tree, root) = stage();
    let shared = material(
        "struct Uniforms { count: i32, color: vec4f, palette: Texture, unset: Texture }",
        "return (uniforms.color * f32(uniforms.count) + sample_texture(uniforms.palette, in.uv)
            + vec4f(0.0, 0.0, in.time, 0.0)) * sample_texture(uniforms.unset, in.uv);",
    );
    let shared = shared.with("palette", texture(600, 2, |_, _| Color::GREEN)).unwrap();
    shared.set("color", Color::rgb(50, 0, 0));
    for x in 0..10 {
        tree.add(root, block(x as f32 * 10.0, 0.0, 10.0, 10.0, Color::WHITE).material(&shared));
    }
    tree.add(root, block(0.0, 50.0, 10.0, 10.0, Color::BLUE));
    tree.end_frame(0.5);
    on_each_backend(|renderer| {
        for count in [1, 3] {
            shared.set("count", count);
            let color = Color::rgb(50 * count as u8, 255, 128);
            assert_pixels(
                &on_black(renderer, &tree),
                &[(5, 5, color), (95, 5, color), (5, 55, Color::BLUE)],
            );
            assert_eq!(
                Vec::from_iter(renderer.draw_calls().iter().map(|call| call.cause)),
                [BatchBreak::First, BatchBreak::Material]
            );
        }
    });
}

#[test]
fn a_wrong_uniform_is_refused_by_name() {
    let wavy = material("struct Uniforms { height: f32 }", "return in.color * uniforms.height;");
    let error = wavy.clone().with("hieght", 1.0).unwrap_err().to_string();
    assert!(error.contains("\"hieght\"") && error.contains("\"height\""), "{error}");
    assert!(panic_message(|| wavy.set("height", Vec2::ONE)).contains("f32, not vec2f"));
}

#[test]
fn a_bad_shader_is_an_error_at_its_own_line() {
    const START: &str = "fn fragment(in: Fragment) -> vec4f {\n";
    let cases = [
        (format!("{START}  let a = 1.0;\n  return colour;\n}}"), "line 3, column 10"),
        (format!("\u{feff}// é\r\n{START}  return in.color\r\n}}"), "line 4"),
        (format!("{START}  return in.color;"), "line 2"),
        (format!("{START}\n  return in.uv;\n}}"), "line 3"),
        (format!("{START}  return in.color * uniforms.a;\n}}"), "line 2"),
        (format!("\nstruct Uniforms {{ on: vec2u }}\n{START}return in.color; }}"), "line 2"),
        (
            format!(
                "struct Uniforms {{ a: f32 }}\n{START}let a = uniforms.a;\nlet b: f32 = uniforms;\n}}"
            ),
            "line 4",
        ),
        (format!("{START}var own: Uniforms;\nreturn in.color; }}"), "line 2"),
        (format!("@group(3) @binding(0) var t: sampler;\n{START}return in.color; }}"), "line 1"),
        (format!("\nfn sample() {{}}\n{START}return in.color; }}"), "line 2"),
        (format!("{START}return {}in.color{}; }}", "(".repeat(9999), ")".repeat(9999)), "line 2"),
        (format!("{START}return in.color{}; }}", "+in.color".repeat(9999)), "line 2"),
        ("fn fragment() -> f32 { return 1.0; }".into(), "fn fragment(in: Fragment) -> vec4f"),
        (String::new(), "fn fragment(in: Fragment) -> vec4f"),
    ];
    for (source, place) in cases {
        let error = Shader::new(&source).unwrap_err().to_string();
        assert!(error.contains(place), "{source:.200}\ngave {error}");
    }
}

#[test]
fn a_shader_may_use_the_names_that_the_runtime_does() {
    let source = "struct Quad { a: f32 } const stage = 1; fn snap() {} fn area() {}
        fn fragment(in: Fragment) -> vec4f { return in.color; }";
    assert_eq!(Shader::new(source).unwrap().source(), source);
}

#[test]
fn a_long_sum_and_a_long_comment_compile() {
    let (comment, sum) = ("-".repeat(300), " + sum".repeat(120));
    let body = format!("// {comment}\n/* {comment} */ let sum = in.color; return sum{sum};");
    assert!(material("", &body).shader().source().contains(&sum));
}

#[test]
fn a_bad_file_is_named() {
    let mut assets = nucifera::Assets::default();
    assets.embed([("bad.wgsl", &b"\n\nfn ?"[..])]);
    let error = assets.shader("bad.wgsl").unwrap_err().to_string();
    assert!(error.contains("\"bad.wgsl\": line 3"), "{error}");
}
