use crate::packer::*;
use nucifera::prelude::*;
use serde_json::{Value, json};

fn seconds(animation: &Animation) -> Vec<f32> {
    animation.frames().iter().map(|frame| frame.seconds).collect()
}

fn rotations(animation: &Animation) -> Vec<bool> {
    animation.frames().iter().map(|step| step.frame.is_rotated()).collect()
}

/// Four frames of one name, lasting 1, 2, 3 and 4 seconds.
fn aseprite(meta: Value) -> Result<SpriteSheet> {
    let frames = [1000, 2000, 3000, 4000]
        .map(|time| with(json_frame(false), json!({ "filename": "hero", "duration": time })));
    load_json(&json!({ "frames": frames, "meta": meta }))
}

fn tag(keys: Value) -> Animation {
    let tag = with(json!({ "name": "a", "from": 1, "to": 3 }), keys);
    aseprite(json!({ "frameTags": [tag] })).unwrap().animation("a").unwrap()
}

#[test]
fn aseprite_tags_have_their_direction_and_their_frames_times() {
    for (direction, times, is_ping_pong) in [
        ("forward", [2.0, 3.0, 4.0], false),
        ("reverse", [4.0, 3.0, 2.0], false),
        ("pingpong", [2.0, 3.0, 4.0], true),
        ("pingpong_reverse", [4.0, 3.0, 2.0], true),
    ] {
        let tag = tag(json!({ "direction": direction }));
        assert_eq!((seconds(&tag), tag.is_ping_pong()), (times.to_vec(), is_ping_pong));
    }
}

#[test]
fn an_aseprite_ping_pong_takes_two_repeats_to_a_loop() {
    assert_eq!(tag(json!({ "repeat": "3" })).loops(), Loops::Times(3));
    assert_eq!(tag(json!({ "repeat": "4", "direction": "pingpong" })).loops(), Loops::Times(2));
    assert!(!tag(json!({ "repeat": "1", "direction": "pingpong" })).is_ping_pong());
}

#[test]
fn the_user_data_of_an_aseprite_cel_is_a_cue() {
    let layers = json!([{ "name": "feet", "cels": [{ "frame": 2, "data": "step" }] }]);
    let tags = json!([{ "name": "a", "from": 1, "to": 3 }]);
    let sheet = aseprite(json!({ "frameTags": tags, "layers": layers })).unwrap();
    assert_eq!(sheet.animation("a").unwrap(), {
        let frames = sheet.animation("a").unwrap().frames().to_vec().into_iter();
        let bare = frames.map(|step| nucifera::AnimationFrame::new(step.frame, step.seconds));
        bare.collect::<Animation>().with_cue(1, "step")
    });
}

#[test]
fn a_prefix_picks_frames_in_natural_order_or_in_aseprites() {
    let frames =
        json!({ "run10": json_frame(true), "run9": json_frame(false), "x": json_frame(true) });
    let sheet = load_json(&json!({ "frames": frames })).unwrap();
    assert_eq!(rotations(&sheet.animation_by_prefix("run").unwrap()), [false, true]);
    assert_says(sheet.animation_by_prefix("ran"), &["sheet.json", "\"ran\"", "\"run9\""]);
    let whole = aseprite(json!({})).unwrap().animation_by_prefix("").unwrap();
    assert_eq!(seconds(&whole), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn a_format_1_plist_takes_its_frames_from_the_sheets_given() {
    let mut folder = Folder::new();
    let sheet = folder.load("sheet.plist", xml(&plist_sheet(2))).unwrap();
    let file = json!({ "animations": { "a": { "delay": 0.5, "frames": ["turned", "upright"] } } });
    assert_says(folder.load("a.plist", xml(&file)), &["a.plist", "Assets::animations"]);
    let played = folder.assets.animations("a.plist", &[&sheet]).unwrap().animation("a").unwrap();
    assert_eq!((seconds(&played), rotations(&played)), (vec![0.5, 0.5], vec![true, false]));
}

fn format_2(animation: Value) -> Result<SpriteSheet> {
    let mut folder = Folder::new();
    folder.save("art/sheet.png", &packed());
    folder.write("art/sheet.plist", xml(&plist_sheet(3)));
    let properties = json!({ "format": 2, "spritesheets": ["art\\sheet.plist"] });
    let file = json!({ "animations": { "a": animation }, "properties": properties });
    folder.load("art/moves.plist", binary(&file))
}

#[test]
fn a_format_2_plist_has_units_loops_notifications_and_its_own_sheets() {
    let frames = json!([
        { "spriteframe": "turned", "delayUnits": 2, "notification": { "hit": true, "sound": "thud" } },
        { "spriteframe": "upright", "delayUnits": 0.5 },
    ]);
    let keys =
        json!({ "delayPerUnit": 0.5, "loops": 3, "restoreOriginalFrame": true, "frames": frames });
    let sheet = format_2(keys).unwrap();
    let played = sheet.animation("a").unwrap();
    assert_eq!((seconds(&played), rotations(&played)), (vec![1.0, 0.25], vec![true, false]));
    assert_eq!((played.loops(), played.is_restoring()), (Loops::Times(3), true));
    assert_eq!(played.frames()[0].cues(), ["hit", "sound=thud"]);
    assert_eq!((sheet.len(), sheet.animation_names().collect()), (2, vec!["a"]));
}

#[test]
fn minus_one_loops_is_for_ever() {
    let sheet = format_2(json!({ "loops": -1, "frames": ["turned"] })).unwrap();
    assert_eq!(sheet.animation("a").unwrap().loops(), Loops::Forever);
}

#[test]
fn a_bad_animation_is_named_with_its_fault() {
    let misspelt = format_2(json!({ "frames": ["upright", "turnd"] }));
    assert_says(misspelt, &["moves.plist", "animation \"a\"", "item 2", "\"turnd\"", "\"turned\""]);
    let backwards = format_2(json!({ "delayPerUnit": -1, "frames": ["upright"] }));
    assert_says(backwards, &["animation \"a\"", "-1 seconds"]);
    let tags = json!({ "frameTags": [{ "name": "run", "from": 2, "to": 4 }] });
    assert_says(aseprite(tags), &["sheet.json", "tag \"run\"", "there are 4 frames"]);
}
