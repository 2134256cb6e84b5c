//! Hands held quads to the canvas, with the masks and offscreen pictures that their enclosures need.

use super::draw::Painter;
use super::enclosure::{EnclosureId, Kind, OUTERMOST, has_area, widened};
use super::{PassArea, Quad, Shading};
use crate::Error;
use crate::geometry::Rect;
use glam::Vec2;
use std::ops::Range;

/// Of filters, and clips that are not upright rectangles. Each holds a picture while it is open.
const MAX_NESTING: usize = 32;

/// Held quads that lie in one enclosure.
pub(super) struct Run {
    pub enclosure: EnclosureId,
    pub quads: Range<usize>,
}

impl Painter<'_> {
    pub(super) fn hand_over(&mut self) {
        self.compose(0..self.buffer.runs.len(), OUTERMOST, 0);
        self.canvas.set_material(None);
        self.limit_to(OUTERMOST);
        self.buffer.runs.clear();
        self.buffer.held.clear();
    }

    fn limit_to(&mut self, enclosure: EnclosureId) {
        let pixels = self.buffer.enclosures[enclosure].pixels;
        self.canvas.begin_pass(PassArea { pixels, pixel_snap: self.pixel_snap });
    }

    /// The groups that a run lies in, from the innermost to the last that is inside `outer`.
    fn groups(&self, run: usize, outer: EnclosureId) -> impl Iterator<Item = EnclosureId> {
        let enclosures = &self.buffer.enclosures;
        let innermost = enclosures[self.buffer.runs[run].enclosure].group;
        std::iter::successors(Some(innermost), |&id| Some(enclosures[enclosures[id].parent].group))
            .take_while(move |&id| id != outer)
    }

    fn compose(&mut self, mut runs: Range<usize>, outer: EnclosureId, depth: usize) {
        if depth > MAX_NESTING {
            let problem = format!("filters and stencils are nested more than {MAX_NESTING} deep");
            return self.canvas.fail(Error::Graphics(problem));
        }
        while let Some(first) = runs.next() {
            let Some(group) = self.groups(first, outer).last() else {
                self.draw_run(first);
                continue;
            };
            let is_inside = |&run: &usize| self.groups(run, outer).last() == Some(group);
            runs.start += runs.clone().take_while(is_inside).count();
            self.draw_group(first..runs.start, group, depth);
        }
    }

    fn draw_run(&mut self, run: usize) {
        let Run { enclosure, ref quads } = self.buffer.runs[run];
        let quads = quads.clone();
        self.canvas.set_material(match self.buffer.enclosures[enclosure].kind {
            Kind::Material(slot, mapping) => self
                .tree
                .effects(slot)
                .and_then(|effects| Some((effects.material.as_ref()?, mapping))),
            _ => None,
        });
        self.limit_to(enclosure);
        self.canvas.draw(self.tree, &self.buffer.palette, &mut self.buffer.held[quads]);
    }

    fn draw_group(&mut self, runs: Range<usize>, group: EnclosureId, depth: usize) {
        let covered = runs.clone().map(|run| self.bounds_in(run, group));
        let Some(drawn) = covered.filter(|&pixels| has_area(pixels)).reduce(Rect::union) else {
            return;
        };
        let enclosure = &self.buffer.enclosures[group];
        let (limit, parent) = (enclosure.pixels, enclosure.parent);
        match enclosure.kind.clone() {
            Kind::Mask { stencil, threshold, is_inverted } => {
                self.canvas.begin_stencil(drawn);
                self.limit_to(group);
                // The canvas overwrites them, and global z can bring this mask up again.
                let (stencils, len) = (&mut self.buffer.stencils, stencil.len());
                stencils.extend_from_within(stencil);
                let copy = stencils.len() - len;
                self.canvas.draw(self.tree, &self.buffer.palette, &mut stencils[copy..]);
                stencils.truncate(copy);
                self.canvas.begin_mask(threshold, is_inverted);
                self.compose(runs, group, depth + 1);
                self.canvas.end_mask();
            }
            Kind::Filters { owner, mut filtering, reach } => {
                if filtering.mapping.size.min_element() <= 0.0 {
                    let (size, time) = (drawn.size() / filtering.scale, filtering.mapping.time);
                    filtering.mapping = super::Mapping::upright(drawn, size, time);
                }
                self.canvas.begin_layer(widened(drawn, reach).within(limit));
                self.compose(runs, group, depth + 1);
                self.limit_to(parent);
                self.canvas.end_layer(self.tree.filters_of(owner), filtering);
            }
            Kind::Scissor | Kind::Material(..) => self.compose(runs, group, depth),
        }
    }

    /// The pixels that a run can change in the picture of `group`.
    fn bounds_in(&self, run: usize, group: EnclosureId) -> Rect {
        let (Run { enclosure, quads }, enclosures) =
            (&self.buffer.runs[run], &self.buffer.enclosures);
        let own = self.bounds_of(&self.buffer.held[quads.clone()]);
        let spread = |pixels: Rect, id: EnclosureId| match enclosures[id].kind {
            Kind::Filters { reach, .. } if has_area(pixels) => {
                widened(pixels, reach).within(enclosures[enclosures[id].parent].pixels)
            }
            _ => pixels,
        };
        self.groups(run, group).fold(own.within(enclosures[*enclosure].pixels), spread)
    }

    /// In whole pixels.
    pub(super) fn bounds_of(&self, quads: &[Quad]) -> Rect {
        let mut bounds = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for quad in quads {
            let [origin, first, second]: [Vec2; 3] = [
                quad.origin.into(),
                Vec2::from_slice(&quad.axes),
                Vec2::from_slice(&quad.axes[2..]),
            ];
            let corners = match self.buffer.palette.shading(quad.paint) {
                Shading::TriangleRest => continue,
                Shading::Plain | Shading::Distance { .. } => {
                    [origin, origin + first, origin + second, origin + first + second]
                }
                _ => [origin, origin, first, second],
            };
            if corners.iter().all(|corner| corner.is_finite()) {
                bounds = bounds.union(Rect::around(corners));
            }
        }
        if has_area(bounds) { widened(bounds, 0.0) } else { Rect::default() }
    }
}
