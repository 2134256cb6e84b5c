use crate::{corpus, files};
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Assets, Backend, Renderer, View};
use std::path::Path;

const NAMES_NO_SHEETS: &str = "animations/dance/animations/animations.plist";

fn load(path: &str) -> SpriteSheet {
    Assets::default().sheet(corpus(path)).unwrap()
}

/// Alone, at one pixel to the texel.
fn drawn(renderer: &mut Renderer, frame: &SpriteFrame) -> RgbaImage {
    let density = frame.texture().density();
    let size = (frame.size() * density).round().as_uvec2();
    let mut tree = Tree::with_view(View::new(size, 1.0));
    tree.add(tree.root(), Sprite::new(frame).anchor(0.0, 0.0).scale(density));
    renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap()
}

fn total_alpha(image: &RgbaImage, rect: Rect) -> u64 {
    let inside =
        image.enumerate_pixels().filter(|&(x, y, _)| rect.contains(vec2(x as f32, y as f32)));
    inside.map(|(.., pixel)| u64::from(pixel[3])).sum()
}

#[test]
fn every_frame_of_every_sheet_draws_all_of_its_texels() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    let paths = ["sheets", "animations"].map(|folder| files(folder, &["plist", "json"])).concat();
    for path in paths.iter().filter(|path| !path.ends_with(Path::new(NAMES_NO_SHEETS))) {
        let sheet = Assets::default().sheet(path).unwrap();
        assert!(!sheet.is_empty(), "{path:?} has no frames");
        for (name, frame) in sheet.frames() {
            let packed = total_alpha(&frame.texture().image(), frame.texture_rect());
            let shown = total_alpha(&drawn(&mut renderer, &frame), Rect::new(0.0, 0.0, 1e4, 1e4));
            // Filtering rounds a few pixels by one, and a polygon cuts off the noise of compression.
            let allowed = packed / if frame.is_polygon() { 200 } else { 1000 };
            assert!(packed.abs_diff(shown) <= allowed, "{name} of {path:?}: {shown}, not {packed}");
        }
    }
}

#[test]
fn formats_1_2_and_3_give_the_same_frames_but_for_the_two_watermarked_ones() {
    let mut renderer = Renderer::headless(Backend::Auto).unwrap();
    let [first, second, third] = ["v1", "v2", "subdir/v3"].map(|name| {
        let sheet = load(&format!("sheets/plist-formats/{name}.plist"));
        let frames =
            sheet.frames().map(|(name, frame)| (name.to_owned(), drawn(&mut renderer, &frame)));
        frames.collect::<Vec<_>>()
    });
    let differing = |other: &[(String, RgbaImage)]| -> Vec<String> {
        assert_eq!((first.len(), other.len()), (20, 20));
        first.iter().zip(other).filter(|(a, b)| a != b).map(|(a, _)| a.0.clone()).collect()
    };
    assert_eq!(differing(&second), [""; 0]);
    assert_eq!(differing(&third), ["oooo_015.png", "oooo_031.png"]);
}

#[test]
fn every_density_of_a_sheet_has_the_same_sizes_in_points() {
    for pair in [
        ["sheets/json-hash/building1.json", "sheets/json-hash/building1@2x.json"],
        ["animations/coins/CCB/coins.plist", "animations/coins/CCB/coins-hd.plist"],
    ] {
        let [thin, dense] = pair.map(load);
        for (name, frame) in thin.frames() {
            assert!(frame.size().abs_diff_eq(dense.frame(name).unwrap().size(), 0.5), "{name}");
        }
    }
}

#[test]
fn aliases_slices_and_linked_parts_are_found() {
    let aliased = load("sheets/plist-aliases/grossini-aliases.plist");
    assert_eq!(aliased.frame("dance_02").unwrap(), aliased.frame("grossini_dance_02.png").unwrap());
    let heart = load("sheets/aseprite-tags/faces.json").slice("Heart").unwrap();
    assert_eq!(heart.frame().texture_rect(), Rect::new(256.0, 0.0, 32.0, 32.0));
    let parts = load("sheets/json-hash/multi-pack-1.json");
    assert_eq!((parts.len(), parts.animation("star").unwrap().frames().len()), (5, 4));
}

#[test]
fn animations_last_as_long_as_their_files_say() {
    for (path, name, seconds) in [
        ("animations/coins/coins_animation.plist", "coin", 1.0),
        ("animations/dance/animations/animations-2.plist", "dance_1", 5.6),
        ("sheets/aseprite-tags/spinner.json", "Spin", 0.9),
        ("sheets/aseprite-beetle/beetle.json", "Loop", 2.0),
    ] {
        let duration = animate(&load(path).animation(name).unwrap()).duration();
        assert!((duration - seconds).abs() < 1e-5, "{name} lasts {duration}");
    }
}

#[test]
fn the_format_1_animations_find_their_frames_in_three_sheets() {
    let sheets = ["", "_gray", "_blue"]
        .map(|shade| load(&format!("animations/dance/animations/grossini{shade}.plist")));
    let dances = Assets::default().animations(corpus(NAMES_NO_SHEETS), &sheets.each_ref()).unwrap();
    let length = |name| dances.animation(name).unwrap().frames().len();
    assert_eq!(dances.animation_names().map(length).collect::<Vec<_>>(), [14, 14, 4]);
}
