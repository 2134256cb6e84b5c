//! Tests on real files from other people's tools, which are not part of the repository.
//!
//! Run them with `CORPUS_DIR=path/to/corpus cargo test --test corpus`.

#[path = "../support/mod.rs"]
mod support;

mod fonts;
mod images;
mod maps;
mod particles;
mod sheets;
mod sounds;

use std::path::PathBuf;

/// A file or folder of the corpus.
fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("CORPUS_DIR").expect("CORPUS_DIR must name the corpus's folder");
    std::path::absolute(root).unwrap().join(path)
}

/// Every file below a folder of the corpus that has one of these extensions, in order.
fn files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![corpus(folder)]);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "the corpus has no {extensions:?} in \"{folder}\"");
    found.sort();
    found
}
