//! Which cells are alive.

use crate::support::*;
use crate::world::*;
use nucifera::prelude::*;

#[test]
fn the_cells_in_view_come_first_and_then_those_within_the_margin() {
    let mut world = World::new(dots(2).margin(350.0));
    world.look_at(300.0, 500.0);
    let news = world.settle();
    assert_eq!(news[..5], ["+0,0", "+-1,0", "+0,-1", "+0,1", "+1,0"]);
    assert_eq!(news.len(), 9);
    assert_eq!(world.game.tree().child_count(world.id), 18);
}

#[test]
fn going_back_and_forth_over_a_border_loads_each_cell_once() {
    let mut world = World::settled(dots(1));
    let mut news = Vec::new();
    for x in [590.0, 610.0, 401.0, 1050.0].repeat(5) {
        world.look_at(x, 500.0);
        news.extend(world.settle());
    }
    assert_eq!(news, ["+1,0"]);
    world.look_at(1901.0, 500.0);
    assert_eq!(world.settle(), ["-0,0", "+2,0"]);
}

#[test]
fn a_teleport_frees_everything_and_skips_what_it_passed() {
    let mut world = World::settled(dots(3));
    let before = world.game.tree().node_count();
    world.look_at(50_500.0, 500.0);
    world.game.step();
    assert_eq!(world.visit(-90, 90), ["-0,0", "+-90,90"]);
    assert_eq!(world.game.tree().node_count(), before);
}

#[test]
fn every_active_camera_that_can_see_the_stream_counts_and_so_do_pins() {
    let mut world = World::new(dots(1));
    let other = world.edit(|tree, id| {
        tree.stream_mut(id).pinned.push(Rect::new(-3000.0, 0.0, 1000.0, 1000.0));
        let (blind, off) =
            (Camera::looking_at((7500.0, 500.0)), Camera::looking_at((9500.0, 500.0)));
        let (blind, off) = (tree.add_camera(blind), tree.add_camera(off));
        (tree[blind].mask, tree[off].active) = (Mask::bit(3), false);
        tree.add_camera(Camera::looking_at((5500.0, 500.0)))
    });
    world.settle();
    assert_eq!(world.cells(), [[-3, 0], [0, 0], [5, 0]]);
    world.edit(|tree, _| tree.remove_camera(other));
    assert_eq!(world.settle(), ["-5,0"]);
}

#[test]
fn the_view_is_measured_in_the_streams_own_space() {
    let mut world = World::new(dots(1).slack(0.0));
    let parent = world.edit(|tree, id| {
        let parent = tree.add(tree.root(), Group.at(-2000.0, 0.0).scale(0.5));
        tree.reparent(id, parent, Keep::Local);
        parent
    });
    world.settle();
    assert_eq!(world.cells(), [[4, 0], [4, 1], [5, 0], [5, 1]]);
    world.edit(|tree, _| {
        (tree[parent].position, tree[parent].rotation) = (vec2(-100.0, -100.0), 180.0);
        tree[parent].scale = Vec2::ONE;
    });
    world.settle();
    assert_eq!(world.cells(), [[-1, -1]]);
    world.edit(|tree, id| {
        tree.reparent(id, tree.root(), Keep::Local);
        tree.set_layer(id, Layer::Parallax(vec2(0.1, 1.0)));
    });
    world.look_at(31_400.0, 500.0);
    world.settle();
    assert_eq!(world.cells(), [[3, 0]]);
}

#[test]
fn zooming_far_out_loads_only_so_many_cells_and_does_not_thrash() {
    let mut world = World::new(dots(1).max_cells(30));
    for zoom in [1e-3, 1e-30] {
        world.edit(|tree, _| tree.camera_mut().zoom = zoom);
        world.settle();
        assert_eq!(world.cells().len(), 25);
        assert!(world.cells().iter().flatten().all(|along| along.abs() <= 2));
    }
    world.edit(|tree, _| tree.camera_mut().zoom = 1e-3);
    let news = [1, 0, 1, 0].map(|x| world.visit(x, 0).len());
    assert_eq!(news, [5, 0, 0, 0]);
    assert!(world.game.tree().is_view_loaded(world.id));
}

#[test]
fn there_are_no_cells_outside_the_bounds() {
    let mut world =
        World::settled(dots(1).margin(5000.0).bounds(Rect::new(0.0, 0.0, 2000.0, 1000.0)));
    assert_eq!(world.cells(), [[0, 0], [1, 0]]);
    assert_eq!(world.visit(50, 0).len(), 2);
    assert!(world.cells().is_empty() && world.game.tree().is_view_loaded(world.id));
}

#[test]
fn a_view_that_is_not_a_place_changes_nothing() {
    let mut world = World::settled(dots(1));
    let spoilers: [fn(&mut Tree, Id<Stream>); 5] = [
        |tree, id| (tree.stream_mut(id).margin, tree.stream_mut(id).slack) = (f32::NAN, -1.0),
        |tree, _| tree.camera_mut().zoom = 0.0,
        |tree, _| (tree.camera_mut().zoom, tree.camera_mut().position.x) = (1.0, f32::NAN),
        |tree, id| (tree.camera_mut().position.x, tree[id].scale) = (9000.0, Vec2::ZERO),
        |tree, id| (tree[id].scale, tree.camera_mut().active) = (Vec2::ONE, false),
    ];
    for spoil in spoilers {
        world.edit(spoil);
        assert!(world.settle().is_empty());
    }
    assert!(panic_message(|| _ = Stream::generated((0.0, 1.0), |_| Ok(()))).contains("positive"));
}

#[test]
fn filling_the_view_takes_one_frame_even_when_the_camera_follows_a_teleport() {
    let mut world = World::settled(dots(50).budget(10));
    world.edit(|tree, id| {
        let hero = tree.add(id, Group.at(40_000.0, 40_000.0));
        tree.camera_mut().follow = Some(Follow::new(hero));
        tree.fill_view(id);
    });
    world.game.step();
    assert_eq!(world.cells(), [[39, 39], [39, 40], [40, 39], [40, 40]]);
    assert!(world.game.tree().is_view_loaded(world.id));
}

#[test]
fn a_scenes_first_picture_has_its_camera_cells_and_particles_in_place() {
    fn level(cx: &mut Ctx<Log>) -> Result<Log> {
        let root = cx.tree.root();
        let hero = cx.tree.add(root, square(10.0).at(5500.0, 500.0));
        cx.tree.camera_mut().follow = Some(Follow::new(hero));
        let stream = add_logged(cx, dots(1));
        cx.tree.fill_view(stream);
        cx.tree.add(root, Emitter::new(ParticleEffect::default()).prewarmed(1.0).named("smoke"));
        Ok(Log::default())
    }
    let (mut replaced, ()) = logged(|cx| _ = cx.replace(level));
    replaced.step();
    for mut game in [Harness::new(level).unwrap(), replaced] {
        assert_eq!(drain(&mut game), ["+5,0"]);
        let tree = game.tree();
        assert_eq!(tree.camera().position, WorldPoint::new(5500.0, 500.0));
        assert!(tree.emitter(tree.find("smoke").unwrap()).unwrap().particles().count() > 0);
    }
}
