use crate::packer::*;
use crate::support::texture;
use nucifera::image::{Rgba, RgbaImage, imageops};
use nucifera::prelude::*;
use serde_json::json;

/// The frames lie where the packer put them, which `drawing` shows to draw as the originals.
#[track_caller]
fn assert_unpacks(sheet: Result<SpriteSheet>, names: &[&str]) {
    let sheet = sheet.unwrap();
    for name in names {
        let (frame, is_turned) = (sheet.frame(name).unwrap(), name.ends_with("turned"));
        let region =
            if is_turned { Rect::new(7.0, 1.0, 4.0, 6.0) } else { Rect::new(1.0, 1.0, 6.0, 4.0) };
        assert_eq!((frame.texture_rect(), frame.is_rotated()), (region, is_turned));
        assert_eq!(
            (frame.size(), frame.trimmed_rect()),
            (UNTRIMMED, Rect::new(1.0, 4.0, 6.0, 4.0))
        );
        assert!(*frame.texture().image() == packed());
    }
}

const BOTH: &[&str] = &["upright", "turned"];

fn names(sheet: &SpriteSheet) -> Vec<&str> {
    sheet.frames().map(|(name, _)| name).collect()
}

#[test]
fn plists_of_every_format_load_as_xml_or_binary() {
    for format in 0..=3 {
        let (sheet, names) = (plist_sheet(format), if format < 2 { &BOTH[..1] } else { BOTH });
        assert_unpacks(load_plist(&sheet), names);
        assert_unpacks(Folder::new().load("other.plist", binary(&sheet)), names);
    }
}

#[test]
fn a_plist_with_no_metadata_uses_the_image_of_its_own_name() {
    assert_unpacks(load_plist(&json!({ "frames": plist_sheet(0)["frames"] })), &["upright"]);
}

#[test]
fn zwoptex_names_its_image_in_two_halves() {
    let target = json!({ "textureFileName": "sheet", "textureFileExtension": ".png" });
    let sheet = with(plist_sheet(3), json!({ "metadata": { "format": 3, "target": target } }));
    assert_unpacks(Folder::new().load("other.plist", xml(&sheet)), BOTH);
}

#[test]
fn the_colour_rectangle_corrects_a_rounded_offset_but_not_an_edited_one() {
    let left_edge = |offset| {
        let frame =
            with(plist_frame(2, false), json!({ "sourceSize": "{13,10}", "offset": offset }));
        let sheet = load_plist(&json!({ "frames": { "a": frame } })).unwrap();
        sheet.frame("a").unwrap().trimmed_rect().min.x
    };
    assert_eq!([left_edge("{-2,1}"), left_edge("{0,1}")], [1.0, 3.5]);
}

#[test]
fn aliases_and_anchors_come_from_a_plist() {
    let frame = with(plist_frame(3, false), json!({ "aliases": ["b"], "anchor": "{0.25,0}" }));
    let sheet = load_plist(&json!({ "frames": { "a": frame } })).unwrap();
    assert_eq!(sheet.frame("b").unwrap(), sheet.frame("a").unwrap());
    assert_eq!(sheet.frame("b").unwrap().pivot(), Some(vec2(0.25, 0.0)));
    assert_eq!(names(&sheet), ["a"]);
}

#[test]
fn a_premultiplied_image_is_not_premultiplied_twice() {
    let mut folder = Folder::new();
    folder.save("sheet.png", &RgbaImage::from_pixel(16, 8, Rgba([128, 64, 0, 128])));
    let sheet = with(plist_sheet(3), json!({ "metadata": { "premultiplyAlpha": true } }));
    let sheet = folder.load("sheet.plist", xml(&sheet)).unwrap();
    assert_eq!(sheet.textures()[0].image()[(0, 0)].0, [255, 128, 0, 128]);
}

#[test]
fn plist_frames_go_by_name_and_json_frames_by_the_file() {
    let frame = plist_frame(1, false);
    let plist = json!({ "frames": { "a10": frame, "a2": frame, "a01": frame } });
    assert_eq!(names(&load_plist(&plist).unwrap()), ["a01", "a2", "a10"]);
    let frame = json_frame(false);
    let text = format!(r#"{{"frames": {{"b": {frame}, "a10": {frame}, "a2": {frame}}}}}"#);
    assert_eq!(names(&Folder::new().load("sheet.json", text).unwrap()), ["b", "a10", "a2"]);
}

#[test]
fn json_loads_as_a_hash_an_array_or_a_list_of_textures() {
    let named = |name, is_rotated| with(json_frame(is_rotated), json!({ "filename": name }));
    let (upright, turned) = (named("upright", false), named("turned", true));
    assert_unpacks(load_json(&json_hash()), BOTH);
    assert_unpacks(load_json(&json!({ "frames": [upright, turned] })), BOTH);
    let pages = [upright, turned].map(|frame| json!({ "image": "sheet.png", "frames": [frame] }));
    assert_unpacks(load_json(&json!({ "textures": pages })), BOTH);
}

#[test]
fn either_part_of_a_multi_pack_gives_all_its_frames_and_animations() {
    let mut folder = Folder::new();
    for (index, name) in ["1-upright", "2-turned"].into_iter().enumerate() {
        let meta = json!({ "related_multi_packs": ["part-0.json", "part-1.json"] });
        let frames = json!({ name: json_frame(index == 1) });
        let part = json!({ "frames": frames, "animations": { "spin": [name] }, "meta": meta });
        folder.write(&format!("part-{index}.json"), part.to_string());
        folder.save(&format!("part-{index}.png"), &packed());
    }
    for part in ["part-0.json", "part-1.json"] {
        assert_unpacks(folder.assets.sheet(part), &["1-upright", "2-turned"]);
        let sheet = folder.assets.sheet(part).unwrap();
        assert_eq!((sheet.len(), sheet.textures().len()), (2, 2));
        let frames = ["1-upright", "2-turned"].map(|name| sheet.frame(name).unwrap());
        assert_eq!(sheet.animation("spin").unwrap(), Animation::new(frames, 0.1));
    }
}

#[test]
fn json_pivots_and_borders_are_turned_to_point_up() {
    let top_left = json!({ "x": 0.25, "y": 0.0 });
    let pixi =
        json!({ "anchor": top_left, "borders": { "left": 1, "top": 2, "right": 3, "bottom": 4 } });
    let phaser = json!({ "pivot": top_left, "scale9Borders": { "x": 1, "y": 2, "w": 8, "h": 4 } });
    let frames = [pixi, phaser].map(|keys| with(json_frame(true), keys));
    for (_, frame) in load_json(&json!({ "frames": frames })).unwrap().frames() {
        assert_eq!(frame.pivot(), Some(vec2(0.25, 1.0)));
        assert_eq!(frame.center_slice(), Some(Rect::new(1.0, 4.0, 8.0, 4.0)));
    }
}

#[test]
fn json_polygons_are_hit_only_inside_their_triangles() {
    let half = json!({
        "vertices": [[1, 2], [7, 2], [7, 6]], "verticesUV": [[1, 1], [7, 1], [7, 5]],
        "triangles": [[0, 1, 2]],
    });
    let sheet = load_json(&json!({ "frames": [with(json_frame(false), half)] })).unwrap();
    let hits = opaque_texels(Sprite::new(sheet.frame("0").unwrap()));
    assert_eq!([hits[7 * 12 + 6], hits[4 * 12 + 1]], [true, false]);
}

#[test]
fn sizes_are_points_whichever_variant_is_loaded() {
    let size = |name: &str, scale: &str| {
        let mut folder = Folder::new();
        folder.save(&format!("{name}.png"), &packed());
        let sheet = with(json_hash(), json!({ "meta": { "scale": scale } }));
        let sheet = folder.load(&format!("{name}.json"), sheet.to_string()).unwrap();
        let (tree, id) = tree_with(Sprite::new(sheet.frame("turned").unwrap()));
        tree[id].content_size
    };
    assert_eq!([size("a@2x", "1"), size("a-hd", "1"), size("a", "2")], [UNTRIMMED / 2.0; 3]);
    assert_eq!([size("a", "1"), size("a", "0.5")], [UNTRIMMED; 2]);
}

#[test]
fn marks_line_ends_odd_names_and_unknown_keys_change_nothing() {
    let frames = |frame| json!({ "héros\\upright": with(frame, json!({ "new": [{ "a": 1 }] })) });
    let json =
        json!({ "frames": frames(json_frame(false)), "meta": { "image": "G:\\Art\\SHEET.png" } });
    let metadata = json!({ "textureFileName": ".\\Sheet.PNG", "format": "2" });
    let plist = json!({ "frames": frames(plist_frame(2, false)), "metadata": metadata, "new": 1 });
    for text in [format!("{json:#}"), xml(&plist)] {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), utf16] {
            assert_unpacks(
                Folder::new().load("表.txt", bytes),
                &["héros\\upright", "HÉROS/upright"],
            );
        }
    }
}

#[test]
fn a_sheet_is_not_read_again_while_a_frame_of_it_is_in_use() {
    let mut folder = Folder::new();
    let frame =
        folder.load("sheet.json", json_hash().to_string()).unwrap().frame("turned").unwrap();
    assert_eq!(folder.load("sheet.json", "spoilt").unwrap().frame("turned").unwrap(), frame);
    drop(frame);
    assert_says(folder.assets.sheet("sheet.json"), &["neither a plist nor"]);
}

#[test]
fn a_grid_is_cut_row_by_row_into_whole_cells() {
    let image = texture(40, 30, |_, _| Color::WHITE);
    let sheet = SpriteSheet::grid(image.clone(), Grid::new(10, 12).margin(2).spacing(3)).unwrap();
    assert_eq!(names(&sheet), ["0", "1", "2", "3", "4", "5"]);
    assert_eq!(sheet.frame("5").unwrap(), SpriteFrame::new(image.clone(), 28, 17, 10, 12));
    let dense = SpriteSheet::grid(image.with_density(2.0), Grid::new(10, 5)).unwrap();
    assert_eq!(dense.frame_at(3).unwrap().texture_rect(), Rect::new(20.0, 10.0, 20.0, 10.0));
    assert_eq!((dense.len(), dense.frame_at(6)), (6, None));
}

#[test]
fn a_slice_of_a_packed_frame_is_that_part_of_the_original() {
    let area = |x, y, w, h| json!({ "x": x, "y": y, "w": w, "h": h });
    let key = json!({
        "frame": 1, "bounds": area(2, 0, 8, 4), "center": area(1, 1, 2, 2), "pivot": { "x": 2, "y": 4 },
    });
    let keys = json!([key, { "frame": 3, "bounds": area(0, 0, 0, 0) }]);
    let meta = json!({ "slices": [{ "name": "hand", "data": "left", "keys": keys }] });
    let sheet = load_json(&json!({ "frames": vec![json_frame(true); 4], "meta": meta })).unwrap();
    let (slice, frame) = (sheet.slice("hand").unwrap(), sheet.frame("hand").unwrap());
    let part = imageops::crop_imm(&original(TURNED), 2, 0, 8, 4).to_image();
    let expected = opaque_texels(Sprite::new(Texture::from_image(part).unwrap()));
    assert_eq!(opaque_texels(Sprite::new(&frame)), expected);
    assert_eq!(frame.pivot(), Some(vec2(0.25, 0.0)));
    assert_eq!(frame.center_slice(), Some(Rect::new(1.0, 1.0, 2.0, 2.0)));
    let rect = Some(Rect::new(2.0, 6.0, 8.0, 4.0));
    assert_eq!([0, 1, 2, 3].map(|index| slice.rect_at(index)), [None, rect, rect, None]);
    assert_eq!((slice.data(), sheet.slice_names().collect()), (Some("left"), vec!["hand"]));
}
