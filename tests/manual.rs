//! The README and the manual hang together. Their code is compiled by the doctests.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let files = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension() == Some("md".as_ref())).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// Whether a heading has this anchor, by GitHub's rule.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let heading = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        heading.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "") == anchor
    })
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || has_anchor(&target, anchor))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain([root().join("README.md")]) {
        for (link, _) in prose(&page).split("](").skip(1).filter_map(|rest| rest.split_once(')')) {
            if !link.starts_with("https://") && !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let library = read_to_string(root().join("src/lib.rs")).unwrap();
    let lists = library.split("pages!(").skip(1).filter_map(|rest| rest.split_once(')'));
    let tested: Vec<_> = lists.flat_map(|(names, _)| names.split_whitespace()).collect();
    for page in pages().into_iter().filter(|page| read_to_string(page).unwrap().contains("```rust"))
    {
        let name = page.file_stem().unwrap().to_str().unwrap();
        assert!(tested.contains(&name), "`pages!` in src/lib.rs lacks {name}");
    }
}
