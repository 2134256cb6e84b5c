//! Prefabs, and the scene files that hold them.
//!
//! A [`Prefab`] is a flat list of [`Spec`](spec::Spec)s, one for each node. Three tables say what a
//! spec can hold, and drive capturing, placing, comparing, reading and writing alike: `KINDS` in
//! [`kinds`], `SETTINGS` in [`settings`], and the game's own types in [`data`].

mod capture;
mod cells;
mod clip;
mod data;
mod effects;
mod expand;
mod field;
mod kinds;
mod link;
mod parse;
mod parts;
mod place;
mod plan;
mod print;
mod reader;
#[cfg(feature = "reload")]
mod reload;
mod settings;
mod spec;
mod writer;

pub(crate) use data::Registry;
pub use data::Saveable;
pub use place::{Instance, Placing};

use crate::assets::{Asset, AssetFile, Assets, Manifest, Namer, TextureFilter, WeakCache};
use crate::atomic::write_atomically;
use crate::error::Cause;
use crate::tree::{Id, Tree};
use crate::{Error, Result};
use expand::Draft;
use plan::Plan;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, Weak};

/// The newest format, which is the one that is written.
const VERSION: u32 = 1;

/// The most nodes that a scene file may hold, counting those of the prefabs in it.
pub const MAX_PREFAB_NODES: usize = 4_000_000;

/// A subtree as plain data, to place any number of times and to save as a scene file. Clones and
/// instances share its assets.
///
/// ```
/// use nucifera::prelude::*;
///
/// let (mut tree, assets) = (Tree::new(), nucifera::Assets::default());
/// let cabin = tree.create(ColorRect::new(60.0, 40.0, Color::GRAY));
/// tree.add(cabin, ColorRect::new(10.0, 20.0, Color::BLACK).named("door"));
/// let cabin = Prefab::capture(&tree, cabin, &assets)?;
///
/// tree.add(tree.root(), cabin.at(100.0, 100.0));
/// let painted = cabin.instance().set("door", |door| door.color = Color::RED)?;
/// tree.add(tree.root(), painted.at(300.0, 100.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "CSLoader", alias = "CCBReader", alias = "PackedScene")]
pub struct Prefab(Arc<Body>);

pub(crate) struct Body {
    file: Option<SourceFile>,
    /// The game's when the prefab was made, and so the one that its file need not state.
    default_filter: TextureFilter,
    cache: WeakCache,
    weight: expand::Weight,
    /// Nested files stay drafts until the outermost is known to be within the limits.
    draft: Mutex<Option<Draft>>,
    plan: OnceLock<Result<Plan, String>>,
    #[cfg(feature = "reload")]
    newest: Mutex<Option<Prefab>>,
}

struct SourceFile {
    name: PathBuf,
    on_disk: Option<PathBuf>,
}

impl Assets {
    /// The prefab in a scene file, with the assets and prefabs that it names. Loading touches no
    /// tree, and placing what has loaded cannot fail.
    ///
    /// # Errors
    /// If a file is not found or is malformed, is of a newer version, contains itself, or has more
    /// than [`MAX_PREFAB_NODES`]. The error gives the line.
    #[doc(alias = "createNode")]
    pub fn prefab(&mut self, path: impl AsRef<Path>) -> Result<Prefab> {
        let prefab = self.load::<Prefab>(path.as_ref())?;
        prefab.expanded().map_err(|cause| Error::load(path.as_ref(), cause))?;
        Ok(prefab)
    }
}

impl Manifest {
    /// Adds a scene file, with all that it names.
    pub fn prefab(self, path: impl AsRef<Path>) -> Self {
        self.with::<Prefab>(path.as_ref())
    }
}

impl Prefab {
    /// Copies a node and everything under it. Instances of scene files below it stay linked to
    /// their files. Callbacks, actions and cameras are not part of a prefab.
    ///
    /// # Errors
    /// If a node carries data of a type that `assets` has not [registered](Assets::register_data).
    #[track_caller]
    pub fn capture<T>(tree: &Tree, top: Id<T>, assets: &Assets) -> Result<Self> {
        let plan = capture::capture(tree, top.untyped(), &assets.registry());
        Ok(Self::of_plan(plan.map_err(Error::Prefab)?, assets))
    }

    fn of_plan(plan: Plan, assets: &Assets) -> Self {
        let mut body = Body::new(assets.default_filter, assets.cache(), plan.weight());
        body.plan = Ok(plan).into();
        Self(Arc::new(body))
    }

    /// Reads the text of a scene file, finding what it names as `assets` would.
    ///
    /// # Errors
    /// As [`Assets::prefab`].
    pub fn from_ron(text: &str, assets: &mut Assets) -> Result<Self> {
        assets.decode(text.into(), |file| Self::read(file, None)).map_err(Error::Prefab)
    }

    /// The text that [`save`](Self::save) writes.
    ///
    /// # Errors
    /// If something has no written form, such as a texture that was made in memory. The error
    /// names the node.
    pub fn to_ron(&self) -> Result<String> {
        self.print(None).map_err(Error::Prefab)
    }

    /// Writes a scene file, all or nothing: a failure, a crash or a full disk leaves the old file
    /// whole. A relative `path` starts at the working folder.
    ///
    /// # Errors
    /// As [`to_ron`](Self::to_ron), if the file cannot be written, or if the prefab contains an
    /// instance of that very file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if let Some(way) = path.canonicalize().ok().and_then(|file| self.plan().way_to(&file)) {
            let cycle = format!("it would contain itself: {} -> {way}", path.display());
            return Err(Error::save(path, cycle));
        }
        let text = self.print(Some(path)).map_err(|cause| Error::save(path, cause))?;
        write_atomically(path, |file| Ok(file.write_all(text.as_bytes())?))?;
        path.canonicalize().into_iter().for_each(|file| self.0.cache.mark_as_changed(&file));
        Ok(())
    }

    /// How many nodes an instance has.
    pub fn node_count(&self) -> usize {
        self.plan().nodes.len()
    }

    /// The name of the file that it was loaded from.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_ref().map(|file| &*file.name)
    }

    fn print(&self, file: Option<&Path>) -> Result<String, Cause> {
        self.0.weight.check()?;
        print::print(self.plan(), &Namer::new(self.0.default_filter, file))
    }

    fn read(file: &AssetFile, source: Option<SourceFile>) -> Result<Self, Cause> {
        let draft = parse::parse(file)?;
        let mut body = Body::new(file.default_filter(), file.cache(), draft.weight());
        body.weight.check()?;
        (body.file, body.draft) = (source, Some(draft).into());
        let prefab = Self(Arc::new(body));
        if !file.is_named_by_another() {
            prefab.expanded()?;
        }
        Ok(prefab)
    }

    fn expanded(&self) -> Result<&Plan, &str> {
        let expand = || {
            let draft = self.0.draft.lock().ok().and_then(|mut draft| draft.take());
            draft.ok_or("loading it panicked")?.expand()
        };
        self.0.plan.get_or_init(expand).as_ref().map_err(String::as_str)
    }

    /// The game is only ever given prefabs that have expanded.
    #[inline]
    fn plan(&self) -> &Plan {
        static EMPTY: LazyLock<Plan> = LazyLock::new(Plan::of_one_group);
        self.expanded().unwrap_or_else(|_| &EMPTY)
    }
}

impl Body {
    fn new(default_filter: TextureFilter, cache: WeakCache, weight: expand::Weight) -> Self {
        Self {
            file: None,
            default_filter,
            cache,
            weight,
            draft: Mutex::default(),
            plan: OnceLock::new(),
            #[cfg(feature = "reload")]
            newest: Mutex::default(),
        }
    }
}

impl Asset for Prefab {
    type Weak = Weak<Body>;

    fn decode(file: &AssetFile) -> Result<Self, Cause> {
        let (name, on_disk) = (file.asked_name().into(), file.path_on_disk().map(Path::to_owned));
        Self::read(file, Some(SourceFile { name, on_disk }))
    }

    fn downgrade(&self) -> Weak<Body> {
        Arc::downgrade(&self.0)
    }

    fn upgrade(weak: &Weak<Body>) -> Option<Self> {
        weak.upgrade().map(Self)
    }

    #[cfg(feature = "reload")]
    fn refresh(&self, newest: &Self) {
        self.set_newest(newest);
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prefab({} nodes", self.node_count())?;
        self.file().into_iter().try_for_each(|file| write!(f, " from {file:?}"))?;
        f.write_str(")")
    }
}
