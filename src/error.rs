use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything that depends on a file, a display or a graphics driver.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong, before the name of the file is added to it.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What a browser's function threw, in words.
#[cfg(target_family = "wasm")]
pub(crate) fn thrown(value: wasm_bindgen::JsValue) -> Cause {
    let error = wasm_bindgen::JsCast::dyn_ref(&value).map(js_sys::Error::message);
    error.map_or_else(|| format!("{value:?}"), String::from).into()
}

/// How to come by a graphics adapter.
const ADAPTER_ADVICE: &str = if cfg!(target_family = "wasm") {
    "This game needs WebGPU or WebGL2. Turn on the browser's hardware acceleration, or try another \
     browser."
} else {
    "Install a Vulkan, Metal, DirectX 12 or OpenGL driver (on Debian and Ubuntu: apt-get install \
     mesa-vulkan-drivers libvulkan1), and check that WGPU_BACKEND, if set, names one that you have."
};

/// A failure that is not a bug in the game. Misuse of the API panics instead.
///
/// `Debug` prints the same sentence as `Display`, so a `main` that returns this error
/// shows the player something readable.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, unreadable or malformed.
    #[error("cannot load \"{}\": {cause}", path.display())]
    Load {
        /// The file, as the game named it.
        path: PathBuf,
        /// What is wrong with it.
        cause: Cause,
    },
    /// A file could not be written.
    #[error("cannot save \"{}\": {cause}", path.display())]
    Save {
        /// The file, as the game named it.
        path: PathBuf,
        /// Why it could not be written.
        cause: Cause,
    },
    /// A value in a [`SavedGame`](crate::SavedGame) is of another type, or cannot be stored.
    #[error("cannot use the saved value \"{key}\": {cause}")]
    SavedValue {
        /// The value's key.
        key: String,
        /// What is wrong with it.
        cause: Cause,
    },
    /// A cell of a [`Stream`](crate::Stream) could not be made.
    #[error("cannot load cell ({}, {}): {cause}", cell.x, cell.y)]
    Cell {
        /// Which cell it is.
        cell: glam::IVec2,
        /// What its file or generator gave.
        cause: Cause,
    },
    /// A [`Prefab`](crate::Prefab) could not be captured, read from text or written as text.
    #[error("cannot use the prefab: {0}")]
    Prefab(Cause),
    /// Bytes or pixels given in memory are not a usable image.
    #[error("cannot make a texture: {0}")]
    Image(Cause),
    /// Bytes given in memory are not a usable font.
    #[error("cannot make a font: {0}")]
    Font(Cause),
    /// WGSL given in memory does not compile, or a uniform does not suit its shader.
    #[error("cannot use a shader: {0}")]
    Shader(Cause),
    /// No window could be opened.
    #[error(
        "cannot open a window: {0}\nRun this on a desktop, or set NUCIFERA_SCREENSHOT=out.png \
         to save a picture with no window."
    )]
    NoDisplay(String),
    /// No graphics driver is usable.
    #[error("found no graphics adapter: {0}\n{ADAPTER_ADVICE}")]
    NoAdapter(String),
    /// The graphics driver refused something.
    #[error("cannot draw: {0}")]
    Graphics(String),
    /// A `NUCIFERA_*` environment variable has an unusable value.
    #[error("{variable} is \"{value}\", but must be {expected}")]
    Environment {
        /// The variable's name.
        variable: &'static str,
        /// What it was set to.
        value: String,
        /// What it accepts.
        expected: &'static str,
    },
    /// A [`Harness`](crate::Harness) check did not hold.
    #[error("{0}")]
    Check(String),
    /// The game's own error, from [`Error::other`].
    #[error("{0}")]
    Other(Cause),
}

impl Error {
    /// Wraps a message or an error of the game's own, to return it from a scene's constructor.
    pub fn other(cause: impl Into<Cause>) -> Self {
        Self::Other(cause.into())
    }

    /// Logs an error that no call can return, or prints it if the game has no logger.
    pub(crate) fn announce(&self) {
        if log::max_level() == log::LevelFilter::Off {
            eprintln!("nucifera: {self}");
        }
        log::error!("{self}");
    }

    pub(crate) fn load(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Load { path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn save(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Save { path: path.to_owned(), cause: cause.into() }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
