use crate::{Folder, assert_says, drawn, stage, tmx};
use nucifera::Assets;
use nucifera::prelude::*;

const BODY: &str = r#"<imagelayer><image source="tiles.png" trans="ff0000"/></imagelayer>
    <group offsety="2"><layer name="Ground"><data encoding="csv">1,2,0,0</data></layer></group>
    <objectgroup><object id="4" name="gem" gid="1073741825" x="2" y="2"/></objectgroup>"#;

fn restored(folder: Folder, assets: &mut Assets, text: &str) -> Result<(Tree, Id)> {
    let _folder = folder.with("scene.ron", text);
    let mut tree = stage(4, 4);
    let id = tree.add(tree.root(), &assets.prefab("scene.ron")?);
    Ok((tree, id))
}

fn scene(kind: &str) -> String {
    format!("Scene(version: 1, root: (kind: {kind}))")
}

#[test]
fn a_scene_file_that_names_a_map_gets_its_layers() {
    let folder = Folder::new().with("level.tmx", tmx("", BODY));
    let assets = &mut folder.assets();
    let (tree, level) = restored(folder, assets, &scene(r#"TileMap(file: "level.tmx")"#)).unwrap();
    assert_eq!(drawn(&tree), ".gbw bwrg rgyy bwyy");
    assert!(tree.map_as_added(level).unwrap().object("gem").is_ok());
}

#[test]
fn a_saved_map_holds_only_the_tiles_that_have_changed() {
    let folder = Folder::new().with("level.tmx", tmx("", BODY));
    let (assets, mut tree) = (&mut folder.assets(), stage(4, 4));
    let level = tree.add(tree.root(), assets.tile_map("level.tmx").unwrap());
    let ground = tree.find_tile_layer(level, "Ground").unwrap();
    tree.tiles_mut(ground).set((0, 0), None);
    tree.tiles_mut(ground).set((1, 0), Tile::new(3));
    let text = Prefab::capture(&tree, level, assets).unwrap().to_ron().unwrap();
    assert_says(&text, r#"[((0, 0), "0 3")]"#);
    let (copy, level) = restored(folder, assets, &text).unwrap();
    assert_eq!((drawn(&copy), copy.node_count()), (drawn(&tree), tree.node_count()));
    assert_eq!(copy.name(copy.find_map_object(level, 4).unwrap()), Some("gem"));
    assert_eq!(Prefab::capture(&copy, level, assets).unwrap().to_ron().unwrap(), text);
}

#[test]
fn a_map_built_in_code_is_saved_whole() {
    let folder = Folder::new();
    let (assets, mut tree) = (&mut folder.assets(), stage(4, 4));
    let texture = assets.texture("tiles.png").unwrap();
    let cut = Tileset::new(texture.clone(), (2.0, 2.0))
        .with_collision(1, Collision::OneWay)
        .with_animation(2, [0, 1], 0.5);
    let gathered = Tileset::collection([SpriteFrame::new(texture, 1, 0, 2, 1)]);
    let mut map = TileMap::new(
        TileGrid::new((2, 2), (2.0, 2.0)),
        nucifera::map::Tilesets::from_iter([cut, gathered]),
    );
    map.add_tile_layer("Ground")
        .fill(|cell| Some(Tile::new(1 + (cell.x + 2 * cell.y) as u32).flipped_x()));
    let level = tree.add(tree.root(), map);
    let text = Prefab::capture(&tree, level, assets).unwrap().to_ron().unwrap();
    let (copy, copied) = restored(folder, assets, &text).unwrap();
    assert_eq!(drawn(&copy), drawn(&tree));
    assert_eq!(copy.tiles(copy.children(copied)[0]), tree.tiles(tree.children(level)[0]));
}

#[test]
fn a_scene_file_with_tiles_that_do_not_exist_is_refused() {
    for (text, cause) in [
        (
            r#"TileLayer(tilesets: "level.tmx", tiles: [((0, 0), "1 9")])"#,
            "cell (1, 0): no tileset has tile 9",
        ),
        (r#"TileLayer(tilesets: "level.tmx", layer: "Sky")"#, "no tile layer \"Sky\""),
        (r#"TileLayer(tilesets: [(image: "tiles.png")])"#, "no 0x0 tile fits"),
        (r#"TileSprite(tilesets: "level.tmx", tile: 9)"#, "no tileset has tile 9"),
    ] {
        let folder = Folder::new().with("level.tmx", tmx("", BODY));
        let assets = &mut folder.assets();
        assert_says(restored(folder, assets, &scene(text)).map(drop).unwrap_err(), cause);
    }
}
