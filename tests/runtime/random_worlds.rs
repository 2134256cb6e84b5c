//! Random trees under random edits: culling, picking and every query must equal an answer that
//! goes through the nodes one by one.

use crate::support::*;
use nucifera::prelude::*;
use nucifera::{Backend, Renderer, Rng, View};
use proptest::prelude::{ProptestConfig, any, proptest};

struct World {
    tree: Tree,
    rng: Rng,
    nodes: Vec<Id>,
    /// Where the action is, which may be far from the origin.
    area: Rect,
    /// Every node has its own, so that a query can be asked about that node alone.
    tags: i32,
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let center =
            *rng.choose(&[Vec2::ZERO, vec2(-7000.0, 300.0), Vec2::splat(320_000.0)]).unwrap();
        let area = Rect::from_center(center, Vec2::splat(rng.range(2000.0..9000.0)));
        let tree = Tree::with_view(View::new((320, 240), 1.0));
        let mut world = Self { nodes: vec![tree.root()], tree, rng, area, tags: 0 };
        let count = if seed.is_multiple_of(8) { 2600 } else { 400 };
        (0..count).for_each(|_| world.add());
        world.aim_camera();
        world
    }

    fn any_node(&mut self) -> Id {
        self.nodes[self.rng.int(1..self.nodes.len() as i32) as usize]
    }

    /// The first few nodes get most of the children.
    fn any_parent(&mut self) -> Id {
        let among = if self.rng.chance(0.8) { 5 } else { usize::MAX };
        self.nodes[self.rng.int(0..self.nodes.len().min(among) as i32) as usize]
    }

    fn point(&mut self) -> WorldPoint {
        if self.nodes.len() > 1 && self.rng.chance(0.6) {
            let node = self.any_node();
            self.tree.world_position(node) + self.rng.direction() * self.rng.range(0.0..20.0)
        } else {
            WorldPoint::from_vec2(self.rng.point_in(self.area))
        }
    }

    fn add(&mut self) {
        let (parent, point, rng) = (self.any_parent(), self.point(), &mut self.rng);
        let side = *rng.choose(&[1.0, 30.0, 30.0, 30.0, 60.0, 200.0]).unwrap()
            * if rng.chance(0.005) { 300.0 } else { 1.0 };
        let color = Color::hex(rng.bits());
        self.tags += 1;
        let node = ColorRect::new(side, side * rng.range(0.3..1.5), color)
            .z(rng.int(-1..2))
            .tag(self.tags)
            .mask(Mask::bit(rng.int(0..3) as u32));
        let node = self
            .tree
            .add(parent, node.rotation(if rng.chance(0.5) { rng.range(0.0..360.0) } else { 0.0 }))
            .untyped();
        self.tree.set_world_position(node, point);
        self.nodes.push(node);
    }

    fn aim_camera(&mut self) {
        let position = self.point();
        let camera = self.tree.camera_mut();
        (camera.position, camera.zoom, camera.rotation) =
            (position, self.rng.range(0.4..3.0), self.rng.range(-90.0..90.0));
    }

    fn edit(&mut self) {
        let node = if self.rng.chance(0.25) { self.any_parent() } else { self.any_node() };
        let (parent, point, Self { tree, rng, .. }) = (self.any_parent(), self.point(), &mut *self);
        let is_movable = node != tree.root();
        match rng.int(0..22) {
            0..4 => tree[node].position += rng.direction() * rng.range(0.0..60.0),
            4 => tree[node].rotation += rng.range(-10.0..10.0),
            5 if is_movable => tree.set_world_position(node, point),
            6 => {
                tree[node].scale = vec2(
                    rng.range(0.8..1.2),
                    rng.range(0.8..1.2) * if rng.chance(0.2) { -1.0 } else { 1.0 },
                )
            }
            7 => tree[node].visible = !is_movable || rng.chance(0.7),
            8 => tree.set_z(node, rng.int(-2..3)),
            9 => tree.set_global_z(node, rng.int(-1..2) as f32),
            10 | 11 if is_movable && node != parent && !tree.is_ancestor_of(node, parent) => {
                tree.reparent(
                    node,
                    parent,
                    if rng.chance(0.7) { Keep::World } else { Keep::Local },
                );
            }
            12 if is_movable && tree.child_count(node) < 20 => tree.remove(node),
            13 if is_movable => tree.detach(node),
            14 if is_movable && tree.parent(node).is_none() => {
                tree.reparent(node, tree.root(), Keep::Local)
            }
            15 => tree.set_y_sorted(node, rng.chance(0.7)),
            16 => tree.set_sibling_index(node, rng.int(0..9) as usize),
            17 if is_movable => {
                let round = HitArea::Circle { center: vec2(40.0, 0.0), radius: 50.0 };
                let wedge = HitArea::Polygon(vec![
                    vec2(-60.0, 0.0),
                    vec2(60.0, 10.0),
                    vec2(0.0, 5.0),
                    vec2(0.0, 90.0),
                ]);
                tree.set_hit_area(
                    node,
                    rng.choose(&[round, wedge, HitArea::None, HitArea::Content]).unwrap().clone(),
                );
            }
            18 if is_movable => tree.set_layer(
                node,
                *rng.choose(&[Layer::World, Layer::Parallax(vec2(0.999, 1.0)), Layer::Screen])
                    .unwrap(),
            ),
            19 => self.aim_camera(),
            _ => self.add(),
        }
        self.nodes.retain(|&node| self.tree.contains(node));
    }

    /// The world's shown nodes back to front, global z aside, worked out from the documented rules.
    fn visit(&self, node: Id, order: &mut Vec<Id>) {
        let tree = &self.tree;
        if tree[node].visible && tree.layer(node) != Layer::Screen {
            let mut children = tree.children(node);
            if tree.is_y_sorted(node) {
                children.sort_by(|&a, &b| {
                    tree.z(a)
                        .cmp(&tree.z(b))
                        .then(tree[b].position.y.total_cmp(&tree[a].position.y))
                });
            }
            let (behind, in_front) =
                children.split_at(children.partition_point(|&child| tree.z(child) < 0));
            behind.iter().for_each(|&child| self.visit(child, order));
            order.push(node);
            in_front.iter().for_each(|&child| self.visit(child, order));
        }
    }

    fn check_queries(&mut self) {
        let (point, end, radius) = (self.point(), self.point(), self.rng.range(1.0..300.0));
        let mask = self.rng.chance(0.5).then(|| Mask::bit(self.rng.int(0..3) as u32));
        let rect = Rect::from_center(point.to_vec2(), vec2(radius, 100.0));
        // Detached, so that no query finds them.
        let probes = [HitArea::Rect(rect), HitArea::Circle { center: point.to_vec2(), radius }]
            .map(|area| self.tree.create(Group.hit_area(area)));

        let (tree, filter, mut order) =
            (&self.tree, mask.map_or(QueryFilter::ANY, QueryFilter::mask), Vec::new());
        self.visit(tree.root(), &mut order);
        order
            .retain(|&node| node != tree.root() && mask.is_none_or(|mask| tree.mask(node) == mask));
        let mut topmost_first = order.clone();
        topmost_first.sort_by(|&a, &b| tree.global_z(a).total_cmp(&tree.global_z(b)));
        topmost_first.reverse();
        let those = |holds: &dyn Fn(Id) -> bool| {
            topmost_first.iter().copied().filter(|&node| holds(node)).collect::<Vec<_>>()
        };
        let alone = |node: Id| QueryFilter::tag(tree.tag(node).unwrap());

        let at_point = those(&|node| tree.hits(node, point));
        assert_eq!(tree.nodes_at(point, filter), at_point);
        assert_eq!(tree.topmost_at(point, filter), at_point.first().copied());
        assert_eq!(tree.nodes_in_rect(rect, filter), those(&|node| tree.overlaps(node, probes[0])));
        assert_eq!(
            tree.nodes_in_circle(point, radius, filter),
            those(&|node| tree.overlaps(node, probes[1]))
        );
        let distances =
            order.iter().rev().filter_map(|&node| tree.nearest(end, f32::INFINITY, alone(node)));
        assert_eq!(
            tree.nearest(end, f32::INFINITY, filter),
            distances.min_by(|a, b| a.1.total_cmp(&b.1))
        );
        let meetings = order.iter().rev().filter_map(|&node| tree.raycast(end, point, alone(node)));
        assert_eq!(
            tree.raycast(end, point, filter),
            meetings.min_by(|a, b| a.distance.total_cmp(&b.distance))
        );
        probes.into_iter().for_each(|probe| self.tree.remove(probe));
    }

    fn check_pairs(&self) {
        let (tree, mut order) = (&self.tree, Vec::new());
        self.visit(tree.root(), &mut order);
        let group =
            |bit| order.iter().copied().filter(move |&node| tree.mask(node) == Mask::bit(bit));
        let expected: Vec<_> = group(0)
            .flat_map(|a| group(1).map(move |b| (a, b)))
            .filter(|&(a, b)| tree.overlaps(a, b))
            .collect();
        let found = tree
            .overlapping_pairs(QueryFilter::mask(Mask::bit(0)), QueryFilter::mask(Mask::bit(1)));
        assert_eq!(found.len(), expected.len());
        assert!(expected.iter().all(|pair| found.contains(pair)));
    }

    fn check_screen(&mut self, renderer: &mut Renderer) {
        let (tree, spot) = (
            &self.tree,
            ScreenPoint::from_vec2(self.rng.point_in(Rect::new(0.0, 0.0, 320.0, 240.0))),
        );
        let mut order = tree.draw_order();
        order.retain(|&node| node != tree.root());
        let mut screen = Tree::new();
        let outlines: Vec<_> = order
            .iter()
            .map(|&node| {
                let on_screen = |corner| {
                    tree.world_to_screen(tree.convert_to_world_space(node, corner)).to_vec2()
                };
                let corners = tree[node].content_rect().corners().map(on_screen);
                (
                    screen.create(Group.hit_area(HitArea::Polygon(corners.into()))),
                    Rect::around(corners),
                )
            })
            .collect();
        // Every shape in view is drawn, and nothing whose box is not. The margin is for the world
        // coordinates that this goes through, which are rounded where the renderer's are not.
        let window =
            |margin: f32| Rect::new(-margin, -margin, 320.0 + 2.0 * margin, 240.0 + 2.0 * margin);
        let inside = screen.create(Group.hit_area(HitArea::Rect(window(-0.3))));
        let least = outlines.iter().filter(|outline| screen.overlaps(outline.0, inside)).count();
        let most = outlines.iter().filter(|outline| outline.1.overlaps(window(0.3))).count();
        renderer.draw_to_image(tree, Color::BLACK).unwrap();
        let drawn = renderer.stats().drawn;
        assert!((least..=most).contains(&drawn), "{drawn} is not from {least} to {most}");

        let is_plain = |&node: &Id| *tree.hit_area(node) == HitArea::Content;
        let holds = |&node: &Id| {
            tree.convert_touch_to_node_space(node, spot)
                .is_some_and(|local| tree[node].content_rect().contains(local))
        };
        let found: Vec<_> =
            tree.hits_on_screen(spot).into_iter().map(|hit| hit.node).filter(is_plain).collect();
        assert_eq!(
            found,
            order.into_iter().rev().filter(is_plain).filter(holds).collect::<Vec<_>>()
        );
    }

    fn stir(&mut self) {
        for &node in &self.nodes[1..] {
            self.tree[node].position += self.rng.direction() * 5.0;
        }
    }

    fn rest(&mut self) {
        (0..14).for_each(|_| self.tree.end_frame(0.0));
    }
}

fn config() -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 0, ..crate::seeded(16) }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_answer_equals_brute_force_whether_the_world_moves_or_rests(seed in any::<u64>()) {
        let (mut world, mut renderer) = (World::new(seed), Renderer::headless(Backend::Null).unwrap());
        for frame in 0..30 {
            match frame % 10 {
                0 => world.rest(),
                6 | 7 => world.stir(),
                _ => {}
            }
            for _ in 0..2 {
                (0..world.rng.int(0..10)).for_each(|_| world.edit());
                if world.rng.chance(0.6) {
                    world.check_queries();
                }
            }
            world.tree.end_frame(0.0);
            world.check_screen(&mut renderer);
        }
        world.check_pairs();
    }
}

#[test]
fn a_culled_picture_equals_one_drawn_from_the_whole_tree() {
    on_each_backend(|renderer| {
        for seed in 1..6 {
            let mut world = World::new(seed);
            (0..200).for_each(|_| world.edit());
            world.rest();
            let culled = renderer.draw_to_image(&world.tree, Color::BLACK).unwrap();
            // Touching every node makes the index not worth asking.
            world.nodes.iter().for_each(|&node| world.tree[node].opacity = 1.0);
            assert!(
                culled == renderer.draw_to_image(&world.tree, Color::BLACK).unwrap(),
                "seed {seed}"
            );
        }
    });
}
