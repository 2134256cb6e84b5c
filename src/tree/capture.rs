//! Drawing subtrees into textures, and getting those back from the GPU.

use super::cameras::Pass;
use super::layer::{Lens, Plane};
use super::{CameraId, Canvas, Id, Tree};
use crate::Result;
use crate::assets::{Texture, WeakTexture, check_image_size, save_png};
use crate::geometry::{Color, Rect, invert};
use glam::{DAffine2, DVec2};
use image::RgbaImage;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::task::Poll;

/// A texture that nodes are drawn into, by [`Tree::draw_once`] or [`Tree::draw_every_frame`].
/// Clones share the pixels, which start transparent.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderTexture {
    /// What it is cleared to before each drawing; at first, transparent. `None` draws over what is
    /// there, as a paint program does.
    pub background: Option<Color>,
    /// The rectangle that fills it, in the space that the drawn node is placed in. At first it runs
    /// from (0, 0) to the texture's size.
    pub area: Rect,
    texture: Texture,
}

impl RenderTexture {
    /// One of this many texels.
    ///
    /// # Errors
    /// If a side is zero or past [`MAX_TEXTURE_SIDE`](crate::MAX_TEXTURE_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_image_size(width, height).map_err(|cause| crate::Error::Image(cause.into()))?;
        Ok(Self {
            background: Some(Color::TRANSPARENT),
            area: Rect::new(0.0, 0.0, width as f32, height as f32),
            texture: Texture::of(RgbaImage::new(width, height)),
        })
    }

    /// Sets [`background`](Self#structfield.background).
    pub fn background(self, background: impl Into<Option<Color>>) -> Self {
        Self { background: background.into(), ..self }
    }

    /// Sets [`area`](Self#structfield.area).
    pub fn area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// For use as any other texture. It has no mipmaps, and its [`image`](Texture::image) is what
    /// was last [read back](Tree::read_back).
    pub fn texture(&self) -> Texture {
        self.texture.clone()
    }
}

/// The event that a scene hears when the graphics device is lost with a texture that was
/// [drawn once](Tree::draw_once). It shows what was last read back, or nothing, until drawn again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureLost {
    /// Equal to the [`RenderTexture::texture`].
    pub texture: Texture,
}

/// A picture on its way back from the GPU. It arrives when the next frame is drawn.
#[derive(Clone, Default)]
pub struct Readback(Rc<RefCell<Option<Result<Arc<RgbaImage>>>>>);

impl Readback {
    /// The picture, with straight alpha, or why it could not be read or saved. It is given once.
    pub fn take(&self) -> Option<Result<Arc<RgbaImage>>> {
        self.0.take()
    }
}

pub(crate) struct Capture {
    pub target: RenderTexture,
    node: Id,
    is_repeated: bool,
}

#[derive(Default)]
pub(super) struct Captures {
    drawings: Vec<Capture>,
    reads: Vec<(Texture, Option<PathBuf>, Readback)>,
}

/// The textures that have been drawn once by any scene, each with the life of its renderer.
#[derive(Default)]
struct Perishables(RefCell<rustc_hash::FxHashMap<WeakTexture, Weak<()>>>);

impl Tree {
    /// Draws a node and its subtree into `target` when the next frame is drawn, as they are then.
    /// The node may be hidden or detached; if it has been removed, there is only the background.
    ///
    /// Textures are drawn before the scene, in the order in which they were asked for. One that is
    /// shown before its turn, or within itself, shows its previous picture.
    #[doc(alias = "beginWithClear")]
    pub fn draw_once<T>(&mut self, node: Id<T>, target: &RenderTexture) {
        let capture = Capture { target: target.clone(), node: node.untyped(), is_repeated: false };
        self.captures.get_mut().drawings.push(capture);
    }

    /// As [`draw_once`](Self::draw_once), until the node is removed. It takes the place of
    /// whatever was being drawn into `target`.
    #[doc(alias = "setAutoDraw")]
    pub fn draw_every_frame<T>(&mut self, node: Id<T>, target: &RenderTexture) {
        self.stop_drawing(target);
        let capture = Capture { target: target.clone(), node: node.untyped(), is_repeated: true };
        self.captures.get_mut().drawings.push(capture);
    }

    /// Leaves `target` with the picture that it has.
    pub fn stop_drawing(&mut self, target: &RenderTexture) {
        self.captures.get_mut().drawings.retain(|capture| capture.target.texture != target.texture);
    }

    /// Asks for the picture that `target` has after the next frame's drawings. That frame waits
    /// for the GPU; in a browser, the picture arrives a few frames later instead.
    #[doc(alias = "newImage")]
    pub fn read_back(&mut self, target: &RenderTexture) -> Readback {
        self.ask_for(target, None)
    }

    /// As [`read_back`](Self::read_back), and writes it as a PNG file.
    #[doc(alias = "saveToFile")]
    pub fn save_png(&mut self, target: &RenderTexture, path: impl Into<PathBuf>) -> Readback {
        self.ask_for(target, Some(path.into()))
    }

    /// The textures that were drawn once by a [`Renderer`](crate::Renderer) that is now gone, each
    /// given once. A scene hears of them as [`TextureLost`] events instead.
    pub fn take_lost_textures(&mut self) -> Vec<TextureLost> {
        let perishables = self.commons.get::<Perishables>();
        let mut lost = Vec::new();
        perishables.0.borrow_mut().retain(|texture, renderer| match texture.upgrade() {
            Some(texture) if renderer.strong_count() == 0 => {
                lost.push(TextureLost { texture });
                false
            }
            alive => alive.is_some(),
        });
        lost
    }

    fn ask_for(&mut self, target: &RenderTexture, path: Option<PathBuf>) -> Readback {
        let readback = Readback::default();
        self.captures.get_mut().reads.push((target.texture(), path, readback.clone()));
        readback
    }

    /// Whether the game could tell if this frame were not drawn.
    pub(crate) fn awaits_drawing(&self) -> bool {
        let Captures { drawings, reads } = &*self.captures.borrow();
        !reads.is_empty() || drawings.iter().any(|capture| !capture.is_repeated)
    }

    /// Has each texture that is due drawn, by a renderer that lasts as long as `life`.
    pub(crate) fn each_capture(
        &self,
        life: &Arc<()>,
        mut draw: impl FnMut(&Capture) -> Result<()>,
    ) -> Result<()> {
        let drawings = &mut self.captures.borrow_mut().drawings;
        drawings.retain(|capture| !capture.is_repeated || self.contains(capture.node));
        drawings.iter().try_for_each(&mut draw)?;
        for done in drawings.extract_if(.., |capture| !capture.is_repeated) {
            let (perishables, texture) = (self.commons.get::<Perishables>(), done.target.texture);
            perishables.0.borrow_mut().insert(texture.downgrade(), Arc::downgrade(life));
        }
        Ok(())
    }

    /// `read` gives `None` for a texture that has not been drawn. What is pending is asked again.
    pub(crate) fn each_read(
        &self,
        mut read: impl FnMut(&Texture) -> Option<Poll<Result<RgbaImage>>>,
    ) {
        self.captures.borrow_mut().reads.retain(|(texture, path, readback)| {
            let image = match read(texture) {
                Some(Poll::Pending) => return true,
                Some(Poll::Ready(image)) => image.map(Some),
                None => Ok(None),
            };
            let outcome = image.and_then(|image| {
                if let Some(image) = image {
                    texture.store().edit(0..image.height(), |old| *old = image);
                }
                path.as_ref().map_or(Ok(()), |path| save_png(&texture.image(), path))
            });
            // The game may not have kept the readback.
            outcome.as_ref().err().inspect(|error| log::warn!("{error}"));
            readback.0.replace(Some(outcome.map(|()| texture.image())));
            false
        });
    }

    /// Returns how many nodes were drawn.
    pub(crate) fn draw_capture(&self, capture: &Capture, canvas: &mut dyn Canvas) -> usize {
        let Some(top) = self.live_slot(capture.node) else { return 0 };
        let (area, size) = (capture.target.area, capture.target.texture.dimensions().as_vec2());
        let to_texture =
            DAffine2::from_scale((size / area.size()).as_dvec2() * DVec2::new(1.0, -1.0))
                * DAffine2::from_translation(-DVec2::new(area.min.x.into(), area.max.y.into()));
        let plain = Lens {
            from_world: DAffine2::IDENTITY,
            from_gl: DAffine2::IDENTITY,
            travel: DVec2::ZERO,
            center: None,
            mask: None,
        };
        // Stencils and screen layers keep their places relative to the node.
        let around = self.basis_around(top, &plain).to_target;
        let from_world = to_texture * invert(&around).unwrap_or_default();
        let passes = [Plane::Backdrop, Plane::World, Plane::Overlay].map(|plane| Pass {
            camera: CameraId::MAIN,
            plane,
            lens: Lens { from_world, from_gl: from_world, ..plain },
            pixels: Rect { min: glam::Vec2::ZERO, max: size },
            pixel_snap: false,
            background: None,
        });
        let is_needed = |pass: &Pass| pass.plane == Plane::World || !self.layers.is_empty();
        self.draw_passes(
            canvas,
            passes.into_iter().filter(is_needed),
            Some((top, to_texture)),
            None,
        )
    }
}
