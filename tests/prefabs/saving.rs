//! Writing files, and what cannot be written.

use crate::instances::with_cabin;
use crate::support::{square, texture};
use crate::{Project, assert_says, placed, text_of};
use nucifera::prelude::*;

fn captured(node: impl Build, assets: &nucifera::Assets) -> Prefab {
    let mut tree = Tree::new();
    tree.add(tree.root(), node.named("it"));
    Prefab::capture(&tree, tree.root(), assets).unwrap()
}

#[test]
fn what_was_made_in_memory_can_be_placed_but_is_refused_by_name_and_the_old_file_stays() {
    let (project, made) = (Project::new(), texture(2, 2, |_, _| Color::RED));
    project.write("level.ron", "the old level");
    let prefab = captured(Sprite::new(&made), &project.assets());
    let (tree, _) = placed(&prefab);
    assert_eq!(*tree.sprite(tree.find("it").unwrap()).unwrap().texture(), made);
    let error = prefab.save(project.path("level.ron")).unwrap_err();
    assert_says(error, "level.ron\": node \"it\": its texture was not loaded through `Assets`");
    assert_eq!(std::fs::read_to_string(project.path("level.ron")).unwrap(), "the old level");
}

#[test]
fn saving_replaces_the_file_rather_than_writing_into_it() {
    let project = Project::new();
    project.write("levels/one.ron", "the old level");
    std::fs::hard_link(project.path("levels/one.ron"), project.path("old.ron")).unwrap();
    let prefab = captured(square(1.0), &project.assets());
    prefab.save(project.path("levels/one.ron")).unwrap();
    assert_eq!(std::fs::read_to_string(project.path("old.ron")).unwrap(), "the old level");
    assert_eq!(std::fs::read_dir(project.path("levels")).unwrap().count(), 1);
    assert_says(prefab.save(project.path("levels")).unwrap_err(), "it is not a regular file");
}

#[test]
fn a_prefab_cannot_be_saved_over_a_file_that_it_contains() {
    let project = with_cabin();
    let mut assets = project.assets();
    let prefab = captured(&assets.prefab("cabin.ron").unwrap(), &assets);
    let error = prefab.save(project.path("table.ron")).unwrap_err();
    assert_says(error, "table.ron -> cabin.ron -> table.ron");
    assert!(project.assets().prefab("table.ron").is_ok());
}

#[test]
fn an_image_is_saved_by_the_name_and_in_the_points_that_suit_every_density() {
    let project = Project::new();
    project.draw("art/wall@2x.png", 32);
    let mut assets = project.assets();
    assets.density = Some(2.0);
    let sprite = Sprite::new(assets.texture("art/wall.png").unwrap()).region(4, 8, 12, 16);
    let text = captured(sprite, &assets).to_ron().unwrap();
    assert_says(&text, "(image: \"art/wall.png\", region: (2.0, 4.0, 6.0, 8.0))");
    let (tree, _) = placed(&Prefab::from_ron(&text, &mut project.assets()).unwrap());
    let sprite = tree.sprite(tree.find("it").unwrap()).unwrap();
    assert_eq!(sprite.texture_rect(), Rect::new(2.0, 4.0, 6.0, 8.0));
}

#[test]
fn an_absolute_name_is_saved_from_the_folder_of_the_file() {
    let (project, mut assets) = (Project::new(), nucifera::Assets::default());
    let sprite = Sprite::new(assets.texture(project.path("art/wall.png")).unwrap());
    let file = project.path("levels/one.ron");
    captured(sprite, &assets).save(&file).unwrap();
    assert_says(std::fs::read_to_string(&file).unwrap(), "frame: \"../art/wall.png\"");
    assert_eq!(nucifera::Assets::default().prefab(&file).unwrap().node_count(), 2);
}

#[test]
fn a_name_means_what_it_does_to_the_game_before_what_lies_beside_the_file() {
    let project = Project::new();
    for (name, side) in [("both.png", 3), ("art/both.png", 4)] {
        project.draw(name, side);
    }
    let children = r#"[(kind: Sprite(frame: "both.png")), (kind: Sprite(frame: "WALL.png"))]"#;
    project.scene("art/a.ron", &format!("(children: {children})"));
    let (tree, top) = placed(&project.assets().prefab("art\\a.ron").unwrap());
    let widths = tree.children(top).into_iter().map(|child| tree[child].content_size.x);
    assert_eq!(widths.collect::<Vec<_>>(), [3.0, 16.0]);
}

#[test]
fn the_games_default_filter_is_left_out() {
    let project = Project::new();
    let mut assets = project.assets();
    assets.default_filter = TextureFilter::Nearest;
    let wall = assets.texture("art/wall.png").unwrap();
    let text = captured(Sprite::new(&wall), &assets).to_ron().unwrap();
    assert_says(&text, "Sprite(frame: \"art/wall.png\")");
    let (tree, _) = placed(&Prefab::from_ron(&text, &mut assets).unwrap());
    assert_eq!(*tree.sprite(tree.find("it").unwrap()).unwrap().texture(), wall);
}

#[test]
fn data_that_could_not_be_read_back_is_not_written() {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Lopsided {
        #[serde(rename(serialize = "other"))]
        value: u8,
    }
    let mut assets = nucifera::Assets::default();
    assets.register_data::<Lopsided>("Lopsided");
    let error = captured(Group.data(Lopsided { value: 1 }), &assets).to_ron().unwrap_err();
    assert_says(error, "node \"it\": its \"Lopsided\": what it writes cannot be read back");
}

#[test]
fn a_very_deep_tree_takes_no_stack_and_a_file_in_proportion() {
    const DEPTH: usize = 20_000;
    let (mut tree, mut assets) = (Tree::new(), nucifera::Assets::default());
    (0..DEPTH).fold(tree.root(), |parent, _| tree.add(parent, Group.at(1.0, 0.0)));
    let text = text_of(&tree, tree.root(), &assets);
    assert!(text.len() < 800 * DEPTH);
    let (copy, top) = placed(&Prefab::from_ron(&text, &mut assets).unwrap());
    let last = *copy.descendants(top).last().unwrap();
    assert_eq!(copy.convert_to_world_space(last, (0.0, 0.0)), WorldPoint::new(DEPTH as f32, 0.0));
}
