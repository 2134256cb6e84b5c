//! Between loops and triangles, with lyon.
//!
//! A stroke that crosses itself would blend twice there, and only true edges may be smoothed. So
//! every fill and stroke is first reduced to the loops around the area that it covers.

use super::contours::{Contours, area, from_lyon, perimeter, to_lyon};
use glam::Vec2;
use lyon_tessellation::math::Point;
use lyon_tessellation::path::{EndpointId, IdEvent, PathEvent, PositionStore};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};

/// In pixels. A loop that is thinner on average is a crack between triangles, not an edge.
const CRACK: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub position: Vec2,
    /// Which of the loops' points it is; `None` where edges cross.
    pub source: Option<u32>,
}

/// It holds only buffers, which are too large for each shape to have its own.
#[derive(Default)]
pub(super) struct Tessellator {
    filler: FillTessellator,
    stroker: StrokeTessellator,
    mesh: VertexBuffers<Vertex, u32>,
    edges: Vec<[u32; 2]>,
    is_followed: Vec<bool>,
    walk: Vec<Vec2>,
}

impl PositionStore for Contours {
    fn get_endpoint(&self, id: EndpointId) -> Point {
        to_lyon(self.points[id.to_usize()])
    }

    fn get_control_point(&self, id: lyon_tessellation::path::ControlPointId) -> Point {
        to_lyon(self.points[id.to_usize()])
    }
}

impl Tessellator {
    /// Triangles that cover the area once. They are clockwise; there are none if lyon gives up.
    pub fn fill(&mut self, contours: &Contours, rule: FillRule) -> &VertexBuffers<Vertex, u32> {
        let id = EndpointId::from_usize;
        let events = contours.loops.iter().flat_map(|points| {
            let (first, last) = (id(points.start), id(points.end - 1));
            let lines = points
                .clone()
                .skip(1)
                .map(move |to| IdEvent::Line { from: id(to - 1), to: id(to) });
            let end = IdEvent::End { last, first, close: true };
            [IdEvent::Begin { at: first }].into_iter().chain(lines).chain([end])
        });
        self.mesh.clear();
        let vertex = |at: FillVertex| Vertex {
            position: from_lyon(at.position()),
            source: at.as_endpoint_id().map(|id| id.0),
        };
        let options = FillOptions::tolerance(CRACK).with_fill_rule(rule);
        let output = &mut BuffersBuilder::new(&mut self.mesh, vertex);
        if let Err(error) =
            self.filler.tessellate_with_ids(events, contours, None, &options, output)
        {
            log::warn!("cannot fill a shape: {error}");
        }
        &self.mesh
    }

    /// Replaces loops that may cross, and run either way, by those around the area that they fill.
    pub fn untangle(&mut self, contours: &mut Contours, rule: FillRule) {
        if !contours.is_convex() {
            self.fill(contours, rule);
            self.mesh.indices.reverse();
            self.trace_boundary(contours);
        } else if area(&contours.points) < 0.0 {
            contours.points.reverse();
        }
    }

    /// Gives `contours` the untangled loops around a stroke.
    pub fn stroke(
        &mut self,
        path: impl Iterator<Item = PathEvent>,
        options: &StrokeOptions,
        contours: &mut Contours,
    ) {
        self.mesh.clear();
        let vertex = |at: StrokeVertex| Vertex { position: from_lyon(at.position()), source: None };
        let output = &mut BuffersBuilder::new(&mut self.mesh, vertex);
        if let Err(error) = self.stroker.tessellate(path, options, output) {
            log::warn!("cannot stroke a shape: {error}");
        }
        for triangle in self.mesh.indices.as_chunks_mut::<3>().0 {
            if area(&triangle.map(|index| self.mesh.vertices[index as usize].position)) < 0.0 {
                triangle.reverse();
            }
        }
        self.trace_boundary(contours);
        self.untangle(contours, FillRule::NonZero);
    }

    /// Joins into loops the edges of the mesh's anticlockwise triangles that no two of them share.
    fn trace_boundary(&mut self, contours: &mut Contours) {
        self.find_unshared_edges();
        let Self { mesh, edges, is_followed, walk, .. } = self;
        let position = |index: u32| mesh.vertices[index as usize].position;
        is_followed.clear();
        is_followed.resize(edges.len(), false);
        contours.clear();
        for start in 0..edges.len() {
            walk.clear();
            let mut next = Some(start).filter(|&start| !is_followed[start]);
            while let Some(edge) = next {
                let [from, to] = edges[edge];
                is_followed[edge] = true;
                walk.push(position(from));
                // Where two areas touch at a point, the sharpest left turn stays with the same one.
                let turn = |edge: usize| {
                    let (arriving, leaving) =
                        (position(to) - position(from), position(edges[edge][1]) - position(to));
                    arriving.perp_dot(leaving).atan2(arriving.dot(leaving))
                };
                next = (edges.partition_point(|edge| edge[0] < to)..edges.len())
                    .take_while(|&edge| edges[edge][0] == to)
                    .filter(|&edge| !is_followed[edge] || edge == start)
                    .max_by(|&a, &b| turn(a).total_cmp(&turn(b)))
                    .filter(|&edge| edge != start);
            }
            if area(walk).abs() > CRACK * perimeter(walk) {
                contours.add(walk.iter().copied());
            }
        }
    }

    /// Leaves them sorted by the vertex that they start from.
    fn find_unshared_edges(&mut self) {
        let edges = &mut self.edges;
        edges.clear();
        let triangles = self.mesh.indices.as_chunks().0;
        edges.extend(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        edges.sort_unstable_by_key(|&[a, b]| u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
        let mut kept = 0_usize;
        for index in 0..edges.len() {
            let [from, to] = edges[index];
            if edges[..kept].last() == Some(&[to, from]) {
                kept -= 1;
            } else {
                edges[kept] = [from, to];
                kept += 1;
            }
        }
        edges.truncate(kept);
        edges.sort_unstable();
    }
}
