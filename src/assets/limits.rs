//! How large a file may be. Each limit is far above real use, and is checked before allocating.

/// The greatest width or height of an image, in pixels. A larger one is refused from its header.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;

/// The most particles that one emitter has alive. A file that asks for more is refused.
pub const MAX_PARTICLES: u32 = 1_000_000;

const MAX_FILE_BYTES: u64 = 512 << 20;
/// Room for the largest image at four bytes a pixel.
const MAX_DECOMPRESSED_BYTES: u64 = 1 << 30;
const MAX_TEXT_BYTES: u64 = 64 << 20;
/// Of elements within a file, and of files that name other files.
const MAX_NESTING: usize = 64;

/// Of a map's XML, white space included.
pub(super) const MAX_MAP_XML_NODES: u32 = 1 << 23;
/// Layers, objects, properties and the like, in one of a map's files.
const MAX_MAP_ELEMENTS: usize = 1 << 20;
/// In all of a map's layers together: eight of 4096x4096.
const MAX_MAP_CELLS: u64 = 1 << 27;
const MAX_MAP_BYTES: u64 = 768 << 20;
const MAX_TILESETS: usize = 4096;
const MAX_TILESET_TILES: u64 = 1 << 20;

/// What one map has asked for so far, with every file that it names.
#[derive(Default)]
pub(super) struct MapBudget {
    cells: u64,
    bytes: u64,
    tilesets: usize,
}

impl MapBudget {
    pub fn declare_cells(&mut self, width: u32, height: u32) -> Result<(), String> {
        self.cells = self.cells.saturating_add(u64::from(width) * u64::from(height));
        if self.cells <= MAX_MAP_CELLS {
            return Ok(());
        }
        Err(format!(
            "it is {width}x{height}, but a map's layers may have at most {MAX_MAP_CELLS} cells in all"
        ))
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes as u64;
        check_bytes("a loaded map", self.bytes, MAX_MAP_BYTES)
    }

    pub fn count_tileset(&mut self) -> Result<(), String> {
        self.tilesets += 1;
        check_count("a map", "tilesets", self.tilesets as u64, MAX_TILESETS as u64)
    }
}

pub(super) fn check_map_elements(count: usize) -> Result<(), String> {
    check_count(
        "a map's file",
        "layers, objects and other elements",
        count as u64,
        MAX_MAP_ELEMENTS as u64,
    )
}

pub(super) fn check_tile_count(count: u64) -> Result<(), String> {
    check_count("a tileset", "tiles", count, MAX_TILESET_TILES)
}

fn check_count(owner: &str, things: &str, count: u64, limit: u64) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("{owner} may have at most {limit} {things}")) }
}

pub(crate) fn check_image_size(width: u32, height: u32) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=MAX_TEXTURE_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!(
        "the image is {width}x{height}, but each side must be 1 to {MAX_TEXTURE_SIDE} pixels"
    ))
}

pub(crate) fn check_file_size(bytes: u64) -> Result<(), String> {
    check_bytes("a file", bytes, MAX_FILE_BYTES)
}

pub(super) fn check_decompressed_size(bytes: u64) -> Result<(), String> {
    check_bytes("decoded data", bytes, MAX_DECOMPRESSED_BYTES)
}

/// For the file inside a `.ccz` or `.gz`.
pub(super) fn check_unwrapped_size(bytes: u64) -> Result<(), String> {
    check_bytes("a decompressed file", bytes, MAX_FILE_BYTES)
}

/// For files that are parsed into a tree, which takes several times their size.
pub(super) fn check_text_size(bytes: usize) -> Result<(), String> {
    check_bytes("a text file", bytes as u64, MAX_TEXT_BYTES)
}

pub(super) fn check_nesting(depth: usize) -> Result<(), String> {
    if depth <= MAX_NESTING {
        return Ok(());
    }
    Err(format!("it is nested more than {MAX_NESTING} deep"))
}

fn check_bytes(what: &str, bytes: u64, limit: u64) -> Result<(), String> {
    if bytes <= limit {
        return Ok(());
    }
    Err(format!("it takes {bytes} bytes, but {what} may take at most {} MiB", limit >> 20))
}
