//! Materials, filters and a render texture. Space puts a filter on the camera.

use nucifera::prelude::*;

const NIGHT: Color = Color::hex(0x10182b);
const CARD: Color = Color::hex(0x27365c);
const CREAM: Color = Color::hex(0xfdf0d5);
const GOLD: Color = Color::hex(0xffc857);
const MINT: Color = Color::hex(0x4ecdc4);

const RAINBOW: &str = "
fn fragment(in: Fragment) -> vec4f {
    let hue = 6.283 * (in.uv.x - 0.4 * in.time + vec3f(0.0, 0.33, 0.67));
    return vec4f(0.68 + 0.32 * cos(hue), 1.0) * in.color.a;
}";

const RIPPLE: &str = "
fn fragment(in: Fragment) -> vec4f {
    let sway = 7.0 * sin(in.uv.y * 22.0 - in.time * 5.0);
    return sample(in.uv + vec2f(sway / in.size.x, 0.0));
}";

struct Gallery {
    dissolve: Material,
    seconds: f32,
}

/// Returns the middle of a new card.
fn card(cx: &mut Ctx<Gallery>, place: u8, title: &str) -> Id {
    let at = vec2(f32::from(place % 3) * 310.0 + 170.0, 530.0 - f32::from(place / 3) * 210.0);
    let card = cx.tree.add(cx.tree.root(), Group.position(at));
    cx.tree.add(card, Shape::rounded_rect(294.0, 194.0, 16.0).fill(CARD));
    cx.tree.add(card, Label::new(title).font_size(17.0).color(CREAM).at(0.0, -76.0));
    cx.tree.add(card, Group.at(0.0, 14.0))
}

impl Gallery {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        cx.background = NIGHT;
        let (crab, star) = (cx.assets.texture("crab.png")?, cx.assets.texture("star.png")?);
        let crab = || Sprite::new(crab.clone());
        let noise: Vec<u8> =
            (0..144).flat_map(|_| [cx.rng.range(0.0..255.0) as u8, 0, 0, 255]).collect();
        let dissolve = Material::new(&cx.assets.shader("shaders/dissolve.wgsl")?)
            .with("noise", Texture::from_pixels(12, 12, noise)?)?
            .with("ember", GOLD)?;
        let stage = card(cx, 0, "A material with a texture");
        cx.tree.add(stage, crab().material(&dissolve));

        let (stage, rainbow) = (card(cx, 1, "A material on a label"), Shader::new(RAINBOW)?);
        cx.tree.add(stage, Label::new("Prism").font_size(76.0).material(&Material::new(&rainbow)));

        let ripple = Filter::Custom { material: Material::new(&Shader::new(RIPPLE)?), reach: 7.0 };
        let shadow = Filter::shadow(NIGHT, 5.0, (6.0, -8.0));
        let filtered = [
            ("A filter of your own", vec![ripple]),
            ("Blur", vec![Filter::Blur(7.0)]),
            ("Glow", vec![Filter::glow(MINT, 14.0)]),
            ("Outline, then shadow", vec![Filter::outline(CREAM, 5.0), shadow]),
            ("Colour matrix, group opacity", vec![Filter::saturation(0.0), Filter::Opacity(0.6)]),
        ];
        for (place, (title, filters)) in (2..).zip(filtered) {
            let stage = card(cx, place, title);
            cx.tree.set_filters(stage, filters);
            let star = cx.tree.add(stage, Sprite::new(star.clone()).color(GOLD).at(48.0, 10.0));
            cx.tree.add(stage, crab().at(-22.0, -4.0));
            cx.on_update(star, move |_, cx, dt| cx.tree[star].rotation += 40.0 * dt);
        }

        let echo = RenderTexture::new(280, 150)?.area(Rect::new(-140.0, -75.0, 280.0, 150.0));
        let source = cx.tree.create(Group);
        cx.tree.add(source, Sprite::new(echo.texture()).opacity(0.9).scale(0.97));
        let comet = cx.tree.add(source, Sprite::new(star).color(MINT).scale(0.45));
        cx.tree.draw_every_frame(source, &echo);
        let stage = card(cx, 7, "A render texture that shows itself");
        cx.tree.add(stage, Sprite::new(echo.texture()));
        cx.on_update(stage, move |gallery, cx, _| {
            cx.tree[comet].position = Vec2::from_angle(gallery.seconds * 6.0) * vec2(110.0, 48.0);
        });

        let stage = card(cx, 8, "A filter on the camera");
        cx.tree.add(stage, Label::new("Hold Space").font_size(30.0).color(GOLD));
        Ok(Self { dissolve, seconds: 0.0 })
    }
}

impl Scene for Gallery {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        self.seconds += dt;
        self.dissolve.set("progress", 0.45 - 0.45 * (self.seconds * 1.4).cos());
        let filters = &mut cx.tree.camera_mut().filters;
        filters.clear();
        if cx.input.is_held(Key::Space) {
            filters.extend([Filter::Blur(6.0), Filter::saturation(0.2)]);
        }
    }
}

fn main() -> Result<()> {
    App::new("Shaders").design_size(960.0, 640.0).run(Gallery::new)
}
