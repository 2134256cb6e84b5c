//! Turns the tree into quads, in drawing order.

use super::appearance::Tint;
use super::cameras::Pass;
use super::compose::Run;
use super::enclosure::{Enclosure, EnclosureId, Kind, OUTERMOST, has_area};
use super::index::{Probe, Purpose};
use super::layer::Plane;
use super::look::Look;
use super::trace::Trace;
use super::walk::{ALL_ROWS, Inherited, Scope, Sight, Visitor};
use super::{BlendMode, Brush, Content, Flags, Node, Paint, Palette, Shading, Slot, Tree};
use super::{Filter, Filtering, Mapping, Picture};
use crate::Error;
use crate::assets::{Material, Texture};
use crate::geometry::{Bounds, Color, Rect};
use crate::memory::prefetch;
use glam::{DAffine2, Vec2, Vec2Swizzles, Vec4Swizzles};
use smallvec::SmallVec;
use std::ops::Range;

/// One textured parallelogram, in screen pixels.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// The content's bottom and left edges.
    pub axes: [f32; 4],
    pub origin: [f32; 2],
    /// Texel coordinates at `origin` and at the opposite corner.
    pub texels: [u16; 4],
    pub paint: Paint,
    pub color: Color,
}

impl Quad {
    /// Covers `pixels`, the right way up.
    pub fn filling(pixels: Rect, texels: [u16; 4], paint: Paint, color: Color) -> Self {
        let size = pixels.size();
        Self {
            axes: [size.x, 0.0, 0.0, -size.y],
            origin: [pixels.min.x, pixels.max.y],
            texels,
            paint,
            color,
        }
    }
}

/// Where, and how, the quads that follow are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PassArea {
    /// Whole pixels; nothing is drawn outside them.
    pub pixels: Rect,
    pub pixel_snap: bool,
}

/// Takes a frame's quads.
pub(crate) trait Canvas {
    fn begin_pass(&mut self, area: PassArea);
    /// Covers the pass's area with a colour.
    fn fill(&mut self, color: Color);
    /// The quads are the canvas's to overwrite.
    fn draw(&mut self, tree: &Tree, palette: &Palette, quads: &mut [Quad]);
    fn set_material(&mut self, material: Option<(&Material, Mapping)>);
    /// What follows is a stencil, which matters only in these pixels.
    fn begin_stencil(&mut self, pixels: Rect);
    /// Ends the stencil, and clips what follows by it.
    fn begin_mask(&mut self, threshold: Option<f32>, is_inverted: bool);
    fn end_mask(&mut self);
    /// What follows makes a picture of its own, of these pixels.
    fn begin_layer(&mut self, pixels: Rect);
    /// Draws that picture within the pass's area.
    fn end_layer(&mut self, filters: &[Filter], filtering: Filtering);
    fn fail(&mut self, error: Error);
}

/// Quads are handed over a few at a time, while they are still in the nearest cache.
const CHUNK: usize = 256;
const CONTENT_BLOCK: usize = 32;
/// How many nodes ahead of painting their content is asked for.
const CONTENT_LEAD: usize = 4;

pub(super) struct QuadBuffer {
    chunk: Box<[Quad; CHUNK]>,
    /// Quads that wait: for the end of their enclosure or, with global z in use, of the pass.
    pub held: Vec<Quad>,
    pub runs: Vec<Run>,
    pub stencils: Vec<Quad>,
    /// The quads that have a global z, with it and their order in the tree.
    lifted: Vec<(f32, u32, EnclosureId, Quad)>,
    pub enclosures: Vec<Enclosure>,
    pub palette: Palette,
}

impl Default for QuadBuffer {
    fn default() -> Self {
        Self {
            chunk: Box::new([bytemuck::Zeroable::zeroed(); CHUNK]),
            held: Vec::new(),
            runs: Vec::new(),
            stencils: Vec::new(),
            enclosures: Vec::new(),
            lifted: Vec::new(),
            palette: Palette::default(),
        }
    }
}

pub(super) struct Painter<'a> {
    pub pixels: Rect,
    pub pixel_snap: bool,
    pub tree: &'a Tree,
    pub canvas: &'a mut dyn Canvas,
    pub buffer: &'a mut QuadBuffer,
    enclosure: EnclosureId,
    is_on_stencil: bool,
    /// In a traced tree, the node that is being painted.
    author: Option<Slot>,
    len: usize,
    clip: Bounds,
    /// How many quads have been handed over, and how many of them were not a node's first.
    quads: usize,
    extra_quads: usize,
}

#[inline(always)]
fn quad_of(
    node: &Node,
    look: &Look,
    from: &Inherited,
    is_untinted: bool,
    clip: Bounds,
) -> Option<Quad> {
    let placed = from.frame.place(node);
    // A turned sprite has kept the vector unit busy, and is mostly spared the longer test.
    let is_plainly_in_view = !node.is_upright() && clip.holds_twice(placed.origin);
    if !is_plainly_in_view && !placed.bounds().overlaps(clip) {
        return None;
    }
    let color = if is_untinted && node.opacity.to_bits() == 1.0_f32.to_bits() {
        node.color
    } else {
        Some(from.tint.color_of(node)).filter(|color| color.a > 0)?
    };
    Some(Quad {
        axes: placed.axes.into(),
        origin: placed.origin.xy().into(),
        texels: look.texels,
        paint: look.paint,
        color,
    })
}

impl Visitor for Painter<'_> {
    /// The same as visiting one by one, with everything that the loop needs held in registers.
    #[inline(always)]
    fn visit_run(
        &mut self,
        tree: &Tree,
        run: &mut impl Iterator<Item = Slot>,
        from: &Inherited,
        _: Sight,
    ) -> Option<Slot> {
        if tree.trace.is_some() {
            return run.next();
        }
        if !self.enter(from.enclosure) {
            return run.find(|&slot| tree.flags[slot].intersects(Flags::SPECIAL));
        }
        let records = tree.records.as_slice();
        let (flags, looks) =
            (&tree.flags.as_slice()[..records.len()], &tree.looks.as_slice()[..records.len()]);
        let (clip, is_untinted) = (self.clip, from.tint.is_neutral());
        let special = 'run: loop {
            let (chunk, mut len) = (&mut *self.buffer.chunk, self.len);
            while len < CHUNK {
                let Some(slot) = run.next() else {
                    self.len = len;
                    return None;
                };
                let (at, own_flags) = (slot.index(), flags[slot.index()]);
                if own_flags.intersects(Flags::SPECIAL) {
                    self.len = len;
                    break 'run slot;
                }
                let node = &records[at].node;
                if own_flags.contains(Flags::DRAWS)
                    && node.visible
                    && let Some(quad) = quad_of(node, &looks[at], from, is_untinted, clip)
                {
                    chunk[len] = tree.trimmed(at, own_flags, quad);
                    len += 1;
                }
            }
            self.len = len;
            self.flush();
        };
        self.paint_contents(special, run, from)
    }

    #[inline]
    fn visit(&mut self, slot: Slot, from: &Inherited) {
        self.visit_rows(slot, from, ALL_ROWS);
    }

    #[inline]
    fn visit_rows(&mut self, slot: Slot, from: &Inherited, rows: Range<i32>) {
        let has_material = self.tree.effects(slot).is_some_and(|it| it.material.is_some());
        let enclosure = if has_material { self.coated(slot, from) } else { from.enclosure };
        match &self.tree.trace {
            _ if !self.enter(enclosure) => {}
            None => self.paint(slot, from, rows),
            Some(trace) => self.paint_traced(trace, slot, from, rows),
        }
    }

    fn enclose(&mut self, slot: Slot, from: &Inherited, sight: Sight) -> Option<Inherited> {
        self.enclosed(slot, from, sight)
    }
}

impl<'a> Painter<'a> {
    fn new(
        tree: &'a Tree,
        canvas: &'a mut dyn Canvas,
        buffer: &'a mut QuadBuffer,
        pass: &Pass,
    ) -> Self {
        let Pass { pixels, pixel_snap, .. } = *pass;
        canvas.begin_pass(PassArea { pixels, pixel_snap });
        buffer.stencils.clear();
        buffer.enclosures.clear();
        buffer.enclosures.push(Enclosure {
            pixels,
            parent: OUTERMOST,
            group: OUTERMOST,
            kind: Kind::Scissor,
        });
        Self {
            tree,
            canvas,
            buffer,
            pixels,
            pixel_snap,
            len: 0,
            enclosure: OUTERMOST,
            is_on_stencil: false,
            author: None,
            clip: pixels.into(),
            quads: 0,
            extra_quads: 0,
        }
    }

    /// Returns whether anything can be seen in there.
    #[inline(always)]
    fn enter(&mut self, enclosure: EnclosureId) -> bool {
        enclosure == self.enclosure || self.switch_to(enclosure)
    }

    #[inline(never)]
    fn switch_to(&mut self, enclosure: EnclosureId) -> bool {
        let pixels = self.buffer.enclosures[enclosure].pixels;
        if has_area(pixels) {
            self.flush();
            (self.enclosure, self.pixels, self.clip) = (enclosure, pixels, pixels.into());
        }
        has_area(pixels)
    }

    /// Keeps the quads that `paint` makes apart from the picture, and out of its count.
    pub(super) fn paint_stencil(&mut self, within: EnclosureId, paint: impl FnOnce(&mut Self)) {
        if self.enter(within) {
            self.flush();
            let counts = (self.quads, self.extra_quads);
            self.is_on_stencil = true;
            paint(self);
            self.flush();
            (self.is_on_stencil, (self.quads, self.extra_quads)) = (false, counts);
        }
    }

    pub(super) fn add_to_stencil(&mut self, origin: Vec2, edges: [Vec2; 2]) {
        let quad =
            Quad { axes: bytemuck::cast(edges), origin: origin.into(), ..self.fill(Color::WHITE) };
        self.buffer.stencils.push(quad);
    }

    fn fill(&mut self, color: Color) -> Quad {
        let paint = self.paint_for(None, BlendMode::Normal, Shading::Plain);
        Quad::filling(self.pixels, Picture::SOLID.texels, paint, color)
    }

    pub(super) fn paint_whole(&mut self, slot: Slot, from: &Inherited) {
        self.paint(slot, from, ALL_ROWS);
    }

    #[cold]
    fn paint_traced(&mut self, trace: &Trace, slot: Slot, from: &Inherited, rows: Range<i32>) {
        self.flush();
        let lifted = self.buffer.lifted.len();
        self.author = Some(slot);
        self.paint(slot, from, rows);
        self.flush();
        self.author = None;
        trace.note(slot, self.buffer.lifted[lifted..].iter().map(|entry| entry.3));
    }

    #[inline]
    fn paint(&mut self, slot: Slot, from: &Inherited, rows: Range<i32>) {
        let tree = self.tree;
        if let Some(content) = tree.content_of(slot) {
            self.paint_content(slot, content, from, rows);
        } else if tree.flags[slot].contains(Flags::DRAWS)
            && let Some(quad) =
                quad_of(tree.node(slot), &tree.looks[slot], from, from.tint.is_neutral(), self.clip)
        {
            self.push(tree.trimmed(slot.index(), tree.flags[slot], quad), tree.global_z_of(slot));
        }
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Quad, global_z: f32) {
        if global_z != 0.0 && !self.is_on_stencil {
            return self.buffer.lifted.push((
                global_z,
                self.buffer.lifted.len() as u32,
                self.enclosure,
                quad,
            ));
        }
        if self.len >= CHUNK {
            self.flush();
        }
        self.buffer.chunk[self.len % CHUNK] = quad;
        self.len += 1;
    }

    /// The same as pushing one by one, with no test between them.
    #[inline(always)]
    pub fn push_each<T>(&mut self, mut items: &[T], global_z: f32, quad: impl Fn(&T) -> Quad) {
        if global_z != 0.0 {
            return items.iter().for_each(|item| self.push(quad(item), global_z));
        }
        loop {
            let room = &mut self.buffer.chunk[self.len..];
            let count = room.len().min(items.len());
            room.iter_mut().zip(items).for_each(|(place, item)| *place = quad(item));
            (self.len, items) = (self.len + count, &items[count..]);
            if items.is_empty() {
                return;
            }
            self.flush();
        }
    }

    /// Paints nodes for as long as content is all that makes them special, and returns the first
    /// other one. They are fetched a block at a time, since each lies behind two pointers.
    #[inline(always)]
    fn paint_contents(
        &mut self,
        first: Slot,
        run: &mut impl Iterator<Item = Slot>,
        from: &Inherited,
    ) -> Option<Slot> {
        let (tree, mut next) = (self.tree, Some(first));
        let is_plain = |&slot: &Slot| tree.flags[slot] & Flags::SPECIAL == Flags::CONTENT;
        while next.as_ref().is_some_and(is_plain) {
            let mut block = SmallVec::<[_; CONTENT_BLOCK]>::new();
            while let Some(slot) = next.filter(|slot| block.len() < CONTENT_BLOCK && is_plain(slot))
            {
                if let Some(extras) = tree.extras(slot).filter(|_| tree.node(slot).visible) {
                    prefetch(&extras.content);
                    block.push((slot, &extras.content));
                }
                next = run.next();
            }
            let block = block.as_slice();
            let mut ahead = block.iter().filter_map(|(_, content)| content.as_deref());
            ahead.by_ref().take(CONTENT_LEAD).for_each(Content::prefetch);
            for &(slot, content) in block {
                ahead.next().into_iter().for_each(Content::prefetch);
                if let Some(content) = content {
                    self.paint_content(slot, &**content, from, ALL_ROWS);
                }
            }
        }
        next
    }

    #[inline]
    pub fn paint_for(
        &mut self,
        texture: Option<&Texture>,
        blend: BlendMode,
        shading: Shading,
    ) -> Paint {
        self.buffer.palette.paint_for(texture.unwrap_or(self.tree.textures.white()), blend, shading)
    }

    #[inline(never)]
    fn paint_content(
        &mut self,
        slot: Slot,
        content: &dyn Content,
        from: &Inherited,
        rows: Range<i32>,
    ) {
        let (tree, node) = (self.tree, self.tree.node(slot));
        let is_plain = from.tint.is_neutral() && node.opacity == 1.0;
        let tint = if is_plain { node.color } else { from.tint.color_of(node) };
        let to_screen = from.frame.transform_of(node);
        // A pixel to spare, for edges that are smoothed outwards.
        let bounds =
            || Bounds::of_rect_after(content.extent(node.content_size), &to_screen).grown(1.0);
        let starts_in_view = self.clip.holds_twice(to_screen.translation.xyxy());
        if tint.a > 0 && (starts_in_view || bounds().overlaps(self.clip)) {
            let made = |painter: &Self| painter.quads + painter.len + painter.buffer.lifted.len();
            let (before, blend, global_z) =
                (made(self), tree.looks[slot].paint.blend(), tree.global_z_of(slot));
            let placed = (node, &from.basis.to_target);
            content.paint(
                node.content_size,
                &mut Brush { painter: self, to_screen, rows, placed, tint, blend, global_z },
            );
            self.extra_quads += (made(self) - before).saturating_sub(1);
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let len = std::mem::take(&mut self.len);
        self.quads += len;
        if len == 0 {
            return;
        }
        if let Some((author, trace)) = self.author.zip(self.tree.trace.as_ref()) {
            trace.note(author, self.buffer.chunk[..len].iter().copied());
        }
        if self.is_on_stencil {
            return self.buffer.stencils.extend_from_slice(&self.buffer.chunk[..len]);
        }
        if self.tree.global_z_users > 0 || self.enclosure != OUTERMOST {
            let QuadBuffer { chunk, held, runs, .. } = self.buffer;
            return hold(held, runs, self.enclosure, &chunk[..len]);
        }
        if !self.buffer.runs.is_empty() {
            self.hand_over();
        }
        self.canvas.draw(self.tree, &self.buffer.palette, &mut self.buffer.chunk[..len])
    }

    /// Returns how many nodes were drawn.
    fn finish(mut self) -> usize {
        self.flush();
        let QuadBuffer { held, runs, lifted, .. } = self.buffer;
        lifted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.quads += lifted.len();
        let (sunk, raised) = lifted.split_at(lifted.partition_point(|entry| entry.0 < 0.0));
        let level = runs.len();
        for (at, &(.., enclosure, quad)) in sunk.iter().enumerate() {
            if at == 0 {
                runs.push(Run { enclosure, quads: held.len()..held.len() });
            }
            hold(held, runs, enclosure, &[quad]);
        }
        runs.rotate_left(level);
        raised.iter().for_each(|&(.., enclosure, quad)| hold(held, runs, enclosure, &[quad]));
        lifted.clear();
        self.hand_over();
        self.quads - self.extra_quads
    }
}

fn hold(held: &mut Vec<Quad>, runs: &mut Vec<Run>, enclosure: EnclosureId, quads: &[Quad]) {
    let span = held.len()..held.len() + quads.len();
    held.extend_from_slice(quads);
    match runs.last_mut().filter(|run| run.enclosure == enclosure && run.quads.end == span.start) {
        Some(run) => run.quads.end = span.end,
        None => runs.push(Run { enclosure, quads: span }),
    }
}

impl Tree {
    /// Returns how many nodes were drawn. `background` is what the canvas is filled with, if
    /// nothing has been drawn over that.
    pub(crate) fn draw(&self, canvas: &mut dyn Canvas, background: Option<Color>) -> usize {
        let drawn = self.draw_passes(canvas, self.passes(), None, background);
        self.index.borrow_mut().note_drawn(drawn);
        drawn
    }

    /// With a `subtree`, draws only that, from the space that it is placed in.
    pub(super) fn draw_passes(
        &self,
        canvas: &mut dyn Canvas,
        passes: impl Iterator<Item = Pass>,
        subtree: Option<(Slot, DAffine2)>,
        mut bare: Option<Color>,
    ) -> usize {
        let (scratch, buffer) = (&mut *self.scratch.borrow_mut(), &mut *self.quads.borrow_mut());
        buffer.palette.reset(self);
        self.trace.iter().for_each(|trace| trace.clear());
        let mut drawn = 0;
        for pass in passes.filter(|pass| has_area(pass.pixels)) {
            let mut painter = Painter::new(self, canvas, buffer, &pass);
            let mut origin = Inherited::new(pass.lens.origin(), Tint::NEUTRAL);
            let is_camera = pass.plane == Plane::World && subtree.is_none();
            let under =
                bare.take_if(|_| is_camera).filter(|color| drawn == 0 && color.a == u8::MAX);
            if is_camera && !self[pass.camera].filters.is_empty() {
                origin.enclosure = painter.filtered_by_camera(&pass);
                painter.enter(origin.enclosure);
                for color in under.into_iter().chain(pass.background) {
                    let quad = painter.fill(color);
                    painter.push(quad, f32::NEG_INFINITY);
                    painter.extra_quads += 1;
                }
            } else if let Some(color) = pass.background {
                painter.canvas.fill(color);
            }
            let scope = if let Some((_, to_target)) = subtree {
                let mut basis = origin.basis;
                basis.to_target = to_target;
                origin = Inherited::new(basis, Tint::NEUTRAL);
                Scope::Everything
            } else {
                let probe = Probe::around(painter.clip.grown(self.longest_reach(&pass.lens)));
                self.scope_of_pass(&pass, probe, Purpose::Drawing, scratch)
            };
            let sight = Sight { lens: &pass.lens, plane: Some(pass.plane), sees_hidden: false };
            self.walk_from(subtree.map(|it| it.0), origin, scratch, scope, sight, &mut painter);
            drawn += painter.finish();
        }
        // It must not keep textures alive.
        buffer.palette.reset(self);
        drawn
    }
}
