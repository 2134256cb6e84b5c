//! A game as a library, which is what Android loads. `scripts/check-platforms` compiles it.

use nucifera::prelude::*;

pub fn main() -> Result<()> {
    App::new("Phone").design_size(360.0, 640.0).run(|cx| {
        let star = Sprite::new(cx.assets.texture("star.png")?);
        cx.tree.add(cx.tree.root(), star.at(180.0, 320.0));
        Ok(())
    })
}

nucifera::android_main!(main);
