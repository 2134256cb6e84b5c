//! Tile maps: their files, grids, drawing and collisions.

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod collision;
mod drawing;
mod formats;
mod grids;
mod objects;
mod saving;
mod seams;
mod viewer;

use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Assets, Backend, Renderer, View};
use support::texture;

/// The colour that each letter stands for in a picture.
const INKS: [(char, Color); 8] = [
    ('r', Color::RED),
    ('g', Color::GREEN),
    ('b', Color::BLUE),
    ('w', Color::WHITE),
    ('y', Color::YELLOW),
    ('m', Color::MAGENTA),
    ('c', Color::CYAN),
    ('.', Color::TRANSPARENT),
];

/// A texture from rows of letters, with spaces between the rows.
fn art(rows: &str) -> Texture {
    let rows: Vec<Vec<_>> = rows.split(' ').map(|row| row.chars().collect()).collect();
    let ink = |x, y| INKS.iter().find(|ink| ink.0 == rows[y as usize][x as usize]).unwrap().1;
    texture(rows[0].len() as u32, rows.len() as u32, ink).with_filter(TextureFilter::Nearest)
}

/// The reverse of [`art`].
fn sketch(image: &RgbaImage) -> String {
    let letter =
        |pixel: [u8; 4]| INKS.iter().find(|ink| ink.1 == pixel.into()).map_or('?', |ink| ink.0);
    let rows: Vec<String> =
        image.rows().map(|row| row.map(|pixel| letter(pixel.0)).collect()).collect();
    rows.join(" ")
}

/// A tree whose camera shows this many units from the origin, at a pixel each.
fn stage(width: u32, height: u32) -> Tree {
    Tree::with_view(View::new((width, height), 1.0))
}

fn drawn(tree: &Tree) -> String {
    thread_local!(static RENDERER: std::cell::RefCell<Renderer> = Renderer::headless(Backend::Auto).unwrap().into());
    sketch(
        &RENDERER
            .with_borrow_mut(|renderer| renderer.draw_to_image(tree, Color::TRANSPARENT))
            .unwrap(),
    )
}

fn drawn_whole(map: &TileMap) -> String {
    let size = map.grid.size().as_uvec2();
    let mut tree = stage(size.x, size.y);
    tree.add(tree.root(), map);
    drawn(&tree)
}

/// A folder that starts with `tiles.png`, whose three 2x2 tiles are `rg bw`, yellow and cyan.
struct Folder(tempfile::TempDir);

/// That image as a tileset.
const TILESET: &str = r#"<tileset firstgid="1" name="main" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;
const JSON_TILESET: &str =
    r#"{"firstgid": 1, "name": "main", "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}"#;

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with_image("tiles.png", "rgyycc bwyycc")
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn with_image(self, name: &str, rows: &str) -> Self {
        let folder = self.with(name, "");
        art(rows).image().save(folder.0.path().join(name)).unwrap();
        folder
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::default();
        assets.default_filter = TextureFilter::Nearest;
        assets.add_folder(&self.0);
        assets
    }

    fn load(self, map: impl AsRef<[u8]>) -> Result<TileMap> {
        self.with("level.map", map).assets().tile_map("level.map")
    }
}

/// A map of 2x2 cells of 2x2 pixels.
fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map width=\"2\" height=\"2\" tilewidth=\"2\" tileheight=\"2\" {attributes}>\n{TILESET}\n{body}\n</map>"
    )
}

fn json(keys: &str, layers: &str) -> String {
    format!(
        r#"{{"width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "type": "map", {keys}
        "tilesets": [{JSON_TILESET}], "layers": [{layers}]}}"#
    )
}

#[track_caller]
fn load(map: impl AsRef<[u8]>) -> TileMap {
    Folder::new().load(map).unwrap()
}

#[track_caller]
fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "\"{message}\" does not say \"{part}\"");
}
