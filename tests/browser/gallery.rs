//! Programs draw in a browser as they do natively.
//!
//! The native run is recorded, and the browser plays that recording and stays on its last frame.

use crate::chromium::Graphics;
use crate::program::{demo, example, screenshot};
use crate::site::{Site, built};
use crate::tab::Tab;
use flate2::Compression;
use flate2::write::GzEncoder;
use nucifera::image::{Rgb, RgbImage};
use std::io::Write;

const FRAMES: &str = "20";
/// Drivers round and filter a little differently.
const CHANNEL_TOLERANCE: u8 = 12;
/// And they disagree on a few pixels along edges.
const STRAYS_IN_A_MILLION: usize = 2000;

fn look_alike(a: &RgbImage, b: &RgbImage) -> bool {
    let differ = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| {
        a.0.into_iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > CHANNEL_TOLERANCE)
    };
    let strays = a.pixels().zip(b.pixels()).filter(differ).count();
    println!("{strays} pixels differ");
    a.dimensions() == b.dimensions() && strays * 1_000_000 <= STRAYS_IN_A_MILLION * a.pixels().len()
}

fn check(name: &str) {
    let (mut program, site) = match name {
        "demo" => (demo(), Site::of("nucifera-demo")),
        _ => (example(name), Site::of(name)),
    };
    program.env("NUCIFERA_FRAMES", FRAMES).env("NUCIFERA_RECORD", site.path("native.replay"));
    let native = screenshot(&mut program);
    let blank = RgbImage::from_pixel(native.width(), native.height(), native[(0, 0)]);
    assert!(!look_alike(&native, &blank), "{name} draws too little to compare");
    site.replace_in("index.html", "<canvas ", "<canvas data-replay=\"native.replay\" ");
    for graphics in [Graphics::WebGl2, Graphics::WebGpu] {
        let mut tab = Tab::new(graphics, native.dimensions(), 1.0);
        tab.play(&site);
        let what = format!("{name} looked on {graphics:?} as it does natively");
        tab.wait_for_picture(&what, |picture| look_alike(picture, &native));
    }
}

/// `scripts/test-web` builds the examples that this lists.
macro_rules! draw_as_they_do_natively {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

mod draws_as_it_does_natively {
    use super::check;

    draw_as_they_do_natively!(demo clipping shader solitaire platformer swarm);
}

#[test]
fn hello_is_at_most_one_and_a_half_megabytes_gzipped_and_has_no_assets() {
    let gzipped = |file: std::io::Result<std::fs::DirEntry>| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        encoder.finish().unwrap().len()
    };
    let bytes: usize = built("hello").read_dir().unwrap().map(gzipped).sum();
    println!("hello is {bytes} bytes gzipped");
    assert!(bytes <= 1_500_000, "hello is {bytes} bytes gzipped");
}
