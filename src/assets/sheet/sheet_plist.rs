//! cocos2d's sheets, formats 0 to 3.

use super::contents::{SheetBuilder, check_frame_count};
use super::load::image_of;
use super::named::natural_order;
use super::packed::{Packed, Polygon};
use super::{SpriteSheet, within};
use crate::assets::Texture;
use crate::assets::file::AssetFile;
use crate::assets::picture::unpremultiply;
use crate::assets::property_list::{Fields, required};
use crate::error::Cause;
use glam::{Vec2, vec2};
use plist::{Dictionary, Value};

pub(super) fn read(file: &AssetFile, root: Fields) -> Result<SpriteSheet, Cause> {
    let nothing = Dictionary::new();
    let metadata = root.dictionary("metadata")?.unwrap_or(Fields(&nothing));
    if let Some(format) = metadata.number("format")?.filter(|known| !(0.0..=3.0).contains(known)) {
        return Err(format!("its format is {format}, but only 0 to 3 are known").into());
    }
    let listed =
        root.dictionary("frames")?.ok_or("it has neither \"frames\" nor \"animations\"")?;
    check_frame_count(listed.0.len())?;
    let mut listed: Vec<_> = listed.0.iter().collect();
    listed.sort_by(|a, b| natural_order(a.0, b.0));
    let (mut frames, mut aliases) = (Vec::new(), Vec::new());
    for (index, (name, frame)) in listed.into_iter().enumerate() {
        let (packed, names) = read_frame(frame).map_err(|cause| within("frame", name, cause))?;
        frames.push((name.clone(), packed, None));
        aliases.extend(names.into_iter().map(|alias| (alias, index)));
    }
    let mut sheet = SheetBuilder::default();
    sheet.add_page(read_texture(file, metadata)?, frames)?;
    for (alias, index) in aliases {
        sheet.contents.frames.add_name(alias, index);
    }
    Ok(sheet.finish(Some(file.path())))
}

fn read_texture(file: &AssetFile, metadata: Fields) -> Result<Texture, Cause> {
    let mut name = metadata.string("textureFileName")?.map(str::to_owned);
    // Zwoptex keeps the name here, in two halves.
    if let Ok(Some(target)) = metadata.dictionary("target")
        && let (None, Some(stem)) = (&name, target.string("textureFileName")?)
    {
        name = Some(format!("{stem}{}", target.string("textureFileExtension")?.unwrap_or(".png")));
    }
    let texture = image_of(file, name.as_deref())?;
    // A PVR file says for itself whether it is premultiplied.
    let is_pvr = name.is_some_and(|name| name.to_lowercase().contains(".pvr"));
    if metadata.flag("premultiplyAlpha")? != Some(true) || is_pvr {
        return Ok(texture);
    }
    let mut image = image::RgbaImage::clone(&texture.image());
    unpremultiply(&mut image);
    Ok(Texture::from_image(image)?.with_filter(texture.filter()).with_density(texture.density()))
}

/// The keys tell the format better than the metadata, which old sheets lack.
fn read_frame(frame: &Value) -> Result<(Packed, Vec<&str>), String> {
    let frame = Fields::of(frame)?;
    let packed = if frame.has("textureRect") {
        format_3(frame)?
    } else if frame.has("x") {
        format_0(frame)?
    } else {
        format_1_or_2(frame)?
    };
    let aliases = frame.strings("aliases")?.unwrap_or_default();
    Ok((Packed { pivot: frame.pair("anchor")?, ..packed }, aliases))
}

fn format_0(frame: Fields) -> Result<Packed, String> {
    let needed = |key| required(key, |key| frame.number(key));
    let or_zero = |key| frame.number(key).map(Option::unwrap_or_default);
    // Some old tools wrote the height with a minus sign.
    let untrimmed = vec2(or_zero("originalWidth")?, or_zero("originalHeight")?).abs();
    Ok(centered(
        (vec2(needed("x")?, needed("y")?), vec2(needed("width")?, needed("height")?)),
        Some(untrimmed),
        Some(vec2(or_zero("offsetX")?, or_zero("offsetY")?)),
        None,
    ))
}

fn format_1_or_2(frame: Fields) -> Result<Packed, String> {
    let packed = centered(
        required("frame", |key| frame.rect(key))?,
        frame.pair("sourceSize")?,
        frame.pair("offset")?,
        frame.rect("sourceColorRect")?,
    );
    Ok(Packed { is_rotated: frame.flag("rotated")?.unwrap_or(false), ..packed })
}

fn format_3(frame: Fields) -> Result<Packed, String> {
    let (position, size) = required("textureRect", |key| frame.rect(key))?;
    let packed = centered(
        (position, frame.pair("spriteSize")?.unwrap_or(size)),
        frame.pair("spriteSourceSize")?,
        frame.pair("spriteOffset")?,
        frame.rect("spriteColorRect")?,
    );
    let polygon = match frame.indices("triangles")? {
        Some(indices) => Some(Polygon {
            corners: required("vertices", |key| frame.points(key))?,
            texels: required("verticesUV", |key| frame.points(key))?,
            indices,
        }),
        None => None,
    };
    Ok(Packed { is_rotated: frame.flag("textureRotated")?.unwrap_or(false), polygon, ..packed })
}

/// `shift` goes from the untrimmed picture's middle to the trimmed one's, y up. Some packers round
/// it to whole texels, and then the colour rectangle has the exact place.
fn centered(
    (position, size): (Vec2, Vec2),
    untrimmed: Option<Vec2>,
    shift: Option<Vec2>,
    color_rect: Option<(Vec2, Vec2)>,
) -> Packed {
    let untrimmed = untrimmed.filter(|size| size.x != 0.0 && size.y != 0.0).unwrap_or(size);
    let stated = (untrimmed - size) / 2.0 + shift.unwrap_or_default() * vec2(1.0, -1.0);
    let agrees = |exact: &Vec2| shift.is_none() || exact.abs_diff_eq(stated, 0.75);
    let offset = color_rect.map(|(corner, _)| corner).filter(agrees).unwrap_or(stated);
    Packed { position, size, untrimmed, offset, ..Packed::default() }
}
