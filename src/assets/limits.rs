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

pub(super) fn check_image_size(width: u32, height: u32) -> Result<(), String> {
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
