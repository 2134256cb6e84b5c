//! Maps, against the pictures that Tiled's own `tmxrasterizer` makes of them.

use crate::{corpus, files};
use nucifera::image::{self, RgbaImage};
use nucifera::map::{LayerContent, MapLayer};
use nucifera::prelude::*;
use nucifera::{Assets, Backend, Renderer, View};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Its tiles are parts of one image, which Tiled reads from 1.9 on. Debian 12 has 1.8, which draws the
/// whole image for each. So it is checked against the image itself.
const FOREST: &str = "tiled-examples/forest/forest.tmx";
/// Its tiles are turned by sixths. Where a pixel's middle falls between two texels, Qt and a GPU may
/// take different ones: 74 pixels on lavapipe, of the 38,000 that its tiles cover.
const TURNED: (&str, usize) = ("tiled-examples/test_hexagonal_tile_60x60x30.tmx", 200);

/// Tilesets and templates are JSON too.
fn maps() -> Vec<PathBuf> {
    let mut paths = files("maps", &["tmx", "tmj", "json"]);
    paths.retain(|path| {
        path.extension() == Some("tmx".as_ref())
            || std::fs::read_to_string(path).unwrap().contains("\"layers\"")
    });
    paths
}

fn load(path: &Path) -> TileMap {
    let mut assets = Assets::default();
    assets.default_filter = TextureFilter::Nearest;
    assets.tile_map(path).unwrap()
}

fn edit_layers(layers: &mut [MapLayer], edit: &mut impl FnMut(&mut MapLayer)) {
    for layer in layers {
        edit(layer);
        if let LayerContent::Group(inner) = &mut layer.content {
            edit_layers(inner, edit);
        }
    }
}

/// As an export, which has no parallax.
fn draw(renderer: &mut Renderer, mut map: TileMap) -> RgbaImage {
    edit_layers(&mut map.layers, &mut |layer| layer.parallax = Vec2::ONE);
    let area = map.bounds_with_offsets();
    let mut tree = Tree::with_view(View::new(area.size().as_uvec2(), 1.0));
    tree.camera_mut().position = (area.center().x, area.center().y).into();
    tree.add(tree.root(), map);
    renderer.draw_to_image(&tree, Color::TRANSPARENT).unwrap()
}

fn rasterize(path: &Path, hidden: &[String]) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("map.png");
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing");
    command.args(hidden.iter().flat_map(|name| ["--hide-layer", name])).arg(path).arg(&out);
    let output = command.output().expect("tmxrasterizer is missing; on Debian, install tiled");
    assert!(output.status.success(), "{path:?}: {}", String::from_utf8_lossy(&output.stderr));
    image::open(out).unwrap().into_rgba8()
}

/// The forest's one tile layer, whose one tile is the 16x16 texels at (1, 1).
fn pasted(map: &TileMap) -> RgbaImage {
    let sheet = image::open(corpus("maps/tiled-examples/forest/squirrel.png")).unwrap();
    let (tile, mut picture) = (sheet.crop_imm(1, 1, 16, 16), RgbaImage::new(640, 256));
    for (cell, _) in map.find_layer("platforms").unwrap().tiles().unwrap().tiles() {
        image::imageops::replace(&mut picture, &tile, (16 * cell.x).into(), (16 * cell.y).into());
    }
    picture
}

/// How many pixels differ by more than rounding, once their colours are multiplied by their alphas.
fn differences(ours: &RgbaImage, theirs: &RgbaImage) -> usize {
    let stride = 4 * ours.width() as usize;
    let rows =
        ours.chunks(stride).zip(theirs.chunks(stride)).filter(|(ours, theirs)| ours != theirs);
    let pairs = rows
        .flat_map(|(ours, theirs)| ours.as_chunks::<4>().0.iter().zip(theirs.as_chunks::<4>().0));
    let weighted = |[r, g, b, a]: [u8; 4]| {
        [r, g, b, 255].map(|channel| u16::from(channel) * u16::from(a) / 255)
    };
    let is_far = |(a, b): (u16, u16)| a.abs_diff(b) > 2;
    pairs
        .filter(|(a, b)| a != b && weighted(**a).into_iter().zip(weighted(**b)).any(is_far))
        .count()
}

#[test]
fn every_maps_tile_layers_match_tileds_picture() {
    let (renderer, mut wrong) = (&mut Renderer::headless(Backend::Auto).unwrap(), Vec::new());
    let paths = maps();
    assert!(paths.len() > 70, "found only {} maps", paths.len());
    for path in paths {
        let (mut map, mut hidden) = (load(&path), Vec::new());
        edit_layers(&mut map.layers, &mut |layer| {
            if matches!(layer.content, LayerContent::Objects(_) | LayerContent::Image(_)) {
                layer.visible = false;
                hidden.push(layer.name.clone());
            }
        });
        let name = path.strip_prefix(corpus("maps")).unwrap().display().to_string();
        let ours = draw(renderer, map.clone());
        let theirs = if name == FOREST { pasted(&map) } else { rasterize(&path, &hidden) };
        let allowed = if name == TURNED.0 { TURNED.1 } else { 0 };
        if ours.dimensions() != theirs.dimensions() {
            wrong.push(format!("{name} is {:?}, not {:?}", ours.dimensions(), theirs.dimensions()));
        } else if let count = differences(&ours, &theirs)
            && count > allowed
        {
            wrong.push(format!("{name} differs in {count} pixels"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn tmx_and_json_twins_draw_alike() {
    let (renderer, mut pairs, mut wrong) =
        (&mut Renderer::headless(Backend::Auto).unwrap(), 0, Vec::new());
    for json in maps().into_iter().filter(|path| path.extension() != Some("tmx".as_ref())) {
        let tmx = json.with_extension("tmx");
        if tmx.exists() {
            pairs += 1;
            if draw(renderer, load(&json)) != draw(renderer, load(&tmx)) {
                wrong.push(json);
            }
        }
    }
    assert!(pairs > 10 && wrong.is_empty(), "of {pairs} pairs, these differ: {wrong:#?}");
}
