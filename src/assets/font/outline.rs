//! TrueType and OpenType.

use super::Metrics;
use crate::error::Cause;
use cosmic_text::fontdb::{Database, FaceInfo, ID, Source, Weight};
use cosmic_text::harfrust::{FontRef, Shaper, Tag};
use std::sync::Arc;

const NATURAL_SIZE: f32 = 24.0;
/// In ems. Only the marks and swashes of a few fonts go further from the line.
const OVERHANG: f32 = 0.5;
const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"hhea", b"hmtx", b"maxp", b"cmap"];
const COLOR_TABLES: [&[u8; 4]; 3] = [b"COLR", b"CBDT", b"sbix"];

pub(crate) struct OutlineFace {
    font: Arc<cosmic_text::Font>,
    charmap: swash::proxy::CharmapProxy,
    pub(super) metrics: Metrics,
    pub(super) source: super::FaceSource,
}

pub(super) fn is_outline_font(bytes: &[u8]) -> bool {
    let signatures: [&[u8]; 6] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"];
    signatures.iter().any(|signature| bytes.starts_with(signature))
}

impl OutlineFace {
    /// `None` if its measures make no sense.
    pub fn new(font: Arc<cosmic_text::Font>) -> Option<Self> {
        let measures = font.metrics();
        let em = f32::from(Some(measures.units_per_em).filter(|em| (16..=16_384).contains(em))?);
        let [ascent, descent] = [measures.ascent, measures.descent]
            .map(|it| (it.abs() + measures.leading.max(0.0) / 2.0) / em);
        let reach = ascent.max(descent).max(1.0) + OVERHANG;
        let metrics = Metrics { natural_size: NATURAL_SIZE, ascent, descent, reach };
        Some(Self {
            charmap: swash::proxy::CharmapProxy::from_font(&font.as_swash()),
            font,
            metrics,
            source: super::FaceSource::Memory,
        })
    }

    pub(super) fn parse(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Cause> {
        check_tables(bytes.as_ref())?;
        // Entered by hand, since the database refuses a font whose names were stripped to save room.
        let mut database = Database::new();
        let id = database.push_face_info(FaceInfo {
            id: ID::dummy(),
            source: Source::Binary(Arc::new(bytes)),
            index: 0,
            families: Vec::new(),
            post_script_name: String::new(),
            style: Default::default(),
            weight: Weight::NORMAL,
            stretch: Default::default(),
            monospaced: false,
        });
        let font = cosmic_text::Font::new(&database, id, Weight::NORMAL)
            .ok_or("its tables are malformed")?;
        Ok(Self::new(Arc::new(font)).ok_or("table \"head\": an em must be 16 to 16384 units")?)
    }

    pub fn shaper(&self) -> &Shaper<'_> {
        self.font.shaper()
    }

    pub fn as_swash(&self) -> swash::FontRef<'_> {
        self.font.as_swash()
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.charmap.materialize(&self.as_swash()).map(character) != 0
    }

    /// Asks for each character, since a damaged font can list billions.
    pub(super) fn characters(&self) -> impl Iterator<Item = char> {
        let charmap = self.charmap.materialize(&self.as_swash());
        (char::MIN..=char::MAX).filter(move |&character| charmap.map(character) != 0)
    }

    pub(super) fn has_color(&self) -> bool {
        COLOR_TABLES.iter().any(|tag| self.as_swash().table(swash::tag_from_bytes(tag)).is_some())
    }
}

fn check_tables(bytes: &[u8]) -> Result<(), Cause> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a WOFF font, which must first be converted to .ttf or .otf".into());
    }
    if !is_outline_font(bytes) {
        return Err("it is not a TrueType or OpenType font".into());
    }
    let font =
        FontRef::from_index(bytes, 0).map_err(|cause| format!("the list of tables: {cause}"))?;
    for table in font.table_directory.table_records() {
        let end = u64::from(table.offset()) + u64::from(table.length());
        if end > bytes.len() as u64 {
            let (tag, len) = (table.tag(), bytes.len());
            return Err(
                format!("table \"{tag}\" ends at byte {end}, but there are only {len}").into()
            );
        }
    }
    match REQUIRED_TABLES.map(Tag::new).into_iter().find(|&tag| font.table_data(tag).is_none()) {
        Some(tag) => Err(format!("table \"{tag}\" is missing").into()),
        None => Ok(()),
    }
}
