//! Textures by file, and frames by sheet and name.

use super::{Loader, Namer, Storable, TextOr, is_default};
use crate::assets::{Cut, SpriteFrame, SpriteSheet, Texture, TextureFilter};
use crate::error::Cause;
use crate::geometry::{Color, Rect};
use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

pub(crate) type WrittenTexture = TextOr<Picture>;
pub(crate) type WrittenFrame = TextOr<Picture>;

/// Lengths are points, so they hold for every variant of an image.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Picture {
    #[serde(skip_serializing_if = "is_default")]
    image: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    sheet: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    /// Left, top, width and height.
    #[serde(skip_serializing_if = "is_default")]
    region: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    pivot: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    center_slice: Option<Rect>,
    #[serde(skip_serializing_if = "is_default")]
    filter: Option<TextureFilter>,
    #[serde(skip_serializing_if = "is_default")]
    density: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    color_key: Option<Color>,
}

struct SheetFrame {
    sheet: Arc<Path>,
    name: String,
    density: f32,
    cut: Option<Arc<Cut>>,
}

/// What the sheets that lie in each texture call each of its regions.
#[derive(Default)]
pub(super) struct FrameIndex(FxHashMap<Texture, FxHashMap<[u16; 4], Vec<SheetFrame>>>);

impl FrameIndex {
    fn find(&mut self, frame: &SpriteFrame) -> Option<&SheetFrame> {
        let regions = self.0.entry(frame.texture.clone()).or_insert_with_key(|texture| {
            let mut regions = FxHashMap::<_, Vec<_>>::default();
            for page in texture.store().sheet_pages() {
                for (name, SpriteFrame { region, cut, .. }) in page.frames(texture) {
                    let (sheet, density) = (page.sheet.clone(), page.density);
                    regions.entry(region).or_default().push(SheetFrame {
                        sheet,
                        name,
                        density,
                        cut,
                    });
                }
            }
            regions
        });
        let same_region = regions.get(&frame.region)?;
        let is_itself = |known: &&SheetFrame| {
            known.cut.as_ref().map(Arc::as_ptr) == frame.cut.as_ref().map(Arc::as_ptr)
        };
        let is_packed_alike = |known: &&SheetFrame| {
            let candidate = SpriteFrame { cut: known.cut.clone(), ..frame.clone() };
            packing(&candidate) == packing(frame)
                && (frame.pivot().is_some() || candidate.pivot().is_none())
                && (frame.center_slice().is_some() || candidate.center_slice().is_none())
        };
        let equal = || same_region.iter().find(|known| known.cut == frame.cut);
        let alike = || same_region.iter().find(is_packed_alike);
        same_region.iter().find(is_itself).or_else(equal).or_else(alike)
    }
}

/// The part of a frame's cut that only a sheet can give it.
fn packing(frame: &SpriteFrame) -> Option<Cut> {
    let cut = Cut { pivot: None, center_slice: None, ..frame.cut.as_deref()?.clone() };
    (cut != Cut::whole(frame.texture_rect().size())).then_some(cut)
}

impl Picture {
    fn sampling(texture: &Texture, usual_density: f32, namer: &Namer) -> Self {
        Self {
            filter: Some(texture.filter()).filter(|&filter| filter != namer.default_filter),
            density: Some(texture.density()).filter(|&density| density != usual_density),
            ..Self::default()
        }
    }

    fn of_texture(texture: &Texture, namer: &Namer) -> Result<Self, Cause> {
        let file = texture.store().file.as_ref();
        let file = file.ok_or("its texture was not loaded through `Assets`, so it has no name")?;
        Ok(Self {
            image: Some(namer.name(&file.name)),
            color_key: file.color_key,
            ..Self::sampling(texture, file.density, namer)
        })
    }

    fn shortened(mut self) -> TextOr<Self> {
        match self.image.take() {
            Some(image) if is_default(&self) => TextOr::Text(image),
            image => TextOr::Full(Self { image, ..self }),
        }
    }
}

impl Storable for Texture {
    type Written = WrittenTexture;

    fn write(&self, namer: &Namer) -> Result<WrittenTexture, Cause> {
        Ok(Picture::of_texture(self, namer)?.shortened())
    }

    fn read(written: WrittenTexture, loader: &Loader) -> Result<Self, Cause> {
        let frame = SpriteFrame::read(written, loader)?;
        let is_whole = frame == SpriteFrame::from(&frame.texture);
        Ok(is_whole.then_some(frame.texture).ok_or("expected a whole image, not a frame of one")?)
    }
}

impl Storable for SpriteFrame {
    type Written = WrittenFrame;

    fn write(&self, namer: &Namer) -> Result<WrittenFrame, Cause> {
        let Self { texture, region, cut: _ } = self;
        let (picture, cut) = match namer.frames.borrow_mut().find(self) {
            Some(SheetFrame { sheet, name, density, cut }) => {
                let (sheet, name) = (Some(namer.name(sheet)), Some(name.clone()));
                (
                    Picture { sheet, name, ..Picture::sampling(texture, *density, namer) },
                    cut.clone(),
                )
            }
            None if packing(self).is_some() => {
                return Err("its frame is no longer in any sheet that has a name".into());
            }
            None => {
                let [left, top, right, bottom] = *region;
                let region = (*region != Self::from(texture).region).then(|| {
                    [left, top, right - left, bottom - top]
                        .map(|it| f32::from(it) / texture.density())
                });
                (Picture { region, ..Picture::of_texture(texture, namer)? }, None)
            }
        };
        let named = Self { cut, ..self.clone() };
        let pivot = self.pivot().filter(|&pivot| Some(pivot) != named.pivot());
        let center_slice = self.center_slice().filter(|&it| Some(it) != named.center_slice());
        Ok(Picture { pivot, center_slice, ..picture }.shortened())
    }

    fn read(written: WrittenFrame, loader: &Loader) -> Result<Self, Cause> {
        let Picture { image, sheet, name, region, pivot, center_slice, filter, density, color_key } =
            match written {
                TextOr::Text(image) => Picture { image: Some(image), ..Picture::default() },
                TextOr::Full(picture) => picture,
            };
        let mut frame: Self = match (image, sheet, name, region) {
            (Some(image), None, None, _) => loader.load::<Texture>(&image)?.into(),
            (None, Some(sheet), Some(name), None) => {
                loader.load::<SpriteSheet>(&sheet)?.frame(&name)?
            }
            _ => return Err("expected `image` and perhaps `region`, or `sheet` and `name`".into()),
        };
        if let Some(key) = color_key {
            let texture = &frame.texture;
            let name = format!("{:p} without {key:?}", texture.store());
            frame.texture = loader.once(&name, || Ok(texture.without_color(key)))?;
        }
        let density = density.unwrap_or(frame.texture.density());
        if !(density.is_normal() && density > 0.0) {
            return Err(format!("a density must be positive, not {density}").into());
        }
        let filter = filter.unwrap_or(loader.file.default_filter());
        frame.texture = frame.texture.with_filter(filter).with_density(density);
        if let Some(region) = region {
            frame = cut_out(frame.texture, region)?;
        }
        frame = pivot.into_iter().fold(frame, Self::with_pivot);
        Ok(center_slice.into_iter().fold(frame, Self::with_center_slice))
    }
}

fn cut_out(texture: Texture, [x, y, width, height]: [f32; 4]) -> Result<SpriteFrame, String> {
    let [min, max] =
        [vec2(x, y), vec2(x + width, y + height)].map(|at| (at * texture.density()).round());
    if !(min.cmpge(Vec2::ZERO) & min.cmplt(max) & max.cmple(texture.dimensions().as_vec2())).all() {
        let Vec2 { x: across, y: down } = texture.size();
        return Err(format!(
            "the {width}x{height} region at ({x}, {y}) is empty or lies outside the \
             {across}x{down} image"
        ));
    }
    let (min, size) = (min.as_uvec2(), (max - min).as_uvec2());
    Ok(SpriteFrame::new(texture, min.x, min.y, size.x, size.y))
}
