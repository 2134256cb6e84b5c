//! Characters to glyphs, a word at a time, with the words remembered.

use super::fallback::Fallback;
use super::pairs::Pairs;
use crate::assets::{BitmapFace, Face, Font, OutlineFace};
use cosmic_text::harfrust::{self, Direction, ShapePlan, UnicodeBuffer};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// A font's words are forgotten together when there are this many.
const REMEMBERED_WORDS: usize = 8192;
const LONGEST_REMEMBERED_WORD: usize = 96;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FaceId(u32);

/// A glyph with its measures in ems.
#[derive(Clone, Copy)]
pub(super) struct Shaped {
    pub face: FaceId,
    pub id: u32,
    /// The first byte of the characters that it stands for.
    pub cluster: usize,
    pub advance: f32,
    pub offset: Vec2,
}

/// Numbers faces without keeping them alive.
#[derive(Default)]
pub(super) struct Faces {
    /// Each keeps its address from being used again.
    known: Vec<Weak<Face>>,
    by_address: FxHashMap<*const Face, FaceId>,
}

impl Faces {
    fn id_of(&mut self, face: &Arc<Face>) -> FaceId {
        *self.by_address.entry(Arc::as_ptr(face)).or_insert_with(|| {
            self.known.push(Arc::downgrade(face));
            FaceId(self.known.len() as u32 - 1)
        })
    }

    pub fn get(&self, id: FaceId) -> Option<Arc<Face>> {
        self.known[id.0 as usize].upgrade()
    }
}

struct Vocabulary {
    font: Weak<[Arc<Face>]>,
    /// Left to right, and right to left.
    words: [FxHashMap<Box<str>, Box<[Shaped]>>; 2],
    pairs: Pairs,
}

#[derive(Default)]
pub(super) struct Shaper {
    pub faces: Faces,
    vocabularies: Vec<Vocabulary>,
    fallback: Fallback,
    plans: FxHashMap<(FaceId, Script, Direction), ShapePlan>,
    buffer: Option<UnicodeBuffer>,
}

/// Characters that one face shapes together.
struct Run {
    bytes: Range<usize>,
    face: Arc<Face>,
    script: Option<Script>,
}

impl Shaper {
    /// Replaces `glyphs` with those of `word`, in reading order.
    pub fn shape(&mut self, font: &Font, word: &str, is_rtl: bool, glyphs: &mut Vec<Shaped>) {
        glyphs.clear();
        let Face::Outline(primary) = &**font.primary() else {
            return self.shape_afresh(font, word, is_rtl, glyphs);
        };
        let at = self.vocabulary_of(font);
        let Vocabulary { words, pairs, .. } = &mut self.vocabularies[at];
        if !is_rtl && pairs.shape(primary, word, glyphs) {
            return;
        }
        if let Some(known) = words[usize::from(is_rtl)].get(word) {
            return glyphs.extend_from_slice(known);
        }
        self.shape_afresh(font, word, is_rtl, glyphs);
        let words = &mut self.vocabularies[at].words[usize::from(is_rtl)];
        if words.len() == REMEMBERED_WORDS {
            words.clear();
        }
        if word.len() <= LONGEST_REMEMBERED_WORD {
            words.insert(word.into(), glyphs.as_slice().into());
        }
    }

    fn vocabulary_of(&mut self, font: &Font) -> usize {
        let is_it = |known: &Vocabulary| std::ptr::eq(known.font.as_ptr(), &**font.faces());
        self.vocabularies.iter().position(is_it).unwrap_or_else(|| {
            self.vocabularies.retain(|known| known.font.strong_count() > 0);
            self.plans.retain(|&(face, ..), _| self.faces.get(face).is_some());
            self.vocabularies.push(Vocabulary {
                font: Arc::downgrade(font.faces()),
                words: Default::default(),
                pairs: Pairs::new(self.faces.id_of(font.primary())),
            });
            self.vocabularies.len() - 1
        })
    }

    fn shape_afresh(&mut self, font: &Font, word: &str, is_rtl: bool, glyphs: &mut Vec<Shaped>) {
        if font.is_bitmap() && font.faces().len() == 1 {
            let run = Run { bytes: 0..word.len(), face: font.primary().clone(), script: None };
            return self.shape_run(word, &run, is_rtl, glyphs);
        }
        let mut open: Option<Run> = None;
        for (start, grapheme) in word.grapheme_indices(true) {
            let bytes = start..start + grapheme.len();
            let script = grapheme.chars().map(|character| character.script()).find(|script| {
                !matches!(script, Script::Common | Script::Inherited | Script::Unknown)
            });
            let face = self.fallback.face_for(font, grapheme).unwrap_or(font.primary());
            match &mut open {
                Some(run)
                    if Arc::ptr_eq(&run.face, face)
                        && run.script.zip(script).is_none_or(|(old, new)| old == new) =>
                {
                    (run.bytes.end, run.script) = (bytes.end, run.script.or(script));
                }
                _ => {
                    if let Some(run) = open.replace(Run { bytes, face: face.clone(), script }) {
                        self.shape_run(word, &run, is_rtl, glyphs);
                    }
                }
            }
        }
        if let Some(run) = open {
            self.shape_run(word, &run, is_rtl, glyphs);
        }
    }

    fn shape_run(&mut self, word: &str, run: &Run, is_rtl: bool, glyphs: &mut Vec<Shaped>) {
        let (id, text, first) =
            (self.faces.id_of(&run.face), &word[run.bytes.clone()], glyphs.len());
        match &*run.face {
            Face::Bitmap(face) if is_rtl => set_bitmap(face, id, text.char_indices().rev(), glyphs),
            Face::Bitmap(face) => set_bitmap(face, id, text.char_indices(), glyphs),
            Face::Outline(face) => {
                let script = run.script.unwrap_or(Script::Latin);
                let direction =
                    if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
                let mut buffer = filled(self.buffer.take().unwrap_or_default(), text, script);
                buffer.set_direction(direction);
                let plan = self.plans.entry((id, script, direction)).or_insert_with(|| {
                    ShapePlan::new(face.shaper(), direction, Some(buffer.script()), None, &[])
                });
                let shaped = face.shaper().shape_with_plan(plan, buffer, &[]);
                glyphs.extend(in_ems(face, id, &shaped));
                self.buffer = Some(shaped.clear());
            }
        }
        glyphs[first..].iter_mut().for_each(|glyph| glyph.cluster += run.bytes.start);
        if is_rtl {
            glyphs[first..].reverse();
        }
    }
}

pub(super) fn filled(mut buffer: UnicodeBuffer, text: &str, script: Script) -> UnicodeBuffer {
    let tag = harfrust::Tag::from_u32(script.as_iso15924_tag());
    buffer.push_str(text);
    buffer.set_direction(Direction::LeftToRight);
    buffer.set_script(harfrust::Script::from_iso15924_tag(tag).unwrap_or(harfrust::script::LATIN));
    buffer
}

pub(super) fn in_ems(
    face: &OutlineFace,
    id: FaceId,
    shaped: &harfrust::GlyphBuffer,
) -> impl Iterator<Item = Shaped> {
    let em = face.shaper().units_per_em() as f32;
    shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(move |(info, place)| Shaped {
        face: id,
        id: info.glyph_id,
        cluster: info.cluster as usize,
        advance: place.x_advance as f32 / em,
        offset: Vec2::new(place.x_offset as f32, place.y_offset as f32) / em,
    })
}

/// `characters` go from left to right.
fn set_bitmap(
    face: &BitmapFace,
    id: FaceId,
    characters: impl Iterator<Item = (usize, char)>,
    glyphs: &mut Vec<Shaped>,
) {
    let mut previous = None;
    for (cluster, character) in characters {
        let Some(index) = face.index_or_substitute(character) else { continue };
        if let Some((before, last)) = previous.replace(character).zip(glyphs.last_mut()) {
            last.advance += face.kerning(before, character);
        }
        let advance = face.glyph(index).advance;
        glyphs.push(Shaped { face: id, id: index, cluster, advance, offset: Vec2::ZERO });
    }
}
