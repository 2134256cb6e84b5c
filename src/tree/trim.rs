//! Drawing packed frames as they were before they were trimmed and turned.

use super::{BlendMode, Flags, Id, Picture, Piece, Quad, Slot, Tree};
use crate::assets::{Cut, SpriteFrame};
use crate::geometry::{Color, Rect};
use glam::{BVec2, Vec2, Vec4, Vec4Swizzles, vec2};
use std::sync::Arc;

/// Where a sprite's quad lies in its content rectangle, in fractions of that rectangle.
#[derive(Default)]
pub(super) struct Trim {
    axes: Vec4,
    origin: Vec2,
    /// Kept to give the frame back. `None` for a node without [`Flags::TRIMMED`].
    pub cut: Option<Arc<Cut>>,
}

/// The axes and origin that make a quad with upright texels fill `rect`.
#[inline]
fn fill(rect: Rect, is_rotated: bool) -> (Vec4, Vec2) {
    let size = rect.size();
    if is_rotated {
        (Vec4::new(0.0, size.y, -size.x, 0.0), vec2(rect.max.x, rect.min.y))
    } else {
        (Vec4::new(size.x, 0.0, 0.0, size.y), rect.min)
    }
}

/// Between mirroring a picture and mirroring its region, either way.
#[inline]
fn turned(flip: BVec2, cut: Option<&Cut>) -> BVec2 {
    if cut.is_some_and(|cut| cut.is_rotated) { BVec2::new(flip.y, flip.x) } else { flip }
}

#[inline]
fn flip_of([left, bottom, right, top]: [u16; 4], cut: Option<&Cut>) -> BVec2 {
    turned(BVec2::new(left > right, top > bottom), cut)
}

/// A point of the unit square, mirrored within it.
#[inline]
pub(crate) fn mirrored(fraction: Vec2, flip: BVec2) -> Vec2 {
    Vec2::select(flip, 1.0 - fraction, fraction)
}

impl Picture {
    /// The order of the texels carries the flips.
    #[inline]
    pub fn of_frame(frame: SpriteFrame, flip: BVec2, blend: BlendMode) -> Self {
        let SpriteFrame { texture, region: [left, top, right, bottom], cut } = frame;
        let flip = turned(flip, cut.as_deref());
        let (left, right) = if flip.x { (right, left) } else { (left, right) };
        let (bottom, top) = if flip.y { (top, bottom) } else { (bottom, top) };
        Self { texture: Some(texture), texels: [left, bottom, right, top], blend, cut }
    }

    #[inline]
    pub fn flip(&self) -> BVec2 {
        flip_of(self.texels, self.cut.as_deref())
    }

    /// `None` if it is a solid colour.
    #[inline]
    pub fn into_frame(self) -> Option<SpriteFrame> {
        let [x0, y0, x1, y1] = self.texels;
        let region = [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)];
        Some(SpriteFrame { texture: self.texture?, region, cut: self.cut })
    }
}

impl SpriteFrame {
    /// What to draw so that the untrimmed picture is stretched over `onto`.
    #[inline]
    pub(crate) fn whole_piece(&self, onto: Rect) -> Piece {
        let kept = self.cut.as_deref().map_or(onto, |cut| {
            let Rect { min, max } = cut.kept_fractions();
            Rect { min: onto.point_at(min), max: onto.point_at(max) }
        });
        let ((axes, origin), [left, top, right, bottom]) =
            (fill(kept, self.is_rotated()), self.region);
        Piece { axes, origin, texels: [left, bottom, right, top], color: Color::WHITE }
    }

    /// What to draw so that `part` of the untrimmed picture, in fractions with y up, is stretched
    /// over `onto`. `part` is rounded to whole texels. `None` if it was all trimmed away.
    pub(crate) fn piece(&self, part: Rect, onto: Rect, color: Color) -> Option<Piece> {
        let (untrimmed, kept) = (self.untrimmed_texels(), self.kept_texels());
        let snapped = |fraction: Vec2| (fraction * untrimmed - kept.min).round() + kept.min;
        let part = Rect { min: snapped(part.min), max: snapped(part.max) };
        let shown = [part.min.max(kept.min), part.max.min(kept.max)];
        let [left, top, right, bottom] = self.region_of(Rect { min: shown[0], max: shown[1] })?;
        let [min, max] = shown.map(|at| {
            let along = (at - part.min) / part.size();
            onto.min * (1.0 - along) + onto.max * along
        });
        let (axes, origin) = fill(Rect { min, max }, self.is_rotated());
        Some(Piece { axes, origin, texels: [left, bottom, right, top], color })
    }
}

impl Tree {
    #[inline]
    pub(super) fn set_trim(&mut self, slot: Slot, picture: Option<&Picture>) {
        if let Some(picture) = picture
            && let Some(cut) = &picture.cut
        {
            let (kept, flip) = (cut.kept_fractions(), picture.flip());
            let kept = Rect::from_corners(mirrored(kept.min, flip), mirrored(kept.max, flip));
            let (axes, origin) = fill(kept, cut.is_rotated);
            self.trims.grow_to(slot.index() + 1);
            self.trims[slot] = Trim { axes, origin, cut: Some(cut.clone()) };
            self.flags[slot].insert(Flags::TRIMMED);
        } else if self.flags[slot].contains(Flags::TRIMMED) {
            self.trims[slot].cut = None;
            self.flags[slot].remove(Flags::TRIMMED);
        }
    }

    /// Narrows a quad that covers the content rectangle of the node at index `at` to its picture.
    #[inline(always)]
    pub(super) fn trimmed(&self, at: usize, flags: Flags, quad: Quad) -> Quad {
        if !flags.contains(Flags::TRIMMED) {
            return quad;
        }
        let (trim, outer) = (&self.trims.as_slice()[at], Vec4::from(quad.axes));
        let axes = outer.xyxy() * trim.axes.xxzz() + outer.zwzw() * trim.axes.yyww();
        let offset = outer.xy() * trim.origin.x + outer.zw() * trim.origin.y;
        Quad { axes: axes.into(), origin: (Vec2::from(quad.origin) + offset).into(), ..quad }
    }

    /// The flips and pivot of the node's picture, without the cost of cloning it.
    #[track_caller]
    pub(crate) fn picture_pose(&self, id: Id) -> Option<(BVec2, Option<Vec2>)> {
        let slot = self.slot(id);
        let cut = self.trims.get(slot).and_then(|trim| trim.cut.as_deref());
        self.flags[slot]
            .contains(Flags::DRAWS)
            .then(|| (flip_of(self.looks[slot].texels, cut), cut.and_then(|cut| cut.pivot)))
    }

    /// The alpha of the node's picture at a fraction of its content size.
    pub(super) fn picture_alpha_at(&self, slot: Slot, fraction: Vec2) -> u8 {
        self.picture_of(slot).map_or(0, |picture| {
            let at = mirrored(fraction, picture.flip()).min(Vec2::splat(1.0_f32.next_down()));
            picture.into_frame().map_or(u8::MAX, |frame| frame.alpha_at(at))
        })
    }
}
