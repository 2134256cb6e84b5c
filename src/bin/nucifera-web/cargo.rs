//! Compiling programs to WebAssembly.

use crate::Result;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";

/// The profile that is used unless another is named. It is given here so that no game has to.
const SMALL: &str = "small";
const SMALL_SETTINGS: [&str; 7] = [
    "inherits='release'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    // The game and the runtime hold the hot loops, which `z` would slow.
    "opt-level='s'",
    "package.'*'.opt-level='z'",
    "package.nucifera.opt-level='s'",
];

/// A program that has been compiled.
pub struct Program {
    pub wasm: PathBuf,
    /// The folder of its `Cargo.toml`.
    pub package: PathBuf,
    /// Where its site goes.
    pub site: PathBuf,
    /// Whether to keep the names of functions, for backtraces.
    pub keeps_names: bool,
    /// The version of the library, which the command of that name must match.
    pub wasm_bindgen: String,
}

pub fn build(profile: Option<&str>, options: &[&str]) -> Result<Vec<Program>> {
    let profile = profile.or(options.contains(&"--release").then_some("release"));
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--target", TARGET, "--message-format", "json-render-diagnostics"]);
    cargo.args(["--profile", profile.unwrap_or(SMALL)]);
    for setting in SMALL_SETTINGS.iter().filter(|_| profile.is_none()) {
        cargo.arg(format!("--config=profile.{SMALL}.{setting}"));
    }
    cargo.args(options.iter().filter(|&&option| option != "--release")).stderr(Stdio::inherit());
    let output = cargo.output().map_err(|cause| format!("cannot run cargo: {cause}"))?;
    if !output.status.success() {
        return Err("the build failed".into());
    }
    let messages = String::from_utf8_lossy(&output.stdout);
    let mut packages = messages.lines().filter_map(|message| field(message, "package_id"));
    let wasm_bindgen = packages
        .find_map(|id| Some(id.split_once("#wasm-bindgen@")?.1.to_owned()))
        .ok_or("the package does not depend on nucifera")?;
    let program = |message| {
        let wasm = PathBuf::from(field(message, "executable")?);
        let package = Path::new(&field(message, "manifest_path")?).parent()?.to_owned();
        let target_folder = wasm.ancestors().find(|folder| folder.ends_with(TARGET))?.parent()?;
        let suffix = profile.map(|profile| format!("-{profile}")).unwrap_or_default();
        let site = target_folder.join("web").join(wasm.file_stem()?.to_str()?.to_owned() + &suffix);
        let (keeps_names, wasm_bindgen) = (profile.is_some(), wasm_bindgen.clone());
        Some(Program { wasm, package, site, keeps_names, wasm_bindgen })
    };
    let programs: Vec<_> = messages.lines().filter_map(program).collect();
    if programs.is_empty() {
        return Err("the package has no program; name one with --bin or --example".into());
    }
    Ok(programs)
}

/// A string in one of cargo's JSON messages. In a path, only `\` and `"` are escaped.
fn field(message: &str, name: &str) -> Option<String> {
    let mut rest = message.split_once(&format!("\"{name}\":\""))?.1.chars();
    let next = || match rest.next()? {
        '"' => None,
        '\\' => rest.next(),
        plain => Some(plain),
    };
    Some(std::iter::from_fn(next).collect())
}
