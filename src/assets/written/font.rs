use super::{Loader, Namer, Storable, TextOr};
use crate::Error;
use crate::assets::Font;
use crate::assets::font::FaceSource;
use crate::error::Cause;

/// A file, or several of which each is the fallback of those before it.
pub(crate) type WrittenFont = TextOr<Vec<String>>;

const BUILT_IN: &str = "default";
const MAX_FALLBACKS: usize = 64;

impl Storable for Font {
    type Written = WrittenFont;

    fn write(&self, namer: &Namer) -> Result<WrittenFont, Cause> {
        let names = self.faces().iter().map(|face| match face.source() {
            FaceSource::File(path) => Ok(namer.name(path)),
            FaceSource::BuiltIn => Ok(BUILT_IN.to_owned()),
            FaceSource::Memory => {
                Err("its font was not loaded through `Assets`, so it has no name")
            }
        });
        let mut names = names.collect::<Result<Vec<_>, _>>()?;
        Ok(if names.len() == 1 { TextOr::Text(names.remove(0)) } else { TextOr::Full(names) })
    }

    fn read(written: WrittenFont, loader: &Loader) -> Result<Self, Cause> {
        let load = |name: &str| match name {
            BUILT_IN => loader.once(name, || Ok(Self::default())),
            _ => loader.load(name),
        };
        Ok(match written {
            TextOr::Text(name) => load(&name)?,
            TextOr::Full(names) => loader.once(&names.join("\n"), || {
                let listed = names.split_first().filter(|(_, rest)| rest.len() <= MAX_FALLBACKS);
                let (first, rest) = listed.ok_or_else(|| {
                    Error::other(format!("expected a font and at most {MAX_FALLBACKS} fallbacks"))
                })?;
                rest.iter()
                    .try_fold(load(first)?, |font, name| Ok(font.with_fallback(&load(name)?)))
            })?,
        })
    }
}
