//! Which face shows a character: one of the label's font, or else one that is installed.

use crate::assets::{Face, Font, OutlineFace};
use cosmic_text::fontdb::{FaceInfo, Stretch, Style, Weight};
use cosmic_text::{Fallback as _, FontSystem, PlatformFallback};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

const EMOJI_SELECTOR: char = '\u{fe0f}';
const TEXT_SELECTOR: char = '\u{fe0e}';

#[derive(Default)]
pub(super) struct Fallback {
    /// Scanned when a character is first found missing.
    installed: Option<Installed>,
}

/// What the same installed face is likely to be good for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Emoji,
    Script(Script),
}

struct Installed {
    system: FontSystem,
    opened: FxHashMap<cosmic_text::fontdb::ID, Arc<Face>>,
    proven: FxHashMap<Need, Vec<Arc<Face>>>,
    found: FxHashMap<(char, Need), Option<Arc<Face>>>,
}

impl Fallback {
    /// `None` if nothing has the grapheme.
    pub fn face_for<'a>(&'a mut self, font: &'a Font, grapheme: &str) -> Option<&'a Arc<Face>> {
        let base = grapheme.chars().next()?;
        let with_base = || font.faces().iter().filter(|face| face.has(base));
        let own = with_base()
            .find(|face| grapheme.chars().skip(1).all(|mark| face.has(mark)))
            .or_else(|| with_base().next());
        let asks_for_color = grapheme.contains(EMOJI_SELECTOR);
        if font.is_bitmap() || (own.is_some() && !asks_for_color) {
            return own;
        }
        if let Some(colored) = with_base().find(|face| face.has_color()) {
            return Some(colored);
        }
        let is_emoji = asks_for_color || (is_emoji(base) && !grapheme.contains(TEXT_SELECTOR));
        let need = if is_emoji { Need::Emoji } else { Need::Script(base.script()) };
        let installed = self.installed.get_or_insert_with(Installed::scan).face_for(base, need);
        installed.filter(|face| own.is_none() || face.has_color()).or(own)
    }
}

fn is_emoji(character: char) -> bool {
    use EmojiStatus::*;
    matches!(
        character.emoji_status(),
        EmojiPresentation
            | EmojiPresentationAndModifierBase
            | EmojiPresentationAndEmojiComponent
            | EmojiPresentationAndModifierAndEmojiComponent
    )
}

impl Installed {
    fn scan() -> Self {
        let mut system = FontSystem::new();
        if cfg!(target_os = "android") {
            system.db_mut().load_fonts_dir("/system/fonts");
        }
        log::debug!("found {} installed font faces", system.db().len());
        let (opened, proven, found) = Default::default();
        Self { system, opened, proven, found }
    }

    fn face_for(&mut self, character: char, need: Need) -> Option<&Arc<Face>> {
        if !self.found.contains_key(&(character, need)) {
            let proven = self.proven.get(&need).into_iter().flatten();
            let face = proven.into_iter().find(|face| face.has(character)).cloned();
            let face = face.or_else(|| self.search(character, need));
            if face.is_none() {
                log::warn!("no font has {character:?} (U+{:04X})", u32::from(character));
            }
            self.found.insert((character, need), face);
        }
        self.found[&(character, need)].as_ref()
    }

    fn search(&mut self, character: char, need: Need) -> Option<Arc<Face>> {
        let locale = self.system.locale();
        // The lists know Japanese and Korean by language alone, and Chinese by region.
        let locale = ["ja", "ko"].into_iter().find(|&it| locale.starts_with(it)).unwrap_or(locale);
        let for_script = match need {
            Need::Script(script) => PlatformFallback.script_fallback(script, locale),
            Need::Emoji => &[],
        };
        let usual = [for_script, PlatformFallback.common_fallback()].concat();
        let place_in = |list: &[&str], face: &FaceInfo| {
            list.iter().position(|usual| face.families.iter().any(|(name, _)| name == usual))
        };
        let db = self.system.db();
        let mut faces: Vec<_> = db.faces().collect();
        faces.retain(|face| place_in(PlatformFallback.forbidden_fallback(), face).is_none());
        faces.sort_by_cached_key(|&face| {
            (
                face.post_script_name.contains("Emoji") != (need == Need::Emoji),
                face.style != Style::Normal,
                face.weight.0.abs_diff(Weight::NORMAL.0) / 150,
                place_in(&usual, face).unwrap_or(usual.len()),
                face.stretch != Stretch::Normal,
                &face.post_script_name,
            )
        });
        let has_it = |data: &[u8], index: u32| {
            swash::FontRef::from_index(data, index as usize)
                .is_some_and(|font| font.charmap().map(character) != 0)
        };
        let id = faces.iter().find(|face| db.with_face_data(face.id, has_it) == Some(true))?.id;
        if !self.opened.contains_key(&id) {
            let face = OutlineFace::new(self.system.get_font(id, Weight::NORMAL)?)?;
            self.opened.insert(id, Arc::new(Face::Outline(face)));
        }
        self.proven.entry(need).or_default().push(self.opened[&id].clone());
        self.opened.get(&id).cloned()
    }
}
