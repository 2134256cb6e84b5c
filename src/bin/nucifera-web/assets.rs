//! Choosing the files that go with a game.

use crate::{Result, about};
use std::fs;
use std::path::Path;
use std::str::FromStr;

/// Deeper than this, a link must lead back to a folder above it.
const DEEPEST: usize = 32;

#[derive(Clone, Copy)]
pub enum Choice {
    All,
    /// Those that the program names, and that those files name in turn.
    Named,
    None,
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(word: &str) -> std::result::Result<Self, String> {
        match word {
            "all" => Ok(Self::All),
            "named" => Ok(Self::Named),
            "none" => Ok(Self::None),
            _ => Err(format!("--assets is \"{word}\", but must be all, named or none")),
        }
    }
}

/// Names within `folder`, sorted, with `/` between their parts.
pub fn choose(folder: &Path, choice: Choice, program: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if folder.is_dir() && !matches!(choice, Choice::None) {
        list(folder, "", &mut names)?;
    }
    if matches!(choice, Choice::Named) {
        let (mut others, mut unread) = (std::mem::take(&mut names), vec![program.to_owned()]);
        while let Some(path) = unread.pop() {
            let text = String::from_utf8_lossy(&about(&path, fs::read(&path))?).to_lowercase();
            for name in others.extract_if(.., |name| is_named(&name.to_lowercase(), &text)) {
                unread.push(folder.join(&name));
                names.push(name);
            }
        }
    }
    names.sort_unstable();
    Ok(names)
}

/// Leaves out hidden files, which many hosts refuse to serve.
fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> Result<()> {
    if prefix.matches('/').count() > DEEPEST {
        return Err(format!("{}: folders are nested too deeply", folder.display()).into());
    }
    for entry in about(folder, fs::read_dir(folder))? {
        let path = about(folder, entry)?.path();
        let name = path.file_name().and_then(|name| name.to_str());
        let name = (name.filter(|name| !name.contains(char::is_control)))
            .ok_or_else(|| format!("{}: this name cannot be part of a URL", path.display()))?;
        match name.starts_with('.') {
            true => {}
            false if path.is_dir() => list(&path, &format!("{prefix}{name}/"), names)?,
            false => names.push(format!("{prefix}{name}")),
        }
    }
    Ok(())
}

/// Whether `text` holds the file's name, with or without its density, or else its folder's path
/// with a `/` after it, as a name that is put together at run time does.
fn is_named(name: &str, text: &str) -> bool {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let densities = ["@2x.", "@3x.", "@4x.", "-hd."];
    let plain = densities.iter().fold(file.to_owned(), |file, suffix| file.replace(suffix, "."));
    text.contains(file) || text.contains(&plain) || !folder.is_empty() && text.contains(folder)
}
