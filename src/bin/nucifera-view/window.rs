//! The window: panning, zooming and the status line.

use crate::gallery::Gallery;
use crate::options::Options;
use crate::subject::Subject;
use nucifera::Assets;
use nucifera::prelude::*;

const BACKDROPS: [Color; 3] =
    [Color::rgb(34, 37, 44), Color::rgb(236, 236, 240), Color::rgb(150, 40, 130)];
const BAR: Color = Color::rgb(18, 20, 24);
const BAR_HEIGHT: f32 = 28.0;
const HELP: &str = "drag: pan    wheel: zoom    0: fit    1: actual size    B: backdrop";
const ZOOM_PER_LINE: f32 = 1.15;
const ZOOM_RANGE: (f32, f32) = (1.0 / 256.0, 256.0);

pub fn show(subject: Subject, assets: Assets, options: Options) -> Result<()> {
    let name = options.file.file_name().unwrap_or_default().display();
    App::new(format!("{name} - nucifera-view")).size(1024, 720).run(move |cx| {
        cx.assets = assets;
        Viewer::new(cx, &subject, options)
    })
}

struct Viewer {
    options: Options,
    gallery: Gallery,
    bar: Id<ColorRect>,
    status: Id<Label>,
    /// The point of the picture that a drag holds.
    grip: WorldPoint,
    /// Until the user pans or zooms, the picture keeps filling the window.
    is_fitted: bool,
    backdrop: usize,
}

impl Viewer {
    fn new(cx: &mut Ctx<Self>, subject: &Subject, options: Options) -> Result<Self> {
        let root = cx.tree.root();
        cx.on_press(root, |viewer, _, e| viewer.grip = e.world);
        cx.on_drag(root, |viewer, cx, e| viewer.look(cx, 1.0, viewer.grip, e.screen));
        cx.on_wheel(root, |viewer, cx, Wheel { pointer, lines, .. }| {
            viewer.look(cx, ZOOM_PER_LINE.powf(lines.y), pointer.world, pointer.screen);
        });
        cx.on_pinch(root, |viewer, cx, Pinch { pointer, scale, .. }| {
            viewer.look(cx, scale, pointer.world - pointer.delta, pointer.screen);
        });
        let bar = ColorRect::new(0.0, BAR_HEIGHT, BAR).anchor(0.0, 0.0).layer(Layer::Screen);
        let bar = cx.tree.add(root, bar);
        let status = Label::new("").font_size(14.0).anchor(0.0, 0.5).at(10.0, BAR_HEIGHT / 2.0);
        let mut viewer = Self {
            options,
            gallery: Gallery::new(cx, subject)?,
            bar,
            status: cx.tree.add(bar, status),
            grip: cx.tree.camera().position,
            is_fitted: true,
            backdrop: 0,
        };
        viewer.arrange(cx);
        Ok(viewer)
    }

    /// Zooms by `factor`, and puts a point of the picture at a point of the screen.
    fn look(&mut self, cx: &mut Ctx<Self>, factor: f32, point: WorldPoint, at: ScreenPoint) {
        self.is_fitted = false;
        let camera = cx.tree.camera_mut();
        camera.zoom = (camera.zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let error = point - cx.tree.screen_to_world(at);
        cx.tree.camera_mut().position += error;
    }

    fn arrange(&mut self, cx: &mut Ctx<Self>) {
        let (window, pixels_per_unit) = (cx.view.size(), cx.view.scale_factor());
        let camera = cx.tree.camera_mut();
        if self.is_fitted {
            let (bounds, room) = (self.gallery.bounds, (window - Vec2::Y * BAR_HEIGHT) * 0.94);
            let pixels_per_texel = (room / bounds.size()).min_element() * pixels_per_unit;
            // Whole pixels keep small art even.
            let even =
                if pixels_per_texel >= 2.0 { pixels_per_texel.floor() } else { pixels_per_texel };
            camera.zoom = (even / pixels_per_unit).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
            camera.position =
                (bounds.center().x, bounds.center().y - BAR_HEIGHT / 2.0 / camera.zoom).into();
        }
        let (percent, summary) = (camera.zoom * pixels_per_unit * 100.0, &self.gallery.summary);
        cx.tree.set_text(self.status, format_args!("{summary}    {percent:.0}%    ·    {HELP}"));
        cx.tree[self.bar].content_size.x = window.x;
        cx.background = BACKDROPS[self.backdrop];
    }

    fn reopen(&mut self, cx: &mut Ctx<Self>) -> Result<()> {
        let subject = Subject::open(&mut cx.assets, &self.options)?;
        let old = std::mem::replace(&mut self.gallery, Gallery::new(cx, &subject)?);
        cx.tree.remove(old.root);
        Ok(())
    }
}

impl Scene for Viewer {
    fn update(&mut self, cx: &mut Ctx<Self>, _: f32) {
        if !cx.assets.reloaded().is_empty()
            && let Err(error) = self.reopen(cx)
        {
            self.gallery.summary = error.to_string();
        }
        self.is_fitted |= cx.input.just_pressed(Key::Digit0);
        if cx.input.just_pressed(Key::Digit1) {
            (self.is_fitted, cx.tree.camera_mut().zoom) = (false, 1.0 / cx.view.scale_factor());
        }
        if cx.input.just_pressed(Key::B) {
            self.backdrop = (self.backdrop + 1) % BACKDROPS.len();
        }
        if cx.input.just_pressed(Key::Escape) {
            cx.quit();
        }
        self.arrange(cx);
    }
}
