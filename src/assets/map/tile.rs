use glam::{Mat2, Vec2, vec2};
use std::fmt;
use std::num::NonZeroU32;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal grid, a turn of 60 degrees.
const DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

/// What a cell holds: the number of a tile among a map's [`Tilesets`](super::Tilesets), and how it
/// is flipped. The first tile is number 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u32", into = "u32")]
#[doc(alias = "GID")]
pub struct Tile(NonZeroU32);

impl Tile {
    pub(super) const MAX_NUMBER: u32 = TURN_120 - 1;

    /// An unflipped tile.
    ///
    /// # Panics
    /// If `number` is zero, or 2²⁸ or more.
    #[track_caller]
    pub const fn new(number: u32) -> Self {
        match NonZeroU32::new(number) {
            Some(bits) if number <= Self::MAX_NUMBER => Self(bits),
            _ => panic!("tiles are numbered from 1 to 268435455; an empty cell is `None`"),
        }
    }

    /// From Tiled's global id, whose top four bits are the flips. Zero is no tile.
    #[inline]
    pub fn from_gid(gid: u32) -> Option<Self> {
        NonZeroU32::new(gid).filter(|_| gid & Self::MAX_NUMBER != 0).map(Self)
    }

    /// Tiled's global id, with the flips.
    pub fn gid(self) -> u32 {
        self.0.get()
    }

    /// Which tile it is, however it is flipped.
    #[inline]
    pub fn number(self) -> u32 {
        self.0.get() & Self::MAX_NUMBER
    }

    /// Mirrored left to right, or no longer so.
    pub fn flipped_x(self) -> Self {
        self.toggled(FLIP_X)
    }

    /// Mirrored top to bottom, or no longer so.
    pub fn flipped_y(self) -> Self {
        self.toggled(FLIP_Y)
    }

    /// With its top-right and bottom-left corners exchanged before the other flips, or no longer
    /// so. With [`flipped_x`](Self::flipped_x), that is a quarter turn clockwise. On a hexagonal
    /// grid it is instead a turn of 60 degrees clockwise, after the flips.
    pub fn flipped_diagonally(self) -> Self {
        self.toggled(DIAGONAL)
    }

    /// On a hexagonal grid, turned 120 degrees clockwise after the flips, or no longer so.
    pub fn turned_120(self) -> Self {
        self.toggled(TURN_120)
    }

    /// Whether it is mirrored left to right.
    #[inline]
    pub fn is_flipped_x(self) -> bool {
        self.has(FLIP_X)
    }

    /// Whether it is mirrored top to bottom.
    #[inline]
    pub fn is_flipped_y(self) -> bool {
        self.has(FLIP_Y)
    }

    /// Whether it is [flipped diagonally](Self::flipped_diagonally).
    pub fn is_flipped_diagonally(self) -> bool {
        self.has(DIAGONAL)
    }

    /// Whether it is [turned 120 degrees](Self::turned_120).
    pub fn is_turned_120(self) -> bool {
        self.has(TURN_120)
    }

    /// Whether it is at most mirrored.
    #[inline]
    pub(crate) fn is_upright(self) -> bool {
        !self.has(DIAGONAL | TURN_120)
    }

    /// Another tile, flipped as this one is.
    pub(super) fn renumbered(self, number: u32) -> Option<Self> {
        Self::from_gid(self.gid() & !Self::MAX_NUMBER | number)
            .filter(|_| number <= Self::MAX_NUMBER)
    }

    /// How the flips move a picture of this size, y up: the matrix about its middle, and where its
    /// middle then is from the corner that it stands on.
    pub(crate) fn pose(self, size: Vec2, is_hexagonal: bool) -> (Mat2, Vec2) {
        let sign = |bit| if self.has(bit) { -1.0 } else { 1.0 };
        let mirror = Mat2::from_diagonal(vec2(sign(FLIP_X), sign(FLIP_Y)));
        if is_hexagonal {
            const SINE: f32 = 0.866_025_4;
            let sixths = usize::from(self.has(DIAGONAL)) + 2 * usize::from(self.has(TURN_120));
            let across = [Vec2::X, vec2(0.5, -SINE), vec2(-0.5, -SINE), Vec2::NEG_X][sixths];
            (Mat2::from_cols(across, across.perp()) * mirror, size / 2.0)
        } else if self.has(DIAGONAL) {
            (mirror * Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X), vec2(size.y, size.x) / 2.0)
        } else {
            (mirror, size / 2.0)
        }
    }

    #[inline]
    fn has(self, bits: u32) -> bool {
        self.0.get() & bits != 0
    }

    fn toggled(self, bit: u32) -> Self {
        Self::from_gid(self.gid() ^ bit).unwrap_or(self)
    }
}

impl From<Tile> for u32 {
    fn from(tile: Tile) -> Self {
        tile.gid()
    }
}

impl TryFrom<u32> for Tile {
    type Error = &'static str;

    fn try_from(gid: u32) -> Result<Self, Self::Error> {
        Self::from_gid(gid).ok_or("tiles are numbered from 1")
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}", self.number())?;
        let flips = [(FLIP_X, "x"), (FLIP_Y, "y"), (DIAGONAL, "diagonal"), (TURN_120, "120")];
        for (_, name) in flips.into_iter().filter(|flip| self.has(flip.0)) {
            write!(f, ", {name}")?;
        }
        write!(f, ")")
    }
}
