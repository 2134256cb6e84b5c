//! Showing a sheet's new art through the frames that were handed out before it was packed again.

use super::{SpriteFrame, SpriteSheet};
use glam::vec2;
use image::{Rgba, RgbaImage};

impl SpriteSheet {
    /// Copies each frame of `newest` to where the frame of that name lies in this sheet. Sprites,
    /// animations and the game's own frames then show it, and none of them has to be found.
    pub(super) fn repaint_from(&self, newest: &Self) {
        for page in self.pages.iter().filter(|page| !newest.pages.contains(page)) {
            let mut image = RgbaImage::clone(&page.image());
            for (name, old) in self.frames().filter(|(_, frame)| frame.texture == *page) {
                if let Ok(new) = newest.frame(name) {
                    old.repaint(&mut image, &new);
                }
            }
            page.store().edit(0..image.height(), |shown| *shown = image);
        }
    }
}

impl SpriteFrame {
    fn repaint(&self, image: &mut RgbaImage, new: &Self) {
        let (kept, source) = (self.kept_texels(), new.texture.image());
        let size = kept.size().as_uvec2();
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let fraction = (kept.min + vec2(x as f32, y as f32) + 0.5) / self.untrimmed_texels();
            if let Some(to) = self.texel_showing(fraction) {
                let from = new.texel_showing(fraction);
                image[(to.x, to.y)] = from.map_or(Rgba([0; 4]), |from| source[(from.x, from.y)]);
            }
        }
    }
}
