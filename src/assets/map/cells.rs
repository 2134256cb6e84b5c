//! A layer's tiles, which take memory and time only where there are some.

use super::Tile;
use glam::IVec2;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

const SHIFT: u32 = 4;
const SIDE: usize = 1 << SHIFT;
pub(super) const CHUNK_CELLS: usize = SIDE * SIDE;

/// A cell as it lies in the picture: on a line, counted downwards, and at a place along it,
/// counted rightwards. In these terms every orientation is stored, culled and drawn alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub place: i32,
    pub line: i32,
}

type Chunk = [[Option<Tile>; SIDE]; SIDE];

/// Chunks by line and then by place. Clones share them until one is changed.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Cells {
    bands: BTreeMap<i32, BTreeMap<i32, Arc<Chunk>>>,
    chunks: usize,
}

impl Spot {
    #[inline]
    fn chunk(self) -> (i32, i32) {
        (self.line >> SHIFT, self.place >> SHIFT)
    }

    #[inline]
    fn within(self) -> (usize, usize) {
        (self.line as usize % SIDE, self.place as usize % SIDE)
    }
}

impl Cells {
    pub(super) fn chunk_count(&self) -> usize {
        self.chunks
    }

    fn chunk(&self, (band, column): (i32, i32)) -> Option<&Arc<Chunk>> {
        self.bands.get(&band)?.get(&column)
    }

    fn chunk_mut(&mut self, (band, column): (i32, i32)) -> &mut Chunk {
        Arc::make_mut(self.bands.entry(band).or_default().entry(column).or_insert_with(|| {
            self.chunks += 1;
            Arc::default()
        }))
    }

    pub fn get(&self, spot: Spot) -> Option<Tile> {
        let (line, place) = spot.within();
        self.chunk(spot.chunk())?[line][place]
    }

    /// Returns what was there.
    pub(super) fn set(&mut self, spot: Spot, tile: Option<Tile>) -> Option<Tile> {
        if tile.is_none() {
            self.get(spot)?;
        }
        let ((band, column), (line, place)) = (spot.chunk(), spot.within());
        let chunk = self.chunk_mut((band, column));
        let old = std::mem::replace(&mut chunk[line][place], tile);
        if tile.is_none() && chunk.as_flattened().iter().all(Option::is_none) {
            self.chunks -= 1;
            let chunks = self.bands.entry(band).or_default();
            chunks.remove(&column);
            if chunks.is_empty() {
                self.bands.remove(&band);
            }
        }
        old
    }

    /// As setting each, but a chunk is looked up once for all that come in a row.
    pub(super) fn extend(&mut self, tiles: impl Iterator<Item = (Spot, Tile)>) {
        let mut tiles = tiles.peekable();
        while let Some(key) = tiles.peek().map(|next| next.0.chunk()) {
            let chunk = self.chunk_mut(key);
            while let Some((spot, tile)) = tiles.next_if(|next| next.0.chunk() == key) {
                let (line, place) = spot.within();
                chunk[line][place] = Some(tile);
            }
        }
    }

    /// The stretches of cells between two corners that may hold tiles, as lines of stretches, each
    /// with its first spot.
    pub fn lines(
        &self,
        first: Spot,
        last: Spot,
    ) -> impl DoubleEndedIterator<Item = impl DoubleEndedIterator<Item = (Spot, &[Option<Tile>])>>
    {
        let (from, to) = (first.chunk(), last.chunk());
        let is_sound = first.line <= last.line && first.place <= last.place;
        let bands = is_sound.then(|| self.bands.range(from.0..=to.0)).into_iter().flatten();
        bands.flat_map(move |(&band, chunks)| {
            let chunks = chunks.range(from.1..=to.1);
            share(band, first.line..=last.line).map(move |line| {
                chunks.clone().map(move |(&column, chunk)| {
                    let (left, right) = share(column, first.place..=last.place).into_inner();
                    let cells = &chunk[line as usize % SIDE];
                    (
                        Spot { place: left, line },
                        &cells[left as usize % SIDE..=right as usize % SIDE],
                    )
                })
            })
        })
    }

    /// The tiles between two corners, line by line.
    pub fn between(&self, first: Spot, last: Spot) -> impl Iterator<Item = (Spot, Tile)> {
        self.lines(first, last).flatten().flat_map(|(start, cells)| tiles_of(start, cells))
    }

    /// As [`between`](Self::between), on a coarser lattice whose spots each stand for `stride`
    /// places and lines, and hold what the first of those does.
    pub fn sampled(
        &self,
        first: Spot,
        last: Spot,
        stride: IVec2,
    ) -> impl Iterator<Item = (Spot, Tile)> {
        let [first, last] = [first, last].map(|Spot { place, line }| Spot {
            place: place.saturating_mul(stride.x),
            line: line.saturating_mul(stride.y),
        });
        let (from, to) = (first.chunk(), last.chunk());
        let is_sound = first.line <= last.line && first.place <= last.place;
        let bands = is_sound.then(|| self.bands.range(from.0..=to.0)).into_iter().flatten();
        bands.flat_map(move |(&band, chunks)| {
            coarse(share(band, first.line..=last.line), stride.y).flat_map(move |line| {
                chunks.range(from.1..=to.1).flat_map(move |(&column, chunk)| {
                    let cells = &chunk[(line * stride.y) as usize % SIDE];
                    coarse(share(column, first.place..=last.place), stride.x).filter_map(
                        move |place| {
                            Some((Spot { place, line }, cells[(place * stride.x) as usize % SIDE]?))
                        },
                    )
                })
            })
        })
    }

    /// The spots that hold something else in `other`, with what they hold here.
    pub(super) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Spot, Option<Tile>)> + 'a {
        let keys = |cells: &'a Self| {
            let bands = cells.bands.iter();
            bands.flat_map(|(&band, chunks)| chunks.keys().map(move |&column| (band, column)))
        };
        let emptied = keys(other).filter(|&key| self.chunk(key).is_none());
        let changed = keys(self).filter(|&key| self.chunk(key) != other.chunk(key));
        changed.chain(emptied).flat_map(move |(band, column)| {
            let whole = |chunk| share(chunk, i32::MIN..=i32::MAX);
            let spots = whole(band)
                .flat_map(move |line| whole(column).map(move |place| Spot { place, line }));
            spots.map(|spot| (spot, self.get(spot))).filter(|&(spot, tile)| tile != other.get(spot))
        })
    }
}

/// The part of a range of lines or places that lies in one chunk.
#[inline]
fn share(chunk: i32, range: RangeInclusive<i32>) -> RangeInclusive<i32> {
    let start = chunk << SHIFT;
    start.max(*range.start())..=(start + (SIDE as i32 - 1)).min(*range.end())
}

/// The numbers that lie in `range` when multiplied by `stride`.
#[inline]
pub(crate) fn coarse(range: RangeInclusive<i32>, stride: i32) -> RangeInclusive<i32> {
    let (start, end) = range.into_inner();
    start.div_euclid(stride) + i32::from(start.rem_euclid(stride) > 0)..=end.div_euclid(stride)
}

#[inline]
pub(crate) fn tiles_of(
    start: Spot,
    cells: &[Option<Tile>],
) -> impl DoubleEndedIterator<Item = (Spot, Tile)> {
    let at = move |index| Spot { place: start.place + index as i32, ..start };
    cells.iter().enumerate().filter_map(move |(index, &cell)| Some((at(index), cell?)))
}
