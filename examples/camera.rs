//! Cameras over a meadow. Click, in any view or on the map, or use the arrow keys to walk. Space
//! shakes the camera, and Tab splits the screen to watch the crab.
//!
//! The camera follows smoothly, with a dead zone, and stops at the meadow's edge. Clouds pass with
//! parallax, whatever stands on the grass is sorted by y, and masks choose what the map shows.

use nucifera::prelude::*;

const MEADOW: Rect = Rect { min: Vec2::ZERO, max: vec2(3072.0, 1792.0) };
const CLEARING: f32 = 140.0;
const SPEED: f32 = 320.0;
/// For what only the large views show, and only the map.
const SCENE: Mask = Mask::bit(1);
const MAP: Mask = Mask::bit(2);

fn main() -> Result<()> {
    App::new("Camera").design_size(1280.0, 720.0).run(Meadow::new)
}

struct Meadow {
    hero: Id<Sprite>,
    second: CameraId,
}

impl Meadow {
    fn new(cx: &mut Ctx<Self>) -> Result<Self> {
        cx.assets.default_filter = TextureFilter::Mipmapped;
        let root = cx.tree.root();
        let standing = plant(cx)?;
        let bunny = cx.assets.texture("bunny.png")?.with_filter(TextureFilter::Nearest);
        let hero = Sprite::new(bunny).anchor(0.5, 0.0).position(MEADOW.center()).scale(2.0);
        let hero = cx.tree.add(standing, hero);
        let crab = Sprite::new(cx.assets.texture("crab.png")?).anchor(0.5, 0.0).scale(0.6);
        let crab = cx.tree.add(standing, crab.position(MEADOW.center() - vec2(420.0, 160.0)));
        let stroll = jump_by(9.0, (1100.0, -300.0), 8.0, 36);
        cx.run(crab, stroll.clone().then(stroll.reversed()).repeat_forever());

        let dot = Sprite::new(cx.assets.texture("ball.png")?);
        for (walker, color) in [(hero, Color::WHITE), (crab, Color::RED)] {
            let size = 2.2 / cx.tree[walker].scale.x;
            cx.tree
                .add(walker, dot.clone().scale(size).color(color).camera_mask(MAP).global_z(1.0));
        }

        let watching = |target| {
            let mut camera = Camera::looking_at(cx.tree.world_position(target));
            camera.follow = Some(Follow::new(target).smoothing(0.15).dead_zone(160.0, 100.0));
            (camera.limits, camera.mask) = (Some(MEADOW), !MAP);
            camera
        };
        let (main, mut second) = (watching(hero), watching(crab));
        (second.viewport, second.zoom, second.active) =
            (Rect::new(0.502, 0.0, 0.498, 1.0), 1.5, false);
        *cx.tree.camera_mut() = main;
        let second = cx.tree.add_camera(second);

        let mut map = Camera::looking_at(WorldPoint::from_vec2(MEADOW.center()));
        (map.viewport, map.zoom) = (Rect::new(0.77, 0.73, 0.22, 0.25), 0.085);
        (map.mask, map.background) = (!SCENE, Some(Color::hex(0x14263f)));
        cx.tree.add_camera(map);

        let bar = ColorRect::new(1280.0, 40.0, Color::BLACK.with_alpha(150)).anchor(0.0, 0.0);
        let bar = cx.tree.add(root, bar.layer(Layer::Screen));
        let help =
            Label::new("Click or use the arrows to walk. Space shakes. Tab splits the screen.");
        cx.tree.add(bar, help.font_size(18.0).at(640.0, 20.0));

        cx.on_press(root, Self::walk);
        Ok(Self { hero, second })
    }

    /// `e.world` is seen through whichever camera was pressed.
    fn walk(&mut self, cx: &mut Ctx<Self>, e: Pointer) {
        let goal = e.world.to_vec2().clamp(MEADOW.min, MEADOW.max);
        let seconds = cx.tree[self.hero].position.distance(goal) / SPEED;
        cx.stop(self.hero);
        cx.run(self.hero, jump_to(seconds, goal, 18.0, (3.0 * seconds).ceil() as u32));
    }
}

impl Scene for Meadow {
    fn update(&mut self, cx: &mut Ctx<Self>, dt: f32) {
        if cx.input.direction() != Vec2::ZERO {
            cx.stop(self.hero);
            let position = &mut cx.tree[self.hero].position;
            *position =
                (*position + cx.input.direction() * SPEED * dt).clamp(MEADOW.min, MEADOW.max);
        }
        if cx.input.just_pressed(Key::Space) {
            cx.tree.camera_mut().shake(24.0, 0.6);
        }
        if cx.input.just_pressed(Key::Tab) {
            cx.tree[self.second].active ^= true;
            let width = if cx.tree[self.second].active { 0.498 } else { 1.0 };
            cx.tree.camera_mut().viewport = Rect::new(0.0, 0.0, width, 1.0);
        }
    }
}

/// Adds the scenery, and returns the group of things that stand on the grass.
fn plant(cx: &mut Ctx<Meadow>) -> Result<Id> {
    let root = cx.tree.root();
    let mut sprite = |name| cx.assets.texture(name).map(Sprite::new);
    let (tile, bush, rock, cloud) =
        (sprite("tile.png")?, sprite("bush.png")?, sprite("rock.png")?, sprite("cloud.png")?);
    for x in (0..MEADOW.max.x as u32).step_by(128) {
        for y in (0..MEADOW.max.y as u32).step_by(128) {
            cx.tree.add(root, tile.clone().anchor(0.0, 0.0).at(x as f32, y as f32));
        }
    }
    let standing = cx.tree.add(root, Group.y_sorted());
    for prop in [&bush, &bush, &rock].into_iter().cycle().take(130) {
        let (position, scale) = (cx.rng.point_in(MEADOW), cx.rng.range(0.6..1.1));
        if position.distance(MEADOW.center()) > CLEARING {
            cx.tree.add(standing, prop.clone().anchor(0.5, 0.1).position(position).scale(scale));
        }
    }
    // Above 1, a layer seems nearer than the ground.
    let sky = cx.tree.add(root, Group.layer(Layer::Parallax(Vec2::splat(1.5))).camera_mask(SCENE));
    for _ in 0..24 {
        cx.tree.add(sky, cloud.clone().position(1.5 * cx.rng.point_in(MEADOW)).opacity(0.6));
    }
    Ok(standing)
}
