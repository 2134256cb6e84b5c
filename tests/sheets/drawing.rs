use crate::packer::*;
use crate::support::{on_each_backend, pixel, texture};
use nucifera::prelude::*;
use nucifera::{Backend, Renderer};
use serde_json::json;

const FLIPS: [(bool, bool); 4] = [(false, false), (true, false), (false, true), (true, true)];

fn flipped(frame: &SpriteFrame, (x, y): (bool, bool)) -> Sprite {
    Sprite::new(frame).flip_x(x).flip_y(y)
}

/// Two triangles each, in rectangles that also hold magenta.
fn polygon_sheet() -> SpriteSheet {
    let polygon = |is_rotated, texels| {
        let outline = json!({
            "vertices": "1 2 7 2 7 6 1 6", "verticesUV": texels, "triangles": "0 1 2 0 2 3",
            "textureRect": "{{0,0},{12,8}}", "spriteSize": "{12,8}", "textureRotated": false,
        });
        with(plist_frame(3, is_rotated), outline)
    };
    let frames = json!({
        "upright": polygon(false, "1 1 7 1 7 5 1 5"),
        "turned": polygon(true, "11 1 11 7 7 7 7 1"),
    });
    load_plist(&json!({ "frames": frames })).unwrap()
}

/// Trimmed, rotated and polygon frames, each with the picture that it was made from.
fn frames_and_originals() -> Vec<(SpriteFrame, SpriteFrame)> {
    let pairs = |sheet: SpriteSheet| {
        [("upright", UPRIGHT), ("turned", TURNED)]
            .map(|(name, blue)| (sheet.frame(name).unwrap(), plain(blue)))
    };
    [load_json(&json_hash()).unwrap(), polygon_sheet()].into_iter().flat_map(pairs).collect()
}

#[test]
fn packed_frames_draw_as_their_originals_however_they_are_flipped_or_turned() {
    on_each_backend(|renderer| {
        for (frame, original) in frames_and_originals() {
            for (flip, rotation) in FLIPS.into_iter().flat_map(|flip| [(flip, 0.0), (flip, 90.0)]) {
                let [actual, expected] = [&frame, &original].map(|frame| {
                    drawn(renderer, flipped(frame, flip).rotation(rotation).anchor(0.25, 0.5))
                });
                assert_eq!(expected.pixels().filter(|pixel| pixel[3] == 255).count(), 23);
                assert!(actual == expected, "{frame:?} differs at {flip:?} and {rotation} degrees");
            }
        }
    });
}

#[test]
fn a_packed_frame_with_children_or_a_global_z_draws_the_same() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    for (frame, original) in frames_and_originals() {
        let (mut tree, id) = tree_with(Sprite::new(frame).global_z(1.0));
        tree.add(id, Group);
        let actual = renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap();
        assert!(actual == drawn(&mut renderer, Sprite::new(original)));
    }
}

#[test]
fn packed_frames_are_hit_on_the_opaque_pixels_of_their_originals() {
    for (frame, original) in frames_and_originals() {
        for flip in FLIPS {
            let expected = opaque_texels(flipped(&original, flip));
            assert_eq!(expected.iter().filter(|&&is_hit| is_hit).count(), 23);
            assert_eq!(opaque_texels(flipped(&frame, flip)), expected, "{frame:?} at {flip:?}");
        }
    }
}

#[test]
fn the_trimmed_margin_is_part_of_the_content_rectangle() {
    for (frame, _) in frames_and_originals() {
        let (tree, id) = tree_with(Sprite::new(frame));
        assert_eq!(tree[id].content_size, UNTRIMMED);
        assert_eq!(tree.pick((37.5, 27.5)), Some(id.untyped()));
        assert_eq!(tree.pick((38.5, 27.5)), None);
    }
}

#[test]
fn changing_the_frame_keeps_flips_and_blend_mode() {
    let frames: Vec<_> =
        frames_and_originals().into_iter().flat_map(<[SpriteFrame; 2]>::from).collect();
    for flip in FLIPS {
        let (mut tree, id) = tree_with(flipped(&frames[1], flip).blend(BlendMode::Additive));
        for frame in frames.iter().flat_map(|a| frames.iter().flat_map(move |b| [a, b])) {
            tree.set_frame(id, frame);
            assert_eq!(tree.sprite(id), Some(flipped(frame, flip).blend(BlendMode::Additive)));
        }
    }
}

#[test]
fn a_plain_sprite_in_the_place_of_a_freed_trimmed_one_is_whole() {
    let (frame, original) = frames_and_originals().remove(1);
    let (mut tree, id) = tree_with(Sprite::new(frame));
    tree.remove(id);
    tree.end_frame(0.0);
    let id = tree.add(tree.root(), Sprite::new(&original));
    assert_eq!(tree.sprite(id), Some(Sprite::new(original)));
}

#[test]
fn the_anchor_follows_the_pivot_only_when_the_pivot_changes() {
    let [first, second] = [UPRIGHT, TURNED].map(|blue| plain(blue).with_pivot((0.5, 0.0)));
    let (mut tree, id) = tree_with(Sprite::new(first));
    assert_eq!(tree[id].anchor, vec2(0.5, 0.0));
    tree[id].anchor = Vec2::ONE;
    tree.set_frame(id, &second);
    assert_eq!(tree[id].anchor, Vec2::ONE);
    tree.set_frame(id, second.with_pivot((0.25, 0.0)));
    assert_eq!(tree[id].anchor, vec2(0.25, 0.0));
}

#[test]
fn a_frame_that_was_trimmed_to_nothing_keeps_its_size_and_shows_nothing() {
    let empty = with(json_frame(false), json!({ "frame": { "x": 0, "y": 0, "w": 0, "h": 0 } }));
    let frame = load_json(&json!({ "frames": [empty] })).unwrap().frame_at(0).unwrap();
    assert_eq!(opaque_texels(Sprite::new(&frame)), [false; 120]);
    on_each_backend(|renderer| {
        assert!(drawn(renderer, Sprite::new(&frame).scale(4.0)).pixels().all(|at| at[3] == 0));
    });
}

#[test]
fn a_column_of_frames_shows_neither_seams_nor_their_neighbours() {
    let is_tile = |x, y| (8..16).contains(&x) && (8..16).contains(&y);
    let atlas = texture(24, 24, |x, y| if is_tile(x, y) { Color::GREEN } else { Color::MAGENTA });
    let tile =
        |is_rotated| json!({ "frame": { "x": 8, "y": 8, "w": 8, "h": 8 }, "rotated": is_rotated });
    on_each_backend(|renderer| {
        for filter in [TextureFilter::Linear, TextureFilter::Nearest] {
            let mut folder = Folder::new();
            folder.assets.default_filter = filter;
            folder.save("atlas.png", &atlas.image());
            let frames = json!({ "frames": [tile(false), tile(true), tile(true)] });
            let sheet = folder.load("atlas.json", frames.to_string()).unwrap();
            let (mut tree, _) = tree_with(Group);
            for row in 0..100 {
                let tile = Sprite::new(sheet.frame_at(row % 3).unwrap()).flip_y(row % 2 == 0);
                tree.add(tree.root(), tile.at(0.0, row as f32 * 8.0));
            }
            tree[CameraId::MAIN].zoom = 4.0;
            for height in (0..=64).map(|step| 230.0 + step as f32 / 64.0).chain([230.12491]) {
                tree[CameraId::MAIN].position = WorldPoint::new(0.0, height);
                let image = renderer.draw_to_image(&tree, Color::RED).unwrap();
                for (x, y) in (16..48).flat_map(|x| (0..64).map(move |y| (x, y))) {
                    assert_eq!(pixel(&image, x, y), Color::GREEN, "{filter:?} at {height}");
                }
                assert_eq!(pixel(&image, 15, 0), Color::RED);
            }
        }
    });
}

#[test]
fn frames_of_one_sheet_share_a_draw_call() {
    let (mut tree, _) = tree_with(Group);
    for (frame, _) in frames_and_originals().iter().cycle().take(40) {
        tree.add(tree.root(), Sprite::new(frame).at(32.0, 32.0));
    }
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap();
    assert_eq!(renderer.stats().batches, 1);
}
