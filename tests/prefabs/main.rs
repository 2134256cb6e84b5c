//! Prefabs and scene files.

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod format;
mod instances;
mod random_trees;
#[cfg(feature = "reload")]
mod reloading;
mod saving;
mod viewer;

use nucifera::Assets;
use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Door {
    locked: bool,
    key: Option<Loot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Loot {
    Nothing,
    Gold(u32),
    Sword { name: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Spinner {
    speed: f32,
}

impl Behaviour for Spinner {
    fn start(&mut self, cx: &mut Ctx<Self>) {
        let node = cx.this();
        cx.on_update(node, move |this, cx, dt| cx.tree[node].rotation += this.speed * dt);
    }
}

const SHEET: &str = r#"{"frames": {
    "plain": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}},
    "turned": {"frame": {"x": 8, "y": 0, "w": 10, "h": 6}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 10, "h": 6}, "sourceSize": {"w": 14, "h": 9},
        "pivot": {"x": 0.25, "y": 1}},
    "wedge": {"frame": {"x": 16, "y": 16, "w": 12, "h": 12},
        "vertices": [[0, 0], [12, 0], [0, 12]], "verticesUV": [[16, 16], [28, 16], [16, 28]],
        "triangles": [[0, 1, 2]]}
}, "meta": {"image": "sheet.png"}}"#;

const FONT: &str = "info size=8\ncommon lineHeight=8 base=8 pages=1\npage id=0 file=\"sheet.png\"\n\
    char id=97 x=0 y=0 width=6 height=8 xoffset=0 yoffset=0 xadvance=7 page=0\n";

/// A temporary folder with an image, a sheet and a font in it.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("art/sheet.json", SHEET);
        project.write("art/font.fnt", FONT);
        project.draw("art/sheet.png", 32);
        project.draw("art/wall.png", 16);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn draw(&self, name: &str, side: u32) {
        let texel =
            |x: u32, y: u32| [x * 37 + y, y * 59, x * y + 90, 255].map(|it| it as u8).into();
        RgbaImage::from_fn(side, side, texel).save(self.path(name)).unwrap();
    }

    /// Writes a scene file around this node.
    fn scene(&self, name: &str, root: &str) {
        self.write(name, format!("Scene(version: 1, root: {root})"));
    }

    fn prepare(&self, assets: &mut Assets) {
        assets.add_folder(&self.0);
        assets.register_data::<Door>("Door");
        assets.register_data::<Loot>("Loot");
        assets.register_behaviour::<Spinner>("Spinner");
    }

    fn assets(&self) -> Assets {
        let mut assets = Assets::default();
        self.prepare(&mut assets);
        assets
    }

    fn game(&self) -> Harness {
        let mut game = App::new("").size(160, 120).harness(|_| Ok(())).unwrap();
        game.with(|_: &mut (), cx| self.prepare(&mut cx.assets));
        game
    }
}

/// A new tree with one instance in it.
fn placed(prefab: &Prefab) -> (Tree, Id) {
    let mut tree = Tree::new();
    let top = tree.add(tree.root(), prefab);
    (tree, top)
}

fn text_of(tree: &Tree, top: Id, assets: &Assets) -> String {
    Prefab::capture(tree, top, assets).unwrap().to_ron().unwrap()
}

#[track_caller]
fn at(tree: &Tree, top: Id, path: &str) -> Id {
    tree.find_path(top, path).unwrap_or_else(|| panic!("there is no \"{path}\""))
}

fn child_names(tree: &Tree, parent: Id) -> Vec<&str> {
    tree.children(parent).into_iter().map(|child| tree.name(child).unwrap_or("?")).collect()
}

#[track_caller]
fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string();
    assert!(message.contains(part), "\"{message}\" does not say \"{part}\"");
}
