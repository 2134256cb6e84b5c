//! The names of files: their plain spelling, and the suffixes that tell their density.

use std::path::{Component, Path, PathBuf};

/// The variants that are looked for, thinnest first.
const VARIANTS: [(&str, u8); 5] = [("", 1), ("@2x", 2), ("-hd", 2), ("@3x", 3), ("@4x", 4)];

/// The same name with no backslash, no `.`, and `..` only at its start.
pub(super) fn normalised(name: &Path) -> PathBuf {
    let name = name.to_str().map_or_else(|| name.into(), |text| text.replace('\\', "/").into());
    let mut plain = PathBuf::new();
    for part in PathBuf::as_path(&name).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

/// The density that a name's suffix states: 2 for `a@2x.png` and `a-hd.pvr.ccz`.
pub(super) fn stated_density(name: &Path) -> Option<f32> {
    let (stem, _) = split(name)?;
    if stem.ends_with("-hd") {
        return Some(2.0);
    }
    let number = stem.strip_suffix('x')?.rsplit_once('@')?.1;
    number.parse().ok().filter(|density| (0.1..=16.0).contains(density))
}

/// The names to try, best first: those at least as dense as `wanted`, then the thinner ones. A name
/// that states its density has no other variant.
pub(super) fn variants(name: &Path, wanted: u8) -> Vec<PathBuf> {
    let Some((stem, extension)) = split(name).filter(|_| stated_density(name).is_none()) else {
        return vec![name.to_owned()];
    };
    let mut variants = VARIANTS;
    variants.sort_by_key(|&(_, density)| (density < wanted, density.abs_diff(wanted)));
    variants.map(|(suffix, _)| name.with_file_name(format!("{stem}{suffix}{extension}"))).into()
}

/// The density to look for at this many pixels per unit. Art may be stretched by a quarter of a
/// pixel before the next variant, which takes far more memory, is worth loading.
pub(super) fn wanted_density(scale: f32) -> u8 {
    ((scale - 0.25).ceil() as u8).clamp(1, VARIANTS[VARIANTS.len() - 1].1)
}

/// The file's stem, and its extension with the dot.
fn split(name: &Path) -> Option<(&str, &str)> {
    let file = name.file_name()?.to_str()?;
    let dot = |text: &str| text.rfind('.').unwrap_or(text.len());
    let (stem, extension) = file.split_at(dot(file));
    let is_wrapper = [".ccz", ".gz"].iter().any(|wrapper| extension.eq_ignore_ascii_case(wrapper));
    Some(if is_wrapper { file.split_at(dot(stem)) } else { (stem, extension) })
}
