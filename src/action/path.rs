//! The curves that a node can be moved along.

use super::easing::bezier_weights;
use glam::Vec2;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Path {
    Jump {
        end: Vec2,
        height: f32,
        jumps: u32,
    },
    /// Two control points and the end.
    Bezier([Vec2; 3]),
    /// Never empty.
    Spline {
        points: Rc<[Vec2]>,
        tension: f32,
    },
}

impl Path {
    /// The point at `progress`, for a node that starts at `start` in the path's own coordinates.
    pub fn at(&self, start: Vec2, progress: f32) -> Vec2 {
        match self {
            Self::Jump { end, height, jumps } => {
                let arc = (progress * *jumps as f32).rem_euclid(1.0);
                start.lerp(*end, progress) + Vec2::Y * (4.0 * height * arc * (1.0 - arc))
            }
            Self::Bezier([first, second, end]) => bezier_weights(progress.into())
                .into_iter()
                .zip([start, *first, *second, *end])
                .map(|(weight, point)| weight as f32 * point)
                .sum(),
            Self::Spline { points, tension } => {
                let last = points.len() - 1;
                let segment = ((progress * last as f32) as usize).min(last.saturating_sub(1));
                let t = progress * last as f32 - segment as f32;
                let [before, from, to, after] =
                    [segment.saturating_sub(1), segment, segment + 1, segment + 2]
                        .map(|at| points[at.min(last)]);
                let reach = (1.0 - tension) / 6.0;
                Self::Bezier([from + (to - before) * reach, to - (after - from) * reach, to])
                    .at(from, t)
            }
        }
    }

    /// The way back, if it can be known without knowing where the node starts.
    pub fn reversed(&self, is_relative: bool) -> Option<Self> {
        match *self {
            Self::Jump { end, height, jumps } => {
                is_relative.then_some(Self::Jump { end: -end, height, jumps })
            }
            Self::Bezier([first, second, end]) => {
                is_relative.then_some(Self::Bezier([second - end, first - end, -end]))
            }
            Self::Spline { ref points, tension } => {
                let shift = if is_relative { points[points.len() - 1] } else { Vec2::ZERO };
                Some(Self::Spline {
                    points: points.iter().rev().map(|&point| point - shift).collect(),
                    tension,
                })
            }
        }
    }
}
