//! A copy of a built site that a test may change, served by `nucifera-web`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

const TARGET_TMP: &str = env!("CARGO_TARGET_TMPDIR");

pub struct Site {
    folder: TempDir,
    server: Child,
    pub url: String,
}

/// Where `scripts/test-web` has built something.
pub fn built(name: &str) -> PathBuf {
    let folder = Path::new(TARGET_TMP).with_file_name("web").join(name);
    assert!(folder.exists(), "{} is missing; run scripts/test-web", folder.display());
    folder
}

impl Site {
    pub fn of(program: &str) -> Self {
        let folder = tempfile::tempdir_in(TARGET_TMP).unwrap();
        link_all(&built(&format!("{program}-unoptimised")), folder.path());
        let mut server = Command::new(env!("CARGO_BIN_EXE_nucifera-web"))
            .args(["serve", "--port", "0"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, server, url }
    }

    /// The game that is made for these tests.
    pub fn subject() -> Self {
        Self::of("browser_test_subject")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// The old file is removed first, as it is a link to the original.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        _ = fs::remove_file(self.path(name));
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn replace_in(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replace(old, new));
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn link_all(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { link_all(&from, &to) } else { fs::hard_link(from, to).unwrap() }
    }
}
