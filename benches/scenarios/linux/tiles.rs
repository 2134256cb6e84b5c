//! A tile map that scrolls and changes.

use super::measure;
use nucifera::Rng;
use nucifera::prelude::*;
use workload::{Args, VIEW};

const TILE: f32 = 16.0;
/// The tileset has this many tiles each way.
const KINDS: u32 = 16;
const LAYERS: usize = 3;
const CHANGES: usize = 10;

struct Scrolling {
    layers: Vec<Id>,
    side: i32,
}

fn any_tile(rng: &mut Rng) -> Tile {
    Tile::new(1 + rng.bits() % KINDS.pow(2))
}

impl Scene for Scrolling {
    /// The camera crosses the map at seven pixels a frame, and tiles change anywhere on it.
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        let (view, size) = (Vec2::from(VIEW), Vec2::splat(self.side as f32 * TILE));
        let at = (vec2(6.3, 3.7) * cx.time.frame() as f32) % (size - view) + view / 2.0;
        cx.tree.camera_mut().position = (at.x, at.y).into();
        for change in 0..CHANGES {
            let cell = [(); 2].map(|()| cx.rng.int(0..self.side));
            cx.tree.tiles_mut(self.layers[change % LAYERS]).set(cell, any_tile(&mut cx.rng));
        }
    }
}

/// Three full layers of 4096x4096.
pub fn tiles(args: Args) -> Result<()> {
    scroll(args, 4096)
}

/// The same, of 256x256.
pub fn small_tiles(args: Args) -> Result<()> {
    scroll(args, 256)
}

fn scroll(args: Args, side: u32) -> Result<()> {
    measure(args, move |cx, _| {
        let texels = KINDS * TILE as u32;
        let pixels: Vec<_> = (0..texels * texels * 4).map(|at| (at * 7 / 3) as u8).collect();
        let tileset = Tileset::new(Texture::from_pixels(texels, texels, pixels)?, (TILE, TILE));
        let mut map = TileMap::new(TileGrid::new((side, side), (TILE, TILE)), tileset);
        for _ in 0..LAYERS {
            map.add_tile_layer("").fill(|_| Some(any_tile(&mut cx.rng)));
        }
        let map = cx.tree.add(cx.tree.root(), map);
        Ok(Scrolling { layers: cx.tree.children(map), side: side as i32 })
    })
}
