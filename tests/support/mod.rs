//! What the test suites share. Each uses a different part of it.
#![allow(dead_code)]

use nucifera::image::RgbaImage;
use nucifera::prelude::*;
use nucifera::{Backend, Renderer};

/// A scene that only keeps a log of what its callbacks saw.
#[derive(Default)]
pub struct Log(pub Vec<String>);

impl Scene for Log {}

impl Log {
    pub fn note(&mut self, entry: impl ToString) {
        self.0.push(entry.to_string());
    }
}

/// Starts a [`Log`] scene, and returns with it whatever `set_up` returns.
pub fn logged<R>(set_up: impl FnOnce(&mut Ctx<Log>) -> R) -> (Harness, R) {
    let mut game = Harness::new(|_| Ok(Log::default())).unwrap();
    let made = game.with(|_, cx| set_up(cx));
    (game, made)
}

/// Empties the log and returns what was in it.
pub fn drain(game: &mut Harness) -> Vec<String> {
    game.with(|log: &mut Log, _| std::mem::take(&mut log.0))
}

pub fn square(side: f32) -> ColorRect {
    ColorRect::new(side, side, Color::WHITE)
}

pub fn texture(width: u32, height: u32, texel: impl Fn(u32, u32) -> Color) -> Texture {
    Texture::from_image(RgbaImage::from_fn(width, height, |x, y| texel(x, y).to_array().into()))
        .unwrap()
}

/// Runs a check with each driver that this system has. A missing one fails the test.
pub fn on_each_backend(mut check: impl FnMut(&mut Renderer)) {
    let backends: &[_] =
        if cfg!(target_os = "linux") { &[Backend::Vulkan, Backend::Gl] } else { &[Backend::Auto] };
    for &backend in backends {
        println!("drawing with {backend:?}");
        check(&mut Renderer::headless(backend).unwrap());
    }
}

/// The pixel whose bottom-left corner is at this point, y up.
pub fn pixel(image: &RgbaImage, x: u32, y: u32) -> Color {
    image[(x, image.height() - 1 - y)].0.into()
}

#[track_caller]
pub fn assert_color(actual: Color, expected: Color, tolerance: u8) {
    let is_close = actual
        .to_array()
        .into_iter()
        .zip(expected.to_array())
        .all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_close, "{actual:?} is not within {tolerance} of {expected:?}");
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// The message that `misuse` panics with.
#[track_caller]
pub fn panic_message(misuse: impl FnOnce()) -> String {
    let payload = std::panic::catch_unwind(std::panic::AssertUnwindSafe(misuse))
        .expect_err("it should have panicked");
    payload
        .downcast_ref::<String>()
        .cloned()
        .or_else(|| payload.downcast_ref::<&str>().map(|text| text.to_string()))
        .unwrap()
}
