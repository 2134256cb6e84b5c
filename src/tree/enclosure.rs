//! The clips that a node is drawn within, as they lie on the screen in one pass.

use super::clip::ClipArea;
use super::draw::Painter;
use super::walk::{Inherited, Sight};
use super::{Clip, Slot};
use crate::geometry::Rect;
use glam::{DAffine2, Vec2};

/// A place in the pass's list of enclosures.
pub(super) type EnclosureId = usize;

/// The pass's own.
pub(super) const OUTERMOST: EnclosureId = 0;

pub(super) struct Enclosure {
    /// Whole pixels; nothing inside is drawn beyond them.
    pub pixels: Rect,
}

/// The pixels that both hold, which may be none.
pub(super) fn within(a: Rect, b: Rect) -> Rect {
    let min = a.min.max(b.min).min(b.max);
    Rect { min, max: a.max.min(b.max).max(min) }
}

pub(super) fn has_area(pixels: Rect) -> bool {
    pixels.size().cmpgt(Vec2::ZERO).all()
}

fn box_around(rect: Rect, to_screen: &DAffine2) -> Rect {
    let corners = rect.corners().map(|at| to_screen.transform_point2(at.as_dvec2()).as_vec2());
    if corners.iter().any(|corner| corner.is_nan()) {
        Rect::default()
    } else {
        Rect::around(corners)
    }
}

impl Painter<'_> {
    /// What a node with effects is drawn from. `None` if nothing of its subtree can be seen.
    pub(super) fn enclosed(&mut self, slot: Slot, from: &Inherited, _: Sight) -> Option<Inherited> {
        let (tree, mut from) = (self.tree, *from);
        if let Some(clip) = &tree.effects(slot)?.clip {
            from.enclosure = self.clipped(slot, clip, &from);
        }
        let escapes = |&layer: &Slot| {
            layer != slot && tree.is_screen_layer(layer) && tree.is_within(layer, slot)
        };
        (has_area(self.buffer.enclosures[from.enclosure].pixels) || tree.layers.iter().any(escapes))
            .then_some(from)
    }

    fn clipped(&mut self, slot: Slot, clip: &Clip, from: &Inherited) -> EnclosureId {
        let (node, outer) = (self.tree.node(slot), self.buffer.enclosures[from.enclosure].pixels);
        let pixels = match clip.resolve(node.content_rect()) {
            (ClipArea::Rect(rect), false) => {
                let exact = box_around(rect, &from.basis.then(node).to_target);
                within(Rect { min: exact.min.round(), max: exact.max.round() }, outer)
            }
            _ => outer,
        };
        self.buffer.enclosures.push(Enclosure { pixels });
        self.buffer.enclosures.len() - 1
    }
}
