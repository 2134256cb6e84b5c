use crate::designer::plist;
use crate::{particles, tree_with};
use nucifera::Assets;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;

struct Project {
    folder: tempfile::TempDir,
}

impl Project {
    fn new() -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap() };
        RgbaImage::new(2, 2).save(project.folder.path().join("dot.png")).unwrap();
        project.write_effect(10.0);
        project
    }

    fn write_effect(&self, speed: f32) {
        let numbers = [
            ("speed", speed),
            ("duration", 3.0),
            ("blendFuncSource", 770.0),
            ("blendFuncDestination", 1.0),
        ];
        let text = plist(&numbers, &[("textureFileName", "dot.png")]);
        std::fs::write(self.folder.path().join("fx.plist"), text).unwrap();
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::default();
        assets.add_folder(self.folder.path());
        assets
    }

    fn load(&self, assets: &mut Assets, text: &str) -> Result<(Tree, Id)> {
        std::fs::write(self.folder.path().join("scene.ron"), text).unwrap();
        Ok(tree_with(&assets.prefab("scene.ron")?))
    }
}

fn text_of(node: impl Build, assets: &Assets) -> String {
    let (tree, id) = tree_with(node);
    Prefab::capture(&tree, id, assets).unwrap().to_ron().unwrap()
}

#[test]
fn a_saved_emitter_comes_back_with_its_settings_and_plays() {
    let project = Project::new();
    let assets = &mut project.assets();
    let orbit = Some(Orbit { end_radius: Some(3.0.into()), ..Orbit::default() });
    let picture = assets.texture("dot.png").unwrap().into();
    let effect = ParticleEffect {
        orbit,
        picture,
        rate: f32::INFINITY,
        max_particles: 200,
        ..ParticleEffect::explosion()
    };
    let emitter = Emitter::new(effect.clone()).seeded(7).prewarmed(0.5).remove_when_done();
    let text = text_of(emitter.clone(), assets);
    let (mut tree, id) = project.load(assets, &text).unwrap();
    let (mut original, twin) = tree_with(emitter);
    tree.end_frame(0.25);
    original.end_frame(0.25);
    let loaded = tree.emitter(id).unwrap();
    assert_eq!((&loaded.effect, loaded.removes_when_done), (&effect, true), "{text}");
    assert_eq!(loaded.particles().collect::<Vec<_>>(), particles(&original, twin));
    assert_eq!(tree.blend_mode(id), BlendMode::Additive);
}

#[test]
fn an_effect_from_a_file_is_saved_as_its_name_and_what_was_changed() {
    let project = Project::new();
    let mut assets = project.assets();
    let effect = ParticleEffect { duration: None, ..assets.particles("fx.plist").unwrap() };
    let text = text_of(Emitter::new(effect).stopped().blend(BlendMode::Normal), &assets);
    assert!(text.contains("\"fx.plist\"") && !text.contains("speed"), "{text}");
    project.write_effect(55.0);
    let (tree, id) = project.load(&mut project.assets(), &text).unwrap();
    let emitter = tree.emitter(id).unwrap();
    assert_eq!((emitter.effect.speed.value, emitter.effect.duration), (55.0, None));
    assert!(matches!(emitter.effect.picture, ParticlePicture::Frame(_)) && emitter.is_stopped());
    assert_eq!(tree.blend_mode(id), BlendMode::Normal);
}

#[test]
fn a_saved_streak_comes_back_with_its_settings() {
    let project = Project::new();
    let assets = &mut project.assets();
    let dot = assets.texture("dot.png").unwrap();
    let streak = MotionStreak::new(0.5, 8.0).tapered().placed(Placement::Relative).textured(&dot);
    let text = text_of(streak, assets);
    let (tree, id) = project.load(assets, &text).unwrap();
    let streak = tree.motion_streak(id).unwrap();
    assert_eq!((streak.fade, streak.width, streak.taper, streak.min_segment), (0.5, 8.0, 1.0, 1.6));
    assert_eq!((streak.placement, &streak.frame), (Placement::Relative, &Some(dot.into())));
}

#[test]
fn an_emitter_can_be_written_by_hand() {
    let project = Project::new();
    let kind = "Emitter(effect: (file: \"fx.plist\", gravity: (0, -90), picture: Puff), prewarm: 3, seed: 7)";
    let text = format!("Scene(version: 1, root: (kind: {kind}))");
    let (tree, id) = project.load(&mut project.assets(), &text).unwrap();
    let effect = &tree.emitter(id).unwrap().effect;
    assert_eq!(
        (effect.speed.value, effect.gravity.y, &effect.picture),
        (10.0, -90.0, &ParticlePicture::Puff)
    );
    assert_eq!(tree.blend_mode(id), BlendMode::Additive);
}

#[test]
fn a_scene_file_may_not_ask_for_too_many_particles() {
    let project = Project::new();
    let effect = ParticleEffect { max_particles: 77, ..ParticleEffect::default() };
    let text = text_of(Emitter::new(effect), &project.assets()).replace("77", "2000000");
    let message = project.load(&mut project.assets(), &text).err().unwrap().to_string();
    assert!(message.contains("`max_particles` is 2000000, but must be 0 to 1000000"), "{message}");
}
