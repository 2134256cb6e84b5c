use crate::support::*;
use nucifera::Backend;
use nucifera::image::{DynamicImage, RgbImage};
use nucifera::prelude::*;

#[test]
fn textures_come_from_png_and_jpeg_files_and_bytes() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["tile.png", "tile.jpg"] {
        let path = folder.path().join(name);
        DynamicImage::from(RgbImage::from_pixel(16, 8, [200, 100, 50].into())).save(&path).unwrap();
        for texture in [
            Texture::load(&path).unwrap(),
            Texture::from_bytes(&std::fs::read(&path).unwrap()).unwrap(),
        ] {
            assert_eq!(texture.size(), vec2(16.0, 8.0));
            assert_color(pixel(&texture.image(), 3, 3), Color::rgb(200, 100, 50), 2);
        }
    }
}

#[test]
fn a_missing_or_broken_image_gives_an_error_with_its_path() {
    let folder = tempfile::tempdir().unwrap();
    texture(64, 64, |x, y| Color::hex(x * y * 7919))
        .image()
        .save(folder.path().join("whole.png"))
        .unwrap();
    let whole = std::fs::read(folder.path().join("whole.png")).unwrap();
    std::fs::write(folder.path().join("cut.png"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(folder.path().join("text.png"), "hello").unwrap();
    for name in ["absent.png", "cut.png", "text.png"] {
        let added = folder.path().to_owned();
        let failed = Harness::new(move |cx| {
            cx.assets.add_folder(added);
            cx.assets.texture(name).map(drop)
        });
        let message = failed.err().unwrap().to_string();
        assert!(message.starts_with("cannot load") && message.contains(name), "{message}");
    }
    assert!(
        Texture::from_pixels(2, 2, [0; 15]).unwrap_err().to_string().contains("16 bytes, not 15")
    );
    assert!(Texture::from_pixels(0, 2, []).is_err());
    assert!(
        panic_message(|| _ = Sprite::new(texture(4, 4, |_, _| Color::RED)).region(2, 2, 3, 1))
            .contains("outside")
    );
}

#[test]
fn a_texture_is_freed_with_the_last_thing_that_uses_it() {
    let (mut game, ()) = logged(|_| {});
    game.set_backend(Backend::Null);
    let kept = texture(8, 8, |_, _| Color::RED);
    for round in 0..20 {
        game.with(|_: &mut Log, cx| {
            cx.tree.remove_children(cx.tree.root());
            for art in [
                kept.clone(),
                texture(300, 300, |_, _| Color::RED),
                texture(600, 20, |_, _| Color::RED),
            ] {
                cx.tree.add(cx.tree.root(), Sprite::new(art));
            }
        });
        game.step();
        let stats = game.draw().unwrap();
        assert_eq!(
            (stats.textures, stats.texture_bytes),
            (3, 4 * (1024 * 1024 + 600 * 20)),
            "round {round}"
        );
    }
    game.with(|_: &mut Log, cx| cx.tree.remove_children(cx.tree.root()));
    game.step();
    assert_eq!(game.draw().unwrap().textures, 1);
    drop(kept);
    assert_eq!(game.draw().unwrap().texture_bytes, 0);
}
