//! How long a sound is, from its container alone, so that every build agrees on it.

const UNKNOWN: &str = "it is not a WAV, Ogg Vorbis, MP3 or FLAC file";
const CUT_SHORT: &str = "it ends inside its header";

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub rate: u64,
    pub channels: u64,
    pub frames: u64,
}

pub(super) fn read(bytes: &[u8]) -> Result<Header, String> {
    match bytes {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', chunks @ ..] => wav(chunks),
        [b'O', b'g', b'g', b'S', ..] => ogg(bytes),
        [b'f', b'L', b'a', b'C', ..] => flac(bytes).ok_or(CUT_SHORT.into()),
        _ => mp3(bytes).ok_or(UNKNOWN.into()),
    }
}

/// An ID3 tag may hold a picture, in which a decoder could find false frames.
pub(super) fn without_tags(mut bytes: &[u8]) -> &[u8] {
    while let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = bytes {
        let size = [a, b, c, d].iter().fold(0, |size, &&byte| size << 7 | usize::from(byte & 127));
        bytes = rest.get(size..).unwrap_or_default();
    }
    bytes
}

fn little(bytes: &[u8], at: usize, count: usize) -> Option<u64> {
    Some(bytes.get(at..at + count)?.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

fn big(bytes: &[u8], at: usize, count: usize) -> Option<u64> {
    Some(bytes.get(at..at + count)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

fn wav(mut chunks: &[u8]) -> Result<Header, String> {
    let mut format: &[u8] = &[];
    while let (Some(size), Some(rest)) = (little(chunks, 4, 4), chunks.get(8..)) {
        // Tools that write as they record leave the size too large.
        let body = rest.get(..size as usize).unwrap_or(rest);
        if chunks.starts_with(b"fmt ") {
            format = body;
        } else if chunks.starts_with(b"data") {
            let field = |at, count| little(format, at, count).ok_or("its format chunk is missing");
            let encoding = if field(0, 2)? == 0xfffe { field(24, 2)? } else { field(0, 2)? };
            if !matches!(encoding, 1 | 3 | 6 | 7) {
                return Err(format!("its WAV encoding is {encoding:#x}; save it as PCM"));
            }
            let frames = (body.len() as u64).checked_div(field(12, 2)?).unwrap_or(0);
            return Ok(Header { rate: field(4, 4)?, channels: field(2, 2)?, frames });
        }
        chunks = rest.get(body.len().next_multiple_of(2)..).unwrap_or_default();
    }
    Err("it has no data chunk".into())
}

fn ogg(bytes: &[u8]) -> Result<Header, String> {
    /// A page's body, and what follows it.
    fn split(page: &[u8]) -> Option<(&[u8], &[u8])> {
        let (sizes, rest) = page.get(27..)?.split_at_checked(page[26].into())?;
        let size = sizes.iter().map(|&size| usize::from(size)).sum();
        rest.split_at_checked(size).filter(|_| page.starts_with(b"OggS"))
    }
    let (first, mut page) = split(bytes).ok_or(CUT_SHORT)?;
    if !first.starts_with(b"\x01vorbis") {
        return Err("its Ogg stream is not Vorbis".into());
    }
    let mut frames = 0;
    while let Some((_, next)) = split(page) {
        let is_same_stream = page[14..18] == bytes[14..18];
        frames =
            little(page, 6, 8).filter(|&at| is_same_stream && at != u64::MAX).unwrap_or(frames);
        page = next;
    }
    let field = |at, count| little(first, at, count).ok_or(CUT_SHORT);
    Ok(Header { rate: field(12, 4)?, channels: field(11, 1)?, frames })
}

fn flac(bytes: &[u8]) -> Option<Header> {
    let bits = big(bytes, 18, 8)?;
    Some(Header {
        rate: bits >> 44,
        channels: (bits >> 41 & 7) + 1,
        frames: bits & ((1 << 36) - 1),
    })
}

/// A layer 3 frame, and its size in bytes.
fn mp3_frame(bytes: &[u8]) -> Option<(Header, usize)> {
    const NEWER: [u64; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
    const MPEG_1: [u64; 14] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
    let bits = big(bytes, 0, 4).filter(|bits| bits >> 21 == 0x7ff && bits >> 17 & 3 == 1)?;
    let (kilobits, frames, divisor) = match bits >> 19 & 3 {
        3 => (MPEG_1, 1152, 1),
        2 => (NEWER, 576, 2),
        0 => (NEWER, 576, 4),
        _ => return None,
    };
    let kilobits = kilobits.get(((bits >> 12 & 15) as usize).checked_sub(1)?)?;
    let rate = [44_100, 48_000, 32_000].get((bits >> 10 & 3) as usize)? / divisor;
    let size = frames * 125 * kilobits / rate + (bits >> 9 & 1);
    let channels = if bits >> 6 & 3 == 3 { 1 } else { 2 };
    Some((Header { rate, channels, frames }, size as usize))
}

fn mp3(bytes: &[u8]) -> Option<Header> {
    /// How much padding or junk may come before a frame.
    const LONGEST_GAP: usize = 16 << 10;
    // One header can be chance; two in a row are not.
    let next_run = |from: usize| {
        (from..bytes.len().min(from + LONGEST_GAP)).find(|&at| {
            let second = |(_, size): (Header, usize)| mp3_frame(bytes.get(at + size..)?);
            mp3_frame(&bytes[at..]).and_then(second).is_some()
        })
    };
    let start = next_run(0)?;
    let (first, size) = mp3_frame(&bytes[start..])?;
    let (mut frames, mut run) = (0, Some(start));
    while let Some(mut at) = run {
        while let Some((frame, size)) = bytes.get(at..).and_then(mp3_frame) {
            (frames, at) = (frames + frame.frames, at + size);
        }
        run = next_run(at);
    }
    // An encoder's note fills the first frame, and says how much silence it added.
    let note = &bytes[start..start + size];
    let find = |names: &[&[u8]]| note.windows(4).position(|word| names.contains(&word));
    if find(&[b"Xing", b"Info"]).is_some() {
        let added = find(&[b"LAME", b"Lavc", b"Lavf"]).and_then(|at| big(note, at + 21, 3));
        frames = frames.saturating_sub(first.frames + added.map_or(0, |n| (n >> 12) + (n & 0xfff)));
    }
    Some(Header { frames, ..first })
}
