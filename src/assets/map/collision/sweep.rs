//! What a box meets first along a straight line.

use super::Contact;
use super::edges::{Edge, each_solid};
use crate::assets::map::TileLayer;
use crate::geometry::Rect;
use glam::DVec2;

/// Of a cell, or of the `f32` steps at the box's position: how deep an overlap is only a touch.
const SLACK: (f64, f64) = (1.0 / 4096.0, 2.0);

#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    layers: &'a [&'a TileLayer],
    /// The least of the layers'.
    pub cell_size: DVec2,
    pub center: DVec2,
    half: DVec2,
    /// Games keep positions in `f32`, so a box that was left touching comes back a little inside.
    pub slack: f64,
    drops_through: bool,
}

pub(super) struct Impact {
    /// The fraction of the motion that comes before it.
    pub time: f64,
    pub normal: DVec2,
    /// How far the box is then inside the surface, which is within its slack.
    pub depth: f64,
    /// Of the edge.
    pub top: f64,
    pub contact: Contact,
}

/// How a box and an edge lie along one direction.
#[derive(Clone, Copy)]
struct Gap {
    /// From the edge towards the box.
    normal: DVec2,
    /// Negative where they overlap.
    width: f64,
}

impl<'a> Body<'a> {
    pub fn new(layers: &'a [&'a TileLayer], rect: Rect, drops_through: bool) -> Self {
        let (min, max) = (rect.min.as_dvec2(), rect.max.as_dvec2());
        let rounding = min.abs().max(max.abs()).max_element() * f64::from(f32::EPSILON);
        let sizes = layers.iter().map(|layer| layer.grid().cell_size.as_dvec2());
        let cell_size = sizes.reduce(DVec2::min).unwrap_or(DVec2::ONE);
        let slack = (cell_size.min_element() * SLACK.0).max(rounding * SLACK.1);
        // A box with no width could slip between two tiles while only touching each.
        let half = ((max - min).abs() / 2.0).max(DVec2::splat(2.0 * slack));
        Self { layers, cell_size, center: (min + max) / 2.0, half, slack, drops_through }
    }

    pub fn bottom(&self) -> f64 {
        self.center.y - self.half.y
    }

    /// The first surface that the box meets in `motion`.
    ///
    /// At a seam the box meets both the face of one tile and the very corner of the next. The face
    /// comes first, and once the box moves along it, it only grazes the corner.
    pub fn sweep(&self, motion: DVec2) -> Option<Impact> {
        let (reach, length) = (self.half + self.slack, motion.length());
        let (min, max) =
            (self.center + motion.min(DVec2::ZERO), self.center + motion.max(DVec2::ZERO));
        let mut first: Option<(f64, Impact)> = None;
        each_solid(self.layers, min - reach, max + reach, |solid| {
            if solid.is_one_way && self.drops_through {
                return;
            }
            for edge in solid.edges() {
                let Some((time, gap, is_corner)) = self.meet(&edge, motion) else { continue };
                // Of tiles side by side, it reports the one nearest its middle.
                let aside = ((edge.from + edge.to) / 2.0 - self.center).length() / reach.length();
                let delay = f64::from(u8::from(is_corner)) * 2.0 - gap.normal.y / 2.0
                    + aside.min(8.0) / 64.0;
                let rank = time * length + self.slack * delay / 4.0;
                if first.as_ref().is_none_or(|(best, _)| rank < *best) {
                    let contact = Contact {
                        layer: solid.layer,
                        cell: self.layers[solid.layer].grid().cell_of(solid.spot),
                        tile: solid.tile,
                        normal: gap.normal.as_vec2(),
                        is_one_way: edge.is_one_way,
                    };
                    let (normal, depth, top) =
                        (gap.normal, (-gap.width).max(0.0), edge.from.y.max(edge.to.y));
                    first = Some((rank, Impact { time, normal, depth, top, contact }));
                }
            }
        });
        first.map(|(_, impact)| impact)
    }

    /// When the box meets an edge, how they then lie, and whether that is corner to corner.
    fn meet(&self, edge: &Edge, motion: DVec2) -> Option<(f64, Gap, bool)> {
        let (face, creep) = (edge.normal(), motion.length() * 1e-9);
        if face.dot(motion) >= -creep || edge.is_one_way && face.y <= 0.0 {
            return None;
        }
        let gaps = self.gaps(edge);
        let closing = |gap: &Gap| -gap.normal.dot(motion);
        let entries =
            gaps.iter().filter(|gap| closing(gap) > creep).map(|gap| gap.width / closing(gap));
        let time = Some(entries.fold(0.0, f64::max)).filter(|&time| time <= 1.0)?;
        let (mut best, mut is_corner) = (None::<Gap>, false);
        for gap in gaps {
            let gap = Gap { width: gap.width - closing(&gap) * time, ..gap };
            if gap.width < -self.slack {
                continue;
            }
            // They are apart, or only touching, along a direction in which they come no closer.
            if closing(&gap) <= creep {
                return None;
            }
            is_corner |= best.is_some_and(|best| !best.normal.abs_diff_eq(gap.normal, 1e-6));
            best = best.filter(|best| best.normal.y >= gap.normal.y).or(Some(gap));
        }
        best.filter(|gap| !edge.is_one_way || gap.normal.y > 0.0).map(|gap| (time, gap, is_corner))
    }

    /// The box and the edge overlap if they do along each of these.
    fn gaps(&self, edge: &Edge) -> [Gap; 6] {
        let face = edge.normal();
        [face, -face, DVec2::Y, DVec2::NEG_Y, DVec2::X, DVec2::NEG_X].map(|normal| {
            let nearest =
                (self.center - edge.from).dot(normal).min((self.center - edge.to).dot(normal));
            Gap { normal, width: nearest - self.half.dot(normal.abs()) }
        })
    }

    pub fn is_blocked(&self) -> bool {
        let mut is_blocked = false;
        each_solid(self.layers, self.center - self.half, self.center + self.half, |solid| {
            let cuts = |edge: Edge| self.gaps(&edge).iter().all(|gap| gap.width < -self.slack);
            is_blocked = is_blocked
                || !solid.is_one_way && (solid.edges().any(cuts) || solid.holds(self.center));
        });
        is_blocked
    }

    /// Moves a box that overlaps tiles to the nearest free place along an axis, if there is one
    /// within half a cell.
    pub fn push_out(&mut self) {
        if !self.is_blocked() {
            return;
        }
        let ways = [DVec2::Y, DVec2::X, DVec2::NEG_X, DVec2::NEG_Y].into_iter().filter_map(|way| {
            let shifts = [0.03125, 0.125, 0.25, 0.5].map(|share| way * self.cell_size * share);
            let moved = |shift| Self { center: self.center + shift, drops_through: true, ..*self };
            let shift = shifts.into_iter().find(|&shift| !moved(shift).is_blocked())?;
            Some(shift * (1.0 - moved(shift).sweep(-shift)?.time))
        });
        self.center += ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    }
}
