//! What Aseprite adds to TexturePacker's JSON: tags, slices and the user data of cels.

use super::contents::{Clip, SheetBuilder, Step};
use super::packed::check_points;
use super::slice::{SliceKey, SliceKeys};
use super::texture_packer::{Area, Numeral, Point};
use super::{Loops, within};
use crate::geometry::Rect;
use glam::Vec2;
use serde::Deserialize;
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub(super) struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<Direction>,
    repeat: Option<Numeral>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
pub(super) struct Layer {
    cels: Option<Vec<Cel>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a cel")]
struct Cel {
    frame: usize,
    data: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub(super) struct SliceJson {
    name: String,
    data: Option<String>,
    keys: Vec<KeyJson>,
}

#[derive(Deserialize)]
#[serde(expecting = "a key of a slice")]
struct KeyJson {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Point>,
}

pub(super) fn add_tags(
    sheet: &mut SheetBuilder,
    tags: Vec<Tag>,
    layers: Vec<Layer>,
) -> Result<(), String> {
    let mut cues: HashMap<usize, Vec<String>> = HashMap::new();
    for cel in layers.into_iter().filter_map(|layer| layer.cels).flatten() {
        cues.entry(cel.frame).or_default().extend(cel.data.filter(|data| !data.is_empty()));
    }
    let cues: HashMap<_, Arc<[_]>> = cues.into_iter().map(|(at, cues)| (at, cues.into())).collect();
    let count = sheet.contents.frames.items().len();
    for Tag { name, from, to, direction, repeat } in tags {
        if from > to || to >= count {
            let cause = format!("it runs from frame {from} to {to}, but there are {count} frames");
            return Err(within("tag", &name, cause));
        }
        let step = |frame| Step {
            cues: cues.get(&frame).cloned().unwrap_or_default(),
            ..sheet.contents.step(frame)
        };
        let mut steps: Vec<_> = (from..=to).map(step).collect();
        if matches!(direction, Some(Direction::Reverse | Direction::PingpongReverse)) {
            steps.reverse();
        }
        let passes = repeat.map(|times| times.0 as u32).filter(|&times| times > 0);
        // Aseprite counts the way there and the way back as a pass each.
        let is_ping_pong = passes != Some(1)
            && matches!(direction, Some(Direction::Pingpong | Direction::PingpongReverse));
        let loops = Loops::Times(passes.unwrap_or(1).div_ceil(if is_ping_pong { 2 } else { 1 }));
        sheet.add_animation(name, Clip { steps, loops, is_ping_pong, restores: false })?;
    }
    Ok(())
}

pub(super) fn add_slices(sheet: &mut SheetBuilder, slices: Vec<SliceJson>) -> Result<(), String> {
    let count = sheet.contents.frames.items().len();
    for SliceJson { name, data, keys } in slices {
        // An export of only some frames still lists the keys of the others.
        let keys = keys.into_iter().filter(|key| key.frame < count).map(KeyJson::checked);
        let mut keys: Vec<_> =
            keys.collect::<Result<_, _>>().map_err(|cause| within("slice", &name, cause))?;
        keys.sort_by_key(|key| key.frame);
        if !keys.is_empty() {
            sheet.contents.slices.push(name, Arc::new(SliceKeys { data, keys }));
        }
    }
    Ok(())
}

impl KeyJson {
    fn checked(self) -> Result<SliceKey, String> {
        let (bounds, center) = (Rect::from(self.bounds), self.center.map(Rect::from));
        let pivot = self.pivot.map(Vec2::from);
        check_points(center.into_iter().chain([bounds]).flat_map(Rect::corners).chain(pivot))?;
        Ok(SliceKey { frame: self.frame, bounds, center, pivot })
    }
}
