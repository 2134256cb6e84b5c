//! Triangles for an area, with a fringe one pixel wide over which it fades out.

use super::contours::{Contours, area, corners, perimeter};
use super::tessellate::Tessellator;
use glam::{Mat2, Vec2};
use lyon_tessellation::FillRule;

/// The most pixels that the fringe spans at a sharp corner.
const LONGEST_MITER: f32 = 4.0;
/// A corner across which the fringe spans fewer pixels is too blunt to overrun its neighbours.
const SHARP: f32 = 1.25;
/// How many points on either side a sharp corner may overrun.
const MOST_OVERRUN: usize = 8;
/// In square pixels: what rounding can give a triangle with no area.
const FLAT: f32 = 1e-3;

/// Its unit is the screen's pixel, though it may be moved, turned and mirrored to get there.
#[derive(Default)]
pub(super) struct Feathered {
    /// Half a pixel inside the true edge, so that an edge between two pixels stays crisp.
    inner: Contours,
    /// A pixel further out, point for point.
    outer: Vec<Vec2>,
    /// Indexes `inner`'s points, and then `crossings`.
    core: Vec<[u32; 3]>,
    crossings: Vec<Vec2>,
    /// Whether `core` uses each of `inner`'s points and no others, so that it can move with them.
    core_follows: bool,
    /// Less than full for an area that is thinner than a pixel, which is drawn a pixel wide.
    strength: u8,
}

impl Feathered {
    /// To be called when the contours are no longer those last given to [`fit`](Self::fit).
    pub fn forget(&mut self) {
        self.core_follows = false;
    }

    /// `to_pixels` must not mirror.
    pub fn fit(&mut self, contours: &Contours, to_pixels: Mat2, tessellator: &mut Tessellator) {
        let Self { inner, outer, .. } = self;
        inner.loops.clone_from(&contours.loops);
        inner.points.clear();
        inner.points.extend(contours.points.iter().map(|&point| to_pixels * point));
        let sides = sides_of_like_rectangle(inner).min(Vec2::ONE);
        outer.clear();
        outer.extend(inner.iter().flat_map(corners).map(outwards));
        for (inner, outer) in inner.points.iter_mut().zip(&mut *outer) {
            *inner -= *outer * (sides.x / 2.0);
            *outer += *inner;
        }
        for points in &inner.loops {
            let [inner, outer] =
                [&mut inner.points, &mut *outer].map(|ring| &mut ring[points.clone()]);
            let edge = |index: usize| to_pixels * contours.points[points.start + index];
            fold_into_sharp_corners(edge, inner, outer);
        }
        self.strength = (sides.element_product() * 255.0).round() as u8;
        if !(self.core_follows && self.core_lies_flat()) {
            self.triangulate(tessellator);
        }
    }

    /// Each corner comes with how much of its pixel is covered.
    pub fn triangles(&self) -> impl Iterator<Item = [(Vec2, u8); 3]> {
        let inside = |index: usize| (self.inner.points[index], self.strength);
        let outside = |index: usize| (self.outer[index], 0);
        let edges = self.inner.loops.iter().flat_map(|points| {
            [points.end - 1].into_iter().chain(points.clone()).zip(points.clone())
        });
        let fringe = edges.flat_map(move |(a, b)| {
            [[inside(a), outside(a), outside(b)], [inside(a), outside(b), inside(b)]]
        });
        let solid = |index| (self.core_point(index), self.strength);
        let core = self.core.iter().map(move |&[a, b, c]| [solid(a), solid(b), solid(c)]);
        core.chain(fringe)
    }

    #[inline]
    fn core_point(&self, index: u32) -> Vec2 {
        let (index, points) = (index as usize, &self.inner.points);
        points.get(index).copied().unwrap_or_else(|| self.crossings[index - points.len()])
    }

    /// Whether no triangle has turned over, which would make it overlap its neighbours.
    fn core_lies_flat(&self) -> bool {
        self.core.iter().all(|three| {
            let [a, b, c] = three.map(|index| self.core_point(index));
            (b - a).perp_dot(c - a) > -FLAT
        })
    }

    fn triangulate(&mut self, tessellator: &mut Tessellator) {
        let count = self.inner.points.len();
        self.crossings.clear();
        self.core.clear();
        self.core.extend((2..count as u32).map(|index| [0, index - 1, index]));
        self.core_follows = true;
        if self.inner.loops.len() <= 1 && self.core_lies_flat() {
            return;
        }
        self.core.clear();
        let mesh = tessellator.fill(&self.inner, FillRule::NonZero);
        let vertices = &mesh.vertices;
        self.core_follows =
            vertices.len() == count && vertices.iter().all(|at| at.source.is_some());
        if !self.core_follows {
            self.crossings.extend(vertices.iter().map(|vertex| vertex.position));
        }
        let renumbered = |index: u32| {
            let source = vertices[index as usize].source.filter(|_| self.core_follows);
            source.unwrap_or(count as u32 + index)
        };
        let triangles = mesh.indices.as_chunks().0.iter();
        self.core.extend(triangles.map(|&[a, b, c]| [c, b, a].map(renumbered)));
    }
}

/// At a sharp corner the fringe's point slides far along the edges, and may pass the points of
/// short ones, which would turn their triangles over. Those points are moved onto it.
fn fold_into_sharp_corners(edge: impl Fn(usize) -> Vec2, inner: &mut [Vec2], outer: &mut [Vec2]) {
    let count = inner.len();
    for corner in 0..count {
        let span = inner[corner].distance(outer[corner]);
        if span < SHARP {
            continue;
        }
        for step in [1, count - 1] {
            let mut last = corner;
            for _ in 0..MOST_OVERRUN.min(count / 2 - 1) {
                let next = (last + step) % count;
                let onwards = edge(next) - edge(last);
                let is_blunter = inner[next].distance(outer[next]) < span;
                let is_overrun =
                    |ring: &&mut [Vec2]| (ring[next] - ring[corner]).dot(onwards) < 0.0;
                let overrun = [&mut *inner, &mut *outer].into_iter().find(is_overrun);
                let Some(ring) = overrun.filter(|_| is_blunter) else { break };
                (ring[next], last) = (ring[corner], next);
            }
        }
    }
}

/// The short and long sides of the rectangle with the same area and perimeter, or of the square
/// with the same area if there is none. The first is how thick a line or a sliver is.
fn sides_of_like_rectangle(contours: &Contours) -> Vec2 {
    let area = contours.iter().map(area).sum::<f32>().max(0.0);
    let mean = contours.iter().map(perimeter).sum::<f32>() / 4.0;
    let long = if mean * mean > area { mean + (mean * mean - area).sqrt() } else { area.sqrt() };
    Vec2::new(area / long.max(f32::MIN_POSITIVE), long)
}

/// What moves both of a corner's edges one pixel to their right.
fn outwards([before, at, after]: [Vec2; 3]) -> Vec2 {
    let [arriving, leaving] = [at - before, after - at].map(Vec2::normalize_or_zero);
    let miter = -(arriving + leaving).perp() / (1.0 + arriving.dot(leaving)).max(1e-6);
    miter.clamp_length_max(LONGEST_MITER)
}
