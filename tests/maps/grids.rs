use crate::support::panic_message;
use crate::{art, assert_says};
use nucifera::map::{Orientation, Stagger};
use nucifera::prelude::*;

pub fn grids() -> Vec<TileGrid> {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let hexagonal = staggers.map(|stagger| Orientation::Hexagonal { stagger, side: 6.0 });
    let all = [Orientation::Orthogonal, Orientation::Isometric]
        .into_iter()
        .chain(staggers.map(Orientation::Staggered));
    all.chain(hexagonal)
        .map(|orientation| TileGrid::new((4, 3), (20.0, 12.0)).oriented(orientation))
        .collect()
}

fn cells() -> impl Iterator<Item = IVec2> {
    (-3..6).flat_map(|x| (-3..6).map(move |y| ivec2(x, y)))
}

#[test]
fn cells_are_numbered_from_the_top_and_points_from_the_bottom() {
    let firsts: Vec<_> =
        grids().iter().map(|grid| (grid.size().into(), grid.center_of((1, 0)).into())).collect();
    let expected: [((f32, f32), (f32, f32)); 10] = [
        ((80.0, 36.0), (30.0, 30.0)),
        ((70.0, 42.0), (40.0, 30.0)),
        ((90.0, 24.0), (30.0, 18.0)),
        ((90.0, 24.0), (40.0, 18.0)),
        ((50.0, 42.0), (20.0, 30.0)),
        ((50.0, 42.0), (20.0, 36.0)),
        ((90.0, 30.0), (30.0, 24.0)),
        ((90.0, 30.0), (40.0, 24.0)),
        ((59.0, 42.0), (23.0, 30.0)),
        ((59.0, 42.0), (23.0, 36.0)),
    ];
    assert_eq!(firsts, expected);
    assert_eq!(grids()[0].cell_at((20.0, 12.0)), ivec2(1, 1));
}

#[test]
fn every_point_of_a_cell_converts_back_to_it() {
    for (grid, cell) in grids().into_iter().flat_map(|grid| cells().map(move |cell| (grid, cell))) {
        let (center, corners) = (grid.center_of(cell), grid.outline_of(cell));
        let middles =
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.midpoint(*b));
        for edge in middles.clone().chain(corners.iter().copied()) {
            assert_eq!(grid.cell_at(center.lerp(edge, 0.98)), cell, "{grid:?}");
        }
        let mut across: Vec<_> =
            middles.map(|edge| grid.cell_at(center.lerp(edge, 1.02)).to_array()).collect();
        let mut neighbours: Vec<_> = grid.neighbours(cell).map(|cell| cell.to_array()).collect();
        across.sort();
        neighbours.sort();
        assert_eq!(neighbours, across, "{grid:?}");
    }
}

#[test]
fn any_cell_can_be_set_and_read_back_in_every_orientation() {
    let tileset = Tileset::new(art("rg"), (1.0, 1.0));
    for grid in grids() {
        let mut layer = TileLayer::new(grid, tileset.clone());
        let (empty, limit) = (layer.clone(), TileGrid::MAX_CELL);
        let all: Vec<_> = cells().chain([ivec2(limit, limit), ivec2(-limit, limit)]).collect();
        assert!(all.iter().all(|&cell| layer.set(cell, Tile::new(1)).is_none()));
        assert_eq!(layer.set((1, 2), Tile::new(2)), Some(Tile::new(1)));
        assert_eq!(layer.tile_at(grid.center_of((1, 2))), Some(Tile::new(2)));
        assert!(layer.tiles().all(|(cell, _)| all.contains(&cell)));
        assert_eq!(layer.changes_from(&empty).len(), all.len());
        let near: Vec<_> =
            layer.tiles_in(Rect::from_center(grid.center_of((1, 2)), Vec2::ZERO)).collect();
        assert_eq!(near, [(ivec2(1, 2), Tile::new(2))]);
        assert!(all.iter().all(|&cell| layer.set(cell, None).is_some()));
        assert_eq!(layer, empty);
        assert_eq!(
            (layer.get(IVec2::MAX), layer.tile_at(Vec2::NAN), layer.tile_at(Vec2::MIN)),
            (None, None, None)
        );
    }
}

#[test]
fn misuse_panics_and_says_why() {
    let mut layer = TileLayer::new(grids()[0], Tileset::new(art("rg"), (1.0, 1.0)));
    assert_says(panic_message(|| _ = layer.set((0, 0), Tile::new(3))), "no tileset has tile 3");
    assert_says(panic_message(|| _ = layer.set(IVec2::MAX, Tile::new(1))), "from (0, 0)");
    assert_says(panic_message(|| _ = Tile::new(0)), "numbered from 1");
    assert_says(panic_message(|| _ = Tileset::new(art("rg"), (4.0, 4.0))), "no 4x4 tile fits");
    let tree = Tree::new();
    assert_says(panic_message(|| _ = tree.tiles(tree.root())), "is not a tile layer");
}
