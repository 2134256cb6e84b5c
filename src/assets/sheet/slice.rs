//! Named rectangles that an artist has drawn over the frames.

use super::frame::Cut;
use super::packed::y_up;
use super::{SpriteFrame, SpriteSheet};
use crate::geometry::Rect;
use glam::{Vec2, vec2};
use std::sync::Arc;

/// A rectangle marked in Aseprite: an icon, a nine-slice panel, or a hit box that moves from
/// frame to frame.
#[derive(Clone, Debug)]
pub struct Slice {
    pub(super) sheet: SpriteSheet,
    pub(super) keys: Arc<SliceKeys>,
}

#[derive(Debug)]
pub(super) struct SliceKeys {
    pub data: Option<String>,
    /// By frame. There is at least one, and its frame is in the sheet.
    pub keys: Vec<SliceKey>,
}

/// Holds from its frame to the next key's. Lengths are texels, y down.
#[derive(Debug)]
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: Rect,
    /// This and the pivot are measured from the top-left of `bounds`.
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

impl Slice {
    /// The picture inside it, in the first frame that has it, with its pivot and nine-slice middle.
    pub fn frame(&self) -> SpriteFrame {
        let key = &self.keys.keys[0];
        let whole = self.sheet.contents.frames.items()[key.frame].1.frame(&self.sheet.pages);
        let (part, kept) = (y_up(key.bounds, whole.untrimmed_texels().y), whole.kept_texels());
        let size = part.size().max(Vec2::ONE);
        let shown = Rect { min: part.min.max(kept.min), max: part.max.min(kept.max) };
        let (region, kept) = match whole.region_of(shown) {
            Some(region) => (region, Rect { min: shown.min - part.min, max: shown.max - part.min }),
            None => (whole.region, Rect::default()),
        };
        let cut = Cut {
            untrimmed: size,
            kept,
            is_rotated: whole.is_rotated(),
            pivot: key.pivot.map(|pivot| vec2(pivot.x, size.y - pivot.y) / size),
            center_slice: key.center.map(|center| y_up(center, size.y)),
            polygon: None,
        };
        SpriteFrame { texture: whole.texture, region, cut: Some(Arc::new(cut)) }
    }

    /// Where it is in the space of a sprite that shows the sheet's frame `index`, unflipped.
    /// `None` in frames that do not have it.
    pub fn rect_at(&self, index: usize) -> Option<Rect> {
        let key = self.keys.keys.iter().rfind(|key| key.frame <= index)?;
        let frame = self.sheet.frame_at(index)?;
        (key.bounds.size().min_element() > 0.0)
            .then(|| frame.in_points(y_up(key.bounds, frame.untrimmed_texels().y)))
    }

    /// The text of its user data.
    pub fn data(&self) -> Option<&str> {
        self.keys.data.as_deref()
    }
}
