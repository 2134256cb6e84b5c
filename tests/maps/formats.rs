use crate::{Folder, TILESET, assert_says, drawn_whole, json, load, tmx};
use base64::prelude::*;
use flate2::{Compression, read::GzEncoder, read::ZlibEncoder};
use nucifera::map::{Orientation, Property, RenderOrder, Stagger};
use nucifera::prelude::*;
use std::io::Read;
use std::path::Path;

const GIDS: [u32; 4] = [1, 2, 0, 0x8000_0001];
const PICTURE: &str = "rgyy bwyy ..gr ..wb";

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => drop(ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => {
            packed = ruzstd::encoding::compress_to_vec(
                bytes,
                ruzstd::encoding::CompressionLevel::Fastest,
            )
        }
        _ => packed = bytes.into(),
    }
    BASE64_STANDARD.encode(packed)
}

fn csv_layer() -> String {
    r#"<layer name="Ground"><data encoding="csv">1,2,
    0,2147483649</data></layer>"#
        .into()
}

#[test]
fn every_encoding_of_both_forms_gives_the_same_tiles() {
    let listed = r#"<layer><data><tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483649"/></data></layer>"#;
    let mut files = vec![
        tmx("", listed),
        tmx("", &csv_layer()),
        json("", &format!(r#"{{"type": "tilelayer", "data": {GIDS:?}}}"#)),
        json("", r#"{"type": "tilelayer", "encoding": "csv", "data": [1.0, 2, 0, -2147483647]}"#),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(GIDS.map(u32::to_le_bytes).as_flattened(), compression);
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        files.push(tmx("", &format!("<layer><data {attributes}>\n  {data}\n </data></layer>")));
        let keys = format!(r#""encoding": "base64", "compression": "{compression}""#);
        files.push(json("", &format!(r#"{{"data": "{data}", {keys}, "type": "tilelayer"}}"#)));
    }
    for file in files {
        assert_eq!(drawn_whole(&load(&file)), PICTURE, "{file}");
    }
}

#[test]
fn marks_line_ends_letter_case_and_unknown_keys_change_nothing() {
    let plain = tmx("", &csv_layer());
    let utf16: Vec<_> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old = format!("\n<?xml version=\"1.0\"?><!DOCTYPE map SYSTEM \"map.dtd\">{plain}");
    let variants = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace("tiles.png", ".\\TILES.PNG").replace("csv", "CSV"),
        plain.replace("tiles.png", "C:\\art\\tiles.png"),
        plain.replace("<layer", "<novelty><layer/></novelty><layer mood=\"gay\""),
        old,
    ];
    for file in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(drawn_whole(&load(file)), PICTURE);
    }
}

#[test]
fn an_infinite_map_has_chunks_anywhere_and_its_bounds_follow_them() {
    let chunk =
        |x: i32, y: i32| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">2,3</chunk>"#);
    let far = 200_000_000;
    let layer = format!(
        r#"<layer><data encoding="csv">{}{}</data></layer>"#,
        chunk(-1, -3),
        chunk(far, far)
    );
    let chunks = format!(
        r#"{{"type": "tilelayer", "chunks": [{{"x": -1, "y": -3, "width": 2, "height": 1, "data": [2, 3]}},
        {{"x": {far}, "y": {far}, "width": 2, "height": 1, "data": [2, 3]}}]}}"#
    );
    for map in [load(tmx(r#"infinite="1""#, &layer)), load(json(r#""infinite": true,"#, &chunks))] {
        let tiles: Vec<_> = map.layers[0]
            .tiles()
            .unwrap()
            .tiles()
            .map(|(cell, tile)| (cell.into(), tile.number()))
            .collect();
        assert_eq!(tiles, [((-1, -3), 2), ((0, -3), 3), ((far, far), 2), ((far + 1, far), 3)]);
        assert_eq!((map.bounds().min.x, map.bounds().max.y), (-32.0, 36.0));
        // With all of it in view, drawing takes as long as its four tiles do.
        let mut tree = crate::stage(1, 1);
        tree.add(tree.root(), map);
        tree.camera_mut().zoom = 1e-10;
        assert_eq!(crate::drawn(&tree), ".");
    }
}

#[test]
fn a_maps_own_settings_are_read() {
    let attributes = r##"orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="0"
        renderorder="left-up" backgroundcolor="#80102030" class="cave" parallaxoriginx="3" parallaxoriginy="1""##;
    let map = load(tmx(attributes, ""));
    assert_eq!(
        map.grid.orientation,
        Orientation::Hexagonal { stagger: Stagger::EvenColumns, side: 0.0 }
    );
    assert_eq!(map.grid.render_order, RenderOrder::LeftUp);
    assert_eq!(map.background, Some(Color::rgba(0x10, 0x20, 0x30, 0x80)));
    assert_eq!((&*map.class, map.parallax_origin), ("cave", vec2(3.0, 4.0)));
    assert!(map.path().unwrap().ends_with("level.map"));
}

#[test]
fn properties_of_every_type_are_alike_in_both_forms() {
    let xml = r##"<properties>
        <property name="Dark" type="bool" value="true"/><property name="lives" type="int" value="-3"/>
        <property name="gravity" type="float" value="9.5"/><property name="intro">Añejo
two</property><property name="fog" type="color" value="#ff102030"/><property name="unset" type="color" value=""/>
        <property name="next" type="file" value="..\caves/two.tmx"/><property name="exit" type="object" value="7"/>
        <property name="boss" type="class"><properties><property name="HP" type="int" value="9"/></properties></property>
    </properties>"##;
    let keys = r##""properties": [
        {"name": "Dark", "type": "bool", "value": true}, {"name": "lives", "type": "int", "value": -3},
        {"name": "gravity", "type": "float", "value": 9.5}, {"name": "intro", "type": "string", "value": "Añejo\ntwo"},
        {"name": "fog", "type": "color", "value": "#ff102030"}, {"name": "unset", "type": "color", "value": ""},
        {"name": "next", "type": "file", "value": "../caves/two.tmx"}, {"name": "exit", "type": "object", "value": 7},
        {"name": "boss", "type": "class", "value": {"HP": 9}}],"##;
    let folder = Folder::new().with("a/one.tmx", tmx("", xml)).with("a/one.tmj", json(keys, ""));
    let [properties, twin] =
        ["a/one.tmx", "a/one.tmj"].map(|name| folder.assets().tile_map(name).unwrap().properties);
    assert_eq!(properties, twin);
    assert_eq!((properties.bool("Dark"), properties.int("lives")), (Some(true), Some(-3)));
    assert_eq!((properties.float("gravity"), properties.float("lives")), (Some(9.5), Some(-3.0)));
    assert_eq!(properties.string("intro"), Some("Añejo\ntwo"));
    assert_eq!(
        (properties.color("fog"), properties.color("unset")),
        (Some(Color::hex(0x102030)), None)
    );
    assert_eq!(
        (properties.file("next"), properties.object("exit")),
        (Some(Path::new("caves/two.tmx")), Some(7))
    );
    assert_eq!(properties.class("boss").unwrap().get("HP"), Some(&Property::Int(9)));
}

#[test]
fn the_oldest_json_keeps_properties_and_tiles_in_objects() {
    let map = json(r#""properties": {"Speed": "4"},"#, "").replace(
        r#""image""#,
        r#""tileproperties": {"1": {"hot": true}}, "tiles": {"2": {"animation": [{"tileid": 0, "duration": 50}]}}, "image""#,
    );
    let map = load(map);
    assert_eq!(map.properties.int("Speed"), Some(4));
    assert_eq!(map.tilesets.info(Tile::new(2)).properties.bool("hot"), Some(true));
    assert_eq!(map.tilesets.info(Tile::new(3)).animation[0].seconds, 0.05);
}

#[test]
fn an_external_tileset_may_be_in_either_form_and_names_its_image_from_its_own_folder() {
    let sets = [
        r#"<tileset tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="art/spaced.png"/></tileset>"#,
        r#"{"tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1, "image": "art/spaced.png"}"#,
    ];
    for set in sets {
        let folder = Folder::new()
            .with("sets/set", set)
            .with_image("sets/art/spaced.png", "mmmmmm mrgmyy mbwmyy");
        let map =
            tmx("", &csv_layer()).replace(TILESET, r#"<tileset firstgid="1" source="sets/set"/>"#);
        assert_eq!(drawn_whole(&folder.load(map).unwrap()), PICTURE);
    }
}

#[test]
fn a_collection_has_gaps_parts_of_images_and_an_offset() {
    let body = r#"<tileset firstgid="10"><tileoffset x="1" y="-1"/>
        <tile id="5" x="1" y="0" width="2" height="1"><image source="tiles.png"/></tile>
        <tile id="2"><image source="tall.png"/></tile></tileset>
        <layer><data encoding="csv">0,0,12,15</data></layer>"#;
    let map = Folder::new().with_image("tall.png", "r g b").load(tmx("", body)).unwrap();
    assert_eq!(drawn_whole(&map), ".r.. .g.. .b.g ....");
}

#[test]
fn a_tileset_may_stretch_its_tiles_to_the_cells() {
    let layer = r#"<layer><data encoding="csv">4,0,0,0</data></layer>"#;
    for (mode, picture) in [
        ("stretch", "rrrr.... rrrr.... gggg...."),
        ("preserve-aspect-fit", ".rr..... .rr..... .gg....."),
    ] {
        let set = format!(
            r#"<tileset firstgid="4" tilerendersize="grid" fillmode="{mode}"><tile id="0"><image source="thin.png"/></tile></tileset>"#
        );
        let map = tmx("", &(set + layer)).replacen(
            r#"tilewidth="2" tileheight="2""#,
            r#"tilewidth="4" tileheight="4""#,
            1,
        );
        assert_says(
            drawn_whole(&Folder::new().with_image("thin.png", "r g").load(map).unwrap()),
            picture,
        );
    }
}

#[test]
fn a_colour_key_clears_that_colour_for_the_map_alone() {
    let folder = Folder::new()
        .with("keyed.tmx", tmx("", &csv_layer()).replace("<image", "<image trans=\"00ff00\""));
    let mut assets = folder.assets();
    let texture = assets.texture("tiles.png").unwrap();
    assert_eq!(drawn_whole(&assets.tile_map("keyed.tmx").unwrap()), PICTURE.replace('g', "."));
    assert_eq!(texture.image()[(1, 0)].0, Color::GREEN.to_array());
}

#[test]
fn a_denser_variant_of_a_map_has_the_same_size_in_points() {
    let body = csv_layer()
        + r#"<objectgroup><object name="door" x="1" y="1" width="2" height="2"/></objectgroup>"#;
    let folder = Folder::new().with("level-hd.tmx", tmx("", &body));
    let mut assets = folder.assets();
    assets.density = Some(2.0);
    let map = assets.tile_map("level.tmx").unwrap();
    assert_eq!(map.object("door").unwrap().bounding_box(), Rect::new(0.5, 0.5, 1.0, 1.0));
    let mut tree = crate::stage(4, 4);
    tree.add(tree.root(), map.scale(2.0));
    assert_eq!(crate::drawn(&tree), PICTURE);
}

#[test]
fn a_preloaded_map_is_not_read_again_and_each_copy_is_its_own() {
    let folder = Folder::new().with("level.tmx", tmx("", &csv_layer()));
    let (mut game, preload) = crate::support::logged(|cx| {
        cx.assets.add_folder(&folder.0);
        cx.assets.preload(Manifest::new().tile_map("level.tmx"))
    });
    game.step();
    assert!(preload.is_done());
    let _folder = folder.with("level.tmx", "spoilt");
    game.with(|_: &mut crate::support::Log, cx| {
        let level = cx.tree.add(cx.tree.root(), cx.assets.tile_map("level.tmx").unwrap());
        let ground = cx.tree.find_tile_layer(level, "Ground").unwrap();
        cx.tree.tiles_mut(ground).set((0, 0), None);
        let fresh = cx.assets.tile_map("level.tmx").unwrap();
        assert_says(fresh.find_tile_layer("ground").unwrap_err(), "no tile layer \"ground\"");
        let fresh = fresh.find_tile_layer("Ground").unwrap();
        assert_eq!(cx.tree.tiles(ground).changes_from(fresh), [(IVec2::ZERO, None)]);
        assert_says(
            cx.tree.find_tile_layer(level, "ground").unwrap_err(),
            "the only one is \"Ground\"",
        );
    });
}

#[test]
fn a_file_that_has_moved_is_found_in_a_folder_of_the_same_name() {
    let map = tmx("", &csv_layer()).replace("tiles.png", "../old/project/art/moved.png");
    let folder =
        Folder::new().with("maps/one/level.tmx", map).with_image("art/moved.png", "rgyy bwyy");
    assert_eq!(drawn_whole(&folder.assets().tile_map("maps/one/level.tmx").unwrap()), PICTURE);
}
