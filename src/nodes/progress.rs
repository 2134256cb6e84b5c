use super::Kind;
use super::cutout::{Edge, paint_cutout};
use crate::assets::{Loader, Namer, SpriteFrame, Storable, WrittenFrame, is_default};
use crate::error::Cause;
use crate::geometry::{Color, Rect, angle_of, heading};
use crate::tree::{BlendMode, Blueprint, Brush, Build, Content, Id, Tree};
use glam::{Mat2, Vec2, vec2};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// The way that a progress bar grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarDirection {
    /// From its left end.
    Right,
    /// From its right end.
    Left,
    /// From its bottom.
    Up,
    /// From its top.
    Down,
}

/// How a [`ProgressSprite`] uncovers its picture.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ProgressKind {
    /// As a rectangle that grows from the midpoint.
    Bar {
        /// How much of the width and of the height depends on the progress: (1, 0) is a level bar
        /// and (1, 1) grows both ways.
        #[doc(alias = "barChangeRate")]
        change_rate: Vec2,
    },
    /// As a clock's hand sweeps around the midpoint, from twelve.
    Radial,
}

/// A picture of which only a part is shown: for health bars, loading bars and cooldowns. It is
/// uncovered, not squeezed, and fills its node's content size when the progress is 1.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "ProgressTimer", alias = "LoadingBar")]
#[non_exhaustive]
pub struct ProgressSprite {
    /// The picture.
    pub frame: SpriteFrame,
    /// Bar or radial.
    pub kind: ProgressKind,
    /// Where a bar grows from, or the hand turns about, as a fraction of the size.
    pub midpoint: Vec2,
    /// Makes the hand go anticlockwise. A bar shows what it would otherwise hide, as in cocos2d.
    #[doc(alias = "setReverseDirection")]
    pub is_reversed: bool,
    /// From 0 to 1.
    progress: f32,
}

impl ProgressSprite {
    /// An empty bar, anchored at its middle.
    pub fn bar(frame: impl Into<SpriteFrame>, direction: BarDirection) -> Self {
        let (midpoint, change_rate) = match direction {
            BarDirection::Right => (vec2(0.0, 0.5), Vec2::X),
            BarDirection::Left => (vec2(1.0, 0.5), Vec2::X),
            BarDirection::Up => (vec2(0.5, 0.0), Vec2::Y),
            BarDirection::Down => (vec2(0.5, 1.0), Vec2::Y),
        };
        Self { kind: ProgressKind::Bar { change_rate }, midpoint, ..Self::radial(frame) }
    }

    /// An empty dial that fills clockwise, anchored at its middle.
    pub fn radial(frame: impl Into<SpriteFrame>) -> Self {
        let (frame, midpoint) = (frame.into(), Vec2::splat(0.5));
        Self { frame, kind: ProgressKind::Radial, midpoint, is_reversed: false, progress: 0.0 }
    }

    /// As [`Tree::set_progress`].
    pub fn progress(self, progress: f32) -> Self {
        Self { progress: within_unit(progress), ..self }
    }

    /// Sets [`midpoint`](field@Self::midpoint). A level bar with (0.5, 0.5) grows from its middle.
    pub fn midpoint(self, x: f32, y: f32) -> Self {
        Self { midpoint: vec2(x, y), ..self }
    }

    /// Makes it a [bar](ProgressKind::Bar) with this rate of change.
    pub fn change_rate(self, x: f32, y: f32) -> Self {
        Self { kind: ProgressKind::Bar { change_rate: vec2(x, y) }, ..self }
    }

    /// Sets [`is_reversed`](Self::is_reversed).
    pub fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    fn center(&self) -> Vec2 {
        self.midpoint.map(within_unit)
    }

    /// What a bar shows, in fractions of the picture.
    fn bar_parts(&self, change_rate: Vec2) -> impl Iterator<Item = Rect> {
        let size = 1.0 - change_rate.map(within_unit) * (1.0 - self.progress);
        let min = (self.center() - size / 2.0).clamp(Vec2::ZERO, 1.0 - size);
        let max = min + size;
        let parts: SmallVec<[_; 4]> = if self.is_reversed {
            smallvec![
                (Vec2::ZERO, vec2(min.x, 1.0)),
                (vec2(max.x, 0.0), Vec2::ONE),
                (vec2(min.x, 0.0), vec2(max.x, min.y)),
                (vec2(min.x, max.y), vec2(max.x, 1.0)),
            ]
        } else {
            smallvec![(min, max)]
        };
        parts
            .into_iter()
            .map(|(min, max)| Rect { min, max })
            .filter(|it| it.min.cmplt(it.max).all())
    }

    /// The hand's line after it has swept `degrees`, keeping the side that it has yet to sweep.
    fn hand(&self, degrees: f32) -> Edge {
        let mirror = vec2(if self.is_reversed { -1.0 } else { 1.0 }, 1.0);
        Edge { through: self.center(), inwards: heading(degrees) * mirror }
    }

    /// A quarter at a time, so that each part is convex. The hand's edge fades over one pixel.
    fn paint_dial(&self, size: Vec2, brush: &mut Brush) {
        let (swept, solid) = (360.0 * self.progress, |at| (at * size, Color::WHITE));
        let hand = self.hand(swept).flipped();
        let to_pixels = brush.to_screen.matrix2 * Mat2::from_diagonal(size);
        let pixel = (to_pixels.inverse().transpose() * hand.inwards).length();
        let [fade_start, fade_end] = [0.5, -0.5].map(|pixels| hand.moved(pixels * pixel));
        let fading = |at| {
            let alpha = fade_end.depth(at) / pixel * 255.0;
            (at * size, Color::WHITE.with_alpha(alpha.round() as u8))
        };
        for start in [0.0, 90.0, 180.0, 270.0] {
            let (from, to) = (self.hand(start), self.hand(start + 90.0).flipped());
            // The fade reaches a little way into the quarters on either side of the hand's.
            if swept - start >= 135.0 {
                paint_cutout(&self.frame, &[from, to], solid, brush);
            } else if swept - start > -45.0 {
                paint_cutout(&self.frame, &[from, to, fade_start], solid, brush);
                paint_cutout(
                    &self.frame,
                    &[from, to, fade_start.flipped(), fade_end],
                    fading,
                    brush,
                );
            }
        }
    }
}

/// NaN is 0.
fn within_unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

impl Content for ProgressSprite {
    fn extent(&self, size: Vec2) -> Rect {
        Rect::from_corners(Vec2::ZERO, size)
    }

    fn paint(&self, size: Vec2, brush: &mut Brush) {
        let solid = |at| (at * size, Color::WHITE);
        match self.kind {
            ProgressKind::Bar { change_rate } => self
                .bar_parts(change_rate)
                .for_each(|part| paint_cutout(&self.frame, &Edge::around(part), solid, brush)),
            ProgressKind::Radial if self.progress == 0.0 => {}
            ProgressKind::Radial if self.progress == 1.0 => {
                paint_cutout(&self.frame, &[], solid, brush)
            }
            ProgressKind::Radial => self.paint_dial(size, brush),
        }
    }

    fn covers(&self, size: Vec2, point: Vec2) -> bool {
        let at = point / size;
        let is_uncovered = match self.kind {
            ProgressKind::Bar { change_rate } => {
                self.bar_parts(change_rate).any(|part| part.contains(at))
            }
            ProgressKind::Radial => {
                let from_twelve = vec2(at.y - self.center().y, -self.hand(0.0).depth(at));
                angle_of(from_twelve).rem_euclid(360.0) < 360.0 * self.progress
            }
        };
        is_uncovered && self.frame.is_opaque_at(at)
    }
}

impl Build for ProgressSprite {
    type Kind = Self;

    fn into_blueprint(self) -> Blueprint<Self> {
        Blueprint::showing(self.frame.size(), self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ProgressSprite", deny_unknown_fields)]
pub(crate) struct Written {
    frame: WrittenFrame,
    kind: ProgressKind,
    #[serde(default, skip_serializing_if = "is_default")]
    midpoint: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    reversed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    progress: f32,
}

impl Storable for ProgressSprite {
    type Written = Written;

    fn write(&self, namer: &Namer) -> Result<Written, Cause> {
        let Self { ref frame, kind, midpoint, is_reversed: reversed, progress } = *self;
        let midpoint = Some(midpoint).filter(|&midpoint| midpoint != Vec2::splat(0.5));
        Ok(Written { frame: frame.write(namer)?, kind, midpoint, reversed, progress })
    }

    fn read(written: Written, loader: &Loader) -> Result<Self, Cause> {
        let Written { frame, kind, midpoint, reversed: is_reversed, progress } = written;
        let dial = Self::radial(SpriteFrame::read(frame, loader)?).progress(progress);
        Ok(Self { kind, midpoint: midpoint.unwrap_or(dial.midpoint), is_reversed, ..dial })
    }
}

impl Kind for ProgressSprite {
    const NAME: &'static str = "ProgressSprite";

    fn of(tree: &Tree, id: Id) -> Option<Self> {
        tree.content(id).cloned()
    }

    fn show(&self, tree: &mut Tree, id: Id) {
        tree.set_content(id, self.clone(), BlendMode::Normal);
    }

    fn natural_size(&self) -> Option<Vec2> {
        Some(self.frame.size())
    }
}

impl Tree {
    /// How far along the node is, from 0 to 1, if it is a progress sprite.
    #[doc(alias = "getPercentage")]
    #[track_caller]
    pub fn progress<T>(&self, id: Id<T>) -> Option<f32> {
        self.progress_sprite(id).map(|sprite| sprite.progress)
    }

    /// Sets how far along a progress sprite is. It is kept from 0 to 1, and NaN counts as 0.
    ///
    /// # Panics
    /// If the node is not a progress sprite.
    #[doc(alias = "setPercentage")]
    #[track_caller]
    pub fn set_progress<T>(&mut self, id: Id<T>, progress: f32) {
        self.progress_sprite_mut(id).progress = within_unit(progress);
    }

    /// What the node shows, if it is a progress sprite.
    #[track_caller]
    pub fn progress_sprite<T>(&self, id: Id<T>) -> Option<&ProgressSprite> {
        self.content(id.untyped())
    }

    /// A progress sprite to change. The node keeps its size.
    ///
    /// # Panics
    /// If the node is not a progress sprite.
    #[track_caller]
    pub fn progress_sprite_mut<T>(&mut self, id: Id<T>) -> &mut ProgressSprite {
        self.content_mut(id.untyped())
    }
}
