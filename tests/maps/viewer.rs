use crate::{Folder, assert_says, json, sketch, tmx};
use nucifera::image::{self, RgbaImage};
use std::process::Command;

fn export(name: &str, map: String) -> Result<RgbaImage, String> {
    let folder = Folder::new().with(name, map);
    let mut viewer = Command::new(env!("CARGO_BIN_EXE_nucifera-view"));
    let output =
        viewer.args([name, "--export", "out.png"]).current_dir(&folder.0).output().unwrap();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(image::open(folder.0.path().join("out.png")).unwrap().into_rgba8())
}

#[test]
fn a_map_is_exported_whole_at_time_zero_with_no_parallax() {
    let layer = r#"{"type": "tilelayer", "data": [1, 2, 0, 0], "offsetx": -1, "parallaxx": 0.1}"#;
    let frames = r#""tiles": [{"id": 1, "animation": [{"tileid": 2, "duration": 1}, {"tileid": 1, "duration": 9000}]}], "image""#;
    let picture = export("level.json", json("", layer).replace("\"image\"", frames)).unwrap();
    assert_eq!(sketch(&picture), "rgcc. bwcc. ..... .....");
}

#[test]
fn a_map_wider_than_any_texture_is_exported_too() {
    let chunks = r#"<chunk x="-1" y="0" width="1" height="1">2</chunk><chunk x="9007" y="15" width="1" height="1">3</chunk>"#;
    let map =
        tmx(r#"infinite="1""#, &format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#));
    let picture = export("level.tmx", map.clone()).unwrap();
    assert_eq!(picture.dimensions(), (18_048, 32));
    assert_eq!(
        [picture[(30, 0)].0, picture[(18_047, 31)].0],
        [[255, 255, 0, 255], [0, 255, 255, 255]]
    );
    assert_says(export("level.tmx", map.replace("15", "9000000")).unwrap_err(), "may have at most");
}

#[test]
fn a_bad_map_is_reported_as_a_map_whatever_its_name() {
    let error = export("level.json", json("", r#"{"name": "Ground", "data": [1]}"#)).unwrap_err();
    assert_says(error, "layer \"Ground\": its data has 1 cells");
}
