//! BMFont's binary form, version 3: blocks of little-endian fields.

use super::description::{Common, Description, Glyph, Holds};
use glam::Vec2;

pub(super) const MAGIC: &[u8] = b"BMF";
const VERSION: u8 = 3;

pub(super) fn parse(bytes: &[u8]) -> Result<Description, String> {
    let mut rest = match &bytes[MAGIC.len()..] {
        [VERSION, rest @ ..] => rest,
        [version, ..] => {
            return Err(format!("it is a binary BMFont of version {version}, not {VERSION}"));
        }
        [] => return Err("it ends before its version".into()),
    };
    let mut description = Description::default();
    while let Some((&kind, after)) = rest.split_first() {
        let at = bytes.len() - rest.len();
        let locate = |cause: &str| format!("block {kind} at byte {at}: {cause}");
        let split = after
            .split_first_chunk()
            .and_then(|(len, after)| after.split_at_checked(u32::from_le_bytes(*len) as usize));
        let block;
        (block, rest) = split.ok_or_else(|| locate("it runs past the end of the file"))?;
        add_block(&mut description, kind, block).map_err(|cause| locate(&cause))?;
    }
    Ok(description)
}

fn add_block(description: &mut Description, kind: u8, block: &[u8]) -> Result<(), String> {
    match kind {
        1 => {
            let info = fields::<14>(block)?;
            (description.size, description.has_outline) = (signed(info, 0), info[13] > 0);
        }
        2 => {
            let common = fields::<15>(block)?;
            description.common = Some(Common {
                line_height: unsigned(common, 0),
                base: signed(common, 2),
                // Writers disagree on which end of the byte the one flag is at.
                is_packed: common[10] != 0,
                channels: Holds::all([12, 13, 14, 11].map(|at| common[at].into())),
            });
        }
        3 => {
            for (id, name) in
                (0..).zip(block.split(|&byte| byte == 0).filter(|name| !name.is_empty()))
            {
                description.add_page(id, String::from_utf8_lossy(name).into_owned())?;
            }
        }
        4 => description.glyphs.extend(entries::<20>(block)?.iter().map(|glyph| Glyph {
            code: Some(code(glyph, 0)).filter(|&code| code != u32::MAX),
            corner: Vec2::new(unsigned(glyph, 4), unsigned(glyph, 6)),
            size: Vec2::new(unsigned(glyph, 8), unsigned(glyph, 10)),
            offset: Vec2::new(signed(glyph, 12), signed(glyph, 14)),
            advance: signed(glyph, 16),
            page: glyph[18].into(),
            channels: glyph[19].into(),
        })),
        5 => {
            let pairs = entries::<10>(block)?.iter();
            description
                .kernings
                .extend(pairs.map(|pair| ([code(pair, 0), code(pair, 4)], signed(pair, 8))));
        }
        _ => {}
    }
    Ok(())
}

fn fields<const N: usize>(block: &[u8]) -> Result<&[u8; N], String> {
    block.first_chunk().ok_or_else(|| format!("it has {} bytes, but needs {N}", block.len()))
}

fn entries<const N: usize>(block: &[u8]) -> Result<&[[u8; N]], String> {
    match block.as_chunks() {
        (entries, []) => Ok(entries),
        _ => Err(format!("it has {} bytes, which is not a multiple of {N}", block.len())),
    }
}

fn signed(fields: &[u8], at: usize) -> f32 {
    i16::from_le_bytes([fields[at], fields[at + 1]]).into()
}

fn unsigned(fields: &[u8], at: usize) -> f32 {
    u16::from_le_bytes([fields[at], fields[at + 1]]).into()
}

fn code(fields: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| fields[at + byte]))
}
