//! Trees of every kind of node, with every setting, are the same after a trip through a file.

use crate::{Door, Loot, Project, Spinner, text_of};
use nucifera::map::{Orientation, Stagger, TileSprite};
use nucifera::prelude::*;
use nucifera::ui::Focusable;
use nucifera::{Assets, Backend, BlendFactor, Ink, Renderer, Rng};

const KINDS: u32 = 16;
const SETTINGS: u32 = 32;

struct Maker<'a> {
    rng: Rng,
    assets: &'a mut Assets,
}

impl Maker<'_> {
    fn below(&mut self, count: u32) -> u32 {
        (self.rng.range(0.0..count as f32) as u32).min(count - 1)
    }

    fn one_of<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices.into_iter().nth(self.below(N as u32) as usize).unwrap()
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 0
    }

    fn number(&mut self, most: f32) -> f32 {
        self.rng.range(0.0..most)
    }

    fn point(&mut self, most: f32) -> Vec2 {
        vec2(self.number(most), self.number(most))
    }

    fn rect(&mut self) -> Rect {
        Rect::from_corners(self.point(8.0), self.point(8.0))
    }

    fn color(&mut self) -> Color {
        let [r, g, b] = [0; 3].map(|_| self.below(256) as u8);
        Color::rgba(r, g, b, self.one_of([255, 255, 170]))
    }

    fn texture(&mut self) -> Texture {
        let filter = self.one_of([TextureFilter::Linear, TextureFilter::Nearest]);
        let density = self.one_of([1.0, 1.0, 3.0]);
        self.assets.texture("art/wall.png").unwrap().with_filter(filter).with_density(density)
    }

    fn frame(&mut self) -> SpriteFrame {
        let sheet = self.assets.sheet("art/sheet.json").unwrap();
        let frame = match self.below(4) {
            0 => self.texture().into(),
            1 => SpriteFrame::new(self.texture(), self.below(8), self.below(8), 5, 7),
            _ => sheet.frame(self.one_of(["plain", "turned", "wedge"])).unwrap(),
        };
        match self.below(6) {
            0 => frame.with_pivot(self.point(1.0)),
            1 if frame.texture().density() == 1.0 => frame.with_center_slice(self.rect()),
            _ => frame,
        }
    }

    fn font(&mut self) -> Font {
        let bitmap = self.assets.font("art/font.fnt").unwrap();
        if self.flag() { bitmap } else { bitmap.with_fallback(&Font::default()) }
    }

    fn label(&mut self) -> Label {
        let mut label = Label::new(self.one_of(["", "a a", "say \"a\"\\\n\tà // )"]));
        for _ in 0..self.below(5) {
            label = match self.below(12) {
                0 => label.font(self.font()),
                1 => label.font_size(8.0 + self.number(12.0)),
                2 => label.bold().italic(),
                3 => label.align(self.one_of([Align::Left, Align::Center, Align::Right])),
                4 => label.vertical_align(VerticalAlign::Bottom).dimensions(50.0, 40.0),
                5 => label.wrap(20.0 + self.number(40.0)),
                6 => label.shrink_to_fit(),
                7 => label.line_height(self.number(2.0)).letter_spacing(self.number(3.0)),
                8 => label.outline(self.number(2.0), self.color()),
                9 => label.shadow(self.point(3.0), self.color()),
                10 => label.span(Span::new("aa").font(self.font()).font_size(9.0).underline()),
                _ => label.span(Span::new("é").color(self.color()).bold().italic().strikethrough()),
            };
        }
        label
    }

    fn ink(&mut self) -> Ink {
        let stops = [(self.number(1.0), self.color()), (self.number(1.0), self.color())];
        match self.below(3) {
            0 => Gradient::linear(self.point(1.0), self.point(1.0), stops).into(),
            1 => Gradient::radial(self.point(1.0), self.number(1.0), stops).into(),
            _ => self.color().into(),
        }
    }

    fn shape(&mut self) -> Shape {
        let (size, points) = (self.point(30.0), [0; 4].map(|_| self.point(30.0)));
        let mut shape = match self.below(6) {
            0 => Shape::rect(size.x, size.y),
            1 => Shape::rounded_rect(size.x, size.y, self.number(6.0)),
            2 => Shape::ellipse(size.x, size.y),
            3 => Shape::polygon(points),
            4 => Shape::polyline(points),
            _ => Shape::path(ShapePath::new().quadratic_to(size, points[0]).circle(size, 4.0)),
        };
        for _ in 0..self.below(4) {
            shape = match self.below(4) {
                0 => shape.fill(self.ink()),
                1 => shape.stroke(self.one_of([0.0, 1.0, 2.5]), self.ink()),
                2 => shape.join(LineJoin::Round).cap(LineCap::Square),
                _ => shape.fill_rule(FillRule::NonZero),
            };
        }
        shape
    }

    fn mesh(&mut self) -> Mesh {
        let vertices = [0; 4].map(|_| {
            let vertex = MeshVertex::new(self.point(30.0), self.point(1.0));
            MeshVertex { color: if self.flag() { self.color() } else { vertex.color }, ..vertex }
        });
        let mesh = Mesh::new(vertices, [0, 1, 2, 1, 2, 3]);
        if self.flag() { mesh.textured(self.texture()) } else { mesh }
    }

    fn progress(&mut self) -> ProgressSprite {
        let sprite = match self.below(3) {
            0 => ProgressSprite::radial(self.frame()),
            1 => ProgressSprite::radial(self.frame()).midpoint(0.2, 0.7).reversed(),
            _ => ProgressSprite::bar(self.frame(), BarDirection::Down),
        };
        sprite.progress(self.number(1.0))
    }

    fn emitter(&mut self) -> Emitter {
        let mut effect = self.one_of([ParticleEffect::fire(), ParticleEffect::explosion()]);
        effect.duration = self.flag().then(|| self.number(3.0));
        effect.orbit = self.flag().then(Orbit::default);
        if self.flag() {
            effect.picture = self.frame().into();
        }
        let emitter = Emitter::new(effect).seeded(self.below(9).into());
        if self.flag() { emitter.stopped() } else { emitter.prewarmed(self.number(0.1)) }
    }

    fn stream(&mut self) -> Stream {
        let new = self.one_of([Stream::from_files, Stream::from_sparse_files]);
        let mut stream = new(self.point(500.0) + 1.0, "cells/{x}_{y}.ron");
        stream.pinned.extend(self.flag().then(|| self.rect()));
        match self.below(3) {
            0 => stream.bounds(self.rect()).seed(u64::MAX).margin(self.number(9.0)),
            1 => stream.slack(0.0).budget(7).max_cells(9),
            _ => stream,
        }
    }

    fn tile(&mut self) -> Tile {
        Tile::from_gid((self.below(16) << 28) + 1 + self.below(2)).unwrap()
    }

    fn tile_layer(&mut self) -> TileLayer {
        let texture = self.texture();
        let mut tileset = match self.flag() {
            true => Tileset::new(texture.clone(), Vec2::splat(4.0) / texture.density()),
            false => Tileset::collection([texture, self.texture()]),
        };
        (tileset.offset, tileset.fits_cells) = (self.point(3.0), self.flag());
        tileset.info_mut(1).collision = Collision::Slope { left: self.number(1.0), right: 1.0 };
        let hexagonal = Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 2.0 };
        let orientation = self.one_of([Orientation::Orthogonal, Orientation::Isometric, hexagonal]);
        let mut layer =
            TileLayer::new(TileGrid::new((3, 2), (8.0, 6.0)).oriented(orientation), tileset);
        layer.fill(|_| self.flag().then(|| self.tile()));
        layer
    }

    fn widget(&mut self, tree: &mut Tree) -> Id {
        match self.below(8) {
            0 => tree.create(Button::new("Go").primary().disabled()).untyped(),
            1 => tree.create(Toggle::new("Music", self.flag())).untyped(),
            2 => tree.create(Slider::new(0.0..=2.0, self.number(1.0))).untyped(),
            3 => tree.create(Menu::new()).untyped(),
            4 => tree.create(Panel).untyped(),
            5 => tree.create(List::new(self.below(9) as usize)).untyped(),
            6 => tree.create(ScrollView::horizontal()).untyped(),
            _ => tree.create(TextField::new("a \"b\"").placeholder("Name")).untyped(),
        }
    }

    fn node(&mut self, tree: &mut Tree, kind: u32) -> Id {
        match kind {
            0 => tree.create(Group),
            1 => tree.create(ColorRect::new(self.number(30.0), 9.0, self.color())).untyped(),
            2 => {
                let sprite = Sprite::new(self.frame()).flip_x(self.flag()).flip_y(self.flag());
                tree.create(sprite).untyped()
            }
            3 => tree.create(self.label()).untyped(),
            4 => tree.create(self.shape()).untyped(),
            5 => tree.create(self.mesh()).untyped(),
            6 => {
                let mut panel = NineSlice::new(self.frame());
                panel.center = self.flag().then(|| self.rect());
                tree.create(panel).untyped()
            }
            7 => tree.create(self.progress()).untyped(),
            8 => {
                let tiles = RepeatingSprite::new(self.frame()).offset(self.number(9.0), 0.0);
                tree.create(tiles.tile_scale(self.one_of([1.0, 0.5, -2.0]))).untyped()
            }
            9 => tree.create(self.emitter()).untyped(),
            10 => {
                let mut streak = MotionStreak::new(self.number(2.0), self.number(9.0));
                (streak.taper, streak.frame) =
                    (self.number(1.0), self.flag().then(|| self.frame()));
                tree.create(streak.placed(self.one_of([Placement::Free, Placement::Relative])))
                    .untyped()
            }
            11 => tree.create(self.stream()).untyped(),
            12 => tree.create(TileSprite::new(self.tile_layer().tilesets(), self.tile())).untyped(),
            13 => {
                let layer = self.tile_layer();
                let mut map = TileMap::new(*layer.grid(), layer.tilesets().clone());
                *map.add_tile_layer("Ground") = layer;
                tree.create(map).untyped()
            }
            14 => tree.create(self.tile_layer()).untyped(),
            15 => self.widget(tree),
            _ => unreachable!("there are {KINDS} kinds"),
        }
    }

    fn hit_area(&mut self) -> HitArea {
        let circle = HitArea::Circle { center: self.point(9.0), radius: self.number(9.0) };
        let (rect, corners) = (HitArea::Rect(self.rect()), [0; 3].map(|_| self.point(9.0)));
        let polygon = HitArea::Polygon(corners.into());
        self.one_of([HitArea::Content, HitArea::None, HitArea::OpaquePixels, rect, circle, polygon])
    }

    fn change(&mut self, tree: &mut Tree, id: Id) {
        match self.below(SETTINGS) {
            0 => tree[id].position = self.point(60.0),
            1 => tree[id].anchor = self.one_of([Vec2::ZERO, Vec2::splat(0.5), vec2(0.1, 0.9)]),
            2 => tree[id].content_size = self.point(40.0) * self.one_of([0.0, 1.0, 1.0]),
            3 => tree[id].scale = self.point(3.0) - 1.0,
            4 => tree[id].rotation = self.number(360.0),
            5 => tree[id].rotation_split = self.number(20.0),
            6 => tree[id].skew = self.point(20.0),
            7 => tree[id].color = self.color(),
            8 => tree[id].opacity = self.number(1.0),
            9 => tree[id].visible = self.flag(),
            10 => tree[id].ignore_anchor ^= true,
            11 => tree[id].cascade_opacity ^= true,
            12 => tree[id].cascade_color ^= true,
            13 => tree.reorder(id, self.below(3) as i32 - 1),
            14 => tree.set_tag(id, self.one_of([None, Some(0), Some(-7)])),
            15 => tree.set_mask(id, Mask(self.below(9))),
            16 => {
                let name = self.one_of(["a", "a", "b", "", ".", "#0", "x/y", "tür \"1\""]);
                tree.set_name(id, Some(name).filter(|_| self.below(9) > 0));
            }
            17 => tree.set_global_z(id, self.one_of([0.0, 1.5, -2.0])),
            18 => tree.set_y_sorted(id, self.flag()),
            19 => {
                let own = BlendMode::Factors(BlendFactor::One, BlendFactor::One);
                tree.set_blend_mode(id, self.one_of([BlendMode::Normal, BlendMode::Screen, own]));
            }
            20 => tree.set_hit_area(id, self.hit_area()),
            21 => {
                let far = Layer::Parallax(self.point(1.0));
                let about =
                    Layer::ParallaxAbout { fraction: self.point(1.0), origin: self.point(9.0) };
                tree.set_layer(id, self.one_of([Layer::World, Layer::Screen, far, about]));
            }
            22 => tree.set_camera_mask(id, self.one_of([None, Some(Mask(3)), Some(Mask::NONE)])),
            23 if self.flag() => tree.set_paused(id, self.flag()),
            23 => tree.set_subtree_paused(id, self.flag()),
            24 => tree.set_time_scale(id, self.one_of([1.0, 0.0, 2.5])),
            25 => {
                let key = self.flag().then(|| Loot::Sword { name: "Thorn".into() });
                tree.insert_data(id, Focusable::from(key.is_some()));
                tree.insert_data(id, Door { locked: self.flag(), key });
                tree.insert_data(id, self.one_of([Loot::Nothing, Loot::Gold(3)]));
            }
            26 => match tree.with_data::<Door>(id) {
                Some(door) => _ = tree.take_data(door),
                None => _ = tree.attach(id, Spinner { speed: self.number(9.0) }),
            },
            27 => tree.set_place(id, self.flag().then(|| Place::default().offset(3.0, 4.0))),
            28 => tree.set_stack(id, self.one_of([None, Some(Stack::row().gap(2.0))])),
            29 => {
                let clips = [Clip::Content, Clip::Rect(self.rect()).inverted()];
                tree.set_clip(id, self.flag().then(|| self.one_of(clips)));
            }
            30 => tree.set_filters(id, self.flag().then(|| Filter::outline(Color::RED, 2.0))),
            31 => {
                let source = "fn fragment(in: Fragment) -> vec4f { return in.color.bgra; }";
                tree.set_material(id, Material::new(&Shader::new(source).unwrap()));
            }
            _ => unreachable!("there are {SETTINGS} settings"),
        }
    }

    /// It has a node of each kind, and two instances of each of `parts`, all of them tampered with.
    fn tree(&mut self, tree: &mut Tree, parts: &[Prefab]) -> Id {
        let kind = self.below(KINDS);
        let top = self.node(tree, kind);
        let mut made: Vec<_> = (0..KINDS).map(|kind| self.node(tree, kind)).collect();
        made.extend(parts.iter().chain(parts).map(|part| tree.create(part)));
        while !made.is_empty() {
            let id = made.swap_remove(self.below(made.len() as u32) as usize);
            tree[id].position = self.point(40.0);
            let parent = self.any_in(tree, top);
            tree.reparent(id, if self.flag() { top } else { parent }, Keep::Local);
        }
        for _ in 0..60 {
            let [id, other] = [0; 2].map(|_| self.any_in(tree, top));
            match self.below(30) {
                0 if id != top && !parts.is_empty() => tree.remove(id),
                1 if id != other && !tree.is_ancestor_of(id, other) => {
                    tree.reparent(id, other, Keep::Local);
                }
                2 => tree.move_to_back(id),
                3 if !parts.is_empty() => tree.set_frame(id, self.frame()),
                4 if !parts.is_empty() => tree.set_label(id, self.label()),
                5 if !parts.is_empty() => tree.set_shape(id, self.shape()),
                _ => self.change(tree, id),
            }
        }
        // Last, since a stencil that has been removed is saved as an empty rectangle.
        for id in tree.descendants(top) {
            let has_lost_it = stencil(tree, id).is_some_and(|stencil| !tree.contains(stencil));
            if has_lost_it || self.below(20) == 0 {
                let clip = Clip::stencil(self.any_in(tree, top));
                tree.set_clip(id, self.one_of([clip.clone(), clip.threshold(0.5).inverted()]));
            }
        }
        if stencil(tree, top).is_some() {
            tree.set_clip(top, None);
        }
        tree.reparent(top, tree.root(), Keep::Local);
        top
    }

    fn any_in(&mut self, tree: &Tree, top: Id) -> Id {
        let below = tree.descendants(top);
        below.get(self.below(below.len() as u32 + 1) as usize).copied().unwrap_or(top)
    }
}

fn stencil(tree: &Tree, id: Id) -> Option<Id> {
    [tree.clip(id)?.clone(), tree.clip(id)?.clone().inverted()].into_iter().find_map(
        |it| match it {
            Clip::Stencil { node, .. } => Some(node),
            _ => None,
        },
    )
}

/// All that the tree's own methods tell of each node, in order.
pub fn describe(tree: &Tree, top: Id) -> Vec<String> {
    fn data<D: Clone + 'static>(tree: &Tree, id: Id) -> Option<D> {
        tree.with_data::<D>(id).map(|id| tree.data(id).clone())
    }
    let all: Vec<_> = [top].into_iter().chain(tree.descendants(top)).collect();
    let describe_one = |id: Id| {
        let mut clip = format!("{:?}", tree.clip(id));
        if let Some(stencil) = stencil(tree, id) {
            let place = all.iter().position(|&other| other == stencil);
            clip = clip.replace(&format!("{stencil:?}"), &format!("{place:?}"));
        }
        let mesh = tree.mesh(id).map(|mesh| (mesh.vertices(), mesh.indices(), mesh.texture()));
        let told: &[&dyn std::fmt::Debug] = &[
            &(tree[id], tree.child_count(id), tree.node_to_world(id)),
            &(tree.name(id), tree.z(id), tree.tag(id), tree.mask(id), tree.global_z(id)),
            &(tree.is_y_sorted(id), tree.blend_mode(id), tree.hit_area(id), tree.layer(id)),
            &(tree.camera_mask(id), tree.is_paused(id), tree.time_scale(id)),
            &(tree.tile_sprite(id).map(TileSprite::tile), tree.map_as_added(id).map(|it| it.grid)),
            &tree.as_stream(id).map(|id| tree.stream(id)),
            &(tree.place(id), tree.stack(id), clip, data::<Focusable>(tree, id)),
            &(data::<Button>(tree, id), data::<Toggle>(tree, id), data::<Slider>(tree, id)),
            &(data::<Menu>(tree, id), data::<Panel>(tree, id), data::<List>(tree, id)),
            &(
                data::<ScrollView>(tree, id),
                data::<TextField>(tree, id).map(|it| (it.text, it.secret)),
            ),
            &(tree.filters(id), tree.material(id)),
            &(data::<Door>(tree, id), data::<Loot>(tree, id), data::<Spinner>(tree, id)),
            &(tree.sprite(id), tree.label(id), tree.shape(id), mesh),
            &(tree.nine_slice(id), tree.progress_sprite(id), tree.repeating_sprite(id)),
            &tree.emitter(id).map(|it| {
                let effect = ParticleEffect { blend: tree.blend_mode(id), ..it.effect.clone() };
                (effect, it.is_stopped(), it.prewarm(), it.seed())
            }),
            &tree
                .motion_streak(id)
                .map(|it| (it.fade, it.width, it.taper, it.placement, &it.frame)),
        ];
        format!("{told:?}")
    };
    all.iter().copied().map(describe_one).collect()
}

#[test]
fn random_trees_come_back_with_equal_properties_order_and_pictures() {
    let (project, mut renderer) = (Project::new(), Renderer::headless(Backend::Auto).unwrap());
    let mut assets = project.assets();
    let new_tree = || Tree::with_view(nucifera::View::new((160, 120), 1.0));
    let mut parts = Vec::new();
    for seed in 0..120 {
        // Each third tree nests the one before it, which nests the one before that.
        if seed % 3 == 0 {
            parts.clear();
        }
        let mut tree = new_tree();
        let top = Maker { rng: Rng::new(seed), assets: &mut assets }.tree(&mut tree, &parts);
        let (captured, name) =
            (Prefab::capture(&tree, top, &assets).unwrap(), format!("{seed}.ron"));
        captured.save(project.path(&name)).unwrap();
        let (loaded, text) = (assets.prefab(&name).unwrap(), captured.to_ron().unwrap());
        let expected = describe(&tree, top);
        let picture = (seed % 4 == 0).then(|| photograph(&mut renderer, &mut tree));
        let laid_out = describe(&tree, top);
        for prefab in [&captured, &loaded] {
            let mut copy = new_tree();
            let top = copy.add(copy.root(), prefab);
            assert_eq!(copy.descendants(top).len() + 1, expected.len(), "seed {seed}: {text}");
            for (actual, expected) in describe(&copy, top).iter().zip(&expected) {
                assert_eq!(actual, expected, "seed {seed}: {text}");
            }
            let again = Prefab::from_ron(&text_of(&copy, top, &assets), &mut assets).unwrap();
            assert_eq!(again.node_count(), expected.len(), "seed {seed}");
            if let Some(picture) = &picture {
                let is_alike = *picture == photograph(&mut renderer, &mut copy);
                assert_eq!(describe(&copy, top), laid_out, "seed {seed}: {text}");
                // Where a renderer has packed a texture can tip a rounding, and new ones pack alike.
                let afresh =
                    |tree| photograph(&mut Renderer::headless(Backend::Auto).unwrap(), tree);
                assert!(is_alike || afresh(&mut tree) == afresh(&mut copy), "seed {seed}: {text}");
            }
        }
        parts = vec![loaded];
    }
}

fn photograph(renderer: &mut Renderer, tree: &mut Tree) -> nucifera::image::RgbaImage {
    tree.end_frame(0.0);
    renderer.draw_to_image(tree, Color::GRAY).unwrap()
}
