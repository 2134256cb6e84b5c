use crate::formats::packed;
use crate::{Folder, TILESET, assert_says, json, tmx};

#[track_caller]
fn refusal_in(folder: Folder, map: impl AsRef<[u8]>) -> String {
    let message = folder.load(map).unwrap_err().to_string();
    assert!(message.starts_with("cannot load \"level.map\": "), "{message}");
    message
}

#[track_caller]
fn assert_refused(map: impl AsRef<[u8]>, cause: &str) {
    assert_says(refusal_in(Folder::new(), map), cause);
}

fn layer(attributes: &str, data: &str) -> String {
    tmx("", &format!(r#"<layer name="Ground"><data {attributes}>{data}</data></layer>"#))
}

#[test]
fn what_is_not_a_map_says_what_it_is() {
    assert_refused("", "it is empty");
    assert_refused("GIF89a", "neither XML nor a JSON object");
    assert_refused(TILESET, "it holds a \"tileset\", not a Tiled map");
    assert_refused(r#"{"frames": []}"#, "\"width\" is missing");
    assert_refused("<map>\n<layer></map>", "2:8");
    assert_refused("{\n\"width\": ]", "line 2");
}

#[test]
fn a_wrong_value_is_named_with_its_place() {
    assert_refused(
        tmx(r#"orientation="round""#, ""),
        "\"orientation\" is \"round\", but must be one of orthogonal,",
    );
    assert_refused(
        tmx(
            "",
            "<group name=\"Top\">\n<objectgroup><object id=\"7\" x=\"NaN\"/></objectgroup></group>",
        ),
        "group \"Top\" at line 3: objectgroup at line 4: object 7 at line 4: \"x\" is \"NaN\", but must be a number",
    );
    assert_refused(
        json("", r#"{"type": "group", "name": "Top", "tintcolor": "red"}"#),
        "group \"Top\": \"tintcolor\" is \"red\"",
    );
    assert_refused(tmx("", "").replacen("tilewidth=\"2\"", "tilewidth=\"0\"", 1), "no size");
    assert_refused(
        tmx("", "").replace("tiles.png", "lost.png"),
        "tileset \"main\" at line 2: cannot load \"lost.png\"",
    );
}

#[test]
fn data_of_the_wrong_length_or_content_is_refused() {
    let csv = |data| layer(r#"encoding="csv""#, data);
    assert_refused(
        csv("1,2,3"),
        "layer \"Ground\" at line 3: its data has 3 cells, not the 4 of 2x2",
    );
    assert_refused(csv("1,2,3,1,1"), "more cells than the 4 of 2x2");
    assert_refused(csv("1,x,3,1"), "value 2 of its data is \"x\"");
    assert_refused(csv("1,2,3,4"), "cell (1, 1): no tileset has tile 4");
    assert_refused(layer("", "1,2,3,1"), "\"encoding\" is missing");
    assert_refused(layer(r#"encoding="base64""#, "!!"), "not base64");
    assert_refused(layer(r#"encoding="base64""#, "AAAAAAA="), "four-byte cells");
    assert_refused(
        layer(r#"encoding="base64" compression="lzma""#, "AAAA"),
        "one of zlib, gzip, zstd",
    );
    assert_refused(json("", r#"{"data": [1, 2, "3", 1]}"#), "not a tile's gid");
    for compression in ["zlib", "gzip", "zstd"] {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        assert_refused(layer(&attributes, "AAAAAAAAAAAAAAAAAAAA"), "decompressing its data failed");
    }
}

#[test]
fn data_that_unpacks_to_more_than_its_layer_is_refused() {
    for compression in ["zlib", "gzip", "zstd"] {
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        assert_refused(
            layer(&attributes, &packed(&[0; 1 << 18], compression)),
            "more cells than the 4",
        );
    }
}

#[test]
fn sizes_past_the_limits_are_refused_before_anything_is_unpacked() {
    let huge =
        r#"<layer width="100000" height="100000"><data encoding="base64">AAAA</data></layer>"#;
    assert_refused(tmx("", huge), "at most 134217728 cells in all");
    let far = r#"<chunk x="2147483647" y="0" width="2" height="1">1,1</chunk>"#;
    assert_refused(layer(r#"encoding="csv""#, far), "more than 268435456 from (0, 0)");
    let sparse = r#"<tileset firstgid="9"><tile id="4000000000"><image source="tiles.png"/></tile></tileset>"#;
    assert_refused(tmx("", sparse), "at most 1048576 tiles");
    assert_refused(
        tmx("", "").replace("firstgid=\"1\"", "firstgid=\"4294967295\""),
        "numbered from 1 to",
    );
    assert_refused(
        tmx("", &("<group>".repeat(5000) + &"</group>".repeat(5000))),
        "nested more than 64 deep",
    );
    assert_refused(
        json("", &(r#"{"layers": ["#.repeat(5000) + &"]}".repeat(5000))),
        "recursion limit",
    );
    assert_refused(format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{}"#, tmx("", "")), "XML entities");
}

#[test]
fn a_tileset_that_does_not_fit_its_image_is_refused() {
    assert_refused(
        tmx("", &TILESET.replace("\"2\"", "\"9\"")),
        "no 9x9 tile fits in its image of 6x2",
    );
    let part = r#"<tileset firstgid="9"><tile id="0" x="5" width="2"><image source="tiles.png"/></tile></tileset>"#;
    assert_refused(tmx("", part), "tile 0 at line 3: it is empty or lies outside its image of 6x2");
    let animation =
        r#"<tile id="0"><animation><frame tileid="7" duration="1"/></animation></tile></tileset>"#;
    assert_refused(
        tmx("", "").replace("</tileset>", animation),
        "shows tile 7, which does not exist",
    );
}

#[test]
fn tilesets_and_templates_that_name_themselves_are_refused() {
    let uses_template = tmx("", r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    let template = |next| format!(r#"<template><object template="{next}"/></template>"#);
    let templates = Folder::new().with("a.tx", template("b.tx")).with("b.tx", template("a.tx"));
    assert_says(refusal_in(templates, &uses_template), "names itself");
    let tilesets = Folder::new().with("a.tsx", r#"<tileset source="a.tsx"/>"#);
    assert_says(
        refusal_in(tilesets, tmx("", r#"<tileset firstgid="9" source="a.tsx"/>"#)),
        "names itself",
    );
    let shaped =
        r#"<tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>"#;
    let both = Folder::new()
        .with("a.tx", r#"<template><tileset source="a.tsx"/><object gid="1"/></template>"#)
        .with("a.tsx", TILESET.replace("</tileset>", shaped));
    assert_says(refusal_in(both, &uses_template), "names itself");
}

#[test]
fn no_damage_to_a_map_makes_loading_or_adding_it_panic() {
    let body = r#"<layer offsetx="1"><data encoding="csv">1,2,0,3</data></layer><imagelayer repeatx="1"><image source="tiles.png"/></imagelayer>
        <objectgroup><object gid="1" width="2"/><object><polygon points="0,0 1,1"/></object></objectgroup>"#;
    let sound = tmx(r#"orientation="hexagonal" hexsidelength="1""#, body);
    let (mut folder, mut loaded) = (Folder::new(), 0);
    for (at, _) in sound.match_indices(|letter: char| letter.is_ascii_digit()) {
        for number in ["", "0", "-1", "268435456", "4294967295", "1e38"] {
            folder =
                folder.with("level.tmx", format!("{}{number}{}", &sound[..at], &sound[at + 1..]));
            if let Ok(map) = folder.assets().tile_map("level.tmx") {
                let mut tree = crate::stage(2, 2);
                assert!(!map.bounds().size().is_nan());
                tree.add(tree.root(), map);
                loaded += usize::from(!crate::drawn(&tree).is_empty());
            }
        }
    }
    assert!(loaded > 20, "only {loaded} loaded");
}
