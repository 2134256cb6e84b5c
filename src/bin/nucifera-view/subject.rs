//! What a file turns out to hold.

use crate::options::Options;
use nucifera::prelude::*;
use nucifera::{Assets, SpriteSheet};
use std::path::Path;

const PANGRAM: &str = "The quick brown fox jumps over the lazy dog 0123456789";
const SAMPLE_LENGTH: usize = 48;

pub enum Subject {
    Image(Texture),
    Sheet(SpriteSheet),
    Frame(SpriteFrame),
    Text(Font, String),
    Emitter(Box<ParticleEffect>),
    Map(Box<TileMap>),
    Scene(Prefab),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Image,
    Sheet,
    Font,
    Emitter,
    Map,
    Scene,
}

impl Subject {
    /// Files are often misnamed, so every kind is tried. The extension only decides whose error
    /// is worth reporting.
    pub fn open(assets: &mut Assets, options: &Options) -> Result<Self> {
        let path = &options.file;
        let content = assets.bytes(path)?;
        let likely = Kind::by_extension(path).unwrap_or_else(|| Kind::by_content(&content));
        let likely = if is_emitter(&content) { Kind::Emitter } else { likely };
        let likely = if is_map(&content) { Kind::Map } else { likely };
        let mut others =
            [Kind::Image, Kind::Sheet, Kind::Font, Kind::Emitter, Kind::Map, Kind::Scene]
                .into_iter()
                .filter(|&kind| kind != likely);
        let mut load = |kind: Kind| kind.load(assets, options, &content);
        let whole =
            load(likely).or_else(|error| others.find_map(|kind| load(kind).ok()).ok_or(error))?;
        let misfit = |flag, kind| {
            Err(Error::other(format!("{flag} needs {kind}, and \"{}\" is not one", path.display())))
        };
        match (whole, &options.frame, &options.text) {
            (whole, None, None) => Ok(whole),
            (Self::Sheet(sheet), Some(name), None) => sheet.frame(name).map(Self::Frame),
            (Self::Text(font, _), None, Some(text)) => Ok(Self::Text(font, text.clone())),
            (Self::Sheet(_), ..) | (_, None, _) => misfit("--text", "a font"),
            _ => misfit("--frame", "a sprite sheet"),
        }
    }
}

impl Kind {
    fn by_extension(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "png" | "jpg" | "jpeg" | "webp" | "tif" | "tiff" | "pvr" | "ccz" | "pkm" => {
                Some(Self::Image)
            }
            "tmx" | "tmj" | "tsx" | "tsj" => Some(Self::Map),
            "ron" => Some(Self::Scene),
            "plist" | "json" => Some(Self::Sheet),
            "fnt" | "ttf" | "otf" | "ttc" => Some(Self::Font),
            _ => None,
        }
    }

    fn by_content(content: &[u8]) -> Self {
        let head = &content[..content.len().min(512)];
        if mentions(head, "Scene(") {
            Self::Scene
        } else if ["plist", "\"frames\"", "\"meta\""].iter().any(|word| mentions(head, word)) {
            Self::Sheet
        } else if ["BMF", "face="].iter().any(|word| mentions(head, word)) {
            Self::Font
        } else {
            Self::Image
        }
    }

    fn load(self, assets: &mut Assets, options: &Options, content: &[u8]) -> Result<Subject> {
        // Zooming into art should show its texels, but distance fields and particles need blending.
        assets.default_filter = if matches!(self, Self::Font | Self::Emitter | Self::Scene) {
            TextureFilter::Linear
        } else {
            TextureFilter::Nearest
        };
        Ok(match self {
            Self::Image => Subject::Image(assets.texture(&options.file)?),
            Self::Sheet => Subject::Sheet(load_sheet(assets, options, content)?),
            Self::Scene => Subject::Scene(assets.prefab(&options.file)?),
            Self::Map => Subject::Map(assets.tile_map(&options.file)?.into()),
            Self::Emitter => Subject::Emitter(assets.particles(&options.file)?.into()),
            Self::Font => {
                let font = assets.font(&options.file)?;
                let text = sample(&font);
                Subject::Text(font, text)
            }
        })
    }
}

fn mentions(content: &[u8], word: &str) -> bool {
    content.windows(word.len()).any(|part| part == word.as_bytes())
}

fn is_map(content: &[u8]) -> bool {
    match content.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'<') => mentions(&content[..content.len().min(512)], "<map"),
        Some(b'{') => mentions(content, "\"tilewidth\"") || mentions(content, "\"tilelayer\""),
        _ => false,
    }
}

fn is_emitter(content: &[u8]) -> bool {
    mentions(&content[..content.len().min(512)], "plist") && mentions(content, "maxParticles")
}

fn is_animation_plist(content: &[u8]) -> bool {
    mentions(content, "plist") && mentions(content, "animations")
}

/// An animation plist of format 1 names no sheets. Unless some are given, those beside it serve.
fn load_sheet(assets: &mut Assets, options: &Options, content: &[u8]) -> Result<SpriteSheet> {
    let given = options.sheets.iter().map(|path| assets.sheet(path));
    let mut sheets = given.collect::<Result<Vec<_>>>()?;
    if sheets.is_empty() {
        let alone = assets.sheet(&options.file);
        if alone.is_ok() || !is_animation_plist(content) || mentions(content, "spritesheets") {
            return alone;
        }
        let beside = options.file.parent().into_iter().flat_map(std::fs::read_dir).flatten();
        let mut paths: Vec<_> = beside.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            Kind::by_extension(path) == Some(Kind::Sheet)
                && assets.bytes(path).is_ok_and(|content| !is_animation_plist(&content))
        });
        paths.sort();
        sheets.extend(paths.iter().filter_map(|path| assets.sheet(path).ok()));
        if sheets.is_empty() {
            return alone;
        }
    }
    assets.animations(&options.file, &sheets.iter().collect::<Vec<_>>())
}

/// Only characters that the font has, so that no other font fills in.
fn sample(font: &Font) -> String {
    let has_all = |text: &String| text.chars().all(|letter| letter == ' ' || font.has(letter));
    [PANGRAM.into(), PANGRAM.to_uppercase()]
        .into_iter()
        .find(has_all)
        .unwrap_or_else(|| visible_characters(font).take(SAMPLE_LENGTH).collect())
}

pub fn visible_characters(font: &Font) -> impl Iterator<Item = char> {
    font.characters().into_iter().filter(|letter| !letter.is_control() && !letter.is_whitespace())
}

/// A frame's untrimmed size.
pub fn texels(frame: &SpriteFrame) -> Vec2 {
    (frame.size() * frame.texture().density()).round()
}
