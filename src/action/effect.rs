//! What the leaves of an action do to a node.

use super::animate::Reel;
use super::custom::BoxedAction;
use super::path::Path;
use crate::geometry::{Color, Rect, wrap_degrees};
use crate::tree::{Id, Node, Tree};
use glam::{Vec2, Vec3, Vec4};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    Position,
    Rotation,
    Scale,
    Skew,
    Opacity,
}

#[derive(Clone, Copy)]
pub(super) enum Goal<V> {
    By(V),
    To(V),
}

/// Lets moves add up: whatever else has moved the node since last time is carried along.
#[derive(Clone, Copy, Default)]
pub(super) struct Drift {
    total: Vec2,
    last_written: Vec2,
}

impl Drift {
    fn starting_at(node: &Node) -> Self {
        Self { total: Vec2::ZERO, last_written: node.position }
    }

    #[inline(always)]
    fn place(&mut self, node: &mut Node, position: Vec2) {
        self.total += node.position - self.last_written;
        node.position = position + self.total;
        self.last_written = node.position;
    }
}

/// A property going straight from one value to another.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    property: Property,
    from: Vec2,
    to: Vec2,
    drift: Drift,
}

impl Slide {
    pub fn of(property: Property) -> Self {
        Self { property, from: Vec2::ZERO, to: Vec2::ZERO, drift: Drift::default() }
    }

    fn begin(&mut self, goal: Goal<Vec2>, node: &Node) {
        self.drift = Drift::starting_at(node);
        self.from = match self.property {
            Property::Position => node.position,
            Property::Rotation => node.rotation_xy(),
            Property::Scale => node.scale,
            Property::Skew => node.skew,
            Property::Opacity => Vec2::splat(node.opacity),
        };
        let to = match (self.property, goal) {
            (Property::Scale, Goal::By(factor)) => self.from * factor,
            (_, Goal::By(change)) => self.from + change,
            (Property::Rotation, Goal::To(angles)) => {
                self.from %= 360.0;
                self.from + (angles - self.from).map(wrap_degrees)
            }
            (_, Goal::To(value)) => value,
        };
        // The way back from a scale of zero is infinite, and must not spoil the node.
        self.to = Vec2::select(to.is_finite_mask(), to, self.from);
    }

    #[inline(always)]
    pub fn apply(&mut self, node: &mut Node, progress: f32) {
        // Measured from the nearer end, it is exact at both, and still on an axis that stays put.
        let span = self.to - self.from;
        let value = if progress < 1.0 {
            self.from + span * progress
        } else {
            self.to + span * (progress - 1.0)
        };
        match self.property {
            Property::Position => self.drift.place(node, value),
            Property::Rotation => node.set_rotation_xy(value.x, value.y),
            Property::Scale => node.scale = value,
            Property::Skew => node.skew = value,
            Property::Opacity => node.opacity = value.x.clamp(0.0, 1.0),
        }
    }
}

/// The fields after the first few of each variant are filled in when it begins.
#[derive(Clone)]
pub(super) enum Effect {
    Wait,
    Slide {
        goal: Goal<Vec2>,
        slide: Slide,
    },
    /// A slide of opacity to 0 or 1, which unlike other slides to a value has an opposite.
    Fade {
        to_opaque: bool,
        slide: Slide,
    },
    Travel {
        path: Path,
        is_relative: bool,
        start: Vec2,
        drift: Drift,
    },
    Tint {
        goal: Goal<Vec3>,
        from: Vec4,
    },
    Blink {
        times: u32,
        was_visible: Option<(Id, bool)>,
    },
    Follow {
        target: Id,
        bounds: Option<Rect>,
    },
    Reel(Reel),
    Custom(BoxedAction),
    Instant(Instant),
}

#[derive(Clone, Copy)]
pub(super) enum Instant {
    SetVisible(bool),
    ToggleVisible,
    Place(Vec2),
    FlipX(bool),
    FlipY(bool),
    Remove,
}

impl Effect {
    pub fn begin(&mut self, tree: &mut Tree, id: Id) {
        let Some(node) = tree.get(id) else { return };
        match self {
            Self::Wait | Self::Follow { .. } | Self::Reel(_) => {}
            Self::Slide { goal, slide } => slide.begin(*goal, node),
            Self::Fade { to_opaque, slide } => {
                slide.begin(Goal::To(Vec2::splat(f32::from(*to_opaque))), node)
            }
            Self::Travel { start, drift, .. } => {
                (*start, *drift) = (node.position, Drift::starting_at(node))
            }
            Self::Tint { from, .. } => *from = node.color.to_vec4(),
            Self::Blink { was_visible, .. } => *was_visible = Some((id, node.visible)),
            Self::Custom(action) => action.begin(tree, id),
            Self::Instant(Instant::SetVisible(visible)) => tree[id].visible = *visible,
            Self::Instant(Instant::ToggleVisible) => tree[id].visible ^= true,
            Self::Instant(Instant::Place(position)) if position.is_finite() => {
                tree[id].position = *position
            }
            Self::Instant(Instant::Place(_)) => {}
            Self::Instant(Instant::FlipX(flipped)) => tree.set_flip_x(id, *flipped),
            Self::Instant(Instant::FlipY(flipped)) => tree.set_flip_y(id, *flipped),
            Self::Instant(Instant::Remove) => tree.remove(id),
        }
    }

    pub fn apply(&mut self, tree: &mut Tree, id: Id, progress: f32) {
        if !tree.contains(id) {
            return;
        }
        match self {
            Self::Wait | Self::Instant(_) => {}
            Self::Slide { slide, .. } | Self::Fade { slide, .. } => {
                slide.apply(&mut tree[id], progress)
            }
            Self::Travel { path, is_relative, start, drift } => {
                let position = if *is_relative {
                    *start + path.at(Vec2::ZERO, progress)
                } else {
                    path.at(*start, progress)
                };
                if position.is_finite() {
                    drift.place(&mut tree[id], position);
                }
            }
            Self::Tint { goal, from } => {
                let to = match *goal {
                    Goal::By(change) => from.truncate() + change,
                    Goal::To(color) => color,
                };
                tree[id].color = Color::from_vec4(from.lerp(to.extend(from.w), progress));
            }
            Self::Blink { .. } if progress >= 1.0 => self.abandon(tree),
            Self::Blink { times, .. } => {
                tree[id].visible = (progress * *times as f32).fract() > 0.5
            }
            Self::Follow { target, bounds } => follow(tree, id, *target, *bounds),
            Self::Reel(reel) => reel.apply(tree, id, progress),
            Self::Custom(action) => action.update(tree, id, progress),
        }
    }

    /// Undoes what should not outlast an action that is stopped half way.
    pub fn abandon(&self, tree: &mut Tree) {
        if let Self::Blink { was_visible: Some((id, visible)), .. } = *self
            && let Some(node) = tree.get_mut(id)
        {
            node.visible = visible;
        }
    }

    pub fn slide_mut(&mut self) -> Option<&mut Slide> {
        match self {
            Self::Slide { slide, .. } | Self::Fade { slide, .. } => Some(slide),
            _ => None,
        }
    }

    /// A custom action gives its own opposite, and is not dealt with here.
    pub fn reversed(&self) -> Option<Self> {
        Some(match self.clone() {
            Self::Slide { goal: Goal::By(by), slide } => Self::Slide {
                goal: Goal::By(if slide.property == Property::Scale { by.recip() } else { -by }),
                slide,
            },
            Self::Fade { to_opaque, slide } => Self::Fade { to_opaque: !to_opaque, slide },
            Self::Travel { path, is_relative, start, drift } => {
                Self::Travel { path: path.reversed(is_relative)?, is_relative, start, drift }
            }
            Self::Tint { goal: Goal::By(change), from } => {
                Self::Tint { goal: Goal::By(-change), from }
            }
            Self::Instant(Instant::SetVisible(visible)) => {
                Self::Instant(Instant::SetVisible(!visible))
            }
            Self::Instant(Instant::FlipX(flipped)) => Self::Instant(Instant::FlipX(!flipped)),
            Self::Instant(Instant::FlipY(flipped)) => Self::Instant(Instant::FlipY(!flipped)),
            Self::Reel(reel) => Self::Reel(reel.reversed()),
            same @ (Self::Wait | Self::Blink { .. } | Self::Follow { .. } | Self::Instant(_)) => {
                same
            }
            Self::Slide { .. } | Self::Tint { .. } | Self::Custom(_) => return None,
        })
    }
}

/// Moves `id` so that `target` is in the middle of the main camera's view.
fn follow(tree: &mut Tree, id: Id, target: Id, bounds: Option<Rect>) {
    let Some(to_node) = tree.world_to_node(id).filter(|_| tree.contains(target)) else { return };
    let seen = tree.visible_world_rect(crate::tree::CameraId::MAIN).transformed(to_node);
    let mut wanted = to_node.transform_point2(tree.world_position(target).to_vec2());
    if let Some(bounds) = bounds {
        wanted = bounds.confine(wanted.as_dvec2(), seen.size().as_dvec2()).as_vec2();
    }
    if wanted.is_finite() {
        tree.translate(id, seen.center() - wanted);
    }
}
