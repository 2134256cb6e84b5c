//! cocos2d's animation files, formats 1 and 2.

use super::contents::{Clip, DEFAULT_SECONDS, SheetBuilder, Step};
use super::named::natural_order;
use super::{Loops, SpriteSheet, within};
use crate::assets::file::{Asset, AssetFile};
use crate::assets::property_list::{self, Fields, as_text, required};
use crate::error::Cause;
use plist::{Dictionary, Value};
use std::path::PathBuf;
use std::sync::{Arc, Weak};

/// Animations whose frames are still only names.
pub(super) struct AnimationFile {
    path: PathBuf,
    sheets: Vec<SpriteSheet>,
    root: Dictionary,
}

impl Asset for Arc<AnimationFile> {
    type Weak = Weak<AnimationFile>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        Ok(Arc::new(AnimationFile::new(file, property_list::read(file)?)?))
    }

    fn downgrade(&self) -> Self::Weak {
        Arc::downgrade(self)
    }

    fn upgrade(weak: &Self::Weak) -> Option<Self> {
        weak.upgrade()
    }
}

impl AnimationFile {
    pub fn new(file: &AssetFile, root: Dictionary) -> Result<Self, Cause> {
        let mut sheets = Vec::new();
        if let Some(properties) = Fields(&root).dictionary("properties")? {
            let format = properties.number("format")?;
            if let Some(format) = format.filter(|known| !(1.0..=2.0).contains(known)) {
                return Err(format!("its format is {format}, but only 1 and 2 are known").into());
            }
            for name in properties.strings("spritesheets")?.unwrap_or_default() {
                sheets.push(file.load(name)?);
            }
        }
        Ok(Self { path: file.path().to_owned(), sheets, root })
    }

    /// Finds the frames in the sheets that the file names, and then in `others`.
    pub fn resolve(&self, others: &[&SpriteSheet]) -> Result<SpriteSheet, String> {
        let listed = required("animations", |key| Fields(&self.root).dictionary(key))?;
        if self.sheets.is_empty() && others.is_empty() && !listed.0.is_empty() {
            return Err("it names no sheets, so they must be given to `Assets::animations`".into());
        }
        let mut sheet = SheetBuilder::default();
        for other in self.sheets.iter().chain(others.iter().copied()) {
            sheet.add_frames_of(other)?;
        }
        let mut listed: Vec<_> = listed.0.iter().collect();
        listed.sort_by(|a, b| natural_order(a.0, b.0));
        for (name, animation) in listed {
            let clip =
                read_clip(animation, &sheet).map_err(|why| within("animation", name, why))?;
            sheet.add_animation(name.clone(), clip)?;
        }
        Ok(sheet.finish(Some(&self.path)))
    }
}

fn read_clip(animation: &Value, sheet: &SheetBuilder) -> Result<Clip, String> {
    let animation = Fields::of(animation)?;
    let unit = animation.number("delayPerUnit")?.or(animation.number("delay")?);
    let steps =
        required("frames", |key| animation.array(key))?.iter().enumerate().map(|(at, step)| {
            read_step(step, unit.unwrap_or(DEFAULT_SECONDS), sheet)
                .map_err(|cause| format!("item {} of \"frames\": {cause}", at + 1))
        });
    Ok(Clip {
        steps: steps.collect::<Result<_, _>>()?,
        // cocos2d keeps the count unsigned, so -1 is as good as for ever.
        loops: match animation.number("loops")?.unwrap_or(1.0) {
            times @ 0.0..2e9 => Loops::Times((times as u32).max(1)),
            _ => Loops::Forever,
        },
        is_ping_pong: false,
        restores: animation.flag("restoreOriginalFrame")?.unwrap_or(false),
    })
}

/// In format 1 a step is only the frame's name.
fn read_step(step: &Value, unit: f32, sheet: &SheetBuilder) -> Result<Step, String> {
    let find = |name| sheet.contents.frames.find("frame", name);
    if let Some(name) = step.as_string() {
        return Ok(Step { frame: find(name)?, seconds: unit, cues: Arc::default() });
    }
    let step = Fields::of(step)?;
    let notes = step.dictionary("notification")?.into_iter().flat_map(|notes| notes.0);
    let mut cues: Vec<_> = notes.map(|(key, value)| cue_for(key, value)).collect();
    cues.sort();
    Ok(Step {
        frame: find(required("spriteframe", |key| step.string(key))?)?,
        seconds: unit * step.number("delayUnits")?.unwrap_or(1.0),
        cues: cues.into(),
    })
}

fn cue_for(key: &str, value: &Value) -> String {
    match as_text(value).filter(|_| value.as_boolean() != Some(true)) {
        Some(value) => format!("{key}={value}"),
        None => key.to_owned(),
    }
}
