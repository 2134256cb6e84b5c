//! The wrappers that cocos2d puts around textures: its own `.ccz`, and `.gz`.

use super::{decoder_for, split_header};
use crate::assets::limits::check_unwrapped_size;
use crate::error::Cause;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use std::borrow::Cow;
use std::io::Read;

/// Enough bytes to tell any format by.
const HEADER: u32 = 48;

/// What is inside the wrapper, or the bytes themselves if they have none.
pub(in crate::assets) fn unwrapped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    match *bytes {
        [b'C', b'C', b'Z', b'!', ..] => {
            let (&[_, _, _, _, high, low, .., a, b, c, d], packed) = split_header::<16>(bytes)?;
            match u16::from_be_bytes([high, low]) {
                0 => inflate(ZlibDecoder::new(packed), u32::from_be_bytes([a, b, c, d])),
                other => Err(format!("byte 4 names CCZ compression {other}, not zlib's 0").into()),
            }
        }
        [b'C', b'C', b'Z', b'p', ..] => {
            Err("it is encrypted; export it again without content protection".into())
        }
        [0x1f, 0x8b, .., a, b, c, d] => {
            inflate(GzDecoder::new(bytes), u32::from_le_bytes([a, b, c, d]))
        }
        _ => Ok(bytes.into()),
    }
}

/// Grows as data comes, so a false `length` allocates nothing, and stops early at what is no image.
fn inflate(mut decoder: impl Read, length: u32) -> Result<Cow<'static, [u8]>, Cause> {
    check_unwrapped_size(length.into())?;
    let mut bytes = Vec::new();
    for goal in [HEADER.min(length), length + 1] {
        let wanted = u64::from(goal) - bytes.len() as u64;
        if let Err(cause) = decoder.by_ref().take(wanted).read_to_end(&mut bytes) {
            let done = bytes.len();
            return Err(
                format!("decompressing failed after {done} of {length} bytes: {cause}").into()
            );
        }
        if bytes.len() == HEADER as usize {
            decoder_for(&bytes).map_err(|cause| format!("once decompressed, {cause}"))?;
        }
    }
    if bytes.len() != length as usize {
        return Err(format!("it does not decompress to the {length} bytes that it states").into());
    }
    Ok(bytes.into())
}
