//! A texture's pixels, which can change under the sprites that show them.

use super::sheet::SheetPage;
use crate::geometry::Color;
use glam::UVec2;
use image::RgbaImage;
use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

/// A renderer that has missed more changes than this uploads everything.
const REMEMBERED_CHANGES: usize = 256;

/// The file that an image was loaded from.
#[derive(Clone)]
pub(super) struct ImageFile {
    pub name: PathBuf,
    pub density: f32,
    /// The colour of the file's that has been made clear.
    pub color_key: Option<Color>,
}

pub(crate) struct Store {
    pub(super) file: Option<ImageFile>,
    sheet_pages: Mutex<Vec<SheetPage>>,
    /// Kept outside the lock, since every new sprite reads them.
    dimensions: [AtomicU32; 2],
    version: AtomicU32,
    pixels: Mutex<Pixels>,
}

struct Pixels {
    image: Arc<RgbaImage>,
    /// The rows that each of the latest versions changed, newest first.
    changes: VecDeque<Range<u32>>,
}

impl Store {
    pub fn new(image: RgbaImage) -> Self {
        let dimensions = [image.width(), image.height()].map(AtomicU32::new);
        Self {
            file: None,
            sheet_pages: Mutex::default(),
            dimensions,
            version: AtomicU32::new(0),
            pixels: Mutex::new(Pixels { image: Arc::new(image), changes: VecDeque::new() }),
        }
    }

    pub(super) fn with_file(self, file: ImageFile) -> Self {
        Self { file: Some(file), ..self }
    }

    pub(super) fn sheet_pages(&self) -> Vec<SheetPage> {
        super::lock(&self.sheet_pages).clone()
    }

    pub(super) fn add_sheet_page(&self, page: SheetPage) {
        let pages = &mut *super::lock(&self.sheet_pages);
        pages.retain(|old| !old.is_same_page(&page));
        pages.push(page);
    }

    fn pixels(&self) -> MutexGuard<'_, Pixels> {
        super::lock(&self.pixels)
    }

    #[inline]
    pub fn dimensions(&self) -> UVec2 {
        self.dimensions.each_ref().map(|side| side.load(Ordering::Relaxed)).into()
    }

    pub fn image(&self) -> Arc<RgbaImage> {
        self.pixels().image.clone()
    }

    pub fn version(&self) -> u32 {
        self.version.load(Ordering::Relaxed)
    }

    /// Lets `edit` change these rows of the image, or put another image in its place.
    pub fn edit(&self, rows: Range<u32>, edit: impl FnOnce(&mut RgbaImage)) {
        let pixels = &mut *self.pixels();
        edit(Arc::make_mut(&mut pixels.image));
        self.dimensions[0].store(pixels.image.width(), Ordering::Relaxed);
        self.dimensions[1].store(pixels.image.height(), Ordering::Relaxed);
        pixels.changes.push_front(rows);
        pixels.changes.truncate(REMEMBERED_CHANGES);
        self.version.fetch_add(1, Ordering::Relaxed);
    }

    /// The rows that have changed since `version`, if that is still known.
    pub fn rows_changed_since(&self, version: u32) -> Option<Range<u32>> {
        let (pixels, missed) = (self.pixels(), self.version().wrapping_sub(version) as usize);
        let changes = (missed <= pixels.changes.len())
            .then(|| pixels.changes.iter().take(missed).cloned())?;
        changes.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }
}
