//! Turns the tree into quads, in drawing order.

use super::enclosure::{Enclosure, EnclosureId, OUTERMOST, has_area};
use super::index::{Probe, Purpose};
use super::look::Look;
use super::walk::{ALL_ROWS, Inherited, Sight, Visitor};
use super::{BlendMode, Brush, Content, Flags, Node, Paint, Palette, Shading, Slot, Tree};
use crate::assets::Texture;
use crate::geometry::{Bounds, Color, Rect};
use glam::{Vec2Swizzles, Vec4Swizzles};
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
}

/// Quads are handed over a few at a time, while they are still in the nearest cache.
const CHUNK: usize = 256;
const CONTENT_BLOCK: usize = 16;

/// Held quads that lie in one enclosure.
struct Run {
    enclosure: EnclosureId,
    quads: Range<usize>,
}

pub(super) struct QuadBuffer {
    chunk: Box<[Quad; CHUNK]>,
    /// Quads that wait: for the end of their enclosure or, with global z in use, of the pass.
    held: Vec<Quad>,
    runs: Vec<Run>,
    /// The quads that have a global z, with it and their order in the tree.
    lifted: Vec<(f32, u32, EnclosureId, Quad)>,
    pub enclosures: Vec<Enclosure>,
    palette: Palette,
}

impl Default for QuadBuffer {
    fn default() -> Self {
        Self {
            chunk: Box::new([bytemuck::Zeroable::zeroed(); CHUNK]),
            held: Vec::new(),
            runs: Vec::new(),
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
    canvas: &'a mut dyn Canvas,
    pub buffer: &'a mut QuadBuffer,
    enclosure: EnclosureId,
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
        if self.enter(from.enclosure) {
            self.paint(slot, from, ALL_ROWS);
        }
    }

    fn visit_rows(&mut self, slot: Slot, from: &Inherited, rows: Range<i32>) {
        if self.enter(from.enclosure) {
            self.paint(slot, from, rows);
        }
    }

    fn enclose(&mut self, slot: Slot, from: &Inherited, sight: Sight) -> Option<Inherited> {
        self.enclosed(slot, from, sight)
    }
}

impl Painter<'_> {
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
        if global_z != 0.0 {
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
                let content = tree.content_of(slot).filter(|_| tree.node(slot).visible);
                if let Some(content) = content {
                    block.push((slot, content));
                }
                next = run.next();
            }
            block.iter().for_each(|(_, content)| content.prefetch());
            block
                .iter()
                .for_each(|&(slot, content)| self.paint_content(slot, content, from, ALL_ROWS));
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
        let (to_screen, tint) = (from.frame.transform_of(node), from.tint.color_of(node));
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
        if self.tree.global_z_users > 0 || self.enclosure != OUTERMOST {
            let QuadBuffer { chunk, held, runs, .. } = self.buffer;
            return hold(held, runs, self.enclosure, &chunk[..len]);
        }
        if !self.buffer.runs.is_empty() {
            self.hand_over();
        }
        self.canvas.draw(self.tree, &self.buffer.palette, &mut self.buffer.chunk[..len])
    }

    fn hand_over(&mut self) {
        let (QuadBuffer { held, runs, enclosures, palette, .. }, pixel_snap) =
            (&mut *self.buffer, self.pixel_snap);
        for run in runs.drain(..) {
            self.canvas
                .begin_pass(PassArea { pixels: enclosures[run.enclosure].pixels, pixel_snap });
            self.canvas.draw(self.tree, palette, &mut held[run.quads]);
        }
        self.canvas.begin_pass(PassArea { pixels: enclosures[OUTERMOST].pixels, pixel_snap });
        held.clear();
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
    /// Returns how many nodes were drawn.
    pub(crate) fn draw(&self, canvas: &mut dyn Canvas) -> usize {
        let (scratch, buffer) = (&mut *self.scratch.borrow_mut(), &mut *self.quads.borrow_mut());
        buffer.palette.reset(self);
        let mut drawn = 0;
        for pass in self.passes().filter(|pass| pass.pixels.size().min_element() > 0.0) {
            canvas.begin_pass(PassArea { pixels: pass.pixels, pixel_snap: pass.pixel_snap });
            if let Some(color) = pass.background {
                canvas.fill(color);
            }
            let clip = Bounds::from(pass.pixels);
            let scope = self.scope_of_pass(&pass, Probe::around(clip), Purpose::Drawing, scratch);
            let sight = Sight { lens: &pass.lens, plane: Some(pass.plane), sees_hidden: false };
            buffer.enclosures.clear();
            buffer.enclosures.push(Enclosure { pixels: pass.pixels });
            let mut painter = Painter {
                tree: self,
                canvas,
                buffer,
                len: 0,
                enclosure: OUTERMOST,
                clip,
                pixels: pass.pixels,
                pixel_snap: pass.pixel_snap,
                quads: 0,
                extra_quads: 0,
            };
            self.walk(scratch, scope, sight, &mut painter);
            drawn += painter.finish();
        }
        // It must not keep textures alive.
        buffer.palette.reset(self);
        self.index.borrow_mut().note_drawn(drawn);
        drawn
    }
}
