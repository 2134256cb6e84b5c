//! The files in `tests/data/scenes` are never changed: every release must read them as it does here.

use crate::random_trees::describe;
use crate::{Door, Loot, Project, Spinner, assert_says, at, placed, text_of};
use nucifera::map::TileSprite;
use nucifera::prelude::*;
use nucifera::{Assets, BlendFactor, Placement};

const VERSION_1: &str = include_str!("../data/scenes/version-1.ron");
const PORCH: &str = include_str!("../data/scenes/porch.ron");
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="walls" tilewidth="8" tileheight="8" tilecount="4" columns="2">
        <image source="wall.png" width="16" height="16"/>
    </tileset>
    <layer name="Ground" width="2" height="2"><data encoding="csv">1,2,0,4</data></layer>
</map>"#;
const ORANGE: Color = Color::hex(0xff8000);

fn project() -> Project {
    let project = Project::new();
    project.write("porch.ron", PORCH);
    project.write("art/map.tmx", MAP);
    project
}

fn add_pictures(tree: &mut Tree, top: Id, assets: &mut Assets) -> Result<()> {
    let (wall, sheet) = (assets.texture("art/wall.png")?, assets.sheet("art/sheet.json")?);
    let part = SpriteFrame::new(wall.clone().with_filter(TextureFilter::Nearest), 2, 4, 8, 6);
    let part = part.with_pivot((0.25, 0.0)).with_center_slice(Rect::new(1.0, 1.0, 4.0, 2.0));
    tree.add(top, ColorRect::new(20.0, 10.0, ORANGE));
    tree.add(top, Sprite::new(wall.clone().with_density(2.0)));
    tree.add(top, Sprite::new(sheet.frame("turned")?).flip_x(true).flip_y(true));
    tree.add(top, Sprite::new(sheet.frame("wedge")?));
    tree.add(top, NineSlice::new(part).border(2.0).size(40.0, 20.0));
    tree.add(top, RepeatingSprite::new(&wall).offset(1.0, 2.0).tile_scale(0.5));
    tree.add(top, ProgressSprite::radial(&wall).reversed().progress(0.25));
    tree.add(top, ProgressSprite::bar(&wall, BarDirection::Up));
    let corners = [(0.0, 0.0), (9.0, 0.0)].map(|at| MeshVertex::new(at, (1.0, 0.5)));
    let vertices = corners.into_iter().chain([MeshVertex::colored((0.0, 9.0), ORANGE)]);
    tree.add(top, Mesh::new(vertices, [0, 1, 2]).textured(wall));
    Ok(())
}

fn add_text_and_shapes(tree: &mut Tree, top: Id, assets: &mut Assets) -> Result<()> {
    let font = assets.font("art/font.fnt")?;
    let span = Span::new("a").font(font.with_fallback(&Font::default())).font_size(9.0);
    let label = Label::new("Café \"a\"\n").font(font).font_size(12.0).bold().italic();
    let label = label.span(span.color(ORANGE).bold().italic().underline().strikethrough());
    let label = label.align(Align::Center).vertical_align(VerticalAlign::Bottom).shrink_to_fit();
    let label = label.dimensions(80.0, 40.0).line_height(1.5).letter_spacing(0.5);
    tree.add(top, label.outline(1.0, Color::BLACK).shadow((1.0, -1.0), ORANGE.with_alpha(128)));
    tree.add(top, Label::new("Plain"));
    let glow = Gradient::radial((0.5, 0.5), 0.5, [(0.0, ORANGE), (1.0, Color::BLUE)]);
    tree.add(top, Shape::rect(8.0, 4.0));
    tree.add(top, Shape::circle(5.0).fill(glow).stroke(2.0, Color::BLACK));
    tree.add(top, Shape::rounded_rect(9.0, 9.0, 2.0).fill(Gradient::vertical(ORANGE, Color::RED)));
    let path = ShapePath::new().move_to((0.0, 0.0)).line_to((9.0, 0.0));
    let path = path.cubic_to((9.0, 4.0), (4.0, 9.0), (0.0, 9.0)).close();
    let stroked = Shape::path(path).stroke(1.0, ORANGE).join(LineJoin::Bevel).cap(LineCap::Round);
    tree.add(top, stroked.fill_rule(FillRule::NonZero));
    Ok(())
}

fn add_worlds_and_widgets(tree: &mut Tree, top: Id, assets: &mut Assets) -> Result<()> {
    let effect = ParticleEffect { rate: 20.0, duration: Some(2.0), ..ParticleEffect::default() };
    tree.add(top, Emitter::new(effect).prewarmed(1.0).seeded(7).remove_when_done());
    tree.add(top, MotionStreak::new(0.5, 10.0).tapered().placed(Placement::Relative));
    let (map, tile) = (assets.tile_map("art/map.tmx")?, Tile::from_gid(3).unwrap());
    let tileset = Tileset::new(assets.texture("art/wall.png")?, (8.0, 8.0));
    let mut layer = TileLayer::new(TileGrid::new((2, 1), (8.0, 8.0)), tileset);
    layer.fill(|_| Some(tile));
    tree.add(top, TileSprite::new(layer.tilesets(), tile));
    tree.add(top, layer);
    tree.add(top, map);
    tree.add(top, Stream::from_files((500.0, 250.0), "cells/{x}_{y}.ron").seed(3).budget(50));
    let panel = tree.add(top, Panel);
    let menu = tree.add(panel, Menu::new());
    tree.add(menu, Button::new("Play").primary());
    tree.add(menu, Toggle::new("Music", true));
    tree.add(menu, Slider::new(0.0..=2.0, 0.25));
    tree.add(panel, TextField::new("Ada").placeholder("Name"));
    tree.add(panel, List::new(30));
    tree.add(panel, ScrollView::horizontal());
    Ok(())
}

fn add_settings(tree: &mut Tree, top: Id) {
    let node = Group.named("settings").at(1.0, 2.0).anchor(0.5, 1.0).size(30.0, 40.0).hidden();
    let node = node.scale_xy(2.0, -1.0).rotation(45.0).color(ORANGE).opacity(0.5).z(1).tag(-7);
    let node = node.mask(Mask(5)).global_z(1.5).y_sorted().camera_mask(Mask(2));
    let node = node.place(Place::align(0.5, 1.0).width(0.75).margin(4.0).offset(1.0, 0.0));
    let id = tree.add(top, node.blend(BlendMode::Factors(BlendFactor::One, BlendFactor::One)));
    let node = &mut tree[id];
    (node.skew, node.rotation_split) = (vec2(3.0, 4.0), 5.0);
    (node.ignore_anchor, node.cascade_opacity, node.cascade_color) = (true, false, true);
    tree.set_stack(id, Stack::grid(3).gap(2.0).padding(1.0));
    tree.set_subtree_paused(id, true);
    tree.set_time_scale(id, 2.0);
    tree.insert_data(id, Door { locked: true, key: Some(Loot::Sword { name: "Thorn".into() }) });
    tree.attach(id, Spinner { speed: 90.0 });
    let (square, origin) = (Rect::new(0.0, 0.0, 8.0, 8.0), Vec2::ONE);
    for (area, layer, clip) in [
        (HitArea::None, Layer::Screen, Clip::Content),
        (HitArea::Rect(square), Layer::Parallax(vec2(0.5, 1.0)), Clip::Rect(square).inverted()),
        (HitArea::Polygon(square.corners().into()), Layer::World, Clip::stencil(id).threshold(0.5)),
        (HitArea::Circle { center: origin, radius: 4.0 }, Layer::World, Clip::Content),
        (HitArea::OpaquePixels, Layer::ParallaxAbout { fraction: Vec2::X, origin }, Clip::Content),
    ] {
        let id = tree.add(top, Group.z(2).hit_area(area).layer(layer).blend(BlendMode::Additive));
        tree.set_clip(id, clip);
        tree.set_paused(id, true);
    }
    let source = "fn fragment(in: Fragment) -> vec4f { return in.color.bgra; }";
    let id = tree.add(top, Group.z(3));
    tree.set_clip(id, Clip::Child { name: "hole".into(), threshold: None });
    tree.set_material(id, Material::new(&Shader::new(source).unwrap()));
    tree.set_filters(id, [Filter::Blur(4.0), Filter::outline(ORANGE, 2.0), Filter::Opacity(0.5)]);
}

/// What `version-1.ron` holds.
fn everything(assets: &mut Assets) -> Result<(Tree, Id)> {
    let mut tree = Tree::new();
    let top = tree.add(tree.root(), Group.named("everything"));
    add_pictures(&mut tree, top, assets)?;
    add_text_and_shapes(&mut tree, top, assets)?;
    add_worlds_and_widgets(&mut tree, top, assets)?;
    add_settings(&mut tree, top);
    let porch = assets.prefab("porch.ron")?.instance();
    let porch = porch.edit("lamp", |tree, lamp| tree.set_label(lamp, Label::new("Lamp")))?;
    let porch = porch.edit("bench", |tree, bench| {
        tree.take_data(tree.with_data::<Loot>(bench).unwrap());
        tree.add(bench, Group.named("cat"));
    })?;
    let porch = tree.add(top, porch.edit("#2", |tree, mat| tree.remove(mat))?.at(5.0, 6.0));
    tree.add(porch, Group.named("step"));
    Ok((tree, top))
}

#[test]
fn a_version_1_file_with_every_kind_and_setting_opens() {
    let project = project();
    let mut assets = project.assets();
    let (expected, expected_top) = everything(&mut assets).unwrap();
    let (tree, top) = placed(&Prefab::from_ron(VERSION_1, &mut assets).unwrap());
    assert_eq!(tree.descendants(top).len(), expected.descendants(expected_top).len());
    for (actual, expected) in describe(&tree, top).iter().zip(describe(&expected, expected_top)) {
        assert_eq!(*actual, expected);
    }
    assert_eq!(text_of(&tree, top, &assets), text_of(&expected, expected_top, &assets));
}

#[test]
fn a_file_that_was_written_by_hand_opens_whatever_its_line_ends_and_byte_order_mark() {
    let project = project();
    let windows = format!("\u{feff}{}", PORCH.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [PORCH.into(), windows.clone().into_bytes(), utf16] {
        project.write("porch.ron", content);
        let (tree, top) = placed(&project.assets().prefab("porch.ron").unwrap());
        let (lamp, mat) = (at(&tree, top, "lamp"), tree.children(top)[2]);
        assert_eq!((tree[lamp].anchor, tree[lamp].content_size), (Vec2::ZERO, vec2(16.0, 16.0)));
        assert_eq!((tree[mat].color, tree.mask(mat), tree.tag(lamp)), (ORANGE, Mask(5), Some(1)));
    }
}

#[test]
fn defaults_are_left_out() {
    let (mut tree, assets) = (Tree::new(), Assets::default());
    tree.add(tree.root(), Label::new("Hi"));
    tree.add(tree.root(), Button::new("Go").place(Place::new().grow(1.0)));
    let text = text_of(&tree, tree.root(), &assets);
    assert_says(&text, "(kind: Label(text: \"Hi\")),");
    assert_says(&text, "place: (grow: 1.0), data: {\"ui::Button\": (text: \"Go\")}),");
}
