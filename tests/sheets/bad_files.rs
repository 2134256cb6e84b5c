use crate::packer::*;
use crate::support::texture;
use nucifera::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn plist_with(format: u8, keys: Value) -> Result<SpriteSheet> {
    load_plist(&json!({ "frames": { "ace": with(plist_frame(format, false), keys) } }))
}

#[test]
fn a_missing_name_is_answered_with_the_nearest_ones() {
    let sheet = load_json(&json_hash()).unwrap();
    assert_says(sheet.frame("upright.png"), &["sheet.json", "the nearest are \"upright\""]);
    assert_says(sheet.animation("run"), &["no animation \"run\", nor any other"]);
}

#[test]
fn a_bad_plist_frame_is_named_with_its_key_and_its_fault() {
    let outline =
        |indices| json!({ "vertices": "0 0 1 1", "verticesUV": "0 0 1 1", "triangles": indices });
    for (format, keys, fault) in [
        (
            2,
            json!({ "frame": "{{12,1},{6,4}}" }),
            "6x4 rectangle at (12, 1) reaches outside the 16x8",
        ),
        (2, json!({ "frame": "{{1,1},{9,4}}", "rotated": true }), "4x9 rectangle"),
        (2, json!({ "frame": "{{1,1},{-6,4}}" }), "negative"),
        (2, json!({ "frame": "{1,1}" }), "\"frame\" is \"{1,1}\", but must be like {{1,2},{3,4}}"),
        (2, json!({ "offset": "{nan,0}" }), "NaN is out of range"),
        (2, json!({ "sourceSize": "{1e30,1}" }), "1e30 is out of range"),
        (2, json!({ "rotated": [] }), "\"rotated\" must be true or false"),
        (0, json!({ "width": "wide" }), "\"width\" is \"wide\", but must be a number"),
        (3, json!({ "triangles": "0 1 2" }), "\"vertices\" is missing"),
        (3, outline("0 1 2"), "names vertex 2"),
        (3, outline("0 1"), "three numbers to a triangle"),
    ] {
        assert_says(plist_with(format, keys), &["sheet.plist", "frame \"ace\"", fault]);
    }
}

#[test]
fn a_syntax_error_is_given_its_line() {
    let load = |text: &str| Folder::new().load("ui.txt", text);
    assert_says(
        load("{\n\"frames\": {\n\"a\": {\"frame\": {\"x\": 1}}}}"),
        &["ui.txt", "`y`", "line 3"],
    );
    assert_says(
        load("<plist>\n<dict>\n<key>a</key><real>x</real>\n</dict>\n</plist>"),
        &["line 3: invalid real string"],
    );
}

#[test]
fn other_kinds_of_file_are_refused() {
    let load = |text: &str| Folder::new().load("ui.txt", text);
    assert_says(load(" \n"), &["ui.txt", "it is empty"]);
    assert_says(load("[1]"), &["neither a plist nor a JSON object"]);
    assert_says(load("{}"), &["no \"frames\""]);
    assert_says(load("<plist><array/></plist>"), &["does not hold a dictionary"]);
    assert_says(
        load_plist(&json!({ "maxParticles": 9 })),
        &["neither \"frames\" nor \"animations\""],
    );
    assert_says(load_plist(&plist_sheet(4)), &["its format is 4"]);
}

#[test]
fn a_missing_image_or_part_is_named_after_the_sheet() {
    for meta in [json!({ "image": "gone" }), json!({ "related_multi_packs": ["gone"] })] {
        let sheet = with(json_hash(), json!({ "meta": meta }));
        assert_says(load_json(&sheet), &["sheet.json", "\"gone\"", "no such file"]);
    }
}

#[test]
fn an_animation_plist_that_names_itself_is_refused() {
    let file = json!({ "animations": {}, "properties": { "spritesheets": ["sheet.plist"] } });
    assert_says(load_plist(&file), &["names itself"]);
}

#[test]
fn deep_nesting_cannot_exhaust_the_stack() {
    let plist = format!("<plist>{}", "<array>".repeat(100_000));
    assert_says(Folder::new().load("a.plist", plist), &["nested more than 64 deep"]);
    let json = format!("{{\"meta\": {{\"scale\": {}", "[".repeat(100_000));
    assert_says(Folder::new().load("a.json", json), &["recursion limit"]);
}

#[test]
fn a_tiny_binary_plist_that_stands_for_a_huge_tree_is_refused() {
    // Each array holds the next one twice.
    const LEVELS: u8 = 60;
    let mut bytes = b"bplist00".to_vec();
    bytes.extend((1..=LEVELS).flat_map(|next| [0xa2, next, next]).chain([0x09]));
    let table = bytes.len() as u64;
    bytes.extend((0..=LEVELS).map(|level| 8 + 3 * level).chain([0, 0, 0, 0, 0, 0, 1, 1]));
    bytes.extend([u64::from(LEVELS) + 1, 0, table].into_iter().flat_map(u64::to_be_bytes));
    assert_says(Folder::new().load("a.plist", bytes), &["once unpacked", "64 MiB"]);
}

#[test]
fn a_grid_with_no_cells_or_too_many_is_refused() {
    let image = texture(1024, 1024, |_, _| Color::WHITE);
    for grid in [Grid::new(0, 0), Grid::new(8, 2000), Grid::new(8, 8).margin(u32::MAX)] {
        assert_says(SpriteSheet::grid(image.clone(), grid), &["1024x1024", "no cell fits"]);
    }
    assert_says(SpriteSheet::grid(image, Grid::new(1, 1)), &["at most 262144 frames"]);
}

proptest! {
    #[test]
    fn a_damaged_file_loads_or_is_named_in_an_error(
        format in 0..3_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), b'-'..=b'9'), 1..4),
    ) {
        let plist = plist_sheet(3);
        let mut bytes = [json_hash().to_string().into_bytes(), xml(&plist).into_bytes(), binary(&plist)][format].clone();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        match Folder::new().load("sheet.txt", bytes) {
            Ok(sheet) => {
                for (_, frame) in sheet.frames() {
                    prop_assert!(frame.size().is_finite());
                    prop_assert!(frame.texture_rect().max.cmple(vec2(16.0, 8.0)).all());
                }
            }
            Err(error) => prop_assert!(error.to_string().contains("sheet.txt")),
        }
    }
}
