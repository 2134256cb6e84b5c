//! The folder that a host serves: a page, the program and its assets.

use crate::assets::{self, Choice};
use crate::cargo::Program;
use crate::{Result, about};
use std::fs;
use std::path::Path;
use std::process::Command;

const PAGE: &str = include_str!("index.html");

pub fn make(program: &Program, choice: Choice) -> Result<&Path> {
    let site = &program.site;
    let wasm = site.join("game_bg.wasm");
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&wasm) <= modified(&program.wasm) {
        bind(program)?;
    }

    let (page, own_page) = (site.join("index.html"), program.package.join("web/index.html"));
    if own_page.exists() {
        about(&own_page, fs::copy(&own_page, &page))?;
    } else {
        about(&page, fs::write(&page, PAGE))?;
    }

    let (from, to) = (program.package.join("assets"), site.join("assets"));
    if to.exists() {
        about(&to, fs::remove_dir_all(&to))?;
    }
    let mut list = String::new();
    for name in assets::choose(&from, choice, &wasm)? {
        let (original, copy) = (from.join(&name), to.join(&name));
        about(&copy, fs::create_dir_all(copy.parent().unwrap_or(&to)))?;
        about(&original, fs::copy(&original, &copy))?;
        list += &format!("assets/{name}\n");
    }
    let manifest = site.join("assets.txt");
    about(&manifest, fs::write(&manifest, list))?;
    Ok(site)
}

/// Writes `game.js`, which loads `game_bg.wasm`.
fn bind(program: &Program) -> Result<()> {
    let mut command = Command::new("wasm-bindgen");
    command.args(["--target", "web", "--no-typescript", "--out-name", "game"]);
    if !program.keeps_names {
        command.args(["--remove-name-section", "--remove-producers-section", "--no-demangle"]);
    }
    let status = command.arg("--out-dir").arg(&program.site).arg(&program.wasm).status();
    if status.is_ok_and(|status| status.success()) {
        return Ok(());
    }
    let version = &program.wasm_bindgen;
    Err(format!(
        "wasm-bindgen {version} is missing, or failed. To install it, run:\n  \
         cargo install wasm-bindgen-cli --locked --version {version}"
    )
    .into())
}
