use crate::{corpus, files};
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Assets, Backend, Renderer, View};
use std::path::Path;

/// Every character of the font, and some pairs that are usually kerned.
fn specimen(renderer: &mut Renderer, path: &Path) -> RgbaImage {
    let font = Assets::default().font(path).unwrap();
    let text: String = font.characters().into_iter().filter(|it| !it.is_control()).collect();
    let mut tree = Tree::new();
    let label = Label::new(format_args!("AVATAR To Yo\n{text}")).font(font).wrap(1200.0);
    let label = tree.add(tree.root(), label.anchor(0.0, 0.0).at(20.0, 20.0));
    tree.set_view(View::new((tree[label].content_size + 40.0).as_uvec2(), 1.0));
    renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap()
}

#[test]
fn every_font_draws_light_glyphs_on_a_clear_ground() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    for path in files("fonts", &["fnt"]) {
        let image = specimen(&mut renderer, &path);
        let name = path.with_extension("png");
        image.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.file_name().unwrap())).unwrap();
        let ink: Vec<_> = image.pixels().filter(|pixel| pixel[3] >= 128).collect();
        let light = ink.iter().filter(|pixel| pixel.0[..3].iter().any(|&it| it > 128)).count();
        assert!(4 * light > ink.len() && 3 * ink.len() < image.pixels().len(), "{path:?}");
    }
}

#[test]
fn the_forms_of_one_font_draw_alike() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    let mut draw = |name: &str| specimen(&mut renderer, &corpus(&format!("fonts/{name}.fnt")));
    let [binary, text, xml] =
        ["bin", "text", "xml"].map(|form| draw(&format!("binary-multipage/trebuchet-ms-{form}")));
    assert!(binary == text && text == xml);
    assert!(draw("small-cases/split_font") == draw("small-cases/split_font2"));
}
