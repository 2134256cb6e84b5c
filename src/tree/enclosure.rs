//! The clips, filters and materials that nodes are drawn within, as they lie on the screen in one
//! pass. Every quad belongs to one enclosure, wherever global z takes it.

use super::cameras::Pass;
use super::clip::ClipArea;
use super::draw::Painter;
use super::layer::Lens;
use super::walk::{Inherited, Sight};
use super::{CameraId, Clip, Filter, Slot, Tree};
use crate::geometry::{Rect, invert};
use glam::{Affine2, DAffine2, DVec2, Vec2};
use std::ops::Range;

/// A place in the pass's list of enclosures.
pub(super) type EnclosureId = usize;

/// The pass's own.
pub(super) const OUTERMOST: EnclosureId = 0;

/// Filters see no further than this many pixels out of the view.
const MOST_REACH: f32 = 512.0;

/// With more nodes that spread than this, assuming the worst is cheaper than measuring each.
const MOST_MEASURED: usize = 32;

pub(super) struct Enclosure {
    /// Whole pixels; nothing inside is drawn beyond them.
    pub pixels: Rect,
    pub parent: EnclosureId,
    /// The innermost one that needs a picture of its own, which may be this one.
    pub group: EnclosureId,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Scissor,
    Material(Slot, Mapping),
    Mask { stencil: Range<usize>, threshold: Option<f32>, is_inverted: bool },
    Filters { owner: Owner, filtering: Filtering, reach: f32 },
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Node(Slot),
    Camera(CameraId),
}

/// What a shader is told of the node that it colours.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mapping {
    /// From screen pixels.
    pub to_uv: Affine2,
    pub size: Vec2,
    pub time: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Filtering {
    /// Pixels to the unit.
    pub scale: f32,
    pub opacity: f32,
    /// With no size, for a node that has none.
    pub mapping: Mapping,
}

impl Mapping {
    /// For a `uv` that runs over `rect`, from its top-left.
    fn new(rect: Rect, to_screen: &DAffine2, time: f32) -> Self {
        let (size, top_left) = (rect.size().as_dvec2(), Vec2::new(rect.min.x, rect.max.y));
        let from_uv =
            DAffine2::from_cols(DVec2::X * size, DVec2::NEG_Y * size, top_left.as_dvec2());
        let to_uv = invert(&(*to_screen * from_uv)).unwrap_or(DAffine2::ZERO);
        Self { to_uv: to_uv.as_affine2(), size: rect.size(), time }
    }

    /// For a `uv` that runs over these pixels.
    pub fn upright(pixels: Rect, size: Vec2, time: f32) -> Self {
        let to_uv =
            Affine2::from_scale(pixels.size().recip()) * Affine2::from_translation(-pixels.min);
        Self { to_uv, size, time }
    }
}

impl Rect {
    /// The part that is also in `outer`, which may have no area.
    pub(crate) fn within(self, outer: Self) -> Self {
        let min = self.min.max(outer.min).min(outer.max);
        Self { min, max: self.max.min(outer.max).max(min) }
    }
}

pub(super) fn has_area(pixels: Rect) -> bool {
    pixels.size().cmpgt(Vec2::ZERO).all()
}

/// To whole pixels.
pub(super) fn widened(pixels: Rect, reach: f32) -> Rect {
    Rect { min: (pixels.min - reach).floor(), max: (pixels.max + reach).ceil() }
}

/// The corners on the screen of as much of `rect` as matters to `pixels`, so that they are finite
/// though it may not be. `None` if that is nothing.
fn corners_near(rect: Rect, to_screen: &DAffine2, pixels: Rect) -> Option<[Vec2; 4]> {
    let to_node = invert(to_screen).filter(|_| has_area(rect))?;
    let seen = widened(pixels, 2.0).corners().map(|at| to_node.transform_point2(at.as_dvec2()));
    let min = seen.into_iter().fold(seen[0], DVec2::min).max(rect.min.as_dvec2());
    let max = seen.into_iter().fold(seen[0], DVec2::max).min(rect.max.as_dvec2());
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)]
        .map(|at| to_screen.transform_point2(at).as_vec2());
    (min.cmplt(max).all() && corners.iter().all(|corner| corner.is_finite())).then_some(corners)
}

fn scale_of(to_screen: &DAffine2) -> f32 {
    to_screen.matrix2.determinant().abs().sqrt() as f32
}

fn reach_of(filters: &[Filter], scale: f32) -> f32 {
    filters.iter().map(|filter| filter.reach(scale)).sum()
}

impl Tree {
    pub(super) fn filters_of(&self, owner: Owner) -> &[Filter] {
        match owner {
            Owner::Node(slot) => self.effects(slot).map_or(&[], |effects| &effects.filters),
            Owner::Camera(camera) => &self[camera].filters,
        }
    }

    /// How many pixels out of view a node can be, and still be spread into it by a filter.
    pub(super) fn longest_reach(&self, lens: &Lens) -> f32 {
        let spreading = &self.effect_users.spreading;
        if spreading.len() > MOST_MEASURED {
            return MOST_REACH;
        }
        let own = |slot: Slot| match self.filters_of(Owner::Node(slot)) {
            [] => 0.0,
            filters => {
                let space = self.basis_around(slot, lens).then(self.node(slot));
                reach_of(filters, scale_of(&space.to_target)).ceil()
            }
        };
        let total = |&slot: &Slot| self.enclosing(slot).map(own).sum();
        spreading.iter().map(total).fold(0.0, f32::max).min(MOST_REACH)
    }
}

impl Painter<'_> {
    /// What a node with effects is drawn from. `None` if nothing of its subtree can be seen.
    pub(super) fn enclosed(
        &mut self,
        slot: Slot,
        from: &Inherited,
        sight: Sight,
    ) -> Option<Inherited> {
        let (tree, mut from) = (self.tree, *from);
        let (effects, node) = (tree.effects(slot)?, tree.node(slot));
        if sight.plane != Some(from.basis.plane)
            || effects.clip.is_none() && effects.filters.is_empty()
        {
            return Some(from);
        }
        let escapes = |&layer: &Slot| {
            layer != slot && tree.is_screen_layer(layer) && tree.is_within(layer, slot)
        };
        let holds_all = !tree.layers.iter().any(escapes);
        if let Some(clip) = &effects.clip {
            from.enclosure = self.clipped(slot, clip, &from, sight.lens);
        }
        let is_seen = has_area(self.buffer.enclosures[from.enclosure].pixels);
        if is_seen && !effects.filters.is_empty() {
            let to_screen = from.basis.then(node).to_target;
            let is_faded_whole = holds_all && node.cascade_opacity;
            let filtering = Filtering {
                scale: scale_of(&to_screen),
                opacity: if is_faded_whole { from.tint.withhold_opacity(node)? } else { 1.0 },
                mapping: Mapping::new(node.content_rect(), &to_screen, self.time()),
            };
            from.enclosure = self.filtered(from.enclosure, Owner::Node(slot), filtering);
        }
        (is_seen || !holds_all).then_some(from)
    }

    pub(super) fn filtered_by_camera(&mut self, pass: &Pass) -> EnclosureId {
        let scale = self.tree.view.scale();
        let filtering = Filtering {
            scale: scale.element_product().sqrt(),
            opacity: 1.0,
            mapping: Mapping::upright(pass.pixels, pass.pixels.size() / scale, self.time()),
        };
        self.filtered(OUTERMOST, Owner::Camera(pass.camera), filtering)
    }

    /// The enclosure of what a node with a material shows itself.
    pub(super) fn coated(&mut self, slot: Slot, from: &Inherited) -> EnclosureId {
        let node = self.tree.node(slot);
        let own = Some(node.content_rect()).filter(|&rect| has_area(rect));
        let rect = own.unwrap_or_else(|| self.tree.shown_rect(slot));
        let mapping = Mapping::new(rect, &from.basis.then(node).to_target, self.time());
        let pixels = self.buffer.enclosures[from.enclosure].pixels;
        self.nest(from.enclosure, pixels, Kind::Material(slot, mapping))
    }

    fn time(&self) -> f32 {
        self.tree.effect_users.clock as f32
    }

    fn filtered(&mut self, parent: EnclosureId, owner: Owner, filtering: Filtering) -> EnclosureId {
        let reach = reach_of(self.tree.filters_of(owner), filtering.scale);
        let [outer, view] = [parent, OUTERMOST].map(|id| self.buffer.enclosures[id].pixels);
        let pixels = widened(outer, reach).within(widened(view, MOST_REACH));
        self.nest(parent, pixels, Kind::Filters { owner, filtering, reach })
    }

    fn clipped(&mut self, slot: Slot, clip: &Clip, from: &Inherited, lens: &Lens) -> EnclosureId {
        let (node, parent) = (self.tree.node(slot), from.enclosure);
        let (space, outer) = (from.basis.then(node), self.buffer.enclosures[parent].pixels);
        let (area, is_inverted) = clip.resolve(self.tree, slot);
        let (start, to_screen) = (self.buffer.stencils.len(), space.to_target);
        let threshold = match area {
            ClipArea::Rect(rect) => {
                let near = corners_near(rect, &to_screen, outer);
                let (is_sound, corners) = (near.is_some(), near.unwrap_or_default());
                let [first, second, _, last] = corners;
                let leans = |edge: Vec2| edge.abs().min_element() > 1.0 / 256.0;
                if is_sound && !is_inverted && !leans(second - first) && !leans(last - first) {
                    let Rect { min, max } = Rect::around(corners);
                    let pixels = Rect { min: min.round(), max: max.round() }.within(outer);
                    return self.nest(parent, pixels, Kind::Scissor);
                } else if is_sound {
                    self.add_to_stencil(first, [second - first, last - first]);
                }
                None
            }
            ClipArea::Stencil(stencil, threshold) => {
                self.paint_stencil(parent, |painter| {
                    painter.tree.each_stencil_part(stencil, slot, &space, lens, |part, from| {
                        painter.paint_whole(part, from)
                    })
                });
                threshold
            }
        };
        let stencil = start..self.buffer.stencils.len();
        let covered = self.bounds_of(&self.buffer.stencils[stencil.clone()]).within(outer);
        let pixels = if is_inverted { outer } else { covered };
        let mask = has_area(covered).then_some(Kind::Mask { stencil, threshold, is_inverted });
        self.nest(parent, pixels, mask.unwrap_or(Kind::Scissor))
    }

    fn nest(&mut self, parent: EnclosureId, pixels: Rect, kind: Kind) -> EnclosureId {
        let enclosures = &mut self.buffer.enclosures;
        let id = enclosures.len();
        let group = match kind {
            Kind::Scissor | Kind::Material(..) => enclosures[parent].group,
            Kind::Mask { .. } | Kind::Filters { .. } => id,
        };
        enclosures.push(Enclosure { pixels, parent, group, kind });
        id
    }
}
