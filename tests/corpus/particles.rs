use crate::files;
use crate::support::on_each_backend;
use nucifera::prelude::*;
use nucifera::{Assets, View};

#[test]
fn every_emitter_loads_with_its_own_picture_and_draws() {
    let paths = files("particles", &["plist"]);
    on_each_backend(|renderer| {
        for path in &paths {
            let effect = Assets::default().particles(path).unwrap();
            assert!(matches!(effect.picture, ParticlePicture::Frame(_)), "{path:?}");
            let mut tree = Tree::with_view(View::new((160, 240), 1.0));
            let half = tree.add(tree.root(), Group.scale(0.5));
            tree.add(half, Emitter::new(effect));
            tree.end_frame(0.9);
            let picture = renderer.draw_to_image(&tree, Color::BLACK).unwrap();
            let lit = picture.pixels().filter(|pixel| pixel.0[..3].iter().any(|&level| level > 8));
            assert!(lit.count() >= 10, "{path:?} drew nothing");
        }
    });
}
