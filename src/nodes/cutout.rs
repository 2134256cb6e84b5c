//! Convex parts of a sprite frame, cut anywhere and not only between texels.

use crate::assets::{SpriteFrame, Vertex};
use crate::geometry::{Color, Rect};
use crate::tree::{Brush, Corner};
use glam::{Vec2, vec2};
use smallvec::SmallVec;

/// A line across the picture, in fractions of it. What lies on the side of `inwards` is kept.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub through: Vec2,
    /// A unit vector.
    pub inwards: Vec2,
}

impl Edge {
    pub fn around(rect: Rect) -> [Self; 4] {
        [(rect.min, Vec2::X), (rect.min, Vec2::Y), (rect.max, Vec2::NEG_X), (rect.max, Vec2::NEG_Y)]
            .map(|(through, inwards)| Self { through, inwards })
    }

    /// Positive on the side that is kept.
    pub fn depth(self, point: Vec2) -> f32 {
        (point - self.through).dot(self.inwards)
    }

    pub fn flipped(self) -> Self {
        Self { inwards: -self.inwards, ..self }
    }

    pub fn moved(self, inwards: f32) -> Self {
        Self { through: self.through + self.inwards * inwards, ..self }
    }

    fn cut(self, corners: &[Vertex]) -> Convex {
        let mut kept = Convex::new();
        for (&from, &to) in corners.last().into_iter().chain(corners).zip(corners) {
            // From the same end whichever way the edge runs, so that neighbours meet exactly.
            let [a, b] =
                if from.at.to_array() < to.at.to_array() { [from, to] } else { [to, from] };
            let (at_a, at_b) = (self.depth(a.at), self.depth(b.at));
            if at_a * at_b < 0.0 {
                let t = at_a / (at_a - at_b);
                let near = a.at + (b.at - a.at) * t;
                kept.push(Vertex {
                    at: near - self.inwards * self.depth(near),
                    texel: a.texel + (b.texel - a.texel) * t,
                });
            }
            if self.depth(to.at) >= 0.0 {
                kept.push(to);
            }
        }
        kept
    }
}

type Convex = SmallVec<[Vertex; 8]>;

/// Paints what `edges` leave of the frame. `place` gives the position and colour of a fraction of
/// the untrimmed picture.
pub(super) fn paint_cutout(
    frame: &SpriteFrame,
    edges: &[Edge],
    place: impl Fn(Vec2) -> (Vec2, Color),
    brush: &mut Brush,
) {
    paint_from_region(frame, frame.region, edges, place, brush);
}

/// Samples stay within `region`, which is part of the frame's.
fn paint_from_region(
    frame: &SpriteFrame,
    region: [u16; 4],
    edges: &[Edge],
    place: impl Fn(Vec2) -> (Vec2, Color),
    brush: &mut Brush,
) {
    let corner_of_region = vec2(region[0].into(), region[1].into()) - frame.texture_rect().min;
    let mut paint = |whole: &[Vertex]| {
        let kept = edges.iter().fold(Convex::from_slice(whole), |kept, edge| edge.cut(&kept));
        let corner = |index: usize| {
            let (position, color) = place(kept[index].at);
            Corner { position, texel: kept[index].texel - corner_of_region, color }
        };
        let fan = (2..kept.len()).map(|last| [0, last - 1, last].map(corner));
        brush.triangles(Some(frame.texture()), region, fan);
    };
    match frame.polygon() {
        Some(triangles) => triangles.iter().for_each(|triangle| paint(triangle)),
        None => paint(
            &frame.kept_fractions().corners().map(|at| Vertex { at, texel: frame.texel_at(at) }),
        ),
    }
}

/// Stretches `part` of the frame, in fractions of it, over `onto`. Texels around the part do not
/// bleed into it, and parts that are laid edge to edge meet exactly.
pub(super) fn paint_part(frame: &SpriteFrame, part: Rect, onto: Rect, brush: &mut Brush) {
    // More than rounding can have moved a line that lies between two texels.
    const SLACK: f32 = 1.0 / 64.0;
    let kept = frame.kept_texels();
    let [min, max] = [part.min, part.max].map(|at| at * frame.untrimmed_texels() - kept.min);
    let texels = Rect {
        min: (kept.min + (min + SLACK).floor()).max(kept.min),
        max: (kept.min + (max - SLACK).ceil()).min(kept.max),
    };
    if let Some(region) = frame.region_of(texels).filter(|_| part.min.cmplt(part.max).all()) {
        let place = |at: Vec2| {
            let along = (at - part.min) / part.size();
            (onto.min * (1.0 - along) + onto.max * along, Color::WHITE)
        };
        paint_from_region(frame, region, &Edge::around(part), place, brush);
    }
}
