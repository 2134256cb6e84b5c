//! Two small pictures, packed with no padding on magenta, and described in each format.

use nucifera::image::{Rgba, RgbaImage, imageops};
use nucifera::prelude::*;
use nucifera::{Assets, Renderer, View};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Each picture is 12x10, and clear outside the 6x4 texels at (1, 2) from its top-left.
pub const UNTRIMMED: Vec2 = vec2(12.0, 10.0);

/// Every kept texel differs, and one is clear.
pub fn original(blue: u8) -> RgbaImage {
    RgbaImage::from_fn(12, 10, |x, y| {
        let is_kept = (1..7).contains(&x) && (2..6).contains(&y) && (x, y) != (2, 3);
        Rgba(if is_kept { [x as u8 * 20, y as u8 * 40, blue, 255] } else { [0; 4] })
    })
}

pub const UPRIGHT: u8 = 0;
pub const TURNED: u8 = 100;

/// `upright` lies at (1, 1) and `turned` beside it at (7, 1).
pub fn packed() -> RgbaImage {
    let kept = |blue| imageops::crop_imm(&original(blue), 1, 2, 6, 4).to_image();
    let mut image = RgbaImage::from_pixel(16, 8, Rgba([255, 0, 255, 255]));
    imageops::replace(&mut image, &kept(UPRIGHT), 1, 1);
    imageops::replace(&mut image, &imageops::rotate90(&kept(TURNED)), 7, 1);
    image
}

pub fn json_frame(is_rotated: bool) -> Value {
    json!({
        "frame": { "x": if is_rotated { 7 } else { 1 }, "y": 1, "w": 6, "h": 4 },
        "rotated": is_rotated,
        "spriteSourceSize": { "x": 1, "y": 2, "w": 6, "h": 4 },
        "sourceSize": { "w": 12, "h": 10 },
    })
}

pub fn json_hash() -> Value {
    json!({
        "frames": { "upright": json_frame(false), "turned": json_frame(true) },
        "meta": { "image": "sheet.png" },
    })
}

pub fn plist_frame(format: u8, is_rotated: bool) -> Value {
    let rect = if is_rotated { "{{7,1},{6,4}}" } else { "{{1,1},{6,4}}" };
    match format {
        0 => json!({
            "x": 1, "y": 1, "width": 6, "height": 4, "offsetX": -2.0, "offsetY": 1.0,
            "originalWidth": 12, "originalHeight": -10,
        }),
        1 => json!({ "frame": rect, "offset": "{-2, 1}", "sourceSize": "{12, 10}" }),
        2 => json!({
            "frame": rect, "offset": "{-2,1}", "sourceSize": "{12,10}", "rotated": is_rotated,
            "sourceColorRect": "{{1,2},{6,4}}",
        }),
        _ => json!({
            "textureRect": rect, "textureRotated": is_rotated, "spriteSize": "{6,4}",
            "spriteOffset": "{-2,1}", "spriteSourceSize": "{12,10}", "aliases": [],
        }),
    }
}

pub fn plist_sheet(format: u8) -> Value {
    let mut frames = json!({ "upright": plist_frame(format, false) });
    if format >= 2 {
        frames["turned"] = plist_frame(format, true);
    }
    json!({ "frames": frames, "metadata": { "format": format, "textureFileName": "sheet.png" } })
}

/// `base` with more keys, or other values for its own.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn to_plist(value: &Value) -> plist::Value {
    match value {
        Value::Object(keys) => plist::Value::Dictionary(
            keys.iter().map(|(key, value)| (key.clone(), to_plist(value))).collect(),
        ),
        Value::Array(items) => plist::Value::Array(items.iter().map(to_plist).collect()),
        Value::Number(real) if real.is_f64() => real.as_f64().unwrap().into(),
        Value::Number(whole) => whole.as_i64().unwrap().into(),
        Value::Bool(flag) => (*flag).into(),
        text => text.as_str().unwrap().into(),
    }
}

pub fn xml(value: &Value) -> String {
    let mut bytes = Vec::new();
    to_plist(value).to_writer_xml(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub fn binary(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    to_plist(value).to_writer_binary(&mut bytes).unwrap();
    bytes
}

/// A folder that starts with `sheet.png`.
pub struct Folder {
    folder: TempDir,
    pub assets: Assets,
}

impl Folder {
    pub fn new() -> Self {
        let mut made = Self { folder: TempDir::new().unwrap(), assets: Assets::default() };
        made.assets.add_folder(made.folder.path());
        made.save("sheet.png", &packed());
        made
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn save(&self, name: &str, image: &RgbaImage) {
        image.save(self.path(name)).unwrap();
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn load(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<SpriteSheet> {
        self.write(name, bytes);
        self.assets.sheet(name)
    }
}

pub fn load_json(sheet: &Value) -> Result<SpriteSheet> {
    Folder::new().load("sheet.json", sheet.to_string())
}

pub fn load_plist(sheet: &Value) -> Result<SpriteSheet> {
    Folder::new().load("sheet.plist", xml(sheet))
}

pub fn plain(blue: u8) -> SpriteFrame {
    Texture::from_image(original(blue)).unwrap().into()
}

/// A node in the middle of a 64x64 view.
pub fn tree_with<B: Build>(node: B) -> (Tree, Id<B::Kind>) {
    let mut tree = Tree::with_view(View::new((64, 64), 1.0));
    let id = tree.add(tree.root(), node.at(32.0, 32.0));
    (tree, id)
}

pub fn drawn(renderer: &mut Renderer, node: impl Build) -> RgbaImage {
    renderer.draw_to_image(&tree_with(node).0, Color::TRANSPARENT).unwrap()
}

/// Which texels of a sprite's content rectangle are hit as opaque.
pub fn opaque_texels(sprite: Sprite) -> Vec<bool> {
    let (tree, id) = tree_with(sprite.hit_area(HitArea::OpaquePixels));
    let size = tree[id].content_size.as_uvec2();
    let middles = (0..size.x * size.y).map(|at| vec2((at % size.x) as f32, (at / size.x) as f32));
    middles.map(|at| tree.hits(id, tree.convert_to_world_space(id, at + 0.5))).collect()
}

#[track_caller]
pub fn assert_says<T: std::fmt::Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.expect_err("it should have failed").to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}
