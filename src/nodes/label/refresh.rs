//! Setting labels again in fonts whose files have changed.

use crate::assets::{Assets, Font};
use crate::tree::Tree;

impl Tree {
    pub(crate) fn update_fonts(&mut self, assets: &mut Assets) {
        // Labels that shared a font must still share one, and its cache of words.
        let mut known = Vec::<(Font, Font)>::new();
        for id in self.all_nodes() {
            let Some(mut label) = self.label(id).cloned() else { continue };
            let styles = label.spans.iter_mut().map(|(_, style)| style).chain([&mut label.style]);
            for font in styles.filter_map(|style| style.font.as_mut()) {
                let at = known.iter().position(|(old, _)| old == font).unwrap_or_else(|| {
                    known.push((font.clone(), assets.newest_font(font)));
                    known.len() - 1
                });
                *font = known[at].1.clone();
            }
            if self.label(id) != Some(&label) {
                self.set_label(id, label);
            }
        }
    }
}
