//! The one model that every format is read into.

use super::frame::{Cut, SpriteFrame};
use super::named::Named;
use super::packed::Packed;
use super::slice::SliceKeys;
use super::{Loops, SpriteSheet, within};
use crate::assets::Texture;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_PAGES: usize = 1024;
const MAX_FRAMES: usize = 1 << 18;
/// Over all the animations of a sheet.
const MAX_STEPS: usize = 1 << 20;

/// How long a frame is shown where its file does not say.
pub(super) const DEFAULT_SECONDS: f32 = 0.1;

/// All of a sheet but its textures, so that the cache can keep it without keeping them.
#[derive(Default)]
pub(super) struct Contents {
    pub path: Option<PathBuf>,
    pub frames: Named<Entry>,
    pub animations: Named<Clip>,
    pub slices: Named<Arc<SliceKeys>>,
}

#[derive(Clone)]
pub(super) struct Entry {
    page: usize,
    region: [u16; 4],
    cut: Option<Arc<Cut>>,
    pub seconds: Option<f32>,
}

#[derive(Default)]
pub(super) struct Clip {
    pub steps: Vec<Step>,
    pub loops: Loops,
    pub is_ping_pong: bool,
    pub restores: bool,
}

pub(super) struct Step {
    pub frame: usize,
    pub seconds: f32,
    pub cues: Arc<[String]>,
}

impl Entry {
    pub fn frame(&self, pages: &[Texture]) -> SpriteFrame {
        SpriteFrame {
            texture: pages[self.page].clone(),
            region: self.region,
            cut: self.cut.clone(),
        }
    }
}

impl Contents {
    /// A frame for as long as the file gives it, with no cue.
    pub fn step(&self, frame: usize) -> Step {
        let seconds = self.frames.items()[frame].1.seconds.unwrap_or(DEFAULT_SECONDS);
        Step { frame, seconds, cues: Arc::default() }
    }
}

/// A sheet that is being read.
#[derive(Default)]
pub(super) struct SheetBuilder {
    pub contents: Contents,
    pages: Vec<Texture>,
    steps: usize,
}

fn check_count(what: &str, count: usize, limit: usize) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("a sheet may have at most {limit} {what}")) }
}

pub(super) fn check_frame_count(count: usize) -> Result<(), String> {
    check_count("frames", count, MAX_FRAMES)
}

impl SheetBuilder {
    /// Adds an image, and the frames that lie in it with their names and times.
    pub fn add_page(
        &mut self,
        texture: Texture,
        frames: impl IntoIterator<Item = (String, Packed, Option<f32>)>,
    ) -> Result<(), String> {
        let page = self.pages.len();
        check_count("images", page + 1, MAX_PAGES)?;
        for (name, packed, seconds) in frames {
            let SpriteFrame { region, cut, .. } =
                packed.frame_in(&texture).map_err(|cause| within("frame", &name, cause))?;
            let index = self.contents.frames.push(name, Entry { page, region, cut, seconds });
            check_frame_count(index + 1)?;
        }
        self.pages.push(texture);
        Ok(())
    }

    /// Adds the images and frames of another sheet.
    pub fn add_frames_of(&mut self, sheet: &SpriteSheet) -> Result<(), String> {
        let (first, frames) = (self.pages.len(), &mut self.contents.frames);
        check_count("images", first + sheet.pages.len(), MAX_PAGES)?;
        check_frame_count(frames.items().len() + sheet.len())?;
        self.pages.extend_from_slice(&sheet.pages);
        frames.extend(&sheet.contents.frames, |entry| Entry {
            page: first + entry.page,
            ..entry.clone()
        });
        Ok(())
    }

    pub fn add_animation(&mut self, name: String, clip: Clip) -> Result<(), String> {
        self.steps += clip.steps.len();
        check_count("frames in all its animations", self.steps, MAX_STEPS)?;
        let mut times = clip.steps.iter().map(|step| step.seconds);
        if let Some(time) = times.find(|time| !(0.0..f32::INFINITY).contains(time)) {
            return Err(within("animation", &name, format!("a frame cannot last {time} seconds")));
        }
        self.contents.animations.push(name, clip);
        Ok(())
    }

    pub fn finish(mut self, path: Option<&Path>) -> SpriteSheet {
        self.contents.path = path.map(Path::to_owned);
        SpriteSheet { pages: self.pages.into(), contents: Arc::new(self.contents) }
    }
}
