//! The edges that tiles put in a box's way.

use crate::assets::map::{Collision, Spot, Tile, TileLayer};
use glam::{DVec2, Vec2, vec2};
use smallvec::SmallVec;

/// A side of a shape, which faces to the right of its direction and stops only what meets its face.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    pub is_one_way: bool,
}

impl Edge {
    pub fn normal(&self) -> DVec2 {
        (self.from - self.to).perp().normalize_or_zero()
    }
}

/// One of a tile's shapes, in its layer's space. A closed one runs anticlockwise.
pub(super) struct Solid<'a> {
    pub corners: &'a [DVec2],
    pub is_open: bool,
    pub is_one_way: bool,
    pub layer: usize,
    pub spot: Spot,
    pub tile: Tile,
}

impl Solid<'_> {
    /// A line has two faces, and so has each edge twice.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        let pairs = self.corners.windows(2).map(|pair| (pair[0], pair[1]));
        let backs = pairs.clone().map(|(from, to)| (to, from)).filter(|_| self.is_open);
        let closing = self.corners.last().copied().zip(self.corners.first().copied());
        let all = pairs.chain(backs).chain(closing.filter(|_| !self.is_open));
        all.filter(|(from, to)| from != to).map(|(from, to)| Edge {
            from,
            to,
            is_one_way: self.is_one_way,
        })
    }

    pub fn holds(&self, point: DVec2) -> bool {
        let crosses = |edge: &Edge| {
            (edge.from.y > point.y) != (edge.to.y > point.y)
                && (point - edge.from).dot(edge.normal()) * edge.normal().x < 0.0
        };
        !self.is_open && self.edges().filter(crosses).count() % 2 == 1
    }
}

/// Gives `visit` the shapes of the tiles that may reach between two points.
pub(super) fn each_solid(
    layers: &[&TileLayer],
    min: DVec2,
    max: DVec2,
    mut visit: impl FnMut(&Solid),
) {
    layers.iter().enumerate().for_each(|layer| each_solid_of(layer, min, max, &mut visit));
}

fn each_solid_of(
    (index, layer): (usize, &&TileLayer),
    min: DVec2,
    max: DVec2,
    visit: &mut impl FnMut(&Solid),
) {
    if !layer.grid().cell_size.cmpgt(Vec2::ZERO).all() {
        return;
    }
    let (grid, (first, last)) = (layer.grid(), layer.spots_reaching(min, max));
    let (lattice, size) = (grid.lattice(), grid.cell_size);
    let mut corners = SmallVec::<[DVec2; 32]>::new();
    for (spot, tile) in layer.cells().between(first, last) {
        let mut offer = |points: &mut dyn Iterator<Item = Vec2>, is_open, is_one_way| {
            corners.clear();
            corners.extend(points.map(|point| point.as_dvec2()));
            let next = corners.iter().cycle().skip(1);
            if corners.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f64>() < 0.0 {
                corners.reverse();
            }
            corners.iter_mut().for_each(|corner| *corner += lattice.corner(spot));
            visit(&Solid { corners: &corners, is_open, is_one_way, layer: index, spot, tile });
        };
        match &layer.tilesets().info(tile).collision {
            Collision::None => {}
            Collision::Solid => offer(&mut grid.outline().into_iter(), false, false),
            Collision::OneWay => offer(&mut grid.outline().into_iter(), false, true),
            &Collision::Slope { left, right } => {
                let (turn, _) = tile.pose(Vec2::ONE, grid.is_hexagonal());
                let fractions = [Vec2::ZERO, Vec2::X, vec2(1.0, right), vec2(0.0, left)];
                offer(
                    &mut fractions.into_iter().map(|at| (turn * (at - 0.5) + 0.5) * size),
                    false,
                    false,
                );
            }
            Collision::Outlines(outlines) => {
                let Some((picture, placement)) = layer.placement(tile) else { continue };
                for outline in outlines {
                    let place = |&at: &Vec2| placement.transform_point2(at / picture);
                    offer(
                        &mut outline.points.iter().map(place),
                        outline.is_open,
                        outline.is_one_way,
                    );
                }
            }
        }
    }
}
