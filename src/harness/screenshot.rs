//! Drawing a game that has no window, and comparing its pictures.

use super::Harness;
use crate::assets::{load_image, save_png};
use crate::render::{Backend, FrameStats, Renderer};
use crate::{Error, Result};
use image::{Rgba, RgbaImage};
use std::path::Path;

/// Set it to store the pictures that [`Harness::compare_screenshot`] is given.
const UPDATE: &str = "NUCIFERA_UPDATE_SCREENSHOTS";

impl Harness {
    /// Draws with this driver from now on.
    pub fn set_backend(&mut self, backend: Backend) {
        (self.backend, self.renderer) = (backend, None);
    }

    /// The renderer, which is opened on first use and again after its device is lost.
    ///
    /// # Errors
    /// If there is no graphics driver.
    pub fn renderer(&mut self) -> Result<&mut Renderer> {
        open(&mut self.renderer, self.backend)
    }

    /// Draws the game as it stands and waits for the GPU, without reading the picture back.
    ///
    /// # Errors
    /// If there is no graphics driver, or something is past its limits.
    pub fn draw(&mut self) -> Result<FrameStats> {
        let renderer = open(&mut self.renderer, self.backend)?;
        let stats =
            self.inspector.show(&mut self.director, |shot| renderer.draw_offscreen(shot))?;
        self.director.set_stats(stats, renderer.draw_calls());
        Ok(stats)
    }

    /// The picture that the window would show.
    ///
    /// # Errors
    /// As [`draw`](Self::draw).
    pub fn screenshot(&mut self) -> Result<RgbaImage> {
        self.draw()?;
        self.renderer()?.read_offscreen()
    }

    /// Saves a [`screenshot`](Self::screenshot) as a PNG file.
    ///
    /// # Errors
    /// As [`draw`](Self::draw), or if the file cannot be written.
    pub fn save_screenshot(&mut self, path: impl AsRef<Path>) -> Result<()> {
        save_png(&self.screenshot()?, path.as_ref())
    }

    /// Checks that no channel of any pixel differs by more than `tolerance` from the PNG at `path`.
    /// With `NUCIFERA_UPDATE_SCREENSHOTS=1` it stores the picture there instead.
    ///
    /// # Errors
    /// If they differ, or nothing is stored yet. What was drawn is then saved beside `path` as
    /// `NAME.actual.png`, and the pixels that differ are shown in red in `NAME.diff.png`.
    pub fn compare_screenshot(&mut self, path: impl AsRef<Path>, tolerance: u8) -> Result<()> {
        let (path, actual) = (path.as_ref(), self.screenshot()?);
        if std::env::var_os(UPDATE).is_some_and(|value| value == "1") {
            return save_png(&actual, path);
        }
        let problem = match path.exists().then(|| load_image(path)).transpose()? {
            None => "there is no such picture".into(),
            Some(stored) if stored.dimensions() != actual.dimensions() => {
                format!(
                    "it is {}x{}, but the window is {}x{}",
                    stored.width(),
                    stored.height(),
                    actual.width(),
                    actual.height()
                )
            }
            Some(stored) => match difference(&stored, &actual, tolerance) {
                (0, _) => return Ok(()),
                (count, picture) => {
                    let diff = path.with_extension("diff.png");
                    save_png(&picture, &diff)?;
                    format!(
                        "{count} pixels differ by more than {tolerance}, as \"{}\" shows",
                        diff.display()
                    )
                }
            },
        };
        let drawn = path.with_extension("actual.png");
        save_png(&actual, &drawn)?;
        let (path, drawn) = (path.display(), drawn.display());
        Err(Error::Check(format!(
            "the screenshot does not match \"{path}\": {problem}. If \"{drawn}\" is right, run again with {UPDATE}=1."
        )))
    }
}

fn open(renderer: &mut Option<Renderer>, backend: Backend) -> Result<&mut Renderer> {
    match renderer.take().filter(|renderer| !renderer.is_lost()) {
        Some(alive) => Ok(renderer.insert(alive)),
        None => Ok(renderer.insert(Renderer::headless(backend)?)),
    }
}

/// How many pixels differ, and a pale copy of the picture with those in red.
fn difference(stored: &RgbaImage, actual: &RgbaImage, tolerance: u8) -> (usize, RgbaImage) {
    let (mut count, mut picture) = (0, actual.clone());
    for (pixel, stored) in picture.pixels_mut().zip(stored.pixels()) {
        let differs = pixel.0.iter().zip(stored.0).any(|(a, b)| a.abs_diff(b) > tolerance);
        let pale = 192 + pixel[1] / 4;
        *pixel = Rgba(if differs { [255, 0, 0, 255] } else { [pale, pale, pale, 255] });
        count += usize::from(differs);
    }
    (count, picture)
}
