//! Loose quadtrees over shared pools, one for each space.
//!
//! An entry lives in one cell, chosen by its middle, and may stick out of it by the cell's `reach`.
//! Cells split when crowded and entries sink only as deep as their size allows, so the trees adapt
//! to any mix of sizes and densities. Most moves stay within a cell and only overwrite a box.

use super::Probe;
use crate::geometry::Bounds;
use crate::memory::prefetch;
use crate::tree::pool::{Column, Key, Pool};
use crate::tree::{Family, FamilyId, Slot};
use glam::Vec2;

const SHELF_LEN: usize = 8;
/// A cell splits when it holds more entries than this.
const CROWDED: u32 = 32;
/// Boxes are cut off here, so that doubling a cell cannot overflow.
const EDGE_OF_SPACE: f32 = 1e30;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Cell {
    center: Vec2,
    /// Half the side: a power of two.
    half: f32,
    /// No entry in or under this cell sticks out of it by more.
    reach: f32,
    space: FamilyId,
    parent: Option<Key<Cell>>,
    /// The shelf that entries are added to and taken from; those after it are full.
    shelf: Option<Key<Shelf>>,
    len: u32,
    is_split: bool,
    children: [Option<Key<Cell>>; 4],
}

/// A few of a cell's entries, side by side.
struct Shelf {
    boxes: [Bounds; SHELF_LEN],
    slots: [Slot; SHELF_LEN],
    next: Option<Key<Shelf>>,
}

#[derive(Clone, Copy)]
struct Place {
    cell: Key<Cell>,
    shelf: Key<Shelf>,
    position: u8,
}

#[derive(Clone, Copy)]
struct Space {
    /// Always centred on the origin, which keeps every cell's corners exact.
    root: Option<Key<Cell>>,
    /// Holds every entry. It grows in leaps and shrinks only when the space empties.
    extent: Bounds,
}

impl Default for Space {
    fn default() -> Self {
        Self { root: None, extent: Bounds::EMPTY }
    }
}

#[derive(Default)]
pub(super) struct Quadtrees {
    cells: Pool<Cell>,
    shelves: Pool<Shelf>,
    spaces: Column<Space, Family>,
    places: Column<Option<Place>>,
    open: Vec<Key<Cell>>,
}

impl Cell {
    fn new(center: Vec2, half: f32, space: FamilyId, parent: Option<Key<Cell>>) -> Self {
        Self {
            center,
            half,
            reach: 0.0,
            space,
            parent,
            shelf: None,
            len: 0,
            is_split: false,
            children: [None; 4],
        }
    }

    #[inline(always)]
    fn holds(&self, bounds: Bounds) -> bool {
        let reach = if self.reach < 2.0 * self.half { self.reach } else { 2.0 * self.half };
        Bounds::around(self.center, self.half + reach).contains(bounds)
    }

    #[inline(always)]
    fn quadrant(&self, point: Vec2) -> usize {
        point.cmpge(self.center).bitmask() as usize
    }

    /// It stops well before `f32` could no longer tell its children apart.
    fn can_split(&self) -> bool {
        self.len > CROWDED
            && !self.is_split
            && self.half > (self.center.abs().max_element() * 1e-5).max(1e-9)
    }

    /// Which children may have something that touches `probe`, told without fetching them.
    #[inline(always)]
    fn child_may_touch(&self, quadrant: usize, probe: &Probe) -> bool {
        probe.may_touch(Bounds::around(
            self.child_center(quadrant),
            self.half / 2.0 + self.reach.min(self.half),
        ))
    }

    #[inline(always)]
    fn child_center(&self, quadrant: usize) -> Vec2 {
        const TOWARDS: [Vec2; 4] = [
            Vec2::new(-0.5, -0.5),
            Vec2::new(0.5, -0.5),
            Vec2::new(-0.5, 0.5),
            Vec2::new(0.5, 0.5),
        ];
        self.center + TOWARDS[quadrant] * self.half
    }
}

impl Quadtrees {
    pub fn make_room(&mut self, slots: usize, spaces: usize) {
        self.places.grow_to(slots);
        self.spaces.grow_to(spaces);
    }

    pub fn extent(&self, space: FamilyId) -> Bounds {
        self.spaces.get(space).map_or(Bounds::EMPTY, |space| space.extent)
    }

    /// Asks for where one node is filed, and for the entry of another that was asked about before.
    #[inline(always)]
    pub fn prefetch(&self, far: Slot, near: Slot) {
        self.places.prefetch(far);
        if let Some(place) = self.places[near] {
            prefetch(&self.cells[place.cell]);
            prefetch(&self.shelves[place.shelf].boxes[usize::from(place.position)]);
        }
    }

    /// Files a node in a space, or in none. Returns the space if its extent had to grow.
    #[inline(always)]
    pub fn file(&mut self, slot: Slot, entry: Option<(FamilyId, Bounds)>) -> Option<FamilyId> {
        let old = self.places[slot];
        let Some((space, mut bounds)) = entry else {
            self.remove(slot);
            return None;
        };
        let stays = |place: &Place| {
            let cell = &self.cells[place.cell];
            cell.space == space && cell.holds(bounds)
        };
        match old.filter(stays) {
            Some(place) => self.shelves[place.shelf].boxes[usize::from(place.position)] = bounds,
            None => {
                bounds = bounds.limited(EDGE_OF_SPACE);
                self.relocate(slot, space, bounds);
            }
        }
        let extent = &mut self.spaces[space].extent;
        (!extent.contains(bounds)).then(|| {
            let both = extent.union(bounds);
            *extent = both.grown(both.half_size().max_element() / 8.0);
            space
        })
    }

    /// Gives `found` each entry that may touch `probe`, until it returns false. Returns whether
    /// the search ran to its end.
    #[inline]
    pub fn search(
        &mut self,
        space: FamilyId,
        probe: Probe,
        mut found: impl FnMut(Slot) -> bool,
    ) -> bool {
        self.open.clear();
        self.open.extend(self.spaces.get(space).and_then(|space| space.root));
        while let Some(cell) = self.open.pop() {
            let cell = &self.cells[cell];
            let (mut next, mut len) = (cell.shelf, top_shelf_len(cell.len));
            while let Some(shelf) = next.map(|shelf| &self.shelves[shelf]) {
                for (&bounds, &slot) in shelf.boxes.iter().zip(&shelf.slots).take(len) {
                    if probe.may_touch(bounds) && !found(slot) {
                        return false;
                    }
                }
                (next, len) = (shelf.next, SHELF_LEN);
            }
            if cell.is_split {
                for (quadrant, &child) in cell.children.iter().enumerate() {
                    self.open.extend(child.filter(|_| cell.child_may_touch(quadrant, &probe)));
                }
            }
        }
        true
    }

    #[inline(never)]
    fn relocate(&mut self, slot: Slot, space: FamilyId, bounds: Bounds) {
        self.remove(slot);
        let root = self.root_holding(space, bounds);
        self.insert(root, slot, bounds, f32::INFINITY);
    }

    /// Sinks an entry from `id`, whose ancestors allow for things sticking out by `allowed`.
    fn insert(&mut self, mut id: Key<Cell>, slot: Slot, bounds: Bounds, mut allowed: f32) {
        let (center, start) = (bounds.center(), &self.cells[id]);
        // The middle of an entry that has moved may have left the cell.
        let strayed = ((center - start.center).abs().max_element() - start.half).max(0.0);
        let reach = bounds.half_size().max_element() + strayed;
        loop {
            let cell = &mut self.cells[id];
            if reach > cell.reach {
                // Room for a box that turns or pulses, so that it is not relocated every frame.
                cell.reach = allowed.min(reach * 1.25);
            }
            allowed = cell.reach;
            if !cell.is_split || reach > cell.half * 0.5 {
                break;
            }
            let quadrant = cell.quadrant(center);
            let fresh =
                Cell::new(cell.child_center(quadrant), cell.half / 2.0, cell.space, Some(id));
            let child = cell.children[quadrant].unwrap_or_else(|| self.cells.insert(fresh));
            self.cells[id].children[quadrant] = Some(child);
            id = child;
        }
        self.shelve(id, slot, bounds);
        if self.cells[id].can_split() {
            self.split(id);
        }
    }

    fn shelve(&mut self, id: Key<Cell>, slot: Slot, bounds: Bounds) {
        let cell = &mut self.cells[id];
        let position = cell.len as usize % SHELF_LEN;
        let shelf = cell.shelf.filter(|_| position > 0).unwrap_or_else(|| {
            self.shelves.insert(Shelf {
                boxes: [bounds; SHELF_LEN],
                slots: [slot; SHELF_LEN],
                next: cell.shelf,
            })
        });
        (cell.shelf, cell.len) = (Some(shelf), cell.len + 1);
        self.put(Place { cell: id, shelf, position: position as u8 }, slot, bounds);
    }

    fn put(&mut self, place: Place, slot: Slot, bounds: Bounds) {
        let (shelf, position) = (&mut self.shelves[place.shelf], usize::from(place.position));
        (shelf.boxes[position], shelf.slots[position]) = (bounds, slot);
        self.places[slot] = Some(place);
    }

    fn split(&mut self, id: Key<Cell>) {
        let cell = &mut self.cells[id];
        cell.is_split = true;
        let (mut next, mut len) = (cell.shelf.take(), top_shelf_len(std::mem::take(&mut cell.len)));
        while let Some(shelf) = next {
            let Shelf { boxes, slots, next: after } = self.shelves[shelf];
            self.shelves.release(shelf);
            for position in 0..len {
                self.insert(id, slots[position], boxes[position], self.cells[id].reach);
            }
            (next, len) = (after, SHELF_LEN);
        }
    }

    #[inline]
    fn remove(&mut self, slot: Slot) {
        let Some(place) = self.places[slot].take() else { return };
        let cell = &mut self.cells[place.cell];
        let (top, last) =
            (cell.shelf.expect("a cell with an entry has a shelf"), top_shelf_len(cell.len) - 1);
        cell.len -= 1;
        let shelf = &self.shelves[top];
        let (moved, bounds) = (shelf.slots[last], shelf.boxes[last]);
        if last == 0 {
            cell.shelf = shelf.next;
            self.shelves.release(top);
        }
        if moved != slot {
            self.put(place, moved, bounds);
        }
        self.prune(place.cell);
    }

    fn prune(&mut self, mut id: Key<Cell>) {
        while self.cells[id].len == 0 && self.cells[id].children == [None; 4] {
            let Cell { center, space, parent, .. } = self.cells[id];
            self.cells.release(id);
            let Some(parent) = parent else {
                self.spaces[space] = Space::default();
                return;
            };
            let cell = &mut self.cells[parent];
            cell.children[cell.quadrant(center)] = None;
            id = parent;
        }
    }

    /// The space's root, doubled until `bounds` fits in it.
    fn root_holding(&mut self, space: FamilyId, bounds: Bounds) -> Key<Cell> {
        let needed = bounds.center().abs().max(bounds.half_size()).max_element();
        let root = *self.spaces[space].root.get_or_insert_with(|| {
            let power_of_two_below = f32::from_bits(needed.max(1e-9).to_bits() & 0x7f80_0000);
            self.cells.insert(Cell::new(Vec2::ZERO, 2.0 * power_of_two_below, space, None))
        });
        while self.cells[root].half < needed {
            self.cells[root].half *= 2.0;
            for quadrant in 0..4 {
                let Some(inner) = self.cells[root].children[quadrant] else { continue };
                let Cell { center, half, reach, .. } = self.cells[inner];
                let mut outer = Cell {
                    reach,
                    is_split: true,
                    ..Cell::new(center * 2.0, half * 2.0, space, Some(root))
                };
                outer.children[outer.quadrant(center)] = Some(inner);
                let outer = self.cells.insert(outer);
                self.cells[inner].parent = Some(outer);
                self.cells[root].children[quadrant] = Some(outer);
            }
        }
        root
    }
}

/// How many of a cell's `len` entries are on its first shelf.
#[inline(always)]
fn top_shelf_len(len: u32) -> usize {
    (len as usize + SHELF_LEN - 1) % SHELF_LEN + 1
}
