//! Smooth shapes, a mesh, nine-slices, a repeating sprite and progress indicators, all in one draw
//! call. The wheel zooms, and dragging pans.

use nucifera::prelude::*;
use std::f32::consts::{PI, TAU};

const NIGHT: Color = Color::hex(0x10182b);
const CARD: Color = Color::hex(0x1c2742);
const SLATE: Color = Color::hex(0x33426b);
const CREAM: Color = Color::hex(0xfdf0d5);
const GOLD: Color = Color::hex(0xffc857);
const CORAL: Color = Color::hex(0xff6b6b);
const MINT: Color = Color::hex(0x4ecdc4);
const SKY: Color = Color::hex(0x5aa9ff);
const VIOLET: Color = Color::hex(0xa78bfa);

const SIZE: Vec2 = vec2(1280.0, 720.0);
const MESH_COLUMNS: u32 = 32;

type Cx = Ctx<Gallery>;
type Exhibit = fn(&mut Cx, Id) -> Result<()>;

const EXHIBITS: [(&str, Exhibit); 12] = [
    ("Fill and stroke", fills),
    ("Joins and caps", joins),
    ("Polygons", polygons),
    ("Paths with holes", paths),
    ("Gradients", gradients),
    ("Hairlines fade", hairlines),
    ("Nothing blends twice", translucent),
    ("A new shape every frame", wave),
    ("Textured mesh", ripples),
    ("Nine-slice", panels),
    ("Repeating sprite", meadow),
    ("Bar and radial progress", gauges),
];

struct Gallery {
    seconds: f32,
}

impl Gallery {
    fn new(cx: &mut Cx) -> Result<Self> {
        let backdrop = Shape::rect(SIZE.x, SIZE.y).fill(NIGHT).position(SIZE / 2.0);
        let backdrop = cx.tree.add(cx.tree.root(), backdrop);
        for (index, (caption, exhibit)) in EXHIBITS.into_iter().enumerate() {
            let place =
                vec2(172.0 + 312.0 * (index % 4) as f32, 592.0 - 232.0 * (index / 4) as f32);
            let card = Shape::rounded_rect(295.0, 215.0, 14.0).fill(CARD).stroke(1.0, SLATE);
            let card = cx.tree.add(backdrop, card.position(place));
            cx.tree.add(card, Label::new(caption).font_size(16.0).color(CREAM).at(147.5, 22.0));
            let stage = cx.tree.add(card, Group.at(147.5, 123.5));
            exhibit(cx, stage)?;
        }
        cx.on_drag(backdrop, |_, cx, e| cx.tree.translate_in_world(e.node, e.delta));
        cx.on_wheel(backdrop, |_, cx, e| {
            let camera = cx.tree.camera_mut();
            camera.zoom = (camera.zoom * 1.15_f32.powf(e.lines.y)).clamp(0.1, 200.0);
        });
        Ok(Self { seconds: 0.0 })
    }
}

impl Scene for Gallery {
    fn update(&mut self, _: &mut Cx, dt: f32) {
        self.seconds += dt;
    }
}

fn star(points: u8, inner: f32, outer: f32) -> impl Iterator<Item = Vec2> {
    (0..2 * points).map(move |index| {
        let radius = if index % 2 == 0 { outer } else { inner };
        radius * Vec2::from_angle(f32::from(index) * PI / f32::from(points)).perp()
    })
}

fn fills(cx: &mut Cx, stage: Id) -> Result<()> {
    cx.tree.add(stage, Shape::circle(30.0).fill(CORAL).at(-88.0, 36.0));
    cx.tree.add(stage, Shape::circle(27.0).stroke(6.0, GOLD).at(0.0, 36.0));
    cx.tree.add(stage, Shape::ellipse(72.0, 44.0).fill(MINT).stroke(3.0, CREAM).at(88.0, 36.0));
    cx.tree.add(stage, Shape::rect(56.0, 50.0).stroke(3.0, SKY).at(-88.0, -42.0));
    let tile = Shape::rounded_rect(52.0, 52.0, 14.0).fill(VIOLET).stroke(3.0, CREAM);
    let tile = cx.tree.add(stage, tile.at(0.0, -42.0));
    cx.run(tile, rotate_by(9.0, 360.0).repeat_forever());
    cx.tree.add(stage, Shape::rounded_rect(76.0, 36.0, 18.0).fill(GOLD).at(88.0, -42.0));
    Ok(())
}

fn joins(cx: &mut Cx, stage: Id) -> Result<()> {
    let peak = Shape::polyline([(-26.0, -48.0), (0.0, 36.0), (26.0, -48.0)]);
    for (x, join, cap, color) in [
        (-88.0, LineJoin::Miter, LineCap::Butt, CORAL),
        (0.0, LineJoin::Round, LineCap::Round, GOLD),
        (88.0, LineJoin::Bevel, LineCap::Square, MINT),
    ] {
        cx.tree.add(stage, peak.clone().stroke(18.0, color).join(join).cap(cap).at(x, 0.0));
        cx.tree.add(stage, peak.clone().color(NIGHT).at(x, 0.0));
    }
    Ok(())
}

fn polygons(cx: &mut Cx, stage: Id) -> Result<()> {
    let badge = Shape::polygon(star(5, 28.0, 60.0)).fill(Gradient::vertical(CORAL, GOLD));
    cx.tree.add(stage, badge.stroke(4.0, CREAM).join(LineJoin::Round).at(-66.0, -6.0));
    let crossing =
        (0..7_u8).map(|index| 60.0 * Vec2::from_angle(f32::from(index) * 3.0 * TAU / 7.0));
    let crossing = cx.tree.add(stage, Shape::polygon(crossing).fill(SKY).at(68.0, 0.0));
    cx.run(crossing, rotate_by(30.0, 360.0).repeat_forever());
    Ok(())
}

fn paths(cx: &mut Cx, stage: Id) -> Result<()> {
    let heart = ShapePath::new()
        .move_to((0.0, -52.0))
        .cubic_to((-104.0, 14.0), (-36.0, 82.0), (0.0, 30.0))
        .cubic_to((36.0, 82.0), (104.0, 14.0), (0.0, -52.0))
        .close()
        .polygon(star(4, 7.0, 22.0).map(|point| point - vec2(0.0, 6.0)));
    cx.tree.add(stage, Shape::path(heart).fill(CORAL).at(-66.0, 0.0));
    let teeth =
        (0..10_u8).map(|tooth| 36.0 * f32::from(tooth)).fold(ShapePath::new(), |path, at| {
            path.arc(Vec2::ZERO, 56.0, at, 12.0).arc(Vec2::ZERO, 44.0, at + 17.0, 14.0)
        });
    let cog = Shape::path(teeth.close().circle(Vec2::ZERO, 18.0)).fill(SLATE).stroke(3.0, MINT);
    let cog = cx.tree.add(stage, cog.join(LineJoin::Round).at(68.0, 0.0));
    cx.run(cog, rotate_by(14.0, 360.0).repeat_forever());
    Ok(())
}

fn gradients(cx: &mut Cx, stage: Id) -> Result<()> {
    let dusk = [(0.0, GOLD), (0.35, CORAL), (0.7, VIOLET), (1.0, SKY)];
    let sky = Gradient::linear((0.3, 0.0), (0.7, 1.0), dusk);
    cx.tree.add(stage, Shape::rounded_rect(110.0, 130.0, 16.0).fill(sky).at(-66.0, 0.0));
    let shine = [(0.0, CREAM), (0.35, MINT), (1.0, Color::hex(0x15506b))];
    let ball = Shape::circle(42.0).fill(Gradient::radial((0.35, 0.7), 0.75, shine));
    cx.tree.add(stage, ball.at(68.0, 0.0));
    let halo = Shape::path(ShapePath::new().arc(Vec2::ZERO, 56.0, 125.0, 290.0));
    let halo = halo.stroke(8.0, Gradient::linear((0.0, 0.0), (1.0, 0.0), dusk));
    cx.tree.add(stage, halo.cap(LineCap::Round).at(68.0, 0.0));
    Ok(())
}

fn hairlines(cx: &mut Cx, stage: Id) -> Result<()> {
    for index in 0..=30_u8 {
        let along = f32::from(index) / 30.0;
        let ray = Vec2::from_angle(PI * (1.0 - along));
        let line = Shape::line(ray * 30.0, ray * 122.0);
        cx.tree.add(stage, line.stroke(0.05 * 60.0_f32.powf(along), CREAM).at(0.0, -58.0));
    }
    Ok(())
}

fn translucent(cx: &mut Cx, stage: Id) -> Result<()> {
    let knot = (0..120_u8).map(|step| f32::from(step) / 120.0 * TAU);
    let knot =
        knot.map(|t| vec2(t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos()) * 19.0);
    cx.tree.add(stage, Shape::rounded_rect(264.0, 16.0, 8.0).fill(CREAM));
    cx.tree.add(stage, Shape::polygon(knot).stroke(14.0, VIOLET).at(-62.0, 8.0).opacity(0.65));
    let coin = Shape::circle(42.0).fill(GOLD).stroke(16.0, CORAL);
    cx.tree.add(stage, coin.at(68.0, 0.0).opacity(0.65));
    Ok(())
}

fn wave(cx: &mut Cx, stage: Id) -> Result<()> {
    for (color, speed) in [(VIOLET, 1.0), (SKY, 2.0), (MINT, 3.0)] {
        let line = cx.tree.add(stage, Group);
        cx.on_update(line, move |gallery, cx, _| {
            let points = (-62..=62_i8).map(f32::from).map(|step| {
                let swell = (step / 62.0 * PI / 2.0).cos().powi(2);
                vec2(2.0 * step, 60.0 * swell * (0.16 * step + speed * gallery.seconds).sin())
            });
            cx.tree.set_shape(line, Shape::polyline(points).stroke(4.0, color).cap(LineCap::Round));
        });
    }
    Ok(())
}

fn ripples(cx: &mut Cx, stage: Id) -> Result<()> {
    let columns = (0..=MESH_COLUMNS).map(|column| column as f32 / MESH_COLUMNS as f32);
    let vertices = columns.flat_map(|u| [0.0, 1.0].map(|v| MeshVertex::new(Vec2::ZERO, (u, v))));
    let indices = (0..MESH_COLUMNS).flat_map(|column| [0, 1, 2, 1, 3, 2].map(|at| 2 * column + at));
    let cloud = Mesh::new(vertices, indices).textured(cx.assets.texture("cloud.png")?);
    let cloud = cx.tree.add(stage, cloud);
    cx.on_update(cloud, move |gallery, cx, _| {
        for vertex in cx.tree.mesh_mut(cloud).vertices_mut() {
            let ripple = (vertex.uv.x * 11.0 - gallery.seconds * 3.0).sin();
            vertex.position = (vertex.uv - 0.5) * vec2(260.0, -120.0) + vec2(0.0, 10.0 * ripple);
            vertex.color = Color::WHITE.lerp(VIOLET.lerp(CORAL, vertex.uv.x), vertex.uv.y);
        }
    });
    Ok(())
}

fn panels(cx: &mut Cx, stage: Id) -> Result<()> {
    let panel = NineSlice::new(cx.assets.texture("panel.png")?).border(26.0);
    cx.tree.add(stage, panel.clone().at(-94.0, 30.0));
    cx.tree.add(stage, panel.clone().size(72.0, 36.0).at(-94.0, -42.0));
    let growing = cx.tree.add(stage, panel.at(42.0, 0.0));
    cx.on_update(growing, move |gallery, cx, _| {
        let sway = Vec2::from_angle(gallery.seconds);
        cx.tree[growing].content_size = vec2(140.0, 105.0) + vec2(36.0, 32.0) * sway;
    });
    Ok(())
}

fn meadow(cx: &mut Cx, stage: Id) -> Result<()> {
    let layers = [
        ("tile.png", 0.75, 0.0, 144.0, 12.0),
        ("bunny.png", 1.0, 34.0, 37.0, -24.0),
        ("crab.png", 0.5, -30.0, 48.0, 36.0),
    ];
    for (file, scale, y, height, speed) in layers {
        let pattern = RepeatingSprite::new(cx.assets.texture(file)?).tile_scale(scale);
        let pattern = cx.tree.add(stage, pattern.size(260.0, height).at(0.0, y));
        cx.on_update(pattern, move |_, cx, dt| {
            cx.tree.repeating_sprite_mut(pattern).offset.x += speed * dt
        });
    }
    Ok(())
}

fn gauges(cx: &mut Cx, stage: Id) -> Result<()> {
    let [sun, star] = [cx.assets.texture("sun.png")?, cx.assets.texture("star.png")?];
    for (gauge, x, y, side, color) in [
        (ProgressSprite::radial(sun), -62.0, 0.0, 130.0, Color::WHITE),
        (ProgressSprite::bar(&star, BarDirection::Right), 44.0, 34.0, 60.0, GOLD),
        (ProgressSprite::bar(&star, BarDirection::Up), 106.0, 34.0, 60.0, CORAL),
        (ProgressSprite::radial(&star).reversed(), 44.0, -34.0, 60.0, MINT),
        (
            ProgressSprite::bar(&star, BarDirection::Right).midpoint(0.5, 0.5),
            106.0,
            -34.0,
            60.0,
            SKY,
        ),
    ] {
        cx.tree.add(stage, Sprite::new(&gauge.frame).size(side, side).at(x, y).opacity(0.12));
        let gauge = cx.tree.add(stage, gauge.size(side, side).at(x, y).color(color));
        let fill = sequence([progress_from_to(3.0, 0.0, 1.0), delay(0.5)]);
        cx.run(gauge, fill.repeat_forever());
    }
    Ok(())
}

fn main() -> Result<()> {
    App::new("Shapes").design_size(SIZE.x, SIZE.y).background(NIGHT).run(Gallery::new)
}
