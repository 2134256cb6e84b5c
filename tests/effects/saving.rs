use crate::*;
use nucifera::Assets;

const FLASH: &[u8] = b"struct Uniforms { color: vec4f }
    fn fragment(in: Fragment) -> vec4f { return uniforms.color; }";

#[test]
fn a_saved_scene_draws_and_batches_as_it_did() -> Result<()> {
    let (folder, mut assets, (mut tree, root)) =
        (tempfile::tempdir().unwrap(), Assets::default(), stage());
    assets.embed([("flash.wgsl", FLASH)]);
    let flash = Material::new(&assets.shader("flash.wgsl")?).with("color", Color::RED)?;
    let swap = Filter::custom(&material("", "return in.color.bgra;"));
    let top = tree.add(root, Group.filter(Filter::glow(Color::GREEN, 4.0)).filter(swap));
    for x in [10.0, 50.0] {
        tree.add(top, block(x, 10.0, 30.0, 60.0, Color::WHITE).material(&flash));
    }
    let hole = tree.add(top, block(20.0, 20.0, 50.0, 9.0, Color::WHITE).hidden());
    tree.set_clip(top, Clip::stencil(hole).threshold(0.1).inverted());
    Prefab::capture(&tree, root, &assets)?.save(folder.path().join("scene.ron"))?;
    let (mut loaded, root) = stage();
    loaded.add(root, &assets.prefab(folder.path().join("scene.ron"))?);
    support::on_each_backend(|renderer| {
        let [before, after] =
            [&tree, &loaded].map(|tree| (on_black(renderer, tree), renderer.stats().batches));
        assert_pixels(&after.0, &[(25, 50, Color::BLUE), (25, 25, Color::BLACK)]);
        assert!(before == after);
    });
    Ok(())
}
