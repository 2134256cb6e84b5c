//! Shapes words with digits in them from pairs of characters. Scores and times seldom repeat, so
//! remembering them whole would not help.

use super::shaper::{FaceId, Shaped, filled, in_ems};
use crate::assets::OutlineFace;
use cosmic_text::harfrust::{BufferFlags, Feature, GlyphBuffer, Tag, UnicodeBuffer};
use glam::Vec2;
use rustc_hash::FxHashMap;
use unicode_script::Script;

pub(super) struct Pairs {
    face: FaceId,
    /// A character's glyph before another character, or at the end of a word. `None` where more
    /// than kerning may be at work.
    known: FxHashMap<(u8, Option<u8>), Option<Shaped>>,
}

impl Pairs {
    pub fn new(face: FaceId) -> Self {
        Self { face, known: FxHashMap::default() }
    }

    /// Fills `glyphs`, or returns false and leaves it empty.
    pub fn shape(&mut self, face: &OutlineFace, word: &str, glyphs: &mut Vec<Shaped>) -> bool {
        let bytes = word.as_bytes();
        if !word.is_ascii() || !bytes.iter().any(u8::is_ascii_digit) {
            return false;
        }
        for (cluster, &first) in bytes.iter().enumerate() {
            let (id, second) = (self.face, bytes.get(cluster + 1).copied());
            let known = self.known.entry((first, second));
            match *known.or_insert_with(|| first_of_pair(face, id, first, second)) {
                Some(glyph) => glyphs.push(Shaped { cluster, ..glyph }),
                None => {
                    glyphs.clear();
                    return false;
                }
            }
        }
        true
    }
}

fn first_of_pair(face: &OutlineFace, id: FaceId, first: u8, second: Option<u8>) -> Option<Shaped> {
    let alone = standing_alone(face, id, first)?;
    let Some(second) = second else { return Some(alone) };
    let next = standing_alone(face, id, second)?;
    let pair = shape(face, &[first, second], &[]);
    let &[left, right] = &in_ems(face, id, &pair).collect::<Vec<_>>()[..] else { return None };
    let is_unchanged = right.advance == next.advance && right.offset == Vec2::ZERO;
    (left.id == alone.id && right.id == next.id && is_unchanged).then_some(left)
}

/// The character's glyph, if none of the font's rules but kerning would look at its neighbours.
/// The shaper flags every glyph for which one tried to.
fn standing_alone(face: &OutlineFace, id: FaceId, character: u8) -> Option<Shaped> {
    let shaped = shape(face, &[character], &[Feature::new(Tag::new(b"kern"), 0, ..)]);
    match shaped.glyph_infos() {
        [glyph] if glyph.glyph_id != 0 && !glyph.unsafe_to_concat() => {
            in_ems(face, id, &shape(face, &[character], &[])).next()
        }
        _ => None,
    }
}

fn shape(face: &OutlineFace, ascii: &[u8], features: &[Feature]) -> GlyphBuffer {
    let mut buffer = filled(UnicodeBuffer::new(), &String::from_utf8_lossy(ascii), Script::Latin);
    buffer.set_flags(BufferFlags::PRODUCE_UNSAFE_TO_CONCAT);
    face.shaper().shape(buffer, features)
}
