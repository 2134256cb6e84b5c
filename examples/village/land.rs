//! What each cell of the world holds. This runs in the background.

use nucifera::Blueprint;
use nucifera::prelude::*;

pub const SIDE: f32 = 100_000.0;
pub const SHEEP: i32 = 1;
pub const TREE: i32 = 2;

const CELL: Vec2 = vec2(400.0, 400.0);
/// The cells, on both axes, that have a cabin.
const VILLAGE: std::ops::Range<i32> = 120..130;
const ROOFS: [u32; 5] = [0xb8544a, 0x5f7fa8, 0xd0a050, 0x8a6a9a, 0x5f9484];
const DOORS: [u32; 4] = [0x4f8a8b, 0xc9573f, 0xe0b050, 0x5a70b0];

pub fn stream() -> Stream {
    let fill = |cell: &mut CellPlan| {
        let is_village = VILLAGE.contains(&cell.cell.x) && VILLAGE.contains(&cell.cell.y);
        let shade = Color::rgba(20, 60, 55, 50);
        scatter(cell, "patch", 3, cell.rect, move |patch| {
            patch.scale_xy(3.5, 2.2).color(shade).z(-4)
        })?;
        scatter(cell, "tuft", 22, cell.rect, |tuft| tuft.z(-3))?;
        scatter(cell, "flowers", 4, cell.rect, |flowers| flowers.z(-3))?;
        if is_village { homestead(cell) } else { forest(cell) }
    };
    Stream::generated(CELL, fill).bounds(Rect::new(0.0, 0.0, SIDE, SIDE))
}

fn homestead(cell: &mut CellPlan) -> Result<()> {
    let corner = cell.rect.min;
    let part = |x, y, width, height| Rect::new(corner.x + x, corner.y + y, width, height);
    let doorstep = cell.rng.point_in(part(150.0, 120.0, 70.0, 50.0));
    let cabin = cell.assets.prefab("village/cabin.ron")?;
    let mut one_of = |paints: &[u32]| Color::hex(cell.rng.choose(paints).map_or(0, |paint| *paint));
    let (roof, door) = (one_of(&ROOFS), one_of(&DOORS));
    let facing = if cell.rng.chance(0.5) { 1.0 } else { -1.0 };
    cell.try_add(move || {
        let cabin = cabin.instance().set("roof", move |node| node.color = roof)?;
        let cabin = cabin.set("door", move |node| node.color = door)?;
        Ok(cabin.position(doorstep).scale_xy(facing, 1.0))
    });

    lane(cell, corner, corner + vec2(CELL.x, 0.0), 1.25)?;
    lane(cell, doorstep, vec2(doorstep.x, corner.y), 0.62)?;
    scatter(cell, "pebbles", 2, part(0.0, -30.0, CELL.x, 50.0), |pebbles| pebbles.z(-1))?;
    trees(cell, 1, part(365.0, 90.0, 25.0, 200.0))?;
    let sheep = cell.rng.int(0..2);
    scatter(cell, "sheep", sheep, part(0.0, 50.0, CELL.x, 30.0), |sheep| sheep.tag(SHEEP))
}

fn forest(cell: &mut CellPlan) -> Result<()> {
    let at = cell.rect.center() / 1500.0;
    let thickness = 7.0 + 6.0 * (at.x + at.y.sin()).sin() * at.y.cos();
    scatter(cell, "pebbles", 1, cell.rect, |pebbles| pebbles.z(-1))?;
    trees(cell, thickness as i32, cell.rect)
}

fn trees(cell: &mut CellPlan, count: i32, area: Rect) -> Result<()> {
    (0..count).try_for_each(|_| {
        let kind = if cell.rng.chance(0.6) { "pine" } else { "oak" };
        let size = cell.rng.range(0.75..1.1);
        scatter(cell, kind, 1, area, move |tree| tree.scale(size).tag(TREE))
    })
}

fn lane(cell: &mut CellPlan, from: Vec2, to: Vec2, width: f32) -> Result<()> {
    let (patch, steps) = (cell.assets.texture("village/patch.png")?, from.distance(to) / 22.0);
    for step in 0..=steps as u32 {
        let at = from.lerp(to, step as f32 / steps) + cell.rng.direction() * 7.0 * width;
        let earth = Sprite::new(&patch);
        cell.add(move || {
            earth.position(at).scale_xy(width, 0.8 * width).color(Color::hex(0x8c7a55)).z(-2)
        });
    }
    Ok(())
}

/// Stands pictures on their feet at random places.
fn scatter(
    cell: &mut CellPlan,
    picture: &str,
    count: i32,
    area: Rect,
    finish: impl Fn(Blueprint<Sprite>) -> Blueprint<Sprite> + Copy + Send + 'static,
) -> Result<()> {
    let texture = cell.assets.texture(format!("village/{picture}.png"))?;
    for _ in 0..count {
        let (sprite, at) = (Sprite::new(&texture), cell.rng.point_in(area));
        cell.add(move || finish(sprite.position(at).anchor(0.5, 0.08)));
    }
    Ok(())
}
