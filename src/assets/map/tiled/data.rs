//! A tile layer's cells, in each encoding.

use super::Reader;
use super::element::{Element, gid, whole};

use crate::assets::map::{Tile, TileLayer};
use crate::assets::sheet::shortened;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2, ivec2};
use std::io::{self, Read};

/// How many cells are decoded at a time.
const BATCH: usize = 4096;

#[derive(Clone, Copy)]
enum Encoding {
    /// As XML elements or a JSON array.
    Listed,
    Csv,
    Base64(Option<Compression>),
}

#[derive(Clone, Copy)]
enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

/// A rectangle of a layer, which is filled row by row.
struct Block<'a> {
    reader: &'a mut Reader,
    layer: &'a mut TileLayer,
    corner: IVec2,
    size: UVec2,
    filled: u64,
}

impl Reader {
    pub(super) fn tile_layer(&mut self, element: &Element) -> Result<TileLayer, String> {
        let mut layer = self
            .empty_layer
            .get_or_insert_with(|| TileLayer::new(self.grid, self.tilesets.clone()))
            .clone();
        let data = element.child("data").unwrap_or(element);
        let encoding = Encoding::of(data)?;
        // Only a finite layer has tiles outside any chunk, or needs to have any at all.
        let is_whole = data.child("chunk").is_none()
            && !(data.numbers.is_empty() && data.text.trim().is_empty());
        if is_whole {
            self.read_block(&mut layer, element, data, encoding)?;
        }
        for chunk in data.children("chunk") {
            let blamed = |cause| chunk.blame(cause);
            self.read_block(&mut layer, chunk, chunk, encoding).map_err(blamed)?;
        }
        Ok(layer)
    }

    fn read_block(
        &mut self,
        layer: &mut TileLayer,
        frame: &Element,
        data: &Element,
        encoding: Encoding,
    ) -> Result<(), String> {
        let corner = ivec2(frame.integer("x")?.unwrap_or(0), frame.integer("y")?.unwrap_or(0));
        let (width, height) = (frame.count("width")?, frame.count("height")?);
        let size =
            UVec2::new(width.unwrap_or(self.grid.cells.x), height.unwrap_or(self.grid.cells.y));
        self.budget.declare_cells(size.x, size.y)?;
        let mut block = Block { reader: self, layer, corner, size, filled: 0 };
        match encoding {
            _ if !data.numbers.is_empty() => {
                data.numbers.chunks(BATCH).try_for_each(|gids| block.add(gids))?
            }
            Encoding::Listed if data.text.trim().is_empty() => {}
            Encoding::Listed => return Err("its data is text, but \"encoding\" is missing".into()),
            Encoding::Csv => block.add_csv(&data.text)?,
            Encoding::Base64(compression) => block.add_base64(&data.text, compression)?,
        }
        if block.filled < block.len() {
            return Err(format!("its data has {} cells, not {}", block.filled, block.described()));
        }
        Ok(())
    }
}

impl Encoding {
    fn of(data: &Element) -> Result<Self, String> {
        let compressions =
            [("zlib", Compression::Zlib), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)];
        let base64 = Self::Base64(data.choice("compression", &compressions)?);
        Ok(data
            .choice("encoding", &[("csv", Self::Csv), ("base64", base64)])?
            .unwrap_or(Self::Listed))
    }
}

impl Block<'_> {
    fn len(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    fn described(&self) -> String {
        format!("the {} of {}x{}", self.len(), self.size.x, self.size.y)
    }

    fn add(&mut self, gids: &[u32]) -> Result<(), String> {
        let (start, width) = (self.filled, u64::from(self.size.x));
        self.filled += gids.len() as u64;
        if self.filled > self.len() {
            return Err(format!("its data has more cells than {}", self.described()));
        }
        let cell =
            |at: u64| self.corner.saturating_add(ivec2((at % width) as i32, (at / width) as i32));
        let tiles = (start..)
            .zip(gids)
            .filter_map(|(at, &gid)| Tile::from_gid(gid).map(|tile| (cell(at), tile)));
        self.layer.extend_within(&mut self.reader.budget, tiles)
    }

    fn add_csv(&mut self, text: &str) -> Result<(), String> {
        let mut gids = Vec::new();
        let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
        for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
            gids.push(whole(word).and_then(gid).ok_or_else(|| {
                format!(
                    "value {} of its data is \"{}\", not a tile's gid",
                    index + 1,
                    shortened(word)
                )
            })?);
            if gids.len() == BATCH {
                self.add(&gids)?;
                gids.clear();
            }
        }
        self.add(&gids)
    }

    fn add_base64(&mut self, text: &str, compression: Option<Compression>) -> Result<(), String> {
        let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let decoded = STANDARD_PAD_INDIFFERENT.decode(letters);
        let bytes = decoded.map_err(|cause| format!("its data is not base64: {cause}"))?;
        match compression {
            None => self.add_bytes(&bytes[..]),
            Some(Compression::Zlib) => self.add_bytes(ZlibDecoder::new(&bytes[..])),
            Some(Compression::Gzip) => self.add_bytes(GzDecoder::new(&bytes[..])),
            Some(Compression::Zstd) => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(&bytes[..]);
                self.add_bytes(decoder.map_err(|cause| self.damaged(io::Error::other(cause)))?)
            }
        }
    }

    /// A batch at a time, so data that unpacks to more than the block holds is never unpacked.
    fn add_bytes(&mut self, mut source: impl Read) -> Result<(), String> {
        let (mut bytes, mut gids) = (Vec::new(), Vec::new());
        loop {
            bytes.clear();
            let read = source.by_ref().take(4 * BATCH as u64).read_to_end(&mut bytes);
            if read.map_err(|cause| self.damaged(cause))? == 0 {
                return Ok(());
            }
            let (whole, []) = bytes.as_chunks() else {
                return Err("its data is not a whole number of four-byte cells".into());
            };
            gids.clear();
            gids.extend(whole.iter().copied().map(u32::from_le_bytes));
            self.add(&gids)?;
        }
    }

    fn damaged(&self, cause: io::Error) -> String {
        format!("decompressing its data failed after {} cells: {cause}", self.filled)
    }
}
